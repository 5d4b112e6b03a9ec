"""The matrix products of one small step: four hidden vectors against a list of rows.

Each docstring gives the NumPy equivalent. The four are written out, so that their sums stay in registers. Most loops
also take two rows or two pieces of a row at a time, `a` and `b`, because it takes eight sums in progress to keep the
multipliers busy. An odd one at the end is both `a` and `b`, and gets the same result twice.
"""

from typing import Any

import numba
import numpy as np

from backends.kernels.simd import LANES, load, load_quad, maximum, minimum, prefetch, store, sums, total_of, zeros

GROUP = 4  # hidden vectors in a step
LINE = 16  # float32 numbers in a cache line
Array = np.ndarray
F = np.float32

# Nothing here allocates, so Numba's reference counting is switched off: it would cost a seventh of the time.
OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "fastmath": {"contract", "arcp"}}
compiled = numba.njit(forceinline=True, **OPTIONS)


@compiled
def four(matrix: Array, row: int) -> tuple[Any, Any, Any, Any]:
    return matrix[row, 0], matrix[row, 1], matrix[row, 2], matrix[row, 3]


@compiled
def load_four(matrix: Array, j: int) -> tuple[Any, Any, Any, Any]:
    return load(matrix, 0, j), load(matrix, 1, j), load(matrix, 2, j), load(matrix, 3, j)


@compiled
def store_four(matrix: Array, j: int, first: Any, second: Any, third: Any, fourth: Any) -> None:
    store(matrix, 0, j, first)
    store(matrix, 1, j, second)
    store(matrix, 2, j, third)
    store(matrix, 3, j, fourth)


@compiled
def pool(hidden: Array, shares: Array, scale: Array, matrix: Array, rows: Array) -> None:
    """hidden[:] = scale[:, None] * shares.T @ matrix[rows]"""
    for j in range(0, hidden.shape[1], 2 * LANES):
        other = min(j + LANES, hidden.shape[1] - LANES)
        a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = zeros()
        for k in range(len(rows)):
            a, b = load(matrix, rows[k], j), load(matrix, rows[k], other)
            s0, s1, s2, s3 = four(shares, k)
            a0, a1, a2, a3 = a0 + a * s0, a1 + a * s1, a2 + a * s2, a3 + a * s3
            b0, b1, b2, b3 = b0 + b * s0, b1 + b * s1, b2 + b * s2, b3 + b * s3
        store_four(hidden, j, a0 * scale[0], a1 * scale[1], a2 * scale[2], a3 * scale[3])
        store_four(hidden, other, b0 * scale[0], b1 * scale[1], b2 * scale[2], b3 * scale[3])


@compiled
def score(scores: Array, matrix: Array, rows: Array, hidden: Array) -> None:
    """scores[:] = matrix[rows] @ hidden.T"""
    for k in range(0, len(rows), 2):
        other = min(k + 1, len(rows) - 1)
        a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = zeros()
        for j in range(0, hidden.shape[1], LANES):
            a, b = load(matrix, rows[k], j), load(matrix, rows[other], j)
            h0, h1, h2, h3 = load_four(hidden, j)
            a0, a1, a2, a3 = a0 + a * h0, a1 + a * h1, a2 + a * h2, a3 + a * h3
            b0, b1, b2, b3 = b0 + b * h0, b1 + b * h1, b2 + b * h2, b3 + b * h3
        store(scores, k, 0, sums(a0, a1, a2, a3))
        store(scores, other, 0, sums(b0, b1, b2, b3))


@compiled
def squared_lengths(hidden: Array) -> Any:
    """(hidden**2).sum(1)"""
    s0 = s1 = s2 = s3 = zeros()
    for j in range(0, hidden.shape[1], LANES):
        h0, h1, h2, h3 = load_four(hidden, j)
        s0, s1, s2, s3 = s0 + h0 * h0, s1 + h1 * h1, s2 + h2 * h2, s3 + h3 * h3
    return sums(s0, s1, s2, s3)


