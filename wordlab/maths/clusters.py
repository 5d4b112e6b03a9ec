"""Clusters of words, each named by its own words."""

import math
from collections.abc import Container
from dataclasses import dataclass

import numpy as np

from corpora.wording import with_commas
from wordlab.maths.messages import Clusters
from wordlab.maths.neighbours import unit_rows
from wordlab.vectors import Vectors

NAME_WORDS = 3
CORE_WORDS = 10  # a cluster is judged by its most typical words, which are those that a reader sees
CLEAREST_AMONG = 2000  # the commonest words: their vectors are the best trained, and a reader knows them
MOST_CLUSTERS = 40  # more would not fit a map as names
FAMILIARITY = 0.1  # a word that is e times rarer must be this much nearer to the centre, in cosine, to name a cluster
GRAMMAR_WORDS = 4  # times the root of the number of words. Words commoner than this rank make poor names
CHANCE_CLUSTERS = 30  # at least so many are made from shuffled vectors, to see how much their clarity varies

MOST_ROUNDS = 25  # later rounds move only a few points on the borders
TRIALS = 4  # candidates for each new centre; the best of a few seldom lands on an outlier


@dataclass(frozen=True)
class Cluster:
    words: list[str]  # the most typical first: near the centre, and common
    clarity: float  # the mean cosine between the most typical, once the mean of all words is taken away
    is_clear: bool = True  # or else it holds the words of all the clusters that are too loose to name

    @property
    def name(self) -> str:
        return with_commas(self.words[:NAME_WORDS]) if self.is_clear else Clusters.OTHERS()


def cluster_count(words: int) -> int:
    """The usual rule of thumb, the root of half the points."""
    return max(1, min(MOST_CLUSTERS, round(math.sqrt(words / 2))))


def described(words: list[str], units: np.ndarray, labels: np.ndarray, last: Container[str] = ()) -> list[Cluster]:
    """A cluster for each label in turn. `words` has the commonest first, and `units` is from `centred_units`.

    The words in `last` come last, wherever they lie.
    """
    centrality = np.einsum("wd,wd->w", units, centres_of(units, labels)[labels])
    ranks = np.arange(1, len(words) + 1)
    best_rank = GRAMMAR_WORDS * math.sqrt(len(words))
    dullness = np.abs(np.log(ranks / best_rank))  # of a word that is too rare, or too common
    typical_first = np.lexsort((FAMILIARITY * dullness - centrality, [word.lower() in last for word in words]))
    clusters = []
    for label in range(labels.max() + 1):
        rows = typical_first[labels[typical_first] == label]
        clusters.append(Cluster([words[row] for row in rows], mean_cosine(units[rows[:CORE_WORDS]])))
    return clusters


def mean_cosine(units: np.ndarray) -> float:
    if len(units) < 2:
        return 0.0
    return float((units @ units.T)[np.triu_indices(len(units), 1)].mean())


def chance_clarities(words: list[str], units: np.ndarray, count: int) -> np.ndarray:
    """The clarity of clusters where there are none: each column of `units` is shuffled between the words."""
    rng, clarities = np.random.default_rng(0), []
    for _ in range(math.ceil(CHANCE_CLUSTERS / count)):
        shuffled = centred_units(rng.permuted(units, axis=0))
        clarities += [cluster.clarity for cluster in described(words, shuffled, kmeans(shuffled, count))]
    return np.array(clarities)


def clearest_clusters(vectors: Vectors, words: list[str], count: int, size: int) -> list[Cluster]:
    """Up to `count` tight clusters among the commonest of `words`, each cut to its `size` most typical words."""
    words = words[:CLEAREST_AMONG]
    if not words:
        return []
    units = centred_units(vectors.unit(words))
    clusters = described(words, units, kmeans(units, cluster_count(len(words))))
    clusters.sort(key=lambda cluster: (len(cluster.words) < size, -cluster.clarity))
    return [Cluster(cluster.words[:size], cluster.clarity) for cluster in clusters[:count]]


def centred_units(matrix: np.ndarray) -> np.ndarray:
    """Word vectors all lean one way, most after short training. Without that lean, their differences show."""
    units = unit_rows(matrix)
    return unit_rows(units - units.mean(0)).astype(np.float32)


def kmeans(units: np.ndarray, count: int) -> np.ndarray:
    """Each row's cluster, numbered from 0 without gaps. There are fewer than `count` if too few rows differ."""
    centres = spread_centres(units, count)
    labels = np.full(len(units), -1)
    for _ in range(MOST_ROUNDS):
        before = labels
        _, labels = np.unique((units @ centres.T).argmax(1), return_inverse=True)
        if np.array_equal(before, labels):
            break
        centres = centres_of(units, labels)
    return labels


def centres_of(units: np.ndarray, labels: np.ndarray) -> np.ndarray:
    is_member = labels == np.arange(labels.max() + 1)[:, None]  # [clusters, rows]
    return unit_rows(is_member.astype(np.float32) @ units)


def spread_centres(units: np.ndarray, count: int) -> np.ndarray:
    """k-means++ (Arthur and Vassilvitskii 2007): the further a row is from all centres, the likelier it is the next."""
    rng = np.random.default_rng(0)
    chosen = [0]
    distances = 1 - units @ units[0]
    while len(chosen) < count:
        weights = np.maximum(distances, 0).astype(float)
        if not weights.any():
            break
        candidates = rng.choice(len(units), TRIALS, p=weights / weights.sum())
        outcomes = np.minimum(distances, 1 - units[candidates] @ units.T)  # [candidates, rows]
        best = outcomes.sum(1).argmin()
        chosen.append(candidates[best])
        distances = outcomes[best]
    return units[chosen]
