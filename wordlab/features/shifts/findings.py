"""What Shifts found, as HTML with its captions, for the page and for the report."""

import re
from itertools import takewhile
from operator import eq

from markupsafe import Markup

from corpora.language import Template, tr
from corpora.layout import columns
from corpora.wording import paragraph, with_commas
from wordlab.draw.document import Section, document
from wordlab.draw.figures import Figure
from wordlab.draw.markup import quiet, quotation, table, tag, verdict_line
from wordlab.features.shifts import figures
from wordlab.features.shifts.answer import CAUTION, SMALLEST_SHIFT, Shift, Shifts, Verdict
from wordlab.features.shifts.entry import READ, TRAINED
from wordlab.features.shifts.evidence import FEWEST_BUNDLES_OF_WORD, FEWEST_USES
from wordlab.features.shifts.figures import SIDE_COLOURS, mark_of
from wordlab.features.shifts.shuffles import SHUFFLES
from wordlab.features.shifts.sides import FIRST, SECOND
from wordlab.features.shifts.word import Usage, WordDetail
from wordlab.groups.groups import group
from wordlab.groups.methods import methods_paragraph, text_sentence
from wordlab.maths.significance import RISK
from wordlab.storage.manifest import CorpusFacts

VERDICT_TITLES = {
    Verdict.DIFFERENT: Template("Different"),
    Verdict.ONLY_THESE: Template("Only these texts differ"),
    Verdict.WITHIN_NOISE: Template("Within noise"),
    Verdict.TOO_LITTLE: Template("Too little text"),
}
COMMONER_LISTED = 12
TABLE_NAME = 32  # columns of text, for a side's name in a table
PIECE = re.compile(r"[A-Za-z]+|\d+|.", re.DOTALL)  # a word, a number, or any other single character
MARKS = " _-.,/"
WORDS_RANKED, WORDS_IN_DEPTH = 30, 3


def stage_at(share: float) -> str:
    if share < READ:
        return tr("Reading the text")
    return tr("Training on both sides together") if share < TRAINED else tr("Testing each word")


def verdict(found: Shifts) -> Markup:
    line = verdict_line(VERDICT_TITLES[found.verdict](), found.sentence, found.verdict)
    return tag("div", "wl-stack", line, quiet(basis(found)))


def basis(found: Shifts) -> str:
    """The text, its run and what was left out."""
    name, (first, second) = found.evidence.corpus.name, found.evidence.tokens
    sentences = [
        tr(
            "In {text}, the two sides have {first:,} and {second:,} tokens, not counting rare words.",
            text=name,
            first=first,
            second=second,
        )
    ]
    if run := found.run:
        trained = tr(
            "The vectors are from run {run}, which was trained on the whole text (dimensions: {dim}, window: "
            "{window}, epochs: {epochs:,}).",
            run=run.id, dim=run.training.dim, window=run.training.window, epochs=run.training.epochs,
        )  # fmt: skip
        sentences.append(trained)
    return paragraph(*sentences, *found.notes)


def side_name(found: Shifts, side: int) -> Markup:
    dot = tag("span", "wl-dot", style=f"--run:{SIDE_COLOURS[side]}")
    return tag("div", "wl-name", dot, short_names(found.sides, TABLE_NAME)[side], title=found.sides[side])


def size_of(shift: Shift) -> str:
    return "" if shift.estimate is None else f"{shift.size:.2f}"


def ranking_caption() -> str:
    return tr(
        "The shift size says how much the words around a word changed, after a margin for chance is subtracted. Two "
        "unrelated words are about 1 apart. The two counts say how often each side uses the word. A word is tested if "
        "each side uses it at least {uses} times in several places, or if you list it. About {risk:.0%} of the words "
        "that are called shifted may be false alarms, or twice as many if there are few speakers.",
        risk=RISK, uses=FEWEST_USES,
    )  # fmt: skip


def ranking(found: Shifts, words: list[Shift]) -> Markup:
    def row(shift: Shift) -> list[object]:
        name, colour = mark_of(shift, found)
        mark = tag("span", "", tag("span", "wl-dot", style=f"--run:{colour}"), name)
        return [shift.word, size_of(shift), *(f"{count:,}" for count in shift.counts), mark]

    sides = side_name(found, FIRST), side_name(found, SECOND)
    return table([tr("Word"), tr("Shift size"), *sides, tr("Result")], map(row, words))


