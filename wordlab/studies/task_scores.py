"""What a trial shows: each group's accuracy beside the baselines, and the verdict. Every gap is on the same texts."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from wordlab.analysis.held_out import FOLDS
from wordlab.analysis.scores import Marks, analogy_marks, paired_gap, share_interval
from wordlab.analysis.significance import Estimate, hold_together
from wordlab.formats.questions import Questions
from wordlab.studies.advice import advise, name_some
from wordlab.studies.evaluation import Score
from wordlab.studies.groups import Group, seed_matters
from wordlab.studies.scoreboard import Duel, Scoreboard, mean_score
from wordlab.studies.trial import Attempt, Trial
from wordlab.studies.wording import counted, first_few

TFIDF, MAJORITY = "TF-IDF", "Majority class"
SEEN_BY_CHANCE = 0.02  # share of the texts; a few short ones, such as "Great!", stand in any large corpus
CLASSES_NAMED = 5
MOSTLY_MISSED = 0.25  # a class's share of right answers; below it, a fair accuracy hides a class that is not learned


@dataclass(frozen=True)
class TaskScore(Score):
    """`score` is held-out accuracy. `covered` of `total` tokens have a vector; a baseline counts texts there."""

    runs: tuple[str, ...] = ()  # their ids; none for a baseline
    texts: int = 0
    seen: int | None = None  # the texts that the vectors were trained on, if that can be known
    gap: float | None = None  # its accuracy minus that of TF-IDF
    gap_interval: tuple[float, float] | None = None
    verdict: str = ""  # of the whole task, as the rest are
    sentence: str = ""
    notes: tuple[str, ...] = ()

    def coverage(self) -> str:
        if not self.runs:
            return ""
        share = f"{self.covered / max(1, self.total):.1%} of tokens"
        return f"{share}, with {self.composed / self.total:.1%} composed" if self.composed else share

    def gap_text(self) -> str:
        if self.gap is None or self.gap_interval is None:
            return ""
        low, high = self.gap_interval
        return f"{100 * self.gap:+z.1f} ({100 * low:+.1f} to {100 * high:+.1f})"  # -0.0 is still below zero


@dataclass(frozen=True)
class TaskScores:
    groups: list[Group]
    trial: Trial

    @property
    def name(self) -> str:
        return f"“{self.trial.column}” in {self.trial.table}"

    def own_score(self, name: str, attempt: Attempt) -> TaskScore:
        texts, accuracy = self.trial.texts, float(attempt.right.mean())
        return TaskScore(
            name, "task", accuracy, share_interval(accuracy, texts), attempt.covered, attempt.tokens,
            composed=attempt.composed, texts=texts, seen=attempt.seen,
        )  # fmt: skip

    def baseline_score(self, name: str, attempt: Attempt) -> TaskScore:
        return replace(self.own_score(name, attempt), covered=self.trial.texts, total=self.trial.texts)

    def marks(self, group: Group) -> Marks:
        runs = group.runs if seed_matters(group.first) else group.runs[:1]
        return marks_of([self.trial.of_run[run.id] for run in runs])

    def gaps_to(self, baseline: Attempt) -> list[Estimate]:
        return [paired_gap(self.marks(group), marks_of([baseline])) for group in self.groups]

    @cached_property
    def board(self) -> Scoreboard:
        """The task as the one test of a scoreboard, so that runs meet on it as they do on any test."""
        of_run: dict[str, list[Score]] = {
            run_id: [self.own_score(self.name, attempt)] for run_id, attempt in self.trial.of_run.items()
        }
        duels = [
            Duel(a, b, 0, self.trial.texts, paired_gap(self.marks(a), self.marks(b)))
            for a, b in combinations(self.groups, 2)
        ]
        return Scoreboard(self.groups, [Questions(self.name, [])], of_run, duels)

    @cached_property
    def scores(self) -> list[TaskScore]:
        """One for each group, as the mean of its seeds, and then the baselines'."""
        scores = []
        for group, gap in zip(self.groups, self.gaps_to(self.trial.tfidf), strict=True):
            mean = mean_score([self.own_score(group.label, self.trial.of_run[run.id]) for run in group.runs])
            ids = tuple(run.id for run in group.runs)
            scores.append(replace(mean, runs=ids, gap=gap.value, gap_interval=gap.interval))
        return [
            *scores,
            self.baseline_score(TFIDF, self.trial.tfidf),
            self.baseline_score(MAJORITY, self.trial.majority),
        ]

    @property
    def verdict(self) -> str:
        return self.against_baselines[0]

    @property
    def sentence(self) -> str:
        """On the baselines, and then on which run to take."""
        among_runs = advise(self.board).sentence if len(self.groups) > 1 else ""
        return f"{self.against_baselines[1]} {among_runs}".strip()

    @property
    def notes(self) -> tuple[str, ...]:
        return *self.warnings(), self.method(), *self.trial.notes

    @cached_property
    def against_baselines(self) -> tuple[str, str]:
        """A verdict and its sentence.

        One lucky group would make the vectors win, so a lead must hold among those of all the groups. TF-IDF has to
        beat every group, which more groups make only harder, so each of those gaps is judged by its own interval.
        """
        *own, tfidf, majority = self.scores
        ahead = self.ahead_of(self.trial.tfidf)
        behind = [each.name for each in own if each.gap_interval and each.gap_interval[1] < 0]
        best = max(own, key=lambda each: each.score or 0)
        if ahead:
            best = max((each for each in own if each.name in ahead), key=lambda each: each.score or 0)
            verdict = "vectors win"
            sentence = f"{best.name} beats TF-IDF: {best.score:.1%} against {tfidf.score:.1%}."
        elif len(behind) == len(own):
            verdict = "TF-IDF wins"
            whom = best.name if len(own) == 1 else "every run"
            sentence = f"TF-IDF, which only counts words, beats {whom}: {tfidf.score:.1%} against {best.score:.1%}"
            sentence += "." if len(own) == 1 else " at best."
        else:
            best = max((each for each in own if each.name not in behind), key=lambda each: each.score or 0)
            verdict = "level with TF-IDF"
            sentence = f"{best.name} has {best.score:.1%} and TF-IDF {tfidf.score:.1%}: a gap that chance could explain"
            leads_alone = best.gap_interval and best.gap_interval[0] > 0
            sentence += f" in the best of {len(own)}." if leads_alone else "."
        if behind and len(behind) < len(own):
            sentence += f" TF-IDF beats {name_some(behind, 'and')}."

        useful = self.ahead_of(self.trial.majority)
        if useless := [each.name for each in own if each.name not in useful]:
            whom = "any run" if not useful and len(own) > 1 else name_some(useless, "or")
            sentence += (
                f" Always answering the commonest class gives {majority.score:.1%}, "
                f"and that is not clearly beaten by {whom}."
            )
        return verdict, sentence

    def ahead_of(self, baseline: Attempt) -> list[str]:
        """The labels of the groups that are clearly ahead of a baseline."""
        gaps = self.gaps_to(baseline)
        holds = hold_together([gap.p_value for gap in gaps])
        return [each.label for each, gap, held in zip(self.groups, gaps, holds, strict=True) if held and gap.value > 0]

    def method(self) -> str:
        sizes = np.bincount(self.trial.answers)
        largest_first = np.argsort(-sizes, kind="stable")
        classes = first_few([f"“{self.trial.classes[i]}” ({sizes[i]:,})" for i in largest_first], CLASSES_NAMED)
        return (
            f"{self.name}: {counted(self.trial.texts, 'text')} in {len(sizes)} classes: {classes}. Each text is held "
            f"out once, in one of {FOLDS} folds, and classified by logistic regression on its words' mean vector."
        )

    def warnings(self) -> list[str]:
        """Why the scores may flatter."""
        return [*self.exposure(), *self.missed_classes()]

    def missed_classes(self) -> list[str]:
        answers = self.trial.answers
        attempts = [self.trial.of_run[run.id] for group in self.groups for run in group.runs]
        right = [np.bincount(answers, attempt.right) for attempt in attempts]  # [runs, classes]
        best = np.max(right, axis=0) / np.bincount(answers)
        missed = [f"{best[i]:.0%} of “{self.trial.classes[i]}”" for i in np.flatnonzero(best < MOSTLY_MISSED)]
        if not missed:
            return []
        return [f"Not every class is learned: at best, the vectors find {first_few(missed, CLASSES_NAMED)}."]

    def exposure(self) -> list[str]:
        """Which vectors saw the test texts."""
        by_count: dict[int | None, list[str]] = {}
        for each in self.scores[: len(self.groups)]:
            by_count.setdefault(each.seen, []).append(each.name)
        notes = []
        for seen, labels in by_count.items():
            whose = name_some(labels, "and")
            if seen is None:
                notes.append(f"It is not known whether the vectors of {whose} saw the test texts.")
            elif seen > SEEN_BY_CHANCE * self.trial.texts:
                share = "all" if seen == self.trial.texts else f"{seen:,}"
                notes.append(
                    f"The vectors of {whose} saw {share} of the {self.trial.texts:,} test texts in training, so new "
                    "texts may score lower."
                )
        if started := [group.label for group in self.groups if group.first.start]:
            notes.append(f"What was seen before the start of {name_some(started, 'and')} is not counted.")
        return notes

    def rows(self) -> list[dict[str, Any]]:
        """For a spreadsheet: each run, then the mean of its group, and last the baselines."""
        rows = []
        for group, mean in zip(self.groups, self.scores, strict=False):
            if len(group.runs) > 1:
                for run in group.runs:
                    own = self.own_score(group.label, self.trial.of_run[run.id])
                    rows.append(as_row(replace(own, runs=(run.id,)), run.seed))
            rows.append(as_row(mean, f"mean of {len(group.runs)}" if len(group.runs) > 1 else group.first.seed))
        rows += [as_row(baseline, None) for baseline in self.scores[len(self.groups) :]]
        return [{"table": self.trial.table, "label_column": self.trial.column} | row for row in rows]


def marks_of(attempts: list[Attempt]) -> Marks:
    return analogy_marks(np.array([attempt.right for attempt in attempts], float))


def as_row(score: TaskScore, seed: object) -> dict[str, Any]:
    low, high = score.interval or (None, None)
    row = {
        "run": score.name,
        "id": " ".join(score.runs),
        "seed": seed,
        "accuracy": score.score,
        "low": low,
        "high": high,
    }
    row["texts"] = score.texts
    if score.runs:
        gap_low, gap_high = score.gap_interval or (None, None)
        row |= {"tokens": score.total, "tokens_covered": score.covered, "tokens_composed": score.composed}
        row |= {"texts_seen": score.seen, "gap_to_tfidf": score.gap, "gap_low": gap_low, "gap_high": gap_high}
    return row
