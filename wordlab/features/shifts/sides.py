"""Which passages of a corpus are on which side: by their source, a column, their files, or their half of the text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import numpy as np

from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import Template
from corpora.tables.values import class_name, is_missing
from corpora.wording import first_few, one_of
from wordlab.features.shifts.messages import SideNames, SideNotes, Splitting, Ways
from wordlab.features.shifts.periods import Scale, mostly, scale_of_cells, scale_of_names, typed_items

HALVES = "halves"
FIRST, SECOND = 0, 1
BETWEEN = 2  # on neither side, but in a period, so it is part of a word's course
LEFT_OUT = -1
VALUES_NAMED = 6  # in a message
FILES, FOLDERS, FILE_DATES = "files", "folders", "file dates"  # not a message
DIGITS = re.compile(r"\d+")

Grouping = tuple[list[str], Scale | None]  # a label for each file, and their order if they have one


@dataclass(frozen=True, eq=False)
class Sides:
    names: tuple[str, str]
    side: np.ndarray  # [passages]: FIRST, SECOND, BETWEEN or LEFT_OUT
    notes: list[str] = field(default_factory=list)  # on what was left out
    points: np.ndarray | None = None  # [passages]: the date or number of each, if they are ordered
    periods: list[str] = field(default_factory=list)
    period: np.ndarray | None = None  # [passages]: its place among `periods`
    scale: Scale | None = None  # of `points`


@dataclass(frozen=True, eq=False)
class Labels:
    """What tells a corpus's passages apart."""

    title: str  # the column's name, or none for files
    values: list[str]
    value: np.ndarray  # [passages]: its place among `values`
    tokens: np.ndarray  # [values]
    scale: Scale | None
    missing: set[str]  # the values that stand for an empty cell

    @property
    def largest_first(self) -> list[str]:
        order = np.argsort(-self.tokens, kind="stable")
        return [self.values[i] for i in order if self.tokens[i] and self.values[i] not in self.missing]

    def titled(self, name: str) -> str:
        return SideNames.OF_COLUMN(column=self.title, values=name) if self.title else name


@dataclass(frozen=True)
class Split:
    """What is asked of a corpus. It fits JSON, so that a job can hand it back."""

    by: str = ""  # a column, FILES or HALVES; or nothing, for two sources that were pooled
    chosen: Sequence[str] = ()  # the values of the first side, and maybe of the second; or the two sources' names
    first_files: int = 0  # how many of the files the first source brought
    unit: str | None = None  # what is shuffled whole, or None for the likeliest
    words: Sequence[str] = ()  # to score, in place of all that are common enough

    def sides(self, corpus: Corpus) -> Sides:
        if self.by:
            return split(corpus, self.by, self.chosen)
        first, second = self.chosen
        if first == second:
            first, second = SideNames.FIRST_TEXT(name=first), SideNames.SECOND_TEXT(name=second)
        return Sides((first, second), np.where(corpus.original.files < self.first_files, FIRST, SECOND))


def way_title(way: str, corpus: Corpus) -> str:
    """One of `ways_to_split`, as a form shows it."""
    titles = {FILES: Ways.FILES, FOLDERS: Ways.FOLDERS, FILE_DATES: Ways.FILE_DATES, HALVES: Ways.HALVES}
    return way if way in corpus.original.columns else titles[way]()


def ways_to_split(corpus: Corpus) -> list[str]:
    files = []
    if len(corpus.files) > 1:
        files = [FILES]
        with suppress(WordlabError):  # it is raised again if the files are chosen
            files = list(groupings(corpus))
    return list(dict.fromkeys([*corpus.original.columns, *files, HALVES]))


def split(corpus: Corpus, by: str, chosen: Sequence[str] = ()) -> Sides:
    """If only one side is chosen, the other is all the rest. To choose only the second, leave the first blank."""
    if len(chosen) > 2:
        raise WordlabError(Splitting.TOO_MANY(count=len(chosen)))
    if chosen and not any(map(str.strip, chosen)):
        raise WordlabError(Splitting.NO_VALUE())
    if by == HALVES and by not in corpus.original.columns:
        if chosen:
            raise WordlabError(Splitting.HALVES())
        in_first = corpus.original.offsets[:-1] < len(corpus.ids) / 2
        return Sides((SideNames.FIRST_HALF(), SideNames.SECOND_HALF()), np.where(in_first, FIRST, SECOND))
    return sides_from_labels(labels_of(corpus, by), chosen)


