"""A corpus on its way to being encoded: blocks of provisional ids on disk, so that memory does not grow with it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

SENTENCE_END, DOCUMENT_END, PASSAGE_END = -1, -2, -3  # a document's end is a sentence's too, but a passage's is not
MARKS = 3


class Stream:
    def __init__(self, path: Path) -> None:
        self.path, self.sizes = path, list[int]()
        self.counts = np.zeros(0, np.int64)
        path.touch()

    def append(self, block: np.ndarray) -> None:
        counts = np.bincount(block + MARKS, minlength=len(self.counts) + MARKS)[MARKS:]
        counts[: len(self.counts)] += self.counts
        self.counts = counts
        self.sizes.append(len(block))
        with self.path.open("ab") as file:
            file.write(block.astype(np.int32, copy=False).data)

    def __iter__(self) -> Iterator[np.ndarray]:
        with self.path.open("rb") as file:
            for size in self.sizes:
                yield np.fromfile(file, np.int32, size)
