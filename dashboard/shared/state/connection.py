"""Recognising the browser by the secret that it holds, and keeping its tab's address and ours the same."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from dashboard.shared.state.browser import browser_with
from dashboard.shared.state.tab import KEY, Tab, event_of, is_known, tab

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def connect(pages: dict[str, Any], page: str) -> Tab:
    """At the top of every page. In a new tab, the page stops here until the browser has answered."""
    heard = st.components.v2.component("connection", js=SCRIPT)(
        key="connection", data={"isKnown": is_known()}, on_address_change=went_back, on_secret_change=lambda: None,
        on_return_change=lambda: None,
    )  # fmt: skip
    if not is_known():
        if heard.secret is None and st.context.url:  # with no address, there is no browser to wait for
            st.stop()
        st.session_state[KEY] = Tab.of(browser_with(str(heard.secret or secrets.token_hex())))

    current = tab()
    current.pages, current.revision = pages, current.browser.revision
    if current.page != page:
        current.page, current.written, current.import_outcome = page, {}, None
        if st.query_params:  # a link in the page's own menu brings no address
            current.follow(st.query_params.to_dict())
    return current


def went_back() -> None:
    """Back or Forward within one page. Streamlit's own copy of the address may lag, so it cannot tell us that."""
    if address := event_of("connection").address:
        tab().follow(dict(parse_qsl(address.removeprefix("?"))))
