"""A plain file becomes blocks of text with one paragraph, row or line a line."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TextIO

from corpora.files import File, as_text, encoding_of
from corpora.layout import Layout
from corpora.options import TextOptions
from corpora.reading import tables, treebank

BLOCK = 1 << 22  # characters

Passage = tuple[str, Layout]


def read(file: File, options: TextOptions, notes: dict[str, str]) -> Iterator[Passage]:
    """The passages of a file. What was decided on the way is written into `notes`."""
    if file.head(4) == b"PK\x03\x04":  # unpacking leaves no other zip
        yield from table(file, tables.sheet_rows(file, options.column), options, notes)
        return
    form = treebank.form_of(file)
    notes["encoding"] = "utf-8" if form else encoding_of(file, options.encoding)
    with as_text(file, notes["encoding"]) as text:
        if form:
            layout = Layout(punctuated=False, tokenised=True)
            notes["sentences"] = treebank.NAME
            yield from ((block, layout) for block in joined(treebank.sentences(text, form)))
        elif file.path.suffix in (".csv", ".tsv"):
            yield from table(file, tables.delimited_rows(file.name, text), options, notes)
        elif file.path.suffix in (".jsonl", ".ndjson", ".json"):
            yield from table(file, tables.json_rows(file.name, text), options, notes, headed=True)
        else:
            yield from running_text(text, options, notes)


def running_text(text: TextIO, options: TextOptions, notes: dict[str, str]) -> Iterator[Passage]:
    pending = text.read(BLOCK)
    layout = Layout.of(pending, options.sentences)
    notes["sentences"] = layout.describe()
    seams = ("\n\n", "。", " ", "\n") if layout.wrapped else ("\n", " ", "。")
    for more in iter(partial(text.read, BLOCK), ""):
        cut = next((at + len(seam) for seam in seams if (at := pending.rfind(seam, BLOCK // 2)) >= 0), len(pending))
        yield layout.paragraphs(pending[:cut]), layout
        pending = pending[cut:] + more
    yield layout.paragraphs(pending) + "\n", layout


def table(
    file: File, rows: Iterable[tables.Row], options: TextOptions, notes: dict[str, str], headed: bool = False
) -> Iterator[Passage]:
    notes["column"], cells = tables.text_column(file.name, rows, options.column, headed)
    yield from listed(cells, options, notes)


def listed(
    items: Iterable[str], options: TextOptions, notes: dict[str, str], tokenised: bool = False
) -> Iterator[Passage]:
    """Cells or sentences that are known to be separate, whatever line breaks they hold."""
    blocks = joined(item.replace("\n", " ") for item in items)
    first = next(blocks)
    layout = Layout.of(first, "lines" if tokenised else options.sentences, may_wrap=False)
    layout = replace(layout, wrapped=False, tokenised=tokenised)
    notes["sentences"] = layout.describe()
    yield from ((block, layout) for block in chain([first], blocks))


def joined(lines: Iterable[str]) -> Iterator[str]:
    block: list[str] = []
    size = 0
    for line in chain(lines, [None]):
        if line is None or size > BLOCK:
            yield ("\n".join(block) + "\n").encode("utf-8", "replace").decode()  # JSON can hold half an emoji
            block, size = [], 0
        block.append(line or "")
        size += len(block[-1]) + 1
