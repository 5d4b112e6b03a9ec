"""Words on one axis, a row each, or on two, as a scatter; their courses; and the association test's words."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from corpora.errors import WordlabError
from corpora.language import plural, tr, translated
from corpora.wording import listed, paragraph
from wordlab.draw import charts
from wordlab.draw.charts import Chart, Row, tip
from wordlab.draw.figures import Figure, heading, per_row
from wordlab.draw.label_room import Boxes, beside, ems, shortened
from wordlab.draw.markup import printable
from wordlab.draw.palette import BLUE, FAINT_GREY, GREY, ORANGE, colour_of
from wordlab.features.axes import findings
from wordlab.features.axes.course import Courses, Step
from wordlab.features.axes.messages import Axes
from wordlab.features.axes.placement import Placement
from wordlab.features.axes.sample import Interval
from wordlab.features.axes.weat import Weat
from wordlab.groups.groups import corpus_names

Poles = tuple[str, str]

MOST_DRAWN = 500  # words; a chart of more could not be read
MOST_COURSES = 12
COURSE_HEIGHT, COURSE_COLUMNS = 210, 40  # pixels, and letters across
FONT, DOT, RING = 13, 9, 4  # pixels
SAME_PLACE = 0.003  # in cosine; a few pixels
ROW_HEIGHT, RUN_HEIGHT = 16, 7  # pixels for a word, and more for each run
ROUND_THE_PLOT = 110  # pixels that the legend and the axes take
SCATTER_HEIGHT = 600
SMALLEST_PLOT = 560, SCATTER_HEIGHT - ROUND_THE_PLOT  # labels that are apart at this size are apart at any larger
ROOM_AT_THE_ENDS = 0.12  # of an axis's range, for the labels there
POLE_STYLE = {"titleFontSize": 14, "titleFontWeight": 600, "titleLimit": SMALLEST_PLOT[1] / 2, "grid": False}
NUMBERS_ROOM = {"x": 22, "y": 40}  # pixels from an axis to its poles' names, fixed so that the two are level
SIDES = "bottom", "left"  # of a scatter, for its two axes
BAND = {"type": "rect", "color": GREY, "opacity": 0.13}
ZERO_LINE = {"type": "rule", "color": GREY, "strokeDash": [3, 3]}


def check_size(words: int) -> None:
    if words > MOST_DRAWN:
        raise WordlabError(Axes.TOO_MANY(words=words, most=MOST_DRAWN))


def axis_figure(placement: Placement, others: Sequence[Placement] = ()) -> Figure:
    """`others` have the same words and axes in other runs. The chance band is only that of the first."""
    check_size(len(placement.spots))
    everyone = [placement, *others]
    colours = charts.colours_of([each.sample.group for each in everyone])
    rows = [row for each in everyone for row in chart_rows(each)]
    caption = [tr("A position is a word's cosine similarity with the axis. At 0, it is equally near both poles.")]
    for each in everyone:
        key = paragraph(findings.band_key(each), findings.interval_key(each.sample))
        caption.append(tr("{run}: {key}", run=each.sample.group.label, key=key) if others and key else key)
    start, end = placement.axes[0].poles
    if len(placement.axes) == 1:
        chart = one_axis(rows, list(map(printable, placement.words)), (start, end), colours, placement.bands[0])
    else:
        chart = two_axes(rows, placement, colours)
        if count := len(placement.spots) - sum(bool(row["text"]) for row in rows):
            caption.append(
                plural("{count} word has no room for a label.", "{count} words have no room for a label.", count=count)
            )
    name = tr("axis from {start} to {end}", start=start, end=end)
    return Figure(name, [chart], lambda: [row for each in everyone for row in csv_rows(each)], paragraph(*caption))


def saved_axis_figure(placement: Placement, others: Sequence[Placement] = ()) -> Figure:
    text = corpus_names([each.sample.group for each in (placement, *others)])
    axes = [tr("from {start} to {end}", start=axis.poles[0], end=axis.poles[1]) for axis in placement.axes]
    return with_heading(axis_figure(placement, others), tr("Words of {text}, {axes}", text=text, axes=listed(axes)))


def with_heading(figure: Figure, title: str) -> Figure:
    """For a file, which has no page around it: its first panel gets the title and the caption."""
    first, *rest = figure.panels
    above, height = heading(title, figure.caption, figure.width)
    return replace(figure, panels=[first | {"title": above, "height": first["height"] + height}, *rest])


def chart_rows(placement: Placement) -> list[Row]:
    rows = []
    for word, spots in placement.spots.items():
        row: Row = {"word": printable(word), "run": placement.sample.group.label}
        for name, spot in zip("xy", spots, strict=False):
            row |= point(name, spot.position, spot.interval)
        rows.append(row)
    return rows


def point(name: str, position: float, interval: Interval | None) -> Row:
    low, high = interval or (position, position)
    return {name: position, f"{name}_low": low, f"{name}_high": high}


def ends(name: str, interval: Interval | None) -> Row:
    """Two cells of a CSV."""
    return dict(zip((f"{name}_low", f"{name}_high"), interval or (None, None), strict=True))


def csv_rows(placement: Placement) -> list[Row]:
    """One for each word, run and axis."""
    sample = placement.sample
    return [
        {"run": sample.group.label, "corpus": run.corpus.name, "seed": run.seed, "word": word, "axis": str(axis)}
        | {"position": float(placement.by_run[run_number, word_number, axis_number]), "mean": spot.position}
        | ends("interval", spot.interval)
        | {"interval_from": sample.basis, **ends("chance", spot.chance), "beyond_chance": spot.beyond_chance}
        for word_number, (word, spots) in enumerate(placement.spots.items())
        for run_number, run in enumerate(sample.group.runs)
        for axis_number, (axis, spot) in enumerate(zip(placement.axes, spots, strict=True))
    ]


def domain(rows: list[Row], name: str, band: Interval | None) -> Interval:
    """It always holds 0 and the band."""
    values = [0, *(band or ()), *(row[name + end] for row in rows for end in ("", "_low", "_high"))]
    room = ROOM_AT_THE_ENDS * (max(values) - min(values) or 1)
    return min(values) - room, max(values) + room


def along(name: str, span: Interval, poles: Poles, **style: Any) -> Chart:
    """The scale, with the negative pole's name at its own end. In the middle it could stand on the wrong side of 0."""
    scale = {"domain": list(span), "nice": False}
    return charts.number(name, f"←  {printable(poles[0])}", scale, **pole_style(name, "start"), **style)


