"""From whatever names a corpus to the encoded corpus, which is made once and then found by its content."""

import hashlib
import json
import math
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from numbers import Integral
from pathlib import Path
from typing import Any

from corpora.builtin.downloads import DOWNLOADS
from corpora.builtin.presets import NO_PRESET, PRESETS, Preset
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.files import BLOCK, File, as_path, gather
from corpora.messages import Sources
from corpora.options import TextOptions
from corpora.progress import Progress, unwatched
from corpora.reading.notes import Notes
from corpora.saving import flush, patiently
from corpora.wording import with_commas
from corpora.words.analysers import JAPANESE, KOREAN

READER_VERSION = 9  # part of the cache key: raise it when the same file would be encoded differently

EXTENSIONS = (
    "txt|text|md|csv|tsv|xlsx?|jsonl?|parquet|pdf|docx?|epub|html?|srt|vtt|conllu|ris|nbib|gz|bz2|xz|zst|zip|tar|tgz"
)
FILE_NAME = re.compile(rf"(\S*|\S*[/\\].*)\.({EXTENSIONS})|(\.{{0,2}}/|~)\S+", re.I)
SPACED_FILE_NAME = re.compile(rf".*\S\.({EXTENSIONS})", re.I)
FOLDER_AND_NAME = re.compile(r"[\w.-]+([/\\][\w.-]+)+[/\\]?")
ANY_EXTENSION = re.compile(r"\w\.[A-Za-z]\w{0,7}$")
LONGEST_PATH = 1000
ITEMS_LOOKED_AT = 100  # to tell a list of paths from a list of sentences

Source = str | Path | File | Iterable[str | Path | File] | Iterable[Sequence[str]]  # or a DataFrame


def load(source: Source, options: TextOptions, home: Path, progress: Progress | None = None) -> Corpus:
    """A built-in name, files and folders, a DataFrame, or sentences (strings or lists of tokens), encoded in `home`.

    `progress` is often told the share that is done. It may raise to cancel, and then nothing is left behind.
    """
    progress = progress or unwatched
    if options.order_by and not options.group_by:
        raise WordlabError(Sources.ORDER_ALONE())
    if isinstance(source, str) and source in PRESETS:
        return from_preset(source, options, home, progress)
    if isinstance(source, str) and not (source and os.path.lexists(as_path(source))):
        raise WordlabError(Sources.UNKNOWN(source=source[:200], built_in=with_commas(PRESETS)))
    if isinstance(source, str | Path | File):
        return from_paths([source], options, home, progress)
    if (pandas := sys.modules.get("pandas")) and isinstance(source, pandas.DataFrame):
        return from_frame(source, options, home, progress)
    if isinstance(source, Mapping | bytes) or not isinstance(source, Iterable):
        raise WordlabError(Sources.WRONG_TYPE(kind=type(source).__name__))
    items = list(source)
    if names_files(items):
        return from_paths(items, options, home, progress)
    return from_sentences(items, options, home, progress)


def names_files(items: list[Any]) -> bool:
    """Mistyped paths count too: they must be an error, not sentences to train on."""
    first = items[:ITEMS_LOOKED_AT]
    if any(isinstance(item, Path | File) for item in first):
        return True
    if not first or not all(isinstance(item, str) and len(item) < LONGEST_PATH for item in first):
        return False
    there = [bool(item.strip("./ ")) and os.path.lexists(as_path(item)) for item in first]
    if all(exists or FILE_NAME.fullmatch(item) for item, exists in zip(first, there, strict=True)):
        return True
    if all(map(SPACED_FILE_NAME.fullmatch, first)) or all(map(FOLDER_AND_NAME.fullmatch, first)):
        return True
    likely = [exists or bool(ANY_EXTENSION.search(item)) for item, exists in zip(first, there, strict=True)]
    return any(there) and sum(likely) >= len(first) / 2


def from_preset(name: str, options: TextOptions, home: Path, progress: Progress) -> Corpus:
    if text := PRESETS[name].text:
        files, options = [File.of_text(name, text())], replace(options, encoding=None)
    else:
        files = gather([DOWNLOADS[name].fetch(home)])
    return replace(from_files(name, files, options, home, progress), source=[name])


def from_paths(items: list[Any], options: TextOptions, home: Path, progress: Progress) -> Corpus:
    if not all(isinstance(item, str | Path | File) for item in items):
        raise WordlabError(Sources.MIXED())
    items = [item if isinstance(item, File) else as_path(item) for item in items]
    first, *others = sorted(item.name if isinstance(item, File) else item.resolve().name for item in items)
    name = f"{first} (+{len(others):,})" if others else first  # no words, since it is stored for every reader
    typed = [item.name if isinstance(item, File) else str(item) for item in items]
    typed = [f"./{each}" if each in PRESETS else each for each in typed]  # or it would name the built-in corpus
    return replace(from_files(name, gather(items), options, home, progress), source=typed)


