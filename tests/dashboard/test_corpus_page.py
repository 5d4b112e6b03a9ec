"""The Corpus page's controls, in a browser."""

import re

from playwright.sync_api import expect

from dashboard.corpus import page as corpus_page
from dashboard.shared.state.texts import TextChoice
from tests.dashboard.actions import open_more_settings
from tests.pages import html_of, open_page
from wordlab import api


def choose(page, box, option):
    page.get_by_role("combobox", name=box).click()
    page.get_by_role("option", name=option, exact=True).click()


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_test_id("stText").filter(has_text=name)).to_be_visible()


def go_to(page, title):
    page.get_by_role("link", name=title, exact=True).click()


def test_a_column_is_picked_at_the_error_and_uploads_stay_until_removed(visit):
    page = visit("corpus")
    choose(page, "Corpus", "Upload files")
    upload(page, "asked.csv", "ask,answer\nwho rows the boat,the ferryman rows it\n")
    expect(page.get_by_role("alert")).to_contain_text("could be the text: ask, answer")
    choose(page, "Text columns", "answer")
    expect(page.locator(".wl-preview")).to_contain_text("the ferryman rows it")
    page.keyboard.press("Escape")

    go_to(page, "Compare")
    expect(page.get_by_role("button", name=re.compile(r"Train \d"))).to_be_visible()
    upload(page, "names.txt", "张飞来了。\n" * 12 + "张飞引兵。张飞闻之。")
    go_to(page, "Corpus")
    expect(page.locator(".wl-table").first).to_contain_text(re.compile(r"asked\.csv.*answer.*names\.txt"))
    page.get_by_role("button", name="Remove").first.click()
    expect(page.locator(".wl-table").first).not_to_contain_text("asked.csv")

    expect(page.locator("tr", has_text=re.compile("^张飞14100%"))).to_be_visible()
    page.get_by_role("link", name="Go on to train").click()
    expect(page.get_by_role("button", name=re.compile(r"Train \d"))).to_be_visible()


def test_options_stay_with_their_text_and_subsampling_is_that_of_training(visit):
    page = visit()
    open_more_settings(page)
    (rate := page.get_by_role("textbox", name="Subsampling", exact=True)).fill("0.002")
    rate.press("Enter")
    page.get_by_text("Text options").click()
    (words := page.get_by_role("textbox", name="Stop words", exact=True)).fill("king, zebra")
    words.press("Control+Enter")
    expect(page.get_by_text("Stop words: king, zebra")).to_be_visible()

    go_to(page, "Corpus")
    expect(page.get_by_text("Subsampling at 0.002 skips some uses")).to_be_visible()
    expect(page.get_by_text("1 of them matched nothing in the text (zebra)")).to_be_visible()
    choose(page, "Corpus", "pets")
    expect(page.get_by_text("The text needed no cleaning.")).to_be_visible()
    expect(page.get_by_text("Stop words: king, zebra")).to_have_count(0)
    choose(page, "Corpus", "kingdom")
    expect(page.get_by_text("Stop words: king, zebra")).to_be_visible()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.get_by_text("The text needed no cleaning.")).to_be_visible()


def test_a_text_that_is_being_read_is_not_asked_for_again(monkeypatch):
    page, tab = open_page(corpus_page)
    tab.browser.choices.text = TextChoice("paste")
    assert "Choose a text" in html_of(page.run())
    monkeypatch.setattr(api.Job, "is_running", True)
    tab.browser.choices.text.pasted = "Cats chase small mice."
    assert "Your text is being read" in html_of(page.run())
