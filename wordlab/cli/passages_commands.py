"""The commands that read a run's passages."""

import click

import wordlab
from corpora.language import tr
from wordlab.cli.flags import json_flag
from wordlab.cli.terminal import bar, print_json, print_table, say
from wordlab.features.passages.search import TOP
from wordlab.features.passages.senses import USUAL_USES

EXAMPLES = 3  # of each kind of use


@click.command(help=tr("Find a word's senses, by putting its uses into groups."))
@click.argument("run")
@click.argument("word")
@click.option("--most", default=USUAL_USES, show_default=True, help=tr("The largest number of uses to look at."))
@json_flag
def senses(run: str, word: str, most: int, as_json: bool) -> None:
    with bar(tr("Reading the uses")) as progress:
        found = wordlab.senses(run, word, most, progress=progress)
    if as_json:
        return print_json(found.to_dict())
    say(found.sentence)
    say(found.note, aside=True)
    for number, group in enumerate(found.groups):
        say(f"\n{group.name} ({group.share:.0%})")
        for use in [use for use in found.uses if use.group == number][:EXAMPLES]:
            say("  " + "".join(use.quotation[:3]))


@click.command(help=tr("List the passages that are nearest in meaning to a phrase."))
@click.argument("run")
@click.argument("text")
@click.option("--top", type=click.IntRange(1), default=TOP, help=tr("How many passages to list."))
@click.option(
    "--tfidf", is_flag=True, help=tr("Search by TF-IDF. It finds only passages that share words with the phrase.")
)
@json_flag
def search(run: str, text: str, top: int, tfidf: bool, as_json: bool) -> None:
    with bar(tr("Indexing the passages")) as progress:
        found = wordlab.search(run, text, top, tfidf=tfidf, progress=progress)
    if found.note:
        say(found.note, aside=True)
    if as_json:
        return print_json([hit._asdict() for hit in found])
    headers: list[str] = [tr("Passage"), tr("Similarity"), tr("Text")]
    print_table(headers, ((hit.passage, f"{hit.score:.3f}", hit.text) for hit in found), headers[:2])
