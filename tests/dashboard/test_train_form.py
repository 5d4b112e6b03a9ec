"""The training form: Subwords, Start from, and the grey defaults."""

import re

import pytest
from playwright.sync_api import expect

import wordlab
from dashboard.compare import page as compare
from dashboard.shared.train_form import usual_rates
from tests.dashboard.actions import click, settle, type_in
from tests.pages import labelled, open_page
from wordlab import api


def test_a_run_with_subwords_is_trained_and_then_started_from(visit):
    page = visit()
    page.get_by_text("More", exact=True).click()
    page.get_by_text("Subwords", exact=True).click()
    type_in(page, "N-gram lengths", "3-5")
    for backend in "PyTorch", "Gensim":
        settle(page)
        click(page, backend)
    click(page, "Train 1 run")
    type_in(page, "Word", "queens")
    expect(page.get_by_text("“queens” is not in the vocabulary: its vector is composed")).to_be_visible()
    (parent,) = wordlab.runs()

    page.get_by_role("combobox", name="Start from").click()
    page.get_by_role("option").click()
    type_in(page, "Dimensions", "7")
    expect(page.get_by_text("dim is 7, but the starting vectors")).to_be_visible()
    type_in(page, "Dimensions", "")
    click(page, "Train 1 run")
    expect(page.get_by_text(f"NumPy, from run {parent.id}").first).to_be_visible()
    child = wordlab.runs()[-1]
    assert (child.start.id, child.settings["ngrams"]) == (parent.id, "3-5")


@pytest.mark.parametrize("models", [{"objective": ["hierarchical"]}, {"architecture": ["skipgram", "cbow"]}])
@pytest.mark.parametrize("copies", [1, 50_000])
def test_the_grey_learning_rate_is_that_of_the_runs(read, models, copies):
    corpus = read("cats chase small mice.\n" * copies)
    rates = [each.config.lr for each in api.plan(corpus, **models)]
    assert set(map(float, usual_rates(corpus, models).split(" or "))) == set(rates)


def test_runs_to_start_from_are_told_apart_by_their_settings():
    runs = wordlab.train("pets", window=[1, 2, 3], epochs=1)
    offered = labelled(open_page(compare, runs)[0].run().selectbox, "Start from").options
    assert [re.search(r"window (\d)", name)[1] for name in offered] == ["3", "2", "1"]
