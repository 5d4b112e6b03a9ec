"""How a text is laid out: what its line breaks mean, and whether its author has already split it into words."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3040-\u30ff"
UNSPACED = re.compile(f"[{HAN}{KANA}\u0e00-\u0eff]")  # scripts written without spaces; the last are Thai and Lao
WIDE = f"[{HAN}{KANA}\u3001-\u303f\uff00-\uffef]"
SAMPLE = 200_000  # characters that decide the layout

PARAGRAPH_BREAK = re.compile(r"\n\s*\n|(?<=[.!?。！？”」])[^\S\n]*\n(?=[^\S\n])")  # a blank line, or an indent
WRAP_INSIDE_WORD = re.compile(rf"(?<={WIDE})[^\S\n]*\n[^\S\n]*(?={WIDE})")
STOP_INSIDE_LINE = re.compile(r"[.!?]['\"”’)]?\s+\S|[。！？].{2}")
STOP_AT_END = re.compile(r"[.!?。！？]['\"”’)」]*$")


@dataclass(frozen=True)
class Layout:
    wrapped: bool = False  # a single line break is only wrapping
    punctuated: bool = True  # punctuation ends a sentence
    segmented: bool = False  # Chinese with spaces between its words
    japanese: bool = False  # its Han characters are not Chinese words
    tokenised: bool = False  # what stands between spaces is a finished token

    @classmethod
    def of(cls, text: str, rule: str, may_wrap: bool = True) -> "Layout":
        sample = text[:SAMPLE]
        han, kana = (len(re.findall(f"[{script}]", sample)) for script in (HAN, KANA))
        gaps = len(re.findall(rf"(?<=[{HAN}{KANA}])[^\S\n]+(?=[{HAN}{KANA}])", sample))
        runs = [len(run) for run in re.findall(f"[{HAN}{KANA}]+", sample)]
        return cls(
            wrapped=rule == "prose" or (rule == "auto" and may_wrap and is_wrapped(sample)),
            punctuated=rule != "lines",
            segmented=gaps > len(runs) / 3 and han + kana < 3 * len(runs),  # words are short; clauses and verses not
            japanese=kana > han / 5,
        )

    def describe(self) -> str:
        lines = "wrapped prose" if self.wrapped else "lines and punctuation" if self.punctuated else "one a line"
        return lines + ", already split into words" * (self.segmented or self.tokenised)

    def paragraphs(self, text: str) -> str:
        """The text with one paragraph a line."""
        if not self.wrapped:
            return text
        paragraphs = PARAGRAPH_BREAK.split(text)
        if not self.segmented and not text.isascii():
            paragraphs = [WRAP_INSIDE_WORD.sub("", paragraph) for paragraph in paragraphs]
        return "\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)


def is_wrapped(sample: str) -> bool:
    """Wrapped prose stops its lines at a margin, in mid-sentence, and its sentences in mid-line."""
    lines = [line.rstrip() for line in sample.split("\n")[:3000]]
    unfinished = [(a, b) for a, b in pairwise(lines) if a and b and not STOP_AT_END.search(a)]
    if len(unfinished) < max(2, sum(map(bool, lines)) / 5):
        return False
    widths = [columns(line[:500]) for line, _ in unfinished]
    margin = sorted(widths)[int(0.8 * len(widths))]
    next_words = [2 if UNSPACED.search(line[:8]) else len(line.split()[0]) for _, line in unfinished]
    full = sum(
        margin * 0.9 <= width + 1 + word and width <= margin * 1.25
        for width, word in zip(widths, next_words, strict=True)
    )
    stops = sum(bool(STOP_INSIDE_LINE.search(line)) for line in lines)
    stops += sum(bool(STOP_AT_END.search(a)) and not b for a, b in pairwise([*lines, ""]))  # or end its paragraphs
    return 20 <= margin <= 250 and full > 0.65 * len(unfinished) and stops > len(unfinished) / 20


def columns(line: str) -> int:
    return len(line) if line.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line)
