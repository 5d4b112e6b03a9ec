"""The folder that holds runs and encoded corpora. Any number of processes may use it at once.

A process holds a run's lock for as long as it works on it, and the system frees the lock when that process dies. So a
run that says `running` while its lock is free was interrupted, and nobody needs to have survived to say so.
"""

import os
import secrets
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from corpora.errors import WordlabError
from wordlab.storage.disk import write_array, write_json
from wordlab.storage.run import ACTIVE, RESUMABLE, Run, open_vectors
from wordlab.vectors import Vectors

UNUSED_FOR = 3600  # seconds after which a corpus that no run needs, or a crash's leftover, is removed
INTERRUPTED = "The process that was training it ended. Resume it to go on."
CANCELLED = "It was cancelled. Resume it to go on."


@dataclass(frozen=True)
class Store:
    home: Path

    @classmethod
    def default(cls) -> "Store":
        return cls(Path(os.environ.get("WORDLAB_HOME") or user_data_path("wordlab", False)).expanduser().absolute())

    def lock(self, name: str, timeout: float = -1) -> FileLock:
        (self.home / "locks").mkdir(parents=True, exist_ok=True)
        return FileLock(self.home / "locks" / f"{name}.lock", timeout=timeout)

    def ids(self) -> list[str]:
        folders = (self.home / "runs").glob("[!.]*")
        return [folder.name for folder in folders if folder.is_dir()]

    def scan(self) -> tuple[list[Run], dict[str, str]]:
        """The runs, oldest first; and for each that cannot be opened, why not."""
        runs, problems = [], {}
        for run_id in self.ids():
            try:
                runs.append(self.get(run_id))
            except WordlabError as error:
                if (self.home / "runs" / run_id).exists():
                    problems[run_id] = str(error)
        return sorted(runs, key=lambda run: run.created), problems

    def get(self, run_id: str) -> Run:
        run = Run.read(self.home / "runs" / run_id)
        if run.status == "running":
            try:
                with self.lock(run_id, timeout=0):
                    run = Run.read(run.folder)  # it may have finished just now
            except Timeout:
                return run
            except OSError:  # nobody trains in a store that cannot be written
                pass
            if run.status == "running":
                run = replace(run, status="interrupted", message=INTERRUPTED)
        if run.status in ("queued", "interrupted") and self.cancel_requested(run):
            return replace(run, status="cancelled", message=CANCELLED)
        return run

    def resolve(self, reference: str) -> str:
        """The id of the run with this id, name or start of an id."""
        if reference in (ids := self.ids()):
            return reference
        named = [run.id for run in self.scan()[0] if run.name and run.name == reference]
        matches = named or [run_id for run_id in ids if len(reference) >= 3 and run_id.startswith(reference)]
        if len(matches) > 1:
            raise WordlabError(f"{reference} could be any of these runs: {', '.join(sorted(matches))}.")
        if not matches:
            raise WordlabError(f"There is no run {reference}. `wordlab runs` lists them.")
        return matches[0]

    def create(self, vectors: Vectors | None = None, **manifest: Any) -> Run:
        """A new run, which appears whole or not at all."""
        run_id = secrets.choice("abcdf") + secrets.token_hex(4)[1:]  # a letter first, or a spreadsheet sees a number
        run = Run(self.home / "runs" / run_id, created=time.time(), **manifest)
        draft = run.folder.with_name(f".new-{run_id}")
        draft.mkdir(parents=True)
        try:
            if vectors is not None:
                write_vectors(draft, vectors)
            write_json(draft / "run.json", run.manifest())
            with self.lock("store"):  # so that the corpus is not freed in between
                if run.kind.has_corpus and not run.corpus_folder.exists():
                    raise WordlabError(f"The corpus {run.corpus.name} was deleted just now. Try again.")
                draft.rename(run.folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return run

    def update(self, run: Run, **changes: Any) -> Run:
        """Only whoever holds the run's lock may do this."""
        run = replace(run, **changes)
        write_json(run.folder / "run.json", run.manifest())
        return run

    @contextmanager
    def claim(self, run_id: str) -> Iterator[Run | None]:
        """Hold a queued run's lock. Gives None if it was taken, cancelled or deleted meanwhile."""
        lock = self.lock(run_id)
        try:
            lock.acquire(timeout=0.5)  # long enough to outlast someone who is only looking
            run = self.get(run_id)
        except (Timeout, WordlabError):
            run = None
        try:
            yield run if run and run.status == "queued" else None
        finally:
            lock.release()

    @contextmanager
    def new_batch(self) -> Iterator[str]:
        """A name for runs that the caller will see to itself, for as long as the block and its process last."""
        batch = secrets.token_hex(4)
        try:
            with self.lock(f"batch-{batch}"):
                yield batch
        finally:
            with suppress(OSError):
                (self.home / "locks" / f"batch-{batch}.lock").unlink()

    def unattended(self, run: Run) -> bool:
        """Whether a run is queued and no living command is seeing to it."""
        if run.status != "queued" or not (self.home / "locks" / f"batch-{run.batch}.lock").exists():
            return run.status == "queued"
        try:
            with self.lock(f"batch-{run.batch}", timeout=0):
                return True
        except OSError:  # as a Timeout is
            return False

    def refreshed(self, runs: list[Run]) -> list[Run]:
        """As they are now, less those that have been deleted."""
        found = []
        for run in runs:
            try:
                found.append(run if run.status == "done" and run.folder.exists() else self.get(run.id))
            except WordlabError:
                if run.folder.exists():
                    raise
        return found

    def rename(self, run: Run, name: str) -> None:
        write_json(run.folder / "name.json", " ".join(name.split())[:100])

    def cancel(self, *runs: Run) -> None:
        for run in runs:
            with suppress(FileNotFoundError):
                (run.folder / "cancel").touch()

    def cancel_requested(self, run: Run) -> bool:
        return (run.folder / "cancel").exists()

    def requeue(self, run_id: str) -> Run:
        run = self.get(run_id)
        if run.status not in (*RESUMABLE, "queued"):
            raise WordlabError(f"Run {run_id} is {run.status}; only a run that stopped early can be resumed.")
        with self.lock(run_id):
            (run.folder / "cancel").unlink(missing_ok=True)
            run = Run.read(run.folder)
            return run if run.status == "done" else self.update(run, status="queued", message="")

    def delete(self, run_ids: list[str]) -> None:
        """Stop and remove these runs, and with them the corpora that no other run needs."""
        open_vectors.cache_clear()  # a mapped file keeps its disk space
        keys = set()
        for run_id in run_ids:
            with suppress(WordlabError):  # a damaged run can be deleted too
                run = self.get(run_id)
                keys.add(run.corpus.key)
                if run.status in ACTIVE:
                    self.cancel(run)
        for run_id in run_ids:
            with self.lock(run_id):
                discard(self.home / "runs" / run_id)
            with suppress(OSError):
                (self.home / "locks" / f"{run_id}.lock").unlink()
        self.tidy(keys)

    def tidy(self, released: Collection[object] = ()) -> None:
        """Remove the corpora that no run needs, if they were `released` just now or have lain unused; and leftovers."""
        with self.lock("store"):
            runs, problems = self.scan()
            needed = {run.corpus.key for run in runs}
            corpora = [] if problems else list(self.home.glob("corpora/*"))  # there is no telling which those need
            for folder in [*corpora, *self.home.glob("runs/.*")]:
                if folder.name not in needed and (folder.name in released or abandoned(folder)):
                    with suppress(PermissionError):  # Windows, while it is open somewhere: another time, then
                        discard(folder)


def write_vectors(folder: Path, vectors: Vectors) -> None:
    write_json(folder / "words.json", vectors.words)
    write_array(folder / "input.npy", vectors.matrix)
    if vectors.counts is not None:
        write_array(folder / "counts.npy", vectors.counts)


def abandoned(folder: Path) -> bool:
    try:
        return all(time.time() - path.stat().st_mtime > UNUSED_FOR for path in [folder, *folder.rglob("*")])
    except FileNotFoundError:
        return False


def discard(folder: Path) -> None:
    """Hide a folder in one step, so that nobody meets half of it, and then remove it."""
    with suppress(FileNotFoundError):
        shutil.rmtree(folder.rename(folder.with_name(f".deleted-{secrets.token_hex(4)}")), ignore_errors=True)
