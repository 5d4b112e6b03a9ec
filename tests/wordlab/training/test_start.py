"""Starting from a run or an import."""

import random

import numpy as np
import pytest

import wordlab
from backends.settings import Settings
from corpora.builtin import kingdom
from corpora.files import File
from wordlab import api
from wordlab.formats.write_vectors import to_bytes
from wordlab.groups.groups import group
from wordlab.groups.methods import methods_paragraph
from wordlab.jobs import sweep
from wordlab.storage.store import Store
from wordlab.training import loop
from wordlab.training.start import Start

# The demo without Japan, and with a gryphon in place of every other horse.
LINES = [
    line for line in kingdom.text().splitlines() if not {"japan", "tokyo"} & set(line.lower().replace(".", " ").split())
]
TEXT = [line.replace("horse", random.Random(number).choice(["horse", "gryphon"])) for number, line in enumerate(LINES)]
QUICK = {"epochs": 10, "window": 3, "sample": 0}


def imported(vectors, factor=1.0):
    return wordlab.import_vectors(
        File("old.npz", to_bytes(wordlab.Vectors(vectors.words, vectors.matrix * factor), "npz"))
    )


@pytest.fixture(scope="module")
def parent():
    return wordlab.train("kingdom")[0]


@pytest.mark.parametrize("factor", [None, 0.01, 1, 100], ids=lambda factor: f"import x{factor}" if factor else "run")
def test_new_words_are_learned_and_the_old_ones_keep_their_company(parent, factor):
    start = imported(parent.vectors, factor) if factor else parent
    before = {path: path.read_bytes() for path in start.folder.iterdir()}
    (child,) = wordlab.train(TEXT, start=start, **QUICK)
    old, new = start.vectors, child.vectors
    assert child.settings["dim"] == old.dim
    assert set(new.words) == {*old.words, "gryphon"}
    assert new.neighbours("gryphon", 1)[0].word == "horse"
    assert np.array_equal(new["tokyo"], old["tokyo"])
    assert new.counts[new.index["tokyo"]] == 0
    assert not np.array_equal(new["paris"], old["paris"])
    assert np.linalg.norm(new["paris"]) == pytest.approx(np.linalg.norm(old["paris"]), rel=0.3)
    assert new.analogy("france", "paris", "japan")[0].word == "tokyo"
    assert {path: path.read_bytes() for path in start.folder.iterdir()} == before


def test_a_runs_outputs_carry_over_to_the_same_model_only(parent):
    same, tree = wordlab.train("kingdom", start=parent.id[:5], epochs=1, objective=["negative", "hierarchical"])
    assert same.loss[0]["loss"] == pytest.approx(parent.final_loss, rel=1e-5)
    assert tree.status == "done"
    assert tree.loss[0]["loss"] == wordlab.train("kingdom", epochs=1, objective="hierarchical")[0].loss[0]["loss"]


def test_a_loss_that_ends_above_a_good_start_is_no_divergence():
    (overfit,) = wordlab.train("news", epochs=40, dim=50, backend="numba", sample=0, window=1)
    (child,) = wordlab.train("news", start=overfit, epochs=1, backend="numba", sample=0, window=1, lr=0.25)
    assert child.final_loss > 1.05 * child.loss[0]["loss"]
    assert child.status == "done"


def test_the_parent_can_be_deleted_while_the_child_waits_or_is_stopped(parent):
    store, start = Store.default(), imported(parent.vectors)
    options = {"start": start, "epochs": 400}  # long enough that the cancel comes before the end
    (whole,) = wordlab.train(TEXT, **options)
    (queued,) = sweep.enqueue(store, api.plan(wordlab.corpus(TEXT), **options))
    wordlab.delete(start)

    stopped = wordlab.resume(queued, progress=lambda runs: runs[0].progress > 0 and store.cancel(*runs))
    assert stopped.status == "cancelled"
    assert np.array_equal(wordlab.resume(stopped).vectors.matrix, whole.vectors.matrix)
    (sibling,) = sweep.enqueue(store, api.missing_seeds([whole], 2))
    assert [each.label for each in group([whole, wordlab.resume(sibling)])] == ["NumPy, from old.npz"]


def test_files_that_are_shared_with_the_parent_count_once(parent):
    (child,) = wordlab.train("kingdom", start=parent, epochs=1)
    shared = sum(path.stat().st_size for path in child.start_folder.iterdir())
    own = sum(path.stat().st_size for path in child.folder.iterdir() if path.is_file())
    assert api.disk_use([parent, child]).runs == api.disk_use([parent]).runs + own
    assert api.disk_use([child]).runs > own + shared


