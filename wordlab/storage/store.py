"""The folder that holds runs and encoded corpora. Any number of processes may use it at once.

A process holds a run's lock for as long as it works on it, and the system frees the lock when that process dies. So a
run that says `running` while its lock is free was interrupted, and nobody needs to have survived to say so.
"""

import math
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from corpora.errors import WordlabError
from corpora.language import Message
from corpora.saving import patiently
from corpora.wording import with_commas
from wordlab.storage.disk import discard, write_json
from wordlab.storage.manifest import Status
from wordlab.storage.messages import Runs
from wordlab.storage.run import ACTIVE, RESUMABLE, Run
from wordlab.storage.vector_files import share, write_vectors
from wordlab.vectors import Vectors

RUN_ID = re.compile(r"[abcdf][0-9a-f]{7}")  # a letter first, and not e, or a spreadsheet would see a number
SHORTEST_REFERENCE = 3  # letters of an id
LONGEST_NAME = 100
LOOK_SECONDS = 0.5  # ample for someone who takes a lock only to see whether it is free

last_time = 0.0


@dataclass(frozen=True)
class Store:
    home: Path
    visitor: str = field(default="", compare=False)  # whose the new runs are. Empty for the owner

    @classmethod
    def default(cls, visitor: str = "") -> "Store":
        home = os.environ.get("WORDLAB_HOME") or user_data_path("wordlab", appauthor=False)
        return cls(Path(home).expanduser().absolute(), visitor)

    @classmethod
    def holding(cls, run: Run) -> "Store":
        return cls(run.folder.parent.parent)

    @property
    def runs(self) -> Path:
        return self.home / "runs"

    @property
    def corpora(self) -> Path:
        return self.home / "corpora"

    @property
    def locks(self) -> Path:
        return self.home / "locks"

    def lock(self, name: str, timeout: float = -1) -> FileLock:
        self.locks.mkdir(parents=True, exist_ok=True)
        return FileLock(self.locks / f"{name}.lock", timeout=timeout)

    @contextmanager
    def temporary_lock(self, name: str) -> Iterator[None]:
        """A lock whose name will never be used again, so that its file can go afterwards."""
        try:
            with self.lock(name):
                yield
        finally:
            with suppress(OSError):
                (self.locks / f"{name}.lock").unlink()

    def is_held(self, name: str) -> bool:
        if not (self.locks / f"{name}.lock").exists():
            return False
        try:
            with self.lock(name, timeout=0):
                return False
        except OSError:  # as a Timeout is
            return True

    def ids(self) -> list[str]:
        return [folder.name for folder in self.runs.glob("[!.]*") if is_run(folder)]

    def scan(self) -> tuple[list[Run], dict[str, str]]:
        """The runs, oldest first; and for each that cannot be opened, why not."""
        runs, unreadable = [], dict[str, str]()
        for run_id in self.ids():
            try:
                runs.append(self.get(run_id))
            except WordlabError as error:
                if (self.runs / run_id).exists():
                    unreadable[run_id] = error.message
        return sorted(runs, key=lambda run: run.created), unreadable

    def own_runs(self) -> list[Run]:
        """Those that may stand in for a new run. Somebody else's may not: they could delete it."""
        return [run for run in self.scan()[0] if run.visitor == self.visitor]

    def get(self, run_id: str) -> Run:
        run = Run.read(self.runs / run_id)
        if run.status == Status.RUNNING:
            try:
                with self.lock(run_id, timeout=0):
                    run = Run.read(run.folder)  # it may have finished just now
            except Timeout:
                return run
            except OSError:  # nobody trains in a store that cannot be written
                pass
            if run.status == Status.RUNNING:
                run = replace(run, status=Status.INTERRUPTED, message=Runs.INTERRUPTED())
        if run.status in (Status.QUEUED, Status.INTERRUPTED) and self.cancel_requested(run):
            return replace(run, status=Status.CANCELLED, message=Runs.CANCELLED())
        return run

    def resolve(self, reference: str) -> str:
        """The id of the run with this id, name or start of an id."""
        if RUN_ID.fullmatch(reference) and is_run(self.runs / reference):  # without listing the store
            return reference
        if reference in (ids := self.ids()):
            return reference
        named = [run.id for run in self.scan()[0] if run.name and run.name == reference]
        begun = [run_id for run_id in ids if len(reference) >= SHORTEST_REFERENCE and run_id.startswith(reference)]
        matches = named or begun
        if len(matches) > 1:
            raise WordlabError(Runs.AMBIGUOUS(reference=reference, runs=with_commas(sorted(matches))))
        if not matches:
            raise WordlabError(Runs.UNKNOWN(reference=reference))
        return matches[0]

    def create(self, vectors: Vectors | None = None, start_files: tuple[Path, ...] = (), **manifest: Any) -> Run:
        """A new run, which appears whole or not at all."""
        run_id = secrets.choice("abcdf") + secrets.token_hex(4)[1:]  # as RUN_ID
        run = Run(self.runs / run_id, created=unique_time(), visitor=self.visitor, **manifest)
        draft = run.folder.with_name(f".new-{run_id}")
        draft.mkdir(parents=True)
        try:
            if vectors is not None:
                write_vectors(draft, vectors)
            if run.start:
                try:
                    share(start_files, draft / run.start_folder.name)
                except FileNotFoundError:
                    raise WordlabError(Runs.START_DELETED(label=run.start.title)) from None
            write_json(draft / "run.json", run.manifest())
            with self.lock("store"):  # so that the corpus is not freed in between
                if run.kind.has_corpus and not run.corpus_folder.exists():
                    raise WordlabError(Runs.CORPUS_DELETED(name=run.corpus.name))
                patiently(lambda: draft.rename(run.folder))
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
        with ExitStack() as held:
            run = None
            try:
                held.enter_context(self.lock(run_id, timeout=LOOK_SECONDS))
                run = self.get(run_id)
            except Timeout:
                pass
            except WordlabError:
                if (self.runs / run_id).exists():  # it would stay queued, with nobody told why
                    raise
            yield run if run and run.status == Status.QUEUED else None

    @contextmanager
    def new_batch(self) -> Iterator[str]:
        """A name for runs that the caller will see to itself, for as long as the block and its process last."""
        batch = secrets.token_hex(4)
        with self.temporary_lock(f"batch-{batch}"):
            yield batch

    def unattended(self, run: Run) -> bool:
        """Whether a run is queued and no living command is seeing to it."""
        return run.status == Status.QUEUED and not self.is_held(f"batch-{run.batch}")

    def refreshed(self, runs: list[Run]) -> list[Run]:
        """As they are now, less those that have been deleted."""
        found = []
        for run in runs:
            if run.status == Status.DONE and run.folder.exists():  # it will not change again
                found.append(run)
                continue
            try:
                found.append(self.get(run.id))
            except WordlabError:
                if run.folder.exists():
                    raise
        return found

    def rename(self, run: Run, name: str) -> None:
        write_json(run.folder / "name.json", " ".join(name.split())[:LONGEST_NAME])

    def cancel(self, *runs: Run) -> None:
        for run in runs:
            with suppress(FileNotFoundError):
                (run.folder / "cancel").touch()

    def cancel_requested(self, run: Run) -> bool:
        return (run.folder / "cancel").exists()

    def requeue(self, run_id: str) -> Run:
        run = self.get(run_id)
        if run.status not in (*RESUMABLE, Status.QUEUED):
            raise WordlabError(Runs.NOT_RESUMABLE(run=run_id, status=run.status.title_shown))
        with self.lock(run_id):
            (run.folder / "cancel").unlink(missing_ok=True)
            run = Run.read(run.folder)
            return run if run.status == Status.DONE else self.update(run, status=Status.QUEUED, message=Message())

    def delete(self, run_ids: list[str]) -> list[Run]:
        """Stop and remove these runs. Returns those that could be opened; a damaged one is removed too."""
        opened = []
        for run_id in run_ids:
            with suppress(WordlabError):
                opened.append(self.get(run_id))
        self.cancel(*(run for run in opened if run.status in ACTIVE))
        for run_id in run_ids:
            with self.temporary_lock(run_id):
                patiently(partial(discard, self.runs / run_id))
        return opened


def unique_time() -> float:
    """Runs are listed by when they were made, and Windows' clock stands still for 16 ms at a time."""
    global last_time
    last_time = max(time.time(), math.nextafter(last_time, math.inf))
    return last_time


def is_run(folder: Path) -> bool:
    """A run's folder may have been renamed or damaged, but one that is both is taken to be the user's own."""
    if RUN_ID.fullmatch(folder.name):
        return folder.is_dir()
    try:
        return folder.is_dir() and bool(Run.read(folder))
    except WordlabError:
        return False
