"""From a task to a classifier, and which columns can be its labels."""

import io
import pickle
from datetime import date, timedelta

import joblib
import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wordlab
from corpora.files import File
from tests.wordlab.features.scores.test_task import lopsided, reviews, table
from wordlab.features.corpus.column_kinds import kind_in, kind_of
from wordlab.features.scores.classifier import classifier_code, classify

TEXTS, MOODS = zip(*reviews(), strict=True)
NEW = [text for text, _ in reviews(30, seed=1)]


@pytest.fixture(scope="module")
def run():
    return wordlab.train(table(reviews()), dim=6, epochs=5, backend="numba")[0]


def test_both_kinds_equal_scikit_learns_own(run):
    on_vectors = make_pipeline(StandardScaler(), LogisticRegression()).fit(run.embed(TEXTS), MOODS)
    found = wordlab.classifier(run, label_column="mood").predict_proba(NEW)
    assert found == pytest.approx(on_vectors.predict_proba(run.embed(NEW)), abs=1e-3)
    on_counts = make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10)).fit(TEXTS, MOODS)
    found = wordlab.classifier(run, label_column="mood", tfidf=True).predict_proba(NEW)
    assert found == pytest.approx(on_counts.predict_proba(NEW), abs=1e-3)


@pytest.mark.parametrize("tfidf", [False, True])
def test_a_saved_one_outlives_its_run_and_takes_empty_cells(tfidf):
    (own,) = wordlab.train(table(reviews()), dim=4, epochs=1, backend="numba")
    model = wordlab.classifier(own, label_column="mood", tfidf=tfidf)
    saved, expected = pickle.dumps(model), model.predict([*NEW, ""]).tolist()
    wordlab.delete(own)
    assert pickle.loads(saved).predict([*NEW, np.nan]).tolist() == expected


def test_a_saved_one_holds_no_path(home, tmp_path):
    (tmp_path / "reviews.csv").write_bytes(table(reviews()).content)
    (own,) = wordlab.train(tmp_path / "reviews.csv", dim=4, epochs=1, backend="numba", subwords=True)
    for tfidf in False, True:
        joblib.dump(wordlab.classifier(own, label_column="mood", tfidf=tfidf), saved := io.BytesIO())
        assert home.parent.name.encode() not in saved.getvalue()  # which holds both the store and the text


def test_on_lopsided_labels_it_gives_each_class_the_same_weight(run):
    texts, moods = zip(*lopsided(), strict=True)
    weighted = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced")).fit(run.embed(texts), moods)
    found = wordlab.classifier(run, labels=table(lopsided()), label_column="mood").predict_proba(NEW)
    assert found == pytest.approx(weighted.predict_proba(run.embed(NEW)), abs=1e-3)


@pytest.mark.parametrize(
    ("written", "classes"),
    [
        (["Good", "Good", "good.", "BAD"], ["BAD", "Good"]),
        (["10", "2.0", "-1"], [-1, 2, 10]),
        (["01", "1"], ["01", "1"]),
        (["TRUE", "False"], [False, True]),
    ],
)
def test_it_answers_with_the_labels_as_the_table_has_them(written, classes):
    rows = [(text, written[number % len(written)]) for number, text in enumerate(TEXTS)]
    assert wordlab.classifier(labels=table(rows), label_column="mood", tfidf=True).classes_.tolist() == classes


def test_after_a_table_split_into_tokens_it_takes_ordinary_text():
    trees = [f"({4 * (i % 2)} (2 {['awful', 'lovely'][i % 2]}) (2 film) (2 n{i}) (2 .))" for i in range(40)]
    model = wordlab.classifier(
        labels=File("train.txt", "\n".join(trees).encode()), label_column="sentiment", tfidf=True
    )
    assert model.predict(["Lovely!", "Awful!"]).tolist() == ["positive", "negative"]


@pytest.mark.parametrize("tfidf", [False, True])
def test_a_text_without_a_known_word_is_not_passed_off_as_classified(run, tfidf):
    model = wordlab.classifier(run, label_column="mood", tfidf=tfidf)
    known, unknown = classify(model, [NEW[0], "你好"])
    assert (known.label, known.has_known_words, unknown.has_known_words) == (model.predict(NEW)[0], True, False)


def test_it_needs_a_run_or_tfidf():
    with pytest.raises(wordlab.WordlabError, match="tfidf=True"):
        wordlab.classifier(labels=table(reviews()), label_column="mood")


def test_the_code_on_the_page_runs_whatever_the_names_and_the_readers_store(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [table(reviews(40, seed), ("text", "it's"), f"Ann's {seed}.csv") for seed in (1, 2)]
    for file in files:
        (tmp_path / file.name).write_bytes(file.content)
    for run_id in run.id, None:
        for request in (run, "mood", None), (files[:1], "it's", None), (files, "it's", "text"):
            code = classifier_code(run_id, *request)
            with monkeypatch.context() as reader:
                reader.setenv("WORDLAB_HOME", str(tmp_path / "another store"))
                exec(code, names := {})
            assert names["model"].classes_.tolist() == ["bad", "good"]
            assert isinstance(names["model"][0], wordlab.Embedder) == bool(run_id)


@pytest.mark.parametrize(
    ("cell", "kind"),
    [
        (lambda i: ["Good", "bad", "", "NA"][i % 4], "classes"),
        (lambda i: i % 10 / 2, "classes"),
        (lambda i: 2020 + i % 3, "classes"),
        (lambda i: 1790 + i % 230, "dates"),
        (lambda i: date(2024, 3, 1) + timedelta(i % 30), "dates"),
        (lambda i: f"{i % 28 + 1}/3/2024", "dates"),
        (lambda i: f"R{i}", "other"),
        (lambda i: i, "other"),
        (lambda i: i % 40 / 7, "other"),
        (lambda i: "" if i % 15 else f"[40.{i}, -73.{i}]", "other"),
        (lambda i: "" if i % 15 else "ab"[i % 2], "classes"),
        (lambda i: i // 2500, "classes"),
        (lambda i: f"shop {i // 10}", "other"),
        (lambda i: "English", "other"),
        (lambda i: "", "other"),
    ],
)
def test_ids_dates_and_measurements_are_not_classes(cell, kind):
    assert kind_of([str(cell(i)) for i in range(3000)]) == kind


def test_the_numbers_of_long_rows_are_not_classes(tmp_path):
    chapter = "The ferryman rows the boat over the river. " * 600
    rows = [f"{number},{'ab'[number % 2]},{chapter}" for number in range(24)]
    (table := tmp_path / "chapters.csv").write_text("\n".join(["chapter,part,text", *rows]))
    corpus = wordlab.corpus(table)
    assert len(corpus.original) >= 5 * len(rows)
    assert [kind_in(corpus, column) for column in ("chapter", "part")] == ["other", "classes"]
