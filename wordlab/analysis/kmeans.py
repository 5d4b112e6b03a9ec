"""k-means for directions: each point belongs to the centre with which it has the largest cosine."""

import numpy as np

from wordlab.analysis.neighbours import unit_rows

MOST_ROUNDS = 25  # later rounds move only a few points on the borders
TRIALS = 4  # candidates for each new centre; the best of a few seldom lands on an outlier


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
