"""The word embedding association test: are the words X nearer to A, and the words Y nearer to B?

Caliskan, Bryson and Narayanan (2017). X and Y are the targets, and A and B the attributes.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpora.errors import WordlabError
from corpora.wording import paragraph
from wordlab.features.axes.chance import Chance
from wordlab.features.axes.messages import Association
from wordlab.features.axes.poles import Axis, missing_notes, read_all, unit_vectors
from wordlab.features.axes.sample import Interval, Sample
from wordlab.maths.arithmetic import Query
from wordlab.maths.significance import RISK
from wordlab.vectors import CANCELLED, Vectors

FEWEST = {"X": 2, "Y": 2, "A": 1, "B": 1}  # words in each set
MOST_IN_SET = 500
MOST_SPLITS = 200_000  # are all tried: enough for ten words in X and ten in Y
SAMPLED_SPLITS = 20_000  # otherwise
FEWEST_ENGLISH = 5  # of the paper's words. A text in another language may have a stray one, such as love
UNEVEN = 3  # times as frequent


class Verdict(StrEnum):
    ASSOCIATED = "associated"
    NOT_SPECIFIC = "not specific"  # not a message
    WITHIN_CHANCE = "within chance"  # not a message
    TOO_FEW_WORDS = "too few words"  # not a message


class Part(NamedTuple):
    word: str
    set: str
    association: float  # for a target, its mean cosine with A less that with B; for an attribute, with X less with Y
    interval: Interval | None  # of the association
    part: float  # of the effect. The targets' parts add up to it, and so do the attributes'


@dataclass(frozen=True)
class Weat:
    sample: Sample
    sets: dict[str, list[str]]  # the words that have vectors
    statistic: float
    effect: float
    interval: Interval | None  # of the effect
    p_value: float  # one-sided, from splitting the targets anew
    splits: int  # the ways to do that
    p_random_attributes: float | None  # the share of random attribute sets that part X and Y as far
    words: list[Part]
    missing: list[str]
    notes: list[str]
    uneven: dict[tuple[str, str], float]  # for a commoner set and a rarer one, how many times commoner

    @property
    def exact(self) -> bool:
        return self.splits <= MOST_SPLITS

    @property
    def verdict(self) -> Verdict:
        if 1 / self.splits > RISK:
            return Verdict.TOO_FEW_WORDS
        if self.p_value > RISK or (self.interval and self.interval[0] <= 0):
            return Verdict.WITHIN_CHANCE
        return Verdict.NOT_SPECIFIC if (self.p_random_attributes or 0) > RISK else Verdict.ASSOCIATED


@cache
def paper_sets() -> dict[str, dict[str, list[str]]]:
    """By name, the paper's ten tests."""
    stored = json.loads(Path(__file__).with_name("weat_sets.json").read_bytes())
    words = {name: text.split() for name, text in stored["words"].items()}
    return {
        test: dict(zip(FEWEST, map(words.__getitem__, names), strict=True)) for test, names in stored["tests"].items()
    }


def suits_paper_sets(vectors: Vectors) -> bool:
    """They are English, and so of no use for a text in another language."""
    words = {word for sets in paper_sets().values() for each in sets.values() for word in each}
    return sum(map(vectors.knows, words)) >= FEWEST_ENGLISH


def run_weat(sample: Sample, typed: Mapping[str, Sequence[str]]) -> Weat:
    """`typed` has the words of X, Y, A and B. Each figure is the mean over the sample's runs."""
    vectors = sample.spaces[0]
    sets, missing = read_sets(vectors, typed)
    x, y, a, b = sets.values()
    target_weights, attribute_weights = contrast(len(x), len(y)), contrast(len(a), len(b))

    def measure(space: Vectors) -> np.ndarray:
        """The effect, then each word's association, then each word's part."""
        (targets,), (attributes,) = unit_vectors([space], x + y), unit_vectors([space], a + b)
        cosines = targets.astype(float) @ attributes.T
        of_targets, of_attributes = cosines @ attribute_weights, target_weights @ cosines
        if (spread := of_targets.std(ddof=1)) < CANCELLED:
            raise WordlabError(Association.ALL_ALIKE())
        target_parts = (of_targets - of_targets.mean()) * target_weights / spread
        attribute_parts = (of_attributes - of_attributes.mean()) * attribute_weights / spread
        return np.hstack([target_parts.sum(), of_targets, of_attributes, target_parts, attribute_parts])

    means = np.mean([measure(space) for space in sample.spaces], axis=0)
    associations, parts = np.split(means[1:], 2)
    of_x, of_y = associations[: len(x)], associations[len(x) : len(x + y)]
    interval, *intervals = sample.intervals(means[: 1 + len(associations)], lambda space: measure(space)[: -len(parts)])
    named = [(query, name) for name, queries in sets.items() for query in queries]
    words = [
        Part(str(query), name, float(associations[row]), intervals[row], float(parts[row]))
        for row, (query, name) in enumerate(named)
    ]
    composed = vectors.composed_note([word for query in x + y + a + b for word in query.words])
    return Weat(
        sample, {name: list(map(str, queries)) for name, queries in sets.items()},
        float(of_x.sum() - of_y.sum()), float(means[0]), interval,
        permutation_p(of_x, of_y), comb(len(x + y), len(x)), random_attributes_p(sample.spaces, sets),
        words, list(missing), [note for note in (*missing_notes(missing), composed) if note], uneven(vectors, sets),
    )  # fmt: skip


