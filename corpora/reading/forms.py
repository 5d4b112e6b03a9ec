"""What a file is, by its content where that shows, and so which reader takes it."""

import io
import re
import zipfile
from collections.abc import Generator, Iterator
from itertools import islice
from typing import BinaryIO, TextIO

from corpora.errors import WordlabError
from corpora.files import File
from corpora.layout import FINISHED_TOKENS, IDENTIFIER, word_count
from corpora.options import TextOptions
from corpora.reading import documents, markup, treebank, wiki
from corpora.reading.archives import package_kind
from corpora.reading.decoding import damage_of, encoding_of, not_text, open_text
from corpora.reading.messages import Changed, Forms, Unread
from corpora.reading.notes import Block, Notes, Row
from corpora.reading.running_text import running_text
from corpora.tables import records, sheets, tagged, token_lists
from corpora.tables.cells import listed, table_blocks
from corpora.tables.columns import LABEL, looks_like_header, names_text, sizes_of, text_table
from corpora.tables.delimiters import delimited_rows, guess_delimiter, split_lines
from corpora.tables.messages import Columns
from corpora.tables.table import LONGEST_TITLE, SAMPLE, Table, is_prose
from corpora.tables.token_lists import are_items

SIGNATURES = {b"%PDF": "PDF", b"PAR1": "Parquet", b"\xd0\xcf\x11\xe0": "Excel"}  # not a message
DOCUMENTS = {"PDF": documents.pdf_pages, "Word": documents.docx_text, "EPUB": documents.epub_text}  # not a message
HEAD = 1 << 20  # characters that decide the form, and that are read at once
WEB_PAGE = re.compile(r"(?i)\s*+(<\?xml[^<>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)\b")
WIKI_DUMP = re.compile(r"\s*+(<\?xml[^<>]*>\s*)?<mediawiki\b")
UNSPACED_MARK = re.compile(r"[^,;|]{0,50}[,;|]\S")  # prose has a space there
HEADING = re.compile(r"([\w.#%()-]{1,30}+ ?){0,3}")
LINES_TRIED, LONGEST_LINE = 100, 100_000
MOST_STRAYS = 3  # lines above or below the table, such as a title or a total


def readings(files: list[File], options: TextOptions) -> list[tuple[Notes, Generator[Block, None, None]]]:
    """For each file that has text, its notes and its blocks. It is read when those are asked for."""
    noted = [(file, Notes(file.name, file.size, options)) for file in treebank.select(files)]
    if noted:
        noted[0][1].changes[Changed.TREEBANK_FILES()] += len(files) - len(noted)
    return [(notes, read(file, notes)) for file, notes in noted]


def read(file: File, notes: Notes) -> Generator[Block, None, None]:
    """The text of a file. What is decided, changed or dropped on the way goes into `notes`."""
    for block in blocks_of(file, notes):
        if notes.options.group_by and "group" not in notes.decided:
            raise WordlabError(Columns.NO_ROWS_TO_GROUP(name=file.name))
        yield block


def blocks_of(file: File, notes: Notes) -> Iterator[Block]:
    if kind := binary_kind(file):
        notes.decided["form"] = kind
        with file.open() as stream:
            notes.position = stream.tell
            yield from read_binary(kind, stream, notes)
        return
    encoding = "utf-8" if treebank.form_of(file) else encoding_of(file, notes.options.encoding)
    notes.decided["encoding"] = encoding
    if (damage := damage_of(file, encoding, is_given=bool(notes.options.encoding))).places:
        notes.decided["damage"] = Forms.DAMAGE(places=damage.places, line=damage.first_line)
        notes.changes[Changed.DAMAGE()] += damage.places
    with open_text(file, encoding) as text:
        blocks = read_text(file, text, notes)  # a guess may go through the whole file first
        notes.position = text.buffer.tell
        yield from blocks


def binary_kind(file: File) -> str | None:
    head = file.head(8)
    if head.startswith(rb"{\rtf"):
        raise not_text(Unread.RICH_TEXT, file.name)
    if head.startswith(b"PK\x03\x04"):  # unpacking leaves no zip but a document's
        with file.open() as stream, zipfile.ZipFile(stream) as archive:
            return package_kind(archive)
    if head.startswith(b"PAR1") and head[4:5].isalnum():  # text that happens to start so
        return None
    return SIGNATURES.get(head[:4])


def read_binary(kind: str, stream: BinaryIO, notes: Notes) -> Iterator[Block]:
    if kind in DOCUMENTS:
        return running_text(DOCUMENTS[kind](stream, notes), notes, may_wrap=kind == "PDF")
    if kind == SIGNATURES[b"PAR1"]:
        return table_blocks([records.parquet_table(stream, notes)], notes)
    return table_blocks([text_table(rows, notes, sheet) for sheet, rows in sheets.sheets_of(stream, notes)], notes)


