"""A run's map as a Vega-Lite chart. Only its tables depend on the word, so a browser draws the chart itself once."""

from dataclasses import dataclass
from typing import Any

from corpora.language import tr
from corpora.wording import paragraph
from wordlab.draw.charts import Chart
from wordlab.draw.figures import Figure, heading
from wordlab.features.explore import map_camera, map_plane
from wordlab.features.explore.cards_html import caution, on_hollow_dots
from wordlab.features.explore.map_focus import WHOLE_MAP, Camera, MapView
from wordlab.features.explore.map_plane import NAME_FONT, NAME_HEIGHT, SUBNAME_FONT, WORD_FONT, WORD_RISE
from wordlab.features.explore.map_tables import MARK_DOTS, MARK_FONTS, Table, as_rows, tables

SAVED_WIDTHS = 600, 1200  # pixels, where no screen says otherwise
DOT_PIXELS = 2.6, 8  # across, when far out and when close in
DOT_FILL = 0.95  # a dot's width, over the scale divided by the root of the number of words
ARROW_GAP = 15  # pixels from a word to the middle of the arrowhead that points at it
NO_CLUSTER = -1
EXACT = {"nice": False, "zero": False}  # a scale that ends just where the camera says
IN_SIGHT = "abs(datum.x - camera.x) * scale < width / 2 + 5 && abs(datum.y - camera.y) * scale < height / 2 + 5"
LINE_STARTS = {"x2": {"field": "start_x"}, "y2": {"field": "start_y"}}
IS_DIMMED = f"view.cluster != {NO_CLUSTER} && view.cluster != datum.cluster"


@dataclass(frozen=True)
class Screen:
    """What a browser shows of a map."""

    camera: Camera
    width: int
    height: float


def live_chart(view: MapView, flight: str, looking: Camera) -> Chart:
    """For a page. Whenever `flight` changes, the camera flies to `looking`."""
    selections, reporting = map_camera.reports()
    drawn = layers()
    drawn[0]["params"] = selections
    return frame(drawn, map_camera.moving_camera() + reporting) | {
        "datasets": tables(view) | {"view": view_table(view, looking, flight)},
        "usermeta": {"embedOptions": {"renderer": "hybrid"}},  # dots on a canvas, which is quick, and words as text
    }


def map_figure(view: MapView, screen: Screen | None = None) -> Figure:
    """The same chart, standing still under a heading."""
    screen = screen or saved_screen(view)
    datasets = tables(view) | {"view": view_table(view, screen.camera)}
    name, run = figure_name(view), view.map.run
    title, title_height = heading(name, legend(view), screen.width)
    chart: Chart = frame(layers(), map_camera.fixed_camera()) | {
        "datasets": {name: as_rows(table) for name, table in datasets.items()},
        "height": screen.height,
        "title": title,
    }
    chart["padding"]["top"] = title_height
    for each in chart["layer"]:
        if "mark" in each:
            each["mark"]["clip"] = True  # or lines would run on through the heading
    source = {"run": run.id, "corpus": run.corpus.name}
    return Figure(name, [chart], lambda: [source | row for row in view.map], view.map.summary, width=screen.width)


def saved_screen(view: MapView) -> Screen:
    """The clusters' names go when a map is drawn large, so a whole map is narrower if that keeps them."""
    least, most = SAVED_WIDTHS
    with_names = int(2 * map_plane.names_until(len(view.map)))
    width = with_names if least <= with_names < most and not view.subject else most
    return Screen(view.camera, width, width / map_plane.ASPECT)


def figure_name(view: MapView) -> str:
    text = view.map.run.name or view.map.run.corpus.name
    if view.subject:
        return tr("Map of {subject} in {text}", subject=view.subject, text=text)
    return tr("Map of {text}", text=text)


def legend(view: MapView) -> str:
    """How to read it, for someone who has only the picture."""
    sentences = [caution(), tr("Colours show the clusters."), view.map.finding]
    if view.spokes:
        sentences.append(tr("Lines join the word to its nearest neighbours."))
    if view.card and view.arrows:
        sentences.append(tr("The result of the arithmetic is nearest to “{word}”.", word=view.card.word))
    return paragraph(*sentences, on_hollow_dots(view))


def view_table(view: MapView, looking: Camera, flight: str = "") -> Table:
    row = looking._asdict() | {
        "flight": flight,
        "words": len(view.map),
        "cluster": NO_CLUSTER if view.cluster is None else view.cluster,
        "marked": bool(view.marks),
    }
    return {name: [value] for name, value in row.items()}


def frame(drawn: list[Chart], signals: list[map_camera.Signal]) -> Chart:
    looks = {
        "ink": "luminance(background) < 0.5 ? '#eef1f6' : '#1b2430'",
        "dotArea": f"pow(clamp({DOT_FILL} * scale / sqrt(view.words), {DOT_PIXELS[0]}, {DOT_PIXELS[1]}), 2)",
    }
    position = {
        name: {"field": name, "type": "quantitative", "axis": None, "scale": EXACT | {"domain": expr(domain)}}
        for name, domain in map_camera.DOMAINS.items()
    }
    return {
        "params": signals + [{"name": name} | expr(formula) for name, formula in looks.items()],
        "encoding": position,
        "layer": drawn,
        "autosize": {"type": "none"},
        "padding": dict.fromkeys(("left", "top", "right", "bottom"), 0),
        "view": {"stroke": None, "cursor": "grab", "fill": "transparent"},
        "config": {"aria": False},
    }


def expr(formula: str) -> dict[str, str]:
    return {"expr": formula}


def layer(table: str, mark: Chart, where: str = "", /, **encoding: Any) -> Chart:
    transform = [{"filter": where}] if where else []
    return {"data": {"name": table}, "transform": transform, "mark": mark, "encoding": encoding}


