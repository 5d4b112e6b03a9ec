"""Words and one matrix. From here on, nothing knows what made them."""

import difflib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from corpora.errors import WordlabError
from wordlab.analysis.neighbours import unit_rows


class Neighbour(NamedTuple):
    word: str
    similarity: float


class Lexicon(Protocol):
    """What the corpus knows of words that the vectors lack."""

    def split(self, text: str) -> list[str]: ...
    def why_missing(self, word: str) -> str | None: ...


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    words: list[str]  # commonest first
    matrix: np.ndarray  # [words, dim] float32
    counts: np.ndarray | None = None
    lexicon: Lexicon | None = None

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def __getitem__(self, word: str) -> np.ndarray:
        return np.array(self.matrix[self.index[self.find(word)]])

    def __repr__(self) -> str:
        return f"<Vectors of {len(self):,} words, {self.dim} dimensions>"

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.sqrt(np.einsum("wd,wd->w", self.matrix, self.matrix))

    def rows(self, words: list[str]) -> np.ndarray:
        return np.fromiter(map(self.index.__getitem__, words), np.intp, len(words))

    def unit(self, words: list[str]) -> np.ndarray:
        return unit_rows(self.matrix[self.rows(words)])

    def spellings(self, word: str) -> list[str]:
        """The words here that could be meant, the likeliest first: `Dog` finds `dog`."""
        forms = word, word.strip(), word.strip().lower(), "_".join(self.split(word)), word.title(), word.upper()
        return [form for form in dict.fromkeys(forms) if form in self.index]

    def split(self, text: str) -> list[str]:
        return self.lexicon.split(text) if self.lexicon else text.split()

    def find(self, word: str) -> str:
        """The word as it is spelled here, or an error that says why it is not here."""
        for spelling in [word] if word in self.index else self.spellings(word):
            return spelling
        parts = self.split(word)
        if len(parts) > 1:
            reason = f"was split into {' + '.join(parts)}; ask for one of those"
        else:
            reason = (
                self.lexicon and self.lexicon.why_missing(parts[0] if parts else word)
            ) or "is not in the vocabulary"
        close = self.close_matches(word.lower())
        raise WordlabError(f"“{word}” {reason}." + f" Close matches: {', '.join(close)}." * bool(close))

    def close_matches(self, word: str) -> list[str]:
        alike = [w for w in self.words[:50_000] if abs(len(w) - len(word)) < 3 and (w[:1] in word or w[-1:] in word)]
        return difflib.get_close_matches(word, alike, 5, 0.6 if word.isascii() else 0.4)

    def neighbours(self, word: str, count: int = 10) -> list[Neighbour]:
        """The nearest words by cosine similarity."""
        return self.nearest([self.find(word)], count)

    def analogy(self, a: str, b: str, c: str, count: int = 5) -> list[Neighbour]:
        """a is to b as c is to what? The words nearest to b - a + c, other than those three."""
        return self.nearest([self.find(word) for word in (a, b, c)], count)

    def direction(self, query: list[str]) -> np.ndarray:
        """The unit vector of one word, or of b - a + c for three."""
        return unit_rows(np.array([[-1, 1, 1][-len(query) :]], np.float32) @ self.unit(query))[0]

    def nearest(self, query: list[str], count: int) -> list[Neighbour]:
        with np.errstate(all="ignore"):
            similarity = (self.matrix @ self.direction(query) / self.lengths).clip(-1, 1)
        similarity[self.rows(query)] = np.nan  # as is that of a row of zeros; NaN sorts last
        best = np.argpartition(-similarity, min(count, len(self) - 1))[:count]
        best = best[np.lexsort((best, -similarity[best]))]
        return [Neighbour(self.words[i], float(similarity[i])) for i in best if not np.isnan(similarity[i])]

    def to_gensim(self) -> Any:
        """The same vectors as gensim's KeyedVectors."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dim)
        keyed.add_vectors(self.words, np.array(self.matrix))
        for word, count in zip(self.words, [] if self.counts is None else self.counts.tolist(), strict=False):
            keyed.set_vecattr(word, "count", count)
        return keyed


def shared_words(spaces: list[Vectors]) -> list[str]:
    """The words that all have, in the order of the smallest vocabulary."""
    first, *others = sorted(spaces, key=len)
    words = first.words
    for other in others:
        if other.words is not words and other.words != words:
            words = list(filter(other.index.__contains__, words))
    return words
