"""The secret name by which a browser is known again after a reload, or in another tab.

It is kept in localStorage, which only this address can read. A cookie would go to every port of the host, and so to
another account's server. The cookie here says only that there is a name to wait for.
"""

import json

import streamlit as st

ASK = """
export default function ({ setTriggerValue }) {
    setTriggerValue("name", localStorage.getItem("wordlab-browser") || "none");
}
"""
COOKIE_SECONDS = 12 * 3600


def cookie() -> str:
    return f"wordlab-named-{st.get_option('server.port')}"


def ask() -> str:
    """The name that the browser holds, if any. The page stops here until it has answered."""
    if st.context.cookies.get(cookie()) != "yes":
        return ""
    asker = st.components.v2.component("browser_name", js=ASK)
    answer = asker(key="browser name", on_name_change=lambda: None).name
    if answer is None:
        st.stop()
    return str(answer)


def give(name: str) -> None:
    flag = f"{cookie()}=yes; path=/; max-age={COOKIE_SECONDS}; samesite=strict"
    script = f'localStorage.setItem("wordlab-browser", {json.dumps(name)}); document.cookie = {json.dumps(flag)}'
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
