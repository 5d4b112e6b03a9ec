"""Scatter plots of words whose labels do not overlap."""

import math
from typing import Any

import numpy as np

from corpora.language import tr
from wordlab.draw.charts import Chart, Row, chart, rows_of, tip
from wordlab.draw.label_room import NEVER, Boxes, beside, ems, shortened
from wordlab.draw.palette import GREY

MARGINS = 0.14, 0.07  # of the points' spread; wider at the sides, where labels stick out
TRAILS_HEIGHT = 340  # pixels
FONT, LINE_HEIGHT = 11, 14  # pixels
DOT, LARGE_DOT = 6, 11  # pixels across
LONGEST_GAP = 10  # pixels from the middle of a dot to its label; a label that stands further off gets a line
MOST_LABELS = 200  # about as many as the widest chart has room for
NARROW, WIDEST = 210, 1400  # pixels: a map among three on a 1024 px screen, and one alone on a large screen

Domain = tuple[np.ndarray, np.ndarray]  # the lowest and the highest x and y


def domain_of(*layouts: np.ndarray) -> Domain:
    points = np.vstack(layouts)
    margin = np.maximum(np.ptp(points, axis=0), 1e-3) * MARGINS  # even a single point needs some room
    return points.min(0) - margin, points.max(0) + margin


def labelled(
    words: list[str], points: np.ndarray, important: list[str], domain: Domain, height: int,
    insistent: int = 0, large: int = 0, usual_width: int = NARROW,
) -> list[Row]:  # fmt: skip
    """A row for each word, with its label's place. Any further `points` are dots without a word.

    Of the `important` words, the first `insistent` are labelled even in a crowd, and the first `large` have large dots.
    """
    rank = {word: i for i, word in enumerate(dict.fromkeys(important))}
    order = sorted(range(len(words)), key=lambda i: rank.get(words[i], len(rank)))
    shares = (points - domain[0]) / (domain[1] - domain[0])
    in_order = np.vstack([shares[order], shares[len(words) :]])
    texts = [shortened(words[i]) for i in order[:MOST_LABELS]]
    labels, widths = place_labels(texts, in_order, height, insistent, large, usual_width)

    rows: list[Row] = [
        {"word": word, "x": x, "y": y, "label": shortened(word), "since": NEVER}
        for word, (x, y) in zip(words, points.tolist(), strict=False)
    ]
    from_dots = np.hstack([labels.offsets, labels.ties])
    for i, (dx, dy, tie_dx, tie_dy), width in zip(order, from_dots.round(1).tolist(), widths, strict=False):
        rows[i] |= {"dx": dx, "dy": -dy, "tie_dx": tie_dx, "tie_dy": -tie_dy, "since": math.ceil(width)}  # y is down
    return rows


def place_labels(
    texts: list[str], shares: np.ndarray, height: int, insistent: int, large: int, usual_width: int = NARROW
) -> tuple[Boxes, np.ndarray]:
    """The height is fixed and only the browser knows the width, so each label gets the width from which it is shown.

    `shares` is [dots, 2], from the bottom left.
    """

    def whole_from(labels: Boxes) -> np.ndarray:
        (left, bottom), (right, top) = (labels.offsets - labels.sizes / 2).T, (labels.offsets + labels.sizes / 2).T
        share = labels.points[:, 0]
        return np.where((bottom >= 0) & (top <= height), np.maximum(-left / share, right / (1 - share)), NEVER)

    dot_sizes = np.full_like(shares, DOT)
    dot_sizes[:large] = LARGE_DOT
    dots = Boxes(shares * (1, 0), dot_sizes, shares * (0, height))  # only x grows with the width
    sizes = np.array([(ems(text) * FONT, LINE_HEIGHT) for text in texts])
    labels, widths = beside(dots, sizes, NARROW, range(insistent), WIDEST, whole_from, usual_width)
    return Boxes(labels.points, sizes, labels.offsets - dots.offsets[: len(texts)]), widths


def word_tip() -> list[Chart]:
    return [tip("word", tr("Word"))]


def plane(rows: list[Row], domain: Domain, height: int, marks: list[Chart], **label_style: Any) -> Chart:
    """`marks`, and over them the labels that suit the width at which the browser draws the chart."""
    position = {
        name: {
            "field": name,
            "type": "quantitative",
            "axis": None,
            "scale": {"domain": [low, high], "nice": False, "zero": False},
        }
        for name, low, high in zip("xy", domain[0].tolist(), domain[1].tolist(), strict=True)
    }
    labels = {
        "transform": [{"filter": "datum.since <= width"}],
        "mark": {
            "type": "text", "fontSize": FONT, "color": "currentColor", "baseline": "middle",
            "dx": {"expr": "datum.dx"}, "dy": {"expr": "datum.dy"},
        } | label_style,
        "encoding": {"text": {"field": "label"}, "tooltip": word_tip()},  # without one, it cannot be clicked
    }  # fmt: skip
    ties = {
        "transform": [{"filter": f"datum.since <= width && hypot(datum.tie_dx, datum.tie_dy) > {LONGEST_GAP}"}],
        "mark": {
            "type": "rule", "color": GREY, "strokeWidth": 0.7,
            "x2Offset": {"expr": "datum.tie_dx"}, "y2Offset": {"expr": "datum.tie_dy"},
        },
        "encoding": {"x2": {"field": "x"}, "y2": {"field": "y"}},
    }  # fmt: skip
    frame = {
        "view": {"fill": "#88888812", "stroke": None, "cornerRadius": 8},
        "padding": dict.fromkeys(("left", "top", "right", "bottom"), 1),
    }
    return chart(rows, height, encoding=position, layer=[ties, *marks, labels], **frame)


def trails(
    words: list[str],
    start: np.ndarray,
    end: np.ndarray,
    moved: list[str],
    colours: tuple[str, str],
    height: int,
    marked: dict[str, str] | None = None,
) -> Chart:
    """Words at `end`, and for those that `moved`, a line from where they were at `start`.

    `colours` are for a line's two ends, and `marked` gives some words an end of another colour.
    """
    dots = np.vstack([end, start[[word in moved for word in words]]])
    domain = domain_of(dots)
    rows = labelled(words, dots, moved, domain, height)
    for row, (x, y) in zip(rows, start.tolist(), strict=True):
        row |= {"from_x": x, "from_y": y, "role": "moved" if row["word"] in moved else "other"}
        row["colour"] = (marked or {}).get(row["word"], colours[1])
    origin = {name: {"field": f"from_{name}", "type": "quantitative"} for name in "xy"}

    def layer(role: str, encoding: Chart, **mark: Any) -> Chart:
        return {
            "transform": [{"filter": {"field": "role", "equal": role}}],
            "mark": {"type": "circle", "opacity": 1} | mark,
            "encoding": encoding | {"tooltip": word_tip()},
        }

    marks = [
        layer("other", {}, color=GREY, size=20, opacity=0.4),
        layer("moved", {"x2": {"field": "from_x"}, "y2": {"field": "from_y"}}, type="rule", color=GREY),
        layer("moved", origin, color=colours[0], size=40),
        layer("moved", {}, color={"expr": "datum.colour"}, size=65),
    ]
    return plane(rows, domain, height, marks, opacity={"expr": "datum.role == 'other' ? 0.62 : 1"})


def trail_rows(drawn: Chart, start: str, end: str) -> list[Row]:
    """The data of a chart of `trails`, with a few words for where they start and end."""
    headings = {"word": "word", "from_x": f"x {start}", "from_y": f"y {start}", "x": f"x {end}", "y": f"y {end}"}
    return rows_of(drawn, headings)
