"""Vectors as text, with a word and its numbers on each line.

In word2vec's and GloVe's text, the numbers are the last fields of a line, and the rest is the word. pandas, R and
TensorBoard's Projector write a table: with a header, with quotes, or with the words in another file.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TextIO

import numpy as np

from corpora.errors import WordlabError
from corpora.files import BLOCK, File
from corpora.reading.decoding import encoding_of, open_text, whole_text
from corpora.reading.notes import Row
from corpora.tables.delimiters import Line, guess_delimiter, split_lines
from corpora.tables.table import Table, cell_of
from corpora.tables.values import is_missing
from wordlab.formats.messages import VectorFiles

NUMBERS_AT_ONCE = 500_000
LARGEST_METADATA = 500 * 10**6
MOST_DIMENSIONS = 16_384
LONGEST_ROW = 1 << 20
SAMPLE = 100  # lines that decide the form
GAP = re.compile(r"[ \t]+")  # not every kind of space: a word may hold a no-break space


class Rows(NamedTuple):
    words: list[str]
    matrix: np.ndarray
    cut_short: bool = False


class Shape(NamedTuple):
    delimiter: str
    top: int  # lines above the first vector
    width: int
    word: int | None  # its column; the Projector keeps the words in another file
    numbers: slice


def is_number(cell: str) -> bool:
    """Whether Python reads it as one, as it does nan and inf."""
    try:
        float(cell)
    except ValueError:
        return False
    return cell.isascii() and "_" not in cell


def numbers_in(row: Row) -> list[str]:
    """With a decimal point or comma."""
    return [cell for cell in row if is_number(cell.replace(",", "."))]


def trimmed(line: str, delimiter: str) -> str:
    return line.rstrip(" \n").removesuffix(delimiter)


def shape_of(lines: list[str]) -> Shape | None:
    """How the first lines make a table. None for word2vec's and GloVe's own text, in which a quote is a word."""
    delimiter = guess_delimiter(lines, "\t;,") or " "
    cells = (split_lines([trimmed(line, delimiter)], delimiter) or [[]] for line in lines)
    rows = [Line(number, row[0]) for number, row in enumerate(cells) if any(row[0])]
    table = Table.find(rows, is_counting)
    width = table.width
    body = [row for row in rows if len(row) == width and is_vector(row)]
    # Below a vector, a row such as "dog 0 1" is a vector too, and not a header that counts the columns.
    header = [] if is_vector(table.header) or any(row in body for row in table.titles) else table.header
    if width < 2 or not body or len(body) < len(table.sample) / 2:
        return None
    top = next(row.number for row in rows[len(table.titles) + 1 :]) if header and table.sample else body[0].number
    texts = [i for i in range(width) if any(not is_missing(row[i]) and not numbers_in(row[i : i + 1]) for row in body)]
    if not texts and sum("." in row[0] for row in body) > len(body) / 2:
        return Shape(delimiter, top, width, None, slice(0, width))
    quoted = all(lines[row.number].startswith('"') and not lines[row.number].startswith('" ') for row in body)
    if delimiter in " \t" and len(header) not in (width - 1, width) and not quoted:  # R names no first column
        return None
    if texts == [width - 1]:
        return Shape(delimiter, top, width, width - 1, slice(1 if header[:1] == [""] else 0, width - 1))
    word = texts[0] if texts else 0
    # Tags may stand beside the word, or last. A column with any digit is numbers, and its bad cell an error.
    tags = [i for i in texts if not any(re.search(r"\d", row[i]) for row in body)]
    first = word + 2 if word + 1 in tags else word + 1
    last = width - 1 if width - 1 in tags else width
    return Shape(delimiter, top, width, word, slice(first, last))


def is_vector(row: Row) -> bool:
    """All but a word or so are numbers, and they do not merely count the columns."""
    return len(numbers_in(row)) >= max(1, len(row) - 2) and not is_counting(row)


def is_counting(row: Row) -> bool:
    numbers = numbers_in(row)
    return len(numbers) > 1 and numbers in ([str(first + i) for i in range(len(numbers))] for first in (0, 1))


def table_rows(name: str, text: TextIO, shape: Shape, words: list[str] | None) -> Iterator[Rows]:
    """`words` are those of a table that has none."""
    lines = (trimmed(line, shape.delimiter) for line in islice(text, shape.top, None))
    reader = csv.reader(lines, delimiter=shape.delimiter, skipinitialspace=True)

    def checked() -> Iterator[tuple[str, list[float]]]:
        try:
            for row in filter(any, reader):
                line = shape.top + reader.line_num
                if len(row) != shape.width:
                    raise WordlabError(VectorFiles.WRONG_WIDTH(line=line, name=name, found=len(row), width=shape.width))
                word = "" if shape.word is None else row[shape.word].strip(" ")
                yield word, [value_of(cell, name, line) for cell in row[shape.numbers]]
        except csv.Error as error:
            raise WordlabError(VectorFiles.UNKNOWN(name=name, most=MOST_DIMENSIONS)) from error

    rows, count = checked(), 0
    while block := list(islice(rows, 1 + NUMBERS_AT_ONCE // shape.width)):
        own_words = [word for word, _ in block] if words is None else words[count : count + len(block)]
        count += len(block)
        if len(own_words) == len(block):
            with np.errstate(all="ignore"):
                yield Rows(own_words, np.array([numbers for _, numbers in block], np.float32))
    if words is not None and count != len(words):
        raise WordlabError(VectorFiles.OTHER_WORDS(name=name, vectors=count, words=len(words)))


def value_of(cell: str, name: str, line: int) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        if is_missing(cell):
            return np.nan
        raise WordlabError(VectorFiles.NOT_A_NUMBER(line=line, name=name, cell=cell[:80])) from None


def metadata_words(file: File) -> list[str]:
    """One word a line or, under a header, the first of several columns."""
    lines = whole_text(file, LARGEST_METADATA).removesuffix("\n").split("\n")
    if "\t" not in lines[0]:
        return lines
    names = lines[0].lower().split("\t")
    column = next((names.index(name) for name in ("word", "token", "label") if name in names), 0)
    return [cell_of(line.split("\t"), column) for line in lines[1:]]


def metadata_beside(file: File) -> File | None:
    """The Projector's file of words, under the names that Wordlab, gensim and TensorFlow give it."""
    if not isinstance(path := file.content, Path):
        return None
    renamed = (re.sub(r"vectors?|vecs|tensors?|embeddings?", word, path.name) for word in ("metadata", "meta"))
    names = chain([f"{path.stem}.metadata.tsv"], renamed, ["metadata.tsv"])
    return next(
        (File(name, beside) for name in names if (beside := path.with_name(name)) != path and beside.is_file()), None
    )


