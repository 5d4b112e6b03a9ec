"""Small pieces that several pages use."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.files import pasted_path
from corpora.language import in_this_language, tr
from corpora.wording import paragraph
from dashboard.shared import access
from dashboard.shared.state import fields
from dashboard.shared.state.fields import Slot
from wordlab import api
from wordlab.draw import markup
from wordlab.draw.charts import Chart
from wordlab.draw.figures import per_row
from wordlab.formats.spreadsheet import to_csv

T = TypeVar("T")
LONGEST_FILE_STEM = 80  # letters


def grid(items: Sequence[T], most: int = 4, **options: Any) -> Iterator[T]:
    """Yields each item inside its own cell, in rows that are as even as can be."""
    across = per_row(len(items), most)
    for first in range(0, len(items), across):
        for item, cell in zip(items[first : first + across], st.columns(across, **options), strict=False):
            with cell:
                yield item


def section(title: str) -> Any:
    """A heading, and the row beside it for the section's controls."""
    row = st.container(horizontal=True, vertical_alignment="center")
    row.header(title, anchor=False)
    return row


def draw(chart: Chart, **options: Any) -> Any:
    return st.vega_lite_chart(spec=chart, width="stretch", **options)


def data_button(name: str, rows: Callable[[], list[dict[str, Any]]]) -> None:
    st.download_button(
        "CSV", in_this_language(lambda: to_csv(rows())), file_name(name, ".csv"), "text/csv", key=f"csv {name}",
        on_click="ignore", type="tertiary", icon=":material/download:", help=tr("Download this data as a CSV file"),
    )  # fmt: skip


def file_name(name: str, suffix: str) -> str:
    """Any name, as a file's name that every system takes."""
    stem = re.sub(r'[\s\x00-\x1f<>:"/\\|?*,;]+', "-", name).strip("-.")
    return f"{stem[:LONGEST_FILE_STEM] or 'wordlab'}{suffix}"


def caption(*lines: str) -> None:
    """Unlike `st.caption`, this does not read Markdown into users' words."""
    if any(lines):
        st.html(markup.quiet(paragraph(*lines)))


def empty_state(message: str) -> None:
    st.html(markup.note(message))


def downloaded(name: str) -> bool:
    return api.is_downloaded(name)


def download(name: str) -> None:
    title = DOWNLOADS[name].describe()
    bar = st.progress(0.0, title)
    try:
        api.download(name, lambda share: bar.progress(share, title))
    finally:
        bar.empty()


def path_field(label: str, slot: Slot[str], **look: Any) -> Path | None:
    """A path on the server, or None. Every path that is typed comes through here, and only the owner may type one."""
    if not access.unlocked(tr("Only the owner can read files from this computer. Enter the owner's key.")):
        return None
    typed = fields.text(label, slot, **look)
    return pasted_path(typed) if typed.strip() else None
