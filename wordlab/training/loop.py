"""The one training loop. It knows nothing of the store, so it runs the same in a worker, on a cluster and in a test."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import isfinite

import numpy as np

from backends.ngrams import Ngrams
from backends.schedule import Leg, legs
from backends.settings import Settings
from backends.threads import Threads
from backends.trainer import Weights
from corpora.encoded.corpus import Corpus
from corpora.language import Message
from corpora.sources import preset_name, preset_of
from corpora.wording import paragraph
from wordlab.referee import Probe
from wordlab.storage.manifest import Status
from wordlab.training.messages import Divergence
from wordlab.training.rounds import RoundTrainer
from wordlab.training.snapshots import EXACT_WORDS, SNAPSHOT_TIMES, rare_rows, rare_snapshot
from wordlab.training.start import Start, rescaled

BLOWN_UP, NO_BETTER = 3.0, 1.05  # times the starting loss: at any time, and at the end


@dataclass
class State:
    """How far a run has come. It is all that a checkpoint holds."""

    weights: Weights
    snapshot_rows: np.ndarray
    snapshots: list[np.ndarray] = field(default_factory=list)  # each [input and output, rows, dim]
    plan: list[Leg] = field(default_factory=list)  # the legs that are still to come
    rare_snapshots: list[np.ndarray] = field(default_factory=list)  # of the other rows, quantised
    curve: list[dict[str, float]] = field(default_factory=list)  # a point at the start and after each leg
    seconds: dict[str, float] = field(default_factory=lambda: {"prepare": 0.0, "train": 0.0, "score": 0.0})
    total_words: int = 0
    status: Status = Status.RUNNING
    message: Message = field(default_factory=Message)
    kernel: str = ""  # which code did the arithmetic, where a back end has a choice
    threads: int = 1  # the most that trained, of those asked for
    ngrams: Ngrams | None = None  # when a run with subwords has ended

    @classmethod
    def starting(cls, corpus: Corpus, settings: Settings, start: Start | None = None) -> "State":
        preset = set(preset_of(preset_name(corpus)).map_words)
        rows = [i for i, word in enumerate(corpus.words) if i < EXACT_WORDS or word in preset]
        weights = Weights.starting(len(corpus.words), settings)
        return cls(start.put_into(weights) if start else weights, np.array(rows))

    @contextmanager
    def clock(self, name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.seconds[name] += time.perf_counter() - began


def train(
    corpus: Corpus, settings: Settings, state: State | None = None, start: Start | None = None
) -> Iterator[State]:
    """Yields the state at the start and after each leg, until it is done or has diverged. Stop early to cancel."""
    state = state or State.starting(corpus, settings, start)
    with state.clock("prepare"):
        probes = {}
        if settings.holdout:
            corpus, kept_back = corpus.hold_out(settings.holdout)
            probes["holdout"] = Probe(kept_back, settings)
        probes["loss"] = Probe(corpus, settings)  # of the whole text, so that the curves of resamples compare
        if settings.resample:
            corpus = corpus.resampled(settings.seed)
        trainer = RoundTrainer(corpus, settings, state.weights, start)
    state.kernel = getattr(trainer.backend, "kernel", "")
    state.threads = getattr(trainer.backend, "most_threads", settings.threads)
    state.total_words = len(corpus.ids) * settings.epochs
    if not state.plan:  # a new run, or a checkpoint that says only how many words are done
        words_done = int(state.curve[-1]["words"]) if state.curve else 0
        state.plan = legs(corpus, settings, start=corpus.sentence_at(words_done))

    if not state.curve:
        score(state, trainer, probes, words_done=0)
        yield state
    while state.status == Status.RUNNING:
        leg = state.plan.pop(0)
        with state.clock("train"):
            trainer.train(leg)
        losses = score(state, trainer, probes, corpus.tokens_before(leg.stop))
        if not state.plan:
            conclude(state, trainer, start)
        if symptom := divergence(state, losses, probes["loss"].chance if start else 0):
            state.weights, state.status = state.weights.in_memory(), Status.DIVERGED
            state.message = paragraph(symptom, advice(corpus, settings))
        yield state


def conclude(state: State, trainer: RoundTrainer, start: Start | None) -> None:
    state.weights, state.status = replace(state.weights.in_memory(), pieces=None), Status.DONE
    state.ngrams = trainer.subwords.ngrams() if trainer.subwords else None
    if start:  # back to the lengths that its vectors came in
        state.weights = Weights(*rescaled(state.weights.input, state.weights.output, 1 / start.scale))
        state.snapshots = [np.stack(rescaled(inputs, outputs, 1 / start.scale)) for inputs, outputs in state.snapshots]
        if state.ngrams:
            state.ngrams = replace(state.ngrams, matrix=state.ngrams.matrix / start.scale)


def score(state: State, trainer: RoundTrainer, probes: dict[str, Probe], words_done: int) -> dict[str, float]:
    """Add a point to the curve, and any snapshots that are due. Returns the losses, which may not be finite."""
    with state.clock("score"):
        state.weights = weights = trainer.weights()
        losses = {name: probe.loss(weights) for name, probe in probes.items()}
        due = sum(int(share * state.total_words) <= words_done for share in SNAPSHOT_TIMES)
        while len(state.snapshots) < due:
            take_snapshot(state, trainer, probes["loss"].threads)
    if all(map(isfinite, losses.values())):
        state.curve.append({"words": words_done, "seconds": state.seconds["train"], **losses})
    return losses


def take_snapshot(state: State, trainer: RoundTrainer, threads: Threads) -> None:
    weights, rare = state.weights, rare_rows(len(trainer.corpus.words), state.snapshot_rows)
    if len(rare) and len(state.rare_snapshots) == len(state.snapshots):  # an earlier Wordlab's checkpoint has none
        scale = trainer.start.scale if trainer.start else 1
        state.rare_snapshots.append(rare_snapshot(weights, rare, scale, threads))
    state.snapshots.append(np.stack([weights.input[state.snapshot_rows], weights.output[state.snapshot_rows]]))


def divergence(state: State, losses: dict[str, float], harmless: float) -> str:
    """What the loss did, if the run has diverged. One that started below `harmless` may rise as far as that."""
    ended = not state.plan
    if not all(map(isfinite, losses.values())) or (ended and not np.isfinite(state.weights.input).all()):
        return Divergence.OVERFLOWED()
    first, now = state.curve[0]["loss"], losses["loss"]
    if now > max(first, harmless) * (NO_BETTER if ended else BLOWN_UP):
        return Divergence.ROSE(first=first, now=now)
    return ""


def advice(corpus: Corpus, settings: Settings) -> str:
    model = {name: getattr(settings, name) for name in ("backend", "architecture", "objective", "optimizer")}
    lower = min(Settings.suited(corpus, **model).lr, settings.lr / 2)
    return Divergence.ADVICE(lr=settings.lr, lower=lower)
