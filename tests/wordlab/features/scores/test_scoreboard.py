"""Runs head to head, and which to take."""

import numpy as np
import pytest
from scipy import stats

import wordlab
from corpora.files import File
from wordlab.features.scores import findings
from wordlab.features.scores.advice import advise, name_some
from wordlab.features.scores.measures import on_pairs, paired_gap, share_right
from wordlab.features.scores.scoreboard import Scoreboard
from wordlab.features.scores.word_tests import questions_for
from wordlab.formats.questions import Questions
from wordlab.formats.write_vectors import to_bytes
from wordlab.groups.groups import group

RNG = np.random.default_rng(0)
WORDS = [f"w{number}" for number in RNG.permutation(400)]
TRUTHS = RNG.normal(size=(2, 400, 8))  # two ways to rate the same pairs of words


def similarities(matrix):
    unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    return (unit[::2] * unit[1::2]).sum(1)


TESTS = [
    Questions(name, list(zip(WORDS[::2], WORDS[1::2], strict=True)), similarities(truth).tolist())
    for name, truth in zip(("Meaning", "Topic"), TRUTHS, strict=True)
]


def imported(name, truth, noise, words=WORDS):
    matrix = TRUTHS[truth] + noise * np.random.default_rng(list(name.encode())).normal(size=(400, 8))
    vectors = wordlab.Vectors(words, matrix[: len(words)].astype(np.float32))
    return wordlab.import_vectors(File(name, to_bytes(vectors, "npz")))


def board(*runs):
    return Scoreboard.of(group(runs), TESTS)


def test_a_duel_is_on_the_items_that_both_have_whatever_their_case_and_company():
    good, cased = imported("good", 0, 0.3), imported("cased", 0, 1, [word.upper() for word in WORDS[:300]])
    alone = board(good, cased)
    assert [alone.scores(each)[0].covered for each in alone.groups] == [200, 150]
    ratings = TESTS[0].ratings[:150]
    a, b = (stats.spearmanr(similarities(run.vectors.matrix[:300]), ratings).statistic for run in (good, cased))
    assert (alone.duels[0].items, alone.duels[0].gap.value) == (150, pytest.approx(a - b, abs=1e-4))
    assert board(good, cased, imported("small", 0, 1, WORDS[:60])).duels[0] == alone.duels[0]
    assert alone.duels_of(alone.groups[1])[0].gap.value == pytest.approx(b - a, abs=1e-4)


def test_the_advice_names_the_run_to_take_or_says_why_there_is_none():
    good, twin, poor = imported("good", 0, 0.3), imported("twin", 0, 0.3), imported("poor", 0, 2)
    topical, foreign = imported("topical", 1, 0.3), imported("foreign", 0, 0, ["猫", "狗"])
    assert (
        advise(board(poor, good)).sentence == "Choose good, because no other run beats it. good beats poor on Meaning."
    )
    assert advise(board(good, twin)).verdict == "no clear lead"
    assert advise(board(good, twin, poor)).sentence.startswith("Choose “good” or “twin”.")
    assert advise(board(good, topical)).sentence == (
        "Which run is best depends on the test. good beats topical on Meaning. topical beats good on Topic."
    )
    assert advise(board(good, topical), range(1, 2)).sentence.startswith("Choose topical,")
    assert advise(board(good, poor, foreign)).sentence.endswith("in common with any other run: foreign.")
    assert advise(board(good, foreign)).verdict == "too few items"


def test_a_test_of_your_own_that_is_too_small_leaves_the_verdict_to_the_others():
    five = Questions("five.txt", TESTS[0].items[:5], TESTS[0].ratings[:5])
    runs = group([imported("good", 0, 0.3), imported("poor", 0, 2)])
    advice = advise(Scoreboard.of(runs, [five, *TESTS]), range(1))
    assert advice.sentence == "Choose good, because no other run beats it. good beats poor on Meaning."
    assert advice.basis.startswith("This verdict uses the standard tests. It leaves out five.txt")


def test_the_table_marks_the_unbeaten_runs_that_are_too_many_to_name():
    scored = board(*(imported(f"good{number}", 0, 0.3) for number in range(6)), imported("poor", 0, 2))
    advice = advise(scored)
    assert advice.sentence.startswith("Choose any of the 6 runs that are marked “unbeaten”.")
    rows = findings.score_table(scored, advice.unbeaten).split("<tr>")[2:]
    assert [">unbeaten<" in row for row in rows] == [True] * 6 + [False]


@pytest.fixture(scope="module")
def sweep():
    return wordlab.train("kingdom", backend="numba", dim=[2, 32], seeds=3)


def test_a_lead_needs_seeds(sweep):
    one_seed, three_seeds = (advise(Scoreboard.of(group(runs), questions_for(runs))) for runs in (sweep[:2], sweep))
    assert (one_seed.verdict, len(one_seed.short_of_seeds)) == ("too few seeds", 2)
    assert three_seeds.sentence.startswith("Choose “Numba, dim 32”,")


def test_a_mean_is_called_one_in_the_table_and_the_spreadsheet(sweep):
    scored = Scoreboard.of(group(sweep[::2]), questions_for(sweep)[:1])
    own = [wordlab.evaluate(run)[0].score for run in sweep[::2]]
    expected = [(1, own[0]), (2, own[1]), (3, own[2]), ("mean of 3", pytest.approx(np.mean(own)))]
    assert [(row["seed"], row["score"]) for row in scored.rows()] == expected
    assert "Mean of 3 seeds" in findings.score_table(scored)


def false_alarms(trial):
    rng = np.random.default_rng(0)
    return np.mean([trial(rng).p_value < 0.05 for _ in range(400)])


@pytest.mark.parametrize("seed_spread", [0, 0.5])
def test_equally_good_sides_are_told_apart_about_one_time_in_twenty(seed_spread):
    def trial(rng):
        ratings, shared_error = rng.normal(size=(2, 150))

        def side():
            own_error, luck = rng.normal(size=150), 1 + seed_spread * rng.normal(size=(3, 1))
            return on_pairs(luck * ratings + shared_error + own_error / 2, ratings)

        return paired_gap(side(), side())

    assert 0.01 < false_alarms(trial) < 0.08


def test_analogies_that_share_a_word_pair_are_not_counted_as_independent():
    first, second = np.nonzero(~np.eye(30, dtype=bool))

    def trial(rng):
        learned = rng.random((2, 1, 30)) < 0.7
        a, b = (share_right((side[:, first] & side[:, second]).astype(float)) for side in learned)
        return paired_gap(a, b, np.column_stack([first, second]))

    assert false_alarms(trial) < 0.08


def test_a_label_that_would_run_into_the_sentence_is_quoted():
    assert name_some(["NumPy"]) == "NumPy"
    assert name_some(["NumPy, subwords"]) == "“NumPy, subwords”"


def test_a_lead_of_resamples_needs_more_resamples():
    runs = wordlab.train("kingdom", backend="numba", dim=[2, 32], resamples=2)
    shown = findings.advice(advise(Scoreboard.of(group(runs), questions_for(runs)[:1]))).striptags()
    assert shown.startswith("Too few resamples")
    assert "seed" not in shown


def test_runs_that_are_equal_on_every_item_get_no_interval_of_zero_width():
    first = imported("first.npz", 0, 0)
    both = board(first, imported("second.npz", 0, 0))
    table = findings.duel_table(both, both.groups[0])
    assert "equal on every item" in table
    assert "0.000" not in table
