"""Learn: one training step at a time, each formula beside its numbers."""

import streamlit as st

from backends.names import title_of
from dashboard import widgets
from wordlab import api
from wordlab.display import charts, lesson_sheet, word_maps
from wordlab.display.palette import BLUE, FAINT_GREY
from wordlab.studies.lesson import Lesson, typed_text

ARCHITECTURES = {name: title_of(name) for name in ("skipgram", "cbow")}
OBJECTIVES = {name: title_of(name) for name in ("softmax", "negative", "hierarchical")}  # the plainest first
STRIDES = {"1 step": 1, "10 steps": 10, "100 steps": 100}
LONGEST_TEXT = 2000  # characters; the mean loss visits every window after each click
MAP_SIZE = 340, 380  # pixels, on a 1280 px screen


def show() -> None:
    st.title("Learn", anchor=False)
    st.markdown(
        "Each word has two vectors: *v* to predict with and *u* to be predicted by. A step looks at one window, "
        "and nudges both so that the words which really are together score higher. With the tree (hierarchical "
        "softmax), each *u* belongs to a node instead. All start at random, and are shown to three decimals."
    )
    lesson = chosen_lesson()
    left, right = st.columns([2, 1], gap="large")
    with right:
        with st.container(horizontal=True):
            for label, steps in STRIDES.items():
                if st.button(label, type="primary" if steps == 1 else "secondary"):
                    lesson.advance(steps)
            st.button("Restart", type="tertiary", on_click=forget_lesson)
        pictures(lesson)
    with left:
        for stage in lesson_sheet.stages(lesson):
            explanation, numbers = st.columns([1, 2])
            explanation.markdown(f"**{stage.title}**  \n{stage.formula}")
            numbers.html(stage.numbers)


def chosen_lesson() -> Lesson:
    """The lesson goes on for as long as the choices stay the same."""
    with st.container(horizontal=True, vertical_alignment="center"):
        architecture = widgets.choice("Model", ARCHITECTURES, "lesson model")
        objective = widgets.choice("Objective", OBJECTIVES, "lesson objective")
        text = st.text_area(
            "Text", placeholder="Type your own sentences, one a line, or leave this empty for pets",
            label_visibility="collapsed", max_chars=LONGEST_TEXT, height=68,
        ).strip()  # fmt: skip
    choices = architecture, objective, text
    earlier_choices, lesson = st.session_state.get("lesson", (None, None))
    if choices != earlier_choices:
        corpus = api.corpus(typed_text(text) if text else "pets", min_count=1)
        lesson = Lesson(corpus, architecture, objective)
        st.session_state["lesson"] = choices, lesson
    return lesson


def forget_lesson() -> None:
    st.session_state.pop("lesson", None)


def pictures(lesson: Lesson) -> None:
    words = lesson.words
    chart = word_maps.trails(words, lesson.inputs_before, lesson.inputs, words, (FAINT_GREY, BLUE), MAP_SIZE)
    widgets.draw(chart)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        widgets.caption(lesson_sheet.map_caption(lesson))
        widgets.chart_button("lesson", chart)
    if lesson.steps:
        chart = charts.lesson_loss(lesson.losses)
        widgets.draw(chart)
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.caption("The mean of L over every window of the text.")
            widgets.chart_button("lesson loss", chart)
