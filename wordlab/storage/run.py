"""A run: what its manifest says, and the files beside it."""

import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, get_origin

import numpy as np

from backends.table import BACKENDS
from corpora.corpus import Corpus
from corpora.errors import WordlabError
from corpora.options import TextOptions
from wordlab.storage.disk import patiently, plain_errors
from wordlab.vectors import Vectors

FORMAT = 1
ACTIVE = ("queued", "running")
RESUMABLE = ("cancelled", "failed", "interrupted")
STATES = (*ACTIVE, *RESUMABLE, "done", "diverged")
TITLES = {name: backend.title for name, backend in BACKENDS.items()} | {"lsa": "LSA", "lda": "LDA", "ppmi": "PPMI"}
PROBE_SETTINGS = ("architecture", "objective", "window", "negative", "sample", "holdout")


@dataclass(frozen=True, repr=False)
class Run:
    folder: Path
    kind: str  # trained, baseline or imported
    backend: str  # or a baseline's method, or "imported"
    status: str
    created: float
    batch: str  # shared by the runs that were started together
    colour: int
    settings: dict
    corpus: dict  # name, key, fingerprint, tokens, vocabulary, options, source, preset
    message: str = ""
    loss: list = field(default_factory=list)  # {"words", "seconds", "loss"}, and "holdout" if there is one
    seconds: dict = field(default_factory=dict)  # read, prepare, train, score
    total_words: int = 0
    environment: dict = field(default_factory=dict)  # hardware, versions
    topics: list = field(default_factory=list)  # for LDA: the top words of each
    name: str = ""

    @classmethod
    def read(cls, folder: Path) -> "Run":
        with readable(folder):
            manifest = json.loads(patiently((folder / "run.json").read_bytes))
            if (version := manifest.pop("format")) > FORMAT:
                raise WordlabError(
                    f"Run {folder.name} was stored by a newer Wordlab (format {version}; this one reads {FORMAT}). "
                    "Upgrade Wordlab to open it."
                )
            name = folder / "name.json"  # apart from the manifest, which a worker may be rewriting
            run = cls(folder, **manifest, name=json.loads(name.read_bytes()) if name.exists() else "")
            for each in fields(cls):
                if not isinstance(getattr(run, each.name), get_origin(each.type) or each.type):  # type: ignore[arg-type]
                    raise TypeError(f"{each.name} has the wrong type")
            if run.status not in STATES or not {"name", "fingerprint", "vocabulary", "options"} <= run.corpus.keys():
                raise ValueError("its status or corpus makes no sense")
            _ = run.words_per_second, run.final_loss, run.probe
            return run

    def manifest(self) -> dict[str, Any]:
        stored = (each.name for each in fields(self) if each.name not in ("folder", "name"))
        return {"format": FORMAT} | {name: getattr(self, name) for name in stored}

    def to_dict(self) -> dict[str, Any]:
        derived = ("id", "name", "train_seconds", "words_per_second", "repeatable")
        return {name: getattr(self, name) for name in derived} | self.manifest()

    def __hash__(self) -> int:
        return hash(self.folder)

    def __repr__(self) -> str:
        return f"<Run {self.id}: {self.title} on {self.corpus['name']}, {self.status}>"

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        return self.corpus["name"] if self.kind == "imported" else TITLES.get(self.backend, self.backend)

    @property
    def seed(self) -> int | None:
        return self.settings.get("seed")

    @property
    def train_seconds(self) -> float:
        return self.seconds.get("train", 0.0)

    @property
    def words_per_second(self) -> float:
        return self.loss[-1]["words"] / self.train_seconds if self.loss and self.train_seconds else 0.0

    @property
    def final_loss(self) -> float | None:
        return self.loss[-1]["loss"] if self.loss else None

    @property
    def progress(self) -> float:
        if self.loss and self.total_words:
            return self.loss[-1]["words"] / self.total_words
        return float(self.status == "done")

    @property
    def repeatable(self) -> bool:
        return self.settings.get("threads", 1) == 1 and self.settings.get("device", "cpu") == "cpu"

    @property
    def probe(self) -> dict[str, Any]:
        """What its loss is a loss of. Curves can be compared only when this is equal."""
        probe = {name: self.settings[name] for name in PROBE_SETTINGS if self.kind == "trained"}
        if probe and probe["objective"] != "negative":
            del probe["negative"]
        return probe | {"corpus": self.corpus["fingerprint"]}

    @property
    def corpus_folder(self) -> Path:
        return self.folder.parent.parent / "corpora" / self.corpus["key"]

    def open_corpus(self) -> Corpus:
        try:
            corpus = Corpus.open(self.corpus_folder, self.corpus["name"])
        except (OSError, ValueError, EOFError, TypeError, KeyError) as error:
            raise WordlabError(f"The corpus of run {self.id} is missing or damaged. Train on it again.") from error
        return replace(corpus, source=self.corpus["source"])

    @property
    def vectors(self) -> Vectors:
        """The input vectors, which are what people mean by word vectors."""
        if self.status != "done":
            raise WordlabError(f"Run {self.id} has no vectors: its status is {self.status}. {self.message}".strip())
        return open_vectors(self)

    def array(self, name: str) -> np.ndarray:
        with readable(self.folder):
            # Windows cannot delete a file that is mapped.
            return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode=None if os.name == "nt" else "r"))


