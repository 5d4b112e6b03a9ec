"""Your own task: the labels are read, the texts are held out fairly, and the scores equal scikit-learn's own."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, ttest_rel
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import wordlab
from corpora.files import File
from corpora.layout import Layout
from wordlab import WordlabError
from wordlab.cli.scores_commands import evaluate as command
from wordlab.features.scores.entry import start_trial
from wordlab.features.scores.findings import task_figure, task_table
from wordlab.features.scores.measures import balanced_accuracy
from wordlab.features.scores.task_classifying import count_seen, examples_of, wording
from wordlab.features.scores.task_scores import Attempt, TaskScores, Trial
from wordlab.formats.labelled import Labelled
from wordlab.groups.groups import group


def reviews(size=400, seed=0):
    """Each mood leans to its own half of the words, so no classifier is perfect."""
    rng, rows = np.random.default_rng(seed), []
    for _ in range(size):
        good = rng.random() < 0.6
        halves = (rng.random(8) < 0.7) == good
        rows.append(
            (" ".join(f"{'ab'[int(half)]}{'x' * rng.integers(1, 30)}" for half in halves), ["bad", "good"][good])
        )
    return rows


def lopsided():
    """One review in eleven is bad."""
    good, bad = ([row for row in reviews(700) if row[1] == mood] for mood in ("good", "bad"))
    return sorted(good[:400] + bad[:40])


def table(rows, header=("text", "mood"), name="reviews.csv"):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return File(name, text.getvalue().encode())


def printed_by(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def run():
    return wordlab.train(table(reviews()), dim=6, epochs=5, backend="numba")[0]


def test_scores_equal_an_independent_calculation(run):
    texts, labels = zip(*sorted(reviews()), strict=True)
    keyed = run.vectors.to_gensim()
    means = np.array([keyed.get_mean_vector(text.split(), pre_normalize=False) for text in texts], float)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    models = [
        (make_pipeline(StandardScaler(), LogisticRegression()), means),
        (make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(C=10)), texts),
        (DummyClassifier(), means),
    ]
    right = [cross_val_predict(model, X, labels, cv=folds) == labels for model, X in models]

    scores = wordlab.evaluate(run, labels=table(reviews()), label_column="Mood")
    assert [score.name for score in scores] == ["Numba", "TF-IDF", "Majority class"]
    for score, own in zip(scores, right, strict=True):
        assert score.score == own.mean()
        assert score.interval == pytest.approx(binomtest(own.sum(), 400).proportion_ci(method="wilson"), abs=1e-4)
    assert scores[0].gap_interval == pytest.approx(
        ttest_rel(1.0 * right[0], 1.0 * right[1]).confidence_interval(), abs=1e-3
    )
    assert (scores[0].covered, scores[0].total) == (sum(word in keyed for text in texts for word in text.split()), 3200)


def test_lopsided_labels_get_the_balanced_accuracy_of_a_weighted_classifier(run):
    texts, labels = zip(*lopsided(), strict=True)
    models = [
        (make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced")), run.embed(texts).astype(float)),
        (make_pipeline(TfidfVectorizer(sublinear_tf=True), LogisticRegression(class_weight="balanced")), texts),
        (DummyClassifier(), texts),
    ]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    expected = [balanced_accuracy_score(labels, cross_val_predict(model, X, labels, cv=folds)) for model, X in models]
    scores = wordlab.evaluate(run, labels=table(lopsided()), label_column="mood")
    assert [score.score for score in scores] == pytest.approx(expected)
    assert scores[0].gap == pytest.approx(expected[0] - expected[1])


def test_balanced_accuracy_is_named_wherever_it_is_shown(run):
    scores = wordlab.evaluate(run, labels=table(lopsided()), label_column="mood")
    figure = task_figure(scores.task)
    shown = task_table(scores.task), figure.caption, str(figure.panels), scores[0].measure, scores[0].sentence
    assert all("balanced accuracy" in each.lower() for each in shown)
    assert b",balanced_accuracy," in figure.csv()


def test_a_stray_label_does_not_count_as_a_third_of_a_lopsided_task(run):
    scores = wordlab.evaluate(run, labels=table([*lopsided(), ("ax bx", "godo")]), label_column="mood")
    assert scores[-1].score == 0.5
    assert "Classes with fewer than 5 texts were left out: godo." in scores.task.notes


def test_the_interval_of_balanced_accuracy_holds_the_truth_19_times_in_20():
    rng, classes = np.random.default_rng(0), np.repeat([0, 1], [300, 15])
    chances = np.array([0.9, 0.7])[classes]
    ends = np.array([balanced_accuracy(rng.random(315) < chances, classes)[1] for _ in range(1000)])
    assert 0.93 < np.mean((ends[:, 0] < 0.8) & (ends[:, 1] > 0.8)) < 0.98


def test_nothing_wins_on_random_lopsided_labels(run):
    (other,) = wordlab.train(table(reviews()), dim=30, epochs=5, backend="numba")
    verdicts = []
    for seed in range(10):
        yes = np.random.default_rng(seed).random(400) < 0.06
        labels = table([(text, str(label)) for (text, _), label in zip(reviews(), yes, strict=True)])
        task = wordlab.evaluate([run, other], labels=labels, label_column="mood").task
        verdicts.append((task.verdict, task.advice.verdict))
    assert verdicts == [("nothing learned", "no clear lead")] * 10


def test_every_way_to_give_the_table_scores_alike(run, tmp_path):
    expected = [score.score for score in wordlab.evaluate(run, label_column="mood")]  # the table it was trained on
    frame = pd.DataFrame(reviews()[::-1], columns=["text", "mood"])
    assert [score.score for score in wordlab.evaluate(run, labels=frame, label_column="mood")] == expected

    messy = [(text, "1.0" if mood == "good" else " 0") for text, mood in reviews()[:200]]
    messy += [(text, "1e+00" if mood == "good" else "0.") for text, mood in reviews()[200:]]
    messy += [("no label", "NA"), ("", "1"), (messy[0][0].upper() + "!", messy[0][1])]
    pd.DataFrame(messy, columns=["text", "mood"]).to_excel(tmp_path / "r.xlsx")
    found = json.loads(printed_by(run.id, "--labels", tmp_path / "r.xlsx", "--label-column", "mood", "--json"))
    assert [score["score"] for score in found] == expected
    left_out = "1 row labelled NA", "1 row without text", "1 repeated row"
    assert found[0]["notes"][-3:] == [f"{rows} was left out." for rows in left_out]

    trial = start_trial([run], [table(reviews())], "mood").result()
    assert [score.score for score in TaskScores(group([run]), trial).scores] == expected


def test_a_text_is_not_seen_for_sharing_a_stray_number():
    (run,) = wordlab.train(["chapter one", "2", "the end"] * 3 + ["a rare end"], min_count=2, epochs=1)
    assert count_seen(run, ["等了2个小时", "2 stars", "the bitter end"]) == 0
    assert count_seen(run, ["A rare end", "2"]) == 2


def test_it_says_how_many_test_texts_the_vectors_saw(run, tmp_path):
    def first(scored, rows):
        return wordlab.evaluate(scored, labels=table(rows), label_column="mood")[0]

    half = first(run, reviews()[:50] + reviews(50, seed=1))
    assert half.seen == 50
    assert "saw 50 of the 100 test texts" in half.notes[0]
    assert not any("saw" in note for note in first(run, reviews(50, seed=1)).notes)
    (held,) = wordlab.train(table(reviews()), holdout=0.25, epochs=1, dim=2)
    assert first(held, reviews()).seen == 300
    imported = wordlab.import_vectors(wordlab.export(run, tmp_path / "v.txt")[0])
    assert "not known whether" in first(imported, reviews(50)).notes[0]


@given(
    st.lists(st.tuples(st.integers(0, 30), st.sampled_from(["{}", " {} !", "<{}"]), st.sampled_from("ab")), max_size=40)
)
def test_copies_of_a_text_never_straddle_a_split_and_the_order_of_rows_does_not_matter(copies):
    rows = reviews(40)
    rows += [(form.format(rows[number][0].upper()), label) for number, form, label in copies for _ in range(3)]
    rows = [(text, label.replace("bad", "a").replace("good", "b")) for text, label in rows]

    def examples(rows):
        texts, labels = zip(*rows, strict=True)
        return examples_of(Labelled("t", "c", list(texts), list(labels), Layout()))

    found, reversed_ = examples(rows), examples(rows[::-1])
    assert len(set(zip(map(wording, found.texts), found.folds, strict=True))) == len(set(map(wording, found.texts)))
    assert (found.texts, found.folds.tolist()) == (reversed_.texts, reversed_.folds.tolist())


@pytest.mark.parametrize(
    ("label_of", "rows", "column", "message"),
    [
        (lambda i: i % 2, 60, "stars", "no column 'stars'.*it has these columns: mood"),
        (lambda i: i % 2, 60, None, "Choose the column"),
        (lambda i: i % 2, 60, "text", "is the text column"),
        (lambda i: "Good" if i else "good", 60, "mood", "only one class, good"),
        (lambda i: i % 2, 12, "mood", "12 different texts.*at least 20"),
        (lambda i: "", 60, "mood", "60 rows without a label"),
        (lambda i: f"id{i}", 60, "mood", "60 different values in 60 rows, so it may hold ids"),
        (lambda i: i % 15 / 7, 300, "mood", "continuous numbers"),
        (lambda i: i < 2, 60, "mood", "two classes with 5 texts each"),
    ],
)
def test_bad_labels_get_a_clear_error(run, label_of, rows, column, message):
    labels = table([(text, label_of(i)) for i, (text, _) in enumerate(reviews(rows))])
    with pytest.raises(WordlabError, match=message):
        wordlab.evaluate(run, labels=labels, label_column=column)


def test_what_is_no_table_of_labels_gets_a_clear_error(run, old_runs):
    with pytest.raises(WordlabError, match="not a table"):
        wordlab.evaluate(run, labels=File("book.txt", b"Just some prose here.\n" * 30), label_column="mood")
    with pytest.raises(WordlabError, match="without a column of labels"):
        wordlab.evaluate(old_runs[0], label_column="mood")
    with pytest.raises(WordlabError, match="Give the table"):
        wordlab.evaluate(old_runs[3], label_column="mood")


def test_sentiment_trees_are_a_table(run):
    trees = [f"({i % 5} {' '.join(f'(2 {word})' for word in text.split())})" for i, (text, _) in enumerate(reviews(50))]
    file = File("train.txt", "\n".join(trees).encode())
    for column, texts, classes in ("sentiment", 40, 2), ("rating", 50, 5):
        trial = wordlab.evaluate(run, labels=file, label_column=column).task.trial
        assert (trial.texts, len(trial.classes)) == (texts, classes)


def task_with(run, right, tfidf=800):
    """Each run has its first so many of 1,000 texts right, and TF-IDF 800. The last 250 are of the class b."""

    def attempt(count):
        return Attempt(np.arange(1000) < count, 10, 10)

    runs = [replace(run, folder=run.folder.with_name(name), name=f"<{name}>") for name in "abc"[: len(right)]]
    of_run = {each.id: attempt(count) for each, count in zip(runs, right, strict=True)}
    answers = np.repeat([0, 1], [750, 250])
    return TaskScores(
        group(runs), Trial("t.csv", "=mood", ["a", "b"], answers, [], attempt(tfidf), attempt(500), of_run)
    )


def test_a_transformers_sentence_row_goes_when_its_run_is_unticked(run):
    task = task_with(run, [760])
    task = replace(task, trial=replace(task.trial, of_model={"bert": task.trial.tfidf}))
    assert [score.name for score in task.scores] == ["<a>", "TF-IDF", "Majority class"]
    assert "transformer" not in task.method()


def test_the_classes_are_named_and_so_is_one_that_accuracy_hides(run):
    notes = " ".join(task_with(run, [760, 775]).notes)
    assert "2 classes: “a” (750), “b” (250)." in notes
    assert "Even the best run gets only these shares right: “b” (10%)." in notes
    assert "Not every class" not in " ".join(task_with(run, [760, 900]).notes)


@pytest.mark.parametrize(
    ("right", "verdict", "words"),
    [
        ([700], "TF-IDF wins", "beats <a>: 80.0% against 70.0%"),
        ([700, 750], "TF-IDF wins", "beats every run"),
        (
            [830, 700],
            "vectors win",
            "<a> beats TF-IDF: 83.0% against 80.0%. TF-IDF beats <b>.",
        ),  # only a paired test sees it
        ([801], "level with TF-IDF", "could be due to chance"),
        ([501], "TF-IDF wins", "most common class scores 50.0%"),
        ([501, 500], "TF-IDF wins", "no run clearly beats that."),
        ([796, 796, 796], "TF-IDF wins", "beats every run"),  # each interval only just leaves out zero
        ([804, 800, 800], "level with TF-IDF", "due to chance. It is the best of 3 runs"),
    ],
)
def test_the_verdict_is_paired_and_says_when_tfidf_wins(run, right, verdict, words):
    task = task_with(run, right)
    assert task.verdict == verdict
    assert words in task.sentence
    assert b"'=mood" in task_figure(task).csv()


@pytest.mark.parametrize("right", [[500, 400], [300, 350]])
def test_nothing_wins_by_being_less_far_behind_the_commonest_class(run, right):
    task = task_with(run, right, tfidf=450)
    assert (task.verdict, task.advice.verdict) == ("nothing learned", "no clear lead")
    assert "No run clearly beats both another run and the majority-class baseline." in task.sentence


def test_the_command_prints_the_verdict_and_draws_it(run, tmp_path):
    printed = printed_by(run.id, "--label-column", "mood", "--figure", tmp_path / "task.svg")
    assert all(words in printed for words in ("TF-IDF", "Majority class", "saw 400 of the 400 test texts"))
    assert "Majority class" in (tmp_path / "task.svg").read_text("utf-8")
