"""Importing vectors. A large file, or GloVe, is read in another process, behind a bar with Cancel."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.errors import WordlabError
from corpora.files import File
from corpora.language import tr
from corpora.wording import paragraph
from dashboard.shared import access, selection, widgets
from dashboard.shared.frame import guarded
from dashboard.shared.job_panel import job_bar
from dashboard.shared.state import browser, choices, tab
from dashboard.shared.state.browser import Import
from dashboard.shared.state.fields import slot
from dashboard.shared.state.texts import Upload
from dashboard.shared.uploads import uploader
from wordlab import api
from wordlab.draw import markup
from wordlab.storage.run import Run


def import_menu() -> None:
    label = tr("A word2vec, GloVe, fastText, npz or CSV file, or the two files of the Embedding Projector")
    menu = st.popover(tr("Import vectors"), icon=":material/upload:", key=f"import {tab().import_menus}")
    with menu, st.container(width=420), guarded():
        uploader(label, choices().runs.to_import, when_empty=close_menu)
        if browser().importing:
            return
        path = widgets.path_field(tr("Or a path on this computer"), slot(tab(), "import_path"))
        if st.button(tr("Or download {what}", what=DOWNLOADS["glove"].describe())):
            begin("glove")
        if path:
            begin(path)


def close_menu() -> None:
    if not any(tab().upload_problems.values()):
        tab().import_menus += 1


def vectors_and_metadata(files: list[File]) -> tuple[File, File | None]:
    if len(files) == 1:
        return files[0], None
    metadata = [file for file in files if "meta" in file.name.lower()]
    if len(files) > 2 or len(metadata) != 1:
        raise WordlabError(
            tr(
                "Import one file at a time. The Embedding Projector's two files can go together, if the one with the "
                "words has “meta” in its name."
            )
        )
    (vectors,) = (file for file in files if file not in metadata)
    return vectors, metadata[0]


def begin(source: str | Path) -> None:
    tab().import_path = ""
    close_menu()
    start(source, [])
    st.rerun()


def start(source: str | Path | list[File], uploads: list[Upload]) -> None:
    try:
        with api.plain_errors():
            file, metadata = vectors_and_metadata(source) if isinstance(source, list) else (source, None)
            name = DOWNLOADS[file].title if isinstance(file, str) else file.name
            browser().importing = Import(name, api.start_import(file, metadata, access.visitor()), uploads)
    except WordlabError as error:
        end(partial(markup.problem, error.message), uploads)


def import_status() -> None:
    """The bar while an import goes on. When it has ended, its run is chosen, and this says what came of it."""
    with browser().lock:  # or two tabs would import one upload
        if not browser().importing and (uploads := list(choices().runs.to_import)):
            start(list(map(browser().file_of, uploads)), uploads)
        if (current := browser().importing) and not current.job.is_running:
            end(outcome_of(current.job), current.uploads)
    if current := browser().importing:
        job_bar([current.job], tr("Importing {name}", name=current.name), "import")
    elif outcome := tab().import_outcome:
        st.html(outcome())


def outcome_of(job: api.Job[Run]) -> Callable[[], str]:
    """It is written each time that it is shown, since the language may change."""
    try:
        with st.spinner(tr("Cancelling")):  # only a cancelled job is still at work, and it may yet succeed
            run = job.result()
    except WordlabError as error:
        if job.cancelled:
            return partial(markup.note, tr("The import was cancelled."))
        return partial(markup.problem, error.message)
    selection.add([run])
    selection.explore_next(run)
    imported = tr("Imported {words:,} words from {name}.", words=run.corpus.vocabulary, name=run.title)
    return partial(markup.note, paragraph(imported, run.message))


def end(outcome: Callable[[], str], uploads: list[Upload]) -> None:
    """Its files go, even if they were refused, so that the next ones are tried alone."""
    browser().remove_uploads(choices().runs.to_import, uploads)
    browser().importing, tab().import_outcome = None, outcome
