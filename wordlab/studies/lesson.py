"""The plain reference, run on a few sentences in two dimensions, so that every number can be shown."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from backends import reference
from backends.tiles.sampler import noise_chance
from corpora.corpus import Corpus
from corpora.errors import WordlabError

RATE, WINDOW, NEGATIVES = 0.1, 1, 2
MOST_WORDS = 40


@dataclass(frozen=True)
class Step:
    """The step that is about to be taken."""

    sentence: list[str]
    centre: int  # places in the sentence
    context: list[int]
    window: reference.Window


class Lesson:
    def __init__(self, corpus: Corpus, architecture: str, objective: str) -> None:
        corpus.check_trainable()
        if len(corpus.words) > MOST_WORDS:
            raise WordlabError(
                f"That text has {len(corpus.words):,} distinct words. Use up to {MOST_WORDS}, so all can be shown."
            )
        self.corpus, self.architecture, self.objective = corpus, architecture, objective
        sentences = [corpus.sentence(number) for number in range(corpus.sentences)]
        self.places = [(words, at) for words in sentences if len(words) > 1 for at in range(len(words))]
        # Two decimals, so that the first step can be followed with a pencil. Outputs too, or nothing would move yet.
        self.weights = np.random.default_rng(1).uniform(-0.8, 0.8, (2 * len(corpus.words), 2)).round(2)
        self.inputs, self.outputs = np.split(self.weights, 2)
        self.before = self.inputs.copy()
        self.steps = 0
        self.losses = {0: self.mean_loss()}  # by the number of steps taken
        self.descent = reference.sgd(self.cost_and_gradient, self.weights, RATE)

    @property
    def rate(self) -> float:
        return reference.halved(RATE, self.steps)

    def upcoming(self) -> Step:
        return self.step(self.steps)

    def mean_loss(self) -> float:
        """Over every window of the text. One window's loss says more about that window than about progress."""
        return float(np.mean([self.step(number).window.cost for number in range(len(self.places))]))

    def step(self, number: int) -> Step:
        words, at = self.places[number % len(self.places)]
        context = [i for i in range(max(0, at - WINDOW), min(len(words), at + WINDOW + 1)) if i != at]
        rng = np.random.default_rng(number)

        def negative_sampling(hidden: np.ndarray, target: int, outputs: np.ndarray) -> reference.Pair:
            chance = noise_chance(self.corpus.counts * (np.arange(len(outputs)) != target))
            return reference.negative_sampling(
                hidden, target, outputs, rng.choice(len(outputs), NEGATIVES, p=chance).tolist()
            )

        ids = [self.corpus.words.index(word) for word in words]
        model = reference.cbow if self.architecture == "cbow" else reference.skipgram
        objective = reference.softmax if self.objective == "softmax" else negative_sampling
        return Step(words, at, context, model(ids[at], [ids[i] for i in context], self.inputs, self.outputs, objective))

    def advance(self, steps: int) -> None:
        self.before = self.inputs.copy()
        for _ in islice(self.descent, steps):
            self.steps += 1
        self.losses[self.steps] = self.mean_loss()

    def cost_and_gradient(self, _: np.ndarray) -> tuple[float, list[int], list[np.ndarray]]:
        window = self.upcoming().window
        both = window.input_gradient + [(len(self.inputs) + row, vector) for row, vector in window.output_gradient]
        return window.cost, [row for row, _ in both], [vector for _, vector in both]

    def predictions(self, window: reference.Window) -> list[tuple[str, float, int, np.ndarray]]:
        """Each word that is scored: its probability, the truth and its output vector. Softmax lists a word once."""
        rows = [row for pair in window.pairs for row in pair.predictions]
        if self.objective == "softmax":
            truths = np.bincount([word for word, _, _ in rows], [truth for _, _, truth in rows])
            rows = [(word, p, int(truths[word])) for word, p, _ in window.pairs[0].predictions]
        return [(self.corpus.words[word], p, truth, self.outputs[word]) for word, p, truth in rows]

    def moves(self, window: reference.Window) -> list[tuple[str, np.ndarray, np.ndarray, np.ndarray]]:
        """Each input word of the window: its vector, its gradient, and where the step takes it."""
        gradients: dict[int, np.ndarray] = {}
        for row, vector in window.input_gradient:
            gradients[row] = gradients.get(row, 0) + vector
        words, inputs = self.corpus.words, self.inputs
        return [(words[row], inputs[row], g, inputs[row] - self.rate * g) for row, g in gradients.items()]
