"""The replay of training, for common words and rare ones."""

from itertools import islice

import numpy as np
import pytest

import wordlab
from backends.settings import Settings
from backends.threads import Threads
from backends.trainer import Weights
from corpora.files import File
from wordlab.features.compare.maps_figure import ComparedMaps
from wordlab.features.compare.maps_layout import unit
from wordlab.features.compare.maps_words import MapChoices, word_view
from wordlab.groups.groups import group
from wordlab.groups.neighbour_lists import neighbour_lists
from wordlab.jobs.runner import start_of
from wordlab.training import loop, snapshots
from wordlab.training.checkpoint import Checkpoints

QUICK = {"backend": "numba", "dim": 16, "epochs": 2, "min_count": 2}
SETTINGS = Settings(backend="numba", dim=16, epochs=1)


@pytest.fixture(scope="module")
def news():
    return wordlab.train("news", **QUICK)[0]


def maps_of(run, word, **choices):
    return ComparedMaps(word_view(neighbour_lists(group([run]), word), MapChoices("PCA", **choices)))


@pytest.mark.parametrize("matrix", ["input", "output", "sum"])
def test_the_replay_keeps_a_rare_word_and_all_its_neighbours(news, matrix):
    rare = news.vectors.words[-1]
    replay, finished = (maps_of(news, rare, matrix=matrix, snapshot=snapshot).view for snapshot in (3, None))
    assert replay.maps[0].words == finished.maps[0].words
    assert replay.notes == []


@pytest.mark.parametrize("started", [False, True])
def test_rare_words_are_replayed_where_exact_snapshots_have_them(news, monkeypatch, started):
    options = QUICK | ({"start": news, "seed": 2} if started else {})
    (rounded,) = wordlab.train("news", **options)
    monkeypatch.setattr(loop, "EXACT_WORDS", len(news.vectors))
    corpus = rounded.open_corpus()
    *_, exact = loop.train(corpus, rounded.training, start=start_of(rounded, corpus))
    for number in 1, 6:
        for side, expected in zip(("input", "output"), exact.snapshots[number], strict=True):
            found = snapshots.Snapshot(rounded, number).vectors(corpus.words, side)
            half_a_step = np.abs(expected).max(1, keepdims=True) / 254
            assert np.all(np.abs(found - expected) <= 1.001 * half_a_step)


def test_a_word_that_only_the_start_has_stays_where_it_was(news):
    (run,) = wordlab.train(File.of_text("few.txt", " ".join(news.vectors.words[:200] * 9)), start=news, epochs=1)
    absent = news.vectors.words[-1:]
    assert np.allclose(unit(run, absent, "input", 0), news.vectors.unit(absent))


def test_a_run_without_rare_snapshots_names_the_word_and_does_not_call_it_bold():
    (run,) = wordlab.train("news", **QUICK)
    for path in run.folder.glob("rare_snapshot_*"):
        path.unlink()
    rare = run.vectors.words[-1]
    maps = maps_of(run, rare, snapshot=3)
    assert rare not in maps.view.maps[0].words
    assert f"not recorded during training, so only the final maps show them: {rare}" in maps.caption()
    assert "bold" not in maps.caption()


def test_a_large_vocabulary_takes_less_room_in_snapshots_than_in_weights():
    weights = Weights.starting(300_000, Settings(dim=100))
    one = snapshots.rare_snapshot(weights, np.arange(300_000), 1, Threads(2))
    assert len(snapshots.SNAPSHOT_TIMES) * one.nbytes < weights.input.nbytes + weights.output.nbytes


def test_a_resumed_run_has_the_same_rare_snapshots(builtin, tmp_path):
    corpus = builtin("news")
    *_, whole = loop.train(corpus, SETTINGS)
    Checkpoints(tmp_path).save(list(islice(loop.train(corpus, SETTINGS), 8))[-1])
    *_, resumed = loop.train(corpus, SETTINGS, Checkpoints(tmp_path).load())
    assert len(resumed.rare_snapshots) == len(snapshots.SNAPSHOT_TIMES)
    assert np.array_equal(resumed.rare_snapshots, whole.rare_snapshots)


def test_a_checkpoint_writes_each_rare_snapshot_once(builtin, tmp_path):
    checkpoints, files = Checkpoints(tmp_path), set()
    for state in islice(loop.train(builtin("news"), SETTINGS), 3):
        checkpoints.save(state)
        written = checkpoints.rare_path(0).stat()
        files.add((written.st_ino, written.st_mtime_ns))
    assert len(files) == 1


def test_removing_a_checkpoint_leaves_nothing(builtin, tmp_path):
    Checkpoints(tmp_path).save(next(loop.train(builtin("news"), SETTINGS)))
    Checkpoints(tmp_path).remove()
    assert list(tmp_path.iterdir()) == []


def test_a_checkpoint_without_rare_snapshots_gets_none_under_the_wrong_number(builtin):
    corpus = builtin("news")
    state = list(islice(loop.train(corpus, SETTINGS), 8))[-1]
    state.rare_snapshots.clear()
    *_, state = loop.train(corpus, SETTINGS, state)
    assert (state.status, state.rare_snapshots) == ("done", [])
