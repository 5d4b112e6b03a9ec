"""The blackboard reference, against finite differences and closed forms."""

from functools import partial
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from backends import reference
from backends.tiles.tree import Tree

OBJECTIVES = [
    reference.softmax,
    partial(reference.negative_sampling, negatives=[0, 3, 3]),
    partial(reference.hierarchical_softmax, paths=reference.huffman_paths([9, 4, 3, 1, 1])),
]


def dense(rows, like):
    gradient = np.zeros(like.shape)
    for row, vector in rows:
        gradient[row] += vector
    return gradient


@pytest.mark.parametrize("model", [reference.skipgram, reference.cbow])
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_reference_gradients_equal_finite_differences(model, objective):
    weights = np.random.default_rng(0).normal(size=(2, 5, 3))
    window, numeric = model(2, [1, 4, 1], *weights, objective), np.zeros_like(weights)
    for index in np.ndindex(weights.shape):
        nudge = np.zeros_like(weights)
        nudge[index] = 1e-6
        numeric[index] = (
            model(2, [1, 4, 1], *(weights + nudge), objective).cost
            - model(2, [1, 4, 1], *(weights - nudge), objective).cost
        ) / 2e-6
    assert np.allclose(
        [dense(window.input_gradient, weights[0]), dense(window.output_gradient, weights[1])], numeric, atol=1e-6
    )


def test_the_reference_does_not_overflow():
    outputs, hidden = np.array([[1000.0], [-1000.0]]), np.ones(1)
    assert (
        reference.softmax(hidden, 1, outputs).cost == reference.negative_sampling(hidden, 1, outputs, [0]).cost == 2000
    )


def test_sgd_on_x_squared_follows_the_closed_form(monkeypatch):
    monkeypatch.setattr(reference, "HALVE_EVERY", 10)
    x = np.array([0.5])
    costs = list(islice(reference.sgd(lambda x: (x[0] ** 2, [0], 2 * x), x, 0.1), 20))
    assert x[0] == pytest.approx(0.5 * 0.8**10 * 0.9**10)
    assert costs[:2] == pytest.approx([0.25, 0.99 * 0.25 + 0.01 * 0.16])


@given(st.lists(st.integers(1, 9), min_size=2, max_size=30))
def test_the_tree_is_the_back_ends_and_its_probabilities_add_up_to_one(counts):
    counts = sorted(counts, reverse=True)
    paths, tree = reference.huffman_paths(counts), Tree.of(np.array(counts))
    for path, nodes, turns in zip(paths, tree.nodes, tree.labels, strict=True):
        assert path[::-1] == [(node, turn) for node, turn in zip(nodes, turns, strict=True) if node >= 0]
    hidden, *outputs = np.random.default_rng(0).normal(size=(len(counts), 3))
    costs = [reference.hierarchical_softmax(hidden, word, outputs, paths).cost for word in range(len(counts))]
    assert np.exp(-np.array(costs)).sum() == pytest.approx(1)
