"""Starting the dashboard, and letting its owner in."""

import os
import sys
import threading
import time
import webbrowser
from importlib.util import find_spec
from pathlib import Path

from backends.table import DEMO_BACKENDS
from wordlab import api
from wordlab.cli.terminal import say

EVERY_INTERFACE = (None, "", "0.0.0.0", "::")


def launch(port: int | None, open_browser: bool) -> None:
    api.warm(DEMO_BACKENDS)  # importing PyTorch takes longer than starting Streamlit and the browser
    from streamlit.web.cli import main as streamlit

    dashboard = find_spec("dashboard")
    assert dashboard and dashboard.origin
    # Headless, because the browser that Streamlit opens would not have the key.
    sys.argv = ["streamlit", "run", str(Path(dashboard.origin).with_name("app.py")), "--server.headless=true"]
    sys.argv.append("--logger.hideWelcomeMessage=true")  # on Windows and Macs it advertises Streamlit's own tools
    if port:
        sys.argv.append(f"--server.port={port}")
    threading.Thread(target=welcome_owner, args=[open_browser and has_screen()], daemon=True).start()
    streamlit(prog_name="streamlit")


def has_screen() -> bool:
    """Without one, a text browser might open in this terminal."""
    if os.environ.get("STREAMLIT_SERVER_HEADLESS", "").lower() in ("1", "true"):
        return False
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))


def welcome_owner(open_browser: bool) -> None:
    from streamlit import config, runtime

    # Streamlit moves on to the next port while one is taken. It has settled on one by the time it has started.
    while not runtime.exists() or runtime.get_instance().state is runtime.RuntimeState.INITIAL:
        time.sleep(0.05)
    host = config.get_option("server.address")
    if host in EVERY_INTERFACE:
        host = next(iter(config.get_option("server.allowedHosts")), "localhost")
    elif ":" in host:
        host = f"[{host}]"
    address = f"http://{host}:{config.get_option('server.port')}/"
    say(f"Wordlab is at {address} until you press Ctrl-C.")
    say(f"With the owner's key, which is not for sharing: {address}?key={api.owner_key()}")
    if open_browser:
        webbrowser.open(f"{address}?key={api.owner_ticket()}")
