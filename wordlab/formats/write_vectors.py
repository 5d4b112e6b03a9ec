"""Vectors out: word2vec text and binary, GloVe, NumPy's npz, and the TensorBoard Projector's two tables."""

import io
import zipfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from corpora.errors import WordlabError
from wordlab.storage.disk import replacing
from wordlab.vectors import Vectors

FORMATS = {"word2vec": ".txt", "word2vec-binary": ".bin", "glove": ".txt", "npz": ".npz", "projector": ".tsv"}


def export(vectors: Vectors, path: Path, format: str | None = None) -> list[Path]:
    """Without a format, the file's extension decides. Returns the files written."""
    format = format or next((name for name, suffix in FORMATS.items() if suffix == path.suffix.lower()), "word2vec")
    if path.suffix.lower() in (".gz", ".bz2", ".xz", ".zip"):
        raise WordlabError(f"Exports are not compressed, so {path.name} would mislead. Leave off {path.suffix}.")
    parts = writers(vectors, path, format)
    with ExitStack() as files:
        for target, write in parts.items():
            write(files.enter_context(replacing(target)))
    return list(parts)


def to_bytes(vectors: Vectors, format: str) -> bytes:
    """One file to download; the Projector's two are zipped."""
    parts, content = writers(vectors, Path("vectors.tsv"), format), io.BytesIO()
    if len(parts) == 1:
        parts.popitem()[1](content)
    else:
        with zipfile.ZipFile(content, "w") as archive:
            for path, write in parts.items():
                with archive.open(path.name, "w", force_zip64=True) as member:
                    write(member)  # type: ignore[arg-type]
    return content.getvalue()


def check_writable(vectors: Vectors, format: str) -> None:
    if format == "word2vec-binary" and (word := next((word for word in vectors.words if " " in word), None)):
        raise WordlabError(f"The binary format cannot hold “{word}”, which has a space in it. Choose another.")
    if format == "npz" and 4 * len(vectors) * (longest := max(map(len, vectors.words))) > 2 * 10**9:
        raise WordlabError(f"npz pads every word to the longest, which has {longest:,} letters. Choose another format.")


def writers(vectors: Vectors, path: Path, format: str) -> dict[Path, Callable[[BinaryIO], object]]:
    check_writable(vectors, format)
    header = b"%d %d\n" % vectors.matrix.shape
    if format == "word2vec":
        return {path: partial(write_text, vectors, header, " ", True)}
    if format == "glove":
        return {path: partial(write_text, vectors, b"", " ", True)}
    if format == "word2vec-binary":
        return {path: partial(write_binary, vectors, header)}
    if format == "npz":
        return {path: lambda file: np.savez(file, words=np.array(vectors.words), vectors=vectors.matrix)}
    if format == "projector":  # with one column, the Projector expects no header
        words = "".join(word.replace("\t", " ") + "\n" for word in vectors.words).encode()
        return {
            path: partial(write_text, vectors, b"", "\t", False),
            path.with_name(f"{path.stem}.metadata.tsv"): lambda file: file.write(words),
        }
    raise WordlabError(f"format is {format!r}; choose from {', '.join(FORMATS)}.")


def write_text(vectors: Vectors, header: bytes, gap: str, with_words: bool, file: BinaryIO) -> None:
    """Arrow writes the shortest digits that read back as the same float32."""
    import pyarrow as pa
    import pyarrow.compute as pc

    file.write(header)
    for start in range(0, len(vectors), step := 1 + 1_000_000 // vectors.dim):
        numbers = pa.array(np.ravel(vectors.matrix[start : start + step])).cast(pa.string())
        lines = pc.binary_join(pa.FixedSizeListArray.from_arrays(numbers, vectors.dim).cast(pa.list_(pa.string())), gap)
        if with_words:
            lines = pc.binary_join_element_wise(pa.array(vectors.words[start : start + step]), lines, gap)
        file.write(("\n".join(lines.to_pylist()) + "\n").encode())


def write_binary(vectors: Vectors, header: bytes, file: BinaryIO) -> None:
    file.write(header)
    for word, row in zip(vectors.words, np.asarray(vectors.matrix, "<f4"), strict=True):
        file.write(b"%s %s\n" % (word.encode(), row.tobytes()))
