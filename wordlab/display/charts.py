"""Charts as Vega-Lite specifications, each over one long-form table with fixed column names.

They are plain dictionaries: Altair's validation would cost more than all the rest of picking a word.
"""

from collections import defaultdict
from statistics import fmean
from typing import Any

import numpy as np

from wordlab.studies.comparison import Comparison, Pair
from wordlab.studies.evaluation import Score
from wordlab.studies.groups import Group, choices, phrase

Chart = dict[str, Any]
GREY = "#8a8f98"


def chart(rows: list[dict[str, Any]], height: int, **spec: Any) -> Chart:
    return {"data": {"values": rows}, "height": height, **spec}


def number(field: str, title: str | None, scale: dict[str, Any] | None = None, **axis: Any) -> dict[str, Any]:
    scale = scale if scale and "type" in scale else {"zero": False} | (scale or {})
    return {"field": field, "type": "quantitative", "title": title, "scale": scale, "axis": {"tickCount": 6} | axis}


def colour(colours: dict[str, str], field: str = "run") -> dict[str, Any]:
    shown = {
        "orient": "top",
        "offset": 6,
        "padding": 0,
        "labelLimit": 260,
        "symbolOpacity": 1,
        "columns": 3 if max(map(len, colours)) < 16 else 2,
    }
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {"field": field, "type": "nominal", "title": None, "scale": scale, "legend": shown}


def colours_of(groups: list[Group]) -> dict[str, str]:
    return {group.label: group.colour for group in groups}


def tooltip(*text: str, **formats: str) -> list[dict[str, Any]]:
    numbers = [{"field": field, "type": "quantitative", "format": style} for field, style in formats.items()]
    return [{"field": field, "type": "nominal"} for field in text] + numbers


def loss_panels(groups: list[Group], against: str = "words") -> tuple[list[Chart], str]:
    """A chart for each quantity being measured, and why there are several if there are."""
    panels: dict[str, list[Group]] = defaultdict(list)
    for group in groups:
        if group.first.kind == "trained":
            panels[str(group.first.probe)].append(group)
    probes = [members[0].first.probe for members in panels.values()]
    apart = [
        key
        for key in dict.fromkeys(k for probe in probes for k in probe)
        if len({p[key] for p in probes if key in p}) > 1
    ]
    charts = []
    for probe, members in zip(probes, panels.values(), strict=True):
        corpus = members[0].first.corpus
        title = [
            f"{corpus['name']} ({corpus['vocabulary']:,} words)" if key == "corpus" else phrase(key, probe[key])
            for key in apart
            if key in probe
        ]
        charts.append(loss(members, against) | ({"title": {"text": ", ".join(title), "fontSize": 13}} if title else {}))
    why = f"A loss with another {' or '.join(apart)} is another quantity, so each has its own panel." * bool(apart)
    return charts, why


