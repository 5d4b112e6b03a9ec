"""Neighbours, maps and scores, against brute force, SciPy, scikit-learn and gensim."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.decomposition import PCA

import wordlab
from corpora.builtin.presets import gensim_file
from corpora.files import File
from wordlab.features.compare.maps_layout import Atlas
from wordlab.features.scores.measures import spearman, spearman_interval, wilson_interval
from wordlab.features.scores.word_tests import evaluate, standard_questions
from wordlab.formats.questions import Questions
from wordlab.formats.write_vectors import to_bytes
from wordlab.maths import projection
from wordlab.maths.neighbours import nearest
from wordlab.vectors import Vectors


def imported(words, matrix, name="v.npz"):
    return wordlab.import_vectors(File(name, to_bytes(Vectors(list(words), np.array(matrix, np.float32)), "npz")))


@given(st.integers(11, 1500), st.integers(1, 10))
def test_the_folded_search_equals_sorting(size, count):
    points = np.random.default_rng(size).normal(size=(size, 6)).astype(np.float32)
    scores = points[:300] @ points.T - np.eye(size)[:300] * 1e9
    found = nearest(points[:300], points, np.arange(min(size, 300)), count)
    assert np.allclose(np.sort(np.take_along_axis(scores, found, 1)), np.sort(scores)[:, -count:], atol=1e-5)


def test_a_rotated_space_of_another_dimension_gets_the_same_map():
    space = np.random.default_rng(0).normal(size=(50, 4)) * [4, 3, 2, 1]
    turned = space @ stats.ortho_group.rvs(7, random_state=0)[:4] + 5
    first, second = projection.shared_pca([space, turned], [space, turned])
    pca = PCA(2, svd_solver="full").fit(space)
    assert np.allclose(first(space), second(turned))
    assert np.allclose(np.abs(first(space)), np.abs(pca.transform(space)))
    assert second.variance_kept(turned) == pytest.approx(pca.explained_variance_ratio_.sum())


@pytest.mark.parametrize(
    ("matrix", "caption"),
    [
        (np.random.default_rng(0).normal(size=(13, 5)), "of true neighbours"),
        (np.random.default_rng(0).normal(size=(13, 1)), "of true neighbours"),
        ([[1, 2], [2, 1]], "too few different vectors for t-SNE"),
        ([[1, 2]], "too few different vectors for t-SNE"),
        (np.ones((13, 3)), "too few different vectors for t-SNE"),
    ],
)
def test_maps_of_almost_nothing(matrix, caption):
    atlas = Atlas([imported("abcdefghijklm"[: len(matrix)], matrix)])
    (flat,), (unfolded,) = atlas.pca(atlas.default_words), atlas.tsne(atlas.default_words)
    assert caption in unfolded.caption
    assert flat.points.shape == unfolded.points.shape == (len(matrix), 2)
    assert np.isfinite([flat.points, unfolded.points]).all()


def test_maps_show_outputs_snapshots_and_typed_words():
    run = wordlab.train("kingdom")[0]
    atlas = Atlas([run, imported(["queen", "king", "paris", "pluto"], np.eye(4))])
    assert atlas.spelled(["King", "pluto", "paris"]) == (["king", "paris"], ["pluto"])

    atlas = Atlas([run])
    words, rows = atlas.default_words, run.vectors.rows(atlas.default_words)
    for side, matrix in ("output", run.array("output")), ("sum", run.array("output") + run.vectors.matrix):
        expected = PCA(2, svd_solver="full").fit_transform(
            matrix[rows] / np.linalg.norm(matrix[rows], axis=1, keepdims=True)
        )
        assert np.allclose(np.abs(atlas.pca(words, side)[0].points), np.abs(expected), atol=1e-3)
    start, late, end = (atlas.pca(words, snapshot=snapshot)[0].points for snapshot in (0, 6, None))
    assert np.linalg.norm(late - end) < np.linalg.norm(start - end) / 3


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=3).filter(
        lambda rows: np.ptp(rows, axis=0).all()
    )
)
def test_spearman_with_ties_is_scipys(rows):
    assert spearman(*np.array(rows).T) == pytest.approx(stats.spearmanr(rows).statistic, abs=1e-9)


def test_intervals():
    assert wilson_interval(0.3, 50) == pytest.approx(
        tuple(stats.binomtest(15, 50).proportion_ci(method="wilson")), abs=1e-4
    )
    samples = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], (400, 60))
    intervals = np.array([spearman_interval(spearman(*sample.T), 60) for sample in samples])
    truth = 6 / np.pi * np.arcsin(0.3)
    assert 0.92 < np.mean((intervals[:, 0] < truth) & (truth < intervals[:, 1])) < 0.98


@pytest.fixture(scope="module")
def space():
    """Vectors that solve some analogies, with words in several cases among thousands of others."""
    rng, (wordsim, simlex, analogies) = np.random.default_rng(0), standard_questions()
    table = {word: rng.normal(size=12) for questions in (wordsim, simlex) for item in questions.items for word in item}
    for a, b, _, _ in analogies.items[:900]:
        table[b] = table.setdefault(a, rng.normal(size=12)) + 1 + rng.normal(size=12) * 0.6
    table |= {word.swapcase(): vector + rng.normal(size=12) * 0.3 for word, vector in list(table.items())[::3]}
    table |= {f"filler{i}": rng.normal(size=12) for i in range(3000)}
    words = rng.permutation(list(table)).tolist()
    return Vectors(words, np.array([table[word] for word in words], np.float32))


def test_scores_equal_gensims(space):
    keyed, (wordsim, simlex, analogies) = space.to_gensim(), evaluate([space], standard_questions())[0]
    for score, name in (wordsim, "wordsim353.tsv"), (simlex, "simlex999.txt"):
        assert score.score == pytest.approx(keyed.evaluate_word_pairs(gensim_file(name))[1][0], abs=1e-3)
    accuracy, sections = keyed.evaluate_word_analogies(gensim_file("questions-words.txt"))
    assert 0.1 < accuracy < 0.9
    assert analogies.score == pytest.approx(accuracy, abs=1e-3)
    assert (analogies.covered, analogies.total) == (len(sections[-1]["correct"] + sections[-1]["incorrect"]), 19_544)


def test_a_score_is_a_runs_own_and_too_few_items_give_none(space):
    half, few = (Vectors(space.words[:size], space.matrix[:size]) for size in (len(space) // 2, 200))
    together = evaluate([space, half, few], standard_questions())
    assert together[:2] == [evaluate([each], standard_questions())[0] for each in (space, half)]
    assert [score.score for score in together[2]] == [None] * 3


def test_an_alphabetical_file_is_not_cut_off_before_z(space):
    rows = np.argsort(space.words)
    alphabetical = Vectors([space.words[row] for row in rows], space.matrix[rows])
    assert evaluate([alphabetical], standard_questions()[:1], most_words=1000)[0][0].covered == 353
    assert evaluate([space], standard_questions()[:1], most_words=1000)[0][0].covered < 100


def test_a_tail_of_ties_in_alphabetical_order_does_not_make_a_file_alphabetical(space):
    assert not Vectors(space.words[:200] + sorted(space.words[200:]), space.matrix).alphabetical
    assert Vectors(sorted(space.words, key=str.lower, reverse=True), space.matrix).alphabetical


def test_a_withheld_score_says_why(space):
    level = Questions("level", list(zip(space.words[:30], space.words[30:60], strict=True)), [5.0] * 30)
    foreign = Questions("foreign", [("猫", "狗")] * 30, list(range(30)))
    (scores,) = evaluate([space], [level, foreign])
    assert [(score.score, score.covered) for score in scores] == [(None, 30), (None, 0)]
    assert "same rating" in scores[0].why_withheld
    assert "no vector for 猫, 狗" in scores[1].why_withheld


def test_a_word_with_a_part_of_speech_is_offered():
    with pytest.raises(wordlab.WordlabError, match=r"Close matches: cat_NOUN, cat_VERB\."):
        Vectors(["cat_NOUN", "dog_NOUN", "cat_VERB", "cat_food_NOUN"], np.eye(4)).find("cat")
