"""Drawing a figure together with the menu that saves it."""

import re
from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard import widgets
from wordlab.display.figures import DARK, LIGHT, Figure

LONGEST_FILE_STEM = 80  # letters


def show_figure(figure: Figure, controls: Any = None, **options: Any) -> None:
    """Its panels and caption. The menu goes in `controls`, such as a section's row, or else beside the caption.

    `options` go to `st.vega_lite_chart`, as `key` and `on_select` do.
    """
    for panel in widgets.grid(figure.panels, figure.across):
        widgets.draw(panel, **options)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right", wrap=False):
        widgets.caption(figure.caption)
        with controls or st.container(width="content"):
            save_menu(figure.name, lambda: figure)


def save_menu(name: str, figure: Callable[[], Figure]) -> None:
    """`figure` is called at the click, outside the page script. Keep the menu out of a fragment that ticks."""
    theme = DARK if st.context.theme.type == "dark" else LIGHT
    files: dict[str, tuple[str, str, Callable[[], str | bytes]]] = {
        "svg": ("SVG, to edit or print", "image/svg+xml", lambda: figure().svg(theme)),
        "png": ("PNG, for slides", "image/png", lambda: figure().png(theme)),
        "csv": ("CSV of the data", "text/csv", lambda: figure().csv()),
    }
    with st.popover("Save", type="tertiary", icon=":material/download:", key=f"save {name}"):
        for suffix, (label, mime, content) in files.items():
            st.download_button(
                label, content, file_name(name, f".{suffix}"), mime, key=f"{suffix} {name}", on_click="ignore",
                type="tertiary",
            )  # fmt: skip


def file_name(name: str, suffix: str) -> str:
    """Any name, as a file's name that every system takes."""
    stem = re.sub(r'[\s\x00-\x1f<>:"/\\|?*,;]+', "-", name).strip("-.")
    return f"{stem[:LONGEST_FILE_STEM] or 'wordlab'}{suffix}"
