"""Where words fall on one axis or two, how sure that is, and whether it is more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from corpora.errors import WordlabError
from corpora.wording import paragraph
from wordlab.features.axes.chance import Chance
from wordlab.features.axes.messages import Axes
from wordlab.features.axes.poles import Axis, common_words, missing_notes, read_all, unit_vectors
from wordlab.features.axes.sample import Interval, Sample
from wordlab.maths.arithmetic import Query
from wordlab.maths.significance import RISK
from wordlab.vectors import Vectors

FURTHEST = 20  # words in all, shared among the poles


class Spot(NamedTuple):
    """A word on one axis."""

    position: float  # its cosine with the axis: 0 if it is as like one pole as the other
    interval: Interval | None
    chance: Interval | None  # the band, if there is one
    beyond_chance: bool


@dataclass(frozen=True)
class Placement:
    sample: Sample
    axes: Sequence[Axis]
    queries: list[Query]
    by_run: np.ndarray  # [runs, words, axes]
    spots: dict[str, list[Spot]]  # by word, for each axis
    bands: list[Interval | None]  # for each axis
    missing: list[str]
    notes: list[str]  # on what is missing, and on what has no vector of its own
    examined: int = 0  # the number of words that the bands allow for: all those from which the furthest were picked

    @property
    def words(self) -> list[str]:
        """From the first axis's positive end to its negative one."""
        return sorted(self.spots, key=lambda word: -self.spots[word][0].position)


def place(sample: Sample, typed: Sequence[str], axes: Sequence[Axis]) -> Placement:
    """Words that were chosen beforehand, with a band that allows for their number."""
    vectors = sample.spaces[0]
    placement = measured(sample, typed, axes)
    own = pole_words(vectors, placement.axes)
    tested = [query for query in placement.queries if own.isdisjoint(query.words)] or placement.queries
    rows = np.array([vectors.index.get(str(query), -1) for query in tested])  # a sum is never a random pole
    units, listed = unit_vectors(sample.spaces, tested), {word for query in tested for word in query.words}
    return judged(placement, chance_bands(sample.spaces, placement.axes, units, rows, listed), len(tested))


def place_furthest(sample: Sample, given: Sequence[Axis]) -> Placement:
    """The common words that lie furthest towards each pole, with a band that allows for having searched them all."""
    spaces, axes = sample.spaces, [axis.known(sample.spaces[0]) for axis in given]
    own = pole_words(spaces[0], axes)
    words = [word for word in common_words(spaces[0]) if word not in own]
    if not words:
        raise WordlabError(Axes.NO_WORDS())
    units = np.array([space.unit(words) for space in spaces])
    bands = chance_bands(spaces, axes, units, spaces[0].rows(words), listed=set())
    each_end, picked = FURTHEST // (2 * len(axes)), []
    for axis, band in zip(axes, bands, strict=True):
        along = np.mean([unit @ axis.direction(space) for unit, space in zip(units, spaces, strict=True)], axis=0)
        order = np.argsort(-along).tolist()
        ends = {*order[:each_end], *order[-each_end:]}
        picked += [words[row] for row in order if row in ends or is_beyond(along[row], band)]
    return judged(measured(sample, picked, given), bands, len(words))


def measured(sample: Sample, typed: Sequence[str], axes: Sequence[Axis]) -> Placement:
    """Without the bands."""
    vectors = sample.spaces[0]
    queries, missing = read_all(vectors, typed)
    if not queries:
        raise WordlabError(paragraph(*missing_notes(missing)) if missing else Axes.NO_WORDS())
    missing |= read_all(vectors, [typed for axis in axes for typed in axis.from_ + axis.to])[1]
    axes = [axis.known(vectors) for axis in axes]

    def positions(space: Vectors) -> np.ndarray:
        return unit_vectors([space], queries)[0] @ np.array([axis.direction(space) for axis in axes]).T

    by_run = np.array([positions(space) for space in sample.spaces], float)
    means = by_run.mean(0)
    intervals = iter(sample.intervals(means.ravel(), lambda space: positions(space).ravel()))
    spots = {
        str(query): [Spot(mean, next(intervals), None, False) for mean in row]
        for query, row in zip(queries, means.tolist(), strict=True)
    }
    used = [word for axis in axes for word in axis.words(vectors)] + [word for each in queries for word in each.words]
    notes = [note for note in (*missing_notes(missing), vectors.composed_note(used)) if note]
    return Placement(sample, axes, queries, by_run, spots, [None] * len(axes), list(missing), notes)


def judged(placement: Placement, bands: list[Interval | None], examined: int) -> Placement:
    """A pole's own word lies at that pole whatever the text says, so it is never a finding."""
    own, spots = pole_words(placement.sample.spaces[0], placement.axes), {}
    for query in placement.queries:
        spots[str(query)] = [
            spot._replace(chance=band, beyond_chance=own.isdisjoint(query.words) and is_beyond(spot.position, band))
            for spot, band in zip(placement.spots[str(query)], bands, strict=True)
        ]
    return replace(placement, spots=spots, bands=bands, examined=examined)


def chance_bands(
    spaces: list[Vectors], axes: Sequence[Axis], units: np.ndarray, rows: np.ndarray, listed: set[str]
) -> list[Interval | None]:
    """Two axes share the risk."""
    chances = [Chance.of(spaces, axis, listed) for axis in axes]
    return [chance.band(units, rows, RISK / len(axes)) if chance else None for chance in chances]


def is_beyond(position: float, band: Interval | None) -> bool:
    return band is not None and not band[0] <= position <= band[1]


def pole_words(vectors: Vectors, axes: Sequence[Axis]) -> set[str]:
    return {word for axis in axes for word in axis.words(vectors)}
