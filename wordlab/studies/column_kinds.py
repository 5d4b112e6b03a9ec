"""What a table's column holds, judged by its first cells, so that a page can offer the columns that suit."""

from itertools import chain, islice
from typing import Literal

from corpora.corpus import Corpus
from wordlab.analysis.held_out import FOLDS
from wordlab.studies.examples import FEWEST_TEXTS, MOST_CLASSES, MOST_FRACTIONS, NO_LABEL, class_name, is_fraction
from wordlab.studies.shifts.periods import NEARLY_ALL, SHORT_YEAR, YEAR_ALONE, YEAR_LAST, date_in

CELLS_JUDGED = MOST_CLASSES * FOLDS  # enough to hold the most classes that a task may have

Kind = Literal["classes", "dates", "other"]  # the other ones hold ids, free numbers or more text


def kind_in(corpus: Corpus, column: str) -> Kind:
    """Only the start of the table is unpacked."""
    assert corpus.original.stored
    cells = chain.from_iterable(block for _, block in corpus.original.stored.tables(column))
    return kind_of(list(islice(cells, CELLS_JUDGED)))


def kind_of(cells: list[str]) -> Kind:
    cells = cells[:CELLS_JUDGED]
    values = set(map(class_name, cells)) - NO_LABEL
    if sum(map(is_date, values)) > NEARLY_ALL * len(values):
        return "dates"
    too_many = len(cells) >= FEWEST_TEXTS and len(values) > len(cells) / FOLDS
    if not too_many and sum(map(is_fraction, values)) <= MOST_FRACTIONS:
        return "classes"
    return "dates" if all(map(YEAR_ALONE.fullmatch, values)) and len(values) < CELLS_JUDGED else "other"


def is_date(value: str) -> bool:
    return bool(SHORT_YEAR.fullmatch(value) or YEAR_LAST.search(value) or date_in(value))