@contextmanager
def text_rows(file: File, metadata: File | None) -> Iterator[tuple[Iterator[Rows], int | None]]:
    """The rows in blocks, and how many the header promises, if there is one."""
    with open_text(file, encoding_of(file)) as text:  # damage is no error: word2vec cuts words inside a character
        lines = list(islice(iter(lambda: text.readline(LONGEST_ROW), ""), SAMPLE))
        text.seek(0)
        sample = [
            (number, GAP.split(line.strip(" \t\n"))) for number, line in enumerate(lines, 1) if line.strip(" \t\n")
        ]
        if not sample:
            raise WordlabError(VectorFiles.EMPTY(name=file.name))
        (number, first), widths = sample[0], [trailing_numbers(fields) for _, fields in sample]
        two_counts = len(first) == 2 and all(re.fullmatch("[0-9]{1,30}", field) for field in first)
        # Unless it is a row: a word like 2024 with one number.
        if two_counts and (first[1] == "1" or widths[1:2] != [1]):
            for _ in range(number):
                text.readline()
            yield blocks(file.name, text, checked(file.name, int(first[1])), number + 1), int(first[0])
        elif shape := shape_of(lines):
            checked(file.name, len(range(shape.width)[shape.numbers]))
            words = words_for(file, metadata) if shape.word is None else None
            yield table_rows(file.name, text, shape, words), None
        else:
            yield blocks(file.name, text, checked(file.name, Counter(widths).most_common(1)[0][0]), 1), None


