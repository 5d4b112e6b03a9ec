"""word2vec as a Keras model of two Embedding layers. It runs on Keras's torch and TensorFlow back ends."""

import os
from typing import Any

import numpy as np

from backends.settings import Settings
from backends.tiles.matrices import Tiles, TileTrainer
from backends.trainer import Weights
from corpora.corpus import Corpus

os.environ.setdefault("KERAS_BACKEND", "torch")  # Keras reads these once, on import
os.environ["KERAS_TORCH_DEVICE"] = "cpu"  # or it would take a GPU by itself, and be timed against CPUs

import keras
from keras import ops

Tensor = Any


class Word2Vec(keras.Model):
    """Its output is the loss of the tiles, times the learning rate."""

    def __init__(self, weights: Weights, damping: tuple[np.ndarray, np.ndarray], softmax: bool) -> None:
        super().__init__()
        self.input_vectors, self.output_vectors = (
            keras.layers.Embedding(*matrix.shape, weights=[matrix.copy()]) for matrix in (weights.input, weights.output)
        )
        self.input_damping, self.output_damping = (ops.convert_to_tensor(scale[:, None]) for scale in damping)
        self.softmax, self.built = softmax, True

    def call(self, tiles: dict[str, Tensor]) -> Tensor:
        hidden = damped(self.input_vectors, tiles["inputs"], self.input_damping)
        if "context" in tiles:  # CBOW: the value of the average, with the gradient of the sum, as in word2vec
            summed = ops.matmul(tiles["context"], hidden)
            hidden = disguised(summed / ops.maximum(ops.sum(tiles["context"], 2, keepdims=True), 1), summed)
        outputs = damped(self.output_vectors, tiles["outputs"], self.output_damping)
        across = ops.swapaxes(hidden, 1, 2)
        scores = ops.matmul(outputs, across)
        if self.softmax:
            everything = damped(self.output_vectors, ops.arange(self.output_vectors.input_dim), self.output_damping)
            predicted = ops.logsumexp(ops.matmul(everything, across), axis=1, keepdims=True)
        else:
            predicted = ops.softplus(scores)
        return ops.sum(tiles["total"] * predicted) - ops.sum(tiles["positive"] * scores)

    def compute_loss(self, x: Any = None, y: Any = None, y_pred: Any = None, *_: Any, **__: Any) -> Tensor:
        return y_pred


def damped(layer: keras.layers.Embedding, rows: Tensor, damping: Tensor) -> Tensor:
    vectors = layer(rows)
    return disguised(vectors, vectors * ops.take(damping, rows, axis=0))


def disguised(value: Tensor, gradient_of: Tensor) -> Tensor:
    return gradient_of + ops.stop_gradient(value - gradient_of)


class KerasTrainer(TileTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        super().__init__(corpus, settings, threads=1)
        if keras.backend.backend() == "torch":
            import torch

            torch.set_num_threads(settings.threads)
        elif keras.backend.backend() == "tensorflow":
            import tensorflow

            tensorflow.config.set_visible_devices([], "GPU")
        self.model = Word2Vec(weights, (self.input_damping, self.output_damping), settings.objective == "softmax")
        self.model.compile(optimizer=keras.optimizers.SGD(learning_rate=1.0), jit_compile=False)

    def weights(self) -> Weights:
        return Weights(self.model.input_vectors.get_weights()[0], self.model.output_vectors.get_weights()[0])

    def step(self, tiles: Tiles) -> None:
        weighted = tiles._replace(positive=tiles.rate * tiles.positive, total=tiles.rate * tiles.total)
        self.model.train_on_batch({name: x for name, x in weighted._asdict().items() if isinstance(x, np.ndarray)})
