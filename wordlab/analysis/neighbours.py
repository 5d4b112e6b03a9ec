"""Nearest neighbours by cosine similarity, for many words at once."""

import numpy as np

FOLD = 16


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row scaled to length 1. A row of zeros stays one."""
    lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


def nearest(queries: np.ndarray, candidates: np.ndarray, own: np.ndarray, count: int) -> np.ndarray:
    """For each query, the `count` candidates with the largest dot product, in no order.

    `own` is each query's row among the candidates, which is left out; or any larger number if it has none.

    Selecting costs more than multiplying. So the scores are folded into columns and only the best of each column is
    ranked: the best `count` scores must lie in the `count` columns with the best tops.
    """
    size = len(candidates)
    fold = FOLD if size > 4 * FOLD * count else 1
    columns = -(-size // fold)
    transposed = np.zeros((candidates.shape[1], fold * columns), np.float32)
    transposed[:, :size] = candidates.T
    found, step = np.empty((len(queries), count), np.int32), 256
    buffer = np.empty((step, fold * columns), np.float32)
    for start in range(0, len(queries), step):
        mine = own[start : start + step]
        scores = np.matmul(queries[start : start + step], transposed, out=buffer[: len(mine)])
        scores[:, size:] = -np.inf
        scores[np.flatnonzero(mine < size), mine[mine < size]] = -np.inf
        tops = scores.reshape(len(mine), fold, columns).max(1)
        best_columns = np.argpartition(tops, -count, axis=1)[:, -count:]
        hopefuls = (best_columns[:, :, None] + columns * np.arange(fold)).reshape(len(mine), -1)
        best = np.argpartition(np.take_along_axis(scores, hopefuls, 1), -count, axis=1)[:, -count:]
        found[start : start + step] = np.take_along_axis(hopefuls, best, 1)
    return found


def overlap(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For each word, the share of its neighbours in `a` that it has in `b` too."""
    both = np.sort(np.hstack([a, b]), axis=1)
    return (both[:, 1:] == both[:, :-1]).sum(1) / a.shape[1]
