"""The sampler, tree, schedule and settings, against gensim and closed forms."""

from functools import partial
from itertools import pairwise

import numpy as np
import pytest
from gensim.models import Word2Vec
from hypothesis import given
from hypothesis import strategies as st

from backends.defaults import defaults
from backends.schedule import Leg, legs
from backends.settings import Settings
from backends.table import BACKENDS, PLAINEST, Backend
from backends.tiles.matrices import Writer
from backends.tiles.sampler import Sampler, Shape, keep_chance
from backends.tiles.tree import Branches, Tree
from corpora.errors import WordlabError


def gensim_model(counts, **options):
    model = Word2Vec(min_count=1, sorted_vocab=0, vector_size=1, **options)
    model.build_vocab_from_freq(dict(enumerate(counts)))
    return model


def test_subsampling_and_noise_are_gensims(builtin):
    corpus = builtin("news")
    model = gensim_model(corpus.counts.tolist())
    assert np.allclose(keep_chance(corpus.counts, 1e-3), model.wv.expandos["sample_int"] / 2**32)
    sampler = Sampler(corpus.counts, Settings(), Shape(20, 5, 7))
    assert np.allclose(
        np.bincount(sampler.noise_table).cumsum() / len(sampler.noise_table), model.cum_table / 2**31, atol=1e-4
    )

    ids, _ = corpus.stretch(0, 20 * corpus.sentences)
    draw = sampler.draw(ids, 0 * ids, Leg(0, 0, 1, 0, 0), partial(np.random.default_rng(0).random, dtype=np.float32))
    kept = np.bincount(draw.ids[draw.sentences == 0]) / 20 / corpus.counts
    assert np.allclose(kept[:10], keep_chance(corpus.counts, 1e-3)[:10], rtol=0.05)
    drawn = np.bincount(draw.negatives.ravel()).cumsum() / draw.negatives.size
    assert np.allclose(drawn, model.cum_table / 2**31, atol=2e-3)


@given(st.lists(st.integers(1, 1000), min_size=2, max_size=60).map(lambda counts: sorted(counts, reverse=True)))
def test_the_tree_is_as_short_as_gensims_and_its_probabilities_sum_to_one(counts):
    tree = Tree.of(np.array(counts))
    theirs = [len(code) for code in gensim_model(counts, hs=1, negative=0).wv.expandos["code"]]
    assert (tree.nodes >= 0).sum(1) @ counts == np.dot(theirs, counts)
    turn_one = np.random.default_rng(0).random(len(counts))[tree.nodes]
    assert np.where(tree.nodes < 0, 1, np.where(tree.labels, turn_one, 1 - turn_one)).prod(1).sum() == pytest.approx(1)


@given(st.lists(st.integers(1, 40), min_size=1, max_size=8), st.integers(1, 7), st.integers(1, 3))
def test_tiles_hold_each_pair_once_and_never_cross_a_sentence(lengths, window, run):
    sentences = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    size = len(sentences)
    settings, shape = Settings(window=window, sample=0), Shape(20, window, 7, run)
    sampler = Sampler(np.ones(size, int), settings, shape)
    draw = sampler.draw(
        np.arange(size, dtype=np.int32),
        sentences,
        Leg(0, 0, 1, 1, 0),
        partial(np.random.default_rng(0).random, dtype=np.float32),
    )
    tiles, found = Writer(settings, shape, size, None).write_out(draw, slice(None)), np.zeros((size, size))
    np.add.at(found, (tiles.outputs[:, :, None], tiles.inputs[:, None, :]), tiles.positive)
    distance = np.abs(np.arange(size)[:, None] - np.arange(size))
    expected = np.mean([(distance > 0) & (distance <= reach) for reach in range(1, window + 1)], axis=0)
    assert np.allclose(found, expected * (sentences[:, None] == sentences))
    assert tiles.total.sum() == pytest.approx((1 + 5) * found.sum(), rel=1e-4)


@given(st.lists(st.integers(1, 40), min_size=1, max_size=5), st.integers(1, 7), st.integers(0, 7))
def test_trimmed_tiles_hold_each_pair_once_on_average_over_the_seeds(lengths, window, trim):
    sentences = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    size = len(sentences)
    settings, shape = Settings(window=window, sample=0), Shape(8, window, 7, trim=min(trim, window))
    sampler, found = Sampler(np.ones(size, int), settings, shape), np.zeros((size, size))
    for seed in range(shape.centres):
        uniform = partial(np.random.default_rng(seed).random, dtype=np.float32)
        draw = sampler.draw(np.arange(size, dtype=np.int32), sentences, Leg(0, 0, 1, 1, seed), uniform)
        tiles = Writer(settings, shape, size, None).write_out(draw, slice(None))
        np.add.at(found, (tiles.outputs[:, :, None], tiles.inputs[:, None, :]), tiles.positive / shape.centres)
    distance = np.abs(np.arange(size)[:, None] - np.arange(size))
    expected = np.mean([(distance > 0) & (distance <= reach) for reach in range(1, window + 1)], axis=0)
    assert np.allclose(found, expected * (sentences[:, None] == sentences))


