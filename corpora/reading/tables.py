"""The text column of a CSV, TSV, xlsx or JSON Lines file."""

import csv
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import fmean
from typing import Any, TextIO

from corpora.errors import WordlabError
from corpora.files import DAMAGE, File
from corpora.layout import UNSPACED

SAMPLE = 1000  # rows that decide the delimiter, the header and the column
WIDEST_SHEET = 1000  # columns
LONGEST_CELL = 1 << 27
LARGEST_ARRAY = 500 * 10**6  # characters; unlike JSON Lines, it must be parsed whole

Row = Sequence[str]


def delimited_rows(name: str, text: TextIO) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_CELL)
    if re.fullmatch(r"sep=.\n", first := text.readline(8)):  # Excel's own hint
        delimiter = first[4]
    else:
        text.seek(0)
        lines = list(islice(text, SAMPLE))
        text.seek(0)
        delimiter = max("\t;,|", key=lambda mark: regularity(lines, mark))
        if not regularity(lines, delimiter):
            delimiter = "\t"  # one column, whose commas are part of its text
    sample = list(islice(text, SAMPLE)) if delimiter == "\t" else []
    # Most TSV writers never quote, so a stray quotation mark would otherwise swallow the rows after it.
    quoted = delimiter != "\t" or quotes_balance(sample)
    reader = csv.reader(
        chain(sample, text), delimiter=delimiter, skipinitialspace=True, strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )  # fmt: skip
    try:
        yield from reader
    except csv.Error as error:
        raise WordlabError(f"Line {reader.line_num} of {name} is not valid CSV: {error}.") from error


def regularity(lines: list[str], delimiter: str) -> float:
    """The share of rows that have the usual number of cells, or 0 if this delimiter makes no table of them."""
    rows = [row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if any(row)]
    if not rows:
        return 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if width == 1:
        return 0
    header = next(row for row in rows if len(row) == width)
    in_prose = any(f"{header[0]}{delimiter} " in line for line in lines) or any(word_count(cell) > 4 for cell in header)
    if len(rows[0]) == 1 and in_prose:
        return 0  # a one-cell header over sentences that happen to hold this mark
    return count / len(rows)


def quotes_balance(lines: list[str]) -> bool:
    try:
        list(csv.reader(lines, delimiter="\t", strict=True))
    except csv.Error as error:
        return len(lines) == SAMPLE and "end of data" in str(error)  # the sample may stop inside a cell
    return True


