"""Whether words are commoner on one side, by more than their counts vary from bundle to bundle."""

from typing import NamedTuple

import numpy as np

from wordlab.analysis.shuffles import discoveries
from wordlab.analysis.significance import RISK


class RateChange(NamedTuple):
    """Each is [words]."""

    changed: np.ndarray  # at a false discovery rate of RISK
    strength: np.ndarray  # the logarithm of the ratio of the rates, less two standard errors


def rate_changes(counts: np.ndarray, lengths: np.ndarray, sides: np.ndarray) -> RateChange:
    """`counts` is [words, bundles], and `lengths` and `sides` are [bundles]."""
    from scipy.special import stdtr

    members = [sides == 0, sides == 1]
    uses = np.array([counts[:, side].sum(1) for side in members])
    tokens = np.array([[lengths[side].sum()] for side in members])
    rates, pooled_rate = uses / tokens, uses.sum(0) / tokens.sum()

    # A side that lacks a word shows no variance of its own, so the variance that both would have is a floor.
    own = sum(rate_variance(counts[:, side], lengths[side]) for side in members)
    expected = np.outer(pooled_rate, lengths)
    burstiness = ((counts - expected) ** 2 / expected).mean(1).clip(min=1)
    shared = burstiness * pooled_rate * (1 / tokens).sum()
    t = np.abs(rates[0] - rates[1]) / np.sqrt(np.maximum(own, shared))
    p_values = 2 * stdtr(min(side.sum() for side in members) - 1, -t)

    smoothed = uses + 0.5  # so that a count of zero has a logarithm
    log_ratio = np.abs(np.diff(np.log(smoothed / tokens), axis=0)[0])
    return RateChange(discoveries(p_values, RISK), log_ratio - 2 * np.sqrt((1 / smoothed).sum(0)))


def rate_variance(counts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Of each word's rate over these bundles, taking the bundles as the sample."""
    expected = np.outer(counts.sum(1) / lengths.sum(), lengths)
    return len(lengths) * (counts - expected).var(1, ddof=1) / lengths.sum() ** 2
