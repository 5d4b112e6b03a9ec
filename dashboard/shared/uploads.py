"""Uploaded files. Each goes to the disk as it arrives, and stays listed until it is removed."""

import io
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any

import streamlit as st

from corpora.errors import WordlabError
from corpora.files import File
from corpora.language import tr
from dashboard.shared.state import browser, event_of, tab
from dashboard.shared.state.texts import Upload
from wordlab import api
from wordlab.draw import markup

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
MOST_IN_SIGHT = 10  # the rest of a longer list is folded


def uploaded(label: str, uploads: list[Upload], **look: Any) -> list[File]:
    """An uploader, and the list that it adds to."""
    uploader(label, uploads, **look)
    for upload in [each for each in uploads if not browser().folder.upload(each.digest).exists()]:
        st.html(markup.problem(tr("{name} is no longer on the server. Upload it again.", name=upload.name)))
        uploads.remove(upload)
    if uploads:
        rows(uploads, uploads[:MOST_IN_SIGHT])
    if rest := uploads[MOST_IN_SIGHT:]:
        with st.expander(tr("The other files ({count:,})", count=len(rest))):
            rows(uploads, rest)
    if len(uploads) > 2:
        title = tr("Remove all {count:,} files", count=len(uploads))
        st.button(title, key=f"remove {id(uploads)}", type="tertiary", on_click=remove, args=[uploads, list(uploads)])
    return list(map(browser().file_of, uploads))


def uploader(
    label: str, uploads: list[Upload], place: str = "", when_taken: Callable[[], object] | None = None,
    when_empty: Callable[[], object] | None = None, **look: Any,
) -> None:  # fmt: skip
    """It is never replaced by a new one, which would lose the files that are still on their way.

    `place` tells it from another uploader of the same list.
    """
    key = f"uploader {place} {id(uploads)}"

    def changed() -> None:
        held: list[Any] = [each for each in event_of(key) if isinstance(each, io.BytesIO)]  # and not just deleted
        if arrived := [each for each in held if each.file_id not in tab().taken]:
            tab().upload_problems[key] = take(arrived, uploads)
            if when_taken:
                when_taken()
            tab().save()
        elif when_empty and not held:
            when_empty()

    with st.container():
        held = st.file_uploader(label, accept_multiple_files=True, key=key, on_change=changed, **look)
        taken = [(each.file_id, each.name) for each in held if each.file_id in tab().taken]
        st.components.v2.component("uploads", js=SCRIPT, isolate_styles=False)(key=f"taken {key}", data=taken)
        for problem in tab().upload_problems.get(key, []):
            st.html(markup.problem(problem))


def take(arrived: list[Any], uploads: list[Upload]) -> list[str]:
    """Store the files and list them. Returns why any were refused."""
    problems: list[str] = []
    for file in arrived:
        tab().taken.add(file.file_id)
        try:
            with api.plain_errors():
                digest = browser().folder.add_upload(file.name, file.getvalue())
        except WordlabError as error:
            problems.append(error.message)
            continue
        if not any((each.uploaded_as, each.digest) == (file.name, digest) for each in uploads):
            uploads.append(Upload(unused_name(file.name, [each.name for each in uploads]), file.name, digest))
    return problems


def unused_name(name: str, taken: list[str]) -> str:
    stem, suffixes = name.partition(".")[0], "".join(PurePath(name).suffixes)
    candidates = (name, *(f"{stem} ({number}){suffixes}" for number in range(2, len(taken) + 2)))
    return next(each for each in candidates if each not in taken)


def rows(uploads: list[Upload], shown: list[Upload]) -> None:
    with st.container(gap=None):
        for upload in shown:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.text(upload.name, width="stretch")
                key = f"remove {upload.name} {upload.digest} {id(uploads)}"
                st.button(tr("Remove"), key=key, type="tertiary", on_click=remove, args=[uploads, [upload]])


def remove(uploads: list[Upload], removed: list[Upload]) -> None:
    browser().remove_uploads(uploads, removed)
    tab().upload_problems.clear()
    tab().save()
