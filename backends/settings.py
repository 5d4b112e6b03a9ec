"""The settings of a run: declared once, checked before training, and suited to the corpus unless given."""

import ctypes
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from backends.defaults import defaults
from backends.messages import Checks
from backends.ngrams import BUCKET_COUNTS, FOR_LETTERS, Hashed, Lengths, NgramIndex, suitable_lengths
from backends.table import ARCHITECTURES, BACKENDS, OBJECTIVES, PLAINEST, able_to, fastest_for
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import Template
from corpora.options import check_options, option
from corpora.sources import preset_name
from corpora.wording import paragraph, with_commas

LONG = 500_000  # tokens from which only the fastest back end keeps the wait short
LARGE = 1_000_000  # tokens from which speed matters more than repeating bit for bit
MOST_USEFUL_THREADS = 16
LARGEST_SOFTMAX = 50_000  # words
ADAM_MATRICES = 5  # two moments for each matrix, and their working copy
PIECE_COPIES = 2  # of the table of subwords: the one in training, and the one being saved
CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"  # cgroups 2 and 1
FEWEST_DOCUMENTS = 10  # to resample
HOLDOUT = 0.05  # when it is only switched on


@dataclass(frozen=True)
class Settings:
    backend: str = option(
        PLAINEST, Template("Back ends"), Template("The library that does the training."), choices=tuple(BACKENDS)
    )
    architecture: str = option(
        "skipgram", Template("Model"),
        Template("Skip-gram learns from one pair of a centre word and a context word at a time. CBOW predicts the "
                 "centre word from the average of its context words."),
        choices=ARCHITECTURES,
    )  # fmt: skip
    objective: str = option(
        "negative", Template("Objective"),
        Template("Negative sampling learns to tell real word pairs from random ones. Hierarchical softmax finds the "
                 "word by a path through a binary tree. Softmax scores every word, which is exact but slow."),
        choices=OBJECTIVES,
    )  # fmt: skip
    dim: int = option(
        100, Template("Dimensions"), Template("How many numbers make up a word's vector."), int, low=1, high=4096
    )
    window: int = option(
        5, Template("Window"),
        Template("How many words on each side can count as context. A small window finds synonyms, and a large one "
                 "finds words on the same topic."),
        int, low=1, high=100,
    )  # fmt: skip
    epochs: int = option(
        5, Template("Epochs"), Template("How many times training goes through the text."), int, low=1, high=1_000_000
    )
    lr: float = option(
        0.025, Template("Learning rate"),
        Template("The size of the step for one word pair when training starts. It falls linearly to almost zero."),
        float, low=1e-9, high=1000,
    )  # fmt: skip
    negative: int = option(
        5, Template("Negatives"), Template("The number of random words that each real pair is compared with."),
        int, low=1, high=100,
    )  # fmt: skip
    sample: float = option(
        1e-3, Template("Subsampling"),
        Template("Words that make up more than this share of the text are sometimes skipped. 0 keeps them all."),
        float, low=0, high=0.5,
    )  # fmt: skip
    optimizer: str = option(
        "sgd", Template("Optimiser"), Template("The original word2vec uses sgd. adam needs the PyTorch back end."),
        choices=("sgd", "adam"),
    )  # fmt: skip
    seed: int = option(
        1, Template("Seed"), Template("It decides the starting weights and every random choice in training."),
        int, low=0, high=2**32 - 1,
    )  # fmt: skip
    holdout: float = option(
        0.0, Template("Holdout"),
        Template("The share of sentences that are kept out of training. Their loss shows whether the model overfits."),
        float, low=0, high=0.5,
    )  # fmt: skip
    resample: bool = option(
        False, Template("Resample the documents"),
        Template("Train each seed on its own random draw of the documents, with replacement. The runs then show how "
                 "much a finding depends on a few documents."),
        bool,
    )  # fmt: skip
    threads: int = option(
        1, Template("Threads"),
        Template("More threads train faster. The result is exactly the same each time only with one thread."),
        int, low=1, high=256,
    )  # fmt: skip
    device: str = option(
        "cpu", Template("Device"), Template("cuda trains on an NVIDIA GPU. It needs the PyTorch back end."),
        choices=("cpu", "cuda"),
    )  # fmt: skip
    subwords: bool = option(
        False, Template("Subwords"),
        Template("Build words from their character n-grams, as fastText does. Unseen words then get vectors too."),
        bool,
    )  # fmt: skip
    ngrams: str | None = option(
        None, Template("N-gram lengths"),
        Template("The shortest and the longest subword, such as 3-6. The default depends on the writing system."),
    )  # fmt: skip
    start: str | None = option(
        None, Template("Start from"),
        Template("Start training from the vectors of an earlier run, or from imported vectors. Words that are not in "
                 "the new text keep their vectors."),
    )  # fmt: skip

    def __post_init__(self) -> None:
        if self.holdout is True:
            object.__setattr__(self, "holdout", HOLDOUT)
        check_options(self)
        lengths = str(self.ngram_lengths)
        object.__setattr__(self, "ngrams", lengths if self.subwords else None)
        backend = BACKENDS[self.backend]
        for name, values in backend.abilities.items():
            value = getattr(self, name)
            if value not in values:
                able = [BACKENDS[other].title for other in able_to({name: value})]
                raise WordlabError(
                    Checks.UNSUPPORTED(backend=backend.title, setting=name, value=value, others=with_commas(able))
                )

    @property
    def usable_threads(self) -> int:
        """More threads than cores would only wait for each other."""
        return min(self.threads, cores()) if self.threads > 1 else 1

    @property
    def ngram_lengths(self) -> Lengths:
        return Lengths.read(FOR_LETTERS if self.ngrams is None else self.ngrams)

    @classmethod
    def suited(cls, corpus: Corpus, **given: Any) -> "Settings":
        """The given settings, and for the rest those that work on a corpus of this size."""
        chosen = defaults(len(corpus.ids), preset_name(corpus), given)
        chosen["backend"] = suitable_backend(len(corpus.ids), given)
        if len(corpus.ids) >= LARGE:
            chosen["threads"] = min(MOST_USEFUL_THREADS, cores())
        chosen["subwords"] = given.get("ngrams") is not None
        if given.get("subwords"):
            chosen["ngrams"] = suitable_lengths(corpus)
        return cls(**chosen | given)

    def check(self, corpus: Corpus) -> None:
        """Refuse, before anyone waits, what cannot be trained on this corpus."""
        corpus.check_trainable()
        size = len(corpus.words)
        if self.objective == "softmax" and size > LARGEST_SOFTMAX:
            raise WordlabError(Checks.SOFTMAX_TOO_LARGE(most=LARGEST_SOFTMAX, corpus=corpus.name, words=size))
        if self.holdout and corpus.sentences < 10:
            raise WordlabError(Checks.FEW_SENTENCES(corpus=corpus.name, sentences=corpus.sentences))
        if self.resample and (documents := len(corpus.documents) - 1) < FEWEST_DOCUMENTS:
            raise WordlabError(Checks.FEW_DOCUMENTS(fewest=FEWEST_DOCUMENTS, corpus=corpus.name, documents=documents))

    def part_trained_on(self, corpus: Corpus) -> Corpus:
        """Less the sentences that are held out, and resampled if that is asked for."""
        if self.holdout:
            corpus, _ = corpus.hold_out(self.holdout)
        return corpus.resampled(self.seed) if self.resample else corpus

    def check_machine(self, corpus: Corpus) -> None:
        """And what cannot be trained here."""
        backend, size = BACKENDS[self.backend], len(corpus.words)
        if not backend.installed:
            raise WordlabError(backend.how_to_get)
        if self.device == "cuda":
            try:  # asking PyTorch would take seconds
                ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
            except OSError:
                raise WordlabError(Checks.NO_DRIVER()) from None
        matrices = backend.matrices + (ADAM_MATRICES if self.optimizer == "adam" else 0)
        rows, problem = matrices * size, Checks.TOO_LARGE(dim=self.dim, words=size)
        if self.subwords and (rows + PIECE_COPIES * (size + BUCKET_COUNTS[-1])) * self.dim * 4 > memory():
            lengths = self.ngram_lengths  # counting takes a moment, so it waits until the most there can be is too many
            ngrams = len(NgramIndex.of(lengths, Hashed.of(corpus.words, lengths).hashes))
            rows += PIECE_COPIES * (size + ngrams)
            problem = Checks.TOO_MANY_NGRAMS(dim=self.dim, words=size, ngrams=ngrams)
        check_memory(rows * self.dim * 4, problem)


def suitable_backend(tokens: int, given: dict[str, Any]) -> str:
    """Of those that can train the given settings: the fastest for a large corpus, otherwise the plainest."""
    return fastest_for([given]) if tokens >= LONG else next(iter(able_to(given)), PLAINEST)


def memory() -> int:
    """The machine's bytes, or fewer in a container that has a limit."""
    import psutil

    limits = [psutil.virtual_memory().total]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # it is missing, or says "max"
            limits.append(int(Path(path).read_bytes()))
    return min(limits)


def check_memory(needed: float, problem: str) -> None:
    """`problem` says what is too large, and what to do."""
    if needed > (total := memory()):
        raise WordlabError(paragraph(problem, Checks.MEMORY(needed=needed / 1e9, total=total / 1e9)))


def cores() -> int:
    """Physical cores, or fewer if this process is held to fewer, as by a container's quota."""
    import joblib
    import psutil

    allowed: int = joblib.cpu_count()
    return min(allowed, psutil.cpu_count(logical=False) or allowed)
