"""Passages become a corpus folder, in two passes: number the words as they come, then renumber them by count."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpora.corpus import LONGEST_SENTENCE, ranges
from corpora.errors import WordlabError
from corpora.layout import Layout
from corpora.options import TextOptions
from corpora.phrases import join_phrases
from corpora.progress import Progress
from corpora.reading.passages import Passage
from corpora.stream import DOCUMENT_END, SENTENCE_END, Stream
from corpora.tokenise import END, Tokeniser

MOST_TYPES = 20_000_000
MOST_REMEMBERED = 2_000_000  # chunks; also, a long one is unlikely to come again
FILES_AS_DOCUMENTS = 20  # from this many files on, a file is a document; below, a paragraph, row or line is
BYTES_A_CHUNK = 6  # in English, with its space
LINE_END = "\x00"  # a chunk that no text holds

T = TypeVar("T")


def suitable_min_count(tokens: int) -> int:
    return 1 if tokens < 5_000 else 3 if tokens < 50_000 else 5


def chunked(passages: Iterable[Passage]) -> Iterator[tuple[pa.Array, np.ndarray, Layout]]:
    """Each passage's distinct chunks, and which of them stands at each place. Python then sees only the former."""
    for text, layout in passages:
        content = text.encode().replace(b"\n", f" {LINE_END} ".encode())
        ends = np.array([0, len(content)], np.int64)  # `pa.array` would be plainer, but it imports pandas
        whole = pa.LargeStringArray.from_buffers(1, pa.py_buffer(ends), pa.py_buffer(content))
        chunks = pc.ascii_split_whitespace(whole).flatten().dictionary_encode()
        yield chunks.dictionary, np.from_dlpack(chunks.indices), layout


def one_ahead(items: Iterator[T], helper: ThreadPoolExecutor) -> Iterator[T]:
    """The items, each made on another thread while the one before is in use. Arrow works without the GIL."""
    coming = helper.submit(next, items, None)
    while (item := coming.result()) is not None:
        coming = helper.submit(next, items, None)
        yield item


class Numbering:
    """Gives each word a provisional id, in order of first appearance."""

    def __init__(self, options: TextOptions, line_end: int) -> None:
        self.options, self.line_end = options, line_end
        self.index: dict[str, int] = {}
        self.known: dict[Layout, tuple[Tokeniser, dict[str, tuple[int, ...]]]] = {}

    def __call__(self, distinct_chunks: pa.Array, order: np.ndarray, layout: Layout) -> np.ndarray:
        if layout not in self.known:
            marks: dict[str, tuple[int, ...]] = {LINE_END: (self.line_end,)}
            self.known[layout] = Tokeniser(self.options, layout), marks
        tokenise, known = self.known[layout]
        index = self.index

        def number(chunk: str) -> tuple[int, ...]:
            words = tokenise(chunk)
            ids = tuple([SENTENCE_END if word == END else index.setdefault(word, len(index)) for word in words])
            if len(chunk) < 25 and len(known) < MOST_REMEMBERED:
                known[chunk] = ids
            return ids

        pieces = [known.get(chunk) or number(chunk) for chunk in distinct_chunks.to_pylist()]
        if len(index) > MOST_TYPES:
            raise WordlabError(f"The text has more than the limit of {MOST_TYPES:,} distinct words. Is it language?")
        ids = np.fromiter(chain.from_iterable(pieces), np.int32)
        lengths = np.fromiter(map(len, pieces), np.int32, len(pieces))
        return ids.take(ranges((np.cumsum(lengths, dtype=np.int32) - lengths).take(order), lengths.take(order)))


