"""One word in every run: where it occurs, and its neighbours. The maps follow it."""

import streamlit as st

from corpora.language import tr
from dashboard.compare.maps import look_up, maps_panel
from dashboard.shared import selection, widgets
from dashboard.shared.chosen_runs import inputs_toggle, rare_words_toggle
from dashboard.shared.frame import guarded
from dashboard.shared.recutting import offer_to_keep_whole
from dashboard.shared.speaking import fragment
from dashboard.shared.state import choices, fields, tab
from dashboard.shared.state.fields import Slot
from wordlab.draw import markup
from wordlab.draw.neighbour_columns import neighbour_caption, neighbour_columns, neighbour_rows, quotations
from wordlab.features.compare.maps_words import default_word
from wordlab.features.compare.report import OnPage
from wordlab.groups.groups import Group, corpus_names
from wordlab.groups.neighbour_lists import neighbour_lists
from wordlab.storage.run import Run


@fragment()
@guarded()
def word_panel(groups: list[Group], on_page: OnPage) -> None:
    selection.refreshed([run for group in groups for run in group.runs])  # starts the page again if one is gone
    with widgets.section(tr("Neighbours")):
        on_page.word, on_page.rare_words = word_box(groups), rare_words_toggle(groups)
        on_page.include_inputs = choices().compare.include_inputs
        lists = neighbour_lists(
            groups, on_page.word, rare_words=on_page.rare_words, include_inputs=on_page.include_inputs
        )
        if any(each.query and each.query.is_arithmetic for each in lists):
            inputs_toggle()
        widgets.data_button(tr("neighbours in {texts}", texts=corpus_names(groups)), lambda: neighbour_rows(lists))
    for column in widgets.grid(neighbour_columns(lists)):
        st.html(column)
    with guarded():
        offer_to_keep_whole([run for group in groups for run in group.runs], on_page.word)
    st.html(markup.tag("div", "", markup.quiet(neighbour_caption(lists)), *quotations(lists)))
    maps_panel(lists, on_page)


def follow_text(shown: list[Run]) -> None:
    """Empty the word box when the runs are of another text than its word was typed for."""
    address, text = tab().address, selection.imports_last(shown)[0].corpus.name
    if address.text_of_word not in ("", text):
        address.word = ""
    elif address.word and not address.text_of_word:  # a link has brought it
        choices().compare.words[text] = address.word.strip()
    address.text_of_word = text


def word_box(groups: list[Group]) -> str:
    """Each text keeps its own word, which stands grey in the empty box until another is typed."""
    address, words = tab().address, choices().compare.words
    standing = words.get(address.text_of_word) or default_word(groups)
    typed = fields.text(
        tr("Word"), Slot("word", address.word, look_up), placeholder=standing, icon=":material/search:", width=260,
        label_visibility="collapsed",
    ).strip()  # fmt: skip
    tab().write_address()
    return typed or standing
