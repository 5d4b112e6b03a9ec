"""What surrounds every page: the style, a warm worker, and errors as messages."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import streamlit as st

from backends.table import DEMO_BACKENDS
from corpora.catalogues import LANGUAGES
from corpora.errors import WordlabError
from corpora.language import LANGUAGE
from dashboard.shared import access
from dashboard.shared.speaking import language_switch, speak
from dashboard.shared.state.connection import connect
from dashboard.shared.streamlit_words import translate_streamlit
from wordlab import api
from wordlab.draw import markup

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 28" width="128" height="28">
<circle cx="6" cy="19" r="5" fill="#0072B2"/><circle cx="14" cy="7" r="5" fill="#E69F00"/>
<circle cx="21" cy="19" r="5" fill="#009E73"/>
<text x="33" y="22" font-family="sans-serif" font-weight="700" font-size="19" fill="#6f7f96">Wordlab</text></svg>"""
LAYOUT = """
[data-testid="stMainBlockContainer"] { padding: 4.2rem 2.2rem 4rem; max-width: 1500px; }
[data-testid="stSidebarUserContent"] { padding-bottom: 1.5rem; }
[data-testid="stSidebarHeader"] { margin-bottom: 0; }
[data-testid="stElementContainer"]:has(.stBidiComponent) { display: none; }
div:has(> .st-key-train-bar) { position: sticky; bottom: 0; z-index: 1; backdrop-filter: blur(24px); }
/* A chart's toolbar would pop up over the Save menu above it. */
[data-testid="stFullScreenFrame"]:has(.stVegaLiteChart) [data-testid="stElementToolbar"] { top: 0 !important; }
/* The language switch lies over a gap that is left for it between the pages' links and the main menu. */
div:has(> .st-key-language) { position: fixed; top: .9rem; right: 3rem; width: auto; z-index: 999991; }
.st-key-language button { padding: 0 .5rem; min-height: 1.9rem; height: 1.9rem; }
[data-testid="stMainMenu"] { margin-left: calc(var(--languages) * 3.6rem); }
[data-testid="stTopNavLink"] { padding-inline: .4rem; }
[data-testid="stStatusWidget"] { position: fixed; top: 3.2rem; right: .4rem; }
[data-testid="stStatusWidget"] button { display: none; }  /* its Stop would end the page, and not a run */
[data-testid="stDataFrameColumnMenu"] [aria-haspopup] { display: none; }  /* submenus that are only in English */
/* A chosen run's name wraps, because its end is what tells it from the others. */
[data-testid="stMultiSelect"] [data-tag] { height: auto; }
[data-testid="stMultiSelect"] [data-tag] > span { white-space: normal; }
.st-key-welcome { max-width: 58rem; margin: 6vh auto 0; }
.st-key-welcome > div > .stMarkdown p { font-size: 1.15rem; }
.st-key-one-word { scroll-margin-top: 4rem; }
.st-key-ranking [data-testid="stColumn"] { min-width: 280px; flex-grow: 1; }
.st-key-ranking [data-testid="stColumn"]:first-child { min-width: min(490px, 100%); }
.st-key-train-bar { padding: .6rem 0; }
[data-stale="true"] { opacity: 1 !important; }
"""  # not a message


def show(page: Any, pages: dict[str, Any]) -> None:
    st.logo(LOGO, size="medium")
    st.html(f"<style>:root {{ --languages: {len(LANGUAGES)}; }}{markup.STYLE}{LAYOUT}</style>")
    api.warm(DEMO_BACKENDS)
    tab = connect(pages, next(path for path, each in pages.items() if each is page))
    drawn_in = LANGUAGE.get()
    speak()
    if LANGUAGE.get() != drawn_in:  # the menu was drawn before the browser, and so its choice, was known
        st.rerun()
    language_switch()
    translate_streamlit()
    with guarded():
        access.recognise()
        tab.write_address()  # at once too, so that a reload while the page is drawn loses nothing
        page.run()
    tab.write_address()
    preload()


@contextmanager
def guarded() -> Iterator[None]:
    """Show what the user can put right as a message. Also a decorator, for fragments, which run on their own."""
    try:
        with api.plain_errors():
            yield
    except WordlabError as error:
        st.html(markup.problem(error.message))


@st.cache_resource(show_spinner=False)
def preload() -> None:
    """Once the first page is drawn, import what the first chart would otherwise wait for."""
    modules = "pandas", "pyarrow", "altair", "scipy.spatial"
    threading.Thread(target=lambda: list(map(import_module, modules)), daemon=True).start()
