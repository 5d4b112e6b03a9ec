"""Corpus: what will be trained on, before anyone waits for it."""

from itertools import islice

import streamlit as st

from backends.settings import Settings
from corpora.encoded.corpus import Corpus
from corpora.language import tr
from dashboard.shared import setting_fields, widgets
from dashboard.shared.corpus_form import Picked, pick_corpus
from dashboard.shared.frame import guarded
from dashboard.shared.saving import show_figure
from dashboard.shared.state import browser, choices, fields, tab
from dashboard.shared.state.fields import Slot, entry, slot
from wordlab.draw import markup
from wordlab.features.corpus import cutting, findings, word_counts
from wordlab.features.corpus.word_counts import WordCounts

SENTENCES_SHOWN, WORDS_SHOWN, LEARNED_SHOWN = 6, 12, 60
PLACES = {"start": 0, "middle": 0.5, "end": 1}


def show() -> None:
    st.html(f"<style>{findings.STYLE}</style>")
    heading = st.container(horizontal=True, vertical_alignment="center")
    heading.title(tr("Corpus"), anchor=False)
    table_area = st.container(width=640)
    with st.sidebar:
        picked = pick_corpus(table_area)
    if not picked:
        if (reading := browser().readings.by_tab.get(tab())) and reading.job.is_running:
            return widgets.empty_state(tr("Your text is being read. The sidebar shows how far it has got."))
        return widgets.empty_state(tr("Choose a text in the sidebar. This page then shows how it was read."))
    with guarded():
        picked.corpus.check_trainable()
        st.html(markup.tag("div", "wl-verdict", findings.answer(picked.corpus)))
        heading.page_link(tab().pages["compare"], label=tr("Go on to train"), icon=":material/arrow_forward:")
    how_it_was_read(picked.corpus)
    learned_words(picked)
    preview(picked.corpus)
    what_is_trained_on(picked.corpus)


def how_it_was_read(corpus: Corpus) -> None:
    sizes = {
        tr("tokens"): corpus.tokens,
        tr("sentences"): corpus.sentences,
        tr("different words"): len(corpus.words) + len(corpus.rare),
        tr("words that get a vector"): len(corpus.words),
    }
    st.html(markup.figures({label: f"{size:,}" for label, size in sizes.items()}))
    st.html(findings.decisions(corpus))
    st.html(findings.changes(corpus))
    for sentence in findings.remarks(corpus):
        widgets.caption(sentence)


def learned_words(picked: Picked) -> None:
    if not (learned := learned_from(picked.corpus.folder.name, picked.corpus)):
        return
    with widgets.section(tr("Learned words")):
        if picked.options:  # a stored text is not read again
            fields.optional_select(
                tr("Word to split"), Slot("strike_out", None, picked.options.strike_out), learned, width=260,
                placeholder=tr("Split a wrong word again"), label_visibility="collapsed",
            )  # fmt: skip
        rows = [{"word": word, "count": count} for word, count in learned.items()]
        widgets.data_button(tr("learned words of {text}", text=picked.corpus.name), lambda: rows)
    widgets.caption(cutting.on_learned_words(learned))
    st.html(findings.chips(islice(learned.items(), LEARNED_SHOWN)))


@st.cache_data(max_entries=20, show_spinner=False)
def learned_from(key: str, _corpus: Corpus) -> dict[str, int]:
    return _corpus.learned


def preview(corpus: Corpus) -> None:
    with widgets.section(tr("Sample sentences")):
        titles = {"start": tr("Beginning"), "middle": tr("Middle"), "end": tr("End")}
        place = fields.switch(tr("Place in the text"), slot(choices().corpus, "place"), titles)
    last_start = max(0, corpus.sentences - SENTENCES_SHOWN)
    original, first = corpus.original, round(PLACES[place] * last_start)
    sentences = list(islice(original.sentences(first), SENTENCES_SHOWN))
    st.html(findings.preview(sentences))
    if any(token.position is None for sentence in sentences for token in sentence.tokens):
        least = corpus.options["min_count"]
        widgets.caption(tr("Grey words occur fewer than {least} times, so they are not trained on.", least=least))


def what_is_trained_on(corpus: Corpus) -> None:
    controls = widgets.section(tr("What is trained on"))
    with controls:
        sample = subsampling(corpus)
        counts = WordCounts.of(corpus, sample)
    for sentence in counts.minimum_count_effect(), counts.subsampling_effect():
        st.html(markup.tag("div", "", sentence))
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_figure(word_counts.rank_frequency(counts), controls)
    with right:
        rows = [(word, f"{count:,}", f"{kept / count:.0%}") for word, count, kept in counts.rows(WORDS_SHOWN)]
        st.html(markup.table([tr("Word"), tr("Occurrences"), tr("Share kept")], rows))


def subsampling(corpus: Corpus) -> float:
    """The rate that training would use. The field is the training form's own, so either page can change it."""
    usual = Settings.suited(corpus).sample
    typed = fields.text(
        tr("Subsampling"), entry(choices().training.typed, "sample", ""),
        placeholder=tr("Subsampling {rate:g}", rate=usual), label_visibility="collapsed", width=190,
    )  # fmt: skip
    rates = [Settings.suited(corpus, sample=rate).sample for rate in setting_fields.parse("sample", typed)] or [usual]
    if len(rates) == 1:
        return rates[0]
    shown = slot(choices().corpus, "rate_shown")
    return fields.select(
        tr("Subsampling rate to show"), shown, rates, format_func=lambda rate: tr("Showing {rate:g}", rate=rate),
        label_visibility="collapsed", width=190,
    )  # fmt: skip
