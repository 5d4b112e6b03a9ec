"""word2vec with autograd: state the loss of the tiles, and PyTorch finds the gradients."""

from functools import partial
from importlib.util import find_spec

import numpy as np
import torch
from torch.nn.functional import embedding, softplus

from backends.schedule import Leg
from backends.settings import Settings
from backends.tiles.matrices import Tiles, TileTrainer
from backends.trainer import Weights
from corpora.corpus import Corpus
from corpora.errors import WordlabError


class TorchTrainer(TileTrainer):
    def __init__(self, corpus: Corpus, settings: Settings, weights: Weights) -> None:
        if settings.device == "cuda" and not torch.cuda.is_available():
            raise WordlabError("PyTorch finds no CUDA GPU here. Train on the cpu, or install PyTorch's CUDA build.")
        # Plain SGD on a CPU runs a step a thread. Otherwise steps take turns, and PyTorch spreads each one.
        hogwild = settings.optimizer == "sgd" and settings.device == "cpu"
        torch.set_num_threads(1 if hogwild else settings.threads)
        super().__init__(corpus, settings, settings.threads if hogwild else 1)
        self.input, self.output, self.input_scale, self.output_scale = (
            torch.tensor(array, device=settings.device)
            for array in (weights.input, weights.output, self.input_damping, self.output_damping)
        )
        self.adam = self.start_adam(weights.optimizer) if settings.optimizer == "adam" else None
        self.fused = None
        if (settings.device, settings.objective, settings.optimizer) == ("cuda", "negative", "sgd") and find_spec(
            "triton"
        ):
            from backends.kernels.triton_kernel import FusedSteps, fits

            self.fused = FusedSteps(corpus, settings, self.input, self.output) if fits(corpus, settings) else None

    def train(self, leg: Leg) -> None:
        if self.fused:
            self.fused.train(leg)
        else:
            super().train(leg)
        if self.input.is_cuda:
            torch.cuda.synchronize()

    def weights(self) -> Weights:
        moments = self.adam.state_dict()["state"] if self.adam else {}
        state = {f"{i} {name}": torch.as_tensor(x).cpu().numpy() for i in moments for name, x in moments[i].items()}
        return Weights(self.input.cpu().numpy(), self.output.cpu().numpy(), state)

    def step(self, tiles: Tiles) -> None:
        tensor = partial(torch.as_tensor, device=self.input.device)
        inputs, outputs, positive, total = map(tensor, (tiles.inputs, tiles.outputs, tiles.positive, tiles.total))
        # Only the rows in use need gradients. Full softmax uses them all.
        everything = self.settings.objective == "softmax"
        input_rows = embedding(inputs, self.input).requires_grad_()
        output_rows = (self.output.clone() if everything else embedding(outputs, self.output)).requires_grad_()

        hidden = input_rows
        if tiles.context is not None:  # CBOW: the value of the average, with the gradient of the sum, as in word2vec
            context = tensor(tiles.context)
            hidden = context @ input_rows
            hidden.detach().div_(context.sum(2, keepdim=True).clamp(min=1))
        scores = output_rows @ hidden.mT
        if everything:
            wanted = scores.gather(1, outputs.long()[:, :, None].expand_as(positive))
            loss = inner(total, scores.logsumexp(1)) - inner(positive, wanted)
            outputs = torch.arange(len(self.output), device=outputs.device)
        else:
            loss = inner(total, softplus(scores)) - inner(positive, scores)
        input_gradient, output_gradient = torch.autograd.grad(loss, [input_rows, output_rows])

        updates = (
            (self.input, inputs.flatten().long(), input_gradient.flatten(end_dim=-2), self.input_scale),
            (self.output, outputs.flatten().long(), output_gradient.flatten(end_dim=-2), self.output_scale),
        )
        for matrix, rows, gradient, damping in updates:
            if self.adam:  # Adam sizes its own steps, so it needs no damping
                matrix.grad = torch.sparse_coo_tensor(rows[None], gradient, matrix.shape, check_invariants=False)
            else:
                matrix.index_add_(0, rows, gradient.mul_(-tiles.rate * damping[rows, None]))
        if self.adam:
            self.adam.param_groups[0]["lr"] = tiles.rate
            self.adam.step()

    def start_adam(self, saved: dict[str, np.ndarray]) -> torch.optim.SparseAdam:
        """Adam on the rows in use only."""
        matrices = self.input, self.output
        adam = torch.optim.SparseAdam(matrices)
        for key, value in saved.items():
            number, name = key.split()
            restored = int(value) if name == "step" else torch.tensor(value, device=self.input.device)
            adam.state[matrices[int(number)]][name] = restored
        return adam


def inner(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    """sum(a * b), in one pass."""
    return a.flatten() @ b.flatten()
