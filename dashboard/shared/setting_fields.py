"""The training form's settings. Only what is being compared is in sight, and the rest is under More settings.

A field that is left empty takes its grey value, which suits the corpus.
"""

from dataclasses import replace
from itertools import product
from typing import Any

import streamlit as st

from backends.baseline_settings import TRANSFORMER, Baseline
from backends.defaults import defaults
from backends.names import title_of
from backends.ngrams import suitable_lengths
from backends.settings import LONG, Settings
from backends.table import ARCHITECTURES, BACKENDS, DEMO_BACKENDS, fastest_for
from corpora.encoded.corpus import Corpus
from corpora.language import Template, tr
from corpora.options import options_of
from corpora.sources import preset_name
from corpora.wording import one_of, paragraph, with_commas
from dashboard.shared import model_fields, selection, widgets
from dashboard.shared.state import choices, fields, tab
from dashboard.shared.state.fields import entry, slot
from wordlab import api
from wordlab.draw import overview
from wordlab.formats.typed_numbers import typed_numbers
from wordlab.groups.labels import as_text
from wordlab.maths.arithmetic import COMMA
from wordlab.storage.manifest import Status
from wordlab.storage.run import Run

OPTIONS = options_of(Settings) | {"method": options_of(Baseline)["method"]}
WITH_CHOICES = [name for name, option in options_of(Settings).items() if option.choices and name != "backend"]
NUMBERS = [name for name, option in options_of(Settings).items() if option.kind in (int, float)]
WORTH_COMPARING = "window", "dim", "epochs", "lr", "negative", "sample"
GOALS = {
    "nothing": Template("Nothing: I just want good vectors"),
    "backends": Template("Back ends"),
    "models": Template("Models"),
    "setting": Template("Values of one setting"),
}
SEVERAL = Template("To compare several values, separate them with commas.")


def ask_for_settings(corpus: Corpus) -> dict[str, Any]:
    """Draw the fields, and return what was chosen in them as keywords for `api.plan`."""
    goal, usual = ask_for_goal(corpus), Settings.suited(corpus)
    in_sight, more = st.container(), more_settings(goal)
    numbers_area, backends_area = more.container(), (in_sight if goal == "backends" else more).container()

    given: dict[str, Any] = {}
    with in_sight:
        if goal == "models":
            given = compared_models()
        elif goal == "setting":
            given = compared_values(usual)
    with more:
        given |= {name: pills(name, [getattr(usual, name)]) for name in WITH_CHOICES if name not in given}
        if "method" not in given:
            given["method"] = pills("method", [])
        start = start_field()
        given |= subword_fields(corpus, start)
    methods = given.pop("method")
    given = {name: values for name, values in given.items() if values != []}

    with backends_area:
        offered = DEMO_BACKENDS if goal == "backends" else [fastest_for(models_in(given))]
        backends = pills("backend", offered, key=f"backend {offered}")
        api.warm(backends)
    with more if goal == "nothing" else in_sight:
        box = slot(choices().training, "plain_seeds" if goal == "nothing" else "seeds")
        seeds = fields.number(tr("Number of seeds"), box, min_value=1, max_value=api.MOST_RUNS, help=api.SEEDS.help)
    with more:
        option = OPTIONS["resample"]
        given["resample"] = fields.checkbox(option.label, slot(choices().training, "resample"), help=option.help)
    if TRANSFORMER in methods:
        with in_sight:
            given["model"] = model_fields.model_field(corpus)
    if start and not start.is_pretrained:
        usual = replace(usual, dim=start.config.dim)
    with numbers_area:
        hints = {name: as_text(getattr(usual, name)) for name in NUMBERS} | {"lr": usual_rates(corpus, given)}
        given |= number_fields({name: hint for name, hint in hints.items() if name not in given})
    return given | {"backend": backends, "seeds": seeds, "baselines": methods, "start": start}


def ask_for_goal(corpus: Corpus) -> str:
    """Until one is chosen, a short built-in text compares back ends as the demo does, and any other text nothing."""
    is_like_the_demo = preset_name(corpus) is not None and len(corpus.ids) < LONG
    titles = {goal: title() for goal, title in GOALS.items()}
    box = slot(choices().training, "goal")
    return fields.radio(tr("What do you want to compare?"), box, titles, "backends" if is_like_the_demo else "nothing")


