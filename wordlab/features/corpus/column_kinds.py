"""What a table's column holds, judged by its first cells, so that a page can offer the columns that suit."""

from collections import Counter
from itertools import chain, compress, islice
from typing import Literal

import numpy as np

from corpora.encoded.corpus import Corpus
from corpora.tables.dates import NEARLY_ALL, YEAR_ALONE, is_date
from corpora.tables.values import (
    FEWEST_TEXTS,
    MISSING,
    class_name,
    has_too_many_classes,
    has_two_classes,
    holds_free_numbers,
)

CELLS_JUDGED = 20_000  # a column may be sorted, or nearly empty, so its very first cells can mislead
DATES_TRIED = 1000  # different values; reading a date is slow

Kind = Literal["classes", "dates", "other"]  # the other ones hold ids, free numbers, more text or one value


def kind_in(corpus: Corpus, column: str) -> Kind:
    """Only the start of the table is unpacked. A row counts once, however many passages it was cut into."""
    stored = corpus.original.stored
    cells = chain.from_iterable(
        compress(block, np.diff(stored.places["row"][first : first + len(block)], prepend=-1))
        for first, block in stored.tables(column)
    )
    return kind_of(list(islice(cells, CELLS_JUDGED)))


def kind_of(cells: list[str]) -> Kind:
    """By the rules that a task has for its labels. Empty cells do not count, since a task leaves their rows out."""
    sizes = Counter[str]()
    for cell, count in Counter(cells[:CELLS_JUDGED]).items():
        if (name := class_name(cell)) not in MISSING:
            sizes[name] += count
    tried = list(sizes)[:DATES_TRIED]
    if sum(map(is_date, tried)) > NEARLY_ALL * len(tried):
        return "dates"
    too_many = len(cells) >= FEWEST_TEXTS and has_too_many_classes(sizes)
    too_few = FEWEST_TEXTS <= len(cells) < CELLS_JUDGED and not has_two_classes(sizes)  # known only of a whole column
    if not (too_many or too_few or holds_free_numbers(sizes)):
        return "classes"
    return "dates" if 1 < len(sizes) < DATES_TRIED and all(map(YEAR_ALONE.fullmatch, sizes)) else "other"
