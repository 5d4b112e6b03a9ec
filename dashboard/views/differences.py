"""Differences: is it real, and where is it?"""

import streamlit as st

from dashboard import results, selection, widgets
from wordlab.analysis.agreement import FEWEST_SEEDS
from wordlab.display import charts, markup, word_maps
from wordlab.jobs import sweep
from wordlab.studies import comparison
from wordlab.studies.comparison import Comparison, Pair


def show() -> None:
    if (groups := selection.page_of_results("Differences")) is None:
        return
    runs = [run for group in groups for run in group.runs]
    if len(runs) < 2:
        return widgets.empty_state("This page needs two finished runs. Train them on Compare, or choose them above.")
    compared = results.compared(groups if len(groups) > 1 else comparison.sides(runs))
    pairs = {f"{each.a.label} against {each.b.label}": each for each in compared.pairs}
    if st.session_state.get("pair") not in pairs:
        st.session_state["pair"] = min(pairs, key=lambda name: pairs[name].overlap)  # start with the least alike
    if len(pairs) > 1:
        st.selectbox("Pair", list(pairs), key="pair", label_visibility="collapsed", width=560, persist_state="session")
    pair = pairs[st.session_state["pair"]]

    st.html(markup.verdict(pair))
    if pair.verdict == "too few seeds":
        offer_seeds(pair, len(groups) == 1)
    st.html(markup.effect(pair))
    widgets.caption(
        f"A is {pair.a.label}; B is {pair.b.label}.",
        f"The figures are the share of each word's {pair.near.count} nearest neighbours that two runs have in common,",
        f"over {len(pair.near.examined):,} of {len(pair.near.shared):,} shared words.",
    )
    where(pair)
    if len(runs) > 2:
        matrix(compared)
    st.header("What is held equal", anchor=False)
    st.html(markup.held_equal([pair.a, pair.b]))


def offer_seeds(pair: Pair, one_group: bool) -> None:
    if one_group:
        jobs = sweep.more_seeds(pair.a.runs + pair.b.runs, 2 * FEWEST_SEEDS)
    else:
        jobs = [job for side in (pair.a, pair.b) for job in sweep.more_seeds(side.runs, FEWEST_SEEDS)]
    if jobs and st.button(f"Train the {len(jobs)} missing run{'s' * (len(jobs) > 1)}", type="primary"):
        selection.start(jobs, keep_all=True)
        st.rerun()


def where(pair: Pair) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        chart = charts.overlap_by_frequency(pair)
        with widgets.section("By frequency"):
            widgets.chart_button("overlap", chart)
        widgets.draw(chart)
    with right:
        chart = word_maps.changes(pair, (560, 310))
        with widgets.section("Words that moved"):
            widgets.chart_button("trails", chart)
        widgets.draw(chart)
        widgets.caption("Each trail runs from a word's place in A to its labelled place in B, with the spaces aligned.")

    with widgets.section("Word by word"):
        rows = pair.changed(most=widgets.choice("Order", ["Most changed", "Least changed"], "order") == "Most changed")
        widgets.data_button("changed words", lambda: rows)
    st.html(markup.changed_words(pair, rows))
    widgets.caption("With one seed a side, some of this change is noise." * (pair.noise is None))


def matrix(compared: Comparison) -> None:
    chart = charts.agreement_matrix(compared)
    with widgets.section("Run by run"):
        widgets.chart_button("agreement", chart)
    widgets.draw(chart)
    widgets.caption(
        "Runs with one seed start from the same weights, which raises their overlap. Verdicts leave those out."
    )
