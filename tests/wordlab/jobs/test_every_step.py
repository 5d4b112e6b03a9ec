"""Each write, rename, flush and removal of each command fails in turn, as in SQLite's tests of its own files."""

import errno
import hashlib
import itertools
import json
import math
import os
import random
import re
import shutil
import zipfile
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

import wordlab
from tests.wordlab.jobs.failing_disk import Crash, Disk
from wordlab import WordlabError, api
from wordlab.jobs import run_to_end, runner, worker
from wordlab.storage import space
from wordlab.storage.store import Store
from wordlab.training.checkpoint import Checkpoints

TEXT = ["mia likes cats and dogs", "noah likes dogs and fish", "cats eat fish"]
TOY = {"epochs": 1, "dim": 4}
RANDOM_NAME = re.compile(r"\b([0-9a-f]{8}|\d{10})\b")  # a run's id, a draft, a batch, or the time of a plan
STORIES = [" ".join(random.Random(seed).choices("abcdefgh", k=200)) for seed in range(32)]


class WorkerInThisProcess:
    def __init__(self, store):
        self.store, self.problems = store, {}

    def busy_with(self, _):
        return False

    def submit(self, runs):
        for run in runs:
            if problem := worker.run(self.store, run.id, SimpleNamespace()).problem:
                self.problems[run.id] = problem


@pytest.fixture(scope="module", autouse=True)
def same_steps_every_time():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(run_to_end, "supervisor", WorkerInThisProcess)
        patch.setattr(run_to_end, "POLL_SECONDS", 0)
        patch.setattr(Checkpoints, "due", lambda _, state: len(state.curve) == 2)
        patch.setattr(runner, "REPORT_EVERY", math.inf)
        patch.setattr(os, "fsync", lambda _: None)  # `Disk` plays the power cuts, so no real flush is needed
        yield


@pytest.fixture(scope="module")
def template(tmp_path_factory, same_steps_every_time):
    """A folder of the user's files, and a store with two finished runs and one that was cancelled."""
    folder = tmp_path_factory.mktemp("template")
    (folder / "vectors.txt").write_text("2 2\ncat 1 0\ndog 0 1\n", "utf-8")
    (folder / "export.txt").write_text("an earlier export", "utf-8")
    with zipfile.ZipFile(folder / "texts.zip", "w") as archive:
        archive.writestr("reviews.csv", "stars,text\n" + "5,new york is a fine town to eat in\n" * 30)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDLAB_HOME", str(folder / "store"))
        api.rename(wordlab.train(TEXT, **TOY)[0], "first")
        wordlab.train(STORIES, **TOY)
        patch.setattr(Store, "cancel_requested", lambda _, run: run.status == "running")
        api.rename(wordlab.train(TEXT, seed=2, **TOY)[0], "cancelled")
    return folder


def delete_all(_):
    wordlab.delete(*wordlab.runs())


def resume(reference):
    return run if (run := wordlab.get(reference)).status == "done" else wordlab.resume(run)


def encode(folder):
    return whole_corpus(wordlab.corpus(folder / "texts.zip", phrases=True))


def shifts(_):
    return [(each.word, each.size) for each in wordlab.shifts(STORIES, by="halves", **TOY).words]


def export(folder):
    assert (folder / "export.txt").read_text("utf-8") == "an earlier export" or is_whole_export(folder / "export.txt")
    return wordlab.export("first", folder / "export.txt")[0].read_bytes()


def is_whole_export(file):
    header, *rows = file.read_text("utf-8").split("\n")
    return len(rows) == int(header.split()[0]) + 1


def rename(_):
    run = wordlab.runs()[0]
    assert run.name in ("first", "second")
    api.rename(run, "second")
    return wordlab.runs()[0].name


COMMANDS = {
    "encode": encode,
    "train": lambda _: wordlab.train([*TEXT, "the store has not seen this"], **TOY)[0],
    "subwords": lambda _: wordlab.train(TEXT, subwords=True, **TOY)[0],
    "start from": lambda _: wordlab.train(TEXT, start="first", **TOY)[0],
    "resume": lambda _: resume("cancelled"),
    "baseline": lambda _: wordlab.baseline(TEXT, "ppmi", dim=2),
    "import": lambda folder: wordlab.import_vectors(folder / "vectors.txt"),
    "map": lambda _: wordlab.word_map("first", 5).points.tolist(),
    "shifts": shifts,
    "rename": rename,
    "export": export,
    "delete": delete_all,
    "resume format 1": lambda _: resume("c91f326f"),
}


def whole_corpus(corpus):
    files = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in corpus.folder.iterdir()}
    return tuple(sorted(files.items()))


