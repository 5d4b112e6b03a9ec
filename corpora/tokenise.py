"""Splitting a chunk, which is what stands between spaces, into words.

No rule looks beyond its chunk. So each distinct chunk is split only once, and wrapping cannot change the result.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property

import regex
from icu4py.breakers import WordBreaker

from corpora.layout import HAN, KANA, Layout
from corpora.options import TextOptions

END = ""  # among the words of a chunk, the end of a sentence

SPELLING = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "\ufeff": None, "\u00ad": None})
STOP = re.compile(r"([。！？｡।؟]+|[!?]+(?=[^\x00-\u2e7f]))")  # ends a sentence without a space after it
FINAL_STOP = re.compile(r"[.!?。！？।؟]['\"”»)\]」』_*]*$")
ABBREVIATION = re.compile(
    r"\W*(mrs?|ms|dr|prof|st|jr|sr|vs|mt|gen|col|capt|lt|sgt|rev|messrs|fig|vol|cf|(?-i:[A-HJ-Z])|([a-z]\.)+[a-z])\.",
    re.I,
)
HAN_RUN = re.compile(f"([{HAN}]+)")
HAS_CJK = re.compile(f"[{HAN}{KANA}]")
LETTERS = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}_]*")
CHARACTER = regex.compile(r"(?=[\p{L}\p{N}])\X")


def normalise(text: str, keep_case: bool = False) -> str:
    """One spelling for what people read as the same word."""
    text = text if keep_case else text.lower()
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(SPELLING))


class Tokeniser:
    def __init__(self, options: TextOptions, layout: Layout) -> None:
        self.options, self.layout = options, layout
        self.stop_words = {normalise(word) for word in options.stop_words}
        self.dictionary = [normalise(word, options.keep_case) for word in options.dictionary]
        self.own_words = regex.compile(r"(\L<words>)", words=self.dictionary) if self.dictionary else None

    def __call__(self, chunk: str) -> list[str]:
        text = normalise(chunk, self.options.keep_case)
        if text.isascii() and text.isalnum() and self.options.tokens != "characters":
            words = [text]  # by far the commonest case
        elif (parts := chunk.split()) != [chunk]:  # a no-break or an ideographic space
            return [word for part in parts for word in self(part)]
        else:
            words = self.split(text)
            if self.layout.punctuated and self.ends_sentence(chunk):
                words.append(END)
        if self.stop_words:
            words = [word for word in words if word == END or word.lower() not in self.stop_words]
        return [self.stem(word) for word in words] if self.options.stem else words

    def split(self, text: str) -> list[str]:
        if self.options.tokens == "whitespace" or (self.options.tokens == "words" and self.layout.tokenised):
            return [text] if text else []
        words = []
        for i, part in enumerate(STOP.split(text)):
            if i % 2:
                words += [END] * self.layout.punctuated
            elif self.options.tokens == "characters":
                words += CHARACTER.findall(part)
            elif self.own_words and HAS_CJK.search(part):
                for j, piece in enumerate(self.own_words.split(part)):
                    words += [piece] if j % 2 else self.words(piece)
            else:
                words += self.words(part)
        return words

    def words(self, text: str) -> list[str]:
        if not HAS_CJK.search(text):
            return unicode_words(text)
        if self.layout.segmented:
            return LETTERS.findall(text)
        if self.layout.japanese:
            return unicode_words(text)
        import rjieba  # better on Chinese than ICU, but only on Chinese

        parts = enumerate(HAN_RUN.split(text))
        return [word for i, part in parts for word in (rjieba.cut(part) if i % 2 else unicode_words(part))]

    @staticmethod
    def ends_sentence(chunk: str) -> bool:
        tail = normalise(chunk[-40:], keep_case=True)
        return bool(FINAL_STOP.search(tail)) and not ABBREVIATION.fullmatch(tail)

    @cached_property
    def stem(self) -> Callable[[str], str]:
        import Stemmer

        stemmer = Stemmer.Stemmer(self.options.stem)
        return lambda word: stemmer.stemWord(word) or word


def unicode_words(text: str) -> list[str]:
    if len(text) < 2 or (text.isascii() and text.isalnum()):
        return [text] if text.isalnum() else []
    pieces = (piece.strip("_") for piece in WordBreaker(text, "en"))  # plain-text books write _italics_
    return [piece for piece in pieces if any(map(str.isalnum, piece))]
