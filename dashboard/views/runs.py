"""Runs: everything in the store."""

from datetime import datetime
from typing import Any

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from dashboard import selection, widgets
from dashboard.frame import guarded
from dashboard.panels.progress_panel import resume
from wordlab import api
from wordlab.display import markup
from wordlab.formats.write_vectors import FORMATS, check_writable, to_bytes
from wordlab.storage.disk import size_of
from wordlab.storage.run import RESUMABLE, Run
from wordlab.storage.store import Store
from wordlab.studies.groups import caveats, choices, differing, plain

NUMBERS = {"Loss": "%.4f", "Words/s": "compact", "Seconds": "%.2f"}


def show() -> None:
    store, runs = Store.default(), selection.stored()[::-1]
    selection.chosen(runs[::-1])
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
    if not runs:
        return widgets.empty_state("There are no runs yet. Train some on Compare, or import vectors above.")

    rows = table(runs)
    with heading:
        widgets.data_button("runs", lambda: rows)
    # The key names the rows, so a selection can never slide onto other runs when the list changes.
    picked = st.dataframe(
        rows, hide_index=True, on_select="rerun", key=f"table {hash(tuple(run.id for run in runs))}", placeholder="",
        column_config={name: st.column_config.NumberColumn(format=style) for name, style in NUMBERS.items()},
    )["selection"]["rows"]  # fmt: skip
    widgets.caption(
        f"{len(runs):,} run{'s' * (len(runs) > 1)} and the corpora use {size_of(store.home) / 1e6:,.1f} MB of disk.",
        "Only the settings that differ are shown. Tick runs to compare, rename, export or delete them.",
        *caveats(runs),
    )
    if picked:
        actions([runs[i] for i in picked])


def table(runs: list[Run]) -> list[dict[str, Any]]:
    varied = [name for name in differing(runs) if name not in ("backend", "method")]
    several_machines = len({run.environment["hardware"] for run in runs if run.environment}) > 1
    return [
        {"Run": run.name or run.title, "Corpus": run.corpus["name"], "Status": run.status}
        | {
            name: value if type(value := choices(run).get(name)) in (int, float, type(None)) else plain(value)
            for name in varied
        }
        | {"Loss": run.final_loss, "Words/s": run.words_per_second or None, "Seconds": run.train_seconds or None}
        | ({"Hardware": run.environment.get("hardware")} if several_machines else {})
        | {"Started": f"{datetime.fromtimestamp(run.created):%Y-%m-%d %H:%M}", "Id": run.id}
        for run in runs
    ]


def actions(runs: list[Run]) -> None:
    with st.container(horizontal=True):
        if st.button("Compare these", type="primary"):
            selection.choose([run.id for run in runs[::-1]])
            st.switch_page(st.session_state["home"])
        if (stopped := [run for run in runs if run.status in RESUMABLE]) and st.button("Resume"):
            resume(stopped)
        if st.button("Delete", icon=":material/delete:"):
            confirm_delete([run.id for run in runs])
    if len(runs) > 1:
        return
    run = runs[0]
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            renamer(run)
            if run.status == "done":
                exporter(run)
        timings = ", ".join(f"{stage} {seconds:.2f} s" for stage, seconds in run.seconds.items())
        widgets.caption(run.message, f"Time: {timings}." * bool(timings), run.environment.get("hardware", ""))


def renamer(run: Run) -> None:
    with (
        st.form(f"rename {run.id}", border=False, width=400),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input("Name", run.name, placeholder=run.title, max_chars=100)
        if st.form_submit_button("Rename"):
            Store.default().rename(run, name)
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
    st.write(f"This removes {len(ids)} run{'s' * (len(ids) > 1)}, and any corpus that no other run needs.")
    if st.button("Delete for good", type="primary"):
        Store.default().delete(ids)
        selection.choose([run_id for run_id in st.session_state.get("chosen", []) if run_id not in ids])
        st.rerun()


def importer() -> None:
    file: Any = None
    key = f"vectors {st.session_state.setdefault('imports', 0)}"  # a new key empties the uploader
    if upload := st.file_uploader("word2vec, GloVe, fastText .vec or npz; compressed or not", key=key):
        file = widgets.as_file(upload)
    if widgets.private() and (
        path := st.text_input("Or a path on this computer", key=f"{key} path").strip().strip('"')
    ):
        file = path
    if st.button(f"Or download {DOWNLOADS['glove'].describe()}"):
        widgets.download(file := "glove")
    if file:
        with st.spinner("Importing"):
            run = api.import_vectors(file)
        selection.add([run])
        st.session_state["imports"] += 1
        st.session_state["imported"] = (
            f"Imported {len(run.vectors):,} words from {run.title}; see them on Compare. {run.message}"
        )
        st.rerun()
