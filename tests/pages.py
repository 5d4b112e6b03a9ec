"""One page of the dashboard, run by Streamlit's AppTest: much quicker than a browser."""

import secrets

from streamlit.testing.v1 import AppTest

from dashboard.shared.state.browser import browser_with
from dashboard.shared.state.tab import KEY, Tab


def script(module):
    from importlib import import_module

    import streamlit as st

    from dashboard.shared.speaking import speak
    from dashboard.shared.state import tab
    from dashboard.shared.state.connection import connect

    page = st.Page(import_module(module).show)
    paths = "compare", "explore", "corpus", "differences", "shifts", "scores", "runs", "learn"
    connect(dict.fromkeys(paths, page), tab().page)
    speak()
    st.navigation([page]).run()
    tab().save()


def open_page(view, runs=(), secret=None):
    """The page, which has not run yet, and its tab, which followed a link to these runs.

    Tabs with one `secret` are of one browser, and the second is what a reload gives. Without it, the browser is new.
    """
    page = AppTest.from_function(script, args=[view.__name__], default_timeout=60)
    tab = page.session_state[KEY] = Tab.of(browser_with(secret or secrets.token_hex()))
    tab.page = view.__name__.split(".")[1]
    tab.follow({"runs": " ".join(run.id for run in runs)})
    return page, tab


def labelled(widgets, label):
    """The first of them whose label starts so."""
    return next(widget for widget in widgets if widget.label.startswith(label))


def html_of(page):
    assert not page.exception
    return " ".join(element.proto.body for element in page.get("html"))
