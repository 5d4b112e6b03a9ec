"""A lesson's next step as a worked example. Each stage's numbers follow from its formula and the stages above."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from corpora.language import plural, tr
from corpora.wording import listed, paragraph, with_commas
from wordlab.draw.charts import MOST_MARKED, chart, number, rows_of
from wordlab.draw.figures import HALF_WIDTH, Figure
from wordlab.draw.markup import quiet, table, tag, tokens
from wordlab.draw.palette import BLUE, FAINT_GREY, GREY, ORANGE
from wordlab.draw.word_scatter import trail_rows, trails
from wordlab.features.learn.lesson import NEGATIVES, Lesson, Move, Step

MAP_WIDTH, MAP_HEIGHT = 380, 300  # pixels, on a 1280 px screen


@dataclass(frozen=True)
class Stage:
    title: str
    lines: Sequence[str]  # Markdown with TeX, so it never holds a user's word
    numbers: Markup


def forward(lesson: Lesson) -> list[Stage]:
    step = lesson.upcoming()
    sheet = [window(step, lesson), look_up(step, lesson.architecture)]
    if step.forks:
        sheet.append(tree(step))
    return [*sheet, predict(step, lesson.objective), loss(step, lesson.objective)]


def backward(lesson: Lesson) -> list[Stage]:
    step = lesson.upcoming()
    return [gradient(step), update_inputs(step, lesson.rate), update_outputs(step, lesson.rate)]


def vector_map(lesson: Lesson) -> Figure:
    """The words of the next step's window have the colours that they have in its sentence."""
    sentence, centre, context = lesson.position(lesson.steps)
    marked = {sentence[at]: BLUE for at in context} | {sentence[centre]: ORANGE}
    words = lesson.words
    in_order = list(dict.fromkeys([*marked, *words]))
    drawn = trails(words, lesson.inputs_before, lesson.inputs, in_order, (FAINT_GREY, GREY), MAP_HEIGHT, marked)
    rows = trail_rows(drawn, tr("before the last click"), tr("after step {steps}", steps=lesson.steps))
    caption = tr("The input vectors at their random start.")
    if lesson.steps:
        caption = plural(
            "The input vectors after {count} step. The lines show how the last click moved them.",
            "The input vectors after {count:,} steps. The lines show how the last click moved them.",
            count=lesson.steps,
        )
    caption = paragraph(caption, tr("The words of the next window are in colour."))
    return Figure("lesson-vectors", [drawn], lambda: rows, caption, width=MAP_WIDTH)


def window(step: Step, lesson: Lesson) -> Stage:
    styles = dict.fromkeys(step.context, "context") | {step.centre: "centre"}
    given, targets = [f"“{word}”" for word, _ in step.looked_up], [f"“{word}”" for word in step.targets]
    task = quiet(tr("From {given}, predict {targets}.", given=listed(given), targets=listed(targets)))
    idea = tr("The centre word predicts its context.")
    if lesson.architecture == "cbow":
        idea = tr("The context predicts the centre word.")
    title = tr("Step {number}: the window", number=lesson.steps + 1)
    return Stage(title, [idea], tag("div", "", tokens(step.sentence, styles), task))


def look_up(step: Step, architecture: str) -> Stage:
    lines = [tr("$h$ is the centre word's $v$.")]
    if architecture == "cbow":
        lines = [tr("$h$ is the mean of the context words' $v$.")]
    looked_up = ", ".join(f"v({word}) = {vector(value)}" for word, value in step.looked_up)
    numbers = tag("div", "", tag("b", "", f"h = {vector(step.hidden)}"), quiet(looked_up))
    return Stage(tr("Look up the input"), lines, numbers)


def tree(step: Step) -> Stage:
    rows = [(fork.name, with_commas(fork.after_one), with_commas(fork.after_zero)) for fork in step.forks]
    explanation = tr(
        "The words are the leaves of a Huffman tree, with common words near the root. Each $u$ now belongs to a "
        "node. The truth $t$ is the branch that leads to the word."
    )
    headers = ["", tr("t = 1 leads to"), tr("t = 0 leads to")]
    return Stage(tr("Find the path"), [explanation], dense_table("tree", headers, rows))


