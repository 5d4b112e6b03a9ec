"""The figures of Shifts: every word's shift against its count, and one word's course."""

from typing import Any, NamedTuple

import numpy as np

from corpora.language import tr
from corpora.wording import paragraph
from wordlab.draw.charts import Chart, Row, chart, colour, number, tip, titled
from wordlab.draw.figures import Figure
from wordlab.draw.label_room import Boxes, Window, beside, ems, shortened
from wordlab.draw.palette import BLUE, GREY, ORANGE
from wordlab.features.shifts.answer import SMALLEST_SHIFT, Shift, Shifts
from wordlab.features.shifts.word import FEWEST_PLACES, WordDetail

SIDE_COLOURS = BLUE, ORANGE
MOST_POINTS = 3000  # from the top of the list; more would only thicken the floor
LABELLED, ALWAYS_LABELLED = 20, 3  # from the top of the list. The others get a label only where there is room
SMALLEST_PLOT = np.array([200, 270])  # pixels. Labels that are apart in it are apart in any larger plot
LABEL_FONT, DOT = 12, 6  # pixels


class Mark(NamedTuple):
    name: str
    colour: str


def mark_of(shift: Shift, found: Shifts) -> Mark:
    if shift.estimate is None:
        return Mark(tr("too rare to test") if shift.word in found.index else tr("not in the vocabulary"), GREY)
    if shift.rare:
        return Mark(tr("shifted, but rare"), "#56B4E9") if shift.shifted else Mark(tr("rare"), "#CC79A7")
    if shift.stands_out and found.widespread:
        return Mark(tr("shifted strongly"), "#D55E00")
    return Mark(tr("shifted"), "#009E73") if shift.shifted else Mark(tr("no clear shift"), GREY)


def word_rows(found: Shifts) -> list[Row]:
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


def frequency_rows(found: Shifts) -> list[Row]:
    rows = []
    for each in found.frequency:
        row: Row = {"word": each.word}
        for side, count, rate in zip(found.sides, each.counts, each.per_million, strict=True):
            row |= {f"count in {side}": count, f"per million in {side}": rate}  # not a message
        rows.append(row | {"use shifted too": "not tested" if each.shifted is None else each.shifted})  # not a message
    return rows


def all_words(found: Shifts) -> Figure:
    shown = found.tested[:MOST_POINTS]
    top = 1.1 * max(SMALLEST_SHIFT, *(each.size for each in shown))  # with room for a label above the highest dot
    rows: list[Row] = [{"word": each.word, "uses": sum(each.counts), "size": round(each.size, 3)} for each in shown]
    place_labels(rows, top, sum(each.shifted or bool(found.listed) for each in shown[:LABELLED]))
    marks = [mark_of(each, found) for each in shown]
    for row, mark in zip(rows, marks, strict=True):
        row["mark"] = mark.name
    scale = {"type": "log", "nice": False, "padding": 12}
    encoding = {
        "x": number("uses", tr("Uses on both sides"), scale, format="~s", grid=False, tickCount=3),
        "y": number("size", tr("Shift size"), {"domain": [0, top], "nice": False}),
    }
    tips = [tip("word", tr("Word")), tip("uses", tr("Uses"), ","), tip("size", tr("Shift size"), ".2f")]
    dots = {"color": colour(dict(marks), "mark"), "tooltip": tips}
    tie = {"type": "rule", "color": GREY, "x2Offset": {"expr": "datum.tieX"}, "y2Offset": {"expr": "datum.tieY"}}
    text = {"type": "text", "color": "currentColor", "dx": {"expr": "datum.dx"}, "dy": {"expr": "datum.dy"}}
    labelled = [{"filter": "datum.label"}]
    layers = [
        {"mark": tie, "transform": labelled, "encoding": {"x2": {"field": "uses"}, "y2": {"field": "size"}}},
        {"mark": {"type": "circle", "size": DOT**2, "opacity": 0.65}, "encoding": dots},
        {"mark": text, "transform": labelled, "encoding": {"text": {"field": "label"}}},
    ]
    caption = tr(
        "Each dot is a word ({shown:,} of the {tested:,} tested). The median shift is {size:.2f}, before the margin "
        "for chance is subtracted.", shown=len(shown), tested=len(found.tested), size=found.typical,
    )  # fmt: skip
    # A page draws many dots on a canvas, where labels could not take the theme's ink. The largest go last, on top.
    panel = chart(rows[::-1], 370, encoding=encoding, layer=layers, usermeta={"embedOptions": {"renderer": "svg"}})
    text_name = found.evidence.corpus.name
    subtitle = "" if found.sides[0] in text_name else tr("In {text}", text=text_name)  # two texts name their sides
    return Figure(file_stem(found), [titled(panel, against(*found.sides), subtitle)], lambda: word_rows(found), caption)


