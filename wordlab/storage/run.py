"""A run: what its manifest says, and the files beside it."""

import json
from collections.abc import Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from backends.baseline_settings import EXACT_METHODS, TRANSFORMER
from backends.names import title_of
from backends.settings import Settings
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import LANGUAGE, Message, in_english, tr
from corpora.saving import patiently
from corpora.wording import paragraph
from wordlab import notebook
from wordlab.maths.projection import principal_components
from wordlab.storage.damage import DAMAGE, readable
from wordlab.storage.disk import plain_errors
from wordlab.storage.embedding import CorpusLexicon, TextModel, as_texts
from wordlab.storage.manifest import (
    Config,
    CorpusFacts,
    Environment,
    Imported,
    Kind,
    Point,
    StartFacts,
    Status,
    from_stored,
    to_stored,
)
from wordlab.storage.messages import Runs
from wordlab.storage.vector_files import OUTPUT_FILE, read_array, read_vectors
from wordlab.vectors import Vectors

if TYPE_CHECKING:
    from corpora.new_text import Cutter

FORMAT = 1
ACTIVE = (Status.QUEUED, Status.RUNNING)
RESUMABLE = (Status.CANCELLED, Status.FAILED, Status.INTERRUPTED)
RUNS_REMEMBERED = 2000  # as parsed, at about 25 kB each
PROBE_SETTINGS = ("architecture", "objective", "window", "negative", "sample", "holdout")


