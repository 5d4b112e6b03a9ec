"""The plain reference, run on a few sentences in two dimensions, so that every number can be shown."""

import threading
from collections import Counter
from dataclasses import dataclass

import numpy as np

from backends import reference
from backends.tiles.sampler import noise_chance
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.files import File
from wordlab.features.learn.messages import Lessons

RATE = 0.1  # four times the usual, so that one step can be seen on the map
WINDOW, NEGATIVES = 1, 2  # as few as still show the idea
MOST_LESSON_WORDS = 40  # softmax lists them all
FEWEST_BETWEEN_LOSSES = 10  # steps between the points of the curve
LOSSES_AN_EPOCH = 4  # at most, since each visits every window of the text
START_RANGE = 0.8  # far enough from zero that the first probabilities already differ


@dataclass(frozen=True)
class Scored:
    """An output vector that the step scores: a word's, or a node's."""

    name: str
    reason: str  # why it is scored
    vector: np.ndarray
    score: float
    probability: float
    truth: int
    error: float  # the derivative of the cost by the score


@dataclass(frozen=True)
class Move:
    """What the step does to one vector: new = old - rate * factor * direction."""

    name: str
    old: np.ndarray
    factor: float  # for an input, how often the window holds the word; for an output, the sum of its errors
    new: np.ndarray


@dataclass(frozen=True)
class Fork:
    """A node of the tree, and the words that each turn leads to."""

    name: str
    after_one: list[str]
    after_zero: list[str]


@dataclass(frozen=True)
class Step:
    """Every number of the step that is about to be taken."""

    sentence: list[str]
    centre: int  # positions in the sentence
    context: list[int]
    looked_up: list[tuple[str, np.ndarray]]  # the input words, each as often as the window holds it
    hidden: np.ndarray
    targets: list[str]  # the words to be predicted
    forks: list[Fork]
    scored: list[Scored]
    cost: float
    gradient: np.ndarray  # by one looked-up vector
    input_moves: list[Move]  # their direction is `gradient`
    output_moves: list[Move]  # theirs is `hidden`


def typed_text(text: str) -> File:
    """Each line ends a sentence. A blank line does so even in text that looks like wrapped prose."""
    return File.of_text(Lessons.TYPED_TEXT(), "\n\n".join(text.splitlines()))


