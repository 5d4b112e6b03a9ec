"""From keywords, any of which may hold several values, to queued runs."""

import difflib
import secrets
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

import numpy as np

from backends.baseline_settings import Baseline
from backends.settings import Settings
from corpora.corpus import Corpus
from corpora.errors import WordlabError
from corpora.options import Option, TextOptions, only, options_of
from corpora.sources import Source, load
from wordlab.storage.manifest import CorpusFacts, Imported, Kind
from wordlab.storage.run import Run, identity_of
from wordlab.storage.store import Store

MOST_RUNS = 500
SEEDS = Option(
    "Seeds", "Repeat each run with this many seeds. Three or more show which differences are real.", int, 1, MOST_RUNS
)


@dataclass(frozen=True)
class Job:
    corpus: Corpus
    settings: Settings | Baseline
    read_seconds: float = 0.0


def plan(
    store: Store,
    source: Source,
    kind: type[Settings] | type[Baseline],
    seeds: int,
    keywords: Mapping[str, Any],
    remote: bool = False,
) -> list[Job]:
    """Every combination of the keywords, each checked, so that a sweep starts whole or not at all."""
    check_names(keywords, TextOptions, kind)
    texts = [TextOptions(**each) for each in combinations(TextOptions, keywords)]
    for name, declared in options_of(kind).items():  # a slip should not wait for the corpus to be read
        for each in combinations(kind, {name: keywords.get(name)}):
            if name in each:
                declared.checked(name, each[name] if each[name] is not True else 0)
    source = list(source) if isinstance(source, Iterator) else source
    jobs = []
    for text in texts:
        began = time.perf_counter()
        corpus = load(source, text, store.home)
        seconds = time.perf_counter() - began
        jobs += [Job(corpus, settings, seconds) for settings in variants(corpus, kind, seeds, keywords, remote)]
        check_size(len(jobs))
    return jobs


def variants(
    corpus: Corpus, kind: type[Settings] | type[Baseline], seeds: int, keywords: Mapping[str, Any], remote: bool = False
) -> list[Any]:
    """Seeds come last, so that every setting has a first result before any has a second."""
    firsts = [kind.suited(corpus, **each) for each in combinations(kind, keywords)]
    check_size(len(firsts) * SEEDS.checked("seeds", seeds))
    for settings in firsts:
        settings.check(corpus)
        if not remote:
            settings.check_machine(corpus)
    return list(dict.fromkeys(replace(first, seed=first.seed + i) for i in range(seeds) for first in firsts))


def combinations(declaration: type, keywords: Mapping[str, Any]) -> list[dict[str, Any]]:
    values = {}
    for name, value in only(declaration, keywords).items():
        several = (
            isinstance(value, list | tuple | range | set | np.ndarray)
            and options_of(declaration)[name].kind is not tuple
        )
        values[name] = list(value) if several else [value]
        if not values[name]:
            raise WordlabError(f"{name} is an empty list; give it at least one value.")
    check_size(prod(map(len, values.values())))
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def check_names(keywords: Mapping[str, Any], *declarations: type) -> None:
    known = [name for declaration in declarations for name in options_of(declaration)]
    for name in keywords.keys() - known:
        close = difflib.get_close_matches(name, known)
        raise WordlabError(f"There is no option {name}. Try: {', '.join(close or known)}.")


def check_size(runs: int) -> None:
    if runs > MOST_RUNS:
        raise WordlabError(f"That makes {runs:,} runs, and a sweep is limited to {MOST_RUNS}. Vary fewer settings.")


def enqueue(store: Store, jobs: list[Job], batch: str = "") -> list[Run]:
    """Runs that differ only by seed get one colour; each other run gets the next."""
    earlier, batch, runs = store.scan()[0], batch or secrets.token_hex(4), []
    colours = {run.identity: run.colour for run in earlier}
    for job in jobs:
        config, corpus = job.settings, CorpusFacts.of(job.corpus)
        kind, backend = (
            (Kind.TRAINED, config.backend) if isinstance(config, Settings) else (Kind.BASELINE, config.method)
        )
        colour = colours.setdefault(identity_of(config, corpus), max(colours.values(), default=-1) + 1)
        runs.append(
            store.create(
                kind=kind, backend=backend, status="queued", batch=batch, colour=colour, config=config, corpus=corpus,
                seconds={"read": job.read_seconds},
            )
        )  # fmt: skip
    return runs


def more_seeds(runs: list[Run], wanted: int) -> list[Job]:
    """The jobs that bring a group of runs up to this many seeds."""
    first, taken = runs[0], {run.seed for run in runs}
    if isinstance(settings := first.config, Imported):
        return []
    free = (seed for seed in range(1, wanted + len(runs) + 1) if seed not in taken)
    corpus = first.open_corpus()
    return [Job(corpus, replace(settings, seed=next(free))) for _ in range(wanted - len(runs))]
