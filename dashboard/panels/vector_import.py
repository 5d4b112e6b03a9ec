"""Importing vectors. A large file, or GloVe, is read in another process, behind a bar with Cancel."""

from pathlib import Path

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.errors import WordlabError
from corpora.files import File
from dashboard import memory, selection, widgets
from dashboard.frame import guarded
from dashboard.panels.job_bar import job_bar
from wordlab import api
from wordlab.studies.wording import counted


def import_menu() -> None:
    number = st.session_state.get("imports", 0)  # a new key closes the menu and empties its fields
    is_busy = bool(st.session_state.get("importing"))
    menu = st.popover("Import vectors", icon=":material/upload:", key=f"import {number}", disabled=is_busy)
    with menu, st.container(width=420), guarded():
        file, metadata = ask(f"vectors {number}")
        if file:
            begin(file, metadata)


def ask(key: str) -> tuple[str | Path | File | None, File | None]:
    label = "word2vec, GloVe, fastText, npz, CSV or the Projector's two files; compressed or not"
    uploads = st.file_uploader(label, accept_multiple_files=True, key=key)
    path = widgets.path_field("Or a path on this computer", f"{key} path")
    if st.button(f"Or download {DOWNLOADS['glove'].describe()}"):
        return "glove", None
    if path:
        return path, None
    return vectors_and_metadata([widgets.as_file(upload) for upload in uploads])


def vectors_and_metadata(files: list[File]) -> tuple[File | None, File | None]:
    if len(files) < 2:
        return next(iter(files), None), None
    metadata = [file for file in files if "meta" in file.name.lower()]
    if len(files) > 2 or len(metadata) != 1:
        raise WordlabError("Import one file at a time; or the Projector's two, with “meta” in the name of the words.")
    (vectors,) = (file for file in files if file not in metadata)
    return vectors, metadata[0]


def begin(file: str | Path | File, metadata: File | None = None) -> None:
    memory.remember("importing", api.Importing(file, metadata))
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1
    st.rerun()


@guarded()
def import_status() -> None:
    """The bar while an import goes on. When it has ended, its run is chosen, and this says what came of it, once."""
    importing = st.session_state.get("importing")
    if not importing:
        return
    if not importing.has_ended:
        return job_bar(importing, f"Importing {importing.name}", lambda: importing.has_ended, "import")
    memory.remember("importing", None)
    if (run := importing.result()) is None:
        return widgets.empty_state("The import was cancelled.")
    selection.add([run])
    selection.explore_next(run)
    widgets.empty_state(f"Imported {counted(run.corpus.vocabulary, 'word')} from {run.title}. {run.message}")
