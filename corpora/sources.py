"""From whatever names a corpus to the encoded corpus, which is made once and then found by its content."""

import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from corpora.builtin.downloads import DOWNLOADS
from corpora.builtin.presets import NO_PRESET, PRESETS, Preset
from corpora.corpus import Corpus
from corpora.errors import WordlabError
from corpora.files import BLOCK, File, as_path, gather, unpacked
from corpora.options import TextOptions
from corpora.progress import Progress, unwatched
from corpora.reading import treebank

READER_VERSION = 1  # part of the cache key: raise it when the same file would be encoded differently

FILE_NAME = re.compile(r"(\S*|\S*[/\\].*)\.(txt|csv|tsv|xlsx|jsonl?|gz|bz2|xz|zip)|[/~]\S+", re.I)

Source = str | Path | File | Iterable[str | Path | File] | Iterable[Sequence[str]]


def load(source: Source, options: TextOptions, home: Path, progress: Progress | None = None) -> Corpus:
    """A built-in name, files and folders, or sentences (as strings or as lists of tokens), encoded under `home`.

    `progress` is often told the share that is done. It may raise to cancel, and then nothing is left behind.
    """
    progress = progress or unwatched
    if isinstance(source, str) and source in PRESETS:
        if text := PRESETS[source].text:
            corpus = from_files(source, [File.of_text(source, text())], replace(options, encoding=None), home, progress)
        else:
            corpus = from_files(source, gather([DOWNLOADS[source].fetch(home)]), options, home, progress)
        return replace(corpus, source=[source])

    single = isinstance(source, str | Path | File)
    items: list[Any] = [source] if single else list(source)  # type: ignore[arg-type]
    if not single and not (items and all(map(names_a_file, items))):
        return from_sentences(items, options, home, progress)
    items = [item if isinstance(item, File) else as_path(item) for item in items]
    if isinstance(source, str) and not (source and os.path.lexists(items[0])):
        raise WordlabError(f"{source[:200]} is not a file, a folder or a built-in corpus ({', '.join(PRESETS)}).")
    names = sorted(item.name if isinstance(item, File) else item.resolve().name for item in items)
    name = names[0] + f" and {len(names) - 1} more" * (len(names) > 1)
    corpus = from_files(name, gather(items), options, home, progress)
    return replace(corpus, source=[item.name if isinstance(item, File) else str(item) for item in items])


def names_a_file(item: object) -> bool:
    """A mistyped path counts too: it must be an error, not a sentence to train on."""
    if isinstance(item, str):
        return bool(FILE_NAME.fullmatch(item)) or os.path.lexists(as_path(item))
    return isinstance(item, Path | File)


def from_files(name: str, files: list[File], options: TextOptions, home: Path, progress: Progress) -> Corpus:
    digest = hashlib.sha256()
    for file in files:
        digest.update(ascii((file.name, file.size)).encode())
        with file.open() as stream:
            while block := stream.read(BLOCK):
                digest.update(block)

    def write(folder: Path) -> None:
        from corpora.encode import encode
        from corpora.reading.passages import read

        with unpacked(files, folder) as plain:
            noted = [(file, {"name": file.name}) for file in treebank.select(plain)]
            encode(
                name,
                [(notes, read(file, options, notes)) for file, notes in noted],
                options,
                folder,
                progress,
                sum(file.size for file in plain),
            )

    return cached(name, digest.hexdigest(), options, home, write)


def from_sentences(sentences: list[Any], options: TextOptions, home: Path, progress: Progress) -> Corpus:
    tokenised = not any(isinstance(sentence, str) for sentence in sentences)
    try:
        lines = [s if isinstance(s, str) else " ".join("_".join(token.split()) for token in s) for s in sentences]
    except (TypeError, AttributeError):
        raise WordlabError("Each sentence must be a string or a list of strings; one is neither.") from None

    def write(folder: Path) -> None:
        from corpora.encode import encode
        from corpora.reading.passages import listed

        notes = {"name": "sentences"}
        encode(
            "The list of sentences",
            [(notes, listed(lines, options, notes, tokenised))],
            options,
            folder,
            progress,
            sum(map(len, lines)),
        )

    return cached(
        "sentences", hashlib.sha256(json.dumps([tokenised, lines]).encode()).hexdigest(), options, home, write
    )


def cached(name: str, content: str, options: TextOptions, home: Path, write: Callable[[Path], None]) -> Corpus:
    key = hashlib.sha256(json.dumps([READER_VERSION, content, asdict(options)]).encode()).hexdigest()[:20]
    folder = home / "corpora" / key
    if folder.exists():
        try:
            return opened(folder, name, content)
        except (FileNotFoundError, ValueError, EOFError, TypeError):  # damaged, but it can be made again
            shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".encoding-") as scratch:
        draft = Path(scratch) / key
        draft.mkdir()
        write(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # otherwise another process has just encoded the same text
                raise
    return opened(folder, name, content)


def opened(folder: Path, name: str, content: str) -> Corpus:
    corpus = Corpus.open(folder, name)
    columns = [notes.get("column") for notes in corpus.files]
    return replace(corpus, text_digest=hashlib.sha256(json.dumps([content, columns]).encode()).hexdigest()[:16])


def preset_name(corpus: Corpus) -> str | None:
    """The built-in that this corpus is, even when it was read from the user's own copy."""
    if corpus.source == [corpus.name] and corpus.name in PRESETS:
        return corpus.name
    return "sst" if all(notes.get("sentences") == treebank.NAME for notes in corpus.files) else None


def preset_of(name: str | None) -> Preset:
    return PRESETS.get(name or "", NO_PRESET)


def english_stop_words() -> tuple[str, ...]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return tuple(sorted(ENGLISH_STOP_WORDS))
