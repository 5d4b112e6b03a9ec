"""What the minimum count and subsampling leave of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from backends.tiles.sampler import keep_chance
from corpora.encoded.corpus import Corpus
from corpora.language import Message, plural, tr
from corpora.wording import with_commas
from wordlab.draw.charts import MOST_POINTS, chart, colour, number, tip
from wordlab.draw.figures import HALF_WIDTH, Figure
from wordlab.draw.palette import BLUE, GREY

EXAMPLES = 5  # of rare words
TICKS = [first * 10**power for power in range(10) for first in (1, 3)]  # about evenly spaced on a log scale


@dataclass(frozen=True)
class WordCounts:
    """It keeps no corpus: a page's Save menu outlives its tab, and would keep a deleted one's files on the disk."""

    name: str
    tokens: int
    min_count: int
    sample: float
    size: int  # of the vocabulary
    words: list[str]  # the vocabulary, and then the rare ones
    counts: np.ndarray
    kept: np.ndarray  # expected in an epoch

    @classmethod
    def of(cls, corpus: Corpus, sample: float) -> "WordCounts":
        counts = np.append(corpus.counts, np.fromiter(corpus.rare.values(), int))
        kept = np.append(corpus.counts * keep_chance(corpus.counts, sample), np.zeros(len(corpus.rare)))
        words = [*corpus.words, *corpus.rare]
        min_count = corpus.options["min_count"]
        return cls(corpus.name, corpus.tokens, min_count, sample, len(corpus.words), words, counts, kept)

    @property
    def tokens_left(self) -> int:
        """By the minimum count."""
        return int(self.counts[: self.size].sum())

    def rows(self, most: int | None = None) -> Iterator[tuple[str, int, float]]:
        """Each word, its count, and how many of those are kept."""
        return zip(self.words[:most], self.counts[:most].tolist(), self.kept[:most].round(2).tolist(), strict=True)

    def minimum_count_effect(self) -> Message:
        if not (rare := self.words[self.size :]):
            return tr("The minimum count of {least} removes nothing.", least=self.min_count)
        return plural(
            "The minimum count of {least} removes one word, {words}. It is {share:.1%} of the tokens.",
            "The minimum count of {least} removes {count:,} rare words, such as {words}. "
            "They are {share:.1%} of the tokens.",
            count=len(rare), least=self.min_count, words=with_commas(rare[:EXAMPLES]),
            share=1 - self.tokens_left / self.tokens,
        )  # fmt: skip

    def subsampling_effect(self) -> Message:
        if not (thinned := int(np.count_nonzero(self.kept[: self.size] < self.counts[: self.size]))):
            return tr("Subsampling at {rate:g} skips nothing.", rate=self.sample)
        return plural(
            "Subsampling at {rate:g} skips some uses of the most frequent word at random. "
            "That is {share:.1%} of the tokens in each epoch.",
            "Subsampling at {rate:g} skips some uses of the {count:,} most frequent words at random. "
            "That is {share:.1%} of the tokens in each epoch.",
            count=thinned, rate=self.sample, share=(self.tokens_left - self.kept.sum()) / self.tokens,
        )  # fmt: skip


def rank_frequency(counts: WordCounts) -> Figure:
    """The chart has a sample of the ranks, and its CSV every word."""
    ranks = np.unique(np.geomspace(1, len(counts.words), MOST_POINTS).round().astype(int))
    series = {tr("in the text"): counts.counts, tr("trained on in one epoch"): counts.kept}
    rows = [
        {"series": name, "rank": int(rank), "word": counts.words[rank - 1], "count": float(values[rank - 1])}
        for name, values in series.items()
        for rank in ranks
        if values[rank - 1]
    ]
    log = {"type": "log", "nice": False}
    encoding = {
        "x": number("rank", tr("Rank by frequency"), log, format="~s", values=TICKS),
        "y": number("count", tr("Occurrences"), log, format="~s", values=TICKS),
        "color": colour(dict(zip(series, (GREY, BLUE), strict=True)), "series"),
        "tooltip": [
            tip("word", tr("Word")), tip("series", tr("Counted")), tip("rank", tr("Rank by frequency"), ","),
            tip("count", tr("Occurrences"), ",.0f"),
        ],
    }  # fmt: skip
    drawn = chart(rows, 320, mark={"type": "line", "strokeWidth": 2.5}, encoding=encoding)

    def table() -> list[dict[str, object]]:
        headers = "word", "count in the text", f"kept in an epoch (subsampling {counts.sample:g})"  # not a message
        return [dict(zip(headers, row, strict=True)) for row in counts.rows()]

    return Figure(tr("word counts of {text}", text=counts.name), [drawn], table, width=HALF_WIDTH)