class Lesson:
    def __init__(self, corpus: Corpus, architecture: str, objective: str) -> None:
        if len(corpus.words) < 2:
            raise WordlabError(Lessons.ONE_WORD())
        if len(corpus.ids) == corpus.sentences:
            raise WordlabError(Lessons.NO_CONTEXT())
        if len(corpus.words) > MOST_LESSON_WORDS:
            raise WordlabError(Lessons.TOO_MANY_WORDS(words=len(corpus.words), most=MOST_LESSON_WORDS))
        self.words, self.counts = corpus.words, np.array(corpus.counts)
        self.architecture, self.objective = architecture, objective
        self.paths = reference.huffman_paths(self.counts.tolist())
        self.sentences = [corpus.sentence(number) for number in range(corpus.sentences)]
        self.centres = [(words, at) for words in self.sentences if len(words) > 1 for at in range(len(words))]

        # Two decimals, so that the first step can be followed with a pencil. Outputs too, or nothing would move yet.
        self.weights = np.random.default_rng(1).uniform(-START_RANGE, START_RANGE, (2 * len(self.words), 2)).round(2)
        self.inputs, self.outputs = np.split(self.weights, 2)
        self.inputs_before = self.inputs.copy()
        self.steps = 0
        self.losses = {0: self.mean_loss()}  # by the number of steps taken
        self.descent = reference.sgd(self.cost_and_gradient, self.weights, RATE)
        self.stepping = threading.Lock()  # a second click is served by another thread, which may not wait for the first

    @property
    def rate(self) -> float:
        return reference.halved(RATE, self.steps)

    def take_step(self) -> None:
        next(self.descent)
        self.steps += 1

    def advance(self, steps: int) -> None:
        """Take the steps of one click, and note the loss on the way."""
        stride = max(FEWEST_BETWEEN_LOSSES, len(self.centres) // LOSSES_AN_EPOCH)
        with self.stepping:
            self.inputs_before = self.inputs.copy()
            last = self.steps + steps
            while self.steps < last:
                self.take_step()
                if self.steps % stride == 0 or self.steps == last:
                    self.losses[self.steps] = self.mean_loss()

    def mean_loss(self) -> float:
        """Over every window of the text. One window's cost says more about that window than about progress."""
        return float(np.mean([self.window(number).cost for number in range(len(self.centres))]))

    def cost_and_gradient(self, _: np.ndarray) -> tuple[float, list[int], list[np.ndarray]]:
        window = self.window(self.steps)
        output_gradient = [(len(self.inputs) + row, vector) for row, vector in window.output_gradient]
        both = window.input_gradient + output_gradient
        return window.cost, [row for row, _ in both], [vector for _, vector in both]

    def position(self, number: int) -> tuple[list[str], int, list[int]]:
        """A step's sentence, and where its centre and its context stand in it."""
        sentence, centre = self.centres[number % len(self.centres)]
        context = [at for at in range(len(sentence)) if 0 < abs(at - centre) <= WINDOW]
        return sentence, centre, context

    def negative_chance(self, target: int) -> np.ndarray:
        """Each word's chance of being drawn against this target, which is never drawn itself."""
        counts = self.counts.copy()
        counts[target] = 0
        return noise_chance(counts)

    def window(self, number: int) -> reference.Window:
        """What the reference makes of a step's window, with the weights as they are now."""
        rng = np.random.default_rng(number)  # so the draws that are shown are those that the step then uses

        def objective(hidden: np.ndarray, target: int, outputs: np.ndarray) -> reference.Outcome:
            if self.objective == "softmax":
                return reference.softmax(hidden, target, outputs)
            if self.objective == "hierarchical":
                return reference.hierarchical_softmax(hidden, target, outputs, self.paths)
            negatives = rng.choice(len(outputs), NEGATIVES, p=self.negative_chance(target))
            return reference.negative_sampling(hidden, target, outputs, negatives.tolist())

        sentence, centre, context = self.position(number)
        model = reference.cbow if self.architecture == "cbow" else reference.skipgram
        context_ids = [self.words.index(sentence[at]) for at in context]
        return model(self.words.index(sentence[centre]), context_ids, self.inputs, self.outputs, objective)

    def upcoming(self) -> Step:
        sentence, centre, context = self.position(self.steps)
        window = self.window(self.steps)
        given, targets = [sentence[centre]], [sentence[at] for at in context]
        if self.architecture == "cbow":
            given, targets = targets, given
        looked_up = [(word, self.inputs[self.words.index(word)].copy()) for word in given]
        scored = self.scored(window, targets)
        gradient = np.sum([outcome.hidden_gradient for outcome in window.outcomes], axis=0) / len(given)

        times_given = Counter(given)
        input_moves = [self.move(word, old, times_given[word], gradient) for word, old in dict(looked_up).items()]
        output_moves = []
        for name, old in {each.name: each.vector for each in scored}.items():
            error = sum(each.error for each in scored if each.name == name)
            output_moves.append(self.move(name, old, error, window.hidden))

        return Step(
            sentence, centre, context, looked_up, window.hidden, targets, self.forks(targets), scored, window.cost,
            gradient, input_moves, output_moves,
        )  # fmt: skip

    def move(self, name: str, old: np.ndarray, factor: float, direction: np.ndarray) -> Move:
        return Move(name, old, factor, old - self.rate * factor * direction)

    def scored(self, window: reference.Window, targets: list[str]) -> list[Scored]:
        def describe(row: int, reason: str, probability: float, truth: int, error: float) -> Scored:
            name = node_name(row) if self.objective == "hierarchical" else self.words[row]
            vector = self.outputs[row].copy()
            return Scored(name, reason, vector, float(vector @ window.hidden), probability, truth, error)

        rows = []
        if self.objective == "softmax":  # every target meets the same probabilities, so each word is listed once
            for row, probability, _ in window.outcomes[0].predictions:
                truth = targets.count(self.words[row])
                rows.append(describe(row, "", probability, truth, len(targets) * probability - truth))
            return rows
        for target, outcome in zip(targets, window.outcomes, strict=True):
            for row, probability, truth in outcome.predictions:
                rows.append(describe(row, self.reason(row, truth, target), probability, truth, probability - truth))
        return rows

    def reason(self, row: int, truth: int, target: str) -> str:
        if self.objective == "hierarchical":
            return Lessons.ON_THE_WAY(target=target)
        if truth:
            return Lessons.REAL()
        chance = self.negative_chance(self.words.index(target))[row]
        return Lessons.DRAWN(count=self.counts[row], chance=chance)

    def forks(self, targets: list[str]) -> list[Fork]:
        """The nodes of the tree on the way to these words, from the root down."""
        if self.objective != "hierarchical":
            return []

        def words_after(node: int, turn: int) -> list[str]:
            return [word for word, path in zip(self.words, self.paths, strict=True) if (node, turn) in path]

        nodes = {node for target in targets for node, _ in self.paths[self.words.index(target)]}
        return [Fork(node_name(n), words_after(n, 1), words_after(n, 0)) for n in sorted(nodes, reverse=True)]


def node_name(node: int) -> str:
    return Lessons.NODE(number=node + 1)
