"""A child process that is spoken to in lines of JSON, as the worker and each task are."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import IO, Any


def start_child(module: str, *arguments: str, stderr: IO[bytes] | int) -> subprocess.Popen[str]:
    # -P keeps the user's own files in the working folder from being imported in place of a library.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8")


def answer_channel() -> Callable[[Any], None]:
    """Called first thing in the child. Returns the function that sends its parent a message."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too; the parent decides what it means
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what libraries print must not pass for an answer

    def answer(message: Any) -> None:
        print(json.dumps(message), file=answers, flush=True)

    return answer
