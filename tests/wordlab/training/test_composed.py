"""Vectors with n-grams give a word outside the vocabulary the mean of its n-grams, wherever a word is typed."""

import numpy as np
import pytest
from gensim.models.fasttext import ft_ngram_hashes

from backends.ngrams import Hashed, Lengths, NgramIndex, Ngrams
from wordlab import Vectors, WordlabError

WORDS = ["king", "queen", "man", "woman", "kingdom"]


@pytest.fixture(scope="module")
def vectors():
    rng, lengths = np.random.default_rng(0), Lengths(3, 4)
    index = NgramIndex.of(lengths, Hashed.of(WORDS, lengths).hashes)
    ngrams = Ngrams(index, rng.standard_normal((len(index), 6), np.float32))
    return Vectors(WORDS, rng.standard_normal((len(WORDS), 6), np.float32), ngrams=ngrams)


def test_an_unseen_word_is_the_mean_of_its_buckets(vectors):
    index = vectors.ngrams.index
    buckets = np.zeros((index.buckets, 6))
    buckets[sorted({each for word in WORDS for each in ft_ngram_hashes(word, 3, 4, index.buckets)})] = (
        vectors.ngrams.matrix
    )
    expected = buckets[ft_ngram_hashes("kings", 3, 4, index.buckets)].mean(0)
    assert np.allclose(vectors["kings"], expected)
    assert np.allclose(vectors["kings - man"], expected - vectors.matrix[2])
    assert np.allclose(vectors.unit(["kings"])[0], expected / np.linalg.norm(expected))
    assert len(vectors.neighbours("kings - man + woman")) == 3


def test_composed_words_are_marked(vectors):
    assert "kings" not in vectors
    assert vectors.composed_note(["king"]) == ""
    assert vectors.composed_note(vectors.read("kings - man").words).startswith("“kings” is not in the vocabulary")


def test_a_word_with_no_trained_ngram_has_no_vector(vectors):
    matrix, found = vectors.lookup(["国王", "man", "", "queens"])
    assert found.tolist() == matrix.any(1).tolist() == [False, True, False, True]
    with pytest.raises(WordlabError, match="None of its subwords was trained"):
        vectors["国王"]
    with pytest.raises(WordlabError, match="was split into"):
        vectors["kings queens"]