def checked(name: str, dim: int) -> int:
    if not 0 < dim <= MOST_DIMENSIONS:
        raise WordlabError(VectorFiles.UNKNOWN(name=name, most=MOST_DIMENSIONS))
    return dim


def words_for(file: File, metadata: File | None) -> list[str]:
    if metadata is None:
        raise WordlabError(VectorFiles.NO_WORDS(name=file.name, stem=PurePath(file.name).stem))
    return metadata_words(metadata)


def trailing_numbers(fields: list[str]) -> int:
    return next((i for i, field in enumerate(fields[:0:-1]) if not is_number(field)), len(fields) - 1)


def blocks(name: str, text: TextIO, dim: int, line: int) -> Iterator[Rows]:
    """Arrow parses a block at once. One that holds anything unusual is read line by line instead."""
    import pyarrow as pa
    import pyarrow.compute as pc

    while block := text.read(BLOCK):
        block += (tail := text.readline(LONGEST_ROW))
        if len(tail) == LONGEST_ROW:
            raise WordlabError(VectorFiles.LONG_LINE(name=name, most=LONGEST_ROW))
        lines = pc.ascii_trim(pc.split_pattern(pa.array([block]), "\n").flatten(), " \t")
        fields = pc.ascii_split_whitespace(lines.filter(pc.not_equal(lines, "")), max_splits=dim, reverse=True)
        rows = regular(fields, dim)
        yield rows if rows is not None else line_by_line(name, block, dim, line)
        line += len(lines) - 1


def regular(fields: Any, dim: int) -> Rows | None:
    import pyarrow as pa
    import pyarrow.compute as pc

    if len(fields.flatten()) != len(fields) * (dim + 1):
        return None
    words = pc.list_element(fields, 0)
    if pc.any(pc.match_substring_regex(words, r"[ \t][-+.]*(\d|(?i:nan|inf))")).as_py():  # perhaps a number too many
        return None
    try:
        numbers = pc.list_slice(fields, 1).flatten().cast(pa.float32())
    except pa.ArrowInvalid:
        return None
    return Rows(words.to_pylist(), numbers.to_numpy().reshape(-1, dim))


def line_by_line(name: str, block: str, dim: int, first_line: int) -> Rows:
    lines, words, rows, cut_short = block.split("\n"), [], [], False
    for i, line in enumerate(lines):
        if not (line := line.strip(" \t")):
            continue
        fields = GAP.split(line)
        found = trailing_numbers(fields)
        # In "windows 7 0.1 0.2" the 7 belongs to the word; in "cat 0.3 0.1 0.2" there is a number too many.
        if found > dim and fields[-dim - 1].isdigit() and not all(map(str.isdigit, fields[-dim:])):
            found = dim
        if found == dim:
            words.append(word_of(line, len(fields) - dim))
            rows.append(fields[-dim:])
        elif len(fields) == dim and found == dim - 1 and is_number(fields[0]) and lines[i][0] in " \t":
            words.append("")  # the word was itself a space
            rows.append(fields)
        elif found < dim and i == len(lines) - 1 and first_line + i > SAMPLE:  # a download that broke off
            cut_short = True
        else:
            raise WordlabError(VectorFiles.WRONG_LENGTH(line=first_line + i, name=name, found=found, dim=dim))
    with np.errstate(all="ignore"):
        return Rows(words, np.array(rows, np.float32).reshape(-1, dim), cut_short)


def word_of(line: str, fields: int) -> str:
    """The first fields of a line, with the gaps between them."""
    return line[: next(islice(GAP.finditer(line), fields - 1, None)).start()]
