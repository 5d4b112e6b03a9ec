"""One word in every run: where it occurs, and its neighbours. The maps follow it."""

import streamlit as st

from dashboard import memory, selection, widgets
from dashboard.frame import guarded
from dashboard.panels.compared_maps_panel import maps_panel
from wordlab.display import findings, markup
from wordlab.display.report import OnPage
from wordlab.storage.run import Run
from wordlab.studies.groups import Group, corpus_names
from wordlab.studies.neighbour_lists import as_rows, neighbour_lists
from wordlab.studies.word_view import default_word


@st.fragment
@guarded()
def word_panel(groups: list[Group], on_page: OnPage) -> None:
    selection.refreshed([run for group in groups for run in group.runs])  # starts the page again if one is gone
    with widgets.section("Neighbours"):
        on_page.word = word_box(groups)
        lists = neighbour_lists(groups, on_page.word)
        widgets.data_button(f"neighbours in {corpus_names(groups)}", lambda: as_rows(lists))
    for column in widgets.grid(findings.neighbour_columns(lists)):
        st.html(column)
    st.html(markup.tag("div", "", markup.quiet(findings.neighbour_caption(lists)), *findings.quotations(lists)))
    maps_panel(lists, on_page)


def follow_text(shown: list[Run]) -> None:
    """Empty the word box when the runs are of another text, unless Back or Forward has brought that text's word."""
    text = selection.imports_last(shown)[0].corpus.name
    if st.session_state.get("text of the word", text) != text and not selection.went_back():
        st.session_state["word"] = ""
        selection.drop_with_next_address("word")
    st.session_state["text of the word"] = text


def word_box(groups: list[Group]) -> str:
    """Each text keeps its own word, which stands grey in the empty box until another is typed."""
    key = f"word of {st.session_state['text of the word']}"
    standing = st.session_state.get(key) or default_word(groups)
    typed = st.text_input(
        "Word", key="word", bind="query-params", placeholder=standing, icon=":material/search:", width=260,
        label_visibility="collapsed", on_change=memory.remember, args=[key, ""],
    ).strip()  # fmt: skip
    return memory.remember(key, typed) if typed else standing
