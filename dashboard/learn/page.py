"""Learn: why words become vectors, one training step with all of its numbers, and some exercises."""

from pathlib import Path
from typing import Literal

import streamlit as st

from backends.names import title_of
from corpora.encoded.corpus import Corpus
from corpora.language import Template, plural, tr
from dashboard.learn.exercises import show_exercises
from dashboard.shared.saving import show_figure
from dashboard.shared.state import browser, choices, fields
from dashboard.shared.state.fields import Slot, slot
from wordlab import api
from wordlab.draw import markup
from wordlab.draw.figures import Figure
from wordlab.features.learn import ideas, lesson_sheet
from wordlab.features.learn.lesson import Lesson, typed_text
from wordlab.features.learn.messages import Lessons

PARTS = {
    "one-hot": Template("1. One-hot words"),
    "counts": Template("2. Counting contexts"),
    "prediction": Template("3. Prediction"),
    "step": Template("4. One training step"),
    "exercises": Template("5. Exercises"),
}
STRIDES = 1, 10, 100  # steps
LONGEST_TEXT = 2000  # characters; the mean loss visits every window after each click
TEXT_WIDTH = 1000  # pixels; longer lines are hard to follow
STYLE = Path(__file__).with_name("style.css")


def show() -> None:
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(tr("Learn"), anchor=False, width="content")
        titles = {name: title() for name, title in PARTS.items()}
        part = fields.switch(tr("Part of the lesson"), slot(choices().learn, "part"), titles)
    if part == "step":
        show_step()
    elif part == "exercises":
        show_exercises()
    else:
        show_idea(part)


def show_idea(part: str) -> None:
    heading = st.container()
    with (controls := st.container(horizontal=True, vertical_alignment="center", gap="medium")):
        example = example_of(chosen_text())
        st.markdown(tr("Look at the word"), width="content")
        word = fields.select(
            tr("Look at the word"), slot(choices().learn, "word"), example.words, otherwise=example.sentences[0][-1],
            label_visibility="collapsed", width=150,
        )  # fmt: skip
    if part == "prediction":
        with controls:
            st.markdown(tr("Steps of training"), width="content")
            steps = fields.slider(
                tr("Steps of training"), slot(choices().learn, "moment"), list(map(str, ideas.MOMENTS)),
                label_visibility="collapsed", width=240,
            )  # fmt: skip
        idea = ideas.prediction(example, word, int(steps))
    else:
        idea = ideas.counts(example, word) if part == "counts" else ideas.one_hot(example, word)

    heading.html(markup.tag("div", "wl-lesson", idea.finding))
    heading.markdown(idea.explanation, width=TEXT_WIDTH)
    left, right = st.columns([2, 1], gap="large")
    left.html(idea.table)
    with right:
        if isinstance(idea.beside, Figure):
            show_figure(idea.beside)
        else:
            st.html(idea.beside)
    with left, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(idea.conclusion, width="stretch")
        next_button(part)


def next_button(part: str) -> None:
    def turn_page() -> None:
        choices().learn.part = list(PARTS)[list(PARTS).index(part) + 1]

    look: Literal["primary", "secondary"] = "secondary" if part == "step" else "primary"
    st.button(tr("Next part"), type=look, icon=":material/arrow_forward:", icon_position="right", on_click=turn_page)


def chosen_text() -> str:
    """The example is stored as no text at all, so that it follows the language."""
    learn, example = choices().learn, Lessons.SENTENCES()

    def keep(text: str) -> None:
        learn.text = "" if text.strip() == example else text.strip()

    with st.popover(tr("Change the sentences"), icon=":material/edit:"):
        label = tr("Write one sentence on each line. Empty the box to get the example back.")
        box = Slot("sentences", learn.text or str(example), keep)
        return fields.text_area(label, box, max_chars=LONGEST_TEXT, height=330, width=340)


@st.cache_resource(max_entries=32, show_spinner=False)
def example_of(text: str) -> ideas.Example:
    return ideas.Example(corpus_of(text))


def corpus_of(text: str) -> Corpus:
    return api.corpus(typed_text(text), min_count=1)


def show_step() -> None:
    st.html(
        markup.tag("div", "wl-lesson", tr("A step predicts, measures its error, and moves the vectors to reduce it."))
    )
    st.markdown(
        tr(
            "Each word has two vectors, which start at random. The **input vector** *v* makes the prediction, and is "
            "the word vector that we keep. The **output vector** *u* is used when the word is being predicted. All "
            "numbers are rounded to three decimals, so you can check them with a calculator."
        ),
        width=TEXT_WIDTH,
    )
    lesson = chosen_lesson()
    left, right = st.columns([2, 1], gap="large")
    with right:
        with st.container(horizontal=True, gap="xsmall"):
            for steps in STRIDES:
                label = plural("{count} step", "{count} steps", count=steps)
                if st.button(label, type="primary" if steps == 1 else "secondary"):
                    lesson.advance(steps)
            st.button(tr("Restart"), type="tertiary", on_click=forget_lesson)
        show_figure(lesson_sheet.vector_map(lesson))
        if lesson.steps:
            show_figure(lesson_sheet.lesson_loss(lesson.losses))
    halves = left.tabs([tr("Forward: predict"), tr("Backward: update the vectors")])
    for half, stages in zip(halves, [lesson_sheet.forward(lesson), lesson_sheet.backward(lesson)], strict=True):
        for stage in stages:
            explanation, numbers = half.columns([1, 2])
            explanation.markdown("  \n".join([f"**{stage.title}**", *stage.lines]))
            numbers.html(stage.numbers)
    with left, st.container(horizontal_alignment="right"):
        next_button("step")


def chosen_lesson() -> Lesson:
    """The lesson goes on for as long as the choices stay the same."""
    learn = choices().learn
    architectures = {name: title_of(name) for name in ("skipgram", "cbow")}
    objectives = {name: title_of(name) for name in ("softmax", "negative", "hierarchical")}  # the plainest first
    with st.container(horizontal=True, vertical_alignment="center"):
        text = chosen_text()
        architecture = fields.switch(tr("Model"), slot(learn, "architecture"), architectures)
        objective = fields.switch(tr("Objective"), slot(learn, "objective"), objectives)
    wanted, going_on = (architecture, objective, text), browser().lesson
    if going_on is None or going_on[0] != wanted:
        going_on = browser().lesson = wanted, Lesson(corpus_of(text), architecture, objective)
    return going_on[1]


def forget_lesson() -> None:
    browser().lesson = None
