"""Compare, Differences and Scores, run without a browser."""

import pytest

import wordlab
from corpora.files import File
from dashboard.compare import page as compare_page
from dashboard.differences import page as differences_page
from dashboard.scores import page as scores_page
from tests.pages import html_of, open_page
from tests.wordlab.features.scores.test_task import reviews, table
from wordlab.formats.write_vectors import to_bytes


@pytest.fixture(scope="module")
def resamples():
    return wordlab.train("kingdom", backend="numba", dim=[2, 32], resamples=3)


@pytest.mark.parametrize(
    ("view", "said"),
    [(compare_page, "Mean of 3 resamples"), (differences_page, "Two r"), (scores_page, "Mean of 3 resamples")],
)
def test_no_page_calls_resamples_seeds(resamples, view, said):
    page, tab = open_page(view, resamples)
    tab.address.show = "curves"
    shown = html_of(page.run())
    assert said in shown
    assert "seeds" not in shown


@pytest.fixture(scope="module")
def sweep(resamples):
    """Five imports of good vectors, and one of poor ones."""
    files = [File(f"{number}.npz", to_bytes(resamples[1].vectors, "npz")) for number in range(5)]
    return [wordlab.import_vectors(file) for file in [*files, File("poor.npz", to_bytes(resamples[0].vectors, "npz"))]]


def test_the_table_marks_the_runs_that_the_verdict_calls_unbeaten(sweep):
    shown = html_of(open_page(scores_page, sweep)[0].run())
    assert "any of the 5 runs that are marked" in shown
    assert shown.count('class="wl-unbeaten"') == 5


def test_five_word_pairs_of_your_own_leave_the_standard_verdict(sweep):
    page, _ = open_page(scores_page, sweep[-2:])
    (uploader,) = [each for each in page.run().file_uploader if each.label.startswith("Word pairs")]
    uploader.set_value([("five.txt", b"king queen 9\nking cow 2\ncat dog 8\ncow paris 1\nman woman 7\n", "text/plain")])
    shown = html_of(page.run())
    assert "Clear lead" in shown
    assert "It leaves out five.txt" in shown


def trained_on(rows, header):
    return wordlab.train(table(rows, header), backend="numba", dim=6, epochs=5)[0]


def label_box(page):
    return next(box for box in page.selectbox if box.label == "Label column")


def test_a_column_of_coordinates_is_not_offered_as_labels():
    rows = [(*row, "" if number % 15 else f"[40.{number}, -73.9]") for number, row in enumerate(reviews())]
    page = open_page(scores_page, [trained_on(rows, ("text", "mood", "place"))])[0].run()
    assert label_box(page).options == ["mood (reviews.csv)"]
    assert "cannot be labels: place." in html_of(page)


@pytest.mark.parametrize("ending", ["failed", "cancelled"])
def test_a_task_that_is_not_scored_leaves_the_standard_verdict(sweep, ending):
    page, tab = open_page(scores_page, [*sweep[-2:], trained_on(reviews(12), ("text", "mood"))])
    label_box(page.run()).select_index(0).run()
    job = tab.browser.scorings.by_tab[tab].job
    if ending == "cancelled":
        job.cancel()
    job.ended.wait()
    shown = html_of(page.run())
    assert "beats" in shown.partition("Your task was not scored")[0].partition("wl-verdict")[2]
    assert "Your task was not scored" in shown
