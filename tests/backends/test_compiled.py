"""What Numba compiles follows its target and its sources."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import backends

TRAIN = """
import numpy as np, wordlab
from backends.kernels import numba_kernel
from backends.numba_backend import NumbaTrainer
from backends.schedule import Leg
from backends.settings import Settings
from backends.trainer import Weights
corpus, settings = wordlab.corpus("pets"), Settings(dim=8, sample=0)
trainer = NumbaTrainer(corpus, settings, Weights.starting(len(corpus.words), settings))
trainer.train(Leg(0, 15, 0.1, 0.1, 0))
print(len(numba_kernel.learn.stats.cache_hits), np.abs(trainer.weights().output).sum())
"""


def python(code, folder=None, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(("features", "lanes"), [("+avx2,+fma,-avx512f", "8"), ("+avx2,+avx512f", "16")])
def test_the_vector_width_is_that_of_numbas_target(features, lanes):
    assert python("from backends.kernels.simd import LANES; print(LANES)", NUMBA_CPU_FEATURES=features) == [lanes]


def test_the_cache_is_used_until_a_file_that_the_kernel_calls_is_edited(tmp_path):
    source = Path(backends.__file__).parent
    shutil.copytree(source, tmp_path / "backends", ignore=shutil.ignore_patterns("__pycache__"))
    hits, moved = python(TRAIN, tmp_path)
    assert hits == "0"
    assert python(TRAIN, tmp_path) == ["1", moved]

    simd = tmp_path / "backends/kernels/simd.py"
    simd.write_text(simd.read_text("utf-8").replace('"fsub"', '"fadd"'), "utf-8")
    hits, moved_otherwise = python(TRAIN, tmp_path)
    assert hits == "0"
    assert moved_otherwise != moved
