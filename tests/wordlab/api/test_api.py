"""Training, looking up and baselines, through the Python interface and a real worker."""

from math import log

import numpy as np
import pytest

import wordlab
from backends import baseline_settings
from backends.names import title_of
from backends.settings import Settings
from backends.table import BACKENDS, DEMO_BACKENDS, PLAINEST
from backends.trainer import Weights
from corpora.builtin import kingdom
from wordlab import WordlabError
from wordlab.groups.groups import group
from wordlab.referee import Probe
from wordlab.training import baselines


@pytest.fixture(scope="module")
def news():
    return wordlab.train("news", epochs=10)[0]


def test_lists_train_every_combination_and_seeds_form_groups():
    two = [DEMO_BACKENDS[0], DEMO_BACKENDS[-1]]
    runs = wordlab.train("pets", backend=two, window=[1, 2], seeds=2, epochs=20)
    assert [run.status for run in runs] == ["done"] * 8
    groups = group(runs)
    assert [each.label for each in groups] == [f"{title_of(name)}, window {size}" for name in two for size in (1, 2)]
    assert all(
        [run.seed for run in each.runs] == [1, 2] and len({run.colour for run in each.runs}) == 1 for each in groups
    )
    assert len({each.colour for each in groups}) == 4
    assert runs[0].loss[0]["loss"] == pytest.approx(6 * log(2))
    assert runs[0].words_per_second == 45 * 20 / runs[0].train_seconds


def test_a_sweep_with_one_bad_combination_starts_nothing(store):
    for options in (
        {"backend": list(BACKENDS), "objective": "softmax"},
        {"windw": 2},
        {"seeds": 0},
        {"seeds": 400, "dim": [2, 3]},
    ):
        with pytest.raises(WordlabError):
            wordlab.train("pets", **options)
    assert wordlab.runs() == []


def test_sentences_as_strings_or_as_tokens():
    assert wordlab.train(["Cats like milk.", "Dogs like bones"], epochs=2)[0].vectors.words == [
        "like",
        "cats",
        "milk",
        "dogs",
        "bones",
    ]
    assert wordlab.corpus(iter([["new york", "c++"], ["c++", "."]])).words == ["c++", "new_york", "."]
    with pytest.raises(WordlabError, match="not a file, a folder or a built-in"):
        wordlab.train("kingdon")


def test_neighbours_and_analogies_are_gensims(news):
    keyed = news.vectors.to_gensim()
    for ours, theirs in (
        (news.vectors.neighbours("fire"), keyed.most_similar("fire")),
        (news.vectors.analogy("he", "his", "she"), keyed.most_similar(["his", "she"], ["he"], topn=5)),
    ):
        assert [word for word, _ in ours] == [word for word, _ in theirs]
        assert [value for _, value in ours] == pytest.approx([value for _, value in theirs], abs=1e-5)
    assert keyed.get_vecattr("the", "count") == news.vectors.counts[0]


def test_a_missing_word_says_why(news):
    assert news.vectors.neighbours("Fire") == news.vectors.neighbours("fire")
    for word, why in {
        "vacate": "too rare to have a vector: its count is 1 and the minimum count is 5",
        "palestinean": "does not occur in the corpus. Close matches: palestinian",
        "fire-fighter": "was split into “fire”, “fighter”",
    }.items():
        with pytest.raises(WordlabError, match=why):
            news.vectors.neighbours(word)


def test_a_holdout_shows_overfitting():
    last = wordlab.train("news", holdout=True, sample=0)[0].loss[-1]
    assert last["holdout"] > last["loss"] + 0.1


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["negative", "hierarchical", "softmax"])
def test_the_sampled_probe_estimates_the_exact_one(builtin, monkeypatch, architecture, objective):
    corpus, settings = builtin("pets"), Settings(PLAINEST, architecture, objective, window=2, sample=0)
    weights = Weights(*np.random.default_rng(0).normal(size=(2, len(corpus.words), 3)))
    exact = Probe(corpus, settings)
    monkeypatch.setattr("wordlab.referee.probe.EXACT_UP_TO", 0)
    sampled = Probe(corpus, settings)
    assert (exact.exact, sampled.exact) == (True, False)
    assert sampled.loss(weights) == pytest.approx(exact.loss(weights), rel=0.04)


def test_a_diverged_run_keeps_its_curve_and_has_no_vectors():
    (run,) = wordlab.train("kingdom", lr=50)
    assert (run.status, run.loss[0]["words"]) == ("diverged", 0)
    with pytest.raises(WordlabError, match=r"diverged.*is too high"):
        _ = run.vectors


def test_snapshots_start_at_the_starting_weights(news):
    snapshots, rows = news.array("snapshots"), news.array("snapshot_rows")
    assert np.array_equal(snapshots[0, 0], Weights.starting(len(news.vectors), Settings(**news.settings)).input[rows])
    distances = np.linalg.norm(snapshots[:, 0] - news.vectors.matrix[rows], axis=(1, 2))
    assert distances[-1] < distances[3] < distances[0]


@pytest.mark.parametrize("method", ["lsa", "lda", "ppmi"])
def test_baselines_find_clusters_and_related_words(method):
    run = wordlab.baseline("kingdom", method, dim=4 if method != "ppmi" else 16)
    centres = {name: run.vectors.unit(words).mean(0) for name, words in kingdom.CLUSTERS.items()}
    found = [
        max(centres, key=lambda c: centres[c] @ run.vectors[word]) == name
        for name, words in kingdom.CLUSTERS.items()
        for word in words
    ]
    assert np.mean(found) >= 0.9
    assert len(run.topics) == (4 if method == "lda" else 0)

    near = {word for word, _ in wordlab.baseline("news", method).vectors.neighbours("palestinian", 20)}
    assert (
        len(
            near
            & {"israeli", "israel", "arafat", "yasser", "gaza", "hamas", "palestinians", "sharon", "arafat's", "ariel"}
        )
        >= 3
    )


def test_ppmi_equals_its_definition(read):
    corpus = read("a b c\nb c")  # b, c, a by count
    counts = baselines.window_counts(corpus, 2)
    expected = np.array([[0, 2, 1], [2, 0, 0.5], [1, 0.5, 0]])
    assert np.array_equal(counts.toarray(), expected)
    context = expected.sum(0) ** 0.75 / (expected.sum(0) ** 0.75).sum()
    assert np.allclose(
        baselines.ppmi(counts).toarray(), np.log(np.maximum(1, expected / expected.sum(1)[:, None] / context))
    )


def test_a_baseline_that_cannot_work_is_refused(monkeypatch):
    with pytest.raises(WordlabError, match="at most 14"):
        wordlab.baseline("pets", "ppmi", dim=50)
    monkeypatch.setitem(baseline_settings.MOST_TOKENS, "lda", 1000)
    with pytest.raises(WordlabError, match="LDA is limited to 1,000 tokens"):
        wordlab.baseline("news", "lda")
