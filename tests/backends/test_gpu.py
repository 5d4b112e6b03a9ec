"""The Triton kernel and what surrounds it. Without a GPU, the kernel runs in Triton's interpreter."""

import os
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from backends import torch_backend
from backends.kernels.fused_choice import checked_fused_steps
from backends.schedule import Leg
from backends.settings import Settings
from backends.table import ARCHITECTURES, able_to
from backends.tiles.sampler import Draw
from backends.tiles.shapes import gpu_shape
from backends.torch_backend import AutogradTrainer, OnDevice
from backends.trainer import Weights
from wordlab.referee import Probe
from wordlab.training import loop
from wordlab.training.checkpoint import Checkpoints

SIZES = [
    {"dim": 1, "window": 1, "negative": 1},
    {"dim": 37, "window": 4, "negative": 5},
    {"dim": 300, "window": 13, "negative": 20},
]


@pytest.fixture
def triton(need):
    need(find_spec("triton") or sys.platform != "linux", "triton is not installed")
    return pytest.importorskip("triton")


@pytest.fixture
def device():
    if not find_spec("triton") or not (os.environ.get("TRITON_INTERPRET") or torch.cuda.is_available()):
        pytest.skip("needs a GPU; test_the_kernel_in_the_interpreter runs it without one")
    return "cpu" if os.environ.get("TRITON_INTERPRET") else "cuda"


