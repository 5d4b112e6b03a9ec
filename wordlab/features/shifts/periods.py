"""Cells and file names as points on a scale of dates or numbers, and that scale cut into round periods."""

import calendar
import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from corpora.errors import WordlabError
from corpora.tables.dates import (
    MONTH_NAME,
    NEARLY_ALL,
    YEAR,
    YEAR_ALONE,
    are_excel_days,
    date_in,
    excel_day,
    is_day_first,
    is_month,
    refuse_short_years,
    unix_day,
)
from corpora.tables.values import number_in
from wordlab.features.shifts.messages import SideNames, Splitting

MOST_PERIODS = 25  # two and a half centuries are then decades
MANY_YEARS = 3652  # days

TO = re.compile(r"\.\.|[–—…~～]| to |[到至](?= ?\d)", re.I)  # those two are parts of words too, as in 冬至
DECADE = re.compile(r"(?:the )?(\d{3})0(?:'?s| ?年代)", re.I)
TWO_DIGITS = re.compile(r"\d\d")
COMMA_IN_DATE = re.compile(rf"({MONTH_NAME}( \d\d?(st|nd|rd|th)?)?),(?= ?{YEAR})", re.I)
BEFORE_OR_AFTER = re.compile(r"(before|after) (.+)", re.I)
OTHER_WORDINGS = {  # of a range, each with the form that it stands for
    r"(?:from )?(.+?) ?(?:(?:[-–—]|to )(?:the )?(?:present|now|today)|onwards?)": r"\1..",
    r"(?:from|between) (.+) (?:to|until|and) (.+)": r"\1..\2",
    r"(?:since |from |>=)(.+)": r"\1..",
    r"(.+)[-+]": r"\1..",
    r"(?:until |up to |<=)(.+)": r"..\1",  # not a message
    r"(?:pre-|<)(.+)": r"before \1",
    r"(?:post-|>)(.+)": r"after \1",
    r"[自从]?(.+?)(?:至今|以来|起)": r"\1..",
    r"(.+?)[以之]?前": r"before \1",
    r"(.+?)[以之]?后": r"after \1",
}


@dataclass(frozen=True)
class Scale:
    points: dict[str, float]  # of the values that have one. A date's is the number of its day
    of_dates: bool = False
    day_first: bool = False  # in dates that end with the year
    from_excel: bool = False  # whether the dates were written as Excel's day numbers

    def name(self, point: float) -> str:
        return date.fromordinal(int(point)).isoformat() if self.of_dates else f"{point:.12g}"

    def span(self, low: float, high: float) -> str:
        """Over many years, an end is named by its year, unless that year has dates beyond it."""
        first, last = self.name(low), self.name(high)
        points = self.points.values()
        if self.of_dates and low != high and max(points) - min(points) > MANY_YEARS:
            first_year, last_year = (str(date.fromordinal(int(point)).year) for point in (low, high))
            start, end = self.typed(first_year)[0], self.typed(last_year)[1]
            if not any(start <= point < low for point in points):
                first = first_year
            if not any(high < point <= end for point in points):
                last = last_year
        return first if first == last else SideNames.SPAN(first=first, last=last)

    def typed_range(self, text: str) -> tuple[float, float]:
        """The ends of a value, or of a range: 1790..1850, ..1850, 1790-1850, 1790 to 1850, before 1850 or 1850s."""
        text = text.strip()
        if text not in self.points:  # a file may be called post-2020-03-04.txt
            text = plainly_worded(text)
        if found := BEFORE_OR_AFTER.fullmatch(text):
            low, high = self.typed_range(found[2])
            if found[1].lower() == "before":
                return -math.inf, math.nextafter(low, -math.inf)
            return math.nextafter(high, math.inf), math.inf
        if len(ends := TO.split(text, maxsplit=1)) == 2:
            first, last = map(str.strip, ends)
            last = year_in_full(last, after=first)
            return self.typed(first)[0] if first else -math.inf, self.typed(last)[1] if last else math.inf
        # Dates and numbers have hyphens of their own, so one joins two values only if there is one on each side of it.
        hyphens = [place for place, character in enumerate(text) if character == "-"]
        for place in sorted(hyphens, key=lambda place: abs(place - len(text) / 2)):
            first, last = text[:place].strip(), text[place + 1 :].strip()
            if not (self.of_dates and date_in(text)):  # among dates, 2003-05 is a month
                last = year_in_full(last, after=first)
            with suppress(WordlabError):
                return self.typed(first)[0], self.typed(last)[1]
        return self.typed(text)

    def typed(self, text: str) -> tuple[float, float]:
        """The first and the last point that a typed value covers: among dates, 1990 is a whole year."""
        if decade := DECADE.fullmatch(text):
            return self.typed(f"{decade[1]}0")[0], self.typed(f"{decade[1]}9")[1]
        text = text.removesuffix("年").strip()
        number = number_in(text)
        if not self.of_dates:
            if number is None:
                raise WordlabError(Splitting.NOT_A_NUMBER(text=text, example=self.example))
            return number, number
        if YEAR_ALONE.fullmatch(text):
            return date(int(text), 1, 1).toordinal(), date(int(text), 12, 31).toordinal()
        day = date_in(text, self.day_first)
        if self.from_excel and number is not None:
            day = day or excel_day(number)
        if day is None:
            raise WordlabError(Splitting.NOT_A_DATE(text=text, example=self.example))
        days = calendar.monthrange(day.year, day.month)[1] if is_month(text) else 1
        return day.toordinal(), day.toordinal() + days - 1

    @property
    def example(self) -> str:
        return f"{self.name(min(self.points.values()))}..{self.name(max(self.points.values()))}"

    def periods(self, points: list[float]) -> list[str]:
        """The name of the period of each of these points, which ascend."""
        if len(points) <= MOST_PERIODS and not self.of_dates:
            return list(map(self.name, points))
        if not self.of_dates:
            return round_periods(points)
        days = [date.fromordinal(int(point)) for point in points]
        for period_of in CALENDAR:
            if len(set(names := list(map(period_of, days)))) <= MOST_PERIODS:
                return names
        return round_periods([day.year for day in days])


