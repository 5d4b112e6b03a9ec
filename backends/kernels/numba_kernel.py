"""The NumPy step, compiled: one tile at a time, so that it stays in the processor's nearest cache.

Read `learn` beside `write_out` and `NumpyTrainer.step`, which the tests hold it to.
"""

from typing import NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from backends.kernels.simd import LANES, ROWS, add_block, add_lanes, copy_lanes, gather_block, prefetch
from backends.tiles.sampler import Array, Draw, round_up

F = np.float32

# Nothing here allocates, so Numba's reference counting is switched off: it would cost a seventh of the time.
compiled = numba.njit(
    nogil=True, cache=True, _nrt=False, forceinline=True, error_model="numpy", fastmath={"contract", "arcp"}
)
register_jitable(round_up)


class Model(NamedTuple):
    input: np.ndarray  # [vocabulary, width]: the dimensions, padded with zeros to whole cache lines
    output: np.ndarray
    input_damping: np.ndarray
    output_damping: np.ndarray
    nodes: np.ndarray  # the tree, for hierarchical softmax
    labels: np.ndarray
    band: np.ndarray  # [centres, span]
    noise_weight: float  # how many negatives of a pair each shared one stands for
    dim: int
    cbow: bool
    hierarchical: bool


class Desk(NamedTuple):
    """One thread's working space."""

    x: np.ndarray  # [span, width] the tile's input rows, for CBOW
    y: np.ndarray  # [outputs, width] its output rows
    pooled: np.ndarray  # [hidden, width]
    hidden: np.ndarray  # [hidden, width]
    across: np.ndarray  # [width, hidden]
    hidden_steps: np.ndarray  # [hidden, width]
    context: np.ndarray  # [hidden, span]
    average: np.ndarray  # [hidden]
    wanted: np.ndarray  # [centres, hidden]
    positive: np.ndarray  # [outputs, hidden]
    total: np.ndarray
    error: np.ndarray
    outputs: np.ndarray  # [outputs] rows of the output matrix
    next_outputs: np.ndarray
    place_of: np.ndarray  # [rows of the output matrix] where in `outputs` each was last put
    in_order: np.ndarray  # 0, 1, 2, ...
    ones: np.ndarray


@compiled
def learn(model: Model, desk: Desk, draw: Draw) -> None:
    centres, span = model.band.shape
    window = (span - centres) // 2
    x, y, pooled, hidden, across, hidden_steps, context, average, wanted, positive, total, error = desk[:12]
    outputs, next_outputs, place_of, in_order, ones = desk[12:]
    errors, positives, totals = error.reshape(error.size), positive.reshape(error.size), total.reshape(error.size)

    count = choose_outputs(model, draw, 0, outputs, place_of) if len(draw.starts) else 0
    for tile, start in enumerate(draw.starts):
        inputs, sentences = draw.ids[start : start + span], draw.sentences[start : start + span]
        if model.cbow:
            find_context(sentences, draw.reach[start + window :], context, average, wanted)
        else:
            for c in range(centres):
                for h in range(c, c + 2 * window + 1):
                    wanted[c, h] = model.band[c, h] * (sentences[h] == sentences[c + window])
        weigh(model, inputs[window:], wanted, place_of, positive[:count], total[:count])

        following = min(tile + 1, len(draw.starts) - 1)  # its rows are fetched while this tile's are updated
        next_inputs = draw.ids[draw.starts[following] :]
        next_count = choose_outputs(model, draw, following, next_outputs, place_of)

        gather(model.output, outputs[:count], y)
        if model.cbow:
            gather(model.input, inputs, x)
            multiply(pooled, in_order, average, context, x, span)
            gather_both_ways(pooled, in_order, hidden, across)
        else:
            gather_both_ways(model.input, inputs, hidden, across)

        multiply(error[:count], in_order, ones, y[:count], across, model.dim)  # the scores, for now
        rate = draw.rates[tile]
        for k in range(count * len(hidden)):
            errors[k] = rate * (positives[k] - totals[k] * sigmoid(errors[k]))

        add_rows(model.output, outputs, model.output_damping, error[:count], hidden, next_outputs)
        if model.cbow:
            multiply(hidden_steps, in_order, ones, error.T, y, count)
            add_rows(model.input, inputs, model.input_damping, context[:centres].T, hidden_steps, next_inputs)
        else:
            add_rows(model.input, inputs, model.input_damping, error[:count].T, y, next_inputs)
        outputs, next_outputs, count = next_outputs, outputs, next_count