def predict(step: Step, objective: str) -> Stage:
    probability, error = r"$p = 1 / (1 + \exp(-s))$", "$e = p - t$"
    if objective == "softmax":
        idea = tr("Every word gets a score, and softmax turns the scores into probabilities that add up to 1.")
        probability = r"$p = \exp(s) / \sum \exp(s)$"
        if len(step.targets) > 1:
            error = tr("$e = {times} p - t$, because {times} words are predicted", times=len(step.targets))
    elif objective == "negative":
        idea = tr(
            "Scoring every word is slow. So only the real word and {negatives} random words are scored. A word's "
            "chance of being drawn is proportional to its count to the power 0.75.",
            negatives=NEGATIVES,
        )
    else:
        idea = tr("Scoring every word is slow. So only the nodes on the path are scored.")
    lines = [idea, r"$s = u \cdot h$", probability, error]
    if objective == "softmax":
        lines.append(tr("$t$ counts how often the word is the right answer."))
    elif objective == "negative":
        lines.append(tr("$t$ is 1 for the real word, and 0 for a negative sample."))
    rows = [
        (
            tag("div", "", tag("div", "", each.name), quiet(each.reason)),
            vector(each.vector),
            decimal(each.score),
            meter(each.probability, ORANGE if each.truth else BLUE),
            each.truth,
            decimal(each.error),
        )
        for each in step.scored
    ]
    headers = ["", "u", tr("score s"), tr("predicted p"), tr("truth t"), tr("error e")]
    return Stage(tr("Predict"), lines, dense_table("scored", headers, rows))


def loss(step: Step, objective: str) -> Stage:
    formula = r"${L = -\sum_{t = 1} \ln p}$ ${{} - \sum_{t = 0} \ln (1 - p)}$"
    if objective == "softmax":
        formula = r"$L = -\sum t \ln p$"
    meaning = quiet(tr("The better the prediction, the smaller the loss."))
    return Stage(tr("Loss"), [formula], tag("div", "", tag("b", "", f"L = {decimal(step.cost)}"), meaning))


def gradient(step: Step) -> Stage:
    lines = [r"$g = \sum e \, u$"]
    if len(step.looked_up) > 1:
        lines = [rf"$g = \tfrac{{1}}{{{len(step.looked_up)}}} \sum e \, u$"]
        lines.append(tr("The back ends leave out this division, as the original word2vec does."))
    meaning = quiet(tr("The loss rises fastest in this direction, so v moves the opposite way."))
    return Stage(tr("Gradient"), lines, tag("div", "", tag("b", "", f"g = {vector(step.gradient)}"), meaning))


def update_inputs(step: Step, rate: float) -> Stage:
    lines = [
        rf"$v \leftarrow v - {rate:g} \, k \, g$",
        tr("{rate:g} is the learning rate. $k$ is how many times the word was looked up.", rate=rate),
    ]
    rows = [move_row(move, f"{move.factor:g}") for move in step.input_moves]
    return Stage(tr("Update the input vectors"), lines, dense_table("inputs", ["", "v", "k", tr("new v")], rows))


def update_outputs(step: Step, rate: float) -> Stage:
    lines = [
        rf"$u \leftarrow u - {rate:g} \, E \, h$",
        tr(
            "$E$ is the sum of the errors $e$ of this $u$. If $E$ is negative, the prediction was too low, and $u$ "
            "moves in the direction of $h$. If it is positive, $u$ moves the opposite way."
        ),
    ]
    rows = [move_row(move, decimal(move.factor)) for move in step.output_moves]
    return Stage(tr("Update the output vectors"), lines, dense_table("outputs", ["", "u", "E", tr("new u")], rows))


def move_row(move: Move, factor: str) -> tuple[str, ...]:
    return move.name, vector(move.old), factor, vector(move.new)


def dense_table(name: str, headers: list[str], rows: list) -> Markup:
    return tag("div", f"wl-dense wl-{name}", table(headers, rows))


def meter(value: float, colour: str = BLUE, decimals: int = 3) -> Markup:
    """A number of at most 1, on a bar of that length."""
    bar = tag("i", "", style=f"width:{max(0, value):.0%};--run:{colour};opacity:.4")
    return tag("div", "wl-neighbour", bar, f"{value:z.{decimals}f}")


def decimal(value: float) -> str:
    return f"{value:z.3f}"


def vector(values: np.ndarray) -> str:
    return f"({decimal(values[0])}, {decimal(values[1])})"


def lesson_loss(losses: dict[int, float]) -> Figure:
    rows = [{"step": step, "loss": loss} for step, loss in losses.items()]
    encoding = {"x": number("step", tr("Step"), format="d", tickMinStep=1), "y": number("loss", tr("Mean loss"))}
    drawn = chart(rows, 160, mark={"type": "line", "color": BLUE, "point": len(rows) <= MOST_MARKED}, encoding=encoding)
    table = rows_of(drawn, {"step": tr("steps taken"), "loss": tr("mean loss over every window")})
    caption = tr("The mean of the loss L over all windows of the text.")
    return Figure("lesson-loss", [drawn], lambda: table, caption, width=HALF_WIDTH)
