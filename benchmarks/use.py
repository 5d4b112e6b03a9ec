"""Embedding many texts, and scoring a task, each against the plain way to do it."""

from itertools import islice

import numpy as np
import pandas as pd

import wordlab
from benchmarks.measure import Bench, command, show, spread, timed
from wordlab import api

TEXTS, WORDS_IN_A_TEXT = 100_000, 20
TASK_TEXTS = 10_000  # about as many as the Stanford Sentiment Treebank has


def measure(bench: Bench) -> None:
    bench.new_store()
    with bench.corpus.open(encoding="utf-8") as file:
        words = iter(file.read(10 * TEXTS * WORDS_IN_A_TEXT).split())
    texts = [" ".join(islice(words, WORDS_IN_A_TEXT)) for _ in range(TEXTS)]
    (run,) = wordlab.train(texts, dim=100, epochs=1)
    keyed = run.vectors.to_gensim()

    def with_wordlab() -> None:
        api.close_files()  # so that no word has been cut before
        run.embed(texts)

    def with_gensim() -> None:
        np.array([keyed.get_mean_vector(text.lower().split() or [""], pre_normalize=False) for text in texts])

    ours, theirs = ([timed(way) for _ in range(bench.repeats)] for way in (with_wordlab, with_gensim))
    ratios = [other / own for own, other in zip(ours, theirs, strict=True)]
    show(f"Embedding {TEXTS:,} texts", spread(ours, " s"), f"{spread(ratios, 'x')} as fast as split() and gensim")

    table = bench.scratch / "labelled.csv"
    halves = np.arange(TASK_TEXTS) >= TASK_TEXTS / 2
    pd.DataFrame({"text": texts[:TASK_TEXTS], "later": halves}).to_csv(table, index=False)
    outcomes = [command("evaluate", run.id, labels=table, label_column="later") for _ in range(bench.repeats)]
    show(f"wordlab evaluate on {TASK_TEXTS:,} labelled texts", spread((each.seconds for each in outcomes), " s"))
