"""Scores as verdicts, tables and figures. The page and the report both show these, so they say the same."""

from collections.abc import Container
from typing import Any

from markupsafe import Markup

from corpora.language import Template, tr
from corpora.wording import listed, paragraph, quoted
from wordlab.draw.charts import Chart, Row, chart, colour, colours_of, number, tip
from wordlab.draw.document import Section
from wordlab.draw.figures import Figure, per_row
from wordlab.draw.markup import mean_of, name, note, quiet, table, tag, verdict_line
from wordlab.draw.palette import GREY, colour_of
from wordlab.features.scores.advice import Advice, Lead, advise
from wordlab.features.scores.classifier import Prediction
from wordlab.features.scores.scoreboard import Duel, Scoreboard
from wordlab.features.scores.task_scores import Outcome, TaskScores
from wordlab.features.scores.word_tests import Score, questions_for, why_no_score
from wordlab.groups.chosen import Chosen
from wordlab.groups.groups import Group
from wordlab.groups.labels import choices, phrase, setting_name, varied
from wordlab.maths.significance import with_interval

ROW_HEIGHT, AXIS_HEIGHT = 34, 60  # pixels, in a task's figure
WHISKER, DOT = {"type": "rule", "strokeWidth": 2, "opacity": 0.5}, {"type": "circle", "size": 110, "opacity": 1}
TITLES = {
    Lead.CLEAR: Template("Clear lead"),
    Lead.NONE: Template("No clear lead"),
    Lead.TOO_FEW_SEEDS: Template("Too few seeds"),
    Lead.TOO_FEW_ITEMS: Template("Too few items"),
    Outcome.VECTORS_WIN: Template("Vectors win"),
    Outcome.TFIDF_WINS: Template("TF-IDF wins"),
    Outcome.LEVEL: Template("Similar to TF-IDF"),
    Outcome.NOTHING_LEARNED: Template("Nothing learned"),
}


def report_sections(chosen: Chosen, task: TaskScores | None) -> list[Section]:
    """As on the page, only the task advises if there is one."""
    sections, board = [], Scoreboard.of(chosen.groups, questions_for(chosen.runs))
    if task:
        verdicts = [task_verdict(task), advice(task.advice)] if task.advice else [task_verdict(task)]
        scores = task_table(task, task.advice.unbeaten if task.advice else ())
        sections.append(Section(tr("Your task"), [*verdicts, task_figure(task), scores]))
    if not board.tests:
        parts = [quiet(tr("The Chinese tests have not been downloaded. You can download them on the Scores page."))]
    elif task or len(chosen.groups) == 1:
        parts = [score_table(board)]
    else:
        found = advise(board)
        parts = [advice(found), score_table(board, found.unbeaten), duel_table(board, found.favourite)]
    return [*sections, Section(tr("Scores"), parts)]


def advice(found: Advice) -> Markup:
    title = TITLES[found.verdict]()
    if found.verdict == Lead.TOO_FEW_SEEDS and all(group.is_resampled for group in found.short_of_seeds):
        title = tr("Too few resamples")
    return verdict_line(title, found.sentence, found.verdict)


def row_title(group: Group, unbeaten: Container[str]) -> Markup:
    """For a table of scores. `unbeaten` has the labels of the groups to mark."""
    parts = [name(group)]
    if len(group.runs) > 1:
        parts.append(quiet(mean_of(group)))
    if group.label in unbeaten:
        parts.append(tag("span", "wl-unbeaten", tr("unbeaten")))
    return tag("div", "", *parts)


def score_table(board: Scoreboard, unbeaten: Container[str] = ()) -> Markup:
    rows = [[row_title(group, unbeaten), *map(score_cell, board.scores(group))] for group in board.groups]
    caption = tr(
        "Higher is better. For word pairs, the score is the rank correlation between the run's similarities and "
        "people's ratings. For analogies, it is the share of right answers. The 95% interval is in brackets. Each run "
        "is scored only on the items whose words it knows."
    )
    if any(len(group.runs) > 1 for group in board.groups):
        caption = paragraph(
            caption, tr("For a mean of several runs, the interval covers the intervals of all those runs.")
        )
    return tag("div", "wl-stack", table(["", *(test.name for test in board.tests)], rows), quiet(caption))


