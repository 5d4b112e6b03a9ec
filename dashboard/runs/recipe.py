"""The code of a run, on Runs: a script to read or hand out, and the tokens that go with it."""

import io
from typing import Any

import streamlit as st

from corpora.language import tr
from dashboard.shared import access
from dashboard.shared.frame import guarded
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import slot
from wordlab.features.learn.recipes import LIBRARIES, script_for
from wordlab.features.learn.recipes.parts import tokens_name
from wordlab.formats.tokens import write_tokens
from wordlab.storage.run import Run


def show(run: Run) -> None:
    with st.expander(tr("The code")), guarded():
        with (row := st.container(horizontal=True, vertical_alignment="center")):
            library = fields.switch(tr("Library"), slot(choices().runs, "library"), LIBRARIES)
        script = script_for(run, library, with_paths=access.is_owner())
        with row:
            downloads(run, library, script)
        st.code(script, "python")


def downloads(run: Run, library: str, script: str) -> None:
    def tokens() -> bytes:
        content = io.BytesIO()
        write_tokens(run, content)
        return content.getvalue()

    look: dict[str, Any] = {"on_click": "ignore", "type": "tertiary", "icon": ":material/download:"}
    st.download_button(tr("Script"), script, f"train_{run.id}_{library}.py", "text/x-python", **look)
    if library != "wordlab":
        about = tr("Put this file in the same folder as the script. The script then runs without Wordlab.")
        st.download_button(tr("Tokens file"), tokens, tokens_name(run), "text/plain", help=about, **look)