@dataclass(frozen=True, repr=False)
class Run:
    folder: Path
    kind: Kind
    backend: str  # or a baseline's method, or "imported"
    status: Status
    created: float
    batch: str  # shared by the runs that were started together
    colour: int
    config: Config  # `settings` is the same as a dict
    corpus: CorpusFacts
    message: Message = field(default_factory=Message)
    curve: list[Point] = field(default_factory=list)  # `loss` is the same as dicts
    seconds: dict[str, float] = field(default_factory=dict)  # read, prepare, train, score
    total_words: int = 0
    share_done: float = 0  # of a baseline, which has no curve
    environment: Environment = field(default_factory=Environment)
    topics: list[list[str]] = field(default_factory=list)  # for LDA: the top words of each
    start: StartFacts | None = None
    unconverged: bool = False  # an LSA or PPMI whose SVD stopped early, and so depends on its seed
    visitor: str = ""  # the browser that made it, unless the store's owner did
    name: str = ""

    @classmethod
    def read(cls, folder: Path) -> "Run":
        with readable(folder):
            manifest = patiently((folder / "run.json").read_bytes)
            name_file = folder / "name.json"  # apart from the manifest, which a worker may be rewriting
            name = patiently(name_file.read_bytes) if name_file.exists() else b'""'
            return parse(folder, manifest, name, LANGUAGE.get())

    def manifest(self) -> dict[str, Any]:
        """What run.json holds."""
        return {
            "format": FORMAT,
            "kind": self.kind.value,
            "backend": self.backend,
            "status": self.status.value,
            "created": self.created,
            "batch": self.batch,
            "colour": self.colour,
            "settings": self.settings,
            "corpus": self.corpus.stored(),
            "message": str(in_english(self.message)),
            "coded_message": self.message.stored(),
            "loss": self.loss,
            "seconds": self.seconds,
            "total_words": self.total_words,
            "share_done": self.share_done,
            "environment": self.environment,
            "topics": self.topics,
            "start": to_stored(self.start),
            "unconverged": self.unconverged,
            "visitor": self.visitor,
        }

    def to_dict(self) -> dict[str, Any]:
        derived = ("id", "name", "train_seconds", "words_per_second", "repeatable")
        shown = {name: value for name, value in self.manifest().items() if name not in ("coded_message", "share_done")}
        return {name: getattr(self, name) for name in derived} | deepcopy(shown)

    def __hash__(self) -> int:
        return hash(self.folder)

    def __repr__(self) -> str:
        return f"<Run {self.id}: {self.title} on {self.corpus.name}, {self.status}>"  # not a message

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        if self.unconverged:
            return Runs.UNCONVERGED(title=title_of(self.backend))
        return title_of(self.backend) if self.kind.has_corpus else self.corpus.name

    @property
    def settings(self) -> dict[str, Any]:
        """The settings by name."""
        return to_stored(self.config)

    @property
    def training(self) -> Settings:
        """The settings of a run whose kind `has_training`."""
        assert isinstance(self.config, Settings)
        return self.config

    @property
    def loss(self) -> list[dict[str, Any]]:
        """Each point of the curve as {"words", "seconds", "loss"}, with "holdout" if there is one."""
        return [point.stored() for point in self.curve]

    @property
    def seed(self) -> int | None:
        return None if isinstance(self.config, Imported) else self.config.seed

    @property
    def is_pretrained(self) -> bool:
        """Its vectors come from a transformer, which learned from other texts."""
        return self.backend == TRANSFORMER

    @property
    def model(self) -> str:
        """The name or folder of the transformer of a run that `is_pretrained`."""
        return self.settings["model"]

    @property
    def is_resample(self) -> bool:
        """It was trained on documents that its seed drew from the corpus, with replacement."""
        return self.kind.has_training and self.training.resample

    @property
    def is_exact(self) -> bool:
        """It was counted by a method that gives the same vectors with every seed."""
        return self.backend in EXACT_METHODS and not self.unconverged

    @property
    def identity(self) -> Hashable:
        identity = identity_of(self.config, self.corpus)
        return (identity, "unconverged") if self.unconverged else identity

    @property
    def train_seconds(self) -> float:
        return self.seconds.get("train", 0.0)

    @property
    def words_per_second(self) -> float:
        return self.curve[-1].words / self.train_seconds if self.curve and self.train_seconds else 0.0

    @property
    def final_loss(self) -> float | None:
        return self.curve[-1].loss if self.curve else None

    @property
    def progress(self) -> float:
        if self.curve and self.total_words:
            return self.curve[-1].words / self.total_words
        return 1.0 if self.status == Status.DONE else self.share_done

    @property
    def repeatable(self) -> bool:
        return not self.kind.has_training or (self.training.threads == 1 and self.training.device == "cpu")

    @property
    def probe(self) -> dict[str, Any]:
        """What its loss is a loss of. Curves can be compared only when this is equal."""
        probe = {}
        if self.kind.has_training:
            probe = {name: getattr(self.training, name) for name in PROBE_SETTINGS}
            if self.training.objective != "negative":
                del probe["negative"]
        return probe | {"corpus": self.corpus.fingerprint}

    @property
    def corpus_folder(self) -> Path:
        assert self.corpus.key
        return self.folder.parent.parent / "corpora" / self.corpus.key

    def open_corpus(self) -> Corpus:
        if not self.kind.has_corpus:
            raise WordlabError(Runs.NO_CORPUS(run=self.id))
        try:
            corpus = Corpus.open(self.corpus_folder, self.corpus.name)
        except DAMAGE as error:
            raise WordlabError(Runs.CORPUS_DAMAGED(run=self.id)) from error
        except OSError:
            with plain_errors():
                raise
        return replace(corpus, source=list(self.corpus.source), text_digest=self.corpus.text_digest)

    @property
    def vectors(self) -> Vectors:
        """The input vectors, which are what people mean by word vectors."""
        if self.status != Status.DONE:
            raise WordlabError(paragraph(Runs.NO_VECTORS(run=self.id, status=self.status.title_shown), self.message))
        return open_vectors(self)

    @property
    def cutter(self) -> "Cutter":
        return open_cutter(self)

    def tokenise(self, text: str) -> list[str]:
        """The tokens that training would have made of a text, the rare and the unseen among them."""
        if not isinstance(text, str):
            raise WordlabError(Runs.NOT_A_TEXT(kind=type(text).__name__))
        return self.cutter.tokens(text)

    def embed(self, texts: Iterable[Any]) -> np.ndarray:
        """[texts, dim]: the mean vector of each text's tokens, or zeros if none has one. One string gives [dim]."""
        if isinstance(texts, str):
            return self.embed([texts])[0]
        return TextModel(self.cutter, self.vectors).embed(as_texts(texts)).matrix

    def _repr_html_(self) -> str:
        facts: dict[str, str] = {
            tr("Status"): self.status.title_shown,
            tr("Number of words"): f"{self.corpus.vocabulary:,}",
        }
        if self.kind.has_corpus:
            facts |= {tr("Token count"): f"{self.corpus.tokens or 0:,}", tr("Seconds"): f"{self.train_seconds:.2f}"}
        if self.final_loss is not None:
            facts[tr("Loss")] = f"{self.final_loss:.4f}"
        chosen = {name: value for name, value in self.settings.items() if value is not None and value is not False}
        settings = ", ".join(f"{name} {value}" for name, value in chosen.items())
        title = Runs.HEADING(run=self.id, title=self.name or self.title, corpus=self.corpus.name)
        return notebook.table(title, list(facts), [list(facts.values())], [settings, self.message])

    def array(self, name: str) -> np.ndarray:
        with readable(self.folder):
            return read_array(self.folder / f"{name}.npy")

    @property
    def start_folder(self) -> Path:
        return self.folder / "start"

    def open_start(self) -> tuple[Vectors, np.ndarray | None]:
        """The vectors that it starts from, and their outputs if those carry over."""
        assert self.start
        with readable(self.folder):
            vectors = read_vectors(self.start_folder, not self.start.imported, self.start.subwords)
            if vectors.dim > self.config.dim:  # a transformer's
                vectors = replace(vectors, matrix=principal_components(vectors.matrix, self.config.dim))
            return vectors, read_array(self.start_folder / OUTPUT_FILE) if self.start.outputs else None


