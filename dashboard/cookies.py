"""The browser's cookies. Streamlit reads them once, as a session starts, and has no call that sets one."""

import json

import streamlit as st

COOKIE_SECONDS = 365 * 24 * 3600


def full_name(name: str) -> str:
    return f"wordlab-{name}-{st.get_option('server.port')}"  # all of a host's ports share its cookies


def read(name: str) -> str:
    return str(st.context.cookies.get(full_name(name), ""))


def write(name: str, value: str) -> None:
    if read(name) != value:
        setting = f"{full_name(name)}={value}; path=/; max-age={COOKIE_SECONDS}; samesite=strict"
        st.html(f"<script>document.cookie = {json.dumps(setting)}</script>", unsafe_allow_javascript=True)
