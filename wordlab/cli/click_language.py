"""Click's own words in the reader's language, and help that wraps where Chinese characters take two columns."""

from collections.abc import Iterable

import click

from corpora.catalogues import catalogue_of
from corpora.language import LANGUAGE, Template, tr
from corpora.layout import columns, wrap

# Those that Wordlab's commands can bring about. They are listed so that they go into the catalogue.
CLICKS_MESSAGES = [
    Template("Usage:"),
    Template("Options"),
    Template("Commands"),
    Template("Show this message and exit."),
    Template("Show the version and exit."),
    Template("default: {default}"),
    Template("required"),
    Template("Aborted!"),
    Template("Error: {message}"),
    Template("Try '{command} {option}' for help."),
    Template("No such command {name!r}."),
    Template("No such option {name!r}."),
    Template("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    Template("Missing argument"),
    Template("Missing option"),
    Template("Choose from:\n\t{choices}"),
    Template("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    Template("Option {name!r} does not take a value."),
    Template("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    Template("Invalid value for {param_hint}: {message}"),
    Template("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    Template("{value!r} is not a valid {number_type}."),
    Template("{value} is not in the range {range}."),
]


class HelpFormatter(click.HelpFormatter):
    """Click's own counts characters instead of columns, and breaks lines only at spaces."""

    def write_heading(self, heading: str) -> None:
        self.write_text(tr("{heading}:", heading=heading))

    def write_text(self, text: str) -> None:
        self.write_beside("", text, self.current_indent)

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        terms = [(" " * self.current_indent + term + " " * col_spacing, text) for term, text in rows]
        margin = min(max(columns(term) for term, _ in terms), col_max)
        for term, text in terms:
            self.write_beside(term, text, margin)

    def write_beside(self, term: str, text: str, margin: int) -> None:
        """The text starts at the margin: on the term's line, if there is room."""
        if columns(term) > margin:
            self.write(f"{term.rstrip()}\n")
            term = ""
        for line in wrap(text, self.width - margin):
            self.write(f"{term}{' ' * (margin - columns(term))}{line}".rstrip() + "\n")
            term = ""


def translate_click() -> None:
    """Click asks gettext for its messages, which would look for a compiled file among the system's."""
    catalogue = catalogue_of(LANGUAGE.get())
    for module in click.core, click.decorators, click.exceptions, click.formatting, click.parser, click.types:
        vars(module).update(_=catalogue.gettext, ngettext=catalogue.ngettext)
    click.INT.name = click.IntRange.name = tr("integer")
    click.FLOAT.name, click.STRING.name = tr("decimal"), tr("string")
    click.Context.formatter_class = HelpFormatter
