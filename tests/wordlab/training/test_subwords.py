"""Runs with subwords: their bookkeeping, their stability, and what is stored and exported."""

import numpy as np
import pytest
from gensim.models.fasttext import FastText, ft_ngram_hashes, load_facebook_model, load_facebook_vectors

import wordlab
from backends import settings as settings_module
from backends.settings import Settings
from backends.trainer import Weights
from wordlab.features.compare.maps_figure import ComparedMaps
from wordlab.features.compare.maps_words import MapChoices, word_view
from wordlab.groups.groups import group
from wordlab.groups.neighbour_lists import neighbour_lists
from wordlab.referee import Probe
from wordlab.training import loop
from wordlab.training.subwords import MOST_AGREEING, Subwords


@pytest.fixture(scope="module")
def run():
    return wordlab.train("kingdom", subwords=True, epochs=3)[0]


@pytest.mark.parametrize("threads", [1, 3])
def test_the_bookkeeping_is_the_plain_formula(builtin, many_cores, threads):
    words, settings = builtin("news").words[:1600], Settings(dim=20, subwords=True, threads=threads)
    weights, rng = Weights.starting(len(words), settings), np.random.default_rng(0)
    subwords = Subwords(words, settings, weights, None)
    assert np.allclose(subwords.all_words(), weights.input, atol=1e-7)

    buckets = [ft_ngram_hashes(word, 3, 6, subwords.index.buckets) for word in words]
    row_of = {bucket: len(words) + row for row, bucket in enumerate(sorted(set().union(*buckets)))}
    pieces = [[own, *map(row_of.get, its)] for own, its in enumerate(buckets)]
    table = np.zeros((len(words) + len(row_of), 20))
    table[: len(words)] = weights.input * np.array(list(map(len, pieces)))[:, None]
    for _ in range(2):
        used = rng.permutation(len(words))[:1200]
        changes = rng.normal(0.5, 1, (len(used), 20)).astype(np.float32)
        sums, squares = np.zeros_like(table), np.zeros(len(table))
        for word, change in zip(used, changes, strict=True):
            np.add.at(sums, pieces[word], change)
            np.add.at(squares, pieces[word], change @ change)
        agreeing = (sums**2).sum(1) / squares.clip(min=1e-30)
        assert agreeing.max() > 2 * MOST_AGREEING
        table += sums * (MOST_AGREEING / agreeing.clip(min=MOST_AGREEING))[:, None]
        moved = weights.input.copy()
        moved[used] += changes
        subwords.hand_back(used, weights.input[used], moved)
    assert np.allclose(subwords.all_words(), [table[rows].mean(0) for rows in pieces], atol=1e-4)
    assert np.allclose(subwords.ngrams().matrix, table[len(words) :], atol=1e-4)


def test_words_that_share_nearly_all_their_ngrams_end_as_low_as_in_gensims_fasttext(read, monkeypatch):
    rng = np.random.default_rng(0)
    lines = [[f"product_code_{topic}_{n}" for n in rng.integers(150, size=12)] for topic in rng.integers(4, size=1500)]
    corpus = read("\n".join(map(" ".join, lines)), tokens="whitespace")
    settings = Settings("numba", dim=16, epochs=10, lr=0.05, sample=0, subwords=True)
    peer = FastText(lines, vector_size=16, sg=1, epochs=10, alpha=0.05, sample=0, min_count=1, workers=1, bucket=50_000)
    rows = [peer.wv.key_to_index[word] for word in corpus.words]
    to_match = Probe(corpus, settings).loss(Weights(peer.wv.vectors[rows], peer.syn1neg[rows]))

    *_, state = loop.train(corpus, settings)
    assert state.curve[-1]["loss"] < 1.02 * to_match
    monkeypatch.setattr("wordlab.training.subwords.MOST_AGREEING", 1e9)
    *_, undamped = loop.train(corpus, settings)
    assert undamped.status == "diverged"


def test_a_rate_that_is_far_too_high_is_reported():
    assert wordlab.train("kingdom", subwords=True, lr=50)[0].status == "diverged"


def test_a_typed_word_is_spelled_as_the_corpus_would_before_it_is_composed(run):
    assert run.settings["ngrams"] == "3-6"
    assert np.array_equal(run.vectors["Queens"], run.vectors["queens"])
    assert run.vectors.neighbours("queenn", 1)[0].word == "queen"


