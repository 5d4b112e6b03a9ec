"""Scatter plots of words whose labels do not overlap."""

from typing import Any

import numpy as np

from corpora.layout import columns
from wordlab.display.charts import GREY, Chart, chart, tooltip
from wordlab.studies.comparison import Pair
from wordlab.studies.groups import Group
from wordlab.studies.maps import Atlas, Map

FONT = 11  # pixels
LONGEST_LABEL = 18
INSISTENT = 11  # the most important labels may cover a point, though never another label
PLACES = {
    "above": (0, -11, "center"), "below": (0, 12, "center"), "right": (7, 0, "left"), "left": (-7, 0, "right"),
    "above right": (4, -9, "left"), "above left": (-4, -9, "right"),
    "below right": (4, 10, "left"), "below left": (-4, 10, "right"),
}  # fmt: skip

Domain = tuple[np.ndarray, np.ndarray]  # the lowest and the highest x and y


def domain_of(*layouts: np.ndarray) -> Domain:
    points = np.vstack(layouts)
    margin = np.maximum(np.ptp(points, axis=0), 1e-3) * [0.12, 0.07]
    return points.min(0) - margin, points.max(0) + margin


def place_labels(labels: list[str], pixels: np.ndarray, order: list[int], size: tuple[int, int]) -> list[str]:
    """In order of importance, give each label the first free place round its point, or none."""
    places = [""] * len(labels)
    taken = np.zeros((size[0] + 1, size[1] + 1), np.int8)  # by pixel: 1 under a point, 2 under a label
    for x, y in pixels.round().astype(int).tolist():
        taken[max(0, x - 2) : x + 3, max(0, y - 2) : y + 3] = 1
    for rank, i in enumerate(order):
        width, (x, y) = round(columns(labels[i]) * FONT * 0.54) + 3, pixels[i].round().astype(int).tolist()
        boxes = {}
        for place, (dx, dy, align) in PLACES.items():
            left, top = x + dx - {"center": width // 2, "left": 0, "right": width}[align], y + dy - FONT // 2
            if (box := taken[max(0, left) : left + width, max(0, top) : top + FONT]).shape == (width, FONT):
                boxes[place] = box
        clutter = {place: box.max() for place, box in boxes.items()}
        if clutter and min(clutter.values()) <= (rank < INSISTENT):
            places[i] = min(clutter, key=clutter.__getitem__)
            boxes[places[i]][:] = 2
    return places


def labelled(
    words: list[str], points: np.ndarray, order: list[int], domain: Domain, size: tuple[int, int]
) -> list[dict[str, Any]]:
    """`size` is the least that the chart will be drawn at; on a wider screen labels only get more room."""
    shares = (points - domain[0]) / (domain[1] - domain[0])
    labels = [word if len(word) <= LONGEST_LABEL else word[: LONGEST_LABEL - 1] + "…" for word in words]
    places = place_labels(labels, ([0, 1] + shares * [1, -1]) * size, order, size)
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


def side_by_side(
    groups: list[Group], maps: list[Map], chosen: str, neighbours: list[dict], size: tuple[int, int]
) -> list[Chart]:
    """A map for each group, on the same axes."""
    domain = domain_of(*(each.points for each in maps), *(each.extent for each in maps if each.extent is not None))
    return [
        word_map(
            shown, group.colour, chosen, [row["word"] for row in neighbours if row["run"] == group.label], domain, size
        )
        for group, shown in zip(groups, maps, strict=True)
    ]


def word_map(
    shown: Map, colour: str, chosen: str, neighbours: list[str], domain: Domain, size: tuple[int, int]
) -> Chart:
    """The chosen word and its neighbours stand out, and are labelled first."""
    rank = {word: i for i, word in enumerate([chosen, *neighbours])}
    order = sorted(range(len(shown.words)), key=lambda i: rank.get(shown.words[i], len(rank)))
    rows = labelled(shown.words, shown.points, order, domain, size)
    for row in rows:
        row["role"] = "chosen" if row["word"] == chosen else "neighbour" if row["word"] in rank else "other"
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
    rank = {word: i for i, word in enumerate(moved)}
    domain = domain_of(end, start[[word in rank for word in words]])
    rows = labelled(words, end, sorted(range(len(words)), key=lambda i: rank.get(words[i], len(rank))), domain, size)
    for row, (x, y) in zip(rows, start.tolist(), strict=True):
        row |= {"from_x": x, "from_y": y, "role": "moved" if row["word"] in rank else "other"}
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


def changes(pair: Pair, size: tuple[int, int]) -> Chart:
    """The most changed words, from where A has them to where B does, among the common words."""
    atlas, moved = Atlas([pair.a.first, pair.b.first]), [row["word"] for row in pair.changed()]
    a, b = atlas.pca(list(dict.fromkeys(moved + atlas.default_words[:60])))
    return trails(a.words, a.points, b.points, moved, (pair.a.colour, pair.b.colour), size)
