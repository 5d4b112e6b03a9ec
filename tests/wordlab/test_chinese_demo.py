"""What is planted in the `chinese` corpus is learned."""

import numpy as np

import wordlab
from corpora.builtin import chinese


def test_it_teaches_its_analogies_and_its_clusters():
    vectors = wordlab.train("chinese")[0].vectors
    assert np.mean([vectors.analogy(a, b, c)[0].word == d for a, b, c, d in chinese.ANALOGIES]) >= 0.9
    assert np.mean([vectors.neighbours(word)[0].word in words for words in chinese.CLUSTERS for word in words]) >= 0.9
