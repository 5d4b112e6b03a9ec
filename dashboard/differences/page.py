"""Differences: is it real, and where is it?"""

import streamlit as st

from corpora.language import tr
from dashboard.shared import results, widgets
from dashboard.shared.chosen_runs import offer_seeds, page_heading
from dashboard.shared.saving import show_figure
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import slot
from dashboard.shifts import page
from wordlab.draw import markup, overview
from wordlab.features.compare import findings
from wordlab.features.compare.comparison import Comparison
from wordlab.features.compare.pair import Pair
from wordlab.groups.texts import on_two_texts


def show() -> None:
    if (chosen := page_heading(tr("Differences"))) is None:
        return
    if len(chosen.runs) < 2:
        return widgets.empty_state(
            tr("This page needs two finished runs. Train them on Compare, or choose them on Runs.")
        )
    st.html(overview.subject(chosen.runs))
    comparison = results.compared(chosen)
    if comparison.not_compared:
        st.html(findings.not_compared(comparison))
    pair = pick_pair(comparison)

    st.html(findings.verdict(comparison, pair))
    if runs := on_two_texts(pair.runs):
        page.link(runs)
    offer_seeds(comparison.seeds_wanted(pair))
    st.html(findings.effect(pair))
    left, right = st.columns(2, gap="large")
    with left:
        by_frequency(pair)
    with right:
        show_figure(findings.changes(pair), widgets.section(tr("Words that moved")))
    word_by_word(pair)
    if len(comparison.runs) > 2:
        show_figure(findings.agreement_matrix(comparison), widgets.section(tr("Overlap of every two runs")))
    if parts := findings.held_equal([pair.a, pair.b]):
        st.header(tr("What is kept the same"), anchor=False)
        st.html(markup.tag("div", "", *parts))


def pick_pair(comparison: Comparison) -> Pair:
    pairs = {f"{pair.a.first.id} {pair.b.first.id}": pair for pair in comparison.least_alike_first}
    if len(pairs) == 1:
        return comparison.least_alike_first[0]
    titles = {key: tr("{a} against {b}", a=pair.a.label, b=pair.b.label) for key, pair in pairs.items()}
    picked = slot(choices().differences, "pair")
    return pairs[fields.select(tr("Pair of runs"), picked, pairs, format_func=titles.get, label_visibility="collapsed")]


def by_frequency(pair: Pair) -> None:
    heading = widgets.section(tr("Common and rare words"))
    if (figure := findings.overlap_by_frequency(pair)) is None:
        return widgets.empty_state(
            tr("These files are in alphabetical order, so it is not known which words are common.")
        )
    show_figure(figure, heading)


def word_by_word(pair: Pair) -> None:
    with widgets.section(tr("Word by word")):
        titles = {"most": tr("Most changed"), "least": tr("Least changed")}
        rows = pair.changed(most=fields.switch(tr("Order"), slot(choices().differences, "order"), titles) == "most")
        widgets.data_button(tr("changed words"), lambda: list(map(dict, rows)))
    st.html(findings.changed_words(pair, rows))
