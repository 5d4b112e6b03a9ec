"""From keywords, any of which may hold several values, to queued runs."""

import difflib
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count, islice, product
from math import prod
from typing import Any

import numpy as np

from backends.baseline_settings import EXACT_METHODS, TRANSFORMER, Baseline
from backends.ngrams import Lengths
from backends.settings import FEWEST_DOCUMENTS, Settings
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.options import Option, TextOptions, given_options, options_of
from corpora.sources import Source
from corpora.wording import with_commas
from corpora.words.word_lists import text_options
from wordlab.jobs.encoding import cut_like, encode
from wordlab.jobs.messages import Sweeps
from wordlab.jobs.starts import StartFiles, check_start, find_parent, following
from wordlab.storage.manifest import CorpusFacts, Imported, Kind, Status
from wordlab.storage.run import ACTIVE, Run, identity_of
from wordlab.storage.store import Store

MOST_RUNS = 500
RESAMPLES = 10  # that a page offers to train
SEEDS = Option(Sweeps.SEEDS, Sweeps.SEEDS_HELP, int, 1, MOST_RUNS)

Declaration = type[Settings] | type[Baseline]


@dataclass(frozen=True)
class PlannedRun:
    corpus: CorpusFacts  # not the corpus itself, whose mapped files each hold a descriptor
    config: Settings | Baseline
    read_seconds: float = 0.0
    start: StartFiles | None = None


def plan(
    store: Store,
    source: Source,
    declaration: Declaration,
    seeds: int,
    keywords: Mapping[str, Any],
    remote: bool = False,
) -> list[PlannedRun]:
    """Every combination of the keywords, each checked, so that a sweep starts whole or not at all."""
    check_names(keywords, TextOptions, declaration)
    readings = [text_options(**each) for each in combinations(TextOptions, keywords)]
    check_values(declaration, keywords)
    if isinstance(source, Iterator):  # it may have to be read more than once
        source = list(source)
    planned = []
    for options in readings:
        began = time.perf_counter()
        corpus = encode(store, source, options)
        seconds = time.perf_counter() - began
        planned += [
            replace(each, read_seconds=seconds) for each in plan_on(corpus, declaration, seeds, keywords, remote)
        ]
        check_size(len(planned))
    return planned


def plan_on(
    corpus: Corpus, declaration: Declaration, seeds: int, keywords: Mapping[str, Any], remote: bool = False
) -> list[PlannedRun]:
    """Seeds come last, so that every setting has a first result before any has a second."""
    facts = CorpusFacts.of(corpus)
    configured = (configure(corpus, facts, declaration, each) for each in combinations(declaration, keywords))
    firsts = list({each.config: each for each in configured}.values())
    seeds = SEEDS.checked("seeds", seeds)
    check_size(sum(seeds if varies_by_seed(first.config) else 1 for first in firsts))
    planned = {first.config: first for first in firsts}
    for config in planned:
        config.check(corpus)
        if not remote:
            config.check_machine(corpus)
    for later, first in product(range(1, seeds), firsts):
        if varies_by_seed(first.config):
            config = replace(first.config, seed=first.config.seed + later)
            planned[config] = replace(first, config=config)
    return list(planned.values())


def configure(corpus: Corpus, facts: CorpusFacts, declaration: Declaration, given: dict[str, Any]) -> PlannedRun:
    """One combination's settings, and what it starts from."""
    if given.get("start") is None:
        return PlannedRun(facts, declaration.suited(corpus, **given))
    parent = find_parent(given["start"])
    given = following(parent, given, Settings.suited(corpus).dim)
    if (recut := cut_like(corpus, parent, [])) is not corpus:
        corpus, facts = recut, CorpusFacts.of(recut)
    settings = Settings.suited(corpus, **given)
    check_start(parent, corpus)
    return PlannedRun(facts, settings, start=StartFiles.of_parent(parent, settings))


def plan_again(runs: list[Run], corpus: Corpus) -> list[PlannedRun]:
    """The same runs, on their text cut in another way."""
    facts = CorpusFacts.of(corpus)
    configs = [(run.config, run) for run in runs if not isinstance(run.config, Imported)]
    return [PlannedRun(facts, config, start=StartFiles.of_sibling(run)) for config, run in configs]


def plan_baselines(
    corpus: Corpus, methods: Iterable[str], seeds: int, keywords: Mapping[str, Any], model: str | None
) -> list[PlannedRun]:
    """Baselines to set beside a sweep. Each takes those of the sweep's settings that mean something to it."""
    planned = []
    for method in methods:
        shared = ["seed", "dim", "window"] if method == "ppmi" else ["seed", "dim"]
        own = {name: keywords.get(name) for name in shared} | {"method": method}
        if method == TRANSFORMER:
            own["model"] = model
        planned += plan_on(corpus, Baseline, seeds, own)
    return planned