@compiled
def exchange(hidden: Array, error: Array, matrix: Array, rows: Array, damping: Array, coming: Array) -> None:
    """Step the rows, and replace the hidden vectors by their own steps. Both come from the old values:

    matrix[rows], hidden[:] = matrix[rows] + damping[:, None] * error @ hidden, error.T @ matrix[rows]

    This is the longest part of a step, so the `coming` rows are fetched meanwhile, a little at a time.
    """
    for j in range(0, hidden.shape[1], LANES):
        for k in range(len(coming)):
            prefetch(matrix, coming[k], j)
        h0, h1, h2, h3 = load_four(hidden, j)
        s0 = s1 = s2 = s3 = zeros()
        for k in range(len(rows)):
            e0, e1, e2, e3 = four(error, k)
            y = load(matrix, rows[k], j)
            s0, s1, s2, s3 = s0 + y * e0, s1 + y * e1, s2 + y * e2, s3 + y * e3
            store(matrix, rows[k], j, y + (h0 * e0 + h1 * e1 + h2 * e2 + h3 * e3) * damping[k])
        store_four(hidden, j, s0, s1, s2, s3)


@compiled
def add_rows(matrix: Array, rows: Array, damping: Array, shares: Array, steps: Array) -> None:
    """shares *= damping[:, None]; matrix[rows] += shares @ steps"""
    for k in range(len(rows)):
        store(shares, k, 0, load_quad(shares, k, 0) * damping[k])
    for k in range(0, len(rows), 2):
        other = min(k + 1, len(rows) - 1)
        row_a, row_b = rows[k], rows[other]
        a0, a1, a2, a3 = four(shares, k)
        b0, b1, b2, b3 = four(shares, other)
        for j in range(0, steps.shape[1], LANES):
            s0, s1, s2, s3 = load_four(steps, j)
            a = load(matrix, row_a, j) + s0 * a0 + s1 * a1 + s2 * a2 + s3 * a3
            b = load(matrix, row_b, j) + s0 * b0 + s1 * b1 + s2 * b2 + s3 * b3
            store(matrix, row_a, j, a)
            store(matrix, row_b, j, b)


@compiled
def hand_in(shared: Array, copy: Array, before: Array) -> None:
    """Add what a thread has changed in its copy of some rows, and give it a fresh copy.

    Threads that start from the same row tend to make the same correction, and the sum of those would overshoot. So
    the part of a change that the others have made meanwhile is left out.
    """
    for row in range(len(shared)):
        squares = products = zeros()
        for j in range(0, shared.shape[1], LANES):
            own_change = load(copy, row, j) - load(before, row, j)
            their_change = load(shared, row, j) - load(before, row, j)
            squares += own_change * own_change
            products += own_change * their_change
        square, product = total_of(squares), total_of(products)
        made_already = min(max(product / square, 0), 1) if square > 0 else 0
        for j in range(0, shared.shape[1], LANES):
            merged = load(shared, row, j) + (load(copy, row, j) - load(before, row, j)) * (1 - made_already)
            store(shared, row, j, merged)
            store(copy, row, j, merged)
            store(before, row, j, merged)


@compiled
def turn_into_errors(scores: Array, positive: Array, total: Array, rate: np.float32, rows: int) -> None:
    """scores[:rows] = rate * (positive[:rows] - total[:rows] * sigmoid(scores[:rows])), several rows to a register"""
    for k in range(0, rows, LANES // GROUP):
        store(scores, k, 0, (load(positive, k, 0) - load(total, k, 0) * sigmoid(load(scores, k, 0))) * rate)


@compiled
def sigmoid(scores: Any) -> Any:
    """(1 + tanh(scores / 2)) / 2, within 0.0001.

    Processors have no instruction for tanh, so this is Lambert's continued fraction for it, cut after seven terms.
    That reaches 1 at 4.97.
    """
    x = minimum(maximum(scores * 0.5, -4.97), 4.97)
    s = x * x
    above = (((s + 378) * s + 17325) * s + 135135) * x
    below = ((s * 28 + 3150) * s + 62370) * s + 135135
    return above / below * 0.5 + 0.5
