"""Train word2vec on several back ends, and compare the results fairly."""

from corpora.errors import WordlabError
from wordlab.api import (
    baseline,
    compare,
    corpus,
    delete,
    evaluate,
    export,
    get,
    import_vectors,
    resume,
    runs,
    tidy,
    train,
)
from wordlab.storage.run import Run
from wordlab.vectors import Vectors

__all__ = [
    "Run",
    "Vectors",
    "WordlabError",
    "baseline",
    "compare",
    "corpus",
    "delete",
    "evaluate",
    "export",
    "get",
    "import_vectors",
    "resume",
    "runs",
    "tidy",
    "train",
]
