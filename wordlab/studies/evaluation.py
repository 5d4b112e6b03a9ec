"""Scoring runs on word pairs and analogies: all on the same items, with coverage and an interval."""

from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from corpora.builtin import kingdom
from corpora.builtin.presets import gensim_file
from corpora.files import File
from wordlab.analysis.scores import analogies_solved, share_interval, spearman, spearman_interval
from wordlab.formats.questions import Questions, read_analogies, read_pairs
from wordlab.storage.run import Run
from wordlab.studies.groups import Group
from wordlab.vectors import Vectors, shared_words

FEWEST_ITEMS = 20
MOST_WORDS = 300_000  # only the commonest can be asked about or be an answer, as in gensim


@dataclass(frozen=True)
class Score:
    name: str
    kind: str  # pairs: Spearman's correlation with people's ratings; analogies: the share solved
    score: float | None  # withheld when it would rest on too few items
    interval: tuple[float, float] | None
    covered: int
    total: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def text(self) -> str:
        if self.score is None or self.interval is None:
            return "too few items"
        style = ".3f" if self.kind == "pairs" else ".1%"
        return f"{self.score:{style}} ({self.interval[0]:{style}} to {self.interval[1]:{style}})"


@cache
def standard_questions() -> list[Questions]:
    return [
        read_pairs(File("WordSim-353", gensim_file("wordsim353.tsv"))),
        read_pairs(File("SimLex-999", gensim_file("simlex999.txt"))),
        read_analogies(File("Google analogies", gensim_file("questions-words.txt"))),
    ]


def questions_for(runs: list[Run]) -> list[Questions]:
    planted = any(run.corpus.get("preset") == "kingdom" for run in runs)
    return [Questions("Kingdom analogies", list(kingdom.ANALOGIES))] * planted + standard_questions()


def evaluate(spaces: list[Vectors], sets: list[Questions], most_words: int = MOST_WORDS) -> list[list[Score]]:
    """For each space, a score for each set. Only words that every space has are asked about, or can be answers."""
    words = shared_words(spaces)[:most_words]
    asked = {word.upper() for questions in sets for item in questions.items for word in item}
    spellings: dict[str, list[int]] = {}  # case is ignored
    for row, word in enumerate(map(str.upper, words)):
        if word in asked:
            spellings.setdefault(word, []).append(row)
    number = {word: i for i, word in enumerate(spellings)}
    most = max(map(len, spellings.values()), default=1)
    rows_of = np.array([(rows * most)[:most] for rows in spellings.values()], int).reshape(-1, most)

    covered = []
    for questions in sets:
        numbers = np.array([[number.get(word.upper(), -1) for word in item] for item in questions.items])
        known = np.asarray((numbers >= 0).all(1))
        covered.append((questions, known, rows_of[numbers[known]]))
    units = (space.unit(words) for space in spaces)
    return [[score(unit, *each) for each in covered] for unit in units]


def score(unit: np.ndarray, questions: Questions, known: np.ndarray, rows: np.ndarray) -> Score:
    value, interval = None, None
    if len(rows) >= FEWEST_ITEMS and questions.ratings:
        similarity = (unit[rows[:, 0, 0]] * unit[rows[:, 1, 0]]).sum(1)
        value = spearman(similarity, np.array(questions.ratings)[known])
        interval = spearman_interval(value, len(rows))
    elif len(rows) >= FEWEST_ITEMS:
        value = float(analogies_solved(unit, rows).mean())
        interval = share_interval(value, len(rows))
    return Score(questions.name, "pairs" if questions.ratings else "analogies", value, interval, len(rows), len(known))


def group_scores(groups: list[Group], sets: list[Questions]) -> list[list[Score]]:
    """For each group and set, the mean over its seeds. The interval spans those of all the seeds."""
    by_run = iter(evaluate([run.vectors for group in groups for run in group.runs], sets))

    def pooled(scores: tuple[Score, ...]) -> Score:
        if not (intervals := [each.interval for each in scores if each.interval]):
            return scores[0]
        mean = float(np.mean([each.score or 0 for each in scores]))
        return replace(scores[0], score=mean, interval=(float(np.min(intervals)), float(np.max(intervals))))

    return [list(map(pooled, zip(*islice(by_run, len(group.runs)), strict=True))) for group in groups]
