"""Do two sets of runs differ by more than runs do from seed to seed?

    effect = (overlap within A + overlap within B) / 2 - overlap between A and B

It is zero on average when both sides come from the same process. Two things would fool a simpler test. Runs with the
same seed start from the same weights, so such pairs are left out. And pairs share runs, so they are not independent:
the interval comes from leaving out one seed at a time (the jackknife), not from the spread of the pairs.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from wordlab.analysis.neighbours import overlap

FEWEST_SEEDS = 3
SMALLEST_EFFECT = 0.02  # one neighbour in fifty


@dataclass(frozen=True)
class Agreement:
    """Arrays hold a share of neighbours for each word."""

    between: np.ndarray
    within_a: np.ndarray | None  # None for a single run
    within_b: np.ndarray | None
    interval: tuple[float, float] | None  # of the effect, 95%; None with too few seeds
    same_start: bool  # only runs with the same seed could be compared

    @property
    def within(self) -> np.ndarray | None:
        known = [each for each in (self.within_a, self.within_b) if each is not None]
        return np.mean(known, axis=0) if known else None

    @property
    def change(self) -> np.ndarray:
        """How much each word changed, beyond its own noise where that is known."""
        return (1 if self.within is None else self.within) - self.between

    @property
    def verdict(self) -> str:
        if self.interval is None:
            return "too few seeds"
        return "different" if self.interval[0] > 0 and self.change.mean() >= SMALLEST_EFFECT else "within noise"


def pairwise_overlap(neighbours: list[np.ndarray]) -> np.ndarray:
    """[runs, runs, words]"""
    table = np.ones((len(neighbours), len(neighbours), len(neighbours[0])), np.float32)
    for i, j in combinations(range(len(neighbours)), 2):
        table[i, j] = table[j, i] = overlap(neighbours[i], neighbours[j])
    return table


def agreement(table: np.ndarray, in_a: np.ndarray, seeds: list[int | None]) -> Agreement:
    """`table` is from `pairwise_overlap`. A seed of None marks fixed vectors, such as imported ones."""
    seeded = np.array([seed is not None for seed in seeds])
    number = np.array([-1 - i if seed is None else seed for i, seed in enumerate(seeds)])
    apart = number[:, None] != number
    across, inside = np.outer(in_a, ~in_a), [np.outer(side, side) & apart for side in (in_a, ~in_a)]
    same_start = not (across & apart).any()
    across &= apart | same_start

    interval = None
    sizes = [len(set(number[side])) for side in (in_a, ~in_a) if seeded[side].all()]
    if sizes and min(sizes) >= FEWEST_SEEDS:
        from scipy.special import stdtrit

        means = table.mean(2)

        def effect(present: np.ndarray) -> float:
            pairs = np.outer(present, present)
            return float(
                np.mean([means[side & pairs].mean() for side in inside if side.any()]) - means[across & pairs].mean()
            )

        without_one = np.array([effect(number != seed) for seed in set(number[seeded])])
        error = np.sqrt((len(without_one) - 1) * without_one.var())
        margin, whole = stdtrit(min(sizes) - 1, 0.975) * error, effect(np.ones(len(seeds), bool))
        interval = float(whole - margin), float(whole + margin)
    within_a, within_b = (table[side].mean(0) if side.any() else None for side in inside)
    return Agreement(table[across].mean(0), within_a, within_b, interval, same_start)
