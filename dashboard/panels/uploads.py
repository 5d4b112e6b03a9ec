"""The uploaded files, which stay listed on every page until each is removed."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from corpora.files import File
from dashboard import widgets

MOST_IN_SIGHT = 5  # more scroll
ROW_HEIGHT = 42  # pixels


def uploaded(when_emptied: Callable[[], None]) -> dict[str, File]:
    """By an id that is new for each upload."""
    files = st.session_state.setdefault("uploads", {})
    key = f"uploader {st.session_state.get('uploads taken', 0)}"
    st.file_uploader(
        "Files", accept_multiple_files=True, key=key, on_change=take, args=[key], label_visibility="collapsed"
    )
    if not files:
        widgets.caption("Text, tables, JSON, web pages, Word, EPUB or PDF, in any language; zipped or not.")
        return files

    def remove(*ids: str) -> None:
        for each in ids:
            files.pop(each, None)
        if not files:
            when_emptied()

    with st.container(height=MOST_IN_SIGHT * ROW_HEIGHT if len(files) > MOST_IN_SIGHT else "content", gap=None):
        for upload_id, file in files.items():
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.text(file.name, width="stretch")
                st.button("Remove", key=f"remove {upload_id}", type="tertiary", on_click=remove, args=[upload_id])
    if len(files) > MOST_IN_SIGHT:
        st.button(f"Remove all {len(files):,}", type="tertiary", on_click=remove, args=list(files))
    return files


def take(key: str) -> None:
    """Add the uploader's files to the list, and empty the uploader by giving it a new key."""
    files: dict[str, File] = st.session_state["uploads"]
    for upload in st.session_state[key]:
        file = widgets.as_file(upload)
        if file not in files.values():
            files[upload.file_id] = File(unused_name(file.name, [each.name for each in files.values()]), file.content)
    st.session_state["uploads taken"] = st.session_state.get("uploads taken", 0) + 1


def unused_name(name: str, taken: list[str]) -> str:
    stem, suffixes = name.partition(".")[0], "".join(PurePath(name).suffixes)
    candidates = (name, *(f"{stem} ({number}){suffixes}" for number in range(2, len(taken) + 2)))
    return next(each for each in candidates if each not in taken)
