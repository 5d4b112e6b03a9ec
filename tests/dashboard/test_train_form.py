"""The training form: what to compare, Subwords, Start from, and the grey defaults."""

import json
import re

import pytest
from playwright.sync_api import expect

import wordlab
from backends.table import DEMO_BACKENDS
from dashboard.compare import page as compare
from dashboard.shared.setting_fields import usual_rates
from dashboard.shared.state.texts import TextChoice
from tests.dashboard.actions import DOTS, click, open_more_settings, settle, type_in
from tests.pages import labelled, open_page
from wordlab import api


def test_a_run_with_subwords_is_trained_and_then_started_from(visit):
    page = visit()
    open_more_settings(page)
    page.get_by_text("Subwords", exact=True).click()
    type_in(page, "N-gram lengths", "3-5")
    for backend in "PyTorch", "Gensim":
        settle(page)
        click(page, backend)
    click(page, "Train 1 run")
    expect(page.locator(DOTS)).to_have_count(1)
    click(page, "Neighbours", "radio")
    settle(page)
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


TEXT = "Cats chase small mice. Dogs chase big cats.\n" * 20


@pytest.fixture
def own_text(no_worker):
    page, tab = open_page(compare, secret="ann")
    tab.browser.choices.text = TextChoice("paste", pasted=TEXT)
    return page.run()


def compare_by(page, goal):
    return labelled(page.radio, "What do you want to compare?").set_value(goal).run()


def trained(page, setting):
    page.button(key="train").click().run()
    return [getattr(run.config, setting) for run in wordlab.runs()]


def test_ones_own_text_gets_one_run_on_the_fastest_back_end(own_text):
    assert trained(own_text, "backend") == ["numba"]


def test_the_fastest_back_end_is_one_that_can_train_every_chosen_model(own_text):
    labelled(compare_by(own_text, "models").pills, "Objective").set_value(["negative", "softmax"]).run()
    assert trained(own_text, "backend") == ["numpy"] * 4


@pytest.mark.parametrize(
    ("goal", "setting", "values"),
    [("backends", "backend", DEMO_BACKENDS), ("models", "architecture", ["skipgram", "cbow"]),
     ("setting", "window", [1, 2, 4])],
)  # fmt: skip
def test_each_comparison_is_ready_to_train(own_text, goal, setting, values):
    assert trained(compare_by(own_text, goal), setting) == values


def test_values_that_were_compared_do_not_reach_another_goal(own_text):
    labelled(compare_by(own_text, "setting").text_input, "Values to compare").input("3, 9").run()
    assert own_text.button(key="train").label == "Train 2 runs"
    assert trained(compare_by(own_text, "nothing"), "window") == [2]


def test_the_seeds_of_a_comparison_stay_with_it(own_text):
    labelled(compare_by(own_text, "models").number_input, "Number of seeds").set_value(3).run()
    assert compare_by(own_text, "nothing").button(key="train").label == "Train 1 run"
    labelled(own_text.number_input, "Number of seeds").set_value(2).run()
    assert own_text.button(key="train").label == "Train 2 runs"
    assert compare_by(own_text, "models").button(key="train").label == "Train 6 runs"


def test_settings_that_an_older_version_stored_are_in_sight_and_are_trained(no_worker):
    stored = {"text": {"source": "pets"}, "training": {"picked": {f"backend {DEMO_BACKENDS}": ["gensim"]}}}
    stored["training"]["typed"] = {"window": "1, 3"}
    api.BrowserFolder.of("bob").write_choices(json.dumps(stored).encode())
    page = open_page(compare, secret="bob")[0].run()
    assert labelled(page.expander, "More settings").proto.expanded
    assert list(zip(trained(page, "window"), (run.backend for run in wordlab.runs()), strict=True)) == [
        (1, "gensim"), (3, "gensim"),
    ]  # fmt: skip


def test_the_welcome_screen_offers_an_upload_in_place_of_the_demo(no_worker):
    page = open_page(compare)[0].run()
    assert labelled(page.button, "Train the demo")
    page.file_uploader[0].set_value([("novel.txt", TEXT.encode(), "")]).run()
    assert "Train the demo" not in [button.label for button in page.button]
    labelled(page.button, "Train on this text").click().run()
    assert [run.corpus.name for run in wordlab.runs()] == ["novel.txt"]
