"""Training in compiled loops, four centres at a time, so that a step stays in the processor's nearest cache.

Every model is the same step on two short lists of rows. The four hidden vectors are pooled from the listed inputs,
and scored against the listed outputs. Only the listing differs:

                inputs              words to predict
    skip-gram   the centres         their windows
    CBOW        their windows       the centres

A word to predict is listed itself, beside the tile's negatives, or as the nodes of its path in the tree.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from backends.kernels import numba_arithmetic, simd
from backends.kernels.numba_arithmetic import (
    GROUP,
    OPTIONS,
    Array,
    F,
    add_rows,
    compiled,
    exchange,
    hand_in,
    pool,
    score,
    squared_lengths,
    turn_into_errors,
)
from backends.kernels.simd import load_quad, maximum, minimum, store, total_of
from backends.tiles import damping as damping_rule
from backends.tiles.damping import CBOW_PART, SHORTEST_SQUARE, damping
from backends.tiles.sampler import Draw, Shape

register_jitable(**OPTIONS)(damping)

INPUT, OUTPUT = 0, 1
TOKENS_BETWEEN_MERGES = 2048  # at 8192, twelve threads end 1% higher in loss
OWN_NODES = 6  # at the bottom of a path. Those above are shared by so many words that they are in the cache anyway


class Model(NamedTuple):
    weights: Array  # [all rows, the dimensions padded with zeros to whole cache lines]; `row_of` gives the layout
    copied: int  # how many of the first rows this thread has its own copy of
    copy_start: int
    paths: Array  # [vocabulary, longest path] 2 * node + turn, and then -1; for hierarchical softmax
    shape: Shape
    noise_weight: float  # how many of a prediction's own negatives each shared one stands for
    most_strain: float
    cbow: bool
    shrinks: bool  # whether windows shrink as drawn, or each word counts by its chance of being reached


class Listing(NamedTuple):
    """The distinct rows that a step uses as inputs, or as outputs."""

    rows: Array  # [room]
    total: Array  # [room, GROUP] how often a row goes into each hidden vector, or is scored against it
    positive: Array  # [room, GROUP] how often that should score high
    damping: Array  # [room]
    place_of: Array  # [all rows] where in the list each was last put


class Workspace(NamedTuple):
    """One thread's own memory."""

    inputs: Listing
    outputs: Listing
    counts_for: Array  # [GROUP + 2 * window, GROUP] what each word of the span counts for, if in each centre's window
    edges: Array  # [2, GROUP] the places just outside each window
    windows: Array  # the same, but 0 where a word is not in the window
    centres: Array  # [GROUP, GROUP] 1 on the diagonal
    scale: Array  # [GROUP] what turns each sum of inputs into its hidden vector
    predictions: Array  # [1, GROUP] how many words each hidden vector predicts
    hidden: Array  # [GROUP, the dimensions in whole registers]
    error: Array  # [room, GROUP]
    coming: Array  # rows that the next tile will need
    before: Array  # the copied rows as they were at the last merge


@compiled
def row_of(model: Model, side: int, number: int) -> np.uintp:
    """Where a word's or a node's vector is. Inputs and outputs take turns, so that the busiest of both come first."""
    row = 2 * number + side
    return np.uintp(row + model.copy_start if row < model.copied else row)


@compiled
def learn_tiles(model: Model, work: Workspace, draw: Draw) -> None:
    steps = model.shape.centres // GROUP
    shared, copy = model.weights[: model.copied], model.weights[model.copy_start :]
    between_merges = TOKENS_BETWEEN_MERGES // model.shape.centres
    hand_in(shared, copy, work.before)
    for tile in range(len(draw.starts)):
        coming = list_coming(model, draw, min(tile + 1, len(draw.starts) - 1), work.coming)
        share = coming // steps + 1
        for number in range(steps):
            first = draw.starts[tile] + number * GROUP
            low, high = find_windows(model, work, draw, first)
            centres = draw.ids[first + model.shape.window :]
            around, windows = draw.ids[first + low :], work.windows[low:high]
            negatives = draw.negatives[tile, number % model.shape.sets :: model.shape.sets]
            if model.cbow:
                inputs = list_words(model, work.inputs, INPUT, around, windows)
                outputs = list_outputs(model, work, centres, work.centres, negatives)
            else:
                inputs = list_words(model, work.inputs, INPUT, centres, work.centres)
                outputs = list_outputs(model, work, around, windows, negatives)
            step(model, work, inputs, outputs, draw.rates[tile], work.coming[number * share : coming][:share])
        if (tile + 1) % between_merges == 0:
            hand_in(shared, copy, work.before)
    hand_in(shared, copy, work.before)


@compiled
def step(model: Model, work: Workspace, input_count: int, output_count: int, rate: np.float32, coming: Array) -> None:
    """Read this beside `NumpyTrainer.step`."""
    inputs, outputs = work.inputs.rows[:input_count], work.outputs.rows[:output_count]
    pool(work.hidden, work.inputs.total, work.scale, model.weights, inputs)
    score(work.error, model.weights, outputs, work.hidden)
    turn_into_errors(work.error, work.outputs.positive, work.outputs.total, rate, output_count)
    damp(model, work, input_count, output_count)
    exchange(work.hidden, work.error, model.weights, outputs, work.outputs.damping, coming)
    add_rows(model.weights, inputs, work.inputs.damping, work.inputs.total, work.hidden)


