"""The one place where delimiters are guessed, for tables, word lists, test questions and vectors."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TextIO

from corpora.errors import WordlabError
from corpora.layout import word_count
from corpora.reading.notes import Row
from corpora.tables.messages import Rows
from corpora.tables.table import SAMPLE

DELIMITERS = "\t;,|"  # of two that fit equally well, the first is less likely to be part of a cell
LONGEST_CELL = 1 << 27
LONGEST_NAME = 4  # words, of a column
EXCEL_HINT = re.compile(r"sep=(.)\n?")


class Line(list[str]):
    """The cells of a line, which knows its number."""

    def __init__(self, number: int, cells: list[str]) -> None:
        super().__init__(cells)
        self.number = number


def guess_delimiter(lines: list[str], candidates: str = DELIMITERS) -> str | None:
    """The mark that parts these lines into cells, or None if they are a single column."""
    if lines and (hint := EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]
    fits = {mark: fit(lines, mark) for mark in candidates}
    best = max(fits, key=fits.__getitem__)
    return best if any(fits[best]) else None


def fit(lines: list[str], delimiter: str) -> tuple[float, float]:
    """The share of the rows that this delimiter parts into the usual number of cells, and that it parts at all."""
    rows = [row for row in split_lines(lines, delimiter) if any(row)]
    if not rows:
        return 0, 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    parted = sum(len(row) > 1 for row in rows) / len(rows)
    if width == 1 and parted <= 0.5:
        return 0, 0
    header = next(row for row in rows if len(row) == width)
    spaced_as_prose = any(f"{header[0]}{delimiter} " in line for line in lines)
    if (
        len(rows[0]) == 1
        and delimiter != "\t"
        and (spaced_as_prose or any(word_count(cell) > LONGEST_NAME for cell in header))
    ):
        return 0, 0  # a one-cell header over sentences that happen to hold this mark
    return (count / len(rows) if width > 1 else 0), parted


def split_lines(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    """The cells of a few lines, forgiving broken quotes."""
    csv.field_size_limit(LONGEST_CELL)
    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def cells_of(line: str, delimiter: str | None) -> list[str]:
    """One line of a list. Without a delimiter, spaces part its cells."""
    if delimiter is None:
        return line.split()
    rows = split_lines([line], delimiter) if line.count('"') % 2 == 0 else []
    return [cell.strip() for cell in (rows[0] if rows else line.split(delimiter))]


def delimited_rows(name: str, text: TextIO, delimiter: str | None) -> Iterator[Row]:
    delimiter = delimiter or "\t"  # one column, whose commas are part of its text
    sample = list(islice(text, SAMPLE))
    if sample and EXCEL_HINT.fullmatch(sample[0]):
        sample[0] = "\n"
    # Most TSV writers never quote, so a stray quotation mark would otherwise swallow the rows after it.
    quoted = delimiter != "\t" or quotes_balance(sample)
    reader = csv.reader(
        chain(sample, text), delimiter=delimiter, skipinitialspace=True, strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )  # fmt: skip
    try:
        yield from reader
    except csv.Error as error:
        raise WordlabError(Rows.NOT_CSV(line=reader.line_num, name=name)) from error


def quotes_balance(lines: list[str]) -> bool:
    try:
        list(csv.reader(lines, delimiter="\t", strict=True))
    except csv.Error as error:
        return len(lines) == SAMPLE and "end of data" in str(error)  # not a message. The sample may end in a cell
    return True