def pole_style(name: str, end: str) -> Chart:
    return POLE_STYLE | {"titleAnchor": end, "minExtent": NUMBERS_ROOM[name], "maxExtent": NUMBERS_ROOM[name]}


def whiskers(name: str, clip: bool = False) -> Chart:
    span = {name: {"field": f"{name}_low", "type": "quantitative"}, f"{name}2": {"field": f"{name}_high"}}
    line = {"type": "rule", "strokeWidth": 2, "opacity": 0.5, "strokeCap": "round", "clip": clip}
    return {"mark": line, "encoding": span}


def dots(*names: str, size: Any = DOT**2) -> Chart:
    titles = {"x": tr("Position"), "y": tr("Position on the second axis")}
    tooltip = [tip("word", tr("Word")), *(tip(name, titles[name], ".3f") for name in names)]
    return {"mark": {"type": "circle", "size": size, "opacity": 1}, "encoding": {"tooltip": tooltip}}


def backdrop(name: str, poles: Poles, band: Interval | None, **style: Any) -> list[Chart]:
    """The chance band, and the line at 0. A Vega axis has one title, so that line's axis names the positive pole."""
    bare = {"labels": False, "ticks": False, "domain": False}
    pole = {"title": f"{printable(poles[1])}  →", **pole_style(name, "end"), **bare, **style}
    layers = [{"mark": ZERO_LINE, "encoding": {name: {"datum": 0, "type": "quantitative", "axis": pole}}}]
    if band:
        span = {name: {"datum": band[0], "type": "quantitative", "axis": None}, f"{name}2": {"datum": band[1]}}
        layers.append({"mark": BAND, "encoding": span})
    return [layer | {"transform": [{"aggregate": [{"op": "count", "as": "rows"}]}]} for layer in layers]  # drawn once


