"""Search by meaning: the passages whose vectors are nearest to that of a phrase. The index is kept beside the run."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from backends.pretrained import find_model
from corpora.errors import WordlabError
from corpora.progress import Progress, stage
from corpora.wording import with_commas
from wordlab.features.passages.messages import Searches
from wordlab.maths.neighbours import unit_rows
from wordlab.storage.damage import DAMAGE
from wordlab.storage.disk import replacing
from wordlab.storage.run import Run
from wordlab.training.transformer import encoder_of

TOP = 10
COUNTING_SHARE = 0.05  # of the time that a transformer's index takes; it is nearly all of any other's


class Hit(NamedTuple):
    passage: int
    text: str
    score: float  # a cosine


class Hits(NamedTuple):
    hits: list[Hit]
    note: str  # on the words of the phrase that had no part in the search
    files: list[str]  # the name of each hit's file; empty if the text is one file


@dataclass(frozen=True)
class Index:
    passages: np.ndarray  # [passages]: their numbers in the text, where blank ones count too
    columns: dict[str, int]  # of each word, rare ones included
    idf: np.ndarray  # [words]
    tfidf: Any  # sparse [passages, words], at length 1
    vectors: np.ndarray  # [passages, dim], at length 1
    centre: np.ndarray  # [dim]: what all passages share, which was taken from each


def index_file(run: Run) -> Path:
    """A newer revision of a transformer would give the phrase a vector that does not fit the older one's."""
    return run.folder / (f"search-{find_model(run.model).revision}.npz" if run.is_pretrained else "search.npz")


@lru_cache(maxsize=2)
def read_index(file: Path) -> Index:
    from scipy.sparse import csr_array

    with file.open("rb") as opened, np.load(opened) as stored:
        columns = json.loads(stored["columns"].tobytes())
        tfidf = csr_array((stored["weights"], stored["words"], stored["starts"]))
        return Index(stored["passages"], columns, stored["idf"], tfidf, stored["vectors"], stored["centre"])


def is_indexed(run: Run) -> bool:
    with suppress(*DAMAGE):  # an index can always be made again
        return bool(read_index(index_file(run)))
    return False


def make_index(progress: Progress, run: Run) -> Path:
    from sklearn.feature_extraction.text import TfidfVectorizer

    original, cutter = run.open_corpus().original, run.cutter
    texts = {number: text for number in range(len(original)) if (text := original.passage(number))}
    counting = stage(progress, 0, COUNTING_SHARE if run.is_pretrained else 1 - COUNTING_SHARE)

    def tokens_of(number: int) -> list[str]:
        counting(number / len(original))
        return cutter.tokens(texts[number])

    counter = TfidfVectorizer(analyzer=tokens_of, sublinear_tf=True, dtype=np.float32)
    tfidf = counter.fit_transform(list(texts))
    if run.is_pretrained:
        vectors = encoder_of(find_model(run.model)).passages(list(texts.values()), stage(progress, COUNTING_SHARE, 1))
    else:
        vectors = unit_rows(tfidf @ unit_rows(run.vectors.lookup(counter.get_feature_names_out().tolist())[0]))
    has_vector = vectors.any(1, keepdims=True)
    is_centred = len(texts) > 1 and not run.is_pretrained  # a model for sentences was trained to give plain cosines
    centre = vectors.mean(0, where=has_vector) * is_centred
    columns = np.frombuffer(json.dumps(counter.vocabulary_, default=int).encode(), np.uint8)
    with replacing(index_file(run)) as file:
        np.savez(
            file, passages=list(texts), columns=columns, idf=counter.idf_, weights=tfidf.data, words=tfidf.indices,
            starts=tfidf.indptr, vectors=unit_rows(vectors - centre) * has_vector, centre=centre,
        )  # fmt: skip
    return index_file(run)


def find_passages(progress: Progress, run: Run, text: str, top: int = TOP, tfidf: bool = False) -> Hits:
    if not text.strip():
        raise WordlabError(Searches.EMPTY())
    if top < 1:
        raise WordlabError(Searches.WRONG_TOP(top=top))
    index = read_index(index_file(run) if is_indexed(run) else make_index(progress, run))
    unknown: list[str] = []
    if run.is_pretrained and not tfidf:
        vector = encoder_of(find_model(run.model)).passages([text])[0]
    else:
        vector, unknown = phrase_vector(run, index, text, tfidf)
    if not vector.any():
        raise WordlabError(Searches.NOTHING(text=text))
    scores = index.tfidf @ vector if tfidf else index.vectors @ unit_rows(vector - index.centre)
    corpus = run.open_corpus()
    best = [row for row in np.argsort(-scores, kind="stable")[:top] if scores[row] != 0]  # 0 has nothing to go by
    numbers = index.passages[best].tolist()
    hits = list(map(Hit, numbers, map(corpus.original.passage, numbers), scores[best].tolist()))
    files = [corpus.files[file]["name"] for file in corpus.original.files[numbers]] if len(corpus.files) > 1 else []
    return Hits(hits, Searches.LEFT_OUT(words=with_commas(unknown)) if unknown else "", files)


def phrase_vector(run: Run, index: Index, text: str, tfidf: bool) -> tuple[np.ndarray, list[str]]:
    """Made as a passage's is; and the words that have no part in it."""
    counts = Counter(run.tokenise(text))
    columns = np.array([index.columns.get(word, -1) for word in counts], int)
    known = columns >= 0
    weights = (1 + np.log(list(counts.values()))) * np.where(known, index.idf[columns], index.idf.max())
    if tfidf:
        vector = np.bincount(columns[known], weights[known], len(index.idf))
    else:
        table, known = run.vectors.lookup(list(counts))
        vector = weights @ unit_rows(table)
    return unit_rows(vector).astype(np.float32), [word for word, found in zip(counts, known, strict=True) if not found]
