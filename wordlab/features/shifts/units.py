"""The unit that is shuffled whole: the speaker, author or book.

One speaker's passages are alike. If they were shuffled one by one, any two groups of speakers would seem to differ.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from math import comb
from pathlib import PurePosixPath

import numpy as np

from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.tables.values import is_missing
from corpora.wording import one_of
from wordlab.features.shifts.messages import Splitting
from wordlab.features.shifts.sides import FILES, FIRST, SECOND, Sides, file_paths

NONE, FILE_NAMES = "none", "file names"  # not a message
FEWEST_UNITS = 5  # on a side
FEWEST_DEALS = 200  # different ways to deal the units to the sides; with fewer, no p-value can be small
MOST_COLUMNS = 30  # whose cells are looked at, since each takes a pass through the table
OF_UNITS = re.compile(
    r"(speaker|author|writer|president|politician|member|user|account|poster|sender|reviewer|customer|respondent"
    r"|participant|interviewee|person|artist|book|novel)s?[ _.-]?(id|(screen[ _]?)?name)?|(screen[ _]?)?name|handle"
    r"|(作者|用户|用戶|发言人|發言人|说话人|說話人|受访者|受訪者|博主)(名|名称|昵称|id)?|昵称|暱稱|姓名|书名|書名",
    re.I,
)


@dataclass(frozen=True, eq=False)
class Units:
    name: str  # a column, FILE_NAMES or FILES
    values: list[str]  # in alphabetical order, so that the order of the rows plays no part
    unit: np.ndarray  # [passages]: its place among `values`, or a later number if it has no value

    @classmethod
    def of(cls, name: str, cells: list[str], corpus: Corpus) -> "Units":
        """`cells` has one for each passage. A row or file without a value is a unit of its own."""
        values = sorted({cell for cell in cells if cell})
        places = {value: place for place, value in enumerate(values)}
        unit = np.array([places.get(cell, -1) for cell in cells])
        if (unit < 0).any():
            unit = np.where(unit < 0, len(values) + document_ranks(corpus), unit)
        return cls(name, values, unit)

    def tokens(self, lengths: np.ndarray, side: np.ndarray) -> np.ndarray:
        """[units, 2], from each passage's length and side."""
        return np.stack([np.bincount(self.unit, lengths * (side == each)) for each in (FIRST, SECOND)], axis=1)


def are_enough(present: np.ndarray) -> bool:
    """`present` is [units, 2]: whether a unit has text on a side. The two parts of one on both sides can only swap."""
    both = int(present.all(1).sum())
    first, second = (min(FEWEST_DEALS, count - both) for count in present.sum(0).tolist())
    return present.sum(0).min() >= FEWEST_UNITS and comb(first + second, first) * 2**both >= FEWEST_DEALS


def ways_to_group(corpus: Corpus) -> list[str]:
    return [*corpus.original.columns, *([FILE_NAMES, FILES] if len(corpus.files) > 2 else []), NONE]


def units_named(name: str | None, corpus: Corpus, sides: Sides, by: str = "") -> Units | None:
    """Without a name, the likeliest. `by` is what the sides were made from."""
    if name is None:
        return likeliest(corpus, sides, by)
    ways = {way.lower(): way for way in ways_to_group(corpus)} | {way: way for way in corpus.original.columns}
    way = ways.get(name) or ways.get(name.strip().lower())
    if way in corpus.original.columns:
        return of_column(way, corpus)
    if way == NONE:
        return Units(NONE, [], np.zeros(len(corpus.original), int))
    if way == FILES:
        return of_files(corpus)
    if way != FILE_NAMES:
        raise WordlabError(Splitting.NO_SUCH_UNIT(text=corpus.name, unit=name, ways=one_of(ways_to_group(corpus))))
    if not (units := largest(of_file_names(corpus), corpus, sides)):
        raise WordlabError(Splitting.NO_SHARED_NAME(text=corpus.name))
    return units


