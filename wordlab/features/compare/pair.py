"""Two groups of runs: whether they differ, by how much, and in which words. Nothing here depends on a third."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import TypedDict

import numpy as np

from corpora.language import Message
from corpora.wording import listed_labels, paragraph, quoted
from wordlab.features.compare.agreement import SMALLEST_EFFECT, SMALLEST_SHARE, Agreement, Verdict, agreement, drift
from wordlab.features.compare.messages import Differences
from wordlab.features.compare.neighbourhoods import Neighbourhoods
from wordlab.groups.groups import Group, seed_matters
from wordlab.groups.texts import on_different_texts
from wordlab.maths.significance import FEWEST_SEEDS, Estimate
from wordlab.storage.run import Run

BAND_EDGES = (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
NARROWEST_LAST_BAND = 1.3  # times its lower edge; a narrower one could hold no examined word
LANDMARKS = 100  # words; ties in overlap are broken by how a word's similarities to these changed
LEAST_LEARNED = 0.05  # of the way from chance to full agreement; seeds below it have nothing steady to compare
LEAST_LEARNED_ALONE = 0.15  # the same against an import, whose noise is unknown; LDA and LSA can share 12%
NEAR_CHANCE = 0.1  # likewise. A gap between seeds that agree less can be measured, but says little about the words
DECIMALS = 5  # overlaps that agree this far are tied, whatever float32 made of them


class ChangedWord(TypedDict):
    word: str
    change: float
    overlap: float
    shared: list[str]  # its neighbours on both sides
    a_only: list[str]
    b_only: list[str]


@dataclass(frozen=True, repr=False)
class Pair:
    a: Group
    b: Group
    near: Neighbourhoods

    def __repr__(self) -> str:
        return str(self.sentence)

    @property
    def runs(self) -> list[Run]:
        return self.a.runs + self.b.runs

    @cached_property
    def agreement(self) -> Agreement:
        in_a = np.arange(len(self.runs)) < len(self.a.runs)
        seeds = [run.seed if seed_matters(run) else None for run in self.runs]
        exact = next((number for number, side in enumerate((self.a, self.b)) if always_the_same(side)), None)
        return agreement(self.near.overlaps(self.runs), in_a, seeds, exact)

    @cached_property
    def different_texts(self) -> bool:
        return on_different_texts(self.runs)

    @property
    def lineage(self) -> tuple[Group, Group] | None:
        """The parent and the child, if all runs of one side started from those of the other."""
        for parent, child in (self.a, self.b), (self.b, self.a):
            if {run.start.id if run.start else None for run in child.runs} == {run.id for run in parent.runs}:
                return parent, child
        return None

    @property
    def has_noise(self) -> bool:
        return any(map(seed_matters, self.runs))

    @property
    def is_exact(self) -> bool:
        """Both sides were counted here with nothing random, so there is no noise, and any difference is real."""
        return all(run.is_exact for run in self.runs)

    @property
    def effect(self) -> Estimate | None:
        """How far the overlap falls short of that between seeds. Seeds are no yardstick for two texts."""
        return None if self.different_texts else self.agreement.effect

    @property
    def is_resampled(self) -> bool:
        """Its noise is that of resamples, and not only that of seeds."""
        return self.has_noise and all(run.is_resample for run in self.runs if seed_matters(run))

    @property
    def verdict(self) -> Verdict:
        if self.different_texts:
            return Verdict.DIFFERENT_TEXTS
        if self.is_exact:
            return Verdict.DIFFERENT if 1 - self.overlap >= SMALLEST_EFFECT else Verdict.WITHIN_NOISE
        return Verdict.TOO_LITTLE_LEARNED if self.too_little_learned else self.agreement.verdict

    @property
    def too_little_learned(self) -> bool:
        """The sides are about as alike as two seeds, but only because the seeds barely agree."""
        if self.effect is None:
            return False
        of_seeds = fmean(overlap for side, overlap in self.within_sides if not always_the_same(side))
        if self.agreement.verdict == Verdict.DIFFERENT and of_seeds - self.overlap >= SMALLEST_SHARE * of_seeds:
            return False
        least = LEAST_LEARNED if len(self.within_sides) == 2 else LEAST_LEARNED_ALONE
        return self.is_near_chance(of_seeds, least)

    def is_near_chance(self, overlap: float, margin: float = NEAR_CHANCE) -> bool:
        return overlap - self.near.chance < margin * (1 - self.near.chance)

    @property
    def barely_learned(self) -> bool:
        """Not even the seeds of the steadier side agree much more than random vectors would."""
        return self.effect is not None and all(self.is_near_chance(within) for _, within in self.within_sides)

    @property
    def is_clearly_different(self) -> bool:
        return self.verdict == Verdict.DIFFERENT and not self.barely_learned

    @property
    def is_flattered(self) -> bool:
        """Its only runs started from the same weights, so they look more alike than two seeds would."""
        return self.agreement.one_seed and started_alike(self.a.first, self.b.first)

    @property
    def within_sides(self) -> list[tuple[Group, float]]:
        """Each side whose noise is known, with the overlap between two of its runs."""
        sides = (self.a, self.agreement.within_a), (self.b, self.agreement.within_b)
        return [(side, float(within.mean())) for side, within in sides if within is not None]

    @property
    def overlap(self) -> float:
        return float(self.agreement.between.mean())

    @property
    def noise(self) -> float | None:
        """The overlap between seeds of the same side: of the steadier side, if one is much steadier."""
        return self.agreement.yardstick

    @property
    def sentence(self) -> Message:
        if self.lineage and self.effect is None:
            parent, child = (quoted(side.label) for side in self.lineage)
            found = Differences.WENT_ON(child=child, parent=parent, overlap=self.overlap)
        else:
            found = Differences.SHARE(both=listed_labels([self.a.label, self.b.label]), overlap=self.overlap)
        if self.effect is None:
            return paragraph(found, self.why_no_effect())
        return paragraph(found, self.noise_sentence(), self.conclusion(self.effect))

    def why_no_effect(self) -> Message:
        if self.different_texts:
            return Differences.NEW_TEXT() if self.lineage else Differences.TWO_TEXTS()
        if not self.has_noise:
            return Differences.EXACT() if self.is_exact else Differences.NO_NOISE()
        return paragraph(Differences.SAME_START() if self.is_flattered else "", runs_to_add([self]))

    def noise_sentence(self) -> Message:
        if self.agreement.steadier is not None:
            sides = sorted(self.within_sides, key=lambda each: -each[1])
            return paragraph(*(Differences.OF_ONE_SIDE(label=quoted(side.label), overlap=own) for side, own in sides))
        if self.a.is_mixed or self.b.is_mixed or any(run.is_resample for run in self.runs) != self.is_resampled:
            return Differences.OF_EITHER_SIDE(overlap=self.noise)
        return (Differences.OF_RESAMPLES if self.is_resampled else Differences.OF_SEEDS)(overlap=self.noise)

    def conclusion(self, effect: Estimate) -> Message:
        low, high = effect.interval
        if self.verdict == Verdict.DIFFERENT:
            return Differences.NEAR_CHANCE(chance=self.near.chance) if self.barely_learned else Differences.REAL()
        if self.verdict == Verdict.TOO_LITTLE_LEARNED:
            return Differences.UNSTEADY()
        if low > 0:
            return Differences.SMALL(points=100 * self.agreement.smallest_effect)
        return Differences.UNSURE() if high >= self.agreement.smallest_effect else Differences.NOISE()

    def by_frequency(self, overlaps: np.ndarray) -> dict[str, float]:
        """The mean of the examined words' overlaps, in bands of rank among the shared words."""
        ranks, size = self.near.examined + 1, len(self.near.shared)
        edges = [0, *(edge for edge in BAND_EDGES if NARROWEST_LAST_BAND * edge < size), size]
        bands = {f"{low + 1:,}–{high:,}": overlaps[(ranks > low) & (ranks <= high)] for low, high in pairwise(edges)}
        return {band: float(inside.mean()) for band, inside in bands.items() if len(inside)}

    def changed(self, count: int = 10, most: bool = True) -> list[ChangedWord]:
        """Up to `count` words that changed by more than chance allows, the most changed first; or the least changed.

        A word whose neighbours are random on both sides has not changed either, but tells nothing. So the least
        changed are those that agree across the sides, with what they lose to the change counted again.
        """
        change, between = self.agreement.change.round(DECIMALS), self.agreement.between
        if most:
            words = self.best(change, np.flatnonzero(change > self.agreement.by_chance), count, most_drift=True)
        else:
            steadiness = (between - change.clip(min=0)).round(DECIMALS)
            words = self.best(steadiness, np.arange(len(change)), count, most_drift=False)
        rows: list[ChangedWord] = []
        for word in words:
            in_a, in_b = self.near.usual(self.a.runs, word), self.near.usual(self.b.runs, word)
            rows.append({
                "word": self.near.shared[self.near.examined[word]],
                "change": float(change[word]),
                "overlap": float(between[word]),
                "shared": [each for each in in_a if each in in_b],
                "a_only": [each for each in in_a if each not in in_b],
                "b_only": [each for each in in_b if each not in in_a],
            })  # fmt: skip
        return rows

    def best(self, merit: np.ndarray, words: np.ndarray, count: int, most_drift: bool) -> np.ndarray:
        """The `count` examined words with most merit. Overlaps come in tenths, so a finer measure breaks the ties."""
        if len(words) > count > 0:
            words = words[merit[words] >= np.sort(merit[words])[-count]]
        drifted = drift(self.similarities(self.a, words), self.similarities(self.b, words))
        tie_break = -drifted if most_drift else drifted
        return words[np.lexsort((tie_break, -merit[words]))][:count]

    def similarities(self, side: Group, words: np.ndarray) -> np.ndarray:
        """[words, landmarks], summed over a side's runs."""
        asked, landmarks = self.near.words(words), self.near.shared[:LANDMARKS]
        total = np.zeros((len(asked), len(landmarks)), np.float32)
        for run in side.runs:
            total += run.vectors.unit(asked) @ run.vectors.unit(landmarks).T
        return total

    def to_dict(self) -> dict[str, object]:
        return {
            "a": self.a.label,
            "b": self.b.label,
            "overlap": self.overlap,
            "noise": self.noise,
            "verdict": self.verdict,
            "sentence": self.sentence,
            "a_runs": [run.id for run in self.a.runs],
            "b_runs": [run.id for run in self.b.runs],
            "within_a": mean(self.agreement.within_a),
            "within_b": mean(self.agreement.within_b),
            "chance": self.near.chance,
            "effect_interval": self.effect.interval if self.effect else None,
            "shared_words": len(self.near.shared),
            "most_changed": self.changed(),
        }


