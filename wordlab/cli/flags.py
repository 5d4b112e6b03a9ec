"""Command-line flags, made from the declared options."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from backends.settings import HOLDOUT
from corpora.builtin.stop_words import STOP_LISTS
from corpora.language import tr
from corpora.options import Option, options_of
from corpora.sources import Source
from corpora.wording import paragraph
from wordlab.cli.terminal import download_if_named

METAVARS = {"stem": "LANGUAGE", "ngrams": "MIN-MAX", "start": "RUN"}

source_argument = click.argument("source", nargs=-1, required=True)
json_flag = click.option(
    "--json", "as_json", is_flag=True, help=tr("Print the result as JSON, for other programs to read.")
)
figure_option = click.option("--figure", metavar="FILE", help=tr("Also save a figure, as .svg or .png."))


def flags(declaration: type, repeatable: bool = False, without: tuple[str, ...] = ()) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for name, option in reversed(options_of(declaration).items()):
            if name not in without:
                command = click.option(flag_of(name), **form_of(name, option, repeatable))(command)
        return command

    return decorate


def flag_of(name: str) -> str:
    if name == "subwords":  # both together train with and without; and a start may bring them unasked
        return "--subwords/--no-subwords"
    return f"--{name.replace('_', '-')}"


def form_of(name: str, option: Option, repeatable: bool) -> dict[str, Any]:
    """The keywords of `click.option`."""
    if name == "subwords":
        return {"help": option.help, "callback": given, "multiple": True, "default": ()}
    if option.kind is bool:
        return {"help": option.help, "callback": given, "is_flag": True}
    if name == "unlearn":
        return {"help": paragraph(option.help, tr("Give a file, or words separated by commas.")), "metavar": "WORDS"}
    if option.kind is tuple:
        where = tr("Give a file, or `english` or `chinese`.") if name == "stop_words" else tr("Give a file.")
        return {"help": paragraph(option.help, where), "callback": list_file, "metavar": "FILE"}
    kind = click.Choice(option.choices) if option.choices else option.kind
    form = {"help": option.help, "callback": given, "type": kind, "multiple": repeatable}
    if name in METAVARS:
        form |= {"metavar": METAVARS[name]}
    if name == "holdout":
        advice = paragraph(option.help, tr("If you give no value, it is {share}.", share=HOLDOUT))
        form |= {"help": advice, "is_flag": False, "flag_value": HOLDOUT}
    return form


def given(context: click.Context, flag: click.Parameter, value: Any) -> Any:
    """None for a flag that was left out, so that the corpus can choose."""
    return None if value is False or value == () else value


def list_file(context: click.Context, flag: click.Parameter, value: str | None) -> Path | str | None:
    """As a path, so that a mistyped name is an error and not a word."""
    if value is None or (flag.name == "stop_words" and value in STOP_LISTS):
        return value
    return Path(value)


def source_of(arguments: tuple[str, ...]) -> Source:
    if len(arguments) > 1:
        return [Path(argument) for argument in arguments]
    download_if_named(arguments[0] if arguments[0] != "glove" else None)
    return arguments[0]
