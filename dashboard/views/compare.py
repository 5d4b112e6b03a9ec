"""Compare: train, and see the runs side by side."""

import streamlit as st

from backends.names import title_of
from backends.table import DEMO_BACKENDS
from corpora.builtin.downloads import DOWNLOADS
from dashboard import selection, widgets
from dashboard.panels.progress_panel import progress_panel
from dashboard.panels.train_form import train_form
from dashboard.panels.word_panel import word_panel
from wordlab import api
from wordlab.display import charts, markup
from wordlab.display.report import report_of
from wordlab.storage.run import Run
from wordlab.studies.chosen import usable
from wordlab.studies.groups import Group, group


def show() -> None:
    runs = selection.stored()
    shown = selection.refreshed(selection.chosen(runs))
    with st.sidebar:
        train_form()
    if not runs:
        return welcome()

    with (heading := st.container(horizontal=True, vertical_alignment="center")):
        st.title("Compare", anchor=False)
        selection.picker(runs, shown)
    if not shown:
        return widgets.empty_state("No runs are chosen. Pick some above, or train new ones from the sidebar.")
    progress_panel(shown)
    chosen = usable(group(shown))
    if notes := chosen.notes_on_ended_runs:  # one that still trains has its card above
        st.html(markup.left_out(notes))
    if groups := chosen.groups:
        with heading:
            focus = st.session_state.setdefault("focus", {"word": ""})  # the word panel changes it without a rerun
            st.download_button(
                "Report", lambda: report_of(chosen, focus["word"]), "wordlab-report.html", on_click="ignore",
                icon=":material/download:", help="This comparison as one HTML file that opens offline.",
            )  # fmt: skip
        word_panel(groups)
        offer_glove(runs, shown)
        topics(groups)


def welcome() -> None:
    st.space("large")
    st.title("See how word2vec learns", anchor=False, text_alignment="center")
    *others, last = map(title_of, DEMO_BACKENDS)
    st.markdown(
        f"Train the same small corpus on {', '.join(others)} and {last}, and compare what each learns.",
        text_alignment="center",
    )
    centre = st.container(horizontal_alignment="center")
    if centre.button("Train the demo", type="primary", icon=":material/play_arrow:"):
        selection.start(api.plan(api.corpus("kingdom"), backend=DEMO_BACKENDS))
        st.rerun()
    # A first chart makes the browser fetch its chart library, which the demo's curves would otherwise wait for.
    widgets.draw(charts.chart([{"x": 0}], 1, mark={"type": "text"}, view={"stroke": None}))


def offer_glove(runs: list[Run], shown: list[Run]) -> None:
    """The reference for the sentiment treebank."""
    on_treebank = any(run.corpus.preset == "sst" for run in shown)
    has_reference = any(not run.kind.has_corpus for run in shown)
    if not on_treebank or has_reference:
        return
    if st.button(f"Set beside {DOWNLOADS['glove'].describe()}", icon=":material/add:"):
        glove = [run for run in runs if run.corpus.source == ("glove",) and not run.kind.has_corpus]
        if not glove:
            widgets.download("glove")
            with st.spinner("Importing GloVe"):
                glove = [api.import_vectors("glove")]
        selection.add(glove[:1])
        st.rerun()


def topics(groups: list[Group]) -> None:
    for each in groups:
        if not each.first.topics:
            continue
        st.header("Topics", anchor=False)
        rows = ((number, ", ".join(words)) for number, words in enumerate(each.first.topics, 1))
        st.html(markup.table(["Topic", markup.name(each)], rows))
