"""The one training loop. It knows nothing of the store, so it runs the same in a worker, on a cluster and in a test."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import isfinite

import numpy as np

from backends.schedule import legs
from backends.settings import Settings
from backends.trainer import Weights, trainer_class
from corpora.corpus import Corpus
from corpora.sources import preset_name, preset_of
from wordlab.referee import Probe

SNAPSHOT_WORDS = 300
SNAPSHOT_TIMES = (0, 0.02, 0.04, 0.1, 0.2, 0.4, 0.7)  # shares of the run; most movement is early
BLOWN_UP, NO_BETTER = 3.0, 1.05  # times the starting loss: at any time, and at the end


@dataclass
class State:
    """How far a run has come. It is all that a checkpoint holds."""

    weights: Weights
    snapshot_rows: np.ndarray
    snapshots: list[np.ndarray] = field(default_factory=list)  # each [input and output, rows, dim]
    curve: list[dict[str, float]] = field(default_factory=list)  # a point at the start and after each leg
    seconds: dict[str, float] = field(default_factory=lambda: {"prepare": 0.0, "train": 0.0, "score": 0.0})
    total_words: int = 0
    status: str = "running"
    message: str = ""
    kernel: str = ""  # which code did the arithmetic, where a back end has a choice

    @classmethod
    def starting(cls, corpus: Corpus, settings: Settings) -> "State":
        preset = set(preset_of(preset_name(corpus)).map_words)
        rows = [i for i, word in enumerate(corpus.words) if i < SNAPSHOT_WORDS or word in preset]
        return cls(Weights.starting(len(corpus.words), settings), np.array(rows))

    @contextmanager
    def clock(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds[name] += time.perf_counter() - began


def train(corpus: Corpus, settings: Settings, state: State | None = None) -> Iterator[State]:
    """Yields the state at the start and after each leg, until it is done or has diverged. Stop early to cancel."""
    state = state or State.starting(corpus, settings)
    with state.clock("prepare"):
        probes = {}
        if settings.holdout:
            corpus, kept_back = corpus.hold_out(settings.holdout)
            probes["holdout"] = Probe(kept_back, settings)
        probes["loss"] = Probe(corpus, settings)
        trainer = trainer_class(settings.backend)(corpus, settings, state.weights)
        plan = legs(corpus, settings)
    state.total_words = len(corpus.ids) * settings.epochs

    for number in range(len(state.curve), len(plan) + 1):
        if number:
            with state.clock("train"):
                trainer.train(plan[number - 1])
        with state.clock("score"):
            state.weights = weights = trainer.weights()
            losses = {name: probe.loss(weights) for name, probe in probes.items()}
            while len(state.snapshots) < np.searchsorted(SNAPSHOT_TIMES, number / len(plan), side="right"):
                state.snapshots.append(
                    np.stack([weights.input[state.snapshot_rows], weights.output[state.snapshot_rows]])
                )
        if finite := all(map(isfinite, losses.values())):
            words = corpus.tokens_before(plan[number - 1].stop) if number else 0
            state.curve.append({"words": words, "seconds": state.seconds["train"], **losses})

        first, last = state.curve[0]["loss"], number == len(plan)
        finite = finite and (not last or bool(np.isfinite(weights.input).all()))
        if not finite or losses["loss"] > first * (NO_BETTER if last else BLOWN_UP):
            reached = f"rose from {first:.3g} to {losses['loss']:.3g}" if finite else "overflowed"
            advice = Settings.suited(corpus, architecture=settings.architecture, optimizer=settings.optimizer).lr
            state.status = "diverged"
            state.message = (
                f"The loss {reached}: steps at a learning rate of {settings.lr:g} overshoot. "
                f"Try {min(advice, settings.lr / 2):g}."
            )
        elif last:
            state.status = "done"
        yield state
        if state.status != "running":
            return
