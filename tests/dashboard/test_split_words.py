"""Correcting how a text was cut into words, in a browser."""

import re

import pytest
from playwright.sync_api import expect

import wordlab
from tests.corpora.words.test_learning import story
from tests.dashboard.actions import choose_corpus, click, open_more_settings, pick, type_in, upload


@pytest.fixture
def run(tabs):
    return wordlab.train(story("云海山").split(), backend="numpy", dim=8, epochs=1)[0]


def test_a_learned_word_is_struck_out(visit):
    page = visit("corpus")
    choose_corpus(page, "Upload files")
    upload(page, "story.txt", story("云海山", "高俅").encode())
    expect(page.locator(".wl-change")).to_have_text(["云海山 8", "高俅 8"])
    pick(page, "Word to split", "高俅")
    expect(page.locator(".wl-change")).to_have_text(["云海山 8"])


def test_a_split_word_is_kept_whole_and_trained_again(visit, run):
    page = visit(runs=[run])
    click(page, "Neighbours", "radio")
    expect(page.locator(".wl-neighbours")).to_be_visible()
    type_in(page, "Word", "花盆下面")
    click(page, "Keep it whole and train again")
    expect(page.locator(".wl-quotation b").first).to_have_text("花盆下面", timeout=90_000)
    (again,) = (each for each in wordlab.runs() if each.id != run.id)
    assert (again.config, again.corpus.options.dictionary) == (run.config, ("花盆下面",))


def test_the_form_cuts_its_text_like_the_run_that_it_starts_from(visit, run):
    page = visit()
    choose_corpus(page, "Upload files")
    upload(page, "more.txt", "云海山喜欢茶叶。孩子们去菜园。".encode())
    open_more_settings(page)
    pick(page, "Start from", "NumPy")
    expect(page.get_by_text("Cutting the text into words again")).to_be_visible()
    expect(page.get_by_text("Cutting the text into words again")).to_have_count(0, timeout=90_000)
    expect(page.get_by_role("button", name=re.compile(r"Train \d"))).to_be_visible()