def missing_seeds(runs: list[Run], wanted: int) -> list[PlannedRun]:
    """The runs that would bring a group up to this many seeds."""
    config = runs[0].config
    if isinstance(config, Imported) or not varies_by_seed(config):
        return []
    return with_unused_seeds(runs[0], config, runs, wanted)


def missing_resamples(run: Run, stored: list[Run], wanted: int = RESAMPLES) -> list[PlannedRun]:
    """The runs that would bring this run's resamples, among the stored runs, up to this many."""
    if not run.kind.has_training or len(run.open_corpus().documents) - 1 < FEWEST_DOCUMENTS:
        return []
    return with_unused_seeds(run, replace(run.training, resample=True), resamples_of(run, stored), wanted)


def with_unused_seeds(run: Run, config: Settings | Baseline, there: list[Run], wanted: int) -> list[PlannedRun]:
    """Runs on this run's text and start, until with those that are `there` they are as many as wanted."""
    taken = {each.seed for each in there}
    unused = (seed for seed in count(1) if seed not in taken)
    start, seeds = StartFiles.of_sibling(run), islice(unused, max(0, wanted - len(there)))
    return [PlannedRun(run.corpus, replace(config, seed=seed), start=start) for seed in seeds]


def resamples_of(run: Run, stored: list[Run]) -> list[Run]:
    """Those with its text and settings that are done or on their way, one for each seed."""
    if not run.kind.has_training:
        return []
    identity = identity_of(replace(run.training, resample=True), run.corpus)
    alike = [each for each in stored if each.identity == identity and each.status in (Status.DONE, *ACTIVE)]
    return list({each.seed: each for each in alike}.values())


def varies_by_seed(config: Settings | Baseline) -> bool:
    return isinstance(config, Settings) or config.method not in EXACT_METHODS


def combinations(declaration: type, keywords: Mapping[str, Any]) -> list[dict[str, Any]]:
    values = {name: values_of(declaration, name, value) for name, value in given_options(declaration, keywords).items()}
    check_size(prod(map(len, values.values())))
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def values_of(declaration: type, name: str, given: Any) -> list[Any]:
    if name == "ngrams" and isinstance(given, tuple) and [type(each) for each in given] == [int, int]:
        return [str(Lengths(*given))]  # as scikit-learn writes a range
    takes_a_list = options_of(declaration)[name].kind is tuple  # as the stop words do
    if takes_a_list or not isinstance(given, list | tuple | range | set | np.ndarray):
        return [given]
    if not len(given):
        raise WordlabError(Sweeps.EMPTY_LIST(name=name))
    check_size(len(given))
    return list(given)


def check_names(keywords: Mapping[str, Any], *declarations: type) -> None:
    known = [name for declaration in declarations for name in options_of(declaration)]
    for name in keywords:
        if name not in known:
            close = difflib.get_close_matches(name, known)
            raise WordlabError(Sweeps.NO_OPTION(name=name, others=with_commas(close or known)))


def check_values(declaration: Declaration, keywords: Mapping[str, Any]) -> None:
    """A slip should not wait for the corpus to be read."""
    for name, given in given_options(declaration, keywords).items():
        for value in values_of(declaration, name, given):
            if name == "start" and value is not None:
                find_parent(value)
            elif name == "ngrams" and value is not None:
                Lengths.read(str(value))
            elif value is not True:  # holdout=True stands for the usual share
                options_of(declaration)[name].checked(name, value)


def check_size(runs: int) -> None:
    if runs > MOST_RUNS:
        raise WordlabError(Sweeps.TOO_MANY(runs=runs, most=MOST_RUNS))


def enqueue(store: Store, planned: list[PlannedRun], batch: str = "") -> list[Run]:
    """Runs that differ only by seed get one colour; each other run gets the next."""
    earlier, _ = store.scan()
    colours = {run.identity: run.colour for run in earlier}
    batch = batch or secrets.token_hex(4)
    runs = []
    for each in planned:
        next_colour = max(colours.values(), default=-1) + 1
        colour = colours.setdefault(identity_of(each.config, each.corpus), next_colour)
        if isinstance(each.config, Settings):
            kind, backend = Kind.TRAINED, each.config.backend
        else:
            kind, backend = Kind.BASELINE, each.config.method
        run = store.create(
            kind=kind,
            backend=backend,
            status=Status.QUEUED,
            batch=batch,
            colour=colour,
            config=each.config,
            corpus=each.corpus,
            seconds={"read": each.read_seconds},
            start=each.start.facts if each.start else None,
            start_files=each.start.files if each.start else (),
        )
        runs.append(run)
    return runs