def likeliest(corpus: Corpus, sides: Sides, by: str) -> Units | None:
    """A column with a name such as `author`; another column that acts like one; a word in the file names; the files."""
    columns, lengths = corpus.original.columns, np.diff(corpus.original.offsets)
    named = (of_column(column, corpus) for column in columns if OF_UNITS.fullmatch(column.strip()))
    if units := largest(named, corpus, sides):
        return units

    def is_one_sided(units: Units) -> bool:
        """Whether most text is in units that lie on one side. A topic or a genre is on both."""
        tokens = units.tokens(lengths, sides.side)
        return tokens[~tokens.all(1)].sum() > tokens.sum() / 2

    def acts_like_speakers(units: Units) -> bool:
        filled = bool(np.mean(units.unit < len(units.values)) > 0.9)
        recurs = len(units.values) <= int(documents(corpus)[-1] + 1) / 2
        return filled and recurs and is_one_sided(units) and are_enough(units.tokens(lengths, sides.side) > 0)

    scale = by.lower() if sides.points is not None else None  # the years of two periods are no speakers
    others = (of_column(column, corpus) for column in columns[:MOST_COLUMNS] if column.lower() != scale)
    if units := largest(filter(acts_like_speakers, others), corpus, sides):
        return units
    if len(corpus.files) <= 2:
        return None
    return largest(filter(is_one_sided, [*of_file_names(corpus), of_files(corpus)]), corpus, sides)


def largest(candidates: Iterator[Units], corpus: Corpus, sides: Sides) -> Units | None:
    """An author goes before a book. With one unit on each side, they are the sides themselves."""
    lengths = np.diff(corpus.original.offsets)
    counted = [(np.count_nonzero(each.tokens(lengths, sides.side), axis=0), each) for each in candidates]
    several = [(counts.sum(), each) for counts, each in counted if counts.max() > 1]
    return min(several, key=lambda pair: pair[0])[1] if several else None


def of_column(column: str, corpus: Corpus) -> Units:
    cells = corpus.original.cells(column)
    values = {cell: "" if is_missing(cell.strip()) else cell.strip() for cell in set(cells)}
    return Units.of(column, [values[cell] for cell in cells], corpus)


def of_files(corpus: Corpus) -> Units:
    return Units(FILES, [file["name"] for file in corpus.files], np.array(corpus.original.files))


def of_file_names(corpus: Corpus) -> Iterator[Units]:
    """By the first word of the paths, the second and so on, where most files share it, as in 1790-Washington-1.txt."""
    paths = file_paths(corpus)
    words = [[*path[:-1], *re.findall(r"[^\W\d_]+", PurePosixPath(path[-1]).stem)] for path in paths]
    for of_file in zip_longest(*words, fillvalue=""):
        if sum(files for word, files in Counter(of_file).items() if word and files > 1) > len(paths) / 2:
            yield Units.of(FILE_NAMES, [of_file[file] for file in corpus.original.files.tolist()], corpus)


def documents(corpus: Corpus) -> np.ndarray:
    """[passages]: the number of its row, or outside a table of its file."""
    new_file, new_row = np.diff(corpus.original.files, prepend=-1) != 0, np.diff(corpus.original.rows, prepend=0) != 0
    return np.cumsum(new_file | new_row) - 1


def document_ranks(corpus: Corpus) -> np.ndarray:
    """[passages]: as `documents`, but a table's rows are numbered by a hash of their words and not by their order."""
    document, original = documents(corpus), corpus.original
    starts = np.flatnonzero(np.diff(document, prepend=-1))
    if not original.columns:  # then rows are no more than lines
        return document
    codes = np.random.default_rng(0).integers(1 << 63, size=len(corpus.words), dtype=np.uint64)[spellings(corpus)]
    sums = np.append(np.uint64(0), codes[corpus.ids].cumsum())
    hashes = np.diff(sums[np.append(original.offsets[starts], len(corpus.ids))])
    return np.argsort(np.lexsort((hashes, original.files[starts])))[document]


def rows_run_on(corpus: Corpus, side: np.ndarray, ranks: np.ndarray) -> bool:
    """Whether a table's rows share far more rare words with the next row than they do in the order of `ranks`.

    They do if they are the paragraphs of articles. Without a unit, only their order tells the articles apart.
    """
    lengths, rows = np.diff(corpus.original.offsets), int(ranks.max()) + 1
    is_rare = (corpus.counts <= rows / 50)[corpus.ids]

    def echoes(row: np.ndarray) -> int:
        place = np.unique(side * rows + row, return_inverse=True)[1]  # the next row is the next on the same side
        uses = corpus.ids[is_rare].astype(np.int64) * (rows + 1) + np.repeat(place, lengths)[is_rare]
        return int(np.count_nonzero(np.diff(np.sort(uses)) == 1))

    return bool(corpus.original.columns) and echoes(documents(corpus)) > 1.5 * echoes(ranks) + 20


def spellings(corpus: Corpus) -> np.ndarray:
    """[words]: each one's place in the alphabet. Its id would depend on the order of the text."""
    return np.argsort(sorted(range(len(corpus.words)), key=corpus.words.__getitem__)).astype(np.int32)
