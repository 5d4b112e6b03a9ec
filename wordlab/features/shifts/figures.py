"""The figures of Shifts: every word's shift against its count, and one word's course."""

from typing import Any

import numpy as np

from corpora.language import Message, tr, translated
from corpora.wording import paragraph
from wordlab.draw.charts import Chart, chart, colour, number, titled, tooltip
from wordlab.draw.figures import Figure
from wordlab.draw.label_room import Boxes, ems, first_scales
from wordlab.draw.palette import BLUE, GREY, ORANGE
from wordlab.features.shifts.answer import Shift, Shifts
from wordlab.features.shifts.word import FEWEST_PLACES, Period, WordDetail

SIDE_COLOURS = BLUE, ORANGE
STANDS_OUT, SHIFTED, NOT_MARKED = tr("stands out"), tr("shifted"), tr("not marked")
RARE_SHIFTED, RARE, NO_SCORE = tr("shifted, but rare"), tr("rare"), tr("too rare to score")
NOT_COUNTED = tr("not in the vocabulary")
MARK_COLOURS = {
    STANDS_OUT: "#D55E00", SHIFTED: "#009E73", NOT_MARKED: GREY,
    RARE_SHIFTED: "#56B4E9", RARE: "#CC79A7", NO_SCORE: GREY, NOT_COUNTED: GREY,
}  # fmt: skip
MOST_POINTS = 3000  # from the top of the list; more would only thicken the floor
LABELLED = 20
NARROW_PLOT, LABEL_FONT = (300, 260), 12  # pixels


def mark_of(shift: Shift, found: Shifts) -> Message:
    if shift.estimate is None:
        return NO_SCORE if shift.word in found.index else NOT_COUNTED
    if shift.rare:
        return RARE_SHIFTED if shift.shifted else RARE
    if shift.stands_out and found.widespread:
        return STANDS_OUT
    return SHIFTED if shift.shifted else NOT_MARKED


def word_rows(found: Shifts) -> list[dict[str, Any]]:
    first, second = found.sides
    return [
        {
            "word": each.word,
            f"count in {first}": each.counts[0],  # not a message
            f"count in {second}": each.counts[1],  # not a message
            "size": each.size,
            "estimate": each.estimate,
            "p-value": each.p_value,
            "shifted": each.shifted,
            "stands out": each.stands_out,  # not a message
            "rare": each.rare,
        }
        for each in found.words
    ]


def frequency_rows(found: Shifts) -> list[dict[str, Any]]:
    rows = []
    for each in found.frequency:
        row: dict[str, Any] = {"word": each.word}
        for side, count, rate in zip(found.sides, each.counts, each.per_million, strict=True):
            row |= {f"count in {side}": count, f"per million in {side}": rate}  # not a message
        rows.append(row | {"use shifted too": "not tested" if each.shifted is None else each.shifted})  # not a message
    return rows


def all_words(found: Shifts, height: int = 420) -> Figure:
    shown = found.tested[:MOST_POINTS]
    labelled = with_room(shown, bool(found.listed))
    rows = [
        {
            "word": each.word,
            "uses": sum(each.counts),
            "size": round(each.size, 3),
            "mark": translated(mark_of(each, found)),
            "label": each.word if each.word in labelled else "",
        }
        for each in reversed(shown)  # so that the largest are drawn on top
    ]
    marks = {mark_of(each, found) for each in shown}
    colours = {translated(mark): ink for mark, ink in MARK_COLOURS.items() if mark in marks}
    scale = {"type": "log", "nice": False, "padding": 12}
    encoding = {
        "x": number("uses", tr("Uses on both sides"), scale, format="~s", grid=False),
        "y": number("size", tr("Size of the shift"), {"zero": True}),
    }
    dots = {"color": colour(colours, "mark"), "tooltip": tooltip("word", uses=",", size=".2f")}
    text = {"type": "text", "align": "left", "dx": 6, "color": "currentColor", "limit": 120}
    layers = [
        {"mark": {"type": "circle", "size": 30, "opacity": 0.65}, "encoding": dots},
        {"mark": text, "transform": [{"filter": "datum.label != ''"}], "encoding": {"text": {"field": "label"}}},
    ]
    caption = tr(
        "{shown:,} of the {tested:,} words tested are drawn. Without the margin for chance, the typical shift is "
        "{size:.2f}.", shown=len(shown), tested=len(found.tested), size=found.typical,
    )  # fmt: skip
    # A page draws many dots on a canvas, where labels could not take the theme's ink.
    panel = chart(rows, height, encoding=encoding, layer=layers, usermeta={"embedOptions": {"renderer": "svg"}})
    text_name = found.evidence.corpus.name
    subtitle = "" if found.sides[0] in text_name else tr("In {text}", text=text_name)  # two texts name their sides
    return Figure(file_stem(found), [titled(panel, against(*found.sides), subtitle)], lambda: word_rows(found), caption)


