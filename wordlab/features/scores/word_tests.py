"""Scoring a run on word pairs and analogies: on the items that it has the words for, with coverage and an interval.

The public tests for Chinese runs are used once they have been downloaded.
"""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np

from corpora.builtin import chinese, kingdom
from corpora.builtin.downloads import CHINESE_ANALOGIES, CHINESE_PAIRS, Download
from corpora.builtin.presets import gensim_file
from corpora.files import File
from corpora.language import translated
from corpora.wording import first_few, paragraph
from corpora.words.spelling import HAN, KANA
from wordlab.features.scores.measures import analogies_solved, spearman, spearman_interval, wilson_interval
from wordlab.features.scores.messages import WordTests
from wordlab.formats.questions import Questions, read_analogies, read_pairs
from wordlab.maths.neighbours import unit_rows
from wordlab.maths.significance import with_interval
from wordlab.storage.run import Run
from wordlab.storage.store import Store
from wordlab.vectors import Vectors

FEWEST_ITEMS = 20  # with fewer, a correlation's interval covers half of its range
WORDS_TESTED = 300_000  # only the commonest can be asked about or be an answer, as in gensim
UNKNOWN = -1
MISSING_WORDS_NAMED = 3
READERS: dict[Download, Callable[[File], Questions]] = {CHINESE_PAIRS: read_pairs, CHINESE_ANALOGIES: read_analogies}
WORDS_LOOKED_AT = 1000
MOST_KANA = 0.1  # share of the words; Japanese has kana in about half of them
FEWEST_TRADITIONAL = 0.1  # share of the words that change when simplified; in Traditional text, about half do


class ScoreKind(StrEnum):
    PAIRS = "pairs"  # Spearman's correlation with people's ratings
    ANALOGIES = "analogies"  # the share right
    TASK = "task"  # likewise


@dataclass(frozen=True)
class Score:
    name: str
    kind: ScoreKind
    score: float | None  # withheld when it would rest on too few items
    interval: tuple[float, float] | None
    covered: int
    total: int
    why_withheld: str = ""
    composed: int = 0  # of those covered, the items that needed a vector composed from n-grams
    left_out: str = ""  # names the lines of the test's file that are no questions

    def to_dict(self) -> dict[str, object]:
        return asdict(self)

    def title(self) -> str:
        return self.name

    def text(self) -> str:
        if self.score is not None and self.interval is not None:
            return with_interval(self.score, self.interval, ".3f" if self.kind == ScoreKind.PAIRS else ".1%")
        return why_no_score(self.covered) if self.total else WordTests.NOT_DOWNLOADED()

    def coverage(self) -> str:
        if self.composed:
            return WordTests.COMPOSED(covered=self.covered, total=self.total, composed=self.composed)
        return WordTests.COVERAGE(covered=self.covered, total=self.total) if self.total else ""


def why_no_score(items: int) -> str:
    return WordTests.FEW_ITEMS() if items < FEWEST_ITEMS else WordTests.NO_SCORE()


@dataclass(frozen=True)
class Answers:
    """What one run makes of each item of one test."""

    covered: np.ndarray  # [items]: whether it has all of the item's words
    values: np.ndarray  # [items]: a pair's similarity, or 1 for a solved analogy; 0 where not covered
    missing: list[str]  # the test's words that it lacks
    composed: int = 0  # the covered items that have a composed word


@dataclass(frozen=True)
class Lookup:
    """Where one vocabulary has the words of one test."""

    covered: np.ndarray  # [items]
    rows: np.ndarray  # [covered items, words of an item, spellings]
    missing: list[str]
    trained: int  # the rows from here on are composed


@cache
def gensim_questions() -> list[Questions]:
    return [
        read_pairs(File("WordSim-353", gensim_file("wordsim353.tsv"))),
        read_pairs(File("SimLex-999", gensim_file("simlex999.txt"))),
        read_analogies(File("questions-words.txt", gensim_file("questions-words.txt"))),
    ]


