"""python -m benchmarks CORPUS: print every speed figure, as a median with its range."""

import tempfile
from functools import partial
from pathlib import Path

import click

from benchmarks import data, gpu, pages, training
from benchmarks.measure import Bench
from wordlab.training.environment import environment

SECTIONS = {
    "training": training.main_setting,
    **{name: partial(training.other_setting, change) for name, change in training.OTHER_SETTINGS.items()},
    "gpu": gpu.measure,
    "reading": data.reading,
    "vectors": data.vectors,
    "commands": data.commands,
    "pages": pages.measure,
}


@click.command()
@click.argument("corpus", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(list(SECTIONS)), multiple=True, help="Run just these sections.")
@click.option("--repeats", default=3, show_default=True)
@click.option("--threads", default=2, show_default=True)
def main(corpus: Path, only: tuple[str, ...], repeats: int, threads: int) -> None:
    """CORPUS is a large, uncompressed, lower-case English text without punctuation, such as text8."""
    print(environment())
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(corpus.resolve(), Path(scratch), repeats, threads)
        for name in only or SECTIONS:
            print(f"\n{name}", flush=True)
            SECTIONS[name](bench)


main()
