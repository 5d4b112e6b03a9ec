"""What the minimum count and subsampling leave of a corpus."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from backends.tiles.sampler import keep_chance
from corpora.corpus import Corpus


@dataclass(frozen=True)
class Census:
    corpus: Corpus
    words: list[str]  # the rare ones too
    counts: np.ndarray
    kept: np.ndarray  # expected in an epoch

    @classmethod
    def of(cls, corpus: Corpus, sample: float) -> "Census":
        counts = np.append(corpus.counts, np.fromiter(corpus.rare.values(), int))
        kept = np.append(corpus.counts * keep_chance(corpus.counts, sample), np.zeros(len(corpus.rare)))
        return cls(corpus, [*corpus.words, *corpus.rare], counts, kept)

    def rows(self, most: int | None = None) -> list[dict[str, Any]]:
        columns = self.words[:most], self.counts[:most].tolist(), self.kept[:most].round(2).tolist()
        return [{"word": word, "count": count, "kept": kept} for word, count, kept in zip(*columns, strict=True)]

    def sentences(self) -> list[str]:
        corpus, size = self.corpus, len(self.corpus.words)
        thinned = np.count_nonzero(self.kept[:size] < corpus.counts)
        rare = (
            f"{len(corpus.rare):,} words, such as {', '.join(self.words[size : size + 5])}: "
            f"{1 - len(corpus.ids) / corpus.tokens:.1%} of the tokens"
        )
        common = (
            f"thins the {thinned:,} commonest words, which skips "
            f"{(len(corpus.ids) - self.kept.sum()) / corpus.tokens:.1%} of the tokens in each epoch"
        )
        return [
            f"The minimum count of {corpus.options['min_count']} removes {rare if corpus.rare else 'nothing'}.",
            f"Subsampling {common if thinned else 'skips nothing'}.",
        ]
