"""The Learn page."""

import re

import pytest
from playwright.sync_api import expect

import wordlab
from corpora.builtin import chinese, kingdom
from corpora.builtin.presets import DEMO_TEXTS
from dashboard.compare import page as compare
from dashboard.learn import page as learn
from dashboard.learn.exercises import EXERCISES
from dashboard.shared.state.tab import KEY
from dashboard.shared.state.texts import Upload
from tests.dashboard.actions import click, csv_rows, saved, settle
from tests.pages import html_of, labelled, open_page
from wordlab.storage.run import ACTIVE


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


def opened(number, tab):
    """Compare, in the tab that has opened this exercise."""
    tab.browser.choices.learn.part = "exercises"
    for view in learn, compare:
        page, _ = open_page(view)
        page.session_state[KEY], tab.page = tab, view.__name__.split(".")[1]
        page.run()
        if view is learn:
            page.button[number].click().run()
    return page


@pytest.mark.parametrize("text", ["kingdom", *DEMO_TEXTS.values()])
def test_each_exercise_is_one_click_from_the_answer_that_it_gives(text, eventually, monkeypatch):
    monkeypatch.setattr("dashboard.learn.exercises.demo_text", lambda: text)
    _, tab = open_page(learn)
    outcomes = []
    for number in range(len(EXERCISES)):  # the first finds a browser without runs
        opened(number, tab).button(key="train").click().run()
        eventually(lambda: all(wordlab.get(run).status not in ACTIVE for run in tab.address.runs))
        runs = sorted(map(wordlab.get, tab.address.runs), key=lambda run: run.settings["window"])
        word = tab.address.word
        assert {run.corpus.name for run in runs} == {text}
        outcomes.append([dict(run.vectors.neighbours(word, 5)) for run in runs] if word else runs)
    (sums,), (predicted, counted), windows, (slow, usual, fast) = outcomes
    queen, dog, london = (exercise.words[text][1] for exercise in EXERCISES[:3])

    assert next(iter(sums)) == queen
    assert (
        set(predicted)
        == set(counted)
        < next(set(each) for each in [*kingdom.CLUSTERS.values(), *chinese.CLUSTERS] if dog in each)
    )
    narrow, wide = windows[:3], windows[3:]  # each has three seeds
    assert all(london in each and min(each.values()) > 0.98 for each in narrow)
    assert max(max(each.values()) for each in wide) < 0.92
    first, last = ([run.to_dict()["loss"][at]["loss"] for run in (slow, usual, fast)] for at in (0, -1))
    assert last[1] < last[0] == pytest.approx(first[0], abs=0.05)
    assert (fast.status, last[2] > first[2]) == ("diverged", True)


def test_an_exercise_keeps_the_uploads(no_worker):
    _, tab = open_page(learn)
    text, novel = tab.browser.choices.text, Upload("novel.txt", "novel.txt", "0" * 32)
    text.source, text.uploads, text.pasted = "upload", [novel], "My own words."
    assert labelled(opened(0, tab).button, "Train on this text")
    assert (text.source, text.uploads, text.pasted) == ("kingdom", [novel], "My own words.")
