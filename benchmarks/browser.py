"""A dashboard on loopback and a Chromium to drive it. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def dashboard(home: Path, open_browser: bool = False) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Its address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "wordlab", f"--port={port}"]
    if not open_browser:
        command.append("--no-browser")
    server = subprocess.Popen(command, env=os.environ | {"WORDLAB_HOME": str(home)}, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}", server
    finally:
        server.kill()
        server.wait()


@contextmanager
def tabs() -> Iterator[Any]:
    """A browser context; `new_page()` opens a tab in it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=chromium(), args=quiet)
        context = browser.new_context(viewport={"width": 1280, "height": 1700})
        context.set_default_timeout(60_000)
        yield context
        browser.close()
