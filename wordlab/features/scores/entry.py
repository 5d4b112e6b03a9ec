"""Scoring runs: on word tests, and on a task of the user's own."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpora.errors import WordlabError
from corpora.files import File, FileName, as_path, gather, one_file
from corpora.language import translated
from corpora.options import TextOptions
from corpora.progress import Progress, stage, unwatched
from corpora.wording import first_few, with_commas
from wordlab import notebook
from wordlab.features.scores import word_tests
from wordlab.features.scores.messages import Scoring, WordTests
from wordlab.features.scores.task_scores import TaskScores, Trial
from wordlab.features.scores.word_tests import Score, ScoreKind
from wordlab.formats.questions import read_analogies, read_pairs
from wordlab.groups.groups import group
from wordlab.groups.texts import on_different_texts
from wordlab.jobs.job import Job
from wordlab.storage.disk import plain_errors
from wordlab.storage.finding import get_all
from wordlab.storage.run import Run
from wordlab.storage.store import Store

if TYPE_CHECKING:
    from wordlab.formats.labelled import Labelled

READING_SHARE = 0.1  # of the time that a task takes


class Scores(list[Score]):
    """A list of scores. If some are on a task, `task` has all that was found on it."""

    task: TaskScores | None = None

    @property
    def withheld(self) -> list[str]:
        """Why a score is missing, and which lines of a test's file were left out."""
        why = [Scoring.NAMED_NOTE(name=score.name, note=score.why_withheld) for score in self if score.why_withheld]
        return [*why, *(score.left_out for score in self if score.left_out)]

    def _repr_html_(self) -> str:
        rows = [(score.title(), score.text(), score.coverage()) for score in self]
        notes = [*self.withheld, self.task.sentence, *self.task.notes] if self.task else self.withheld
        return notebook.table(Scoring.TITLE(), ["", Scoring.SCORE(), Scoring.COVERED()], rows, notes)


@plain_errors()
def evaluate(
    run: Run | str | Iterable[Run | str],
    pairs: FileName | None = None,
    analogies: FileName | None = None,
    *,
    labels: Any = None,
    label_column: str | None = None,
    column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    download: bool = False,
    progress: Progress = unwatched,
) -> Scores:
    """Scores on the standard sets or, if any are given, on your own files.

    `labels` is a table of texts, as a file or a DataFrame, with their classes in `label_column`. Without it, that is a
    column of the table that the run was trained on. On such a task alone, several runs can be scored together.
    `download` fetches the standard sets for a Chinese run.
    """
    runs = get_all(run)
    spaces = [each.vectors for each in runs]
    has_task = labels is not None or label_column is not None
    if not runs or (len(runs) > 1 and (pairs or analogies or not has_task)):
        raise WordlabError(Scoring.ONE_AT_A_TIME())
    reading = TextOptions(column=column, sheet=sheet, encoding=encoding)
    if labels is None:
        check_no_reading(reading)

    tests = [read(one_file(file)) for file, read in [(pairs, read_pairs), (analogies, read_analogies)] if file]
    scores = Scores()
    if not tests and not has_task:
        if download:
            download_tests(runs, progress)
        tests = word_tests.questions_for(runs)
        scores += chinese_tests_withheld(runs)
    if tests:
        scores[:0] = word_tests.evaluate(spaces, tests)[0]
    if has_task:
        task = scores.task = TaskScores(group(runs), run_trial(progress, runs, labels, label_column, reading))
        scores += [
            replace(each, verdict=task.verdict, sentence=task.sentence, notes=task.notes) for each in task.scores
        ]
    return scores


def download_tests(runs: list[Run], progress: Progress = unwatched) -> None:
    """The public tests that suit these runs and are not here yet."""
    for test in word_tests.missing_tests(runs):
        test.fetch(Store.holding(runs[0]).home, progress)


def chinese_tests_withheld(runs: list[Run]) -> list[Score]:
    scores = []
    for test in word_tests.missing_tests(runs):
        kind = ScoreKind.PAIRS if word_tests.READERS[test] is read_pairs else ScoreKind.ANALOGIES
        scores.append(Score(translated(test.title), kind, None, None, 0, 0, WordTests.FETCH(test=test.describe())))
    return scores


def run_trial(progress: Progress, runs: list[Run], labels: Any, column: str | None, reading: TextOptions) -> Trial:
    from wordlab.features.scores.task_classifying import try_runs

    table = table_of(runs, labels, column, reading, stage(progress, 0, READING_SHARE))
    return try_runs(runs, table, stage(progress, READING_SHARE, 1))


def table_of(runs: list[Run], labels: Any, column: str | None, reading: TextOptions, progress: Progress) -> "Labelled":
    """`labels` is a file, a folder or a DataFrame. A run, or None for these runs, stands for the table trained on."""
    from wordlab.formats.labelled import labelled_corpus, read_labelled

    column = None if column is None else str(column)
    if labels is None:
        check_no_reading(reading)
        labels = one_with_the_table(runs)
    if isinstance(labels, Run):
        return labelled_corpus(labels.open_corpus(), column, progress)
    if (pandas := sys.modules.get("pandas")) and isinstance(labels, pandas.DataFrame):
        file = File.of_text("DataFrame.jsonl", labels.to_json(orient="records", lines=True, default_handler=str))
        return read_labelled("DataFrame", [file], column, replace(reading, encoding=None), progress)
    sources = sources_in(labels)
    name = first_few([source.name for source in sources], 1)
    return read_labelled(name, gather(sources), column, reading, progress)


def check_no_reading(reading: TextOptions) -> None:
    if reading.chosen():
        raise WordlabError(Scoring.NOTHING_TO_READ(options=with_commas(reading.chosen())))


def sources_in(labels: Any) -> list[Path | File]:
    if isinstance(labels, str):
        return [as_path(labels)]
    items = labels if isinstance(labels, list) else [labels]
    if not items or not all(isinstance(item, Path | File) for item in items):
        raise WordlabError(Scoring.NOT_A_TABLE())
    return [item if isinstance(item, File) else as_path(item) for item in items]


def one_with_the_table(runs: list[Run]) -> Run:
    made_here = [run for run in runs if run.kind.has_corpus]
    if not made_here or on_different_texts(made_here):
        raise WordlabError(Scoring.NO_TABLE())
    return made_here[0]


def start_trial(
    runs: list[Run], table: list[File] | Run, label_column: str, text_column: str | None = None
) -> Job[Trial]:
    """On uploads, or on the table that a run was trained on."""
    return Job.start(run_trial, runs, table, label_column, TextOptions(column=text_column))
