"""A card for each group of runs, and their loss curves. Both are live while anything trains."""

import time
from collections.abc import Iterator
from itertools import count
from typing import Any

import streamlit as st

from corpora.language import tr
from corpora.wording import listed
from dashboard.shared import access, selection, widgets
from dashboard.shared.frame import guarded
from dashboard.shared.saving import save_menu
from dashboard.shared.speaking import fragment
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import slot
from wordlab import api
from wordlab.draw import markup
from wordlab.features.compare.cards import card, how_backends_differ, on_timing
from wordlab.features.compare.loss_curves import Against, loss_figure, loss_name
from wordlab.groups.groups import Group, caveats, group, losses_compare
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, RESUMABLE, Run

TICK = 0.3  # seconds
CALM = 2  # seconds before the maps are drawn again while runs still train; drawing takes the cores from them
LAST_WORDS = 200_000  # so few mostly take less than a tick
LOOK_EVERY = 0.02  # seconds, while waiting for those


def tick_for(runs: list[Run]) -> float | None:
    return selection.paced(TICK) if any(run.status in ACTIVE for run in runs) else None


def cards_panel(runs: list[Run]) -> None:
    fragment(run_every=tick_for(runs))(cards)(runs, time.monotonic(), count())


def curves_panel(runs: list[Run], controls: Any) -> None:
    if not any(run.kind.has_training for run in runs):
        return widgets.empty_state(tr("Only word2vec runs have a loss curve."))
    with controls:
        titles = {Against.WORDS: tr("By words"), Against.SECONDS: tr("By seconds")}
        against = Against(fields.switch(tr("Horizontal axis"), slot(choices().compare, "against"), titles))
        save_menu(loss_name(group(runs)), lambda: loss_figure(group(api.refresh(runs)), against))
    fragment(run_every=tick_for(runs))(curves)(runs, against)


@guarded()
def cards(drawn: list[Run], drawn_at: float, ticks: Iterator[int]) -> None:
    """Tick 0 is part of the page's own run. To start that again halfway would write the address in two steps Back."""
    runs = await_last_words(selection.refreshed(drawn)) if next(ticks) else drawn
    groups = group(runs)
    has_news = settled(groups) != settled(group(drawn))  # for the rest of the page
    if has_news and (all(settled(groups)) or time.monotonic() - drawn_at > CALM):
        st.rerun()
    for each in widgets.grid(groups):
        with st.container(border=True, height="stretch"):
            card_with_buttons(each, losses_compare(groups))
    widgets.caption(on_timing(groups), *caveats(runs))


def await_last_words(runs: list[Run]) -> list[Run]:
    """If the last run is about to end, wait up to a tick for it, so that its result need not wait for the next tick."""
    deadline = time.monotonic() + TICK
    while about_to_end(runs) and time.monotonic() < deadline:
        time.sleep(LOOK_EVERY)
        runs = selection.refreshed(runs)
    return runs


def about_to_end(runs: list[Run]) -> bool:
    active = [run for run in runs if run.status in ACTIVE]
    if len(active) != 1 or active[0].status != Status.RUNNING:
        return False
    return 0 < active[0].total_words * (1 - active[0].progress) < LAST_WORDS


def settled(groups: list[Group]) -> list[bool]:
    return [all(run.status not in ACTIVE for run in each.runs) for each in groups]


def card_with_buttons(shown: Group, with_loss: bool) -> None:
    st.html(card(shown, with_loss))
    if whose := [access.whose(run) for run in shown.runs if not access.is_own(run)]:
        widgets.caption(tr("Made by {people}.", people=listed(list(dict.fromkeys(whose)))))
    active = [run for run in access.changeable(shown.runs) if run.status in ACTIVE]
    stopped = [run for run in access.changeable(shown.runs) if run.status in RESUMABLE]
    if not active and not stopped:
        return
    with st.container(horizontal=True):
        if active:
            st.button(tr("Cancel"), key=f"cancel {shown.first.id}", on_click=api.cancel, args=(active,))
        if stopped and st.button(tr("Resume"), key=f"resume {shown.first.id}"):
            api.restart(stopped, access.visitor())
            st.rerun()


@guarded()
def curves(drawn: list[Run], against: Against) -> None:
    groups = group(selection.refreshed(drawn))
    figure, backends = loss_figure(groups, against), how_backends_differ(groups)
    if backends and len(figure.panels) == 1:
        charts, words = st.columns([5, 2], gap="medium", vertical_alignment="center")
    else:
        charts, words = st.container(), st.container()
    with charts:
        for chart in widgets.grid(figure.panels, figure.across):
            if chart["data"]["values"]:
                widgets.draw(chart)
            else:
                placeholder = st.container(height=chart["height"], border=False)
                placeholder.html(markup.quiet(tr("The curve will appear when training starts.")))
        widgets.caption(figure.caption)
    for line in backends:
        words.html(line)
