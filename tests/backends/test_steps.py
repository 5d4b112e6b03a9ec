"""A chain of oracles: finite differences check the reference, it checks NumPy's tiles, and they check the rest."""

import os
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from itertools import product

import numpy as np
import pytest

from backends import reference
from backends.numpy_backend import NumpyTrainer
from backends.schedule import Leg
from backends.settings import Settings
from backends.table import BACKENDS
from backends.tiles.matrices import write_out
from backends.trainer import Weights, trainer_class

ARCHITECTURES = "skipgram", "cbow"


def random_weights(words, dim):
    return Weights(*np.random.default_rng(0).normal(0, 1.2 / dim**0.5, (2, words, dim)).astype(np.float32))


def dense(rows, like):
    gradient = np.zeros(like.shape)
    for row, vector in rows:
        gradient[row] += vector
    return gradient


def draw_for(trainer, sentences=12, rate=0.05):
    ids, lengths = trainer.corpus.stretch(0, sentences)
    uniform = partial(np.random.default_rng(1).random, dtype=np.float32)
    return trainer.sampler.draw(
        ids, np.repeat(np.arange(len(lengths), dtype=np.int32), lengths), Leg(0, 0, rate, rate / 2, 0), uniform
    )


@pytest.mark.parametrize(
    ("architecture", "objective"), list(product(ARCHITECTURES, ("negative", "hierarchical", "softmax")))
)
def test_a_step_on_tiles_is_the_sum_of_the_reference_over_their_windows(builtin, architecture, objective):
    corpus, settings = builtin("kingdom"), Settings("numpy", architecture, objective, dim=5, window=2, sample=0)
    start = random_weights(len(corpus.words), 5)
    trainer = NumpyTrainer(corpus, settings, start)
    trainer.input_damping[:] = trainer.output_damping[:] = 1
    draw, sampler = draw_for(trainer), trainer.sampler
    trainer.step(tiles := write_out(sampler, draw, slice(None)))

    def objective_of(noise):
        def pair(hidden, target, outputs):
            if objective == "softmax":
                return reference.softmax(hidden, target, outputs)
            if objective == "negative":
                asked = [(target, 1, 1), *((word, 0, settings.negative / len(noise)) for word in noise)]
            else:
                asked = [
                    (node, label, 1)
                    for node, label in zip(sampler.tree.nodes[target], sampler.tree.labels[target], strict=True)
                    if node >= 0
                ]
            predictions = [(row, weight / (1 + np.exp(-outputs[row] @ hidden)), truth) for row, truth, weight in asked]
            return reference.differentiate(0, predictions, hidden, outputs)

        return pair

    gradients = np.zeros((2, *start.input.shape))
    for first, noise in zip(draw.starts, draw.noise, strict=True):
        for at in range(first + 2, first + 2 + sampler.centres):
            for reach in [draw.reach[at]] if architecture == "cbow" else [1, 2]:
                context = [
                    draw.ids[i]
                    for i in range(at - reach, at + reach + 1)
                    if i != at and draw.sentences[i] == draw.sentences[at]
                ]
                if architecture == "cbow":  # with word2vec's undivided gradient
                    windows = (
                        [
                            (
                                reference.cbow(draw.ids[at], context, start.input, start.output, objective_of(noise)),
                                len(context),
                                1,
                            )
                        ]
                        if context
                        else []
                    )
                else:  # the context word predicts the centre, and each reach has half the chance
                    windows = [
                        (
                            reference.skipgram(word, [draw.ids[at]], start.input, start.output, objective_of(noise)),
                            0.5,
                            0.5,
                        )
                        for word in context
                    ]
                for window, inward, outward in windows:
                    gradients += (
                        inward * dense(window.input_gradient, start.input),
                        outward * dense(window.output_gradient, start.input),
                    )
    assert np.abs(gradients).max() > 1
    assert np.allclose([trainer.input - start.input, trainer.output - start.output], -tiles.rate * gradients, atol=1e-5)


def assert_same_steps(found, oracle, start, tolerance):
    for name in "input", "output":
        steps = getattr(oracle, name) - getattr(start, name)
        assert np.abs(steps).max() > 0.01
        assert np.allclose(getattr(found, name) - getattr(start, name), steps, atol=tolerance * np.abs(steps).max())


def numpy_on(draw, corpus, settings, start, sampler, damping, tiles_per_step):
    oracle = NumpyTrainer(corpus, settings, start)
    oracle.sampler, oracle.tiles_per_step, (oracle.input_damping, oracle.output_damping) = (
        sampler,
        tiles_per_step,
        damping,
    )
    oracle.learn(draw)
    return oracle.weights()


SHAPES = [
    {"dim": 1, "window": 1, "negative": 1},
    {"dim": 37, "window": 4, "negative": 5},
    {"dim": 300, "window": 13, "negative": 20},
]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: str(shape["dim"]))
@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize(
    ("backend", "objective"), [(b, o) for b in ("torch", "numba", "keras") for o in BACKENDS[b].objectives]
)
def test_autograd_and_the_compiled_kernel_step_as_numpy_does(builtin, need, backend, architecture, objective, shape):
    need(BACKENDS[backend].installed, f"{backend} is not installed")
    corpus, settings = builtin("news"), Settings(backend, architecture, objective, **shape)
    start = random_weights(len(corpus.words), settings.dim)
    trainer = trainer_class(backend)(corpus, settings, start)
    trainer.learn(draw := draw_for(trainer, rate=0.06))
    damping = trainer.input_damping, trainer.output_damping
    assert_same_steps(
        trainer.weights(),
        numpy_on(draw, corpus, settings, start, trainer.sampler, damping, trainer.tiles_per_step),
        start,
        2e-3,
    )


