"""Saying why a run cannot be opened, without calling anything damage that is not."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from corpora.errors import WordlabError
from wordlab.storage.disk import plain_errors
from wordlab.storage.manifest import UnknownFieldError
from wordlab.storage.messages import Runs

# What reading a missing or senseless file raises. A refusal by the system is no reason to delete a run.
DAMAGE = (
    FileNotFoundError,
    IsADirectoryError,
    ValueError,
    EOFError,
    TypeError,
    LookupError,
    AttributeError,
    zipfile.BadZipFile,
)


@contextmanager
def readable(folder: Path) -> Iterator[None]:
    """Turn what goes wrong while a run's files are read into a message that names the run."""
    try:
        yield
    except WordlabError:
        raise
    except UnknownFieldError as error:
        raise WordlabError(Runs.NEWER_FIELD(run=folder.name, fields=str(error))) from error
    except DAMAGE as error:
        if not folder.exists():
            raise WordlabError(Runs.DELETED(run=folder.name)) from error
        cause = Runs.FILE_UNREADABLE()
        if isinstance(error, FileNotFoundError) and error.filename:
            cause = Runs.FILE_MISSING(name=Path(error.filename).name)
        raise WordlabError(Runs.DAMAGED(run=folder.name, error=cause)) from error
    except OSError:
        with plain_errors():
            raise