def score_cell(score: Score) -> Markup:
    return tag("div", "", score.text(), quiet(score.coverage()), quiet(score.why_withheld))


def duel_table(board: Scoreboard, group: Group) -> Markup:
    """How far one group is ahead of each of the others."""
    by_rival: dict[str, list[Duel]] = {}
    for duel in board.duels_of(group):
        by_rival.setdefault(duel.b.label, []).append(duel)
    rows = [[name(duels[0].b), *(duel_cell(board, duel) for duel in duels)] for duels in by_rival.values()]
    caption = tr(
        "Each number is the score of {run} minus the score of the other run, on the items that both know. Above zero, "
        "{run} is ahead. The 95% intervals allow for the choice of items and for differences between repeated runs. "
        "The verdict is stricter than these intervals, because one of many differences can be large by luck.",
        run=quoted(group.label),
    )
    headers = [tr("Compared with"), *(test.name for test in board.tests)]
    return tag("div", "wl-stack wl-duels", table(headers, rows), quiet(caption))


def duel_cell(board: Scoreboard, duel: Duel) -> Markup:
    style = "+z.3f" if board.tests[duel.test].ratings else "+z.1%"
    text = with_interval(duel.gap.value, duel.gap.interval, style) if duel.gap else why_no_score(duel.items)
    if duel.gap and duel.gap.interval == (0, 0):  # which would claim that no other items could part them
        text = tr("equal on every item")
    return tag("div", "", text, quiet(tr("{items:,} items in common", items=duel.items)))


def score_figure(board: Scoreboard, test: int) -> Figure:
    """One test's scores against training time and against each varied setting; and who is on none of the charts."""
    drawn, left_out = [], []
    for group in board.groups:
        if group.first.kind.has_corpus and board.scores(group)[test].interval:
            drawn.append(group)
        else:
            left_out.append(group.label)
    settings = varied(group.first for group in drawn)
    panels = [score_against(board, test, drawn, setting) for setting in [None, *settings]] if drawn else []
    caption = (
        tr("These runs are not drawn, because they were imported or have no score: {runs}.", runs=listed(left_out))
        if left_out
        else ""
    )
    rows = [score_row(board, test, group, settings) for group in drawn]
    name = tr("scores on {test}", test=board.tests[test].name)
    return Figure(name, panels, lambda: rows, caption, across=per_row(len(panels), 2))


def score_row(board: Scoreboard, test: int, group: Group, settings: list[str]) -> Row:
    score, chosen = board.scores(group)[test], choices(group.first)
    low, high = score.interval or (None, None)
    row: Row = {"run": group.label, "test": board.tests[test].name, "score": score.score}
    row |= {"95% interval from": low, "95% interval to": high}  # not a message
    row["seconds of training"] = group.train_seconds  # not a message
    return row | {setting: chosen.get(setting) for setting in settings}


def score_against(board: Scoreboard, test: int, groups: list[Group], setting: str | None) -> Chart:
    """Scores with their intervals, against a setting or else against training time."""
    groups = [group for group in groups if setting is None or setting in choices(group.first)]
    rows = []
    for group in groups:
        value = group.train_seconds if setting is None else axis_value(setting, choices(group.first)[setting])
        rows.append(dot_of(group.label, board.scores(group)[test]) | {"value": value})

    x = number("value", tr("Seconds of training"), {"zero": True})
    if setting:
        x = {"field": "value", "type": "ordinal", "title": setting_name(setting), "axis": {"labelAngle": 0}}
    encoding = {
        "x": x,
        "color": colour(colours_of(groups)),
        "tooltip": [*score_tips(".3f"), tip("value", x["title"], "" if setting else ".2f")],
    }
    if setting and len({row["value"] for row in rows}) < len(rows):  # runs with one value stand side by side
        encoding["xOffset"] = {"field": "run"}
        x["scale"] = {"paddingInner": 0.6}

    title, style = board.tests[test].name, ".2f" if board.tests[test].ratings else "~%"
    whiskers = {"y": number("low", title, format=style), "y2": {"field": "high"}}
    dots = {"y": number("score", title, format=style)}
    layers = [{"mark": WHISKER, "encoding": whiskers}, {"mark": DOT, "encoding": dots}]
    return chart(rows, 290 + 22 * len(groups), encoding=encoding, layer=layers)


