"""The Stanford Sentiment Treebank, whose files are tokenised already and need their escapes undone."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from corpora.errors import WordlabError
from corpora.files import File

NAME = "Stanford Sentiment Treebank"
ESCAPES = {"-LRB-": "(", "-RRB-": ")", "\\/": "/", "\\*": "*"}
NUMBERS_ONLY = {"stree.txt", "datasetsplit.txt", "sentiment_labels.txt"}


def form_of(file: File) -> str | None:
    """Which of the treebank's three ways to write its sentences this file uses, if any."""
    if file.path.name == "sostr.txt":
        return "bars"
    head = file.head(40).removeprefix(b"\xef\xbb\xbf")
    if head.startswith(b"sentence_index\tsentence"):
        return "table"
    return "trees" if re.match(rb"\([0-4] \([0-4] ", head) else None


def select(files: list[File]) -> list[File]:
    """From a copy of the treebank, each sentence once and none of the labels. Other files are returned as they are."""
    forms = [form_of(file) for file in files]
    for form in "bars", "table", "trees":
        if form in forms:
            chosen = [file for file, its in zip(files, forms, strict=True) if its == form]
            folders = {file.path.parent for file, its in zip(files, forms, strict=True) if its}
            known = NUMBERS_ONLY | {"readme.txt", "dictionary.txt", "original_rt_snippets.txt"}
            others = [file for file, its in zip(files, forms, strict=True) if not its]
            return chosen + [file for file in others if file.path.parent not in folders or file.path.name not in known]
    for file in files:
        if file.path.name in NUMBERS_ONLY:
            raise WordlabError(
                f"{file.name} holds the Stanford Sentiment Treebank's numbers, not its sentences. "
                "Use the whole folder, or SOStr.txt."
            )
    return files


def sentences(text: TextIO, form: str) -> Iterator[str]:
    if form == "table":
        text.readline()
    for line in text:
        if form == "trees":
            line = " ".join(re.findall(r"\([0-4] ([^()]++)\)", line))
        elif form == "bars":
            line = line.replace("|", " ")
        else:
            line = line.partition("\t")[2]
            with suppress(UnicodeError):  # this file's accents were encoded twice
                line = line.encode("latin-1").decode("utf-8")
        for escape, character in ESCAPES.items():
            line = line.replace(escape, character)
        yield line.strip()
