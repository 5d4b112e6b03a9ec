"""Which public tests a run gets, and how words that are composed from n-grams take part."""

import hashlib
import threading
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from scipy.stats import spearmanr

import wordlab
from corpora.files import File
from corpora.language import LANGUAGE
from dashboard.scores import page as scores_view
from tests.pages import open_page
from wordlab.features.scores import word_tests
from wordlab.features.scores.word_tests import evaluate, questions_for
from wordlab.formats.questions import Questions

WORDS = ["电脑", "飞机", "汽车", "电话", "学校", "医院", "银行", "老师"]
TRADITIONAL = ["電腦", "飛機", "汽車", "電話", "學校", "醫院", "銀行", "老師"]
PAIRS = [(a, b) for a in range(8) for b in range(a)]
MATRIX = np.random.default_rng(0).normal(size=(8, 4)).round(3)


def imported(words):
    rows = [f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, MATRIX, strict=True)]
    return wordlab.import_vectors(File("v.txt", "".join(rows).encode()))


@pytest.fixture
def published(tmp_path, monkeypatch, store):
    """A folder that a loopback server publishes, with stand-ins for the two Chinese tests."""
    folder = tmp_path / "site"
    folder.mkdir()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    contents = "".join(f"{WORDS[a]}\t{WORDS[b]}\t{a * b}\n" for a, b in PAIRS), ": things\n" + " ".join(WORDS[:4])
    readers = {}
    for (download, reader), content in zip(word_tests.READERS.items(), contents, strict=True):
        name = download.path(folder).name
        (folder / name).write_bytes(content.encode())
        checksum = f"sha256:{hashlib.sha256(content.encode()).hexdigest()}"
        readers[replace(download, url=f"http://127.0.0.1:{server.server_port}/{name}", checksum=checksum)] = reader
    monkeypatch.setattr(word_tests, "READERS", readers)
    yield folder
    server.shutdown()
    server.server_close()


def test_chinese_runs_get_the_chinese_tests_once_asked_for_and_in_their_own_script(published, store):
    run = imported(WORDS)
    before = wordlab.evaluate(run)
    assert [score.name for score in before] == ["WordSim-297", "CA8 semantic analogies"]
    assert all("--download" in score.why_withheld for score in before)
    assert not (store.home / "downloads").exists()

    pairs, analogies = wordlab.evaluate(run, download=True)
    unit = MATRIX / np.linalg.norm(MATRIX, axis=1, keepdims=True)
    expected = spearmanr([unit[a] @ unit[b] for a, b in PAIRS], [a * b for a, b in PAIRS]).statistic
    assert (pairs.score, analogies.covered) == (pytest.approx(expected), 1)
    assert wordlab.evaluate(imported(TRADITIONAL))[0] == replace(pairs, name="WordSim-297 (Traditional)")
    assert len(questions_for([run, imported(list("abcdefgh"))])) == 5
    japanese = imported(["私", "は", "学校", "食べる", "行く", "先生", "電話", "見る"])
    assert questions_for([japanese])[0].name == "WordSim-353"


def test_a_file_with_the_wrong_checksum_is_never_used(published, store):
    run = imported(WORDS)
    wordlab.evaluate(run, download=True)
    for folder in published, store.home / "downloads":
        (folder / "297.txt").write_text("a b 1\n", "utf-8")
    assert [test.name for test in questions_for([run])] == ["CA8 semantic analogies"]
    with pytest.raises(wordlab.WordlabError, match="wrong checksum"):
        wordlab.evaluate(run, download=True)


def test_the_pages_button_fetches_them_or_says_how_to(published, store):
    page, _ = open_page(scores_view, [imported(WORDS)])

    def buttons():
        return [button for button in page.button if button.label == "Download the Chinese tests"]

    def shown():
        return " ".join(html.proto.body for html in page.get("html"))

    (published / "semantic.txt").rename(published / "moved.txt")
    page.run()
    buttons()[0].click().run()
    assert "could not be downloaded" in shown()
    (published / "moved.txt").rename(published / "semantic.txt")
    buttons()[0].click().run()
    assert not buttons()
    assert not page.exception
    assert "28 of 28 items" in shown()


def test_a_standard_test_is_named_in_each_readers_language():
    def name_in(language):
        LANGUAGE.set(language)
        return questions_for([])[-1].name

    assert [copy_context().run(name_in, each) for each in ("en", "zh")] == ["Google analogies", "Google 类比题"]


def test_composed_words_are_scored_and_counted_but_are_no_answer():
    vectors = wordlab.train("kingdom", backend="numba", subwords=True)[0].vectors
    known = [word for word in vectors.words if len(word) > 4][:30]
    items = [(word, "queen") for word in known[:10]] + [(f"{word}ish", "queen") for word in known[10:]]
    pairs = Questions("pairs", items, list(map(float, range(30))))
    analogies = Questions(
        "analogies", [("man", "kingly", "woman", "queen")] * 20 + [("man", "king", "woman", "queenly")]
    )
    on_pairs, on_analogies = evaluate([vectors], [pairs, analogies])[0]

    similarities = [np.prod(vectors.unit(list(item)), axis=0).sum() for item in items]
    assert on_pairs.score == pytest.approx(spearmanr(similarities, pairs.ratings).statistic)
    assert on_pairs.coverage() == "30 of 30 items, 20 with vectors built from subwords"
    assert (on_analogies.covered, on_analogies.composed) == (20, 20)
    assert on_analogies.score == (vectors.analogy("man", "kingly", "woman")[0].word == "queen")