def encode(
    name: str,
    files: list[tuple[dict[str, str], Iterable[Passage]]],
    options: TextOptions,
    folder: Path,
    progress: Progress,
    size: int,
) -> None:
    """Write a corpus into `folder` from each file's notes and passages."""
    number = Numbering(options, SENTENCE_END if len(files) >= FILES_AS_DOCUMENTS else DOCUMENT_END)
    stream = Stream(folder / "stream")
    pending: list[np.ndarray] = []  # small files are written together
    waiting = done = 0
    with ThreadPoolExecutor(1) as helper:
        for _, passages in files:
            for passage in one_ahead(chunked(passages), helper):
                pending.append(number(*passage))
                done += BYTES_A_CHUNK * len(passage[1])
                progress(min(done / max(size, 1), 1))
                if (waiting := waiting + len(pending[-1])) > 1 << 18:
                    stream.append(np.concatenate(pending))
                    pending, waiting = [], 0
            pending.append(np.array([DOCUMENT_END], np.int32))
    stream.append(np.concatenate([*pending, [DOCUMENT_END]]))
    final = join_phrases(stream, number.index) if options.phrases and number.index else stream

    words, tokens = list(number.index), int(final.counts.sum())
    if not tokens:
        raise WordlabError(
            f"{name} holds no words: 0 tokens were found. It is empty, or all punctuation or stop words."
        )
    min_count = options.min_count or suitable_min_count(tokens)
    order = np.argsort(-final.counts, kind="stable")
    kept, rare = np.split(order[final.counts[order] > 0], [np.count_nonzero(final.counts >= min_count)])
    if not len(kept):
        raise WordlabError(
            f"No word in {name} reaches the minimum count of {min_count}: of its {tokens:,} tokens, the commonest "
            f"word makes up {final.counts.max():,}. Lower the minimum count or bring more text."
        )
    vocabulary = [words[i] for i in kept]
    facts = {
        "words": vocabulary,
        "fingerprint": write_ids(final, kept, vocabulary, folder),
        "tokens": tokens,
        "options": asdict(options) | {"min_count": min_count},
        "files": [notes for notes, _ in files],
    }
    rare_counts = dict(zip([words[i] for i in rare], final.counts[rare].tolist(), strict=True))
    for part, content in ("corpus", facts), ("rare", rare_counts):
        (folder / f"{part}.json").write_text(json.dumps(content, ensure_ascii=False), "utf-8", "replace")
    for used in {stream.path, final.path}:
        used.unlink()


def write_ids(stream: Stream, kept: np.ndarray, vocabulary: list[str], folder: Path) -> str:
    """Write the arrays, with the words `kept` renumbered and the others left out. Returns the fingerprint."""
    renumber = np.full(len(stream.counts) + 2, -1, np.int32)  # the two end marks index from the back
    renumber[kept] = np.arange(len(kept))
    digest = hashlib.sha256(json.dumps(vocabulary).encode())
    sentence_ends, document_ends, written = [np.zeros(1, np.int64)], [np.zeros(1, np.int64)], 0
    with (folder / "ids.npy").open("wb") as file:
        header = {"descr": np.dtype(np.int32).str, "fortran_order": False, "shape": (int(stream.counts[kept].sum()),)}
        np.lib.format.write_array_header_1_0(file, header)
        for block in stream:
            ids = renumber.take(block)
            dropped = np.flatnonzero(ids < 0)
            position = written + dropped - np.arange(len(dropped))  # in the new stream
            sentence_ends.append(position[block[dropped] < 0])
            document_ends.append(position[block[dropped] == DOCUMENT_END])
            ids = ids[ids >= 0]
            file.write(ids.data)
            digest.update(ids.data)
            written += len(ids)
    sentences, documents = (distinct(np.concatenate(ends)) for ends in (sentence_ends, document_ends))
    sentences = split_long(sentences)
    documents = split_long(documents) if len(documents) == 2 else documents
    for part, array in ("counts", stream.counts[kept]), ("offsets", sentences), ("documents", documents):
        np.save(folder / f"{part}.npy", array)
    digest.update(sentences.data)
    return digest.hexdigest()[:16]


def distinct(ascending: np.ndarray) -> np.ndarray:
    return ascending[np.diff(ascending, prepend=-1) > 0]


def split_long(offsets: np.ndarray) -> np.ndarray:
    """Cut each over-long sentence into equal parts."""
    lengths = np.diff(offsets)
    parts = -(-lengths // LONGEST_SENTENCE)
    part = ranges(np.zeros_like(parts), parts)
    starts = np.repeat(offsets[:-1], parts) + part * np.repeat(lengths, parts) // np.repeat(parts, parts)
    return np.append(starts, offsets[-1])
