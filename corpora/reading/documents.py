"""The text of a Word file, an e-book or a PDF."""

# not a message: names of formats and of their elements

import posixpath
import re
import threading
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, BinaryIO
from urllib.parse import unquote

from corpora.errors import WordlabError
from corpora.files import File, is_disk_fault
from corpora.layout import SENTENCE_BREAK
from corpora.reading.decoding import encoding_of, open_text
from corpora.reading.markup import html_text
from corpora.reading.messages import Changed, Documents, Dropped
from corpora.reading.notes import Abandoned, Notes

MOST_PAGES = 100_000
LARGEST_CHAPTER = 256 * 10**6  # bytes; it is held whole
PIECE = 1 << 20
PAGE_NUMBER = re.compile(r"[ -]*\d{1,5}[ -]*")
ONE_PDF_AT_A_TIME = threading.Lock()  # PDFium crashes when two threads are inside it
WORD_MARKS = {"p": "\n", "br": f" {SENTENCE_BREAK} ", "cr": " ", "tab": " ", "noBreakHyphen": "-"}
WORD_COPIES = "Fallback", "moveFrom"  # a text box again for old versions of Word, and moved text in its old place
WORD_PARTS = re.compile(r"word/(document|footnotes|endnotes)\d*\.xml")


@contextmanager
def damage_named(name: str, form: str) -> Iterator[None]:
    """Libraries report a damaged file with errors of every kind."""
    try:
        yield
    except (WordlabError, Abandoned, ImportError):
        raise
    except Exception as error:
        if is_disk_fault(error):
            raise
        raise WordlabError(Documents.DAMAGED(name=name, form=form)) from error


def xml_parser(**options: Any) -> Any:
    from lxml import etree

    return etree.XMLParser(resolve_entities=False, no_network=True, **options)


def elements_in(xml: bytes, tag: str) -> list[Any]:
    from lxml import etree

    return etree.fromstring(xml, xml_parser()).findall(f".//{{*}}{tag}")


class WordText:
    """Collects text as lxml reports a Word file's elements."""

    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.parts: list[str] = []
        self.extras: list[str] = []  # deleted text, and readings
        self.inside = ""  # the innermost element
        self.copies = self.readings = 0  # how many of each are open

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.inside = tag.rpartition("}")[2]
        self.count(self.inside, 1)
        if self.inside == "txbxContent":  # a text box stands inside a paragraph
            self.parts.append("\n")

    def end(self, tag: str) -> None:
        self.inside, name = "", tag.rpartition("}")[2]
        self.count(name, -1)
        if name in ("del", "rt"):
            self.extras.append(" ")
        if not self.copies:
            self.parts.append(WORD_MARKS.get(name, ""))

    def count(self, name: str, step: int) -> None:
        self.copies += step * (name in WORD_COPIES)
        self.readings += step * (name == "rt")

    def data(self, text: str) -> None:
        if self.inside == "delText" or (self.inside == "t" and self.readings):
            self.extras.append(text)
        elif self.inside == "t" and not self.copies:
            self.parts.append(text)

    def close(self) -> str:
        self.notes.drop(Dropped.WORD_EXTRAS, "".join(self.extras))
        text, self.parts, self.extras = "".join(self.parts), [], []
        return text


def docx_text(stream: BinaryIO, notes: Notes) -> Iterator[str]:
    """The body with its tables, and then the notes."""
    with damage_named(notes.name, "Word"), zipfile.ZipFile(stream) as archive:
        names = archive.namelist()
        links = elements_in(archive.open("_rels/.rels").read(PIECE), "Relationship") if "_rels/.rels" in names else []
        main = [link.get("Target").lstrip("/") for link in links if link.get("Type").endswith("/officeDocument")]
        for part in dict.fromkeys(main + sorted(filter(WORD_PARTS.fullmatch, names))):
            parser = xml_parser(target=(collected := WordText(notes)))
            with archive.open(part) as xml:
                while piece := xml.read(PIECE):
                    parser.feed(piece)
                    yield collected.close()
            yield parser.close()


