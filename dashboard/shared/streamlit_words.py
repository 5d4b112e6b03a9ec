"""Streamlit's own words, which it has only in English. A script in the browser swaps them for our translations."""

from pathlib import Path
from string import Formatter

import streamlit as st

from corpora.language import LANGUAGE, Template

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
# Each text is exactly Streamlit's. It is looked for only in its own place, so that users' words stay as they are.
WORDS = {
    "[data-testid=stFileUploaderDropzone]": (
        Template("Upload"), Template("{size} per file"), Template("Drag and drop files here"),
    ),
    "[data-testid=InputInstructions]": (
        Template("Press Enter to apply"), Template("Press {key}+Enter to apply"),
        Template("Press Enter to submit form"),
    ),
    "[role=listbox], [data-testid=stDataFrameColumnVisibilityMenu]": (
        Template("No results"), Template("Select all"), Template("Select {number} matches"),
    ),
    "[data-testid=stSkipToContent]": (Template("Skip to main content"),),
    "[data-testid=stTopNavSection]": (Template("{number} more"),),
    "[data-testid=stToastViewButton]": (Template("view more"), Template("view less")),
    "[data-testid=stMainMenuPopover]": (
        Template("System"), Template("Light"), Template("Dark"), Template("Print"), Template("Record screen"),
        Template("Made with Streamlit v"),
    ),
    "[data-testid=stTooltipContent]": (
        Template("Fullscreen"), Template("Close fullscreen"), Template("Search"), Template("Show/hide columns"),
        Template("Clear selection"), Template("Show data"), Template("Show chart"), Template("Download as PNG"),
        Template("Copy Vega-Lite spec"), Template("Copy to clipboard"), Template("Copied"),
    ),
    "[data-testid=stTooltipErrorContent]": (
        Template("File must be {size} or smaller."),
        Template("Number is outside the allowed range. Please enter a value between {low} and {high}."),
        Template("Number is below the allowed range. Please enter a value greater than or equal to {low}."),
    ),
    "[data-testid=stDataFrameColumnMenu]": (
        Template("Sort ascending"), Template("Sort descending"), Template("Autosize"), Template("Pin column"),
        Template("Unpin column"), Template("Hide column"),
    ),
    ".gdg-search-status": (Template("Type to search"), Template("{number} result"), Template("{number} results"),
        Template("{place} of {number} results"),
    ),
    "[data-testid=stDialog], [data-testid=stConnectionStatus]": (
        Template("Connecting"), Template("Connection error"), Template("Page not found"),
        Template("The page that you have requested does not seem to exist. Running the app's main page."),
        Template("Streamlit server is not responding. Are you connected to the internet?"),
        Template("Is Streamlit still running? If you accidentally stopped Streamlit, just restart it in your "
                 "terminal:"),
    ),
}  # fmt: skip


def translate_streamlit() -> None:
    """It also tells the browser the page's language, which chooses the fonts and a screen reader's voice."""
    pairs = {place: [(each.text, unfilled(each)) for each in templates] for place, templates in WORDS.items()}
    changed = {place: found for place, found in pairs.items() if any(old != new for old, new in found)}
    st.components.v2.component("words", js=SCRIPT)(key="words", data={"language": LANGUAGE.get(), "words": changed})


def unfilled(template: Template) -> str:
    """The translation, with its placeholders left for the script to fill."""
    names = [name for _, name, _, _ in Formatter().parse(template.text) if name]
    return template(**{name: f"{{{name}}}" for name in names})
