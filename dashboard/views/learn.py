"""Learn: one training step at a time, each formula beside its numbers."""

from typing import Any

import numpy as np
import streamlit as st

from corpora.files import File
from dashboard import widgets
from wordlab import api
from wordlab.display import charts, markup, word_maps
from wordlab.studies.lesson import Lesson, Step

HIDDEN = {"skipgram": r"h = v_{\text{centre}}", "cbow": r"h = \tfrac{1}{n} \textstyle\sum_{c} v_c"}
PREDICTION = {
    "softmax": r"p_w = \dfrac{e^{u_w \cdot h}}{\sum_j e^{u_j \cdot h}}",
    "negative": r"p_w = \sigma(u_w \cdot h)",
}
LOSS = {
    "softmax": r"L = -\sum_w t_w \ln p_w",
    "negative": r"L = -\sum_{t = 1} \ln p_w - \sum_{t = 0} \ln (1 - p_w)",
}
GRADIENT = r"g = %s\sum_w (%s p_w - t_w)\, u_w"
UPDATE = r"\begin{aligned} v &\leftarrow v - %g\, g \\ u_w &\leftarrow u_w - %g\, (%s p_w - t_w)\, h \end{aligned}"


def show() -> None:
    st.title("Learn", anchor=False)
    st.markdown(
        "Each word has two vectors: *v* to predict with and *u* to be predicted by. A step looks at one window, "
        "and nudges both so that the words which really are together score higher."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        architecture = widgets.choice("Model", {"skipgram": "Skip-gram", "cbow": "CBOW"}, "lesson model")
        objective = widgets.choice(
            "Objective", {"softmax": "Softmax", "negative": "Negative sampling"}, "lesson objective"
        )
        text = st.text_input(
            "Text",
            placeholder="Type your own sentences, or leave this empty for pets",
            label_visibility="collapsed",
            max_chars=2000,
        )
    key, (known, lesson) = (architecture, objective, text.strip()), st.session_state.get("lesson", (None, None))
    if known != key:
        lesson = Lesson(
            api.corpus(File.of_text("your text", text) if text.strip() else "pets"), architecture, objective
        )
        st.session_state["lesson"] = key, lesson

    left, right = st.columns([3, 2], gap="large")
    with right:
        with st.container(horizontal=True):
            for steps in 1, 10, 100:
                label, kind = f"{steps} step{'s' * (steps > 1)}", "primary" if steps == 1 else "secondary"
                if st.button(label, type=kind):  # type: ignore[arg-type]
                    lesson.advance(steps)
            st.button("Restart", type="tertiary", on_click=lambda: st.session_state.pop("lesson") and None)
        picture(lesson)
    with left:
        arithmetic(lesson, lesson.upcoming())


def picture(lesson: Lesson) -> None:
    words = lesson.corpus.words
    chart = word_maps.trails(words, lesson.before, lesson.inputs, words, ("#8a8f9866", "#0072B2"), (440, 380))
    widgets.draw(chart)
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.caption(f"The vectors v after {lesson.steps:,} steps, with trails from before the last click.")
        widgets.chart_button("lesson", chart)
    if lesson.steps:
        widgets.draw(chart := charts.lesson_loss(lesson.losses))
        with st.container(horizontal=True, horizontal_alignment="right"):
            widgets.chart_button("lesson loss", chart)


def arithmetic(lesson: Lesson, step: Step) -> None:
    window, moves = step.window, lesson.moves(step.window)
    with stage(f"Step {lesson.steps + 1}: the window", ""):
        st.html(markup.tokens(step.sentence, dict.fromkeys(step.context, "context") | {step.centre: "centre"}))
    with stage("Look up", HIDDEN[lesson.architecture]):
        looked_up = ", ".join(f"v({word}) = {vector(value)}" for word, value, _, _ in moves)
        st.html(markup.tag("div", "", markup.tag("b", "", f"h = {vector(window.hidden)}"), markup.quiet(looked_up)))
    with stage("Predict", PREDICTION[lesson.objective]):
        rows = (
            (word, vector(u), markup.meter(p, bool(truth)), truth) for word, p, truth, u in lesson.predictions(window)
        )
        st.html(markup.tag("div", "wl-dense", markup.table(["w", "u", "predicted p", "truth t"], rows)))
    with stage("Loss", LOSS[lesson.objective]):
        st.html(markup.tag("b", "", f"L = {window.cost:.3f}"))
    # Softmax's table lists a word once for all of the window's predictions, so p counts that often.
    times = len(window.pairs) if lesson.objective == "softmax" and len(window.pairs) > 1 else ""
    with stage("Gradient", GRADIENT % (r"\tfrac{1}{n}" * (lesson.architecture == "cbow"), times)):
        st.html(
            markup.tag(
                "div",
                "",
                *(
                    markup.tag("div", "", markup.tag("b", "", f"g = {vector(g)}"), f" for {word}")
                    for word, _, g, _ in moves
                ),
            )
        )
    with stage(
        "Update",
        UPDATE % (lesson.rate, lesson.rate, times),
    ):
        st.html(
            markup.tag(
                "div",
                "",
                *(markup.tag("div", "", f"v({word}): {vector(old)} → {vector(new)}") for word, old, _, new in moves),
            )
        )


def stage(title: str, formula: str) -> Any:
    """A title and a formula on the left. Returns the place for their numbers."""
    left, right = st.columns([2, 3])
    left.markdown(f"**{title}**" + f"  \n${formula}$" * bool(formula))
    return right


def vector(values: np.ndarray) -> str:
    return f"({values[0]:.3f}, {values[1]:.3f})"
