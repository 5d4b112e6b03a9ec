"""Navigation. Start it with `wordlab` or `streamlit run dashboard/app.py`."""

import streamlit as st

from corpora.language import Template
from dashboard.compare import page as compare
from dashboard.corpus import page as corpus
from dashboard.differences import page as differences
from dashboard.explore import page as explore
from dashboard.learn import page as learn
from dashboard.runs import page as runs
from dashboard.scores import page as scores
from dashboard.shared import frame
from dashboard.shared.speaking import speak
from dashboard.shifts import page as shifts

PAGES = {
    "compare": (compare, Template("Compare")),
    "explore": (explore, Template("Explore")),
    "corpus": (corpus, Template("Corpus")),
    "differences": (differences, Template("Differences")),
    "shifts": (shifts, Template("Shifts")),
    "scores": (scores, Template("Scores")),
    "runs": (runs, Template("Runs")),
    "learn": (learn, Template("Learn")),
}

st.set_page_config("Wordlab", layout="wide")  # not a message
speak()
pages = {path: st.Page(view.show, title=title(), url_path=path) for path, (view, title) in PAGES.items()}
frame.show(st.navigation(list(pages.values()), position="top"), pages)
