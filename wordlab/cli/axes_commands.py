"""The commands that place words between other words."""

import warnings
from typing import Any

import click

import wordlab
from corpora.language import tr
from wordlab.cli.flags import figure_option, json_flag
from wordlab.cli.terminal import print_json, print_table, say, say_notes, say_written
from wordlab.features.axes import findings
from wordlab.features.axes.entry import MissingWordWarning, Position, Positions
from wordlab.features.axes.sample import Basis, Interval

Words = tuple[str, ...]


@click.command(
    help=tr(
        "Place words on an axis, such as the axis from “he” to “she”.\n\n"
        "If you give no WORD, the words at the two ends of the axis are listed. Repeat --from and --to to give a pole "
        "several words."
    )
)
@click.argument("run")
@click.argument("word", nargs=-1)
@click.option("--from", "from_", metavar="WORD", multiple=True, required=True, help=tr("A word at the negative pole."))
@click.option("--to", metavar="WORD", multiple=True, required=True, help=tr("A word at the positive pole."))
@click.option("--second-from", metavar="WORD", multiple=True, help=tr("A word at the negative pole of a second axis."))
@click.option("--second-to", metavar="WORD", multiple=True, help=tr("A word at the positive pole of a second axis."))
@click.option("--by", metavar="COLUMN", help=tr("Place the words for each value of a column, or `files` or `halves`."))
@figure_option
@json_flag
def axis(run: str, word: Words, second_from: Words, second_to: Words, as_json: bool, **options: Any) -> None:
    second = (second_from, second_to) if second_from or second_to else None
    with warnings.catch_warnings(action="ignore", category=MissingWordWarning):  # the notes name them
        found = wordlab.axis(run, word, second=second, **options)
    say_notes(found.notes)
    if as_json:
        return print_json([as_plain(each) | {"interval_from": found.placement.sample.basis} for each in found])
    print_positions(found)
    say_written(options["figure"])


def as_plain(position: Position) -> dict[str, Any]:
    """Without the keys for what was not asked."""
    plain = {name: getattr(position, name) for name in ("word", "position", "interval", "chance", "beyond_chance")}
    if position.second_axis:
        plain |= {"second": position.second, "second_axis": position.second_axis._asdict()}
    if position.course:
        plain["course"] = [step._asdict() for step in position.course]
    return plain


def print_positions(found: Positions) -> None:
    placement, interval_header = found.placement, interval_title(found.placement.sample.basis)
    say(found.summary)
    for number, each_axis in enumerate(placement.axes):
        headers = [str(each_axis), tr("Position"), interval_header, tr("Range of chance"), tr("Beyond chance")]
        rows = []
        for word, spots in placement.spots.items():
            position, interval, chance, is_beyond = spots[number]
            rows.append((word, signed(position), span(interval), span(chance), "*" if is_beyond else ""))
        print_table(headers, rows, headers[1:])
    headers = [tr("Word"), tr("Period or group"), tr("Uses"), tr("Position"), tr("95% interval")]
    steps = [(each.word, step) for each in found for step in each.course or ()]
    if found.courses:
        say(found.courses.basis)
        rows = [
            (word, step.period, f"{step.uses:,}", signed(step.position), span(step.interval)) for word, step in steps
        ]
        print_table(headers, rows, headers[2:])


@click.command(
    help=tr(
        "Run the word embedding association test.\n\n"
        "It tests whether the words X are nearer to A, and the words Y nearer to B. WORDS is a file, or words "
        "separated by commas."
    )
)
@click.argument("run")
@click.option("--x", metavar="WORDS", help=tr("The first target words, such as flowers."))
@click.option("--y", metavar="WORDS", help=tr("The second target words, such as insects."))
@click.option("--a", metavar="WORDS", help=tr("The first attribute words, such as pleasant words."))
@click.option("--b", metavar="WORDS", help=tr("The second attribute words, such as unpleasant words."))
@click.option("--sets", metavar="NAME", help=tr("Use the words of Caliskan et al. (2017), such as math-arts."))
@figure_option
@json_flag
def weat(run: str, as_json: bool, **options: Any) -> None:
    found = wordlab.weat(run, **options)
    say_notes(findings.weat_notes(found))
    if as_json:
        return print_json(found.to_dict())
    for line in found.summary, *findings.weat_lines(found):
        say(line)
    headers = [tr("Set"), tr("Word"), tr("Association"), interval_title(found.sample.basis), tr("Part of the effect")]
    rows = [(row.set, row.word, signed(row.association), span(row.interval), signed(row.part)) for row in found.words]
    print_table(headers, rows, headers[2:])
    say_written(options["figure"])


def interval_title(basis: Basis | None) -> str:
    return tr("Range over the seeds") if basis == Basis.SEEDS else tr("95% interval (resamples)")


def signed(number: float | None) -> str:
    return "-" if number is None else f"{number:+.3f}"


def span(interval: Interval | None) -> str:
    return tr("{low:+.3f} to {high:+.3f}", low=interval[0], high=interval[1]) if interval else "-"
