"""python -m benchmarks.fuzz corpus|vectors|questions [SECONDS]: any file must be read or refused with a message."""

import gzip
import io
import shutil
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["corpora", "wordlab"]):
    import corpora.encode  # noqa: F401  (imported on first use, which would be too late to instrument it)
    from corpora.errors import WordlabError
    from corpora.files import File
    from corpora.options import TextOptions
    from corpora.sources import load
    from wordlab.formats.questions import read_analogies, read_pairs
    from wordlab.formats.read_vectors import read_vectors
    from wordlab.formats.write_vectors import FORMATS, to_bytes
    from wordlab.vectors import Vectors

NAMES = "a.txt", "a.csv", "a.jsonl", "SOStr.txt"
OPTIONS = (
    {},
    {"tokens": "characters", "sentences": "prose"},
    {"phrases": True, "stem": "english", "column": "2"},
    {"dictionary": ["猫狗"]},
)


def corpus(data: bytes, home: Path) -> None:
    """The first byte chooses the file's name and the options."""
    choice = data[0] if data else 0
    found = load(File(NAMES[choice % 4], data[1:]), TextOptions(**OPTIONS[choice // 4 % 4]), home)
    assert found.counts.sum() == len(found.ids) == found.offsets[-1]
    assert all(word and not word.isspace() for word in found.words)
    shutil.rmtree(found.folder)


def vectors(data: bytes, home: Path) -> None:
    found, _ = read_vectors(File("v", data), home)
    assert len(set(found.words)) == len(found.matrix)
    assert np.isfinite(found.matrix).all()


def questions(data: bytes, home: Path) -> None:
    with suppress(WordlabError):
        assert np.isfinite(read_pairs(File("q", data)).ratings).all()
    read_analogies(File("q", data))


def seeds(parser: str) -> list[bytes]:
    import openpyxl

    if parser == "questions":
        return [b"# c\nw1,w2,score\ncat,dog,7.5\n", b": s\nman king woman queen\n", "猫\t狗\t1\n".encode("gbk")]
    if parser == "vectors":
        example = Vectors(["a", "猫", "2024"], np.array([[1, 0.5], [-2, 1e-5], [3, 4]], np.float32))
        files = [to_bytes(example, name) for name in FORMATS]
        return [*files, gzip.compress(files[0])]
    text = "Mr. Café sat down. “Is it\nyou?” 我喜欢猫狗。\n\n(3 (2 a) (2 b))\n".encode()
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", text)
    (book := openpyxl.Workbook()).active.append([1, "some words in a cell"])
    book.save(sheet := io.BytesIO())
    tables = [b'\1title\nid,text\n1,"a b, c"\n2,d e f\n', b'\2{"a": {"b": "c d"}}\n["e"]\n', b"\3a|b|-LRB-\n"]
    return [
        *tables,
        *(b"\0" + each for each in (text, text[-16:], gzip.compress(text), zipped.getvalue(), sheet.getvalue())),
    ]


def main(parser: str, seconds: str = "600") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (start := Path(scratch, "seeds")).mkdir()
        for number, seed in enumerate(seeds(parser)):
            (start / str(number)).write_bytes(seed)

        def attempt(data: bytes) -> None:
            with suppress(WordlabError):
                {"corpus": corpus, "vectors": vectors, "questions": questions}[parser](data, Path(scratch))

        atheris.Setup([sys.argv[0], str(start), f"-max_total_time={seconds}", "-timeout=20"], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
