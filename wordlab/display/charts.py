"""Charts as Vega-Lite specifications, each over one long-form table with fixed column names.

They are plain dictionaries: Altair's validation would cost more than all the rest of picking a word.
"""

from statistics import fmean
from typing import Any

import numpy as np

from wordlab.display.palette import BLUE, GREY, colour_of
from wordlab.storage.manifest import Point
from wordlab.storage.run import Run
from wordlab.studies.groups import Group, name_seeds
from wordlab.studies.labels import phrase

Chart = dict[str, Any]

MOST_POINTS = 300  # on a line; a chart has few more pixels across
HIGHEST_LOSS = 1.5  # times the starting loss; the axis ends there, or a diverged run would flatten the rest
THINNEST_LINE = 1.5  # pixels
LEGEND_LETTERS = 48  # fit across a narrow chart, with their dots


def chart(rows: list[dict[str, Any]], height: int, **spec: Any) -> Chart:
    return {"data": {"values": rows}, "height": height, **spec}


def number(field: str, title: str | None, scale: dict[str, Any] | None = None, **axis: Any) -> dict[str, Any]:
    scale = scale or {}
    if "type" not in scale:  # a linear scale, which would otherwise start at zero
        scale = {"zero": False} | scale
    return {"field": field, "type": "quantitative", "title": title, "scale": scale, "axis": {"tickCount": 6} | axis}