def dot_of(label: str, score: Score) -> Row:
    low, high = score.interval or (None, None)
    return {"run": label, "score": score.score, "low": low, "high": high}


def score_tips(style: str) -> list[Chart]:
    titles = {"score": tr("Score"), "low": tr("95% interval from"), "high": tr("95% interval to")}
    return [tip("run", tr("Run")), *(tip(field, title, style) for field, title in titles.items())]


def axis_value(setting: str, value: Any) -> Any:
    """Numbers stay numbers, so that they are sorted as such."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value if is_number else phrase(setting, value)


def task_verdict(task: TaskScores) -> Markup:
    """With the reasons why its scores may flatter."""
    verdict, sentence = task.against_baselines
    warnings = note(paragraph(*task.warnings())) if task.warnings() else ""
    return tag("div", "wl-stack", verdict_line(TITLES[verdict](), sentence, verdict), warnings)


def measure_title(task: TaskScores) -> str:
    if task.lopsided:
        return tr("Balanced accuracy on held-out texts (95% interval)")
    return tr("Accuracy on held-out texts (95% interval)")


def task_headers(task: TaskScores) -> list[str]:
    return [tr("Run"), measure_title(task), tr("Percentage points above TF-IDF"), tr("Tokens with a vector")]


def task_table(task: TaskScores, unbeaten: Container[str] = ()) -> Markup:
    titles = [row_title(group, unbeaten) for group in task.groups]
    *sentences, tfidf, majority = task.scores[len(task.groups) :]
    titles += [tag("div", "", each.name) for each in sentences]
    titles.append(tag("div", "", tfidf.name, quiet(tr("weighted word counts, with no vectors"))))
    titles.append(tag("div", "", majority.name, quiet(tr("always guesses the most common class"))))
    cells = [(each.text(), each.gap_text(), each.coverage()) for each in task.scores]
    rows = [[title, *own] for title, own in zip(titles, cells, strict=True)]
    caption = quiet(paragraph(task.method(), *task.trial.notes))
    return tag("div", "wl-stack wl-task", table(task_headers(task), rows), caption)


def prediction_table(task: TaskScores, predictions: list[Prediction]) -> Markup:
    rows = [
        [each.text, each.label, f"{each.probability:.0%}"]
        if each.has_known_words
        else [each.text, quiet(tr("The classifier knows none of these words.")), ""]
        for each in predictions
    ]
    caption = quiet(tr("The probabilities assume that all classes are equally common.")) if task.lopsided else ""
    headers = [tr("Text"), task.trial.column, tr("Probability")]
    return tag("div", "wl-stack wl-predictions", table(headers, rows), caption)


def task_figure(task: TaskScores) -> Figure:
    """A row for each group and baseline, with a line down from TF-IDF to set the others against."""
    colours = [*map(colour_of, task.groups)] + [GREY] * (len(task.scores) - len(task.groups))
    rows = []
    for place, (score, ink) in enumerate(zip(task.scores, colours, strict=True)):
        label = score.name + "\N{ZERO WIDTH SPACE}" if place >= len(task.groups) else score.name  # a run may share it
        rows.append(dot_of(label, score) | {"colour": ink})

    title, axis = measure_title(task), {"labelLimit": 320, "labelFlush": False}
    marked = {
        "y": {"field": "run", "type": "nominal", "sort": None, "title": None, "axis": axis},
        "color": {"field": "colour", "type": "nominal", "scale": None},
        "tooltip": score_tips(".1%"),
    }
    tfidf = {"x": {"datum": task.scores[-2].score, "type": "quantitative"}}
    layers = [
        {"mark": WHISKER, "encoding": marked | {"x": number("low", title, format="~%"), "x2": {"field": "high"}}},
        {"mark": {"type": "rule", "strokeDash": [4, 4], "color": GREY, "opacity": 0.4}, "encoding": tfidf},
        {"mark": DOT, "encoding": marked | {"x": number("score", title, format="~%")}},
    ]
    drawn = chart(rows, AXIS_HEIGHT + ROW_HEIGHT * len(rows), layer=layers)
    caption = tr("The task is {task}. The dashed line is the score of TF-IDF.", task=task.name)
    name = tr("task {column} in {table}", column=task.trial.column, table=task.trial.table)
    return Figure(name, [drawn], task.rows, caption)
