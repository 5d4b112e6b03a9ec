"""Passages: a word's senses and search by meaning, by a run's vectors and by a transformer."""

from functools import partial

import streamlit as st

from corpora.language import tr
from corpora.progress import unwatched
from dashboard.shared import saving, selection, widgets
from dashboard.shared.frame import guarded
from dashboard.shared.job_panel import end_tab_job, tab_job
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import entry, slot
from wordlab import api
from wordlab.draw import markup
from wordlab.features.passages import figures
from wordlab.features.passages.reader import Question
from wordlab.features.passages.search import Hits, find_passages, is_indexed, make_index
from wordlab.features.passages.senses import Senses, find_senses
from wordlab.groups.texts import on_different_texts
from wordlab.storage.manifest import Status
from wordlab.storage.run import Run


def passages_panel(run: Run, stored: list[Run]) -> None:
    explore = choices().explore
    if not run.kind.has_corpus:
        return widgets.empty_state(tr("Imported vectors have no text. Choose a run that was trained here."))
    with st.container(horizontal=True, vertical_alignment="center"):
        modes = {"senses": tr("Senses"), "search": tr("Search")}
        if fields.switch(tr("Question"), slot(explore, "passages"), modes) == "senses":
            show, label, by_text = show_senses, tr("A word"), explore.sense_words
            hint = tr("Type a word to find its senses. For example, “bank” can be a river bank or a bank for money.")
        else:
            show, label, by_text = show_search, tr("A phrase"), explore.phrases
            hint = tr("Type a phrase to find the passages nearest in meaning.")
        box = entry(by_text, run.corpus.name, "")
        typed = fields.text(label, box, placeholder=label, icon=":material/search:", label_visibility="collapsed")
    runs = with_partner(run, stored)
    if typed.strip():
        show(runs, typed.strip())
    else:
        end_tab_job("passages")
        widgets.empty_state(hint)
    if runs[-1].is_pretrained:
        widgets.caption(tr("The transformer has already read billions of words. This text may be among them."))
    else:
        widgets.caption(tr("To add a transformer, go to Compare, open More settings and choose Transformer."))


def with_partner(run: Run, stored: list[Run]) -> list[Run]:
    """The run, and the newest on its text that is of the other sort, if there is one. The transformer's is last."""
    partners = [
        each
        for each in stored
        if each.status == Status.DONE and each.kind.has_corpus and each.is_pretrained != run.is_pretrained
        if not on_different_texts([run, each])
    ]
    return sorted([run, *partners[-1:]], key=lambda each: each.is_pretrained)


@st.cache_resource(max_entries=16, hash_funcs={Run: lambda run: str(run.folder)}, show_spinner=False)
def own_senses(run: Run, word: str) -> Senses:
    return find_senses(unwatched, run, word, run)


def show_senses(runs: list[Run], text: str) -> None:
    runs[0].vectors.find(text)  # one error for both columns
    names = selection.short_names(runs)
    for run in widgets.grid(runs, gap="large"):
        st.html(markup.tag("div", "wl-name", names[run.id]))
        with guarded():
            if run.is_pretrained:  # it needs torch, which the page's own process never imports
                start = partial(Question, find_senses, runs[0], text, run)
                found = tab_job("passages", ("senses", list(names), text), start, tr("Reading the uses"))
            else:
                found = own_senses(run, text)
            if found:
                draw_senses(found, run, names[run.id])


def draw_senses(found: Senses, run: Run, name: str) -> None:
    figure = figures.senses_figure(found, name)
    st.html(markup.tag("div", "wl-summary", found.sentence))
    clicks = widgets.draw(figure.panels[0], key=f"senses {run.id} {found.word}", on_select="rerun")
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        widgets.caption(figure.caption, tr("Each dot is one use. Click it to read its passage."))
        saving.save_menu(figure.name, lambda: figure)
    for click in clicks["selection"].get("picked") or []:
        if click["use"] in range(len(found.uses)):
            st.html(figures.use_html(found.uses[int(click["use"])]))


def show_search(runs: list[Run], text: str) -> None:
    summary = tr("Each method lists the passages that are nearest to “{text}”, with the best match first.", text=text)
    st.html(markup.tag("div", "wl-summary", summary))
    names = selection.short_names(runs)
    for run, tfidf in widgets.grid([(runs[0], True), *((run, False) for run in runs)], gap="large"):
        st.html(markup.tag("div", "wl-name", "TF-IDF" if tfidf else names[run.id]))
        with guarded():
            if found := hits_of(run, text, tfidf):
                st.html(figures.hits_html(found))


def hits_of(run: Run, text: str, tfidf: bool) -> Hits | None:
    """None while a job is at work. TF-IDF waits for the index that the next column makes."""
    if not is_indexed(run):
        key, start = f"index {run.is_pretrained}", partial(api.Job.start, make_index, run)
        made = None if tfidf else tab_job(key, run.id, start, tr("Indexing the passages"))
        if made:
            end_tab_job(key)
            st.rerun()
        return None
    if tfidf or not run.is_pretrained:
        return find_passages(unwatched, run, text, tfidf=tfidf)
    return tab_job("passages", ("search", run.id, text), lambda: Question(find_passages, run, text), tr("Searching"))
