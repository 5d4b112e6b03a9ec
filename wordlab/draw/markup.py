"""HTML for the pages and the report. Every piece of text is escaped here, so users' words stay words."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from babel.numbers import format_compact_decimal
from markupsafe import Markup, escape

from corpora.language import LANGUAGE, Message, tr, translated
from wordlab.draw.palette import colour_of
from wordlab.groups.groups import Group, seed_matters

STYLE = Path(__file__).with_name("style.css").read_text("utf-8")
FORBIDDEN_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
CONTROL_PICTURES = 0x2400  # where Unicode has a visible sign for each control character, in order


def printable(text: str) -> str:
    """With a visible sign in place of each character that no XML or HTML document may hold."""

    def sign(found: re.Match[str]) -> str:
        return chr(CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\N{REPLACEMENT CHARACTER}"

    return FORBIDDEN_IN_XML.sub(sign, text)


def tag(name: str, css: str, *content: object, **attributes: str) -> Markup:
    inner = "".join(part if isinstance(part, Markup) else escape(printable(translated(part))) for part in content)
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in ({"class": css} | attributes).items() if value)
    return Markup(f"<{name}{pairs}>{inner}</{name}>")


def quiet(*content: object) -> Markup:
    return tag("div", "wl-quiet", *content)


def note(message: str) -> Markup:
    return tag("div", "wl-note", message)


def problem(message: str) -> Markup:
    return tag("div", "wl-note wl-problem", message, role="alert")


def left_out(notes: list[str]) -> Markup:
    """Names every chosen run that a page or a report cannot show."""
    return tag("div", "", problem("\n".join(map(translated, notes))) if notes else "")


def tinted(group: Group) -> str:
    """The style that gives an element's dots and bars a group's colour."""
    return f"--run:{colour_of(group)}"


def name(group: Group) -> Markup:
    return tag("div", "wl-name", tag("span", "wl-dot", style=tinted(group)), group.label)


def figures(values: dict[str, str]) -> Markup:
    cells = [tag("div", "", tag("b", "", value), quiet(label)) for label, value in values.items()]
    return tag("div", "wl-figures", *cells)


def table(headers: Sequence[object], rows: Iterable[Sequence[object]]) -> Markup:
    def line(cell_name: str, cells: Sequence[object]) -> Markup:
        return tag("tr", "", *(tag(cell_name, "", cell) for cell in cells))

    return tag("table", "wl-table", line("th", headers), *(line("td", row) for row in rows))


def tokens(words: list[str], styles: dict[int, str] | None = None) -> Markup:
    styles = styles or {}
    chips = [tag("span", f"wl-token {styles.get(at, '')}", word) for at, word in enumerate(words)]
    return tag("div", "wl-line", *chips)


def quotation(before: str, word: str, after: str) -> Markup:
    return tag("div", "wl-line wl-quiet wl-quotation", before, tag("b", "", word), after)


def compact(number: float) -> str:
    """Three digits: 1.23M, or 123万."""
    return format_compact_decimal(float(f"{number:.3g}"), locale=LANGUAGE.get(), fraction_digits=2)


def mean_of(group: Group) -> Message:
    count = len(group.runs)
    if group.is_resampled:
        return tr("Mean of {count} resamples", count=count)
    if seed_matters(group.first):
        return tr("Mean of {count} seeds", count=count)
    return tr("Mean of {count} runs", count=count)


def verdict_line(title: str, sentence: str, verdict: str) -> Markup:
    """style.css colours the badge by the verdict's code."""
    return tag("div", "wl-verdict", tag("span", "wl-badge", title, **{"data-verdict": verdict}), sentence)