def runs_to_add(pairs: list[Pair]) -> Message:
    """What would give these pairs a verdict. A transformer or an import has no seeds to add."""
    if pairs[0].is_resampled:
        return Differences.FEW_RESAMPLES(runs=FEWEST_SEEDS)
    sides = {side.label: side for pair in pairs for side in (pair.a, pair.b)}
    short = [label for label, side in sides.items() if seed_matters(side.first) and len(side.runs) < FEWEST_SEEDS]
    if len(short) in (0, len(sides)):
        return Differences.FEW_SEEDS(runs=FEWEST_SEEDS)
    return Differences.FEW_SEEDS_OF(runs=FEWEST_SEEDS, labels=listed_labels(short))


def always_the_same(side: Group) -> bool:
    """It was counted here by one method with nothing random. Nobody knows how an import would vary."""
    return side.first.is_exact and not side.is_mixed


def started_alike(a: Run, b: Run) -> bool:
    """Whether most words had the same starting vector in both. That depends on the seed, `dim` and a word's row."""
    if a.start or b.start:
        return False  # their labels say what they started from
    if not (a.kind.has_training and b.kind.has_training) or (a.seed, a.config.dim) != (b.seed, b.config.dim):
        return False
    same_row = [ours == theirs for ours, theirs in zip(a.vectors.words, b.vectors.words, strict=False)]
    return sum(same_row) > len(same_row) / 2


def mean(values: np.ndarray | None) -> float | None:
    return None if values is None else float(values.mean())
