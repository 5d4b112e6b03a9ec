"""A card for each group of runs, and their loss curves. Both are live while anything trains."""

import streamlit as st

from dashboard import selection, widgets
from dashboard.frame import guarded
from wordlab import api
from wordlab.display import charts, markup
from wordlab.storage.run import ACTIVE, RESUMABLE, Run
from wordlab.studies.groups import Group, caveats, group

TICK = 0.3  # seconds


def progress_panel(runs: list[Run]) -> None:
    live = any(run.status in ACTIVE for run in runs)
    st.fragment(panel, run_every=TICK if live else None)(runs)


@guarded()
def panel(drawn: list[Run]) -> None:
    runs = selection.refreshed(drawn)
    groups = group(runs)
    if settled(groups) != settled(group(drawn)):  # the rest of the page has something new to show
        st.rerun()
    for each in widgets.grid(groups):
        with st.container(border=True, height="stretch"):
            card(each)
    widgets.caption(*caveats(runs))

    if not any(run.kind.has_training for run in runs):
        return
    with (controls := widgets.section("Loss")):
        against = widgets.choice("Against", {"words": "By words", "seconds": "By seconds"}, "against")
    panels, why = charts.loss_panels(groups, against)
    with controls:
        widgets.chart_button("loss", *panels)
    for chart in widgets.grid(panels, 3):
        if chart["data"]["values"]:
            widgets.draw(chart)
        else:
            st.container(height=chart["height"], border=False).html(
                markup.quiet("The curve appears as training starts.")
            )
    widgets.caption(why)


def settled(groups: list[Group]) -> list[bool]:
    return [all(run.status not in ACTIVE for run in each.runs) for each in groups]


def card(shown: Group) -> None:
    st.html(markup.card(shown))
    active = [run for run in shown.runs if run.status in ACTIVE]
    stopped = [run for run in shown.runs if run.status in RESUMABLE]
    if active:
        st.button("Cancel", key=f"cancel {shown.first.id}", on_click=api.cancel, args=(active,))
    elif stopped and st.button("Resume", key=f"resume {shown.first.id}"):
        api.restart(stopped)
        st.rerun()
