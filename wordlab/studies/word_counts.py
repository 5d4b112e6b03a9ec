"""What the minimum count and subsampling leave of a corpus."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from backends.tiles.sampler import keep_chance
from corpora.corpus import Corpus

EXAMPLES = 5  # of rare words


@dataclass(frozen=True)
class WordCounts:
    corpus: Corpus
    sample: float
    words: list[str]  # the rare ones too
    counts: np.ndarray
    kept: np.ndarray  # expected in an epoch

    @classmethod
    def of(cls, corpus: Corpus, sample: float) -> "WordCounts":
        counts = np.append(corpus.counts, np.fromiter(corpus.rare.values(), int))
        kept = np.append(corpus.counts * keep_chance(corpus.counts, sample), np.zeros(len(corpus.rare)))
        return cls(corpus, sample, [*corpus.words, *corpus.rare], counts, kept)

    def rows(self, most: int | None = None) -> list[dict[str, Any]]:
        columns = self.words[:most], self.counts[:most].tolist(), self.kept[:most].round(2).tolist()
        return [{"word": word, "count": count, "kept": kept} for word, count, kept in zip(*columns, strict=True)]

    def minimum_count_effect(self) -> str:
        corpus, size = self.corpus, len(self.corpus.words)
        opening = f"The minimum count of {corpus.options['min_count']} removes"
        if not corpus.rare:
            return f"{opening} nothing."
        examples = ", ".join(self.words[size : size + EXAMPLES])
        words = f"{len(corpus.rare):,} words, such as" if len(corpus.rare) > 1 else "one word,"
        return f"{opening} {words} {examples}: {1 - len(corpus.ids) / corpus.tokens:.1%} of the tokens."

    def subsampling_effect(self) -> str:
        corpus = self.corpus
        thinned = np.count_nonzero(self.kept[: len(corpus.words)] < corpus.counts)
        if not thinned:
            return f"Subsampling at {self.sample:g} skips nothing."
        words = f"the {thinned:,} commonest words" if thinned > 1 else "the commonest word"
        skipped = (len(corpus.ids) - self.kept.sum()) / corpus.tokens
        return f"Subsampling at {self.sample:g} thins {words}, which skips {skipped:.1%} of the tokens in each epoch."
