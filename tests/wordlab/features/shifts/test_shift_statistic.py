"""The arithmetic behind Shifts, against slow and plain ways of getting the same."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from wordlab.features.shifts import shuffles
from wordlab.features.shifts.contexts import Contexts
from wordlab.features.shifts.copies import COPIED_RUN, SHORTEST_FORM, copied
from wordlab.features.shifts.shuffles import rate_changes
from wordlab.features.shifts.word import clustered_mean
from wordlab.maths.significance import benjamini_hochberg

SIDES = np.repeat([0, 1], 20)
BUNDLES = np.arange(len(SIDES))
APART = np.abs(BUNDLES[:, None] - BUNDLES) > 2
SPLITS = shuffles.splits_of(SIDES, np.zeros((0, 2), int))


def gaps_of(means, weights=1, splits=SPLITS):
    means = np.array(means, np.float32)
    weights = np.broadcast_to(weights, means.shape[:2]).astype(np.float32)
    return shuffles.gaps(means, weights, shuffles.Pairs.of(APART, splits))


def test_the_squared_distance_is_a_weighted_mean_over_pairs_that_lie_apart():
    rng = np.random.default_rng(0)
    means, weights = rng.normal(size=(40, 6)) + SIDES[:, None], rng.uniform(1, 3, 40)
    weights[::7] = 0  # bundles that lack the word
    centred = means - np.average(means, 0, weights)

    def product(a, b):
        pairs = [(i, j) for i, j in permutations(BUNDLES, 2) if (SIDES[i], SIDES[j]) == (a, b) and abs(i - j) > 2]
        return np.average(
            [centred[i] @ centred[j] for i, j in pairs], weights=[weights[i] * weights[j] for i, j in pairs]
        )

    expected = product(0, 0) + product(1, 1) - 2 * product(0, 1)
    in_too_few_bundles = np.isin(BUNDLES, [0, 5, 10, 20, 25, 30, 35])
    found = gaps_of([means, means], [weights, in_too_few_bundles])
    assert list(found.squared) == [pytest.approx(expected, rel=1e-4), 0]
    assert np.isnan(found.scores[1]).all()


def gaps(make_means, words=200):
    rng = np.random.default_rng(1)
    return gaps_of([make_means(rng) for _ in range(words)])


def test_noise_adds_nothing_to_a_known_distance():
    found = gaps(lambda rng: 2 * rng.normal(size=(40, 16)) + SIDES[:, None] / 4)  # the plain estimate would be 7.4
    assert found.squared.mean() == pytest.approx(1, abs=0.4)


@pytest.mark.parametrize(
    "make_means",
    [
        lambda rng: rng.normal(size=(40, 16)),
        lambda rng: rng.normal(size=(40, 16)) * np.where(SIDES, 4, 1)[:, None],  # a word that is rarer on one side
    ],
    ids=["alike", "one side noisier"],
)
def test_without_a_shift_about_one_word_in_twenty_passes_at_five_percent(make_means):
    scores = gaps(make_means).scores
    p_values = shuffles.calibrated(scores[:, 0], shuffles.tail_counts(scores))
    assert 0.02 < np.mean(p_values < 0.05) < 0.09


def test_a_subject_that_runs_on_into_the_next_bundle_adds_no_distance():
    found = gaps(lambda rng: (noise := rng.normal(size=(41, 16)))[1:] + noise[:-1])  # neighbours would add 3.2
    assert found.squared.mean() == pytest.approx(0, abs=0.5)


def test_bundles_that_share_rare_words_are_not_independent():
    counts = np.ones((30, 40), int)
    counts[:5] = np.isin(BUNDLES, [4, 31])
    related = ~shuffles.independent_pairs(counts)
    assert np.argwhere(related & APART).tolist() == [[4, 31], [31, 4]]
    assert related[~APART].all()


def test_normal_scores_take_the_skew_out_of_a_gamma_variable():
    shares = np.linspace(0, 1, 2002)[1:-1]
    assert shuffles.normal_scores(stats.chi2.ppf(shares, 20)) == pytest.approx(stats.norm.ppf(shares), abs=0.1)


def test_calibrated_p_values_follow_a_heavy_tail_past_one_words_shuffles():
    tails = shuffles.tail_counts(np.random.default_rng(0).standard_t(6, (2000, 1001)))
    wanted = np.array([0.5, 0.05, 1e-3, 1e-4])
    assert shuffles.calibrated(stats.t.isf(wanted, 6), tails) == pytest.approx(wanted, rel=0.2)


def test_a_shuffle_keeps_twins_apart_and_each_sides_size():
    twins = np.array([[0, 20], [1, 21]])
    splits = shuffles.splits_of(SIDES, twins)
    assert (splits[twins].sum(1) == 1).all() and (splits.sum(0) == 20).all()
    assert splits.mean(1) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(("words", "lift"), [(1, 7), (400, 0.4)], ids=["much in one", "a little in all"])
def test_the_verdict_sees_both_kinds_of_difference(words, lift):
    scores = np.random.default_rng(2).normal(size=(400, 1 + shuffles.SHUFFLES))
    before, after = shuffles.Tally(), shuffles.Tally()
    before.add(scores)
    scores[:words, 0] += lift
    after.add(scores)
    assert before.p_value() > 0.05 > 0.01 > after.p_value()


def test_a_split_gets_the_same_score_whether_it_is_the_real_one_or_a_shuffle():
    means = np.random.default_rng(5).normal(size=(40, 16)) + SIDES[:, None] / 2
    as_real, as_shuffle = (gaps_of([means], splits=splits) for splits in (SPLITS, SPLITS[:, ::-1]))
    assert as_real.scores == pytest.approx(as_shuffle.scores[:, ::-1], abs=1e-3)
    assert as_real.scores[0, 0] > shuffles.STRIKING


def test_shuffles_without_a_score_do_not_make_the_real_split_look_special():
    rng, tally = np.random.default_rng(2), shuffles.Tally()
    for row in rng.normal(size=(400, 1 + shuffles.SHUFFLES)):
        row[1:][rng.random(shuffles.SHUFFLES) < 0.3] = np.nan
        tally.add(row[None])
    assert tally.in_many[1:].mean() == pytest.approx(400 * stats.norm.pdf(0), rel=0.02)


@given(st.lists(st.floats(0, 1).map(lambda p: p**4), min_size=1, max_size=50))
def test_benjamini_hochberg_is_scipys(p_values):
    rate = 0.0512345  # no round number, at which rounding could decide
    assert list(benjamini_hochberg(np.array(p_values), rate)) == list(stats.false_discovery_control(p_values) <= rate)


@given(st.lists(st.lists(st.integers(0, 1), max_size=40), max_size=8))
def test_copies_are_repeated_passages_and_repeated_runs(passages):
    ids = [token for passage in passages for token in passage]

    def repeats(passage, earlier):
        changes = 1 if SHORTEST_FORM <= len(passage) <= 2 * COPIED_RUN else 0
        return any(len(each) == len(passage) and np.not_equal(each, passage).sum() <= changes for each in earlier)

    expected = [repeats(passage, passages[:number]) for number, passage in enumerate(passages) for _ in passage]
    runs = [ids[at : at + COPIED_RUN] for at in range(len(ids) - COPIED_RUN + 1)]
    for at, run in enumerate(runs):
        if run in runs[:at]:
            expected[at : at + COPIED_RUN] = [True] * COPIED_RUN
    half = COPIED_RUN // 2
    around = [(ids[at - half : at], ids[at + 1 : at + 1 + half]) for at in range(half, len(ids) - half)]
    for at, both in enumerate(around):
        if both in around[:at]:
            expected[at : at + COPIED_RUN + 1] = [True] * (COPIED_RUN + 1)
    assert list(copied(np.array(ids, np.int32), np.cumsum([0, *map(len, passages)]))) == expected


def test_a_short_passage_with_one_word_changed_is_a_copy():
    passages = [[1, 2, 3, 4, 5, 6], [1, 2, 9, 4, 5, 6], [7, 2, 3, 4, 5, 8], [7, 2, 3, 4, 5, 0]]
    assert copied(np.ravel(passages), np.arange(0, 25, 6))[::6].tolist() == [False, True, False, True]


def test_a_form_filled_in_again_and_again_within_one_passage_is_a_copy():
    ids = np.ravel([[1, 2, 3, 4, 5, 6, 100 + line, 7, 8, 9] for line in range(30)])
    is_copy = copied(ids, np.array([0, len(ids)]))
    assert not is_copy[:10].any() and is_copy[10:-10].all()


def test_a_context_stops_at_the_sentence_and_leaves_out_the_word_itself():
    ids, sentences = np.array([0, 1, 0, 2, 3, 1]), np.array([0, 0, 0, 0, 1, 1])
    contexts = Contexts.of(ids, sentences, np.random.default_rng(0).normal(size=(4, 3)), window=2)
    assert contexts.around(np.array([0, 2, 5])).tolist() == [[4, 4, 1, 4], [4, 1, 2, 4], [4, 3, 4, 4]]


def test_a_word_is_commoner_only_if_it_is_so_throughout():
    counts = np.random.default_rng(3).poisson(5, (50, 40))
    counts[0, 20:] *= 3
    counts[1, 25] = 400  # one burst, which a test on the totals would take for certain
    counts[2, :20] = 0
    changes = rate_changes(counts, np.full(40, 1000), SIDES)
    assert np.flatnonzero(changes.changed).tolist() == [0, 2]


def test_a_periods_interval_is_students_on_its_clusters():
    values = np.random.default_rng(4).normal(size=(6, 5))
    estimate = clustered_mean(values.ravel(), np.ones(30), np.repeat(np.arange(6), 5))
    assert estimate.interval == pytest.approx(tuple(stats.ttest_1samp(values.mean(1), 0).confidence_interval()))
