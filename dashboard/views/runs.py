"""Runs: everything in the store."""

from datetime import datetime
from typing import Any

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.errors import WordlabError
from corpora.files import File
from dashboard import owner, selection, widgets
from dashboard.frame import guarded
from wordlab import api
from wordlab.display import markup
from wordlab.formats.write_vectors import FORMATS, check_writable, to_bytes
from wordlab.storage.run import RESUMABLE, Run
from wordlab.studies.groups import caveats
from wordlab.studies.labels import as_text, choices, differing
from wordlab.studies.wording import counted

NUMBERS = {"Loss": "%.4f", "Words/s": "compact", "Seconds": "%.2f"}


def show() -> None:
    runs = selection.stored()
    selection.chosen(runs)  # keeps the choice in the address
    runs = selection.refreshed(runs)[::-1]
    with (heading := st.container(horizontal=True, vertical_alignment="center")):
        st.title("Runs", anchor=False)
        with st.popover("Import vectors", icon=":material/upload:"), st.container(width=420), guarded():
            importer()
    if message := st.session_state.pop("imported", ""):
        st.html(markup.note(message))
    for run_id, problem in st.session_state["unreadable"].items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(markup.problem(problem))
            if st.button("Delete", key=f"delete {run_id}"):
                confirm_delete([run_id])
    disk = api.disk_use(runs)
    if runs:
        listing(runs, heading, disk.runs)
    else:
        widgets.empty_state("There are no runs yet. Train some on Compare, or import vectors above.")
    if disk.unused:
        offer_tidy(disk.unused)


def listing(runs: list[Run], heading: Any, size: int) -> None:
    rows = table(runs)
    with heading:
        widgets.data_button("runs", lambda: rows)
    event = st.dataframe(
        rows,
        hide_index=True,
        on_select="rerun",
        key=f"table {hash(tuple(run.id for run in runs))}",  # so that ticks never slide onto other runs
        placeholder="",
        column_config={name: st.column_config.NumberColumn(format=style) for name, style in NUMBERS.items()},
    )
    widgets.caption(
        f"{counted(len(runs), 'run')} and the corpora use {size / 1e6:,.1f} MB of disk.",
        "Only the settings that differ are shown. Tick runs to compare, rename, export or delete them.",
        *caveats(runs),
    )
    if ticked := event["selection"]["rows"]:
        actions([runs[row] for row in ticked])


def offer_tidy(size: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        widgets.caption(f"Texts that were read, and that no run needs, use {size / 1e6:,.1f} MB of disk.")
        if st.button("Clear them", icon=":material/mop:"):
            confirm_tidy()


@st.dialog("Clear the unused texts?")
@guarded()
def confirm_tidy() -> None:
    st.write("This removes only Wordlab's encoded copies. A text is read again when it is next chosen.")
    if owner.may_change_runs("Clearing") and st.button("Clear", type="primary"):
        api.tidy()
        st.rerun()


def table(runs: list[Run]) -> list[dict[str, Any]]:
    varied = differing(runs)
    several_machines = len({run.environment["hardware"] for run in runs if run.environment}) > 1
    rows = []
    for run in runs:
        row: dict[str, Any] = {"Run": run.name or run.title, "Corpus": run.corpus.name, "Status": run.status}
        chosen = choices(run)
        row |= {name: cell(chosen.get(name)) for name in varied}
        row |= {"Loss": run.final_loss, "Words/s": run.words_per_second or None, "Seconds": run.train_seconds or None}
        if several_machines:
            row["Hardware"] = run.environment.get("hardware")
        row |= {"Started": f"{datetime.fromtimestamp(run.created):%Y-%m-%d %H:%M}", "Id": run.id}
        rows.append(row)
    return rows


def cell(value: Any) -> Any:
    """Numbers stay numbers, so that their column sorts."""
    if value is None or type(value) in (int, float):
        return value
    return as_text(value)


def actions(runs: list[Run]) -> None:
    stopped = [run for run in runs if run.status in RESUMABLE]
    with st.container(horizontal=True):
        if st.button("Compare these", type="primary"):
            selection.choose([run.id for run in reversed(runs)])
            st.switch_page(st.session_state["home"])
        if stopped and st.button("Resume"):
            api.restart(stopped)
            st.rerun()
        if st.button("Delete", icon=":material/delete:"):
            confirm_delete([run.id for run in runs])
    if len(runs) == 1:
        with st.container(border=True):
            details(runs[0])


def details(run: Run) -> None:
    may_rename = owner.may_change_runs("Renaming")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if may_rename:
            renamer(run)
        if run.status == "done":
            exporter(run)
    notes = [run.message]
    if run.seconds:
        timings = ", ".join(f"{stage} {seconds:.2f} s" for stage, seconds in run.seconds.items())
        notes.append(f"Time: {timings}.")
    if hardware := run.environment.get("hardware"):
        notes.append(f"{hardware}.")
    if kernel := run.environment.get("kernel"):
        notes.append(f"Kernel: {kernel}.")
    widgets.caption(*notes)


def renamer(run: Run) -> None:
    with (
        st.form(f"rename {run.id}", border=False, width=400),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input("Name", run.name, placeholder=run.title, max_chars=100)
        if st.form_submit_button("Rename"):
            api.rename(run, name)
            st.rerun()


def exporter(run: Run) -> None:
    format = st.selectbox("Format", list(FORMATS), width=200, help="projector is two tables for TensorBoard, zipped.")
    check_writable(run.vectors, format)
    suffix = ".zip" if format == "projector" else FORMATS[format]
    st.download_button(
        "Download vectors", lambda: to_bytes(run.vectors, format), f"vectors-{run.id}{suffix}", on_click="ignore",
        icon=":material/download:",
    )  # fmt: skip


@st.dialog("Delete for good?")
@guarded()
def confirm_delete(ids: list[str]) -> None:
    st.write(f"This removes {counted(len(ids), 'run')}, and each corpus that is left with no run.")
    if owner.may_change_runs("Deleting") and st.button("Delete for good", type="primary"):
        api.delete(*ids)
        selection.choose([run_id for run_id in st.session_state.get("chosen", []) if run_id not in ids])
        st.rerun()


def importer() -> None:
    key = f"vectors {st.session_state.setdefault('imports', 0)}"  # a new key empties the uploader
    uploads = st.file_uploader(
        "word2vec, GloVe, fastText, npz, CSV or the Projector's two files; compressed or not",
        accept_multiple_files=True,
        key=key,
    )
    file: Any
    file, metadata = vectors_and_metadata([widgets.as_file(upload) for upload in uploads])
    if path := widgets.path_field("Or a path on this computer", f"{key} path"):
        file, metadata = path, None
    if st.button(f"Or download {DOWNLOADS['glove'].describe()}"):
        file, metadata = "glove", None
        widgets.download(file)
    if not file:
        return
    with st.spinner("Importing"):
        run = api.import_vectors(file, metadata)
    selection.add([run])
    st.session_state["imports"] += 1
    st.session_state["imported"] = (
        f"Imported {len(run.vectors):,} words from {run.title}; see them on Compare. {run.message}"
    )
    st.rerun()


def vectors_and_metadata(files: list[File]) -> tuple[File | None, File | None]:
    if len(files) < 2:
        return next(iter(files), None), None
    metadata = [file for file in files if "meta" in file.name.lower()]
    if len(files) > 2 or len(metadata) != 1:
        raise WordlabError("Import one file at a time; or the Projector's two, with “meta” in the name of the words.")
    (vectors,) = (file for file in files if file not in metadata)
    return vectors, metadata[0]
