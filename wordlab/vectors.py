"""Words and one matrix. From here on, nothing knows what made them."""

import difflib
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np

from backends.ngrams import Ngrams
from corpora.errors import WordlabError
from corpora.language import Message
from corpora.layout import UNSPACED
from corpora.wording import paragraph, with_commas
from corpora.words.spelling import normalise
from wordlab import notebook
from wordlab.maths.arithmetic import Query, Term, parse
from wordlab.maths.neighbours import unit_rows
from wordlab.messages import Lookups

CANCELLED = 1e-5  # a sum of unit vectors that is shorter than this is only rounding
WORDS_SHOWN, NUMBERS_SHOWN = 10, 8  # in a notebook
SUGGESTIONS = 5
SUGGESTED_FROM = 50_000  # words; a search through millions would hold up the error message
WORDS_SAMPLED, FEWEST_SAMPLED = 200, 20  # to tell whether a list is alphabetical; a shorter one could be by chance
IN_ORDER = 0.9  # of neighbouring words, in a list that some other locale sorted; in an unsorted one, half are
MOST_ASKED_FOR_TRUST = 50  # times that a word must occur, however large the text
FEWEST_TRUSTED = 200  # words; a smaller vocabulary is trusted whole
BETWEEN_WORDS = re.compile(r"[\s,;，；、]")  # in a phrase or a list. A hyphen or a slash may be inside one word


class Neighbour(NamedTuple):
    word: str
    similarity: float


