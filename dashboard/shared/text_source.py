"""Bringing a text: as uploads, pasted, by its path, or by a built-in name."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.builtin.presets import shown_name
from corpora.files import File, gather
from corpora.language import Template, tr, translated
from dashboard.shared import widgets
from dashboard.shared.state import fields
from dashboard.shared.state.fields import Slot, slot
from dashboard.shared.state.texts import OptionsByText, TextChoice
from dashboard.shared.uploads import uploaded

UPLOAD, PASTE, PATH, SHOWN, OF_RUN = "upload", "paste", "path", "shown", "of_run"
TITLES = {
    UPLOAD: Template("Upload files"),
    PASTE: Template("Paste text"),
    PATH: Template("File or folder on this computer"),
    SHOWN: Template("Text of the runs shown"),
    OF_RUN: Template("The text of a run"),
}


class Labels(NamedTuple):
    """Of the fields, and the name that a pasted text gets."""

    files: str
    pasted: str
    path: str
    pasted_file: str


class Text(NamedTuple):
    source: str | Path | File | list[File] | None  # None while there is nothing to read yet
    signature: object  # something cheap that changes when the source does
    ids: set[str]  # what its text options belong to


def source_title(kind: str) -> str:
    return TITLES[kind]() if kind in TITLES else shown_name(kind)


def bring(kind: str, choice: TextChoice, labels: Labels, options: OptionsByText) -> Text:
    """Draw the fields for this kind of source. Options that were given before the text came become that text's."""
    stand_in = f"awaited {kind} {labels.pasted_file}"
    if (text := ask(kind, choice, labels)) is None:
        return Text(None, None, {stand_in})
    options.hand_over(stand_in, text.ids)
    return text


def ask(kind: str, choice: TextChoice, labels: Labels) -> Text | None:
    if kind == UPLOAD:
        if files := uploaded(translated(labels.files), choice.uploads, label_visibility="collapsed"):
            return Text(files, files, {upload.digest for upload in choice.uploads})
        widgets.caption(tr("Wordlab reads plain text, tables, JSON, web pages, Word, EPUB, PDF and zip files."))
        return None
    if kind == PASTE:
        box, hint = Slot(labels.pasted_file, choice.pasted, choice.paste), tr("Paste a few sentences, or a whole book")
        pasted = fields.text_area(translated(labels.pasted), box, placeholder=hint, label_visibility="collapsed")
        return Text(File.of_text(labels.pasted_file, pasted), pasted, {choice.pasted_id}) if pasted.strip() else None
    if kind == PATH:
        hint = tr("Use this for text that is too large to upload.")
        path = widgets.path_field(translated(labels.path), slot(choice, "path"), help=hint)
        if path is None:
            return None
        found = [file.content for file in gather([path]) if isinstance(file.content, Path)]
        return Text(path, [(each, each.stat().st_size, each.stat().st_mtime) for each in found], {str(path.resolve())})
    if kind in DOWNLOADS and not widgets.downloaded(kind):
        title = tr("Download {name}", name=DOWNLOADS[kind].describe())
        if not st.button(title, icon=":material/download:", width="stretch"):
            return None
        widgets.download(kind)
        st.rerun()
    return Text(kind, kind, {kind})
