"""Slow work that is not a run: a function called in a process of its own, with progress and a way to cancel it.

To make a new kind of task, write a function at the top level of any module. It takes `progress` and other keywords,
calls `progress(share)` now and then, and returns its result. Keywords and result must fit JSON. Then `Task(function,
**keywords)` starts it. The child is `python -P -m wordlab.jobs.task`; it stops when its standard input is closed,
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
from typing import Any

from corpora import errors
from corpora.errors import WordlabError
from wordlab.jobs.child import answer_channel, request_channel, start_child, written
from wordlab.storage.disk import plain_errors

CANCEL_PATIENCE = 2  # seconds that a cancelled function gets to call `progress` and so clean up after itself
SMALLEST_STEP = 0.002  # of progress that is worth telling


class Task:
    def __init__(self, function: Callable[..., Any], **keywords: Any) -> None:
        self.share = 0.0
        self.cancelled = False
        self.outcome: dict[str, Any] = {}
        self.ended = threading.Event()
        self.process = start_child("wordlab.jobs.task", stderr=subprocess.DEVNULL)
        request = {"function": f"{function.__module__}:{function.__name__}", "keywords": keywords}
        threading.Thread(target=self.follow, args=[json.dumps(request)], daemon=True).start()

    def follow(self, request: str) -> None:
        assert self.process.stdout
        try:
            with suppress(OSError, ValueError), self.process:  # it may have died, or been cancelled already
                print(request, file=self.process.stdin, flush=True)
                for line in self.process.stdout:
                    message = json.loads(line)
                    if "share" in message:
                        self.share = message["share"]
                    else:
                        self.outcome = message
        finally:
            self.ended.set()

    def cancel(self) -> None:
        assert self.process.stdin
        self.cancelled = True
        with suppress(OSError):
            self.process.stdin.close()

    def result(self) -> Any:
        """Waits for the function, and returns or raises what it did."""
        self.ended.wait()
        if "result" in self.outcome:
            return self.outcome["result"]
        if "error" in self.outcome:
            raise rebuilt(self.outcome["error"])
        if self.cancelled:
            raise WordlabError("It was cancelled.")
        exit_code = written(self.process.returncode)
        raise WordlabError(f"Its process ended with exit code {exit_code}, perhaps for lack of memory.")


class CancelledError(BaseException):
    """Not an Exception, so that the work cannot mistake it for a fault of its own."""


def described(error: WordlabError) -> dict[str, Any]:
    return {"type": type(error).__name__, "message": str(error), "details": vars(error)}


def rebuilt(description: dict[str, Any]) -> WordlabError:
    error_type: type[WordlabError] = getattr(errors, description["type"], WordlabError)
    error = error_type.__new__(error_type, description["message"])
    vars(error).update(description["details"])
    return error


def main() -> None:
    answer, requests = answer_channel(), request_channel()
    request = json.loads(requests.readline())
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
            answer({"share": share})

    threading.Thread(target=stop_with_input, daemon=True).start()
    try:
        with plain_errors():
            function = resolve_name(request["function"])
            answer({"result": function(progress=progress, **request["keywords"])})
    except CancelledError:
        pass
    except WordlabError as error:
        answer({"error": described(error)})
    except Exception as error:
        answer({"error": described(WordlabError(f"Wordlab hit a fault of its own: {error!r}."))})


if __name__ == "__main__":
    main()
