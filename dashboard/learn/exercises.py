"""The exercises that end Learn. Each fills in the form on Compare, so that one click gives its result."""

from copy import deepcopy
from dataclasses import dataclass

import streamlit as st

from corpora.builtin.presets import demo_text
from corpora.language import Template, tr
from corpora.wording import paragraph
from dashboard.shared import widgets
from dashboard.shared.state import choices, tab
from dashboard.shared.state.choices import Training


@dataclass(frozen=True)
class Exercise:
    title: Template
    question: Template
    answer: Template
    form: Training
    view: str  # of Compare
    words: dict[str, tuple[str, str]]  # by demo text: what to look up, and a word that the answer names

    def said(self, sentence: Template) -> str:
        word, found = self.words.get(demo_text(), ("", ""))
        return sentence(word=word, found=found)


EXERCISES = [
    Exercise(
        Template("1. Calculate with words"),
        Template("Vectors can be added and subtracted. Which word is nearest to “{word}”?"),
        Template(
            "“{found}” comes first. The difference between two vectors can hold a meaning of its own: here it is the "
            "difference between male and female."
        ),
        Training(goal="nothing"),
        "neighbours",
        {"kingdom": ("king - man + woman", "queen"), "chinese": ("国王 - 男人 + 女人", "王后")},  # not a message
    ),
    Exercise(
        Template("2. Count or predict"),
        Template("PPMI makes short vectors from counts, and skip-gram by prediction. Do they agree about “{word}”?"),
        Template(
            "Yes. In both lists, the first five words are the other animals, such as “{found}”. Both methods learn "
            "from the same thing: which words occur near each other. (The skip-gram list has the name of its back end.)"
        ),
        Training(
            goal="models",
            picked={"compared architecture": ["skipgram"], "compared method": ["ppmi"]},  # not a message
        ),
        "neighbours",
        {"kingdom": ("horse", "dog"), "chinese": ("熊猫", "老虎")},
    ),
    Exercise(
        Template("3. Widen the window"),
        Template("Train with windows of 1 and 10. Which one can tell “{word}” from the other capitals?"),
        Template(
            "Only window 10. With window 1, “{found}” and the other capitals have a similarity of almost 1, because "
            "the same words stand next to all of them. Window 10 also reaches each capital's own river and language, "
            "so their similarities are clearly lower."
        ),
        Training(goal="setting", compared="window", values={"window": "1, 10"}, seeds=3),
        "neighbours",
        {"kingdom": ("paris", "london"), "chinese": ("巴黎", "伦敦")},
    ),
    Exercise(
        Template("4. Change the learning rate"),
        Template("The learning rate is the size of a step. With 0.0001, 0.025 and 1, which loss falls furthest?"),
        Template(
            "That of 0.025. With 0.0001 the steps are too small, and the curve stays flat. With 1 they are too large: "
            "the loss rises, and Wordlab stops the run and says that it diverged."
        ),
        Training(goal="setting", compared="lr", values={"lr": "0.0001, 0.025, 1"}),
        "curves",
        {},
    ),
]


def show_exercises() -> None:
    st.markdown(tr("Guess the answer first. Then open the exercise, and press Train to check your guess."))
    for exercise in widgets.grid(EXERCISES, 2, border=True):
        st.subheader(exercise.title(), anchor=False)
        st.markdown(exercise.said(exercise.question))
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button(tr("Open the exercise"), key=exercise.title.text, type="primary"):
                open_exercise(exercise)
            offer_answer(exercise)
    widgets.caption(
        tr(
            "The exercises use the built-in text {text}, which is made up so that the answers are clear.",
            text=demo_text(),
        ),
        tr("Opening one replaces the settings in the training form. Your files and runs are kept."),
    )


def offer_answer(exercise: Exercise) -> None:
    with st.popover(tr("Show the answer"), type="tertiary"):
        st.markdown(exercise.said(exercise.answer), width=420)


def open_exercise(exercise: Exercise) -> None:
    chosen, address, text = choices(), tab().address, demo_text()
    chosen.text.source, chosen.training = text, deepcopy(exercise.form)
    chosen.text_options.clear({text})
    chosen.compare.include_inputs = False
    address.runs = []  # or earlier runs on this text would be shown beside the new ones
    address.word, address.text_of_word = exercise.words.get(text, [""])[0], text
    address.show = exercise.view
    tab().has_more_settings = False
    tab().exercise = EXERCISES.index(exercise)
    st.switch_page(tab().pages["compare"])


def remind_of_exercise() -> None:
    """On Compare, until it is closed or another text is chosen."""
    if choices().text.source != demo_text():
        close_exercise()
    if (number := tab().exercise) is None:
        return
    exercise = EXERCISES[number]
    start = "" if tab().address.runs else tr("The form is filled in. Press Train in the sidebar to find out.")
    question, buttons = st.container(border=True).columns(2, vertical_alignment="center")
    question.markdown(paragraph(exercise.said(exercise.question), start))
    with buttons, st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        offer_answer(exercise)
        st.page_link(tab().pages["learn"], label=tr("All exercises"))
        st.button(tr("Close"), type="tertiary", on_click=close_exercise)


def close_exercise() -> None:
    tab().exercise = None
