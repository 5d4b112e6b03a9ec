"""A child process that is spoken to in lines of JSON, as the worker and each task are."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import IO, Any

from corpora.saving import ON_WINDOWS

# Windows has no signals, so whoever ends a process chooses its exit code.
KILLED_ON_WINDOWS = {
    1,  # Task Manager, taskkill and Popen.kill
    15,  # psutil and os.kill
    0xFFFFFFFF,  # PowerShell's Stop-Process
    0xC000013A,  # its console was closed
    0x40010004,  # the user logged off
}


def start_child(module: str, *arguments: str, stderr: IO[bytes] | int) -> subprocess.Popen[str]:
    # -P keeps the user's own files in the working folder from being imported in place of a library.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8")


def request_channel() -> IO[bytes]:
    """Takes standard input for a child that waits on it while it works.

    On Windows, a library that so much as looks at standard input while it loads would wait behind that read for ever.
    """
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return requests


def was_killed(exit_code: int | None) -> bool:
    """From outside. Any other end that nobody asked for is a crash."""
    if ON_WINDOWS:
        return exit_code in KILLED_ON_WINDOWS
    return exit_code in (-signal.SIGTERM, -signal.SIGKILL)


def written(exit_code: int | None) -> str:
    """As one would look it up. Windows' crashes have codes such as 0xC0000005."""
    return f"0x{exit_code:X}" if exit_code and exit_code > 255 else str(exit_code)


def answer_channel() -> Callable[[Any], None]:
    """Called first thing in the child. Returns the function that sends its parent a message."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too; the parent decides what it means
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what libraries print must not pass for an answer

    def answer(message: Any) -> None:
        print(json.dumps(message), file=answers, flush=True)

    return answer
