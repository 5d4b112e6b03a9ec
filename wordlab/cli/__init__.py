"""The `wordlab` command."""

import io
import os
import signal
import sys

from corpora.errors import WordlabError
from corpora.language import tr
from wordlab.api import plain_errors
from wordlab.cli.commands import wordlab
from wordlab.cli.terminal import say


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a pipe or file in a code page that lacks most of the world's letters.
            encoding = stream.encoding if stream.isatty() or os.environ.get("PYTHONIOENCODING") else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")  # no word may end the command
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cancels cleanly, as Ctrl-C does
    try:
        with plain_errors():
            wordlab(prog_name="wordlab")
    except WordlabError as error:
        if not isinstance(error.__cause__, BrokenPipeError):  # as when `head` has read enough
            say(tr("Error: {message}", message=error.message), aside=True)
        sys.exit(1)
    except Exception as error:
        if os.environ.get("WORDLAB_DEBUG"):
            raise
        fault = tr("Wordlab hit a fault of its own: {error}. Set WORDLAB_DEBUG=1 to see where.", error=repr(error))
        say(tr("Error: {message}", message=fault), aside=True)
        sys.exit(1)
