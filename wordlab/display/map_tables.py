"""The tables that a run's map is drawn from. Each is a dictionary of columns."""

from functools import lru_cache
from typing import Any

import numpy as np

from wordlab.analysis.label_room import NEVER, Boxes, beside, clear_of, ems, shortened
from wordlab.display.markup import printable
from wordlab.studies import map_labels
from wordlab.studies.map_view import MapView
from wordlab.studies.run_map import WordMap

Table = dict[str, Any]

# Round the colour wheel, all of middling lightness so that they show on white and on black.
REGION_COLOURS = (
    "#3f7fdc", "#f08c2e", "#2fa86b", "#e0527d", "#9467e0", "#1fb0c4",
    "#d9b019", "#e2583e", "#7fb53a", "#cf62c8", "#6c7fb8", "#b5835a",
)  # fmt: skip
MARK_FONTS = {True: 16, False: 13}  # pixels, for a leading mark and for a neighbour
MARK_DOTS = {True: 14, False: 9}  # pixels across
BOLD = 1.1  # times as wide
MARK_MARGIN = 6  # pixels, on a label's two sides together


def cluster_colours(shown: WordMap) -> list[str]:
    """There are more clusters than colours, so each takes the colour whose nearest use is furthest away."""
    distances = np.linalg.norm(shown.centres[:, None] - shown.centres, axis=2)
    nearest_use = np.full((len(REGION_COLOURS), len(distances)), np.inf)  # [colours, clusters]
    colours = []
    for cluster, from_here in enumerate(distances):
        colour = nearest_use[:, cluster].argmax()
        nearest_use[colour] = np.minimum(nearest_use[colour], from_here)
        colours.append(REGION_COLOURS[colour])
    return colours


def tables(view: MapView) -> dict[str, Table]:
    """The marks' labels come first. The few that must give way are listed apart, so the large table never changes."""
    shown = view.map
    marks, taken, taken_from = mark_table(view)
    words, names = map_tables(shown)
    word_scales, name_scales = shown.word_scales, shown.name_scales
    if view.marks:
        word_scales = np.maximum(word_scales, clear_of(shown.word_boxes, taken, taken_from))
        name_scales = np.maximum(name_scales, clear_of(shown.name_boxes, taken, taken_from))
        word_scales[[shown.index[mark.word] for mark in view.marks if mark.word in shown.index]] = NEVER
    delayed = word_scales > shown.word_scales
    return {
        "words": words,
        "delayed": {"row": words["row"][delayed], "later": word_scales[delayed]},
        "names": names | {"since": name_scales},
        "marks": marks,
        "spokes": line_table(view, view.spokes),
        "arrows": line_table(view, view.arrows),
    }


@lru_cache(maxsize=2)
def map_tables(shown: WordMap) -> tuple[Table, Table]:
    """What does not depend on the word. `row` is a word's row in its run, by which a click is told."""
    colours = cluster_colours(shown)
    words = xy(shown.points) | {
        "row": shown.run.vectors.rows(shown.words),
        "word": list(map(printable, shown.words)),
        "text": [printable(shortened(word)) for word in shown.words],
        "cluster": shown.cluster_numbers,
        "colour": [colours[number] for number in shown.cluster_numbers],
        "since": shown.word_scales,
    }
    lines = [map_labels.name_lines(cluster) for cluster in shown.clusters]
    names = {
        "row": shown.run.vectors.rows([cluster.words[0] for cluster in shown.clusters]),
        "cluster": list(range(len(shown.clusters))),
        "upper": [printable(upper) for upper, _ in lines],
        "lower": [printable(lower) for _, lower in lines],
        "until": [map_labels.names_until(len(shown))] * len(lines),
    }
    return words, names | xy(shown.centres)


def mark_table(view: MapView) -> tuple[Table, Boxes, np.ndarray]:
    """Also the boxes that the marks and their labels take, and the scale from which each does."""
    marks, colours = view.marks, cluster_colours(view.map)
    points = np.array([mark.point for mark in marks]).reshape(-1, 2)
    texts = [printable(shortened(mark.word)) for mark in marks]
    fonts = np.array([MARK_FONTS[mark.leading] for mark in marks])
    across = np.array([MARK_DOTS[mark.leading] for mark in marks])
    dots = Boxes(points, np.column_stack([across, across]), np.zeros_like(points))
    widths = BOLD * fonts * list(map(ems, texts)) + MARK_MARGIN
    sizes = np.column_stack([widths, map_labels.LINE * fonts])
    labels, scales = beside(dots, sizes, insistent=sum(mark.leading for mark in marks))
    table = {
        "row": [view.map.run.vectors.index.get(mark.word) for mark in marks],
        "word": [printable(mark.word) for mark in marks],
        "text": texts,
        "colour": [colours[mark.cluster] for mark in marks],
        "leading": [mark.leading for mark in marks],
        "placed": [mark.word in view.placed for mark in marks],
        "font": fonts,
        "area": across**2,
        "dx": labels.offsets[:, 0],
        "dy": -labels.offsets[:, 1],  # on a screen, y points down
        "since": scales,
    }
    return table | xy(points), dots + labels, np.concatenate([np.zeros(len(dots)), scales])


def line_table(view: MapView, lines: list[tuple[str, str]]) -> Table:
    point_of = {mark.word: mark.point for mark in view.marks}
    starts = np.array([point_of[start] for start, _ in lines]).reshape(-1, 2)
    ends = np.array([point_of[end] for _, end in lines]).reshape(-1, 2)
    bearings = np.arctan2(*(ends - starts).T)  # clockwise from straight up
    return xy(ends) | {"start_x": starts[:, 0], "start_y": starts[:, 1], "bearing": bearings}


def xy(points: np.ndarray) -> Table:
    return {"x": points[:, 0], "y": points[:, 1]}


def as_rows(table: Table) -> list[dict[str, Any]]:
    columns = [column.tolist() if isinstance(column, np.ndarray) else column for column in table.values()]
    return [dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True)]
