"""Every random choice in training. All back ends but Gensim are only arithmetic on these draws.

A *tile* is some consecutive centre words, the span of context around them, and negatives that they share.
"""

from collections.abc import Callable
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from backends.schedule import Leg
from backends.settings import Settings

Array = Any  # NumPy's or PyTorch's: `draw` uses only what they have in common, so it runs on a GPU too

SLOTS_PER_WORD = 16  # in the table of negatives; the rarest word then gets a few
FEWEST_SLOTS = 2**18  # so that a small vocabulary's chances are still exact to several digits
MOST_SLOTS = 2**24  # a float32 draw cannot tell more apart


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


def trained_share(counts: np.ndarray, sample: float) -> np.ndarray:
    """Each word's share of the tokens that subsampling leaves."""
    kept = counts * keep_chance(counts, sample)
    return kept / kept.sum()


def noise_table(counts: np.ndarray, parts: int) -> np.ndarray:
    """Each word, repeated in proportion to its chance, so that drawing a negative is one look-up."""
    slots = int(np.clip(SLOTS_PER_WORD * len(counts), FEWEST_SLOTS, MOST_SLOTS))
    slots -= slots % parts
    last_slots = np.round(np.cumsum(noise_chance(counts)) * slots).astype(np.int64)
    return np.repeat(np.arange(len(counts), dtype=np.int32), np.diff(last_slots, prepend=0))


class Shape(NamedTuple):
    """The size of a tile."""

    centres: int
    window: int
    negatives: int  # that its centres share
    run: int = 1  # how many consecutive tiles stay together when a draw is shuffled
    sets: int = 1  # that the negatives are dealt into, for steps within the tile to take in turn
    trim: int = 0  # by how many words each margin falls short of a window
    alike: int = 1  # how many centres in a row have windows that reach equally far

    @property
    def margin(self) -> int:
        """The words of context before the first centre, and after the last."""
        return self.window - self.trim

    @property
    def span(self) -> int:
        return self.centres + 2 * self.margin


class Draw(NamedTuple):
    """One stretch of text, subsampled and cut into tiles."""

    ids: Array  # [tokens], padded at both ends
    sentences: Array  # [tokens]; each padding token is a sentence of its own
    reach: Array  # [tokens] how far each centre's window reaches, from 1 to the setting
    starts: Array  # [tiles] where each tile's span starts
    negatives: Array  # [tiles, negatives]
    rates: Array  # [tiles]

    def only(self, tiles: slice) -> "Draw":
        return Draw(self.ids, self.sentences, self.reach, self.starts[tiles], self.negatives[tiles], self.rates[tiles])


class Sampler:
    def __init__(
        self, counts: np.ndarray, settings: Settings, shape: Shape, library: Any = np, device: str = "cpu"
    ) -> None:
        self.shape, self.library, self.device = shape, library, device
        self.keep = library.asarray(keep_chance(counts, settings.sample).astype(np.float32), device=device)
        self.noise_table = library.asarray(noise_table(counts, max(shape.negatives, 1)), device=device)

    def draw(self, ids: Array, sentences: Array, leg: Leg, uniform: Callable[[int], Array]) -> Draw:
        """`uniform(n)` gives n float32 numbers in [0, 1)."""
        library, margin = self.library, self.shape.margin
        centres, window, negatives, run, _, trim, alike = self.shape

        def count_to(n: int) -> Array:
            return library.arange(n, dtype=library.int32, device=self.device)

        def random_below(limit: int, n: int) -> Array:
            return library.asarray(uniform(n) * limit, dtype=library.int32)

        kept = library.where(uniform(len(ids)) < self.keep[ids])[0]
        shift = leg.seed % centres if trim else 0  # so that no pair is always cut by the edge of a tile
        tiles = ceil((shift + len(kept)) / centres)

        # Padding for the margin at each end, and enough more to fill the first and the last tile.
        before = margin + shift
        lone_sentences = -1 - count_to(tiles * centres + 2 * margin - len(kept))
        any_word = library.zeros_like(lone_sentences)
        ids = library.concat([any_word[:before], ids[kept], any_word[before:]])
        sentences = library.concat([lone_sentences[:before], sentences[kept], lone_sentences[before:]])

        # Shuffled, so that tiles which are trained at once are not all about the same thing.
        run_of_tile = library.arange(tiles, device=self.device) // run
        order = library.argsort(uniform(tiles // run + 1)[run_of_tile], stable=True)

        # One negative from each equal part of the table: the same chances, but always a mix of common and rare words.
        part = len(self.noise_table) // max(negatives, 1)
        slots = random_below(part, tiles * negatives).reshape(tiles, negatives) + part * count_to(negatives)

        # A reach is drawn for each group of `alike` centres. The first group starts after the margin.
        skipped = -margin % alike
        reaches = 1 + random_below(window, ceil((skipped + len(ids)) / alike))
        reaches = library.broadcast_to(reaches[:, None], (len(reaches), alike)).flatten()

        share_done = (count_to(tiles) + 0.5) / max(tiles, 1)
        return Draw(
            ids,
            sentences,
            reach=reaches[skipped : skipped + len(ids)],
            starts=order * centres,
            negatives=self.noise_table[slots],
            rates=library.asarray(leg.rate(share_done), dtype=library.float32),
        )
