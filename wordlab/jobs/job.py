"""Slow work that is not a run: a function called in a process of its own, with progress and a way to cancel it.

    def count_words(progress: Progress, file: File) -> int: ...

    job = Job.start(count_words, file)
    job.result()

The function stands at the top level of a module, and calls `progress(share)` now and then. packing.py says what its
arguments and result may be. The child is `python -P -m wordlab.jobs.job`. It stops when its standard input is closed,
which is how a cancel reaches it, and its parent's death too.
"""

import json
import os
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pkgutil import resolve_name
from typing import Concatenate, Generic, ParamSpec, TypeVar

from corpora.errors import WordlabError
from corpora.language import LANGUAGE
from corpora.progress import Progress, unwatched
from wordlab.jobs.child import answer_channel, request_channel, start_child, written
from wordlab.jobs.messages import Jobs
from wordlab.jobs.packing import full_name, pack, unpack
from wordlab.storage.disk import plain_errors

CANCEL_PATIENCE = 2  # seconds that a cancelled function gets to call `progress` and so clean up after itself
SMALLEST_STEP = 0.002  # of progress that is worth telling

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Job(Generic[Result]):
    def __init__(self) -> None:
        self.share = 0.0
        self.cancelled = False
        self.value: Result | None = None  # once the function has returned
        self.error: WordlabError | None = None
        self.ended = threading.Event()
        self.process: subprocess.Popen[str] | None = None

    @classmethod
    def start(
        cls, function: Callable[Concatenate[Progress, Arguments], Result], *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> "Job[Result]":  # fmt: skip
        job = cls()
        request = json.dumps([full_name(function), pack(args), pack(kwargs), LANGUAGE.get()])
        job.process = start_child("wordlab.jobs.job", stderr=subprocess.DEVNULL)
        threading.Thread(target=job.follow, args=[job.process, request], daemon=True).start()
        return job

    @classmethod
    def at_once(
        cls, function: Callable[Concatenate[Progress, Arguments], Result], *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> "Job[Result]":  # fmt: skip
        """As `start`, for work that takes less time than a process takes to start. An error is raised here."""
        job = cls()
        job.value, job.share = function(unwatched, *args, **kwargs), 1.0
        job.ended.set()
        return job

    def follow(self, process: subprocess.Popen[str], request: str) -> None:
        assert process.stdout
        has_answered = False
        try:
            with suppress(OSError, ValueError), process:  # it may have died, or been cancelled already
                print(request, file=process.stdin, flush=True)
                for line in process.stdout:
                    if isinstance(answer := unpack(json.loads(line)), float):
                        self.share = answer
                    else:
                        (self.value, self.error), has_answered = answer, True
        finally:
            if not has_answered:
                died = Jobs.DIED(code=written(process.returncode))
                self.error = WordlabError(Jobs.CANCELLED() if self.cancelled else died)
            self.ended.set()

    @property
    def is_running(self) -> bool:
        return not self.ended.is_set() and not self.cancelled

    def cancel(self) -> None:
        if self.process and self.process.stdin and self.is_running:
            self.cancelled = True
            with suppress(OSError):
                self.process.stdin.close()

    def result(self) -> Result:
        """Waits for the function, and returns or raises what it did."""
        self.ended.wait()
        if self.error:
            raise self.error.with_traceback(None)
        assert self.value is not None
        return self.value


class CancelledError(BaseException):
    """Not an Exception, so that the work cannot mistake it for a fault of its own."""


def main() -> None:
    """Answers with each share that is done, and last with the pair of a result and an error."""
    answer, requests = answer_channel(), request_channel()
    name, args, kwargs, language = json.loads(requests.readline())
    LANGUAGE.set(language)
    stopping = threading.Event()
    told = 0.0

    def stop_with_input() -> None:
        requests.read(1)  # nothing more is sent, so this returns when the other end is closed
        stopping.set()
        time.sleep(CANCEL_PATIENCE)
        os._exit(1)

    def progress(share: float) -> None:
        nonlocal told
        if stopping.is_set():
            raise CancelledError
        if share - told >= SMALLEST_STEP:
            told = share
            answer(float(share))

    threading.Thread(target=stop_with_input, daemon=True).start()
    try:
        with plain_errors():
            answer(pack([resolve_name(name)(progress, *unpack(args), **unpack(kwargs)), None]))
    except CancelledError:
        pass
    except WordlabError as error:
        answer(pack([None, error]))
    except Exception as error:
        answer(pack([None, WordlabError(Jobs.FAULT(error=repr(error)))]))


if __name__ == "__main__":
    main()
