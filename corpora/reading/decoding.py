"""Bytes become text. chardet names the encoding, and what cannot be decoded is counted."""

import codecs
import io
import re
from typing import NamedTuple, TextIO

from corpora.errors import WordlabError
from corpora.files import File
from corpora.language import Template
from corpora.reading.messages import Decoding, Unread
from corpora.wording import paragraph

MOST_BYTES = 8 * 10**6  # that chardet is shown
NEVER_MEANT = ["cp437", "cp1006", "hz", "utf-7"]  # they win on files in other encodings, as with don’t or ~{name~}
LEAST_CONFIDENCE = 0.01  # below it, chardet has only named an encoding in which any byte is a letter
TWO_BYTE_LETTER = re.compile(rb"[\x80-\xff]{2}")  # unlike an accent or a curly quote among ASCII
UNREADABLE = "\ufdd0"  # a code point that Unicode keeps free for marks such as this
BY_CHANCE = re.compile("\ufdd0[^\0-\x7f\ufdd0]{1,2}\ufdd0")  # a letter amid damage, as bytes of another encoding make
MOST_BY_CHANCE = 2
codecs.register_error("wordlab-mark", lambda error: (UNREADABLE, error.end))


class NotText(WordlabError):
    """A file of a kind that no reader of text takes."""


class Damage(NamedTuple):
    places: int
    first_line: int


def not_text(kind: Template, name: str) -> NotText:
    return NotText(paragraph(kind(name=name), Unread.INSTEAD()))


def encoding_of(file: File, given: str | None = None) -> str:
    """The codec to read a file with. Refuses a file that is not text, or that no encoding fits."""
    import chardet

    content = file.head(MOST_BYTES)
    found = chardet.detect(
        content, max_bytes=MOST_BYTES, prefer_superset=True, compat_names=False, exclude_encodings=NEVER_MEANT
    )
    is_binary = found["encoding"] is None and b"\0" in content
    if is_binary and (found["mime_type"] or "").startswith("image/"):
        raise not_text(Unread.IMAGE, file.name)
    if given is not None:
        return codec_named(given)
    if found["encoding"] and found["encoding"].startswith(("utf", "iso2022")):
        return codec_named(found["encoding"]).removesuffix("-sig")
    as_utf8 = content.decode("utf-8", "ignore")  # chardet rules UTF-8 out for a single bad byte
    if len(content) - len(as_utf8.encode()) <= beyond_ascii(as_utf8) and not is_binary:
        return "utf-8"
    if found["encoding"] is None:
        raise not_text(Unread.BINARY, file.name)
    if found["confidence"] < LEAST_CONFIDENCE and TWO_BYTE_LETTER.search(content):
        raise WordlabError(Decoding.NONE_FITS(name=file.name))
    return codec_named(found["encoding"])


def codec_named(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, ValueError):
        raise WordlabError(Decoding.NO_SUCH(encoding=name)) from None
    return codecs.lookup(name).name


def open_text(file: File, encoding: str) -> TextIO:
    """The file's text, with every kind of line end read as a newline, and damage as U+FFFD."""
    return io.TextIOWrapper(file.open(), "utf-8-sig" if encoding == "utf-8" else encoding, "replace")


def beyond_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def damage_of(file: File, encoding: str, is_given: bool = False) -> Damage:
    """It is an error if more fails to decode than decodes, beyond ASCII, or if a guess fits only a part."""
    places, line, characters, by_chance = 0, 1, 0, 0
    with file.open() as stream:
        try:  # in small pieces, most of which are ASCII and need no second look
            for text in codecs.iterdecode(iter(lambda: stream.read(1 << 16), b""), encoding, "wordlab-mark"):
                if not places:
                    line += text.partition(UNREADABLE)[0].count("\n")
                if not text.isascii():
                    characters += beyond_ascii(text)
                    places += text.count(UNREADABLE)
                    by_chance += len(BY_CHANCE.findall(text)) if places else 0
        except UnicodeError as error:
            raise WordlabError(Decoding.FAILED(name=file.name, encoding=encoding)) from error
    if places > max(1, characters - places):
        raise WordlabError(Decoding.WRONG(name=file.name, encoding=encoding, places=places, line=line))
    if by_chance > MOST_BY_CHANCE and not is_given:
        raise WordlabError(Decoding.NONE_FITS(name=file.name))
    return Damage(places, line)


def whole_text(file: File, largest: int) -> str:
    """A small file that must not be damaged, such as a list of words or of questions."""
    if file.size > largest:
        raise WordlabError(Decoding.LARGE_LIST(name=file.name, megabytes=largest // 10**6))
    if file.head(4) == b"PK\x03\x04":
        raise WordlabError(Decoding.PACKED_LIST(name=file.name))
    encoding = encoding_of(file)
    if (damage := damage_of(file, encoding)).places:
        raise WordlabError(Decoding.DAMAGED_LIST(line=damage.first_line, name=file.name, encoding=encoding))
    with open_text(file, encoding) as text:
        return text.read()
