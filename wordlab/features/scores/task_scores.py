"""What a trial shows: each group's score beside the baselines, and the verdict. Every gap is on the same texts."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import combinations, compress
from pathlib import PurePath

import numpy as np

from corpora.tables.values import FOLDS
from corpora.wording import first_few, one_of, paragraph
from wordlab.draw.charts import Row
from wordlab.features.scores import measures
from wordlab.features.scores.advice import Advice, advise, name_some
from wordlab.features.scores.held_out import is_lopsided
from wordlab.features.scores.measures import Performance, balanced_share_right, share_right
from wordlab.features.scores.messages import TaskResults
from wordlab.features.scores.scoreboard import Duel, Scoreboard, mean_score
from wordlab.features.scores.word_tests import Score, ScoreKind
from wordlab.formats.questions import Questions
from wordlab.groups.groups import Group, seed_matters
from wordlab.maths.significance import Estimate, holm, with_interval

SEEN_BY_CHANCE = 0.02  # share of the texts; a few short ones, such as "Great!", stand in any large corpus
CLASSES_NAMED = 5
MOSTLY_MISSED = 0.25  # a class's share of right answers; below it, a fair accuracy hides a class that is not learned
SHARED_TRAINING = 2  # folds learn from each other's texts, which about doubles the variance of a score on random labels


class Outcome(StrEnum):
    VECTORS_WIN = "vectors win"  # not a message
    TFIDF_WINS = "TF-IDF wins"  # not a message
    LEVEL = "level with TF-IDF"  # not a message
    NOTHING_LEARNED = "nothing learned"  # not a message


class Measure(StrEnum):
    ACCURACY = "accuracy"
    BALANCED = "balanced accuracy"  # not a message


@dataclass(frozen=True)
class Attempt:
    """How one run or baseline did."""

    right: np.ndarray  # [texts]: whether each was classified rightly
    tokens: int = 0
    covered: int = 0  # the tokens that have a vector
    composed: int = 0  # those of them whose vector was composed from n-grams
    seen: int | None = None  # the texts that the vectors were trained on, if that can be known


@dataclass(frozen=True)
class Trial:
    table: str
    column: str
    classes: list[str]
    answers: np.ndarray  # [texts]: each one's place in `classes`
    notes: list[str]
    tfidf: Attempt
    majority: Attempt
    of_run: dict[str, Attempt]  # by id
    of_model: dict[str, Attempt] = field(default_factory=dict)  # transformers' sentence vectors, by the model's name

    @property
    def texts(self) -> int:
        return len(self.answers)


@dataclass(frozen=True)
class TaskScore(Score):
    """`score` is on held-out texts. `covered` of `total` tokens have a vector; a baseline counts texts there."""

    runs: tuple[str, ...] = ()  # their ids; none for a baseline
    measure: Measure = Measure.ACCURACY
    unbeaten: bool = False  # it is one of the groups to take, and others are beaten
    texts: int = 0
    seen: int | None = None  # the texts that the vectors were trained on, if that can be known
    gap: float | None = None  # its score minus that of TF-IDF
    gap_interval: tuple[float, float] | None = None
    verdict: Outcome | None = None  # of the whole task, as the rest are
    sentence: str = ""
    notes: tuple[str, ...] = ()

    def title(self) -> str:
        return TaskResults.UNBEATEN(name=self.name) if self.unbeaten else self.name

    def coverage(self) -> str:
        share = self.covered / max(1, self.total)
        if self.composed:
            return TaskResults.COMPOSED(share=share, composed=self.composed / self.total)
        return TaskResults.COVERAGE(share=share) if self.runs else ""

    def gap_text(self) -> str:
        if self.gap is None or self.gap_interval is None:
            return ""
        low, high = self.gap_interval
        return with_interval(100 * self.gap, (100 * low, 100 * high), "+.1f")


@dataclass(frozen=True)
class TaskScores:
    groups: list[Group]
    trial: Trial

    @property
    def name(self) -> str:
        """With the measure if that is unusual, since a table may have other tests too."""
        name = TaskResults.BALANCED_NAME if self.lopsided else TaskResults.NAME
        return name(column=self.trial.column, table=self.trial.table)

    @cached_property
    def lopsided(self) -> bool:
        return is_lopsided(self.trial.answers)

    @property
    def of_model(self) -> dict[str, Attempt]:
        """Only for the transformers among these groups. The trial may have been made for more runs."""
        models = {group.first.model for group in self.groups if group.first.is_pretrained}
        return {model: attempt for model, attempt in self.trial.of_model.items() if model in models}

    def own_score(self, name: str, attempt: Attempt) -> TaskScore:
        if self.lopsided:
            measure = Measure.BALANCED
            value, interval = measures.balanced_accuracy(attempt.right, self.trial.answers)
        else:
            measure, value = Measure.ACCURACY, float(attempt.right.mean())
            interval = measures.wilson_interval(value, self.trial.texts)
        return TaskScore(
            name, ScoreKind.TASK, value, interval, attempt.covered, attempt.tokens,
            composed=attempt.composed, measure=measure, texts=self.trial.texts, seen=attempt.seen,
        )  # fmt: skip

    def baseline_score(self, name: str, attempt: Attempt) -> TaskScore:
        return replace(self.own_score(name, attempt), covered=self.trial.texts, total=self.trial.texts)

    def performance_of(self, *attempts: Attempt) -> Performance:
        right = np.array([attempt.right for attempt in attempts], float)
        return balanced_share_right(right, self.trial.answers) if self.lopsided else share_right(right)

    @cached_property
    def performances(self) -> dict[str, Performance]:
        """By each group's label."""
        performance = {}
        for group in self.groups:
            runs = group.runs if seed_matters(group.first) else group.runs[:1]
            performance[group.label] = self.performance_of(*(self.trial.of_run[run.id] for run in runs))
        return performance

    def gap(self, a: Performance, b: Performance) -> Estimate:
        return measures.paired_gap(a, b, classes=self.trial.answers if self.lopsided else None)

    def gap_to_tfidf(self, performance: Performance) -> Estimate:
        return self.gap(performance, self.performance_of(self.trial.tfidf))

    @cached_property
    def gaps_to_tfidf(self) -> list[Estimate]:
        return list(map(self.gap_to_tfidf, self.performances.values()))

    def lead_over_majority(self, performance: Performance) -> Estimate:
        if self.lopsided:  # with plain accuracy, the pairing with the commonest class already widens the interval
            performance = Performance(performance.scores, performance.pulls * SHARED_TRAINING**0.5)
        return self.gap(performance, self.performance_of(self.trial.majority))

    @cached_property
    def beat_majority(self) -> list[bool]:
        """For each group, and last for TF-IDF. Whatever does not beat the commonest class cannot win anything."""
        everyone = [*self.performances.values(), self.performance_of(self.trial.tfidf)]
        return clearly_ahead([self.lead_over_majority(performance) for performance in everyone])

    @property
    def learned(self) -> list[str]:
        """The labels of the groups that beat the commonest class."""
        return list(compress(self.performances, self.beat_majority))

    @cached_property
    def board(self) -> Scoreboard:
        """The task as the one test of a scoreboard, so that runs meet on it as they do on any test."""
        of_run: dict[str, list[Score]] = {
            run_id: [self.own_score(self.name, attempt)] for run_id, attempt in self.trial.of_run.items()
        }
        duels = []
        for a, b in combinations(self.groups, 2):
            gap = self.gap(self.performances[a.label], self.performances[b.label])
            leader = a if gap.value > 0 else b
            duels.append(Duel(a, b, 0, self.trial.texts, gap, can_be_won=leader.label in self.learned))
        return Scoreboard(self.groups, [Questions(self.name, [])], of_run, duels)

    @cached_property
    def advice(self) -> Advice | None:
        """Which run to take, by this task alone. None if there is only one."""
        return advise(self.board) if len(self.groups) > 1 else None

    @cached_property
    def scores(self) -> list[TaskScore]:
        """One for each group, as the mean of its seeds, and then the baselines'."""
        scores = []
        for group, gap in zip(self.groups, self.gaps_to_tfidf, strict=True):
            mean = mean_score([self.own_score(group.label, self.trial.of_run[run.id]) for run in group.runs])
            ids = tuple(run.id for run in group.runs)
            unbeaten = self.advice is not None and group.label in self.advice.unbeaten
            scores.append(replace(mean, runs=ids, unbeaten=unbeaten, gap=gap.value, gap_interval=gap.interval))
        for model, attempt in self.of_model.items():
            gap = self.gap_to_tfidf(self.performance_of(attempt))
            score = self.baseline_score(TaskResults.SENTENCES(model=PurePath(model).name), attempt)
            scores.append(replace(score, gap=gap.value, gap_interval=gap.interval))
        majority = self.baseline_score(TaskResults.MAJORITY(), self.trial.majority)
        if self.lopsided:  # it finds all of one class and none of the others, whatever the texts are
            majority = replace(majority, interval=(1 / len(self.trial.classes),) * 2)
        return [*scores, self.baseline_score("TF-IDF", self.trial.tfidf), majority]

    @property
    def verdict(self) -> Outcome:
        return self.against_baselines[0]

    @property
    def sentence(self) -> str:
        """On the baselines, and then on which run to take."""
        return paragraph(self.against_baselines[1], self.advice.sentence if self.advice else "")

    @property
    def notes(self) -> tuple[str, ...]:
        return *self.warnings(), self.method(), *self.trial.notes

    @cached_property
    def against_baselines(self) -> tuple[Outcome, str]:
        """A verdict and its sentence.

        One lucky group would make the vectors win, so a lead must hold among those of all the groups. TF-IDF has to
        beat every group, which more groups make only harder, so each of those gaps is judged by its own interval.
        """
        own, (tfidf, majority) = self.scores[: len(self.groups)], self.scores[-2:]
        measure = TaskResults.BALANCED() if self.lopsided else ""
        if not any(self.beat_majority):
            return Outcome.NOTHING_LEARNED, paragraph(TaskResults.NOTHING(score=majority.score), measure)

        ahead = [each for each in compress(own, clearly_ahead(self.gaps_to_tfidf)) if each.name in self.learned]
        tfidf_learned = self.beat_majority[-1]
        behind = [each for each in own if tfidf_learned and each.gap_interval and each.gap_interval[1] < 0]
        best = max(ahead or [each for each in own if each not in behind] or own, key=lambda each: each.score or 0)
        if ahead:
            verdict, template = Outcome.VECTORS_WIN, TaskResults.WIN
        elif behind == own:
            verdict, template = Outcome.TFIDF_WINS, TaskResults.LOSS if len(own) == 1 else TaskResults.ALL_LOSE
        else:
            verdict, template = Outcome.LEVEL, TaskResults.LEVEL
        sentences = [template(run=best.name, score=best.score, tfidf=tfidf.score)]
        if verdict == Outcome.LEVEL and len(own) > 1 and best.gap_interval and best.gap_interval[0] > 0:
            sentences.append(TaskResults.BEST_OF(runs=len(own)))
        if behind and behind != own:
            sentences.append(TaskResults.SOME_LOSE(runs=name_some([each.name for each in behind])))
        if not self.learned:
            sentences.append(TaskResults.ALL_USELESS(score=majority.score))
        elif useless := [each.name for each in own if each.name not in self.learned]:
            sentences.append(TaskResults.SOME_USELESS(score=majority.score, runs=name_some(useless, one_of)))
        return verdict, paragraph(*sentences, measure)

    def method(self) -> str:
        sizes = np.bincount(self.trial.answers)
        largest_first = np.argsort(-sizes, kind="stable")
        classes = first_few([f"“{self.trial.classes[i]}” ({sizes[i]:,})" for i in largest_first], CLASSES_NAMED)
        method = TaskResults.METHOD(
            name=self.name, texts=self.trial.texts, number=len(sizes), classes=classes, folds=FOLDS
        )
        whole = TaskResults.READ_WHOLE() if self.of_model else ""
        return paragraph(method, whole, TaskResults.LOPSIDED() if self.lopsided else "")

    def warnings(self) -> list[str]:
        """Why the scores may flatter."""
        return [*self.exposure(), *self.missed_classes()]

    def missed_classes(self) -> list[str]:
        answers = self.trial.answers
        attempts = [self.trial.of_run[run.id] for group in self.groups for run in group.runs]
        right = [np.bincount(answers, attempt.right) for attempt in attempts]  # [runs, classes]
        best = np.max(right, axis=0) / np.bincount(answers)
        missed = [f"“{self.trial.classes[i]}” ({best[i]:.0%})" for i in np.flatnonzero(best < MOSTLY_MISSED)]
        return [TaskResults.MISSED(classes=first_few(missed, CLASSES_NAMED))] if missed else []

    def exposure(self) -> list[str]:
        """Which vectors saw the test texts."""
        by_count: dict[int | None, list[str]] = {}
        for each in self.scores[: len(self.groups)]:
            by_count.setdefault(each.seen, []).append(each.name)
        notes: list[str] = []
        for seen, labels in by_count.items():
            if seen is None:
                notes.append(TaskResults.SEEN_UNKNOWN(runs=name_some(labels)))
            elif seen > SEEN_BY_CHANCE * self.trial.texts:
                notes.append(TaskResults.SEEN(runs=name_some(labels), seen=seen, texts=self.trial.texts))
        if started := [group.label for group in self.groups if group.first.start]:
            notes.append(TaskResults.STARTED(runs=name_some(started)))
        return notes

    def rows(self) -> list[Row]:
        """For a spreadsheet: each run, then the mean of its group, and last the baselines."""
        rows = []
        for group, mean in zip(self.groups, self.scores, strict=False):
            if len(group.runs) > 1:
                for run in group.runs:
                    own = self.own_score(group.label, self.trial.of_run[run.id])
                    rows.append(as_row(replace(own, runs=(run.id,)), run.seed))
            seed = f"mean of {len(group.runs)}" if len(group.runs) > 1 else group.first.seed  # not a message
            rows.append(as_row(mean, seed))
        rows += [as_row(baseline, None) for baseline in self.scores[len(self.groups) :]]
        return [{"table": self.trial.table, "label_column": self.trial.column} | row for row in rows]


def clearly_ahead(gaps: list[Estimate]) -> list[bool]:
    """Which gaps are above zero, allowing for how many there are."""
    holds = holm([gap.p_value for gap in gaps])
    return [held and gap.value > 0 for gap, held in zip(gaps, holds, strict=True)]


def as_row(score: TaskScore, seed: object) -> Row:
    low, high = score.interval or (None, None)
    row = {"run": score.name, "id": " ".join(score.runs), "seed": seed, score.measure.replace(" ", "_"): score.score}
    row |= {"low": low, "high": high, "texts": score.texts}
    if score.runs:
        gap_low, gap_high = score.gap_interval or (None, None)
        row |= {"tokens": score.total, "tokens_covered": score.covered, "tokens_composed": score.composed}
        row |= {"texts_seen": score.seen, "gap_to_tfidf": score.gap, "gap_low": gap_low, "gap_high": gap_high}
    return row
