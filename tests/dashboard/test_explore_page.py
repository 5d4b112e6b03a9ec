"""Explore, in a real browser."""

import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import wordlab
from tests.dashboard.actions import (
    LABELS,
    MARKS,
    NAMES,
    click,
    csv_rows,
    overlap,
    saved,
    settle,
    tick_first_run,
    type_in,
    upload,
)
from wordlab import api
from wordlab.storage.store import Store

BOXES = """texts => texts.map(text => {
    const box = text.getBoundingClientRect();
    return [text.textContent, box.left, box.top, box.right, box.bottom];
})"""


@pytest.fixture
def explore(visit):
    def explore(runs):
        page = visit("explore", runs)
        page.set_viewport_size({"width": 1280, "height": 720})
        expect(page.locator(f"{NAMES}, {LABELS}").first).to_be_visible()
        return page

    return explore


def imported(folder, words, matrix):
    np.savez(folder / "vectors.npz", words=np.array(words), vectors=np.float32(matrix))
    return [wordlab.import_vectors(folder / "vectors.npz")]


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def at_rest(page, eventually):
    """The words on the map, each with its box, once they have stopped moving."""
    last = []

    def unchanged():
        page.wait_for_timeout(250)
        last.append(page.locator(f"{LABELS}, {MARKS}").evaluate_all(BOXES))
        return len(last) > 2 and last[-1] == last[-2] == last[-3]

    eventually(unchanged)
    return {word: box for word, *box in last[-1]}


def overlapping(boxes):
    return [
        (one, a, other, b)
        for (one, a), (other, b) in combinations(boxes.items(), 2)
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
    ]


def test_zooming_goes_from_names_to_words_that_stand_apart(explore, tmp_path, eventually):
    rng = np.random.default_rng(0)
    words = [f"{'词' * (row % 3)}{7 * row % 2003}" for row in range(2003)]
    runs = imported(tmp_path, words, rng.normal(size=(20, 16))[np.arange(2003) % 20] + rng.normal(size=(2003, 16)))
    wordlab.word_map(runs[0])  # or the page would wait for another process to lay it out
    page = explore(runs)
    expect(page.locator(".wl-summary")).to_contain_text("All 2,003 words")
    expect(page.locator(".wl-hints")).to_contain_text(re.compile(r"\d+% of a word's 10 nearest neighbours"))
    assert at_rest(page, eventually) == {}

    x, y = middle(chart := page.get_by_test_id("stVegaLiteChart"))
    page.mouse.move(x, y)
    page.evaluate("window.sent = 0; WebSocket.prototype.send = (send => function (message) {"
                  "window.sent++; send.call(this, message) })(WebSocket.prototype.send); 0")  # fmt: skip
    for _ in range(3):
        page.mouse.wheel(0, -200)
    zoomed = at_rest(page, eventually)
    assert len(zoomed) > 30
    assert overlapping(zoomed) == []

    page.mouse.down()
    page.mouse.move(x + 40, y + 30, steps=3)
    page.mouse.up()
    dragged = at_rest(page, eventually)
    word = next(word for word in zoomed if word in dragged)
    assert np.subtract(dragged[word], zoomed[word]) == pytest.approx([40, 30, 40, 30], abs=1.5)
    assert 0 < page.evaluate("window.sent") < 6  # a report for each rest, not for each of the six moves

    page.mouse.dblclick(*np.add(list(chart.bounding_box().values())[:2], 8))
    assert at_rest(page, eventually) == {}
    name = page.locator(NAMES).first
    first_word = name.text_content()
    page.mouse.click(*middle(name))
    expect(page.locator(".wl-headword")).to_contain_text(f"{first_word}, ")


@pytest.fixture
def zoomed(explore, eventually):
    """The page, with the pointer still on its map, and the words in sight."""
    page = explore(wordlab.train("kingdom", backend="numba"))
    whole_map = at_rest(page, eventually)
    page.mouse.move(*middle(page.locator(LABELS).first))
    page.mouse.wheel(0, -400)
    in_sight = at_rest(page, eventually)
    settle(page)
    assert 0 < len(in_sight) < len(whole_map)
    return page, in_sight


def test_saving_by_keyboard_gives_what_is_on_screen(zoomed):
    page, in_sight = zoomed
    page.get_by_role("button", name="Save").press("Enter")
    with page.expect_download() as started:
        page.get_by_role("button", name="SVG").press("Enter")
    *labels, title, _ = ElementTree.parse(started.value.path()).iter("{http://www.w3.org/2000/svg}text")
    assert {text.text for text in labels} == set(in_sight)
    assert "".join(title.itertext()).startswith("Map of kingdom")
    page.keyboard.press("Escape")
    assert saved(page, 0, "PNG")[1].startswith(b"\x89PNG")


def test_the_zoom_is_kept_through_a_reload_and_a_visit_to_axes(zoomed, eventually):
    page, in_sight = zoomed
    page.reload()
    expect(page.locator(LABELS).first).to_be_visible()
    assert at_rest(page, eventually) == in_sight
    page.get_by_text("Axes", exact=True).click()
    expect(page.locator(".st-key-map-picture")).to_have_count(0)
    page.get_by_text("Map", exact=True).click()
    expect(page.locator(LABELS).first).to_be_visible()
    assert at_rest(page, eventually) == in_sight


