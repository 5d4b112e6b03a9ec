"""The Python interface. The command line and the dashboard are built on the same functions and the same store."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from backends.baseline_settings import Baseline
from backends.settings import Settings
from corpora.builtin.downloads import DOWNLOADS
from corpora.corpus import Corpus
from corpora.errors import WordlabError
from corpora.files import File, as_path, gather
from corpora.options import TextOptions, only
from corpora.sources import Source, load
from wordlab.formats import write_vectors
from wordlab.formats.questions import read_analogies, read_pairs
from wordlab.jobs import sweep
from wordlab.jobs.waiting import Progress, see_through, wait
from wordlab.storage.disk import plain_errors
from wordlab.storage.manifest import CorpusFacts, Imported, Kind
from wordlab.storage.run import Run
from wordlab.storage.store import Store
from wordlab.studies import comparison, evaluation
from wordlab.studies.groups import named

FileName = str | Path | File


@plain_errors()
def corpus(source: Source, **options: Any) -> Corpus:
    """The source as it would be trained on: its words, counts and sentences."""
    sweep.check_names(options, TextOptions)
    return load(source, TextOptions(**only(TextOptions, options)), Store.default().home)


@plain_errors()
def train(
    source: Source, *, seeds: int = 1, cluster: str | None = None, progress: Progress | None = None, **options: Any
) -> list[Run]:
    """Train on a built-in corpus, files or sentences, and return the runs when all have ended.

    The options are the fields of `Settings` and `TextOptions`. A list of values trains every combination.
    `progress` is called with the runs several times a second.
    """
    store = Store.default()
    jobs = sweep.plan(store, source, Settings, seeds, options, remote=cluster is not None)
    return see_through(store, jobs, progress, cluster)


@plain_errors()
def baseline(source: Source, method: str, *, progress: Progress | None = None, **options: Any) -> Run:
    """Count-based vectors: `lsa`, `lda` or `ppmi`."""
    store = Store.default()
    jobs = sweep.plan(store, source, Baseline, 1, options | {"method": method})
    if len(jobs) > 1:
        raise WordlabError("A baseline takes one value for each option. Call it once for each.")
    return see_through(store, jobs, progress)[0]


@plain_errors()
def resume(run: Run | str, *, progress: Progress | None = None) -> Run:
    """Go on with a run that stopped early, from its last checkpoint."""
    store = Store.default()
    return wait(store, [store.requeue(get(run).id)], progress)[0]


@plain_errors()
def runs() -> list[Run]:
    """The stored runs, oldest first."""
    return Store.default().scan()[0]


@plain_errors()
def get(run: Run | str) -> Run:
    """The run with this id, name or start of an id."""
    store = Store.default()
    return run if isinstance(run, Run) else store.get(store.resolve(run))


@plain_errors()
def delete(*runs: Run | str) -> None:
    store = Store.default()
    store.delete([run.id if isinstance(run, Run) else store.resolve(run) for run in runs])


@plain_errors()
def import_vectors(file: FileName) -> Run:
    """Store a vector file, or the download `glove`, as a run. Its `message` says what was wrong with the file."""
    from wordlab.formats.read_vectors import read_vectors

    store, source = Store.default(), file.name if isinstance(file, File) else str(file)
    file = File("GloVe", DOWNLOADS["glove"].fetch(store.home)) if file == "glove" else one_file(file)
    vectors, notes = read_vectors(file, store.home / "corpora")
    fingerprint = hashlib.sha256(vectors.matrix.data).hexdigest()[:16]
    return store.create(
        vectors, kind=Kind.IMPORTED, backend="imported", status="done", message=" ".join(notes), batch=fingerprint,
        colour=max((run.colour for run in runs()), default=-1) + 1, config=Imported(vectors.dim),
        corpus=CorpusFacts(file.name, fingerprint, len(vectors), (source,)),
    )  # fmt: skip


def one_file(file: FileName) -> File:
    if isinstance(file, File):
        return file
    if (path := as_path(file)).is_dir():
        raise WordlabError(f"{file} is a folder; name one file.")
    return gather([path])[0]


@plain_errors()
def export(run: Run | str, file: str | Path, format: str | None = None) -> list[Path]:
    """Write a run's vectors as word2vec, word2vec-binary, glove, npz or projector. Returns the files written."""
    return write_vectors.export(get(run).vectors, as_path(file), format)


@plain_errors()
def evaluate(
    run: Run | str, pairs: FileName | None = None, analogies: FileName | None = None
) -> list[evaluation.Score]:
    """Scores on the standard sets or, if any are given, on your own files."""
    run = get(run)
    own = [read(one_file(file)) for read, file in ((read_pairs, pairs), (read_analogies, analogies)) if file]
    return evaluation.evaluate([run.vectors], own or evaluation.questions_for([run]))[0]


@plain_errors()
def compare(
    runs: Iterable[Run | str], against: Iterable[Run | str] | None = None, *, html: str | Path | None = None
) -> comparison.Comparison:
    """Compare each group of runs with each other, or `runs` with `against`. `html` names a report to write."""
    sides = [[get(run) for run in ([side] if isinstance(side, Run | str) else side)] for side in (runs, against or [])]
    found = comparison.compare(named(sides) if all(sides) else comparison.sides(sides[0]))
    if html:
        from wordlab.display.report import write_report

        write_report(found, as_path(html))
    return found
