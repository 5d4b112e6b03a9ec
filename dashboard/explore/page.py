"""Explore: what did this run learn?"""

import numpy as np
import streamlit as st

from corpora.language import tr
from corpora.wording import with_commas
from dashboard.explore.axes import axes_panel
from dashboard.explore.card import look_at
from dashboard.explore.map import map_panel
from dashboard.explore.passages import passages_panel
from dashboard.explore.word_sets import word_sets_panel
from dashboard.shared import selection, widgets
from dashboard.shared.state import choices, fields, tab
from dashboard.shared.state.fields import Slot, slot
from wordlab.draw import markup, overview
from wordlab.draw.label_room import ems
from wordlab.features.explore import cards_html
from wordlab.groups.chosen import usable
from wordlab.groups.groups import group
from wordlab.groups.repeats import seeds_of
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run

PICKER_FONT, PICKER_MARGINS = 12, 50  # pixels: its letters are narrow for their size, and it has an arrow
PICKER_WIDTHS = 240, 520  # the most that leaves room for the rest of the heading at 1024 px


def show() -> None:
    st.html(f"<style>{cards_html.STYLE}</style>")
    runs = selection.stored()
    chosen = selection.refreshed(selection.chosen(runs))
    heading = st.container(horizontal=True, vertical_alignment="center", wrap=False, key="explore-heading")
    heading.title(tr("Explore"), anchor=False, width="content")
    chosen = chosen_or_last_finished(chosen, runs)
    run = explored_run(chosen)
    with heading:
        run_picker(runs, run)
    if run is None:
        return nothing_to_explore(chosen)
    with heading:
        widgets.caption(with_commas(overview.common_settings([run])))
        views = {"map": tr("Map"), "sets": tr("Word sets"), "axes": tr("Axes"), "passages": tr("Passages")}
        view = fields.switch(tr("View"), slot(tab().address, "view"), views)
    if view != "axes":
        tab().address.axes = ""
    if view == "map":
        map_panel(run, runs)
    elif view == "sets":
        word_sets_panel(run, runs)
    elif view == "passages":
        passages_panel(run, runs)
    else:
        axes_panel(seeds_of(run, runs), runs)


def chosen_or_last_finished(chosen: list[Run], runs: list[Run]) -> list[Run]:
    """If none of the chosen runs will ever have vectors, the last finished run joins them, and a note says why."""
    finished = [run for run in runs if run.status == Status.DONE]
    if not finished or any(run.status in (Status.DONE, *ACTIVE) for run in chosen):
        return chosen
    if chosen:
        st.html(markup.left_out(usable(group(chosen)).notes))
    selection.add([last := selection.latest(finished)])
    return [*chosen, last]


def explored_run(chosen: list[Run]) -> Run | None:
    """The one that was last explored, trained or imported, if it is chosen; or else the first that has finished.

    None while that one still trains.
    """
    finished, wanted = [run for run in selection.imports_last(chosen) if run.status == Status.DONE], tab().address.run
    if not finished or any(run.id == wanted and run.status in ACTIVE for run in chosen):
        return None
    run = next((run for run in finished if run.id == wanted), finished[0])
    explore(run)
    return run


def explore(run: Run) -> None:
    """It flies to the word that was typed on Compare for this text, if that is newer than the last visit here."""
    address, text = tab().address, run.corpus.name
    is_linked = bool(address.find) and not address.text_of_find
    if address.text_of_find not in ("", text):
        look_at()  # a word of the last text would only be an error here
    address.run, address.text_of_find = run.id, text
    word, followed = choices().compare.words.get(text), choices().explore.followed
    if word and word != followed.get(text):
        followed[text] = word
        if not is_linked:
            look_at(word)


def run_picker(runs: list[Run], run: Run | None) -> None:
    finished = {each.id: each for each in reversed(runs) if each.status == Status.DONE}
    if not finished:
        return
    names = selection.short_names(list(finished.values()))

    def switch(run_id: str | None) -> None:
        if run_id:
            selection.show_with_its_batch(finished[run_id], runs)
            selection.explore_next(finished[run_id])

    width = int(np.clip(PICKER_FONT * max(map(ems, names.values())) + PICKER_MARGINS, *PICKER_WIDTHS))
    picker = fields.select if run else fields.optional_select
    picker(
        tr("Run"), Slot("explored_run", run.id if run else None, switch), finished, format_func=names.__getitem__,
        placeholder=tr("Choose a run"), label_visibility="collapsed", width=width,
    )  # fmt: skip


def nothing_to_explore(chosen: list[Run]) -> None:
    if any(run.status in ACTIVE for run in chosen):
        return selection.await_runs(chosen)
    if chosen:
        st.html(markup.left_out(usable(group(chosen)).notes))
    widgets.empty_state(
        tr("This page needs a finished run. Train one on the Compare page, or import vectors on the Runs page.")
    )
