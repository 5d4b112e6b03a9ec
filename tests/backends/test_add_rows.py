"""How the NumPy back end adds its steps to the weights."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from backends.numpy_backend import add_rows


@pytest.mark.parametrize("largest_dense", [0, 50_000])
@pytest.mark.parametrize("words", [20, 5000])
def test_a_row_gets_each_of_its_steps(words, largest_dense, monkeypatch):
    monkeypatch.setattr("backends.numpy_backend.LARGEST_DENSE", largest_dense)
    rng = np.random.default_rng(0)
    rows = rng.choice(rng.permutation(words)[:15], (6, 8)).astype(np.int32)
    matrix, rates, steps = (rng.random(shape, np.float32) for shape in [(words, 7), (6, 8), (6, 8, 7)])
    expected = matrix.copy()
    np.add.at(expected, rows, rates[:, :, None] * steps)
    add_rows(matrix, rows, rates, steps)
    np.testing.assert_allclose(matrix, expected, rtol=1e-6)


def test_threads_lose_none_of_each_others_steps():
    matrix, rows = np.zeros((5000, 100), np.float32), np.arange(1000, dtype=np.int32)
    rates, steps = np.ones(1000, np.float32), np.ones((1000, 100), np.float32)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: add_rows(matrix, rows, rates, steps), range(400)))
    assert (matrix[:1000] == 400).all()
