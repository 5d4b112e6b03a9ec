"""The loss curves: a panel for each quantity, in which no curve can hide another."""

from enum import StrEnum
from statistics import fmean

import numpy as np

from corpora.language import plural, tr
from corpora.wording import listed, listed_labels, paragraph, quoted, with_commas
from wordlab.draw import charts
from wordlab.draw.charts import Chart, Row, number, tip
from wordlab.draw.figures import Figure, per_row
from wordlab.groups.groups import Group, corpus_names, name_seeds
from wordlab.groups.labels import phrase, varied
from wordlab.storage.manifest import Point, Status
from wordlab.storage.run import Run

HIGHEST_LOSS = 1.5  # times the starting loss; the axis ends there, or a diverged run would flatten the rest
LINE_WIDTH, RIM_WIDTH = 2, 2  # pixels: a line, and what shows on each side of a line that lies under another
MOST_RIMS = 3  # a wider line would no longer read as one
MOST_ACROSS = 3
PANEL_HEIGHT = 310  # pixels, for one of several, less its title and legend
UNSEEN_GAP = 0.01  # of the range of the losses: about a line's width on the chart
SAME_STEPS = {"numpy", "torch", "keras"}  # these back ends share the code that makes their tiles
HEADINGS = {
    "run": "run", "probe": "sentences scored", "words": "words trained",  # not a message
    "seconds": "seconds of training", "loss": "loss (mean of seeds)",  # not a message
    "lowest": "loss (lowest seed)", "highest": "loss (highest seed)",  # not a message
}  # fmt: skip

Line = list[tuple[float, float]]  # x, and the loss there


class Against(StrEnum):
    WORDS = "words"
    SECONDS = "seconds"


def loss_figure(groups: list[Group], against: Against = Against.WORDS) -> Figure:
    """Its caption says why there are several panels, which curves coincide, and what is left out."""
    trained = [group for group in groups if group.first.kind.has_training]
    by_probe: dict[str, list[Group]] = {}
    for group in trained:
        by_probe.setdefault(str(group.first.probe), []).append(group)

    panels, rows = [], []
    notes: list[str] = [tr("The loss measures how badly the model predicts words. It falls as the model learns.")]
    if len(by_probe) > 1:
        notes.append(tr("Compare losses only within one chart, because another text or setting changes the task."))
    for members in by_probe.values():
        first, curves = members[0].first, {group.label: curve_rows(group) for group in members}
        stacks = coinciding({label: line_of(curve, against) for label, curve in curves.items()})
        drawn = loss(members, [row for curve in curves.values() for row in curve], against, line_widths(stacks))
        if len(by_probe) > 1:
            drawn = charts.with_legend_below(drawn | {"height": PANEL_HEIGHT})
            drawn = charts.titled(drawn, panel_title(first, trained), final_losses(members))
        panels.append(drawn)
        quantity = with_commas(phrase(key, value) for key, value in first.probe.items() if key != "corpus")
        measured = {"corpus": first.corpus.name, "loss of": quantity}  # not a message
        rows += [row | measured for row in charts.rows_of(drawn, HEADINGS)]
        for stack in stacks:
            seen = tr(
                "The curves of {runs} mostly coincide, so the hidden ones are drawn wider.", runs=listed_labels(stack)
            )
            notes += [seen, why_alike([group for group in members if group.label in stack])]
    for group in trained:
        if stopped := [run for run in group.runs if run.curve and run not in charted(group)]:
            label, seeds = quoted(group.label), name_seeds(stopped)
            notes.append(tr("The curve of {label} leaves out {seeds}, which did not finish.", label=label, seeds=seeds))
    return Figure(loss_name(groups), panels, lambda: rows, paragraph(*notes), per_row(len(panels), MOST_ACROSS))


def loss_name(groups: list[Group]) -> str:
    return tr("loss on {texts}", texts=corpus_names([group for group in groups if group.first.kind.has_training]))


def line_of(curve: list[Row], against: Against) -> Line:
    return [(row[against], row["loss"]) for row in curve if row["is_training"]]


def coinciding(lines: dict[str, Line]) -> list[list[str]]:
    """The labels of each set of lines of which one would hide the others, in the order given."""
    drawn = {label: np.array(line) for label, line in lines.items() if len(line) > 1}
    stacks: list[list[str]] = []
    for label, line in drawn.items():
        for stack in stacks:
            if lies_on(line, drawn[stack[0]]):
                stack.append(label)
                break
        else:
            stacks.append([label])
    return [stack for stack in stacks if len(stack) > 1]


def lies_on(a: np.ndarray, b: np.ndarray) -> bool:
    """For most of the way that the shorter goes."""
    shorter, longer = sorted([a, b], key=lambda line: line[-1, 0])
    gaps = np.abs(shorter[:, 1] - np.interp(shorter[:, 0], *longer.T))
    return bool(np.median(gaps) <= UNSEEN_GAP * np.ptp(shorter[:, 1]))


def line_widths(stacks: list[list[str]]) -> dict[str, float]:
    """Curves are drawn in order, so of those that coincide the first is the widest."""
    return {
        label: LINE_WIDTH + 2 * RIM_WIDTH * min(MOST_RIMS, len(stack) - 1 - place)
        for stack in stacks
        for place, label in enumerate(stack)
    }


