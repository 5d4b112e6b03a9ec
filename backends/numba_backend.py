"""The NumPy step, compiled: one tile at a time, so that it stays in the processor's nearest cache.

Read it beside `write_out` and `NumpyTrainer.step`, which the tests hold it to.
"""

from typing import NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from backends.sampler import Array, Draw, round_up
from backends.schedule import Leg
from backends.settings import Settings
from backends.simd import LANES, ROWS, add_block, copy_block, gather_block, prefetch
from backends.tiles import TileTrainer
from backends.trainer import Weights
from corpora.corpus import Corpus

LINE = 16  # float32 numbers in a cache line
F = np.float32

compiled = numba.njit(nogil=True, cache=True, error_model="numpy", fastmath={"contract", "reassoc", "arcp", "nsz"})
inlined = numba.njit(inline="always")
register_jitable(round_up)


class Model(NamedTuple):
    input: np.ndarray  # [vocabulary, dim padded with zeros to whole cache lines]
    output: np.ndarray
    input_damping: np.ndarray
    output_damping: np.ndarray
    nodes: np.ndarray  # the tree, for hierarchical softmax
    labels: np.ndarray
    band: np.ndarray  # [span, centres]
    noise_weight: float  # how many negatives of a pair each shared one stands for
    dim: int
    cbow: bool
    hierarchical: bool


