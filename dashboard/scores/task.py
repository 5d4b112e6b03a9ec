"""Your own task on Scores: choosing a table and its label column, and the job that scores the runs on it."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from corpora.errors import ChoiceNeeded, WordlabError
from corpora.files import File
from corpora.language import Template, tr
from corpora.options import TextOptions
from corpora.wording import first_few, listed
from dashboard.shared import widgets
from dashboard.shared.frame import guarded
from dashboard.shared.job_panel import end_tab_job, job_panel, tab_job
from dashboard.shared.results import column_kinds
from dashboard.shared.saving import show_figure
from dashboard.shared.speaking import cached
from dashboard.shared.state import browser, choices, fields, tab
from dashboard.shared.state.browser import Scoring, TaskRequest
from dashboard.shared.state.fields import Slot, entry, slot
from dashboard.shared.uploads import uploaded
from wordlab.features.corpus.column_kinds import CELLS_JUDGED, Kind, kind_of
from wordlab.features.scores import findings
from wordlab.features.scores.classifier import classifier_code, start_classifying
from wordlab.features.scores.entry import start_trial
from wordlab.features.scores.task_scores import TaskScores
from wordlab.formats.labelled import columns_of
from wordlab.groups.chosen import Chosen
from wordlab.storage.run import Run

BOX_WIDTH = 320  # pixels
LARGEST_UPLOAD = 200  # MB
UNFIT_NAMED = 6


class Column(NamedTuple):
    """Of a table that a run was trained on."""

    table: str
    name: str
    kind: Kind
    run: Run


def form(own_columns: list[Column]) -> TaskRequest | None:
    """None until a label column is chosen."""
    tables = choices().scores.tables
    is_open = bool(tables) or has_labels(own_columns)
    with st.expander(tr("Your own task: classify labelled texts"), expanded=is_open), guarded():
        request = choose_in_corpus(own_columns) if own_columns and not tables else None
        is_second_way = has_labels(own_columns) and not tables
        what = tr("Upload a table with a column of texts and a column of labels: CSV, Excel, JSON or Parquet.")
        widgets.caption(tr("Or upload another table of texts and labels.") if is_second_way else what)
        uploads = uploaded(what, tables, max_upload_size=LARGEST_UPLOAD, label_visibility="collapsed")
        return choose_in_uploads(uploads) if uploads else request
    return None


def columns_of_runs(runs: list[Run]) -> list[Column]:
    """Those beside the text, in each table that one of these runs was trained on."""
    found = []
    by_text = {run.corpus.text_digest: run for run in runs if run.kind.has_corpus}
    names = [run.corpus.name for run in by_text.values()]
    for run in by_text.values():
        table = run.corpus.name if names.count(run.corpus.name) == 1 else f"{run.corpus.name} · {run.id}"
        try:
            found += [Column(table, name, kind, run) for name, kind in column_kinds(run.open_corpus()).items()]
        except WordlabError:  # its corpus is gone, and the other tests do without it
            continue
    return found


def has_labels(columns: list[Column]) -> bool:
    return any(column.kind == "classes" for column in columns)


def choose_in_corpus(columns: list[Column]) -> TaskRequest | None:
    named = {f"{column.name} ({column.table})": column for column in columns if column.kind == "classes"}
    picked = choose(tr("Label column"), list(named), own_label(list(named))) if named else None
    name_unfit([column.name for column in columns if column.kind != "classes"])
    return TaskRequest(named[picked].run, named[picked].name) if picked else None


def own_label(names: list[str]) -> Slot[str | None]:
    """Each column keeps what was picked while it was on offer, so the pick stays as other tables come and go."""
    kept = choices().scores.columns
    picked = next((name for name in names if kept.get(name) == name), None)
    return Slot("own_label", picked, lambda new: kept.update(dict.fromkeys(names, new)))


def choose_in_uploads(uploads: list[File]) -> TaskRequest | None:
    """The picks are kept by the table's columns, so another table starts with none."""
    detected, columns, _ = columns_in(uploads[0], None)
    kept = choices().scores.columns
    with st.container(horizontal=True):
        label_place, text_place = st.container(width=BOX_WIDTH), st.container(width=BOX_WIDTH)
    with text_place:
        text = choose(tr("Text column"), columns, entry(kept, f"text {columns}", None), detected)
    *_, unfit = columns_in(uploads[0], text)
    offered = [column for column in columns if column not in (text or detected, *unfit)]
    with label_place:
        label = choose(tr("Label column"), offered, entry(kept, f"label {columns}", None))
    name_unfit(unfit)
    return TaskRequest(uploads, label, text) if label and (text or detected) else None


def name_unfit(columns: list[str]) -> None:
    if columns:
        named = tr("These columns cannot be labels: {columns}.", columns=first_few(columns, UNFIT_NAMED))
        widgets.caption(named, tr("A label column has only a few different values, and no dates."))


