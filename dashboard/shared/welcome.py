"""The first screen, for a browser that has no runs yet: one's own text beside the demo."""

import streamlit as st

from backends.names import title_of
from backends.settings import Settings
from backends.table import DEMO_BACKENDS
from corpora.builtin.presets import PRESETS, demo_text
from corpora.language import plural, tr
from corpora.wording import listed_labels
from dashboard.shared import access, widgets
from dashboard.shared.state import choices, tab
from dashboard.shared.text_source import PASTE, PATH, UPLOAD
from dashboard.shared.train_form import draw_form, train, train_button
from dashboard.shared.uploads import uploader
from wordlab import api
from wordlab.draw import charts, markup


def welcome() -> None:
    with st.sidebar, st.container():  # as a fragment has, so that the form keeps its place when results come
        planned = draw_form()  # not as a fragment, because this screen follows the form
    with st.container(key="welcome", gap="medium"):
        st.title(tr("Turn words into vectors"), anchor=False)
        st.markdown(
            tr(
                "Wordlab trains word2vec on a text. It then shows which words are used in similar ways, and whether "
                "different ways of training really give different results."
            )
        )
        own_text, next_step = st.columns(2, border=True)
        with own_text:
            offer_upload()
        with next_step:
            if has_chosen_a_text() or tab().exercise is not None:
                offer_chosen_text(planned)
            else:
                offer_demo()
        learn = tr("New to word vectors? Learn how they work")
        st.page_link(tab().pages["learn"], label=learn, icon=":material/school:")
        if not access.is_owner():
            widgets.caption(tr("Each browser sees only its own runs. To see them all, enter the owner's key on Runs."))
    # A first chart makes the browser fetch its chart library, which the demo's curves would otherwise wait for.
    widgets.draw(charts.chart([{"x": 0}], 1, mark={"type": "text"}, view={"stroke": None}))


def has_chosen_a_text() -> bool:
    text = choices().text
    brought = {UPLOAD: text.uploads, PASTE: text.pasted.strip(), PATH: text.path.strip()}
    return bool(brought.get(text.source)) or (text.source in PRESETS and text.source != demo_text())


def offer_upload() -> None:
    def choose_uploads() -> None:
        choices().text.source = UPLOAD

    st.header(tr("Use my own text"), anchor=False)
    about = tr("Upload a novel, some articles or a table of reviews. English, Chinese and most other languages work.")
    st.markdown(about)
    uploader(tr("Your files"), choices().text.uploads, "welcome", choose_uploads, label_visibility="collapsed")
    widgets.caption(tr("To paste a text, or to choose a built-in one, use the first list in the sidebar."))


def offer_demo() -> None:
    st.header(tr("Try the demo"), anchor=False)
    names = listed_labels([title_of(backend) for backend in DEMO_BACKENDS])
    st.markdown(tr("Train a small built-in text on {backends}, and compare what each learns.", backends=names))
    if st.button(tr("Train the demo"), type="primary", icon=":material/play_arrow:", width="stretch"):
        train(api.plan(api.corpus(demo_text()), backend=DEMO_BACKENDS))
    widgets.caption(tr("It takes a few seconds, and there is nothing to set up."))


def offer_chosen_text(planned: list[api.PlannedRun] | None) -> None:
    if not planned:
        st.header(tr("Your text is not ready yet"), anchor=False)
        st.markdown(tr("The sidebar shows how far it has been read, or what you need to change."))
        return
    st.header(tr("Your text is ready"), anchor=False)
    corpus, configs = planned[0].corpus, [each.config for each in planned]
    methods = dict.fromkeys(title_of(each.backend if isinstance(each, Settings) else each.method) for each in configs)
    about = plural(
        "{corpus} has {tokens:,} tokens. Wordlab will train {count} run on it, with {backends}.",
        "{corpus} has {tokens:,} tokens. Wordlab will train {count} runs on it, with {backends}.",
        count=len(planned), corpus=corpus.name, tokens=corpus.tokens, backends=listed_labels(list(methods)),
    )  # fmt: skip
    st.html(markup.tag("div", "", about))
    train_button(tr("Train on this text"), planned, icon=":material/play_arrow:", width="stretch")
    st.page_link(tab().pages["corpus"], label=tr("First check how it was read"), icon=":material/fact_check:")
