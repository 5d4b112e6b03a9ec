"""The commands that ask about finished runs."""

import click

from wordlab import api
from wordlab.cli.flags import json_flag
from wordlab.cli.terminal import print_json, print_table, say

CHANGED_WORDS = 8  # about a line's worth


@click.command()
@click.argument("run")
@click.argument("word")
@click.option("--top", type=click.IntRange(1), default=10, help="How many to list.")
@json_flag
def neighbours(run: str, word: str, top: int, as_json: bool) -> None:
    """List the words nearest to a word, or to arithmetic such as "king - man + woman"."""
    found = api.get(run).vectors.neighbours(word, top)
    if as_json:
        return print_json([neighbour._asdict() for neighbour in found])
    print_table(["Word", "Similarity"], ((word, f"{similarity:.3f}") for word, similarity in found), ["Similarity"])


@click.command()
@click.argument("run")
@click.option("--pairs", metavar="FILE", help="Your own word pairs: two words and a rating a line.")
@click.option("--analogies", metavar="FILE", help="Your own analogies: four words a line.")
@json_flag
def evaluate(run: str, pairs: str | None, analogies: str | None, as_json: bool) -> None:
    """Score a run on word pairs and analogies."""
    scores = api.evaluate(run, pairs, analogies)
    if as_json:
        return print_json([score.to_dict() for score in scores])
    rows = ((score.name, score.text(), f"{score.covered:,} of {score.total:,}") for score in scores)
    print_table(["Test", "Score (95% interval)", "Covered"], rows)
    for score in scores:
        if score.why_withheld:
            say(f"{score.name}: {score.why_withheld}", aside=True)


@click.command()
@click.argument("run", nargs=-1, required=True)
@click.option("--html", metavar="FILE", help="Also write a report that opens offline.")
@json_flag
def compare(run: tuple[str, ...], html: str | None, as_json: bool) -> None:
    """Say whether runs differ by more than noise."""
    found = api.compare(run, html=html)
    if as_json:
        return print_json(found.to_dict())
    for note in found.chosen.notes + found.not_compared:
        say(note)
    for pair in found.pairs:
        say(f"{pair.verdict.capitalize()}. {pair.sentence} {found.among_pairs(pair)}".strip())
        changed = ", ".join(row["word"] for row in pair.changed(CHANGED_WORDS))
        words = f"Most changed: {changed}. {pair.word_caveat}" if changed else "No single word stands out."
        say(f"  On {len(pair.near.shared):,} shared words. {words}".rstrip())
    if html:
        say(f"Wrote {html}.")