def epub_text(stream: BinaryIO, notes: Notes) -> Iterator[str]:
    """The chapters, in the order in which they are read."""
    with damage_named(notes.name, "EPUB"), zipfile.ZipFile(stream) as archive:

        def part(name: str) -> bytes:
            if archive.getinfo(name).file_size > LARGEST_CHAPTER:
                raise WordlabError(
                    Documents.LARGE_CHAPTER(chapter=name, name=notes.name, megabytes=LARGEST_CHAPTER // 10**6)
                )
            return archive.read(name)

        def elements(name: str, tag: str) -> list[Any]:
            return elements_in(part(name), tag)

        package = elements("META-INF/container.xml", "rootfile")[0].get("full-path")
        items = {item.get("id"): item for item in elements(package, "item")}
        spine = [items[entry.get("idref")] for entry in elements(package, "itemref")]
        chapters = [
            posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(item.get("href"))))
            for item in spine
            if "ml" in item.get("media-type", "html")  # and not a picture
        ]
        if "META-INF/encryption.xml" in archive.namelist():
            locked = {unquote(each.get("URI")) for each in elements("META-INF/encryption.xml", "CipherReference")}
            if locked.intersection(chapters):
                raise WordlabError(Documents.DRM(name=notes.name))
        for name in dict.fromkeys(chapters):
            chapter = File(name, part(name))
            with open_text(chapter, encoding_of(chapter)) as text:
                # In XHTML <title/> is empty; read as HTML, it would swallow the chapter.
                yield from html_text([re.sub(r"<(title|script|style)\b[^<>]*/>", "", text.read())], notes)


def pdf_pages(stream: BinaryIO, notes: Notes) -> Iterator[str]:
    blank = unmapped = 0
    with damage_named(notes.name, "PDF"), opened_pdf(stream, notes.name) as (document, pages):
        if pages > MOST_PAGES:
            raise WordlabError(Documents.MANY_PAGES(name=notes.name, most=MOST_PAGES))
        for number in range(pages):
            with ONE_PDF_AT_A_TIME, closing(document[number]) as page:
                text = letters_on(page.get_textpage())
            notes.position = lambda: notes.size * number / pages  # noqa: B023  (it is called before the next page)
            if text is None:
                unmapped += 1
            elif not text.strip():
                blank += 1
            yield page_text(text or "", notes)
    if blank + unmapped == pages:
        raise WordlabError((Documents.UNMAPPED if unmapped else Documents.SCAN)(name=notes.name))
    notes.changes.update({Changed.BLANK_PAGES(): blank, Changed.UNMAPPED_PAGES(): unmapped})


@contextmanager
def opened_pdf(stream: BinaryIO, name: str) -> Iterator[tuple[Any, int]]:
    """The document, and its number of pages."""
    import pypdfium2

    with ONE_PDF_AT_A_TIME:
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise WordlabError(Documents.PASSWORD(name=name)) from error
            raise
        pages = len(document)
    try:
        yield document, pages
    finally:
        with ONE_PDF_AT_A_TIME:
            document.close()


def letters_on(page: Any) -> str | None:
    """None if its font has no Unicode map, so that PDFium gives numbers of shapes. In old fonts those are ASCII."""
    from pypdfium2.raw import FPDFText_HasUnicodeMapError

    text, places = page.get_text_range(), range(0, page.count_chars(), 10)
    unmapped = sum(FPDFText_HasUnicodeMapError(page, place) == 1 for place in places) > len(places) / 2
    return None if unmapped and len(re.findall("[a-z ]", text)) < len(text) / 2 else text


def page_text(text: str, notes: Notes) -> str:
    """Without its number. PDFium gives a hyphen at the end of a line as U+FFFE."""
    lines = re.sub("[\ufffe\x02]", "-\n", text).splitlines()
    for edge in 0, -1:
        if lines and PAGE_NUMBER.fullmatch(lines[edge]) and not notes.options.raw:
            notes.drop(Dropped.PAGE_NUMBERS, lines.pop(edge))
    return "".join(f"{line}\n" for line in lines)
