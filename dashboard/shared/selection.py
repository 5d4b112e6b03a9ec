"""Which runs are being looked at. The choice lives in the URL, so a reload or a shared link shows the same."""

import streamlit as st

from corpora.language import tr
from corpora.wording import paragraph
from dashboard.shared import access
from dashboard.shared.queue import queue_panel
from dashboard.shared.speaking import fragment
from dashboard.shared.state import fields, tab
from dashboard.shared.state.fields import Slot
from wordlab import api
from wordlab.draw import markup
from wordlab.groups.groups import group
from wordlab.groups.labels import labels
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run

MOST_GROUPS_KEPT = 6  # on show, when new runs join earlier ones
SHORT_ID = 4  # letters that tell like runs apart in the picker
MOST_AT_FULL_PACE = 3  # browsers that watch their runs train
SEEN: set[str] = set()  # the runs that this server has listed, and so may have opened


def stored() -> list[Run]:
    """The runs that this browser may see. Any that are waiting get a worker, so the queue goes on after a restart."""
    runs, unreadable = api.scan()
    tab().unreadable = unreadable if access.is_owner() else {}
    api.recover(runs)
    ids = {run.id for run in runs}
    if SEEN - ids:  # some were deleted, here or by a command, and their disk space is taken while they are mapped
        SEEN.clear()
        st.cache_resource.clear()
        api.close_files()
    SEEN.update(ids)
    tab().busy_browsers = len({run.visitor for run in runs if run.status in ACTIVE})
    return access.visible(runs)


def paced(seconds: float) -> float:
    """How often to draw progress. A whole class at the usual pace would leave the server no time for their clicks."""
    return seconds * max(1, tab().busy_browsers / MOST_AT_FULL_PACE)


def chosen_ids() -> list[str]:
    return tab().address.runs or []


def chosen(runs: list[Run]) -> list[Run]:
    """Unless the user has chosen, the runs that they started last."""
    by_id = {run.id: run for run in runs}
    ids = [run_id for run_id in chosen_ids() if run_id in by_id]
    if missing := [run_id for run_id in chosen_ids() if run_id not in by_id]:
        say_missing(missing)
    chose_none = tab().address.runs == []
    if runs and not ids and not chose_none:
        batch = latest(runs).batch
        ids = [run.id for run in runs if run.batch == batch]
    if runs:
        choose(ids)
    return [by_id[run_id] for run_id in ids]


def latest(runs: list[Run]) -> Run:
    """One's own before somebody else's, and one that was cancelled only if there is no other."""
    return max(runs, key=lambda run: (access.is_own(run), run.status != Status.CANCELLED, run.created))


def say_missing(ids: list[str]) -> None:
    reasons = [
        tab().unreadable.get(run_id) or tr("Run {id} is not in the store. It may have been deleted.", id=run_id)
        for run_id in ids
    ]
    st.html(markup.problem(paragraph(tr("Some of the chosen runs cannot be shown."), *reasons)))


def choose(ids: list[str]) -> None:
    tab().address.runs = ids


def add(runs: list[Run]) -> None:
    choose(list(dict.fromkeys(chosen_ids() + [run.id for run in runs])))


def show_with_its_batch(run: Run, runs: list[Run]) -> None:
    """Unless it is chosen already, choose it and those that were started with it."""
    if run.id not in chosen_ids():
        choose([each.id for each in runs if each.batch == run.batch])


def explore_next(run: Run) -> None:
    """Explore will show this run, for as long as it is among the chosen."""
    tab().address.run = run.id


def start(planned: list[api.PlannedRun], keep_all: bool = False) -> None:
    """Start the runs and show them, beside imported vectors and the latest earlier runs on the same corpus."""
    new = api.start(planned, access.visitor())
    if all(run.status not in ACTIVE for run in new):
        st.toast(tr("These runs were already trained, and are shown again. For new ones, change a setting."))
    if not keep_all:
        related = group(run for run in on_show() if not run.kind.has_corpus or run.corpus.name == new[0].corpus.name)
        started = {run.identity for run in new}
        others = [each for each in related if each.first.identity not in started]
        dropped = others[: max(0, len(others) + len(started) - MOST_GROUPS_KEPT)]
        choose([run.id for each in related if each not in dropped for run in each.runs])
        explore_next(new[0])
    add(new)


def on_show() -> list[Run]:
    """The chosen runs that are still there."""
    return access.visible(api.with_ids(chosen_ids()))


def imports_last(runs: list[Run]) -> list[Run]:
    """Beside runs on a text, imported vectors are only a reference."""
    return sorted(runs, key=lambda run: not run.kind.has_corpus)


def picker(runs: list[Run], shown: list[Run]) -> None:
    names, slot = full_names(runs), Slot("runs", [run.id for run in shown], choose)
    with st.popover(tr("Runs: {shown:,} of {total:,}", shown=len(shown), total=len(runs)), icon=":material/checklist:"):
        fields.multiselect(tr("Runs to show"), slot, list(reversed(names)), format_func=names.__getitem__, width=560)


def full_names(runs: list[Run]) -> dict[str, str]:
    """By id, a name that tells each run from all the others."""
    return {run.id: full_name(run, label) for run, label in zip(runs, labels(runs, name_corpus=False), strict=True)}


def short_names(runs: list[Run]) -> dict[str, str]:
    """By id. Each is told apart only from the other runs on its text."""
    by_corpus: dict[str, list[Run]] = {}
    for run in runs:
        by_corpus.setdefault(run.corpus.name, []).append(run)
    return {run_id: name for kin in by_corpus.values() for run_id, name in full_names(kin).items()}


def full_name(run: Run, label: str) -> str:
    parts = [run.name or label]
    if run.kind.has_corpus:
        parts.append(run.corpus.title)
    if run.kind.has_seeds:
        parts.append(tr("seed {seed}", seed=run.seed))
    if not access.is_own(run):
        parts.append(access.whose(run))
    return " · ".join([*parts, run.id[:SHORT_ID]])


def page_of_runs(title: str) -> list[Run] | None:
    """A heading with the run picker, and the chosen runs; or None while some still train, which it waits out."""
    runs = stored()
    shown = refreshed(chosen(runs))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False)
        if runs:
            picker(runs, shown)
    if any(run.status in ACTIVE for run in shown):
        queue_panel(runs, shown)
        await_runs(shown)
        return None
    return shown


@fragment(run_every=0.5)
def await_runs(drawn: list[Run]) -> None:
    runs = refreshed(drawn)
    left = sum(run.status in ACTIVE for run in runs)
    if not left:
        st.rerun()
    title = tr("Waiting for {left:,} of {total:,} runs to finish", left=left, total=len(runs))
    st.progress(sum(run.progress for run in runs) / len(runs), title)


def refreshed(drawn: list[Run]) -> list[Run]:
    runs = api.refresh(drawn)
    if len(runs) < len(drawn):  # one was deleted from elsewhere
        st.rerun()
    return runs
