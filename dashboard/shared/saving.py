"""Drawing a figure together with the menu that saves it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from corpora.language import in_this_language, tr
from dashboard.shared import widgets
from wordlab.draw.figures import DARK, Figure, font_advice


def show_figure(figure: Figure, controls: Any = None, **options: Any) -> None:
    """Its panels and caption. The menu goes in `controls`, such as a section's row, or else beside the caption.

    `options` go to `st.vega_lite_chart`, as `key` and `on_select` do.
    """
    for panel in widgets.grid(figure.panels, figure.across):
        widgets.draw(panel, **options)
    if controls is None:
        controls = st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right", wrap=False)
        with controls:
            widgets.caption(figure.caption)
    else:
        widgets.caption(figure.caption)
    with controls:
        save_menu(figure.name, lambda: figure)


def save_menu(name: str, figure: Callable[[], Figure]) -> None:
    """`figure` is called at the click, outside the page script. Keep the menu out of a fragment that ticks."""
    files: list[tuple[str, str, str, Callable[[], str | bytes]]] = [
        (tr("SVG, to edit or print"), ".svg", "image/svg+xml", lambda: figure().svg()),
        (tr("PNG, for an essay or slides"), ".png", "image/png", lambda: figure().png()),
        (tr("CSV of the data"), ".csv", "text/csv", lambda: figure().csv()),
    ]
    if st.context.theme.type == "dark":  # paper is white, whatever the screen is
        files.insert(2, (tr("PNG, for dark slides"), "-dark.png", "image/png", lambda: figure().png(DARK)))
    with st.popover(tr("Save"), type="tertiary", icon=":material/download:", key=f"save {name}"):
        if advice := font_advice(tr("Save")):  # then no title or axis could be drawn in the reader's language
            st.caption(advice, width=300)
        for label, ending, mime, content in files:
            st.download_button(
                label, in_this_language(content), widgets.file_name(name, ending), mime, key=f"{ending} {name}",
                on_click="ignore", type="tertiary",
            )  # fmt: skip
