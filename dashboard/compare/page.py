"""Compare: train, and see the runs side by side."""

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.language import tr
from corpora.sources import preset_of
from dashboard.compare.progress import progress_panel
from dashboard.compare.word import follow_text, word_panel
from dashboard.scores import task as task_panel
from dashboard.shared import selection, vector_import, widgets
from dashboard.shared.queue import queue_panel
from dashboard.shared.state import browser, tab
from dashboard.shared.train_form import train_form
from dashboard.shared.welcome import welcome
from wordlab.draw import markup, overview
from wordlab.features.compare.cards import topic_tables
from wordlab.features.compare.report import OnPage, report_of
from wordlab.groups.chosen import Chosen, usable
from wordlab.groups.groups import Group, corpus_names, group
from wordlab.storage.run import ACTIVE, Run


def show() -> None:
    with st.container():
        vector_import.import_status()
    runs = selection.stored()
    shown = selection.refreshed(selection.chosen(runs))
    with st.sidebar:
        train_form()
    if not runs:
        return welcome()

    with (heading := st.container(horizontal=True, vertical_alignment="center")):
        st.title(tr("Compare"), anchor=False)
        selection.picker(runs, shown)
    st.html(overview.subject(shown))
    queue_panel(runs, shown)
    if not shown:
        return widgets.empty_state(tr("No runs are chosen. Pick some above, or train new ones from the sidebar."))

    follow_text(shown)
    on_page = tab().on_page
    chosen = usable(group(shown))
    with heading:
        offer_report(chosen, on_page)
    progress_panel(shown, on_page)
    if notes := chosen.notes_on_ended_runs:  # one that still trains has its card above
        st.html(markup.left_out(notes))
    if chosen.groups:
        word_panel(chosen.groups, on_page)
        offer_glove(runs, shown)
        topics(chosen.groups)


def offer_report(chosen: Chosen, on_page: OnPage) -> None:
    if all(run.status in ACTIVE for each in chosen.whole_groups for run in each.runs):
        return
    name = widgets.file_name(tr("report on {texts}", texts=corpus_names(chosen.whole_groups)), ".html")
    task = task_panel.last_scored(chosen)
    st.download_button(
        tr("Report"), lambda: report_of(chosen, on_page, task), name, "text/html", on_click="ignore",
        icon=":material/download:", help=tr("This page, Differences and Scores, as one HTML file that opens offline."),
    )  # fmt: skip


def offer_glove(runs: list[Run], shown: list[Run]) -> None:
    """For a built-in corpus that has it as its reference."""
    is_wanted = any(preset_of(run.corpus.preset).reference == "glove" for run in shown)
    has_reference = any(not run.kind.has_corpus for run in shown)
    if not is_wanted or has_reference or browser().importing:
        return
    if st.button(tr("Compare with {vectors}", vectors=DOWNLOADS["glove"].describe()), icon=":material/add:"):
        if glove := [run for run in runs if run.corpus.source == ("glove",) and not run.kind.has_corpus]:
            selection.add(glove[:1])
            st.rerun()
        vector_import.begin("glove")


def topics(groups: list[Group]) -> None:
    if tables := topic_tables(groups):
        st.header(tr("Topics"), anchor=False)
        st.html(markup.tag("div", "wl-stack", *tables))
