"""Every random choice in training, and the damping rule. All back ends but Gensim are only arithmetic on its draws.

A *tile* is a few dozen consecutive centre words, the span of context around them, and negatives that they share.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np

from backends.schedule import Leg
from backends.settings import LARGE, Settings
from backends.tiles.tree import Tree

Array = Any  # NumPy's or PyTorch's: `draw` uses only what they have in common, so it runs on a GPU too

STALE_PAIRS = 48  # the most steps that one row can safely take at once, all computed from its old value
DAMPED_SHARE = 0.3  # of the tokens; steps are made small enough to leave the rest undamped
FEWEST_STEPS = 1000, 4000  # in a run, for damped rows to converge; more with a tree, whose top is always damped


def keep_chance(counts: np.ndarray, sample: float) -> np.ndarray:
    """The chance that subsampling keeps each word: the formula of word2vec's code, and of gensim."""
    ratio = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return np.minimum(1, np.sqrt(ratio) + ratio)


def noise_chance(counts: np.ndarray) -> np.ndarray:
    """The chance that each word is drawn as a negative."""
    return counts**0.75 / (counts**0.75).sum()


def window_chance(distance: np.ndarray, window: int) -> np.ndarray:
    """The chance that a window, shrunk at random, reaches a word this far from its centre."""
    return np.where(distance == 0, 0, np.maximum(0, window + 1 - np.abs(distance)) / window)


class Draw(NamedTuple):
    """One stretch of text, subsampled and cut into tiles."""

    ids: Array  # [tokens], padded at both ends
    sentences: Array  # [tokens]; each padding token is a sentence of its own
    reach: Array  # [tokens] the shrunk window, for CBOW; skip-gram uses its expectation instead
    starts: Array  # [tiles] where each tile's span starts, in random order
    noise: Array  # [tiles, shared]
    rates: Array  # [tiles]


@dataclass
class Sampler:
    counts: np.ndarray
    settings: Settings
    least_centres: int
    xp: Any = np
    device: str = "cpu"

    def __post_init__(self) -> None:
        settings = self.settings
        self.cbow = settings.architecture == "cbow"
        # How hard one token pushes, in ordinary pairs: those with five negatives, at a rate of 0.025.
        self.pairs = (1.5 if self.cbow else settings.window + 1) * float(np.clip(settings.lr / 0.025, 1, 10))
        self.pairs *= max(1, (1 + settings.negative) / 6) if settings.objective == "negative" else 1
        # Sizes are rounded up to what suits vector instructions.
        self.span = round_up(self.least_centres + 2 * settings.window, 8)
        self.centres = self.span - 2 * settings.window
        # Fewer shared negatives are faster and noisier. Skip-gram on a large corpus averages the noise out.
        wanted = ceil(
            self.centres
            * sqrt(self.pairs * settings.negative)
            / (4 if self.counts.sum() < LARGE else 5 if self.cbow else 13)
        )
        self.shared = round_up(self.centres + wanted, 8) - self.centres if settings.objective == "negative" else 0
        distance = np.abs(np.arange(self.span) - settings.window - np.arange(self.centres)[:, None])
        self.band = window_chance(distance, settings.window).astype(np.float32)  # [centres, span]
        # Row reach * centres + c: which of the span a window of that reach takes in around centre c.
        self.windows = np.vstack([(distance > 0) & (distance <= reach) for reach in range(settings.window + 1)])

        keep = keep_chance(self.counts, settings.sample)
        self.share = self.counts * keep / (self.counts * keep).sum()  # of the tokens that training sees
        slots = 1 << min(24, (16 * len(self.counts)).bit_length() + 6 * (len(self.counts) < 1000))
        filled = np.round(np.cumsum(noise_chance(self.counts)) * slots).astype(np.int64)
        table = np.repeat(np.arange(len(self.counts), dtype=np.int32), np.diff(filled, prepend=0))
        self.keep, self.noise_table = (self.xp.asarray(a, device=self.device) for a in (keep.astype(np.float32), table))

    @cached_property
    def tree(self) -> Tree:
        return Tree.of(self.counts)

    def draw(self, ids: Array, sentences: Array, leg: Leg, uniform: Callable[[int], Array]) -> Draw:
        """`uniform(n)` gives n float32 numbers in [0, 1)."""
        xp, window = self.xp, self.settings.window

        def count(n: int) -> Array:
            return xp.arange(n, dtype=xp.int32, device=self.device)

        def below(limit: int, n: int) -> Array:
            return xp.asarray(uniform(n) * limit, dtype=xp.int32)

        kept = xp.where(uniform(len(ids)) < self.keep[ids])[0]
        tiles = ceil(len(kept) / self.centres)
        padding = count(tiles * self.centres + 2 * window - len(kept))
        ids = xp.concat([0 * padding[:window], ids[kept], 0 * padding[window:]])
        sentences = xp.concat([-1 - padding[:window], sentences[kept], -1 - padding[window:]])
        return Draw(
            ids,
            sentences,
            reach=1 + below(window, len(ids) * self.cbow),
            starts=xp.argsort(uniform(tiles), stable=True) * self.centres,
            noise=self.noise_table[below(len(self.noise_table), tiles * self.shared)].reshape(tiles, self.shared),
            rates=xp.asarray(leg.rate((count(tiles) + 0.5) / max(tiles, 1)), dtype=xp.float32),
        )

    def tiles_in_flight(self, most: int) -> int:
        """How many tiles may be worked on at once, up to `most`. Few for a small corpus or a short run."""
        typical = self.share[np.searchsorted(np.cumsum(self.share), DAMPED_SHARE)]
        steps = FEWEST_STEPS[self.settings.objective == "hierarchical"]
        tokens = min(
            STALE_PAIRS / (self.pairs * typical),
            self.counts.sum() / 16,  # the same examples twice in a step would add up like a doubled rate
            self.counts.sum() * self.settings.epochs / steps,
        )
        return int(np.clip(tokens / self.centres, 1, most))

    def damping(self, tiles_in_flight: int) -> tuple[np.ndarray, np.ndarray]:
        """A scale for the steps of each input and each output row.

        Gradients that are summed all start from the same old weights, so a frequent word would overshoot. Its step
        is scaled down to what STALE_PAIRS occurrences would give. That changes its pace, not where it ends up.
        """
        shares = [self.share, self.share]
        if self.settings.objective == "hierarchical":  # a node occurs whenever a word below it does
            words, depths = np.nonzero(self.tree.nodes >= 0)
            shares[1] = np.bincount(self.tree.nodes[words, depths], self.share[words], len(self.share))
        pairs = tiles_in_flight * self.centres * self.pairs
        inputs, outputs = ((1 / np.maximum(1, pairs * share / STALE_PAIRS)).astype(np.float32) for share in shares)
        return inputs, outputs


def round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple
