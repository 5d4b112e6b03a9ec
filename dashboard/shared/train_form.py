"""The sidebar's training settings. A field that is left empty takes the grey value that suits the corpus."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import streamlit as st

from backends.baseline_settings import TRANSFORMER, Baseline
from backends.defaults import defaults
from backends.names import title_of
from backends.settings import Settings, backends_to_offer
from backends.table import BACKENDS
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import plural, tr
from corpora.options import options_of
from corpora.sources import preset_name
from corpora.wording import one_of, paragraph
from dashboard.shared import model_fields, selection, widgets
from dashboard.shared.corpus_form import pick_corpus
from dashboard.shared.frame import guarded
from dashboard.shared.recutting import cut_like
from dashboard.shared.speaking import fragment
from dashboard.shared.start_fields import SEVERAL, start_field, subword_fields
from dashboard.shared.state import choices, fields, tab
from dashboard.shared.state.fields import entry, slot
from wordlab import api
from wordlab.formats.typed_numbers import typed_numbers
from wordlab.groups.labels import as_text

OPTIONS = options_of(Settings) | {"method": options_of(Baseline)["method"]}
IN_SIGHT = "architecture", "objective", "dim", "window", "epochs", "lr"  # every other setting is under More
WITH_CHOICES = [name for name, option in options_of(Settings).items() if option.choices and name != "backend"]
NUMBERS = [name for name, option in options_of(Settings).items() if option.kind in (int, float)]


@fragment()
@guarded()
def train_form() -> None:
    train_as_it_was_shown()
    tab().has_edits = False
    picked = pick_corpus()
    if not picked:
        return
    settings, bar = st.container(), st.container(key="train-bar", gap="xsmall")  # the bar stays in sight
    with bar, guarded():
        with settings:
            keywords = ask(picked.corpus)
        if "model" in keywords and not model_fields.is_ready(keywords["model"]):
            return
        start = keywords["start"]
        is_cut_alike = not (start and api.lacks_words_of(picked.corpus, start))
        if corpus := picked.corpus if is_cut_alike else cut_like(picked.corpus, start, []):
            offer_training(corpus, api.plan(corpus, **keywords))


def offer_training(corpus: Corpus, planned: list[api.PlannedRun]) -> None:
    if not planned:
        raise WordlabError(tr("Choose at least one back end."))
    title = plural("Train {count} run", "Train {count} runs", count=len(planned))
    if st.button(title, type="primary", width="stretch", key="train", on_click=note_press, args=[planned]):
        train(planned)
    shown = {run.corpus.name for run in selection.on_show() if run.kind.has_corpus}
    if shown and corpus.name not in shown:
        widgets.caption(tr("This trains on {corpus}, which is not the text of the runs shown.", corpus=corpus.name))


def train(planned: list[api.PlannedRun]) -> None:
    selection.start(planned)
    selection.add(api.with_ids([each.start.facts.id for each in planned if each.start]))  # to see what moves
    st.rerun()


def note_press(planned: list[api.PlannedRun]) -> None:
    tab().pressed = planned if tab().is_behind else None


def train_as_it_was_shown() -> None:
    """Another tab may have changed the form since this one drew it. Train then stands for what was drawn here."""
    pressed, tab().pressed = tab().pressed, None
    if pressed and tab().has_edits:
        st.toast(tr("Another tab has changed this form too. Check it, and press Train again."))
        st.rerun()
    if pressed:
        train(pressed)


def ask(corpus: Corpus) -> dict[str, Any]:
    """Draw the fields, and return what was chosen in them as keywords for `api.plan`."""
    offered = backends_to_offer(corpus)
    backends = pills("backend", offered, key=f"backend {offered}")
    api.warm(backends)
    in_sight, more = st.container(), st.expander(tr("More"))

    given: dict[str, Any] = {}
    usual = Settings.suited(corpus)
    for name in WITH_CHOICES:
        with in_sight if name in IN_SIGHT else more:
            if values := pills(name, [getattr(usual, name)]):
                given[name] = values

    with more:
        given["start"] = start = start_field()

    if start and not start.is_pretrained:
        usual = replace(usual, dim=start.config.dim)
    hints = {name: as_text(getattr(usual, name)) for name in NUMBERS} | {"lr": usual_rates(corpus, given)}
    with in_sight:
        typed = number_fields([name for name in NUMBERS if name in IN_SIGHT], hints)
        seeds = fields.number(
            tr("Repeat with N seeds"),
            slot(choices().training, "seeds"),
            min_value=1,
            max_value=api.MOST_RUNS,
            help=api.SEEDS.help,
        )
        resample = OPTIONS["resample"]
        if fields.checkbox(resample.label, slot(choices().training, "resample"), help=resample.help):
            given["resample"] = True
    with more:
        typed |= number_fields([name for name in NUMBERS if name not in IN_SIGHT], hints)
        given |= subword_fields(corpus, start)
        methods = pills("method", [])
        if TRANSFORMER in methods:
            given["model"] = model_fields.model_field(corpus)
    given |= {name: parse(name, text) for name, text in typed.items() if text.strip()}
    return given | {"backend": backends, "seeds": seeds, "baselines": methods}


def usual_rates(corpus: Corpus, given: dict[str, Any]) -> str:
    """Each model, objective and optimiser that is chosen may bring its own."""
    names = [name for name in WITH_CHOICES if name in given]
    models = [dict(zip(names, values, strict=True)) for values in product(*(given[name] for name in names))]
    rates = [defaults(len(corpus.ids), preset_name(corpus), model)["lr"] for model in models]
    return one_of([as_text(rate) for rate in dict.fromkeys(rates)])


def pills(name: str, default: list[str], key: str = "") -> list[str]:
    option = OPTIONS[name]
    advice = [option.help]
    if name == "backend":
        advice += [each.how_to_get for each in BACKENDS.values() if not each.installed]
    picked = entry(choices().training.picked, key or name, default)
    return fields.pills(option.label, picked, option.choices, format_func=title_of, help="\n\n".join(advice))


def number_fields(names: Sequence[str], hints: dict[str, str]) -> dict[str, str]:
    typed = {}
    for name in widgets.grid(names, 2, gap="xsmall"):
        typed[name] = fields.text(
            OPTIONS[name].label,
            entry(choices().training.typed, name, ""),
            placeholder=hints[name],
            help=paragraph(OPTIONS[name].help, SEVERAL),
        )
    return typed


def parse(name: str, text: str) -> list[float]:
    return typed_numbers(OPTIONS[name], text)
