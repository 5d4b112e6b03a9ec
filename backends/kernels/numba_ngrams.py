"""The bookkeeping of subwords in compiled loops: words from their pieces, and the words' changes back to the pieces.

A word's *pieces* are rows of one table: a row of its own, and one for each n-gram. Those of word w are
`pieces[starts[w] : starts[w + 1]]`. The table is far larger than the cache, so rows are asked for before they are used.
"""

from typing import NamedTuple

import numpy as np

from backends.kernels.numba_arithmetic import LINE, Array, F, compiled
from backends.kernels.numba_cache import cached
from backends.kernels.simd import LANES, load, prefetch, store, total_of, zeros

END = -1  # of a chain
ROWS_AHEAD = 8  # about as many as memory delivers in the time that it takes to deliver one


class Makeup(NamedTuple):
    table: Array  # [words + filled buckets, the dimensions padded with zeros to whole cache lines]
    starts: Array  # [words + 1]
    pieces: Array


class Chains(NamedTuple):
    """For each piece in a round, the words that have it. A link holds one word, and leads to the link before."""

    rows: Array  # [links, of which the first few are filled] the distinct pieces
    last: Array  # [rows of the table] each piece's last link; END outside a round
    word: Array  # [links] the word's place in the round
    before: Array  # [links]


@compiled
def fetch(table: Array, row: int) -> None:
    for j in range(0, table.shape[1], LINE):
        prefetch(table, row, j)


@cached
def compose(makeup: Makeup, words: Array, vectors: Array) -> None:
    """vectors[i] = table[pieces of words[i]].mean(0)"""
    table, starts, pieces = makeup
    for i in range(len(words)):
        following = words[min(i + 1, len(words) - 1)]
        for row in pieces[starts[following] : starts[following + 1]]:
            fetch(table, row)
        rows = pieces[starts[words[i]] : starts[words[i] + 1]]
        for j in range(0, table.shape[1], LANES):
            total = zeros()
            for row in rows:
                total += load(table, row, j)
            store(vectors, i, j, total / len(rows))


@cached
def chain(makeup: Makeup, words: Array, chains: Chains) -> int:
    """Fill in the chains for these words, and return how many distinct pieces they have."""
    _, starts, pieces = makeup
    links = distinct = 0
    for i in range(len(words)):
        for row in pieces[starts[words[i]] : starts[words[i] + 1]]:
            chains.rows[distinct] = row  # kept only if it is new; a branch here could not be predicted
            distinct += chains.last[row] == END
            chains.word[links], chains.before[links] = i, chains.last[row]
            chains.last[row] = links
            links += 1
    return distinct


@cached
def hand_back(
    table: Array, rows: Array, chains: Chains, changes: Array, squares: Array, most_agreeing: float, total: Array
) -> None:
    """Add to each of these pieces the sum of its words' changes, damped if many of them agree.

    |sum|^2 / sum of |change|^2 counts the words that agree: it is n if n words make one and the same change, and about
    1 if their changes are unrelated. `squares` has each |change|^2, and `total` is one row to work in.
    """
    for k in range(len(rows)):
        fetch(table, rows[min(k + ROWS_AHEAD, len(rows) - 1)])
        row = rows[k]
        link = chains.last[row]
        chains.last[row] = END
        if chains.before[link] == END:  # most pieces have one word in a round
            add_row(table, row, changes, chains.word[link], F(1))
            continue
        apart = F(0)
        for j in range(0, table.shape[1], LANES):
            store(total, 0, j, zeros())
        while link != END:
            add_row(total, 0, changes, chains.word[link], F(1))
            apart += squares[chains.word[link]]
            link = chains.before[link]
        together = zeros()
        for j in range(0, table.shape[1], LANES):
            together += load(total, 0, j) * load(total, 0, j)
        allowed, square = F(most_agreeing) * apart, total_of(together)
        add_row(table, row, total, 0, allowed / square if square > allowed else F(1))


@compiled
def add_row(matrix: Array, row: int, source: Array, source_row: int, scale: np.float32) -> None:
    """matrix[row] += scale * source[source_row]"""
    for j in range(0, matrix.shape[1], LANES):
        store(matrix, row, j, load(matrix, row, j) + load(source, source_row, j) * scale)
