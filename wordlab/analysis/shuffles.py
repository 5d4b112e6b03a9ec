"""How far apart two sides' mean contexts are, and how often shuffling the bundles between the sides does as much.

A bundle is a run of passages. In every array over splits, the real split comes first and the shuffles follow.
"""

from typing import NamedTuple

import numpy as np

from wordlab.analysis.neighbours import unit_rows

SHUFFLES = 1000
TOO_NEAR = 2  # bundles apart
KIN = 3  # bundles most like each: one that was dealt from a text overlaps about three on the other side
RARE = 0.2  # of the bundles; a word that is in no more shows what a bundle is about
FEWEST_IN_SHUFFLE = 4  # of a word's bundles on each side; a shuffle with fewer is too unlike the real split
STRIKING = 3.0  # a score that one word in 740 passes by chance
LEAST_SKEW = 0.05  # the tail is taken to be no lighter than a normal one; zero itself would divide


class Gap(NamedTuple):
    squared: float  # the squared distance between the sides; unbiased, so below zero half the time if there is none
    error: float  # its standard error, if there is none
    score: float  # the evidence for a distance, as a standard normal variable
    scores: np.ndarray  # [splits]: the same for every split, in a way that favours none; NaN if too lopsided


def splits_of(sides: np.ndarray) -> np.ndarray:
    """[bundles, splits]: 1 where a bundle is on the second side."""
    rng = np.random.default_rng(0)
    return np.stack([sides, *(rng.permutation(sides) for _ in range(SHUFFLES))], axis=1).astype(np.float32)


def independent_pairs(counts: np.ndarray) -> np.ndarray:
    """[bundles, bundles], from [words, bundles]: whether two bundles can be taken as independent.

    Neighbours may share a chapter or an article. So may those that share most rare words, on either side: the two
    sides may quote one source, or have been dealt from one text.
    """
    bundles = np.arange(counts.shape[1])
    near = np.abs(bundles[:, None] - bundles) <= TOO_NEAR
    rare = np.count_nonzero(counts, axis=1) <= RARE * len(bundles)
    profiles = unit_rows(np.log1p(counts[rare].T, dtype=np.float32))
    likeness = np.where(near, 0, profiles @ profiles.T)
    akin = likeness > np.sort(likeness, axis=1)[:, [-KIN - 1]]
    return ~(near | akin | akin.T)


def gap(means: np.ndarray, weights: np.ndarray, independent: np.ndarray, splits: np.ndarray) -> Gap:
    """For a word with these mean contexts and weights in its bundles. The other two are cut to those bundles.

    |a - b|² = a·a + b·b - 2 a·b. Each product is estimated from pairs of independent bundles. So the noise in a bundle
    is never squared, and a rare word seems no more shifted than a common one.
    """
    centred = means - np.average(means, axis=0, weights=weights)
    pair_weights = np.where(independent, np.outer(weights, weights), 0)
    products = pair_weights * (centred @ centred.T)
    totals, sums, squares = (side_sums(pairs, splits) for pairs in (pair_weights, products, products**2))

    in_second = splits.sum(0)
    usable = np.minimum(in_second, len(means) - in_second) >= FEWEST_IN_SHUFFLE
    usable &= totals.min(0) > weights.min() ** 2 / 2  # at least one pair of each kind
    if not usable[0] or not usable[1:].any():
        return Gap(0.0, 0.0, 0.0, np.zeros(splits.shape[1]))
    squared = [1, 1, -2] @ (sums[:, usable] / totals[:, usable])
    variance = [2, 2, 4] @ (squares[:, usable].clip(min=0) / totals[:, usable] ** 2)
    error = np.sqrt(variance) + np.finfo(np.float32).tiny
    ratios, scores = squared / error, np.full(splits.shape[1], np.nan)
    # An outlier stretches a curve that is fitted to it, and so lowers its own score. When splits are ranked against
    # each other, that must happen to the real one too, or it would too often have the most striking word.
    scores[usable] = normal_scores(ratios, fitted_to=ratios)
    score = normal_scores(ratios[:1], fitted_to=ratios[1:])[0]
    return Gap(float(squared[0]), float(error[0]), float(score), scores)


def side_sums(pairs: np.ndarray, second: np.ndarray) -> np.ndarray:
    """[3, splits]: a symmetric matrix summed over the pairs within the first side, within the second, and across."""
    pairs = pairs.astype(np.float32)
    within_second = np.einsum("bs,bs->s", pairs @ second, second)
    across = pairs.sum(1) @ second - within_second
    return np.stack([pairs.sum() - 2 * across - within_second, within_second, across])


def normal_scores(values: np.ndarray, fitted_to: np.ndarray) -> np.ndarray:
    """By a gamma curve with the mean, spread and skew of `fitted_to`, which reaches past the rarest shuffle.

    The cube root of a gamma variable is all but normal (Wilson and Hilferty).
    """
    mean, spread = fitted_to.mean(), fitted_to.std() + np.finfo(np.float32).tiny
    standard, sample = (values - mean) / spread, (fitted_to - mean) / spread
    skew = max(float(np.mean(sample**2 * sample)), LEAST_SKEW)
    return 6 / skew * (np.cbrt(1 + skew * standard / 2) - 1) + skew / 6


class Tally:
    """All words' evidence, for each split. Texts may differ a little in many words, or much in a few."""

    def __init__(self) -> None:
        self.in_many, self.in_few = np.zeros(1 + SHUFFLES), np.zeros(1 + SHUFFLES)

    def add(self, scores: np.ndarray) -> None:
        """A shuffle without a score gets the word's mean. Zero would favour the real split, which always has one."""
        for total, evidence in (self.in_many, scores.clip(min=0)), (self.in_few, (scores - STRIKING).clip(min=0) ** 2):
            total += np.where(np.isnan(evidence), np.nanmean(evidence), evidence)

    def p_value(self) -> float:
        """The share of splits that rank as high as the real one, each by whichever sum ranks it higher."""
        ranks = np.minimum(at_least_as_large(self.in_many), at_least_as_large(self.in_few))
        return float(np.mean(ranks <= ranks[0]))


def at_least_as_large(values: np.ndarray) -> np.ndarray:
    """For each value, how many are."""
    return len(values) - np.searchsorted(np.sort(values), values)


def discoveries(p_values: np.ndarray, rate: float) -> np.ndarray:
    """Which tests stand when this share of those that stand may be false (Benjamini and Hochberg)."""
    ordered = np.sort(p_values)
    passing = ordered[ordered <= rate * np.arange(1, len(ordered) + 1) / max(1, len(ordered))]
    return p_values <= passing.max(initial=-1)
