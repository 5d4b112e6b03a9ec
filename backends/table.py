"""The one table of back ends. The form, the command line, the docs and the contract tests all read it."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from backends.trainer import Trainer

OBJECTIVES = ("negative", "hierarchical", "softmax")
HELD_EQUAL = "vocabulary, tokens, starting weights for a seed, learning-rate schedule, tree and referee"


@dataclass(frozen=True)
class Backend:
    title: str
    trainer: str  # module:class, imported on first use
    library: str
    updates: str  # how they differ from the other back ends'
    pace: int  # rough words a second on one thread, to cut a long run into short legs
    objectives: tuple[str, ...] = OBJECTIVES
    optimizers: tuple[str, ...] = ("sgd",)
    devices: tuple[str, ...] = ("cpu",)
    install: str = "pip install ."

    @property
    def installed(self) -> bool:
        return find_spec(self.library) is not None

    def load(self) -> type["Trainer"]:
        module, _, name = self.trainer.partition(":")
        return getattr(import_module(module), name)


BACKENDS = {
    "numpy": Backend(
        "NumPy", "backends.numpy_backend:NumpyTrainer", "numpy",
        "Hand-derived gradients, summed over many tiles a step. A tile shares negatives; common words are damped.",
        pace=1_000_000,
    ),
    "torch": Backend(
        "PyTorch", "backends.torch_backend:TorchTrainer", "torch",
        "Autograd on the same tiles as NumPy. On CUDA, negative sampling with SGD is one fused kernel.",
        pace=800_000, optimizers=("sgd", "adam"), devices=("cpu", "cuda"),
    ),
    "gensim": Backend(
        "Gensim", "backends.gensim_backend:GensimTrainer", "gensim",
        "One pair at a time in text order. Fresh negatives that skip the target; no gradient past a score of 6.",
        pace=200_000, objectives=("negative", "hierarchical"),
    ),
    "numba": Backend(
        "Numba", "backends.numba_backend:NumbaTrainer", "numba",
        "NumPy's arithmetic, compiled and applied one tile at a time, so that hardly any word needs damping.",
        pace=4_000_000, objectives=("negative", "hierarchical"),
    ),
    "keras": Backend(
        "Keras", "backends.keras_backend:KerasTrainer", "keras",
        "Embedding layers and a Keras optimiser on the same tiles as NumPy, one step at a time.",
        pace=50_000, install='pip install ".[keras]"',
    ),
}  # fmt: skip
