"""Words' positions on an axis in each period or group of the text.

A run has one vector for a word, so its position in a period is read from the words around its uses there. The reading
is a linear map, fitted so that each common word's mean context gives that word's position. This is à la carte
embedding (Khodak and others 2018), along one direction.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.progress import Progress
from corpora.wording import first_few
from wordlab.features import shifts
from wordlab.features.axes.messages import Following
from wordlab.features.axes.placement import Placement
from wordlab.features.axes.poles import NAMED, common_words
from wordlab.features.axes.sample import Interval

WINDOW = 5  # words on each side
USES_FITTED, USES_FOLLOWED = 100, 20_000  # of one word at most, spread evenly
MOST_GROUPS = 25
LEFT_OUT = -1


class Step(NamedTuple):
    period: str
    uses: int
    position: float | None  # None with uses in too few documents or speakers
    interval: Interval | None  # 95%


class Periods(NamedTuple):
    names: list[str]
    of_passage: np.ndarray  # [passages]: a place among `names`, or LEFT_OUT
    is_ordered: bool
    notes: list[str]


@dataclass(frozen=True)
class Courses:
    by: str  # as a reader sees it
    basis: str  # what the intervals count as one observation
    steps: dict[str, list[Step]]  # by word
    is_ordered: bool
    notes: list[str]


def follow(progress: Progress, placement: Placement, by: str) -> Courses:
    """Along the first axis."""
    spaces, axis = placement.sample.spaces, placement.axes[0]
    vectors, corpus = spaces[0], placement.sample.group.first.open_corpus()
    periods = periods_of(corpus, by)
    period_of = np.repeat(periods.of_passage.astype(np.int8), np.diff(corpus.original.offsets))  # [tokens]
    sentences = np.repeat(np.arange(corpus.sentences, dtype=np.int32), np.diff(corpus.offsets))
    contexts = shifts.Contexts.of(corpus.ids, sentences, vectors.matrix[: len(corpus.words)], WINDOW)
    progress(0.2)

    in_text = set(corpus.words)  # a run that started from another has that one's words too
    common = [word for word in common_words(vectors) if word in in_text]
    followed = [word for word in placement.spots if word in in_text]
    places = shifts.places_of(vectors.rows(common + followed), corpus.ids)
    fitted = [evenly(tokens, USES_FITTED) for tokens in places[: len(common)]]
    means = np.array([contexts.vectors(tokens).mean(0) for tokens in fitted])  # [common words, features]
    positions = np.mean([space.unit(common) @ axis.direction(space) for space in spaces], axis=0)
    reading = shifts.ridge_fit(means - means.mean(0), positions)
    offset = positions.mean() - means.mean(0) @ reading
    progress(0.5)

    # The language of a period moves all words alike, which says nothing about any one of them.
    departures = np.hstack(
        [(contexts.vectors(uses) - mean) @ reading for uses, mean in zip(fitted, means, strict=True)]
    )
    period_of_fitted = period_of[np.hstack(fitted)]
    drifts = [departures[period_of_fitted == period] for period in range(len(periods.names))]
    offsets = [offset - drift.sum() / max(1, len(drift)) for drift in drifts]

    basis, unit_of = units_of(corpus, periods, by)
    steps = {word: list[Step]() for word in followed}
    for done, (word, all_tokens) in enumerate(zip(followed, places[len(common) :], strict=True)):
        progress(0.8 + 0.2 * done / len(followed))
        tokens = evenly(all_tokens, USES_FOLLOWED)
        along = contexts.vectors(tokens) @ reading
        units = unit_of[np.searchsorted(corpus.original.offsets, tokens, side="right") - 1]
        for period, name in enumerate(periods.names):
            here = period_of[tokens] == period
            found = shifts.clustered_mean(along[here] + offsets[period], np.ones(here.sum()), units[here])
            uses = int(np.count_nonzero(period_of[all_tokens] == period))
            steps[word].append(Step(name, uses, found.value if found else None, found.interval if found else None))

    notes = list(periods.notes)
    if lacking := [word for word in placement.spots if word not in in_text]:
        notes.append(Following.NO_USES(words=first_few(lacking, NAMED)))
    title = shifts.way_title(by, corpus) if by in shifts.ways_to_split(corpus) else by
    return Courses(title, basis, steps, periods.is_ordered, notes)


def units_of(corpus: Corpus, periods: Periods, by: str) -> tuple[str, np.ndarray]:
    """For each passage, its speaker as Shifts finds them, if most periods have enough; or else its document."""
    sides = shifts.Sides(("", ""), np.where(periods.of_passage == LEFT_OUT, LEFT_OUT, periods.of_passage % 2))
    speakers = shifts.units_named(None, corpus, sides, by)
    if speakers and (basis := shifts.as_observations(speakers, periods.of_passage)):
        return basis, speakers.unit
    return shifts.Observations.DOCUMENTS(), np.searchsorted(corpus.documents, corpus.original.offsets[:-1], "right")


def evenly(tokens: np.ndarray, most: int) -> np.ndarray:
    return tokens[:: len(tokens) // most + 1]


def periods_of(corpus: Corpus, by: str) -> Periods:
    """Dates and numbers are cut into round periods, as Shifts cuts them. Other values are groups."""
    if by == shifts.HALVES and by not in corpus.original.columns:
        halves = shifts.split(corpus, by)
        return Periods(list(halves.names), halves.side, True, [])
    labels, notes = shifts.labels_of(corpus, by), list[str]()
    values = labels.largest_first
    if labels.scale:
        points = {value: labels.scale.points[value] for value in values if value in labels.scale.points}
        steps = sorted(set(points.values()))
        name_at = dict(zip(steps, labels.scale.periods(steps), strict=True))
        name_of = {value: name_at[points[value]] for value in sorted(points, key=points.__getitem__)}
        has_value = set(points)
    else:
        name_of, has_value = {value: value for value in sorted(values[:MOST_GROUPS])}, set(values)
        if small := values[MOST_GROUPS:]:
            notes.append(Following.SMALL_GROUPS(most=MOST_GROUPS, groups=first_few(small, NAMED)))
    if len(names := list(dict.fromkeys(name_of.values()))) < 2:
        raise WordlabError(Following.ONE_PERIOD(text=corpus.name, by=by))
    if lost := sum(
        tokens for value, tokens in zip(labels.values, labels.tokens, strict=True) if value not in has_value
    ):
        notes.append(Following.NO_VALUE(by=by, tokens=int(lost)))
    of_value = np.array([names.index(name_of[value]) if value in name_of else LEFT_OUT for value in labels.values])
    return Periods(names, of_value[labels.value], labels.scale is not None, notes)
