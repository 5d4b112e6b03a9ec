"""word2vec compiled by Numba. This file lays out the memory; the arithmetic is in `numba_kernel`."""

from queue import SimpleQueue

import numpy as np

from backends.kernels.numba_kernel import Desk, Model, learn
from backends.kernels.simd import ROWS
from backends.schedule import Leg
from backends.settings import LARGE, Settings
from backends.tiles.matrices import TileTrainer
from backends.tiles.sampler import Draw, round_up
from backends.trainer import Weights
from corpora.corpus import Corpus

LINE = 16  # float32 numbers in a cache line
PRIVATE_NODES, MERGE_EVERY = 255, 256  # the top of the tree; tiles


class NumbaTrainer(TileTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        # The hidden vectors must fill whole registers: one for each word of the span, or for CBOW each centre.
        margins, least = 2 * settings.window, 6 if settings.objective == "hierarchical" else 14
        centres = 14 if settings.architecture == "cbow" else round_up(least + margins, LINE) - margins
        super().__init__(corpus, settings, settings.threads, centres, step=1)
        sampler, size, hierarchical = self.sampler, len(corpus.words), settings.objective == "hierarchical"
        # Every tile writes to the top of the tree, and cores that share those rows mostly wait for each other.
        # So each thread gets a copy of them, in rows after the vocabulary's.
        worthwhile = self.threads > 1 and size > 16 * PRIVATE_NODES and len(corpus.ids) >= LARGE
        self.private = PRIVATE_NODES * (hierarchical and worthwhile)
        self.top = slice(size - 1 - self.private, size - 1)
        inputs, outputs = (matrix(size + self.threads * self.private, round_up(settings.dim, LINE)) for _ in range(2))
        inputs[:size, : settings.dim], outputs[:size, : settings.dim] = weights.input, weights.output
        self.trained = Weights(inputs[:size, : settings.dim], outputs[:size, : settings.dim])

        nodes, labels = (
            (sampler.tree.nodes, sampler.tree.labels)
            if hierarchical
            else (np.zeros((1, 1), np.int32), np.zeros((1, 1), np.int8))
        )
        damping = np.append(self.output_damping, np.tile(self.output_damping[self.top], self.threads))
        # Their steps are added up, damped as usual, but no further than to their average.
        self.merging = np.maximum(1 / self.threads, sampler.damping(MERGE_EVERY * self.threads)[1][self.top, None])
        self.places = SimpleQueue[tuple[Model, Desk, slice]]()
        for thread in range(self.threads):
            own = slice(size + thread * self.private, size + (thread + 1) * self.private)
            paths = (
                np.where(nodes >= self.top.start, nodes + (own.start - self.top.start), nodes)
                if self.private
                else nodes
            )
            model = Model(
                inputs, outputs, self.input_damping, damping, paths, labels, sampler.band,
                settings.negative / max(1, sampler.shared), settings.dim, sampler.cbow, hierarchical,
            )  # fmt: skip
            self.places.put((model, desk_for(model, sampler.shared), own))
        self.train_part(Leg(0, 0, 0, 0, 0), (0, 0))  # compile, or load the compiled code, before the clock starts

    def learn(self, draw: Draw) -> None:
        model, desk, own = place = self.places.get()
        step = MERGE_EVERY if self.private else 1 << 30
        for first in range(0, max(1, len(draw.starts)), step):
            part = slice(first, first + step)
            model.output[own] = before = model.output[self.top].copy()
            learn(model, desk, draw._replace(starts=draw.starts[part], noise=draw.noise[part], rates=draw.rates[part]))
            model.output[self.top] += (model.output[own] - before) * self.merging
        self.places.put(place)

    def weights(self) -> Weights:
        return self.trained


def matrix(rows: int, columns: int) -> np.ndarray:
    """Zeros that start on a cache line."""
    block = np.zeros(rows * columns + LINE, np.float32)
    first = -block.ctypes.data // 4 % LINE
    return block[first : first + rows * columns].reshape(rows, columns)


def desk_for(model: Model, shared: int) -> Desk:
    (centres, span), width = model.band.shape, model.input.shape[1]
    hidden = round_up(centres, LINE) if model.cbow else span
    outputs = round_up(centres * model.nodes.shape[1] + shared, ROWS)
    return Desk(
        x=matrix(span, width), y=matrix(outputs, width), pooled=matrix(hidden, width), hidden=matrix(hidden, width),
        across=matrix(width, hidden), hidden_steps=matrix(hidden, width), context=matrix(hidden, span),
        average=np.zeros(hidden, np.float32), wanted=matrix(centres, hidden),
        positive=matrix(outputs, hidden), total=matrix(outputs, hidden), error=matrix(outputs, hidden),
        outputs=np.zeros(outputs, np.int32), next_outputs=np.zeros(outputs, np.int32),
        place_of=np.full(len(model.output), -1, np.int32),
        in_order=np.arange(max(outputs, hidden), dtype=np.int32), ones=np.ones(max(outputs, hidden), np.float32),
    )  # fmt: skip
