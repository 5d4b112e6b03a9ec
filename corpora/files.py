"""Folders, archives and uploads become a list of plain files, within limits, and bytes become text."""

import bz2
import codecs
import errno
import gzip
import io
import lzma
import os
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any, BinaryIO, TextIO

from corpora.errors import WordlabError

MOST_BYTES = 20 * 10**9
MOST_FILES = 200_000
MOST_NESTING = 4
MOST_EXPANSION, FREE_EXPANSION = 100, 256 * 10**6  # text shrinks 3 to 10 times, so more is refused past the free amount
BLOCK = 1 << 22

COMPRESSED: dict[bytes, Any] = {rb"\x1f\x8b": gzip, rb"BZh\d(1AY|\x17rE)": bz2, rb"\xfd7zXZ": lzma}
PACKAGES = {
    "word/document.xml": "a Word file",
    "ppt/presentation.xml": "a PowerPoint file",
    "mimetype": "an e-book or OpenDocument file",
}
DOCUMENTS = {b"%PDF": "a PDF", rb"{\rtf": "a Rich Text file", b"\xd0\xcf\x11\xe0": "an old Word or Excel file"}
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


def as_path(name: str | Path) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111  (Path's own method raises on ~nobody)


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
            raise WordlabError(f"There is no file or folder {source}.")
    check_limits("The input", len(files), sum(file.size for file in files))
    return sorted(files, key=lambda file: file.name)


def is_hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in parts)


def check_limits(name: str, files: int, size: int, packed: int = MOST_BYTES) -> None:
    if files > MOST_FILES:
        raise WordlabError(f"{name} holds more than the limit of {MOST_FILES:,} files. Join them into fewer.")
    if size > MOST_BYTES:
        raise WordlabError(f"{name} is larger than the limit of {MOST_BYTES // 10**9} GB. Use a part of it.")
    if size > max(FREE_EXPANSION, MOST_EXPANSION * packed):
        raise WordlabError(
            f"{name} expands past the limit of {FREE_EXPANSION // 10**6} MB and {MOST_EXPANSION} times its packed "
            "size. If it is what you meant, unpack it yourself."
        )


@contextmanager
def unpacked(files: list[File], scratch: Path) -> Iterator[list[File]]:
    """`files` with each archive replaced by its contents, which last as long as the block."""
    scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".unpacking-", ignore_cleanup_errors=True) as folder:
        unpacker = Unpacker(Path(folder))
        yield [plain for file in files for plain in unpacker.unpack(file)]


@dataclass
class Unpacker:
    """Keeps one account over all archives, nested ones too."""

    folder: Path
    files: int = 0
    written: int = 0
    packed: int = 0

    def unpack(self, file: File, depth: int = 0) -> Iterator[File]:
        if depth > MOST_NESTING:
            raise WordlabError(f"{file.name} lies more than {MOST_NESTING} archives deep. Unpack it yourself.")
        try:
            with file.open() as stream:
                members = self.members(file, stream, outermost=depth == 0)
        except WordlabError:
            raise
        except DAMAGE as error:
            if getattr(error, "errno", None) not in (None, errno.EINVAL):  # the disk's fault, not the archive's
                raise
            raise WordlabError(f"{file.name} cannot be unpacked: {error}. Pack or download it again.") from error
        if members is None:
            yield file
        for member in sorted(members or [], key=lambda each: each.name):
            yield from self.unpack(member, depth + 1)

    def members(self, file: File, stream: BinaryIO, outermost: bool) -> list[File] | None:
        head = file.head()
        for magic, module in COMPRESSED.items():
            if re.match(magic, head):
                name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", file.name)
                return [self.copy(name, module.open(stream), stream if outermost else None)]
        if head.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(stream)
            entries = [entry for entry in archive.infolist() if not entry.is_dir() and not is_hidden(entry.filename)]
            self.packed += file.size * outermost
            size = self.written + sum(entry.file_size for entry in entries)
            check_limits(file.name, self.files + len(entries), size, self.packed)
            names = set(archive.namelist())
            for part in names & PACKAGES.keys():
                raise not_text(file.name, PACKAGES[part])
            if "xl/workbook.xml" in names:
                return None
            return [self.copy(f"{file.name}/{entry.filename}", archive.open(entry)) for entry in entries]
        if head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head:
            self.packed += file.size * outermost
            with tarfile.open(fileobj=stream) as tar:
                wanted = (entry for entry in tar if entry.isfile() and not is_hidden(entry.name))
                return [self.copy(f"{file.name}/{e.name}", inner) for e in wanted if (inner := tar.extractfile(e))]
        return None

    def copy(self, name: str, member: IO[bytes], metered: BinaryIO | None = None) -> File:
        """Write a member out under a number, never under its own name. `metered` is the stream it expands from."""
        self.files += 1
        path, before = self.folder / str(self.files), self.packed
        with member, path.open("wb") as target:
            while block := member.read(BLOCK):
                self.written += target.write(block)
                if metered:
                    self.packed = before + metered.tell()
                check_limits(name, self.files, self.written, self.packed)
        return File(name, path)


def not_text(name: str, kind: str) -> WordlabError:
    return WordlabError(f"{name} is {kind}, not plain text. Save it as .txt or .csv, or leave it out.")


def encoding_of(file: File, given: str | None) -> str:
    """The codec to read a file with. Refuses a file that is not text."""
    import chardet

    with file.open() as stream:  # ASCII reads the same in every encoding, so the evidence is in the first other block
        blocks = iter(lambda: stream.read(BLOCK) + stream.readline(BLOCK), b"")
        evidence = next((block for block in blocks if not block.isascii()), None) or file.head(BLOCK // 16)
    found = chardet.detect(evidence, max_bytes=2 * BLOCK, prefer_superset=True, compat_names=False)
    head, mime = file.head(), found["mime_type"] or ""
    for mark, kind in DOCUMENTS.items():
        if head.startswith(mark):
            raise not_text(file.name, kind)
    if mime.startswith("image/"):
        raise not_text(file.name, "an image")
    if not (name := given or found["encoding"]):
        raise not_text(file.name, f"a binary file ({mime})")
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, ValueError):
        raise WordlabError(f"There is no encoding {name!r}. Try utf-8, gb18030, big5 or cp1252.") from None
    # A few damaged bytes rule UTF-8 out for chardet, whose next guess would then garble every accent unnoticed.
    damaged, high = evidence.decode(errors="replace").count("\ufffd"), len(evidence.translate(None, bytes(range(128))))
    return "utf-8" if not given and damaged <= high / 4 and b"\0" not in evidence else codecs.lookup(name).name


@contextmanager
def as_text(file: File, encoding: str, errors: str = "strict") -> Iterator[TextIO]:
    """The file's text, with every kind of line end read as a newline."""
    try:
        with io.TextIOWrapper(file.open(), "utf-8-sig" if encoding == "utf-8" else encoding, errors) as text:
            yield text
    except UnicodeError as error:
        raise WordlabError(
            f"{file.name} cannot be read as {encoding} ({error}). Give its encoding or, "
            "if it is cut short or mixes encodings, save it again as UTF-8."
        ) from error
