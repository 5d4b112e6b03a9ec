"""The runs that are kept: finding, naming, exporting and deleting them."""

from pathlib import Path
from typing import NamedTuple

from corpora.files import as_path
from corpora.language import plural
from wordlab import notebook
from wordlab.formats import write_vectors
from wordlab.formats.fasttext import Training
from wordlab.groups.groups import caveats
from wordlab.groups.labels import run_table
from wordlab.storage import owner, space
from wordlab.storage.disk import plain_errors, size_of
from wordlab.storage.finding import get, resolve
from wordlab.storage.run import Run, open_vectors
from wordlab.storage.store import Store


@plain_errors()
def runs() -> list[Run]:
    """The stored runs, oldest first."""
    return Runs(scan()[0])


def scan() -> tuple[list[Run], dict[str, str]]:
    """The runs, oldest first; and by id, why each of the others cannot be opened."""
    return Store.default().scan()


@plain_errors()
def rename(run: Run | str, name: str) -> None:
    Store.default().rename(get(run), name)


@plain_errors()
def export(run: Run | str, file: str | Path, format: str | None = None) -> list[Path]:
    """Write a run's vectors as word2vec, word2vec-binary, glove, npz, projector or fasttext. Returns the files."""
    run = get(run)
    return write_vectors.export(run.vectors, as_path(file), format, Training.of(run))


@plain_errors()
def delete(*runs: Run | str) -> None:
    """Remove these runs and the corpora that only they need. With the last run go all the corpora."""
    store = Store.default()
    ids = [resolve(run) for run in runs]
    if not ids:
        return
    open_vectors.cache_clear()  # a mapped file keeps its disk space
    deleted = store.delete(ids)
    space.free(store, [run.corpus.key for run in deleted], everything=not store.ids())


@plain_errors()
def tidy() -> int:
    """Remove the encoded corpora that no run needs. Returns the bytes freed."""
    return space.free(Store.default(), everything=True)


class DiskUse(NamedTuple):
    """In bytes."""

    runs: int  # with the corpora that they need
    unused: int  # what `tidy` would free


def disk_use(runs: list[Run]) -> DiskUse:
    """Of the store whose runs these are."""
    corpora = {run.corpus_folder for run in runs if run.kind.has_corpus}
    needed = [*corpora, *(run.folder for run in runs)]
    return DiskUse(size_of(*needed), size_of(*space.unused_corpora(Store.default())))


def owner_key() -> str:
    return owner.key_of(Store.default())


def owner_key_file() -> Path:
    """Where the key is, once this has been called."""
    owner_key()
    return owner.key_file(Store.default())


def owner_ticket() -> str:
    """What stands for the key once, in this process."""
    return owner.new_ticket()


def admits_owner(offered: str) -> bool:
    return owner.admits(Store.default(), offered)


class Runs(list[Run]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        title = plural("{count} run", "{count:,} runs", count=len(self))
        return notebook.table(title, *run_table(self), caveats(self))
