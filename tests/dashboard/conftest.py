from urllib.parse import urlencode

import pytest

from benchmarks import browser
from wordlab import api


@pytest.fixture(scope="package")
def server(need, tmp_path_factory):
    need(browser.chromium(), "Chromium is not on the PATH")
    home = tmp_path_factory.mktemp("dashboard")
    with browser.dashboard(home) as (address, process):
        yield address, home, process


@pytest.fixture
def tabs(server, monkeypatch):
    """A fresh browser on the server's store, emptied."""
    from playwright.sync_api import expect

    import wordlab

    monkeypatch.setenv("WORDLAB_HOME", str(server[1]))
    wordlab.delete(*wordlab.runs())
    expect.set_options(timeout=30_000)
    with browser.tabs() as context:
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        yield context
        for page in context.pages:
            expect(page.get_by_test_id("stException")).to_have_count(0, timeout=1)
    assert [url for url in requests if not url.startswith((server[0], "data:", "blob:"))] == []


@pytest.fixture
def visit(tabs, server):
    def visit(path="", runs=()):
        page = tabs.new_page()
        query = {"key": api.owner_key()}
        if runs:
            query["runs"] = " ".join(run.id for run in runs)
        page.goto(f"{server[0]}/{path}?{urlencode(query)}")
        return page

    return visit
