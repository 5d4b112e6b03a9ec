"""Scatter plots of words whose labels do not overlap."""

from typing import Any

import numpy as np

from corpora.layout import columns
from wordlab.display.charts import Chart, chart, tooltip
from wordlab.display.palette import GREY, colour_of
from wordlab.studies.maps import Atlas, Map
from wordlab.studies.neighbour_lists import NeighbourList
from wordlab.studies.pair import Pair

FONT = 11  # pixels
LETTER_WIDTH = 0.54 * FONT  # on average, in a sans-serif font; a Chinese character counts as two
LABEL_GAP, POINT_RADIUS = 3, 2  # pixels
FREE, UNDER_POINT, UNDER_LABEL = 0, 1, 2
MARGINS = 0.12, 0.07  # of the points' spread; wider at the sides, where labels stick out
BACKGROUND_WORDS = 60  # around those that moved; more would crowd out their labels
LONGEST_LABEL = 18
INSISTENT = 11  # a word and its ten neighbours: their labels may cover a point, though never another label
PLACES = {  # a label's offset from its point, and its alignment
    "above": (0, -11, "center"), "below": (0, 12, "center"), "right": (7, 0, "left"), "left": (-7, 0, "right"),
    "above right": (4, -9, "left"), "above left": (-4, -9, "right"),
    "below right": (4, 10, "left"), "below left": (-4, 10, "right"),
}  # fmt: skip

Domain = tuple[np.ndarray, np.ndarray]  # the lowest and the highest x and y


def domain_of(*layouts: np.ndarray) -> Domain:
    points = np.vstack(layouts)
    margin = np.maximum(np.ptp(points, axis=0), 1e-3) * MARGINS  # even a single point needs some room
    return points.min(0) - margin, points.max(0) + margin


def place_labels(labels: list[str], pixels: np.ndarray, order: list[int], size: tuple[int, int]) -> list[str]:
    """In order of importance, give each label the first free place round its point, or none."""
    places = [""] * len(labels)
    points = pixels.round().astype(int).tolist()
    taken = np.full((size[0] + 1, size[1] + 1), FREE, np.int8)  # by pixel
    for x, y in points:
        left, top = max(0, x - POINT_RADIUS), max(0, y - POINT_RADIUS)
        taken[left : x + POINT_RADIUS + 1, top : y + POINT_RADIUS + 1] = UNDER_POINT
    for rank, i in enumerate(order):
        boxes = boxes_round(points[i], round(columns(labels[i]) * LETTER_WIDTH) + LABEL_GAP, taken)
        clutter = {place: box.max() for place, box in boxes.items()}
        tolerated = UNDER_POINT if rank < INSISTENT else FREE
        if clutter and min(clutter.values()) <= tolerated:
            places[i] = min(clutter, key=clutter.__getitem__)
            boxes[places[i]][:] = UNDER_LABEL
    return places


