"""What Numba compiles follows its target and its sources."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import backends

# The smallest of the cached functions, and so the quickest to compile: the mean of a word's two pieces.
COMPOSE = """
import numpy as np
from backends.kernels.numba_ngrams import Makeup, compose
table, vectors = np.full((2, 16), 3, np.float32), np.zeros((1, 16), np.float32)
compose(Makeup(table, np.array([0, 2]), np.array([0, 1])), np.array([0]), vectors)
print(len(compose.stats.cache_hits), vectors[0, 0])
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
    assert python(COMPOSE, tmp_path) == ["0", "3.0"]
    assert python(COMPOSE, tmp_path) == ["1", "3.0"]

    simd = tmp_path / "backends/kernels/simd.py"
    simd.write_text(simd.read_text("utf-8").replace('"fdiv"', '"fmul"'), "utf-8")
    assert python(COMPOSE, tmp_path) == ["0", "12.0"]
