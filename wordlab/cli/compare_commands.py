"""The commands that ask about finished runs."""

import click

import wordlab
from corpora.language import tr
from corpora.wording import paragraph, with_commas
from wordlab.cli.flags import json_flag
from wordlab.cli.terminal import print_json, print_table, say, say_notes, say_written

CHANGED_WORDS = 8  # about a line's worth


@click.command(
    help=tr(
        'List the words nearest to a word, or to arithmetic such as "king - man + woman".\n\nRare words have '
        "unreliable vectors, so they are left out unless you give --least or --among."
    )
)
@click.argument("run")
@click.argument("word")
@click.option("--top", type=click.IntRange(1), default=10, help=tr("How many words to list."))
@click.option("--least", type=click.IntRange(1), help=tr("List only words that occur at least this many times."))
@click.option("--among", metavar="WORDS", help=tr("List only these words: a file, or words separated by commas."))
@click.option("--include-inputs", is_flag=True, help=tr("Let the words in your arithmetic also be answers."))
@json_flag
def neighbours(
    run: str, word: str, top: int, least: int | None, among: str | None, include_inputs: bool, as_json: bool
) -> None:
    found = wordlab.neighbours(run, word, top, least=least, among=among, include_inputs=include_inputs)
    say_notes(found.notes)
    if found.passed_over and least is None:
        say(tr("To list every word, add --least 1."), aside=True)
    if as_json:
        return print_json([neighbour._asdict() for neighbour in found])
    headers = [tr("Word"), tr("Similarity")]
    print_table(headers, ((word, f"{similarity:.3f}") for word, similarity in found), headers[1:])


@click.command(help=tr("Say whether runs differ by more than chance."))
@click.argument("run", nargs=-1, required=True)
@click.option("--html", metavar="FILE", help=tr("Also save an HTML report that opens offline."))
@json_flag
def compare(run: tuple[str, ...], html: str | None, as_json: bool) -> None:
    from wordlab.features.compare.findings import verdict_title, word_caveat

    found = wordlab.compare(run, html=html)
    if as_json:
        return print_json(found.to_dict())
    for note in found.chosen.notes + found.not_compared:
        say(note)
    for pair in found.pairs:
        say(tr("{verdict}. {sentence}", verdict=verdict_title(pair), sentence=found.sentence(pair)))
        changed = with_commas(row["word"] for row in pair.changed(CHANGED_WORDS))
        words = paragraph(tr("The words that changed most: {words}.", words=changed), word_caveat(pair))
        shared = tr("This is measured on {count:,} words that both have.", count=len(pair.near.shared))
        say("  " + paragraph(shared, words if changed else tr("No single word stands out.")))
    say_written(html)
