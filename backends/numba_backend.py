"""word2vec compiled by Numba. This file sets a run up; the loops are in `kernels/numba_kernel.py`."""

from queue import SimpleQueue

import numpy as np

from backends.kernels.numba_arithmetic import LINE
from backends.kernels.numba_kernel import learn
from backends.kernels.numba_memory import INPUT, OUTPUT, Model, Workspace, aligned_zeros, workspace_for
from backends.schedule import Leg
from backends.settings import LARGE, Settings
from backends.tiles.damping import most_strain
from backends.tiles.sampler import Draw
from backends.tiles.shapes import loop_shape, round_up
from backends.tiles.trainers import DrawTrainer
from backends.trainer import Weights
from corpora.encoded.corpus import Corpus

# Most steps write to the same few rows: the commonest words, or the top of the tree. Cores that share rows mostly wait
# for each other, so each thread trains its own copy of those, and hands in its changes now and then.
COPIED_ROWS = 256
UNMERGED_TOKENS = 16_384  # of all threads together. With six times as many, the loss ends 1% higher
FEWEST_BETWEEN_MERGES = 2048  # tokens of one thread, or merging would take too much of its time


class NumbaTrainer(DrawTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        super().__init__(corpus, settings, settings.usable_threads, loop_shape(corpus.counts, settings))
        words, dim = weights.input.shape
        threads = self.threads.count
        worth_copying = threads > 1 and len(corpus.ids) >= LARGE
        self.copied = min(COPIED_ROWS, 2 * words) if worth_copying else 0
        self.rows = aligned_zeros(2 * words + threads * self.copied, round_up(dim, LINE))
        inputs, outputs = self.rows[INPUT : 2 * words : 2, :dim], self.rows[OUTPUT : 2 * words : 2, :dim]
        self.trained = Weights(inputs, outputs[::-1] if self.tree else outputs)  # elsewhere, the root is the last node
        self.trained.input[:], self.trained.output[:] = weights.input, weights.output

        self.seats = SimpleQueue[tuple[Model, Workspace]]()  # a thread takes one while it trains
        model = self.model()
        for thread in range(threads):
            own = model._replace(copy_start=2 * words + thread * self.copied)
            self.seats.put((own, workspace_for(own, dim)))
        self.learn(self.draw(Leg(0, 0, 0, 0, 0), (0, 0)))  # compile, or load the compiled code, before the clock starts

    def weights(self) -> Weights:
        return self.trained

    def learn(self, draw: Draw) -> None:
        model, work = self.seats.get()
        try:
            learn(model, work, draw)
        finally:
            self.seats.put((model, work))

    def model(self) -> Model:
        settings = self.settings
        paths, noise_weight = np.zeros((1, 1), np.int32), 0.0
        if self.tree:
            from_the_root = len(self.corpus.words) - 1 - self.tree.nodes
            paths = np.where(self.tree.nodes >= 0, 2 * from_the_root + self.tree.labels, -1)
        else:
            noise_weight = settings.negative / (self.shape.negatives // self.shape.sets)
        cbow = settings.architecture == "cbow"
        return Model(
            weights=self.rows,
            copied=self.copied,
            copy_start=0,
            between_merges=max(UNMERGED_TOKENS // self.threads.count, FEWEST_BETWEEN_MERGES) // self.shape.centres,
            paths=paths,
            shape=self.shape,
            noise_weight=noise_weight,
            most_strain=float(most_strain(settings)),
            cbow=cbow,
            # Skip-gram's shared negatives are noisy enough, so with them its windows are not left to chance as well.
            shrinks=cbow or self.tree is not None,
        )