def word_sentence(found: Shifts, word: str) -> str:
    shift = found.by_word[word]
    place = {"word": word, "rank": found.words.index(shift) + 1, "tested": len(found.tested)}
    if shift.shifted:
        return tr(
            "“{word}” shifted by about {estimate:.2f}, or by {size:.2f} after a margin for chance is subtracted. It "
            "ranks {rank:,} of {tested:,} words.", estimate=shift.estimate, size=shift.size, **place,
        )  # fmt: skip
    return tr(
        "“{word}” shows no clear shift, so the differences below may be due to chance. It ranks {rank:,} of "
        "{tested:,} words.",
        **place,
    )


def usages(found: Shifts, detail: WordDetail) -> Markup:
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

    rows: list[list[object]] = [
        [tr("Neighbours"), *(with_commas(each.word for each in usage.neighbours) for usage in detail.usages)],
        [tr("Context words"), context_words(FIRST), context_words(SECOND)],
        [tr("Typical passage"), *map(passage, detail.usages)],
    ]
    caption = tr(
        "Neighbours are other words that would fit the same contexts on that side. The context words cause most of "
        "the shift. Their percentages say how often they appear near this word, first on that side and then on the "
        "other. This is based on {first:,} and {second:,} uses.",
        first=detail.usages[0].uses, second=detail.usages[1].uses,
    )  # fmt: skip
    compared = table(["", side_name(found, FIRST), side_name(found, SECOND)], rows)
    return tag("div", "wl-stack wl-usages", compared, quiet(caption))


def frequency(found: Shifts) -> Markup:
    if not found.frequency:
        return quiet(tr("No word is clearly more frequent on one side."))

    rows = []
    for side in FIRST, SECOND:
        words = found.commoner_in(side)
        counts = {each.word: f"{each.counts[side]:,} : {each.counts[1 - side]:,}" for each in words[:COMMONER_LISTED]}
        rows.append([side_name(found, side), f"{len(words):,}", chips(counts)])
    caption = tr(
        "A word can become more frequent without changing its meaning. After each word is its count on that side, and "
        "then on the other side."
    )
    headers = [tr("More frequent in"), tr("Number of words"), tr("The clearest cases")]
    return tag("div", "wl-stack wl-frequency", table(headers, rows), quiet(caption))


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
    return sum(takewhile(bool, map(eq, first, second)))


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
    ranked = ranking(found, leading) if leading else quiet(tr("No word shifted by more than chance can explain."))
    sections = [
        opening,
        Section(tr("The largest shifts"), [ranked, quiet(ranking_caption()), figures.all_words(found)]),
        *(in_depth(found, each) for each in dict.fromkeys([word, *leaders]) if each),
        Section(tr("Changes in frequency"), [frequency(found)]),
    ]
    return document(title, sections, methods_of(found))


def in_depth(found: Shifts, word: str) -> Section:
    detail = found.word(word)
    parts: list[Markup | Figure] = [tag("p", "", word_sentence(found, detail.word)), usages(found, detail)]
    if detail.course:
        parts.append(figures.course(found, detail))
    return Section(f"“{detail.word}”", parts)


def methods_of(found: Shifts) -> str:
    assert found.run
    evidence, (first, second) = found.evidence, found.sides
    sides = tr(
        "The two sides were “{first}” ({first_tokens:,} tokens) and “{second}” ({second_tokens:,} tokens). "
        "Near-duplicate passages were detected on each side with MinHash (Broder 1997).",
        first=first, second=second, first_tokens=evidence.tokens[0], second_tokens=evidence.tokens[1],
    )  # fmt: skip
    if found.listed:
        words = tr(
            "Of {listed:,} listed words, {tested:,} were tested.", listed=len(found.listed), tested=len(found.tested)
        )
    else:
        words = tr(
            "We tested the {tested:,} words that occur at least {uses} times, in at least {places} blocks, on each "
            "side.",
            tested=len(found.tested), uses=FEWEST_USES, places=FEWEST_BUNDLES_OF_WORD,
        )  # fmt: skip
    test = tr(
        "The sides were divided into {first} and {second} blocks. For each word, we measured the squared distance "
        "between its mean context vectors on the two sides. A permutation test compared this distance with those in "
        "{shuffles:,} shuffles of the blocks (p = {p:.2g} for all words together). Each word's p-value came from the "
        "pooled shuffles of all common words (Storey and Tibshirani 2003). Words were reported as shifted at a false "
        "discovery rate of {risk:.0%} (Benjamini and Hochberg 1995), if their distance was at least {smallest}. They "
        "were ranked by the squared distance minus {errors} standard errors.",
        first=evidence.bundles[0], second=evidence.bundles[1], shuffles=SHUFFLES, p=found.p_value,
        smallest=SMALLEST_SHIFT, risk=RISK, errors=CAUTION,
    )  # fmt: skip
    return methods_paragraph(group([found.run]), paragraph(sides, *found.notes, found.scope(), words, test))