def loss(groups: list[Group], against: str) -> Chart:
    """Each group's mean curve, in a band from its lowest seed to its highest."""
    rows = []
    for group in groups:
        points = defaultdict(list)
        sound = [
            run for run in group.runs if run.status in ("done", "running")
        ]  # a seed that stopped would bend the mean
        for point in (point for run in sound or group.runs for point in run.loss):
            points[point["words"]].append(point)
        thinned = list(points.items())[:-1][:: 1 + len(points) // 300] + list(points.items())[-1:]
        for words, seeds in thinned:
            for key, probe in ("loss", "training"), ("holdout", "held out"):
                if values := [point[key] for point in seeds if key in point]:
                    place = {
                        "run": group.label,
                        "probe": probe,
                        "words": words,
                        "seconds": fmean(p["seconds"] for p in seeds),
                    }
                    rows.append(place | {"loss": fmean(values), "lowest": min(values), "highest": max(values)})
    start = max((row["loss"] for row in rows if not row["words"]), default=0)
    scale = (
        {"domainMax": 1.5 * start} if any(row["highest"] > 1.5 * start for row in rows) else {}
    )  # a diverged run would flatten the rest
    x = number(
        against,
        "Words trained" if against == "words" else "Seconds of training",
        {"nice": False},
        format="~s" if against == "words" else "~r",
    )
    line: dict[str, Any] = {
        "y": number("loss", "Loss", scale),
        "tooltip": tooltip("run", "probe", loss=".4f", words=",", seconds=".2f"),
    }
    # Later lines are thinner, because two back ends can have the very same curve.
    widths = np.linspace(1.5 * min(3, max(1.5, len(groups))), 1.5, len(groups)).tolist()
    line["strokeWidth"] = {"value": {"expr": f"{widths}[indexof(domain('color'), datum.run)]"}}
    if groups[0].first.settings["holdout"]:
        line["strokeDash"] = {
            "field": "probe",
            "sort": ["training"],
            "legend": {"orient": "top", "offset": 6, "padding": 0, "title": None},
        }
    band = {"y": number("lowest", "Loss", scale), "y2": {"field": "highest"}, "detail": {"field": "probe"}}
    layers = [
        {"mark": {"type": "area", "opacity": 0.2, "clip": True}, "encoding": band},
        {"mark": {"type": "line", "clip": True}, "encoding": line},
    ]
    return chart(rows, 290 + 12 * len(groups), encoding={"x": x, "color": colour(colours_of(groups))}, layer=layers)


def overlap_by_frequency(pair: Pair) -> Chart:
    names = {"between": "A with B", "a": "A with A", "b": "B with B"}
    rows = [row | {"series": names[row["series"]]} for row in pair.by_frequency()]
    colours = dict(zip(names.values(), (GREY, pair.a.colour, pair.b.colour), strict=True))
    encoding = {
        "x": {
            "field": "band",
            "type": "ordinal",
            "sort": None,
            "title": "Rank by frequency",
            "axis": {"labelAngle": -30},
        },
        "y": number("overlap", "Shared neighbours", {"domain": [0, 1]}, format="%"),
        "color": colour(
            {key: value for key, value in colours.items() if any(row["series"] == key for row in rows)}, "series"
        ),
        "tooltip": tooltip("series", "band", overlap=".0%"),
    }
    return chart(rows, 340, mark={"type": "line", "point": True}, encoding=encoding)


def agreement_matrix(comparison: Comparison) -> Chart:
    names = [g.label + f" · seed {run.seed}" * (len(g.runs) > 1) for g in comparison.groups for run in g.runs]
    rows = [
        {"a": names[i], "b": names[j], "overlap": float(value)}
        for (i, j), value in np.ndenumerate(comparison.matrix)
        if i != j
    ]
    axis = {"type": "nominal", "scale": {"domain": names}, "title": None}
    encoding = {
        "x": axis | {"field": "b", "axis": {"labelAngle": -35, "labelLimit": 220, "labelOverlap": False}},
        "y": axis | {"field": "a", "axis": {"labelLimit": 260, "labelOverlap": False}},
        "tooltip": tooltip("a", "b", overlap=".1%"),
    }
    shade = {"field": "overlap", "type": "quantitative", "scale": {"range": [0.08, 0.6], "zero": False}, "legend": None}
    layers = [{"mark": {"type": "rect", "cornerRadius": 3, "color": "#2f86c8"}, "encoding": {"opacity": shade}}]
    if len(names) <= 20:
        text = {"field": "overlap", "type": "quantitative", "format": ".0%"}
        layers.append({"mark": {"type": "text", "color": "currentColor"}, "encoding": {"text": text}})
    return chart(rows, 130 + 28 * len(names), encoding=encoding, layer=layers)


def score_against(groups: list[Group], scores: list[Score], setting: str | None) -> Chart:
    """Scores with their intervals, against a setting or else against training time."""
    rows = []
    for group, score in zip(groups, scores, strict=True):
        value = choices(group.first).get(setting) if setting else group.train_seconds
        if score.interval and group.first.kind != "imported" and (not setting or setting in choices(group.first)):
            value = (
                value
                if isinstance(value, int | float) and not isinstance(value, bool)
                else phrase(setting or "", value)
            )
            rows.append(
                {
                    "run": group.label,
                    "value": value,
                    "score": score.score,
                    "low": score.interval[0],
                    "high": score.interval[1],
                }
            )
    x = number("value", "Seconds of training", {"zero": True})
    if setting:
        x = {"field": "value", "type": "ordinal", "title": setting, "axis": {"labelAngle": 0}}
    shown = {group.label: group.colour for group in groups if any(row["run"] == group.label for row in rows)}
    style = ".2f" if scores[0].kind == "pairs" else ".0%"
    encoding = {
        "x": x,
        "color": colour(shown),
        "tooltip": tooltip("run", "value", score=".3f", low=".3f", high=".3f"),
    }
    if setting and len({row["value"] for row in rows}) < len(rows):
        encoding["xOffset"] = {"field": "run"}
        x["scale"] = {"paddingInner": 0.6}
    layers = [
        {
            "mark": {"type": "rule", "strokeWidth": 2, "opacity": 0.5},
            "encoding": {"y": number("low", scores[0].name, format=style), "y2": {"field": "high"}},
        },
        {
            "mark": {"type": "circle", "size": 110, "opacity": 1},
            "encoding": {"y": number("score", scores[0].name, format=style)},
        },
    ]
    return chart(rows, 300 + 14 * len(shown), encoding=encoding, layer=layers)


def rank_frequency(words: list[str], counts: np.ndarray, kept: np.ndarray) -> Chart:
    """`kept` is each word's expected count in training, 0 for those below the minimum count."""
    ranks = np.unique(np.geomspace(1, len(words), 300).round().astype(int))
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
        "color": colour({"in the text": GREY, "trained on": "#0072B2"}, "series"),
        "tooltip": tooltip("word", "series", rank=",", count=",.0f"),
    }
    return chart(rows, 320, mark={"type": "line", "strokeWidth": 2.5}, encoding=encoding)


def lesson_loss(losses: dict[int, float]) -> Chart:
    rows = [{"step": step, "loss": loss} for step, loss in losses.items()]
    encoding = {"x": number("step", "Step", format="d", tickMinStep=1), "y": number("loss", "Mean loss")}
    return chart(rows, 170, mark={"type": "line", "color": "#0072B2", "point": True}, encoding=encoding)
