"""Asking which words two texts use differently: read both, train once on both together, and test every word.

What a search found is kept beside its run, so that asking again is quick and deleting the run removes it.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from backends.settings import Settings, check_memory
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.files import as_path
from corpora.options import TextOptions, given_options
from corpora.progress import Progress, stage, unwatched
from corpora.records import from_plain, to_plain
from corpora.sources import Source
from corpora.wording import one_of
from corpora.words.word_lists import text_options, word_list
from wordlab.features.shifts.answer import Shifts
from wordlab.features.shifts.evidence import Evidence
from wordlab.features.shifts.messages import Asking
from wordlab.features.shifts.search import Found, search
from wordlab.features.shifts.sides import FILES, Split, ways_to_split
from wordlab.features.shifts.units import units_named
from wordlab.jobs import sweep
from wordlab.jobs.encoding import Files, StoredCorpus, encode
from wordlab.jobs.job import Job
from wordlab.jobs.run_to_end import run_to_end
from wordlab.storage import space
from wordlab.storage.destination import check_destination, writing
from wordlab.storage.disk import plain_errors, replacing, write_json
from wordlab.storage.manifest import Status
from wordlab.storage.run import Run
from wordlab.storage.store import Store

READ, TRAINED = 0.1, 0.7  # shares of the whole wait
BYTES_A_TOKEN = 60  # at the peak, while copies are sought

Text = Source | Corpus
Side = str | float | Sequence[str | float]
METHOD_VERSION = 5  # part of the file's name: raise it when the same text and run would give another result


@dataclass(frozen=True)
class Searched:
    """The text and the sides that a search was about."""

    corpus: StoredCorpus
    split: Split
    run: str | None  # its id, unless there was too little text to train on

    @property
    def key(self) -> str:
        """Short enough for an address."""
        return hashlib.sha256(json.dumps(to_plain(self)).encode()).hexdigest()[:12]


@plain_errors()
def shifts(
    source: Text,
    other: Text | None = None,
    *,
    by: str | None = None,
    sides: Sequence[Side] = (),
    unit: str | None = None,
    words: str | Path | Iterable[str] | None = None,
    html: str | Path | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Shifts:
    """Which words two sources use differently; or one source, split `by` a column, "files" or "halves".

    `sides` has the values or ranges of the first side, and maybe of the second: ["..1850", "1950.."]. A side
    that is "" or left out takes all the rest.
    `unit` is what is shuffled whole: a column, "file names", "files" or "none". By default it is looked for.
    `words` are scored in place of all the common ones: a list, a file, or words with commas between them.
    The options are those of `train`, with one value each. `html` names a report to write.
    """
    if html:
        check_destination(as_path(html))  # before the slow part
    texts = [source] if other is None else [source, other]
    listed = () if words is None else word_list("words", words)
    if words is not None and not listed:
        raise WordlabError(Asking.EMPTY_LIST())
    asked = Split(str(by or ""), as_typed(sides), unit=None if unit is None else str(unit), words=listed)
    found, _ = find_shifts(Store.default(), texts, asked, options, progress or unwatched)
    if html:
        from wordlab.features.shifts.findings import report_of_shifts

        content = report_of_shifts(found)
        with writing(as_path(html)) as file:
            file.write(content)
    return found


def as_typed(sides: Sequence[Side]) -> list[str]:
    """Each side as the command line has it."""
    if isinstance(sides, str | int | float):
        sides = [sides]
    return ["\n".join(map(str, side)) if isinstance(side, list | tuple | set | range) else str(side) for side in sides]


def find_shifts(
    store: Store, texts: list[Text], asked: Split, options: dict[str, Any], progress: Progress
) -> tuple[Shifts, Split]:
    sweep.check_names(options, TextOptions, Settings)
    sweep.check_values(Settings, options)
    readings = sweep.combinations(TextOptions, options)
    if len(readings) > 1 or len(sweep.combinations(Settings, options)) > 1:
        raise WordlabError(Asking.ONE_VALUE())
    with space.planning(store):
        corpus, split = read(store, texts, asked, text_options(**readings[0]), stage(progress, 0, READ))
        check_memory(BYTES_A_TOKEN * len(corpus.ids), Asking.TOO_LARGE(tokens=len(corpus.ids)))
        if len(corpus.words) < 2:
            return Shifts(evidence_of(corpus, split)), split
        (planned,) = sweep.plan_on(corpus, Settings, 1, given_options(Settings, options))
        run = trained_before(store, planned)
        if run and (recalled := recall(corpus, split, run)):
            return recalled, split
        evidence = evidence_of(corpus, split)
        if evidence.shortage():
            return Shifts(evidence), split
        run = run or train(store, planned, stage(progress, READ, TRAINED))
    listed = spelled(split.words, run)
    found = Shifts(evidence, run, search(evidence, run, stage(progress, TRAINED, 1), listed), listed)
    keep(found, split)
    return found, split


def read(
    store: Store, texts: list[Text], asked: Split, options: TextOptions, progress: Progress
) -> tuple[Corpus, Split]:
    from corpora.encoded.recutting import pool

    def encoded(text: Text, progress: Progress) -> Corpus:
        return text if isinstance(text, Corpus) else encode(store, text, options, progress)

    if len(texts) == 1:
        corpus = encoded(texts[0], progress)
        return corpus, replace(asked, by=asked.by or usual_split(corpus))
    if asked.by or asked.chosen:
        raise WordlabError(Asking.TWO_SOURCES())
    first, second = encoded(texts[0], stage(progress, 0, 0.25)), encoded(texts[1], stage(progress, 0.25, 0.5))
    pooled = pool(first, second, options, store.home, stage(progress, 0.5, 1))
    space.mark_used(pooled.folder)
    return pooled, replace(asked, chosen=[str(first.name), str(second.name)], first_files=len(first.files))


def usual_split(corpus: Corpus) -> str:
    """Its files, or a table's only other column."""
    ways = ways_to_split(corpus)
    if len(usual := [way for way in ways if way in corpus.original.columns or way == FILES]) == 1:
        return usual[0]
    raise WordlabError(Asking.NO_SPLIT(text=corpus.name, ways=one_of(ways)))


