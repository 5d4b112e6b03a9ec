"""Vectors in: word2vec, GloVe, fastText, tables, the Projector's files and our npz, told apart by their content."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from tokenize import TokenError
from typing import BinaryIO

import numpy as np

from corpora.errors import WordlabError
from corpora.files import BLOCK, DAMAGE, File, check_limits
from corpora.progress import Progress, stage, unwatched
from corpora.reading.archives import unpacked
from wordlab.formats.fasttext import fasttext_rows, is_fasttext
from wordlab.formats.text_rows import LONGEST_ROW, MOST_DIMENSIONS, text_rows
from wordlab.formats.vector_tables import Rows, metadata_beside
from wordlab.vectors import Vectors

MOST_NUMBERS = 1_500_000_000  # 6 GB; Google's three million vectors of 300 are 0.9 billion
MOST_WORDS = 10_000_000
UNPACKING = 0.2  # of the progress
SAVE_AS_TEXT = "In gensim, load it and call model.wv.save_word2vec_format('vectors.txt')."


def read_vectors(
    file: File, scratch: Path, metadata: File | None = None, progress: Progress = unwatched
) -> tuple[Vectors, list[str]]:
    """The usable vectors, and a sentence on each thing that was wrong with the file.

    `metadata` has the words for the Projector's vectors. Unless given, it is looked for in the same zip or folder.
    """
    if is_npz(file):
        return usable_rows(file.name, npz_rows(file), None)
    metadata = metadata or metadata_beside(file)
    with unpacked([file], scratch, stage(progress, 0, UNPACKING)) as plain:
        if len(plain) == 2 and any("meta" in each.path.name for each in plain):
            metadata, vectors = sorted(plain, key=lambda each: ("meta" not in each.path.name, each.size))
            plain = [vectors]
        if any(each.path.name == "data.pkl" for each in plain):
            raise WordlabError(f"{file.name} is a PyTorch pickle, which is never opened. Export its vectors as text.")
        if len(plain) != 1:
            names = ", ".join(each.path.name for each in plain[:6])
            raise WordlabError(f"{file.name} holds {len(plain)} files ({names}). Unpack it and import one.")
        file, head = plain[0], plain[0].head(1 << 16)
        if is_fasttext(head):
            return usable_rows(file.name, fasttext_rows(file), None)
        refuse_models(file.name, head)
        header = re.match(rb"(\d{1,30}) +(\d{1,9}) *\r?\n", head)
        if header and is_binary(head[header.end() :], int(header[2])):
            with file.open() as stream:
                stream.seek(header.end())
                rows, count = binary_rows(file.name, stream, int(header[2])), int(header[1])
                return usable_rows(file.name, watched(rows, count, progress), count)
        with text_rows(file, metadata) as (rows, promised):
            lines = file.size * head.count(b"\n") / len(head)  # if the rest is like the start
            return usable_rows(file.name, watched(rows, promised or lines, progress), promised)


def watched(blocks: Iterator[Rows], expected: float, progress: Progress) -> Iterator[Rows]:
    done = 0
    for rows in blocks:
        done += len(rows.words)
        stage(progress, UNPACKING, 1)(done / max(1, expected))
        yield rows


def refuse_models(name: str, head: bytes) -> None:
    if re.match(rb"\x80[\x02-\x05]", head):
        raise WordlabError(
            f"{name} is a pickle, such as a gensim .model or .kv file. Opening one can run any code, so Wordlab "
            f"never does. {SAVE_AS_TEXT}"
        )
    if head.startswith(b"\x93NUMPY"):
        raise WordlabError(f"{name} is a NumPy array without words. Use np.savez with `words` and `vectors`.")


def is_binary(body: bytes, dim: int) -> bool:
    """After a word2vec header, text has digits where binary has raw bytes."""
    first_line = body.lstrip().partition(b"\n")[0].split()
    try:
        if len(first_line) > dim and np.array(first_line[-dim:], float).size:
            return False
    except ValueError:
        pass
    rest = body.partition(b" ")[2]
    if re.search(rb"[\x00-\x08\x0e-\x1f]", rest):
        return True
    return "\ufffd" in rest[: 4 * dim].decode(errors="replace")[:-1] or len(rest.removesuffix(b"\n")) == 4 * dim


def binary_rows(name: str, stream: BinaryIO, dim: int) -> Iterator[Rows]:
    if not 0 < dim <= MOST_DIMENSIONS:
        raise WordlabError(f"The header of {name} says {dim:,} dimensions; it must be from 1 to {MOST_DIMENSIONS:,}.")
    pending = b""
    while block := stream.read(BLOCK):
        data, at, words, numbers = pending + block, 0, [], []
        while 0 <= (space := data.find(b" ", at)) < len(data) - 4 * dim:
            words.append(data[at:space].lstrip(b"\n").decode(errors="replace"))
            numbers.append(data[space + 1 : (at := space + 1 + 4 * dim)])
        if len(pending := data[at:]) > LONGEST_ROW:
            raise WordlabError(f"{name} has a word2vec header, but what follows it is not words and vectors.")
        yield Rows(words, np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dim))
    yield Rows([], np.zeros((0, dim), np.float32), cut_short=bool(pending.strip()))


def is_npz(file: File) -> bool:
    try:
        with file.open() as stream, zipfile.ZipFile(stream) as archive:
            return any(name.endswith(".npy") for name in archive.namelist())
    except DAMAGE:
        return False


def npz_rows(file: File) -> Iterator[Rows]:
    try:
        with file.open() as stream, np.load(stream, allow_pickle=False) as arrays:
            check_limits(file.name, 0, sum(entry.file_size for entry in arrays.zip.infolist()), file.size)
            words, matrix = arrays["words"], arrays["vectors"].astype(np.float32)
            if words.dtype.kind != "U" or words.ndim != 1 or matrix.ndim != 2 or len(words) != len(matrix):
                raise ValueError("their types or shapes do not fit")
    except WordlabError:
        raise
    except (*DAMAGE, KeyError, TypeError, AttributeError, MemoryError, SyntaxError, TokenError) as error:
        raise WordlabError(
            f"{file.name} should hold an array of strings named words and a matrix named vectors, unpickled ({error})."
        ) from error
    yield Rows(words.tolist(), matrix)


def usable_rows(name: str, blocks: Iterator[Rows], promised: int | None) -> tuple[Vectors, list[str]]:
    """Leave out the rows that cannot be used, and say which those were."""
    kept: dict[str, None] = {}
    left_out: dict[str, list[str]] = {}
    parts, total, cut_short = [], 0, False
    for words, matrix, cut in blocks:
        total, cut_short = total + len(words), cut_short or cut
        if total > MOST_WORDS or total * matrix.shape[1] > MOST_NUMBERS:
            raise too_large(name)
        believed = promised if promised and promised <= MOST_WORDS and total > promised / 100 else 0
        if believed * matrix.shape[1] > MOST_NUMBERS:  # a hundredth has come as the header said, so stop early
            raise too_large(name)
        with np.errstate(all="ignore"):
            lengths = np.einsum("wd,wd->w", matrix, matrix)
        usable = (np.isfinite(lengths) & (lengths > 0)).tolist()
        for i, word in enumerate(words):
            if not word or "\ufffd" in word or "\n" in word:
                reason = "with a broken word"
            elif word in kept:
                reason = "repeating an earlier word"
            elif not usable[i]:
                reason = "of zeros or of values that are not numbers"
            else:
                kept[word] = None
                continue
            usable[i] = False
            left_out.setdefault(reason, []).append(word)
        parts.append(matrix[np.array(usable, bool)])
    if not kept:
        raise WordlabError(f"{name} holds no usable vectors.")
    notes = []
    for reason, words in left_out.items():
        rows = "1 row" if len(words) == 1 else f"{len(words):,} rows"
        notes.append(f"Left out {rows} {reason}: {', '.join(words[:5])}.")
    if promised is not None and promised != total:
        notes.append(f"The header promises {promised:,} rows and the file holds {total:,}.")
    if cut_short:
        notes.append("The last row is cut short and was left out.")
    return Vectors(list(kept), np.concatenate(parts)), notes


def too_large(name: str) -> WordlabError:
    return WordlabError(
        f"{name} is past the limit of {MOST_WORDS:,} words or {MOST_NUMBERS:,} numbers. Keep its first rows only."
    )