@lru_cache(maxsize=RUNS_REMEMBERED)
def parse(folder: Path, manifest: bytes, name: bytes, language: str) -> Run:
    """Every click lists the store, and parsing takes ten times as long as reading. The message is in `language`."""
    stored = json.loads(manifest)
    if (version := stored.pop("format")) > FORMAT:
        raise WordlabError(Runs.NEWER_FORMAT(run=folder.name, format=version, known=FORMAT))
    try:
        config = from_stored(Kind(stored["kind"]).config_type, stored.pop("settings"))
        corpus = CorpusFacts.read(stored["corpus"])
    except WordlabError as error:  # a value that no option allows
        raise ValueError(error) from error
    stored |= {"curve": stored.pop("loss", []), "name": json.loads(name)}
    stored["message"] = stored.pop("coded_message", stored.get("message", ""))
    stored.setdefault("unconverged", stored["backend"] in EXACT_METHODS)  # one that does not say was
    run = from_stored(Run, stored, folder=folder, config=config, corpus=corpus)
    if run.kind.has_corpus and not (corpus.key and corpus.options):
        raise ValueError("its corpus is not described")
    return run


def identity_of(config: Config, corpus: CorpusFacts) -> tuple[str, Config]:
    """Equal for runs that differ only by seed."""
    if isinstance(config, Imported):
        return corpus.fingerprint, config
    return corpus.fingerprint, replace(config, seed=0)


@lru_cache(maxsize=128)
def open_vectors(run: Run) -> Vectors:
    """A finished run never changes, so its vectors are opened once."""
    lexicon = CorpusLexicon(run.corpus.options, run.open_corpus) if run.corpus.options else None
    with readable(run.folder):
        return read_vectors(run.folder, run.kind.has_corpus, run.kind.has_training and run.training.subwords, lexicon)


@lru_cache(maxsize=8)
def open_cutter(run: Run) -> "Cutter":
    from corpora.new_text import import_cutter, started_cutter  # the tokeniser takes a moment to import

    if not run.kind.has_corpus:
        return import_cutter(run.vectors.words, run.vectors.index)
    corpus = run.open_corpus()
    with readable(run.folder):
        own = corpus.original.cutter
        return started_cutter(own, run.vectors.index) if run.start and run.status == Status.DONE else own
