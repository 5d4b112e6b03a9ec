"""Explore's axes: without a browser where that will do, and then in one."""

import json
from contextvars import copy_context

import pytest
from playwright.sync_api import expect

import wordlab
from corpora.language import LANGUAGE
from dashboard.explore import page as explore
from tests.dashboard.actions import click, csv_rows, saved, type_in
from tests.dashboard.serving import new_browser
from tests.pages import html_of, open_page
from wordlab.features.axes.figures import course_figure

DOTS = ".mark-symbol.role-mark path"


@pytest.fixture(scope="module")
def runs():
    return wordlab.train("kingdom", backend="numba", window=[2, 3], seeds=2, dim=33)


def opened(runs, **axes):
    page, tab = open_page(explore, runs)
    tab.page = "explore"
    tab.follow({"runs": " ".join(run.id for run in runs), "run": runs[0].id, "view": "axes", "axes": json.dumps(axes)})
    return page.run(), tab


def drawn(page):
    """The rows of the first chart."""
    import pyarrow as pa

    assert not page.exception
    return pa.ipc.open_stream(page.get("vega_lite_chart")[0].proto.data.data).read_all().to_pylist()


def test_only_the_run_in_the_heading_is_drawn(runs):
    (row,) = drawn(opened(runs, source="list", words="queen")[0])
    assert row["x"] == pytest.approx(wordlab.axis(runs[::2], "queen", "man", "woman")[0].position)


def test_another_run_is_drawn_when_it_is_asked_for(runs):
    page, _ = opened(runs, source="list", words="queen")
    page.multiselect[0].select(min(run.id for run in runs[1::2])).run()
    assert [row["x"] for row in drawn(page)] == pytest.approx(
        [wordlab.axis(each, "queen", "man", "woman")[0].position for each in (runs[::2], runs[1::2])]
    )


@pytest.mark.parametrize(("typed", "words"), [("Queen, queen", ["queen"]), ("king; queen", ["king", "queen"])])
def test_a_typed_list_gets_one_row_for_each_word(runs, typed, words):
    assert [row["word"] for row in drawn(opened(runs, source="list", words=typed)[0])] == words


def test_a_phrase_gets_a_message_and_no_rows(runs):
    page, _ = opened(runs, source="list", words="royal tutor")
    assert "is read as one phrase" in html_of(page)
    assert not page.get("vega_lite_chart")


def test_the_address_brings_the_same_axis_to_another_browser(runs):
    page, tab = opened(runs)
    page.text_input[0].set_value("paris").run()
    other, _ = opened(runs, **json.loads(tab.address.axes))
    assert other.text_input[0].value == "paris"
    assert drawn(other) == drawn(page) != drawn(opened(runs)[0])


def test_a_damaged_address_opens_the_usual_axis(runs):
    assert drawn(opened(runs, start=5)[0]) == drawn(opened(runs)[0])


def test_the_papers_sets_fill_the_boxes_with_their_credit(runs):
    page, _ = opened(runs, mode="weat")
    page.selectbox[-1].select("math-arts").run()
    assert page.text_area[0].value.startswith("math, algebra")
    assert "Caliskan, Bryson and Narayanan" in html_of(page)


def test_a_chinese_text_is_not_offered_english_word_sets():
    page, _ = opened(wordlab.train("chinese", backend="numba"), mode="weat")
    assert [box.label for box in page.selectbox] == ["Run"]
    assert len(page.text_area) == 4


def test_the_association_test_ends_in_its_figures_and_a_methods_paragraph(runs):
    sets = {"X": "king, prince, wizard", "Y": "queen, princess, witch", "A": "man, boy", "B": "woman, girl"}
    page, _ = opened(runs, mode="weat", sets=sets)
    found = wordlab.weat(runs[::2], *sets.values())
    assert f"<b>{found.effect:.2f}</b>" in html_of(page)
    assert page.code[0].value == found.methods


def test_words_can_be_followed_over_the_halves_of_a_text(runs):
    page, tab = opened(runs, source="list", words="king, queen", by="halves")
    _, job = tab.jobs["courses"]
    assert job.result().steps["king"] == wordlab.axis(runs[::2], "king, queen", "man", "woman", by="halves")[0].course
    page.run()
    assert len(page.get("vega_lite_chart")) == 3
    assert "Khodak" in page.code[0].value


def test_the_halves_are_named_in_the_readers_language(runs):
    _, tab = opened(runs, source="list", words="king", by="halves")
    courses = tab.jobs["courses"][1].result()
    placement = wordlab.axis(runs[::2], "king", "man", "woman").placement

    def in_chinese():
        LANGUAGE.set("zh")
        return [row["period"] for row in course_figure(placement, courses).panels[0]["data"]["values"]]

    periods = copy_context().run(in_chinese)
    assert len(periods) == 2
    assert not any(map(str.isascii, periods))


def test_training_the_missing_runs_shows_progress_and_then_whiskers(visit):
    page = visit("explore", wordlab.train("kingdom", backend="numba", dim=34))
    click(page, "Axes", "radio")
    click(page, "Train the 2 missing runs")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("the range of 3 seeds")).to_be_visible()


def test_a_cluster_and_a_list_go_on_axes_that_a_copied_address_brings_back(visit, chromium):
    runs = wordlab.train("kingdom", backend="numba", seeds=2)
    page = visit("explore", runs)
    page.locator(".st-key-clusters button").nth(1).click()
    cluster = wordlab.word_map(runs[0]).clusters[1]
    expect(page.locator(".wl-headword")).to_have_text(cluster.name)
    page.get_by_role("button", name="Place these words on an axis").click()
    expect(page.locator(DOTS)).to_have_count(min(30, len(cluster.words)))

    page.get_by_role("radio", name="My list").click()
    page.get_by_role("textbox", name="Your words").fill("king, queen, dragon, prince - boy + girl")
    page.get_by_role("textbox", name="Your words").press("Control+Enter")
    expect(page.locator(DOTS)).to_have_count(3)
    page.get_by_text("Add a second axis").click()
    poles = {"Left pole": "father", "Right pole": "mother", "Bottom pole": "boy", "Top pole": "king"}
    for label, word in poles.items():
        type_in(page, label, word)
    expect(page.locator(".role-axis-title", has_text="king →")).to_have_count(1)
    page.wait_for_url(lambda address: "up_end" in address)

    with new_browser(chromium) as stranger:  # the server knows nothing of it but the address, as after a restart
        address, page = page.url, stranger.new_page()
        page.emulate_media(color_scheme="dark")
        page.goto(address)
        for pole in "← father", "mother →", "← boy", "king →":
            expect(page.locator(".role-axis-title", has_text=pole)).to_have_count(1)
        expect(page.get_by_text("“dragon” does not occur")).to_be_visible()
        assert b'fill="#ffffff"' in saved(page, 0, "SVG")[1]
        assert saved(page, 0, "dark slides")[0].endswith("-dark.png")
        rows = csv_rows(saved(page, 0, "CSV")[1])
        assert len(rows) == 3 * 2 * 2  # words, seeds and axes
        assert float(rows[0]["position"]) == pytest.approx(
            wordlab.axis(runs[0], "king", "father", "mother")[0].position, abs=1e-5
        )
