"""Charts as Vega-Lite specifications, each over one long-form table with fixed column names.

They are plain dictionaries: Altair's validation would cost more than all the rest of picking a word.
"""

import json
import re
from typing import Any

from corpora.layout import WIDE, columns
from wordlab.draw.palette import GREY, colour_of
from wordlab.groups.groups import Group

Chart = dict[str, Any]  # or a part of one
Row = dict[str, Any]  # of a chart's data or of a CSV, by the columns' names

MOST_POINTS = 300  # on a line; a chart has few more pixels across
LINE_COLUMNS = 36  # of a legend or title, which fit across the narrowest chart; a Chinese character takes two
COLUMN_PIXELS, SYMBOL_PIXELS = 6.5, 34  # in a legend
TITLE_LINE_PIXELS, LEGEND_LINE_PIXELS = 17, 29
AXIS_PIXELS = 70  # to the left of a plot and its legend
# Vega makes room for a legend and then narrows `width`. A legend that followed it would gain rows and be cut off.
FIRST_WIDTH = {"name": "firstWidth", "expr": "width", "react": False}
WHOLE_WIDTH = "((width && containerSize()[0]) || firstWidth)"  # on a page, read again whenever `width` changes

# What a line does not break inside: a word, or one Chinese character, with the punctuation that must stay beside it.
UNBROKEN = re.compile(rf"\s*[“（《]*(?:{WIDE}|(?:(?!{WIDE})\S){{1,{LINE_COLUMNS // 2}}})[，。、；：！？”）》.,]*")

EVERY_LABEL = {"labelOverlap": False, "labelFlush": False}  # each beside its own row or column
MOST_MARKED = 30  # points on a small curve; more dots would merge
HALF_AXIS_COLUMNS, WHOLE_AXIS_COLUMNS = 56, 105  # letters along a chart on half and on all of a 1024 px page


def chart(rows: list[Row], height: int, **spec: Any) -> Chart:
    return {"data": {"values": rows}, "height": height, **spec, "params": [FIRST_WIDTH, *spec.get("params", [])]}


def number(field: str, title: str | None, scale: Chart | None = None, **axis: Any) -> Chart:
    scale = scale or {}
    if "type" not in scale:  # a linear scale, which would otherwise start at zero
        scale = {"zero": False} | scale
    return {"field": field, "type": "quantitative", "title": title, "scale": scale, "axis": {"tickCount": 6} | axis}


def colour(colours: dict[str, str], field: str = "run") -> Chart:
    """With a legend that is never cut: long labels wrap, and it has as many columns as the chart has room for."""
    labels = [wrapped(label) or [""] for label in colours]
    entry_pixels = max(columns(line) for lines in labels for line in lines) * COLUMN_PIXELS + SYMBOL_PIXELS
    legend = {
        "orient": "top",
        "offset": 6,
        "padding": 0,
        "labelLimit": 0,
        "symbolOpacity": 1,
        "columns": {"expr": f"max(1, floor(({WHOLE_WIDTH} - {AXIS_PIXELS}) / {entry_pixels}))"},
    }
    if any(len(lines) > 1 for lines in labels):
        legend["labelExpr"] = f"{json.dumps(labels, ensure_ascii=False)}[indexof(domain('color'), datum.value)]"
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {"field": field, "type": "nominal", "title": None, "scale": scale, "legend": legend}


def with_legend_below(drawn: Chart) -> Chart:
    """For panels in a row, whose plots then start level. The chart grows by its legend, which has one column."""
    channel = drawn["encoding"]["color"]
    channel = channel | {"legend": channel["legend"] | {"orient": "bottom", "columns": 1}}
    lines = sum(len(wrapped(label)) for label in channel["scale"]["domain"])
    height = drawn["height"] + LEGEND_LINE_PIXELS * lines
    return drawn | {"encoding": drawn["encoding"] | {"color": channel}, "height": height}


def wrapped(text: str, line_columns: float = LINE_COLUMNS) -> list[str]:
    """As `textwrap.wrap`, but a Chinese character takes two columns, and a line may end after any of them."""
    lines: list[str] = []
    for piece in UNBROKEN.findall(" ".join(text.split())):
        if lines and columns(lines[-1] + piece) <= line_columns:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip())
    return lines


def titled(drawn: Chart, title: str, subtitle: str = "", title_colour: str = "") -> Chart:
    """The chart grows by its heading, so that the plot keeps its height."""
    lines, sublines = wrapped(title), wrapped(subtitle)
    heading = {"text": lines, "subtitle": sublines, "fontSize": 13, "subtitleFontSize": 12, "offset": 6}
    heading["subtitleColor"] = GREY  # Streamlit's themes leave it black, even the dark one
    if title_colour:
        heading["color"] = title_colour
    return drawn | {"title": heading, "height": drawn["height"] + TITLE_LINE_PIXELS * (len(lines) + len(sublines)) + 6}


def rows_of(drawn: Chart, headings: dict[str, str]) -> list[Row]:
    """A chart's data for its CSV: these fields, under headings that say what they hold."""
    return [{heading: row[field] for field, heading in headings.items()} for row in drawn["data"]["values"]]


def colours_of(groups: list[Group]) -> dict[str, str]:
    return {group.label: colour_of(group) for group in groups}


def tip(field: str, title: str, style: str = "") -> Chart:
    """One line of a tooltip, with a title in the reader's language. A number needs a `style`, such as ".2f"."""
    kind = {"type": "quantitative", "format": style} if style else {"type": "nominal"}
    return {"field": field, "title": title} | kind


def label_angle(labels: list[str], room: int) -> int:
    """Level where they fit side by side."""
    each = max(map(columns, labels)) + 2
    return 0 if each * len(set(labels)) <= room else -35
