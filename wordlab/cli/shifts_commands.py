"""The command that asks which words two texts use differently."""

from pathlib import Path
from typing import Any

import click

import wordlab
from backends.settings import Settings
from corpora.errors import WordlabError
from corpora.files import as_path
from corpora.language import tr
from corpora.options import TextOptions
from corpora.wording import first_few, with_commas
from wordlab.cli.flags import flags, json_flag, source_argument, source_of
from wordlab.cli.terminal import bars, print_json, print_table, say, say_written
from wordlab.draw.figures import check_figure_file, save_figure
from wordlab.features.shifts import figures, findings
from wordlab.features.shifts.answer import Shifts
from wordlab.features.shifts.findings import stage_at
from wordlab.features.shifts.word import WordDetail
from wordlab.storage.destination import check_destination, writing

COMMONER_LISTED = 8  # about a line's worth


@click.command(
    help=tr(
        "Say which words two texts use differently.\n\nGive two texts, or one and --by. Try: wordlab shifts gazette"
    )
)
@source_argument
@click.option("--by", metavar="COLUMN|files|halves", help=tr("Split one text by a column, by file, or in half."))
@click.option(
    "--side", "sides", multiple=True, metavar="VALUES",
    help=tr("The values on one side, such as 4,5 or 1790..1850. A side that is left out or empty gets all the rest."),
)  # fmt: skip
@click.option(
    "--unit", metavar="COLUMN|files|none",
    help=tr(
        "The speaker, author or book whose passages stay together when the test shuffles the text. By default it is "
        "found in the columns or file names."
    ),
)  # fmt: skip
@click.option("--words", metavar="WORDS", help=tr("Test these words, even rare ones: a file, or words with commas."))
@click.option("--word", help=tr("Show the details of this word."))
@click.option("--top", type=click.IntRange(0), default=20, help=tr("How many words to list. JSON and CSV list all."))
@click.option(
    "--figure", type=as_path, metavar="FILE", help=tr("Save a figure of all words, or of --word: .svg or .png.")
)
@click.option("--csv", type=as_path, metavar="FILE", help=tr("Save every tested word as a table."))
@click.option("--html", type=as_path, metavar="FILE", help=tr("Also save an HTML report that opens offline."))
@flags(Settings)
@flags(TextOptions)
@json_flag
def shifts(
    source: tuple[str, ...], word: str | None, top: int, figure: Path | None, csv: Path | None, html: Path | None,
    as_json: bool, **options: Any,
) -> None:  # fmt: skip
    if figure:
        check_figure_file(figure)
    for file in filter(None, [csv, html]):
        check_destination(file)
    two_sources = len(source) == 2 and not options["by"]
    sources = [source_of((each,)) for each in source] if two_sources else [source_of(source)]
    with bars() as shown:
        bar = shown.add_task(stage_at(0), total=1)
        found = wordlab.shifts(
            *sources,
            progress=lambda share: shown.update(bar, completed=share, description=stage_at(share)),
            **options,
        )
    detail = found.word(word) if word and found.tested else None
    if as_json:
        print_json(found.to_dict() | ({"word": detail.to_dict()} if detail else {}))
    else:
        say(tr("{verdict}. {sentence}", verdict=findings.VERDICT_TITLES[found.verdict](), sentence=found.sentence))
        say(findings.basis(found))
        if detail:
            print_word(found, detail)
        elif found.words:
            print_words(found, top)
    save(found, detail, figure, csv, html)


def print_words(found: Shifts, top: int) -> None:
    rows = (
        (each.word, findings.size_of(each), "{:,} : {:,}".format(*each.counts), figures.mark_of(each, found).name)
        for each in found.leading(top)
    )
    if found.leading(top):
        headers = [tr("Word"), tr("Size of shift"), tr("Counts"), tr("Result")]
        print_table(headers, rows, headers[1:3])
    for side, name in enumerate(found.sides):
        if commoner := [each.word for each in found.commoner_in(side)]:
            words = first_few(commoner, COMMONER_LISTED)
            say(tr("More frequent in “{side}” (which by itself is not a shift): {words}.", side=name, words=words))


def print_word(found: Shifts, detail: WordDetail) -> None:
    say(findings.word_sentence(found, detail.word))
    for usage in detail.usages:
        say(f"\n{usage.side}")
        say("  " + tr("Neighbours: {words}", words=with_commas(each.word for each in usage.neighbours)))
        say("  " + tr("Context words: {words}", words=with_commas(each.word for each in usage.drivers) or tr("none")))
        origin = f" ({usage.origin})" if usage.origin else ""
        say("  " + tr("Typical passage: {passage}", passage="".join(usage.passage[:3]) + origin))
    if detail.course:
        rows = []
        for period, uses, _, position, interval in detail.course:
            shown = f"{position:z.2f} [{interval[0]:z.2f}, {interval[1]:z.2f}]" if interval else ""
            rows.append((period, f"{uses:,}", shown))
        say("")
        print_table([tr("Period"), tr("Uses"), tr("Position [95% interval]")], rows, [tr("Uses")])
        say(figures.course_key(found, detail))


def save(found: Shifts, detail: WordDetail | None, figure: Path | None, csv: Path | None, html: Path | None) -> None:
    if html:
        write(html, findings.report_of_shifts(found, detail.word if detail else ""))
    if (figure or csv) and not found.tested:
        raise WordlabError(tr("No word could be tested, so there is no figure or table to save."))
    if csv:
        write(csv, figures.all_words(found).csv())
    if figure:
        save_figure(figures.course(found, detail) if detail and detail.course else figures.all_words(found), figure)
        say_written(figure, aside=True)


def write(path: Path, content: bytes) -> None:
    with writing(path) as file:
        file.write(content)
    say_written(path, aside=True)
