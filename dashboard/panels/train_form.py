"""The sidebar's training settings. A field that is left empty takes the grey value that suits the corpus."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import streamlit as st

from backends.baseline_settings import Baseline
from backends.defaults import defaults
from backends.names import title_of
from backends.settings import Settings, backends_to_offer
from backends.table import BACKENDS
from corpora.corpus import Corpus
from corpora.errors import WordlabError
from corpora.options import options_of
from corpora.sources import preset_name
from dashboard import selection, widgets
from dashboard.frame import guarded
from dashboard.memory import kept
from dashboard.panels.corpus_form import pick_corpus
from dashboard.panels.start_fields import start_field, subword_fields
from wordlab import api
from wordlab.formats.typed_numbers import typed_numbers
from wordlab.studies.labels import as_text
from wordlab.studies.wording import counted

OPTIONS = options_of(Settings) | {"method": options_of(Baseline)["method"]}
IN_SIGHT = "architecture", "objective", "dim", "window", "epochs", "lr"  # every other setting is under More
WITH_CHOICES = [name for name, option in options_of(Settings).items() if option.choices and name != "backend"]
NUMBERS = [name for name, option in options_of(Settings).items() if option.kind in (int, float)]


@st.fragment
@guarded()
def train_form() -> None:
    picked = pick_corpus()
    if not picked:
        return
    fields, bar = st.container(), st.container(key="train-bar", gap="xsmall")  # the bar stays in sight
    with bar, guarded():
        with fields:
            keywords = ask(picked.corpus)
        offer_training(picked.corpus, api.plan(picked.corpus, **keywords))


def offer_training(corpus: Corpus, planned: list[api.PlannedRun]) -> None:
    if not planned:
        raise WordlabError("Choose at least one back end.")
    if st.button(f"Train {counted(len(planned), 'run')}", type="primary", width="stretch", key="train"):
        selection.start(planned)
        selection.add([api.get(each.start.facts.id) for each in planned if each.start])  # to see what moves
        st.rerun()
    shown = {run.corpus.name for run in selection.on_show() if run.kind.has_corpus}
    if shown and corpus.name not in shown:
        widgets.caption(f"On {corpus.name}, which is not the text of the runs shown.")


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

    with more:
        given["start"] = start = start_field()

    if start:
        usual = replace(usual, dim=start.config.dim)
    hints = {name: as_text(getattr(usual, name)) for name in NUMBERS} | {"lr": usual_rates(corpus, given)}
    with in_sight:
        typed = number_fields([name for name in NUMBERS if name in IN_SIGHT], hints)
        seeds = st.number_input("Repeat with N seeds", 1, api.MOST_RUNS, help=api.SEEDS.help, **kept("seeds"))
    with more:
        typed |= number_fields([name for name in NUMBERS if name not in IN_SIGHT], hints)
        given |= subword_fields(corpus, start)
        methods = pills("method", [])
    given |= {name: parse(name, text) for name, text in typed.items() if text.strip()}
    return given | {"backend": backends, "seeds": seeds, "baselines": methods}


def usual_rates(corpus: Corpus, given: dict[str, Any]) -> str:
    """Each model, objective and optimiser that is chosen may bring its own."""
    names = [name for name in WITH_CHOICES if name in given]
    models = [dict(zip(names, values, strict=True)) for values in product(*(given[name] for name in names))]
    rates = [defaults(len(corpus.ids), preset_name(corpus), model)["lr"] for model in models]
    return " or ".join(map(as_text, dict.fromkeys(rates)))


def pills(name: str, default: list[str], key: str = "") -> list[str]:
    option = OPTIONS[name]
    advice = [option.help]
    if name == "backend":
        advice += [each.how_to_get for each in BACKENDS.values() if not each.installed]
    return st.pills(
        option.label,
        option.choices,
        selection_mode="multi",
        default=default,
        format_func=title_of,
        help="\n\n".join(advice),
        **kept(key or name),
    )


def number_fields(names: Sequence[str], hints: dict[str, str]) -> dict[str, str]:
    typed = {}
    for name in widgets.grid(names, 2, gap="xsmall"):
        typed[name] = st.text_input(
            OPTIONS[name].label,
            placeholder=hints[name],
            help=f"{OPTIONS[name].help} Several values, parted by commas, train each.",
            **kept(name),
        )
    return typed


def parse(name: str, text: str) -> list[float]:
    return typed_numbers(OPTIONS[name], text)
