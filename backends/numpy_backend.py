"""word2vec with gradients derived by hand.

Whatever the objective, the loss falls fastest when each score moves by (what should happen - what was predicted).
Call that the error. A score is hidden . output, so by the chain rule each side moves by the error times the other.
"""

import threading

import numpy as np
from scipy.sparse import csc_array

from backends.settings import Settings
from backends.tiles import Tiles, TileTrainer
from backends.tiles.matrices import dealt, undealt, window_sizes
from backends.trainer import Weights
from corpora.encoded.corpus import Corpus

LARGEST_DENSE = 50_000  # cells; up to here, a plain matrix is multiplied before a sparse one is even made
ADDING = threading.Lock()  # or a thread could write a row back over the step that another has just added to it


class NumpyTrainer(TileTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        super().__init__(corpus, settings, settings.usable_threads)
        self.input = weights.input.astype(np.float32, order="C")
        self.output = weights.output.astype(np.float32, order="C")
        self.predict = softmax if settings.objective == "softmax" else sigmoid

    def weights(self) -> Weights:
        return Weights(self.input, self.output)

    def step(self, tiles: Tiles) -> None:
        hidden = self.hidden(tiles)  # [tiles, hidden, dim]
        outputs = self.output.take(tiles.outputs, axis=0)  # [tiles, outputs, dim]
        error = tiles.positive - tiles.total * self.predict(outputs @ hidden.mT)  # [tiles, outputs, hidden]
        input_rates, output_rates = self.rates(tiles, error, hidden)  # the learning rate, less for an overworked row
        add_rows(self.output, tiles.outputs, output_rates, error @ hidden)
        add_rows(self.input, tiles.inputs, input_rates, self.to_inputs(tiles, error.mT @ outputs))

    def hidden(self, tiles: Tiles) -> np.ndarray:
        """For skip-gram each word's own vector; for CBOW each window's average. A span is a tile's words."""
        vectors = self.input.take(tiles.inputs, axis=0)  # [tiles, span, dim]
        if tiles.context is None:
            return vectors
        shares = tiles.context / window_sizes(tiles.context).clip(min=1)  # [tiles, centres, span]
        return dealt(shares @ vectors, tiles.hands)

    def to_inputs(self, tiles: Tiles, hidden_steps: np.ndarray) -> np.ndarray:
        """For CBOW, word2vec hands each word of a window the whole step, not its share of the average."""
        if tiles.context is None:
            return hidden_steps
        return tiles.context.mT @ undealt(hidden_steps, tiles.hands)


def sigmoid(scores: np.ndarray) -> np.ndarray:
    """1 / (1 + exp(-scores)). It overwrites the scores, to stay in the cache. If exp overflows, 0 is still right."""
    np.negative(scores, out=scores)
    np.exp(scores, out=scores)
    scores += 1
    return np.divide(1, scores, out=scores)


def softmax(scores: np.ndarray) -> np.ndarray:
    """Over the outputs, which are then all the words."""
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def add_rows(matrix: np.ndarray, rows: np.ndarray, rates: np.ndarray, steps: np.ndarray) -> None:
    """matrix[rows] += rates * steps, where a row that occurs twice gets both of its steps.

    `np.add.at` does that in one line, but a step then takes five times as long.
    """
    rows, rates, steps = rows.ravel(), rates.ravel(), steps.reshape(rows.size, -1)
    if len(matrix) <= 2 * len(rows):  # so few words that it does not pay to pick out those that occur
        sums = sums_by_row(len(matrix), rows, rates, steps)
        with ADDING:
            matrix += sums
    else:
        used, places = distinct_rows(len(matrix), rows)
        sums = sums_by_row(len(used), places, rates, steps)
        with ADDING:
            sums += matrix.take(used, axis=0)
            matrix[used] = sums


def sums_by_row(height: int, rows: np.ndarray, rates: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """[height, dim] S @ steps, for a sparse S whose column i holds only step i's rate, in that step's row."""
    if height * len(rows) <= LARGEST_DENSE:
        dense = np.zeros((height, len(rows)), np.float32)
        dense[rows, np.arange(len(rows))] = rates
        return dense @ steps
    column_starts = np.arange(len(rows) + 1, dtype=np.int32)
    return csc_array((rates, rows, column_starts), shape=(height, len(rows))) @ steps


def distinct_rows(words: int, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows that occur, and each row's place among them. `np.unique` gives the same, but it has to sort."""
    numbers, place_of_row = np.arange(len(rows), dtype=np.int32), np.empty(words, np.int32)
    place_of_row.put(rows, numbers)  # where a row occurs twice, one of its numbers stays
    used = rows[place_of_row.take(rows) == numbers]
    place_of_row.put(used, numbers)
    return used, place_of_row.take(rows)
