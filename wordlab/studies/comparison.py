"""Comparing groups of runs: whether they differ, by how much, and in which words."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from backends.settings import cores
from corpora.errors import WordlabError
from wordlab.analysis.agreement import FEWEST_SEEDS, SMALLEST_EFFECT, Agreement, agreement, pairwise_overlap
from wordlab.analysis.neighbours import nearest
from wordlab.storage.run import Run
from wordlab.studies.groups import Group, group, named
from wordlab.vectors import shared_words

NEIGHBOURS = 10
CANDIDATES = 10_000  # neighbours are sought among this many of the commonest shared words
COMMON, RARER = 5_000, 1_000  # words examined: all of the commonest, and an even sample of the rest
MOST_RUNS = 100


@dataclass(frozen=True)
class Neighbourhoods:
    """Each run's neighbours of the same words."""

    shared: list[str]
    examined: np.ndarray  # rows of `shared`
    of: dict[str, np.ndarray]  # by run: [examined, neighbours], rows of `shared`

    @classmethod
    def find(cls, runs: list[Run]) -> "Neighbourhoods":
        from threadpoolctl import threadpool_limits

        shared = shared_words([run.vectors for run in runs])
        if len(shared) < 4:
            raise WordlabError(f"These runs share only {len(shared)} words, too few to compare their neighbours.")
        rarer = np.unique(np.linspace(COMMON, len(shared) - 1, RARER * (len(shared) > COMMON), dtype=int))
        examined = np.concatenate([np.arange(min(COMMON, len(shared))), rarer])
        words, count = [shared[i] for i in examined], min(NEIGHBOURS, len(shared) // 4)

        def search(run: Run) -> np.ndarray:
            return nearest(run.vectors.unit(words), run.vectors.unit(shared[:CANDIDATES]), examined, count)

        with threadpool_limits(1), ThreadPoolExecutor(cores()) as pool:
            return cls(shared, examined, dict(zip([run.id for run in runs], pool.map(search, runs), strict=True)))

    @property
    def count(self) -> int:
        return next(iter(self.of.values())).shape[1]

    @property
    def chance(self) -> float:
        return self.count / (min(len(self.shared), CANDIDATES) - 1)

    def usual(self, side: Group, word: int) -> list[str]:
        """The neighbours that most of a group's runs give an examined word."""
        votes = Counter(row for run in side.runs for row in sorted(self.of[run.id][word]))
        return [self.shared[row] for row, _ in votes.most_common(self.count)]


@dataclass(frozen=True, repr=False)
class Pair:
    a: Group
    b: Group
    agreement: Agreement
    near: Neighbourhoods

    def __repr__(self) -> str:
        return self.sentence

    @property
    def verdict(self) -> str:
        return self.agreement.verdict

    @property
    def overlap(self) -> float:
        return float(self.agreement.between.mean())

    @property
    def noise(self) -> float | None:
        """The overlap between seeds of the same side."""
        return mean(self.agreement.within)

    @property
    def sentence(self) -> str:
        sides, shared = f"{self.a.label} and {self.b.label}", f"share {self.overlap:.0%} of their nearest neighbours"
        if self.a.first.kind == self.b.first.kind == "imported":
            return f"{sides} {shared}. Imported vectors have no seeds, so there is no noise to judge that against."
        if self.verdict == "too few seeds":
            start = " (flattered by their same starting weights)" * self.agreement.same_start
            return f"{sides} {shared}{start}, but it takes {FEWEST_SEEDS} seeds a side to tell that from noise."
        noise = f"they {shared}, against {self.noise:.0%} when only the seed changes"
        if self.verdict == "different":
            return f"{sides} really differ: {noise}."
        if self.agreement.change.mean() >= SMALLEST_EFFECT:
            return f"{sides} cannot be told apart with these seeds: {noise}. More seeds could settle it."
        return f"{sides} are as alike as two seeds: {noise}."

    def by_frequency(self) -> list[dict[str, Any]]:
        """Mean overlaps in bands of rank, commonest first."""
        ranks, size = self.near.examined + 1, len(self.near.shared)
        edges = [
            0,
            *(edge for edge in (10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000) if 1.3 * edge < size),
            size,
        ]
        series = {"between": self.agreement.between, "a": self.agreement.within_a, "b": self.agreement.within_b}
        return [
            {
                "band": f"{low + 1:,}–{high:,}",
                "series": name,
                "overlap": float(values[(ranks > low) & (ranks <= high)].mean()),
            }
            for low, high in pairwise(edges)
            for name, values in series.items()
            if values is not None
        ]

    def changed(self, count: int = 10, most: bool = True) -> list[dict[str, Any]]:
        """The words that changed most, or least, beyond their own noise.

        A word whose neighbours are random on both sides has not changed either, but tells nothing. So the least
        changed are those that agree across the sides, with what they lose to the change counted again.
        """
        change, between = self.agreement.change, self.agreement.between
        rows = []
        for i in np.argsort(-change if most else change.clip(min=0) - between, kind="stable")[:count]:
            a, b = (self.near.usual(side, i) for side in (self.a, self.b))
            rows.append({
                "word": self.near.shared[self.near.examined[i]],
                "change": float(change[i]),
                "overlap": float(between[i]),
                "shared": [word for word in a if word in b],
                "a_only": [word for word in a if word not in b],
                "b_only": [word for word in b if word not in a],
            })  # fmt: skip
        return rows

    def to_dict(self) -> dict[str, Any]:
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
            "effect_interval": self.agreement.interval,
            "shared_words": len(self.near.shared),
            "most_changed": self.changed(),
        }


@dataclass(frozen=True)
class Comparison:
    groups: list[Group] = field(repr=False)
    pairs: list[Pair]
    matrix: np.ndarray = field(repr=False)  # [runs, runs] mean overlap, group by group

    def to_dict(self) -> dict[str, Any]:
        return {"pairs": [pair.to_dict() for pair in self.pairs]}


def sides(runs: list[Run]) -> list[Group]:
    """The groups among these runs. A lone group is set against itself: batch against batch, or half against half."""
    groups = group(runs)
    if len(groups) > 1:
        return groups
    runs = groups[0].runs if groups else []
    if len(runs) < 2:
        raise WordlabError("A comparison needs at least two finished runs.")
    first = [run for run in runs if run.batch == runs[0].batch]
    if len({run.batch for run in runs}) != 2 or min(len(first), len(runs) - len(first)) < FEWEST_SEEDS:
        first = runs[: len(runs) // 2]
    return named([first, [run for run in runs if run not in first]])


def compare(groups: list[Group]) -> Comparison:
    runs = [run for each in groups for run in each.runs]
    if len(runs) > MOST_RUNS:
        raise WordlabError(f"That is {len(runs)} runs, and a comparison is limited to {MOST_RUNS}. Choose fewer.")
    near = Neighbourhoods.find(runs)
    table = pairwise_overlap([near.of[run.id] for run in runs])
    owner = np.repeat(np.arange(len(groups)), [len(each.runs) for each in groups])
    pairs = []
    for a, b in combinations(range(len(groups)), 2):
        both = np.flatnonzero((owner == a) | (owner == b))
        found = agreement(table[np.ix_(both, both)], owner[both] == a, [runs[i].seed for i in both])
        pairs.append(Pair(groups[a], groups[b], found, near))
    return Comparison(groups, pairs, table.mean(2))


def mean(values: np.ndarray | None) -> float | None:
    return None if values is None else float(values.mean())