def standard_questions() -> list[Questions]:
    """They are read once, but named for each reader."""
    *pairs, analogies = gensim_questions()
    return [*pairs, replace(analogies, name=WordTests.GOOGLE())]


def questions_for(runs: list[Run]) -> list[Questions]:
    """The English tests, unless all the runs are Chinese; and for Chinese runs, those that have been downloaded."""
    tests = []
    if any(run.corpus.preset == "kingdom" for run in runs):
        tests.append(Questions(WordTests.KINGDOM(), list(kingdom.ANALOGIES)))
    if any(run.corpus.preset == "chinese" for run in runs):
        tests.append(Questions(WordTests.CHINESE_DEMO(), list(chinese.ANALOGIES)))
    if not runs or not all(map(is_chinese, runs)):
        tests += standard_questions()
    return tests + chinese_questions(runs)


def evaluate(spaces: list[Vectors], tests: list[Questions], most_words: int = WORDS_TESTED) -> list[list[Score]]:
    """For each space, its own score on each test."""
    return [list(map(score, tests, answers)) for answers in answer(spaces, tests, most_words)]


def answer(spaces: list[Vectors], tests: list[Questions], most_words: int = WORDS_TESTED) -> list[list[Answers]]:
    """For each space, its answers to each test."""
    lookups: dict[tuple[tuple[str, ...], int], list[Lookup]] = {}  # runs on one corpus need only one
    found = []
    for space in spaces:
        size = len(space) if space.alphabetical else most_words  # a cut would drop the end of the alphabet
        words, unit = tuple(space.words[:size]), unit_rows(space.matrix[:size])
        trained = len(words)
        if space.ngrams:
            unseen, composed = composed_words(space, tests)
            words, unit = (*words, *unseen), np.vstack([unit, unit_rows(composed)])
        if (key := (words, trained)) not in lookups:
            lookups[key] = [look_up(test, words, space.alphabetical, trained) for test in tests]
        found.append([answer_test(test, lookup, unit) for test, lookup in zip(tests, lookups[key], strict=True)])
    return found


def composed_words(space: Vectors, tests: list[Questions]) -> tuple[list[str], np.ndarray]:
    """The tests' words that are not in the vocabulary but can be composed from n-grams, and their vectors."""
    known = set(map(str.upper, space.words))
    asked = {word.upper(): word for test in tests for item in test.items for word in item}
    tokens = {word: space.as_token(word) for upper, word in asked.items() if upper not in known}
    unseen = [word for word, token in tokens.items() if token and token not in space]
    matrix, found = space.lookup([tokens[word] for word in unseen])
    return list(compress(unseen, found)), matrix[found]


def look_up(test: Questions, words: tuple[str, ...], alphabetical: bool, trained: int) -> Lookup:
    """Case is ignored. A word's first spelling, which is its commonest, stands for it; any can be the answer.

    The words after the first `trained` are composed. They can be asked about, but cannot be an analogy's answer.
    """
    items = [[word.upper() for word in item] for item in test.items]
    asked = {word for item in items for word in item}
    spellings: dict[str, list[int]] = {}
    for row, word in enumerate(map(str.upper, words)):
        if word in asked:
            spellings.setdefault(word, []).append(row)

    width = max(map(len, spellings.values()), default=1)
    rows_of = np.empty((len(spellings), width), int)
    for number, rows in enumerate(spellings.values()):
        if alphabetical:  # "APPLE" is sorted first, but "apple" is likelier to be the commonest
            rows.sort(key=lambda row: sum(map(str.isupper, words[row])))
        rows_of[number] = np.resize(rows, width)  # filled up by repeating

    number_of = {word: number for number, word in enumerate(spellings)}
    numbers = np.array([[number_of.get(word, UNKNOWN) for word in item] for item in items])
    covered = np.asarray((numbers != UNKNOWN).all(1))
    if not test.ratings:
        covered[covered] = rows_of[numbers[covered, 3], 0] < trained
    as_written = dict.fromkeys(word for item in test.items for word in item)
    missing = [word for word in as_written if word.upper() not in spellings]
    return Lookup(covered, rows_of[numbers[covered]], missing, trained)