CALENDAR: list[Callable[[date], str]] = [
    date.isoformat,
    lambda day: SideNames.WEEK(day=day - timedelta(day.weekday())),
    lambda day: f"{day:%Y-%m}",
    lambda day: SideNames.QUARTER(year=day.year, quarter=(day.month + 2) // 3),
    lambda day: str(day.year),
]


def typed_items(text: str) -> list[str]:
    """The values and ranges of a side. The comma of `January 20, 1961` parts nothing."""
    items = re.split("[,;，、；\n]", COMMA_IN_DATE.sub(r"\1", text))
    return [item.strip() for item in items if item.strip()]


def year_in_full(text: str, after: str) -> str:
    """The end of 1941-45 or of 1999-01. Any other end stays as it is."""
    if not (TWO_DIGITS.fullmatch(text) and YEAR_ALONE.fullmatch(after)):
        return text
    return str(int(after) + (int(text) - int(after)) % 100)


def plainly_worded(text: str) -> str:
    for wording, plain in OTHER_WORDINGS.items():
        if found := re.fullmatch(wording, text, re.I):
            return found.expand(plain)
    return text


def round_periods(points: list[float]) -> list[str]:
    """In the narrowest steps of 1, 2 or 5 times a power of ten that make few enough."""
    least = (points[-1] - points[0]) / (MOST_PERIODS - 1)
    power = 10 ** math.floor(math.log10(least))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= least)
    starts = [math.floor(round(point / width, 9)) * width for point in points]  # 0.3 / 0.1 falls just short of 3
    if all(point == int(point) for point in points):
        return [f"{start:.12g}–{start + width - 1:.12g}" for start in starts]
    return [SideNames.SPAN(first=f"{start:.12g}", last=f"{start + width:.12g}") for start in starts]


def scale_of_cells(values: Iterable[str], column: str = "") -> Scale | None:
    values = list(values)
    refuse_short_years(values)
    numbers = {value: number for value in values if (number := number_in(value.removesuffix("年"))) is not None}
    return unix_times(values) or dates(values) or excel_dates(values, numbers, column) or mostly(values, numbers)


def excel_dates(values: list[str], numbers: dict[str, float], column: str) -> Scale | None:
    if not are_excel_days(list(numbers.values()), column):
        return None
    days = {value: float(day.toordinal()) for value, number in numbers.items() if (day := excel_day(number))}
    scale = mostly(values, days, of_dates=True)
    return replace(scale, from_excel=True) if scale else None


def unix_times(values: list[str]) -> Scale | None:
    days = {value: float(day.toordinal()) for value in values if (day := unix_day(value))}
    return mostly(values, days, of_dates=True)


def scale_of_names(names: list[str]) -> Scale | None:
    """From the dates in file names, or else their years."""
    years = {name: float(found[0]) for name in names if (found := YEAR_ALONE.search(name))}
    return dates(names) or mostly(names, years)


def mostly(values: list[str], points: dict[str, float], of_dates: bool = False) -> Scale | None:
    """One stray value is always allowed, as "unknown" is among five ratings."""
    needed = max(2, min(NEARLY_ALL * len(values), len(values) - 1))
    return Scale(points, of_dates) if len(points) >= needed and len(set(points.values())) > 1 else None


def dates(values: list[str]) -> Scale | None:
    day_first = is_day_first(values)
    days = {value: date_in(value, day_first) for value in values}
    scale = mostly(values, {value: float(day.toordinal()) for value, day in days.items() if day}, of_dates=True)
    return replace(scale, day_first=day_first) if scale else None