class NumbaTrainer(TileTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        super().__init__(corpus, settings, settings.threads, centres=16, step=1)
        sampler, hierarchical = self.sampler, settings.objective == "hierarchical"
        matrices = aligned(2 * len(corpus.words) * round_up(settings.dim, LINE)).reshape(2, len(corpus.words), -1)
        matrices[0, :, : settings.dim], matrices[1, :, : settings.dim] = weights.input, weights.output
        self.model = Model(
            matrices[0], matrices[1], self.input_damping, self.output_damping,
            sampler.tree.nodes if hierarchical else np.zeros((1, 1), np.int32),
            sampler.tree.labels if hierarchical else np.zeros((1, 1), np.int8),
            sampler.band, settings.negative / max(1, sampler.shared), settings.dim, sampler.cbow, hierarchical,
        )  # fmt: skip
        self.train_part(Leg(0, 0, 0, 0, 0), (0, 0))  # compile, or load the compiled code, before the clock starts

    def learn(self, draw: Draw) -> None:
        learn(self.model, draw)

    def weights(self) -> Weights:
        return Weights(self.model.input[:, : self.settings.dim], self.model.output[:, : self.settings.dim])


@register_jitable
def aligned(size: int) -> np.ndarray:
    """Zeros that start on a cache line. Called from Python, NumPy allocates them, and asks for huge pages."""
    block = np.zeros(size + LINE, F)
    first = (LINE - np.int64(block.ctypes.data) // 4) % LINE
    return block[first : first + size]


@compiled
def learn(model: Model, draw: Draw) -> None:
    (span, centres), width = model.band.shape, model.input.shape[1]
    window = (span - centres) // 2
    height = round_up(centres, ROWS) if model.cbow else span  # hidden vectors
    most = round_up(centres * model.nodes.shape[1] + draw.noise.shape[1], LINE)  # columns

    x, y = aligned(span * width).reshape(span, width), aligned(most * width).reshape(most, width)
    hidden = aligned(height * width).reshape(height, width) if model.cbow else x
    hidden_steps = aligned(height * width).reshape(height, width)
    context, average = np.zeros((height, span), F), np.zeros(height, F)
    flat_y, flat_positive, flat_total, flat_error = [aligned(most * n) for n in (width, height, height, height)]
    outputs, next_outputs = np.zeros(most, np.int32), np.zeros(most, np.int32)
    column_of = np.full(len(model.output), -1, np.int32)
    in_order, ones = np.arange(max(span, most), dtype=np.int32), np.ones(max(span, most), F)

    columns = choose_outputs(model, draw, 0, outputs, column_of) if len(draw.starts) else 0
    for tile, start in enumerate(draw.starts):
        inputs, sentences = draw.ids[start : start + span], draw.sentences[start : start + span]
        y_transposed = flat_y[: width * columns].reshape(width, columns)
        positive = flat_positive[: height * columns].reshape(height, columns)
        total = flat_total[: height * columns].reshape(height, columns)
        error = flat_error[: height * columns].reshape(height, columns)
        if model.cbow:
            find_context(sentences, draw.reach[start + window :], centres, context, average)
        weigh(model, inputs, sentences, average, column_of, positive, total)

        following = min(tile + 1, len(draw.starts) - 1)  # its rows are fetched while this tile's are updated
        next_inputs = draw.ids[draw.starts[following] :]
        next_columns = choose_outputs(model, draw, following, next_outputs, column_of)

        for d in range(0, width, LANES):
            for i in range(span):
                copy_block(model.input, inputs[i], x, i, d)
            for i in range(0, columns, LANES):
                gather_block(model.output, outputs, y, y_transposed, i, d)
        if model.cbow:
            multiply(hidden, in_order, average, context, x, span)

        multiply(error, in_order, ones, hidden, y_transposed, model.dim)  # the scores, for now
        rate = draw.rates[tile]
        for k in range(height * columns):
            flat_error[k] = rate * (flat_positive[k] - flat_total[k] * sigmoid(flat_error[k]))

        add_rows(model.output, outputs, model.output_damping, error.T, hidden, next_outputs)
        if model.cbow:
            multiply(hidden_steps, in_order, ones, error, y, columns)
            add_rows(model.input, inputs, model.input_damping, context.T, hidden_steps, next_inputs)
        else:
            add_rows(model.input, inputs, model.input_damping, error, y, next_inputs)
        outputs, next_outputs, columns = next_outputs, outputs, next_columns


@inlined
def find_context(sentences: Array, reach: Array, centres: int, context: Array, average: Array) -> None:
    """Which words are in each centre's window, and 1 / how many; 0 for an empty one."""
    window = (len(sentences) - centres) // 2
    context[:] = 0
    for c in range(centres):
        size, at = 0, c + window
        for i in range(at - reach[c], at + reach[c] + 1):
            inside = (i != at) & (sentences[i] == sentences[at])
            context[c, i] = inside
            size += inside
        average[c] = min(size, 1) / max(size, 1)


@inlined
def choose_outputs(model: Model, draw: Draw, tile: int, outputs: Array, column_of: Array) -> int:
    """Fill `outputs` with the tile's rows of the output matrix, and return their number, padded."""
    span, centres = model.band.shape
    targets, columns = draw.ids[draw.starts[tile] + (span - centres) // 2 :][:centres], 0
    if model.hierarchical:
        for word in targets:
            for node in model.nodes[word]:
                if node < 0 or (0 <= column_of[node] < columns and outputs[column_of[node]] == node):
                    break  # the root, or a node that is there already, as then are all above it
                outputs[columns], column_of[node] = node, columns
                columns += 1
    else:
        for rows in targets, draw.noise[tile]:
            for row in rows:
                outputs[columns] = row
                columns += 1
    outputs[columns : round_up(columns, LINE)] = 0
    return round_up(columns, LINE)


@inlined
def weigh(
    model: Model, inputs: Array, sentences: Array, average: Array, column_of: Array, positive: Array, total: Array
) -> None:
    """Fill the two matrices that say what is learned."""
    span, centres = model.band.shape
    window = (span - centres) // 2
    positive[:], total[:] = 0, 0
    for h in range(len(total)):
        pairs = F(0)
        for c in range(h if model.cbow else max(0, h - 2 * window), min(h + 1, centres)):
            wanted = F(average[c] > 0) if model.cbow else model.band[h, c] * (sentences[h] == sentences[c + window])
            pairs += wanted
            if model.hierarchical:
                word = inputs[c + window]
                for depth in range(model.nodes.shape[1]):
                    if model.nodes[word, depth] < 0:
                        break
                    column = column_of[model.nodes[word, depth]]
                    positive[h, column] += wanted * model.labels[word, depth]
                    total[h, column] += wanted
            else:
                positive[h, c] = total[h, c] = wanted
        if not model.hierarchical:
            total[h, centres:] = pairs * F(model.noise_weight)


@inlined
def multiply(target: Array, in_order: Array, scale: Array, a: Array, b: Array, depth: int) -> None:
    """target[:] = scale[:, None] * a[:, :depth] @ b[:depth]"""
    target[:] = 0
    for i in range(0, len(a), ROWS):
        for j in range(0, target.shape[1], LANES):
            add_block(target, in_order, scale, a, b, i, j, depth)


@inlined
def add_rows(matrix: Array, rows: Array, damping: Array, a: Array, b: Array, next_rows: Array) -> None:
    """matrix[rows] += damping[rows, None] * a @ b. Between blocks, so that the wait is hidden, ask for `next_rows`."""
    for i in range(0, len(a), ROWS):
        for j in range(0, matrix.shape[1], LANES):
            for k in range(ROWS):
                prefetch(matrix, next_rows[i + k], j)
            add_block(matrix, rows, damping, a, b, i, j, a.shape[1])


@inlined
def sigmoid(score: np.float32) -> np.float32:
    """From a Padé approximation of tanh, within 0.0001. Unlike exp, the compiler can vectorise it."""
    x = min(max(score * F(0.5), F(-4.97)), F(4.97))
    s = x * x
    above = x * (F(135135) + s * (F(17325) + s * (F(378) + s)))
    return F(0.5) + F(0.5) * above / (F(135135) + s * (F(62370) + s * (F(3150) + s * F(28))))
