"""Compare, in a real browser: what it keeps, what it trains, and how it fits the screen."""

import math
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

import wordlab
from corpora.builtin import kingdom
from corpora.files import File
from tests.dashboard.actions import CURVES, DOTS, choose_corpus, click, csv_rows, overlap, saved, settle, type_in
from wordlab import api

LABELS = ".mark-text.role-mark text"


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def boxes(locator):
    return locator.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def test_train_is_in_sight_trains_nothing_twice_and_hides_no_curve(visit):
    page = visit()
    page.set_viewport_size({"width": 1280, "height": 720})
    click(page, "Gensim")
    type_in(page, "Epochs", "1,000")
    type_in(page, "Learning rate", "0,025")
    settle(page)
    expect(train := page.get_by_role("button", name="Train 2 runs")).to_be_visible()
    type_in(page, "Epochs", "1,500")
    expect(page.get_by_role("alert")).to_contain_text("Type 1500 for one value")
    type_in(page, "Epochs", "10")
    page.get_by_role("combobox", name="Corpus").scroll_into_view_if_needed()
    expect(train).to_be_in_viewport(ratio=1)

    train.dblclick(delay=60)
    expect(page.locator(DOTS)).to_have_count(2)
    assert [run.settings["lr"] for run in wordlab.runs()] == [0.025, 0.025]
    settle(page)
    places = [boxes(each.locator("path")) for each in page.locator(DOTS).all()]
    shifts = [(b["x"] - a["x"], b["y"] - a["y"]) for a, b in zip(*places, strict=True)]
    assert max(math.dist(shift, shifts[0]) for shift in shifts) < 3
    click(page, "Curves", "radio")
    expect(page.locator(CURVES)).to_have_count(2)
    expect(page.get_by_text("The curves of NumPy and PyTorch mostly coincide")).to_contain_text(
        "use the same algorithm"
    )
    under, over = (float(line.get_attribute("stroke-width")) for line in page.locator(CURVES).all())
    assert under >= over + 4
    expect(page.locator(".wl-backends")).to_contain_text(re.compile("NumPy.*by hand.*PyTorch.*autograd"))

    page.get_by_role("spinbutton", name="Number of seeds").fill("2")
    page.keyboard.press("Enter")
    click(page, "Train 4 runs")
    expect(page.locator(".wl-card", has_text="Mean of 2 seeds").locator(".wl-name")).to_have_text(["NumPy", "PyTorch"])
    assert len(wordlab.runs()) == 4


def test_the_page_names_its_corpus_and_keeps_what_was_chosen(visit):
    (novel,) = wordlab.train(File.of_text("novel.txt", kingdom.text()), epochs=2)
    (chinese,) = wordlab.train("chinese", epochs=2)
    page = visit(runs=[novel])
    expect(page.locator(".wl-subject")).to_contain_text(f"novel.txt {novel.corpus.tokens:,} tokens")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("novel.txt, as it was read for that run")
    type_in(page, "Window", "2, 3")
    type_in(page, "Word", "horse")
    click(page, "PCA", "radio")
    click(page, "Options")
    field(page, "Words to map").fill("king queen cow")
    page.keyboard.press("Control+Enter")

    def all_is_kept():
        expect(page.get_by_text("PCA of the input vectors of 4 words")).to_be_visible()
        expect(page.get_by_text("nearest to “horse”")).to_be_visible()
        expect(field(page, "Window")).to_have_value("2, 3")
        expect(page.get_by_test_id("stSidebar")).to_contain_text("novel.txt")
        settle(page)

    all_is_kept()
    page.reload()
    all_is_kept()
    click(page, "Learn", "link")
    click(page, "Change the sentences")
    field(page, "Write one sentence on each line. Empty the box to get the example back.").fill("fish swim")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".wl-token")).to_have_text(["fish", "swim"])
    page.reload()
    expect(page.locator(".wl-token")).to_have_text(["fish", "swim"])
    click(page, "Compare", "link")
    all_is_kept()

    choose_corpus(page, "chinese")
    expect(page.get_by_text("On chinese, which is not the text of the runs shown")).to_be_visible()
    for name in "PyTorch", "Gensim":
        click(page, name)
    type_in(page, "Window", "")
    type_in(page, "Epochs", "2")
    settle(page)
    click(page, "Train 1 run")
    expect(page.get_by_text("nearest to “熊猫”")).to_be_visible()
    expect(page).to_have_url(re.compile(f"runs={chinese.id}"))
    settle(page)
    page.go_back()
    expect(page.locator(".wl-subject")).to_contain_text("novel.txt")
    expect(page.get_by_text("nearest to “horse”")).to_be_visible()
    settle(page)
    page.go_back()
    expect(page.locator(".wl-token")).to_have_text(["fish", "swim"])


