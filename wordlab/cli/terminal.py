"""What commands print. Users' words are never read as markup, and cannot send the terminal a control code."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from corpora.builtin.downloads import DOWNLOADS
from corpora.language import plural, tr, translated
from corpora.progress import Progress
from wordlab import api
from wordlab.groups.groups import caveats, group
from wordlab.groups.labels import run_table
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def literal(text: object) -> str:
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], translated(text))


def say(text: str, aside: bool = False) -> None:
    """An aside goes to standard error, so that standard output holds only the result."""
    click.echo(literal(text), err=aside)


def say_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(note, aside=True)


def say_written(file: object, aside: bool = False) -> None:
    """For an option such as --figure, which may not have been given."""
    if file:
        say(tr("Wrote {file}.", file=file), aside)


def print_json(content: Any) -> None:
    click.echo(json.dumps(content, allow_nan=False))


def print_table(headers: Sequence[str], rows: Iterable[Iterable[object]], numeric: Iterable[str] = ()) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (
        Column(literal(header), justify="right" if header in numeric else "left", overflow="fold") for header in headers
    )
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(literal(cell)) for cell in row))
    console = Console()
    if not console.is_terminal:  # a program that reads it wants each row on one line
        console = Console(width=10_000)
    console.print(table)


def print_runs(runs: list[Run]) -> None:
    headers, rows = run_table(runs)
    print_table(headers, rows, numeric=headers[-3:])
    say_notes(caveats(runs))


@contextmanager
def bars() -> Iterator[Any]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4
    ) as shown:
        yield shown


@contextmanager
def bar(title: str) -> Iterator[Progress]:
    with bars() as shown:
        task = shown.add_task(literal(title), total=1)
        yield lambda share: shown.update(task, completed=share)


@contextmanager
def run_bars() -> Iterator[api.RunsProgress]:
    """A bar for all the runs, and in a sweep one for each that is training."""
    with bars() as shown:
        overall = shown.add_task(tr("Reading the text"), total=None)
        own_bars: dict[str, Any] = {}  # by run
        names: dict[str, str] = {}

        def show(runs: list[Run]) -> None:
            if not names:
                names.update({run.id: literal(each.label) for each in group(runs) for run in each.runs})
                text = runs[0].corpus.name
                say(plural("{count} run on {text}", "{count:,} runs on {text}", count=len(runs), text=text), aside=True)
            ended = sum(run.status not in ACTIVE for run in runs)
            done = ended + sum(run.progress for run in runs if run.status == Status.RUNNING)
            state = tr("{ended} of {runs} finished", ended=ended, runs=len(runs))
            shown.update(overall, description=state, total=len(runs), completed=done)
            if len(runs) == 1:
                return
            for run in runs:
                if run.status == Status.RUNNING and run.id not in own_bars:
                    own_bars[run.id] = shown.add_task(names[run.id], total=1)
                if run.id in own_bars:
                    shown.update(own_bars[run.id], completed=run.progress, visible=run.status == Status.RUNNING)

        yield show


def download_if_named(name: object) -> None:
    """Fetch a named download in sight of the user, size first."""
    if not isinstance(name, str) or name not in DOWNLOADS or api.is_downloaded(name):
        return
    download = DOWNLOADS[name]
    say(tr("Downloading {what} from {url}", what=download.describe(), url=download.url), aside=True)
    with bar(download.title) as progress:
        api.download(name, progress)
