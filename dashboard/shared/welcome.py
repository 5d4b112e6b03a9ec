"""The first screen, for a browser that has no runs yet."""

import streamlit as st

from backends.names import title_of
from backends.table import DEMO_BACKENDS
from corpora.language import tr
from corpora.wording import listed
from dashboard.shared import access, selection, widgets
from wordlab import api
from wordlab.draw import charts


def welcome() -> None:
    st.space("large")
    st.title(tr("See how word2vec learns"), anchor=False, text_alignment="center")
    names = listed([title_of(backend) for backend in DEMO_BACKENDS])
    about = tr("Train the same small corpus on {backends}, and compare what each learns.", backends=names)
    st.markdown(about, text_alignment="center")
    centre = st.container(horizontal_alignment="center")
    if centre.button(tr("Train the demo"), type="primary", icon=":material/play_arrow:"):
        selection.start(api.plan(api.corpus("kingdom"), backend=DEMO_BACKENDS))
        st.rerun()
    st.caption(
        tr("To train on a text of your own, in any language, upload it under **Corpus** in the sidebar."),
        text_alignment="center",
    )
    if not access.is_owner():
        st.caption(
            tr("Runs belong to the browser that made them. To see all the others, enter the owner's key on **Runs**."),
            text_alignment="center",
        )
    # A first chart makes the browser fetch its chart library, which the demo's curves would otherwise wait for.
    widgets.draw(charts.chart([{"x": 0}], 1, mark={"type": "text"}, view={"stroke": None}))
