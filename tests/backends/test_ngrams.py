"""N-grams are those of fastText, as gensim has them, and the compiled bookkeeping does what NumPy does."""

import pytest
from gensim.models.fasttext import ft_ngram_hashes
from hypothesis import given
from hypothesis import strategies as st

import wordlab
from backends.ngrams import Hashed, Lengths, suitable_lengths

WORDS = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=9), min_size=1)


@given(WORDS, st.integers(1, 4), st.integers(0, 4))
def test_the_hashes_are_gensims(words, shortest, more):
    hashed = Hashed.of(words, Lengths(shortest, shortest + more))
    expected = [ft_ngram_hashes(word, shortest, shortest + more, 2**32) for word in words]
    assert hashed.sizes.tolist() == list(map(len, expected))
    assert hashed.hashes.tolist() == [each for hashes in expected for each in hashes]


@pytest.mark.parametrize(
    ("text", "lengths"),
    [("the cat sat", "3-6"), ("кошка спит тут", "3-6"), ("国王 喜欢 面包", "1-3"), ("国王 likes bread", "1-4")],
)
def test_the_lengths_suit_the_script(read, text, lengths):
    assert suitable_lengths(read(text, tokens="whitespace")) == lengths


@pytest.mark.parametrize("text", ["", "6-3", "0-2", "3-99", "three", "3,6"])
def test_senseless_lengths_are_refused(text):
    with pytest.raises(wordlab.WordlabError, match="such as 3-6"):
        Lengths.read(text)
