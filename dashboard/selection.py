"""Which runs are being looked at. The choice lives in the URL, so a reload or a shared link shows the same."""

from contextlib import suppress

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from corpora.errors import WordlabError
from dashboard import memory
from dashboard.panels.queue_panel import queue_panel
from wordlab import api
from wordlab.display import markup
from wordlab.storage.run import ACTIVE, Run
from wordlab.studies.groups import group
from wordlab.studies.labels import labels

MOST_GROUPS_KEPT = 6  # on show, when new runs join earlier ones
SHORT_ID = 4  # letters that tell like runs apart in the picker
SEEN: set[str] = set()  # the runs that this server has listed, and so may have opened


def stored() -> list[Run]:
    """All runs that can be opened. Any that are waiting get a worker, so the queue goes on after a restart."""
    runs, st.session_state["unreadable"] = api.scan()
    api.recover(runs)
    ids = {run.id for run in runs}
    if SEEN - ids:  # some were deleted, here or by a command, and their disk space is taken while they are mapped
        SEEN.clear()
        st.cache_resource.clear()
        api.close_files()
    SEEN.update(ids)
    return runs


def chosen(runs: list[Run]) -> list[Run]:
    """Unless the user has chosen, the runs that were started last."""
    by_id = {run.id: run for run in runs}
    wanted = st.session_state.get("chosen", [])
    ids = [run_id for run_id in wanted if run_id in by_id]
    if missing := [run_id for run_id in wanted if run_id not in by_id]:
        say_missing(missing)
    chose_none = st.session_state.get("chosen") == []
    if not ids and not chose_none:
        ids = [run.id for run in runs if run.batch == runs[-1].batch]
    if runs:
        choose(ids)
    return [by_id[run_id] for run_id in ids]


def read_address() -> None:
    """Before every page. The address decides as a session starts, and after Back or Forward.

    At other times it may lag: a second click can be on its way before the browser hears what the first one chose.
    """
    in_address = st.query_params.get("runs", "").split()
    if in_address and (went_back() or "chosen" not in st.session_state):
        choose(in_address)


def went_back() -> bool:
    """Whether the page runs because of Back or Forward."""
    return getattr(get_script_run_ctx(), "is_history_navigation", False)


def drop_with_next_address(key: str) -> None:
    """Take this out of the address when the runs next change it. A change of its own would be one more step Back."""
    if context := get_script_run_ctx():
        with context.session_state.query_params() as address:
            address.discard_param_no_forward_msg(key)


def write_address() -> None:
    """After every page. Only a widget's value stays in the address through a change of page, so a hidden one has it."""
    st.session_state["runs"] = " ".join(st.session_state.get("chosen", []))
    st.text_input("Chosen runs", key="runs", bind="query-params")


def say_missing(ids: list[str]) -> None:
    unreadable = st.session_state["unreadable"]
    reasons = [unreadable.get(run_id, f"Run {run_id} is not in the store; it may have been deleted.") for run_id in ids]
    st.html(markup.problem(" ".join(["Not every chosen run is shown.", *reasons])))


def choose(ids: list[str]) -> None:
    st.session_state["chosen"] = ids


def add(runs: list[Run]) -> None:
    ids = st.session_state.get("chosen", []) + [run.id for run in runs]
    choose(list(dict.fromkeys(ids)))


def show_with_its_batch(run: Run, runs: list[Run]) -> None:
    """Unless it is chosen already, choose it and those that were started with it."""
    if run.id not in st.session_state["chosen"]:
        choose([each.id for each in runs if each.batch == run.batch])


def explore_next(run: Run) -> None:
    """Explore will show this run, for as long as it is among the chosen."""
    memory.remember("explored", run.id)


def start(planned: list[api.PlannedRun], keep_all: bool = False) -> None:
    """Start the runs and show them, beside imported vectors and the latest earlier runs on the same corpus."""
    new = api.start(planned)
    if all(run.status not in ACTIVE for run in new):
        st.toast("These runs were trained before, so here they are. For new ones, change a setting or add seeds.")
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
    runs = []
    for run_id in st.session_state.get("chosen", []):
        with suppress(WordlabError):
            runs.append(api.get(run_id))
    return runs


def imports_last(runs: list[Run]) -> list[Run]:
    """Beside runs on a text, imported vectors are only a reference."""
    return sorted(runs, key=lambda run: not run.kind.has_corpus)


def picker(runs: list[Run], shown: list[Run]) -> None:
    names = full_names(runs)
    st.session_state["picker"] = [run.id for run in shown]
    with st.popover(f"Runs: {len(shown)} of {len(runs)}", icon=":material/checklist:"):
        st.multiselect(
            "Runs to show",
            list(reversed(names)),
            format_func=names.__getitem__,
            key="picker",
            width=560,
            on_change=lambda: choose(st.session_state["picker"]),
        )


def full_names(runs: list[Run]) -> dict[str, str]:
    """By id, a name that tells each run from all the others."""
    return {run.id: full_name(run, label) for run, label in zip(runs, labels(runs, name_corpus=False), strict=True)}


def full_name(run: Run, label: str) -> str:
    parts = [run.name or label]
    if run.kind.has_corpus:
        parts.append(run.corpus.name)
    if run.kind.has_seeds:
        parts.append(f"seed {run.seed}")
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


@st.fragment(run_every=0.5)
def await_runs(drawn: list[Run]) -> None:
    runs = refreshed(drawn)
    left = sum(run.status in ACTIVE for run in runs)
    if not left:
        st.rerun()
    st.progress(sum(run.progress for run in runs) / len(runs), f"Waiting for {left} of {len(runs)} runs to finish")


def refreshed(drawn: list[Run]) -> list[Run]:
    runs = api.refresh(drawn)
    if len(runs) < len(drawn):  # one was deleted from elsewhere
        st.rerun()
    return runs
