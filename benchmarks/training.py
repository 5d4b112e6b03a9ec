"""Training speed beside stock gensim, which counts only at equal quality."""

import json
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import wordlab
from backends.settings import Settings
from backends.tiles.tree import Tree
from backends.trainer import Weights
from benchmarks.measure import Bench, Outcome, command, python, show, spread
from corpora.corpus import Corpus
from wordlab.referee import Probe
from wordlab.studies.evaluation import evaluate, standard_questions

TEXT = {"tokens": "whitespace", "sentences": "lines"}  # as gensim reads it
OTHER_SETTINGS: dict[str, dict[str, Any]] = {  # one epoch each, except where three are quick too
    "cbow": {"architecture": "cbow", "lr": 0.05, "epochs": 3},
    "hierarchical": {"objective": "hierarchical"},
    "dim32": {"dim": 32},
    "dim300": {"dim": 300},
    "window10": {"window": 10},
    "negative15": {"negative": 15},
    "one-thread": {"threads": 1},
}


class Result(NamedTuple):
    speed: float
    seconds: float  # from the file to saved vectors
    gigabytes: float
    loss: float
    wordsim: float
    analogies: float


def quality(corpus: Corpus, settings: Settings, weights: Weights, tree: Tree | None = None) -> tuple[float, ...]:
    wordsim, _, analogies = standard_questions()
    scores = evaluate([wordlab.Vectors(corpus.words, weights.input)], [wordsim, analogies], most_words=30_000)[0]
    return Probe(corpus, settings, 100_000, tree).loss(weights), *(score.score or 0 for score in scores)


def run_stock(text: Path, mode: str, settings: Settings, output: Path) -> Outcome:
    tree = settings.objective == "hierarchical"
    options = {
        "sg": settings.architecture == "skipgram", "hs": tree, "negative": 0 if tree else settings.negative,
        "vector_size": settings.dim, "window": settings.window, "alpha": settings.lr, "epochs": settings.epochs,
        "workers": settings.threads, "seed": settings.seed,
    }  # fmt: skip
    return python(Path(__file__).with_name("stock_gensim.py"), text, mode, output, json.dumps(options))


def faster_mode(bench: Bench, settings: Settings) -> str:
    """Of gensim's two ways to take its input, tried on the start of the corpus."""
    sample = bench.scratch / "sample.txt"
    with bench.corpus.open("rb") as text:
        sample.write_bytes(b"".join(islice(text, 20_000)))
    trial = replace(settings, epochs=1)
    return max(
        ("file", "list"),
        key=lambda mode: run_stock(sample, mode, trial, bench.scratch / "trial").json["words_per_second"],
    )


def stock(bench: Bench, corpus: Corpus, settings: Settings, mode: str) -> Result:
    outcome = run_stock(bench.corpus, mode, settings, bench.scratch / "stock")
    with np.load(bench.scratch / "stock.npz") as saved:
        rows = wordlab.Vectors(saved["words"].tolist(), saved["input"]).rows(corpus.words)
        tree = Tree(saved["nodes"][rows], saved["labels"][rows]) if "nodes" in saved else None
        weights = Weights(saved["input"][rows], saved["output"] if tree else saved["output"][rows])
    seconds = outcome.seconds - outcome.json["uncounted"]
    return Result(
        outcome.json["words_per_second"], seconds, outcome.gigabytes, *quality(corpus, settings, weights, tree)
    )


def ours(bench: Bench, corpus: Corpus, settings: Settings) -> Result:
    trained = command("train", bench.corpus, "--json", **TEXT, **vars(settings))
    run = wordlab.get(trained.json[0]["id"])
    seconds = trained.seconds + command("export", run.id, bench.scratch / "ours.bin").seconds
    weights = Weights(run.array("input"), run.array("output"))
    result = Result(run.words_per_second, seconds, trained.gigabytes, *quality(corpus, settings, weights))
    shutil.rmtree(run.folder)
    return result


def race(bench: Bench, settings: Settings, backends: list[str], from_file: str = "") -> None:
    """The peer and each back end in turn, with a new seed each round. `from_file` starts from an empty store."""
    bench.new_store()
    corpus, mode = wordlab.corpus(bench.corpus, **TEXT), faster_mode(bench, settings)
    peer: list[Result] = []
    results: dict[str, list[Result]] = {backend: [] for backend in backends}
    for seed in range(1, bench.repeats + 1):
        peer.append(stock(bench, corpus, replace(settings, seed=seed), mode))
        for backend in backends:
            if backend == from_file:
                bench.new_store()
            results[backend].append(ours(bench, corpus, replace(settings, backend=backend, seed=seed)))
    reference = Result(*np.median(peer, axis=0))
    for name, rounds in {f"stock gensim, {mode} mode": peer, **results}.items():
        typical = Result(*np.median(rounds, axis=0))
        show(
            name,
            spread((a.speed / b.speed for a, b in zip(rounds, peer, strict=True)), "x"),
            f"{typical.speed / 1e6:.2f}M words/s",
            f"{max(each.gigabytes for each in rounds):.2f} GB",
            describe(typical, reference),
        )
    if from_file:
        ratios = (b.seconds / a.seconds for a, b in zip(results[from_file], peer, strict=True))
        show("file to saved vectors", spread(ratios, "x"), spread((each.seconds for each in results[from_file]), " s"))


def describe(result: Result, peer: Result) -> str:
    equal = (
        result.loss <= 1.01 * peer.loss
        and result.wordsim >= peer.wordsim - 0.02
        and result.analogies >= peer.analogies - 0.015
    )
    scores = f"loss {result.loss:.3f}, WordSim-353 {result.wordsim:.3f}, analogies {result.analogies:.1%}"
    return scores + ("" if equal else "; NOT equal quality")


def main_setting(bench: Bench) -> None:
    race(bench, Settings(epochs=3, threads=bench.threads), ["numba", "numpy", "torch", "gensim"], from_file="numba")


def other_setting(change: dict[str, Any], bench: Bench) -> None:
    race(bench, replace(Settings(epochs=1, threads=bench.threads), **change), ["numba", "numpy", "torch"])
