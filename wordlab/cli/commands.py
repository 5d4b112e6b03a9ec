"""The commands: each calls the Python interface and prints what it returns."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from backends.baseline_settings import METHODS, Baseline
from backends.settings import Settings
from corpora.errors import WordlabError
from corpora.options import TextOptions
from wordlab import api
from wordlab.cli.flags import flags, json_flag, source_of
from wordlab.cli.terminal import download_if_named, print_json, print_runs, print_table, run_bars, say
from wordlab.formats.write_vectors import FORMATS
from wordlab.jobs.sweep import SEEDS
from wordlab.storage.run import Run
from wordlab.storage.store import Store

source_argument = click.argument("source", nargs=-1, required=True)


@click.group(
    invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.option("--port", type=int, help="The dashboard's port.")
@click.option("--no-browser", is_flag=True, help="Start the dashboard without opening a browser.")
@click.version_option(package_name="wordlab")
@click.pass_context
def wordlab(context: click.Context, port: int | None, no_browser: bool) -> None:
    """Train word2vec on several back ends and compare the results. With no command, open the dashboard.

    SOURCE is a file, a folder, or one of kingdom, pets, chinese, news, sst and text8.
    RUN is a run's id, the start of one, or its name.
    """
    if context.invoked_subcommand is None:
        from streamlit.web.cli import main as streamlit

        dashboard = find_spec("dashboard")
        assert dashboard and dashboard.origin
        sys.argv = ["streamlit", "run", str(Path(dashboard.origin).with_name("app.py"))]
        sys.argv += [f"--server.port={port}"] * bool(port) + ["--server.headless=true"] * no_browser
        streamlit(prog_name="streamlit")


@wordlab.command()
@source_argument
@click.option("--top", type=click.IntRange(0), help="How many of the commonest words to list: 20, or all as JSON.")
@flags(TextOptions)
@json_flag
def corpus(source: tuple[str, ...], top: int | None, as_json: bool, **options: Any) -> None:
    """Show what would be trained on."""
    found = api.corpus(source_of(source), **options)
    top = top if top is not None or as_json else 20
    counts = dict(zip(found.words[:top], found.counts[:top].tolist(), strict=True))
    sizes = {"sentences": found.sentences, "tokens": found.tokens, "vocabulary": len(found.words)}
    if as_json:
        return print_json(sizes | {"counts": counts, "min_count": found.options["min_count"], "files": found.files})
    say(f"{found.name}: {found.sentences:,} sentences, {found.tokens:,} tokens, {len(found.words):,} words "
        f"with a count of at least {found.options['min_count']}")  # fmt: skip
    for notes in found.files[:10]:
        say(f"  {notes['name']}: " + "; ".join(f"{key} {value}" for key, value in notes.items() if key != "name"))
    print_table(["Word", "Count"], ((word, f"{count:,}") for word, count in counts.items()), ["Count"])


@wordlab.command()
@source_argument
@flags(Settings, repeatable=True)
@click.option("--seeds", type=int, default=1, help=SEEDS.help)
@click.option("--cluster", metavar="ADDRESS", help="Train on the workers of this Dask scheduler.")
@flags(TextOptions, repeatable=True)
@json_flag
def train(source: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Train word vectors.

    Repeat an option to train every combination. What is left out is chosen to suit the corpus.
    """
    found = source_of(source)
    with run_bars() as progress:
        runs = api.train(found, progress=progress, **options)
    conclude(runs, as_json, as_list=True)


@wordlab.command()
@source_argument
@click.option("--method", type=click.Choice(list(METHODS)), required=True, help="; ".join(METHODS.values()) + ".")
@flags(Baseline, without=("method",))
@flags(TextOptions)
@json_flag
def baseline(source: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Make count-based vectors to compare with."""
    found = source_of(source)
    with run_bars() as progress:
        run = api.baseline(found, progress=progress, **options)
    conclude([run], as_json)


@wordlab.command()
@click.argument("run")
@json_flag
def resume(run: str, as_json: bool) -> None:
    """Go on with a run that stopped early."""
    with run_bars() as progress:
        resumed = api.resume(run, progress=progress)
    conclude([resumed], as_json)


@wordlab.command("import")
@click.argument("file")
@json_flag
def import_vectors(file: str, as_json: bool) -> None:
    """Store a vector file, or `glove`, as a run."""
    download_if_named(file if file == "glove" else None)
    conclude([api.import_vectors(file)], as_json)


def conclude(runs: list[Run], as_json: bool, as_list: bool = False) -> None:
    """Print runs that have just ended, and fail if any did not finish."""
    if as_json:
        print_json([run.to_dict() for run in runs] if as_list else runs[0].to_dict())
    else:
        print_runs(runs)
        if topics := runs[0].topics:
            print_table(["Topic", "Top words"], ((i, " ".join(words)) for i, words in enumerate(topics, 1)))
    for run in runs:
        if run.status == "done" and run.message:
            say(run.message, aside=True)
    if failures := [f"Run {run.id} ({run.title}) {run.status}. {run.message}" for run in runs if run.status != "done"]:
        raise WordlabError("\n".join(failures))


@wordlab.command()
@json_flag
def runs(as_json: bool) -> None:
    """List the stored runs."""
    stored, problems = Store.default().scan()
    if as_json:
        print_json([run.to_dict() for run in stored])
    elif stored:
        print_runs(stored)
    else:
        say("No runs yet. Try: wordlab train kingdom")
    for problem in problems.values():
        say(problem, aside=True)


@wordlab.command()
@click.argument("run", nargs=-1, required=True)
@json_flag
def delete(run: tuple[str, ...], as_json: bool) -> None:
    """Delete runs, and corpora that no other run needs."""
    ids = list(dict.fromkeys(map(Store.default().resolve, run)))
    api.delete(*ids)
    print_json({"deleted": ids}) if as_json else say(f"Deleted {', '.join(ids)}.")


@wordlab.command()
@click.argument("run")
@click.argument("word")
@click.option("--top", type=click.IntRange(1), default=10, help="How many to list.")
@json_flag
def neighbours(run: str, word: str, top: int, as_json: bool) -> None:
    """List the words nearest to a word."""
    found = api.get(run).vectors.neighbours(word, top)
    if as_json:
        return print_json([neighbour._asdict() for neighbour in found])
    print_table(["Word", "Similarity"], ((word, f"{similarity:.3f}") for word, similarity in found), ["Similarity"])


@wordlab.command()
@click.argument("run")
@click.argument("file")
@click.option("--format", type=click.Choice(list(FORMATS)), help="Taken from the extension unless given.")
@json_flag
def export(run: str, file: str, format: str | None, as_json: bool) -> None:
    """Write a run's vectors for another tool."""
    written = list(map(str, api.export(run, file, format)))
    print_json({"files": written}) if as_json else say(f"Wrote {' and '.join(written)}.")


@wordlab.command()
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


@wordlab.command()
@click.argument("run", nargs=-1, required=True)
@click.option("--html", metavar="FILE", help="Also write a report that opens offline.")
@json_flag
def compare(run: tuple[str, ...], html: str | None, as_json: bool) -> None:
    """Say whether runs differ by more than noise."""
    found = api.compare(run, html=html)
    if as_json:
        return print_json(found.to_dict())
    for pair in found.pairs:
        say(f"{pair.verdict.capitalize()}. {pair.sentence}")
        changed = ", ".join(row["word"] for row in pair.changed(8))
        say(f"  On {len(pair.near.shared):,} shared words. Most changed: {changed}")
    if html:
        say(f"Wrote {html}.")
