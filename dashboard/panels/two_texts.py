"""The pickers for two texts that are to be compared. They are read later, as part of the job."""

from pathlib import Path

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.builtin.presets import PRESETS
from corpora.corpus import Corpus
from corpora.files import File
from dashboard import selection, widgets
from dashboard.memory import kept, remember
from dashboard.panels.corpus_form import PASTE, PATH, UPLOAD
from dashboard.panels.uploads import uploaded
from wordlab.storage.run import Run

TITLES = "First text", "Second text"
OF_RUN = "The text of a run"


def pick(title: str) -> str | Path | File | list[File] | Corpus | None:
    built_in = [name for name in PRESETS if name not in DOWNLOADS or widgets.downloaded(name)]
    kind = st.selectbox(title, [UPLOAD, PASTE, PATH, OF_RUN, *built_in], **kept(f"{title} kind"))
    if kind == UPLOAD:
        return list(uploaded(f"{title}, as files", label_visibility="collapsed").values()) or None
    if kind == PASTE:
        pasted = st.text_area(f"{title}, pasted", label_visibility="collapsed", **kept(f"{title} pasted"))
        return File.of_text(f"{title.lower()}.txt", pasted) if pasted.strip() else None
    if kind == PATH:
        return widgets.path_field(f"Path of the {title.lower()}", **kept(f"{title} path"))
    return stored_text(title) if kind == OF_RUN else kind


def stored_text(title: str) -> Corpus | None:
    runs = {run.corpus.key: run for run in selection.stored() if run.kind.has_corpus}
    names = {key: f"{run.corpus.name} · {run.corpus.tokens:,} tokens" for key, run in runs.items()}
    key = st.selectbox(
        f"{title}, from a run", list(runs), index=None, format_func=names.__getitem__, label_visibility="collapsed",
        **kept(f"{title} corpus"),
    )  # fmt: skip
    return runs[key].open_corpus() if key in runs else None


def choose(runs: list[Run]) -> None:
    """Set the pickers to these runs' texts."""
    for title, run in zip(TITLES, runs, strict=False):
        remember(f"{title} kind", OF_RUN)
        remember(f"{title} corpus", run.corpus.key)
