"""The built-in downloads, from the page. A loopback server stands in for their publishers."""

import gzip
import hashlib
import io
import os
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.stats import spearmanr

import wordlab
from corpora.builtin.downloads import CHINESE_ANALOGIES, CHINESE_PAIRS, DOWNLOADS
from corpora.files import File
from tests.dashboard.actions import DOTS, choose_corpus, click, settle, type_in
from tests.dashboard.serving import dashboard
from wordlab.formats.write_vectors import to_bytes

REVIEWS = ["A good film .", "A boring film !", "Not bad , not great ."] * 5
# Python imports sitecustomize as it starts, so this reaches the dashboard and each process that it starts.
REDIRECTION = """
from dataclasses import replace
from corpora.builtin import downloads
from corpora.builtin.downloads import DOWNLOADS
for name, changes in {changes!r}.items():
    if name in DOWNLOADS:
        DOWNLOADS[name] = replace(DOWNLOADS[name], **changes)
    else:
        setattr(downloads, name, replace(getattr(downloads, name), **changes))
"""
CHINESE = ["电脑", "飞机", "汽车", "电话", "学校", "医院", "银行", "老师"]
PAIRS = list(combinations(CHINESE, 2))


def zipped(name, text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, text)
    return buffer.getvalue()


@pytest.fixture
def publishers(tmp_path, monkeypatch):
    """The folder that they serve."""
    files = {
        "sst": zipped("sst/SOStr.txt", "\n".join(line.replace(" ", "|") for line in REVIEWS)),
        "text8": zipped("text8", "anarchism originated as a term"),
        "glove": gzip.compress(b"film 1 0 1\nboring 0 1 1\ngood 1 1 0\nbad 0 1 2\n"),
        "CHINESE_PAIRS": "".join(f"{a}\t{b}\t{rating}\n" for rating, (a, b) in enumerate(PAIRS)).encode(),
        "CHINESE_ANALOGIES": "".join(f"{' '.join(four)}\n" for four in combinations(CHINESE, 4)).encode(),
    }
    (folder := tmp_path / "served").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        changes = {}
        for name, download in (
            DOWNLOADS | {"CHINESE_PAIRS": CHINESE_PAIRS, "CHINESE_ANALOGIES": CHINESE_ANALOGIES}
        ).items():
            file, content = download.path(folder).name, files.get(name, b"")
            (folder / file).write_bytes(content)
            url, checksum = f"http://127.0.0.1:{server.server_port}/{file}", hashlib.sha256(content).hexdigest()
            changes[name] = {"url": url, "size": len(content), "checksum": f"sha256:{checksum}"}
        (tmp_path / "sitecustomize.py").write_text(REDIRECTION.format(changes=changes), "utf-8")
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]))
        yield folder
        server.shutdown()


def test_text8_the_treebank_and_glove_are_downloaded_from_the_page(browser, publishers, tmp_path):
    with dashboard(tmp_path / "store") as (address, _):
        page = browser.new_page()
        page.goto(address)
        choose_corpus(page, "text8")
        whole = (publishers / "text8.zip").read_bytes()
        (publishers / "text8.zip").write_bytes(whole[:-1])
        expect(
            button := page.get_by_role("button", name="Download text8 (0 kB)")
        ).to_be_visible()  # so not the real one
        button.click()
        expect(page.get_by_role("alert")).to_contain_text("has the wrong checksum")
        (publishers / "text8.zip").write_bytes(whole)
        button.click()
        expect(page.get_by_text("5 tokens and a vocabulary of 5 words")).to_be_visible()

        choose_corpus(page, "sst")
        click(page, "Download Stanford Sentiment Treebank (0 kB)")
        for name in "PyTorch", "Gensim":
            click(page, name)
        type_in(page, "Epochs", "5")
        settle(page)
        click(page, "Train 1 run")
        click(page, "Compare with GloVe 6B 50d (0 kB)")
        expect(page.locator(".wl-map-title .wl-name")).to_contain_text(["NumPy", "GloVe"])
        expect(page.locator(DOTS)).to_have_count(2)


def test_the_chinese_tests_are_downloaded_from_scores_which_then_shows_their_scores(browser, publishers, store):
    matrix = np.random.default_rng(0).normal(size=(len(CHINESE), 4)).astype(np.float32)
    run = wordlab.import_vectors(File("v.npz", to_bytes(wordlab.Vectors(CHINESE, matrix), "npz")))
    keyed = run.vectors.to_gensim()
    correlation = spearmanr([keyed.similarity(a, b) for a, b in PAIRS], range(len(PAIRS))).statistic
    solved = np.mean([keyed.most_similar([b, c], [a])[0][0] == d for a, b, c, d in combinations(CHINESE, 4)])
    with dashboard(store.home) as (address, _):
        page = browser.new_page()
        page.goto(f"{address}/scores?runs={run.id}")
        expect(page.get_by_text("WordSim-297 (0 kB)")).to_be_visible()  # so not the real one
        click(page, "Download the Chinese tests")
        expect(page.locator(".wl-table th")).to_have_text(["", "WordSim-297", "CA8 semantic analogies"])
        expect(page.locator(".wl-table td + td")).to_contain_text([f"{correlation:.3f} (", f"{solved:.1%} ("])
        expect(page.get_by_role("button", name="Download the Chinese tests")).to_have_count(0)
