"""The parts of a run's manifest, as types.

A manifest holds the settings that existed when it was written. Any that came later are filled in on reading, so a new
setting's default must describe how runs were made before it existed, or else be listed in `BEFORE_THE_OPTION`.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from typing import Any, TypedDict, TypeVar

from backends.baseline_settings import Baseline
from backends.settings import Settings
from corpora.builtin.presets import PRESETS, shown_name
from corpora.encoded.corpus import Corpus
from corpora.files import as_path
from corpora.language import Message, in_english
from corpora.options import TextOptions
from corpora.records import from_plain
from corpora.sources import preset_name
from wordlab.storage.messages import Runs, Statuses

T = TypeVar("T")

# How text was read before an option existed, where that is not the option's default.
BEFORE_THE_OPTION = {"raw": True}


@dataclass(frozen=True)
class Imported:
    """All that is known of how a vector file was made."""

    dim: int


Config = Settings | Baseline | Imported


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    DIVERGED = "diverged"  # its loss blew up
    CANCELLED = "cancelled"
    FAILED = "failed"
    INTERRUPTED = "interrupted"  # its process died

    @property
    def title_shown(self) -> Message:
        return getattr(Statuses, self.name)()


class Kind(StrEnum):
    """How a run came to be. Code asks a kind what it has, and never which one it is."""

    TRAINED = "trained"
    BASELINE = "baseline"
    IMPORTED = "imported"

    @property
    def config_type(self) -> type[Config]:
        types: dict[Kind, type[Config]] = {Kind.TRAINED: Settings, Kind.BASELINE: Baseline, Kind.IMPORTED: Imported}
        return types[self]

    @property
    def command(self) -> str:
        """The `wordlab` command that makes such a run."""
        return {Kind.TRAINED: "train", Kind.BASELINE: "baseline", Kind.IMPORTED: "import"}[self]

    @property
    def has_corpus(self) -> bool:
        """It was made here from a text, so it has text options, word counts and a time."""
        return self is not Kind.IMPORTED

    @property
    def has_seeds(self) -> bool:
        """It can be made again with another seed."""
        return self is not Kind.IMPORTED

    @property
    def has_training(self) -> bool:
        """It was trained in steps, so it has `Settings`, a loss curve, snapshots and output vectors."""
        return self is Kind.TRAINED


@dataclass(frozen=True)
class CorpusFacts:
    """What a run remembers of its corpus. For an import, that is its file."""

    name: str
    fingerprint: str  # equal for the same tokens in the same sentences
    vocabulary: int
    source: tuple[str, ...] = ()  # what to type to read it again
    options: TextOptions | None = None  # an import has none, nor any of the rest
    key: str | None = None  # the name of the encoded corpus's folder
    tokens: int | None = None  # before the minimum count
    preset: str | None = None  # the built-in corpus that it is
    paths: tuple[str, ...] = ()  # where the source's files and folders were, from the root
    text_digest: str = ""  # equal for the same text, whatever the options

    @classmethod
    def of(cls, corpus: Corpus) -> "CorpusFacts":
        return cls(
            name=corpus.name,
            fingerprint=corpus.fingerprint,
            vocabulary=len(corpus.words),
            source=tuple(corpus.source),
            options=from_stored(TextOptions, corpus.options),
            key=corpus.folder.name,
            tokens=corpus.tokens,
            preset=preset_name(corpus),
            paths=located(corpus.source),
            text_digest=corpus.text_digest,
        )

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "CorpusFacts":
        options = from_stored(TextOptions, BEFORE_THE_OPTION | stored["options"]) if stored["options"] else None
        return from_stored(cls, stored, options=options)

    def stored(self) -> dict[str, Any]:
        return to_stored(self) | {"options": self.text_choices}

    @property
    def title(self) -> str:
        return shown_name(self.preset) if self.preset else self.name

    @property
    def text_choices(self) -> dict[str, Any]:
        """The text options by name, for labels and tables."""
        return to_stored(self.options) if self.options else {}


@dataclass(frozen=True)
class StartFacts:
    """What a run remembers of the run that it started from, which may since have been deleted."""

    id: str
    label: str  # its name at the time, an import's file, or else its id
    corpus: str  # the name of its corpus or file
    fingerprint: str  # of that
    vocabulary: int
    imported: bool
    subwords: bool
    outputs: bool  # whether its output vectors were taken over too

    @property
    def title(self) -> str:
        """The label, in the reader's language if it was made from the id."""
        unnamed = Runs.UNNAMED(run=self.id)
        return unnamed if self.label == in_english(unnamed) else self.label


@dataclass(frozen=True)
class Point:
    """The referee's score at one moment of training."""

    words: int  # trained on so far
    seconds: float  # spent training so far
    loss: float
    holdout: float | None = None  # the loss on the sentences that were kept back, if any were

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


class Environment(TypedDict, total=False):
    """What a run was made on. It is empty until the run has ended."""

    hardware: str
    system: str
    versions: dict[str, str]  # by package
    threads: int  # that the back end took
    revision: str  # of a pretrained model
    kernel: str  # on a GPU: which code did the arithmetic


def located(source: Iterable[str]) -> tuple[str, ...]:
    """Where the files and folders of these names are, whichever folder one asks from later."""
    paths = [as_path(name) for name in source if name not in PRESETS]
    return tuple(os.path.realpath(path) for path in paths if os.path.lexists(path))


class UnknownFieldError(Exception):
    """Something stored has a field that this Wordlab has never heard of."""


def from_stored(declaration: type[T], stored: Mapping[str, Any], **parts: Any) -> T:
    """The dataclass that `stored` describes, with these `parts` that have been read already.

    What it leaves out takes its default. A value of the wrong type raises a ValueError.
    """
    assert is_dataclass(declaration)
    types: dict[str, Any] = {each.name: each.type for each in fields(declaration)}
    if unknown := stored.keys() - types.keys():
        raise UnknownFieldError(", ".join(sorted(unknown)))
    values = {name: from_plain(value, types[name]) for name, value in stored.items() if name not in parts}
    return declaration(**values, **parts)


def to_stored(value: Any) -> Any:
    """A value as JSON would give it back: a dataclass as a dict, and a tuple as a list."""
    if is_dataclass(value):
        return {each.name: to_stored(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, tuple):
        return list(value)
    return value
