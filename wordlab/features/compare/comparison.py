"""Comparing each group of runs with each other. A pair's own figures are in `pair`; here is what takes them all."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from corpora.errors import WordlabError
from corpora.language import Message
from corpora.wording import paragraph
from wordlab import notebook
from wordlab.features.compare.agreement import Verdict
from wordlab.features.compare.messages import Comparing, Differences
from wordlab.features.compare.neighbourhoods import Searcher, vocabulary_of
from wordlab.features.compare.pair import Pair, started_alike
from wordlab.groups.chosen import Chosen, usable
from wordlab.groups.groups import Group, group, named, seed_matters
from wordlab.maths.significance import FEWEST_SEEDS, holm
from wordlab.storage.run import Run

MOST_RUNS = 100
MOST_VOCABULARIES = 30  # each run is searched again for every other vocabulary that it meets


class RunOverlap(NamedTuple):
    a: Run
    b: Run
    overlap: float


@dataclass(frozen=True)
class Comparison:
    chosen: Chosen = field(repr=False)
    sides: list[Group] = field(repr=False)  # the chosen groups, or the two parts of a lone one
    pairs: list[Pair]
    not_compared: list[str]  # a sentence for each pair of sides that share too few words
    searcher: Searcher = field(repr=False)

    @property
    def runs(self) -> list[Run]:
        return [run for side in self.sides for run in side.runs]

    @property
    def least_alike_first(self) -> list[Pair]:
        """Pairs on different texts come last: they are always unlike, and get no verdict from seeds."""
        return sorted(self.pairs, key=lambda pair: (pair.different_texts, pair.overlap))

    @cached_property
    def holds(self) -> dict[tuple[str, str], bool]:
        """For each pair that seeds judge, by its labels: whether it differs, allowing for how many such there are."""
        p_values = {(pair.a.label, pair.b.label): pair.effect.p_value for pair in self.pairs if pair.effect}
        return dict(zip(p_values, holm(list(p_values.values())), strict=True))

    def holds_among_pairs(self, pair: Pair) -> bool | None:
        """None unless seeds found this pair different."""
        return self.holds.get((pair.a.label, pair.b.label)) if pair.verdict == Verdict.DIFFERENT else None

    def sentence(self, pair: Pair) -> Message:
        """Among many pairs, one may look different by luck. A pair's verdict is its own, so that is said after it."""
        holds = self.holds_among_pairs(pair)
        if holds is None or len(self.holds) == 1 or (holds and pair.barely_learned):
            return pair.sentence
        among_pairs = Differences.HOLDS if holds else Differences.MAY_BE_LUCK
        return paragraph(pair.sentence, among_pairs(pairs=len(self.holds)))

    def seeds_wanted(self, pair: Pair) -> list[tuple[list[Run], int]]:
        """What a pair with too few seeds lacks: groups of runs, and how many seeds each should have."""
        if pair.verdict != Verdict.TOO_FEW_SEEDS:
            return []
        if self.chosen.is_one_group:
            return [(pair.runs, 2 * FEWEST_SEEDS)]
        return [(side.runs, FEWEST_SEEDS) for side in (pair.a, pair.b) if seed_matters(side.first)]

    @cached_property
    def run_by_run(self) -> list[RunOverlap]:
        """The mean overlap of every two runs that share enough words, on those words."""
        meetings = [list(two) for two in combinations(self.runs, 2)]
        found = zip(meetings, self.searcher.among(meetings), strict=True)
        return [RunOverlap(a, b, float(near.overlap(a, b).mean())) for (a, b), near in found if near.count]

    @cached_property
    def some_started_alike(self) -> bool:
        return any(started_alike(a, b) for a, b in combinations(self.runs, 2))

    def _repr_html_(self) -> str:
        rows = [(pair.a.label, pair.b.label, pair.verdict, self.sentence(pair)) for pair in self.pairs]
        notes = self.chosen.notes + self.not_compared
        return notebook.table(Comparing.TITLE(), ["A", "B", Comparing.VERDICT(), ""], rows, notes)

    def to_dict(self) -> dict[str, object]:
        return {
            "pairs": [pair.to_dict() | {"holds_among_pairs": self.holds_among_pairs(pair)} for pair in self.pairs],
            "left_out": [each.to_dict() for each in self.chosen.left_out],
            "not_compared": self.not_compared,
        }


def compare_runs(runs: list[Run], against: list[Run] | None = None) -> Comparison:
    """Each group among `runs` with each other, or all of `runs` with all of `against`."""
    chosen = usable(group(runs + (against or [])))
    try:
        if runs and against:
            return compare_sides(replace(chosen, is_one_group=False), usable(named([runs, against])).groups)
        return compare_chosen(chosen)
    except WordlabError as error:
        raise WordlabError(paragraph(error.message, *chosen.notes)) from error


def compare_chosen(chosen: Chosen) -> Comparison:
    """A group is set against itself only if nothing else was chosen, and never because the others have dropped out."""
    if chosen.is_one_group and len(chosen.runs) > 1:
        return compare_sides(chosen, split(chosen.runs))
    return compare_sides(chosen, chosen.groups)


def split(runs: list[Run]) -> list[Group]:
    """Batch against batch if there are two with enough seeds; otherwise half against half."""
    runs = sorted(runs, key=lambda run: (run.created, run.seed or 0))  # whatever order they were chosen in
    batches: dict[str, list[Run]] = {}
    for run in runs:
        batches.setdefault(run.batch, []).append(run)
    if len(batches) == 2 and all(len(batch) >= FEWEST_SEEDS for batch in batches.values()):
        return named(list(batches.values()))
    half = len(runs) // 2
    return named([runs[:half], runs[half:]])


def compare_sides(chosen: Chosen, sides: list[Group]) -> Comparison:
    check_size(chosen, sides)
    searcher, meetings = Searcher(), list(combinations(sides, 2))
    pairs, not_compared = [], list[str]()
    for (a, b), near in zip(meetings, searcher.among([a.runs + b.runs for a, b in meetings]), strict=True):
        if near.count:
            pairs.append(Pair(a, b, near))
        else:
            not_compared.append(Comparing.FEW_WORDS(a=a.label, b=b.label, count=len(near.shared)))
    if not pairs:
        raise WordlabError(paragraph(*not_compared))
    return Comparison(chosen, sides, pairs, not_compared, searcher)


def check_size(chosen: Chosen, sides: list[Group]) -> None:
    if len(sides) == 1 and chosen.left_out:
        raise WordlabError(Comparing.ALONE(label=sides[0].label))
    if len(sides) < 2:
        raise WordlabError(Comparing.FEW_RUNS())
    if (runs := len(chosen.runs)) > MOST_RUNS:
        raise WordlabError(Comparing.MANY_RUNS(runs=runs, most=MOST_RUNS))
    if (vocabularies := len(set(map(vocabulary_of, chosen.runs)))) > MOST_VOCABULARIES:
        raise WordlabError(Comparing.MANY_VOCABULARIES(number=vocabularies, most=MOST_VOCABULARIES))
