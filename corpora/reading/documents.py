"""The text of a Word file, an e-book or a PDF."""

import posixpath
import re
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO
from urllib.parse import unquote

from corpora.errors import WordlabError
from corpora.files import File
from corpora.layout import SENTENCE_BREAK
from corpora.reading.decoding import encoding_of, open_text
from corpora.reading.markup import html_text
from corpora.reading.notes import Abandoned, Notes

MOST_PAGES = 100_000
LARGEST_CHAPTER = 256 * 10**6  # bytes; it is held whole
PIECE = 1 << 20
PAGE_NUMBER = re.compile(r"[ -]*\d{1,5}[ -]*")
ONE_PDF_AT_A_TIME = threading.Lock()  # PDFium crashes when two threads are inside it
WORD_MARKS = {"p": "\n", "br": f" {SENTENCE_BREAK} ", "cr": " ", "tab": " ", "noBreakHyphen": "-"}
WORD_COPIES = "}Fallback", "}moveFrom"  # a text box again for old versions of Word, and moved text in its old place


@contextmanager
def damage_named(name: str, form: str) -> Iterator[None]:
    """Libraries report a damaged file with errors of every kind."""
    try:
        yield
    except (WordlabError, Abandoned):
        raise
    except Exception as error:
        cause = str(error).rstrip(".")
        raise WordlabError(f"{name} cannot be read as {form}: {cause}. Save or download it again.") from error


def xml_parser(**options: Any) -> Any:
    from lxml import etree

    return etree.XMLParser(resolve_entities=False, no_network=True, **options)


class WordText:
    """Collects text as lxml reports a Word file's elements. Deleted text and field codes are in other elements."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.in_text = False
        self.copies = 0  # how many of WORD_COPIES are open

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.in_text = tag.endswith("}t")
        if tag.endswith(WORD_COPIES):
            self.copies += 1

    def end(self, tag: str) -> None:
        self.in_text = False
        if tag.endswith(WORD_COPIES):
            self.copies -= 1
        elif not self.copies:
            self.parts.append(WORD_MARKS.get(tag.rpartition("}")[2], ""))

    def data(self, text: str) -> None:
        if self.in_text and not self.copies:
            self.parts.append(text)

    def close(self) -> str:
        text, self.parts = "".join(self.parts), []
        return text


def docx_text(stream: BinaryIO, notes: Notes) -> Iterator[str]:
    """The body with its tables, and then the notes."""
    with damage_named(notes.name, "a Word file"), zipfile.ZipFile(stream) as archive:
        for part in "word/document.xml", "word/footnotes.xml", "word/endnotes.xml":
            if part in archive.namelist():
                parser = xml_parser(target=(collected := WordText()))
                with archive.open(part) as xml:
                    while piece := xml.read(PIECE):
                        parser.feed(piece)
                        yield collected.close()
                yield parser.close()


def epub_text(stream: BinaryIO, notes: Notes) -> Iterator[str]:
    """The chapters, in the order in which they are read."""
    from lxml import etree

    with damage_named(notes.name, "an e-book"), zipfile.ZipFile(stream) as archive:

        def part(name: str) -> bytes:
            if archive.getinfo(name).file_size > LARGEST_CHAPTER:
                raise WordlabError(f"{name} in {notes.name} is past the limit of {LARGEST_CHAPTER // 10**6} MB.")
            return archive.read(name)

        def elements(name: str, tag: str) -> list[Any]:
            return etree.fromstring(part(name), xml_parser()).findall(f".//{{*}}{tag}")

        package = elements("META-INF/container.xml", "rootfile")[0].get("full-path")
        places = {item.get("id"): unquote(item.get("href")) for item in elements(package, "item")}
        chapters = [
            posixpath.normpath(posixpath.join(posixpath.dirname(package), places[entry.get("idref")]))
            for entry in elements(package, "itemref")
        ]
        if "META-INF/encryption.xml" in archive.namelist():
            locked = {unquote(each.get("URI")) for each in elements("META-INF/encryption.xml", "CipherReference")}
            if locked.intersection(chapters):
                raise WordlabError(f"{notes.name} is locked by its seller (DRM), so its text cannot be read.")
        for name in dict.fromkeys(chapters):
            chapter = File(name, part(name))
            with open_text(chapter, encoding_of(chapter)) as text:
                # In XHTML <title/> is empty; read as HTML, it would swallow the chapter.
                yield from html_text([re.sub(r"<(title|script|style)\b[^<>]*/>", "", text.read())], notes)


def pdf_pages(stream: BinaryIO, notes: Notes) -> Iterator[str]:
    import pypdfium2

    without_text = 0
    with damage_named(notes.name, "a PDF"):
        with ONE_PDF_AT_A_TIME:
            document = pypdfium2.PdfDocument(stream)
            pages = len(document)
        try:
            if pages > MOST_PAGES:
                raise WordlabError(f"{notes.name} has more than the limit of {MOST_PAGES:,} pages.")
            for number in range(pages):
                with ONE_PDF_AT_A_TIME:
                    page = document[number]
                    text = page.get_textpage().get_text_range()
                    page.close()
                notes.position = lambda: notes.size * number / pages  # noqa: B023  (it is called before the next page)
                if not text.strip():
                    without_text += 1
                yield page_text(text, notes)
        finally:
            with ONE_PDF_AT_A_TIME:
                document.close()
    if without_text == pages:
        raise WordlabError(f"{notes.name} is a scan: its pages are pictures, without text. Run OCR on it first.")
    notes.changes["PDF pages without text, perhaps scans"] += without_text


def page_text(text: str, notes: Notes) -> str:
    """Without its number. PDFium gives a hyphen at the end of a line as U+FFFE."""
    lines = re.sub("[\ufffe\x02]", "-\n", text).splitlines()
    for edge in 0, -1:
        if lines and PAGE_NUMBER.fullmatch(lines[edge]) and not notes.options.raw:
            del lines[edge]
            notes.changes["Page numbers dropped"] += 1
    return "".join(f"{line}\n" for line in lines)
