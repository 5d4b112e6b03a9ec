"""Rows and listed sentences become blocks of text, with one row a line whatever line breaks it holds."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from operator import length_hint
from statistics import fmean

from corpora.language import in_english
from corpora.layout import BREAK, FINISHED_TOKENS, Layout, word_count
from corpora.reading.cleaning import Cleaner
from corpora.reading.notes import Block, Cells, Notes, Row
from corpora.tables import token_lists
from corpora.tables.columns import chosen_sheets, text_columns, words_of
from corpora.tables.grouping import grouped
from corpora.tables.messages import Columns, LeftOut
from corpora.tables.table import SAMPLE, Table
from corpora.tables.values import EXCEL_ERRORS
from corpora.wording import with_commas

LONGEST_TOKEN = 3  # words, on average; a list of longer items is a list of sentences
NO_TEXT = dict.fromkeys(EXCEL_ERRORS, LeftOut.ERRORS) | dict.fromkeys(["[deleted]", "[removed]"], LeftOut.DELETED)


def table_blocks(tables: list[Table], notes: Notes) -> Iterator[Block]:
    if not (tables := chosen_sheets(tables, notes)):
        return
    if notes.options.group_by:
        chosen = [(grouped(table, notes), [0]) for table in tables]
    else:
        chosen = list(zip(tables, text_columns(tables, notes), strict=True))
    names = [table.header[place] for table, places in chosen for place in places]
    # These two go into the corpus's digest, so they must not depend on the reader's language.
    notes.decided["column"] = ", ".join(dict.fromkeys(names))
    if sheets := notes.choices.get("sheet"):
        used = [table.sheet for table, places in chosen if places]
        said = with_commas(used)
        if unused := [sheet for sheet in sheets if sheet not in used]:
            said = Columns.SOME_SHEETS(used=said, unused=with_commas(unused))
        notes.decided["sheets"] = in_english(said)
    first_row = 0
    for table, places in chosen:
        for block in sheet_blocks(table, places, first_row, notes):
            yield block
            first_row += block.text.count("\n")


def sheet_blocks(table: Table, places: list[int], first_row: int, notes: Notes) -> Iterator[Block]:
    others = [place for place in range(len(table.header)) if place not in places]
    sheet_cell = [table.sheet] if "sheet" in notes.choices else []
    header = [table.header[place] for place in others] + ["sheet"] * len(sheet_cell)
    readers = [cell_reader(table.column(place), notes) for place in places]
    finished = notes.options.group_by or all(finished for _, finished in readers)
    cleaner = Cleaner(notes, FINISHED_TOKENS if finished else None, within_lines=True)
    for rows in notes.batches(table.rows, lambda row: sum(map(len, row)) + len(row)):
        if not places:
            notes.drop(LeftOut.SHEETS, words_of(rows))
            continue
        columns = list(zip(*rows, strict=True))
        texts = [map(read, with_text(columns[place], notes)) for place, (read, _) in zip(places, readers, strict=True)]
        lines = texts[0] if len(texts) == 1 else (BREAK.join(filter(None, row)) for row in zip(*texts, strict=True))
        beside = [columns[place] for place in others]
        if not notes.options.group_by:  # which has counted them
            notes.drop(LeftOut.COLUMNS, words_of(beside), example=" | ".join(cells[0] for cells in beside))
        cells: list[Row] = list(zip(*beside, *[sheet_cell * len(rows)] * len(sheet_cell), strict=True))
        yield block_of(lines, cleaner, Cells(header, cells, first_row))
        first_row += len(rows)


def with_text(cells: Sequence[str], notes: Notes) -> Sequence[str]:
    """A cell is emptied if it holds only a spreadsheet's error, or the mark of a deleted post."""
    if notes.options.raw or NO_TEXT.keys().isdisjoint(cells):
        return cells
    for mark in sorted(NO_TEXT.keys() & cells):
        notes.drop(NO_TEXT[mark], f"{mark} " * cells.count(mark), example=mark)
    return ["" if cell in NO_TEXT else cell for cell in cells]


def cell_reader(sample: list[str], notes: Notes) -> tuple[Callable[[str], str], bool]:
    """What makes a cell of this column into text, and whether that is finished tokens."""
    filled = [cell for cell in sample if cell.strip()]
    if filled and token_lists.are_lists(filled):
        items = [item for cell in filled[:100] for item in token_lists.list_items(cell)]
        if fmean(map(word_count, items or [""])) > LONGEST_TOKEN or notes.options.already_split == "no":
            return lambda cell: BREAK.join(token_lists.list_items(cell)), False
        return lambda cell: token_lists.as_sentence(token_lists.list_items(cell)), True
    if filled and notes.options.already_split != "no" and fmean(bool(token_lists.ids_in(c)) for c in filled) > 0.9:
        return lambda cell: token_lists.BETWEEN_IDS.sub(" ", cell), True
    return str, False


def sentence_blocks(lines: list[str], tokenised: bool, notes: Notes) -> Generator[Block, None, None]:
    """Sentences from Python, read as a table's column is."""
    read, finished = (str, True) if tokenised else cell_reader(lines[:SAMPLE], notes)
    remaining = iter(with_text(lines, notes))
    notes.position = lambda: len(lines) - length_hint(remaining)
    yield from listed(map(read, remaining), notes, FINISHED_TOKENS if finished else None)


def listed(sentences: Iterable[str], notes: Notes, layout: Layout | None = None) -> Iterator[Block]:
    """Sentences that are known to be separate. Each counts as a row."""
    cleaner, first_row = Cleaner(notes, layout, within_lines=True), 0
    for lines in notes.batches(sentences, len):
        yield block_of(lines, cleaner, Cells([], [], first_row))
        first_row += len(lines)


def block_of(lines: Iterable[str], cleaner: Cleaner, cells: Cells) -> Block:
    text, layout = cleaner.laid_out("\n".join([line.replace("\n", " ") for line in lines]) + "\n")
    return Block(text, layout, cells)
