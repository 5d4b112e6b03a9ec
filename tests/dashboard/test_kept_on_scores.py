"""What was chosen on Scores outlasts a reload, and its work outlasts another tab."""

import random
import secrets
from itertools import combinations

import pytest

import wordlab
from corpora.files import File
from dashboard.scores import page as scores
from tests.pages import html_of, labelled, open_page
from wordlab.jobs.job import Job

WORDS = "king", "queen", "man", "woman", "dog", "cat", "paris"
PAIRS = "".join(f"{a} {b} {len(a + b)}\n" for a, b in combinations(WORDS, 2))


@pytest.fixture(scope="module")
def runs():
    rng, topics = random.Random(0), {"people": WORDS[:5], "others": WORDS[3:]}
    rows = [f"the {' and '.join(rng.choices(words, k=6))},{topic}" for topic, words in [*topics.items()] * 60]
    table = File.of_text("lines.csv", "\n".join(["text,topic", *rows]))
    return wordlab.train(table, dim=[2, 4, 8], epochs=1)


@pytest.fixture
def in_this_process(monkeypatch):
    """A job's own process takes seconds to import scikit-learn."""
    monkeypatch.setattr(Job, "start", Job.at_once)


def scoring(runs, secret):
    """A tab that has just begun to score the task, and that job."""
    page, tab = open_page(scores, runs, secret)
    labelled(page.run().selectbox, "Label column").select_index(0).run()
    return page, tab.browser.scorings.by_tab[tab].job


def test_a_second_tab_cancels_nothing(runs):
    _first, job = scoring(runs[:2], secret := secrets.token_hex())
    for others in runs[:2], runs[2:]:
        second = open_page(scores, others, secret)[0].run()
    labelled(second.selectbox, "Label column").set_value(None).run()
    assert not job.cancelled
    assert job.result()


def test_the_choices_outlast_a_reload(runs, in_this_process):
    page, job = scoring(runs, secret := secrets.token_hex())
    job.result()
    labelled(page.run().file_uploader, "Word pairs").set_value([("pairs.txt", PAIRS.encode(), "")]).run()
    chosen = {"a": "france", "b": "paris", "c": "japan"}
    for label, word in chosen.items():
        labelled(page.text_input, label).input(word).run()
    ids = [run.id for run in runs]
    for label, options in {"Run": ids, "Test": ["pairs.txt"], "Classifier": ids}.items():
        box = labelled(page.selectbox, label)
        chosen[label] = box.select(next(each for each in options if each != box.value)).value
        page.run()
    page = open_page(scores, runs, secret)[0].run()
    assert {label: labelled([*page.selectbox, *page.text_input], label).value for label in chosen} == chosen


@pytest.mark.parametrize("unticked", [0, -1])
def test_a_scored_task_still_shows_when_a_run_is_unticked(runs, unticked, in_this_process):
    page, tab = open_page(scores, runs)
    labelled(page.run().selectbox, "Label column").select_index(0).run()
    (scored := tab.browser.scorings.by_tab[tab]).job.result()
    tab.address.runs = [run.id for run in runs if run != runs[unticked]]
    assert "Majority class" in html_of(page.run())
    assert tab.browser.scorings.by_tab[tab] is scored


def test_a_picked_run_stays_when_its_label_changes(runs, in_this_process):
    wider = wordlab.train(runs[0].open_corpus(), dim=2, epochs=1, window=7)
    first, job = scoring(wider + runs, secret := secrets.token_hex())
    job.result()
    labelled(first.run().file_uploader, "Word pairs").set_value([("pairs.txt", PAIRS.encode(), "")]).run()
    for run in runs[:2]:
        for label in "Run", "Classifier":
            labelled(first.selectbox, label).select(run.id).run()
        second, tab = open_page(scores, runs, secret)
        second.run()
        tab.browser.scorings.by_tab[tab].job.result()
        boxes = second.run().selectbox
        assert labelled(boxes, "Run").value == labelled(boxes, "Classifier").value == run.id


def test_the_label_stays_when_a_run_on_another_table_joins(runs):
    rows = [f"the king and the queen saw dog number {number},{number % 2}" for number in range(40)]
    other = wordlab.train(File.of_text("more.csv", "\n".join(["text,odd", *rows])), dim=2, epochs=1)
    _first, job = scoring(runs[:1], secret := secrets.token_hex())
    page, tab = open_page(scores, runs[:1] + other, secret)
    box = labelled(page.run().selectbox, "Label column")
    assert (len(box.options), box.value) == (2, "topic (lines.csv)")
    tab.browser.scorings.by_tab[tab].job.cancel()
    job.cancel()


@pytest.fixture
def with_another_text_column(runs):
    """A label was picked in an uploaded table, and then its titles as the text."""
    rows = [f"the king and the queen saw the dog on day {day},a walk on day {day},{day % 2}" for day in range(40)]
    page, tab = open_page(scores, runs[:1])
    table = "\n".join(["text,title,odd", *rows]).encode()
    labelled(page.run().file_uploader, "Upload a table").set_value([("days.csv", table, "")]).run()
    labelled(page.selectbox, "Label column").select("odd").run()
    yield labelled(page.selectbox, "Text column").select("title").run()
    for each in tab.browser.scorings.by_tab.values():
        each.job.cancel()


def test_the_label_stays_when_the_text_column_changes(with_another_text_column):
    assert labelled(with_another_text_column.selectbox, "Label column").value == "odd"


def test_the_earlier_text_column_is_not_offered_as_a_label(with_another_text_column):
    assert labelled(with_another_text_column.selectbox, "Label column").options == ["odd"]
