"""word2vec with gradients derived by hand.

Whatever the objective, the loss falls fastest when each score moves by (what should happen - what was predicted).
Call that the error. A score is hidden . output, so by the chain rule each side moves by the error times the other.
"""

import numpy as np
from scipy.sparse import csc_array

from backends.settings import Settings
from backends.tiles import Tiles, TileTrainer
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
        outputs = self.output.take(tiles.outputs, axis=0)  # [tiles, columns, dim]

        if self.settings.objective == "softmax":
            # What should happen concerns the tile's own words; what was predicted concerns every word.
            predicted = tiles.rate * tiles.total * softmax(hidden @ self.output.T)  # [tiles, hidden, vocabulary]
            error = tiles.rate * tiles.positive
            hidden_steps = error @ outputs - predicted @ self.output
            self.output -= self.output_damping[:, None] * np.tensordot(predicted, hidden, axes=([0, 1], [0, 1]))
        else:
            error = tiles.rate * (tiles.positive - tiles.total * sigmoid(hidden @ outputs.mT))
            hidden_steps = error @ outputs

        add_rows(self.output, tiles.outputs, error.mT @ hidden, self.output_damping)
        if tiles.context is not None:  # word2vec hands each context word the whole step, not its share of the average
            hidden_steps = tiles.context.mT @ hidden_steps
        add_rows(self.input, tiles.inputs, hidden_steps, self.input_damping)


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores))


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)


def add_rows(matrix: np.ndarray, rows: np.ndarray, steps: np.ndarray, damping: np.ndarray) -> None:
    """matrix[rows] += damping[rows] * steps, where a row that occurs twice gets both of its steps."""
    rows = rows.ravel()
    distinct, slot = np.unique(rows, return_inverse=True)
    collect = csc_array((damping[rows], slot, np.arange(len(rows) + 1)), shape=(len(distinct), len(rows)))
    matrix[distinct] += collect @ steps.reshape(len(rows), -1)
