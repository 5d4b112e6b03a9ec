"""Runs: everything in the store."""

from math import ceil

import streamlit as st

from corpora.language import plural, tr
from dashboard.runs.details import details
from dashboard.runs.table import rows_of, run_table, whose_of
from dashboard.shared import access, selection, vector_import, widgets
from dashboard.shared.frame import guarded
from dashboard.shared.speaking import spoken
from dashboard.shared.state import browser, tab
from wordlab import api
from wordlab.draw import markup
from wordlab.groups.groups import caveats
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, RESUMABLE, Run

MOST_NAMED = 12  # runs, before they are deleted
LEAST_SIZE = 100_000  # bytes that are worth a figure


def show() -> None:
    heading = st.container(horizontal=True, vertical_alignment="center")
    with st.container():  # what comes and goes is in here, so that the fields below keep their place and their text
        vector_import.import_status()
        runs = selection.stored()
        selection.chosen(runs)  # keeps the choice in the address
        unreadable()
    runs = selection.refreshed(runs)[::-1]
    with heading:
        st.title(tr("Runs"), anchor=False)
        vector_import.import_menu()
        if runs:
            whose = whose_of(runs)
            widgets.data_button("runs", lambda: rows_of(api.refresh(runs), whose))
    disk = api.disk_use(runs)
    if runs:
        listing(runs, disk.runs)
    else:
        widgets.empty_state(tr("There are no runs yet. Train some on the Compare page, or import vectors above."))
    if not access.is_owner():
        offer_the_rest()
    elif disk.unused >= LEAST_SIZE:
        offer_tidy(disk.unused)


def offer_the_rest() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.caption(
            tr("This browser is {visitor}.", visitor=access.visitor_name(browser().name)),
            tr("You see the runs that you made here, and those whose link you have opened."),
            tr("To see all runs, enter the owner's key."),
        )
        with st.popover(tr("Enter the key"), icon=":material/key:"):
            access.unlocked(tr("You need the owner's key to see all runs."))


def unreadable() -> None:
    for run_id, problem in tab().unreadable.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(markup.problem(problem))
            if st.button(tr("Delete"), key=f"delete {run_id}"):
                ask_to_delete({run_id: tr("{id}, which cannot be opened", id=run_id)})


def listing(runs: list[Run], size: int) -> None:
    # This line also keeps the table's toolbar, which pops up above it, off the heading's buttons.
    widgets.caption(
        plural(
            "{count} run and its text use {size:,.1f} MB of disk.",
            "{count:,} runs and their texts use {size:,.1f} MB of disk.",
            count=len(runs),
            size=megabytes(size),
        )
    )
    ticked = run_table(runs)
    hint = tr("Tick runs to compare or delete them. Tick just one to rename or export it.")
    widgets.caption(tr("Only the settings that differ are shown."), hint, *caveats(runs))
    if ticked:
        actions(ticked, runs)


def megabytes(size: int) -> float:
    """Rounded up to a tenth, so that a small size is not shown as zero."""
    return ceil(size / 1e5) / 10


def actions(ticked: list[Run], runs: list[Run]) -> None:
    changeable = access.changeable(ticked)
    stopped = [run for run in changeable if run.status in RESUMABLE]
    active = [run for run in changeable if run.status in ACTIVE]
    with st.container(horizontal=True, vertical_alignment="center"):
        how_many = plural("{count} run ticked", "{count:,} runs ticked", count=len(ticked))  # some may be out of sight
        st.markdown(f"**{how_many}**", width="content")
        if st.button(tr("Compare it") if len(ticked) == 1 else tr("Compare these"), type="primary"):
            selection.choose([run.id for run in reversed(ticked)])
            st.switch_page(tab().pages["compare"])
        if len(ticked) == 1 and ticked[0].status == Status.DONE and st.button(tr("Explore it")):
            selection.show_with_its_batch(ticked[0], runs[::-1])
            selection.explore_next(ticked[0])
            st.switch_page(tab().pages["explore"])
        if stopped and st.button(tr("Resume")):
            api.restart(stopped, access.visitor())
            st.rerun()
        if active:
            st.button(tr("Cancel"), on_click=api.cancel, args=[active])
        if changeable and st.button(tr("Delete"), icon=":material/delete:"):
            names = selection.full_names(runs)
            ask_to_delete({run.id: names[run.id] for run in changeable})
    if len(changeable) < len(ticked):
        widgets.caption(tr("You can cancel, resume, rename and delete only your own runs."))
    if len(ticked) == 1:
        with st.container(border=True):
            details(ticked[0])


def ask_to_delete(names: dict[str, str]) -> None:
    """`names` is by id."""
    st.dialog(tr("Delete permanently?"))(spoken(confirm_delete))(names)


@guarded()
def confirm_delete(names: dict[str, str]) -> None:
    st.write(
        plural(
            "This deletes {count} run, and its stored text unless another run uses it.",
            "This deletes {count:,} runs, and their stored texts unless other runs use them.",
            count=len(names),
        )
    )
    lines = list(names.values())[:MOST_NAMED]
    if len(names) > MOST_NAMED:
        lines.append(tr("and {count:,} more", count=len(names) - MOST_NAMED))
    st.html(markup.note("\n".join(lines)))
    if st.button(tr("Delete permanently"), type="primary"):
        api.delete(*api.still_stored(names))
        selection.choose([run_id for run_id in selection.chosen_ids() if run_id not in names])
        tab().import_outcome = None
        st.toast(plural("Deleted {count} run.", "Deleted {count:,} runs.", count=len(names)))
        st.rerun()


def offer_tidy(size: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.caption(tr("Stored texts that no run needs use {size:,.1f} MB of disk.", size=megabytes(size)))
        if st.button(tr("Remove them"), icon=":material/mop:"):
            st.dialog(tr("Remove the unused texts?"))(spoken(confirm_tidy))()


@guarded()
def confirm_tidy() -> None:
    st.write(
        tr("This removes only Wordlab's own copies, not your files. A text is read again when you next choose it.")
    )
    if st.button(tr("Remove"), type="primary"):
        api.tidy()
        st.rerun()
