"""word2vec with gradients derived by hand.

Whatever the objective, the loss falls fastest when each score moves by (what should happen - what was predicted).
Call that the error. A score is hidden . output, so by the chain rule each side moves by the error times the other.
"""

import numpy as np
from scipy.sparse import csc_array

from backends.settings import Settings
from backends.tiles.matrices import Tiles, TileTrainer, distinct
from backends.trainer import Weights
from corpora.corpus import Corpus


class NumpyTrainer(TileTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        super().__init__(corpus, settings, settings.threads)
        self.input, self.output = weights.input.copy(), weights.output.copy()

    def weights(self) -> Weights:
        return Weights(self.input, self.output)

    def step(self, tiles: Tiles) -> None:
        hidden = self.input.take(tiles.inputs, axis=0)  # [tiles, span, dim]
        if tiles.context is not None:  # CBOW averages each window
            hidden = tiles.context / tiles.context.sum(2, keepdims=True).clip(min=1) @ hidden
        outputs = self.output.take(tiles.outputs, axis=0)  # [tiles, outputs, dim]
        across = np.ascontiguousarray(hidden.mT)  # BLAS is twice as fast on a copy as on a transposed view

        if self.settings.objective == "softmax":
            # What should happen concerns the tile's own words; what was predicted concerns every word.
            predicted = tiles.total * softmax(self.output @ across)  # [tiles, vocabulary, hidden]
            error = tiles.positive
            hidden_steps = error.mT @ outputs - predicted.mT @ self.output
            self.output -= tiles.rate * self.output_damping[:, None] * (predicted @ hidden).sum(0)
        else:
            predicted = sigmoid(outputs @ across)  # [tiles, outputs, hidden]
            predicted *= tiles.total
            error = np.subtract(tiles.positive, predicted, out=predicted)
            hidden_steps = error.mT @ outputs

        add_rows(self.output, tiles.outputs, error @ hidden, tiles.rate * self.output_damping[tiles.outputs])
        if tiles.context is not None:  # word2vec hands each context word the whole step, not its share of the average
            hidden_steps = tiles.context.mT @ hidden_steps
        add_rows(self.input, tiles.inputs, hidden_steps, tiles.rate * self.input_damping[tiles.inputs])


def sigmoid(scores: np.ndarray) -> np.ndarray:
    """(1 + tanh(score / 2)) / 2, which cannot overflow. In place, to stay in the cache."""
    scores *= 0.5
    np.tanh(scores, out=scores)
    scores += 1
    scores *= 0.5
    return scores


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def add_rows(matrix: np.ndarray, rows: np.ndarray, steps: np.ndarray, scale: np.ndarray) -> None:
    """matrix[rows] += scale * steps, where a row that occurs twice gets both of its steps."""
    touched, slot = distinct(rows.ravel())
    collect = csc_array((scale.ravel(), slot, np.arange(rows.size + 1)), shape=(len(touched), rows.size))
    matrix[touched] += collect @ steps.reshape(rows.size, -1)