def sides_from_labels(labels: Labels, chosen: Sequence[str]) -> Sides:
    if len(labels.largest_first) < 2:
        raise WordlabError(Splitting.ONE_VALUE(column=labels.title) if labels.title else Splitting.ONE_FILE())
    return ordered(labels, labels.scale, chosen) if labels.scale else unordered(labels, chosen)


def labels_of(corpus: Corpus, by: str) -> Labels:
    original = corpus.original
    if by in (FILES, FOLDERS, FILE_DATES) and by not in original.columns:
        if not (grouping := groupings(corpus).get(by)):
            raise WordlabError(Splitting.OTHER_WAYS(text=corpus.name, ways=one_of(ways_to_split(corpus)), by=by))
        of_files, scale = grouping
        title, cells = "", [of_files[number] for number in original.files.tolist()]
        missing = set()
    else:
        title, cells = by.strip(), [cell.strip() for cell in original.cells(by)]
        missing = {cell for cell in set(cells) if is_missing(cell) or is_missing(class_name(cell))}
        scale = scale_of_cells((cell for cell in dict.fromkeys(cells) if cell not in missing), title)
    places = {value: place for place, value in enumerate(dict.fromkeys(cells))}
    value = np.array([places[cell] for cell in cells])
    return Labels(title, list(places), value, np.bincount(value, np.diff(original.offsets)), scale, missing)


def unordered(labels: Labels, chosen: Sequence[str]) -> Sides:
    known = labels.largest_first
    if chosen:
        groups = [values_named(typed, known) if typed else [] for typed in both(chosen)]
        taken = {*groups[0], *groups[1]}
        groups = [group or [value for value in known if value not in taken] for group in groups]
    else:
        groups = [[value] for value in sorted(known[:2])]
    first, second = (np.isin(labels.values, group) for group in groups)
    side = sides_from(first, second, LEFT_OUT)

    notes = without_value(labels, np.isin(labels.values, list(labels.missing)), SideNotes.NO_VALUE)
    used = {*groups[0], *groups[1]}
    if others := [value for value in known if value not in used]:
        note = SideNotes.NEITHER if chosen else SideNotes.LARGEST_TWO
        notes.append(note(values=first_few(others, VALUES_NAMED)))
    first_name, second_name = (labels.titled(first_few(group, 2)) for group in groups)
    return Sides((first_name, second_name), side[labels.value], notes)


def both(chosen: Sequence[str]) -> list[str]:
    """What was typed for each side. One that takes all the rest is empty."""
    return [typed.strip() for typed in (*chosen, "")[:2]]


def values_named(typed: str, known: list[str]) -> list[str]:
    """One value, or several parted by commas or line breaks. Case matters only where it tells two values apart."""
    spellings = {value.lower(): value for value in known} | {value: value for value in known}
    values = []
    for line in typed.split("\n"):
        for name in map(str.strip, [line] if line.strip().lower() in spellings else line.split(",")):
            if (value := spellings.get(name) or spellings.get(name.lower())) is None:
                raise WordlabError(Splitting.UNKNOWN(value=name, values=first_few(known, VALUES_NAMED)))
            values.append(value)
    return values


def ordered(labels: Labels, scale: Scale, chosen: Sequence[str]) -> Sides:
    points = np.array([scale.points.get(value, np.nan) for value in labels.values])
    placed = ~np.isnan(points) & (labels.tokens > 0)
    steps = np.unique(points[placed])
    if chosen:
        named = {typed: placed & in_ranges(typed, points, scale) for typed in both(chosen) if typed}
        rest = placed & ~np.any(list(named.values()), axis=0)
        groups = [named.get(typed, rest) for typed in both(chosen)]
    else:  # the cut that comes nearest to halving the text
        tokens_up_to = np.cumsum(np.bincount(np.searchsorted(steps, points[placed]), labels.tokens[placed]))
        cut = steps[np.abs(tokens_up_to - tokens_up_to[-1] / 2).argmin()]
        groups = [placed & (points <= cut), placed & (points > cut)]
    side = np.where(placed, sides_from(groups[0], groups[1], BETWEEN), LEFT_OUT)

    notes = without_value(labels, np.isnan(points), SideNotes.NO_DATE if scale.of_dates else SideNotes.NO_NUMBER)
    if scale.from_excel:
        notes.append(SideNotes.EXCEL(column=labels.title))
    if empty := [item for typed in chosen for item in typed_items(typed) if not in_range(item, steps, scale).any()]:
        notes.append(SideNotes.NO_TEXT(values=first_few(empty, VALUES_NAMED)))
    if (side == BETWEEN).any():
        notes.append(SideNotes.NEITHER(values=labels.titled(spans(steps, points[side == BETWEEN], scale))))
    first_name, second_name = (labels.titled(spans(steps, points[group], scale)) for group in groups)
    sides = Sides((first_name, second_name), side[labels.value], notes)
    names = scale.periods(steps.tolist())
    periods = list(dict.fromkeys(names))
    if len(periods) <= 2:  # the sides say it all
        return sides
    period_of_step = np.array([periods.index(name) for name in names])
    period = period_of_step[np.searchsorted(steps, np.where(placed, points, steps[0]))]
    return replace(sides, points=points[labels.value], periods=periods, period=period[labels.value], scale=scale)


