"""A run is cut into legs, and the learning rate falls in a straight line across them."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np

from backends.settings import Settings
from backends.table import BACKENDS
from corpora.corpus import Corpus

LEGS = 50
LEG_SECONDS = 2
LONGEST_LEG = 4_000_000  # words, which bounds the sampler's memory
FINAL_SHARE = 0.004  # of the first rate; gensim's 0.025 to 0.0001


@dataclass(frozen=True)
class Leg:
    start: int  # sentence numbers, counting on through the epochs
    stop: int
    first_rate: float
    last_rate: float
    seed: int

    def rate(self, done: Any) -> Any:
        """The rate when this share of the leg is done; for a number or an array."""
        return self.first_rate + (self.last_rate - self.first_rate) * done


def legs(corpus: Corpus, settings: Settings) -> list[Leg]:
    total = len(corpus.ids) * settings.epochs
    longest = min(LONGEST_LEG, LEG_SECONDS * pace(corpus, settings))
    count = LEGS * ceil(total / LEGS / longest)  # a multiple, so that all back ends' curves share fifty points
    stops = cuts(corpus, 0, corpus.sentences * settings.epochs, count)
    rates = [settings.lr * (1 - (1 - FINAL_SHARE) * corpus.tokens_before(stop) / total) for stop in stops]
    seeds = np.random.SeedSequence(settings.seed).generate_state(count).tolist()
    return [Leg(*span, *rate, seed) for span, rate, seed in zip(pairwise(stops), pairwise(rates), seeds, strict=False)]


def cuts(corpus: Corpus, start: int, stop: int, parts: int) -> list[int]:
    """Sentence numbers that cut a stretch into parts with about as many tokens each; fewer, if it is short."""
    first, last = corpus.tokens_before(start), corpus.tokens_before(stop)
    return sorted({corpus.sentence_at(first + (last - first) * i // parts) for i in range(parts + 1)})


def pace(corpus: Corpus, settings: Settings) -> float:
    """A rough guess at words a second. It depends on nothing measured, so a resumed run has the same legs."""
    if settings.device == "cuda" and settings.objective == "negative" and settings.optimizer == "sgd":
        return LONGEST_LEG
    outputs = {"negative": 1 + settings.negative, "hierarchical": 24, "softmax": 6 + len(corpus.words) / 12}
    work = (settings.dim + 50) / 150 * (settings.window + 5) / 10 * outputs[settings.objective] / 6
    return (
        BACKENDS[settings.backend].pace * min(settings.threads, 4) / work / (4 if settings.optimizer == "adam" else 1)
    )