def test_threads_with_their_own_top_of_the_tree_learn_as_well_as_one(read):
    from wordlab.training import loop

    topics, words = (
        np.random.default_rng(0).integers(50, size=(100_000, 1)),
        np.random.default_rng(1).integers(100, size=(100_000, 10)),
    )
    corpus = read("\n".join(" ".join(f"w{word}" for word in line) for line in topics * 100 + words), min_count=1)
    one, two = (
        list(loop.train(corpus, Settings("numba", objective="hierarchical", dim=16, epochs=2, threads=threads)))[
            -1
        ].curve
        for threads in (1, 2)
    )
    assert two[-1]["loss"] == pytest.approx(one[-1]["loss"], rel=0.02)
    assert two[-1]["loss"] < 0.9 * two[0]["loss"]


def test_the_triton_kernel_in_the_interpreter(need):
    """Triton reads its switch on import, so the two tests below run in a process of their own."""
    need(find_spec("triton") or sys.platform != "linux", "triton is not installed")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "fused"]
    done = subprocess.run(command, env=os.environ | {"TRITON_INTERPRET": "1"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "skipped" not in done.stdout or not find_spec("triton")


@pytest.fixture
def device():
    import torch

    if not find_spec("triton") or not (os.environ.get("TRITON_INTERPRET") or torch.cuda.is_available()):
        pytest.skip("needs a GPU; test_the_triton_kernel_in_the_interpreter runs it without one")
    return "cpu" if os.environ.get("TRITON_INTERPRET") else "cuda"


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: str(shape["dim"]))
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_fused_kernel_steps_as_autograd_and_numpy_do(builtin, device, architecture, shape):
    import torch

    from backends.kernels.triton_kernel import FusedSteps
    from backends.tiles.sampler import Draw, Sampler
    from backends.torch_backend import TorchTrainer

    corpus, settings = builtin("news"), Settings("torch", architecture, **shape)
    start = random_weights(len(corpus.words), settings.dim)
    fused = FusedSteps(
        corpus, settings, *(torch.tensor(matrix, device=device) for matrix in (start.input, start.output))
    )
    fused.programs = 1  # so that the order of the tiles is known
    autograd = TorchTrainer(corpus, settings, start)
    autograd.sampler, autograd.tiles_per_step = Sampler(corpus.counts, settings, fused.sampler.centres), 1
    autograd.input_scale, autograd.output_scale = damping = fused.input_damping.cpu(), fused.output_damping.cpu()
    autograd.learn(draw := draw_for(autograd, sentences=5, rate=0.06))
    fused.learn(Draw(*(torch.tensor(part, device=device) for part in draw)))
    found = Weights(fused.input.cpu().numpy(), fused.output.cpu().numpy())
    assert_same_steps(found, autograd.weights(), start, 5e-3)
    assert_same_steps(
        found, numpy_on(draw, corpus, settings, start, autograd.sampler, [d.numpy() for d in damping], 1), start, 5e-3
    )


def test_the_fused_path_learns_a_toy_corpus_as_numpy_does(builtin, device):
    import torch

    from backends.kernels.triton_kernel import FusedSteps
    from wordlab.referee import Probe

    corpus = builtin("pets")
    settings = Settings.suited(corpus, backend="torch", epochs=150)
    start, leg = Weights.starting(len(corpus.words), settings), Leg(0, 150 * corpus.sentences, 0.025, 0.001, 7)
    fused = FusedSteps(
        corpus, settings, *(torch.tensor(matrix, device=device) for matrix in (start.input, start.output))
    )
    fused.train(leg)
    (oracle := NumpyTrainer(corpus, settings, start)).train(leg)
    probe = Probe(corpus, settings)
    assert probe.loss(Weights(fused.input.cpu().numpy(), fused.output.cpu().numpy())) == pytest.approx(
        probe.loss(oracle.weights()), rel=0.03
    )


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("shape", [{}, {"dim": 1000, "window": 12, "negative": 5}], ids=["usual", "largest"])
def test_the_triton_kernel_compiles_for_an_h100_and_fits_on_its_chip(need, builtin, architecture, shape):
    """The interpreter accepts code that the compiler does not."""
    need(find_spec("triton") or sys.platform != "linux", "triton is not installed")
    triton = pytest.importorskip("triton")
    from triton.backends.compiler import GPUTarget

    from backends.kernels import triton_kernel
    from backends.tiles.sampler import Sampler

    settings = Settings("torch", architecture, **shape)
    assert triton_kernel.fits(builtin("news"), settings)
    assert not triton_kernel.fits(builtin("news"), Settings(window=25))
    constants = triton_kernel.shape_of(Sampler(builtin("news").counts, settings, triton_kernel.centres_for(settings)))
    types = dict.fromkeys(["ids", "sentences", "reach", "noise"], "*i32") | {"starts": "*i64", "tiles": "i32"}
    signature = {
        name: "constexpr" if name in constants else types.get(name, "*fp32") for name in triton_kernel.learn.arg_names
    }
    compiled = triton.compile(
        triton.compiler.ASTSource(triton_kernel.learn, signature, constants), GPUTarget("cuda", 90, 32)
    )
    assert compiled.metadata.shared < 99 * 1024  # what smaller cards have too