def test_search_flies_and_clicks_and_sums_fill_the_card(explore, eventually):
    page = explore(wordlab.train("kingdom", backend="numba", seeds=2))
    headword = page.locator(".wl-headword")
    page.wait_for_function("document.querySelector('.stVegaLiteChart canvas').clientHeight < 720")
    whole_map = at_rest(page, eventually)
    page.get_by_text("king − man + woman").click()
    expect(headword).to_have_text("queen")
    eventually(lambda: {"queen", "king", "man", "woman"} <= set(page.locator(MARKS).all_text_contents()))
    assert overlapping(at_rest(page, eventually)) == []

    type_in(page, "Word", "Cheese")
    expect(headword).to_have_text("cheese")
    expect(page.get_by_text("All 2 seeds agree on")).to_be_visible()
    expect(page.locator(".wl-quotation").first).to_contain_text("Cooks s")
    centre, label = middle(page.get_by_test_id("stVegaLiteChart")), page.locator(MARKS, has_text="cheese")
    eventually(lambda: np.linalg.norm(middle(label) - centre) < 50)

    page.set_viewport_size({"width": 1024, "height": 768})
    expect(page.locator(".wl-quotation").first).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 720})

    word, (left, top, right, bottom) = next(iter(whole_map.items()))
    for below_label in 0, 13:  # the label, and then its dot
        page.get_by_role("button", name="Whole map").click()
        expect(headword).to_have_count(0)
        eventually(lambda: at_rest(page, eventually) == whole_map)
        page.mouse.click((left + right) / 2, (top + bottom) / 2 + below_label)
        expect(headword).to_have_text(word)

    type_in(page, "Word", "King, dragon, rome")
    expect(page.get_by_role("alert")).to_have_text("There is no vector for “dragon”.")
    eventually(lambda: page.locator(MARKS).all_text_contents() == ["king", "rome"])

    type_in(page, "Word", "queeen")
    expect(page.get_by_role("alert")).to_contain_text("Close matches: queen")
    type_in(page, "Word", "rome")
    neighbour = page.locator(".st-key-neighbours code").first
    expect(headword).to_have_text("rome")
    word = neighbour.inner_text()
    neighbour.click()
    expect(headword).to_have_text(word)
    page.reload()
    expect(headword).to_have_text(word)
    page.go_back()
    expect(headword).to_have_text("rome")


def test_words_that_look_like_markup_stay_words(explore, tmp_path):
    words = ["__init__", "![a](/fetched.png)", "``", "<b>x", ":smile:", "$a$"]
    page = explore(imported(tmp_path, words, np.eye(6) + 0.1))
    type_in(page, "Word", "__init__")
    expect(page.locator(".st-key-neighbours code:first-child")).to_have_count(5)
    assert set(page.locator(".st-key-neighbours code:first-child").all_inner_texts()) == set(words[1:])


def test_it_opens_on_the_run_that_was_trained_or_ticked(explore, tmp_path):
    wordlab.train("kingdom", backend=["numpy", "torch", "gensim"])  # what Train will ask for
    page = explore(imported(tmp_path, ["a", "b", "c"], np.eye(3) + 0.1))
    click(page, "Compare", "link")
    click(page, "Train 3 runs")
    expect(page.get_by_role("button", name="Runs: 4 of 4")).to_be_visible()
    settle(page)
    type_in(page, "Word", "cheese")
    settle(page)
    click(page, "Explore", "link")
    expect(page.locator(".wl-summary")).to_contain_text("All 95 words")
    expect(page.locator(".wl-headword")).to_have_text("cheese")

    click(page, "Runs", "link")
    tick_first_run(page)
    click(page, "Explore it")
    expect(page.locator(".wl-summary")).to_contain_text("All 3 words")


def test_it_waits_for_the_run_that_was_just_started(visit):
    page = visit(runs=wordlab.train("kingdom"))
    for name in "PyTorch", "Gensim":
        click(page, name)
    type_in(page, "Epochs", "400")
    with Store.default().lock("training"):  # so that it cannot end before Explore opens
        click(page, "Train 1 run")
        expect(page.locator(".wl-card")).to_have_count(2)
        click(page, "Explore", "link")
        expect(page.get_by_text("Waiting for 1 of 2 runs")).to_be_visible()
    expect(page.locator(".wl-summary")).to_contain_text("All 95 words")
    expect(page.locator(".st-key-explore-heading")).to_contain_text("window 3, epochs 400")


def test_a_long_name_leaves_the_heading_readable_in_a_narrow_window(explore):
    (run,) = wordlab.train("kingdom")
    api.rename(run, "A rather long name for a run, which takes up the whole of the list of runs")
    page = explore([run])
    page.set_viewport_size({"width": 768, "height": 1024})
    heading = page.locator(".st-key-explore-heading")
    caption, switch = heading.locator(".wl-quiet"), heading.get_by_test_id("stButtonGroup")
    expect(switch).to_be_in_viewport(ratio=1)
    assert caption.evaluate("text => text.scrollWidth <= text.clientWidth")
    assert not overlap(caption.bounding_box(), switch.bounding_box())


def test_an_uploaded_word_set_is_drawn_three_ways_and_saved(visit):
    page = visit("explore", wordlab.train("kingdom", backend="numba"))
    page.get_by_text("Word sets", exact=True).click()
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(3)
    upload(page, "list.txt", b"king\nqueen\nparis\nrome\n")
    expect(page.locator(".wl-verdict")).to_contain_text("Of these 4 words")
    page.reload()
    expect(page.get_by_role("textbox", name="Your words")).to_have_value("king\nqueen\nparis\nrome")
    for chart in range(3):
        expect(page.get_by_test_id("stVegaLiteChart").nth(chart).get_by_text("paris").first).to_be_visible()
    settle(page)
    group_of = {row["word"]: row["group"] for row in csv_rows(saved(page, 1, "CSV")[1])}
    assert group_of["king"] == group_of["queen"] != group_of["paris"] == group_of["rome"]
