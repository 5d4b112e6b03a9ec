"""The settings of a baseline, declared and checked as those of a trained run are."""

from dataclasses import dataclass
from typing import Any

from backends.messages import Checks, Models
from backends.pretrained import default_model, find_model
from backends.settings import Settings, check_memory
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import Template
from corpora.options import check_options, option

TRANSFORMER = "transformer"
METHODS = "lsa", "lda", "ppmi", TRANSFORMER
EXACT_METHODS = ("lsa", "ppmi", TRANSFORMER)  # nothing in them is random, so a seed changes nothing
MOST_TOKENS = {"lsa": 200_000_000, "lda": 5_000_000, "ppmi": 100_000_000}
USUAL_TOPICS = 20  # about as many as a person reads through
BYTES_PER_NUMBER = 24  # of the result, with the solver's working copies
BYTES_PER_PAIR = 10  # in the sparse table, given that many pairs repeat


@dataclass(frozen=True)
class Baseline:
    method: str = option(
        "ppmi", Template("Baselines"),
        Template("Other ways to make word vectors, to compare with word2vec. LSA (TF-IDF with SVD) and LDA (topics) "
                 "count words in documents. PPMI with SVD counts them in windows. A transformer was pretrained on "
                 "other texts."),
        choices=METHODS,
    )  # fmt: skip
    dim: int = option(
        100, Template("Dimensions"), Template("How many numbers make up a vector. For LDA, the number of topics."),
        int, low=1, high=1024,
    )  # fmt: skip
    window: int | None = option(
        None, Template("Window"), Template("For PPMI: how many words on each side can count as context."),
        int, low=1, high=100,
    )  # fmt: skip
    seed: int = option(
        1, Template("Seed"), Template("It decides LDA's random start. Nothing in LSA or PPMI is random."),
        int, low=0, high=2**32 - 1,
    )  # fmt: skip
    model: str | None = option(
        None, Template("Pretrained model"),
        Template("For a transformer: its name on the Hugging Face hub, or its folder. The default depends on the "
                 "language of the text."),
    )  # fmt: skip

    def __post_init__(self) -> None:
        check_options(self)

    @classmethod
    def suited(cls, corpus: Corpus, **given: Any) -> "Baseline":
        method, usual = given.get("method", cls.method), Settings.suited(corpus)
        if "window" in given and method != "ppmi":
            raise WordlabError(Checks.NO_WINDOW(method=method))
        if method == TRANSFORMER:
            name = str(given.get("model") or default_model(corpus))
            model = find_model(name)
            given["model"] = name if model.revision else str(model.folder)
            given.setdefault("dim", model.dim)
            return cls(**given)
        if "model" in given:
            raise WordlabError(Models.NOT_A_TRANSFORMER(method=method))
        dim = min(usual.dim, rank(corpus, method))
        if method == "lda":
            dim = min(dim, USUAL_TOPICS)
        chosen: dict[str, Any] = {"dim": dim, "window": usual.window if method == "ppmi" else None}
        return cls(**chosen | given)

    def check(self, corpus: Corpus) -> None:
        corpus.check_trainable()
        if self.model:
            if self.dim > (most := find_model(self.model).dim):
                raise WordlabError(Models.DIM_TOO_HIGH(dim=self.dim, model=self.model, most=most))
            return
        name, documents = self.method.upper(), len(corpus.documents) - 1
        if len(corpus.ids) > MOST_TOKENS[self.method]:
            raise WordlabError(
                Checks.TOO_MANY_TOKENS(
                    method=name, most=MOST_TOKENS[self.method], corpus=corpus.name, tokens=len(corpus.ids)
                )
            )
        if self.method != "ppmi" and documents < 2:
            raise WordlabError(Checks.ONE_DOCUMENT(method=name, corpus=corpus.name))
        if self.dim > (most := rank(corpus, self.method)):
            raise WordlabError(Checks.DIM_TOO_HIGH(dim=self.dim, method=name, most=most, corpus=corpus.name))

    def check_machine(self, corpus: Corpus) -> None:
        rows = len(corpus.words)
        if self.method in ("lsa", "lda"):
            rows += len(corpus.documents)
        pairs = min(len(corpus.ids) * 2 * (self.window or 1), len(corpus.words) ** 2)
        needed = BYTES_PER_NUMBER * rows * self.dim + BYTES_PER_PAIR * pairs
        check_memory(needed, Checks.BASELINE_TOO_LARGE(method=self.method.upper(), corpus=corpus.name))


def rank(corpus: Corpus, method: str) -> int:
    return len(corpus.words) if method == "ppmi" else min(len(corpus.words), len(corpus.documents) - 1)
