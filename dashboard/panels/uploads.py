"""The uploaded files, which stay listed through a change of page and a reload, until each is removed."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import streamlit as st

from corpora.files import File
from dashboard import memory, widgets

MOST_IN_SIGHT = 5  # more scroll
ROW_HEIGHT = 42  # pixels


def uploaded(label: str, when_emptied: Callable[[], object] = lambda: None, **options: Any) -> dict[str, File]:
    """By an id that is new for each upload. Each label has its own list, and `options` go to its uploader."""
    files: dict[str, File] = memory.remember(f"uploads of {label}", st.session_state.get(f"uploads of {label}", {}))
    key = f"uploader of {label} {st.session_state.get('uploads taken', 0)}"
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=take, args=[key, files], **options)
    if not files:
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
        st.button(
            f"Remove all {len(files):,}", key=f"remove {label}", type="tertiary", on_click=remove, args=list(files)
        )
    return files


def take(key: str, files: dict[str, File]) -> None:
    """Add the uploader's files to the list, and empty the uploader by giving it a new key."""
    for upload in st.session_state[key]:
        file = widgets.as_file(upload)
        if file not in files.values():
            files[upload.file_id] = File(unused_name(file.name, [each.name for each in files.values()]), file.content)
    st.session_state["uploads taken"] = st.session_state.get("uploads taken", 0) + 1


def unused_name(name: str, taken: list[str]) -> str:
    stem, suffixes = name.partition(".")[0], "".join(PurePath(name).suffixes)
    candidates = (name, *(f"{stem} ({number}){suffixes}" for number in range(2, len(taken) + 2)))
    return next(each for each in candidates if each not in taken)
