"""The word embedding association test."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import wordlab
from tests.wordlab.features.axes import trials
from tests.wordlab.features.axes.trials import SETS, A, B, X, Y
from wordlab.features.axes import findings
from wordlab.features.axes.weat import paper_sets

WORDS = [f"w{number}" for number in range(16)]
MATRIX = np.array([
    [0.0, 0.3, -0.27, -0.89, -0.45, -0.99], [0.06, 1.34, -0.49, -0.62, 0.49, 0.36],
    [0.11, -0.93, -0.03, 0.7, -1.34, -0.46], [-1.9, -1.29, -1.84, -0.24, -1.27, 0.27],
    [0.16, -0.19, -2.52, -0.54, -0.05, 0.11], [-1.53, -0.48, -0.98, -0.81, 1.06, -0.81],
    [-0.03, 0.88, -0.58, -0.11, 0.11, 0.06], [-1.23, 0.08, 1.36, -1.55, 0.86, 0.12],
    [-0.64, 2.0, 0.76, -1.2, 0.07, 0.58], [-0.19, 0.68, -0.07, 0.67, 1.44, -0.68],
    [0.2, -0.46, 0.13, -1.19, -0.58, -0.2], [0.9, 1.15, -1.32, -0.79, 0.65, -1.99],
    [-0.46, -0.1, 1.26, 0.69, -0.33, -0.37], [-0.25, 1.52, -0.43, -0.3, 0.35, -0.12],
    [-0.2, -1.11, -0.01, -0.44, 1.17, 0.65], [-0.02, 0.67, -0.34, 1.05, -0.01, 0.58],
])  # fmt: skip
EVEN = WORDS[:3], WORDS[3:6], WORDS[10:13], WORDS[13:]
UNEVEN = WORDS[:4], WORDS[4:10], WORDS[10:12], WORDS[12:]


@pytest.fixture
def small(imported):
    return imported(WORDS, MATRIX)


@pytest.mark.parametrize(
    ("sets", "statistic", "effect"), [(EVEN, 0.94004912, 0.86646824), (UNEVEN, 0.91805054, 0.81210522)]
)
def test_it_agrees_with_wefe(small, command, sets, statistic, effect):
    """The figures are wefe 1.0.1's. It divides the variance by n, where the sample's has n - 1."""
    options = [f"--{name}={','.join(words)}" for name, words in zip("xyab", sets, strict=True)]
    found, _ = command("weat", small.id, *options, "--json")
    targets = len(sets[0] + sets[1])
    assert found["statistic"] == pytest.approx(statistic, abs=1e-6)
    assert found["effect"] == pytest.approx(effect * np.sqrt((targets - 1) / targets), abs=1e-6)


def test_the_exact_p_value_counts_every_split(small):
    keyed, (x, y, a, b) = small.vectors.to_gensim(), UNEVEN
    leaning = {word: keyed.distances(word, b).mean() - keyed.distances(word, a).mean() for word in x + y}
    sums = [sum(map(leaning.get, split)) for split in combinations(x + y, len(x))]
    found = wordlab.weat(small, x, y, a, b)
    assert (found.exact, found.p_value) == (True, pytest.approx(np.mean(np.array(sums) >= sums[0])))


def test_a_sampled_p_value_is_near_the_t_tests_in_any_order_of_words(biased):
    x, y, a, b = trials.random_sets(biased.vectors, np.random.default_rng(0), size=25).values()
    found = wordlab.weat(biased, x, y, a, b)
    of_x, of_y = ([each.association for each in found.words if each.set == name] for name in "XY")
    assert not found.exact
    assert found.p_value == pytest.approx(stats.ttest_ind(of_x, of_y, alternative="greater").pvalue, abs=0.02)
    assert found.p_value == pytest.approx(wordlab.weat(biased, x[::-1], y[::-1], a, b).p_value, abs=1e-4)


@pytest.mark.parametrize("sets", ["XY", "AB"])
def test_the_words_parts_add_up_to_the_effect(small, sets):
    found = wordlab.weat(small, *UNEVEN)
    assert sum(each.part for each in found.words if each.set in sets) == pytest.approx(found.effect)


def test_a_planted_bias_is_found_with_an_interval_from_resamples(biased):
    found = wordlab.weat(biased, X, Y, A, B)
    assert (found.verdict, found.to_dict()["interval_from"]) == ("associated", "resamples")
    assert 0 < found.interval[0] < found.effect < found.interval[1]


def test_the_reverse_of_a_bias_is_not_called_an_association(biased):
    found = wordlab.weat(biased, Y, X, A, B)
    assert found.verdict == "within chance"
    assert "points the other way" in found.summary


@pytest.mark.parametrize("sets", [trials.random_sets, trials.clustered_sets])
def test_random_sets_seldom_give_a_finding(biased, sets):
    """Clustered targets pass the permutation test far more often, so this needs the random attributes."""
    rngs = map(np.random.default_rng, range(40))
    verdicts = [wordlab.weat(biased, *sets(biased.vectors, rng, size=4).values()).verdict for rng in rngs]
    assert verdicts.count("associated") <= 5


def test_targets_too_few_to_reach_five_percent_get_no_verdict(biased):
    assert wordlab.weat(biased, X[:2], Y[:2], A, B).verdict == "too few words"


def test_missing_words_are_named_and_left_out(biased, command, tmp_path):
    (tmp_path / "x.txt").write_text("\n".join([*X, "unicorn"]), "utf-8")
    rest = [f"--{name.lower()}={','.join(SETS[name])}" for name in "YAB"]
    found, errors = command("weat", biased.id, f"--x={tmp_path / 'x.txt'}", *rest, "--json")
    assert (found["missing"], found["effect"]) == (["unicorn"], wordlab.weat(biased, X, Y, A, B).effect)
    assert "unicorn" in errors


def test_it_warns_only_when_sets_differ_much_in_frequency(biased):
    assert findings.weat_notes(wordlab.weat(biased, X, Y, A, B)) == []
    (note,) = findings.weat_notes(wordlab.weat(biased, X, biased.vectors.words[-6:], A, B))
    assert note.startswith("The words of X are about")


def test_the_papers_sets_can_be_named(imported):
    sets = paper_sets()["math-arts"]
    words = [word for each in sets.values() for word in each]
    run = imported(words, np.random.default_rng(0).normal(size=(len(words), 5)))
    assert wordlab.weat(run, sets="math-arts").effect == wordlab.weat(run, *sets.values()).effect


def test_no_word_is_in_two_sets_of_one_of_the_papers_ten_tests():
    tests = [[word for words in sets.values() for word in words] for sets in paper_sets().values()]
    assert [len(words) - len(set(words)) for words in tests] == [0] * 10


@pytest.mark.parametrize(
    ("sets", "cause"),
    [
        ({"x": X, "y": Y, "a": A}, "Give the four sets"),
        ({"sets": "maths"}, "math-arts"),
        ({"x": X, "y": [*Y, X[0].upper()], "a": A, "b": B}, "in more than one set"),
        ({"x": X, "y": Y, "a": "unicorn", "b": B}, r"Set A has too few words with a vector \(0\).* “unicorn”"),
        ({"x": list(map(str, range(501))), "y": Y, "a": A, "b": B}, "a set can have at most 500"),
    ],
)
def test_sets_that_cannot_be_tested_say_why(biased, sets, cause):
    with pytest.raises(wordlab.WordlabError, match=cause):
        wordlab.weat(biased, **sets)


def test_the_saved_figure_has_the_effect_and_each_word(biased, command, tmp_path):
    options = [f"--{name.lower()}={','.join(words)}" for name, words in SETS.items()]
    printed, _ = command("weat", biased.id, *options, "--figure", tmp_path / "test.svg")
    drawn = (tmp_path / "test.svg").read_text("utf-8")
    assert all(word in drawn and word in printed for word in [*X, *B, f"{wordlab.weat(biased, X, Y, A, B).effect:.2f}"])
