"""Only the owner names paths; and when a class is served, only the owner deletes and renames."""

import os
import re
import sys

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

import wordlab
from benchmarks import browser
from dashboard import owner
from wordlab import api
from wordlab.formats.write_vectors import to_bytes
from wordlab.storage.owner import key_of


@pytest.mark.parametrize(
    ("address", "hosts", "others"),
    [
        ("127.0.0.1", ["localhost", "127.0.0.1"], False),
        ("0.0.0.0", ["localhost"], True),
        (None, ["localhost"], True),
        ("127.0.0.1", ["localhost", "lab.example"], True),
        ("127.0.0.1", [], True),
    ],
)
def test_when_others_can_connect(monkeypatch, address, hosts, others):
    monkeypatch.setattr(owner.st, "get_option", {"server.address": address, "server.allowedHosts": hosts}.get)
    assert owner.serving_others() is others


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_the_key_lasts_unless_others_could_have_read_it(store):
    key, path = api.owner_key(), api.owner_key_file()
    assert (path.read_text("ascii").strip(), path.stat().st_mode & 0o777) == (key, 0o600)
    key_of.cache_clear()
    assert api.owner_key() == key
    path.chmod(0o644)
    key_of.cache_clear()
    assert [api.admits_owner(offered) for offered in (key, "", "钥匙", api.owner_key())] == [False, False, False, True]


def test_a_class_needs_the_key_to_delete_and_rename(store, monkeypatch):
    def page():
        import wordlab
        from dashboard import memory
        from dashboard.panels import run_details
        from dashboard.views import runs

        memory.restore()
        run_details.details(run := wordlab.runs()[0])
        runs.confirm_delete({run.id: run.title})

    api.cancel(api.start(api.plan(wordlab.corpus("pets"))))
    monkeypatch.setattr(owner, "serving_others", lambda: True)
    app = AppTest.from_function(page, default_timeout=30).run()
    app.text_input(key="key for Renaming").input("a guess").run()
    assert not [*app.button, *app.exception]
    app.text_input(key="key for Renaming").input(api.owner_key()).run()
    assert [button.label for button in app.button] == ["Rename", "Delete for good"]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for a browser is a script")
def test_only_the_browser_that_wordlab_opens_can_name_a_path(need, store, tmp_path, monkeypatch, eventually):
    need(browser.chromium(), "Chromium is not on the PATH")
    vectors = wordlab.Vectors(["a", "b"], wordlab.corpus("pets").counts[:2, None].astype("float32"))
    (path := tmp_path / "mine.vec").write_bytes(to_bytes(vectors, "word2vec"))
    opened, stand_in = tmp_path / "opened", tmp_path / "browser"
    stand_in.write_text(f"#!{sys.executable}\nimport sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])", "utf-8")
    stand_in.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(stand_in))

    def open_importer(page):
        page.get_by_role("button", name="Import vectors").click(timeout=60_000)
        return page.get_by_role("textbox", name="Or a path on this computer")

    with browser.dashboard(store.home, open_browser=True) as (address, _), browser.tabs() as context:
        link = eventually(lambda: opened.exists() and opened.read_text("utf-8"))
        assert link.startswith(f"{address}/?key=")
        assert api.owner_key() not in link
        (page := context.new_page()).goto(link)
        page.wait_for_function("document.cookie.includes('wordlab-named')")
        assert [cookie["value"] for cookie in context.cookies() if "wordlab" in cookie["name"]] == ["yes"]
        expect(page).not_to_have_url(re.compile("key"))
        page.goto(f"{address}/runs")
        (field := open_importer(page)).fill(str(path))
        field.press("Enter")
        eventually(wordlab.runs)

        page.evaluate("localStorage.clear()")  # another account, which has the cookie and has seen the link
        page.goto(link.replace("/?", "/runs?"))
        field = open_importer(page)
        expect(page.get_by_text(str(api.owner_key_file()))).to_be_visible(timeout=30_000)
        expect(field).to_have_count(0)
