"""Word sets: how alike some chosen words are, in one run or several."""

from contextlib import suppress
from functools import partial

import streamlit as st

from corpora.encoded.names import likely_names
from corpora.errors import WordlabError
from corpora.language import tr
from corpora.sources import preset_of
from dashboard.explore.card import resamples_panel
from dashboard.explore.map import best_map
from dashboard.shared import saving, selection, uploads, widgets
from dashboard.shared.frame import guarded
from dashboard.shared.speaking import cached
from dashboard.shared.state import browser, choices, fields
from dashboard.shared.state.fields import Slot, entry, slot
from wordlab.draw import markup
from wordlab.features.explore.entry import words_in
from wordlab.features.explore.word_set_figures import CHARTS, groups_html, set_figure
from wordlab.features.explore.word_sets import MOST_GROUPS, WordSet, word_sets
from wordlab.maths.arithmetic import split_items, split_phrases
from wordlab.storage.manifest import Status
from wordlab.storage.run import Run

FIRST_WORDS = 20  # of a cluster or of the names. Their heat map has room for its numbers
MOST_BESIDE = 3  # runs

tables_of = cached(max_entries=8, hash_funcs={Run: lambda run: (str(run.folder), run.status, run.name)})(word_sets)


def word_sets_panel(run: Run, stored: list[Run]) -> None:
    with st.container(horizontal=True, gap="large", wrap=False):
        form, results = st.container(width=280), st.container()
    with form:
        words = word_form(run)
        groups = fields.optional_number(
            tr("Number of groups"), slot(choices().explore, "groups"), min_value=1, max_value=MOST_GROUPS,
            placeholder=tr("Automatic"),
        )  # fmt: skip
        beside = runs_beside(run, stored)
        resamples_panel(run, stored)
    with results, guarded():
        if not words:
            return widgets.empty_state(tr("Type two or more words to see how alike they are."))
        show_results(tables_of([run, *beside], stored, words, groups))


def word_form(run: Run) -> list[str]:
    """A file, a cluster or the names fill the box, where the list can then be changed."""
    names, box = names_in(run), st.container()
    usual = names[:FIRST_WORDS] or preset_of(run.corpus.preset).map_words[::3]
    typed = entry(choices().explore.word_sets, run.corpus.name, ", ".join(usual))
    starts: dict[str, list[str]] = {tr("Likely names in the text"): names} if names else {}
    if shown := best_map(run):
        starts |= {cluster.name: cluster.words for cluster in shown.clusters if cluster.is_clear}

    def start_from(name: str | None) -> None:
        if name:
            typed.write(", ".join(starts[name][:FIRST_WORDS]))

    label = tr("Or take the first {words} words of a list", words=FIRST_WORDS)
    fields.optional_select(label, Slot("start_from", None, start_from), starts, placeholder=tr("Choose a list"))
    files = choices().explore.word_files
    uploads.uploader(tr("Or upload a list"), files)
    if files:
        with guarded():
            try:
                uploaded = [word for each in files for word in words_in(browser().file_of(each), run.vectors)]
                typed.write("\n".join(uploaded))
            finally:
                uploads.remove(files, list(files))
            st.rerun()
    with box:
        text = fields.text_area(tr("Your words"), typed, height=170, placeholder=tr("Put commas between the words"))
        if names and text == ", ".join(usual):
            widgets.caption(tr("These frequent words look like names. This is a guess, so please check them."))
    words = split_phrases(text, run.vectors.knows)
    return words if len(words) > 1 else split_items(text, run.vectors.knows)  # two words with a space are a pair here


@st.cache_resource(max_entries=8, hash_funcs={Run: lambda run: run.corpus.key}, show_spinner=False)
def names_in(run: Run) -> list[str]:
    with suppress(WordlabError):  # vectors are of use without a corpus
        return likely_names(run.open_corpus())
    return []


def runs_beside(run: Run, stored: list[Run]) -> list[Run]:
    others = {each.id: each for each in reversed(stored) if each.status == Status.DONE and each.id != run.id}
    if not others:
        return []
    names = selection.short_names([run, *others.values()])
    picked = fields.multiselect(
        tr("Compare with other runs"), slot(choices().explore, "beside"), list(others), format_func=names.__getitem__,
        max_selections=MOST_BESIDE, placeholder=tr("Choose a run"),
    )  # fmt: skip
    return [others[run_id] for run_id in picked]


def show_results(tables: list[WordSet]) -> None:
    for table in widgets.grid(tables, 2):
        if len(tables) > 1:
            st.html(markup.tag("div", "wl-name", table.label))
        st.html(markup.tag("div", "wl-verdict" if len(tables) == 1 else "wl-summary", table.sentence))
        if table.notes:
            st.html(markup.tag("div", "wl-note wl-set-notes", *(markup.tag("div", "", note) for note in table.notes)))
        if len(table.groups) > 1:
            st.html(groups_html(table, tables[0]))
    for kind in CHARTS.values():
        figure = set_figure(tables, kind)
        with widgets.section(kind.title()):
            saving.save_menu(figure.name, partial(set_figure, tables, kind, to_save=True))
        for panel in widgets.grid(figure.panels, figure.across):
            widgets.draw(panel)
        widgets.caption(figure.caption)
