"""Options are declared once, with their help and range. Forms, flags and keywords are built from the declarations."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from corpora.errors import WordlabError

LANGUAGES = (
    "arabic", "danish", "dutch", "english", "finnish", "french", "german", "greek", "hindi", "hungarian", "indonesian",
    "italian", "norwegian", "portuguese", "romanian", "russian", "spanish", "swedish", "tamil", "turkish",
)  # fmt: skip


@dataclass(frozen=True)
class Option:
    label: str
    help: str
    kind: type
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()

    def checked(self, name: str, value: Any) -> Any:
        """`value` as a plain Python value of this option's kind, or an error that says what is allowed."""
        if self.choices and value not in self.choices:
            raise WordlabError(f"{name} is {value!r}; choose from {', '.join(self.choices)}.")
        if self.kind in (int, float):
            whole = self.kind is int
            if not isinstance(value, Integral if whole else Real) or not self.low <= float(value) <= self.high:
                wanted = f"a {'whole ' * whole}number from {self.low:,.10g} to {self.high:,.10g}"
                raise WordlabError(f"{name} is {value!r}; it must be {wanted}.")
        if self.kind is tuple and isinstance(value, str):
            value = value.split()
        return self.kind(value)


def option(default: Any, label: str, help: str, kind: type = str, **limits: Any) -> Any:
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


def only(declaration: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `keywords` that `declaration` declares and that have a value."""
    return {name: keywords[name] for name in options_of(declaration) if keywords.get(name) is not None}


@dataclass(frozen=True)
class TextOptions:
    """How text becomes tokens."""

    min_count: int | None = option(
        None, "Minimum count", "Rarer words are left out. Chosen from the size of the corpus unless given.",
        int, low=1, high=1_000_000_000,
    )  # fmt: skip
    tokens: str = option(
        "words", "Tokens",
        "words: in any script, without punctuation. whitespace: whatever stands between spaces. "
        "characters: single letters or Chinese characters.",
        choices=("words", "whitespace", "characters"),
    )  # fmt: skip
    keep_case: bool = option(False, "Keep case", "Treat Apple and apple as different words.", bool)
    sentences: str = option(
        "auto", "Sentences",
        "lines: each line is one sentence. prose: line breaks are only wrapping. "
        "auto: punctuation ends a sentence, and so does a line break unless the text is wrapped.",
        choices=("auto", "lines", "prose"),
    )  # fmt: skip
    encoding: str | None = option(None, "Encoding", "Such as utf-8, gb18030 or big5. Detected unless given.")
    column: str | None = option(
        None, "Text column", "The name or number of the column that holds a table's text. Detected unless given."
    )
    stop_words: tuple[str, ...] = option((), "Stop words", "Words to leave out.", tuple)
    dictionary: tuple[str, ...] = option((), "User dictionary", "Chinese words that must never be split.", tuple)
    phrases: bool = option(False, "Join phrases", "Join words that belong together, as in new_york.", bool)
    stem: str | None = option(
        None, "Stemming", "Cut words to their Snowball stems in this language.", choices=LANGUAGES
    )

    def __post_init__(self) -> None:
        check_options(self)