def place_labels(rows: list[Row], top: float, count: int) -> None:
    """Give the first `count` rows their labels, with the pixels to each and to the end of the line to it."""
    uses = np.log([row["uses"] for row in rows])
    shares = np.column_stack([(uses - uses.min()) / (np.ptp(uses) or 1), [row["size"] / top for row in rows]])
    dots = Boxes((shares - 0.5) * SMALLEST_PLOT, np.full_like(shares, DOT), np.zeros_like(shares))
    texts = [shortened(row["word"]) for row in rows[:count]]
    sizes = LABEL_FONT * np.array([(ems(text) + 0.3, 1.2) for text in texts]).reshape(-1, 2)
    plot = Window((0, 0), 1, tuple(SMALLEST_PLOT + 24))  # the axis is padded
    labels, scales = beside(dots, sizes, 1, range(ALWAYS_LABELLED), whole_from=plot.whole_from)
    on_screen = np.hstack([labels.offsets, labels.ties]) * (1, -1, 1, -1)  # where y points down
    for row, text, scale, (dx, dy, x, y) in zip(rows, texts, scales, on_screen.tolist(), strict=False):
        if scale <= 1:
            row.update(label=text, dx=dx, dy=dy, tieX=x, tieY=y)


def against(first: str, second: str) -> str:
    return tr("“{first}” against “{second}”", first=first, second=second)


def file_stem(found: Shifts) -> str:
    return tr("shifts {first} and {second}", first=found.sides[0], second=found.sides[1])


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
        gaps = tr("A period has no dot if fewer than {count} observations contain the word.", count=FEWEST_PLACES)
        caption = paragraph(caption, gaps)
    named = {"word": detail.word, "text": found.evidence.corpus.name}
    title, key = tr("“{word}” in {text}", **named), tr("Vertical lines are 95% intervals")
    panels = [titled(position_panel(rows, found.sides), title, key), rate_panel(rows)]
    return Figure(tr("{word} by period in {text}", **named), panels, lambda: rows, caption)


def course_key(found: Shifts, detail: WordDetail) -> str:
    sides = tr(
        "Below zero, “{word}” is used as in “{first}”. Above zero, it is used as in “{second}”.",
        word=detail.word, first=found.sides[0], second=found.sides[1],
    )  # fmt: skip
    return paragraph(sides, detail.course_basis)


def period_axis(rows: list[Row], **axis: Any) -> Chart:
    scale = {"domain": [row["period"] for row in rows], "type": "band"}
    return {"field": "period", "type": "ordinal", "title": None, "scale": scale, "axis": axis}


def position_panel(rows: list[Row], sides: tuple[str, str]) -> Chart:
    # An interval from three places can be many times the shift, and would flatten the line.
    reach = 1.6 * max((abs(row["position"]) for row in rows if row["position"] is not None), default=1)
    y = number("position", tr("How it is used"), {"domain": [-reach, reach]}, minExtent=36, maxExtent=36)
    below, above = (tr("as in “{side}”", side=name) for name in sides)
    side = colour(dict(zip((below, above), SIDE_COLOURS, strict=True)), "like")
    x = period_axis(rows, labels=False)
    tips = [tip("period", tr("Period")), tip("position", tr("How it is used"), ".2f"), tip("uses", tr("Uses"), ",")]
    tips += [tip("low", tr("95% interval from"), ".2f"), tip("high", tr("95% interval to"), ".2f")]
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


def rate_panel(rows: list[Row]) -> Chart:
    encoding = {
        "x": period_axis(rows, labelAngle=-40),
        "y": number(
            "rate", tr("Uses per million"), {"zero": True}, tickCount=2, format="~s", minExtent=36, maxExtent=36
        ),
        "tooltip": [
            tip("period", tr("Period")),
            tip("uses", tr("Uses"), ","),
            tip("rate", tr("Uses per million"), ",.0f"),
        ],
    }
    rates = [row | {"rate": row["per million"]} for row in rows]  # not a message
    bars = {"type": "bar", "color": GREY, "opacity": 0.6, "width": {"band": 0.7}}
    return chart(rates, 160, mark=bars, encoding=encoding)
