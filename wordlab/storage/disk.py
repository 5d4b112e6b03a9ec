"""Writing files so that a crash or a full disk leaves either the old one or the new one."""

import errno
import json
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from corpora.errors import WordlabError
from corpora.saving import patiently, save_array
from corpora.wording import paragraph
from wordlab.storage.messages import Disk

LONGEST_STEM = 50  # letters of up to 4 bytes, so that a draft's name fits the usual limit of 255 bytes
PROBLEMS = {
    errno.EMFILE: Disk.TOO_MANY_FILES,
    errno.ENOSPC: Disk.FULL,
    errno.EDQUOT: Disk.FULL,
    errno.EROFS: Disk.DENIED,
    errno.EACCES: Disk.DENIED,
    errno.EPERM: Disk.DENIED,
    errno.ENOENT: Disk.NOT_FOUND,
    errno.ENOTDIR: Disk.NOT_A_FOLDER,
    errno.EISDIR: Disk.NOT_A_FILE,
    errno.ENAMETOOLONG: Disk.LONG_NAME,
    errno.EIO: Disk.FAULT,
}


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft beside `path`, which takes its place when the block ends well."""
    draft = path.with_name(f".{path.name[:LONGEST_STEM]}.{secrets.token_hex(4)}.draft")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_json(path: Path, content: Any) -> None:
    with replacing(path) as file:
        file.write(json.dumps(content, allow_nan=False).encode())


def write_array(path: Path, array: np.ndarray) -> None:
    with replacing(path) as file:
        save_array(file, array)


def discard(folder: Path) -> None:
    """Hide a folder in one step, so that nobody meets half of it, and then remove it."""
    with suppress(FileNotFoundError):
        hidden = folder.rename(folder.with_name(f".deleted-{secrets.token_hex(4)}"))
        shutil.rmtree(hidden, ignore_errors=True)


def size_of(*folders: Path) -> int:
    """Bytes under some folders, which may be changing meanwhile. A file with several links counts once."""
    sizes = {}
    for parent, _, names in chain.from_iterable(map(os.walk, folders)):
        for name in names:
            try:
                facts = Path(parent, name).stat()
            except FileNotFoundError:
                continue
            sizes[facts.st_ino if facts.st_nlink > 1 else (parent, name)] = facts.st_size
    return sum(sizes.values())


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn what the system reports into what a person can act on."""
    try:
        yield
    except OSError as error:
        problem = PROBLEMS.get(error.errno or 0)
        cause = problem() if problem else Disk.OTHER(cause=error.strerror or str(error))
        raise WordlabError(paragraph(cause, error.filename and Disk.PLACE(path=str(error.filename)))) from error
    except MemoryError as error:
        raise WordlabError(Disk.NO_MEMORY()) from error
