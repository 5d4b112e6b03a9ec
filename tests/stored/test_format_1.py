"""A store from the first release opens whole. Its files are frozen: a change that needs them changed breaks users."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

import wordlab
from wordlab import api
from wordlab.groups.groups import group

FORMAT_1 = Path(__file__).with_name("store_format_1")


def digest(folder):
    found = hashlib.sha256()
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()):
        found.update(name.encode())
        found.update((folder / name).read_bytes())
    return found.hexdigest()


def test_the_fixture_is_frozen():
    assert digest(FORMAT_1) == "eb1dab48e2b8a4001e1c8369925cf97da4a00cf6fceef4eebef9b9570db98f13"


def test_it_opens_whole_with_exactly_the_stored_vectors_and_is_left_unchanged(old_runs, store):
    trained, cancelled, baseline, imported = old_runs
    assert [(run.kind, run.status) for run in old_runs] == [
        ("trained", "done"),
        ("trained", "cancelled"),
        ("baseline", "done"),
        ("imported", "done"),
    ]
    for run in trained, baseline, imported:
        assert run.vectors.words == json.loads((FORMAT_1 / "runs" / run.id / "words.json").read_bytes())
        assert np.array_equal(run.vectors.matrix, np.load(FORMAT_1 / "runs" / run.id / "input.npy"))
    assert (trained.name, trained.loss[-1]["words"]) == ("第一", 45 * 100)
    assert trained.array("snapshots").shape == (7, 2, 14, 4)
    assert trained.open_corpus().sentence(0) == ["mia", "likes", "cats"]
    assert trained.corpus.options.raw  # texts were not cleaned then
    assert len(baseline.topics) == 2
    assert trained.identity == cancelled.identity
    assert digest(store.home) == digest(FORMAT_1)


def test_its_cancelled_run_resumes(old_runs):
    trained, cancelled, *_ = old_runs
    resumed = wordlab.resume(cancelled)
    assert resumed.loss[: len(cancelled.loss)] == cancelled.loss
    assert resumed.loss[-1]["words"] == trained.loss[-1]["words"]
    assert resumed.final_loss == pytest.approx(trained.final_loss, rel=0.01)  # later versions may draw differently


def test_new_seeds_join_an_old_runs_group(old_runs):
    new = api.start(api.missing_seeds(old_runs[:1], 3))
    assert [[run.seed for run in each.runs] for each in group([old_runs[0], *new])] == [[1, 2, 3]]
