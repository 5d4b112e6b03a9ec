"""The sidebar's training form: the text, what to compare, and the button that trains."""

from typing import Any

import streamlit as st

from corpora.errors import WordlabError
from corpora.language import plural, tr
from dashboard.shared import model_fields, selection, widgets
from dashboard.shared.corpus_form import pick_corpus
from dashboard.shared.frame import guarded
from dashboard.shared.recutting import cut_like
from dashboard.shared.setting_fields import ask_for_settings
from dashboard.shared.speaking import fragment
from dashboard.shared.state import tab
from wordlab import api


@fragment()
def train_form() -> None:
    """Beside results, which an edit of the form does not draw again."""
    draw_form()


@guarded()
def draw_form() -> list[api.PlannedRun] | None:
    """Returns what Train stands for, if the form is complete."""
    train_as_it_was_shown()
    tab().has_edits = False
    picked = pick_corpus()
    if not picked:
        return None
    settings, bar = st.container(), st.container(key="train-bar", gap="xsmall")  # the bar stays in sight
    with bar, guarded():
        with settings:
            keywords = ask_for_settings(picked.corpus)
        if "model" in keywords and not model_fields.is_ready(keywords["model"]):
            return None
        start = keywords["start"]
        needs_cutting = start and api.lacks_words_of(picked.corpus, start)
        if corpus := cut_like(picked.corpus, start, []) if needs_cutting else picked.corpus:
            offer_training(planned := api.plan(corpus, **keywords))
            return planned
    return None


def offer_training(planned: list[api.PlannedRun]) -> None:
    if not planned:
        raise WordlabError(tr("Choose at least one back end."))
    title = plural("Train {count} run", "Train {count} runs", count=len(planned))
    train_button(title, planned, key="train", width="stretch")
    corpus, shown = planned[0].corpus.name, {run.corpus.name for run in selection.on_show() if run.kind.has_corpus}
    if shown and corpus not in shown:
        widgets.caption(tr("This trains on {corpus}, which is not the text of the runs shown.", corpus=corpus))


def train_button(title: str, planned: list[api.PlannedRun], **look: Any) -> None:
    if st.button(title, type="primary", on_click=note_press, args=[planned], **look):
        train(planned)


def train(planned: list[api.PlannedRun]) -> None:
    selection.start(planned)
    selection.add(api.with_ids([each.start.facts.id for each in planned if each.start]))  # to see what moves
    st.rerun()


def note_press(planned: list[api.PlannedRun]) -> None:
    tab().pressed = planned if tab().is_behind else None


def train_as_it_was_shown() -> None:
    """Another tab may have changed the form since this one drew it. Train then stands for what was drawn here."""
    pressed, tab().pressed = tab().pressed, None
    if pressed and tab().has_edits:
        st.toast(tr("Another tab has changed this form too. Check it, and press Train again."))
        st.rerun()
    if pressed:
        train(pressed)
