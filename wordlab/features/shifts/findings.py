"""What Shifts found, as HTML with its captions, for the page and for the report."""

import re

from markupsafe import Markup

from corpora.language import plural, tr
from corpora.layout import columns
from corpora.wording import paragraph, with_commas
from wordlab.draw.document import Section, document
from wordlab.draw.figures import Figure
from wordlab.draw.markup import quiet, quotation, table, tag, verdict_line
from wordlab.features.shifts import figures
from wordlab.features.shifts.answer import CAUTION, SMALLEST_SHIFT, Shift, Shifts, Verdict
from wordlab.features.shifts.entry import READ, TRAINED
from wordlab.features.shifts.evidence import FEWEST_BUNDLES_OF_WORD, FEWEST_USES
from wordlab.features.shifts.figures import MARK_COLOURS, SIDE_COLOURS, mark_of
from wordlab.features.shifts.shuffles import SHUFFLES
from wordlab.features.shifts.sides import FIRST, SECOND
from wordlab.features.shifts.word import Usage, WordDetail
from wordlab.groups.groups import group
from wordlab.groups.methods import methods_paragraph, text_sentence
from wordlab.maths.significance import RISK
from wordlab.storage.manifest import CorpusFacts

VERDICT_TITLES = {
    Verdict.DIFFERENT: tr("Different"),
    Verdict.ONLY_THESE: tr("Only these texts differ"),
    Verdict.WITHIN_NOISE: tr("Within noise"),
    Verdict.TOO_LITTLE: tr("Too little text"),
}
RANKING_CAPTION = tr(
    "Marked words come first. Size is how far a word's contexts moved, minus a margin for chance. Two unrelated words "
    "are about 1 apart. Under each side is how often it uses the word. The test aims to keep false alarms to "
    "{risk:.0%} of the marked words, but with few speakers there can be twice as many. "
    "A word is tested if each side uses it {uses} times, in several places, or if you list it.",
    risk=RISK, uses=FEWEST_USES,
)  # fmt: skip
COMMONER_LISTED = 12
TABLE_NAME = 32  # columns of text, for a side's name in a table
PIECE = re.compile(r"[A-Za-z]+|\d+|.", re.DOTALL)  # a word, a number, or any other single character
MARKS = " _-.,/"
WORDS_RANKED, WORDS_IN_DEPTH = 30, 3


def stage_at(share: float) -> str:
    if share < READ:
        return tr("Reading the text")
    return tr("Training on both sides together") if share < TRAINED else tr("Testing each word by shuffling")


def verdict(found: Shifts) -> Markup:
    line = verdict_line(VERDICT_TITLES[found.verdict], found.sentence, found.verdict)
    return tag("div", "wl-stack", line, quiet(basis(found)))


def basis(found: Shifts) -> str:
    """The text, its run and what was left out."""
    name, (first, second) = found.evidence.corpus.name, found.evidence.tokens
    sentences = [tr("From {text}: {first:,} tokens against {second:,}.", text=name, first=first, second=second)]
    if run := found.run:
        trained = tr(
            "Run {run} was trained on all of it (dimensions: {dim}, window: {window}, epochs: {epochs:,}).",
            run=run.id, dim=run.training.dim, window=run.training.window, epochs=run.training.epochs,
        )  # fmt: skip
        sentences.append(trained)
    return paragraph(*sentences, *found.notes)


def side_name(found: Shifts, side: int) -> Markup:
    dot = tag("span", "wl-dot", style=f"--run:{SIDE_COLOURS[side]}")
    return tag("div", "wl-name", dot, short_names(found.sides, TABLE_NAME)[side], title=found.sides[side])


def size_of(shift: Shift) -> str:
    return "" if shift.estimate is None else f"{shift.size:.2f}"