def read_text(file: File, text: TextIO, notes: Notes) -> Iterator[Block]:
    head, suffix = text.read(HEAD), file.path.suffix
    text.seek(0)
    pieces = iter(lambda: text.read(HEAD) + text.readline(HEAD), "")
    lines = list(islice(io.StringIO(head), SAMPLE))
    guesses = not notes.options.raw  # at forms that the file's name does not promise

    if form := treebank.form_of(file):
        return treebank.blocks(text, form, notes)
    if suffix in (".json", ".jsonl", ".ndjson") or (guesses and records.is_json(head, file)):
        notes.decided["form"] = "JSON"
        return table_blocks([records.json_table(text, notes)], notes)
    if guesses and (suffix in (".html", ".htm", ".xhtml") or WEB_PAGE.match(head[:2000])):
        notes.decided["form"] = "HTML"
        return running_text(markup.html_text(pieces, notes), notes, may_wrap=False)
    if guesses and WIKI_DUMP.match(head):
        notes.decided["form"] = Forms.WIKI()
        return running_text(wiki.articles(text, notes), notes, may_wrap=False)
    if guesses and suffix in (".md", ".markdown"):
        notes.decided["form"] = "Markdown"  # not a message
        return running_text(markup.markdown_text(text, notes), notes)
    if guesses and token_lists.are_lists(lines) and token_lists.are_lists(from_the_start(text)):
        notes.decided["form"] = Forms.LISTS()
        return table_blocks([Table.of(["text"], ([line.strip()] for line in from_the_start(text)))], notes)
    if guesses and (table := tagged.record_table(lines, text, notes)):
        notes.decided["form"] = Forms.RECORDS()
        return table_blocks([table], notes)
    if suffix in (".csv", ".tsv") or (guesses and is_table(lines, from_the_start(text), notes)):
        return read_delimited(from_the_start(text), lines, notes)
    text.seek(0)
    return running_text(pieces, notes)


def from_the_start(text: TextIO) -> TextIO:
    text.seek(0)
    return text


def read_delimited(text: TextIO, lines: list[str], notes: Notes) -> Iterator[Block]:
    delimiter = guess_delimiter(lines)
    rows = delimited_rows(notes.name, text, delimiter)
    sample = [row for row in split_lines(lines, delimiter or "\t") if any(row)]
    if not (notes.options.column or notes.options.group_by) and token_lists.are_items(sample):
        notes.decided["form"] = Forms.ITEMS()
        return listed(token_lists.item_sentences(rows, sample, notes), notes, FINISHED_TOKENS)
    notes.decided["form"] = Forms.TABLE()
    return table_blocks([text_table(rows, notes)], notes)


def is_table(lines: list[str], text: TextIO, notes: Notes) -> bool:
    """For a file that is not named as one. The guess must hold to the last line of `text`, and drop no prose."""
    lines = [line for line in lines[:LINES_TRIED] if len(line) < LONGEST_LINE]
    wanted = notes.options.group_by or notes.options.column
    unlike_prose = sum("\t" in line or bool(UNSPACED_MARK.match(line)) for line in lines)
    if not (wanted or unlike_prose >= 2) or not (delimiter := guess_delimiter(lines)):
        return False
    sample = [row for row in split_lines(lines, delimiter) if any(row)]
    if notes.options.group_by or (wanted and any(wanted.split(",")[0] in row for row in sample[:10])):
        return True
    rows = delimited_rows(notes.name, text, delimiter)
    table = Table([], [], [])
    try:
        if are_items(sample):
            longest = (max(row, key=len, default="") for row in islice(rows, MOST_STRAYS, None))
            return not any(map(is_prose, filter(lambda cell: not IDENTIFIER.fullmatch(cell), longest)))
        table = Table.find(rows, names_text)
        return starts_as_table(table, delimiter) and goes_on_as_table(table, delimiter, notes)
    except WordlabError:  # broken quotes. Under a header that is an error, which the reading will report
        return bool(table.header)


def starts_as_table(table: Table, delimiter: str) -> bool:
    titles = [" ".join(row) for row in table.titles]
    if table.width < 2 or len(table.sample) < 2 or len(titles) > MOST_STRAYS:
        return False
    if table.header:
        is_regular = delimiter == "\t" or all(len(row) == len(table.header) for row in table.sample[:LINES_TRIED])
        is_sure = are_headings(table.header) or any(map(table.is_numeric, range(table.width)))
        return is_regular and is_sure and all(word_count(title) <= LONGEST_TITLE for title in titles)
    filled = sum(sum(map(bool, row)) > 1 for row in table.sample)  # an indent is no column
    return filled > len(table.sample) / 2 and max(sizes_of(table)) > LABEL and not any(map(is_prose, titles))


def are_headings(row: Row) -> bool:
    return all(map(HEADING.fullmatch, row))


def goes_on_as_table(table: Table, delimiter: str, notes: Notes) -> bool:
    """Without a header, all but the text must be numbers and ids or, between tabs, labels that come again."""
    sizes = sizes_of(table)
    first, *below = table.sample
    headed = table.header or (delimiter == "\t" and are_headings(first) and looks_like_header(first, below))
    others = [] if headed else [place for place, size in enumerate(sizes) if place != sizes.index(max(sizes))]
    labels: dict[int, set[str]] = {place: set() for place in others}
    strays: list[str] = []
    count = 0
    for batch in notes.batches(table.rows, lambda row: 100 * len(row)):
        count += len(batch)
        strays += [row[0] for row in batch if len(row) == 1]
        if len(strays) > MOST_STRAYS or (not table.header and max(map(len, batch)) > table.width):
            return False
        for place in others:
            cells = {row[place] for row in batch if place < len(row)}
            labels[place].update(cell for cell in cells if not IDENTIFIER.fullmatch(cell) and word_count(cell))
    most_labels = count / 2 if delimiter == "\t" else 0
    if any(len(cells) > most_labels or any(map(is_prose, cells)) for cells in labels.values()):
        return False
    return not any(map(is_prose, strays)) and bool(table.header or not strays)
