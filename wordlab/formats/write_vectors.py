"""Vectors out: word2vec text and binary, GloVe, NumPy's npz, fastText, and the TensorBoard Projector's two tables."""

import io
import os
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from corpora.errors import WordlabError
from corpora.wording import with_commas
from wordlab.formats.fasttext import Training, write_fasttext
from wordlab.formats.messages import Exports
from wordlab.storage.destination import check_destination, is_standard_output, is_stream, writing
from wordlab.vectors import Vectors

FORMATS = {"word2vec": ".txt", "word2vec-binary": ".bin", "glove": ".txt", "npz": ".npz", "projector": ".tsv"}
FASTTEXT = "fasttext"  # a whole model, so only for a run with subwords
SUFFIXES = FORMATS | {FASTTEXT: ".bin"}
LARGEST_NPZ_WORDS = 2 * 10**9  # bytes
NUMBERS_AT_ONCE = 1_000_000  # turned into text together, to bound the memory that it takes

Writer = Callable[[BinaryIO], object]


def export(vectors: Vectors, path: Path, format: str | None = None, training: Training | None = None) -> list[Path]:
    """Without a format, the file's extension decides. Returns the files written."""
    format = format or format_of(path, vectors)
    if path.suffix.lower() in (".gz", ".bz2", ".xz", ".zip"):
        raise WordlabError(Exports.COMPRESSED(name=path.name, suffix=path.suffix))
    check_destination(path)
    parts = writers(vectors, path, format, training)
    for target, write in parts.items():
        if target != path:
            check_sibling(path, target, write)
    with ExitStack() as files:  # so that neither file is replaced unless both could be written
        for target, write in parts.items():
            write(files.enter_context(writing(target)))
    return list(parts)


def formats_for(vectors: Vectors) -> list[str]:
    """Those that can hold these vectors, the most complete first."""
    return [FASTTEXT, *FORMATS] if vectors.ngrams else list(FORMATS)


def format_of(path: Path, vectors: Vectors) -> str:
    for format in formats_for(vectors):
        if SUFFIXES[format] == path.suffix.lower():
            return format
    return "word2vec"


def check_sibling(named: Path, sibling: Path, write: Writer) -> None:
    """The user did not name this file, so it may be written only if nothing is lost."""
    if is_stream(named) or is_standard_output(named):
        raise WordlabError(Exports.TWO_FILES(path=named))
    if os.path.lexists(sibling):
        content = io.BytesIO()
        write(content)
        if not sibling.is_file() or sibling.read_bytes() != content.getvalue():
            raise WordlabError(Exports.SIBLING(name=named.name, sibling=sibling))


def to_bytes(vectors: Vectors, format: str, training: Training | None = None) -> bytes:
    """One file to download; the Projector's two are zipped."""
    parts, content = writers(vectors, Path("vectors.tsv"), format, training), io.BytesIO()
    if len(parts) == 1:
        (write,) = parts.values()
        write(content)
    else:
        with zipfile.ZipFile(content, "w") as archive:
            for path, write in parts.items():
                with archive.open(path.name, "w", force_zip64=True) as member:
                    write(member)  # type: ignore[arg-type]
    return content.getvalue()


def check_writable(vectors: Vectors, format: str) -> None:
    if format in ("word2vec", "word2vec-binary", "glove"):
        for word in vectors.words:
            if " " in word:
                raise WordlabError(Exports.SPACE(format=format, word=word))
    if format == FASTTEXT:
        if vectors.ngrams is None:
            raise WordlabError(Exports.NO_SUBWORDS())
        if any("\0" in word for word in vectors.words):
            raise WordlabError(Exports.NULL())
    if format == "npz":
        longest = max(map(len, vectors.words))
        if len(vectors) * longest * np.dtype("U1").itemsize > LARGEST_NPZ_WORDS:
            raise WordlabError(Exports.LONG_WORD(letters=longest))


def writers(vectors: Vectors, path: Path, format: str, training: Training | None) -> dict[Path, Writer]:
    check_writable(vectors, format)
    header = b"%d %d\n" % vectors.matrix.shape
    if format == "word2vec":
        return {path: partial(write_text, vectors, header=header)}
    if format == "glove":
        return {path: partial(write_text, vectors)}
    if format == "word2vec-binary":
        return {path: partial(write_binary, vectors, header)}
    if format == FASTTEXT and training:
        return {path: partial(write_fasttext, vectors, training)}
    if format == "npz":
        return {path: lambda file: np.savez(file, words=np.array(vectors.words), vectors=vectors.matrix)}
    if format == "projector":  # with one column, the Projector expects no header
        words = "".join(word.replace("\t", " ") + "\n" for word in vectors.words).encode()
        return {
            path: partial(write_text, vectors, gap="\t", with_words=False),
            path.with_name(f"{path.stem}.metadata.tsv"): lambda file: file.write(words),
        }
    raise WordlabError(Exports.NO_SUCH(format=format, formats=with_commas(formats_for(vectors))))


def write_text(vectors: Vectors, file: BinaryIO, header: bytes = b"", gap: str = " ", with_words: bool = True) -> None:
    """Arrow writes the shortest digits that read back as the same float32."""
    import pyarrow as pa
    import pyarrow.compute as pc

    file.write(header)
    step = 1 + NUMBERS_AT_ONCE // vectors.dim
    for start in range(0, len(vectors), step):
        numbers = pa.array(np.ravel(vectors.matrix[start : start + step])).cast(pa.string())
        rows = pa.FixedSizeListArray.from_arrays(numbers, vectors.dim).cast(pa.list_(pa.string()))
        lines = pc.binary_join(rows, gap)
        if with_words:
            lines = pc.binary_join_element_wise(pa.array(vectors.words[start : start + step]), lines, gap)
        file.write(("\n".join(lines.to_pylist()) + "\n").encode())


def write_binary(vectors: Vectors, header: bytes, file: BinaryIO) -> None:
    file.write(header)
    for word, row in zip(vectors.words, np.asarray(vectors.matrix, "<f4"), strict=True):
        file.write(b"%s %s\n" % (word.encode(), row.tobytes()))
