"""Your own task on Scores: choosing a table and its label column, and the job that scores the runs on it."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from corpora.errors import ChoiceNeeded, WordlabError
from corpora.files import File
from corpora.options import TextOptions
from dashboard import widgets
from dashboard.frame import guarded
from dashboard.memory import kept, remember
from dashboard.panels.job_bar import job_bar
from dashboard.panels.uploads import uploaded
from dashboard.saving import show_figure
from wordlab import api
from wordlab.display import task_findings
from wordlab.formats.labelled import columns_of
from wordlab.storage.run import Run
from wordlab.studies.chosen import Chosen
from wordlab.studies.task_scores import TaskScores
from wordlab.studies.trial import Trial

JOB = "task job"  # a key of the session's state
UPLOAD = "A table with a column of texts and one of labels: CSV, Excel, JSON or Parquet"
BOX_WIDTH = 320  # pixels
LARGEST_UPLOAD = 200  # MB


@dataclass(frozen=True)
class Request:
    table: list[File] | Run  # uploads, or a run that was trained on the table
    label_column: str
    text_column: str | None = None


@dataclass(frozen=True)
class Job:
    request: Request
    run_ids: frozenset[str]
    task: Any


def form(own_tables: dict[tuple[str, str], Run]) -> Request | None:
    """None until a label column is chosen."""
    is_open = bool(own_tables or st.session_state.get(f"uploads of {UPLOAD}"))
    with st.expander("Your own task: texts with labels", expanded=is_open), guarded():
        above_uploader = st.container()
        if uploads := list(uploaded(UPLOAD, max_upload_size=LARGEST_UPLOAD).values()):
            return choose_in_uploads(uploads)
        if own_tables:
            with above_uploader:
                return choose_in_corpus(own_tables)
    return None


def tables_of(runs: list[Run]) -> dict[tuple[str, str], Run]:
    """By the name of a table that one of these runs was trained on and one of its other columns: such a run."""
    found: dict[tuple[str, str], Run] = {}
    by_text = {run.corpus.text_digest: run for run in runs if run.kind.has_corpus}
    names = [run.corpus.name for run in by_text.values()]
    for run in by_text.values():
        name = run.corpus.name if names.count(run.corpus.name) == 1 else f"{run.corpus.name} of run {run.id}"
        try:
            found |= {(name, column): run for column in run.open_corpus().original.columns}
        except WordlabError:  # its corpus is gone, and the other tests do without it
            continue
    return found


def choose_in_corpus(tables: dict[tuple[str, str], Run]) -> Request | None:
    names = {f"{column} (in {table})": (table, column) for table, column in tables}
    picked = choose("Label column", list(names), "task own label")
    return Request(tables[names[picked]], names[picked][1]) if picked else None


def choose_in_uploads(uploads: list[File]) -> Request | None:
    detected, columns = columns_in(uploads[0])
    with st.container(horizontal=True):
        label_place, text_place = st.container(width=BOX_WIDTH), st.container(width=BOX_WIDTH)
    with text_place:
        text = choose("Text column", columns, "task text", detected)
    others = [column for column in columns if column != (text or detected)]
    with label_place:
        label = choose("Label column", others, "task label")
    return Request(uploads, label, text) if label and (text or detected) else None


@st.cache_resource(max_entries=4, hash_funcs={File: hash}, show_spinner="Reading the table")
def columns_in(upload: File) -> tuple[str | None, list[str]]:
    """The text column, unless the user must say which it is; and all the columns."""
    try:
        found = columns_of([upload], TextOptions())
    except ChoiceNeeded as error:
        return None, error.choices["column"]
    return found.text, [found.text, *found.others]


def choose(label: str, options: list[str], key: str, placeholder: str | None = None) -> str | None:
    """Each list of options has a choice of its own, so another table starts with none."""
    keywords = kept(f"{key} {options}")
    return st.selectbox(label, options, index=None, placeholder=placeholder or "Choose", width=BOX_WIDTH, **keywords)


def scored(chosen: Chosen, request: Request | None) -> TaskScores | None:
    """The scores; or None while they are worked out, or after a cancel or an error, which it shows."""
    job: Job | None = st.session_state.get(JOB)
    run_ids = frozenset(run.id for run in chosen.runs)
    if job and not (job.request == request and run_ids <= job.run_ids):  # a run's score is its own, so more do no harm
        forget()
        job = None
    if request is None:
        return None
    if job is None:
        task = api.start_trial(chosen.runs, request.table, request.label_column, request.text_column)
        job = remember(JOB, Job(request, run_ids, task))
    if job.task.cancelled:
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.caption("Scoring the task was cancelled.")
            st.button("Score it again", on_click=forget)
    elif not job.task.ended.is_set():
        job_bar(job.task, "Scoring the task", lambda: job.task.ended.is_set() or job.task.cancelled, "task")
    else:
        with guarded():
            return TaskScores(chosen.groups, Trial.read(job.task.result()))
        st.button("Try again", on_click=forget)
    return None


def last_scored(chosen: Chosen) -> TaskScores | None:
    """What Scores has found for these runs, if anything, for another page. It starts no job and shows nothing."""
    job: Job | None = st.session_state.get(JOB)
    if not (job and job.task.ended.is_set() and not job.task.cancelled):
        return None
    if not chosen.runs or not {run.id for run in chosen.runs} <= job.run_ids:
        return None
    try:
        return TaskScores(chosen.groups, Trial.read(job.task.result()))
    except WordlabError:  # Scores shows it
        return None


def forget() -> None:
    if job := st.session_state.get(JOB):
        job.task.cancel()
    remember(JOB, None)


def show(task: TaskScores) -> None:
    controls = widgets.section("Your task")
    st.html(task_findings.verdict(task))
    st.html(task_findings.warnings(task))
    show_figure(task_findings.task_figure(task), controls)
    st.html(task_findings.score_table(task))
