"""Tiles written out as matrices, so that a training step is three small matrix products.

Each hidden vector (a context word's for skip-gram, a window's average for CBOW) is scored against each output vector
of its tile. `positive` counts how often that pair should score high, and `total` how often it is scored at all:

    loss = sum(total * softplus(score) - positive * score)

which is -log sigmoid(score) for each real pair and -log sigmoid(-score) for each other one.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from backends.sampler import Array, Draw, Sampler
from backends.schedule import Leg, cuts
from backends.settings import Settings
from backends.tree import Tree
from corpora.corpus import Corpus


class Tiles(NamedTuple):
    inputs: Array  # [tiles, span] rows of the input matrix
    context: Array | None  # [tiles, centres, span] for CBOW: 1 where a word is in a centre's window
    outputs: Array  # [tiles, columns] rows of the output matrix
    positive: Array  # [tiles, hidden, columns]; there are `span` hidden vectors for skip-gram, `centres` for CBOW
    total: Array  # the same shape; for full softmax, [tiles, hidden, 1]
    rate: float


def write_out(sampler: Sampler, draw: Draw, chosen: slice) -> Tiles:
    settings, centres, window = sampler.settings, sampler.centres, sampler.settings.window
    at = draw.starts[chosen, None] + np.arange(sampler.span)
    inputs, sentences = draw.ids[at], draw.sentences[at]
    targets = inputs[:, window:-window]
    together = sentences[:, :, None] == sentences[:, None, window:-window]  # [tiles, span, centres]

    # wanted[t, h, c]: how often hidden vector h should predict centre c
    if sampler.cbow:
        distance = np.abs(np.arange(sampler.span) - window - np.arange(centres)[:, None])
        reached = (distance > 0) & (distance <= draw.reach[at[:, window:-window, None]])
        context = (reached & together.mT).astype(np.float32)
        wanted = np.eye(centres, dtype=np.float32) * context.any(2, keepdims=True)
    else:
        context, wanted = None, together * sampler.band
    pairs = wanted @ np.ones((centres, 1), np.float32)  # a quicker sum

    if settings.objective == "negative":
        outputs = np.hstack([targets, draw.noise[chosen]])
        positive = np.zeros((*wanted.shape[:2], outputs.shape[1]), np.float32)
        positive[..., :centres] = wanted
        total = positive.copy()
        total[..., centres:] = pairs * (settings.negative / sampler.shared)
    elif settings.objective == "hierarchical":
        outputs, visits, turns = paths(sampler.tree, targets)
        positive, total = wanted @ turns, wanted @ visits
    else:
        outputs, positive, total = targets, wanted, pairs
    return Tiles(inputs, context, outputs, positive, total, float(draw.rates[chosen].mean()))


def paths(tree: Tree, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each tile's distinct tree nodes [tiles, columns]; and which each centre visits, and turns 1 at."""
    tiles, centres = targets.shape
    nodes = tree.nodes[targets]
    on_path = np.flatnonzero(nodes >= 0)
    centre = on_path // nodes.shape[2]  # counted through the tiles
    keys, slot = np.unique(centre // centres * len(tree.nodes) + nodes.take(on_path), return_inverse=True)
    tile, node = np.divmod(keys, len(tree.nodes))
    column = np.arange(len(keys)) - np.searchsorted(tile, np.arange(tiles))[tile]
    outputs = np.zeros((tiles, column.max() + 1), np.int32)
    outputs[tile, column] = node
    visits, turns = np.zeros((2, tiles, centres, outputs.shape[1]), np.float32)
    cells = centre * outputs.shape[1] + column[slot]
    visits.put(cells, 1)
    turns.put(cells, tree.labels[targets].take(on_path))
    return outputs, visits, turns


class TileTrainer:
    """Feeds tiles to `step`, from several threads that share the weights without locks, as word2vec's do."""

    def __init__(self, corpus: Corpus, settings: Settings, threads: int, centres: int = 24, step: int = 48) -> None:
        self.corpus, self.settings, self.threads = corpus, settings, threads
        self.sampler = Sampler(corpus.counts, settings, centres)
        if settings.objective == "softmax":  # a step holds a score for every word
            step = int(np.clip(100_000 // len(corpus.words), 2, step))
        self.tiles_per_step = max(1, self.sampler.tiles_in_flight(step * threads) // threads)
        self.input_damping, self.output_damping = self.sampler.damping(self.tiles_per_step * threads)
        self.libraries = ThreadpoolController()

    def train(self, leg: Leg) -> None:
        parts = pairwise(cuts(self.corpus, leg.start, leg.stop, self.threads))
        with self.libraries.limit(limits=1, user_api="blas"), ThreadPoolExecutor(self.threads) as pool:
            list(pool.map(partial(self.train_part, leg), parts))

    def train_part(self, leg: Leg, part: tuple[int, int]) -> None:
        ids, lengths = self.corpus.stretch(*part)
        sentences = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        rng = np.random.default_rng([leg.seed, part[0]])
        with np.errstate(all="ignore"):  # a run that overflows is the referee's to report
            self.learn(self.sampler.draw(ids, sentences, leg, partial(rng.random, dtype=np.float32)))

    def learn(self, draw: Draw) -> None:
        for first in range(0, len(draw.starts), self.tiles_per_step):
            self.step(write_out(self.sampler, draw, slice(first, first + self.tiles_per_step)))

    def step(self, tiles: Tiles) -> None:
        raise NotImplementedError