def in_ranges(typed: str, points: np.ndarray, scale: Scale) -> np.ndarray:
    """Which points are among values and ranges, parted by commas."""
    inside = np.asarray(np.any([in_range(item, points, scale) for item in typed_items(typed)], axis=0))
    if not inside.any():
        raise WordlabError(Splitting.NO_TEXT(values=typed, whole=scale.example))
    return inside


def in_range(item: str, points: np.ndarray, scale: Scale) -> np.ndarray:
    low, high = scale.typed_range(item)
    return (points >= low) & (points <= high)


def spans(steps: np.ndarray, taken: np.ndarray, scale: Scale) -> str:
    """The unbroken runs of steps that are taken."""
    places = np.flatnonzero(np.isin(steps, taken))
    runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
    return first_few([scale.span(steps[run[0]], steps[run[-1]]) for run in runs], 3)


def sides_from(first: np.ndarray, second: np.ndarray, otherwise: int) -> np.ndarray:
    if (first & second).any():
        raise WordlabError(Splitting.OVERLAP())
    if not (first.any() and second.any()):
        raise WordlabError(Splitting.ALL_ON_ONE())
    return np.select([first, second], [FIRST, SECOND], otherwise)


def without_value(labels: Labels, lacking: np.ndarray, note: Template) -> list[str]:
    if not (tokens := int(labels.tokens[lacking].sum())):
        return []
    named = [value or SideNames.EMPTY_CELL() for value, lacks in zip(labels.values, lacking, strict=True) if lacks]
    return [note(tokens=tokens, cells=first_few(named, VALUES_NAMED))]


def groupings(corpus: Corpus) -> dict[str, Grouping]:
    """The likeliest first. Dated files in folders can be grouped by either, so the other is offered too."""
    parts = file_paths(corpus)
    labels, scale = file_labels(parts)
    found = {FILES: (labels, scale)}
    if len(parts) <= 2 or all(len(each) == 1 for each in parts):
        return found
    folders, names = [each[0] for each in parts], [each[-1] for each in parts]
    with suppress(WordlabError):  # dates that cannot be read are no way to group
        if labels != folders:
            found[FOLDERS] = folders, scale_of_cells(dict.fromkeys(folders))
        dated = scale_of_names(names)
        if dated and not (scale and set(dated.points.values()) == set(scale.points.values())):
            found[FILE_DATES] = names, dated
    return found


def file_paths(corpus: Corpus) -> list[tuple[str, ...]]:
    """Each as its parts, without the folders that all are in."""
    parts = [PurePosixPath(file["name"]).parts for file in corpus.files]
    while all(len(each) > 1 and each[0] == parts[0][0] for each in parts):
        parts = [each[1:] for each in parts]
    return parts


def file_labels(parts: list[tuple[str, ...]]) -> Grouping:
    """What a person would group these files by: two folders, dates, several folders, the start of a name, a number."""
    names = ["/".join(each) for each in parts]
    folders = [each[0] for each in parts]
    in_folders = any(len(each) > 1 for each in parts)
    if len(names) <= 2:
        if len(set(names)) < len(names):
            return [f"{name} ({number})" for number, name in enumerate(names, 1)], None
        return names, None
    if in_folders and len(set(folders)) == 2:
        return folders, None
    if scale := scale_of_names(names):
        return names, scale
    if in_folders:
        return folders, scale_of_cells(dict.fromkeys(folders))
    stems = [DIGITS.split(PurePosixPath(name).stem)[0].strip(" ._-") for name in names]
    if len(set(stems)) == 2 and all(stem and stems.count(stem) > 1 for stem in set(stems)):  # as in pos_1 and neg_1
        return stems, None
    return names, mostly(names, {name: float(found[0]) for name in names if (found := DIGITS.search(name))})
