"""A word set as a heat map, a dendrogram and a map, with a panel for each run."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from corpora.language import Template, tr
from corpora.progress import unwatched
from corpora.wording import paragraph, with_commas
from wordlab.draw import markup, word_scatter
from wordlab.draw.charts import Chart, Row, chart, number, tip, titled
from wordlab.draw.figures import FULL_WIDTH, HALF_WIDTH, Figure, heading
from wordlab.draw.label_room import ems, shortened
from wordlab.draw.palette import CLUSTER_COLOURS, GREY
from wordlab.features.explore import map_plane
from wordlab.features.explore.messages import Maps
from wordlab.features.explore.word_sets import WordSet
from wordlab.maths.clusters import centred_units
from wordlab.maths.projection import rotation, widest_axes

GROUP_COLOURS = (*CLUSTER_COLOURS, "#a9744a", "#6f9a1f", "#5f7f9b", "#c2303f")
SHADES = "#f6f9fd", "#bcd7ef", "#4f97cf", "#0d3d78"  # from the least alike to the most
ROWS_HEIGHT, ROW_HEIGHTS = 640, (9, 36)  # pixels: for all the words if they fit, and the least and most for one
FONT, NUMBER_WIDTH = 12, 27  # pixels. A narrower cell has no room for its number
MAP_HEIGHTS = 340, 640  # pixels
FEWEST_FOR_TSNE = 16  # words; among fewer, each would be pulled to a single neighbour


class Panel(NamedTuple):
    chart: Chart
    rows: list[Row]  # for the CSV
    note: str = ""  # what is true of this panel alone


def colours_of(table: WordSet, first: WordSet) -> dict[str, str]:
    """By word. As far as it can, a group takes the colour that its words have in the first run."""
    from scipy.optimize import linear_sum_assignment

    shared = np.zeros((len(table.groups), len(GROUP_COLOURS)))
    shared[:, : len(first.groups)] = [[len({*own} & {*other}) for other in first.groups] for own in table.groups]
    _, numbers = linear_sum_assignment(shared, maximize=True)
    return {word: GROUP_COLOURS[number] for group, number in zip(table.groups, numbers, strict=True) for word in group}


def word_axis(words: list[str], colour_of: dict[str, str], row_height: float) -> tuple[Chart, list[Chart]]:
    """An axis that shows word i at position i in its group's colour, and the parameters that it reads."""
    axis = {
        "labelExpr": "names[datum.value]", "labelColor": {"expr": "colours[datum.value]"}, "title": None,
        "labelFontSize": min(FONT, row_height - 1), "labelFontWeight": 600, "labelPadding": 5, "labelLimit": 0,
        "values": list(range(len(words))), "labelOverlap": False, "labelFlush": False, "grid": False,
    }  # fmt: skip
    names = [markup.printable(shortened(word)) for word in words]
    return axis, [{"name": "names", "value": names}, {"name": "colours", "value": [colour_of[word] for word in words]}]


