from urllib.parse import urlencode

import pytest

import wordlab
from tests.dashboard.serving import dashboard, new_browser
from wordlab import api
from wordlab.jobs.supervisor import Supervisor


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("dashboard")
    with dashboard(home) as (address, process):
        yield address, home, process


@pytest.fixture(scope="session")
def used_browser(chromium):
    """One for all tests, because a new one would fetch and compile Streamlit's scripts again."""
    with new_browser(chromium) as context:
        context.on("weberror", lambda error: print("In the browser:", error.error))  # shown if the test fails
        yield context


@pytest.fixture
def browser(used_browser):
    """A browser that no server knows yet: it has no tabs, and its storage is empty."""
    yield used_browser
    for page in used_browser.pages:
        page.close()
    used_browser.set_storage_state({})


@pytest.fixture
def tabs(server, browser, monkeypatch):
    """A new browser on the server's store, emptied."""
    from playwright.sync_api import expect

    monkeypatch.setenv("WORDLAB_HOME", str(server[1]))
    wordlab.delete(*wordlab.runs())
    requests = []

    def note(request):
        requests.append(request.url)

    browser.on("request", note)
    yield browser
    browser.remove_listener("request", note)
    for page in browser.pages:
        expect(page.get_by_test_id("stException")).to_have_count(0, timeout=1)
    assert [url for url in requests if not url.startswith((server[0], "data:", "blob:"))] == []


@pytest.fixture
def visit(tabs, server):
    """Open a page in a new tab of the owner's browser."""

    def visit(path="", runs=()):
        page = tabs.new_page()
        query = {"key": api.owner_key()}
        if runs:
            query["runs"] = " ".join(run.id for run in runs)
        page.goto(f"{server[0]}/{path}?{urlencode(query)}")
        return page

    return visit


@pytest.fixture
def no_worker(store, monkeypatch):
    """An empty store, in which the runs that a page starts stay queued."""
    monkeypatch.setattr(Supervisor, "submit", lambda _, runs: list(runs))
    monkeypatch.setattr(Supervisor, "warm", lambda *_: None)
