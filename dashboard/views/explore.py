"""Explore: what did this run learn?"""

import numpy as np
import streamlit as st

from dashboard import memory, selection, widgets
from dashboard.panels.axes_panel import axes_panel
from dashboard.panels.map_panel import map_panel
from dashboard.panels.word_buttons import look_at
from wordlab.analysis.label_room import ems
from wordlab.display import map_cards, markup, overview
from wordlab.storage.run import ACTIVE, Run
from wordlab.studies.chosen import usable
from wordlab.studies.groups import group

PICKER_FONT, PICKER_MARGINS = 12, 50  # pixels: its letters are narrow for their size, and it has an arrow
PICKER_WIDTHS = 240, 520  # the most that leaves room for the rest of the heading at 1024 px


def show() -> None:
    st.html(f"<style>{map_cards.STYLE}</style>")
    runs = selection.stored()
    chosen = selection.refreshed(selection.chosen(runs))
    heading = st.container(horizontal=True, vertical_alignment="center", wrap=False, key="explore-heading")
    heading.title("Explore", anchor=False, width="content")
    run = explored_run(chosen)
    with heading:
        run_picker(runs, run)
    if run is None:
        return nothing_to_explore(chosen)
    with heading:
        widgets.caption(", ".join(overview.common_settings([run])))
        view = widgets.choice("View", ["Map", "Axes"], "explore view")
    if view == "Map":
        map_panel(run, seeds_of(run, runs))
    else:
        axes_panel(run, seeds_of(run, runs), runs, chosen)


def explored_run(chosen: list[Run]) -> Run | None:
    """The one that was last explored, trained or imported, if it is chosen; or else the first that has finished.

    None while that one still trains.
    """
    finished = [run for run in selection.imports_last(chosen) if run.status == "done"]
    if not finished:
        return None
    wanted = st.session_state.get("explored")
    went_back = selection.went_back()
    address_decides = went_back or "explore opened" not in st.session_state  # at other times it may lag
    st.session_state["explore opened"] = True
    if address_decides:
        wanted = st.query_params.get("run", wanted)
    if any(run.id == wanted and run.status in ACTIVE for run in chosen):
        return None
    run = next((run for run in finished if run.id == wanted), finished[0])
    linked_word = st.query_params.get("find", "")
    explore(run)
    follow_compare(run)
    if went_back or (address_decides and linked_word):
        look_at(linked_word)
    if st.query_params.get("run", finished[0].id) != run.id:
        st.query_params["run"] = run.id
    return run


def explore(run: Run) -> None:
    selection.explore_next(run)
    if st.session_state.get("explored text", run.corpus.name) != run.corpus.name:
        look_at()  # a word of the last text would only be an error here
    memory.remember("explored text", run.corpus.name)


def follow_compare(run: Run) -> None:
    """Fly to the word that was typed on Compare for this text, if that is newer than the last visit here."""
    word = st.session_state.get(f"word of {run.corpus.name}")
    if word and word != st.session_state.get(f"followed word of {run.corpus.name}"):
        look_at(memory.remember(f"followed word of {run.corpus.name}", word))


def run_picker(runs: list[Run], run: Run | None) -> None:
    finished = {each.id: each for each in reversed(runs) if each.status == "done"}
    if not finished:
        return
    names = names_of(list(finished.values()))

    def switch() -> None:
        picked = finished[st.session_state["run picker"]]
        selection.show_with_its_batch(picked, runs)
        explore(picked)

    st.session_state["run picker"] = run.id if run else None
    width = int(np.clip(PICKER_FONT * max(map(ems, names.values())) + PICKER_MARGINS, *PICKER_WIDTHS))
    st.selectbox(
        "Run", list(finished), format_func=names.__getitem__,
        key="run picker", on_change=switch, placeholder="Choose a run", label_visibility="collapsed", width=width,
    )  # fmt: skip


def names_of(runs: list[Run]) -> dict[str, str]:
    """By id. Each is told apart only from the other runs on its text, which keeps it short."""
    by_corpus: dict[str, list[Run]] = {}
    for run in runs:
        by_corpus.setdefault(run.corpus.name, []).append(run)
    return {run_id: name for kin in by_corpus.values() for run_id, name in selection.full_names(kin).items()}


def seeds_of(run: Run, runs: list[Run]) -> list[Run]:
    """It comes first, and then every finished run that differs from it only by seed, chosen or not."""
    others = [other for other in runs if other.status == "done" and other.identity == run.identity]
    found = usable(group([run, *others])[:1])
    return [run, *(other for other in found.runs if other.id != run.id)]


def nothing_to_explore(chosen: list[Run]) -> None:
    if any(run.status in ACTIVE for run in chosen):
        return selection.await_runs(chosen)
    if chosen:
        st.html(markup.left_out(usable(group(chosen)).notes))
    widgets.empty_state("This page maps a finished run. Train one on Compare, or import vectors on Runs.")