def heat_map(table: WordSet, tables: list[WordSet]) -> Panel:
    """All panels have the first one's order and one scale of colours, so that their cells compare."""
    orders = [word for each in tables for group in each.groups for word in group]
    words = [word for word in dict.fromkeys(orders) if word in table.words]
    at, colour_of = [table.words.index(word) for word in words], colours_of(table, tables[0])
    cells = [
        {"x": x, "y": y, "words": f"{words[y]}, {words[x]}", "cosine": round(table.matrix[i, j], 4)}
        | ({"range": "{:.2f} – {:.2f}".format(*table.ranges[:, i, j])} if table.repeats else {})
        for y, i in enumerate(at)
        for x, j in enumerate(at)
    ]
    values = np.concatenate([each.matrix[np.triu_indices(len(each.words), 1)] for each in tables])
    low, high = min(values.min(), values.max() - 0.1), values.max()
    row_height = float(np.clip(ROWS_HEIGHT / len(words), *ROW_HEIGHTS))
    axis, params = word_axis(words, colour_of, row_height)
    label_length = FONT * max(ems(shortened(word)) for word in words)
    cell_width = f"width / {len(words)}"
    is_level = f"{cell_width} > {label_length + 6}"
    turned = {
        "labelAngle": {"expr": f"{is_level} ? 0 : {cell_width} > {2 * FONT} ? -45 : -90"},
        "labelAlign": {"expr": f"{is_level} ? 'center' : 'left'"},
    }
    band = {"type": "ordinal", "scale": {"domain": axis["values"], "paddingInner": 0, "paddingOuter": 0}}
    place = {
        "x": {"field": "x", "axis": axis | {"orient": "top"} | turned} | band,
        "y": {"field": "y", "axis": axis} | band,
    }
    shade = {
        "field": "cosine", "type": "quantitative", "title": tr("Cosine similarity"),
        "scale": {"domain": np.linspace(low, high, len(SHADES)).tolist(), "range": SHADES, "clamp": True},
        "legend": {"orient": "bottom", "gradientThickness": 9, "gradientLength": 180, "format": ".2f", "offset": 8},
    }  # fmt: skip
    details = [tip("words", tr("Word pair")), tip("cosine", tr("Cosine similarity"), ".3f")]
    if table.repeats:
        details.append(tip("range", tr("Lowest and highest")))
    ink = {"expr": f"datum.cosine > {low + 0.68 * (high - low)} ? 'white' : '#1b2430'"}
    layers: list[Chart] = [
        {"mark": "rect", "encoding": place | {"color": shade, "tooltip": details}},
        {
            "transform": [{"filter": f"{cell_width} > {NUMBER_WIDTH}"}],
            "mark": {"type": "text", "fontSize": 10.5, "color": ink},
            "encoding": place | {"text": {"field": "cosine", "type": "quantitative", "format": ".2f"}},
        },
        outlines(table.groups, words, colour_of),
    ]
    drawn = chart(cells, round(row_height * len(words) + label_length + 70), layer=layers, params=params)
    if len(words) > 40:  # a canvas is quicker than thousands of SVG rectangles
        drawn["usermeta"] = {"embedOptions": {"renderer": "canvas"}}
    rows = [  # the brackets keep the first two headings apart from the words
        {"(run)": table.label, "(word)": word} | dict(zip(words, table.matrix[i, at].round(6), strict=True))
        for word, i in zip(words, at, strict=True)
    ]
    return Panel(drawn, rows)


def outlines(groups: list[list[str]], words: list[str], colour_of: dict[str, str]) -> Chart:
    """Round each group whose words stand together. `a` and `b` are shares of the way across."""
    boxes = []
    for group in groups:
        start, end = min(map(words.index, group)), max(map(words.index, group)) + 1
        if end - start == len(group):
            boxes.append({"a": start / len(words), "b": end / len(words), "colour": colour_of[group[0]]})
    sides = {"x": "datum.a * width", "x2": "datum.b * width", "y": "datum.a * height", "y2": "datum.b * height"}
    look = {name: {"expr": formula} for name, formula in (sides | {"stroke": "datum.colour"}).items()}
    return {"data": {"values": boxes}, "mark": {"type": "rect", "filled": False, "strokeWidth": 2} | look}


def dendrogram(table: WordSet, tables: list[WordSet]) -> Panel:
    words, colour_of = [word for group in table.groups for word in group], colours_of(table, tables[0])
    nodes = [(0.0, float(words.index(word)), colour_of[word]) for word in table.words]  # distance, place, colour
    lines = []
    for merge, (left, right, distance, _) in enumerate(table.tree.tolist()):
        children = nodes[int(left)], nodes[int(right)]
        colour = children[0][2] if merge < len(words) - table.group_count else GREY
        lines += [{"x": x, "x2": distance, "y": y, "y2": y, "colour": own} for x, y, own in children]
        lines.append({"x": distance, "x2": distance, "y": children[0][1], "y2": children[1][1], "colour": colour})
        nodes.append((distance, (children[0][1] + children[1][1]) / 2, colour))
    row_height = float(np.clip(ROWS_HEIGHT / len(words), FONT + 1, 2 * FONT))
    axis, params = word_axis(words, colour_of, row_height)
    encoding = {
        "x": number("x", tr("Distance at which groups join (Ward's method)"), {"zero": True, "nice": False}),
        "y": number("y", None, {"domain": [len(words) - 0.5, -0.5], "nice": False}) | {"axis": axis},
        "x2": {"field": "x2"},
        "y2": {"field": "y2"},
    }
    mark = {"type": "rule", "strokeWidth": 1.6, "strokeCap": "square", "color": {"expr": "datum.colour"}}
    drawn = chart(lines, round(row_height * len(words) + 60), mark=mark, encoding=encoding, params=params)
    return Panel(drawn, group_rows(table))


def group_rows(table: WordSet) -> list[Row]:
    rows = []
    for index, group in enumerate(table.groups):
        facts: Row = {"group": index + 1}
        if table.repeats:
            kind = "resamples" if table.repeats[0].is_resample else "seeds"
            facts |= {f"{kind}_with_this_group": table.found_again[index], kind: len(table.repeats)}
        rows += [{"run": table.label, "word": word} | facts for word in group]
    return rows