def one_axis(
    rows: list[Row], words: list[str], poles: Poles, colours: dict[str, str], band: Interval | None = None
) -> Chart:
    """Where a word has several dots, they stand under each other."""
    word_axis = {"title": None, "labelFontSize": FONT, "labelLimit": 220, "grid": True, "labelOverlap": False}
    encoding = {
        "x": along("x", domain(rows, "x", band), poles, orient="top"),
        "y": {"field": "word", "type": "nominal", "scale": {"domain": words, "paddingInner": 0.3}, "axis": word_axis},
        "color": charts.colour(colours),
    }
    stacked = len(colours) if len(rows) > len(words) else 1
    if stacked > 1:
        encoding["yOffset"] = {"field": "run", "type": "nominal", "scale": {"domain": list(colours)}}
    height = ROUND_THE_PLOT + len(words) * (ROW_HEIGHT + RUN_HEIGHT * stacked)
    layers = [*backdrop("x", poles, band, orient="top"), {"encoding": encoding, "layer": [dots("x"), whiskers("x")]}]
    return charts.chart(rows, height, layer=layers, resolve={"axis": {"x": "independent"}})


def two_axes(rows: list[Row], placement: Placement, colours: dict[str, str]) -> Chart:
    """A word is labelled once, in the first run that has it, and a faint line joins its places in the others."""
    domains = [domain(rows, name, band) for name, band in zip("xy", placement.bands, strict=True)]
    unlabelled = scatter_labels(rows, domains)
    for row in rows:
        row["text"] = shortened(row["word"]) if row["word"] in unlabelled else ""
        row["dx"], row["dy"] = unlabelled.pop(row["word"], (0, 0))
    widen_hidden_dots(rows)
    position, layers = {}, []
    for name, side, axis, band, span in zip("xy", SIDES, placement.axes, placement.bands, domains, strict=True):
        position[name] = along(name, span, axis.poles, orient=side)
        layers += backdrop(name, axis.poles, band, orient=side)
    links = {"mark": {"type": "line", "color": FAINT_GREY, "strokeWidth": 1}, "encoding": {"detail": {"field": "word"}}}
    coloured = {
        "encoding": {"color": charts.colour(colours)},
        "layer": [dots("x", "y", size={"expr": "datum.area"}), whiskers("x"), whiskers("y")],
    }
    offsets = {"dx": {"expr": "datum.dx"}, "dy": {"expr": "datum.dy"}}
    text = {
        "mark": {"type": "text", "fontSize": FONT, "baseline": "middle", "color": "currentColor"} | offsets,
        "encoding": {"text": {"field": "text"}},
    }
    layers.append({"encoding": position, "layer": [links, coloured, text]})
    return charts.chart(rows, SCATTER_HEIGHT, layer=layers, resolve={"axis": dict.fromkeys("xy", "independent")})


def widen_hidden_dots(rows: list[Row]) -> None:
    """Back ends that take the same steps put a word in the same place. The one underneath then shows as a ring."""
    drawn_over: dict[str, list[tuple[float, float]]] = {}  # by word
    for row in reversed(rows):
        point, later = (row["x"], row["y"]), drawn_over.setdefault(row["word"], [])
        covering = sum(math.dist(point, other) < SAME_PLACE for other in later)
        row["area"] = (DOT + RING * covering) ** 2
        later.append(point)


def scatter_labels(rows: list[Row], domains: list[Interval]) -> dict[str, tuple[float, float]]:
    """For each word whose label has room, the pixels from its dot to the label."""
    firsts: dict[str, tuple[float, float]] = {}
    for row in rows:
        firsts.setdefault(row["word"], (row["x"], row["y"]))
    spans = np.ptp(domains, axis=1)
    pixels = np.array(list(firsts.values())) / spans * SMALLEST_PLOT
    sizes = FONT * np.array([(ems(shortened(word)) + 0.4, 1.25) for word in firsts])  # with a little air round each
    labels, scales = beside(Boxes(pixels, np.full_like(pixels, DOT), np.zeros_like(pixels)), sizes, scale=1, latest=1)
    offsets = (labels.offsets * (1, -1)).tolist()  # on a screen, y points down
    return {word: (dx, dy) for word, (dx, dy), scale in zip(firsts, offsets, scales, strict=True) if scale <= 1}


