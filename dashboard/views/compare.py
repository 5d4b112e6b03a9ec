"""Compare: train, and see the runs side by side."""

from contextlib import suppress

import streamlit as st

from backends.settings import Settings
from corpora.builtin.downloads import DOWNLOADS
from corpora.errors import WordlabError
from dashboard import selection, widgets
from dashboard.frame import DEMO_BACKENDS
from dashboard.panels.progress_panel import progress_panel
from dashboard.panels.train_form import train_form
from dashboard.panels.word_panel import word_panel
from wordlab import api
from wordlab.display import charts, markup
from wordlab.display.report import report
from wordlab.jobs import sweep
from wordlab.storage.run import Run
from wordlab.storage.store import Store
from wordlab.studies import comparison
from wordlab.studies.groups import Group, group


def show() -> None:
    runs = selection.stored()
    shown = selection.chosen(runs)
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
    if groups := selection.finished(group(shown)):
        with heading:
            focus = st.session_state.setdefault("focus", {"word": ""})  # the word panel changes it without a rerun
            st.download_button(
                "Report", lambda: report_of(groups, focus["word"]), "wordlab-report.html", on_click="ignore",
                icon=":material/download:", help="This comparison as one HTML file that opens offline.",
            )  # fmt: skip
        word_panel(groups)
        offer_glove(runs, shown)
        topics(groups)


def welcome() -> None:
    st.space("large")
    st.title("See how word2vec learns", anchor=False, text_alignment="center")
    st.markdown(
        "Train the same small corpus on NumPy, PyTorch and Gensim, and compare what each learns.",
        text_alignment="center",
    )
    if st.container(horizontal_alignment="center").button(
        "Train the demo", type="primary", icon=":material/play_arrow:"
    ):
        selection.start(sweep.plan(Store.default(), "kingdom", Settings, 1, {"backend": DEMO_BACKENDS}))
        st.rerun()
    # A first chart makes the browser fetch its chart library, which the demo's curves would otherwise wait for.
    widgets.draw(charts.chart([{"x": 0}], 1, mark={"type": "text"}, view={"stroke": None}))


def report_of(groups: list[Group], word: str) -> bytes:
    compared = None
    with suppress(WordlabError):  # one run, or no shared words: the rest of the report still stands
        compared = comparison.compare(groups) if len(groups) > 1 else None
    return report(groups, compared, word)


def offer_glove(runs: list[Run], shown: list[Run]) -> None:
    """The reference for the sentiment treebank."""
    if not any(run.corpus.get("preset") == "sst" for run in shown) or any(run.kind == "imported" for run in shown):
        return
    if st.button(f"Set beside {DOWNLOADS['glove'].describe()}", icon=":material/add:"):
        if not (glove := [run for run in runs if run.kind == "imported" and run.corpus["name"] == "GloVe"]):
            widgets.download("glove")
            with st.spinner("Importing GloVe"):
                glove = [api.import_vectors("glove")]
        selection.add(glove[:1])
        st.rerun()


def topics(groups: list[Group]) -> None:
    for each in (each for each in groups if each.first.topics):
        st.header("Topics", anchor=False)
        rows = ((number, ", ".join(words)) for number, words in enumerate(each.first.topics, 1))
        st.html(markup.table(["Topic", markup.name(each)], rows))