def laid_out(table: WordSet) -> tuple[np.ndarray, str]:
    if len(table.words) < FEWEST_FOR_TSNE:
        centred = table.units - table.units.mean(0)
        points = centred @ widest_axes(centred)
        kept = points.var(0).sum() / centred.var(0).sum() if centred.any() else 1
        return points, tr("The map was made with PCA, and keeps {share:.0%} of the variance.", share=kept)
    points, kept = map_plane.lay_out(table.units, centred_units(table.units), unwatched)
    note = paragraph(tr("The map was made with t-SNE."), Maps.KEPT(share=kept, count=map_plane.NEIGHBOURS))
    return points - points.mean(0), note


def small_map(table: WordSet, tables: list[WordSet]) -> Panel:
    """It is turned to lie like the first run's."""
    (points, note), first = laid_out(table), tables[0]
    shared = [word for word in table.words if word in first.words]
    if table is not first and shared:
        own, theirs = ([each.words.index(word) for word in shared] for each in (table, first))
        points = points @ rotation(points[own], laid_out(first)[0][theirs])
    domain, colour_of = word_scatter.domain_of(points), colours_of(table, first)
    height = int(np.clip(80 * np.sqrt(len(points)), *MAP_HEIGHTS))
    dots = word_scatter.labelled(table.words, points, table.words, domain, height, len(points), usual_width=HALF_WIDTH)
    for dot in dots:
        dot["colour"] = colour_of[dot["word"]]
    colour = {"expr": "datum.colour"}
    marks = [{"mark": {"type": "circle", "size": 50, "opacity": 1, "color": colour}}]
    places = {dot["word"]: {"x": dot["x"], "y": dot["y"]} for dot in dots}
    rows = [row | places[row["word"]] for row in group_rows(table)]
    return Panel(word_scatter.plane(dots, domain, height, marks, color=colour, fontWeight=600), rows, note)


class Kind(NamedTuple):
    title: Template
    caption: Template
    draw: Callable[[WordSet, list[WordSet]], Panel]


CHARTS = {
    "heat-map": Kind(Template("Heat map"), Template("A darker cell means that two words are more alike."), heat_map),
    "dendrogram": Kind(Template("Dendrogram"), Template("Words that join further left are more alike."), dendrogram),
    "map": Kind(Template("Map of the words"), Template("Words that are alike lie close together."), small_map),
}


def set_figure(tables: list[WordSet], kind: Kind, to_save: bool = False) -> Figure:
    """A saved panel has a heading that is enough without the page."""
    panels, across = [kind.draw(table, tables) for table in tables], min(2, len(tables))
    width = FULL_WIDTH if max(len(table.words) for table in tables) > FEWEST_FOR_TSNE else HALF_WIDTH
    names = [tr("{chart}: {run}", chart=kind.title(), run=table.label) for table in tables]
    caption, charts = paragraph(kind.caption(), tr("The colour of a word shows its group.")), []
    for table, panel, name in zip(tables, panels, names, strict=True):
        drawn = panel.chart
        if to_save:
            left_out = tr("These words are left out: {words}.", words=with_commas(table.missing))
            title, height = heading(name, paragraph(caption, panel.note, left_out if table.missing else ""), width)
            drawn = drawn | {"title": title | {"frame": "bounds"}, "height": drawn["height"] + height}
        elif len(tables) > 1:
            drawn = titled(drawn, table.label, panel.note)
        charts.append(drawn)
    if len(tables) == 1:
        caption = paragraph(caption, panels[0].note)
    rows = [row for panel in panels for row in panel.rows]
    return Figure(names[0], charts, lambda: rows, caption, across, across * width)


def group_table(table: WordSet) -> tuple[list[str], list[list[str]]]:
    """Its headings, and a row for each group."""
    headings: list[str] = [tr("Group"), tr("Words in the group")]
    rows = [[str(index), with_commas(group)] for index, group in enumerate(table.groups, 1)]
    if table.repeats:
        is_resampled = table.repeats[0].is_resample
        headings.append(tr("Resamples with this group") if is_resampled else tr("Seeds with this group"))
        for row, found in zip(rows, table.found_again, strict=True):
            row.append(tr("{found} of {total}", found=found, total=len(table.repeats)))
    return headings, rows


def groups_html(table: WordSet, first: WordSet) -> Markup:
    headings, rows = group_table(table)
    colour_of = colours_of(table, first)
    dots = [markup.tag("span", "wl-dot", style=f"--run:{colour_of[group[0]]}") for group in table.groups]
    cells = [[dot + row[0], *row[1:]] for dot, row in zip(dots, rows, strict=True)]
    return markup.tag("div", "wl-groups", markup.table(headings, cells))
