"""What a person typed, uploaded or chose, kept through a change of page and a reload.

A reload starts a new Streamlit session. So the values are also kept here, in the server's memory, under a random name
that the browser holds (see `browser_name`). They stay out of the address, which may be shared.
"""

import secrets
import time
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from dashboard import browser_name

T = TypeVar("T")
KEPT_SECONDS = 12 * 3600  # after a browser's last visit; an upload takes up memory for that long


@dataclass
class Memory:
    values: dict[str, Any] = field(default_factory=dict)
    last_used: float = field(default_factory=time.monotonic)


MEMORIES: dict[str, Memory] = {}  # by browser


def restore() -> None:
    """At the top of every page. A new session starts with what its browser's earlier ones left."""
    forget_the_idle()
    if "browser" not in st.session_state:
        browser = browser_name.ask()
        st.session_state["browser"] = browser if browser in MEMORIES else secrets.token_hex(16)
        st.session_state.update(own_memory().values)
    browser_name.give(st.session_state["browser"])


def kept(key: str) -> dict[str, Any]:
    """Keywords for a widget whose value is to be kept: `st.text_input("Word", **kept("word"))`."""
    if key in st.session_state:
        own_memory().values[key] = st.session_state[key]
    return {"key": key, "persist_state": "session"}


def remember(key: str, value: T) -> T:
    """Keep a value that no widget holds. Read it back from `st.session_state`."""
    st.session_state[key] = own_memory().values[key] = value
    return value


def own_memory() -> Memory:
    memory = MEMORIES.setdefault(st.session_state["browser"], Memory())
    memory.last_used = time.monotonic()
    return memory


def forget_the_idle() -> None:
    for browser, memory in list(MEMORIES.items()):
        if time.monotonic() - memory.last_used > KEPT_SECONDS:
            MEMORIES.pop(browser, None)
