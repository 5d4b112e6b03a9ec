"""Senses, search by meaning, and the transformer as a run. The models must have been downloaded.

python -m benchmarks.passages senses TABLE [--model M]   TABLE is a CSV of word, sense and text, as from CoarseWSD-20
python -m benchmarks.passages lee [--model M]            against people's ratings of gensim's 50 Lee documents
python -m benchmarks.passages query CORPUS [--model M]   on 100,000 passages of a large text
python -m benchmarks.passages start TEXT [--pairs FILE]  the transformer's cost and score, and starting from it
"""

import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import click
import numpy as np
import pandas as pd
from scipy.stats import pearsonr
from sklearn.metrics import adjusted_rand_score

import wordlab
from benchmarks.measure import Bench, command, show
from corpora.builtin.presets import gensim_file

USES, PASSAGES, PASSAGE_WORDS = 120, 100_000, 20
A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group()
@click.pass_context
def main(context: click.Context) -> None:
    Bench(Path(), Path(context.with_resource(tempfile.TemporaryDirectory())), 1, 1).new_store()


def run_on(texts: list[str], model: str | None, seed: int = 1) -> wordlab.Run:
    if model:  # with few words of its own, since only its model is needed
        return wordlab.baseline(texts, "transformer", model=model, min_count=15)
    return wordlab.train(texts, threads=1, seed=seed)[0]


def cpu_seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.process_time()
    work(*arguments, **options)
    return time.process_time() - began


def keeping(table: pd.DataFrame, kept: pd.Series) -> list[str]:
    """The texts. Each word stays once in each of its `kept` rows, and everywhere else it becomes another word."""
    pattern = re.compile(rf"\b({'|'.join(set(table['word']))})\b")
    others = table["text"].str.replace(pattern, r"\1x", regex=True)
    return [
        re.sub(rf"(?<!\S){word}x(?!\S)", word, text, count=1) if stays else text
        for word, text, stays in zip(table["word"], others, kept, strict=True)
    ]


@main.command()
@click.argument("path", type=A_FILE)
@click.option("--model")
@click.option("--seed", default=1)
def senses(path: Path, model: str | None, seed: int) -> None:
    """The method was tuned on the first, third, fifth... of the words."""
    table = pd.read_csv(path).drop_duplicates("text").sample(frac=1, random_state=seed)
    words, rank = sorted(set(table["word"])), table.groupby("sense").cumcount()
    each = table.groupby("word")["sense"].transform(lambda own: min(USES // own.nunique(), own.value_counts().min()))
    texts = keeping(table, rank < each)
    run, sense_of, scores = run_on(texts, model, seed), dict(zip(texts, table["sense"], strict=True)), []
    for word in words:
        uses = (found := wordlab.senses(run, word)).uses
        scores.append(adjusted_rand_score([sense_of[use.text] for use in uses], [use.group for use in uses]))
        show(word, f"{len(found.groups)} groups", f"adjusted Rand index {scores[-1]:.2f}")
    halves = f"tuned on {np.mean(scores[::2]):.3f}", f"others {np.mean(scores[1::2]):.3f}"
    show("mean", f"{np.mean(scores):.3f}", *halves)
    show("CPU time for a common word", f"{cpu_seconds(wordlab.senses, run, 'water'):.2f} s")

    commonest = table.groupby("word")["sense"].transform(lambda own: own.mode()[0])
    run = run_on(keeping(table, (table["sense"] == commonest) & (rank < USES)), model, seed)
    alone = [word for word in words if len(wordlab.senses(run, word).groups) == 1]
    show("one kind, with only the commonest sense", f"{len(alone)} of {len(words)}", " ".join(alone))


@main.command()
@click.option("--model", "models", multiple=True)
def lee(models: tuple[str, ...]) -> None:
    """Each rated document is a query. They stand among the 300 background documents, on which word2vec trains too."""
    rated, background = (
        [" ".join(line.split()) for line in gensim_file(name).read_text("latin-1").splitlines()]
        for name in ("lee.cor", "lee_background.cor")
    )
    texts, pairs = rated + background, np.triu_indices(len(rated), 1)
    ratings, own = np.loadtxt(gensim_file("similarities0-1.txt"))[pairs], run_on(rated + background, None)
    methods = {"TF-IDF": (own, True), "word2vec": (own, False)} | {
        each: (run_on(texts, each), False) for each in models
    }
    for name, (run, tfidf) in methods.items():
        found = [{hit.text: hit.score for hit in wordlab.search(run, text, len(texts), tfidf=tfidf)} for text in rated]
        scores = np.array([[hits.get(text, 0) for text in rated] for hits in found])
        show(name, f"Pearson's r {pearsonr(scores[pairs], ratings).statistic:.3f}")


@main.command()
@click.argument("corpus", type=A_FILE)
@click.option("--model")
def query(corpus: Path, model: str | None) -> None:
    with corpus.open(encoding="utf-8") as file:
        words = re.findall("[a-z]+", file.read(10 * PASSAGES * PASSAGE_WORDS))[: PASSAGES * PASSAGE_WORDS]
    texts = [" ".join(words[start : start + PASSAGE_WORDS]) for start in range(0, len(words), PASSAGE_WORDS)]
    run = run_on(texts, model) if model else wordlab.train(texts, epochs=1, dim=100, backend="gensim")[0]
    show(f"CPU time to index {len(texts):,} passages", f"{cpu_seconds(wordlab.search, run, 'the war'):.1f} s")
    for name, tfidf in ("vectors", False), ("TF-IDF", True):
        seconds = median(cpu_seconds(wordlab.search, run, text, tfidf=tfidf) for text in texts[:9])
        show(f"CPU time for a query by {name}", f"{seconds:.3f} s")


@main.command()
@click.argument("text", type=A_FILE)
@click.option("--pairs", type=A_FILE, default=gensim_file("wordsim353.tsv"))
@click.option("--seeds", default=3, help="Of training from scratch and from the transformer. 0 leaves that out.")
def start(text: Path, pairs: Path, seeds: int) -> None:
    made = command("baseline", text, method="transformer", json=True)
    show("the transformer's run", f"{made.seconds:.0f} s", f"{made.gigabytes:.2f} GB")
    groups = {"transformer": [wordlab.get(made.json["id"])]}
    if seeds:
        groups["from scratch"] = wordlab.train(text, seeds=seeds, threads=1)
        groups["from the transformer"] = wordlab.train(text, seeds=seeds, threads=1, start=made.json["id"])
    for name, runs in groups.items():
        scores = [wordlab.evaluate(run, pairs=pairs)[0] for run in runs]
        show(name, *(score.text() for score in scores), scores[0].coverage())


if __name__ == "__main__":
    main()