def whole(run):
    """All that a finished run holds, less its timings."""
    parts = [tuple(run.vectors.words), run.vectors.matrix.tobytes(), tuple(point.loss for point in run.curve)]
    parts += [(path.name, path.read_bytes()) for path in sorted(run.folder.rglob("*.npy"))]
    return (*parts, whole_corpus(run.open_corpus()) if run.kind.has_corpus else None)


def finished():
    runs, unreadable = api.scan()
    assert unreadable == {}
    assert "running" not in [run.status for run in runs]
    return Counter(whole(run) for run in runs if run.status == "done")


def left_in(folder):
    """Every file and folder with its content, less what is random or depends on the clock."""
    found = []
    for path in folder.rglob("*"):
        content = path.read_bytes() if path.is_file() else b""
        if path.name == "run.json":
            manifest = json.loads(content)
            content = f"{manifest['status']} {len(manifest['loss'])} {manifest['settings']}".encode()
        found.append((RANDOM_NAME.sub("*", path.relative_to(folder).as_posix()), hashlib.sha256(content).digest()))
    return tuple(sorted(found))


def outcome_of(command, folder):
    result = command(folder)
    if not isinstance(result, wordlab.Run):
        return result
    if result.status != "done":
        raise WordlabError(result.message)
    return whole(result)


@pytest.fixture
def fresh(template, tmp_path, monkeypatch):
    def fresh(name, copy):
        folder = shutil.copytree(template, tmp_path / str(copy), ignore=shutil.ignore_patterns("*.lock"))
        if "format 1" in name:
            shutil.rmtree(folder / "store")
            shutil.copytree(Path(__file__).parents[2] / "stored/store_format_1", folder / "store")
        monkeypatch.setenv("WORDLAB_HOME", str(folder / "store"))
        return folder

    return fresh


@pytest.mark.parametrize("fault", ["once", "full", "crash"])
@pytest.mark.parametrize("name", COMMANDS)
def test_a_fault_at_any_step_loses_nothing_and_the_command_then_succeeds(fresh, monkeypatch, name, fault):
    command, folder = COMMANDS[name], fresh(name, "clean")
    old_ids = Store.default().ids()
    before, right, after = finished(), outcome_of(command, folder), finished()

    def check_recovery(folder):
        assert before & after <= finished() <= before | after
        assert outcome_of(command, folder) == right
        for run in wordlab.runs():
            if run.status != "done" and run.id not in old_ids:
                assert whole(wordlab.resume(run)) == right
        with monkeypatch.context() as later:
            later.setattr(space, "UNUSED_FOR", -math.inf)
            api.tidy()
        assert [path.name for path in (folder / "store").rglob(".*")] == []

    recovered_from = set()
    for failing in itertools.count():
        folder = fresh(name, failing)
        disk = Disk(folder, fault, failing)
        with disk.in_use():
            try:
                outcome = outcome_of(command, folder)
            except (WordlabError, Crash) as error:
                outcome = error
        print(failing, disk.steps[failing : failing + 1], repr(outcome)[:200])

        if isinstance(outcome, WordlabError):
            assert str(outcome).startswith(("The disk is full", "The disk could not be read or written"))
        elif not isinstance(outcome, Crash):
            assert outcome == right
            assert finished() == after
        if (left := left_in(folder)) not in recovered_from:  # many faults leave the very same files
            recovered_from.add(left)
            check_recovery(folder)
        if len(disk.steps) <= failing:
            break
    assert failing > 3


@pytest.mark.parametrize("name", COMMANDS)
def test_a_file_that_windows_holds_for_a_moment_is_waited_for(fresh, monkeypatch, name):
    right = outcome_of(COMMANDS[name], fresh(name, "clean"))
    folder, refusals = fresh(name, "held"), itertools.cycle([True, False])

    def move(source, target, really=os.replace):
        if next(refusals):
            raise PermissionError(errno.EACCES, "Access is denied")
        really(source, target)

    monkeypatch.setattr("corpora.saving.ON_WINDOWS", True)
    monkeypatch.setattr(os, "rename", move)
    monkeypatch.setattr(os, "replace", move)
    assert outcome_of(COMMANDS[name], folder) == right


def test_a_run_that_is_done_stays_so_when_its_checkpoint_cannot_be_removed(fresh, monkeypatch):
    def unlink(path, really=os.unlink):
        if Path(path).name == "checkpoint.npz":
            raise PermissionError(errno.EACCES, "Access is denied")
        really(path)

    fresh("resume", "held")
    monkeypatch.setattr(os, "unlink", unlink)
    assert wordlab.resume("cancelled").status == "done"