def against(first: str, second: str) -> str:
    return tr("“{first}” against “{second}”", first=first, second=second)


def file_stem(found: Shifts) -> str:
    return tr("shifts {first} and {second}", first=found.sides[0], second=found.sides[1])


def with_room(words: list[Shift], unmarked_too: bool) -> set[str]:
    """The largest marked shifts whose labels do not run into each other."""
    points = np.array([(np.log(sum(each.counts)), each.size) for each in words])
    pixels = points * NARROW_PLOT / np.ptp(points, axis=0).clip(min=1e-3)
    marked = [each.word for each in words[:LABELLED] if each.shifted or unmarked_too]
    sizes = LABEL_FONT * np.array([(1 + ems(word), 1.2) for word in marked]).reshape(-1, 2)
    scales = first_scales(Boxes(pixels[: len(marked)], sizes, sizes * (0.5, 0)), np.ones(len(marked)))
    return {word for word, scale in zip(marked, scales, strict=True) if scale <= 1}


def course(found: Shifts, detail: WordDetail) -> Figure:
    rows = []
    for each in detail.course:
        low, high = each.interval or (None, None)
        rows.append(
            {"period": each.period, "position": each.position, "low": low, "high": high, "uses": each.uses,
             "per million": each.per_million}  # not a message
        )  # fmt: skip
    caption = course_key(found, detail)
    if any(each.position is None for each in detail.course):
        gaps = tr("A period has no point unless {count} observations have the word.", count=FEWEST_PLACES)
        caption = paragraph(caption, gaps)
    named = {"word": detail.word, "text": found.evidence.corpus.name}
    title, key = tr("“{word}” in {text}", **named), tr("Upright lines are 95% intervals")
    panels = [titled(position_panel(rows, found.sides), title, key), rate_panel(rows, detail.course)]
    return Figure(tr("course of {word} in {text}", **named), panels, lambda: rows, caption)


def course_key(found: Shifts, detail: WordDetail) -> str:
    sides = tr(
        "Below zero, “{word}” is used as in “{first}”, and above zero as in “{second}”.",
        word=detail.word, first=found.sides[0], second=found.sides[1],
    )  # fmt: skip
    return paragraph(sides, detail.course_basis)


def period_axis(rows: list[dict[str, Any]], **axis: Any) -> dict[str, Any]:
    scale = {"domain": [row["period"] for row in rows], "type": "band"}
    return {"field": "period", "type": "ordinal", "title": None, "scale": scale, "axis": axis}


def position_panel(rows: list[dict[str, Any]], sides: tuple[str, str]) -> Chart:
    # An interval from three places can be many times the shift, and would flatten the line.
    reach = 1.6 * max((abs(row["position"]) for row in rows if row["position"] is not None), default=1)
    y = number("position", tr("How it is used"), {"domain": [-reach, reach]}, minExtent=36, maxExtent=36)
    below, above = (tr("as in “{side}”", side=name) for name in sides)
    side = colour(dict(zip((below, above), SIDE_COLOURS, strict=True)), "like")
    x = period_axis(rows, labels=False)
    tips = tooltip("period", position=".2f", low=".2f", high=".2f", uses=",")
    bars = {"x": x, "y": y | {"field": "low"}, "y2": {"field": "high"}, "color": side}
    layers = [
        {"mark": {"type": "rule", "strokeWidth": 3, "opacity": 0.35, "clip": True}, "encoding": bars},
        {"mark": {"type": "line", "color": GREY, "strokeWidth": 1.5}, "encoding": {"x": x, "y": y}},
        {
            "mark": {"type": "circle", "size": 70, "opacity": 1},
            "encoding": {"x": x, "y": y, "color": side, "tooltip": tips},
        },
    ]
    points = [row | {"like": below if row["position"] < 0 else above} for row in rows if row["position"] is not None]
    return chart(points, 280, layer=layers)


def rate_panel(rows: list[dict[str, Any]], periods: list[Period]) -> Chart:
    encoding = {
        "x": period_axis(rows, labelAngle=-40),
        "y": number("rate", tr("Per million"), {"zero": True}, tickCount=2, format="~s", minExtent=36, maxExtent=36),
        "tooltip": tooltip("period", uses=",", rate=",.0f"),
    }
    rates = [{"period": each.period, "uses": each.uses, "rate": each.per_million} for each in periods]
    bars = {"type": "bar", "color": GREY, "opacity": 0.6, "width": {"band": 0.7}}
    return chart(rates, 160, mark=bars, encoding=encoding)
