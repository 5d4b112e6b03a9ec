"""word2vec as it is written on a blackboard: one pair, one window and one step at a time.

Nothing here is fast. The Learn page runs it, and the tests hold the tiles to it.
A gradient is a list of (row, vector), because a window touches only a few rows.
A `cost` belongs to one pair or one window; the loss that the pages chart is a mean of many costs.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

HALVE_EVERY = 20_000  # steps, as in the classic course exercise
SMOOTHING = 0.99  # so the running average of the cost looks back about 100 steps

Rows = list[tuple[int, np.ndarray]]
Path = list[tuple[int, int]]  # from the root of the tree to a word: each node, and the turn taken there, 1 or 0


class Prediction(NamedTuple):
    row: int  # of the output matrix: a word, or a node of the tree
    probability: float
    truth: int


class Outcome(NamedTuple):
    """What comes of predicting one word from one hidden vector."""

    cost: float
    hidden_gradient: np.ndarray
    output_gradient: Rows
    predictions: list[Prediction]


class Window(NamedTuple):
    cost: float
    hidden: np.ndarray
    input_gradient: Rows
    output_gradient: Rows
    outcomes: list[Outcome]  # one for each word that was predicted


Objective = Callable[[np.ndarray, int, np.ndarray], Outcome]  # of a hidden vector, a target and the output matrix


def softmax(hidden: np.ndarray, target: int, outputs: np.ndarray) -> Outcome:
    """cost = -log p(target), where p(word) is proportional to exp(output[word] . hidden)"""
    scores = outputs @ hidden
    log_p = scores - np.logaddexp.reduce(scores)  # in logarithms, so that nothing overflows
    predictions = [Prediction(word, float(np.exp(log_p[word])), int(word == target)) for word in range(len(outputs))]
    return differentiate(-log_p[target], predictions, hidden, outputs)


def negative_sampling(hidden: np.ndarray, target: int, outputs: np.ndarray, negatives: Sequence[int]) -> Outcome:
    """Ask of the target, and of a few random words: is this the word that was there?"""
    questions = [(target, 1)] + [(negative, 0) for negative in negatives]
    return yes_or_no(hidden, questions, outputs)


def hierarchical_softmax(hidden: np.ndarray, target: int, outputs: np.ndarray, paths: Sequence[Path]) -> Outcome:
    """Ask at each node on the way to the target: which way now? Here the output rows are nodes, not words."""
    return yes_or_no(hidden, paths[target], outputs)


def yes_or_no(hidden: np.ndarray, questions: list[tuple[int, int]], outputs: np.ndarray) -> Outcome:
    """Each question is an output row and its truth. cost = -log p(the right answer), summed over the questions."""
    cost, predictions = 0.0, []
    for row, truth in questions:
        score = outputs[row] @ hidden
        log_yes, log_no = log_sigmoid(score), log_sigmoid(-score)
        cost -= log_yes if truth else log_no
        predictions.append(Prediction(row, float(np.exp(log_yes)), truth))
    return differentiate(cost, predictions, hidden, outputs)


def log_sigmoid(score: float) -> float:
    """log(1 / (1 + exp(-score))), written so that nothing overflows."""
    return -np.logaddexp(0, -score)


def differentiate(cost: float, predictions: list[Prediction], hidden: np.ndarray, outputs: np.ndarray) -> Outcome:
    """For all three objectives, the derivative of the cost by a row's score is predicted - truth."""
    hidden_gradient, output_gradient = np.zeros_like(hidden), []
    for row, predicted, truth in predictions:
        hidden_gradient += (predicted - truth) * outputs[row]
        output_gradient.append((row, (predicted - truth) * hidden))
    return Outcome(float(cost), hidden_gradient, output_gradient, predictions)


def huffman_paths(counts: Sequence[int]) -> list[Path]:
    """Join the two lightest branches under a new node until one is left. Common words end up near the root."""
    paths: list[Path] = [[] for _ in counts]
    # A branch is its weight, its place among equal weights (later words first, then the nodes), and its words.
    branches = [(weight, -1 - word, [word]) for word, weight in enumerate(counts)]
    heapq.heapify(branches)
    for node in range(len(counts) - 1):
        joined_weight, joined_words = 0, []
        for turn in 1, 0:
            weight, _, words = heapq.heappop(branches)
            for word in words:
                paths[word].insert(0, (node, turn))
            joined_weight += weight
            joined_words += words
        heapq.heappush(branches, (joined_weight, node, joined_words))
    return paths


def skipgram(centre: int, context: list[int], inputs: np.ndarray, outputs: np.ndarray, objective: Objective) -> Window:
    """The centre word predicts each word of its context."""
    hidden = inputs[centre].copy()
    outcomes = [objective(hidden, word, outputs) for word in context]
    cost = sum(outcome.cost for outcome in outcomes)
    input_gradient = [(centre, outcome.hidden_gradient) for outcome in outcomes]
    output_gradient = [row for outcome in outcomes for row in outcome.output_gradient]
    return Window(cost, hidden, input_gradient, output_gradient, outcomes)


def cbow(centre: int, context: list[int], inputs: np.ndarray, outputs: np.ndarray, objective: Objective) -> Window:
    """The average of the context predicts the centre word.

    This is the true gradient. word2vec, and so every back end, leaves out the division by the size of the context.
    """
    hidden = inputs[context].mean(axis=0)
    outcome = objective(hidden, centre, outputs)
    input_gradient = [(word, outcome.hidden_gradient / len(context)) for word in context]
    return Window(outcome.cost, hidden, input_gradient, outcome.output_gradient, [outcome])


def halved(rate: float, steps_done: int) -> float:
    """The learning rate after this many steps."""
    return rate * 0.5 ** (steps_done // HALVE_EVERY)


def sgd(cost_of: Callable[[np.ndarray], tuple[float, Any, Any]], x: np.ndarray, rate: float) -> Iterator[float]:
    """Step `x` downhill in place, for as long as it is asked, and yield a running average of the cost.

    `cost_of(x)` gives the cost, the rows of `x` that it depends on, and their gradients.
    """
    smoothed = None
    for steps_done in count():
        cost, rows, gradients = cost_of(x)
        np.subtract.at(x, rows, halved(rate, steps_done) * np.asarray(gradients))
        smoothed = cost if smoothed is None else SMOOTHING * smoothed + (1 - SMOOTHING) * cost
        yield smoothed
