"""Archives and compressed files become the plain files that they hold, within limits."""

import bz2
import gzip
import lzma
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, BinaryIO

from backports import zstd

from corpora.errors import WordlabError
from corpora.files import BLOCK, DAMAGE, File, check_limits, is_disk_fault, is_hidden
from corpora.progress import Progress, unwatched
from corpora.reading.decoding import not_text
from corpora.reading.messages import Documents, Unread

MOST_NESTING = 4
ENCRYPTED = 1  # among the flags of a zip's entry
LONG_WINDOW: dict[int, int] = {zstd.DecompressionParameter.window_log_max: 31}  # as Reddit's dumps need
COMPRESSED: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY|\x17rE)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd": lambda stream: zstd.open(stream, options=LONG_WINDOW),
}
# Zips that are one document, each known by a part that it must have.
PACKAGES = {r"xl/workbook\.xml": "Excel", r"word/[^/]+\.xml": "Word", "META-INF/container.xml": "EPUB"}  # not a message
UNREAD_PACKAGES = {
    "ppt/presentation.xml": Unread.SLIDES,
    "xl/workbook.bin": Unread.BINARY_WORKBOOK,
    "mimetype": Unread.OPEN_DOCUMENT,
}


def package_kind(archive: zipfile.ZipFile) -> str | None:
    names = archive.namelist()
    return next((kind for part, kind in PACKAGES.items() if any(map(re.compile(part).fullmatch, names))), None)


@contextmanager
def unpacked(files: list[File], scratch: Path, progress: Progress = unwatched) -> Iterator[list[File]]:
    """`files` with each archive replaced by its contents, which last as long as the block."""
    scratch.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch, prefix=".unpacking-", ignore_cleanup_errors=True) as folder:
        unpacker = Unpacker(Path(folder), progress)
        yield [plain for file in files for plain in unpacker.unpack(file)]


@dataclass
class Unpacker:
    """Keeps one account over all archives, nested ones too."""

    folder: Path
    progress: Progress
    files: int = 0
    written: int = 0
    packed: int = 0
    reporting: bool = False

    def unpack(self, file: File, depth: int = 0) -> Iterator[File]:
        if depth > MOST_NESTING:
            raise WordlabError(Documents.DEEP_ARCHIVE(name=file.name, most=MOST_NESTING))
        try:
            with file.open() as stream:
                members = self.members(file, stream, outermost=depth == 0)
        except WordlabError:
            raise
        except (*DAMAGE, zstd.ZstdError) as error:
            if self.reporting or is_disk_fault(error):  # while reporting, it was raised to cancel
                raise
            raise WordlabError(Documents.DAMAGED_ARCHIVE(name=file.name)) from error
        if members is None:
            yield file
        for member in sorted(members or [], key=lambda each: each.name):
            yield from self.unpack(member, depth + 1)

    def members(self, file: File, stream: BinaryIO, outermost: bool) -> list[File] | None:
        head = file.head()
        for magic, opened in COMPRESSED.items():
            if re.match(magic, head):
                name = re.sub(r"(?i)\.(gz|bz2|xz|zst)$", "", file.name)
                return [self.copy(name, opened(stream), stream if outermost else None)]
        if head.startswith(b"PK\x03\x04"):
            archive = zipfile.ZipFile(stream)
            entries = [entry for entry in archive.infolist() if not entry.is_dir() and not is_hidden(entry.filename)]
            self.packed += file.size if outermost else 0
            size = self.written + sum(entry.file_size for entry in entries)
            check_limits(file.name, self.files + len(entries), size, self.packed)
            if package_kind(archive):
                return None
            for part in UNREAD_PACKAGES.keys() & archive.namelist():
                raise not_text(UNREAD_PACKAGES[part], file.name)
            if any(entry.flag_bits & ENCRYPTED for entry in entries):
                raise WordlabError(Documents.PASSWORD(name=file.name))
            return [self.copy(f"{file.name}/{entry.filename}", archive.open(entry)) for entry in entries]
        if head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head:
            self.packed += file.size if outermost else 0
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
                self.reporting = True
                self.progress(0)
                self.reporting = False
        return File(name, path)
