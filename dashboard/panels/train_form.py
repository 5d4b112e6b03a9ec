"""The sidebar's training settings. A field that is left empty takes the grey value that suits the corpus."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from backends.baseline_settings import Baseline
from backends.names import title_of
from backends.settings import Settings
from backends.table import BACKENDS
from corpora.errors import WordlabError
from corpora.options import options_of
from dashboard import selection, widgets
from dashboard.frame import DEMO_BACKENDS, guarded
from dashboard.panels.corpus_form import KEPT, Picked, pick_corpus
from wordlab.jobs import sweep
from wordlab.jobs.supervisor import supervisor
from wordlab.storage.store import Store
from wordlab.studies.groups import plain

OPTIONS = options_of(Settings) | {"seeds": sweep.SEEDS, "method": options_of(Baseline)["method"]}
MAIN = "dim", "window", "epochs", "lr"


@st.fragment
@guarded()
def train_form() -> None:
    if not (picked := pick_corpus()):
        return
    usual = Settings.suited(picked.corpus)
    large = usual.backend == "numba"
    given: dict[str, Any] = {"backend": pills("backend", ["numba"] if large else DEMO_BACKENDS, key=f"backend {large}")}
    supervisor(Store.default()).warm(given["backend"])
    given |= {name: pills(name, [getattr(usual, name)]) for name in ("architecture", "objective")}
    numbers, more = st.container(), st.expander("More")
    with more:
        given |= {name: pills(name, [getattr(usual, name)]) for name in ("optimizer", "device")}
    usual = Settings.suited(
        picked.corpus, **{name: given[name][0] for name in ("architecture", "optimizer") if given[name]}
    )
    with numbers:
        typed = fields(MAIN, usual)
        seeds = st.number_input("Repeat with N seeds", 1, sweep.MOST_RUNS, key="seeds", help=sweep.SEEDS.help, **KEPT)
    with more:
        typed |= fields([name for name in options_of(Settings) if name not in (*given, *MAIN)], usual)
        methods = pills("method", [])

    given = {name: values for name, values in given.items() if values or name == "backend"}
    given |= {name: parse(name, text) for name, text in typed.items() if text.strip()}
    requests = requests_of(given, methods)
    if not (count := sum(len(sweep.variants(picked.corpus, kind, seeds, each)) for kind, each in requests)):
        raise WordlabError("Choose at least one back end.")
    if st.button(f"Train {count} run{'s' * (count > 1)}", type="primary", width="stretch", key="train"):
        start(picked, seeds, requests)


def requests_of(given: dict[str, Any], methods: list[str]) -> list[tuple[Any, dict[str, Any]]]:
    requests: list[tuple[Any, dict[str, Any]]] = [(Settings, given)] if given["backend"] else []
    for method in methods:
        shared = ("seed", "dim", "window") if method == "ppmi" else ("seed", "dim")
        requests.append((Baseline, {name: given.get(name) for name in shared} | {"method": method}))
    return requests


def start(picked: Picked, seeds: int, requests: list[tuple[Any, dict[str, Any]]]) -> None:
    store = Store.default()
    selection.start(
        [job for kind, each in requests for job in sweep.plan(store, picked.source, kind, seeds, each | picked.options)]
    )
    st.rerun()


def pills(name: str, default: list[str], key: str = "") -> list[str]:
    option = OPTIONS[name]
    missing = [
        f"For {each.title}, run `{each.install}`."
        for each in BACKENDS.values()
        if name == "backend" and not each.installed
    ]
    return st.pills(
        option.label, option.choices, selection_mode="multi", default=default, key=key or name,
        format_func=title_of, help=" ".join([option.help, *missing]), **KEPT,
    )  # fmt: skip


def fields(names: Sequence[str], usual: Settings) -> dict[str, str]:
    return {
        name: st.text_input(
            OPTIONS[name].label, key=name, placeholder=plain(getattr(usual, name)),
            help=f"{OPTIONS[name].help} Several values, parted by commas, train each.", **KEPT,
        )
        for name in widgets.grid(names, 2, gap="xsmall")
    }  # fmt: skip


def parse(name: str, text: str) -> list[float]:
    try:
        return [OPTIONS[name].kind(item) for item in widgets.split_list(text) if item != ","]
    except ValueError:
        wanted = "whole numbers" if OPTIONS[name].kind is int else "numbers"
        raise WordlabError(f"{OPTIONS[name].label} is “{text}”; it takes {wanted}, parted by commas.") from None
