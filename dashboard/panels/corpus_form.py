"""The sidebar's corpus picker and text options. Compare and Corpus share it, and what was chosen in it."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.builtin.presets import PRESETS
from corpora.builtin.stop_words import english as english_stop_words
from corpora.corpus import Corpus
from corpora.files import File, as_path, gather
from corpora.options import TextOptions, options_of
from corpora.sources import Source, load
from dashboard import widgets
from wordlab.storage.store import Store

UPLOAD, PASTE, PATH = "Upload files", "Paste text", "File or folder on this computer"
KEPT: dict[str, Any] = {"persist_state": "session"}


@dataclass(frozen=True)
class Picked:
    source: Source
    options: dict[str, Any]
    corpus: Corpus


def pick_corpus() -> Picked | None:
    """None while there is nothing to read yet."""
    names = [*PRESETS, UPLOAD, PASTE, *[PATH] * widgets.private()]
    name = st.selectbox("Corpus", names, key="corpus", help="The text to learn from: built in, or your own.", **KEPT)
    source, signature = pick_source(name)
    summary = st.empty()
    options = text_options()
    options = replace(options, encoding=None) if name == PASTE else options
    if source is None:
        return None
    key, (known, corpus) = (signature, options), st.session_state.get("encoded", (None, None))
    if known != key or not corpus.folder.exists():
        with summary, st.spinner("Reading the text"):
            corpus = load(source, options, Store.default().home)
        st.session_state["encoded"] = key, corpus
    with summary:
        about = f"{PRESETS[name].about}." if name in PRESETS else f"{corpus.name}:"
        widgets.caption(about, f"{corpus.tokens:,} tokens, {len(corpus.words):,} words.")
    return Picked(source, asdict(options), corpus)


def pick_source(name: str) -> tuple[Source | None, object]:
    """The source, and something cheap that changes when it does."""
    if name == UPLOAD:
        st.file_uploader(
            "Files", accept_multiple_files=True, key="uploader", on_change=keep_uploads, label_visibility="collapsed"
        )
        files, signature = st.session_state.get("uploads", ([], None))
        if not files:
            widgets.caption("Text, CSV, TSV, xlsx or JSON Lines, in any language; zipped or not.")
        return files or None, signature
    if name == PASTE:
        text = st.text_area(
            "Text",
            key="pasted",
            placeholder="Paste a few sentences, or a whole book",
            label_visibility="collapsed",
            **KEPT,
        )
        return File.of_text("pasted.txt", text) if text.strip() else None, text
    if name == PATH and widgets.private():
        typed = (
            st.text_input("Path", key="path", help="For text that is too large to upload.", **KEPT).strip().strip('"')
        )
        if not typed:
            return None, None
        path = as_path(typed)
        return path, [
            (f.content, f.size, f.content.stat().st_mtime) for f in gather([path]) if isinstance(f.content, Path)
        ]
    if name in DOWNLOADS and not widgets.downloaded(name):
        if not st.button(f"Download {DOWNLOADS[name].describe()}", icon=":material/download:", width="stretch"):
            return None, None
        widgets.download(name)
        st.rerun()
    return name, name


def keep_uploads() -> None:
    """The uploader forgets its files on another page."""
    uploads = st.session_state["uploader"]
    st.session_state["uploads"] = list(map(widgets.as_file, uploads)), [upload.file_id for upload in uploads]


def text_options() -> TextOptions:
    values: dict[str, Any] = {}
    with st.expander("Text options"):
        for name, option in options_of(TextOptions).items():
            common: dict[str, Any] = {"label": option.label, "key": f"text {name}", "help": option.help, **KEPT}
            if option.kind is bool:
                values[name] = st.checkbox(**common)
            elif option.kind is int:
                values[name] = st.number_input(min_value=int(option.low), value=None, placeholder="automatic", **common)
            elif option.kind is tuple:
                values[name] = widgets.split_list(st.text_area(height=68, **common))
            elif option.choices:
                optional = getattr(TextOptions, name) is None
                values[name] = st.selectbox(
                    options=option.choices, index=None if optional else 0, placeholder="none", **common
                )
            else:
                values[name] = st.text_input(placeholder="automatic", **common).strip() or None
            if name == "stop_words" and st.checkbox(
                "And English ones", key="english", help="scikit-learn's list.", **KEPT
            ):
                values[name] += english_stop_words()
    return TextOptions(**values)
