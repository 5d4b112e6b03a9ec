"""The process that trains: `python -P -m wordlab.jobs.worker HOME PARENT_PID`.

It reads a run's id or `warm` from each line of its input, and answers with a line when that is over. It ends when its
input does, or with its parent.
"""

import json
import os
import signal
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from backends.settings import Settings
from corpora.errors import WordlabError
from corpora.options import TextOptions
from corpora.sources import load
from wordlab.jobs import runner
from wordlab.storage.disk import plain_errors
from wordlab.storage.store import Store
from wordlab.training import loop

CANCEL_PATIENCE = 5  # seconds that a run gets to reach the end of its leg


class Watchdog(threading.Thread):
    """Ends the process when its parent is gone, or when a cancelled run cannot be stopped otherwise."""

    def __init__(self, parent: int) -> None:
        super().__init__(daemon=True)
        self.parent = psutil.Process(parent)
        self.cancel_file: Path | None = None

    def run(self) -> None:
        with suppress(psutil.Error):
            while self.parent.is_running() and self.parent.status() != psutil.STATUS_ZOMBIE and not self.overdue():
                time.sleep(0.2)
        os._exit(1)

    def overdue(self) -> bool:
        try:
            return self.cancel_file is not None and time.time() - self.cancel_file.stat().st_mtime > CANCEL_PATIENCE
        except OSError:
            return False


def warm(backend: str) -> None:
    """Import a back end and take it through its first steps, which are slower than all later ones."""
    with (
        suppress(Exception),
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
    ):  # its own run will report
        list(loop.train(load("pets", TextOptions(), Path(home)), Settings(backend, dim=8, epochs=1, sample=0)))


def main(home: str, parent: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too; the parent decides what it means
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # what libraries print must not pass for an answer
    store, watchdog = Store(Path(home)), Watchdog(int(parent))
    watchdog.start()
    for line in sys.stdin:
        job, problem = line.strip(), ""
        if job.startswith("warm "):
            warm(job.removeprefix("warm "))
        else:
            watchdog.cancel_file = store.home / "runs" / job / "cancel"
            try:
                with plain_errors():
                    runner.execute(store, job)
            except WordlabError as error:  # not even the failure could be stored
                problem = str(error)
            watchdog.cancel_file = None
        print(json.dumps(problem), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
