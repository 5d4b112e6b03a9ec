"""Going through the text to store it and number its words.

One pass does both, unless the text is Chinese. That cannot be cut until its own words have been learned, so the first
pass only stores it, and a second one cuts the stored text.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from corpora.encoded.numbering import DOCUMENT_END, SENTENCE_END, Chunks, Numbering, Stream, chunked, find_passages
from corpora.encoded.original_files import OriginalFiles, OriginalWriter
from corpora.files import check_limits
from corpora.layout import Layout
from corpora.options import TextOptions
from corpora.progress import Progress, stage
from corpora.reading.notes import Block, Notes
from corpora.words.own_words import OwnWords
from corpora.words.spelling import normalise, respell
from corpora.words.tokenise import HAN_RUN

FILES_AS_DOCUMENTS = 20  # from this many files on, a file is a document; below, a paragraph, row or line is
PATIENCE = 0.1  # seconds between reports of progress while a reader works
SPLITTERS = 2  # threads. Splitting holds no GIL, and two keep up with the stages that do
BLOCKS_AHEAD = 4  # of the one that is being numbered
FEWEST_WRITTEN = 1 << 18  # tokens at once, so that small files are written together
LEAST_HAN = 0.1  # of a block's bytes, for it to be Chinese and not merely to quote some
STORING, LEARNING = 0.1, 0.3  # their shares of the time that Chinese takes

Readings = list[tuple[Notes, Generator[Block, None, None]]]  # one for each file


class StoredBlock(NamedTuple):
    start: int  # in bytes of the stored text
    stop: int
    layout: Layout
    han: int  # characters to learn from


class Passes:
    def __init__(self, name: str, readings: Readings, options: TextOptions, folder: Path, inherited: OwnWords) -> None:
        self.name, self.readings, self.options, self.folder = name, readings, options, folder
        self.line_end = SENTENCE_END if len(readings) >= FILES_AS_DOCUMENTS else DOCUMENT_END
        self.numbering = Numbering(options, self.line_end, inherited)
        self.starts = list(accumulate((notes.size for notes, _ in readings), initial=0))  # of the files
        self.files: list[list[StoredBlock]] = []  # those that have been begun
        self.han = 0
        self.done = 0.0  # the share that had been read when Chinese was met

    def run(self, progress: Progress) -> Stream:
        """The provisional ids, whose words are in `self.numbering`."""
        stream = self.first(progress)
        if not self.han:
            return stream
        from corpora.words.learning import MOST_CHARACTERS, learn  # jieba takes a moment to load its dictionary

        rest, stored = stage(progress, self.done, 1), OriginalFiles(self.folder)
        learning = stage(rest, STORING, STORING + LEARNING)
        clauses = self.clauses(stored, self.han // MOST_CHARACTERS + 1, lambda: learning(0))
        own_words = learn(clauses, self.options.unlearn, self.numbering.own_words, learning)
        self.numbering = Numbering(self.options, self.line_end, own_words)
        return self.second(stored, stage(rest, STORING + LEARNING, 1))

    def first(self, progress: Progress) -> Stream:
        def report_progress() -> None:
            file = len(self.files) - 1
            read = (self.starts[file] + self.readings[file][0].done) / max(1, self.starts[-1]) if file >= 0 else 0
            if not self.han:
                self.done = read
            progress(self.done + (read - self.done) * STORING)

        with (
            closing(OriginalWriter(self.folder)) as original,
            ThreadPoolExecutor(SPLITTERS) as splitters,
            closing(self.read_and_store(original, splitters)) as splittings,
            ThreadPoolExecutor(1) as reader,
        ):
            try:
                items = (each and each.result() for each in made_ahead(splittings, reader, report_progress))
                return self.numbered(items, report_progress)
            finally:
                for notes, _ in self.readings:
                    notes.abandoned = True

    def read_and_store(self, original: OriginalWriter, splitters: Executor) -> Generator[Future[Chunks] | None]:
        """This runs on a thread of its own, and hands each block on to be split. None marks the end of a file."""
        for number, (_, blocks) in enumerate(self.readings):
            self.files.append([])
            with closing(blocks):  # after an error too, since Windows cannot remove an open file
                for block in blocks:
                    start, content = original.size, block.text.encode()
                    chunkable = self.with_entries_joined(block.text, content)
                    passages = find_passages(chunkable)
                    original.add(content, *passages, block, number)
                    check_limits(self.name, 0, original.size)
                    han = self.han_to_learn_from(block, content)
                    self.files[-1].append(StoredBlock(start, original.size, block.layout, han))
                    self.han += han
                    if not self.han:
                        yield splitters.submit(chunked, chunkable, *passages, block.layout)
            yield None

    def han_to_learn_from(self, block: Block, content: bytes) -> int:
        if block.text.isascii() or self.options.raw or self.options.tokens != "words":
            return 0
        first_bytes = np.frombuffer(content, np.uint8)  # in UTF-8, a common Han character is E4 to E9 and two more
        han = int(np.count_nonzero((first_bytes >= 0xE4) & (first_bytes <= 0xE9)))
        return han if block.layout.may_be_chinese and 3 * han > LEAST_HAN * len(content) else 0

    def clauses(self, stored: OriginalFiles, step: int, report_progress: Callable[[], object]) -> Iterator[str]:
        """One in every `step` runs of Han characters."""
        seen = 0
        for block in (block for blocks in self.files for block in blocks if block.han):
            report_progress()
            runs = HAN_RUN.findall(normalise(respell(stored.between(block.start, block.stop)), keep_case=True))
            yield from runs[-seen % step :: step]
            seen += len(runs)

    def second(self, stored: OriginalFiles, progress: Progress) -> Stream:
        done = 0.0

        def read_again() -> Iterator[Chunks | None]:
            nonlocal done
            for blocks in self.files:
                for block in blocks:
                    text, done = stored.between(block.start, block.stop), block.start / stored.index["size"]
                    chunkable = self.with_entries_joined(text, text.encode())
                    yield chunked(chunkable, *find_passages(chunkable), block.layout)
                yield None

        return self.numbered(read_again(), lambda: progress(done))

    def with_entries_joined(self, text: str, content: bytes) -> bytes:
        joined = self.numbering.dictionary.join_phrases(text)
        return content if joined is text else joined.encode()

    def numbered(self, items: Iterator[Chunks | None], report_progress: Callable[[], object]) -> Stream:
        stream = Stream(self.folder / "stream")
        pending: list[np.ndarray] = []
        waiting = 0
        for chunks in items:
            pending.append(self.numbering(chunks, report_progress) if chunks else np.array([DOCUMENT_END], np.int32))
            if (waiting := waiting + len(pending[-1])) > FEWEST_WRITTEN:
                stream.append(np.concatenate(pending))
                pending, waiting = [], 0
        stream.append(np.concatenate([*pending, [DOCUMENT_END]]))
        return stream


def made_ahead(items: Iterator[Any], maker: Executor, meanwhile: Callable[[], None]) -> Iterator[Any]:
    """The items, each made on the maker's one thread while those before it are in use."""
    no_more = object()
    coming = deque(maker.submit(next, items, no_more) for _ in range(BLOCKS_AHEAD))
    while True:
        meanwhile()
        if wait([coming[0]], PATIENCE).done:
            if (item := coming.popleft().result()) is no_more:
                return
            coming.append(maker.submit(next, items, no_more))
            yield item
