"""Command-line flags, made from the declared options."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from backends.settings import HOLDOUT
from corpora.files import as_text, encoding_of
from corpora.options import options_of
from corpora.sources import Source, english_stop_words
from wordlab.api import one_file
from wordlab.cli.terminal import download_if_named

source_argument = click.argument("source", nargs=-1, required=True)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON for programs.")


def flags(declaration: type, repeatable: bool = False, without: tuple[str, ...] = ()) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for name, option in reversed(options_of(declaration).items()):
            form: dict[str, Any] = {"help": option.help, "callback": given}
            if option.kind is bool:
                form |= {"is_flag": True}
            elif option.kind is tuple:
                english = " Or `english`." * (name == "stop_words")
                form = {
                    "help": f"{option.help} A file with one a line.{english}",
                    "metavar": "FILE",
                    "callback": word_list,
                }
            else:
                form |= {
                    "type": click.Choice(option.choices) if option.choices else option.kind,
                    "multiple": repeatable,
                }
            if name == "stem":
                form |= {"metavar": "LANGUAGE"}
            if name == "holdout":
                form |= {"is_flag": False, "flag_value": HOLDOUT, "help": f"{option.help} Alone, {HOLDOUT}."}
            if name not in without:
                command = click.option(f"--{name.replace('_', '-')}", **form)(command)
        return command

    return decorate


def given(context: click.Context, flag: click.Parameter, value: Any) -> Any:
    """None for a flag that was left out, so that the corpus can choose."""
    return None if value is False or value == () else value


def word_list(context: click.Context, flag: click.Parameter, value: str | None) -> tuple[str, ...] | None:
    if value is None:
        return None
    if value == "english" and flag.name == "stop_words":
        return english_stop_words()
    file = one_file(value)
    with as_text(file, encoding_of(file, None)) as text:  # jieba's dictionaries add a count and a tag to each word
        return tuple(fields[0] for line in text if (fields := line.split()))


def source_of(arguments: tuple[str, ...]) -> Source:
    if len(arguments) > 1:
        return [Path(argument) for argument in arguments]
    download_if_named(arguments[0] if arguments[0] != "glove" else None)
    return arguments[0]
