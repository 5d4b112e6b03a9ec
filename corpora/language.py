"""Whole sentences with named values, which can be shown in the language of whoever reads them.

Code whose job is to show things writes its sentences in place:

    tr("{name} has {words:,} words.", name=name, words=words)
    plural("{count} run is waiting.", "{count:,} runs are waiting.", count=len(runs))

All other code takes them from the `messages.py` of its package, where each has a code:

    class Files:
        EMPTY = Template("{name} is empty.")

    raise WordlabError(Files.EMPTY(name=name))

A sentence is translated when it is made, so a constant holds its `Template`, and whoever shows it calls that.
Babel finds the templates of both kinds, and gettext translates them.
"""

from collections.abc import Callable
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Any, TypeVar

from corpora.catalogues import ENGLISH, catalogue_of, language_for, system_locale
from corpora.spacing import spaced

Result = TypeVar("Result")
OF_COMMANDS = language_for(system_locale())  # and of Python programs
# Each browser's page runs in a thread of its own, so two browsers can have different languages.
LANGUAGE = ContextVar("language", default=OF_COMMANDS)
BY_CODE: dict[str, "Template"] = {}


@dataclass
class Template:
    text: str
    plural: str = ""  # for when the value `count` is not 1
    code: str = ""  # such as Files.EMPTY

    def __set_name__(self, owner: type, name: str) -> None:
        self.code = f"{owner.__name__}.{name}"
        BY_CODE[self.code] = self

    def __call__(self, **values: Any) -> "Message":
        catalogue = catalogue_of(LANGUAGE.get())
        if self.plural:
            text = catalogue.ngettext(self.text, self.plural, values["count"])
        else:
            text = catalogue.gettext(self.text)
        shown = {name: translated(value) if isinstance(value, Message) else value for name, value in values.items()}
        message = Message(spaced(text, shown).format(**shown))
        message.template, message.values = self, values
        return message


class Message(str):
    """A sentence that remembers its template and values. One that came as plain text, from an old store, has none."""

    template: Template | None = None
    values: dict[str, Any]

    def stored(self) -> str | dict[str, Any]:
        """As JSON. The template goes with the code, so that any later Wordlab can still show it."""
        if self.template is None:
            return str(self)
        return vars(self.template) | {"values": {name: stored_value(value) for name, value in self.values.items()}}

    @classmethod
    def read(cls, stored: str | dict[str, Any]) -> "Message":
        if isinstance(stored, str):
            return cls(stored)
        values = {name: cls.read(each) if isinstance(each, dict) else each for name, each in stored["values"].items()}
        try:
            return BY_CODE[stored["code"]](**values)  # only today's wording has a translation
        except (KeyError, ValueError):  # the code is gone, or its template now takes other values
            return Template(stored["text"], stored["plural"], stored["code"])(**values)


def stored_value(value: object) -> object:
    if isinstance(value, Message):
        return value.stored()
    if hasattr(value, "item"):  # one of NumPy's numbers
        return value.item()
    return value if isinstance(value, int | float) else str(value)


def tr(text: str, /, **values: Any) -> Message:
    return Template(text)(**values)


def plural(one: str, several: str, /, *, count: int, **values: Any) -> Message:
    return Template(one, several)(count=count, **values)


def translated(text: object) -> str:
    """A message in the language of the present reader, whenever it was made. Anything else as it is."""
    if isinstance(text, Message) and text.template:
        return text.template(**text.values)
    return str(text)


def in_english(text: object) -> str:
    """For a key or a digest, which must be the same for every reader. A message can still be `translated` later."""
    return in_language(ENGLISH, lambda: translated(text))


def in_this_language(work: Callable[[], Result]) -> Callable[[], Result]:
    """For work that another thread will do for the present reader, such as making a file when a button is clicked."""
    language = LANGUAGE.get()
    return lambda: in_language(language, work)


def in_language(language: str, work: Callable[[], Result]) -> Result:
    """The caller's own language stays as it is."""
    context = copy_context()
    context.run(LANGUAGE.set, language)
    return context.run(work)