@given(st.lists(st.integers(1, 1000), min_size=2, max_size=60).map(lambda counts: sorted(counts, reverse=True)))
def test_branches_give_each_word_of_a_tile_its_own_path(counts):
    tree = Tree.of(np.array(counts))
    branches, words = Branches.of(tree), np.random.default_rng(0).integers(len(counts), size=(3, 5))
    nodes, visits, turns = branches.visited_by(words)
    for (tile, centre), word in np.ndenumerate(words):
        visited = visits[tile, centre] > 0
        path = [stop for stop in zip(tree.nodes[word], tree.labels[word], strict=True) if stop[0] >= 0]
        assert sorted(zip(nodes[tile, visited], turns[tile, centre, visited], strict=True)) == sorted(path)
        assert not turns[tile, centre, ~visited].any()
    below = [sum(np.array(counts)[(tree.nodes == node).any(1)]) for node in range(len(counts))]
    assert branches.below(np.array(counts)).tolist() == below


@pytest.mark.parametrize(("name", "epochs"), [("pets", 1), ("pets", 1000), ("news", 3), ("news", 5000)])
def test_legs_cover_the_run_and_the_rate_falls_in_a_straight_line(builtin, name, epochs):
    corpus = builtin(name)
    plan = legs(corpus, Settings(epochs=epochs, lr=0.025))
    assert (plan[0].start, plan[-1].stop) == (0, epochs * corpus.sentences)
    assert all(a.stop == b.start and a.last_rate == b.first_rate and a.seed != b.seed for a, b in pairwise(plan))
    done = np.array([corpus.tokens_before(leg.stop) for leg in plan]) / (epochs * len(corpus.ids))
    assert np.allclose([leg.last_rate for leg in plan], 0.025 + (0.0001 - 0.025) * done)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"window": 0}, "window is 0"),
        ({"negative": 0}, "negative is 0"),
        ({"epochs": 0}, "epochs is 0"),
        ({"dim": 10**9}, "dim is 1000000000"),
        ({"dim": 2.5}, "whole number"),
        ({"lr": float("nan")}, "lr is nan"),
        ({"backend": "jax"}, "one of these: numpy"),
        (
            {"backend": "gensim", "objective": "softmax"},
            "Gensim does not support objective softmax. These back ends do: NumPy, PyTorch",
        ),
        ({"backend": "numpy", "optimizer": "adam"}, "These back ends do: PyTorch"),
    ],
)
def test_bad_settings_are_refused(given, message):
    with pytest.raises(WordlabError, match=message):
        Settings(**given)


def test_what_cannot_fit_or_is_not_installed_is_refused(builtin, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 10**8}))
    with pytest.raises(WordlabError, match=r"4,096 dimensions for 1,829 words take too much memory.*would need"):
        Settings(dim=4096).check_machine(builtin("news"))
    monkeypatch.setattr(Backend, "installed", False)
    with pytest.raises(WordlabError, match=r'Keras is not installed.*pip install "\.\[keras\]"'):
        Settings("keras").check_machine(builtin("news"))


def test_settings_suit_the_size_of_the_corpus(builtin, read):
    toy, large = Settings.suited(builtin("pets")), Settings.suited(read("a b c d e\n" * 200_000))
    assert (toy.sample, toy.threads, toy.backend) == (0, 1, PLAINEST)
    assert BACKENDS[large.backend].pace == max(backend.pace for backend in BACKENDS.values())
    assert large.epochs < toy.epochs


@given(st.integers(2, 10**10))
def test_every_size_of_corpus_has_valid_defaults_that_thin_only_common_words(tokens):
    settings = Settings(**defaults(tokens, None, {}))
    assert settings.sample == 0 or settings.sample * tokens >= 10
    assert settings.epochs >= 5


@pytest.mark.parametrize("window", [3, 4, 5])
def test_the_centres_of_a_step_share_a_reach_that_is_still_drawn_evenly(window):
    ids = np.zeros(40_000, np.int32)
    sampler = Sampler(np.ones(1, int), Settings(window=window, sample=0), Shape(24, window, 7, alike=4))
    draw = sampler.draw(ids, ids, Leg(0, 0, 1, 1, 0), partial(np.random.default_rng(0).random, dtype=np.float32))
    by_step = draw.reach[window : window + len(ids)].reshape(-1, 4)
    assert (by_step == by_step[:, :1]).all()
    assert np.allclose(np.bincount(by_step[:, 0]) / len(by_step), [0, *[1 / window] * window], atol=0.02)
