"""Differences: is it real, and where is it?"""

import streamlit as st

from dashboard import results, widgets
from dashboard.panels.chosen_runs import offer_seeds, page_heading
from wordlab.display import findings, study_charts, word_maps
from wordlab.studies.comparison import Comparison
from wordlab.studies.pair import Pair

TRAILS_SIZE = 560, 310  # pixels, on a 1280 px screen


def show() -> None:
    if (chosen := page_heading("Differences")) is None:
        return
    if len(chosen.runs) < 2:
        return widgets.empty_state("This page needs two finished runs. Train them on Compare, or choose them above.")
    comparison = results.compared(chosen)
    if comparison.not_compared:
        st.html(findings.not_compared(comparison))
    pair = pick_pair(comparison)

    st.html(findings.verdict(comparison, pair))
    offer_seeds(comparison.seeds_wanted(pair))
    st.html(findings.effect(pair))
    left, right = st.columns(2, gap="large")
    with left:
        by_frequency(pair)
    with right:
        trails(pair)
    word_by_word(pair)
    if len(comparison.runs) > 2:
        run_by_run(comparison)
    st.header("What is held equal", anchor=False)
    st.html(findings.held_equal([pair.a, pair.b]))


def pick_pair(comparison: Comparison) -> Pair:
    pairs = {f"{pair.a.label} against {pair.b.label}": pair for pair in comparison.least_alike_first}
    if st.session_state.get("pair") not in pairs:
        st.session_state["pair"] = next(iter(pairs))
    if len(pairs) > 1:
        st.selectbox("Pair", list(pairs), key="pair", label_visibility="collapsed", persist_state="session")
    return pairs[st.session_state["pair"]]


def by_frequency(pair: Pair) -> None:
    heading = widgets.section("From common words to rare")
    if (chart := study_charts.overlap_by_frequency(pair)) is None:
        return widgets.empty_state("These files are in alphabetical order, so nothing tells which words are common.")
    with heading:
        widgets.chart_button("overlap", chart)
    widgets.draw(chart)
    if not any(run.kind.has_corpus for run in pair.runs):
        widgets.caption("Imported vectors have no counts. Most files list the commonest words first, but not all do.")


def trails(pair: Pair) -> None:
    chart, caption = word_maps.changes(pair, TRAILS_SIZE)
    with widgets.section("Words that moved"):
        widgets.chart_button("trails", chart)
    widgets.draw(chart)
    widgets.caption(caption)


def word_by_word(pair: Pair) -> None:
    with widgets.section("Word by word"):
        order = widgets.choice("Order", ["Most changed", "Least changed"], "order")
        rows = pair.changed(most=order == "Most changed")
        widgets.data_button("changed words", lambda: rows)
    st.html(findings.changed_words(pair, rows))


def run_by_run(comparison: Comparison) -> None:
    chart = study_charts.agreement_matrix(comparison)
    with widgets.section("Run by run"):
        widgets.chart_button("agreement", chart)
    widgets.draw(chart)
    widgets.caption(findings.matrix_caption(comparison))