def test_the_kernel_in_the_interpreter(triton):
    """Triton reads its switch on import, so the tests with `fused` in their names run in a process of their own."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "fused"]
    done = subprocess.run(command, env=os.environ | {"TRITON_INTERPRET": "1"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "skipped" not in done.stdout


def choose(corpus, settings, start, device):
    inputs, outputs = torch.tensor(start.input, device=device), torch.tensor(start.output, device=device)
    return checked_fused_steps(corpus, settings, inputs, outputs, AutogradTrainer)


def weights_of(fused):
    return Weights(fused.input.cpu().numpy(), fused.output.cpu().numpy())


@pytest.mark.parametrize("size", SIZES, ids=lambda size: str(size["dim"]))
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_fused_kernel_steps_and_damps_as_autograd_does(
    bursty, random_weights, draw_for, assert_same_steps, device, architecture, size
):
    from backends.kernels.fused import FusedSteps

    settings = Settings(architecture=architecture, sample=0, **size)
    start, shape = random_weights(bursty, settings.dim), gpu_shape(bursty.counts, settings)
    oracle = AutogradTrainer(bursty, settings, start, shape)
    oracle.tiles_per_step = 1
    oracle.learn(draw := draw_for(oracle))

    fused = FusedSteps(bursty, settings, shape, *(torch.tensor(m, device=device) for m in (start.input, start.output)))
    fused.programs = 1  # so that the order of the tiles is known
    steady = torch.tensor(oracle.input_damping, device=device)
    fused.launch(Draw(*(torch.tensor(part, device=device) for part in draw)), steady)
    assert_same_steps(weights_of(fused), oracle.weights(), start, 5e-3)


def test_the_fused_path_learns_a_toy_corpus_as_autograd_does(builtin, device):
    corpus = builtin("pets")
    settings = Settings.suited(corpus, epochs=150)
    start, leg = Weights.starting(len(corpus.words), settings), Leg(0, 150 * corpus.sentences, 0.025, 0.001, 7)
    fused, kernel = choose(corpus, settings, start, device)
    assert kernel == "fused"
    oracle, probe = AutogradTrainer(corpus, settings, start), Probe(corpus, settings)
    fused.train(leg)
    oracle.train(leg)
    assert probe.loss(weights_of(fused)) == pytest.approx(probe.loss(oracle.weights()), rel=0.03)


@pytest.mark.parametrize(("name", "value"), [("NOISE_WEIGHT", 0.5), ("MOST_STRAIN", 1e9), ("NOISE_WEIGHT", np.nan)])
def test_a_fused_kernel_that_is_wrong_gives_way_to_autograd(builtin, device, monkeypatch, name, value):
    from backends.kernels import fused

    constants = fused.constants
    monkeypatch.setattr(fused, "constants", lambda *arguments: constants(*arguments) | {name: value})
    corpus = builtin("pets")
    found = choose(corpus, Settings(), Weights.starting(len(corpus.words), Settings()), device)
    assert found == (None, "autograd, because the fused kernel gave different results")


def test_a_kernel_that_cannot_start_gives_way_to_autograd(builtin):
    """On the CPU and without the interpreter, Triton finds no driver, as elsewhere it may find no C compiler."""
    corpus = builtin("pets")
    steps, kernel = choose(corpus, Settings(), Weights.starting(len(corpus.words), Settings()), "cpu")
    assert steps is None
    assert kernel.startswith("autograd, because the fused kernel could not start: ")


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@pytest.mark.parametrize("size", [{}, {"dim": 1000, "window": 12, "negative": 5}], ids=["usual", "largest"])
def test_the_kernel_compiles_for_an_h100_and_fits_on_its_chip(triton, builtin, architecture, size):
    """The interpreter accepts code that the compiler does not."""
    from triton.backends.compiler import GPUTarget

    from backends.kernels import fused

    settings, counts = Settings(architecture=architecture, **size), builtin("news").counts
    assert fused.fits(gpu_shape(counts, settings))
    assert not fused.fits(gpu_shape(counts, Settings(window=25)))
    constants = fused.constants(settings, gpu_shape(counts, settings))
    types = dict.fromkeys(["ids", "sentences", "reach", "negatives"], "*i32") | {"starts": "*i64", "tiles": "i32"}
    types |= dict.fromkeys(constants, "constexpr")
    signature = {name: types.get(name, "*fp32") for name in fused.learn.arg_names}
    compiled = triton.compile(triton.compiler.ASTSource(fused.learn, signature, constants), GPUTarget("cuda", 90, 32))
    assert compiled.metadata.shared < 99 * 1024  # what smaller cards have too


@pytest.mark.parametrize(
    ("card_memory", "registers", "memory", "programs"),
    [(228, 160, 60, 3), (228, 255, 60, 2), (100, 160, 60, 1), (228, 32, 1, 16)],
)
def test_programs_are_as_many_as_the_card_holds(triton, card_memory, registers, memory, programs):
    from backends.kernels.fused import programs_that_fit

    card = SimpleNamespace(
        multi_processor_count=10,
        max_threads_per_multi_processor=2048,
        regs_per_multiprocessor=65536,
        shared_memory_per_multiprocessor=1024 * card_memory,
    )
    compiled = SimpleNamespace(n_regs=registers, metadata=SimpleNamespace(num_warps=4, shared=1024 * memory))
    assert programs_that_fit(card, compiled) == 10 * programs


@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_weights_on_a_device_come_back_whole_only_for_a_checkpoint_and_at_the_end(
    builtin, monkeypatch, tmp_path, optimizer
):
    corpus = builtin("kingdom")
    (backend,) = able_to({"device": "cuda"})
    settings = Settings.suited(corpus, backend=backend, optimizer=optimizer, epochs=1)
    *_, usual = loop.train(corpus, settings)

    fetched, fetch = [], OnDevice.__array__
    monkeypatch.setattr(torch_backend, "as_array", OnDevice)
    monkeypatch.setattr(OnDevice, "__array__", lambda self, *a, **k: fetched.append(self) or fetch(self, *a, **k))
    for state in loop.train(corpus, settings):
        if len(state.curve) == 49:
            assert not fetched
            Checkpoints(tmp_path).save(state)
    *_, resumed = loop.train(corpus, settings, Checkpoints(tmp_path).load())
    for each in state, resumed:
        assert type(each.weights.input) is np.ndarray
        assert np.array_equal(each.weights.input, usual.weights.input)
        assert np.array_equal(each.snapshots, usual.snapshots)
        assert [point["loss"] for point in each.curve] == [point["loss"] for point in usual.curve]


def test_subwords_are_the_same_through_the_stand_ins_of_a_device(builtin, monkeypatch):
    corpus = builtin("pets")
    (backend,) = able_to({"device": "cuda"})
    settings = Settings.suited(corpus, backend=backend, epochs=50, subwords=True)
    *_, usual = loop.train(corpus, settings)
    monkeypatch.setattr(torch_backend, "as_array", OnDevice)
    *_, state = loop.train(corpus, settings)
    assert np.array_equal(state.weights.input, usual.weights.input)
