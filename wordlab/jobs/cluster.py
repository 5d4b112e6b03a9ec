"""Sending a sweep's runs to a Dask cluster. The workers need Wordlab installed, and no shared disk."""

import ctypes
import os
import platform
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import numpy as np

from backends.settings import Settings
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from wordlab.jobs import runner
from wordlab.jobs.messages import Cluster
from wordlab.storage.manifest import Environment, Status
from wordlab.storage.messages import Runs
from wordlab.storage.run import Run
from wordlab.storage.store import Store
from wordlab.training import loop
from wordlab.training.start import Start

PATIENCE = 10  # seconds to wait for the scheduler, or for a first worker
WORKERLESS = 60  # seconds to wait for a worker after the last one has gone
POLL_SECONDS = 0.05
SPARE_RUNS = 4  # sent ahead, so that no worker waits for us
ONE_AT_A_TIME = threading.Lock()  # however many threads a Dask worker has, or the times would mean nothing

# glibc's numbers for two settings of its allocator, and the highest values that it would reach by itself.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
ALLOCATOR = {M_MMAP_THRESHOLD: 32 * 2**20, M_TRIM_THRESHOLD: 64 * 2**20}


def train_there(corpus: Corpus, settings: Settings, start: Start | None = None) -> tuple[loop.State, Environment]:
    """What a Dask worker does for each run."""
    with ONE_AT_A_TIME:
        keep_freed_memory()
        settings.check_machine(corpus)
        *_, state = loop.train(corpus, settings, start=start)
    machine = runner.made_on(settings, state)
    machine["hardware"] += " (Dask)"  # its times cannot be compared with those of a local run
    return replace(state, weights=replace(state.weights, optimizer={})), machine


def keep_freed_memory() -> None:
    """Dask has glibc hand back every freed array, so each step would fault its own in again, at a third the speed."""
    if platform.libc_ver()[0] == "glibc":
        for setting, value in ALLOCATOR.items():
            ctypes.CDLL(None).mallopt(setting, value)


@contextmanager
def connect(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise WordlabError(Cluster.NO_DASK()) from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordlabError(Cluster.NO_SCHEDULER(address=address)) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise WordlabError(Cluster.NO_WORKERS(address=address)) from None
        yield client


@dataclass
class Sent:
    run: Run
    future: Any
    claim: ExitStack  # holds the run's lock, so that no local worker takes it and a crash here shows as an interruption


class Dispatcher:
    """Keeps the workers busy, and no more: each run that is out holds a lock, and so a file descriptor."""

    def __init__(self, client: Any, store: Store, runs: list[Run]) -> None:
        self.client, self.store = client, store
        self.waiting = deque(runs)
        self.out: list[Sent] = []
        self.corpora: dict[Path, Any] = {}  # the future of the one that was sent last
        self.staffed_at = time.monotonic()

    def train_all(self, report: Callable[[], object]) -> None:
        try:
            while self.waiting or self.out:
                room = min(self.count_workers() + SPARE_RUNS, most_locks())
                while self.waiting and len(self.out) < room:
                    self.send(self.waiting.popleft())
                time.sleep(POLL_SECONDS)
                self.out = [sent for sent in self.out if not self.collect(sent)]
                report()
        finally:
            for sent in self.out:
                sent.claim.close()

    def count_workers(self) -> int:
        """Raises when none has been able to work for long. Dask pauses one that is short of memory, maybe for good."""
        statuses = [worker["status"] for worker in self.client.scheduler_info(n_workers=-1)["workers"].values()]
        if "running" in statuses:
            self.staffed_at = time.monotonic()
        elif time.monotonic() - self.staffed_at > WORKERLESS:
            raise WordlabError(Cluster.ALL_PAUSED() if "paused" in statuses else Cluster.ALL_LOST())
        return len(statuses)

    def send(self, queued: Run) -> None:
        with ExitStack() as claim:
            run = claim.enter_context(self.store.claim(queued.id))
            if run is None:
                return
            with runner.failure_recorded(self.store, run):
                run = self.store.update(run, status=Status.RUNNING)
                corpus = self.corpus_there(run)
                start = runner.start_of(run, run.open_corpus()) if run.start else None
                with warnings.catch_warnings(action="ignore"):  # that a start is large
                    future = self.client.submit(train_there, corpus, run.training, start, key=f"run-{run.id}")
                self.out.append(Sent(run, future, claim.pop_all()))

    def corpus_there(self, run: Run) -> Any:
        """As a task's result, a corpus crosses to each worker once, and outlives the workers that had it."""
        if run.corpus_folder not in self.corpora:
            self.corpora.clear()  # a sweep goes corpus by corpus, and Dask keeps each while runs that are out need it
            with warnings.catch_warnings(action="ignore"):  # that it is large
                future = self.client.submit(
                    replace, portable(run.open_corpus()), key=f"corpus-{run.corpus.key}-{run.batch}"
                )
            self.corpora[run.corpus_folder] = future
        return self.corpora[run.corpus_folder]

    def collect(self, sent: Sent) -> bool:
        """Store the run's end, if it has come."""
        run = sent.run
        if sent.future.done():
            with runner.failure_recorded(self.store, run):
                state, machine = result_of(sent.future)
                runner.finish(self.store, run, run.open_corpus(), state, machine)
        elif self.store.cancel_requested(run):
            sent.future.cancel()
            self.store.update(run, status=Status.CANCELLED, message=Runs.CANCELLED())
        else:
            return False
        sent.future.release()
        sent.claim.close()
        return True


def portable(corpus: Corpus) -> Corpus:
    """Without its folder, which would not open on another system, and its maps, which each hold a descriptor."""
    arrays: dict[str, Any] = {
        name: np.array(part) for name, part in vars(corpus).items() if isinstance(part, np.ndarray)
    }
    return replace(corpus, folder=cast(Path, None), **arrays)


def result_of(future: Any) -> tuple[loop.State, Environment]:
    from distributed import KilledWorker

    try:
        return future.result()
    except KilledWorker as error:
        raise WordlabError(Cluster.WORKERS_DIED()) from error


def most_locks() -> int:
    """A quarter of the files that this process may have open."""
    return os.sysconf("SC_OPEN_MAX") // 4 if hasattr(os, "sysconf") else sys.maxsize
