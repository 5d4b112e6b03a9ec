"""Vectors as pandas, R and TensorBoard's Projector write them: with a header, with quotes, or with the words apart."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from corpora.errors import WordlabError
from corpora.files import File
from corpora.reading.decoding import whole_text
from corpora.reading.notes import Row
from corpora.tables.delimiters import Line, guess_delimiter, split_lines
from corpora.tables.table import Table, cell_of
from corpora.tables.values import is_missing
from wordlab.formats.messages import VectorFiles

NUMBERS_AT_ONCE = 500_000
LARGEST_METADATA = 500 * 10**6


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
    width, header = table.width, [] if is_vector(table.header) else table.header
    body = [row for row in rows if len(row) == width and is_vector(row)]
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
                if len(row) != shape.width:
                    line = shape.top + reader.line_num
                    raise WordlabError(VectorFiles.WRONG_WIDTH(line=line, name=name, found=len(row), width=shape.width))
                yield "" if shape.word is None else row[shape.word].strip(" "), list(map(value_of, row[shape.numbers]))
        except WordlabError:
            raise
        except (ValueError, csv.Error) as error:
            line = shape.top + reader.line_num
            raise WordlabError(VectorFiles.NO_VECTOR(line=line, name=name)) from error

    rows, count = checked(), 0
    while block := list(islice(rows, 1 + NUMBERS_AT_ONCE // shape.width)):
        own_words = [word for word, _ in block] if words is None else words[count : count + len(block)]
        count += len(block)
        if len(own_words) == len(block):
            with np.errstate(all="ignore"):
                yield Rows(own_words, np.array([numbers for _, numbers in block], np.float32))
    if words is not None and count != len(words):
        raise WordlabError(VectorFiles.OTHER_WORDS(name=name, vectors=count, words=len(words)))


def value_of(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        if is_missing(cell):
            return np.nan
        raise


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
