"""The verdict on two sides, and their words in order of how far they shifted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from corpora.errors import WordlabError
from corpora.wording import first_few, listed, paragraph
from wordlab.features.shifts.evidence import FEWEST_BUNDLES_OF_WORD, FEWEST_USES, Evidence
from wordlab.features.shifts.messages import Asking, Scopes, ShiftVerdicts, Shortage, SideNotes
from wordlab.features.shifts.search import Found, contexts_of
from wordlab.features.shifts.shuffles import FEWEST_IN_SHUFFLE, rate_changes
from wordlab.features.shifts.sides import FILES, FIRST, SECOND
from wordlab.features.shifts.units import FILE_NAMES, NONE
from wordlab.features.shifts.word import WordDetail, detail
from wordlab.maths.significance import RISK, benjamini_hochberg
from wordlab.storage.run import Run

CAUTION = 3  # standard errors taken off a shift, or the rarest words would lead by luck
SMALLEST_SHIFT = 0.1  # that is marked. When one word shifts, the words around it move a little too
WIDESPREAD = 0.5  # of the words; when more differ, that alone singles out none
STANDS_OUT = 2  # times the typical word's shift
LEADERS, NAMED = 3, 10  # words named in the sentence, and in a note


class Verdict(StrEnum):
    DIFFERENT = "different"
    ONLY_THESE = "only these texts differ"  # not a message
    WITHIN_NOISE = "within noise"  # not a message
    TOO_LITTLE = "too little text"  # not a message


class Shift(NamedTuple):
    word: str
    counts: tuple[int, int]  # on each side, with copies counted once
    size: float  # the estimate less a margin for luck, where 1 is as far as two unrelated words
    shifted: bool  # at a false discovery rate of RISK
    stands_out: bool  # shifted, and far more than the typical word
    estimate: float | None  # the likeliest size; None for a listed word that is too rare to score
    p_value: float | None
    rare: bool  # too rare to be tested unless it is listed


class RateShift(NamedTuple):
    word: str
    counts: tuple[int, int]  # with copies counted once
    per_million: tuple[float, float]
    shifted: bool | None  # whether its use shifted too; None if a side has too few uses to tell


@dataclass(frozen=True, eq=False, repr=False)
class Shifts:
    """With too little text there is no run, and nothing was found."""

    evidence: Evidence
    run: Run | None = None  # trained on both sides together
    found: Found | None = None
    listed: Sequence[str] = ()  # the words that were asked about, if not all

    def __repr__(self) -> str:
        return self.sentence

    @property
    def sides(self) -> tuple[str, str]:
        return self.evidence.sides.names

    @property
    def unit(self) -> str | None:
        units = self.evidence.units
        return units.name if units and units.name != NONE else None

    @property
    def p_value(self) -> float | None:
        return float(self.found.p_value) if self.found and len(self.found.ids) else None

    @property
    def verdict(self) -> Verdict:
        if self.p_value is None:
            return Verdict.TOO_LITTLE
        if self.p_value > RISK:
            return Verdict.WITHIN_NOISE
        return Verdict.ONLY_THESE if self.unit and not self.evidence.has_whole_units else Verdict.DIFFERENT

    @property
    def typical(self) -> float:
        """The median word's shift."""
        return max(0.0, float(self.found.typical)) ** 0.5 if self.found else 0.0

    @cached_property
    def differing(self) -> np.ndarray:
        """[tested words]: which differ by more than chance, however little."""
        p_values = self.found.p_values if self.found else np.zeros(0)
        return benjamini_hochberg(p_values, RISK) & (self.verdict != Verdict.WITHIN_NOISE)

    @cached_property
    def tested(self) -> list[Shift]:
        """The marked words and then the others, each with the largest shift first.

        A word that is used in a few bursts can be far apart by luck, and must not lead the list.
        """
        if not (found := self.found):
            return []
        cautious = found.squared - CAUTION * found.errors
        sizes, estimates = np.sqrt(cautious.clip(min=0)), np.sqrt(found.squared.clip(min=0))
        shifted = self.differing & (sizes > 0) & (estimates >= SMALLEST_SHIFT)
        stands_out = shifted & (sizes >= STANDS_OUT * self.typical)
        rare = ~np.isin(found.ids, self.evidence.testable)
        words, counts = self.evidence.corpus.words, self.evidence.totals[found.ids].tolist()
        return [
            Shift(
                words[found.ids[i]], tuple(counts[i]), float(sizes[i]), bool(shifted[i]), bool(stands_out[i]),
                float(estimates[i]), float(found.p_values[i]), bool(rare[i]),
            )
            for i in np.lexsort((found.p_values, -sizes, ~shifted))
        ]  # fmt: skip

    @cached_property
    def words(self) -> list[Shift]:
        """Those that were tested, and then the listed ones that could not be."""
        untested = [word for word in self.listed if word not in self.by_word]
        return self.tested + [
            Shift(word, self.counts_of(word), 0.0, False, False, None, None, True) for word in untested
        ]

    @cached_property
    def index(self) -> dict[str, int]:
        """The text's own words. A run that started from another has more."""
        return {word: number for number, word in enumerate(self.evidence.corpus.words)}

    def counts_of(self, word: str) -> tuple[int, int]:
        return tuple(self.evidence.totals[self.index[word]].tolist()) if word in self.index else (0, 0)

    def leading(self, most: int) -> list[Shift]:
        """The top of the list, without words of size zero to fill it. Or all that were asked about."""
        return self.words if self.listed else [each for each in self.words[:most] if each.size > 0]

    @cached_property
    def by_word(self) -> dict[str, Shift]:
        return {each.word: each for each in self.tested}

    @cached_property
    def widespread(self) -> bool:
        return not self.listed and bool(self.differing.sum() > WIDESPREAD * len(self.differing))

    @property
    def sentence(self) -> str:
        if not self.tested:
            return self.evidence.shortage() or Shortage.NO_WORD(places=FEWEST_IN_SHUFFLE)
        if self.verdict == Verdict.WITHIN_NOISE:
            opening = ShiftVerdicts.LISTED_NOISE if self.listed else ShiftVerdicts.NOISE
        else:
            opening = ShiftVerdicts.LISTED_DIFFERENT if self.listed else ShiftVerdicts.DIFFERENT
        return paragraph(opening(first=self.sides[0], second=self.sides[1]), self.on_the_words(), self.scope())

    def scope(self) -> str:
        """What was shuffled, and so what the verdict is about."""
        if not (self.unit and (units := self.evidence.units)):
            return Scopes.PASSAGES()
        names = [units.values[unit] for unit in self.evidence.named_units]
        kind = {FILES: Scopes.FILES, FILE_NAMES: Scopes.FILE_NAMES}.get(units.name, Scopes.COLUMN)
        reach = Scopes.WHOLE if self.evidence.has_whole_units else Scopes.TOO_FEW
        first, second = self.evidence.present.sum(0)
        what = kind(column=units.name, example="".join(names[:1]), examples=first_few(names, LEADERS))
        return paragraph(what, reach(first=first, second=second))

    def on_the_words(self) -> str:
        shifted, tested = [each for each in self.words if each.shifted], len(self.differing)
        if not shifted:
            return ShiftVerdicts.NONE(tested=tested) if tested > 1 else ShiftVerdicts.NOT_THE_ONE()
        leaders = listed([f"“{each.word}”" for each in shifted[:LEADERS]])
        if tested == 1:
            return ShiftVerdicts.ONLY_ONE(words=leaders)
        if self.widespread:
            count, differing = sum(each.stands_out for each in shifted), self.differing.sum()
            return ShiftVerdicts.MOST(differing=differing, tested=tested, count=count, times=STANDS_OUT, words=leaders)
        sentence = ShiftVerdicts.MANY if len(shifted) > LEADERS else ShiftVerdicts.FEW
        return sentence(count=len(shifted), tested=tested, words=leaders)

    @property
    def notes(self) -> list[str]:
        """On what was left out."""
        notes = list(self.evidence.sides.notes)
        if self.evidence.copies.any():
            notes.append(SideNotes.COPIES(first=self.evidence.copies[FIRST], second=self.evidence.copies[SECOND]))
        if self.found and np.array_equal(*self.evidence.totals.T):
            notes.append(SideNotes.SAME_TEXT())
        if self.evidence.in_order:
            notes.append(SideNotes.IN_ORDER())
        if self.evidence.has_whole_units and (both := self.evidence.present.all(1).sum()):
            notes.append(SideNotes.ON_BOTH(count=both))
        if self.unit and (unnamed := self.evidence.present.any(1).sum() - len(self.evidence.named_units)):
            notes.append(SideNotes.NO_UNIT(count=unnamed))
        if rare := [each.word for each in self.tested if each.rare]:
            notes.append(SideNotes.RARE(words=first_few(rare, NAMED), uses=FEWEST_USES, places=FEWEST_BUNDLES_OF_WORD))
        if untested := [each.word for each in self.words if each.estimate is None and each.word in self.index]:
            notes.append(SideNotes.UNSCORED(words=first_few(untested, NAMED), places=FEWEST_IN_SHUFFLE))
        if absent := [word for word in self.listed if word not in self.index]:
            notes.append(SideNotes.NOT_COUNTED(words=first_few(absent, NAMED)))
        return notes

    @cached_property
    def frequency(self) -> list[RateShift]:
        """The words that one side uses more often than chance allows, the clearest first. That is no shift."""
        if not self.found:
            return []
        evidence, totals = self.evidence, self.evidence.totals
        ids = np.flatnonzero(totals.max(1) >= FEWEST_USES)
        lengths, side = np.diff(evidence.bounds)[: evidence.compared], evidence.side[: evidence.compared]
        change = rate_changes(evidence.counts[ids], lengths, side)
        ranked = np.argsort(-change.strength, kind="stable")
        rows = []
        for number in ids[ranked[change.changed[ranked]]].tolist():
            word, (first, second) = evidence.corpus.words[number], totals[number].tolist()
            rates = 1e6 * first / evidence.tokens[FIRST], 1e6 * second / evidence.tokens[SECOND]
            rows.append(
                RateShift(word, (first, second), rates, self.by_word[word].shifted if word in self.by_word else None)
            )
        return rows

    def commoner_in(self, side: int) -> list[RateShift]:
        return [each for each in self.frequency if each.per_million[side] == max(each.per_million)]

    def word(self, word: str) -> WordDetail:
        """A tested word's neighbours, context words and a typical passage on each side, and its course."""
        if not (self.run and self.found):
            raise WordlabError(self.sentence)
        vectors = self.run.vectors
        word = vectors.find(word)
        if word not in self.by_word:
            first, second = self.counts_of(word)
            if self.listed and word not in self.listed:
                raise WordlabError(Asking.NOT_LISTED(word=word))
            raise WordlabError(
                Asking.NOT_TESTED(
                    word=word, uses=FEWEST_USES, places=FEWEST_BUNDLES_OF_WORD, first=first, second=second
                )
            )
        contexts = replace(contexts_of(self.evidence, self.run), axes=self.found.axes)
        return detail(vectors.index[word], self.evidence, contexts, self.found, vectors)

    def to_dict(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "sentence": self.sentence,
            "p_value": self.p_value,
            "sides": self.sides,
            "unit": self.unit,
            "units": self.evidence.present.sum(0).tolist() if self.unit else None,
            "shuffled": "units" if self.evidence.has_whole_units else "passages",
            "tokens": self.evidence.tokens,
            "notes": self.notes,
            "run": self.run.id if self.run else None,
            "typical": self.typical,
            "words": [each._asdict() for each in self.words],
            "frequency": [each._asdict() for each in self.frequency],
        }
