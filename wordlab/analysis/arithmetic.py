"""Reading `king - man + woman`, while `well-known` and `c++` stay words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from corpora.errors import WordlabError

SIGNS = {"+": 1, "＋": 1, "-": -1, "－": -1, "−": -1, "–": -1, "—": -1}  # as keyboards and word processors type them
MOST_TERMS = 50
PLAIN_SIGN = re.compile("([+＋−])")  # these are never hyphens
ANY_DASH = re.compile("([-－–—])")
HAN = "[\u3400-\u9fff]"
DASH_IN_CHINESE = re.compile(f"{HAN}[-－–—]{HAN}")  # which has neither hyphens nor spaces
OUTER_DASH = re.compile("(^[-－–—]|[-－–—]$)")
COMMA = re.compile("[,，、]")
QUESTION = re.compile(r"\s*[=＝]\s*[?？]?$")  # king - man + woman = ?


class Term(NamedTuple):
    sign: int  # 1 or -1
    word: str


@dataclass(frozen=True)
class Query:
    """One word, or several that are added and taken away."""

    terms: tuple[Term, ...]

    @classmethod
    def of_word(cls, word: str) -> "Query":
        return cls((Term(1, word),))

    @property
    def words(self) -> list[str]:
        return [term.word for term in self.terms]

    @property
    def is_arithmetic(self) -> bool:
        return len(self.terms) > 1 or self.terms[0].sign < 0

    def __str__(self) -> str:
        signed = [f"{'+' if sign > 0 else '−'} {word}" for sign, word in self.terms]
        return " ".join(signed).removeprefix("+ ")


def parse(text: str, is_word: Callable[[str], bool]) -> Query:
    """The terms as they were typed. Whatever `is_word` knows is never cut."""
    if is_word(text) or is_word(text.strip()):
        return Query.of_word(text)
    chunks = QUESTION.sub("", text).split()
    if len(chunks) == 1 and not PLAIN_SIGN.search(text) and not DASH_IN_CHINESE.search(text):
        return Query.of_word(text)
    pieces = [piece for chunk in chunks for piece in cut(chunk, is_word) if piece]
    if not any(piece in SIGNS for piece in pieces):
        return Query.of_word(text)
    if pieces[-1] in SIGNS:
        if len(chunks) == 1:  # such as c++, which these vectors lack
            return Query.of_word(text)
        raise WordlabError(f"“{text.strip()}” ends with a sign. Put a word after it, as in king - man + woman.")
    terms = terms_of(pieces)
    if len(terms) > MOST_TERMS:
        raise WordlabError(f"That is {len(terms):,} words, and arithmetic is limited to {MOST_TERMS}.")
    return Query(tuple(terms))


def cut(chunk: str, is_word: Callable[[str], bool]) -> list[str]:
    """Signs and words, from text without spaces. A dash inside it is a hyphen, unless it is clearly a sum."""
    if is_word(chunk):
        return [chunk]
    parts = PLAIN_SIGN.split(chunk)
    is_sum = len(parts) > 1 or DASH_IN_CHINESE.search(chunk)
    dash = ANY_DASH if is_sum else OUTER_DASH
    pieces = []
    for part in parts:
        pieces += [part] if is_word(part) else dash.split(part)
    return pieces


def terms_of(pieces: list[str]) -> list[Term]:
    """Words with no sign between them are one term, since `new york` may be a phrase."""
    terms: list[Term] = []
    sign, follows_word = 1, False
    for piece in pieces:
        if piece in SIGNS:
            sign *= SIGNS[piece]
        elif follows_word:
            terms[-1] = Term(terms[-1].sign, f"{terms[-1].word} {piece}")
        else:
            terms.append(Term(sign, piece))
            sign = 1
        follows_word = piece not in SIGNS
    return terms


def split_items(text: str) -> list[str]:
    """The words and sums of a list, which spaces or commas part: `queen, king - man + woman prince` has three."""
    items: list[str] = []
    joins_next = False
    for chunk in text.split():
        if items and (joins_next or chunk in SIGNS):
            chunk = f"{items.pop()} {chunk}"
        joins_next = chunk.split()[-1] in SIGNS
        items += [chunk] if len(chunk) == 1 else filter(None, COMMA.split(chunk))  # a comma on its own can be a word
    return list(dict.fromkeys(items))