def course_words(placement: Placement, courses: Courses) -> list[str]:
    """Those that are drawn: of many words, those at the two ends of the axis."""
    words = [word for word in placement.words if word in courses.steps]
    return words if len(words) <= MOST_COURSES else words[: MOST_COURSES // 2] + words[-MOST_COURSES // 2 :]


def course_figure(placement: Placement, courses: Courses) -> Figure:
    """A panel for each word, all on one scale."""
    words = course_words(placement, courses)
    caption = [
        tr("Each dot is estimated from the word's contexts. The change that all common words share is subtracted."),
        courses.basis,
        tr("A dot is drawn only if there are at least 3 observations. Long error bars are cut off at the edge."),
    ]
    if len(words) < len(courses.steps):
        caption.append(tr("Only the {most} words at the ends of the axis are drawn. The CSV has all.", most=len(words)))
    positions = [0, *(step.position or 0 for word in words for step in courses.steps[word])]
    room = (max(positions) - min(positions)) / 3  # a whisker from few documents would flatten the line, so it is cut
    start, end = placement.axes[0].poles
    scale = {"domain": [min(positions) - room, max(positions) + room]}
    y = charts.number("y", str(placement.axes[0]), scale, tickCount=4)
    text = tr("{text}, with 95% intervals", text=placement.sample.group.first.corpus.name)
    colour = colour_of(placement.sample.group)
    panels = [
        charts.titled(course_panel(courses.steps[word], y, colour, courses.is_ordered), word, text) for word in words
    ]
    rows = [
        {"word": word, "period": translated(step.period), "uses": step.uses, "position": step.position}
        | ends("interval", step.interval)
        for word, steps in courses.steps.items()
        for step in steps
    ]
    name = tr("axis from {start} to {end} by {by}", start=start, end=end, by=courses.by)
    return Figure(name, panels, lambda: rows, paragraph(*caption), per_row(len(panels), 2))


def course_panel(steps: list[Step], y: Chart, colour: str, is_ordered: bool) -> Chart:
    rows = [
        {"period": translated(step.period), "uses": step.uses} | point("y", step.position, step.interval)
        for step in steps
        if step.position is not None
    ]
    names = [translated(step.period) for step in steps]
    labels = {"labelAngle": charts.label_angle(names, COURSE_COLUMNS), "labelOverlap": is_ordered, "labelLimit": 90}
    x = {"field": "period", "type": "ordinal", "title": None, "scale": {"domain": names}, "axis": labels}
    tooltip = [
        tip("period", tr("Period or group")),
        tip("y", tr("Position"), ".3f"),
        tip("y_low", tr("Low end of the interval"), ".3f"),
        tip("y_high", tr("High end of the interval"), ".3f"),
        tip("uses", tr("Uses"), ","),
    ]
    layers = [
        whiskers("y", clip=True),
        {"mark": {"type": "circle", "size": DOT**2 / 2, "opacity": 1}, "encoding": {"tooltip": tooltip}},
    ]
    if is_ordered:
        layers.append({"mark": {"type": "line", "strokeWidth": 1.5}})
    return charts.chart(rows, COURSE_HEIGHT, encoding={"x": x, "y": y, "color": {"value": colour}}, layer=layers)


def weat_figure(found: Weat) -> Figure:
    """The targets between B and A, and the attributes between Y and X."""
    names, panels = findings.set_names(found), []
    for (first, second), (positive, negative) in ("XY", "AB"), ("AB", "XY"):
        rows = [
            {"word": f"{printable(each.word)}  {each.part:+.2f}", "run": names[each.set]}
            | point("x", each.association, each.interval)
            for each in sorted(found.words, key=lambda each: -each.association)
            if each.set in (first, second)
        ]
        poles, colours = (names[negative], names[positive]), {names[first]: BLUE, names[second]: ORANGE}
        panels.append(one_axis(rows, [row["word"] for row in rows], poles, colours))
    caption = paragraph(
        tr("A dot shows a word's mean cosine similarity with the set on the right, minus that with the left set."),
        tr("The number beside a word is its share of the effect size. In each chart, the shares add up to it."),
        findings.interval_key(found.sample),
    )
    table = [
        {"set": each.set, "word": each.word, "association": each.association, **ends("interval", each.interval)}
        | {"interval_from": found.sample.basis, "part": each.part}
        for each in found.words
    ]
    name = tr("association test of {x} and {y}", x=found.sets["X"][0], y=found.sets["Y"][0])
    return Figure(name, panels, lambda: table, caption)


def saved_weat_figure(found: Weat) -> Figure:
    figure = weat_figure(found)
    caption = paragraph(findings.weat_summary(found), *findings.weat_lines(found), figure.caption)
    title = tr("Word embedding association test in {text}", text=corpus_names([found.sample.group]))
    return with_heading(replace(figure, caption=caption), title)
