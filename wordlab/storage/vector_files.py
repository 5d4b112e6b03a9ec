"""The files in which a folder holds vectors: a run's own, or those that it starts from."""

import json
import os
import shutil
from functools import lru_cache
from pathlib import Path

import numpy as np

from backends.ngrams import Lengths, NgramIndex, Ngrams
from wordlab.storage.disk import write_array, write_json
from wordlab.vectors import Lexicon, Vectors

MAPPED_FROM = 4_000_000  # bytes. A map holds a file descriptor, and a sweep of small runs would use them all up
VECTOR_FILES = ("words.json", "input.npy", "counts.npy", "ngrams.json", "ngram_hashes.npy", "ngrams.npy")
OUTPUT_FILE = "output.npy"


def write_vectors(folder: Path, vectors: Vectors) -> None:
    write_json(folder / "words.json", vectors.words)
    write_array(folder / "input.npy", vectors.matrix)
    if vectors.counts is not None:
        write_array(folder / "counts.npy", vectors.counts)
    if vectors.ngrams:
        index = vectors.ngrams.index
        write_json(folder / "ngrams.json", {"lengths": str(index.lengths), "buckets": index.buckets})
        write_array(folder / "ngram_hashes.npy", index.hashes)
        write_array(folder / "ngrams.npy", vectors.ngrams.matrix)


def read_vectors(folder: Path, counted: bool, subwords: bool, lexicon: Lexicon | None = None) -> Vectors:
    words, matrix = read_words((folder / "words.json").read_bytes()), read_array(folder / "input.npy")
    if matrix.ndim != 2 or len(matrix) != len(words):
        raise ValueError("its words and vectors do not match")
    counts = read_array(folder / "counts.npy").copy() if counted else None
    return Vectors(words, matrix, counts, lexicon, read_ngrams(folder, matrix.shape[1]) if subwords else None)


def read_ngrams(folder: Path, dim: int) -> Ngrams:
    facts = json.loads((folder / "ngrams.json").read_bytes())
    index = NgramIndex(Lengths.read(facts["lengths"]), facts["buckets"], read_array(folder / "ngram_hashes.npy"))
    matrix = read_array(folder / "ngrams.npy")
    if matrix.shape != (len(index), dim):
        raise ValueError("its n-grams and their vectors do not match")
    return Ngrams(index, matrix)


@lru_cache(maxsize=4)
def read_words(content: bytes) -> list[str]:
    """Runs on one corpus share one list."""
    return json.loads(content)


def read_array(path: Path) -> np.ndarray:
    if path.stat().st_size > MAPPED_FROM and os.name != "nt":  # Windows cannot delete a file that is mapped
        return np.asarray(np.load(path, mmap_mode="r"))
    array = np.load(path)
    array.flags.writeable = False
    return array


def share(files: tuple[Path, ...], folder: Path) -> None:
    """Give a new folder these files too. Stored files never change, so a link will do, and it takes no room."""
    folder.mkdir()
    for file in files:
        try:
            os.link(file, folder / file.name)
        except OSError:  # another disk, or one that has no links
            shutil.copyfile(file, folder / file.name)
