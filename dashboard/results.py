"""Slow results, worked out once for a set of finished runs."""

import streamlit as st

from wordlab.formats.questions import Questions
from wordlab.studies import comparison, evaluation
from wordlab.studies.groups import Group


def fingerprint(group: Group) -> str:
    return repr([group.label, group.colour, [run.folder for run in group.runs]])


@st.cache_resource(max_entries=8, hash_funcs={Group: fingerprint}, show_spinner="Comparing neighbours")
def compared(groups: list[Group]) -> comparison.Comparison:
    return comparison.compare(groups)


@st.cache_resource(
    max_entries=16,
    hash_funcs={Group: fingerprint, Questions: lambda q: hash((q.name, *q.items, *q.ratings))},
    show_spinner="Scoring",
)
def scored(groups: list[Group], sets: list[Questions]) -> list[list[evaluation.Score]]:
    return evaluation.group_scores(groups, sets)
