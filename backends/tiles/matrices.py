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

from backends.schedule import Leg, cuts
from backends.settings import Settings
from backends.tiles.sampler import Array, Draw, Sampler
from backends.tiles.tree import Tree
from corpora.corpus import Corpus


class Tiles(NamedTuple):
    inputs: Array  # [tiles, span] rows of the input matrix
    context: Array | None  # [tiles, centres, span] for CBOW: 1 where a word is in a centre's window
    outputs: Array  # [tiles, outputs] rows of the output matrix
    positive: Array  # [tiles, outputs, hidden]; there are `span` hidden vectors for skip-gram, `centres` for CBOW
    total: Array  # the same shape; for full softmax, [tiles, 1, hidden]
    rate: float


def write_out(sampler: Sampler, draw: Draw, chosen: slice) -> Tiles:
    settings, centres, window = sampler.settings, sampler.centres, sampler.settings.window
    at = draw.starts[chosen, None] + np.arange(sampler.span)
    inputs, sentences = draw.ids[at], draw.sentences[at]
    targets = inputs[:, window:-window]
    together = sentences[:, window:-window, None] == sentences[:, None, :]  # [tiles, centres, span]

    # wanted[t, c, h]: how often centre c should be predicted by hidden vector h
    if sampler.cbow:
        reached = sampler.windows.take(draw.reach[at[:, window:-window]] * centres + np.arange(centres), axis=0)
        context = (reached & together).astype(np.float32)
        pairs = (context @ np.ones(sampler.span, np.float32)).clip(max=1)[:, None, :]
        wanted = np.eye(centres, dtype=np.float32) * pairs
    else:
        context, wanted = None, together * sampler.band
        pairs = np.ones((1, centres), np.float32) @ wanted  # [tiles, 1, hidden]; quicker than sum

    if settings.objective == "negative":
        outputs = np.hstack([targets, draw.noise[chosen]])
        noise = np.repeat(pairs * (settings.negative / sampler.shared), sampler.shared, axis=1)
        positive, total = np.hstack([wanted, np.zeros_like(noise)]), np.hstack([wanted, noise])
    elif settings.objective == "hierarchical":
        outputs, visits, turns = paths(sampler.tree, targets)
        positive, total = turns @ wanted, visits @ wanted
    else:
        outputs, positive, total = targets, wanted, pairs
    return Tiles(inputs, context, outputs, positive, total, float(draw.rates[chosen].mean()))


def paths(tree: Tree, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each tile's distinct tree nodes; and as [tiles, nodes, centres], who visits them and who turns 1 there."""
    (tiles, centres), (size, depth) = targets.shape, tree.nodes.shape
    nodes = tree.nodes[targets]
    on_path = np.flatnonzero(nodes >= 0)
    tile, centre = np.divmod(on_path // depth, centres)
    keys, slot = distinct(tile * size + nodes.take(on_path))
    key_tile, key_node = np.divmod(keys, size)
    place = np.arange(len(keys)) - np.searchsorted(key_tile, np.arange(tiles))[key_tile]  # within its tile
    outputs = np.zeros((tiles, place.max() + 1), np.int32)
    outputs[key_tile, place] = key_node
    visits, turns = np.zeros((2, *outputs.shape, centres), np.float32)
    cells = (tile * outputs.shape[1] + place[slot]) * centres + centre
    visits.put(cells, 1)
    turns.put(cells, tree.labels[targets].take(on_path))
    return outputs, visits, turns


def distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """np.unique(values, return_inverse=True), but faster: each value carries its place through a plain sort."""
    packed = np.sort(values.astype(np.int64) << 24 | np.arange(len(values)))
    ascending = packed >> 24
    first = np.ones(len(values), bool)
    first[1:] = ascending[1:] != ascending[:-1]
    slot = np.empty_like(packed)
    slot[packed & 0xFFFFFF] = first.cumsum() - 1
    return ascending[first], slot


class TileTrainer:
    """Feeds tiles to `step`, from several threads that share the weights without locks, as word2vec's do."""

    def __init__(self, corpus: Corpus, settings: Settings, threads: int, centres: int = 0, step: int = 0) -> None:
        self.corpus, self.settings, self.threads = corpus, settings, threads
        # Measured sizes. A tree's paths make a tile several times larger, and most of a CBOW tile is zeros.
        usual_centres, usual_step = (12, 128) if settings.architecture == "cbow" else (20, 96)
        if settings.objective == "hierarchical":
            usual_centres, usual_step = 12, 48
        self.sampler, step = Sampler(corpus.counts, settings, centres or usual_centres), step or usual_step
        if settings.objective == "softmax":  # a step holds a score for every word
            step = int(np.clip(100_000 // len(corpus.words), 2, step))
        self.tiles_per_step = max(1, self.sampler.tiles_in_flight(step * threads) // threads)
        self.input_damping, self.output_damping = self.sampler.damping(self.tiles_per_step * threads)
        self.libraries = ThreadpoolController()
        # glibc returns freed memory to the system unless it has seen a larger block freed. Without this, every step
        # can fault its temporary arrays in again, and take three times as long.
        np.empty(30_000_000, np.uint8)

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
