"""The sidebar's training settings. A field that is left empty takes the grey value that suits the corpus."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from backends.baseline_settings import Baseline
from backends.names import title_of
from backends.settings import Settings, backends_to_offer
from backends.table import BACKENDS
from corpora.corpus import Corpus
from corpora.errors import WordlabError
from corpora.options import options_of
from dashboard import selection, widgets
from dashboard.frame import guarded
from dashboard.panels.corpus_form import KEPT, pick_corpus
from wordlab import api
from wordlab.studies.labels import as_text
from wordlab.studies.wording import counted

OPTIONS = options_of(Settings) | {"method": options_of(Baseline)["method"]}
IN_SIGHT = "architecture", "objective", "dim", "window", "epochs", "lr"  # every other setting is under More
WITH_CHOICES = [name for name, option in options_of(Settings).items() if option.choices and name != "backend"]
NUMBERS = [name for name, option in options_of(Settings).items() if not option.choices]


@st.fragment
@guarded()
def train_form() -> None:
    picked = pick_corpus()
    if not picked:
        return
    planned = api.plan(picked.corpus, **ask(picked.corpus))
    if not planned:
        raise WordlabError("Choose at least one back end.")
    if st.button(f"Train {counted(len(planned), 'run')}", type="primary", width="stretch", key="train"):
        selection.start(planned)
        st.rerun()


def ask(corpus: Corpus) -> dict[str, Any]:
    """Draw the fields, and return what was chosen in them as keywords for `api.plan`."""
    offered = backends_to_offer(corpus)
    backends = pills("backend", offered, key=f"backend {offered}")
    api.warm(backends)
    in_sight, more = st.container(), st.expander("More")

    given: dict[str, Any] = {}
    usual = Settings.suited(corpus)
    for name in WITH_CHOICES:
        with in_sight if name in IN_SIGHT else more:
            if values := pills(name, [getattr(usual, name)]):
                given[name] = values

    # The rate that suits depends on the model and the optimiser.
    usual = Settings.suited(corpus, **{name: given[name][0] for name in ("architecture", "optimizer") if name in given})
    with in_sight:
        typed = number_fields([name for name in NUMBERS if name in IN_SIGHT], usual)
        seeds = st.number_input("Repeat with N seeds", 1, api.MOST_RUNS, key="seeds", help=api.SEEDS.help, **KEPT)
    with more:
        typed |= number_fields([name for name in NUMBERS if name not in IN_SIGHT], usual)
        methods = pills("method", [])
    given |= {name: parse(name, text) for name, text in typed.items() if text.strip()}
    return given | {"backend": backends, "seeds": seeds, "baselines": methods}


def pills(name: str, default: list[str], key: str = "") -> list[str]:
    option = OPTIONS[name]
    advice = [option.help]
    if name == "backend":
        advice += [f"For {each.title}, run `{each.install}`." for each in BACKENDS.values() if not each.installed]
    return st.pills(
        option.label,
        option.choices,
        selection_mode="multi",
        default=default,
        key=key or name,
        format_func=title_of,
        help=" ".join(advice),
        **KEPT,
    )


def number_fields(names: Sequence[str], usual: Settings) -> dict[str, str]:
    typed = {}
    for name in widgets.grid(names, 2, gap="xsmall"):
        typed[name] = st.text_input(
            OPTIONS[name].label,
            key=name,
            placeholder=as_text(getattr(usual, name)),
            help=f"{OPTIONS[name].help} Several values, parted by commas, train each.",
            **KEPT,
        )
    return typed


def parse(name: str, text: str) -> list[float]:
    try:
        return [OPTIONS[name].kind(item) for item in widgets.split_list(text) if item != ","]
    except ValueError:
        wanted = "whole numbers" if OPTIONS[name].kind is int else "numbers"
        raise WordlabError(f"{OPTIONS[name].label} is “{text}”; it takes {wanted}, parted by commas.") from None
