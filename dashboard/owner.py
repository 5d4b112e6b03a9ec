"""Who is at the browser. Every account on this computer can reach the port, but only the owner has the key."""

import ipaddress

import streamlit as st

from dashboard import memory
from wordlab import api
from wordlab.display import markup


def recognise() -> None:
    """Take the key from the address. It leaves the address at once, so that a link is safe to share."""
    if "key" in st.query_params:
        offer(st.query_params["key"])
        del st.query_params["key"]


def offer(key: str) -> bool:
    if api.admits_owner(key.strip()):
        memory.remember("owner", True)  # so that a reload or another tab need not ask
    return is_owner()


def is_owner() -> bool:
    return st.session_state.get("owner", False)


def unlocked(purpose: str) -> bool:
    """Whether this is the owner. If not, it asks for the key."""
    if is_owner():
        return True
    typed = st.text_input("Owner's key", type="password", key=f"key for {purpose}", width=420)
    if typed and offer(typed):
        st.rerun()
    if typed:
        st.html(markup.problem("That is not the key."))
    st.html(markup.quiet(f"{purpose} needs the key that is in {api.owner_key_file()}"))
    return False


def may_change_runs(purpose: str) -> bool:
    """Deleting and renaming need the key only when a class is served."""
    return not serving_others() or unlocked(purpose)


def serving_others() -> bool:
    """Whether other computers can reach the dashboard. Another allowed host would be a proxy in front of it."""
    hosts = st.get_option("server.allowedHosts")
    if not hosts:  # then every host is allowed
        return True
    return not all(map(is_loopback, [st.get_option("server.address") or "", *hosts]))


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