def why_alike(groups: list[Group]) -> str:
    backends = {group.first.backend for group in groups}
    same_seeds = len({frozenset(run.seed for run in group.runs) for group in groups}) == 1
    if not same_seeds or varied(group.first for group in groups):
        return tr("Their differences change the loss too little to be seen.")
    if len(backends) == 1:
        return tr("They have the same settings and seeds.")
    if len(backends & SAME_STEPS) < 2:
        return tr("They take different steps, but their losses fall in almost the same way.")
    twins = listed_labels([group.label for group in groups if group.first.backend in SAME_STEPS])
    others = listed_labels([group.label for group in groups if group.first.backend not in SAME_STEPS])
    return paragraph(
        tr("{runs} start from the same weights and use the same algorithm. Only their code differs.", runs=twins),
        tr("The steps of {runs} are different, but the loss falls in almost the same way.", runs=others)
        if others
        else "",
    )


def panel_title(run: Run, groups: list[Group]) -> str:
    """What sets this run's loss apart from that of some of the groups."""
    parts = []
    for key, value in run.probe.items():
        if any(group.first.probe.get(key, value) != value for group in groups):
            text = plural(
                "{text} ({count} word)", "{text} ({count:,} words)", text=run.corpus.name, count=run.corpus.vocabulary
            )
            parts.append(text if key == "corpus" else phrase(key, value))
    return with_commas(parts)


def final_losses(groups: list[Group]) -> str:
    """In the legend's order, once all have ended well."""
    if any(run.status != Status.DONE for group in groups for run in charted(group)):
        return ""
    means = [fmean(run.curve[-1].loss for run in charted(group)) for group in groups]
    return tr("Final loss {losses}", losses=listed([f"{mean:.3f}" for mean in means]))


def charted(group: Group) -> list[Run]:
    """A seed that stopped would bend the mean, so it is drawn only if all did."""
    return [run for run in group.runs if run.status in (Status.DONE, Status.RUNNING)] or group.runs


def curve_rows(group: Group) -> list[Row]:
    """The mean, lowest and highest loss of a group's seeds, at each point of their curves."""
    by_words: dict[int, list[Point]] = {}
    for run in charted(group):
        for point in run.curve:
            by_words.setdefault(point.words, []).append(point)
    moments = list(by_words.values())
    stride = 1 + len(moments) // charts.MOST_POINTS

    rows = []
    for points in moments[:-1:stride] + moments[-1:]:
        where = {"words": points[0].words, "seconds": fmean(point.seconds for point in points)}
        training = [point.loss for point in points]
        held_out = [point.holdout for point in points if point.holdout is not None]
        for scored, losses in (tr("training text"), training), (tr("held-out text"), held_out):
            if losses:
                spread = {"loss": fmean(losses), "lowest": min(losses), "highest": max(losses)}
                rows.append({"run": group.label, "probe": scored, "is_training": losses is training} | where | spread)
    return rows


def loss(groups: list[Group], rows: list[Row], against: Against, widths: dict[str, float]) -> Chart:
    """Each group's mean curve, in a band from its lowest seed to its highest."""
    ceiling = HIGHEST_LOSS * max((row["loss"] for row in rows if not row["words"]), default=0)
    scale = {"domainMax": ceiling} if any(row["highest"] > ceiling for row in rows) else {}
    has_moved = any(row["words"] for row in rows)
    x_scale: Chart = {"nice": False} if has_moved else {"domain": [0, 1]}  # or its one tick would say NaN
    if against == Against.WORDS:
        x = number("words", tr("Words trained"), x_scale, format="~s", tickMinStep=1)
    else:
        x = number("seconds", tr("Seconds of training"), x_scale, format="~r")

    in_order = [widths.get(group.label, LINE_WIDTH) for group in groups]
    line: Chart = {
        "y": number("loss", tr("Loss"), scale),
        "strokeWidth": {"value": {"expr": f"{in_order}[indexof(domain('color'), datum.run)]"}},
        "tooltip": [
            tip("run", tr("Run")), tip("probe", tr("Measured on")), tip("loss", tr("Loss"), ".4f"),
            tip("words", tr("Words trained"), ","), tip("seconds", tr("Seconds of training"), ".2f"),
        ],
    }  # fmt: skip
    if groups[0].first.training.holdout:
        legend = {"orient": "top", "offset": 6, "padding": 0, "title": None}
        line["strokeDash"] = {"field": "probe", "sort": [tr("training text")], "legend": legend}
    band = {"y": number("lowest", tr("Loss"), scale), "y2": {"field": "highest"}, "detail": {"field": "probe"}}
    layers = [
        {"mark": {"type": "area", "opacity": 0.2, "clip": True}, "encoding": band},
        {"mark": {"type": "line", "clip": True, "strokeJoin": "round"}, "encoding": line},
    ]
    height = 290 + 12 * len(groups)  # the legend takes its room from the chart
    return charts.chart(
        rows, height, encoding={"x": x, "color": charts.colour(charts.colours_of(groups))}, layer=layers
    )
