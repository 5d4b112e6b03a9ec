"""The slow part of scoring a task: classifying its texts with each run's vectors, and with the two baselines."""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from corpora.new_text import Cutter
from corpora.options import TextOptions
from corpora.progress import Progress, stage
from wordlab.analysis import held_out
from wordlab.formats.labelled import Labelled
from wordlab.storage.embedding import TextModel
from wordlab.storage.run import Run
from wordlab.studies.examples import Examples, examples_of
from wordlab.studies.seen_texts import count_seen
from wordlab.studies.trial import Attempt, Trial

EMBEDDING_SHARE = 0.4  # of the time that a run takes


def try_runs(runs: list[Run], table: Labelled, progress: Progress) -> Trial:
    examples = examples_of(table)
    parts = len(runs) + 1
    tfidf = try_tfidf(table, examples, stage(progress, 0, 1 / parts))
    majority = Attempt(as_marks(held_out.right_by_majority(examples.answers, examples.folds)))

    of_run = {}
    seen: dict[tuple[Any, ...], int | None] = {}  # runs on one corpus saw the same
    for number, run in enumerate(runs, 1):
        own = stage(progress, number / parts, (number + 1) / parts)
        embedded = TextModel(run.cutter, run.vectors).embed(list(examples.texts), stage(own, 0, EMBEDDING_SHARE))
        if (trained_on := (run.corpus.key, run.settings.get("holdout"))) not in seen:
            seen[trained_on] = count_seen(run, examples.texts)
        tick = by_folds(stage(own, EMBEDDING_SHARE, 1))
        right = held_out.right_by_vectors(embedded.matrix, examples.answers, examples.folds, tick)
        of_run[run.id] = Attempt(
            as_marks(right), embedded.tokens, embedded.covered, embedded.composed, seen[trained_on]
        )
    answers = examples.answers.tolist()
    return Trial(table.name, table.column, examples.classes, answers, examples.notes, tfidf, majority, of_run)


def try_tfidf(table: Labelled, examples: Examples, progress: Progress) -> Attempt:
    """On tokens cut by the default text options, so that its score is the same whichever runs stand beside it."""
    cutter, tokens = Cutter(TextOptions(), table.layout), []
    for number, text in enumerate(examples.texts):
        progress(EMBEDDING_SHARE * number / len(examples.texts))
        tokens.append(cutter.tokens(text))
    tick = by_folds(stage(progress, EMBEDDING_SHARE, 1))
    return Attempt(as_marks(held_out.right_by_tfidf(tokens, examples.answers, examples.folds, tick)))


def by_folds(progress: Progress) -> Callable[[], object]:
    done = count(1)
    return lambda: progress(next(done) / held_out.FOLDS)


def as_marks(right: np.ndarray) -> str:
    return "".join(np.where(right, "1", "0"))
