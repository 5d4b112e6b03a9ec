"""The commands that look into one run."""

import click

import wordlab
from corpora.language import tr
from corpora.wording import with_commas
from wordlab import api
from wordlab.cli.flags import figure_option, json_flag
from wordlab.cli.terminal import print_json, print_table, say, say_notes, say_written
from wordlab.features.explore.entry import words_in
from wordlab.features.explore.map_layout import FEWEST_MAPPED, MOST_MAPPED
from wordlab.features.explore.word_set_figures import CHARTS, group_table

CLUSTER_WORDS = 10  # about a line's worth
MOST_COLUMNS = 15  # of similarities, in a terminal


@click.command("map", help=tr("Make a map of a run's words, and list its clusters."))
@click.argument("run")
@click.option(
    "--words", type=click.IntRange(FEWEST_MAPPED, MOST_MAPPED),
    help=tr("How many of the most frequent words to map. By default, rare words are left out."),
)  # fmt: skip
@figure_option
@json_flag
def word_map(run: str, words: int | None, figure: str | None, as_json: bool) -> None:
    found = wordlab.word_map(run, words, figure=figure)
    if as_json:
        return print_json(list(found))
    say(found.summary)
    rows = (
        (f"{len(cluster.words):,}", with_commas(cluster.words[:CLUSTER_WORDS]))
        for cluster in found.clusters
        if cluster.is_clear
    )
    print_table([tr("Cluster size"), tr("Most typical words")], rows, [tr("Cluster size")])
    if words is None and len(found) < min(len(found.run.vectors), MOST_MAPPED):
        say(tr("To map more words, add --words {words}.", words=min(len(found.run.vectors), MOST_MAPPED)), aside=True)
    say_written(figure)


@click.command(
    help=tr("Show how similar some words are, and group them.\n\nA WORD may also be a list with commas, or a file.")
)
@click.argument("run")
@click.argument("word", nargs=-1, required=True)
@click.option("--groups", type=int, help=tr("How many groups to make. By default, the number that fits best."))
@click.option(
    "--beside", metavar="RUN", multiple=True, help=tr("Show the same words in this run too. You can repeat it.")
)
@figure_option
@click.option(
    "--chart", type=click.Choice(list(CHARTS)), default="heat-map", help=tr("The kind of chart that --figure saves.")
)
@json_flag
def similarity(
    run: str, word: tuple[str, ...], groups: int | None, beside: tuple[str, ...], figure: str | None, chart: str,
    as_json: bool,
) -> None:  # fmt: skip
    words = [each for given in word for each in words_in(given, api.get(run).vectors)]
    found = wordlab.similarity(run, words, groups=groups, beside=beside, figure=figure, chart=chart)
    if as_json:
        return print_json(found.to_dict())
    for table in found, *found.beside:
        say(tr("{run}: {answer}", run=table.label, answer=table.sentence) if beside else table.sentence)
        say_notes(table.notes)
        rows = [[each, *(f"{value:.2f}" for value in row)] for each, row in zip(table.words, table.matrix, strict=True)]
        if len(rows) <= MOST_COLUMNS:
            print_table(["", *table.words], rows, table.words)
        else:
            say(tr("The table is too wide to print. Use --json or --figure."), aside=True)
        if len(table.groups) > 1:
            print_table(*group_table(table))
    say_written(figure)
