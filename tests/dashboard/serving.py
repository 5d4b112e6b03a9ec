"""A dashboard on loopback and a Chromium to drive it. The benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

WORDLAB = "wordlab", "--no-browser"
STREAMLIT = "streamlit", "run", str(Path(__file__).parents[2] / "dashboard/app.py"), "--server.headless=true"


def chromium_path():
    """The headless shell comes first, because it draws no window and so takes far less time."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def dashboard(home, command=WORDLAB, port=None):
    """Its address and its process. `command` follows `python -m`."""
    port = port or free_port()
    flag = "--server.port" if command[0] == "streamlit" else "--port"
    line = [sys.executable, "-m", *command, f"{flag}={port}"]
    server = subprocess.Popen(line, env=os.environ | {"WORDLAB_HOME": str(home)}, stdout=subprocess.DEVNULL)
    try:
        while not is_listening(port):
            assert server.poll() is None, "the server did not start"
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}", server
    finally:
        server.kill()
        server.wait()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def launched_chromium():
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=quiet) as app,
    ):
        yield app


def new_browser(chromium, locale="en-US"):
    """One person's browser, with a storage of its own. `new_page()` opens a tab in it."""
    context = chromium.new_context(viewport={"width": 1280, "height": 1700}, locale=locale)
    context.set_default_timeout(60_000)
    return context


@contextmanager
def tabs():
    """One browser, for a program that needs no other. Tests share a Chromium through the fixtures."""
    with launched_chromium() as chromium:
        yield new_browser(chromium)
