"""Following words along an axis, over periods and groups."""

import re

import numpy as np
import pandas as pd
import pytest

import wordlab
from tests.wordlab.features.axes import trials
from tests.wordlab.features.axes.trials import A, B, X
from wordlab.features.axes import findings

BIAS_IN = {1990: 0.45, 2000: 0.3, 2010: -0.3}  # the words of X lean to A on the whole, but not at the end


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    rng, years = np.random.default_rng(0), [*BIAS_IN] * 40
    table = pd.DataFrame({"text": [trials.planted(trials.topic_document(rng), rng, BIAS_IN[year]) for year in years]})
    table["year"] = ["", *years[1:]]
    table["side"] = rng.choice(["left", "right"], len(table))
    table["shelf"] = "one"
    table.to_csv(path := tmp_path_factory.mktemp("course") / "years.csv", index=False)
    return wordlab.train(path, backend="numba", dim=30)[0]


def test_a_planted_change_shows_with_intervals_apart(run, command):
    poles = f"--from={','.join(B)}", f"--to={','.join(A)}"
    ((row,), _) = command("axis", run.id, X[0], *poles, "--by=year", "--json")
    first, _, last = row["course"]
    assert [step["period"] for step in row["course"]] == ["1990", "2000", "2010"]
    assert first["interval"][0] > 0 > last["interval"][1]


def test_the_summary_names_the_word_that_changes_most(run):
    words = ["waa", X[0], "wba"]
    summary = findings.course_summary(wordlab.axis(run, words, B, A, by="year").courses, words)
    assert re.match(rf"Of the words below, “{X[0]}” varies the most: from -[\d.]+ \(2010\) to \+", summary)


def test_intervals_of_groups_dealt_at_random_cover_the_words_mean(run):
    covered = []
    for each in wordlab.axis(run, run.vectors.words[:100], "waa", "wba", by="side"):
        first, second = each.course
        margin = np.hypot(*(step.interval[1] - step.position for step in each.course))
        covered.append(abs(first.position - second.position) <= margin)
    assert 0.88 <= np.mean(covered) < 1


def test_a_course_is_on_the_scale_of_the_axis(run):
    found = wordlab.axis(run, run.vectors.words[:100], "waa", "wba", by="halves")
    means = [np.mean([step.position for step in each.course]) for each in found]
    assert np.polyfit([each.position for each in found], means, 1)[0] == pytest.approx(1, abs=0.25)


def test_passages_without_a_date_and_sums_are_named_as_left_out(run):
    notes = " ".join(wordlab.axis(run, [X[0], "waa + wab"], B, A, by="year").notes)
    assert "without a value of year" in notes
    assert "left out: waa + wab." in notes


@pytest.mark.parametrize(("by", "cause"), [("shelf", "only one value of shelf"), ("yaer", "year")])
def test_a_column_that_cannot_be_followed_says_why(run, by, cause):
    with pytest.raises(wordlab.WordlabError, match=cause):
        wordlab.axis(run, X, B, A, by=by)


def test_the_saved_figure_has_the_periods(run, tmp_path):
    wordlab.axis(run, X[:2], B, A, by="year", figure=tmp_path / "course.svg")
    assert (tmp_path / "course.svg").read_text("utf-8").count(">2010<") == 2


def test_speakers_with_their_own_habits_widen_the_intervals(tmp_path):
    """The parties differ only in which speakers they happen to have."""
    rng = np.random.default_rng(0)
    biases = np.repeat([0.5, -0.2, 0.5, 0.5, -0.2, 0.5, -0.2, 0.5], 15)
    table = pd.DataFrame({"text": [trials.planted(trials.topic_document(rng), rng, bias) for bias in biases]})
    table["party"] = np.repeat(["red", "blue"], 60)
    table.to_csv(tmp_path / "nameless.csv", index=False)
    table.assign(speaker=np.repeat(list("ABCDEFGH"), 15)).to_csv(tmp_path / "named.csv", index=False)
    runs = (wordlab.train(tmp_path / name, backend="numba", dim=30)[0] for name in ("nameless.csv", "named.csv"))
    nameless, named = (wordlab.axis(run, X, B, A, by="party") for run in runs)
    narrow, wide = (
        np.mean([np.ptp(step.interval) for each in found for step in each.course]) for found in (nameless, named)
    )
    assert wide > 2 * narrow
    assert "each unit, such as “A”, as one observation" in named.methods
