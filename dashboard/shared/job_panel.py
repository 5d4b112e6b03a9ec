"""What a page shows while another process works: a bar with Cancel, and afterwards a way to start again."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from corpora.language import LANGUAGE, tr
from dashboard.shared import widgets
from dashboard.shared.speaking import fragment
from dashboard.shared.state import tab
from wordlab.api import Job

TICK = 0.2  # seconds

Result = TypeVar("Result")
Title = str | Callable[[float], str]  # a job with stages names the one at each share


def job_panel(job: Job[Result], title: Title, key: str, forget: Callable[[], None]) -> Result | None:
    """Its result, or None while there is none. Raises what the job raised. After `forget`, the page starts it anew."""
    if job.is_running:
        job_bar([job], title, key)
        return None
    if job.cancelled or job.error:
        with st.container(horizontal=True, vertical_alignment="center"):
            if job.cancelled:
                widgets.caption(tr("This step was cancelled: {step}.", step=stage_of(job, title)))
            st.button(tr("Start again"), key=f"again {key}", on_click=forget)
    return None if job.cancelled else job.result()


def tab_job(key: str, asked: object, start: Callable[[], Job[Result]], title: Title) -> Result | None:
    """As `job_panel`, for a job of this tab alone. It is replaced when something else is `asked` for."""
    if not has_tab_job(key, asked):
        end_tab_job(key)
        tab().jobs[key] = (asked, LANGUAGE.get()), start()
    return job_panel(tab().jobs[key][1], title, key, lambda: end_tab_job(key))


def has_tab_job(key: str, asked: object) -> bool:
    """One that was started in another language does not count, because its result may hold sentences."""
    return key in tab().jobs and tab().jobs[key][0] == (asked, LANGUAGE.get())


def end_tab_job(key: str) -> None:
    if key in tab().jobs:
        tab().jobs.pop(key)[1].cancel()


@fragment(run_every=TICK)
def job_bar(jobs: list[Job[Any]], title: Title, key: str) -> None:
    """It shows the first job's progress, and runs the page again as soon as any is over."""
    if not all(job.is_running for job in jobs):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            widgets.caption(tr("{step}: {share:.0%}", step=stage_of(jobs[0], title), share=jobs[0].share))
            st.progress(jobs[0].share)
        st.button(tr("Cancel"), key=f"cancel {key}", on_click=cancel, args=[jobs])


def cancel(jobs: list[Job[Any]]) -> None:
    for job in jobs:
        job.cancel()


def stage_of(job: Job[Any], title: Title) -> str:
    return title if isinstance(title, str) else title(job.share)