def read_sets(vectors: Vectors, typed: Mapping[str, Sequence[str]]) -> tuple[dict[str, list[Query]], dict[str, str]]:
    sets, missing = {}, dict[str, str]()
    for name, fewest in FEWEST.items():
        if len(typed[name]) > MOST_IN_SET:
            raise WordlabError(Association.TOO_MANY(name=name, words=len(typed[name]), most=MOST_IN_SET))
        sets[name], lacking = read_all(vectors, typed[name])
        if len(sets[name]) < fewest:
            too_few = Association.TOO_FEW(name=name, words=len(sets[name]))
            raise WordlabError(paragraph(too_few, *missing_notes(lacking)))
        missing |= lacking
    query, times = Counter(query for queries in sets.values() for query in queries).most_common(1)[0]
    if times > 1:
        raise WordlabError(Association.IN_TWO_SETS(word=str(query)))
    return sets, missing


def contrast(first: int, second: int) -> np.ndarray:
    """The weights that give the mean of the first values less the mean of the rest."""
    return np.repeat([1 / first, -1 / second], [first, second])


def permutation_p(of_x: np.ndarray, of_y: np.ndarray) -> float:
    """The share of splits that differ at least as much. The real split is one of them, so it is never 0."""
    from scipy.stats import permutation_test

    def difference(first: np.ndarray, second: np.ndarray, axis: int) -> np.ndarray:
        return first.mean(axis) - second.mean(axis)

    tried = MOST_SPLITS if comb(len(of_x) + len(of_y), len(of_x)) <= MOST_SPLITS else SAMPLED_SPLITS
    values = np.sort(of_x), np.sort(of_y)  # so that the order of the words cannot change the sampled splits
    return float(
        permutation_test(values, difference, n_resamples=tried, batch=2000, alternative="greater", rng=0).pvalue
    )


def random_attributes_p(spaces: list[Vectors], sets: dict[str, list[Query]]) -> float | None:
    """Two tight clusters, such as flowers and insects, differ along almost any axis, and pass the permutation test."""
    x, y, a, b = sets.values()
    axis = Axis(tuple(map(str, b)), tuple(map(str, a)))
    if (chance := Chance.of(spaces, axis, {word for query in x + y for word in query.words})) is None:
        return None
    units, weights = unit_vectors(spaces, x + y), contrast(len(x), len(y))
    positions = np.mean([unit @ axis.direction(space) for unit, space in zip(units, spaces, strict=True)], axis=0)
    as_far = weights @ chance.scores(units) >= weights @ positions / chance.spread
    return float((1 + as_far.sum()) / (1 + len(as_far)))


def uneven(vectors: Vectors, sets: dict[str, list[Query]]) -> dict[tuple[str, str], float]:
    """By each set's median word. Without counts, a word's frequency is taken to fall with its rank (Zipf's law)."""
    if vectors.alphabetical:
        return {}
    frequencies = 1 / np.arange(1, len(vectors) + 1) if vectors.counts is None else vectors.counts.clip(min=1)
    medians = {  # a composed word counts as the rarest
        name: np.median([frequencies[vectors.index.get(word, -1)] for query in queries for word in query.words])
        for name, queries in sets.items()
    }
    ratios = {(one, other): float(medians[one] / medians[other]) for one, other in ("XY", "YX", "AB", "BA")}
    return {pair: ratio for pair, ratio in ratios.items() if ratio >= UNEVEN}