def from_frame(frame: Any, options: TextOptions, home: Path, progress: Progress) -> Corpus:
    try:
        records = frame.to_json(orient="records", lines=True, date_format="iso", default_handler=str)
    except (ValueError, OverflowError) as error:
        raise WordlabError(Sources.BAD_FRAME(cause=error)) from error
    files = [File.of_text("DataFrame.jsonl", records)]
    return from_files("DataFrame", files, replace(options, encoding=None), home, progress)


def from_files(name: str, files: list[File], options: TextOptions, home: Path, progress: Progress) -> Corpus:
    digest = hashlib.sha256()
    for file in files:
        digest.update(f"{file.size} bytes".encode())
        with file.open() as stream:
            while block := stream.read(BLOCK):
                digest.update(block)
                progress(0)

    def write(folder: Path) -> None:
        from corpora.encoded.encode import encode
        from corpora.reading.archives import unpacked
        from corpora.reading.forms import readings

        with unpacked(files, folder.parent, progress) as plain:
            encode(name, digest.hexdigest(), readings(plain, options), options, folder, progress)

    return cached(name, digest.hexdigest(), [file.name for file in files], options, home, write)


def from_sentences(sentences: list[Any], options: TextOptions, home: Path, progress: Progress) -> Corpus:
    from corpora.tables.token_lists import as_sentence

    tokenised = not any(isinstance(sentence, str) for sentence in sentences)
    lines = []
    for number, sentence in enumerate(sentences):
        if isinstance(sentence, str):
            lines.append(sentence)
        elif is_missing(sentence):
            lines.append("")
        elif isinstance(sentence, Iterable) and not isinstance(sentence, Mapping | bytes):
            tokens = list(sentence)
            if not all(isinstance(token, str | Integral) for token in tokens):
                raise WordlabError(Sources.BAD_SENTENCE(number=number, shown=repr(tokens[:5])))
            lines.append(as_sentence(map(str, tokens)))
        else:
            raise WordlabError(Sources.BAD_SENTENCE(number=number, shown=repr(sentence)[:80]))

    digest = hashlib.sha256(json.dumps([tokenised, lines]).encode())

    def write(folder: Path) -> None:
        from corpora.encoded.encode import encode
        from corpora.tables.cells import sentence_blocks

        notes = Notes("sentences", len(lines), options)
        readings = [(notes, sentence_blocks(lines, tokenised, notes))]
        encode(Sources.SENTENCES(), digest.hexdigest(), readings, options, folder, progress)

    return cached("sentences", digest.hexdigest(), [], options, home, write)


def is_missing(cell: object) -> bool:
    """An empty cell of a pandas column."""
    pandas = sys.modules.get("pandas")
    return cell is None or (isinstance(cell, float) and math.isnan(cell)) or (pandas is not None and cell is pandas.NA)


def cached(
    name: str, content: str, file_names: list[str], options: TextOptions, home: Path, write: Callable[[Path], None]
) -> Corpus:
    analysers = [analyser.extra for analyser in (JAPANESE, KOREAN) if analyser.is_installed()]
    recipe = json.dumps([READER_VERSION, content, file_names, asdict(options), analysers])
    key = hashlib.sha256(recipe.encode()).hexdigest()[:20]
    folder = home / "corpora" / key
    if folder.exists():
        try:
            return Corpus.open(folder, name)
        except (FileNotFoundError, ValueError, EOFError, TypeError):  # damaged, but it can be made again
            shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".encoding-", ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch) / key
        draft.mkdir()
        write(draft)
        for path in draft.iterdir():  # a finished run must not outlast its corpus in a power cut
            flush(path)
        try:
            patiently(lambda: draft.rename(folder))
        except OSError:
            if not folder.exists():  # otherwise another process has just encoded the same text
                raise
    return Corpus.open(folder, name)


def preset_name(corpus: Corpus) -> str | None:
    """The built-in that this corpus is, even when it was read from the user's own copy."""
    if corpus.source == [corpus.name] and corpus.name in PRESETS:
        return corpus.name
    presets = {notes.get("preset") for notes in corpus.files}
    return presets.pop() if len(presets) == 1 else None


def preset_of(name: str | None) -> Preset:
    return PRESETS.get(name or "", NO_PRESET)
