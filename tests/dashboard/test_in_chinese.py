"""No page shows English to a Chinese reader, even after an English reader has made the runs and seen them."""

import re
from importlib import import_module

import pytest
from google.protobuf.json_format import MessageToDict

import wordlab
from tests.pages import open_page

VIEWS = [
    *(("compare", {"show": view}) for view in ("curves", "neighbours", "maps")),
    *(("explore", {"view": view}) for view in ("map", "sets", "axes", "passages")),
    *((page, {}) for page in ("corpus", "differences", "shifts", "scores", "runs", "learn")),
]
SHOWN = "body", "label", "help", "placeholder", "options", "content", "text"
MARKUP = re.compile(r"<style.*?</style>|<[^>]*>|:material/\w+:", re.DOTALL)
ENGLISH = re.compile(r"\b[A-Za-z]+ [a-z]{2,}\b|\brun\b")
NAMES = re.compile(r"pip install|CA8 semantic analogies")


def texts_in(value, is_shown=False):
    if isinstance(value, dict):
        return [text for key, each in value.items() for text in texts_in(each, key in SHOWN)]
    if isinstance(value, list):
        return [text for each in value for text in texts_in(each, is_shown)]
    return [value] if is_shown and isinstance(value, str) else []


def english_on(page):
    assert not page.run().exception
    texts = []
    for element in [*page.main, *page.sidebar]:
        if element.type == "dataframe":
            texts += map(str, element.value.to_numpy().flat)
        elif element.proto is not None and element.type != "code":
            texts += texts_in(MessageToDict(element.proto))
    return [text for text in (MARKUP.sub("\n", text) for text in texts) if ENGLISH.search(NAMES.sub("", text))]


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    files = [tmp_path_factory.mktemp("texts") / name for name in ("甲.txt", "乙.txt")]
    for file in files:
        file.write_text("熊猫喜欢竹子。\n老虎喜欢兔子。\n" * 20, "utf-8")
    first, second = wordlab.train("chinese", seeds=2, epochs=3)
    return [first, second, *wordlab.train("chinese", start=first, epochs=1), *wordlab.train(files, epochs=1)]


@pytest.mark.parametrize(("path", "address"), VIEWS, ids=[" ".join([path, *each.values()]) for path, each in VIEWS])
def test_a_page_has_no_english(runs, path, address):
    page, tab = open_page(import_module(f"dashboard.{path}.page"), runs)
    tab.follow(address)
    assert english_on(page)
    tab.browser.choices.language = "zh"
    assert english_on(page) == []