@pytest.mark.parametrize("subwords", [False, True])
def test_the_pull_keeps_the_old_words_nearer_their_start(builtin, monkeypatch, subwords):
    corpus = builtin("kingdom")
    settings = Settings.suited(corpus, backend="numba", epochs=4, subwords=subwords)
    old = np.random.default_rng(0).standard_normal((len(corpus.words), settings.dim), np.float32)
    start = Start.of(wordlab.Vectors(corpus.words, old), None, corpus)

    def distance():
        *_, state = loop.train(corpus, settings, start=start)
        return np.linalg.norm(state.weights.input - old)

    pulled = distance()
    monkeypatch.setattr("wordlab.training.rounds.PULL", 0)
    assert pulled < 0.85 * distance()


def test_subwords_follow_the_start():
    (parent,) = wordlab.train("kingdom", ngrams="3-5", epochs=4)
    (child,) = wordlab.train(TEXT, start=parent, **QUICK)
    assert (child.settings["subwords"], child.settings["ngrams"]) == (True, "3-5")
    assert np.array_equal(child.vectors["tokyo"], parent.vectors["tokyo"])
    assert child.loss[0]["loss"] < 1.2 * parent.final_loss
    assert child.vectors.neighbours("tokyoo", 1)[0].word == "tokyo"  # from n-grams that only the parent met
    assert child.vectors.neighbours("gryphons", 1)[0].word == "gryphon"
    assert wordlab.train(TEXT, start=parent, subwords=False, epochs=1)[0].vectors.ngrams is None
    with pytest.raises(wordlab.WordlabError, match=r"use 3-5\. Leave ngrams out"):
        wordlab.train(TEXT, start=parent, ngrams="2-4")


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("kingdom", {"dim": 50}, "dim is 50, but the starting vectors .run .* have 32 dimensions"),
        ("kingdom", {"subwords": True}, "have no subwords"),
        ("kingdom", {"stem": "english"}, "are for whole words, but kingdom is read as English stems"),
        ("kingdom", {"tokens": "characters"}, "is read as single characters"),
        ("chinese", {}, "have none of the words"),
        ("kingdom", {"start": "nothing"}, "There is no run nothing"),
        ("kingdom", {"start": "glove"}, "Import it first"),
    ],
)
def test_a_start_that_cannot_work_is_refused(parent, source, options, message):
    count = len(wordlab.runs())
    with pytest.raises(wordlab.WordlabError, match=message):
        wordlab.train(source, **{"start": parent} | options)
    assert len(wordlab.runs()) == count


def test_a_start_must_share_more_than_a_stray_word(parent):
    strange = " ".join(f"mot{number}" for number in range(300))
    with pytest.raises(wordlab.WordlabError, match=r"only 1 of the 301 words .* “tokyo”\. That is 0.3% of the text"):
        wordlab.train(File.of_text("strange", f"{strange} tokyo"), start=parent)
    few = wordlab.import_vectors(File.of_text("few.txt", "tokyo 1 0\nparis 0 1\n"))  # all of it could be of use
    assert wordlab.train(File.of_text("strange", f"{strange} tokyo"), start=few, epochs=1)[0].status == "done"


def test_a_start_without_vectors_is_refused():
    (diverged,) = wordlab.train("kingdom", lr=50)
    with pytest.raises(wordlab.WordlabError, match="no vectors to start from: its status is diverged"):
        wordlab.train("kingdom", start=diverged)


def test_labels_groups_and_the_methods_name_the_start(parent):
    start = imported(parent.vectors)
    groups = group(wordlab.train(TEXT, start=[None, start, parent], dim=32, epochs=1, seeds=2))
    assert [each.label for each in groups] == ["NumPy", "NumPy, from old.npz", f"NumPy, from run {parent.id}"]
    assert [len(each.runs) for each in groups] == [2, 2, 2]
    paragraph = methods_paragraph(groups)
    assert f"the imported vectors “old.npz” ({len(start.vectors)} words, fingerprint" in paragraph
    assert f"run {parent.id}" in paragraph
    assert "subwords" not in paragraph


def test_a_comparison_with_the_parent_shows_what_moved(parent, cli):
    swapped = [line.replace("cheese", "\0").replace("wizard", "cheese").replace("\0", "wizard") for line in LINES]
    start = imported(parent.vectors)
    (child,) = wordlab.train(swapped, start=start, window=3, sample=0)
    (pair,) = cli("compare", start.id, child.id, "--json")["pairs"]
    assert "started from old.npz, and keeps" in pair["sentence"]
    moved = pair["most_changed"][0]
    assert moved["word"] == "wizard"
    assert "king" in moved["a_only"]
    assert "bread" in moved["b_only"]


def test_a_comparison_after_more_text_says_which_went_on_from_which(parent):
    (child,) = wordlab.train("pets", start=parent, epochs=1)
    (pair,) = wordlab.compare([child, parent]).pairs
    assert pair.lineage[1].runs == [child]
    assert pair.sentence.endswith("Only the words of the new text could move.")
