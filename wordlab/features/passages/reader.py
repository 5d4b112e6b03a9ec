"""One process that keeps a transformer loaded for all browsers. Loading takes seconds, but a phrase takes an instant.

It answers short questions in turn. So Cancel only stops the waiting, and leaves the model there for the next question.
"""

import json
import os
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pkgutil import resolve_name
from typing import ClassVar

from corpora.errors import WordlabError
from wordlab.jobs.child import answer_channel, request_channel, start_child, written
from wordlab.jobs.job import Job, Result
from wordlab.jobs.messages import Jobs
from wordlab.jobs.packing import full_name, pack, unpack
from wordlab.storage.disk import plain_errors

IDLE_SECONDS = 600  # after which the process ends, and gives its memory back
TURNS = ThreadPoolExecutor(1)


class Question(Job[Result]):
    reader: ClassVar[subprocess.Popen[str] | None] = None

    def __init__(self, function: Callable[..., Result], *arguments: object) -> None:
        super().__init__()
        TURNS.submit(self.ask, json.dumps([full_name(function), pack(arguments)]))

    def cancel(self) -> None:
        self.cancelled = not self.ended.is_set()

    def ask(self, request: str) -> None:
        if self.cancelled:
            return self.ended.set()
        try:
            if Question.reader is None or Question.reader.poll() is not None:
                Question.reader = start_child(__name__, stderr=subprocess.DEVNULL)
            self.follow(Question.reader, request)
        except OSError as error:
            self.error = WordlabError(Jobs.FAULT(error=repr(error)))
        finally:
            self.ended.set()

    def follow(self, process: subprocess.Popen[str], request: str) -> None:
        assert process.stdout
        print(request, file=process.stdin, flush=True)
        for line in process.stdout:
            if not isinstance(answer := unpack(json.loads(line)), float):
                self.value, self.error = answer
                return
            self.share = answer
        self.error = WordlabError(Jobs.DIED(code=written(process.wait())))


def main() -> None:
    """Answers each request as a job does. It also ends with its parent, whose death closes standard input."""
    answer = answer_channel()
    idle = threading.Timer(IDLE_SECONDS, os._exit, [0])
    for request in request_channel():
        idle.cancel()
        try:
            with plain_errors():
                name, arguments = json.loads(request)
                answer(pack([resolve_name(name)(lambda share: answer(float(share)), *unpack(arguments)), None]))
        except WordlabError as error:
            answer(pack([None, error]))
        except Exception as error:
            answer(pack([None, WordlabError(Jobs.FAULT(error=repr(error)))]))
        idle = threading.Timer(IDLE_SECONDS, os._exit, [0])
        idle.daemon = True
        idle.start()


if __name__ == "__main__":
    main()
