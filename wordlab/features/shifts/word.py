"""One word in depth: on each side, the words used like it, the context words that drive its shift, and a passage.

Its course through ordered periods is measured along the line from its use on one side to its use on the other.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from corpora.encoded.corpus import Corpus
from corpora.encoded.original import Quotation
from corpora.encoded.original_files import NO_ROW
from corpora.language import Message
from wordlab.features.shifts.contexts import Contexts
from wordlab.features.shifts.evidence import MANY_FILES, Evidence
from wordlab.features.shifts.messages import Observations, SideNames
from wordlab.features.shifts.search import Found
from wordlab.features.shifts.sides import FIRST, SECOND, file_paths
from wordlab.features.shifts.units import Units
from wordlab.features.shifts.uses import Uses, group_means
from wordlab.maths.neighbours import unit_rows
from wordlab.maths.significance import Estimate
from wordlab.vectors import Neighbour, Vectors

LISTED = 8  # neighbours, and context words
FEWEST_AS_NEIGHBOUR = 10  # uses on that side; a rarer word's vector is mostly noise
FEWEST_AS_DRIVER = 2
TYPICAL_TRIED = 10  # uses, from which the one with the fullest window is quoted
REACH = 150  # columns on each side of the word
ONE_PLACE = 1000  # tokens, whose uses of a word count as one in its interval, without units or files to go by
FEWEST_PLACES = 3  # in a period; fewer give no useful interval


class Period(NamedTuple):
    period: str
    uses: int  # with copies counted once
    per_million: float
    position: float | None  # below 0 as on the first side, above 0 as on the second; None with too few uses
    interval: tuple[float, float] | None  # 95%


def course(uses: Uses, number: int, evidence: Evidence, unrelated: float) -> tuple[list[Period], str]:
    """And a sentence on what its intervals rest on."""
    sides, original = evidence.sides, evidence.corpus.original
    if sides.period is None:
        return [], ""
    period_of_token = np.repeat(sides.period.astype(np.int8), np.diff(original.offsets))[evidence.places]
    tokens = np.bincount(period_of_token, minlength=len(sides.periods))
    counts = np.bincount(period_of_token[evidence.ids == number], minlength=len(sides.periods))

    passages = np.searchsorted(original.offsets, evidence.places[uses.tokens], side="right") - 1
    if evidence.units and (basis := as_observations(evidence.units, sides.period)):
        place = evidence.units.unit[passages]
    elif len(evidence.corpus.files) >= 2 * MANY_FILES:
        place, basis = original.files[passages], Observations.FILES()
    else:
        place, basis = uses.tokens // ONE_PLACE, Observations.STRETCHES(tokens=ONE_PLACE)
    along = positions(uses, evidence) / unrelated
    periods = []
    for period, name in enumerate(sides.periods):
        here = period_of_token[uses.tokens] == period
        estimate = clustered_mean(along[here], uses.weights[here], place[here])
        position, interval = (estimate.value, estimate.interval) if estimate else (None, None)
        per_million = float(1e6 * counts[period] / max(1, tokens[period]))
        periods.append(Period(name, int(counts[period]), per_million, position, interval))
    return periods, basis


def as_observations(units: Units, period: np.ndarray) -> Message | None:
    """The sentence for intervals over these units, if most periods have enough of them. `period` is [passages]."""
    counts = [len(np.unique(units.unit[period == each])) for each in np.unique(period[period >= 0])]
    return Observations.UNITS(example=units.values[0]) if units.values and np.median(counts) >= FEWEST_PLACES else None


def positions(uses: Uses, evidence: Evidence) -> np.ndarray:
    """Each use's distance past the midpoint of the two sides.

    The line is drawn without the use's own bundle. Otherwise each use would pull its side's end towards itself, and
    any word would seem to jump where the sides meet.
    """
    means, totals = group_means(uses.vectors, uses.weights, uses.bundle, len(evidence.side))
    ends = []
    for side in FIRST, SECOND:
        weights = np.where(evidence.side == side, totals, 0)
        sums = weights[:, None] * means
        ends.append((sums.sum(0) - sums) / (weights.sum() - weights)[:, None])  # [bundles, features]
    middle, direction = (ends[FIRST] + ends[SECOND]) / 2, unit_rows(ends[SECOND] - ends[FIRST])
    return np.einsum("uf,uf->u", uses.vectors - middle[uses.bundle], direction[uses.bundle])


def clustered_mean(values: np.ndarray, weights: np.ndarray, clusters: np.ndarray) -> Estimate | None:
    """A weighted mean, whose error takes the clusters as the sample, by leaving out each in turn."""
    cluster = np.unique(clusters, return_inverse=True)[1]
    sums, totals = np.bincount(cluster, weights * values), np.bincount(cluster, weights)
    if len(sums) < FEWEST_PLACES:
        return None
    without_each = (sums.sum() - sums) / (totals.sum() - totals)
    freedom = len(sums) - 1
    return Estimate.of(float(sums.sum() / totals.sum()), float(np.sqrt(freedom * without_each.var())), freedom)


class Driver(NamedTuple):
    word: str
    counts: tuple[int, int]  # of the uses on each side that have it in their window


class Usage(NamedTuple):
    side: str
    uses: int  # that were looked at: copies count once, and a very common word is sampled
    neighbours: list[Neighbour]
    drivers: list[Driver]
    passage: Quotation
    origin: str  # the passage's file where there are several, and in a table its date or number and its row


@dataclass(frozen=True)
class WordDetail:
    word: str
    usages: tuple[Usage, Usage]
    course: list[Period]  # empty unless there are ordered periods
    course_basis: str  # what its intervals count as one observation

    def to_dict(self) -> dict[str, Any]:
        sides = [
            usage._asdict()
            | {
                "neighbours": [each._asdict() for each in usage.neighbours],
                "drivers": [each._asdict() for each in usage.drivers],
                "passage": "".join(usage.passage[:3]),
            }
            for usage in self.usages
        ]
        return {"word": self.word, "sides": sides, "course": [period._asdict() for period in self.course]}


def detail(number: int, evidence: Evidence, contexts: Contexts, found: Found, vectors: Vectors) -> WordDetail:
    uses = Uses.at(np.flatnonzero(evidence.ids == number), evidence, contexts, found.style)
    on = [evidence.side[uses.bundle] == side for side in (FIRST, SECOND)]
    means = [uses.mean(among) for among in on]
    around = contexts.around(uses.tokens)
    driving = drivers(uses, on, around, contexts, vectors.words)

    def usage(side: int, other: int) -> Usage:
        candidates = evidence.totals[:, side] >= FEWEST_AS_NEIGHBOUR
        candidates[number] = False
        near = neighbours(
            (means[side] - found.centre) @ found.to_word, np.flatnonzero(candidates), evidence.testable, vectors
        )

        # A typical use is like the rest of its side, and unlike the other side.
        own = np.flatnonzero(on[side])
        best = own[np.argsort(-uses.vectors[own] @ (2 * means[side] - means[other]))]
        best = best[: min(TYPICAL_TRIED, len(own) // TYPICAL_TRIED + 1)]
        fullest = best[(around[best] != contexts.no_word).sum(1).argmax()]
        passage = quoted(int(evidence.places[uses.tokens[fullest]]), evidence.corpus)
        name = evidence.sides.names[side]
        return Usage(name, len(own), near, driving[side], passage, origin(passage.passage, evidence))

    usages = usage(FIRST, SECOND), usage(SECOND, FIRST)
    return WordDetail(vectors.words[number], usages, *course(uses, number, evidence, float(found.unrelated)))


def neighbours(direction: np.ndarray, candidates: np.ndarray, tested: np.ndarray, vectors: Vectors) -> list[Neighbour]:
    usual = unit_rows(vectors.matrix[tested]).mean(0)  # `found.to_word` leads to a vector less this
    similarity = unit_rows(unit_rows(vectors.matrix[candidates]) - usual) @ unit_rows(direction[None])[0]
    return [Neighbour(vectors.words[candidates[i]], float(similarity[i])) for i in np.argsort(-similarity)[:LISTED]]


def drivers(
    uses: Uses, on: list[np.ndarray], around: np.ndarray, contexts: Contexts, words: list[str]
) -> list[list[Driver]]:
    """For each side, the context words that it has more of, and that do most to pull the two means apart."""
    size = contexts.no_word + 1
    pulls = uses.weights[:, None] * contexts.pull(around, uses.mean(on[FIRST]) - uses.mean(on[SECOND]))
    first, second = (
        np.bincount(around[among].ravel(), pulls[among].ravel(), size) / uses.weights[among].sum() for among in on
    )
    ranked = np.argsort(second - first)[: np.count_nonzero(first > second)]

    in_order = np.sort(around, axis=1)
    once = np.where(np.diff(in_order, prepend=-1) > 0, in_order, contexts.no_word)  # a word counts once in a window
    counts = np.stack([np.bincount(once[among].ravel(), minlength=size) for among in on], axis=1)
    leaning = (counts / [among.sum() for among in on]).argmax(1)
    lists = []
    for side in FIRST, SECOND:
        ids = ranked[(leaning[ranked] == side) & (counts[ranked, side] >= FEWEST_AS_DRIVER)][:LISTED]
        lists.append([Driver(words[i], tuple(counts[i].tolist())) for i in ids])
    return lists


def quoted(place: int, corpus: Corpus) -> Quotation:
    original = corpus.original
    bare = Quotation("", corpus.words[corpus.ids[place]], "", original.passage_at(place))
    return original.quotation_at(place, REACH) or bare


def origin(passage: int, evidence: Evidence) -> str:
    """Enough to find the passage again."""
    corpus, sides = evidence.corpus, evidence.sides
    parts = []
    if len(corpus.files) > 2:
        parts.append("/".join(file_paths(corpus)[corpus.original.files[passage]]))
    if (row := corpus.original.rows[passage]) != NO_ROW:
        if sides.scale and sides.points is not None:
            parts.append(sides.scale.name(sides.points[passage]))
        parts.append(SideNames.ROW(row=row + 1))
    return " · ".join(parts)
