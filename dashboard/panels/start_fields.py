"""The training form's fields for what a run starts from, and for its subwords, which a start may bring."""

from typing import Any

import streamlit as st

from backends.ngrams import suitable_lengths
from backends.settings import Settings
from corpora.corpus import Corpus
from corpora.options import options_of
from dashboard import selection, widgets
from dashboard.memory import kept
from wordlab import api
from wordlab.analysis.arithmetic import COMMA
from wordlab.display import overview
from wordlab.storage.run import Run

OPTIONS = options_of(Settings)


def start_field() -> Run | None:
    finished = {run.id: run for run in reversed(api.runs()) if run.status == "done"}
    if st.session_state.get("start") and st.session_state["start"] not in finished:
        st.session_state["start"] = None
        st.toast("The run to start from was deleted, so new runs start from scratch.")
    chosen = st.selectbox(
        OPTIONS["start"].label,
        list(finished),
        index=None,
        format_func=lambda run_id: short_name(finished[run_id]),
        placeholder="Scratch",
        help=f"{OPTIONS['start'].help} Import vectors on Runs.",
        **kept("start"),
    )
    if not chosen:
        return None
    run = finished[chosen]
    widgets.caption(f"{short_name(run)}: {', '.join(overview.common_settings([run]))}.")
    return run


def short_name(run: Run) -> str:
    """The sidebar has room for about thirty letters, so what tells runs apart comes first."""
    parts = [run.name, run.id[: selection.SHORT_ID], run.corpus.name, run.title]
    return " · ".join(dict.fromkeys(filter(None, parts)))


def subword_fields(corpus: Corpus, start: Run | None) -> dict[str, Any]:
    """As keywords for `api.plan`."""
    inherited = start.settings.get("ngrams") if start else None
    option = OPTIONS["subwords"]
    key = f"subwords from {start.id}" if start else "subwords"  # each start sets the box anew
    if not st.checkbox(option.label, value=inherited is not None, help=option.help, **kept(key)):
        return {"subwords": False}
    typed = st.text_input(
        OPTIONS["ngrams"].label,
        placeholder=inherited or suitable_lengths(corpus),
        help=f"{OPTIONS['ngrams'].help} Several, parted by commas, train each.",
        **kept("ngrams"),
    )
    ranges = [each for each in COMMA.split("".join(typed.split())) if each]
    return {"subwords": True, "ngrams": ranges or None}
