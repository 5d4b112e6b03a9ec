"""Paths, folders and uploads become a list of files, within limits."""

import errno
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from corpora.errors import WordlabError
from corpora.messages import Files

MOST_BYTES = 20 * 10**9
MOST_FILES = 200_000
MOST_EXPANSION, FREE_EXPANSION = 100, 256 * 10**6  # text shrinks 3 to 10 times, so more is refused past the free amount
BLOCK = 1 << 22  # bytes read at once

# The archive modules report damage in many ways; zipfile says "encrypted" with a RuntimeError.
DAMAGE = (
    EOFError,
    IndexError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


@dataclass(frozen=True)
class File:
    """A named file on disk, or an upload in memory."""

    name: str
    content: Path | bytes

    @classmethod
    def of_text(cls, name: str, text: str) -> "File":
        """With a byte order mark, so that its encoding is never in doubt."""
        return cls(name, text.encode("utf-8-sig", "replace"))

    def open(self) -> BinaryIO:
        return self.content.open("rb") if isinstance(self.content, Path) else io.BytesIO(self.content)

    def head(self, size: int = 512) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.lower())


FileName = str | Path | File


def as_path(name: str | Path) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own method raises on ~nobody)


def pasted_path(typed: str) -> Path:
    """A path as file managers and terminals copy it: in quotes, with escaped spaces, or as a file: address."""
    typed = typed.strip()
    unquoted = typed.strip("\"'“”‘’")
    readings = [typed, unquoted, re.sub(r"\\(.)", r"\1", unquoted)]
    if unquoted.startswith("file://"):
        from urllib.request import url2pathname

        readings.append(url2pathname(unquoted.removeprefix("file://")))
    return as_path(next((each for each in readings if os.path.lexists(as_path(each))), unquoted or typed))


def gather(sources: Iterable[Path | File]) -> list[File]:
    """The files that these paths and uploads stand for, in a fixed order."""
    files: list[File] = []
    for source in sources:
        if isinstance(source, File):
            files.append(source)
        elif source.is_dir():
            for path in source.rglob("*"):
                if not is_hidden(name := path.relative_to(source).as_posix()) and path.is_file():
                    files.append(File(name, path))
                    check_limits(source.name, len(files), 0)
        elif source.is_file():
            files.append(File(source.name, source))
        else:
            raise WordlabError(Files.MISSING(path=source))
    check_limits(Files.INPUT(), len(files), sum(file.size for file in files))
    return sorted(files, key=lambda file: file.name)


def one_file(file: FileName) -> File:
    if isinstance(file, File):
        return file
    if (path := as_path(file)).is_dir():
        raise WordlabError(Files.FOLDER(path=file))
    return gather([path])[0]


def is_hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in parts)


def is_disk_fault(error: Exception) -> bool:
    """Such as a full disk, and not damage to the file. Damage can make a reader seek to a place that is invalid."""
    return getattr(error, "errno", None) not in (None, errno.EINVAL)


def check_limits(name: str, files: int, size: int, packed: int = MOST_BYTES) -> None:
    if files > MOST_FILES:
        raise WordlabError(Files.TOO_MANY(name=name, most=MOST_FILES))
    if size > MOST_BYTES:
        raise WordlabError(Files.TOO_LARGE(name=name, gigabytes=MOST_BYTES // 10**9))
    if size > max(FREE_EXPANSION, MOST_EXPANSION * packed):
        raise WordlabError(Files.EXPANDS(name=name, megabytes=FREE_EXPANSION // 10**6, times=MOST_EXPANSION))
