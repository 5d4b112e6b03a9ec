"""Vectors in: word2vec, GloVe, fastText, tables, the Projector's files and our npz, told apart by their content."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from tokenize import TokenError
from typing import BinaryIO

import numpy as np

from corpora.errors import WordlabError
from corpora.files import BLOCK, DAMAGE, File, check_limits
from corpora.progress import Progress, stage, unwatched
from corpora.reading.archives import unpacked
from corpora.reading.decoding import NotText
from corpora.tables.values import TOTAL
from corpora.wording import first_few
from wordlab.formats.fasttext import fasttext_rows, is_fasttext
from wordlab.formats.messages import VectorFiles
from wordlab.formats.text_rows import LONGEST_ROW, MOST_DIMENSIONS, Rows, checked, metadata_beside, text_rows
from wordlab.vectors import Vectors

MOST_NUMBERS = 1_500_000_000  # 6 GB; Google's three million vectors of 300 are 0.9 billion
MOST_WORDS = 10_000_000
UNPACKING = 0.2  # of the progress
DECIMALS = re.compile(rb"""[ \t,;"]-?\d*[.,]\d+(e-?\d+)?[ \t,;"]+-?\d*[.,]?\d""")  # two in a row
HEADER = re.compile(rb"(\d{1,30}) +(\d{1,9}) *\r?\n")
HEAD = 1 << 16  # bytes that decide the format
FILES_NAMED = WORDS_NAMED = 5


def read_vectors(
    file: File, scratch: Path, metadata: File | None = None, progress: Progress = unwatched
) -> tuple[Vectors, list[str]]:
    """The usable vectors, and a sentence on each thing that was wrong with the file.

    `metadata` has the words for the Projector's vectors. Unless given, it is looked for in the same zip or folder.
    """
    if is_npz(file):
        return usable_rows(file.name, npz_rows(file), None)
    try:
        with unpacked([file], scratch, stage(progress, 0, UNPACKING)) as plain:
            if any(each.path.name == "data.pkl" for each in plain):
                raise WordlabError(VectorFiles.PYTORCH(name=file.name))
            words = [each for each in plain if "meta" in each.path.name] if len(plain) > 1 else []
            packed = min(words, key=lambda each: each.size, default=None)
            others = [each for each in plain if each is not packed]
            chosen = only_vectors(file.name, others)
            vectors, notes = vectors_in(chosen, packed or metadata or metadata_beside(file), progress)
    except NotText as error:
        raise WordlabError(VectorFiles.UNKNOWN(name=file.name, most=MOST_DIMENSIONS)) from error
    if left_out := [PurePosixPath(each.name).name for each in others if each is not chosen]:
        notes.append(VectorFiles.TAKEN(name=PurePosixPath(chosen.name).name, others=first_few(left_out, FILES_NAMED)))
    return vectors, notes


def only_vectors(name: str, files: list[File]) -> File:
    """An archive may hold a README or a licence too."""

    def holds_vectors(head: bytes) -> bool:
        rows = sum(bool(DECIMALS.search(line)) for line in head.splitlines())
        return is_fasttext(head) or bool(HEADER.match(head)) or rows > head.count(b"\n") / 2

    found = [file for file in files if len(files) == 1 or holds_vectors(file.head(HEAD))]
    if len(found) > 1:
        names = first_few([file.path.name for file in found], FILES_NAMED)
        raise WordlabError(VectorFiles.SEVERAL(name=name, count=len(found), files=names))
    if not found:
        raise WordlabError(VectorFiles.UNKNOWN(name=name, most=MOST_DIMENSIONS))
    return found[0]


def vectors_in(file: File, metadata: File | None, progress: Progress) -> tuple[Vectors, list[str]]:
    head = file.head(HEAD)
    if is_fasttext(head):
        return usable_rows(file.name, fasttext_rows(file), None)
    if re.match(rb"\x80[\x02-\x05]", head):
        raise WordlabError(VectorFiles.PICKLE(name=file.name))
    if head.startswith(b"\x93NUMPY"):
        raise WordlabError(VectorFiles.BARE_ARRAY(name=file.name))
    header = HEADER.match(head)
    if header and is_binary(head[header.end() :], int(header[2])):
        with file.open() as stream:
            stream.seek(header.end())
            rows, count = binary_rows(file.name, stream, checked(file.name, int(header[2]))), int(header[1])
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
    pending = b""
    while block := stream.read(BLOCK):
        data, at, words, numbers = pending + block, 0, [], []
        while 0 <= (space := data.find(b" ", at)) < len(data) - 4 * dim:
            words.append(data[at:space].lstrip(b"\n").decode(errors="replace"))
            numbers.append(data[space + 1 : (at := space + 1 + 4 * dim)])
        if len(pending := data[at:]) > LONGEST_ROW:
            raise WordlabError(VectorFiles.BAD_BINARY(name=name))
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
        raise WordlabError(VectorFiles.BAD_NPZ(name=file.name)) from error
    yield Rows(words.tolist(), matrix)


def usable_rows(name: str, blocks: Iterator[Rows], promised: int | None) -> tuple[Vectors, list[str]]:
    """Leave out the rows that cannot be used, and say which those were."""
    kept: dict[str, None] = {}
    reasons = VectorFiles.BROKEN, VectorFiles.REPEATED, VectorFiles.NO_NUMBERS
    broken, repeated, no_numbers = left_out = [list[str]() for _ in reasons]
    parts, total, cut_short = [], 0, False
    for words, matrix, cut in blocks:
        total, cut_short = total + len(words), cut_short or cut
        # Once a hundredth has come as the header said, its count is believed, so as to stop early.
        believed = promised if promised and promised <= MOST_WORDS and total > promised / 100 else 0
        if total > MOST_WORDS or max(total, believed) * matrix.shape[1] > MOST_NUMBERS:
            raise WordlabError(VectorFiles.TOO_LARGE(name=name, words=MOST_WORDS, numbers=MOST_NUMBERS))
        with np.errstate(all="ignore"):
            lengths = np.einsum("wd,wd->w", matrix, matrix)
        usable = (np.isfinite(lengths) & (lengths > 0)).tolist()
        for i, word in enumerate(words):
            if not word or "\ufffd" in word or "\n" in word:
                broken.append(word)
            elif word in kept:
                repeated.append(word)
            elif not usable[i]:
                no_numbers.append(word)
            else:
                kept[word] = None
                continue
            usable[i] = False
        parts.append(matrix[np.array(usable, bool)])
    if not kept:
        raise WordlabError(VectorFiles.NONE_USABLE(name=name))
    notes: list[str] = [
        reason(count=len(words), words=first_few(words, WORDS_NAMED))
        for reason, words in zip(reasons, left_out, strict=True)
        if words
    ]
    if promised is not None and promised != total:
        notes.append(VectorFiles.WRONG_COUNT(promised=promised, found=total))
    if cut_short:
        notes.append(VectorFiles.CUT_SHORT())
    words, matrix = list(kept), np.concatenate(parts)
    if len(words) > 2 and TOTAL.fullmatch(words[-1]) and np.allclose(matrix[-1], matrix[:-1].sum(0), atol=1e-3):
        notes.append(VectorFiles.TOTAL(word=words.pop()))
    return Vectors(words, matrix[: len(words)]), notes