@compiled
def find_windows(model: Model, work: Workspace, draw: Draw, first: int) -> tuple[int, int]:
    """Fill in the four windows of the span that starts at `first`, and return the part of it that they cover."""
    sentences = draw.sentences[first:]
    lowest, highest = len(work.windows), 0
    for c in range(GROUP):
        centre = c + model.shape.window
        reach = draw.reach[first + centre] if model.shrinks else model.shape.window
        low, high = centre - reach, centre + reach
        while sentences[low] != sentences[centre]:
            low += 1
        while sentences[high] != sentences[centre]:
            high -= 1
        size = high - low
        work.edges[0, c], work.edges[1, c] = low - 1, high + 1
        work.centres[c, c] = min(size, 1)  # an empty window predicts nothing
        work.scale[c] = F(1) / F(max(size, 1)) if model.cbow else F(1)
        lowest, highest = min(lowest, low), max(highest, high)

    before, after = load_quad(work.edges, 0, 0), load_quad(work.edges, 1, 0)
    sizes = before * 0
    for i in range(lowest, highest + 1):
        inside = minimum(maximum(minimum(before * -1 + i, after - i), 0), 1)  # 1 between the edges, otherwise 0
        weights = inside * load_quad(work.counts_for, i, 0)
        store(work.windows, i, 0, weights)
        sizes += weights
    store(work.predictions, 0, 0, minimum(sizes, 1) if model.cbow else sizes)
    return lowest, highest + 1


@compiled
def put(listing: Listing, count: int, row: int, total: simd.Vector, positive: simd.Vector) -> int:
    """List a row with these weights or, if it is there already, add them to its own. Returns the new count."""
    place = listing.place_of[row]
    if place < count and listing.rows[place] == row:
        store(listing.total, place, 0, load_quad(listing.total, place, 0) + total)
        store(listing.positive, place, 0, load_quad(listing.positive, place, 0) + positive)
        return count
    listing.rows[count], listing.place_of[row] = row, count
    store(listing.total, count, 0, total)
    store(listing.positive, count, 0, positive)
    return count + 1


@compiled
def list_words(model: Model, listing: Listing, side: int, words: Array, weights: Array) -> int:
    count = 0
    for i in range(len(weights)):
        weight = load_quad(weights, i, 0)
        count = put(listing, count, row_of(model, side, words[i]), weight, weight)
    return count


@compiled
def list_outputs(model: Model, work: Workspace, words: Array, weights: Array, negatives: Array) -> int:
    if len(negatives):
        count = list_words(model, work.outputs, OUTPUT, words, weights)
        weight = load_quad(work.predictions, 0, 0) * model.noise_weight
        for k in range(len(negatives)):
            count = put(work.outputs, count, row_of(model, OUTPUT, negatives[k]), weight, weight * 0)
        return count
    count = 0
    for i in range(len(weights)):
        weight = load_quad(weights, i, 0)
        for stop in model.paths[words[i]]:
            if stop < 0:
                break
            count = put(work.outputs, count, row_of(model, OUTPUT, stop // 2), weight, weight * (stop % 2))
    return count


@compiled
def damp(model: Model, work: Workspace, input_count: int, output_count: int) -> None:
    """Read this beside `strain` and `TileTrainer.rates`. Steps this small need no steady damping."""
    most = F(model.most_strain)
    squares = squared_lengths(work.hidden) + SHORTEST_SQUARE
    on_hidden = squares * 0
    for k in range(output_count):
        error = load_quad(work.error, k, 0)
        on_pairs = maximum(error, error * -1) * squares
        on_hidden += on_pairs
        work.outputs.damping[k] = damping(total_of(on_pairs), most)
    if model.cbow:
        on_hidden = on_hidden * CBOW_PART
    for k in range(input_count):
        work.inputs.damping[k] = damping(total_of(load_quad(work.inputs.total, k, 0) * on_hidden), most)


@compiled
def list_coming(model: Model, draw: Draw, tile: int, rows: Array) -> int:
    """Fill `rows` with those that a tile brings in anew, and return how many they are."""
    first = draw.starts[tile] + 2 * model.shape.window
    count = 0
    for word in draw.ids[first : first + model.shape.centres]:
        rows[count] = row_of(model, INPUT, word)
        count += 1
        if model.shape.negatives:
            rows[count] = row_of(model, OUTPUT, word)
            count += 1
        else:
            for stop in model.paths[word, :OWN_NODES]:
                rows[count] = row_of(model, OUTPUT, max(0, stop // 2))
                count += 1
    for word in draw.negatives[tile]:
        rows[count] = row_of(model, OUTPUT, word)
        count += 1
    return count


def cached_with(*sources: Path) -> Callable[[Model, Workspace, Draw], object]:
    """Numba's cache watches only this file. It also tells closures apart, so the other files' digest goes into one."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()

    def learn(model: Model, work: Workspace, draw: Draw) -> int:
        learn_tiles(model, work, draw)
        return len(digest)

    return numba.njit(cache=True, **OPTIONS)(learn)


learn = cached_with(*(Path(str(module.__file__)) for module in (simd, numba_arithmetic, damping_rule)))
