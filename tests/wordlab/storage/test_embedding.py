"""New text: its tokens, its vector, and the scikit-learn transformer."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wordlab
from corpora.files import File
from wordlab import Embedder, WordlabError

ENGLISH = [
    "The <b>Kings</b> of New York were running &amp; jumping, see https://example.org/a. Deep Learning isn't C++!",
    "Lizzy ran to New York.<br>Eliza runs ｆａｓｔ in the park",
    *(f"Filler{i} and padding{i % 7} stand here{i % 5} too{i % 3}" for i in range(12)),
] * 6
CHINESE = ["孔明曰：卧龙在云计算中心。玄德大喜！", "諸葛亮笑道，这个很好吃，送餐很快"] * 6


@pytest.fixture(scope="module")
def kingdom():
    return wordlab.train("kingdom", backend="numba")[0]


@pytest.mark.parametrize(
    ("texts", "options"),
    [
        (ENGLISH, {}),
        (ENGLISH, {"raw": True, "keep_case": True}),
        (ENGLISH, {"tokens": "whitespace"}),
        (ENGLISH, {"stop_words": "english", "stem": "english", "phrases": True}),
        (ENGLISH, {"dictionary": ["Deep Learning", "C++"], "aliases": {"Lizzy": "Eliza"}}),
        (CHINESE, {}),
        (CHINESE, {"tokens": "characters"}),
        (CHINESE, {"dictionary": ["云计算中心"], "aliases": {"卧龙": "孔明"}, "stop_words": "chinese"}),
        (["云计算 改变 了 世界 ， 真的 如此", "卷积神经网络 很 好用"] * 6, {}),
        (["__label__a 他/r 来/v 了/u 北京/ns", "__label__b 我/r 走/v 了/u"] * 6, {}),
        ([["New York", "isn't", "good."], ["SKU-1", "SKU-2"]] * 6, {}),
    ],
)
def test_a_text_that_was_trained_on_gets_exactly_the_tokens_that_training_saw(texts, options):
    corpus = wordlab.corpus(texts, min_count=1, **options)
    cutter = corpus.original.cutter
    cut = cutter.tokens if isinstance(texts[0], str) else cutter.from_tokens
    assert [token for text in texts for token in cut(text)] == [corpus.words[i] for i in corpus.ids]


@given(st.lists(st.text("aB é.?'<>&;猫狗。“İｇ@:😀_-1", max_size=20), max_size=8), st.booleans())
def test_so_does_any_text(lines, phrases):
    texts = [f"x y {line}" for line in ["", *lines]] * 5
    corpus = wordlab.corpus(texts, min_count=1, phrases=phrases)
    assert [token for text in texts for token in corpus.original.cutter.tokens(text)] == [
        corpus.words[i] for i in corpus.ids
    ]


def test_a_pair_is_joined_only_if_training_joined_it():
    texts = ["call foo_bar now", "foo bar here", *["in new york"] * 6, *(f"w{i} v{i} in it" for i in range(40))]
    assert wordlab.corpus(texts, phrases=True).original.cutter.tokens("foo bar, New York") == ["foo", "bar", "new_york"]


def test_ordinary_text_is_cut_to_suit_a_corpus_that_came_as_tokens():
    treebank = wordlab.corpus([["it", "is", "n't", "good", ".", "mr."]] * 3).original.cutter
    assert treebank.tokens("It isn't good, Mr. Well-Made") == ["it", "is", "n't", "good", "mr.", "well-made"]
    spaced = wordlab.corpus(["我们 喜欢 熊猫", "熊猫 吃 竹子"] * 3).original.cutter
    assert spaced.tokens("我们喜欢竹子。 卷积神经网络") == ["我们", "喜欢", "竹子", "卷积神经网络"]


def test_an_import_keeps_whole_what_it_has_whole_and_finds_its_own_case():
    words = ["the", "u.s.", "did", "n't", "well-known", "Paris", "104", "熊猫", ","]
    run = wordlab.import_vectors(File("v.txt", "".join(f"{w} {i}.5 1\n" for i, w in enumerate(words)).encode()))
    assert run.tokenise("The U.S. didn't, (well-known) paris SKU-104 , 喜欢熊猫") == [
        "the", "u.s.", "did", "n't", "well-known", "Paris", "SKU-104", "喜欢", "熊猫",
    ]  # fmt: skip


def test_a_run_that_went_on_from_an_import_still_finds_the_imports_words():
    words = ["cats", "u.s.", "did", "n't", "tokyo", "'s"]
    start = wordlab.import_vectors(File("v.txt", "".join(f"{w} {i}.5 1\n" for i, w in enumerate(words)).encode()))
    (run,) = wordlab.train(["Cats don't chase dogs"] * 5, start=start, keep_case=True, epochs=1)
    text = "Tokyo's U.S. didn't"
    assert run.tokenise(text) == ["tokyo", "'s", "u.s.", "did", "n't"]
    assert run.tokenise("Cats don't Yawn") == ["Cats", "don't", "Yawn"]
    assert np.array_equal(run.embed([text, ["Tokyo"]]), start.embed([text, ["Tokyo"]]))
    assert np.array_equal(pickle.loads(pickle.dumps(Embedder(run).fit([]))).transform([text]), start.embed([text]))


def test_runs_of_format_1_tokenise_and_embed(old_runs):
    trained, _, baseline, imported = old_runs
    for run in trained, baseline, imported:
        assert run.tokenise("Mia likes CATS.") == ["mia", "likes", "cats"]
        assert np.allclose(run.embed(["Mia likes CATS."])[0], run.vectors[["mia", "likes", "cats"]].mean(0))


def test_a_text_is_the_mean_of_its_known_words_as_in_gensim(kingdom, monkeypatch):
    monkeypatch.setattr("wordlab.storage.embedding.TEXTS_AT_ONCE", 2)
    texts = ["The king, the KING and a zyzzyva.", "queen", "zyzzyva", "", None]
    matrix, keyed = kingdom.embed(pd.Series(texts)), kingdom.vectors.to_gensim()
    assert (matrix.shape, matrix.dtype) == ((5, 32), np.float32)
    known = [word for word in ["the", "king", "the", "king", "and", "a"] if word in keyed]
    assert np.allclose(matrix[0], keyed.get_mean_vector(known, pre_normalize=False), atol=1e-6)
    assert np.array_equal(matrix[1], keyed["queen"])
    assert not matrix[2:].any()
    assert np.array_equal(kingdom.embed("queen"), matrix[1])
    assert np.array_equal(kingdom.embed([["Queen"]]), matrix[1:2])
    assert kingdom.embed([]).shape == (0, 32)
    with pytest.raises(WordlabError, match="Text 1 must be a string"):
        kingdom.embed(["fine", 3])


def test_with_subwords_an_unseen_word_counts_too():
    (run,) = wordlab.train("kingdom", backend="numba", subwords=True, epochs=1)
    assert np.allclose(run.embed(["king queenly"])[0], run.vectors[["king", "queenly"]].mean(0), atol=1e-6)


def test_a_pair_of_numbers_is_one_range_of_ngrams():
    assert Embedder(ngrams=(2, 4), epochs=1).fit(topics(40)[0]).settings_["ngrams"] == "2-4"


def test_a_list_of_words_gives_their_rows(kingdom):
    vectors = kingdom.vectors
    assert np.array_equal(vectors[["queen", "King"]], vectors.to_gensim()[["queen", "king"]])
    assert vectors[[]].shape == (0, 32)
    with pytest.raises(WordlabError, match="zyzzyva"):
        vectors[["queen", "zyzzyva"]]


def topics(size=120):
    rng = np.random.default_rng(0)
    words = ["cat", "dog", "cow", "pig", "hen"], ["red", "blue", "pink", "green", "grey"]
    labels = np.arange(size) % 2
    return [" ".join([*rng.choice(words[label], 6), f"own{i}x"]) for i, label in enumerate(labels)], labels


def test_cross_validation_trains_on_no_test_text_and_leaves_nothing_in_the_store(store):
    texts, labels = topics()
    model = make_pipeline(Embedder(dim=8, epochs=10, backend="numba"), StandardScaler(), LogisticRegression())
    found = cross_validate(model, texts, labels, cv=3, return_estimator=True, return_indices=True)
    assert found["test_score"].min() > 0.9
    for fitted, test in zip(found["estimator"], found["indices"]["test"], strict=True):
        assert [f"own{i}x" in fitted[0].vectors_ for i in range(len(texts))] == [
            i not in test for i in range(len(texts))
        ]
    assert not store.home.exists()


def test_it_trains_what_train_would_and_its_options_can_be_searched():
    texts, labels = topics(40)
    options = {"dim": 4, "epochs": 3, "stem": "english", "stop_words": ["pig"]}
    embedder = Embedder(**options)
    assert clone(embedder).get_params() == {"run": None} | options
    assert "dim=4" in repr(embedder)
    assert "Embedder" in embedder._repr_html_()
    assert np.array_equal(embedder.fit_transform(texts), wordlab.train(texts, **options)[0].embed(texts))
    assert np.array_equal(pickle.loads(pickle.dumps(embedder)).transform(texts), embedder.transform(texts))
    search = GridSearchCV(make_pipeline(Embedder(method="ppmi"), LogisticRegression()), {"embedder__dim": [3]}, cv=2)
    assert search.fit(texts, labels).best_estimator_[0].transform(texts).shape == (40, 3)


def test_a_fitted_embedder_outlives_its_run_and_takes_a_column():
    run = wordlab.train("pets")[0]
    frame = pd.DataFrame({"text": ["Mia likes cats", None], "stars": [1, 2]})
    expected = run.embed(frame["text"])
    columns = make_column_transformer((Embedder(run), ["text"])).set_output(transform="pandas").fit(frame)
    wordlab.delete(run)
    assert np.array_equal(columns.transform(frame), expected)


def test_a_pipeline_on_a_run_needs_no_fit(kingdom):
    assert np.array_equal(make_pipeline(Embedder(kingdom)).transform(["the queen"]), kingdom.embed(["the queen"]))


def test_given_another_run_it_uses_that_one(kingdom):
    (other,) = wordlab.train("pets", epochs=1)
    embedder = Embedder(kingdom).fit([]).set_params(run=other)
    assert np.array_equal(embedder.transform(["cats"]), other.embed(["cats"]))


@pytest.mark.parametrize("fitted", [False, True])
def test_a_saved_embedder_holds_no_path_and_can_be_cloned_without_the_store(store, tmp_path, fitted):
    (tmp_path / "text.txt").write_text("cats chase mice\n" * 9, "utf-8")
    (run,) = wordlab.train(tmp_path / "text.txt", epochs=1)
    saved, expected = pickle.dumps(Embedder(run).fit([]) if fitted else Embedder(run)), run.embed(["cats"])
    wordlab.delete(run)
    assert tmp_path.name.encode() not in saved
    assert np.array_equal(clone(pickle.loads(saved)).fit_transform(["cats"]), expected)


def test_a_saved_embedder_holds_no_path_among_its_options(store, tmp_path):
    (tmp_path / "stop.txt").write_text("pig", "utf-8")
    (start,) = wordlab.train(topics(40)[0], epochs=1)
    embedder = Embedder(start=start, stop_words=str(tmp_path / "stop.txt"), epochs=1).fit(topics(40)[0])
    saved = pickle.dumps(embedder)
    assert tmp_path.name.encode() not in saved
    assert pickle.loads(saved).get_params() == {"run": None, "start": start.id, "stop_words": ("pig",), "epochs": 1}


def test_an_embedder_that_was_saved_with_its_whole_run_still_loads_without_it(monkeypatch):
    (run,) = wordlab.train("pets", epochs=1)
    with monkeypatch.context() as earlier:
        earlier.delattr(Embedder, "__getstate__")
        saved, expected = pickle.dumps(Embedder(run).fit([])), run.embed(["cats"])
    wordlab.delete(run)
    assert np.array_equal(pickle.loads(saved).transform(["cats"]), expected)


def test_texts_that_look_like_file_names_are_texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my notes.txt").write_text("hidden words here", "utf-8")
    assert Embedder(epochs=1).fit(["my notes.txt"] * 3).vectors_.words == ["my", "notes.txt"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dims": 3}, "Try: dim"),
        ({"dim": [2, 3]}, "one value"),
        ({"lr": 500}, "did not finish.*is too high"),
        ({"subwords": "no"}, "must be True or False"),
        ({"run": 3.5}, "There is no run 3.5"),
        ({"run": "x", "dim": 2}, "dim"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(WordlabError, match=message):
        Embedder(**options).fit(topics(40)[0])


def test_it_must_be_fitted_and_be_given_a_list(kingdom):
    with pytest.raises(NotFittedError):
        Embedder().transform(["text"])
    with pytest.raises(WordlabError, match="list of texts"):
        Embedder(kingdom).transform("one text")


def test_importing_wordlab_does_not_import_scikit_learn():
    code = "import sys, wordlab; assert not {'sklearn', 'scipy', 'pandas'} & set(sys.modules); wordlab.Embedder"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_notebook_shows_users_text_as_text():
    name = "<img src=x onerror=alert(1)>"
    runs = wordlab.train(
        File(name, f"{name} a b c d e f g h i j k l\n".encode() * 9), tokens="whitespace", seeds=2, epochs=2
    )
    wordlab.api.rename(runs[0], name)
    runs[0] = wordlab.get(runs[0])
    for shown in runs, runs[0], runs[0].vectors, wordlab.compare([runs[0]], [runs[1]]):
        assert "&lt;img" in shown._repr_html_()
        assert "<img" not in shown._repr_html_()
    assert "WordSim-353" in wordlab.evaluate(runs[0])._repr_html_()
