"""Explore's Passages, and the training form's fields for a transformer."""

import pytest
from playwright.sync_api import expect

import wordlab
from backends import pretrained
from dashboard.compare import page as compare
from dashboard.shared import access, model_fields
from tests.dashboard.actions import DOTS, type_in
from tests.dashboard.test_explore_views import opened
from tests.pages import html_of, labelled, open_page
from tests.wordlab.features.passages.planted import passages
from wordlab import api


def trained():
    return wordlab.train(passages(), dim=16, epochs=10, sample=0, backend="numpy")


def test_a_click_on_a_dot_shows_its_passage(visit):
    page = visit("explore", trained())
    page.get_by_text("Passages", exact=True).click()
    type_in(page, "A word", "bank")
    expect(page.get_by_text("“bank” has 2 kinds of use")).to_be_visible()
    page.locator(f"{DOTS} path").last.click(force=True)
    expect(page.locator(".wl-quotation b")).to_have_text("bank")


def test_search_shows_three_methods_side_by_side(tiny_model, monkeypatch):
    monkeypatch.setattr(api.Job, "start", api.Job.at_once)
    monkeypatch.setattr("dashboard.explore.passages.Question", api.Job.at_once)
    runs = [*trained(), wordlab.baseline(passages(), "transformer", model=tiny_model)]
    page, tab = opened(runs, view="passages")
    tab.browser.choices.explore.passages = "search"
    html = html_of(labelled(page.run().text_input, "A phrase").set_value("loan").run())
    assert (html.count("wl-hits"), "TF-IDF" in html, "billions of words" in html) == (3, True, True)


@pytest.fixture
def form(no_worker):
    """With Transformer chosen."""
    page, tab = open_page(compare)
    tab.browser.choices.training.picked["method"] = ["transformer"]
    return page


def test_without_the_extra_the_form_says_how_to_get_it(form, monkeypatch):
    monkeypatch.setattr(pretrained, "find_spec", lambda name: None)
    assert "pip install" in html_of(form.run())


def test_only_the_owner_can_name_a_model(form, monkeypatch):
    assert "key to choose another model" in html_of(form.run()) + str([each.value for each in form.caption])
    assert not [box for box in form.text_input if box.label == "Pretrained model"]
    monkeypatch.setattr(access, "is_owner", lambda: True)
    assert labelled(form.run().text_input, "Pretrained model").value == ""
    assert f"Wordlab uses {pretrained.FOR_ENGLISH}." in html_of(form)


def test_a_model_is_downloaded_only_by_the_button_that_says_its_size(form, tiny_model, monkeypatch):
    fetched = []
    monkeypatch.setattr(
        "huggingface_hub.try_to_load_from_cache", lambda *_: fetched and str(tiny_model / "config.json")
    )
    monkeypatch.setattr(model_fields, "download_model", lambda _, name: fetched.append(name) or name)
    monkeypatch.setattr(api.Job, "start", api.Job.at_once)
    button = labelled(form.run().button, "Download the model (92 MB)")
    assert (fetched, [each for each in form.button if each.key == "train"]) == ([], [])
    assert labelled(button.click().run().button, "Train")
    assert fetched == [pretrained.FOR_ENGLISH]
