"""Scoring a run on word pairs and analogies: on the items that it has the words for, with coverage and an interval."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import numpy as np

from corpora.builtin import kingdom
from corpora.builtin.presets import gensim_file
from corpora.files import File
from wordlab.analysis.neighbours import unit_rows
from wordlab.analysis.scores import analogies_solved, share_interval, spearman, spearman_interval
from wordlab.formats.questions import Questions, read_analogies, read_pairs
from wordlab.storage.run import Run
from wordlab.studies.wording import first_few
from wordlab.vectors import Vectors

FEWEST_ITEMS = 20  # with fewer, a correlation's interval covers half of its range
MOST_WORDS = 300_000  # only the commonest can be asked about or be an answer, as in gensim
UNKNOWN = -1
MISSING_WORDS_NAMED = 3
STYLES = {"pairs": ".3f", "analogies": ".1%"}


@dataclass(frozen=True)
class Score:
    name: str
    kind: str  # pairs: Spearman's correlation with people's ratings; analogies: the share solved
    score: float | None  # withheld when it would rest on too few items
    interval: tuple[float, float] | None
    covered: int
    total: int
    why_withheld: str = ""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def text(self) -> str:
        if self.score is None or self.interval is None:
            return "too few items" if self.covered < FEWEST_ITEMS else "no score"
        style = STYLES[self.kind]
        return f"{self.score:{style}} ({self.interval[0]:{style}} to {self.interval[1]:{style}})"


@dataclass(frozen=True)
class Answers:
    """What one run makes of each item of one test."""

    covered: np.ndarray  # [items]: whether it has all of the item's words
    values: np.ndarray  # [items]: a pair's similarity, or 1 for a solved analogy; 0 where not covered
    missing: list[str]  # the test's words that it lacks


@dataclass(frozen=True)
class Lookup:
    """Where one vocabulary has the words of one test."""

    covered: np.ndarray  # [items]
    rows: np.ndarray  # [covered items, words of an item, spellings]
    missing: list[str]


@cache
def standard_questions() -> list[Questions]:
    return [
        read_pairs(File("WordSim-353", gensim_file("wordsim353.tsv"))),
        read_pairs(File("SimLex-999", gensim_file("simlex999.txt"))),
        read_analogies(File("Google analogies", gensim_file("questions-words.txt"))),
    ]


def questions_for(runs: list[Run]) -> list[Questions]:
    if any(run.corpus.preset == "kingdom" for run in runs):
        return [Questions("Kingdom analogies", list(kingdom.ANALOGIES)), *standard_questions()]
    return standard_questions()


def evaluate(spaces: list[Vectors], tests: list[Questions], most_words: int = MOST_WORDS) -> list[list[Score]]:
    """For each space, its own score on each test."""
    return [list(map(score, tests, answers)) for answers in answer(spaces, tests, most_words)]


def answer(spaces: list[Vectors], tests: list[Questions], most_words: int = MOST_WORDS) -> list[list[Answers]]:
    """For each space, its answers to each test."""
    lookups: dict[tuple[str, ...], list[Lookup]] = {}  # runs on one corpus need only one
    found = []
    for space in spaces:
        size = len(space) if space.alphabetical else most_words  # a cut would drop the end of the alphabet
        words = tuple(space.words[:size])
        if words not in lookups:
            lookups[words] = [look_up(test, words, space.alphabetical) for test in tests]
        unit = unit_rows(space.matrix[:size])
        found.append([answer_test(test, lookup, unit) for test, lookup in zip(tests, lookups[words], strict=True)])
    return found


def look_up(test: Questions, words: tuple[str, ...], alphabetical: bool) -> Lookup:
    """Case is ignored. A word's first spelling, which is its commonest, stands for it; any can be the answer."""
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
    as_written = dict.fromkeys(word for item in test.items for word in item)
    return Lookup(covered, rows_of[numbers[covered]], [word for word in as_written if word.upper() not in spellings])


def answer_test(test: Questions, lookup: Lookup, unit: np.ndarray) -> Answers:
    values = np.zeros(len(test.items), np.float32)
    if test.ratings:
        first, second = unit[lookup.rows[:, 0, 0]], unit[lookup.rows[:, 1, 0]]
        values[lookup.covered] = (first * second).sum(1)
    else:
        values[lookup.covered] = analogies_solved(unit, lookup.rows)
    return Answers(lookup.covered, values, lookup.missing)


def score(test: Questions, answers: Answers) -> Score:
    kind = "pairs" if test.ratings else "analogies"
    values = answers.values[answers.covered].astype(float)
    if reason := why_unscorable(test, answers.covered):
        if answers.missing:
            reason += f" The run lacks {first_few(answers.missing, MISSING_WORDS_NAMED)}."
        return Score(test.name, kind, None, None, len(values), len(test.items), reason)
    if test.ratings:
        value = spearman(values, np.array(test.ratings)[answers.covered])
        interval = spearman_interval(value, len(values))
    else:
        value = float(values.mean())
        interval = share_interval(value, len(values))
    return Score(test.name, kind, value, interval, len(values), len(test.items))


def why_unscorable(test: Questions, items: np.ndarray) -> str:
    """Nothing if these of the test's items can give a score."""
    if np.count_nonzero(items) < FEWEST_ITEMS:
        return f"A score takes {FEWEST_ITEMS} items."
    if test.ratings and not np.ptp(np.array(test.ratings)[items]):
        return "The covered pairs all have the same rating, so there is no order to match."
    return ""