@cached(Template("Reading the table"), max_entries=4, hash_funcs={File: hash})
def columns_in(upload: File, text: str | None) -> tuple[str | None, list[str], list[str]]:
    """The text column, unless the user must say which it is; all the columns; and those that cannot be labels."""
    try:
        found = columns_of([upload], TextOptions(column=text), CELLS_JUDGED)
    except ChoiceNeeded as error:
        return None, error.choices["column"], []
    unfit = [name for name, cells in found.others.items() if kind_of(cells) != "classes"]
    return found.text, [found.text, *found.others], unfit


def choose(label: str, options: list[str], picked: Slot[str | None], placeholder: str | None = None) -> str | None:
    return fields.optional_select(label, picked, options, placeholder=placeholder or tr("Choose"), width=BOX_WIDTH)


def scored(chosen: Chosen, request: TaskRequest | None) -> TaskScores | None:
    """The scores; or None while they are worked out, or after a cancel or an error, which it shows."""
    scorings, scoring = browser().scorings, None
    if request:
        scoring = scorings.find(lambda each: task_of(each.request) == task_of(request) and covers(each, chosen))
        if scoring is None:
            job = start_trial(chosen.runs, request.table, request.label_column, request.text_column)
            scoring = Scoring(request, frozenset(run.id for run in chosen.runs), job)
    if unwanted := scorings.wait_for(tab(), scoring):
        unwanted.job.cancel()
    with guarded():
        if scoring and (
            trial := job_panel(scoring.job, tr("Scoring the task"), "task", partial(scorings.forget, scoring))
        ):
            return TaskScores(chosen.groups, trial)
    return None


def task_of(request: TaskRequest) -> object:
    """Any run that was trained on a table can stand for it, so the task stays the same when that run is unticked."""
    table = request.table
    if isinstance(table, Run):
        return table.corpus.text_digest or table.corpus.key, request.label_column
    return request


def covers(job: Scoring, chosen: Chosen) -> bool:
    """A run's score is its own, so more runs do no harm."""
    return {run.id for run in chosen.runs} <= job.run_ids


def last_scored(chosen: Chosen) -> TaskScores | None:
    """What Scores has found for these runs, if anything, for another page. It starts no job and shows nothing."""
    scorings = browser().scorings
    scoring = scorings.by_tab.get(tab()) or scorings.find(lambda each: covers(each, chosen))
    if chosen.runs and scoring and covers(scoring, chosen) and scoring.job.value:
        return TaskScores(chosen.groups, scoring.job.value)
    return None


def is_being_scored() -> bool:
    scoring = browser().scorings.by_tab.get(tab())
    return scoring is not None and scoring.job.is_running


def show(task: TaskScores, request: TaskRequest, unbeaten: list[str]) -> None:
    controls = widgets.section(tr("Your task"))
    st.html(findings.task_verdict(task))
    show_figure(findings.task_figure(task), controls)
    st.html(findings.task_table(task, unbeaten))
    classifier_panel(task, request)


def classifier_panel(task: TaskScores, request: TaskRequest) -> None:
    """The most accurate is offered first. A group classifies by its first run."""
    runs = [*(group.first for group in task.groups), None]  # None for TF-IDF
    scores = [*task.scores[: len(task.groups)], task.scores[-2]]
    ranked = sorted(zip(scores, runs, strict=True), key=lambda each: (-(each[0].score or 0), bool(each[1])))
    titles = {run.id if run else "tfidf": f"{score.name} ({score.score:.1%})" for score, run in ranked}
    with widgets.section(tr("Classify new texts")):
        box = slot(choices().scores, "classifier")
        picked = fields.select(
            tr("Classifier"), box, titles, format_func=titles.get, label_visibility="collapsed", width=BOX_WIDTH
        )
    run = next((run for run in runs if run and run.id == picked), None)
    typed = fields.text_area(tr("New texts, one on each line"), slot(choices().scores, "new_texts"))
    labels = request.table
    if texts := [line.strip() for line in typed.splitlines() if line.strip()]:
        asked = texts, run, labels, request.label_column, request.text_column
        with guarded():
            if found := tab_job("classify", asked, lambda: start_classifying(*asked), tr("Training the classifier")):
                st.html(findings.prediction_table(task, found))
    else:
        end_tab_job("classify")
    code = classifier_code(run.id if run else None, labels, task.trial.column, request.text_column)
    st.code(code, "python", wrap_lines=True)
    where = tr("Run this code in the Python where Wordlab is installed.")
    if not isinstance(labels, Run):
        files = listed([file.name for file in labels])
        where = tr("Run this code in the Python where Wordlab is installed, from the folder with {files}.", files=files)
    fits = tr(
        "It trains a scikit-learn pipeline on all {texts:,} texts. joblib.dump can save it.", texts=task.trial.texts
    )
    widgets.caption(where, fits)
