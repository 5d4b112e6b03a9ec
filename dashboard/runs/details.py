"""One run on Runs: its name, its vectors as a file, and where its time went."""

from collections.abc import Iterator

import streamlit as st

from corpora.language import Template, tr
from corpora.wording import with_commas
from dashboard.runs import recipe
from dashboard.shared import access, widgets
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import slot
from wordlab import api
from wordlab.formats.fasttext import Training
from wordlab.formats.write_vectors import SUFFIXES, check_writable, formats_for, to_bytes
from wordlab.groups.groups import hardware_of
from wordlab.storage.manifest import Status
from wordlab.storage.run import Run

STAGES = {
    "read": Template("reading the text {seconds:.2f} s"),
    "prepare": Template("preparing {seconds:.2f} s"),
    "train": Template("training {seconds:.2f} s"),
    "score": Template("measuring the loss {seconds:.2f} s"),
}


def details(run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if access.changeable([run]):
            renamer(run)
        if run.status == Status.DONE:
            exporter(run)
    widgets.caption(run.message, *notes_on_training(run))
    recipe.show(run)


def notes_on_training(run: Run) -> Iterator[str]:
    if timings := [STAGES[stage](seconds=seconds) for stage, seconds in run.seconds.items() if stage in STAGES]:
        yield tr("Time: {timings}.", timings=with_commas(timings))
    if hardware := hardware_of(run):
        yield tr("Hardware: {hardware}.", hardware=hardware)
    if (threads := run.environment.get("threads")) and threads < run.training.threads:
        yield tr(
            "It used {used} of the {asked} threads that you asked for, because more would not be faster.",
            used=threads,
            asked=run.training.threads,
        )
    if kernel := run.environment.get("kernel"):
        yield tr("Kernel: {kernel}.", kernel=kernel)


def renamer(run: Run) -> None:
    with (
        st.form(f"rename {run.id}", border=False, width=400),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input(tr("Name"), run.name, placeholder=run.title, max_chars=100, key=f"name {run.id}")
        if st.form_submit_button(tr("Rename")):
            api.rename(run, name)
            st.rerun()


def exporter(run: Run) -> None:
    hint = tr(
        "The projector format is a zip file with two tables for TensorBoard. Only the fasttext format keeps subwords."
    )
    format = fields.select(tr("Format"), slot(choices().runs, "format"), formats_for(run.vectors), width=200, help=hint)
    check_writable(run.vectors, format)
    suffix = ".zip" if format == "projector" else SUFFIXES[format]
    stem = run.name or f"{run.title} {run.corpus.name} {run.id}"
    name = widgets.file_name(stem, suffix)
    st.download_button(
        tr("Download vectors"), lambda: to_bytes(run.vectors, format, Training.of(run)), name,
        on_click="ignore", icon=":material/download:",
    )  # fmt: skip
