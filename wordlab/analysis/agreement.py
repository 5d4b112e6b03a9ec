"""Do two sets of runs differ by more than runs do from seed to seed?

    effect = (overlap within A + overlap within B) / 2 - overlap between A and B

It is zero on average when both sides come from the same process. Two things would fool a simpler test. Runs with the
same seed can start from the same weights, so such pairs are left out. And pairs share runs, so they are not
independent: the error comes from leaving out one seed at a time (the jackknife), not from the spread of the pairs.
"""

from dataclasses import dataclass

import numpy as np

from wordlab.analysis.neighbours import unit_rows
from wordlab.analysis.significance import FEWEST_SEEDS, Estimate, luckiest_of

SMALLEST_EFFECT = 0.02  # one neighbour in fifty
SMALLEST_SHARE = 0.1  # or this share of what seeds agree on, if that is less
NO_SEED = -1


@dataclass(frozen=True)
class Agreement:
    """Arrays hold a share of neighbours for each word."""

    between: np.ndarray
    within_a: np.ndarray | None  # None without two seeds
    within_b: np.ndarray | None
    effect: Estimate | None  # None with too few seeds
    by_chance: np.ndarray  # how much each word may seem to change by chance alone; zeros with too few seeds
    one_seed: bool  # every run has the same seed, so such pairs could not be left out

    @property
    def within(self) -> np.ndarray | None:
        known = [each for each in (self.within_a, self.within_b) if each is not None]
        return np.mean(known, axis=0) if known else None

    @property
    def change(self) -> np.ndarray:
        """How much each word changed, beyond its own noise where that is known."""
        return (1 if self.within is None else self.within) - self.between

    @property
    def smallest_effect(self) -> float:
        """That counts as a difference. Seeds that agree on one neighbour in fifty could never fall short by as much."""
        if self.within is None:
            return SMALLEST_EFFECT
        return min(SMALLEST_EFFECT, SMALLEST_SHARE * float(self.within.mean()))

    @property
    def verdict(self) -> str:
        if self.effect is None:
            return "too few seeds"
        if self.effect.interval[0] > 0 and self.effect.value >= self.smallest_effect:
            return "different"
        return "within noise"


def agreement(overlaps: np.ndarray, in_a: np.ndarray, seeds: list[int | None]) -> Agreement:
    """`overlaps` is [runs, runs, words]. A seed of None marks vectors with nothing random in them."""
    seed = np.array([NO_SEED if each is None else each for each in seeds])
    seeded = seed != NO_SEED
    same_seed = (seed[:, None] == seed) & np.outer(seeded, seeded)

    # Each of these masks is [runs, runs], and says which pairs of runs go into one mean.
    inside_a = np.outer(in_a & seeded, in_a & seeded) & ~same_seed
    inside_b = np.outer(~in_a & seeded, ~in_a & seeded) & ~same_seed
    across = np.outer(in_a, ~in_a)
    one_seed = bool(same_seed[across].all())
    if not one_seed:
        across &= ~same_seed

    def mean_overlap(pairs: np.ndarray) -> np.ndarray:
        return np.tensordot(pairs.astype(overlaps.dtype), overlaps, axes=2).astype(float) / pairs.sum()

    def effect_by_word(present: np.ndarray) -> np.ndarray:
        pairs = np.outer(present, present)
        within = [mean_overlap(inside & pairs) for inside in (inside_a, inside_b) if inside.any()]
        return np.mean(within, axis=0) - mean_overlap(across & pairs)

    effect, by_chance = None, np.zeros(overlaps.shape[2])
    seeds_a_side = [len(set(seed[side & seeded])) for side in (in_a, ~in_a) if seeded[side].any()]
    if seeds_a_side and min(seeds_a_side) >= FEWEST_SEEDS:
        without_one = np.array([effect_by_word(seed != left_out) for left_out in np.unique(seed[seeded])])
        whole = effect_by_word(np.ones(len(seeds), bool))
        effect = Estimate.of(float(whole.mean()), float(jackknife_error(without_one.mean(1))), min(seeds_a_side) - 1)

        # A few seeds can agree on one word by luck, so no word is taken to be steadier than the average word.
        errors = jackknife_error(without_one)
        by_chance = luckiest_of(len(errors)) * np.maximum(errors, np.sqrt(np.mean(errors**2)))

    within_a, within_b = (mean_overlap(inside) if inside.any() else None for inside in (inside_a, inside_b))
    return Agreement(mean_overlap(across), within_a, within_b, effect, by_chance, one_seed)


def jackknife_error(without_one: np.ndarray) -> np.ndarray:
    """The standard error of an estimate, from its values with each seed left out in turn."""
    return np.sqrt((len(without_one) - 1) * without_one.var(0))


def drift(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One minus the correlation of each row of `a` with that of `b`: a word's similarities to others, in two spaces."""
    a, b = (unit_rows(each - each.mean(1, keepdims=True)) for each in (a, b))
    return 1 - (a * b).sum(1)
