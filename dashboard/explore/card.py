"""The card beside a map: on a word or a sum, on a list or a cluster, or else on how to start.

Its words are buttons. Streamlit reads a button's label as Markdown, so each word is a code span.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from corpora.language import tr
from corpora.wording import paragraph
from dashboard.shared import selection, widgets
from dashboard.shared.chosen_runs import offer_resamples
from dashboard.shared.state import choices, event_of, tab
from dashboard.shared.state.choices import Axes
from wordlab import api
from wordlab.draw.markup import printable
from wordlab.features.explore import cards_html
from wordlab.features.explore.map_focus import MapView
from wordlab.features.explore.map_tables import cluster_colours
from wordlab.features.explore.word_card import WordCard, example_sums, meant_by
from wordlab.storage.run import ACTIVE, Run

CLUSTER_WORDS = 40  # fill the card
EXAMPLE_WORDS = 4


def card_panel(view: MapView, stored: list[Run]) -> None:
    if view.card:
        st.html(cards_html.heading(view, view.card))
        neighbour_list(view, view.card)
        st.html(cards_html.footing(view, view.card))
        resamples_panel(view.map.run, stored)
    elif view.cluster is not None:
        cluster_card(view, view.cluster)
    elif view.listed:
        word_buttons(tr("Marked words"), "members", {word: literal(word) for word in view.listed})
        widgets.caption(paragraph(cards_html.caution(), cards_html.on_hollow_dots(view)))
    else:
        how_to_start(view)


def resamples_panel(run: Run, stored: list[Run]) -> None:
    """Their progress while they train, or else an offer to train those that are missing."""
    resamples = api.resamples_of(run, stored)
    if any(each.status in ACTIVE for each in resamples):
        selection.await_runs(resamples)
    else:
        offer_resamples(run, stored, "explore")


def neighbour_list(view: MapView, card: WordCard) -> None:
    colours, cluster_of = cluster_colours(view.map), {mark.word: mark.cluster for mark in view.marks}
    styles = [
        f"--colour:{colours[cluster_of[entry.word]]};--share:{max(0, entry.similarity):.0%}"
        for entry in card.neighbours
    ]
    row_styles("neighbours", styles)
    titles = {entry.word: cells(entry.word, *cards_html.figures(card, entry).values()) for entry in card.neighbours}
    word_buttons(tr("Nearest words"), "neighbours", titles)


def cluster_card(view: MapView, number: int) -> None:
    words = view.map.clusters[number].words
    st.html(cards_html.cluster_heading(view, number, CLUSTER_WORDS))
    word_buttons(tr("Words of this cluster"), "members", {word: literal(word) for word in words[:CLUSTER_WORDS]})
    if st.button(tr("Open these words as a word set"), type="tertiary", icon=":material/grid_on:"):
        choices().explore.word_sets[view.map.run.corpus.name] = ", ".join(words[:CLUSTER_WORDS])
        tab().address.view = "sets"
        st.rerun()
    if st.button(tr("Place these words on an axis"), type="tertiary", icon=":material/swap_horiz:"):
        axes = choices().explore.axes.setdefault(view.map.run.corpus.name, Axes())
        tab().address.view, axes.mode, axes.source, axes.cluster = "axes", "axis", "cluster", words[0]
        st.rerun()


def how_to_start(view: MapView) -> None:
    run, typed = view.map.run, tab().address.find.strip()  # what was typed was not found, or it would have a card
    words = [cluster.words[0] for cluster in view.map.clusters if cluster.is_clear and cluster.words[0].isalpha()]
    offered = meant_by(run.vectors, typed) or example_sums(run) + words[:EXAMPLE_WORDS]
    word_buttons(tr("Examples"), "examples", {each: literal(each.replace(" - ", " − ")) for each in offered})
    st.html(cards_html.how_to_read(view))


def literal(text: str) -> str:
    """Markdown that shows this text as it is. The page's style makes it look like any other text."""
    longest_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * (longest_run + 1)
    return f"{fence} {' '.join(printable(text).split())} {fence}"


def cells(*texts: str) -> str:
    return " ".join(map(literal, texts))


def row_styles(key: str, styles: Sequence[str]) -> None:
    """CSS for each row of a list in turn. The div keeps it here: Streamlit moves a bare style out of its fragment."""
    rules = (f".st-key-{key} button:nth-child({row}) {{{style}}}" for row, style in enumerate(styles, 1))
    st.html(f"<div class='wl-row-styles'><style>{''.join(rules)}</style></div>")


def look_at(typed: str = "", cluster: str = "") -> None:
    """Fly to a word, a sum, or a cluster by its first word. With none of them, to the whole map."""
    tab().address.find, tab().address.cluster = typed, cluster
    tab().flights += 1
    choices().explore.cameras = {}


def word_buttons(
    label: str,
    key: str,
    titles: dict[str, str],
    act: Callable[[str], None] = look_at,
    label_visibility: Any = "collapsed",
) -> None:
    """A button for each word, with its title, that flies to it. `key` is for the page's style.

    A browser goes on sending the value of a widget that has gone. So each flight gets new buttons, and only those act.
    """
    flight = tab().flights
    own_key = f"buttons {key} {flight}"

    def clicked() -> None:
        if flight == tab().flights and event_of(own_key) is not None:
            act(event_of(own_key))

    st.container(key=key).pills(
        label, list(titles), format_func=titles.__getitem__, key=own_key, on_change=clicked, width="stretch",
        label_visibility=label_visibility,
    )  # fmt: skip