def answer_test(test: Questions, lookup: Lookup, unit: np.ndarray) -> Answers:
    values = np.zeros(len(test.items), np.float32)
    if test.ratings:
        first, second = unit[lookup.rows[:, 0, 0]], unit[lookup.rows[:, 1, 0]]
        values[lookup.covered] = (first * second).sum(1)
    else:
        values[lookup.covered] = analogies_solved(unit, lookup.rows, lookup.trained)
    composed = int((lookup.rows[:, :, 0] >= lookup.trained).any(1).sum())
    return Answers(lookup.covered, values, lookup.missing, composed)


def score(test: Questions, answers: Answers) -> Score:
    kind = ScoreKind.PAIRS if test.ratings else ScoreKind.ANALOGIES
    values = answers.values[answers.covered].astype(float)
    value, interval = None, None
    if reason := why_unscorable(test, answers.covered):
        if answers.missing and not any(test.items is each.items for each in gensim_questions()):  # which nobody chose
            reason = paragraph(reason, WordTests.LACKS(words=first_few(answers.missing, MISSING_WORDS_NAMED)))
    elif test.ratings:
        value = spearman(values, np.array(test.ratings)[answers.covered])
        interval = spearman_interval(value, len(values))
    else:
        value = float(values.mean())
        interval = wilson_interval(value, len(values))
    covered, total = len(values), len(test.items)
    return Score(test.name, kind, value, interval, covered, total, reason, answers.composed, test.left_out)


def why_unscorable(test: Questions, items: np.ndarray) -> str:
    """Nothing if these of the test's items can give a score."""
    if np.count_nonzero(items) < FEWEST_ITEMS:
        return WordTests.NEEDS_ITEMS(items=FEWEST_ITEMS)
    if test.ratings and not np.ptp(np.array(test.ratings)[items]):
        return WordTests.SAME_RATING()
    return ""


def share_with(script: str, run: Run) -> float:
    words = run.vectors.by_priority[:WORDS_LOOKED_AT]
    return sum(map(bool, map(re.compile(f"[{script}]").search, words))) / len(words)


def is_chinese(run: Run) -> bool:
    return share_with(HAN, run) > 0.5 and share_with(KANA, run) < MOST_KANA


def is_traditional(run: Run) -> bool:
    from corpora.words.chinese import simplified

    words = run.vectors.by_priority[:WORDS_LOOKED_AT]
    return sum(simplified(word) != word for word in words) > FEWEST_TRADITIONAL * len(words)


def missing_tests(runs: list[Run]) -> list[Download]:
    """Those that would suit one of these runs, and have not been downloaded."""
    if not any(map(is_chinese, runs)):
        return []
    return [download for download in READERS if not download.is_sound(Store.holding(runs[0]).home)]


def chinese_questions(runs: list[Run]) -> list[Questions]:
    """Each test in each script that one of these runs is in."""
    tests, missing = [], missing_tests(runs)
    for traditional in sorted({is_traditional(run) for run in runs if is_chinese(run)}):
        for download in (download for download in READERS if download not in missing):
            name = WordTests.TRADITIONAL(name=download.title) if traditional else translated(download.title)
            tests.append(replace(questions_in(download, Store.holding(runs[0]).home, traditional), name=name))
    return tests


@cache
def questions_in(download: Download, home: Path, traditional: bool) -> Questions:
    test = READERS[download](File(download.path(home).name, download.path(home)))
    if not traditional:
        return test
    import opencc

    convert = cache(opencc.OpenCC("s2tw").convert)  # plain s2t gives old forms, such as 爲 for 為
    return replace(test, items=[tuple(map(convert, item)) for item in test.items])
