"""Options are declared once, with their help and range. Forms, flags and keywords are built from the declarations."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from corpora.errors import WordlabError
from corpora.language import Template
from corpora.messages import Options
from corpora.wording import with_commas

LANGUAGES = (
    "arabic", "danish", "dutch", "english", "finnish", "french", "german", "greek", "hindi", "hungarian", "indonesian",
    "italian", "norwegian", "portuguese", "romanian", "russian", "spanish", "swedish", "tamil", "turkish",
)  # fmt: skip


@dataclass(frozen=True)
class Option:
    label_template: Template
    help_template: Template
    kind: type
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.label_template()

    @property
    def help(self) -> str:
        return self.help_template()

    def checked(self, name: str, value: Any) -> Any:
        """`value` as a plain Python value of this option's kind, or an error that says what is allowed."""
        if self.choices and value not in self.choices:
            raise WordlabError(Options.NO_CHOICE(name=name, value=repr(value), choices=with_commas(self.choices)))
        if self.kind in (int, float):
            kind, error = (Integral, Options.NO_WHOLE_NUMBER) if self.kind is int else (Real, Options.NO_NUMBER)
            if not isinstance(value, kind) or not self.low <= float(value) <= self.high:
                raise WordlabError(error(name=name, value=repr(value), low=self.low, high=self.high))
        if self.kind is bool and isinstance(value, str):  # Python counts "no" as true
            raise WordlabError(Options.NO_TRUTH_VALUE(name=name, value=repr(value)))
        if self.kind is tuple and not isinstance(value, list | tuple):  # `text_options` reads typed text and files
            raise WordlabError(Options.NO_LIST(name=name, value=repr(value)))
        return tuple(dict.fromkeys(value)) if self.kind is tuple else self.kind(value)


def option(default: Any, label: Template, help: Template, kind: type = str, **limits: Any) -> Any:
    """A dataclass field that carries its `Option`."""
    return field(default=default, metadata={"option": Option(label, help, kind, **limits)})


def options_of(declaration: Any) -> dict[str, Option]:
    return {each.name: each.metadata["option"] for each in fields(declaration)}


def check_options(instance: Any) -> None:
    """Validate and normalise a frozen dataclass of options. None is allowed where it is the default."""
    for name, declared in options_of(instance).items():
        value = getattr(instance, name)
        if value is not None or getattr(type(instance), name) is not None:
            object.__setattr__(instance, name, declared.checked(name, value))


def given_options(declaration: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `keywords` that `declaration` declares and that have a value."""
    return {name: keywords[name] for name in options_of(declaration) if keywords.get(name) is not None}


def comma_list(names: Iterable[object]) -> str:
    """Several columns or sheets as one value. A name that holds a comma is quoted."""
    csv.writer(line := io.StringIO(), lineterminator="").writerow(names)
    return line.getvalue()


@dataclass(frozen=True)
class TextOptions:
    """How text becomes tokens."""

    min_count: int | None = option(
        None, Template("Minimum count"),
        Template("Words that occur fewer times than this are left out. The default depends on the size of the text."),
        int, low=1, high=1_000_000_000,
    )  # fmt: skip
    tokens: str = option(
        "words", Template("Cut into"),
        Template("What counts as one token. words: the words of any language, without punctuation. whitespace: "
                 "whatever stands between spaces. characters: single letters or Chinese characters."),
        choices=("words", "whitespace", "characters"),
    )  # fmt: skip
    keep_case: bool = option(False, Template("Keep case"), Template("Treat Apple and apple as different words."), bool)
    sentences: str = option(
        "auto", Template("Sentences"),
        Template("Where a sentence ends. lines: each line is one sentence. prose: a line break does not end a "
                 "sentence. auto: punctuation ends a sentence, and so does a line break unless the lines were "
                 "wrapped to a fixed width."),
        choices=("auto", "lines", "prose"),
    )  # fmt: skip
    encoding: str | None = option(
        None, Template("Encoding"), Template("Such as utf-8, gb18030 or big5. By default it is detected.")
    )
    column: str | None = option(
        None, Template("Text columns"),
        Template("The name or number of the column that holds a table's text. Separate several with commas. "
                 "By default the column is detected."),
    )  # fmt: skip
    sheet: str | None = option(
        None, Template("Sheets"),
        Template("The name or number of a workbook's sheet. Separate several with commas. "
                 "By default, all sheets that have a text column are read."),
    )  # fmt: skip
    group_by: str | None = option(
        None, Template("Group rows by"),
        Template("For a table with one item in each row. Rows that have the same value in this column, such as an "
                 "order number, make one sentence. Each cell of the text column is then one token."),
    )  # fmt: skip
    order_by: str | None = option(
        None, Template("Order rows by"),
        Template("A column of numbers or dates that sorts the rows of each group. By default they keep their order."),
    )  # fmt: skip
    already_split: str = option(
        "auto", Template("Already split"),
        Template("Whether the text is already cut into words. yes: spaces separate the words, and none is cut "
                 "further. no: cut the text, even if it has spaces. auto: yes for ids, for lists of tokens, and for "
                 "Chinese with spaces between its words."),
        choices=("auto", "yes", "no"),
    )  # fmt: skip
    raw: bool = option(
        False, Template("Raw text"),
        Template("Do not clean the text: keep its markup, web addresses, annotations and variant spellings. "
                 "No new Chinese words are learned, and no Japanese or Korean analyser is used."),
        bool,
    )  # fmt: skip
    stop_words: tuple[str, ...] = option((), Template("Stop words"), Template("Words to leave out."), tuple)
    dictionary: tuple[str, ...] = option(
        (), Template("User dictionary"),
        Template("Words that must not be split, such as 云计算, C++ or Deep Learning."), tuple,
    )  # fmt: skip
    aliases: tuple[str, ...] = option(
        (), Template("Aliases"),
        Template("Names that count as one word. Write each group on its own line, and put the name to keep first: "
                 "诸葛亮=孔明=卧龙."),
        tuple,
    )  # fmt: skip
    unlearn: tuple[str, ...] = option(
        (), Template("Words to split"),
        Template("Chinese words that Wordlab learned or guessed wrongly. They will be split into parts."), tuple,
    )  # fmt: skip
    phrases: bool = option(
        False, Template("Join phrases"), Template("Join words that often occur together, as in new_york."), bool
    )
    stem: str | None = option(
        None, Template("Stemming"),
        Template("Cut each word to its stem, such as walking to walk, with the Snowball stemmer for this language."),
        choices=LANGUAGES,
    )  # fmt: skip

    def __post_init__(self) -> None:
        for name in "column", "sheet", "group_by", "order_by":
            if isinstance(several := getattr(self, name), list | tuple):
                object.__setattr__(self, name, comma_list(several) or None)
        check_options(self)

    def chosen(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        return {
            each.name: getattr(self, each.name) for each in fields(self) if getattr(self, each.name) != each.default
        }


WORD_LISTS = [name for name, declared in options_of(TextOptions).items() if declared.kind is tuple]
