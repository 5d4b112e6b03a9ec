"""The command that looks at a text."""

from typing import Any

import click

from corpora.options import TextOptions
from wordlab import api
from wordlab.cli.flags import flags, json_flag, source_argument, source_of
from wordlab.cli.terminal import print_json, print_table, say


@click.command()
@source_argument
@click.option("--top", type=click.IntRange(0), help="How many of the commonest words to list: 20, or all as JSON.")
@flags(TextOptions)
@json_flag
def corpus(source: tuple[str, ...], top: int | None, as_json: bool, **options: Any) -> None:
    """Show what would be trained on."""
    found = api.corpus(source_of(source), **options)
    top = top if top is not None or as_json else 20
    counts = dict(zip(found.words[:top], found.counts[:top].tolist(), strict=True))
    sizes = {"sentences": found.sentences, "tokens": found.tokens, "vocabulary": len(found.words)}
    if as_json:
        return print_json(sizes | {"counts": counts, "min_count": found.options["min_count"], "files": found.files})
    say(f"{found.name}: {found.sentences:,} sentences, {found.tokens:,} tokens, {len(found.words):,} words "
        f"with a count of at least {found.options['min_count']}")  # fmt: skip
    for notes in found.files[:10]:
        say(f"  {notes['name']}: " + "; ".join(f"{key} {value}" for key, value in notes.items() if key != "name"))
    print_table(["Word", "Count"], ((word, f"{count:,}") for word, count in counts.items()), ["Count"])
