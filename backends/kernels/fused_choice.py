"""Whether the fused kernel may train a run: it must suit the settings, start on this machine, and equal autograd.

Importing Triton proves none of that. Its first launch needs a C compiler and a recent card.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import torch

from backends.schedule import Leg
from backends.settings import Settings
from backends.tiles.sampler import Draw, Shape
from backends.tiles.shapes import gpu_shape
from backends.trainer import Weights
from corpora.encoded.corpus import Corpus
from corpora.language import tr

if TYPE_CHECKING:
    from backends.kernels.fused import FusedSteps

Autograd = Callable[[Corpus, Settings, Weights, Shape], Any]

TOLERANCE = 0.02  # of the largest step. A GPU's matrix products keep only three digits
TRIAL_WORDS = 24


def checked_fused_steps(
    corpus: Corpus, settings: Settings, inputs: torch.Tensor, outputs: torch.Tensor, autograd: Autograd
) -> tuple["FusedSteps | None", str]:
    """The kernel, or None if autograd must do; and a line for the run's record that says which, and why."""
    if (settings.objective, settings.optimizer) != ("negative", "sgd"):
        return None, "autograd"
    shape = gpu_shape(corpus.counts, settings)
    try:
        from backends.kernels.fused import FusedSteps, fits

        if not fits(shape):
            return None, tr("autograd, because the window or the negatives are too large for the fused kernel")
        if not difference(corpus, settings, shape, inputs.device, autograd) <= TOLERANCE:  # NaN fails too
            return None, tr("autograd, because the fused kernel gave different results")
        return FusedSteps(corpus, settings, shape, inputs, outputs), "fused"
    except Exception as error:  # Triton and its compilers fail in many ways
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        return None, tr("autograd, because the fused kernel could not start: {reason}", reason=reason)


def difference(corpus: Corpus, settings: Settings, shape: Shape, device: torch.device, autograd: Autograd) -> float:
    """Between one step of each, as a share of the step. The tile has repeated words and the end of a sentence."""
    from backends.kernels.fused import FusedSteps

    rng = np.random.default_rng(0)
    trial = replace(
        corpus,
        words=[str(number) for number in range(TRIAL_WORDS)],
        counts=np.ones(TRIAL_WORDS, np.int64),
        ids=rng.integers(TRIAL_WORDS, size=shape.centres, dtype=np.int32),
        offsets=np.array([0, shape.centres // 3, shape.centres]),
    )
    settings = replace(settings, sample=0, device="cpu")
    start = rng.normal(0, settings.dim**-0.5, (2, TRIAL_WORDS, settings.dim)).astype(np.float32)

    oracle = autograd(trial, settings, Weights(start[0], start[1]), shape)
    oracle.input_damping[:] = oracle.output_damping[:] = 1
    draw = oracle.draw(Leg(0, trial.sentences, 0.1, 0.1, seed=0), (0, trial.sentences))
    oracle.learn(draw)
    expected = torch.stack([oracle.input, oracle.output]).numpy()

    inputs, outputs = (torch.tensor(matrix, device=device) for matrix in start)
    undamped = torch.ones(TRIAL_WORDS, device=device)
    on_device = Draw(*(torch.tensor(part, device=device) for part in draw))
    FusedSteps(trial, settings, shape, inputs, outputs).launch(on_device, undamped)
    found = torch.stack([inputs, outputs]).numpy(force=True)
    return float(np.abs(found - expected).max() / np.abs(expected - start).max())