def trained_before(store: Store, planned: sweep.PlannedRun) -> Run | None:
    """Training knows nothing of the sides, so one run serves every way of splitting its text."""
    alike = (run for run in store.own_runs() if (run.corpus.key, run.config) == (planned.corpus.key, planned.config))
    return next((run for run in alike if run.status == Status.DONE), None)


def train(store: Store, planned: sweep.PlannedRun, progress: Progress) -> Run:
    (run,) = run_to_end(store, lambda: [planned], lambda runs: progress(runs[0].progress))
    if run.status != Status.DONE:
        raise WordlabError(Asking.UNFINISHED(run=run.id, status=run.status.title_shown, reason=run.message))
    return run


def start_shifts(texts: list[Files | Corpus], asked: Split, visitor: str = "", **options: Any) -> Job[Searched]:
    stored = [StoredCorpus.of(text) if isinstance(text, Corpus) else text for text in texts]
    return Job.start(shifts_job, stored, asked, visitor, options)


def shifts_job(
    progress: Progress, texts: list[Files | StoredCorpus], asked: Split, visitor: str, options: dict[str, Any]
) -> Searched:
    sources = [text.open() if isinstance(text, StoredCorpus) else text for text in texts]
    if None in sources:
        raise WordlabError(Asking.DELETED())
    found, split = find_shifts(Store.default(visitor), [each for each in sources if each], asked, options, progress)
    searched = Searched(StoredCorpus.of(found.evidence.corpus), split, found.run.id if found.run else None)
    if found.run:
        with suppress(OSError):
            write_json(found.run.folder / f"shifts-{searched.key}.json", to_plain(searched))
    return searched


def open_shifts(searched: Searched) -> Shifts | None:
    """None if its run or its text has been deleted since."""
    store, split = Store.default(), searched.split
    if (corpus := searched.corpus.open()) is None:
        return None
    if searched.run is None:
        return Shifts(evidence_of(corpus, split))
    return recall(corpus, split, store.get(searched.run)) if searched.run in store.ids() else None


def file_of(run: Run, split: Split) -> Path:
    recipe = json.dumps([METHOD_VERSION, asdict(split)])
    return run.folder / f"shifts-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}.npz"


def keep(shifts: Shifts, split: Split) -> None:
    assert shifts.run and shifts.found
    arrays: dict[str, Any] = shifts.found._asdict() | shifts.evidence.stored()
    with suppress(OSError), replacing(file_of(shifts.run, split)) as file:  # a full disk costs only the saving
        np.savez(file, **arrays)


def kept_result(run: Run, key: str) -> Searched | None:
    if not key.isalnum():  # it comes from an address, so it may be anything
        return None
    try:
        return from_plain(json.loads((run.folder / f"shifts-{key}.json").read_bytes()), Searched)
    except (OSError, ValueError):
        return None


def evidence_of(corpus: Corpus, split: Split, stored: Mapping[str, Any] | None = None) -> Evidence:
    """The sides are always made anew, so that their names and notes are in the reader's language."""
    sides = split.sides(corpus)
    units = units_named(split.unit, corpus, sides, split.by)
    return Evidence.of(corpus, sides, units) if stored is None else Evidence.from_stored(corpus, sides, units, stored)


def spelled(words: Sequence[str], run: Run) -> list[str]:
    """As the run has them. One that it lacks stays as it was typed."""
    return list(
        dict.fromkeys([*run.vectors.spellings(word), *run.vectors.in_other_script(word), word][0] for word in words)
    )


def recall(corpus: Corpus, split: Split, run: Run) -> Shifts | None:
    try:
        with np.load(file_of(run, split)) as stored:
            found = Found(*(stored[name] for name in Found._fields))
            evidence = evidence_of(corpus, split, stored)
            return Shifts(evidence, run, found, spelled(split.words, run))
    except (FileNotFoundError, BadZipFile, EOFError, KeyError, ValueError):  # missing or damaged: it can be made again
        return None
