"""The Learn page."""

import re

from playwright.sync_api import expect

from dashboard.learn import page as learn
from tests.dashboard.actions import click, csv_rows, saved, settle
from tests.pages import html_of, labelled, open_page


def test_next_leads_through_the_parts_with_the_same_word():
    page, _ = open_page(learn)
    assert "the similarity of “cats” to every other word is 0" in html_of(page.run())
    page.selectbox[0].select("tea").run()
    assert "the row of “tea” is most like that of “milk”" in html_of(labelled(page.button, "Next").click().run())
    assert "“tea” is nearest to “milk”" in html_of(labelled(page.button, "Next").click().run())
    assert "Before training" in html_of(page.select_slider[0].set_value("0").run())
    assert "From “mia”, predict “feeds”" in html_of(labelled(page.button, "Next").click().run())


def test_typed_text_is_never_read_as_a_path(tmp_path):
    (tmp_path / "my secret.txt").write_text("hidden words here", "utf-8")
    page, _ = open_page(learn)
    shown = html_of(page.run().text_area[0].input(str(tmp_path / "my secret.txt")).run())
    assert "secret.txt" in shown
    assert "hidden" not in shown


def test_an_empty_box_brings_the_example_back():
    page, _ = open_page(learn)
    assert "“swim”" in html_of(page.run().text_area[0].input("fish swim").run())
    assert "“cats”" in html_of(page.text_area[0].input(" ").run())
    assert page.text_area[0].value.startswith("mia feeds cats\n")


def test_the_step_that_is_shown_is_taken_and_outlasts_a_reload(visit):
    page = visit("learn")
    click(page, "4. One training step", "radio")
    expect(page.get_by_text("Step 1: the window")).to_be_visible()
    assert "x after step 0" in csv_rows(saved(page, 0, "CSV")[1])[0]
    assert b"role-mark" in saved(page, 0, "SVG")[1]
    click(page, "Change the sentences")
    page.get_by_role("textbox").fill("fish swim\nfish swim")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".wl-token")).to_have_text(["fish", "swim"])
    page.keyboard.press("Escape")
    click(page, "CBOW", "radio")
    click(page, "Hierarchical softmax", "radio")
    expect(page.locator(".wl-tree")).to_be_visible()
    click(page, "10 steps")
    expect(page.get_by_text("Step 11: the window")).to_be_visible()
    settle(page)
    click(page, "Backward: update the vectors", "tab")
    word, old, _, new = page.locator(".wl-inputs td").all_text_contents()
    assert new != old
    click(page, "Forward: predict", "tab")
    for step in 12, 13:  # the same word is looked up again two steps later
        page.get_by_role("button", name=re.compile("^1 step")).click()
        expect(page.get_by_text(f"Step {step}: the window")).to_be_visible()
    expect(page.get_by_text(f"v({word}) = {new}")).to_be_visible()
    expect(page.locator(".katex-error")).to_have_count(0)
    page.reload()
    expect(page.get_by_text("Step 13: the window")).to_be_visible()