def ranking(found: Shifts, words: list[Shift]) -> Markup:
    def row(shift: Shift) -> list[object]:
        mark = mark_of(shift, found)
        dot = tag("span", "wl-dot", style=f"--run:{MARK_COLOURS[mark]}")
        return [shift.word, size_of(shift), *(f"{count:,}" for count in shift.counts), tag("span", "", dot, mark)]

    sides = side_name(found, FIRST), side_name(found, SECOND)
    return table([tr("Word"), tr("Size"), *sides, tr("Mark")], map(row, words))


def word_sentence(found: Shifts, word: str) -> str:
    shift = found.by_word[word]
    place = {"word": word, "rank": found.words.index(shift) + 1, "tested": len(found.tested)}
    if shift.shifted:
        return tr(
            "“{word}” shifted by about {estimate:.2f}, or {size:.2f} after the margin for chance. "
            "It is number {rank:,} of {tested:,}.", estimate=shift.estimate, size=shift.size, **place,
        )  # fmt: skip
    return tr("“{word}” (number {rank:,} of {tested:,}) is not marked, so what differs below may be chance.", **place)


def usages(found: Shifts, detail: WordDetail) -> Markup:
    def neighbours(usage: Usage) -> str:
        return with_commas(each.word for each in usage.neighbours)

    def passage(usage: Usage) -> Markup:
        return tag("div", "", quotation(*usage.passage[:3]), quiet(usage.origin))

    def context_words(side: int) -> Markup:
        """As shares, since one side may use the word far more often."""
        uses = [usage.uses for usage in detail.usages]
        shares = {
            each.word: " : ".join(f"{each.counts[on] / uses[on]:.0%}" for on in (side, 1 - side))
            for each in detail.usages[side].drivers
        }
        return chips(shares)

    rows = [
        [tr("Neighbours"), *map(neighbours, detail.usages)],
        [tr("Context words"), context_words(FIRST), context_words(SECOND)],
        [tr("Typical passage"), *map(passage, detail.usages)],
    ]
    caption = tr(
        "Neighbours are the words that fit its contexts on that side. Context words cause most of the shift. Each has "
        "the share of uses that it stands near, on that side and then on the other. {first:,} and {second:,} uses "
        "were looked at.", first=detail.usages[0].uses, second=detail.usages[1].uses,
    )  # fmt: skip
    compared = table(["", side_name(found, FIRST), side_name(found, SECOND)], rows)
    return tag("div", "wl-stack wl-usages", compared, quiet(caption))


def frequency(found: Shifts) -> Markup:
    if not found.frequency:
        return quiet(tr("No word is commoner on one side by more than chance allows."))

    rows = []
    for side in FIRST, SECOND:
        words = found.commoner_in(side)
        counts = {each.word: f"{each.counts[side]:,} : {each.counts[1 - side]:,}" for each in words[:COMMONER_LISTED]}
        rows.append(
            [side_name(found, side), plural("{count} word", "{count:,} words", count=len(words)), chips(counts)]
        )
    caption = tr(
        "Using a word more often is not the same as using it differently. Each word has its count on that side and "
        "then on the other."
    )
    return tag("div", "wl-stack", table([tr("Commoner in"), tr("In all"), tr("The clearest")], rows), quiet(caption))


def chips(figures: dict[str, str]) -> Markup:
    """Each word with its figures."""
    shown = [tag("span", "wl-token", word, tag("span", "wl-quiet", f" {text}")) for word, text in figures.items()]
    return tag("div", "", *shown) if shown else quiet(tr("none"))


def short_names(names: tuple[str, str], room: int) -> tuple[str, str]:
    """`room` is in columns of text, of which a Chinese character takes two."""
    if max(map(columns, names)) <= room:
        return names
    first, second = (cut(name, room) for name in without_shared_ends(names, room))
    if first == second:  # as when they differ only in their marks
        return tr("first side"), tr("second side")
    return first, second


