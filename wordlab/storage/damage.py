"""Saying why a run cannot be opened, without calling anything damage that is not."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from types import GenericAlias
from typing import Any, get_origin

from corpora.errors import WordlabError
from wordlab.storage.disk import plain_errors
from wordlab.storage.manifest import UnknownFieldError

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
        raise too_new(folder, f"it has {error}") from error
    except DAMAGE as error:
        if not folder.exists():
            raise WordlabError(f"Run {folder.name} has been deleted.") from error
        raise WordlabError(
            f"Run {folder.name} is damaged ({error}). Remove it with: wordlab delete {folder.name}"
        ) from error
    except OSError:
        with plain_errors():
            raise


def too_new(folder: Path, sign: str) -> WordlabError:
    return WordlabError(f"Run {folder.name} was stored by a newer Wordlab ({sign}). Upgrade Wordlab to open it.")


def check_types(record: Any) -> None:
    """Raise TypeError unless each field of a dataclass holds what it declares."""
    for each in fields(record):
        if not has_type(getattr(record, each.name), each.type):
            raise TypeError(f"{each.name} has the wrong type")


def has_type(value: Any, declared: Any) -> bool:
    if declared is float:
        return isinstance(value, int | float)
    if isinstance(declared, GenericAlias):  # list[Point] is checked as a list
        return isinstance(value, get_origin(declared))
    return isinstance(value, declared)
