import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab import Vectors, WordlabError
from wordlab.maths.clusters import clearest_clusters

WORDS = ["king", "man", "woman", "queen", "well-known", "well", "known", "c++", "-", "+", "-lrb-", "new_york"]
WORDS += ["国王", "男人", "女人"]
SPACE = Vectors(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 6)).astype(np.float32))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("king - man + woman", "king − man + woman"),
        ("King-man+woman", "king − man + woman"),
        ("king -man +woman = ?", "king − man + woman"),
        ("king – man + woman", "king − man + woman"),
        ("国王－男人＋女人", "国王 − 男人 + 女人"),
        ("国王-男人", "国王 − 男人"),
        ("Well-known", "well-known"),
        ("well - known", "well − known"),
        ("well-known+king", "well-known + king"),
        ("c++ - well-known", "c++ − well-known"),
        ("new york - -lrb-", "new_york − -lrb-"),
        ("(king - man) + woman", "king − man + woman"),
        ("(king-man)+woman", "king − man + woman"),
        ("king-(man-woman)", "king − man + woman"),
        ("(king-man)-woman", "king − man − woman"),
        ("國王－男人", "国王 − 男人"),
        ("king - ( man - (woman + c++) )", "king − man + woman + c++"),
        ("king - (man + well-known) + queen", "king − man − well-known + queen"),
        ("国王－（男人－女人）", "国王 − 男人 + 女人"),
        ("- man", "− man"),
        ("-", "-"),
        (" + ", "+"),
    ],
)
def test_signs_are_told_from_hyphens(typed, read):
    assert str(SPACE.read(typed)) == read


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("king-man", "To subtract a word, put a space"),
        ("king - man +", "ends with a sign"),
        ("(king -)", "ends with a sign"),
        ("(king - man + woman", "must come in pairs"),
        ("king) - (man", "must come in pairs"),
        ("king - f(x)", "“f.x.” is not in the vocabulary"),
        ("king - mann", "“mann” is not in the vocabulary. Close matches: man"),
        ("king + man - king - man", "all zeros"),
        ("king" + " + man" * 50, "limited to 50"),
    ],
)
def test_bad_arithmetic_says_why(typed, why):
    with pytest.raises(WordlabError, match=why):
        SPACE.neighbours(typed)


@given(st.lists(st.sampled_from(WORDS[:8]), min_size=1, max_size=5, unique=True), st.integers(1, 5))
def test_arithmetic_agrees_with_gensim(words, added):
    plus, minus = words[:added], words[added:]
    typed = " - ".join([" + ".join(plus), *minus])
    ours, theirs = SPACE.neighbours(typed, 5), SPACE.to_gensim().most_similar(plus, minus, topn=5)
    assert dict(ours) == pytest.approx(dict(theirs), abs=1e-5)
    assert SPACE[typed] == pytest.approx(sum(SPACE[w] for w in plus) - sum(SPACE[w] for w in minus), abs=1e-5)


def test_a_chinese_word_is_found_in_the_other_script_unless_both_are_there():
    vectors = Vectors(["張飛", "因為", "云", "雲"], np.eye(4, dtype=np.float32))
    assert [vectors.find(word) for word in ("张飞", "因为", "云", "雲")] == vectors.words


def test_brackets_that_are_words_stay_words():
    vectors = Vectors(["(", ")", ":)", "f(x)"], np.eye(4, dtype=np.float32))
    assert vectors.read(") - ( + :) + f(x)").words == [")", "(", ":)", "f(x)"]


def test_the_clearest_clusters_are_the_planted_ones():
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(300, 40))
    planted = rng.permutation(300)[:45].reshape(3, 15)
    for rows in planted:
        matrix[rows] += 3 * rng.normal(size=40)
    words = [str(row) for row in range(300)]
    found = clearest_clusters(Vectors(words, matrix.astype(np.float32)), words, count=3, size=10)
    owners = [{index for index, rows in enumerate(planted) for w in each.words if int(w) in rows} for each in found]
    assert sorted(map(sorted, owners)) == [[0], [1], [2]]
    assert all(int(word) in planted for each in found for word in each.words)
