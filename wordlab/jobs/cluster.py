"""Sending a sweep's runs to a Dask cluster. The workers need Wordlab installed, and no shared disk."""

import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from backends.settings import Settings
from corpora.corpus import Corpus
from corpora.errors import WordlabError
from wordlab.jobs import runner
from wordlab.storage.run import Run
from wordlab.storage.store import CANCELLED, Store
from wordlab.training import loop

PATIENCE = 10  # seconds to wait for the scheduler, or for a first worker
WORKERLESS = 60  # seconds to wait for a worker after the last one has gone
ONE_AT_A_TIME = threading.Lock()  # however many threads a Dask worker has, or the times would mean nothing


def train_there(corpus: Corpus, settings: Settings) -> tuple[loop.State, dict[str, Any]]:
    with ONE_AT_A_TIME:
        settings.check_machine(corpus)
        *_, state = loop.train(corpus, settings)
    made_on = runner.made_on(settings, state)
    return replace(state, weights=replace(state.weights, optimizer={})), made_on | {
        "hardware": f"{made_on['hardware']}, in a cluster"
    }


@contextmanager
def connect(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise WordlabError('A cluster needs Dask. In Wordlab\'s folder, run: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordlabError(f"No Dask scheduler answers at {address}. Start one with: dask scheduler") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise WordlabError(
                f"The cluster at {address} has no workers. Start one with: dask worker {address}"
            ) from None
        yield client


def train_on(client: Any, store: Store, runs: list[Run], report: Callable[[], object]) -> None:
    """Holds each run's lock meanwhile, so that no local worker takes it and a crash here shows as an interruption."""
    with ExitStack() as everything:
        pending: list[tuple[Run, Corpus, Any, ExitStack]] = []
        sent: dict[str, tuple[Corpus, Any]] = {}
        for queued in runs:
            held = everything.enter_context(ExitStack())
            if not (run := held.enter_context(store.claim(queued.id))):
                held.close()
                continue
            run = store.update(run, status="running")
            if (key := run.corpus_folder.name) not in sent:
                # As a task's result, the corpus crosses to each worker once, and the scheduler can supply it again
                # when the workers that had it have died.
                corpus = run.open_corpus()
                portable = replace(corpus, folder=cast(Path, None))  # a path does not open on another kind of system
                with warnings.catch_warnings(action="ignore"):  # that it is large
                    sent[key] = corpus, client.submit(replace, portable, key=f"corpus-{key}-{run.batch}")
            corpus, remote = sent[key]
            future = client.submit(train_there, remote, run.training, key=f"run-{run.id}")
            pending.append((run, corpus, future, held))

        staffed = time.monotonic()
        while pending:
            time.sleep(0.1)
            staffed = time.monotonic() if client.nthreads() else staffed
            if time.monotonic() - staffed > WORKERLESS:
                raise WordlabError(
                    "The cluster has lost all its workers. Resume the unfinished runs to train them here."
                )
            for entry in list(pending):
                run, corpus, future, held = entry
                if future.done():
                    with runner.failure_recorded(store, run):
                        runner.finish(store, run, corpus, *future.result())
                elif store.cancel_requested(run):
                    future.cancel()
                    store.update(run, status="cancelled", message=CANCELLED)
                else:
                    continue
                future.release()
                held.close()
                pending.remove(entry)
            report()
