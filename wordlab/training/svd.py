"""The strongest directions of a sparse table, worked out to the precision of its numbers.

A randomised SVD is quicker, but word counts have many directions of nearly equal strength. It mixes those up, and
up to four in ten of the words' neighbours then depend on its seed.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np

from backends.settings import cores

SMALL = 500  # columns; up to here, finding every direction is as quick as searching for a few
BLOCKS = 8  # fixed, so that the sums are rounded alike on any number of cores
TOLERANCE = 1e-4  # of each squared strength; asking for more changes no neighbour
NEGLIGIBLE = 1e-5  # of the largest; in float32, anything smaller is rounding


def factorise(table: Any, dim: int) -> np.ndarray:
    """A vector for each row: U √S of the truncated SVD, as word2vec's two matrices share each strength too."""
    rows, columns = table.shape
    if not table.nnz:
        return np.zeros((rows, dim))
    tall = (table if rows >= columns else table.T).tocsr()
    squares, directions = strongest_directions(tall, dim)
    usable = squares > NEGLIGIBLE**2 * squares[0]  # a table can have fewer directions than were asked for
    strengths = np.sqrt(np.where(usable, squares, 1))
    left = table @ directions / strengths if rows >= columns else directions
    vectors = left * np.sqrt(strengths) * usable

    # A word that none of these directions reach would otherwise point wherever rounding left it.
    lengths = np.linalg.norm(vectors, axis=1)
    vectors[lengths < NEGLIGIBLE * lengths.max()] = 0
    return vectors


def strongest_directions(tall: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest eigenvalues of tallᵀ tall, largest first, and their eigenvectors as columns."""
    size = tall.shape[1]
    if size <= max(SMALL, 3 * count):  # the search needs room for twice `count` vectors and more
        precise = tall.astype(np.float64)
        values, vectors = np.linalg.eigh((precise.T @ precise).toarray())
    else:
        values, vectors = search(tall, count)
    order = np.argsort(-values)[:count]
    return values[order], vectors[:, order]


def search(tall: Any, count: int) -> tuple[np.ndarray, np.ndarray]:
    """ARPACK's Lanczos method. Its time goes into multiplying by the table, which the cores share block by block."""
    from scipy.sparse.linalg import LinearOperator, eigsh
    from threadpoolctl import threadpool_limits

    size = tall.shape[1]
    first_rows = np.searchsorted(tall.indptr, np.arange(BLOCKS) * (tall.nnz // BLOCKS))  # equal work for each
    blocks = [tall[start:stop] for start, stop in pairwise([*first_rows, tall.shape[0]])]
    pairs = [(block.T, block) for block in blocks]
    start = np.random.default_rng(0).standard_normal(size, np.float32)  # any start leads to the same answer

    with threadpool_limits(1), ThreadPoolExecutor(cores()) as pool:

        def multiply(vector: np.ndarray) -> np.ndarray:
            return np.sum(list(pool.map(lambda pair: pair[0] @ (pair[1] @ vector), pairs)), axis=0)

        return eigsh(LinearOperator((size, size), multiply, dtype=np.float32), count, v0=start, tol=TOLERANCE)
