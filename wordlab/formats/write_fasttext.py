"""A run with subwords as a fastText .bin model, from which fastText and gensim compose the same vectors."""

import struct
from typing import BinaryIO, NamedTuple

import numpy as np

from backends.ngrams import WORDS_AT_ONCE, Hashed, Ngrams
from backends.settings import Settings
from wordlab.formats.fasttext import MAGIC, SETTINGS
from wordlab.storage.run import Run
from wordlab.vectors import Vectors

VERSION = 12
MODELS = {"cbow": 1, "skipgram": 2}
NEGATIVE_SAMPLING, SOFTMAX = 2, 3  # fastText's numbers for its losses
RATE_UPDATES = 100  # fastText's default; it matters only to its own training
NOT_PRUNED = -1


class Training(NamedTuple):
    """What the format records of how the vectors were made."""

    settings: Settings
    min_count: int
    outputs: np.ndarray

    @classmethod
    def of(cls, run: Run) -> "Training | None":
        if run.vectors.ngrams is None:
            return None
        return cls(run.training, run.corpus.text_choices["min_count"], run.array("output"))


def write_fasttext(vectors: Vectors, training: Training, file: BinaryIO) -> None:
    assert vectors.ngrams and vectors.counts is not None
    ngrams, settings = vectors.ngrams, training.settings
    file.write(MAGIC + struct.pack("<i", VERSION))
    # A tree is left out: its nodes mean nothing in the tree that a reader would build, and gensim cannot load one.
    loss = SOFTMAX if settings.objective == "softmax" else NEGATIVE_SAMPLING
    outputs = np.zeros_like(training.outputs) if settings.objective == "hierarchical" else training.outputs
    word_ngrams = 1
    numbers = settings.dim, settings.window, settings.epochs, training.min_count, settings.negative, word_ngrams, loss
    sizes = MODELS[settings.architecture], ngrams.index.buckets, *ngrams.index.lengths
    file.write(SETTINGS.pack(*numbers, *sizes, RATE_UPDATES, settings.sample))
    write_dictionary(vectors.words, vectors.counts.clip(min=1), file)  # gensim would drop a word with a count of 0

    start_matrix(len(vectors) + ngrams.index.buckets, vectors.dim, file)
    for start in range(0, len(vectors), WORDS_AT_ONCE):
        part = slice(start, start + WORDS_AT_ONCE)
        write_rows(ngrams.own_rows(Hashed.of(vectors.words[part], ngrams.index.lengths), vectors.matrix[part]), file)
    write_buckets(ngrams, file)

    start_matrix(len(vectors), vectors.dim, file)
    write_rows(outputs, file)


def write_dictionary(words: list[str], counts: np.ndarray, file: BinaryIO) -> None:
    labels, is_label = 0, False
    file.write(struct.pack("<3i2q", len(words), len(words), labels, counts.sum(), NOT_PRUNED))
    for word, count in zip(words, counts.tolist(), strict=True):
        file.write(word.encode() + b"\0" + struct.pack("<q?", count, is_label))


def write_buckets(ngrams: Ngrams, file: BinaryIO) -> None:
    """Every bucket, the empty ones as zeros."""
    for start in range(0, ngrams.index.buckets, WORDS_AT_ONCE):
        rows = ngrams.index.row_of_bucket[start : start + WORDS_AT_ONCE]
        block = np.zeros((len(rows), ngrams.matrix.shape[1]), np.float32)
        block[rows >= 0] = ngrams.matrix[rows[rows >= 0]]
        write_rows(block, file)


def start_matrix(rows: int, columns: int, file: BinaryIO) -> None:
    quantised = False
    file.write(struct.pack("<?2q", quantised, rows, columns))


def write_rows(rows: np.ndarray, file: BinaryIO) -> None:
    file.write(np.ascontiguousarray(rows, "<f4").data)
