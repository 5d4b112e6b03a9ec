"""word2vec as it is written on a blackboard: one pair, one window and one step at a time.

Nothing here is fast. The Learn page runs it, and the tests hold the tiles to it.
A gradient is a list of (row, vector), because a window touches only a few rows.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

HALVE_EVERY = 20_000  # steps

Rows = list[tuple[int, np.ndarray]]


class Pair(NamedTuple):
    """The cost of predicting one word from one hidden vector."""

    cost: float
    hidden_gradient: np.ndarray
    output_gradient: Rows
    predictions: list[tuple[int, float, int]]  # word, predicted probability, truth


class Window(NamedTuple):
    cost: float
    hidden: np.ndarray
    input_gradient: Rows
    output_gradient: Rows
    pairs: list[Pair]


Objective = Callable[[np.ndarray, int, np.ndarray], Pair]  # of a hidden vector, a target and the output matrix


def softmax(hidden: np.ndarray, target: int, outputs: np.ndarray) -> Pair:
    """cost = -log p(target), where p(word) is proportional to exp(output[word] . hidden)"""
    scores = outputs @ hidden
    log_p = scores - np.logaddexp.reduce(scores)  # in logarithms, so that nothing overflows
    predictions = [(word, float(np.exp(log_p[word])), int(word == target)) for word in range(len(outputs))]
    return differentiate(-log_p[target], predictions, hidden, outputs)


def negative_sampling(hidden: np.ndarray, target: int, outputs: np.ndarray, negatives: Sequence[int]) -> Pair:
    """cost = -log sigmoid(output[target] . hidden) - the sum of log sigmoid(-output[negative] . hidden)"""
    cost, predictions = 0.0, []
    for word, truth in [(target, 1), *((negative, 0) for negative in negatives)]:
        score = outputs[word] @ hidden
        cost += np.logaddexp(0, -score if truth else score)
        predictions.append((word, float(np.exp(-np.logaddexp(0, -score))), truth))
    return differentiate(cost, predictions, hidden, outputs)


def differentiate(
    cost: float, predictions: list[tuple[int, float, int]], hidden: np.ndarray, outputs: np.ndarray
) -> Pair:
    """For both objectives, the derivative of the cost by a word's score is predicted - truth."""
    hidden_gradient, output_gradient = np.zeros_like(hidden), []
    for word, predicted, truth in predictions:
        hidden_gradient += (predicted - truth) * outputs[word]
        output_gradient.append((word, (predicted - truth) * hidden))
    return Pair(float(cost), hidden_gradient, output_gradient, predictions)


def skipgram(centre: int, context: list[int], inputs: np.ndarray, outputs: np.ndarray, objective: Objective) -> Window:
    """The centre word predicts each word of its context."""
    hidden = inputs[centre].copy()
    pairs = [objective(hidden, word, outputs) for word in context]
    input_gradient = [(centre, pair.hidden_gradient) for pair in pairs]
    output_gradient = [row for pair in pairs for row in pair.output_gradient]
    return Window(sum(pair.cost for pair in pairs), hidden, input_gradient, output_gradient, pairs)


def cbow(centre: int, context: list[int], inputs: np.ndarray, outputs: np.ndarray, objective: Objective) -> Window:
    """The average of the context predicts the centre word.

    This is the true gradient. word2vec, and so every back end, leaves out the division by the size of the context.
    """
    hidden = inputs[context].mean(axis=0)
    pair = objective(hidden, centre, outputs)
    input_gradient = [(word, pair.hidden_gradient / len(context)) for word in context]
    return Window(pair.cost, hidden, input_gradient, pair.output_gradient, [pair])


def halved(step: float, done: int) -> float:
    """The step size after this many steps."""
    return step * 0.5 ** (done // HALVE_EVERY)


def sgd(cost_of: Callable[[np.ndarray], tuple[float, Any, Any]], x: np.ndarray, step: float) -> Iterator[float]:
    """Step `x` downhill in place, for as long as it is asked, and yield a running average of the cost.

    `cost_of(x)` gives the cost, the rows of `x` that it depends on, and their gradients.
    """
    smoothed = None
    for done in count():
        cost, rows, gradients = cost_of(x)
        np.subtract.at(x, rows, halved(step, done) * np.asarray(gradients))
        smoothed = cost if smoothed is None else 0.99 * smoothed + 0.01 * cost
        yield smoothed