def more_settings(goal: str) -> Any:
    """It opens by itself if something in it was changed earlier, so that no run is trained with hidden settings."""
    training = choices().training
    was_picked = any(training.picked.get(name) for name in [*WITH_CHOICES, "method"])
    was_typed = any(training.typed.values()) or (goal == "nothing" and training.plain_seeds > 1)
    if was_picked or was_typed or training.start or training.resample or any(training.subwords.values()):
        tab().has_more_settings = True
    return st.expander(tr("More settings"), expanded=tab().has_more_settings)


def compared_models() -> dict[str, Any]:
    first = {"architecture": list(ARCHITECTURES), "objective": [Settings.objective], "method": []}
    return {name: pills(name, default, key=f"compared {name}") for name, default in first.items()}


def compared_values(usual: Settings) -> dict[str, Any]:
    training = choices().training
    name = fields.select(
        tr("Setting"), slot(training, "compared"), WORTH_COMPARING, format_func=lambda name: OPTIONS[name].label
    )
    option, middle = OPTIONS[name], getattr(usual, name)
    suggested = [1e-4, 1e-3, 1e-2] if name == "sample" else [option.kind(middle * times) for times in (0.5, 1, 2)]
    typed = fields.text(
        tr("Values to compare"), entry(training.values, name, ""), placeholder=", ".join(map(as_text, suggested)),
        help=paragraph(option.help, SEVERAL()),
    )  # fmt: skip
    return {name: parse(name, typed) or suggested}


def models_in(given: dict[str, Any]) -> list[dict[str, Any]]:
    """Every combination of the models, objectives, optimisers and devices that are chosen."""
    names = [name for name in WITH_CHOICES if name in given]
    return [dict(zip(names, values, strict=True)) for values in product(*(given[name] for name in names))]


def usual_rates(corpus: Corpus, given: dict[str, Any]) -> str:
    """Each model may bring its own."""
    rates = [defaults(len(corpus.ids), preset_name(corpus), model)["lr"] for model in models_in(given)]
    return one_of([as_text(rate) for rate in dict.fromkeys(rates)])


def pills(name: str, default: list[str], key: str = "") -> list[str]:
    option = OPTIONS[name]
    advice = [option.help]
    if name == "backend":
        advice += [each.how_to_get for each in BACKENDS.values() if not each.installed]
    picked = entry(choices().training.picked, key or name, default)
    return fields.pills(option.label, picked, option.choices, format_func=title_of, help="\n\n".join(advice))


def number_fields(hints: dict[str, str]) -> dict[str, list[float]]:
    """All are drawn before any is read, so that a mistake in one does not hide the others."""
    typed = {name: text_field(name, hint) for name, hint in hints.items()}
    return {name: parse(name, text) for name, text in typed.items() if text.strip()}


def parse(name: str, text: str) -> list[float]:
    return typed_numbers(OPTIONS[name], text)


def text_field(name: str, hint: str) -> str:
    option, box = OPTIONS[name], entry(choices().training.typed, name, "")
    return fields.text(option.label, box, placeholder=hint, help=paragraph(option.help, SEVERAL()))


def start_field() -> Run | None:
    training, option = choices().training, OPTIONS["start"]
    finished = {run.id: run for run in reversed(selection.stored()) if run.status == Status.DONE}
    if training.start and training.start not in finished:
        training.start = None
        st.toast(tr("The run to start from was deleted, so new runs start from random vectors."))
    names = selection.short_names(list(finished.values()))
    chosen = fields.optional_select(
        option.label, slot(training, "start"), finished, format_func=names.__getitem__,
        placeholder=tr("Random vectors"), help=paragraph(option.help, tr("You can import vectors on the Runs page.")),
    )  # fmt: skip
    if not chosen:
        return None
    settings = with_commas(overview.common_settings([finished[chosen]]))
    widgets.caption(tr("{run} has these settings: {settings}.", run=names[chosen], settings=settings))
    return finished[chosen]


def subword_fields(corpus: Corpus, start: Run | None) -> dict[str, Any]:
    """A start that has subwords brings them along."""
    inherited = start.settings.get("ngrams") if start else None
    option = OPTIONS["subwords"]
    box = entry(choices().training.subwords, start.id if start else "", inherited is not None)
    if not fields.checkbox(option.label, box, help=option.help):
        return {"subwords": False}
    typed = text_field("ngrams", inherited or suitable_lengths(corpus))
    return {"subwords": True, "ngrams": [each for each in COMMA.split("".join(typed.split())) if each]}
