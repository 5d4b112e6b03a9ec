"""How the values of settings are written for people."""

from backends.table import BACKENDS
from corpora.language import Template

NAMES = {name: backend.title for name, backend in BACKENDS.items()} | {
    "lsa": "LSA", "lda": "LDA", "ppmi": "PPMI", "transformer": "Transformer",  # not a message
    "skipgram": "Skip-gram", "cbow": "CBOW", "softmax": "Softmax",  # not a message
    "sgd": "SGD", "adam": "Adam", "cpu": "CPU", "cuda": "CUDA",  # not a message
}  # fmt: skip
TRANSLATED = {"negative": Template("Negative sampling"), "hierarchical": Template("Hierarchical softmax")}


def title_of(value: str) -> str:
    """The title of a back end, baseline, model, objective, optimiser or device. Any other value is its own."""
    return TRANSLATED[value]() if value in TRANSLATED else NAMES.get(value, value)
