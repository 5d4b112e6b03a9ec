"""The commands that make, list, export and delete runs."""

from typing import Any

import click

from backends.baseline_settings import METHODS, Baseline
from backends.pretrained import download_model, downloading_if_needed, megabytes_of
from backends.settings import Settings
from corpora.errors import WordlabError
from corpora.files import as_path
from corpora.language import tr
from corpora.options import TextOptions, options_of
from corpora.wording import listed, paragraph, with_commas
from wordlab import api
from wordlab.cli.flags import flags, json_flag, source_argument, source_of
from wordlab.cli.terminal import (
    bar,
    download_if_named,
    print_json,
    print_runs,
    print_table,
    run_bars,
    say,
    say_notes,
    say_written,
)
from wordlab.formats.write_vectors import SUFFIXES
from wordlab.storage.destination import is_standard_output
from wordlab.storage.manifest import Status
from wordlab.storage.run import Run


@click.command(
    help=tr(
        "Train word vectors.\n\nRepeat an option to compare its values, as in --window 2 --window 10. Every "
        "combination is trained. A setting that you leave out is chosen to suit the text."
    )
)
@source_argument
@flags(Settings, repeatable=True, without=("resample",))
@click.option("--seeds", type=int, default=1, help=api.SEEDS.help)
@click.option("--resamples", type=int, help=tr("Train this many runs, each on a bootstrap sample of the documents."))
@click.option("--cluster", metavar="ADDRESS", help=tr("Train on the workers of this Dask scheduler."))
@flags(TextOptions, repeatable=True)
@json_flag
def train(source: tuple[str, ...], as_json: bool, **options: Any) -> None:
    found = source_of(source)
    with run_bars() as progress:
        runs = api.train(found, progress=progress, **options)
    conclude(runs, as_json, as_list=True)


@click.command(help=tr("Make baseline vectors to compare with: by counting, or from a transformer."))
@source_argument
@click.option("--method", type=click.Choice(list(METHODS)), required=True, help=options_of(Baseline)["method"].help)
@flags(Baseline, without=("method",))
@click.option("--download", is_flag=True, help=tr("Download the transformer, if it is not on this computer yet."))
@flags(TextOptions)
@json_flag
def baseline(source: tuple[str, ...], download: bool, as_json: bool, **options: Any) -> None:
    def make() -> Run:
        with run_bars() as progress:
            return api.baseline(source_of(source), progress=progress, **options)

    def fetch(model: str) -> None:
        say(tr("Downloading {model} ({size:,.0f} MB)", model=model, size=megabytes_of(model)), aside=True)
        with bar(model) as progress:
            download_model(progress, model)

    conclude([downloading_if_needed(make, fetch, download)], as_json)


@click.command(help=tr("Continue a run that stopped early."))
@click.argument("run")
@json_flag
def resume(run: str, as_json: bool) -> None:
    with run_bars() as progress:
        resumed = api.resume(run, progress=progress)
    conclude([resumed], as_json)


@click.command("import", help=tr("Import a file of word vectors as a run.\n\nGive `glove` as FILE to download GloVe."))
@click.argument("file")
@json_flag
def import_vectors(file: str, as_json: bool) -> None:
    if file == "glove":
        download_if_named(file)
    conclude([api.import_vectors(file)], as_json)


def conclude(runs: list[Run], as_json: bool, as_list: bool = False) -> None:
    """Print runs that have just ended, and fail if any did not finish."""
    if as_json:
        print_json([run.to_dict() for run in runs] if as_list else runs[0].to_dict())
    else:
        print_runs(runs)
        if topics := runs[0].topics:
            print_table([tr("Topic"), tr("Top words")], ((i, " ".join(words)) for i, words in enumerate(topics, 1)))
    for run in runs:
        if run.status == Status.DONE and run.message:
            say(run.message, aside=True)
    if failures := [run for run in runs if run.status != Status.DONE]:
        raise WordlabError("\n".join(map(failure_of, failures)))


def failure_of(run: Run) -> str:
    ending = tr("Run {run} ({title}): {status}.", run=run.id, title=run.title, status=run.status.title_shown)
    return paragraph(ending, run.message)


@click.command(help=tr("List the stored runs."))
@json_flag
def runs(as_json: bool) -> None:
    stored, unreadable = api.scan()
    if as_json:
        print_json([run.to_dict() for run in stored])
    elif stored:
        print_runs(stored)
    else:
        say(tr("No runs yet. Try: wordlab train kingdom"))
    say_notes(unreadable.values())


@click.command(help=tr("Delete runs, and the stored texts that no other run uses."))
@click.argument("run", nargs=-1, required=True)
@json_flag
def delete(run: tuple[str, ...], as_json: bool) -> None:
    ids = list(dict.fromkeys(map(api.resolve, run)))
    api.delete(*ids)
    if as_json:
        print_json({"deleted": ids})
    else:
        say(tr("Deleted {runs}.", runs=with_commas(ids)))


@click.command(help=tr("Free disk space by removing the stored texts that no run uses."))
@json_flag
def tidy(as_json: bool) -> None:
    freed = api.tidy()
    if as_json:
        print_json({"freed": freed})
    else:
        say(tr("Freed {megabytes:,.1f} MB.", megabytes=freed / 1000000.0))
    for run_id in api.scan()[1]:
        say(tr("Every text was kept, because run {run} cannot be opened and may need one.", run=run_id), aside=True)


@click.command(help=tr("Save a run's vectors in a file that other programs can read."))
@click.argument("run")
@click.argument("file")
@click.option("--format", type=click.Choice(list(SUFFIXES)), help=tr("By default, the file's extension decides."))
@json_flag
def export(run: str, file: str, format: str | None, as_json: bool) -> None:
    written = list(map(str, api.export(run, file, format)))
    if is_standard_output(as_path(file)):  # anything more would spoil the vectors
        return
    if as_json:
        print_json({"files": written})
    else:
        say_written(listed(written))
