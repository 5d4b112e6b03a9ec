import numpy as np
import pytest

from backends.schedule import Leg
from backends.trainer import Weights


@pytest.fixture(scope="session")
def random_weights():
    """Long enough vectors for scores to vary, and for repeated words to need damping."""

    def random_weights(corpus, dim):
        matrices = np.random.default_rng(0).normal(0, 1.5 / dim**0.5, (2, len(corpus.words), dim))
        return Weights(*matrices.astype(np.float32))

    return random_weights


@pytest.fixture(scope="session")
def bursty(builtin, read):
    """Some real sentences, with a word on repeat among them."""
    news = builtin("news")
    lines = [" ".join(news.sentence(number)) for number in range(8)]
    return read("\n".join([*lines[:4], "la " * 40, "alone", *lines[4:]]), min_count=1)


@pytest.fixture(scope="session")
def draw_for():
    return lambda trainer: trainer.draw(Leg(0, 0, 0.06, 0.03, seed=1), (0, trainer.corpus.sentences))


@pytest.fixture(scope="session")
def assert_same_steps():
    def assert_same_steps(found, expected, start, tolerance):
        """`tolerance` is a share of the largest step."""
        for side in "input", "output":
            steps = getattr(expected, side) - getattr(start, side)
            assert np.abs(steps).max() > 0.01
            assert np.allclose(getattr(found, side) - getattr(start, side), steps, atol=tolerance * np.abs(steps).max())

    return assert_same_steps