def boxes_round(point: list[int], width: int, taken: np.ndarray) -> dict[str, np.ndarray]:
    """For each place that lies wholly on the chart, the pixels that a label there would cover."""
    x, y = point
    boxes = {}
    for place, (dx, dy, align) in PLACES.items():
        left = x + dx - {"left": 0, "center": width // 2, "right": width}[align]
        top = y + dy - FONT // 2
        if 0 <= left <= taken.shape[0] - width and 0 <= top <= taken.shape[1] - FONT:
            boxes[place] = taken[left : left + width, top : top + FONT]
    return boxes


def labelled(
    words: list[str], points: np.ndarray, order: list[int], domain: Domain, size: tuple[int, int]
) -> list[dict[str, Any]]:
    """`size` is the least that the chart will be drawn at; on a wider screen labels only get more room."""
    shares = (points - domain[0]) / (domain[1] - domain[0])
    shares[:, 1] = 1 - shares[:, 1]  # pixels count from the top
    labels = [word if len(word) <= LONGEST_LABEL else word[: LONGEST_LABEL - 1] + "…" for word in words]
    places = place_labels(labels, shares * size, order, size)
    return [
        {"word": word, "x": x, "y": y, "label": label, "place": place}
        for word, (x, y), label, place in zip(words, points.tolist(), labels, places, strict=True)
    ]


def plane(rows: list[dict[str, Any]], domain: Domain, height: int, marks: list[dict[str, Any]]) -> Chart:
    position = {
        name: {
            "field": name,
            "type": "quantitative",
            "axis": None,
            "scale": {"domain": [low, high], "nice": False, "zero": False},
        }
        for name, low, high in zip("xy", domain[0].tolist(), domain[1].tolist(), strict=True)
    }

    def by_place(part: int) -> dict[str, str]:
        return {"expr": f"{ {place: values[part] for place, values in PLACES.items()} }[datum.place]"}

    labels = {
        "transform": [{"filter": "datum.place"}],
        "mark": {
            "type": "text", "fontSize": FONT, "color": "currentColor", "baseline": "middle",
            "dx": by_place(0), "dy": by_place(1), "align": by_place(2),
            "fontWeight": {"expr": "datum.role == 'chosen' ? 700 : 400"},
            "opacity": {"expr": "datum.role == 'other' ? 0.62 : 1"},
        },
        "encoding": {"text": {"field": "label"}},
    }  # fmt: skip
    frame = {
        "view": {"fill": "#88888812", "stroke": None, "cornerRadius": 8},
        "padding": dict.fromkeys(("left", "top", "right", "bottom"), 1),
    }
    return chart(rows, height, encoding=position, layer=[labels, *marks], **frame)


def side_by_side(lists: list[NeighbourList], maps: list[Map], chosen: str, size: tuple[int, int]) -> list[Chart]:
    """A map for each group, on the same axes."""
    domain = domain_of(*(each.points for each in maps), *(each.extent for each in maps if each.extent is not None))
    return [
        word_map(shown, colour_of(near.group), chosen, near.words, domain, size)
        for near, shown in zip(lists, maps, strict=True)
    ]


def in_order_of_importance(words: list[str], important: list[str]) -> list[int]:
    rank = {word: i for i, word in enumerate(important)}
    return sorted(range(len(words)), key=lambda i: rank.get(words[i], len(important)))


def word_map(
    shown: Map, colour: str, chosen: str, neighbours: list[str], domain: Domain, size: tuple[int, int]
) -> Chart:
    """The chosen word and its neighbours stand out, and are labelled first."""
    roles = dict.fromkeys(neighbours, "neighbour") | {chosen: "chosen"}
    order = in_order_of_importance(shown.words, [chosen, *neighbours])
    rows = labelled(shown.words, shown.points, order, domain, size)
    for row in rows:
        row["role"] = roles.get(row["word"], "other")
    dots = {
        "mark": {
            "type": "circle", "color": colour, "cursor": "pointer", "stroke": "currentColor",
            "size": {"expr": "datum.role == 'chosen' ? 130 : datum.role == 'other' ? 34 : 60"},
            "opacity": {"expr": "datum.role == 'other' ? 0.4 : 1"},
            "strokeWidth": {"expr": "datum.role == 'chosen' ? 1.5 : 0"},
        },
        "params": [{"name": "picked", "select": {"type": "point", "fields": ["word"], "toggle": False}}],
        "encoding": {"tooltip": tooltip("word")},
    }  # fmt: skip
    return plane(rows, domain, size[1], [dots])


def trails(
    words: list[str],
    start: np.ndarray,
    end: np.ndarray,
    moved: list[str],
    colours: tuple[str, str],
    size: tuple[int, int],
) -> Chart:
    """Words at `end`, and for those that `moved`, a line from where they were at `start`."""
    domain = domain_of(end, start[[word in moved for word in words]])
    rows = labelled(words, end, in_order_of_importance(words, moved), domain, size)
    for row, (x, y) in zip(rows, start.tolist(), strict=True):
        row |= {"from_x": x, "from_y": y, "role": "moved" if row["word"] in moved else "other"}
    origin = {name: {"field": f"from_{name}", "type": "quantitative"} for name in "xy"}

    def layer(role: str, encoding: dict[str, Any], **mark: Any) -> dict[str, Any]:
        return {
            "transform": [{"filter": {"field": "role", "equal": role}}],
            "mark": {"type": "circle", "opacity": 1} | mark,
            "encoding": encoding | {"tooltip": tooltip("word")},
        }

    marks = [
        layer("other", {}, color=GREY, size=20, opacity=0.4),
        layer("moved", {"x2": {"field": "from_x"}, "y2": {"field": "from_y"}}, type="rule", color=GREY),
        layer("moved", origin, color=colours[0], size=40),
        layer("moved", {}, color=colours[1], size=65),
    ]
    return plane(rows, domain, size[1], marks)


def changes(pair: Pair, size: tuple[int, int]) -> tuple[Chart, str]:
    """The most changed words, from where A has them to where B does, among other words; and a caption."""
    atlas, moved = Atlas([pair.a.first, pair.b.first]), [row["word"] for row in pair.changed()]
    a, b = atlas.pca(list(dict.fromkeys(moved + atlas.default_words[:BACKGROUND_WORDS])))
    caption = "No word changed enough to get a trail. These are where B has them."
    if moved:
        caption = "Each trail runs from a word's place in A to its labelled place in B, with the spaces aligned."
    if len(pair.runs) > 2:
        caption += " The map is of each side's first run."
    return trails(a.words, a.points, b.points, moved, (colour_of(pair.a), colour_of(pair.b)), size), caption
