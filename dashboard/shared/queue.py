"""One's own runs that train, or wait to, but are not on the page. They hold up any new one, as a visitor's do not."""

import streamlit as st

from corpora.language import plural, tr
from corpora.wording import paragraph
from dashboard.shared import access
from dashboard.shared.speaking import fragment
from wordlab import api
from wordlab.draw import markup
from wordlab.groups.groups import corpus_names, group
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run

TICK = 1  # seconds


def queue_panel(stored: list[Run], shown: list[Run]) -> None:
    own, shown_ids = filter(access.is_own, stored), {run.id for run in shown}
    with st.container():  # always there, so that what follows keeps its place on the page
        if others := [run for run in own if run.status in ACTIVE and run.id not in shown_ids]:
            other_runs(others)


@fragment(run_every=TICK)
def other_runs(drawn: list[Run]) -> None:
    active = [run for run in api.refresh(drawn) if run.status in ACTIVE]
    if not active:
        st.rerun()
    running = [run for run in active if run.status == Status.RUNNING]
    waiting = [run for run in active if run.status == Status.QUEUED]
    for run in running:
        sentence = tr(
            "Not shown here: {title} is training on {corpus}, and is {share:.0%} done.",
            title=run.name or run.title, corpus=run.corpus.name, share=run.progress,
        )  # fmt: skip
        offer_cancel(sentence, [run])
    if waiting:
        sentence = plural(
            "Not shown here: {count} run on {corpora} is waiting.",
            "Not shown here: {count} runs on {corpora} are waiting.",
            count=len(waiting), corpora=corpus_names(group(waiting)),
        )  # fmt: skip
        offer_cancel(sentence, waiting)


def offer_cancel(sentence: str, runs: list[Run]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(markup.note(paragraph(sentence, tr("Only one run trains at a time."))))
        label = plural("Cancel it", "Cancel them", count=len(runs))
        st.button(label, key=f"cancel-other {runs[0].id}", on_click=api.cancel, args=[runs])