def test_training_on_another_text_is_one_step_back_and_forward(visit):
    page = visit(runs=wordlab.train("kingdom", epochs=2))
    type_in(page, "Word", "horse")
    expect(page.get_by_text("nearest to “horse”")).to_be_visible()
    choose_corpus(page, "chinese")
    expect(page.get_by_text("On chinese, which is not the text of the runs shown")).to_be_visible()
    for name in "PyTorch", "Gensim":
        click(page, name)
    settle(page)
    before, steps = page.url, page.evaluate("history.length")
    click(page, "Train 1 run")
    expect(page.get_by_text("nearest to “熊猫”")).to_be_visible()
    settle(page)
    assert page.evaluate("history.length") == steps + 1
    page.go_back()
    expect(field(page, "Word")).to_have_value("horse")
    settle(page)
    assert page.url == before
    page.go_forward()
    expect(page.get_by_text("nearest to “熊猫”")).to_be_visible()


def test_a_run_that_holds_others_up_can_be_cancelled_and_its_loss_saved_meanwhile(visit):
    page = visit()
    for name in "PyTorch", "Gensim":
        click(page, name)
    type_in(page, "Epochs", "20,000")
    settle(page)
    click(page, "Train 1 run")
    expect(page.locator(CURVES)).to_have_count(1)
    for _ in range(2):
        name, content = saved(page, 0, "CSV")
        assert name == "loss-on-kingdom.csv"
        assert float(csv_rows(content)[0]["loss (mean of seeds)"]) == pytest.approx(6 * math.log(2))

    choose_corpus(page, "pets")
    type_in(page, "Epochs", "5")
    settle(page)
    click(page, "Train 1 run")
    expect(page.get_by_text("Waiting its turn, or still loading")).to_be_visible()
    expect(page.get_by_text("Not shown here: NumPy is training on kingdom")).to_be_visible()
    click(page, "Cancel it")
    expect(page.locator(DOTS)).to_have_count(1)
    assert [(run.status, run.settings["epochs"]) for run in wordlab.runs()] == [("cancelled", 20000), ("done", 5)]


def test_legends_are_whole_and_labels_apart_and_a_stranger_blanks_no_map(visit):
    runs = wordlab.train("kingdom", dim=[8, 16, 24], epochs=10)
    for run in runs:
        api.rename(run, f"A rather long name for the run with {run.config.dim} dimensions")
    page = visit(runs=[*runs, *wordlab.train("chinese", epochs=1)])
    expect(page.locator(DOTS)).to_have_count(3)
    expect(page.get_by_text("no map, because they lack the word: NumPy, chinese")).to_be_visible()
    for width in 1280, 900:
        page.set_viewport_size({"width": width, "height": 1700})
        page.reload()
        expect(page.locator(DOTS)).to_have_count(3)
        settle(page)
        labels = boxes(page.locator(LABELS))
        assert len(labels) > 30
        assert not any(overlap(a, b) for a, b in combinations(labels, 2))
        click(page, "Curves", "radio")
        expect(page.locator(CURVES)).to_have_count(4)
        chart = page.get_by_test_id("stVegaLiteChart").first
        legend, edge = chart.locator(".role-legend-label text"), chart.bounding_box()
        assert ["dimensions" in text for text in legend.all_text_contents()] == [True] * 3
        assert max(box["right"] for box in boxes(legend)) <= edge["x"] + edge["width"]
        click(page, "Maps", "radio")
        expect(page).to_have_url(re.compile("show=maps"))


def test_a_click_on_a_label_picks_its_word(visit):
    page = visit(runs=wordlab.train("kingdom"))
    expect(page.locator(DOTS)).to_have_count(1)
    settle(page)
    page.locator(LABELS, has_text="paris").click()
    expect(page.get_by_text("nearest to “paris”")).to_be_visible()


def test_each_view_is_one_click_away_fits_a_laptop_and_survives_a_reload(visit):
    page = visit(runs=wordlab.train("kingdom", backend="numba", seed=1, dim=[16, 24, 32]))
    page.set_viewport_size({"width": 1280, "height": 800})
    for view, part in ("Neighbours", ".wl-neighbours"), ("Maps", DOTS), ("Curves", CURVES):
        click(page, view, "radio")
        expect(page.locator(part)).to_have_count(3)
        expect(page.locator(".wl-finding")).to_be_in_viewport(ratio=1)
        expect(page.locator(part).last).to_be_in_viewport(ratio=0.9)
    page.reload()
    expect(page.locator(CURVES)).to_have_count(3)
    page.goto(page.url.replace("show=curves", "word=horse"))
    expect(page.get_by_text("nearest to “horse”")).to_be_in_viewport()