def colour(colours: dict[str, str], field: str = "run") -> dict[str, Any]:
    shown = {
        "orient": "top",
        "offset": 6,
        "padding": 0,
        "labelLimit": 420,
        "symbolOpacity": 1,
        "columns": min(3, max(1, LEGEND_LETTERS // max(map(len, colours)))),
    }
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {"field": field, "type": "nominal", "title": None, "scale": scale, "legend": shown}


def colours_of(groups: list[Group]) -> dict[str, str]:
    return {group.label: colour_of(group) for group in groups}


def tooltip(*text: str, **formats: str) -> list[dict[str, Any]]:
    numbers = [{"field": field, "type": "quantitative", "format": style} for field, style in formats.items()]
    return [{"field": field, "type": "nominal"} for field in text] + numbers


def loss_panels(groups: list[Group], against: str = "words") -> tuple[list[Chart], str]:
    """A chart for each quantity being measured; and a caption on why there are several, and what they leave out."""
    trained = [group for group in groups if group.first.kind.has_training]
    panels: dict[str, list[Group]] = {}
    for group in trained:
        panels.setdefault(str(group.first.probe), []).append(group)
    apart = differing_keys([group.first.probe for group in trained])

    charts = []
    for members in panels.values():
        drawn = loss(members, against)
        if title := panel_title(members[0].first, apart):
            drawn["title"] = {"text": title, "fontSize": 13}
        charts.append(drawn)

    notes = []
    if apart:
        notes.append(f"A loss with another {' or '.join(apart)} is another quantity, so each has its own panel.")
    for group in trained:
        if stopped := [run for run in group.runs if run.curve and run not in charted(group)]:
            notes.append(f"The curve of {group.label} leaves out {name_seeds(stopped)}, which did not end well.")
    return charts, " ".join(notes)


def differing_keys(probes: list[dict[str, Any]]) -> list[str]:
    values: dict[str, set[Any]] = {}
    for probe in probes:
        for key, value in probe.items():
            values.setdefault(key, set()).add(value)
    return [key for key in values if len(values[key]) > 1]


def panel_title(run: Run, apart: list[str]) -> str:
    parts = []
    for key in apart:
        if key == "corpus":
            parts.append(f"{run.corpus.name} ({run.corpus.vocabulary:,} words)")
        elif key in run.probe:
            parts.append(phrase(key, run.probe[key]))
    return ", ".join(parts)


def charted(group: Group) -> list[Run]:
    """A seed that stopped would bend the mean, so it is drawn only if all did."""
    return [run for run in group.runs if run.status in ("done", "running")] or group.runs


def curve_rows(group: Group) -> list[dict[str, Any]]:
    """The mean, lowest and highest loss of a group's seeds, at each point of their curves."""
    by_words: dict[int, list[Point]] = {}
    for run in charted(group):
        for point in run.curve:
            by_words.setdefault(point.words, []).append(point)
    moments = list(by_words.values())
    stride = 1 + len(moments) // MOST_POINTS

    rows = []
    for points in moments[:-1:stride] + moments[-1:]:
        where = {"words": points[0].words, "seconds": fmean(point.seconds for point in points)}
        training = [point.loss for point in points]
        held_out = [point.holdout for point in points if point.holdout is not None]
        for probe, losses in ("training", training), ("held out", held_out):
            if losses:
                spread = {"loss": fmean(losses), "lowest": min(losses), "highest": max(losses)}
                rows.append({"run": group.label, "probe": probe} | where | spread)
    return rows


def loss(groups: list[Group], against: str) -> Chart:
    """Each group's mean curve, in a band from its lowest seed to its highest."""
    rows = [row for group in groups for row in curve_rows(group)]
    ceiling = HIGHEST_LOSS * max((row["loss"] for row in rows if not row["words"]), default=0)
    scale = {"domainMax": ceiling} if any(row["highest"] > ceiling for row in rows) else {}
    has_moved = any(row["words"] for row in rows)
    x_scale: dict[str, Any] = {"nice": False} if has_moved else {"domain": [0, 1]}  # or its one tick would say NaN
    if against == "words":
        x = number("words", "Words trained", x_scale, format="~s", tickMinStep=1)
    else:
        x = number("seconds", "Seconds of training", x_scale, format="~r")

    # Later lines are thinner, because two back ends can have the very same curve.
    thickest = THINNEST_LINE * np.clip(len(groups), 1.5, 3)
    widths = np.linspace(thickest, THINNEST_LINE, len(groups)).tolist()
    line: dict[str, Any] = {
        "y": number("loss", "Loss", scale),
        "strokeWidth": {"value": {"expr": f"{widths}[indexof(domain('color'), datum.run)]"}},
        "tooltip": tooltip("run", "probe", loss=".4f", words=",", seconds=".2f"),
    }
    if groups[0].first.training.holdout:
        legend = {"orient": "top", "offset": 6, "padding": 0, "title": None}
        line["strokeDash"] = {"field": "probe", "sort": ["training"], "legend": legend}
    band = {"y": number("lowest", "Loss", scale), "y2": {"field": "highest"}, "detail": {"field": "probe"}}
    layers = [
        {"mark": {"type": "area", "opacity": 0.2, "clip": True}, "encoding": band},
        {"mark": {"type": "line", "clip": True}, "encoding": line},
    ]
    height = 290 + 12 * len(groups)  # the legend takes its room from the chart
    return chart(rows, height, encoding={"x": x, "color": colour(colours_of(groups))}, layer=layers)


def rank_frequency(words: list[str], counts: np.ndarray, kept: np.ndarray) -> Chart:
    """`kept` is each word's expected count in training, 0 for those below the minimum count."""
    ranks = np.unique(np.geomspace(1, len(words), MOST_POINTS).round().astype(int))
    series = {"in the text": counts, "trained on": kept}
    rows = [
        {"series": name, "rank": int(rank), "word": words[rank - 1], "count": float(values[rank - 1])}
        for name, values in series.items()
        for rank in ranks
        if values[rank - 1]
    ]
    log = {"type": "log", "nice": False}
    encoding = {
        "x": number("rank", "Rank", log, format="~s", values=[10**i for i in range(8)]),
        "y": number("count", "Count", log, format="~s", values=[10**i for i in range(10)]),
        "color": colour({"in the text": GREY, "trained on": BLUE}, "series"),
        "tooltip": tooltip("word", "series", rank=",", count=",.0f"),
    }
    return chart(rows, 320, mark={"type": "line", "strokeWidth": 2.5}, encoding=encoding)


def lesson_loss(losses: dict[int, float]) -> Chart:
    rows = [{"step": step, "loss": loss} for step, loss in losses.items()]
    encoding = {"x": number("step", "Step", format="d", tickMinStep=1), "y": number("loss", "Mean loss")}
    return chart(rows, 170, mark={"type": "line", "color": BLUE, "point": True}, encoding=encoding)