def without_shared_ends(names: tuple[str, str], room: int) -> list[str]:
    """Long names of files mostly differ in one place, such as a year. A name that fits stays whole."""
    first, second = (PIECE.findall(name) for name in names)
    start = shared_length(first, second)
    end = shared_length(first[start:][::-1], second[start:][::-1])
    own_parts = ["".join(pieces[start : len(pieces) - end]).strip(MARKS) for pieces in (first, second)]
    before, after = "…" if start else "", "…" if end else ""
    return [
        f"{before}{own}{after}" if own and columns(name) > room else name
        for name, own in zip(names, own_parts, strict=True)
    ]


def shared_length(first: list[str], second: list[str]) -> int:
    differing = (place for place, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(first), len(second)))


def cut(name: str, room: int) -> str:
    if columns(name) <= room:
        return name
    name = name[:room]
    while columns(name) >= room:
        name = name[:-1]
    return f"{name}…"


def report_of_shifts(found: Shifts, word: str = "") -> bytes:
    """`word` is shown in depth, ahead of the largest shifts."""
    title, opening = tr("Shifts: {sides}", sides=figures.against(*found.sides)), Section("", [verdict(found)])
    if not (found.run and found.tested):
        return document(title, [opening], text_sentence(CorpusFacts.of(found.evidence.corpus)))
    leaders = [each.word for each in found.words if each.shifted][:WORDS_IN_DEPTH]
    leading = found.leading(WORDS_RANKED)
    ranked = ranking(found, leading) if leading else quiet(tr("No word moved by more than chance allows."))
    sections = [
        opening,
        Section(tr("The largest shifts"), [ranked, quiet(RANKING_CAPTION), figures.all_words(found)]),
        *(in_depth(found, each) for each in dict.fromkeys([word, *leaders]) if each),
        Section(tr("Changes in frequency"), [frequency(found)]),
    ]
    return document(title, sections, methods_of(found))


def in_depth(found: Shifts, word: str) -> Section:
    detail = found.word(word)
    parts: list[Markup | Figure] = [
        tag("p", "", word_sentence(found, detail.word)),
        usages(found, detail),
    ]
    if detail.course:
        parts.append(figures.course(found, detail))
    return Section(f"“{detail.word}”", parts)


def methods_of(found: Shifts) -> str:
    assert found.run
    evidence, (first, second) = found.evidence, found.sides
    sides = tr(
        "The sides were “{first}” ({first_tokens:,} tokens) and “{second}” ({second_tokens:,} tokens). Near-copies "
        "were sought on each side by MinHash (Broder 1997).",
        first=first, second=second, first_tokens=evidence.tokens[0], second_tokens=evidence.tokens[1],
    )  # fmt: skip
    if found.listed:
        words = tr(
            "Of {listed:,} listed words, {tested:,} were tested.", listed=len(found.listed), tested=len(found.tested)
        )
    else:
        words = tr(
            "The {tested:,} words with at least {uses} uses in {places} blocks on each side were tested.",
            tested=len(found.tested), uses=FEWEST_USES, places=FEWEST_BUNDLES_OF_WORD,
        )  # fmt: skip
    test = tr(
        "The sides formed {first} and {second} blocks. In a permutation test, the squared distance between each word's "
        "mean context vectors on the two sides was compared with that in {shuffles:,} shuffles of the blocks "
        "(p = {p:.2g} for all words together). Each word's p-value came from the pooled shuffles of all common words "
        "(Storey and Tibshirani 2003). Words that shifted by at least {smallest} were marked at a false discovery rate "
        "of {risk:.0%} (Benjamini and Hochberg 1995). They were ranked by the squared distance minus {errors} standard "
        "errors.",
        first=evidence.bundles[0], second=evidence.bundles[1], shuffles=SHUFFLES, p=found.p_value,
        smallest=SMALLEST_SHIFT, risk=RISK, errors=CAUTION,
    )  # fmt: skip
    return methods_paragraph(group([found.run]), paragraph(sides, *found.notes, found.scope(), words, test))