def layers() -> list[Chart]:
    """From the bottom up."""
    own_colour = {"field": "colour", "type": "nominal", "scale": None}
    dots = {
        "type": "circle", "size": expr("dotArea"), "cursor": "pointer",
        "opacity": expr(f"{IS_DIMMED} ? 0.15 : view.marked ? 0.45 : 0.8"),
    }  # fmt: skip
    marks = {
        "type": "point", "size": expr("datum.area"), "opacity": 1, "cursor": "pointer",
        "fill": expr("datum.placed ? background : datum.colour"),
        "stroke": expr("datum.leading ? ink : datum.placed ? datum.colour : background"),
        "strokeWidth": expr("datum.leading || datum.placed ? 2 : 1"),
    }  # fmt: skip
    name_is_shown = f"datum.since <= scale && scale < datum.until && {is_whole(NAME_HEIGHT)}"
    mark_height = MARK_FONTS[True]
    mark_is_shown = f"datum.since <= scale && {is_whole(mark_height, 'datum.dx', 'datum.dy')}"
    mark_is_away = f"!{is_whole(mark_height, 'datum.its_dx', 'datum.its_dy', 'datum.its_')}"
    sign_is_shown = f"datum.since <= scale && {is_whole(mark_height)} && {mark_is_away}"
    ties = {"type": "rule", "color": expr("ink"), "x2Offset": expr("datum.tie_dx"), "y2Offset": expr("datum.tie_dy")}
    stands_apart = f"hypot(datum.tie_dx, datum.tie_dy) > {MARK_DOTS[True] / 2 + 1}"
    name_opacity = expr(f"{IS_DIMMED} || view.marked ? 0.45 : 1")
    return [
        layer("view", {"type": "point", "size": 0, "opacity": 0}),  # Vega-Lite drops a table that nothing draws
        layer("words", dots, IN_SIGHT, color=own_colour, tooltip={"field": "word"}),
        layer("spokes", {"type": "rule", "color": expr("ink"), "strokeOpacity": 0.3}, **LINE_STARTS),
        *arrows(),
        word_labels(),
        text("names", "upper", name_is_shown, fontSize=NAME_FONT, fontWeight=700, dy=-7, opacity=name_opacity),
        text("names", "lower", name_is_shown, fontSize=SUBNAME_FONT, dy=9, opacity=name_opacity),
        layer("marks", ties, f"{mark_is_shown} && {stands_apart}", x2={"field": "x"}, y2={"field": "y"}),
        text("signs", "text", sign_is_shown, fontSize=MARK_FONTS[False], fontWeight=600),
        layer("marks", marks, tooltip={"field": "word"}),
        text(
            "marks", "text", mark_is_shown, fontSize=expr("datum.font"), dx=expr("datum.dx"),
            dy=expr("datum.dy"), fontWeight=expr("datum.leading ? 700 : 600"),
        ),
    ]  # fmt: skip


def is_whole(high: float, dx: str = "0", dy: str = "0", fields: str = "datum.") -> str:
    """Whether no edge of the picture cuts a label. On the whole map, one at its rim is rather cut than lost."""
    right, down = f"({fields}x - camera.x) * scale", f"(camera.y - {fields}y) * scale"
    dot_inside = f"abs({right}) < width / 2 && abs({down}) < height / 2"
    inside = f"abs({right} + {dx}) < (width - {fields}wide) / 2 && abs({down} + {dy}) < (height - {high}) / 2"
    return f"({dot_inside} && (camera.reach == {WHOLE_MAP.reach} || {inside}))"


def word_labels() -> Chart:
    opacity = expr(f"{IS_DIMMED} ? 0.3 : view.marked ? 0.6 : 0.9")
    is_shown = f"datum.since <= scale && {is_whole(WORD_FONT, dy=str(-WORD_RISE))}"
    labels = text("words", "text", is_shown, fontSize=WORD_FONT, dy=-WORD_RISE, opacity=opacity)
    delays = {"data": {"name": "delayed"}, "key": "row", "fields": ["later"]}
    labels["transform"] += [{"lookup": "row", "from": delays, "default": 0}, {"filter": "datum.later <= scale"}]
    return labels


def arrows() -> list[Chart]:
    short_of_the_word = {
        "xOffset": expr(f"-{ARROW_GAP} * sin(datum.bearing)"),
        "yOffset": expr(f"{ARROW_GAP} * cos(datum.bearing)"),
        "color": expr("ink"),
        "opacity": 1,
    }
    angle = expr("datum.bearing * 180 / PI")
    head = {"type": "point", "shape": "triangle", "filled": True, "size": 110, "angle": angle}
    shaft = {"type": "rule", "strokeWidth": 1.6}
    return [layer("arrows", shaft | short_of_the_word, **LINE_STARTS), layer("arrows", head | short_of_the_word)]


def text(table: str, field: str, where: str, **style: Any) -> Chart:
    """Words on a halo of the background's colour, which lifts them off the dots."""
    letters = {"type": "text", "baseline": "middle", "cursor": "pointer", "color": expr("ink")} | style
    halo = letters | {"stroke": expr("background"), "strokeWidth": 3.5, "strokeJoin": "round", "strokeOpacity": 0.85}
    halo["color"] = expr("background")
    words = {"text": {"field": field}}
    letters["tooltip"] = expr("null")  # Vega-Lite lets only a mark with a tooltip be clicked
    both = [{"mark": halo, "encoding": words}, {"mark": letters, "encoding": words, "name": f"{table}_{field}"}]
    return {"data": {"name": table}, "transform": [{"filter": where}], "layer": both}