def sheet_rows(file: File, column: str | None) -> Iterator[Row]:
    """The rows of the sheet with the most text or, given a column, of the one that has it."""
    import openpyxl  # it streams; to a reader that holds the sheet whole, one stray cell far away means billions

    def rows_of(sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()
        rows = (row for row in sheet.iter_rows(values_only=True) if row)
        return (["" if cell is None else str(cell) for cell in row[:WIDEST_SHEET]] for row in rows)

    def promise(sheet: Any) -> tuple[bool, int]:
        cells = [cell for row in islice(rows_of(sheet), SAMPLE) for cell in row]
        return column in cells, sum(map(len, cells))

    try:
        with file.open() as stream, warnings.catch_warnings(action="ignore"):  # about styles that it does not read
            sheet = max(openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets, key=promise)
            width = max(map(len, islice(rows_of(sheet), SAMPLE)), default=0)
            yield from ([*row[:width], *[""] * (width - len(row))] for row in rows_of(sheet))
    except (*DAMAGE, KeyError, SyntaxError, TypeError, AttributeError) as error:
        raise WordlabError(f"{file.name} cannot be read as a spreadsheet: {error}.") from error


def json_rows(name: str, text: TextIO) -> Iterator[Row]:
    """JSON Lines as a table: a header made of the keys, then a row a record."""
    records = json_records(name, text)
    sample = list(islice(records, SAMPLE))
    keys = list(dict.fromkeys(key for record in sample for key in record))
    yield keys
    for record in chain(sample, records):
        yield [record.get(key, "") for key in keys]


def json_records(name: str, text: TextIO) -> Iterator[dict[str, str]]:
    array = name.lower().endswith(".json") and text.read(100).lstrip().startswith("[")
    text.seek(0)
    for number, piece in enumerate([text.read(LARGEST_ARRAY)] if array else text, 1):
        try:
            records = json.loads(piece) if array else [json.loads(piece)] if piece.strip() else []
            yield from (dict(flattened(record)) for record in records)
        except (ValueError, RecursionError) as error:
            line = number + getattr(error, "lineno", 1) * array - array
            advice = f"Save it as one record a line, or as a .json array of up to {LARGEST_ARRAY // 10**6} MB."
            raise WordlabError(f"Line {line} of {name} is not JSON. {advice}") from error


def flattened(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from flattened(inner, f"{key}.{inner_key}" if key else inner_key)
    elif isinstance(value, list):
        yield key or "text", " ".join(item for item in value if isinstance(item, str))
    elif value is not None:
        yield key or "text", str(value)


def text_column(name: str, rows: Iterable[Row], wanted: str | None, headed: bool = False) -> tuple[str, Iterator[str]]:
    """The name of the text column and its cells. `headed` says that the first row is sure to be the header."""
    rows = (row for row in rows if any(cell.strip() for cell in row))
    sample = list(islice(rows, SAMPLE))
    if not sample:
        return "", iter(())
    filled = [sum(bool(cell.strip()) for cell in row) for row in sample]
    usual = Counter(filled).most_common(1)[0][0]
    top = next(i for i, count in enumerate(filled) if headed or (count >= min(usual, 2) and 2 * count >= usual))
    top += not headed and has_second_header(sample[top:])
    width = len(sample[top])

    def fitted(row: Row) -> Row:
        if any(cell.strip() for cell in row[width:]):
            raise WordlabError(
                f"A row of {name} has {len(row)} cells where the table has {width}: {' | '.join(row)[:80]}. "
                "Put text that holds the delimiter in quotes or, if this is no table, rename it to .txt."
            )
        return row if len(row) >= width else [*row, *[""] * (width - len(row))]

    sample[top:] = map(fitted, sample[top:])
    header, body = [cell.strip() for cell in sample[top]], sample[top + 1 :]  # what stands above is a title

    sizes = [fmean([word_count(row[i]) for row in body or [header]]) for i in range(width)]
    longest = sizes.index(max(sizes))
    headed = (
        headed
        or wanted in header
        or any(word_count(cell) and not size for cell, size in zip(header, sizes, strict=True))
    )
    if not headed and not is_heading(header[longest], sizes[longest]):
        header, body = [""] * width, sample[top:]
    header = [cell or str(i + 1) for i, cell in enumerate(header)]
    index = named_column(name, header, wanted) if wanted else likeliest_column(name, header, sizes)
    return header[index], (row[index] for row in chain(body, map(fitted, rows)))


def has_second_header(rows: list[Row]) -> bool:
    """Whether the first row only groups the columns: the next is all short names too, and numbers start below it."""
    names = [all(0 < word_count(cell) <= 2 and not re.search(r"\d", cell) for cell in row if cell) for row in rows[:2]]
    return len(rows) > 2 and all(names) and all(rows[1]) and any(cell.strip().isdigit() for cell in rows[2])


def word_count(cell: str) -> float:
    """Roughly how many words a cell holds. Numbers and dates hold none."""
    unspaced = len(UNSPACED.findall(cell))
    return unspaced / 1.5 + sum(any(map(str.isalpha, chunk)) for chunk in UNSPACED.sub(" ", cell).split())


def is_heading(cell: str, words_below: float) -> bool:
    return word_count(cell) <= max(2, min(6, words_below / 2)) and not cell.endswith(tuple(".!。！"))


def named_column(name: str, header: list[str], wanted: str) -> int:
    for choices in header, [cell.lower() for cell in header], [str(i + 1) for i in range(len(header))]:
        for spelling in wanted.strip(), wanted.strip().lower():
            if spelling in choices:
                return choices.index(spelling)
    raise WordlabError(f"{name} has no column {wanted!r}. Its columns are: {', '.join(header)}.")


def likeliest_column(name: str, header: list[str], sizes: list[float]) -> int:
    if not max(sizes):
        raise WordlabError(f"No column of {name} holds words. Name the text column, one of: {', '.join(header)}.")
    best = max(sizes)
    likely = [i for i, size in enumerate(sizes) if size == best or (size > best / 3 and (size > 2 or best < 2))]
    if len(likely) > 1:
        names = ", ".join(header[i] for i in likely)
        raise WordlabError(f"Several columns of {name} could be the text: {names}. Name the column to use.")
    return likely[0]
