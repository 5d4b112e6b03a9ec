"""Hands runs to a worker process, one at a time, and starts another when it has died or been let go."""

import atexit
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from corpora.errors import WordlabError
from wordlab.storage.run import Run
from wordlab.storage.store import Store

IDLE_SECONDS = 900
STARTS = 3  # workers that may die before one takes a run up
KILLED = {-signal.SIGTERM, -getattr(signal, "SIGKILL", signal.SIGTERM)}  # from outside; anything else is a crash


class Supervisor:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.problems: dict[str, str] = {}  # by run: failures that could not be written to the store
        self.jobs: deque[str] = deque()
        self.current = ""
        self.warmed: set[str] = set()
        self.changed = threading.Condition()
        self.process: subprocess.Popen[str] | None = None
        self.log = tempfile.TemporaryFile()  # noqa: SIM115  (what workers print, for as long as this process lasts)
        self.closed = False
        threading.Thread(target=self.serve, daemon=True).start()
        atexit.register(self.close)

    def submit(self, run_ids: Iterable[str]) -> None:
        with self.changed:
            warming = [job for job in self.jobs if job.startswith("warm ")]
            waiting = [job for job in self.jobs if job not in warming]
            self.jobs = deque([*dict.fromkeys([*waiting, *run_ids]), *warming])
            self.changed.notify()

    def warm(self, backends: Iterable[str]) -> None:
        """Get these back ends ready while there is nothing else to do."""
        with self.changed:
            self.jobs.extend(f"warm {backend}" for backend in backends if backend not in self.warmed)
            self.warmed.update(backends)
            self.changed.notify()

    def busy_with(self, run_id: str) -> bool:
        with self.changed:
            return run_id == self.current or run_id in self.jobs

    def serve(self) -> None:
        while not self.closed:
            with self.changed:
                self.current = ""
                if not self.changed.wait_for(lambda: self.jobs, IDLE_SECONDS):
                    self.dismiss()
                    continue
                self.current = self.jobs.popleft()
            try:
                self.see_through(self.current)
            except OSError as error:
                self.problems[self.current] = f"The run could not be started or stored: {error}"

    def see_through(self, job: str) -> None:
        self.problems.pop(job, None)
        for starts_left in range(STARTS - 1, -1, -1):
            if answer := self.ask(job):
                if problem := json.loads(answer):
                    self.problems[job] = problem
                return
            code = self.dismiss()
            if self.closed or job.startswith("warm "):
                return
            with suppress(WordlabError), self.store.lock(job, timeout=1):
                run = Run.read(self.store.home / "runs" / job)
                if self.store.cancel_requested(run):
                    return
                if run.status == "queued" and starts_left:
                    continue
                if run.status == "queued" or (run.status == "running" and code not in KILLED):
                    message = (
                        f"The process that ran {run.title} crashed with exit code {code}. {self.last_words()}".strip()
                    )
                    self.store.update(run, status="failed", message=message)
            return

    def last_words(self) -> str:
        self.log.seek(max(0, self.log.seek(0, os.SEEK_END) - 300))
        return self.log.read().decode(errors="replace").strip().rpartition("\n")[2]

    def ask(self, job: str) -> str:
        """The worker's answer, or nothing if it died."""
        if self.process is None:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "wordlab.jobs.worker", str(self.store.home), str(os.getpid())],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log, encoding="utf-8",
            )  # fmt: skip
        process = self.process
        assert process.stdin and process.stdout
        try:
            print(job, file=process.stdin, flush=True)
            return process.stdout.readline()
        except (OSError, ValueError):
            return ""

    def dismiss(self) -> int | None:
        """End the worker, and give its exit code."""
        process, self.process, self.warmed = self.process, None, set()
        if process is None:
            return None
        process.kill()
        with suppress(OSError), process:
            pass
        return process.wait()

    def close(self) -> None:
        self.closed = True
        if process := self.process:
            process.kill()
            process.wait()


@cache
def supervisor(store: Store) -> Supervisor:
    """This process's one supervisor for a store."""
    return Supervisor(store)


if hasattr(os, "register_at_fork"):  # a forked child has the supervisors, but not their threads
    os.register_at_fork(after_in_child=supervisor.cache_clear)
