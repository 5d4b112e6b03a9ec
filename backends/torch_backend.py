"""word2vec with autograd: compute the scores of the tiles, and PyTorch carries their errors back to the rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.nn.functional import embedding

from backends.kernels.fused_choice import checked_fused_steps
from backends.messages import Checks
from backends.schedule import Leg
from backends.settings import Settings
from backends.tiles import Tiles, TileTrainer
from backends.tiles.matrices import dealt, window_sizes
from backends.tiles.sampler import Shape
from backends.tiles.shapes import matrix_shape
from backends.trainer import Weights
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError


class AutogradTrainer(TileTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights, shape: Shape | None = None) -> None:
        # Plain SGD on a CPU runs a step a thread. Otherwise steps take turns, and PyTorch spreads each one.
        step_a_thread = settings.optimizer == "sgd" and settings.device == "cpu"
        torch.set_num_threads(1 if step_a_thread else settings.usable_threads)
        shape = shape or matrix_shape(corpus.counts, settings, likes_narrow=False)
        super().__init__(corpus, settings, settings.usable_threads if step_a_thread else 1, shape)
        self.most_threads *= torch.get_num_threads()
        # NumPy asks the system for large pages, in which scattered rows are quicker to reach. PyTorch does not.
        self.input, self.output = self.tensor(weights.input.copy()), self.tensor(weights.output.copy())
        self.adam = self.start_adam(weights.optimizer) if settings.optimizer == "adam" else None
        # Autograd's first call imports a third of a second of modules. That must not be on the clock.
        one = torch.ones(1, requires_grad=True)
        torch.autograd.grad(2 * one, one, torch.ones(1))

    def weights(self) -> Weights:
        moments: dict[str, np.ndarray] = {}
        for number, state in (self.adam.state_dict()["state"] if self.adam else {}).items():
            moments |= {f"{number} {name}": as_array(torch.as_tensor(value)) for name, value in state.items()}
        return Weights(as_array(self.input), as_array(self.output), moments)

    def step(self, tiles: Tiles) -> None:
        # Only the rows in use need gradients.
        inputs, outputs = self.tensor(tiles.inputs.astype(np.int64)), self.tensor(tiles.outputs.astype(np.int64))
        input_rows = embedding(inputs, self.input).requires_grad_()
        output_rows = embedding(outputs, self.output).requires_grad_()
        hidden = self.hidden(tiles, input_rows)
        scores = output_rows @ hidden.mT

        # The value of the loss is never needed, and would cost a fifth of the time. So the backward pass starts from
        # its derivative by each score, which is what was predicted - what should happen.
        predicted = scores.detach().softmax(1) if self.settings.objective == "softmax" else scores.detach().sigmoid_()
        by_score = predicted.mul_(self.tensor(tiles.total)).sub_(self.tensor(tiles.positive))
        input_gradient, output_gradient = torch.autograd.grad(scores, [input_rows, output_rows], by_score)

        if self.adam:  # it sizes its own steps, so it needs no damping
            self.input.grad = self.sparse(inputs, input_gradient)
            self.output.grad = self.sparse(outputs, output_gradient)
            self.adam.param_groups[0]["lr"] = tiles.rate
            self.adam.step()
        else:
            input_rates, output_rates = self.rates(tiles, by_score.numpy(force=True), hidden.numpy(force=True))
            self.descend(self.input, inputs, input_rates, input_gradient)
            self.descend(self.output, outputs, output_rates, output_gradient)

    def hidden(self, tiles: Tiles, input_rows: torch.Tensor) -> torch.Tensor:
        if tiles.context is None:
            return input_rows
        # CBOW has the value of the average, but the gradient of the sum, as in word2vec.
        hidden = self.tensor(tiles.context) @ input_rows
        hidden.detach().mul_(self.tensor(1 / window_sizes(tiles.context).clip(min=1)))
        return dealt(hidden, tiles.hands)

    def descend(self, matrix: torch.Tensor, rows: torch.Tensor, rates: np.ndarray, gradient: torch.Tensor) -> None:
        """matrix[rows] -= rates * gradient, where a row that occurs twice gets both of its steps."""
        steps = gradient.contiguous().mul_(self.tensor(-rates[:, :, None]))
        matrix.index_add_(0, rows.flatten(), steps.flatten(end_dim=1))

    def sparse(self, rows: torch.Tensor, gradient: torch.Tensor) -> torch.Tensor:
        values = gradient.flatten(end_dim=1)
        return torch.sparse_coo_tensor(rows.reshape(1, -1), values, self.input.shape, check_invariants=False)

    def tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(self.settings.device)

    def start_adam(self, saved: dict[str, np.ndarray]) -> torch.optim.SparseAdam:
        """Adam on the rows in use only."""
        matrices = self.input, self.output
        adam = torch.optim.SparseAdam(matrices)
        for key, value in saved.items():
            number, name = key.split()
            restored = int(value) if name == "step" else torch.tensor(value, device=self.input.device)
            adam.state[matrices[int(number)]][name] = restored
        return adam


class TorchTrainer(AutogradTrainer):
    """On a GPU, one fused kernel takes autograd's place if it proves to do the same."""

    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        if settings.device == "cuda":
            check_gpu()
        super().__init__(corpus, settings, weights)
        self.fused, self.kernel = None, ""
        if settings.device == "cuda":
            self.fused, self.kernel = checked_fused_steps(corpus, settings, self.input, self.output, AutogradTrainer)

    def train(self, leg: Leg) -> None:
        if self.fused:
            self.fused.train(leg)
        else:
            super().train(leg)
        if self.input.is_cuda:
            torch.cuda.synchronize()


def check_gpu() -> None:
    if not torch.cuda.is_available():
        raise WordlabError(Checks.NO_GPU())
    try:  # an older card is "available" to a build that has no code for it
        torch.ones(1, device="cuda").sigmoid().item()
    except RuntimeError as error:
        raise WordlabError(
            Checks.OLD_GPU(card=torch.cuda.get_device_name(), error=str(error).splitlines()[0])
        ) from error


@dataclass(frozen=True)
class OnDevice:
    """A matrix that stays on the GPU. Indexing brings back only those rows, and `np.asarray` all of it."""

    tensor: torch.Tensor

    @property
    def nbytes(self) -> int:
        return self.tensor.nbytes

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        return self.tensor[torch.as_tensor(rows, device=self.tensor.device)].numpy(force=True)

    def __setitem__(self, rows: np.ndarray, values: np.ndarray) -> None:
        device = self.tensor.device
        self.tensor[torch.as_tensor(rows, device=device)] = torch.as_tensor(values, device=device)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.tensor.numpy(force=True), dtype)


def as_array(tensor: torch.Tensor) -> Any:
    return tensor.numpy() if tensor.is_cpu else OnDevice(tensor)
