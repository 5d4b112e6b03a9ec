"""Encoding stored texts again. No file is needed, so it works for an upload that is long gone."""

import hashlib
import json
from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

import numpy as np

from corpora.encoded.corpus import Corpus
from corpora.encoded.encode import encode
from corpora.encoded.original_files import OriginalFiles
from corpora.encoded.passes import Readings
from corpora.language import Template, in_english
from corpora.options import TextOptions
from corpora.progress import Progress
from corpora.reading.notes import Block, Notes
from corpora.sources import cached
from corpora.words.messages import Cutting
from corpora.words.own_words import OwnWords


def pool(first: Corpus, second: Corpus, options: TextOptions, home: Path, progress: Progress) -> Corpus:
    """Two corpora as one, so that both have the same words, minimum count and phrases. The first's files come first."""
    name = f"{first.name} + {second.name}"  # it is stored, so it is in no language
    content = hashlib.sha256(f"{first.folder.name} {second.folder.name}".encode()).hexdigest()

    def write(folder: Path) -> None:
        encode(name, content, stored_files(first, options) + stored_files(second, options), options, folder, progress)

    return replace(cached(name, content, [], options, home, write), source=first.source + second.source)


def recut(corpus: Corpus, whole: list[str], inherited: OwnWords, progress: Progress) -> Corpus:
    """The same text, with these words added to its user dictionary, and the learned words of another text."""
    options = TextOptions(**corpus.options)
    options = replace(options, dictionary=(*options.dictionary, *whole))
    content = hashlib.sha256(json.dumps([corpus.folder.name, inherited.learned]).encode()).hexdigest()

    def write(folder: Path) -> None:
        encode(corpus.name, content, stored_files(corpus, options), options, folder, progress, inherited)

    again = cached(corpus.name, content, [], options, corpus.folder.parent.parent, write)
    return replace(again, source=corpus.source, text_digest=corpus.text_digest)


def stored_files(corpus: Corpus, options: TextOptions) -> Readings:
    """With the notes that were taken when the files were read."""
    stored = corpus.original.stored
    starts = np.searchsorted(stored.places["file"], np.arange(len(corpus.files) + 1)).tolist()
    readings = []
    for number, file in enumerate(corpus.files):
        passages = range(starts[number], starts[number + 1])
        decided = {key: value for key, value in file.items() if key != "name"}
        notes = Notes(file["name"], len(passages), options, decided)
        readings.append((notes, blocks(stored, passages, notes)))
    counted_again = [in_english(template()) for template in vars(Cutting).values() if isinstance(template, Template)]
    first_notes = readings[0][0]
    first_notes.changes = Counter({what: n for what, n in corpus.changes.items() if what not in counted_again})
    first_notes.dropped, first_notes.choices = corpus.dropped, corpus.choices
    return readings


def blocks(stored: OriginalFiles, passages: range, notes: Notes) -> Generator[Block, None, None]:
    for part in stored.blocks(passages):
        yield stored.block(part)
        notes.done += len(part)
