"""Which runs are being looked at. The choice lives in the URL, so a reload or a shared link shows the same."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from corpora.errors import WordlabError
from wordlab.display import markup
from wordlab.jobs import sweep
from wordlab.jobs.supervisor import supervisor
from wordlab.storage.run import ACTIVE, Run
from wordlab.storage.store import UNUSED_FOR, Store
from wordlab.studies.groups import Group, group, labels

MOST_GROUPS_KEPT = 6  # on show, when new runs join earlier ones


def stored() -> list[Run]:
    """All runs that can be opened. Any that are waiting get a worker, so the queue goes on after a restart."""
    store = Store.default()
    tidy(store)
    runs, st.session_state["unreadable"] = store.scan()
    worker = supervisor(store)
    worker.submit(run.id for run in runs if store.unattended(run) and run.id not in worker.problems)
    return runs


@st.cache_resource(ttl=UNUSED_FOR, show_spinner=False)
def tidy(store: Store) -> None:
    with suppress(OSError):  # a store that cannot be written can still be read
        store.tidy()


def chosen(runs: list[Run]) -> list[Run]:
    """Unless the user has chosen, the runs that were started last."""
    by_id = {run.id: run for run in runs}
    wanted = st.session_state.get("chosen", st.query_params.get("runs", "").split() or None)
    ids = [run_id for run_id in wanted or [] if run_id in by_id]
    if gone := len(wanted or []) - len(ids):
        st.toast(f"{gone} of the chosen runs can no longer be opened.")
    if not ids and wanted != []:
        ids = [run.id for run in runs if run.batch == runs[-1].batch]
    if runs:
        choose(ids)
    return [by_id[run_id] for run_id in ids]


def choose(ids: list[str]) -> None:
    st.session_state["chosen"] = ids
    if st.query_params.get("runs", "") != " ".join(ids):
        st.query_params["runs"] = " ".join(ids)


def add(runs: list[Run]) -> None:
    choose(list(dict.fromkeys([*st.session_state.get("chosen", []), *(run.id for run in runs)])))


def start(jobs: list[sweep.Job], keep_all: bool = False) -> None:
    """Queue the jobs and show them, beside imported vectors and the latest earlier runs on the same corpus."""
    store = Store.default()
    new = sweep.enqueue(store, jobs)
    supervisor(store).submit(run.id for run in new)
    if not keep_all:
        shown = [run for run in store.scan()[0] if run.id in st.session_state.get("chosen", [])]
        related = group(run for run in shown if run.kind == "imported" or run.corpus["name"] == new[0].corpus["name"])
        room = max(0, MOST_GROUPS_KEPT - len(group(new)))
        choose([run.id for each in related[::-1][:room][::-1] for run in each.runs])
    add(new)


def picker(runs: list[Run], shown: list[Run]) -> None:
    names = {
        run.id: " · ".join(
            [run.name or label, *[run.corpus["name"], f"seed {run.seed}"] * (run.kind != "imported"), run.id[:4]]
        )
        for run, label in zip(runs, labels(runs, name_corpus=False), strict=True)
    }
    st.session_state["picker"] = [run.id for run in shown]
    with st.popover(f"Runs: {len(shown)} of {len(runs)}", icon=":material/checklist:"):
        st.multiselect(
            "Runs to show", list(names)[::-1], format_func=names.__getitem__, key="picker", width=560,
            on_change=lambda: choose(st.session_state["picker"]),
        )  # fmt: skip


def finished(groups: list[Group]) -> list[Group]:
    """The groups with only those runs that have vectors. A damaged run is named and left out."""
    kept = []
    for each in groups:
        if runs := [run for run in each.runs if run.status == "done" and opens(run)]:
            kept.append(replace(each, runs=runs))
    return kept


def opens(run: Run) -> bool:
    try:
        return bool(run.vectors)
    except WordlabError as error:
        st.html(markup.problem(str(error)))
        return False


def page_of_results(title: str) -> list[Group] | None:
    """A heading with the run picker, and the finished groups; or None while some still train, which it waits out."""
    runs = stored()
    shown = chosen(runs)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(title, anchor=False)
        if runs:
            picker(runs, shown)
    if any(run.status in ACTIVE for run in shown):
        await_runs(shown)
        return None
    return finished(group(shown))


@st.fragment(run_every=0.5)
def await_runs(drawn: list[Run]) -> None:
    runs = refreshed(drawn)
    if not (left := sum(run.status in ACTIVE for run in runs)):
        st.rerun()
    st.progress(sum(run.progress for run in runs) / len(runs), f"Waiting for {left} of {len(runs)} runs to finish")


def refreshed(drawn: list[Run]) -> list[Run]:
    store = Store.default()
    if len(runs := store.refreshed(drawn)) < len(drawn):  # one was deleted from elsewhere
        st.rerun()
    problems = supervisor(store).problems  # failures that the store could not take
    return [
        replace(r, status="failed", message=problems[r.id]) if r.id in problems and r.status != "done" else r
        for r in runs
    ]
