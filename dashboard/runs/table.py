"""The table of all stored runs. It follows those that train, and keeps its ticks when others come or go."""

from datetime import datetime
from typing import Any

import streamlit as st

from backends.baseline_settings import Baseline
from backends.names import title_of
from backends.settings import Settings
from corpora.language import Template
from corpora.options import TextOptions, options_of
from dashboard.shared import access, selection
from dashboard.shared.frame import guarded
from dashboard.shared.speaking import fragment
from dashboard.shared.state import choices, tab
from wordlab.groups import labels
from wordlab.groups.groups import hardware_of, machines
from wordlab.groups.labels import SPEAK_FOR_THEMSELVES, as_text, differing
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run

# The CSV has these headings in English, and the page has them in the reader's language.
RUN, WHOSE, CORPUS, STATUS = Template("Run"), Template("Whose"), Template("Corpus"), Template("Status")
LOSS, SPEED, SECONDS = Template("Loss"), Template("Words/s"), Template("Seconds")
HARDWARE, STARTED, ID = Template("Hardware"), Template("Started"), Template("Id")
NUMBER_FORMATS = {LOSS.text: "%.4f", SPEED.text: "%,.0f", SECONDS.text: "%.2f"}
STATUSES = {
    Status.QUEUED: Template("queued"),
    Status.RUNNING: Template("running, {share:.0%}"),
    Status.DONE: Template("done"),
    Status.DIVERGED: Template("diverged"),
    Status.CANCELLED: Template("cancelled"),
    Status.FAILED: Template("failed"),
    Status.INTERRUPTED: Template("interrupted"),
}
OPTIONS = options_of(Baseline) | options_of(Settings) | options_of(TextOptions)
HEADINGS = {
    heading.text: heading
    for heading in [RUN, WHOSE, CORPUS, STATUS, LOSS, SPEED, SECONDS, HARDWARE, STARTED, ID]
    + [option.label_template for option in OPTIONS.values()]
}
TICK = 1  # seconds


def run_table(runs: list[Run]) -> list[Run]:
    """Returns the runs that are ticked."""
    tick = selection.paced(TICK) if any(run.status in ACTIVE for run in runs) else None
    fragment(run_every=tick)(live_table)(runs)
    return [run for run in runs if run.id in ticked()]


def ticked() -> list[str]:
    """A table cannot be told which rows to tick once it is drawn, so each tab goes on from the browser's last ticks."""
    own = tab().ticked
    return choices().runs.ticked if own is None else own


@guarded()
def live_table(drawn: list[Run]) -> None:
    runs = selection.refreshed(drawn)
    before = ticked()
    ticked_rows = [row for row, run in enumerate(runs) if run.id in before]
    rows = rows_of(runs, whose_of(runs))
    event = st.dataframe(
        rows,
        column_order=list(dict.fromkeys([RUN.text, ID.text, *rows[0]])),  # the last columns may be out of sight
        hide_index=True,
        on_select="rerun",
        key=f"table {hash(tuple(run.id for run in runs))}",  # so that ticks never slide onto other runs
        selection_default={"selection": {"rows": ticked_rows}},
        placeholder="",
        column_config={heading: column(heading) for heading in rows[0]},
    )
    now = tab().ticked = [runs[row].id for row in event["selection"]["rows"]]
    if set(now) != set(before):
        choices().runs.ticked = now
    has_ended = any(old.status in ACTIVE and new.status not in ACTIVE for old, new in zip(drawn, runs, strict=True))
    if has_ended or sorted(event["selection"]["rows"]) != ticked_rows:  # what can be done with them has changed
        st.rerun()


def column(heading: str) -> Any:
    if heading in NUMBER_FORMATS:
        return st.column_config.NumberColumn(HEADINGS[heading](), format=NUMBER_FORMATS[heading])
    return st.column_config.Column(HEADINGS[heading]())


def whose_of(runs: list[Run]) -> dict[str, str]:
    """By id. Empty if all are this browser's own."""
    return {} if all(map(access.is_own, runs)) else {run.id: access.whose(run) for run in runs}


def rows_of(runs: list[Run], whose: dict[str, str]) -> list[dict[str, Any]]:
    varied = differing(runs)
    several_machines = len(machines(runs)) > 1
    rows = []
    for run in runs:
        row: dict[str, Any] = {RUN.text: run.name or run.title}
        if whose:
            row[WHOSE.text] = whose[run.id]
        row |= {CORPUS.text: run.corpus.title, STATUS.text: STATUSES[run.status](share=run.progress)}
        chosen = labels.choices(run)
        row |= {OPTIONS[name].label_template.text: cell(name, chosen.get(name)) for name in varied}
        row |= {LOSS.text: run.final_loss, SPEED.text: run.words_per_second or None}
        row[SECONDS.text] = run.train_seconds or None
        if several_machines:
            row[HARDWARE.text] = hardware_of(run) or None
        row |= {STARTED.text: f"{datetime.fromtimestamp(run.created):%Y-%m-%d %H:%M}", ID.text: run.id}
        rows.append(row)
    return rows


def cell(name: str, value: Any) -> Any:
    """Numbers stay numbers, so that their column sorts."""
    if value is None or type(value) in (int, float):
        return value
    return title_of(value) if name in SPEAK_FOR_THEMSELVES else as_text(value)
