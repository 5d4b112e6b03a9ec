"""Cutting a stored text again: to keep a word whole, or to match the run that training starts from."""

from functools import partial

import streamlit as st

from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import tr
from dashboard.shared import selection
from dashboard.shared.job_panel import end_tab_job, has_tab_job, tab_job
from wordlab import api
from wordlab.features.corpus.cutting import was_split
from wordlab.storage.run import Run

KEY = "whole"


def offer_to_keep_whole(runs: list[Run], typed: str) -> None:
    """For finished runs whose text has the typed word often enough, but in pieces."""
    first = next((run for run in runs if cached_was_split(run.corpus.key, typed, run)), None)
    if first is None:
        return
    is_asked = has_tab_job(KEY, (first.corpus.key, first.id, [typed]))
    if not is_asked and not st.button(tr("Keep it whole and train again"), icon=":material/join:"):
        return
    if corpus := cut_like(first.open_corpus(), first, [typed], KEY):
        end_tab_job(KEY)
        if len(words := corpus.original.tokenise(typed)) != 1 or words[0] not in corpus.words:
            raise WordlabError(
                tr("“{word}” cannot be kept as a word, because it is nearly always part of a longer word.", word=typed)
            )
        selection.start(api.plan_again([run for run in runs if run.corpus.key == first.corpus.key], corpus))
        st.rerun()


@st.cache_data(max_entries=100, show_spinner=False)
def cached_was_split(corpus_key: str | None, typed: str, _run: Run) -> bool:
    return was_split(_run, typed)


def cut_like(corpus: Corpus, run: Run, whole: list[str], key: str = "start") -> Corpus | None:
    """None while the text is being cut, which it shows."""
    start, title = partial(api.start_cutting_like, corpus, run, whole), tr("Cutting the text into words again")
    stored = tab_job(key, (corpus.folder.name, run.id, whole), start, title)
    again = stored.open() if stored else None
    if stored and not again:  # it has been cleared away since
        end_tab_job(key)
        st.rerun()
    return again
