"""Corpus: what will be trained on, before anyone waits for it."""

import streamlit as st

from backends.settings import Settings
from dashboard import widgets
from dashboard.frame import guarded
from dashboard.panels.corpus_form import pick_corpus
from wordlab.display import charts, markup
from wordlab.studies.census import Census

FIRST_SENTENCES, FIRST_TOKENS, FIRST_FILES = 6, 40, 10
SAMPLES = 0, 1e-2, 1e-3, 1e-4, 1e-5


def show() -> None:
    st.title("Corpus", anchor=False)
    with st.sidebar:
        picked = pick_corpus()
    if not picked:
        return widgets.empty_state("Choose a corpus in the sidebar to see how it is read.")
    corpus = picked.corpus
    with guarded():
        corpus.check_trainable()
    sizes = {
        "tokens": corpus.tokens,
        "words": len(corpus.words),
        "sentences": corpus.sentences,
        "documents": len(corpus.documents) - 1,
    }
    st.html(markup.figures({label: f"{size:,}" for label, size in sizes.items()}))
    facts = [key for key in ("name", "encoding", "column", "sentences") if any(key in notes for notes in corpus.files)]
    headers = ["File", *(key.capitalize() for key in facts[1:])]
    st.html(markup.table(headers, ([notes.get(key, "") for key in facts] for notes in corpus.files[:FIRST_FILES])))
    widgets.caption(f"And {len(corpus.files) - FIRST_FILES:,} more files." * (len(corpus.files) > FIRST_FILES))

    st.header("First sentences", anchor=False)
    sentences = [corpus.sentence(number) for number in range(min(FIRST_SENTENCES, corpus.sentences))]
    st.html(
        markup.tag("div", "", *(markup.tokens(s[:FIRST_TOKENS] + ["…"] * (len(s) > FIRST_TOKENS)) for s in sentences))
    )
    widgets.caption("As the trainer sees them: words below the minimum count are gone." * bool(corpus.rare))

    with (controls := widgets.section("What is trained on")):
        usual = Settings.suited(corpus).sample
        sample = st.selectbox(
            "Subsampling",
            SAMPLES,
            SAMPLES.index(usual),
            "Subsampling {:g}".format,
            label_visibility="collapsed",
            width=190,
        )
    census = Census.of(corpus, sample)
    with controls:
        widgets.data_button("counts", census.rows)
    left, right = st.columns([3, 2], gap="large")
    with left:
        widgets.draw(charts.rank_frequency(census.words, census.counts, census.kept))
        for sentence in census.sentences():
            st.html(markup.tag("div", "", sentence))
    with right:
        rows = ((row["word"], f"{row['count']:,}", f"{row['kept'] / row['count']:.0%}") for row in census.rows(12))
        st.html(markup.table(["Word", "Count", "Kept"], rows))
