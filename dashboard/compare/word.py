"""One word in every run: its neighbours, or the maps around it."""

from functools import partial
from typing import Any

import streamlit as st

from corpora.language import tr
from dashboard.shared import selection, widgets
from dashboard.shared.chosen_runs import inputs_toggle, rare_words_toggle
from dashboard.shared.frame import guarded
from dashboard.shared.job_panel import end_tab_job, tab_job
from dashboard.shared.recutting import offer_to_keep_whole
from dashboard.shared.saving import save_menu
from dashboard.shared.speaking import fragment
from dashboard.shared.state import choices, event_of, fields, tab
from dashboard.shared.state.choices import Address, Compare
from dashboard.shared.state.fields import Slot, slot
from wordlab.api import Job
from wordlab.draw.markup import name, quiet, tag
from wordlab.draw.neighbour_columns import neighbour_caption, neighbour_columns, neighbour_rows, quotations
from wordlab.features.compare.loss_curves import Against
from wordlab.features.compare.maps_figure import MATRIX_TITLES, ComparedMaps
from wordlab.features.compare.maps_layout import Matrix, Method
from wordlab.features.compare.maps_words import MapChoices, WordView, default_word, word_view, word_view_job
from wordlab.features.compare.report import OnPage
from wordlab.features.compare.summary import on_neighbours
from wordlab.groups.groups import Group, corpus_names
from wordlab.groups.neighbour_lists import NeighbourList
from wordlab.maths.arithmetic import split_at_commas
from wordlab.storage.run import Run
from wordlab.training.snapshots import SNAPSHOT_TIMES

MAPPED_AT_ONCE = 150  # words. A longer list takes long enough to be laid out behind the page
MOMENTS = [f"{share:.0%}" for share in SNAPSHOT_TIMES]


def on_page(groups: list[Group], kept: Compare, address: Address) -> OnPage:
    """What is chosen in every view, whichever is open."""

    def is_word(word: str) -> bool:
        return any(group.first.vectors.knows(word) for group in groups)

    can_replay = any(group.first.kind.has_training for group in groups)
    maps = MapChoices(
        method=Method.PCA if kept.method == Method.PCA else Method.TSNE,
        words=tuple(word for chunk in kept.map_words.split() for word in split_at_commas(chunk, is_word)),
        matrix=Matrix(kept.matrix) if kept.matrix in MATRIX_TITLES else Matrix.INPUT,
        snapshot=MOMENTS.index(kept.moment) if can_replay and kept.moment in MOMENTS else None,
    )
    against = Against.SECONDS if kept.against == Against.SECONDS else Against.WORDS
    word = address.word.strip() or kept.words.get(address.text_of_word, "")
    return OnPage(against, word, kept.rare_words, kept.include_inputs, maps)


def follow_text(shown: list[Run]) -> None:
    """Empty the word box when the runs are of another text than its word was typed for."""
    address, text = tab().address, selection.imports_last(shown)[0].corpus.name
    if address.text_of_word not in ("", text):
        address.word = ""
    elif address.word and not address.text_of_word:  # a link has brought it
        choices().compare.words[text] = address.word.strip()
    address.text_of_word = text


@fragment()
@guarded()
def word_panel(groups: list[Group], controls: Any, as_maps: bool) -> None:
    """`controls` is the row beside the switch of views."""
    runs = [run for group in groups for run in group.runs]
    selection.refreshed(runs)  # starts the page again if one is gone
    chosen = on_page(groups, choices().compare, tab().address)
    word, lists = chosen.word or default_word(groups), chosen.neighbour_lists(groups)
    with controls:  # each text keeps its own word, which stands grey in the empty box until another is typed
        box = Slot("word", tab().address.word, look_up)
        fields.text(tr("Word"), box, placeholder=word, icon=":material/search:", label_visibility="collapsed")
    tab().write_address()
    with st.container(), guarded():
        offer_to_keep_whole(runs, word)
    if as_maps:
        maps_view(lists, word, chosen.maps, controls)
    else:
        neighbours_view(lists, controls)


def look_up(word: str) -> None:
    address = tab().address
    address.word = word
    choices().compare.words[address.text_of_word] = word.strip()


def neighbours_view(lists: list[NeighbourList], controls: Any) -> None:
    groups = [each.group for each in lists]
    with controls:
        rare_words_toggle(groups)
        if any(each.query and each.query.is_arithmetic for each in lists):
            inputs_toggle()
        widgets.data_button(tr("neighbours in {texts}", texts=corpus_names(groups)), lambda: neighbour_rows(lists))
    st.html(tag("div", "", neighbour_caption(lists)))
    for column in widgets.grid(neighbour_columns(lists)):
        st.html(column)
    st.html(tag("div", "", *quotations(lists)))


def maps_view(lists: list[NeighbourList], word: str, wanted: MapChoices, controls: Any) -> None:
    with controls:
        map_options()
    st.html(tag("div", "wl-answer", on_neighbours(lists)))
    above_slider = st.container(gap="xsmall")
    if any(each.group.first.kind.has_training for each in lists):
        hint = tr("Move it to the left to see where the words were earlier in training.")
        fields.slider(tr("Training done"), slot(choices().compare, "moment"), [*MOMENTS, "100%"], help=hint)
    with above_slider:
        if (view := laid_out(lists, wanted)) is None:
            return
        maps = ComparedMaps(view)
        draw(maps, word)
    with controls:
        save_menu(maps.name, maps.figure)


def map_options() -> None:
    kept = choices().compare
    fields.switch(tr("Method"), slot(kept, "method"), list(Method))
    with st.popover(tr("Options"), key="map_words"):
        hint = tr("Leave this empty to let Wordlab choose the words.")
        fields.text_area(tr("Words to map"), slot(kept, "map_words"), placeholder=hint, width=340)
        fields.switch(tr("Vectors"), slot(kept, "matrix"), {key: title() for key, title in MATRIX_TITLES.items()})
        two = tr("Word2vec learns two vectors for each word. The input vector is the usual word vector.")
        st.caption(two, width=340)


def laid_out(lists: list[NeighbourList], wanted: MapChoices) -> WordView | None:
    """None while a long list is laid out."""
    if len(wanted.words) > MAPPED_AT_ONCE:
        start = partial(Job.start, word_view_job, lists, wanted)
        return tab_job("maps", (lists, wanted), start, tr("Laying out the words"))
    end_tab_job("maps")
    return word_view(lists, wanted)


def draw(maps: ComparedMaps, word: str) -> None:
    panels = list(zip(maps.view.lists, maps.subtitles(), maps.charts(), strict=True))
    for near, subtitle, chart in widgets.grid(panels, maps.across, vertical_alignment="bottom"):
        with st.container(gap="xsmall"):
            st.html(tag("div", "wl-map-title", name(near.group), quiet(subtitle)))
            key = f"map {near.group.first.id} {word}"  # a new word clears the chart's memory of the last click
            widgets.draw(chart, key=key, on_select=partial(pick, key))
    caption = tag("span", "wl-map-caption", maps.caption())
    st.html(tag("div", "", maps.legend(), quiet(caption, tr("Click a word to look it up."))))


def pick(key: str) -> None:
    for point in event_of(key)["selection"]["picked"]:
        look_up(point["word"])
