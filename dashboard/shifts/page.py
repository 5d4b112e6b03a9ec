"""Shifts: which words do two texts use differently?"""

import time
from functools import partial
from typing import Any

import streamlit as st

from corpora.encoded.corpus import Corpus
from corpora.errors import ChoiceNeeded
from corpora.language import LANGUAGE, Template, in_this_language, tr
from dashboard.shared import access, saving, widgets
from dashboard.shared.frame import guarded
from dashboard.shared.job_panel import job_bar
from dashboard.shared.speaking import cached, fragment
from dashboard.shared.state import browser, choices, event_of, fields, forget_cells, tab
from dashboard.shared.state.fields import Slot
from dashboard.shifts import form as shift_form
from dashboard.shifts.form import Question
from wordlab import api
from wordlab.draw import markup
from wordlab.features.shifts import figures, findings
from wordlab.features.shifts.answer import Shifts
from wordlab.features.shifts.entry import Searched, kept_result, open_shifts, start_shifts
from wordlab.features.shifts.findings import methods_of, report_of_shifts, short_names
from wordlab.features.shifts.sides import Split
from wordlab.storage.run import Run

EXAMPLES = {"zh": "gazette-zh"}  # by language; the others get the English gazette
HEIGHT = 431  # pixels: a table's heading and twelve rows
SIDE_NAME = 18  # columns of text, so that both counts and the mark stay in sight
# It runs only when its text is new, so it holds the time of the click.
SCROLL = """<script>/* {click} */
document.querySelector(".st-key-one-word").scrollIntoView({{behavior: "smooth"}})</script>"""


def show() -> None:
    heading = st.container(horizontal=True, vertical_alignment="center")
    heading.title(tr("Shifts"), anchor=False)
    with guarded():
        follow_link()
    found = None
    with guarded():
        found = result()
    with st.sidebar:
        form(found.evidence.corpus if found and choices().shifts.mode == shift_form.TWO else None)
    if found is None:
        return

    st.html(findings.verdict(found))
    if not found.tested:
        return
    ranked_words(found)
    word = in_depth(found)
    with widgets.section(tr("Changes in frequency")):
        widgets.data_button(tr("word frequencies"), lambda: figures.frequency_rows(found))
    st.html(findings.frequency(found))
    with st.expander(tr("Methods, for a paper")):
        st.html(markup.tag("p", "wl-methods", methods_of(found)))
    name, report = widgets.file_name(figures.file_stem(found), ".html"), partial(report_of_shifts, found, word)
    heading.download_button(
        tr("Report"), in_this_language(report), name, "text/html", on_click="ignore", icon=":material/description:"
    )


def result() -> Shifts | None:
    """The one in the address, or else that of the browser's last search. If there is none, it shows why."""
    address, job = tab().address, browser().shifts
    if address.result:  # like any link to a run, it lets whoever has it see that run's text
        run_id, _, key = address.result.partition("-")
        searched = next((kept_result(run, key) for run in api.with_ids([run_id])), None)
    elif job is None:
        invitation(tr("This page finds the words that two texts use differently. Choose the two sides in the sidebar."))
        return None
    elif job.cancelled:
        invitation(tr("The search was cancelled."))
        return None
    elif job.is_running:
        job_bar([job], findings.stage_at, "shifts")
        return None
    else:
        searched = job.result()
        address.result = f"{searched.run}-{searched.key}" if searched.run else ""
    if (found := opened(searched) if searched else None) is None:
        invitation(tr("This result or its run has been deleted. Click “Find shifts” to compute it again."))
    return found


def link(runs: list[Run]) -> None:
    """From another page to this one, with the texts of two runs chosen."""
    label, texts = tr("See which words these texts use differently"), " ".join(run.id for run in runs)
    page = st.Page(show, title=tr("Shifts"), url_path="shifts")
    st.page_link(page, label=label, icon=":material/arrow_forward:", query_params={"texts": texts})


def follow_link() -> None:
    ids, tab().address.texts = tab().address.texts.split(), ""
    if ids:
        shift_form.choose_texts(access.visible(api.with_ids(ids)))
        choices().shifts.mode = shift_form.TWO
        if (job := browser().shifts) and not job.is_running:
            browser().shifts = None  # or its answer would pass for one about these texts


