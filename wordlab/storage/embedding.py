"""A run put to work on new text: cutting a query or a text as its corpus was cut, and the mean of the vectors."""

import sys
from array import array
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import Message
from corpora.layout import Layout
from corpora.options import TextOptions
from corpora.progress import Progress, unwatched
from corpora.sources import is_missing
from corpora.words.spelling import normalise
from wordlab.messages import Lookups
from wordlab.storage.messages import NewTexts
from wordlab.vectors import Vectors

if TYPE_CHECKING:
    from corpora.new_text import Cutter
    from corpora.words.tokenise import Tokeniser

TEXTS_AT_ONCE = 20_000  # bounds the memory that tokens take

Text = str | list[str]  # as written, or as tokens


class Embedded(NamedTuple):
    matrix: np.ndarray  # [texts, dim] float32; zeros for a text in which no token has a vector
    tokens: int
    covered: int  # the tokens that have a vector
    composed: int  # those of them whose vector was composed from n-grams


@dataclass(frozen=True)
class TextModel:
    cutter: "Cutter"
    vectors: Vectors

    def tokenise(self, text: Text) -> list[str]:
        if isinstance(text, str):
            return self.cutter.tokens(text)
        return self.cutter.from_tokens(text)

    def embed(self, texts: list[Text], progress: Progress = unwatched) -> Embedded:
        matrix = np.empty((len(texts), self.vectors.dim), np.float32)
        tokens = covered = composed = 0
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            progress(start / len(texts))
            part = mean_vectors(map(self.tokenise, texts[start : start + TEXTS_AT_ONCE]), self.vectors)
            matrix[start : start + TEXTS_AT_ONCE] = part.matrix
            tokens, covered, composed = tokens + part.tokens, covered + part.covered, composed + part.composed
        return Embedded(matrix, tokens, covered, composed)


def mean_vectors(texts: Iterable[list[str]], vectors: Vectors) -> Embedded:
    """A sparse table of which words each text has, times the vectors of those words."""
    from scipy.sparse import csr_array

    numbers: dict[str, int] = {}
    columns, ends = array("q"), [0]
    for tokens in texts:
        columns.extend([numbers.setdefault(token, len(numbers)) for token in tokens])
        ends.append(len(columns))
    counts = csr_array((np.ones(len(columns)), np.asarray(columns), ends), (len(ends) - 1, len(numbers)))

    table, found = vectors.lookup(list(numbers))  # [words, dim], with zeros where it is not found
    own = np.array([word in vectors for word in numbers], bool)
    with_vectors = counts @ found  # [texts]
    means = counts @ table / np.maximum(with_vectors, 1)[:, None]
    return Embedded(
        means.astype(np.float32), len(columns), int(with_vectors.sum()), int((counts @ (found & ~own)).sum())
    )


def as_texts(given: Any) -> list[Text]:
    """From a list, an array, a pandas column or a table of one column. An empty cell is an empty text."""
    pandas = sys.modules.get("pandas")
    if isinstance(given, np.ndarray) or (pandas and isinstance(given, pandas.DataFrame)):
        given = one_column(np.asarray(given))
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        raise WordlabError(NewTexts.NO_LIST(kind=type(given).__name__))
    return [as_text(text, number) for number, text in enumerate(given)]


def one_column(table: np.ndarray) -> np.ndarray:
    if table.ndim == 1:
        return table
    if table.ndim != 2 or table.shape[1] != 1:
        raise WordlabError(NewTexts.NO_COLUMN(shape=table.shape))
    return table[:, 0]


def as_text(text: Any, number: int) -> Text:
    if isinstance(text, str):
        return text
    if is_missing(text):
        return ""
    if isinstance(text, list | tuple | np.ndarray) and all(isinstance(token, str | Integral) for token in text):
        return [str(token) for token in text]
    raise WordlabError(NewTexts.NO_TEXT(number=number, shown=repr(text)[:80]))


@dataclass
class CorpusLexicon:
    options: TextOptions
    open_corpus: Callable[[], Corpus]

    def split(self, text: str) -> list[str]:
        """The words of a query, cut as the corpus was."""
        from corpora.words.tokenise import sentences_of

        sentences = sentences_of(self.tokeniser.dictionary.join_phrases(text), self.tokeniser)
        words = [word for sentence in sentences for word in sentence]
        whole = normalise(text.strip(), self.options.keep_case)  # a corpus that came split may have kept it whole
        return [whole] if len(words) > 1 and self.corpus and whole in self.corpus.rare else words

    def why_missing(self, word: str) -> Message | None:
        if word.lower() in map(str.lower, self.options.stop_words):
            return Lookups.STOP_WORD(word=word)
        if self.corpus is None:
            return None
        if count := self.corpus.rare.get(word):
            return Lookups.RARE(word=word, count=count, least=self.options.min_count)
        return Lookups.ABSENT(word=word)

    @cached_property
    def tokeniser(self) -> "Tokeniser":
        from corpora.words.tokenise import Tokeniser  # it takes a moment to import

        own = self.corpus.original.main_layout if self.corpus else Layout()
        layout = Layout(punctuated=False, japanese=own.japanese, korean=own.korean, analysed_by=own.analysed_by)
        return Tokeniser(replace(self.options, stop_words=()), layout, self.corpus.own_words if self.corpus else None)

    @cached_property
    def corpus(self) -> Corpus | None:
        """None if it is gone."""
        try:
            return self.open_corpus()
        except (OSError, ValueError):
            return None
