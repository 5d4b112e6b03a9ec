"""fastText's .bin models: reading the word vectors in one, and writing a run with subwords as one.

gensim's loader is not used, because it never returns from a model that was cut short. From a written model, fastText
and gensim compose the same vectors as Wordlab.
"""

import mmap
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from backends.ngrams import WORDS_AT_ONCE, Hashed, Ngrams
from backends.settings import Settings
from corpora.errors import WordlabError
from corpora.files import File
from wordlab.formats.messages import VectorFiles
from wordlab.formats.text_rows import MOST_DIMENSIONS, Rows
from wordlab.storage.run import Run
from wordlab.vectors import Vectors

MAGIC = (793712314).to_bytes(4, "little")  # with a version after it; models from before 2017 have neither
SETTINGS = struct.Struct("<12id")  # dim, window, epochs, min count, negatives, word n-grams, loss, model, buckets, ...
LONGEST_NGRAM = 100
VERSION = 12
MODELS = {"cbow": 1, "skipgram": 2}
NEGATIVE_SAMPLING, SOFTMAX = 2, 3  # fastText's numbers for its losses
RATE_UPDATES = 100  # fastText's default; it matters only to its own training
NOT_PRUNED = -1


def is_fasttext(head: bytes) -> bool:
    if head.startswith(MAGIC) or len(head) < SETTINGS.size:
        return head.startswith(MAGIC)
    dim, *_, loss, model = SETTINGS.unpack_from(head)[:8]
    return 0 < dim <= MOST_DIMENSIONS and 1 <= loss <= 3 and 1 <= model <= 3


def fasttext_rows(file: File) -> Iterator[Rows]:
    """A word's vector is the mean of its own row and those of its character n-grams."""
    from gensim.models.fasttext import ft_ngram_hashes

    with file.open() as stream:
        on_disk = isinstance(file.content, Path)
        content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) if on_disk else stream.read()
    try:
        words, matrix, (buckets, shortest, longest) = parts_of(file.name, content)
    except struct.error as error:
        raise WordlabError(VectorFiles.MODEL_CUT_SHORT(name=file.name)) from error
    for start in range(0, len(words), WORDS_AT_ONCE):
        some = words[start : start + WORDS_AT_ONCE]
        vectors = np.empty((len(some), matrix.shape[1]), np.float32)
        for i, word in enumerate(some):
            ngrams = ft_ngram_hashes(word, shortest, longest, buckets) if buckets and longest else []
            with np.errstate(all="ignore"):
                vectors[i] = matrix[[start + i, *(len(words) + ngram for ngram in ngrams)]].mean(axis=0)
        yield Rows(some, vectors)


def parts_of(name: str, content: Any) -> tuple[list[str], np.ndarray, tuple[int, int, int]]:
    """The words, the input matrix, and the number of buckets with the lengths of the n-grams."""
    versioned = content[:4] == MAGIC
    at = 8 if versioned else 0

    def take(layout: str) -> tuple[Any, ...]:
        nonlocal at
        values = struct.unpack_from(layout, content, at)
        at += struct.calcsize(layout)
        return values

    buckets, shortest, longest = take(SETTINGS.format)[8:11]
    entries, word_count, _labels, _tokens = take("<3iq")
    pruned = take("<q")[0] if versioned else 0
    words = []
    for _ in range(entries):
        if (end := content.find(b"\0", at)) < 0:
            raise WordlabError(VectorFiles.MODEL_CUT_SHORT(name=name))
        words.append(content[at:end].decode(errors="replace"))
        at = end + 1 + struct.calcsize("<qb")  # the count, and whether it is a label
    if pruned > 0 or (versioned and take("<?")[0]):
        raise WordlabError(VectorFiles.MODEL_QUANTISED(name=name))
    rows, dim = take("<2q")
    sound = 0 < dim <= MOST_DIMENSIONS and 0 <= shortest <= LONGEST_NGRAM and 0 <= longest <= LONGEST_NGRAM
    if not (sound and 0 < word_count <= entries and buckets >= 0 and rows == word_count + buckets):
        raise WordlabError(VectorFiles.MODEL_DAMAGED(name=name))
    if len(content) < at + 4 * rows * dim:
        raise WordlabError(VectorFiles.MODEL_CUT_SHORT(name=name))
    matrix = np.frombuffer(content, "<f4", rows * dim, at).reshape(rows, dim)
    return words[:word_count], matrix, (buckets, shortest, longest)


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
