"""The command that looks at a text."""

from typing import Any

import click

from corpora.encoded.corpus import Corpus
from corpora.language import tr, translated
from corpora.options import TextOptions
from corpora.wording import first_few
from wordlab import api
from wordlab.cli.flags import flags, json_flag, source_argument, source_of
from wordlab.cli.terminal import print_json, print_table, say

WORDS_LISTED = 20


@click.command(help=tr("Show how a text is read and cut into words, without training."))
@source_argument
@click.option(
    "--top", type=click.IntRange(0), help=tr("How many words to list. The default is 20, or all with --json.")
)
@flags(TextOptions)
@json_flag
def corpus(source: tuple[str, ...], top: int | None, as_json: bool, **options: Any) -> None:
    found = api.corpus(source_of(source), **options)
    if top is None and not as_json:
        top = WORDS_LISTED
    counts = dict(zip(found.words[:top], found.counts[:top].tolist(), strict=True))
    if as_json:
        print_json(as_plain(found, counts))
    else:
        say_how_it_was_read(found)
        print_table([tr("Word"), tr("Count")], ((word, f"{count:,}") for word, count in counts.items()), [tr("Count")])


def as_plain(found: Corpus, counts: dict[str, int]) -> dict[str, object]:
    sizes = {"sentences": found.sentences, "tokens": found.tokens, "vocabulary": len(found.words)}
    reading = {name: getattr(found, name) for name in ("files", "changes", "dropped", "unmatched", "learned")}
    analysers = sorted({layout.analysed_by for layout in found.original.layouts} - {""})
    return sizes | {"counts": counts, "min_count": found.options["min_count"]} | reading | {"analysers": analysers}


def say_how_it_was_read(found: Corpus) -> None:
    from wordlab.features.corpus import cutting, findings

    sizes = tr(
        "{name}: {sentences:,} sentences, {tokens:,} tokens, {words:,} words with a count of at least {least}",
        name=found.name, sentences=found.sentences, tokens=found.tokens, words=len(found.words),
        least=found.options["min_count"],
    )  # fmt: skip
    say(sizes)
    lines = [*findings.as_lines(found), *findings.remarks(found)]
    if found.learned:
        lines += [cutting.on_learned_words(found.learned), first_few(list(found.learned), WORDS_LISTED)]
    for line in lines:
        say(f"  {translated(line)}")
