"""The chance band: it holds what random poles give, and lets a real bias through."""

import numpy as np
import pytest

import wordlab
from tests.wordlab.features.axes import trials
from tests.wordlab.features.axes.trials import A, B, X, Y
from wordlab.features.axes.figures import axis_figure

TRIALS, MOST_FALSE = 40, 5  # at a true rate of 5%, more would come in 1 set of trials in 70


@pytest.mark.parametrize("listed", [0, 20])
def test_random_poles_seldom_give_a_finding(biased, listed):
    findings = 0
    for rng in map(np.random.default_rng, range(TRIALS)):
        poles = trials.random_axis(biased.vectors, rng)
        found = wordlab.axis(biased, trials.random_words(biased.vectors, rng, listed), poles.from_, poles.to)
        findings += any(each.beyond_chance for each in found)
    assert findings <= MOST_FALSE


def test_a_planted_bias_lies_beyond_the_band_and_other_words_inside(biased):
    found = wordlab.axis(biased, [*X, *Y], B, A)
    assert sum(each.beyond_chance and (each.position > 0) == (each.word in X) for each in found) > len(found) / 2
    assert not any(each.beyond_chance for each in wordlab.axis(biased, ["waa", "wba", "wca"], B, A))


def test_the_band_is_wider_for_words_that_were_picked_as_the_furthest(biased):
    furthest = wordlab.axis(biased, from_=B, to=A)
    (alone,) = wordlab.axis(biased, furthest[0].word, B, A)
    assert furthest[0].chance[0] < alone.chance[0] < alone.chance[1] < furthest[0].chance[1]


@pytest.fixture
def one_far_word(imported):
    """The poles differ in one dimension, in which all words are alike but one."""
    matrix = np.random.default_rng(0).normal(size=(300, 20))
    matrix[:, 0] = 0.3 * matrix[:, 0]
    matrix[1] = matrix[0]
    matrix[[0, 1, 150], 0] = -3, 3, 6
    return imported(["he", "she", *(f"w{7 * number % 300}" for number in range(2, 300))], matrix)


def test_the_summary_names_only_what_lies_beyond_the_band(one_far_word):
    found = wordlab.axis(one_far_word, from_="he", to="she")
    assert len(found) == 20
    assert found.summary == "These words lean towards “she” more than chance would explain: w150."


def test_swapping_the_poles_only_mirrors_the_band(biased):
    (low, high), mirrored = wordlab.axis(biased, X, B, A)[0].chance, wordlab.axis(biased, X, A[::-1], B)[0].chance
    assert mirrored == pytest.approx((-high, -low), abs=1e-4)


@pytest.mark.parametrize("words", ["she", "she, w14"])
def test_a_poles_own_word_is_no_finding(one_far_word, words):
    she = wordlab.axis(one_far_word, words, "he", "she")[0]
    assert she.position > she.chance[1]
    assert not she.beyond_chance


def test_a_tiny_vocabulary_gets_no_band_and_says_so(imported):
    found = wordlab.axis(imported(list("dacb"), np.eye(4) + 0.1), "c", "a", "b")
    assert (found[0].chance, found[0].beyond_chance) == (None, False)
    assert "too few other words" in found.summary


def test_the_chart_draws_the_band(biased):
    found = wordlab.axis(biased, X, B, A)
    (band,) = (layer for layer in axis_figure(found.placement).panels[0]["layer"] if "rect" in str(layer.get("mark")))
    assert (band["encoding"]["x"]["datum"], band["encoding"]["x2"]["datum"]) == found[0].chance
