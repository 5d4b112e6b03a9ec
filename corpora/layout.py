"""How a text is laid out: what its line breaks mean, and whether its author has already split it into words."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import pairwise

from corpora.language import Message
from corpora.messages import Layouts
from corpora.options import TextOptions
from corpora.wording import with_commas
from corpora.words.analysers import JAPANESE, KOREAN, Analyser
from corpora.words.spelling import HAN, HANGUL, KANA

UNSPACED = re.compile(f"[{HAN}{KANA}\u0e00-\u0eff]")  # scripts written without spaces; the last are Thai and Lao
WIDE = f"[{HAN}{KANA}\u3001-\u303f\uff00-\uffef]"
UNBROKEN = re.compile(rf"[“（《]*(?:{WIDE}|(?:(?!{WIDE})[^\s“])+|“)[”）》，。、；：！？]*\s*")  # by the end of a line
SENTENCE_BREAK = "\u2029"  # ends a sentence inside a paragraph or a row, as <br> does
BREAK = f" {SENTENCE_BREAK} "  # as it is put into a text
SAMPLE = 200_000  # characters that decide the layout
GLANCE = 5000  # characters that show a habit of every other line

TO_LINE_END = r"(?>(?<=\n)|[^\S\n]*+\n)"  # from a space; a pattern that starts with one is far quicker to look for
# A blank line, or an indent after the end of a sentence.
PARAGRAPH_BREAK = re.compile(rf"\s(?:(?<=\n)\s*\n|(?<=[.!?。！？”」]\s){TO_LINE_END}(?=[^\S\n]))")
WRAP_INSIDE_WORD = re.compile(rf"\s(?<={WIDE}\s){TO_LINE_END}[^\S\n]*+(?={WIDE})")
STOP_INSIDE_LINE = re.compile(r"[.!?]['\"”’)]?\s+\S|[。！？].{2}")
STOP_AT_END = re.compile(r"[.!?。！？]['\"”’)」]*$")
IDENTIFIER = re.compile(r"(?=\D*\d)[\w#@/.:+-]*\w", re.ASCII)  # such as 104, SKU-104 or spotify:track:4uLU6
ELISION = re.compile(
    r"(?i)\b(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu|un|(?:a|da|de|ne|su)ll)['’](?=[aeiouyhàâæèéêîôœù])"
)


@dataclass(frozen=True)
class Layout:
    wrapped: bool = False  # a single line break is only wrapping
    punctuated: bool = True  # punctuation ends a sentence
    japanese: bool = False  # its Han characters are not Chinese words
    turkish: bool = False  # its capital I is a dotless ı
    elides: bool = True  # l'eau is two words, as in French and Italian; English borrows d'affaires whole
    # Three degrees of being split already:
    segmented: bool = False  # Chinese with spaces between its words
    presplit: bool = False  # spaces part the words of any script, but punctuation is no word
    tokenised: bool = False  # whatever stands between spaces is a finished token
    korean: bool = False
    analysed_by: str = ""  # the packages that cut its Japanese or Korean, with their versions
    dotted: bool = False  # ． is its full stop, and not the dot between the parts of a foreign name

    @classmethod
    def of(cls, text: str, options: TextOptions, may_wrap: bool = True) -> "Layout":
        sample = text[:SAMPLE]
        if options.already_split == "auto" and options.sentences != "prose" and is_identifiers(sample):
            return FINISHED_TOKENS
        wrapped = options.sentences == "prose" or (options.sentences == "auto" and may_wrap and is_wrapped(sample))
        glance = sample[:GLANCE]
        elisions = sum(glance[found.end()].islower() for found in ELISION.finditer(glance))  # d'Artagnan is a name
        layout = cls(
            wrapped=may_wrap and wrapped,
            punctuated=options.sentences != "lines",
            presplit=options.already_split == "yes" or (options.already_split == "auto" and is_split_tibetan(glance)),
            elides=elisions > len(glance) / 1000,  # French has ten times that
        )
        if sample.isascii():
            return layout
        han, kana, hangul = (sum(map(len, re.findall(f"[{script}]+", sample))) for script in (HAN, KANA, HANGUL))
        layout = replace(
            layout,
            segmented=options.already_split == "auto" and han + kana > 0 and is_segmented(sample),
            japanese=kana > han / 5,  # Japanese is over half kana; Chinese borrows a few
            turkish=sample.count("ı") > len(sample) / 200,  # it is one letter in 25 of Turkish
            korean=hangul > max(han + kana, len(sample) / 20),
            dotted=han + kana > 0 and sample.count("．") > sample.count("。"),
        )
        if layout.analyser and layout.analyser.is_installed() and options.tokens == "words" and not options.raw:
            return replace(layout, analysed_by=layout.analyser.versions())
        return layout

    @property
    def analyser(self) -> Analyser | None:
        """The one that its language needs, whether or not it is installed."""
        if self.already_split:
            return None
        if self.korean:
            return KOREAN
        return JAPANESE if self.japanese else None

    @property
    def already_split(self) -> bool:
        return self.segmented or self.presplit or self.tokenised

    @property
    def may_be_chinese(self) -> bool:
        """Whether Han characters, if it has any, are cut as Chinese."""
        return not (self.already_split or self.japanese)

    def describe(self) -> Message:
        lines = Layouts.PUNCTUATED() if self.punctuated else Layouts.LINES()
        if self.wrapped:
            lines = Layouts.WRAPPED()
        return with_commas([lines, Layouts.SPLIT()]) if self.already_split else lines

    def paragraphs(self, text: str) -> str:
        """The text with one paragraph a line."""
        if not self.wrapped:
            return text
        paragraphs = PARAGRAPH_BREAK.split(text)
        if not self.already_split and not text.isascii():
            paragraphs = [each if each.isascii() else WRAP_INSIDE_WORD.sub("", each) for each in paragraphs]
        return "\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)


FINISHED_TOKENS = Layout(punctuated=False, tokenised=True)


def is_identifiers(sample: str) -> bool:
    """Whether nearly all that stands between spaces is an id."""
    chunks = sample[:GLANCE].split()
    identifiers = sum(bool(IDENTIFIER.fullmatch(chunk)) for chunk in chunks)
    return identifiers > 0.9 * len(chunks)


def is_split_tibetan(sample: str) -> bool:
    """A dot ends each syllable. Ordinary Tibetan has a space only after a clause, and so never after that dot."""
    return sample.count("\u0f0b ") > len(sample.split()) / 3


def is_segmented(sample: str) -> bool:
    """Spaces in Chinese part words, or else clauses and verses."""
    runs = re.findall(f"[{HAN}{KANA}]+", sample)
    gaps = len(re.findall(rf"(?<=[{HAN}{KANA}])[^\S\n]++(?=[{HAN}{KANA}])", sample))
    if gaps <= len(runs) / 3:
        return False
    if sum(map(len, runs)) < 3 * len(runs):  # the mean word has under two characters
        return True
    from corpora.words.chinese import is_term  # jieba takes a moment to load its dictionary

    first_runs = runs[:500]
    return sum(map(is_term, first_runs)) > 0.7 * len(first_runs)


def is_wrapped(sample: str) -> bool:
    """Wrapped prose stops its lines at a margin, in mid-sentence, and its sentences in mid-line."""
    lines = [line.rstrip() for line in sample.split("\n")[:3000]]
    unfinished = [(line, after) for line, after in pairwise(lines) if line and after and not STOP_AT_END.search(line)]
    if len(unfinished) < max(2, sum(map(bool, lines)) / 5):
        return False
    widths = [columns(line[:500]) for line, _ in unfinished]
    margin = sorted(widths)[int(0.8 * len(widths))]  # not the widest, which may be a table or an address
    if not 20 <= margin <= 250:  # from a newspaper's column to a wide screen
        return False

    full = 0  # lines that had no room for the next word
    for width, (_, after) in zip(widths, unfinished, strict=True):
        next_word = 2 if UNSPACED.search(after[:8]) else len(after.split()[0])
        if margin * 0.9 <= width + 1 + next_word and width <= margin * 1.25:
            full += 1
    stops_inside = sum(bool(STOP_INSIDE_LINE.search(line)) for line in lines)
    paragraph_ends = sum(bool(STOP_AT_END.search(line)) and not after for line, after in pairwise([*lines, ""]))
    return full > 0.65 * len(unfinished) and stops_inside + paragraph_ends > len(unfinished) / 20


def columns(line: str) -> int:
    """How wide a line is in a terminal, where a Chinese character takes two columns."""
    if line.isascii():
        return len(line)
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line)


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most so many `columns`. They break at spaces and between Chinese characters, but keep punctuation."""
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for piece in UNBROKEN.findall(paragraph):
            if lines[-1] and columns(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]


def word_count(text: str) -> float:
    """Roughly how many words a text holds. Numbers and dates hold none."""
    unspaced = len(UNSPACED.findall(text)) / 1.5  # characters a word
    return unspaced + sum(any(map(str.isalpha, chunk)) for chunk in UNSPACED.sub(" ", text).split())
