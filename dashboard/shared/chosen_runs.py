"""What the pages that judge runs have in common: the chosen runs, and a button for the seeds that they lack."""

import streamlit as st

from corpora.language import plural, tr
from dashboard.shared import selection
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import slot
from wordlab import api
from wordlab.draw import markup
from wordlab.groups.chosen import Chosen, usable
from wordlab.groups.groups import Group, group
from wordlab.storage.run import Run


def page_heading(title: str) -> Chosen | None:
    """The title, the run picker, and the chosen runs that are left out. None while some still train."""
    if (runs := selection.page_of_runs(title)) is None:
        return None
    chosen = usable(group(runs))
    if chosen.left_out:
        st.html(markup.left_out(chosen.notes))
    return chosen


def offer_seeds(wanted: list[tuple[list[Run], int]]) -> None:
    """`wanted` holds groups of runs, each with the number of seeds that it should have."""
    jobs = [job for runs, seeds in wanted for job in api.missing_seeds(runs, seeds)]
    label = plural("Train the {count} missing run", "Train the {count} missing runs", count=len(jobs))
    if jobs and st.button(label, type="primary"):
        selection.start(jobs, keep_all=True)
        st.rerun()


def offer_resamples(run: Run, stored: list[Run], key: str) -> None:
    """A button for the resamples that this run lacks, if it can have any."""
    planned = api.missing_resamples(run, stored)
    label = plural("Train {count} resample", "Train {count} resamples", count=len(planned))
    why = tr(
        "Different seeds show only how much training varies by chance. Each resample trains on a random draw of the "
        "documents, so resamples also show how much a result depends on a few of them."
    )
    if planned and st.button(label, key=f"resamples {key}", help=why):
        selection.start(planned, keep_all=True)
        st.rerun()


def rare_words_toggle(groups: list[Group]) -> bool:
    """Whether to list rare words as neighbours too. It is drawn only if some of these runs have such words."""
    if all(each.first.vectors.least_trusted == 1 for each in groups):
        return False
    why = tr("Also list words that occur only a few times. Such a word can be near another by accident.")
    return fields.toggle(tr("Rare words"), slot(choices().compare, "rare_words"), help=why)


def inputs_toggle() -> bool:
    why = tr("The nearest word to a sum is often one of its own words, so these are usually left out.")
    return fields.toggle(tr("Include the words of the sum"), slot(choices().compare, "include_inputs"), help=why)
