"""The commands that put a run to work: scoring it, and printing its code."""

from typing import Any

import click

import wordlab
from corpora.errors import WordlabError
from corpora.files import as_path
from corpora.language import tr
from wordlab.cli.flags import json_flag
from wordlab.cli.terminal import bar, print_json, print_table, say, say_notes, say_written
from wordlab.draw.figures import check_figure_file, save_figure
from wordlab.features.scores.findings import task_figure, task_headers
from wordlab.features.scores.task_scores import TaskScore, TaskScores


@click.command(
    help=tr(
        "Score a run on word pairs and analogies, or on your own task.\n\n"
        "With --label-column, one or more runs are scored on how well they classify your labelled texts."
    )
)
@click.argument("run", nargs=-1, required=True)
@click.option("--pairs", metavar="FILE", help=tr("Your own word pairs: two words and a rating on each line."))
@click.option("--analogies", metavar="FILE", help=tr("Your own analogies: four words on each line."))
@click.option("--labels", metavar="FILE", help=tr("A table of labelled texts. By default, the run's own table."))
@click.option("--label-column", metavar="NAME", help=tr("The column that holds each text's class."))
@click.option("--column", metavar="NAME", help=tr("The text column of --labels. By default it is detected."))
@click.option("--sheet", metavar="NAME", help=tr("The sheet of --labels. By default, all that have the text column."))
@click.option("--encoding", help=tr("The encoding of --labels. By default it is detected."))
@click.option("--figure", metavar="FILE", help=tr("Also save a figure of the task's scores, as .svg or .png."))
@click.option("--download", is_flag=True, help=tr("For a Chinese run, download the public Chinese tests (273 kB)."))
@json_flag
def evaluate(run: tuple[str, ...], figure: str | None, as_json: bool, **options: Any) -> None:
    if figure and options["label_column"] is None:
        raise WordlabError(tr("--figure draws the scores on a task, so it needs --label-column."))
    if figure:
        check_figure_file(as_path(figure))
    with bar(tr("Scoring")) as progress:
        scores = wordlab.evaluate(run, **options, progress=progress)
    if figure and scores.task:
        save_figure(task_figure(scores.task), as_path(figure))
        say_written(figure, aside=True)
    if as_json:
        return print_json([score.to_dict() for score in scores])
    if on_words := [score for score in scores if not isinstance(score, TaskScore)]:
        rows = ((score.name, score.text(), score.coverage()) for score in on_words)
        print_table([tr("Test"), tr("Score (95% interval)"), tr("Covered")], rows)
    say_notes(scores.withheld)
    if scores.task:
        print_task(scores.task)


def print_task(task: TaskScores) -> None:
    say(task.sentence)
    rows = ((score.title(), score.text(), score.gap_text(), score.coverage()) for score in task.scores)
    print_table(task_headers(task), rows)
    for note in task.notes:
        say(note)


@click.command(help=tr("Print a Python script that makes a run's vectors again.\n\nIt saves them in vectors.txt."))
@click.argument("run")
@click.option(
    "--library", type=click.Choice(["wordlab", "gensim", "torch"]), default="wordlab", show_default=True,
    help=tr("The library that the script uses."),
)  # fmt: skip
@click.option("--tokens", is_flag=True, help=tr("Also save the file of tokens that a gensim or torch script reads."))
@json_flag
def recipe(run: str, library: str, tokens: bool, as_json: bool) -> None:
    script = wordlab.recipe(run, library)
    if tokens:
        say_written(wordlab.export_tokens(run), aside=True)
    if as_json:
        return print_json({"library": library, "script": script})
    click.echo(script.encode(), nl=False)  # Python reads a script as UTF-8, whatever the terminal's encoding is