def identity(settings: dict[str, Any], corpus: dict[str, Any]) -> str:
    return json.dumps([corpus["fingerprint"], settings | {"seed": None}], sort_keys=True)


@lru_cache(maxsize=128)
def open_vectors(run: Run) -> Vectors:
    """A finished run never changes, so its vectors are opened once."""
    with readable(run.folder):
        words, matrix = read_words((run.folder / "words.json").read_bytes()), run.array("input")
        if matrix.ndim != 2 or len(matrix) != len(words):
            raise ValueError("its words and vectors do not match")
    if run.kind == "imported":
        return Vectors(words, matrix)
    return Vectors(words, matrix, run.array("counts").copy(), CorpusLexicon(run))


@lru_cache(maxsize=4)
def read_words(content: bytes) -> list[str]:
    """Runs on one corpus share one list."""
    return json.loads(content)


@contextmanager
def readable(folder: Path) -> Iterator[None]:
    """Only a missing or senseless file is damage. A refusal by the system is no reason to delete a run."""
    try:
        yield
    except WordlabError:
        raise
    except (
        FileNotFoundError,
        IsADirectoryError,
        ValueError,
        EOFError,
        TypeError,
        LookupError,
        AttributeError,
        zipfile.BadZipFile,
    ) as error:
        if not folder.exists():
            raise WordlabError(f"Run {folder.name} has been deleted.") from error
        raise WordlabError(
            f"Run {folder.name} is damaged ({error}). Remove it with: wordlab delete {folder.name}"
        ) from error
    except OSError:
        with plain_errors():
            raise


@dataclass
class CorpusLexicon:
    run: Run

    def split(self, text: str) -> list[str]:
        from corpora.layout import Layout
        from corpora.tokenise import Tokeniser, normalise

        options = replace(TextOptions(**self.run.corpus["options"]), stop_words=())
        tokenise = Tokeniser(options, Layout(punctuated=False))
        words = [word for chunk in text.split() for word in tokenise(chunk)]
        whole = normalise(text.strip(), options.keep_case)  # a corpus that came split into words may have kept it whole
        return [whole] if len(words) > 1 and whole in (self.rare or {}) else words

    def why_missing(self, word: str) -> str | None:
        options = self.run.corpus["options"]
        if word.lower() in map(str.lower, options["stop_words"]):
            return "was left out as a stop word"
        if self.rare is None:
            return None
        if count := self.rare.get(word):
            return f"is too rare: its count is {count:,} and the minimum count is {options['min_count']:,}"
        return "does not occur in the corpus"

    @cached_property
    def rare(self) -> dict[str, int] | None:
        try:
            return self.run.open_corpus().rare
        except (OSError, ValueError):
            return None