@pytest.mark.parametrize("words", [(), ("King", "Wizards", "bread", "paris")])
def test_a_composed_word_is_mapped_and_marked(run, words):
    lists = neighbour_lists(group([run]), "queens")
    view = word_view(lists, MapChoices("PCA", words))
    assert "queens" in view.maps[0].words
    assert (
        ComparedMaps(view)
        .subtitles()[0]
        .endswith("subword vectors: queens, wizards." if words else "subword vectors: queens.")
    )
    view = word_view(lists, MapChoices("PCA", words, matrix="output"))
    assert "queens" not in view.maps[0].words
    assert "only maps of input vectors show them: queens" in view.notes[0]


@pytest.mark.parametrize(
    ("source", "options", "unseen"),
    [
        ("kingdom", {}, ["queens", "vienne", "kingé"]),
        ("chinese", {"architecture": "cbow", "objective": "hierarchical"}, ["王", "国王子"]),
    ],
)
def test_gensim_composes_the_same_vectors_from_an_export(tmp_path, source, options, unseen):
    (run,) = wordlab.train(source, subwords=True, epochs=2, **options)
    (path,) = wordlab.export(run, tmp_path / "model.bin")
    assert not any(word in run.vectors for word in unseen)
    for loaded in load_facebook_vectors(path), load_facebook_model(path).wv:
        assert loaded.index_to_key == run.vectors.words
        assert np.allclose(loaded.vectors, run.vectors.matrix, atol=1e-5)
        for word in unseen:
            assert np.allclose(loaded[word], run.vectors[word], atol=1e-5)
    assert np.allclose(wordlab.import_vectors(path).vectors.matrix, run.vectors.matrix, atol=1e-5)


def test_only_a_run_with_subwords_is_a_fasttext_model(tmp_path):
    with pytest.raises(wordlab.WordlabError, match="is only for a run with subwords"):
        wordlab.export(wordlab.train("pets", epochs=1)[0], tmp_path / "model.bin", "fasttext")


def test_the_command_line_trains_with_and_without_and_marks_a_composed_word(cli):
    plain, with_subwords = cli(
        "train", "kingdom", "--epochs=1", "--no-subwords", "--subwords", "--ngrams=2-4", "--json"
    )
    assert (plain["settings"]["ngrams"], with_subwords["settings"]["ngrams"]) == (None, "2-4")
    labels = [each.label for each in group(wordlab.get(each["id"]) for each in (plain, with_subwords))]
    assert labels == ["NumPy, no subwords", "NumPy, subwords"]
    assert "composed from its subwords" in cli("neighbours", with_subwords["id"], "queens").stderr


def test_the_ngrams_count_towards_the_memory_needed(builtin, monkeypatch):
    corpus = builtin("news")
    monkeypatch.setattr(settings_module, "memory", lambda: 10 * len(corpus.words) * 100 * 4)
    Settings().check_machine(corpus)
    with pytest.raises(wordlab.WordlabError, match="n-grams take too much memory"):
        Settings(subwords=True).check_machine(corpus)


def test_damaged_ngrams_are_named(store):
    (run,) = wordlab.train("pets", subwords=True, epochs=1)
    np.save(run.folder / "ngrams.npy", np.zeros((3, 8), np.float32))
    with pytest.raises(wordlab.WordlabError, match=f"Run {run.id} is damaged"):
        len(run.vectors)


@pytest.mark.parametrize("typed", ["king-mindedness", "King-Mindedness", "king-queen", "kings/queens"])
def test_a_word_that_the_corpus_would_cut_is_composed_whole_as_in_gensim(run, tmp_path, typed):
    (path,) = wordlab.export(run, tmp_path / "model.bin")
    expected = load_facebook_vectors(str(path))[typed.lower()]
    assert expected.any()
    np.testing.assert_allclose(run.vectors[typed], expected, atol=1e-6)


@pytest.mark.parametrize("typed", ["kings queens", "kings,queens", "kings;queens"])
def test_a_list_of_words_is_not_composed_as_one(run, typed):
    with pytest.raises(wordlab.WordlabError, match="was split into"):
        run.vectors[typed]


def test_a_composed_word_that_looks_like_a_subtraction_says_how_to_subtract(run):
    assert "To subtract" in run.vectors.composed_note(run.vectors.read("king-man").words)
    assert "To subtract" not in run.vectors.composed_note(run.vectors.read("king-makers").words)
