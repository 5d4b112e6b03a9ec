"""Test questions: word pairs with ratings (as in WordSim-353) and analogies (as in Google's set)."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpora.errors import WordlabError
from corpora.files import File, as_text, encoding_of

LARGEST_FILE = 50 * 10**6
MOST_TITLE_LINES = 8
NUMBER = re.compile(r"[-+]?(\d{1,20}(\.\d*)?|\.\d+)([eE][-+]?\d\d?)?")
RATING_NAMES = "score", "sim", "rating", "human", "mean", "gold", "分", "相"


@dataclass(frozen=True)
class Questions:
    name: str
    items: list[tuple[str, ...]]  # two words, or the four of an analogy
    ratings: list[float] = field(default_factory=list)  # for pairs


def read_pairs(file: File) -> Questions:
    items: list[tuple[str, ...]] = []
    ratings, headed = [], False
    for number, cells in rows(file):
        rating = unicodedata.normalize("NFKC", cells[2]).replace(",", ".") if len(cells) > 2 else ""
        if NUMBER.fullmatch(rating) and all(cells[:2]):
            items.append((cells[0], cells[1]))
            ratings.append(float(rating))
        elif items or headed or re.search(r"\d", rating) or number > MOST_TITLE_LINES:
            raise WordlabError(f"Line {number} of {file.name} should be two words and a number: {cells}.")
        else:  # title lines may stand above one line that names the columns
            headed = len(cells) == 3 and rating.lower().startswith(RATING_NAMES)
    if not items:
        raise WordlabError(f"{file.name} holds no pairs. Each line should be two words and a number.")
    return Questions(file.name, items, ratings)


def read_analogies(file: File) -> Questions:
    items = []
    for number, cells in rows(file):
        if len(cells) != 4 or not all(cells):
            raise WordlabError(
                f"Line {number} of {file.name} should be four words, or start with # or a colon: {cells}."
            )
        items.append(tuple(cells))
    if not items:
        raise WordlabError(f"{file.name} holds no analogies. Each line should be four words: man king woman queen.")
    return Questions(file.name, items)


def rows(file: File) -> Iterator[tuple[int, list[str]]]:
    """Line numbers and cells, less comments and section names. Tabs, semicolons, commas or spaces part them."""
    from corpora.tokenise import normalise

    if file.size > LARGEST_FILE:
        raise WordlabError(f"{file.name} is larger than the limit of {LARGEST_FILE // 10**6} MB for test questions.")
    with as_text(file, encoding_of(file, None)) as text:
        for number, line in enumerate(text, 1):
            line = normalise(line, keep_case=True).strip()
            cells = line.split()
            if delimiter := next((mark for mark in "\t;," if line.count(mark) >= 2), None):
                try:
                    cells = [
                        cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                    ]
                except csv.Error as error:
                    raise WordlabError(f"Line {number} of {file.name} cannot be read: {error}.") from error
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith(("#", ":")):
                yield number, cells