class Lexicon(Protocol):
    """What the corpus knows of words that the vectors lack."""

    def split(self, text: str) -> list[str]: ...
    def why_missing(self, word: str) -> Message | None: ...


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    words: list[str]  # commonest first if there are counts; otherwise as they stood in their file
    matrix: np.ndarray  # [words, dim] float32
    counts: np.ndarray | None = None
    lexicon: Lexicon | None = None
    ngrams: Ngrams | None = None  # from which a run with subwords composes the vectors of other words

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def __getitem__(self, text: str | Iterable[str]) -> np.ndarray:
        """A word's vector. For arithmetic, the sum of the vectors as they are. For a list, a row for each."""
        if not isinstance(text, str):
            return np.array([self[str(each)] for each in text], self.matrix.dtype).reshape(-1, self.dim)
        return np.sum([sign * self.vector(word) for sign, word in self.read(text).terms], axis=0)

    def __repr__(self) -> str:
        return f"<{Lookups.SIZE(words=len(self), dim=self.dim)}>"

    def _repr_html_(self) -> str:
        rows = [
            [word, *(f"{number:.3f}" for number in vector[:NUMBERS_SHOWN])]
            for word, vector in zip(self.words[:WORDS_SHOWN], self.matrix, strict=False)
        ]
        headers = [Lookups.WORD(), *map(str, range(min(self.dim, NUMBERS_SHOWN)))]
        title = Lookups.SIZE(words=len(self), dim=self.dim)
        shown = Lookups.FIRST_SHOWN(words=len(rows), dim=len(headers) - 1)
        return notebook.table(title, headers, rows, [paragraph(shown, Lookups.COMPOSES() if self.ngrams else "")])

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.sqrt(np.einsum("wd,wd->w", self.matrix, self.matrix))

    @cached_property
    def alphabetical(self) -> bool:
        """Whether the first words are merely those that start with a. In most files they are the commonest."""
        if self.counts is not None:
            return False
        spread = self.words[:: max(1, len(self) // WORDS_SAMPLED)]
        # The start is checked too, because many tools sort by count and then their long tail of ties by spelling.
        return is_sorted(spread) and is_sorted(self.words[:WORDS_SAMPLED])

    @cached_property
    def by_priority(self) -> list[str]:
        """The words in the order to take them when only some can be: the commonest first, or else a fair sample."""
        if self.alphabetical:
            return sorted(self.words, key=lambda word: zlib.crc32(word.encode(errors="replace")))
        return self.words

    @cached_property
    def least_trusted(self) -> int:
        """How often a word must occur for its vector to be trusted. It is 1 if all words are.

        A word that occurs six times, always beside the hero, ends up nearest to him by accident. A larger text has
        more such words, so it asks for more: 7 times in 25,000 tokens, and 20 in 500,000.
        """
        if self.counts is None or not self.counts.all():  # imported, or started from vectors of another text
            return 1
        wanted = min(MOST_ASKED_FOR_TRUST, round(float(self.counts.sum()) ** (1 / 3) / 4))
        least = min(wanted, int(self.counts[:FEWEST_TRUSTED].min()))
        return least if least > self.counts.min() else 1

    def occurring(self, least: int) -> np.ndarray:
        """[words]: whether each occurs at least so often. 1 is true of all, as is any number without counts."""
        if self.counts is None or least <= 1:
            return np.ones(len(self), bool)
        return self.counts >= least

    @cached_property
    def trusted_words(self) -> list[str]:
        """The start of `by_priority`."""
        return self.by_priority[: np.count_nonzero(self.occurring(self.least_trusted))]

    def rows(self, words: list[str]) -> np.ndarray:
        return np.fromiter(map(self.index.__getitem__, words), np.intp, len(words))

    def unit(self, words: list[str]) -> np.ndarray:
        """For words that are here, or that `find` returned."""
        return unit_rows(self.lookup(words)[0] if self.ngrams else self.matrix[self.rows(words)])

    def lookup(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """The vectors of words that are spelled as here, and which of them have one. The others get zeros."""
        rows = np.array([self.index.get(word, -1) for word in words], np.intp)
        found = rows >= 0
        vectors = np.zeros((len(words), self.dim), self.matrix.dtype)
        vectors[found] = self.matrix[rows[found]]
        if self.ngrams and not found.all():
            unseen = np.flatnonzero(~found)
            vectors[unseen], found[unseen] = self.ngrams.compose([words[i] for i in unseen])
        return vectors, found

    def is_composed(self, word: str) -> bool:
        """Whether a word that `find` returned has its vector from its n-grams alone."""
        return word not in self.index

    def composed_note(self, words: list[str]) -> str:
        """What to say beside a result for these words, which `find` returned. Nothing if all were trained."""
        composed = [f"“{word}”" for word in dict.fromkeys(words) if self.is_composed(word)]
        if not composed:
            return ""
        return paragraph(Lookups.COMPOSED(count=len(composed), words=with_commas(composed)), self.minus_hint(words))

    def minus_hint(self, words: list[str]) -> str:
        """A sentence to add if one of the words looks like `king-man`."""
        hyphenated = [word.lower().split("-") for word in words if "-" in word and word not in self.index]
        if any(all(part in self.index for part in parts) for parts in hyphenated):
            return Lookups.MINUS()
        return ""

    def spellings(self, word: str) -> list[str]:
        """The words here that could be meant, the likeliest first: `Dog` finds `dog`."""
        forms = word, word.strip(), word.strip().lower(), "_".join(self.split(word)), word.title(), word.upper()
        return [form for form in dict.fromkeys(forms) if form in self.index]

    def split(self, text: str) -> list[str]:
        return self.lexicon.split(text) if self.lexicon else text.split()

    def knows(self, word: str) -> bool:
        """Whether it is a word here, as typed or in small letters, and so is not to be cut."""
        return word in self.index or word.lower() in self.index

    def read(self, text: str, include_inputs: bool = False) -> Query:
        """What was typed in a word box: a word, or arithmetic on words. Each is spelled as it is here."""
        typed = parse(text, self.knows)
        terms = tuple(Term(sign, self.find(word)) for sign, word in typed.terms)
        return Query(terms, include_inputs and typed.is_arithmetic)

    def vector(self, word: str) -> np.ndarray:
        """The vector of a word that `find` returned. Every typed word gets its vector here."""
        if self.ngrams and self.is_composed(word):
            return self.lookup([word])[0][0]
        return self.matrix[self.index[word]]

    def find(self, word: str) -> str:
        """The word as it is spelled here, or an error that says why it is not here. Every typed word comes here."""
        if word in self.index:
            return word
        if spellings := self.spellings(word) or self.in_other_script(word):
            return spellings[0]
        sentences = [self.why_missing(word)]
        if self.ngrams and (token := self.as_token(word)):
            if self.lookup([token])[1][0]:
                return token
            sentences.append(Lookups.NO_NGRAMS())
        close = self.close_matches(word.lower())
        hint = Lookups.CLOSE(words=with_commas(close)) if close else ""
        raise WordlabError(paragraph(*sentences, self.minus_hint([word]), hint))

    def in_other_script(self, word: str) -> list[str]:
        """A keyboard types Simplified or Traditional Chinese, whichever the text is in: 张飞 finds 張飛."""
        if not UNSPACED.search(word):
            return []
        from corpora.words.chinese import in_every_script

        return [spelling for form in in_every_script(word.strip()) for spelling in self.spellings(form)]

    def as_token(self, word: str) -> str:
        """As the corpus would spell it, or nothing if it is not one word.

        A word that the corpus would cut, such as `narrow-mindedness` or an unknown Chinese one, stays whole.
        """
        parts = self.split(word)
        if len(parts) <= 1:
            return "".join(parts)
        if BETWEEN_WORDS.search(word.strip()):
            return ""
        return normalise(word.strip(), keep_case=any(part != part.lower() for part in parts))

    def why_missing(self, word: str) -> Message:
        parts = self.split(word)
        if len(parts) > 1:
            return Lookups.SPLIT(word=word, parts=with_commas(f"“{part}”" for part in parts))
        if self.lexicon and (reason := self.lexicon.why_missing(parts[0] if parts else word)):
            return reason
        return Lookups.UNKNOWN(word=word)

    def close_matches(self, word: str) -> list[str]:
        def could_be_close(other: str) -> bool:  # a cheap test first, because difflib is slow
            return abs(len(other) - len(word)) <= 2 and (other[:1] in word or other[-1:] in word)

        candidates = list(filter(could_be_close, self.by_priority[:SUGGESTED_FROM]))
        likeness = 0.6 if word.isascii() else 0.4  # difflib's usual; but one Chinese character in two should do
        close = difflib.get_close_matches(word, candidates, SUGGESTIONS, likeness)
        return list(dict.fromkeys(self.tagged_forms(word) + close))[:SUGGESTIONS]

    def tagged_forms(self, word: str) -> list[str]:
        """Some files add each word's part of speech: cat_NOUN, cat|NOUN or cat/NN."""
        starts = tuple(word + mark for mark in "_|/")
        return [other for other in self.words if other.startswith(starts) and other[len(word) + 1 :].isupper()]

    def neighbours(self, word: str, count: int = 10, least: int = 1, include_inputs: bool = False) -> list[Neighbour]:
        """The words nearest by cosine similarity to a word, or to arithmetic such as "king - man + woman".

        With `least`, only words that occur so often are listed. With `include_inputs`, a sum's own words may be.
        """
        return self.nearest(self.read(word, include_inputs), count, self.occurring(least))

    def analogy(self, a: str, b: str, c: str, count: int = 5) -> list[Neighbour]:
        """a is to b as c is to what? The words nearest to b - a + c, other than those three."""
        return self.nearest(self.read_analogy(a, b, c), count)

    def read_analogy(self, a: str, b: str, c: str, include_inputs: bool = False) -> Query:
        first, second, third = self.read(a), self.read(b), self.read(c)
        taken_away = tuple(Term(-sign, word) for sign, word in first.terms)
        return Query(second.terms + taken_away + third.terms, include_inputs)

    def direction(self, query: Query) -> np.ndarray:
        """A unit vector. Each word is scaled to length 1 before it is added, so that all count alike."""
        units = unit_rows(np.array([sign * self.vector(word) for sign, word in query.terms]))
        total = units.sum(0, keepdims=True)
        if np.linalg.norm(total) < CANCELLED:
            return np.zeros(self.dim, units.dtype)
        return unit_rows(total)[0]

    def similarities(self, query: Query) -> np.ndarray:
        """[words]: the cosine of each with the query. It is NaN for the words that it leaves out, and for zeros."""
        direction = self.direction(query)
        if not direction.any():  # as for king - king, or a word that shares no context with any other
            raise WordlabError(Lookups.ZEROS(query=str(query)))
        with np.errstate(all="ignore"):
            similarity = (self.matrix @ direction / self.lengths).clip(-1, 1)
        if not query.include_inputs:
            similarity[self.rows([word for word in query.words if word in self.index])] = np.nan
        return similarity

    def nearest(self, query: Query, count: int, allowed: np.ndarray | None = None) -> list[Neighbour]:
        """The words for which `allowed`, [words], is false are left out."""
        similarity = self.similarities(query)  # NaN sorts last
        if allowed is not None:
            similarity[~allowed] = np.nan
        best = np.argpartition(-similarity, min(count, len(self) - 1))[:count]
        best = best[np.lexsort((best, -similarity[best]))]
        return [Neighbour(self.words[i], float(similarity[i])) for i in best if not np.isnan(similarity[i])]

    def to_gensim(self) -> Any:
        """The vectors of the vocabulary as gensim's KeyedVectors. For n-grams too, export in the fasttext format."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.dim)
        keyed.add_vectors(self.words, np.array(self.matrix))
        if self.counts is not None:
            for word, count in zip(self.words, self.counts.tolist(), strict=True):
                keyed.set_vecattr(word, "count", count)
        return keyed


def is_sorted(words: list[str]) -> bool:
    """Whether words run from a to z, or from z to a, with or without regard to case."""
    if len(words) < FEWEST_SAMPLED:
        return False
    letters_only = ["".join(filter(str.isalnum, word.casefold())) for word in words]
    for keys in words, letters_only:
        rising = np.mean([first <= second for first, second in pairwise(keys)])
        falling = np.mean([first >= second for first, second in pairwise(keys)])
        if max(rising, falling) >= IN_ORDER:
            return True
    return False


def best_ordered(spaces: list[Vectors]) -> Vectors:
    """The one that knows most about which words are common; among equals, the smallest."""
    return min(spaces, key=lambda space: (space.counts is None, space.alphabetical, len(space), space.words))


def shared_words(spaces: list[Vectors]) -> list[str]:
    """The words that all have, the commonest first as far as any of them knows."""
    leader = best_ordered(spaces)
    words = leader.by_priority
    for other in spaces:
        if other.words is not leader.words and other.words != leader.words:
            words = [word for word in words if word in other.index]
    return words
