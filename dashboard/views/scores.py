"""Scores: which run is better?"""

import streamlit as st

from dashboard import results, selection, widgets
from dashboard.frame import guarded
from wordlab.display import charts, markup
from wordlab.formats.questions import Questions, read_analogies, read_pairs
from wordlab.studies.evaluation import FEWEST_ITEMS, Score, questions_for
from wordlab.studies.groups import Group, caveats, choices, differing

EXAMPLE = "man", "king", "woman"


def show() -> None:
    if (groups := selection.page_of_results("Scores")) is None:
        return
    if not groups:
        return widgets.empty_state("This page needs a finished run. Train one on Compare, or choose one above.")
    runs = [run for group in groups for run in group.runs]
    table = st.container()
    scores = results.scored(groups, own_questions() + questions_for(runs))
    with table:
        st.html(markup.score_table(groups, scores))
        widgets.caption(
            "Word pairs give the rank correlation with people's ratings, and analogies the share solved,",
            "each with its 95% interval. All runs get the same items: those whose words they all have.",
            f"A score needs {FEWEST_ITEMS} of them.",
        )
    plots(groups, scores)
    analogy_box(groups)


def own_questions() -> list[Questions]:
    found = []
    with st.expander("Your own test files, in any language"):
        kinds = {
            "Word pairs: two words and a rating a line": read_pairs,
            "Analogies: four words a line": read_analogies,
        }
        for label in widgets.grid(list(kinds)):
            for upload in st.file_uploader(label, accept_multiple_files=True, max_upload_size=50):
                with guarded():
                    found.append(kinds[label](widgets.as_file(upload)))
    return found


def plots(groups: list[Group], scores: list[list[Score]]) -> None:
    usable = [i for i, score in enumerate(scores[0]) if score.score is not None]
    made = [group.first for group in groups if group.first.kind != "imported"]
    if not usable or not made:
        return
    with (controls := widgets.section("Quality against cost and settings")):
        test = st.selectbox(
            "Test", usable, format_func=lambda i: scores[0][i].name, label_visibility="collapsed", width=220
        )
    varied = [name for name in differing(made) if name not in ("seed", "backend", "method")]
    drawn = [charts.score_against(groups, [row[test] for row in scores], setting) for setting in [None, *varied]]
    with controls:
        rows = [
            {"run": group.label, "seconds": group.train_seconds} | choices(group.first) | score.to_dict()
            for group, row in zip(groups, scores, strict=True)
            for score in row
        ]
        widgets.data_button("scores", lambda: rows)
    for chart in widgets.grid(drawn, 2, gap="large"):
        widgets.draw(chart)
    widgets.caption(*caveats([run for group in groups for run in group.runs]))


@st.fragment
@guarded()
def analogy_box(groups: list[Group]) -> None:
    st.header("Try an analogy", anchor=False)
    known = all(word in group.first.vectors for word in EXAMPLE for group in groups)
    words = []
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, example, link in zip("abc", EXAMPLE, ("is to", "as", "is to ?"), strict=True):
            typed = st.text_input(
                label, placeholder=example if known else label, label_visibility="collapsed", width=150
            )
            words.append(typed.strip() or example * known)
            st.markdown(link, width="content")
    if all(words):
        for column in widgets.grid(markup.neighbour_columns(groups, *words)[0]):
            st.html(column)
