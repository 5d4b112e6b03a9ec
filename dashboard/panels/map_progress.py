"""Waiting for a map, which is laid out in another process."""

import streamlit as st

from dashboard import widgets
from wordlab import api
from wordlab.display import markup
from wordlab.storage.run import Run
from wordlab.studies.map_job import MapJob
from wordlab.studies.run_map import WordMap

TICK = 0.2  # seconds


@st.cache_resource(
    max_entries=8, hash_funcs={Run: lambda run: str(run.folder)}, show_spinner=False,
    validate=lambda job: not job.failure_was_raised,
)  # fmt: skip
def job_of(run: Run) -> MapJob:
    """All tabs share it, and it goes on through a reload."""
    return api.start_map(run)


def map_progress(job: MapJob, shown: WordMap | None) -> None:
    if not job.cancelled:
        return progress_bar(job, shown)
    widgets.caption(f"The map of {len(job.words):,} words was cancelled.")
    st.button("Lay it out", on_click=job_of.clear, args=[job.run])


@st.fragment(run_every=TICK)
def progress_bar(job: MapJob, shown: WordMap | None) -> None:
    if not job.running or (shown is None and job.preview and not job.preview.running):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, width="content"):
        st.html(markup.quiet(f"Laying out {len(job.words):,} words"), width="content")
        st.progress(job.share, width=90)
        st.button("Cancel", key="cancel map", type="tertiary", on_click=job.cancel)
