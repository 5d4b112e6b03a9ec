"""Starting the dashboard, and letting its owner in."""

import os
import runpy
import sys
import threading
import time
import webbrowser
from importlib.util import find_spec
from pathlib import Path

from backends.table import DEMO_BACKENDS
from corpora.language import tr
from wordlab import api
from wordlab.cli.terminal import say

EVERY_INTERFACE = (None, "", "0.0.0.0", "::")


def launch(port: int | None, open_browser: bool) -> None:
    api.warm(DEMO_BACKENDS)  # importing PyTorch takes longer than starting Streamlit and the browser
    dashboard = find_spec("dashboard")
    assert dashboard and dashboard.origin
    # Headless, because the browser that Streamlit opens would not have the key.
    sys.argv = ["streamlit", "run", str(Path(dashboard.origin).with_name("app.py")), "--server.headless=true"]
    sys.argv.append("--logger.hideWelcomeMessage=true")  # on Windows and Macs it advertises Streamlit's own tools
    if port:
        sys.argv.append(f"--server.port={port}")
    threading.Thread(target=welcome_owner, args=[open_browser and has_screen()], daemon=True).start()
    runpy.run_module("streamlit", run_name="__main__")


def has_screen() -> bool:
    """Without one, a text browser might open in this terminal."""
    if os.environ.get("STREAMLIT_SERVER_HEADLESS", "").lower() in ("1", "true"):
        return False
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))


def listening_ports() -> list[int]:
    import psutil

    return [each.laddr.port for each in psutil.Process().net_connections("tcp") if each.status == psutil.CONN_LISTEN]


def welcome_owner(open_browser: bool) -> None:
    # Streamlit moves on to the next port while one is taken. It has settled on one by the time it listens.
    while not listening_ports():
        time.sleep(0.05)
    import streamlit as st

    while st.get_option("server.port") not in listening_ports():
        time.sleep(0.05)
    host = st.get_option("server.address")
    if host in EVERY_INTERFACE:
        host = next(iter(st.get_option("server.allowedHosts")), "localhost")
    elif ":" in host:
        host = f"[{host}]"
    address = f"http://{host}:{st.get_option('server.port')}/"
    say(tr("Wordlab is running at {address} (press Ctrl-C to stop it).", address=address))
    link = f"{address}?key={api.owner_key()}"
    say(tr("This link has the owner's key, so do not share it: {link}", link=link))
    if open_browser:
        webbrowser.open(f"{address}?key={api.owner_ticket()}")
