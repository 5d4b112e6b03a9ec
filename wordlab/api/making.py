"""Making corpora and runs, for a caller who waits until they are made."""

import hashlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from backends.baseline_settings import Baseline
from backends.pretrained import download_model, downloading_if_needed
from backends.settings import Settings
from corpora.builtin.downloads import DOWNLOADS
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.files import File, FileName, one_file
from corpora.options import TextOptions, given_options
from corpora.progress import Progress, stage, unwatched
from corpora.sources import Source
from corpora.wording import paragraph
from corpora.words.word_lists import text_options
from wordlab.api.keeping import Runs, runs
from wordlab.jobs import sweep
from wordlab.jobs.encoding import encode, is_large
from wordlab.jobs.job import Job
from wordlab.jobs.messages import Sweeps
from wordlab.jobs.run_to_end import RunsProgress, run_to_end, wait, warm_while_reading
from wordlab.storage import space
from wordlab.storage.disk import plain_errors
from wordlab.storage.finding import get
from wordlab.storage.manifest import CorpusFacts, Imported, Kind, Status, located
from wordlab.storage.run import Run
from wordlab.storage.store import Store

FINGERPRINT_LENGTH = 16  # hexadecimal digits, as a corpus's has


@plain_errors()
def corpus(source: Source, **options: Any) -> Corpus:
    """The source as it would be trained on: its words, counts and sentences."""
    store = Store.default()
    sweep.check_names(options, TextOptions)
    encoded = encode(store, source, text_options(**given_options(TextOptions, options)))
    space.free_if_due(store)
    return encoded


@plain_errors()
def train(
    source: Source | Corpus,
    *,
    seeds: int = 1,
    resamples: int | None = None,
    cluster: str | None = None,
    progress: RunsProgress | None = None,
    **options: Any,
) -> Runs:
    """Train on a built-in name, files, sentences or a corpus, and return the runs when all have ended.

    The options are the fields of `Settings` and `TextOptions`. A list of values trains every combination.
    `resamples` is like `seeds`, but each run is trained on documents that are drawn with replacement.
    `progress` is called with the runs several times a second.
    """
    if resamples is not None:
        if seeds != 1:
            raise WordlabError(Sweeps.SEEDS_AND_RESAMPLES())
        seeds, options = sweep.SEEDS.checked("resamples", resamples), options | {"resample": True}
    store = Store.default()
    if cluster is None:
        warm_while_reading(store, source, options)
    plan = partial(plan_runs, store, source, Settings, seeds, options, remote=cluster is not None)
    return Runs(run_to_end(store, plan, progress, cluster))


def plan_runs(
    store: Store, source: Source | Corpus, declaration: sweep.Declaration, seeds: int, options: dict[str, Any],
    remote: bool = False,
) -> list[sweep.PlannedRun]:  # fmt: skip
    if not isinstance(source, Corpus):
        return sweep.plan(store, source, declaration, seeds, options, remote)
    sweep.check_names(options, TextOptions, declaration)
    if too_late := given_options(TextOptions, options):
        raise WordlabError(Sweeps.READ_ALREADY(name=source.name, options=", ".join(too_late)))
    space.mark_used(source.folder)
    return sweep.plan_on(source, declaration, seeds, options, remote)


@plain_errors()
def baseline(
    source: Source | Corpus,
    method: str,
    *,
    download: bool = False,
    progress: RunsProgress | None = None,
    **options: Any,
) -> Run:
    """Vectors by `lsa`, `lda`, `ppmi` or a `transformer`. `download` agrees to fetch the transformer's model."""
    store = Store.default()
    if isinstance(source, Iterator):  # it may have to be read again after a download
        source = list(source)

    def plan_one() -> list[sweep.PlannedRun]:
        planned = plan_runs(store, source, Baseline, 1, options | {"method": method})
        if len(planned) > 1:
            raise WordlabError(Sweeps.ONE_BASELINE())
        return planned

    return downloading_if_needed(
        lambda: run_to_end(store, plan_one, progress)[0], lambda model: download_model(unwatched, model), download
    )


@plain_errors()
def resume(run: Run | str, *, progress: RunsProgress | None = None) -> Run:
    """Go on with a run that stopped early, from its last checkpoint."""
    store = Store.default()
    return wait(store, [store.requeue(get(run).id)], progress)[0]


@plain_errors()
def import_vectors(file: FileName, metadata: FileName | None = None, *, progress: Progress = unwatched) -> Run:
    """Store a vector file, or the download `glove`, as a run. Its `message` says what was wrong with the file.

    `metadata` has the words for the Projector's vectors, if they are not beside them. `progress` is called with the
    share that is done.
    """
    return import_job(progress, file, metadata, "")


def start_import(file: FileName, metadata: File | None = None, visitor: str = "") -> Job[Run]:
    start = Job.start if is_large(file) else Job.at_once
    return start(import_job, file, metadata, visitor)


def import_job(progress: Progress, file: FileName, metadata: FileName | None, visitor: str) -> Run:
    from wordlab.formats.read_vectors import read_vectors

    store = Store.default(visitor)
    source = (file.name if isinstance(file, File) else str(file),)
    if file == "glove":
        file, progress = File("GloVe", download("glove", stage(progress, 0, 0.5))), stage(progress, 0.5, 1)
    file = one_file(file)
    vectors, notes = read_vectors(file, store.corpora, one_file(metadata) if metadata else None, progress)
    paths = located([*source, str(metadata)] if isinstance(metadata, str | Path) else source)
    fingerprint = hashlib.sha256(vectors.matrix.data).hexdigest()[:FINGERPRINT_LENGTH]
    progress(1)  # the last chance to cancel
    return store.create(
        vectors,
        kind=Kind.IMPORTED,
        backend="imported",
        status=Status.DONE,
        message=paragraph(*notes),
        batch=fingerprint,
        colour=max((run.colour for run in runs()), default=-1) + 1,
        config=Imported(vectors.dim),
        corpus=CorpusFacts(file.name, fingerprint, len(vectors), source, paths=paths),
    )


def is_downloaded(name: str) -> bool:
    return DOWNLOADS[name].path(Store.default().home).exists()


def download(name: str, progress: Progress = unwatched) -> Path:
    return DOWNLOADS[name].fetch(Store.default().home, progress)