@compiled
def find_context(sentences: Array, reach: Array, context: Array, average: Array, wanted: Array) -> None:
    """Which words are in each centre's window, and 1 / how many. An empty window predicts nothing."""
    window = (len(sentences) - len(wanted)) // 2
    context[:] = 0
    for c in range(len(wanted)):
        size, at = 0, c + window
        for i in range(at - window, at + window + 1):
            inside = (i != at) & (abs(i - at) <= reach[c]) & (sentences[i] == sentences[at])
            context[c, i] = inside
            size += inside
        average[c], wanted[c, c] = 1 / max(size, 1), size > 0


@compiled
def choose_outputs(model: Model, draw: Draw, tile: int, outputs: Array, place_of: Array) -> int:
    """Fill `outputs` with the tile's rows of the output matrix, and return their number, padded."""
    centres, span = model.band.shape
    targets, count = draw.ids[draw.starts[tile] + (span - centres) // 2 :][:centres], 0
    if model.hierarchical:
        for word in targets:
            for node in model.nodes[word]:
                if node < 0 or (0 <= place_of[node] < count and outputs[place_of[node]] == node):
                    break  # past the root, or at a node that is there already, as then are all above it
                outputs[count], place_of[node] = node, count
                count += 1
    else:
        for rows in targets, draw.noise[tile]:
            for row in rows:
                outputs[count] = row
                count += 1
    outputs[count : round_up(count, ROWS)] = 0
    return round_up(count, ROWS)


@compiled
def weigh(model: Model, targets: Array, wanted: Array, place_of: Array, positive: Array, total: Array) -> None:
    """Fill the two matrices that say what is learned."""
    positive[:], total[:] = 0, 0
    centres = len(wanted)
    for c in range(centres):
        if model.hierarchical:
            for depth, node in enumerate(model.nodes[targets[c]]):
                if node < 0:
                    break
                add_row(total, place_of[node], F(1), wanted, c)
                add_row(positive, place_of[node], F(model.labels[targets[c], depth]), wanted, c)
        else:
            add_row(total, c, F(1), wanted, c)
            add_row(positive, c, F(1), wanted, c)
            add_row(total, centres, F(model.noise_weight), wanted, c)
    for row in range(centres + 1, 0 if model.hierarchical else len(total)):  # each negative is weighed like the first
        add_row(total, row, F(1), total, centres)


@compiled
def add_row(target: Array, row: int, scale: np.float32, source: Array, source_row: int) -> None:
    for j in range(0, target.shape[1], LANES):
        add_lanes(target, row, scale, source, source_row, j)


@compiled
def gather(source: Array, rows: Array, copy: Array) -> None:
    for i, row in enumerate(rows):
        for j in range(0, source.shape[1], LANES):
            copy_lanes(copy, i, source, row, j)


@compiled
def gather_both_ways(source: Array, rows: Array, copy: Array, transposed: Array) -> None:
    for i in range(0, len(copy), LANES):
        for j in range(0, source.shape[1], LANES):
            gather_block(source, rows, copy, transposed, i, j)


@compiled
def multiply(target: Array, in_order: Array, scale: Array, a: Array, b: Array, depth: int) -> None:
    """target[:] = scale[:, None] * a[:, :depth] @ b[:depth]"""
    target[:] = 0
    for i in range(0, len(a), ROWS):
        for j in range(0, target.shape[1], LANES):
            add_block(target, in_order, scale, a, b, i, j, depth)


@compiled
def add_rows(weights: Array, rows: Array, damping: Array, a: Array, b: Array, next_rows: Array) -> None:
    """weights[rows] += damping[rows, None] * a @ b. Between blocks, so that the wait is hidden, ask for `next_rows`."""
    for i in range(0, len(a), ROWS):
        for j in range(0, weights.shape[1], LANES):
            for k in range(ROWS):
                prefetch(weights, next_rows[i + k], j)
            add_block(weights, rows, damping, a, b, i, j, a.shape[1])


@compiled
def sigmoid(score: np.float32) -> np.float32:
    """From a Padé approximation of tanh, within 0.0001. Unlike exp, the compiler can vectorise it."""
    x = min(max(score * F(0.5), F(-4.97)), F(4.97))
    s = x * x
    above = x * (F(135135) + s * (F(17325) + s * (F(378) + s)))
    return F(0.5) + F(0.5) * above / (F(135135) + s * (F(62370) + s * (F(3150) + s * F(28))))