@fragment()
def form(shown: Corpus | None) -> None:
    settings, bar = st.container(), st.container(key="train-bar")  # the bar stays in sight
    with bar, guarded():
        with settings:
            question = shift_form.ask(table_choices(), shown)
        if st.button(tr("Find shifts"), type="primary", width="stretch", disabled=not question) and question:
            start(question)
    if (browser().shifts or tab().address.result) and st.button(tr("Show the example"), type="tertiary"):
        start_example()


def table_choices() -> dict[str, list[str]]:
    """The columns and sheets to pick from, if the last search stopped for want of a choice."""
    job = browser().shifts
    return job.error.choices if job and isinstance(job.error, ChoiceNeeded) else {}


def start(question: Question) -> None:
    if earlier := browser().shifts:
        earlier.cancel()
    browser().shifts = start_shifts(question.texts, question.split, access.visitor(), **question.options)
    tab().address.result = tab().address.shown = ""
    st.rerun()


def start_example() -> None:
    """It also fills in the form, so that other sides are one step away."""
    text = EXAMPLES.get(LANGUAGE.get(), "gazette")
    choices().shifts.mode, choices().text.source = shift_form.ONE, text
    start(Question([text], Split(), {}))


def invitation(message: str) -> None:
    widgets.empty_state(message)
    if st.button(tr("Run the example"), type="primary"):
        start_example()
    widgets.caption(
        tr("The example is an artificial newspaper, in which six words change their meaning over the years.")
    )


def is_stored(found: Shifts | None) -> bool:
    return found is not None and (found.run or found.evidence.corpus).folder.exists()


@cached(Template("Opening the result"), max_entries=2, validate=is_stored)
def opened(searched: Searched) -> Shifts | None:
    return open_shifts(searched)


def ranked_words(found: Shifts) -> None:
    controls = widgets.section(tr("The largest shifts"))
    left, right = st.container(key="ranking").columns([3, 2])  # on a narrow page, the chart goes below

    def pick_row() -> None:
        for row, _ in event_of("shifts-table").selection.cells:
            tab().address.shown = found.words[row].word
            tab().word_clicked = True
        forget_cells("shifts-table")

    with left:
        columns = {
            "word": [each.word for each in found.words],
            "size": [None if each.estimate is None else each.size for each in found.words],
            "first": [each.counts[0] for each in found.words],
            "second": [each.counts[1] for each in found.words],
            "mark": [figures.mark_of(each, found).name for each in found.words],
        }
        first, second = short_names(found.sides, SIDE_NAME)
        looks: dict[str, Any] = {
            "word": tr("Word"),
            "size": st.column_config.NumberColumn(tr("Shift size"), format="%.2f"),
            "first": st.column_config.NumberColumn(first, format="localized"),
            "second": st.column_config.NumberColumn(second, format="localized"),
            "mark": tr("Result"),
        }
        st.dataframe(
            columns, height=HEIGHT, hide_index=True, column_config=looks, key="shifts-table", on_select=pick_row,
            selection_mode="single-cell",
        )  # fmt: skip
    with right:
        saving.show_figure(figures.all_words(found), controls)
    widgets.caption(tr("Click a word in the table to see its details."), findings.ranking_caption())


def in_depth(found: Shifts) -> str:
    """Returns the word that it shows."""
    current = tab()
    box = Slot("shown", current.address.shown or found.words[0].word, partial(setattr, current.address, "shown"))
    with st.container(key="one-word"), widgets.section(tr("One word in detail")):
        typed = fields.text(tr("Word"), box, label_visibility="collapsed", width=240)
    word = ""
    with guarded():
        detail = found.word(typed)
        st.html(markup.tag("div", "", findings.word_sentence(found, detail.word)))
        st.html(findings.usages(found, detail))
        if detail.course:
            saving.show_figure(figures.course(found, detail), widgets.section(tr("Its use in each period")))
        word = detail.word
    if current.word_clicked:
        st.html(SCROLL.format(click=time.time()), unsafe_allow_javascript=True)
        current.word_clicked = False
    return word
