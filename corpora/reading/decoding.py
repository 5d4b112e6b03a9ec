"""Bytes become text. chardet names the encoding, and what cannot be decoded is counted."""

import codecs
import io
from collections.abc import Iterator
from typing import NamedTuple, TextIO

import numpy as np

from corpora.errors import WordlabError
from corpora.files import BLOCK, File, not_text

LAST_ASCII = 127
FEWEST_BYTES, ENOUGH_BYTES = 16, 200  # beyond ASCII, in the sample that chardet is shown
LEAST_CONFIDENCE = 0.015  # chardet's, in a full sample. Prose in its own encoding gets 0.1 or more
MOST_DAMAGE = 0.25  # of the characters beyond ASCII; more than that is not damage but the wrong encoding
UNREADABLE = "\ufdd0"  # a code point that Unicode keeps free for marks such as this
codecs.register_error("wordlab-mark", lambda error: (UNREADABLE, error.end))


class Damage(NamedTuple):
    places: int
    first_line: int


def encoding_of(file: File, given: str | None = None) -> str:
    """The codec to read a file with. Refuses a file that is not text, or whose encoding cannot be told."""
    import chardet

    sample = sample_of(file)
    found = chardet.detect(
        sample, max_bytes=2 * BLOCK, prefer_superset=not sample.isascii(), compat_names=False,
        exclude_encodings=["cp437"],  # it reads Notepad's don’t as donÆt, and cp850 has nearly all its letters
    )  # fmt: skip
    if (found["mime_type"] or "").startswith("image/"):
        raise not_text(file.name, "an image")
    if given is not None:
        return codec_named(given)
    if found["encoding"] is None:
        raise not_text(file.name, "a binary file")
    if found["confidence"] < LEAST_CONFIDENCE and len(beyond_ascii(sample)) == ENOUGH_BYTES:
        raise WordlabError(
            f"No encoding makes sense of the start of {file.name}. It may be cut off, damaged or mixed there. "
            "Give its encoding, such as utf-8, or save it again as UTF-8."
        )
    return "utf-8" if found["encoding"] in ("ascii", "utf-8-sig") else codec_named(found["encoding"])


def codec_named(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, ValueError):
        raise WordlabError(f"There is no encoding {name!r}. Try utf-8, gb18030, big5 or cp1252.") from None
    return codecs.lookup(name).name


def beyond_ascii(content: bytes) -> np.ndarray:
    """Where such bytes stand."""
    return np.flatnonzero(np.frombuffer(content, np.uint8) > LAST_ASCII)


def sample_of(file: File) -> bytes:
    """The start of what is not ASCII, which reads the same in every encoding.

    It is kept short, because chardet rules out an encoding for a single damaged byte.
    """
    with file.open() as stream:
        for block in iter(lambda: stream.read(BLOCK) + stream.readline(BLOCK), b""):
            if not block.isascii():
                places = beyond_ascii(block)
                wanted = np.clip(len(places) // 2, FEWEST_BYTES, ENOUGH_BYTES)
                return block if len(places) <= wanted else block[: places[wanted]]
    return file.head(BLOCK // 16)


def open_text(file: File, encoding: str) -> TextIO:
    """The file's text, with every kind of line end read as a newline, and damage as U+FFFD."""
    return io.TextIOWrapper(file.open(), "utf-8-sig" if encoding == "utf-8" else encoding, "replace")


def damage_of(file: File, encoding: str) -> Damage | None:
    """What cannot be decoded. Refuses a file of which that is a large part."""
    places = not_ascii = 0
    for text in marked_text(file, encoding):
        if not text.isascii():
            not_ascii += len(text) - len(text.encode("ascii", "ignore"))
            places += text.count(UNREADABLE)
    if not places:
        return None
    first_line = 1
    for text in marked_text(file, encoding):
        before, found, _ = text.partition(UNREADABLE)
        first_line += before.count("\n")
        if found:
            break
    if places > max(1, MOST_DAMAGE * not_ascii):
        raise WordlabError(
            f"{file.name} cannot be read as {encoding}: {places:,} places make no sense, the first on line "
            f"{first_line:,}. Give its encoding or, if it mixes encodings, save it again as UTF-8."
        )
    return Damage(places, first_line)


def marked_text(file: File, encoding: str) -> Iterator[str]:
    with file.open() as stream:
        try:  # in small pieces, most of which are ASCII and need no second look
            yield from codecs.iterdecode(iter(lambda: stream.read(1 << 16), b""), encoding, "wordlab-mark")
        except UnicodeError as error:
            raise WordlabError(f"{file.name} cannot be read as {encoding}: {error}. Give its encoding.") from error


def whole_text(file: File, largest: int) -> str:
    """A small file that must not be damaged, such as a list of words or of questions."""
    if file.size > largest:
        raise WordlabError(f"{file.name} is larger than the limit of {largest // 10**6} MB for such a list.")
    if file.head(4) == b"PK\x03\x04":
        raise WordlabError(f"{file.name} is a workbook or an archive. Save the list as .csv or .txt.")
    encoding = encoding_of(file)
    if damage := damage_of(file, encoding):
        raise WordlabError(f"Line {damage.first_line} of {file.name} is not {encoding}. Save it again as UTF-8.")
    with open_text(file, encoding) as text:
        return text.read()
