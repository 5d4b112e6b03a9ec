"""Compare: train, and see the runs side by side."""

from enum import StrEnum

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.language import in_this_language, tr
from corpora.sources import preset_of
from dashboard.compare.progress import cards_panel, curves_panel
from dashboard.compare.word import follow_text, on_page, word_panel
from dashboard.learn.exercises import remind_of_exercise
from dashboard.scores import task as task_panel
from dashboard.shared import results, selection, vector_import, widgets
from dashboard.shared.queue import queue_panel
from dashboard.shared.state import browser, choices, fields, tab
from dashboard.shared.train_form import train_form
from dashboard.shared.welcome import welcome
from wordlab.draw import markup, overview
from wordlab.features.compare.cards import topic_tables
from wordlab.features.compare.report import report_of
from wordlab.features.compare.summary import summary
from wordlab.groups.chosen import Chosen, usable
from wordlab.groups.groups import corpus_names, group
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run


class View(StrEnum):
    CURVES = "curves"
    NEIGHBOURS = "neighbours"
    MAPS = "maps"
    TOPICS = "topics"


def show() -> None:
    with st.container():
        remind_of_exercise()
        vector_import.import_status()
    runs = selection.stored()
    shown = selection.refreshed(selection.chosen(runs))
    if not runs:
        return welcome()
    with st.sidebar:
        train_form()

    with (heading := st.container(horizontal=True, vertical_alignment="center")):
        st.title(tr("Compare"), anchor=False)
        selection.picker(runs, shown)
    opening = st.container(horizontal=True, wrap=False, gap="medium")
    queue_panel(runs, shown)
    if not shown:
        return widgets.empty_state(tr("No runs are chosen. Choose some above, or train new ones in the sidebar."))

    follow_text(shown)
    chosen = usable(group(shown))
    with heading:
        offer_report(chosen)
    views(shown, chosen)
    offer_glove(runs, shown)
    with opening:  # last, because comparing large runs takes seconds, and the views need not wait for that
        with st.container():
            st.html(markup.tag("div", "", summary(chosen, results.compared), overview.subject(shown)))
        if chosen.groups and not any(run.status in ACTIVE for run in shown):
            next_steps(chosen)


def views(shown: list[Run], chosen: Chosen) -> None:
    all_done = all(run.status == Status.DONE for run in shown)
    with st.container():
        if not all_done:  # their progress and their buttons matter in every view
            cards_panel(shown)
        if notes := chosen.notes_on_ended_runs:
            st.html(markup.left_out(notes))
    with st.container(horizontal=True, vertical_alignment="center"):
        view = view_switch(shown, chosen)
        controls = st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right")
    with st.container(key=f"view-{view}"):
        if view == View.CURVES:
            if all_done:
                cards_panel(shown)
            curves_panel(shown, controls)
        elif view == View.TOPICS:
            st.html(markup.tag("div", "wl-stack", *topic_tables(chosen.groups)))
        else:
            word_panel(chosen.groups, controls, as_maps=view == View.MAPS)


def view_switch(shown: list[Run], chosen: Chosen) -> View:
    """Until a view is chosen, the page shows the curves while runs train, and then the maps."""
    titles = {View.CURVES: tr("Curves")}
    if chosen.groups:
        titles |= {View.NEIGHBOURS: tr("Neighbours"), View.MAPS: tr("Maps")}
    if any(run.topics for run in chosen.runs):
        titles[View.TOPICS] = tr("Topics")
    address = tab().address
    is_watching = any(run.status in ACTIVE for run in shown) and not address.word
    usual = View.CURVES if is_watching else View.MAPS
    slot = fields.Slot("show", address.show if address.show in titles else usual, fields.slot(address, "show").write)
    return View(fields.switch(tr("View"), slot, titles))


def next_steps(chosen: Chosen) -> None:
    links = {"explore": tr("Explore all the words"), "scores": tr("Test the vectors")}
    if len(chosen.groups) > 1:
        links = {"differences": tr("See where they differ"), "scores": tr("Compare their scores")}
    with st.container(width="content", gap="xsmall"):
        for page, label in links.items():
            st.page_link(tab().pages[page], label=label, icon=":material/arrow_forward:")


def offer_report(chosen: Chosen) -> None:
    if all(run.status in ACTIVE for each in chosen.whole_groups for run in each.runs):
        return
    name = widgets.file_name(tr("report on {texts}", texts=corpus_names(chosen.whole_groups)), ".html")
    task, kept, address = task_panel.last_scored(chosen), choices().compare, tab().address
    content = in_this_language(lambda: report_of(chosen, on_page(chosen.groups, kept, address), task))
    st.download_button(
        tr("Report"), content, name, "text/html", on_click="ignore", icon=":material/download:",
        help=tr("Save this page, Differences and Scores as one HTML file, which opens offline."),
    )  # fmt: skip


def offer_glove(runs: list[Run], shown: list[Run]) -> None:
    """For a built-in corpus that has it as its reference."""
    is_wanted = any(preset_of(run.corpus.preset).reference == "glove" for run in shown)
    has_reference = any(not run.kind.has_corpus for run in shown)
    has_finished = any(run.status == Status.DONE for run in shown)
    if not (is_wanted and has_finished) or has_reference or browser().importing:
        return
    if st.button(tr("Compare with {vectors}", vectors=DOWNLOADS["glove"].describe()), icon=":material/add:"):
        if glove := [run for run in runs if run.corpus.source == ("glove",) and not run.kind.has_corpus]:
            selection.add(glove[:1])
            st.rerun()
        vector_import.begin("glove")
