"""Reading the chosen text. A large one is read in another process, behind a bar with Cancel."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from corpora.corpus import Corpus
from corpora.errors import WordlabError
from corpora.options import TextOptions
from dashboard import widgets
from dashboard.panels.job_bar import job_bar
from wordlab import api


@dataclass(frozen=True)
class Current:
    """The text that this session is reading, or read last."""

    signature: object
    options: TextOptions
    encoding: api.Encoding


def encoded(source: Any, signature: object, options: TextOptions) -> Corpus | None:
    """The corpus; or None while it is being read or after a cancel, which it shows.

    `signature` is anything cheap that changes when the source does. Keep the corpus out of the session's state: its
    files are mapped, and would stay on the disk after they are deleted.
    """
    current = st.session_state.get("encoding")
    if current is None or (current.signature, current.options) != (signature, options):
        current = begin(source, signature, options)
    encoding = current.encoding
    if encoding.cancelled:
        widgets.caption("Reading was cancelled.")
        st.button("Read it again", on_click=forget, width="stretch")
        return None
    if not encoding.wait(0):
        job_bar(encoding, "Reading the text", lambda: encoding.wait(0) or encoding.cancelled, "reading")
        return None
    try:
        corpus = encoding.open()
    except WordlabError:
        st.button("Try again", on_click=forget, width="stretch")
        raise
    if corpus is None:  # it has been cleared away since
        forget()
        return encoded(source, signature, options)
    return corpus


def begin(source: Any, signature: object, options: TextOptions) -> Current:
    if earlier := st.session_state.pop("encoding", None):
        if earlier.signature == signature:  # or every edit of an option would leave a copy of the text
            earlier.encoding.discard()
        else:
            earlier.encoding.cancel()
    with st.spinner("Reading the text"):
        current = Current(signature, options, api.start_encoding(source, options))
    st.session_state["encoding"] = current
    return current


def forget() -> None:
    st.session_state.pop("encoding", None)
