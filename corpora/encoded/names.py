"""The likely names of a text's people. It is a guess, for a user to correct."""

from collections import Counter
from itertools import pairwise

import numpy as np
import regex

from corpora.encoded.corpus import Corpus
from corpora.words.tokenise import HAN_RUN

LOOKED_AT = 2_000_000  # tokens, taken evenly from a longer text
FEWEST = 5  # mentions
CANDIDATES = 5000  # the commonest words
SPEAKS = regex.compile("[道曰]|[说问笑叫答][道曰]?|大[喜怒惊]|听了")  # says, asks, laughs, is glad and the like
NO_NAME = regex.compile(".人|[众群多].|大[喜怒惊]")  # two men, all the officers, is glad
LEAST_SPEAKING, LEAST_WITH_SURNAME = 0.08, 0.01  # of a name's mentions
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*|[^\s.]|(?<!\b\p{Lu}\p{Ll}{0,2})\.")  # not the full stop of Mr. or J.
# Places and dates follow the first of these. German, which gives every noun a capital, puts the rest before them.
NOT_BEFORE_NAMES = {
    "in", "at", "from", "on", "near", "a", "an", "à", "en", "dans", "nach", "im", "aus", "в", "на", "из",
    "der", "die", "das", "den", "dem", "des", "ein", "eine", "einen", "einem", "einer",
}  # fmt: skip


def likely_names(corpus: Corpus) -> list[str]:
    """Words of the vocabulary, commonest first. A text in neither Chinese nor a script with capitals has none."""
    candidates = corpus.words[:CANDIDATES]
    layout = corpus.original.main_layout
    is_chinese = not layout.japanese and sum(bool(HAN_RUN.match(word)) for word in candidates) > len(candidates) / 2
    names = chinese_names(corpus, candidates) if is_chinese else capitalised_names(corpus)
    return [word for word, count in zip(candidates, corpus.counts, strict=False) if count >= FEWEST and word in names]


def capitalised_names(corpus: Corpus) -> set[str]:
    """Words that nearly always have a capital inside a sentence, but for places and titles."""
    original = corpus.original
    uses, capitals, places, titles = (Counter[str]() for _ in range(4))
    for passage in range(0, len(original), len(corpus.ids) // LOOKED_AT + 1):
        words = WORD.findall(original.passage(passage))
        for (before, word), after in zip(pairwise(words), [*words[2:], ""], strict=False):
            if before.isalpha() or before == ",":
                uses[word.lower()] += 1
                if word.istitle() and len(word) > 1:
                    capitals[word] += 1
                    places[word] += before.lower() in NOT_BEFORE_NAMES
                    titles[word] += after.istitle()
    names = set()
    for word, count in capitals.items():
        if count >= max(3, 0.8 * uses[word.lower()]) and places[word] < 0.3 * count and titles[word] < 0.8 * count:
            names.update(original.tokenise(word))
    return names


def chinese_names(corpus: Corpus, candidates: list[str]) -> set[str]:
    """Words that look like names, and that speak now and then."""
    from corpora.words.chinese import SURNAMES, may_be_name, simplified  # jieba takes a moment to load

    plain = [simplified(word) if HAN_RUN.fullmatch(word) else "" for word in candidates]
    verbs = [number for number, word in enumerate(plain) if SPEAKS.fullmatch(word)]
    speaks = np.bincount(corpus.ids[:-1][np.isin(corpus.ids[1:], verbs)], minlength=len(plain))
    names = set()
    for number, word in enumerate(plain):
        count = corpus.counts[number]
        least = max(2, count * (LEAST_WITH_SURNAME if word[:1] in SURNAMES else LEAST_SPEAKING))
        if speaks[number] >= least and may_be_name(word, count / len(corpus.ids)) and not NO_NAME.fullmatch(word):
            names.add(candidates[number])
    return names
