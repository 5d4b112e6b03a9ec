"""Training speed beside stock gensim, in a fraction of the time that races take.

python -m benchmarks.in_turns CORPUS MODEL TURNS THREADS prints the figures. A run is cut into equal parts, and gensim
and each back end train every part in turn, so that they meet the same state of the machine.
"""

import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

import wordlab
from backends.schedule import Leg, legs
from backends.settings import Settings
from backends.threads import slices
from backends.tiles.tree import Tree
from backends.trainer import Weights, trainer_class
from benchmarks.measure import Bench, python, show, spread
from benchmarks.training import MODELS, RIVALS, TEXT, USUAL, Quality, describe, quality, stock_options
from corpora.encoded.corpus import Corpus


class Stock:
    """gensim in its file mode, which reads and looks up the words without Python."""

    def __init__(self, corpus: Corpus, settings: Settings, scratch: Path) -> None:
        self.corpus, self.path = corpus, scratch / "part.txt"
        self.model = Word2Vec(**stock_options(settings), sorted_vocab=0)
        self.model.build_vocab_from_freq(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))

    def write(self, part: list[Leg]) -> None:
        sentences = (self.corpus.sentence(n % self.corpus.sentences) for n in range(part[0].start, part[-1].stop))
        self.path.write_text("".join(" ".join(sentence) + "\n" for sentence in sentences), "utf-8")

    def train(self, part: list[Leg]) -> None:
        words = sum(leg.tokens(self.corpus) for leg in part)
        rates = {"start_alpha": part[0].first_rate, "end_alpha": part[-1].last_rate}
        self.model.train(corpus_file=str(self.path), total_words=words, epochs=1, **rates)

    def quality(self, settings: Settings) -> Quality:
        model, vectors = self.model, self.model.wv
        if not model.hs:
            return quality(self.corpus, settings, Weights(vectors.vectors, model.syn1neg))
        points, codes = vectors.expandos["point"], vectors.expandos["code"]
        nodes, labels = np.full((2, len(points), max(map(len, points))), -1)
        for word, (point, code) in enumerate(zip(points, codes, strict=True)):
            nodes[word, : len(point)], labels[word, : len(code)] = point, 1 - code
        return quality(self.corpus, settings, Weights(vectors.vectors, model.syn1), Tree(nodes, labels))


def take_turns(path: str, model: str, turns: int, threads: int, scratch: Path) -> None:
    corpus, settings = wordlab.corpus(path, **TEXT), replace(USUAL, **MODELS[model], threads=threads)
    peer, start = Stock(corpus, settings, scratch), Weights.starting(len(corpus.words), settings)
    trainers = {name: trainer_class(name)(corpus, replace(settings, backend=name), start) for name in RIVALS}
    plan, seconds = legs(corpus, settings), defaultdict(list)
    for part in (plan[each] for each in slices(len(plan), turns)):
        peer.write(part)
        began = time.perf_counter()
        peer.train(part)
        seconds["stock gensim"].append(time.perf_counter() - began)
        for name, trainer in trainers.items():
            began = time.perf_counter()
            for leg in part:
                trainer.train(leg)
            seconds[name].append(time.perf_counter() - began)

    scores = {name: quality(corpus, settings, trainer.weights()) for name, trainer in trainers.items()}
    scores["stock gensim"] = peer.quality(settings)
    for name, taken in seconds.items():
        speed = f"{len(corpus.ids) * settings.epochs / sum(taken) / 1e6:.2f}M words/s"
        ratios = spread(np.divide(seconds["stock gensim"], taken), "x")
        show(f"{model}, {name}", ratios, speed, describe(scores[name], [scores["stock gensim"]]))


def measure(bench: Bench) -> None:
    """In new processes, since the libraries read --avx2 when they are imported."""
    bench.new_store()
    for model in MODELS:
        print(python("-m", __name__, bench.corpus, model, bench.repeats, bench.threads).output, end="")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        take_turns(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]), Path(folder))
