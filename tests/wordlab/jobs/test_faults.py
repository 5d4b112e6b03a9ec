"""Real processes killed, real files damaged."""

import errno
import json
import os
import signal
import subprocess
import sys

import numpy as np
import psutil
import pytest

import wordlab
from backends.settings import Settings
from backends.table import BACKENDS, PLAINEST
from corpora.saving import ON_WINDOWS
from tests.dashboard.serving import new_browser
from tests.wordlab.jobs.soak import alive, soak
from wordlab import WordlabError
from wordlab.jobs import runner, sweep
from wordlab.jobs.supervisor import supervisor

FASTEST = max(BACKENDS, key=lambda name: BACKENDS[name].pace)
LONG = {"backend": FASTEST, "epochs": 400, "dim": 16}
# On Windows, os.kill takes the exit code: psutil's, and that of an access violation as a signed number.
KILL, CRASH = (15, 0xC0000005 - 2**32) if ON_WINDOWS else (signal.SIGKILL, signal.SIGSEGV)


def start(*arguments):
    return psutil.Popen(
        [sys.executable, "-m", "wordlab", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


def queue(store, **options):
    return sweep.enqueue(store, sweep.plan(store, "pets", Settings, 1, {"epochs": 5} | options))


@pytest.fixture(scope="module")
def uninterrupted():
    return wordlab.train("news", **LONG)[0].vectors.matrix


@pytest.mark.parametrize(
    ("blow", "status"), [("kill", "interrupted"), ("terminate", "interrupted" if ON_WINDOWS else "cancelled")]
)
def test_a_stopped_command_leaves_no_process_and_resumes_to_the_same_vectors(
    uninterrupted, store, eventually, cli, blow, status
):
    command = start("train", "news", *(f"--{name}={value}" for name, value in LONG.items()))
    eventually(lambda: list(store.home.glob("runs/*/checkpoint.npz")))
    (worker,) = command.children()
    getattr(command, blow)()
    command.wait()
    eventually(lambda: not alive(worker))
    eventually(lambda: wordlab.runs()[0].status != "running", 5)  # its last thread may still hold the lock
    (run,) = wordlab.runs()
    assert run.status == status

    with np.load(run.folder / "checkpoint.npz") as saved:
        before = json.loads(saved["record"].item())["curve"]
    resumed = cli("resume", run.id, "--json")
    assert len(before) > 1
    assert resumed["loss"][: len(before)] == before  # the very same times, so it did not start again
    assert np.array_equal(wordlab.get(run.id).vectors.matrix, uninterrupted)
    assert not (run.folder / "checkpoint.npz").exists()


@pytest.mark.parametrize(("blow", "status"), [(KILL, "interrupted"), (CRASH, "failed")])
def test_a_dead_worker_takes_only_its_own_run_down(store, blow, status):
    struck = []

    def strike(runs):
        if runs[0].loss and not struck:
            struck.append(os.kill(supervisor(store).process.pid, blow))

    runs = wordlab.train("pets", epochs=[1_000_000, 5], progress=strike)
    assert [run.status for run in runs] == [status, "done"]
    assert runs[0].message


def test_a_back_end_that_fails_to_import_takes_only_its_own_run_down(store, tmp_path, monkeypatch):
    (tmp_path / f"{BACKENDS[FASTEST].library}.py").write_text("raise ImportError('a broken install')", "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    broken, fine = wordlab.train("pets", backend=[FASTEST, PLAINEST], epochs=5)
    assert (broken.status, fine.status) == ("failed", "done")
    assert "a broken install" in broken.message


def test_deleting_a_running_run_stops_it(store, eventually):
    supervisor(store).submit(queue(store, epochs=[1_000_000, 5]))
    eventually(lambda: wordlab.runs()[0].loss)
    wordlab.delete(wordlab.runs()[0])
    eventually(lambda: [run.status for run in wordlab.runs()] == ["done"])


def test_a_sweep_goes_on_when_one_of_its_runs_is_deleted_and_nobody_else_takes_them(store):
    def meddle(runs):
        if len(runs) == 3:
            assert not any(map(store.unattended, runs))
            wordlab.delete(runs[1])

    assert [(run.seed, run.status) for run in wordlab.train("pets", seeds=3, progress=meddle)] == [
        (1, "done"),
        (3, "done"),
    ]
    assert store.unattended(queue(store)[0])


def test_two_commands_at_once_take_turns(store):
    commands = [start("train", "kingdom", "--seeds=3", f"--window={window}") for window in (1, 2)]
    running = set()
    while any(command.poll() is None for command in commands):
        first, again = ({run.id for run in wordlab.runs() if run.status == "running"} for _ in range(2))
        running.add(len(first & again))  # a listing takes time, so only those in both were running together
    assert max(running) == 1
    assert [run.status for run in wordlab.runs()] == ["done"] * 6


def test_random_kills(tmp_path, store, chromium):
    with new_browser(chromium) as browser:
        assert soak(tmp_path / "soak", 6, browser.new_page()) > 0


def test_a_full_disk_fails_the_run_with_a_message_and_it_can_be_resumed(store, monkeypatch):
    (run,) = queue(store)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(np.lib.format, "write_array_header_1_0", full)
        runner.execute(store, run.id)
    assert (wordlab.get(run.id).status, list(run.folder.glob(".*"))) == ("failed", [])
    assert "The disk is full" in wordlab.get(run.id).message
    assert wordlab.resume(run).status == "done"


def test_a_read_only_store_still_opens(store, monkeypatch):
    (run,) = wordlab.train("pets", epochs=5)
    really_open = os.open

    def refuse(*_, **__):  # permissions would not stop a test that runs as root
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(os, "mkdir", refuse)
    monkeypatch.setattr(
        os, "open", lambda path, flags, *a, **k: (refuse if flags & os.O_CREAT else really_open)(path, flags, *a, **k)
    )
    assert len(wordlab.get(run.id).vectors.neighbours("cats")) == 10
    with pytest.raises(WordlabError, match=r"read-only.*WORDLAB_HOME"):
        wordlab.train("pets")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:40], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"loss": [', '"loss": [3, 4], "topics": ['), "is damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer Wordlab"),
    ],
)
def test_a_bad_run_folder_is_named_and_the_others_open(store, cli, damage, message):
    bad, good = queue(store, window=[1, 2])
    runner.execute(store, good.id)
    (bad.folder / "run.json").write_text(damage((bad.folder / "run.json").read_text("utf-8")), "utf-8")
    listed = cli("runs")
    assert good.id in listed.stdout
    assert message in listed.stderr
    wordlab.delete(bad.id)
    assert store.scan() == ([wordlab.get(good.id)], {})


def test_damaged_vectors_are_named(store):
    (run,) = queue(store)
    runner.execute(store, run.id)
    (run.folder / "input.npy").write_bytes((run.folder / "input.npy").read_bytes()[:150])
    with pytest.raises(WordlabError, match=f"Run {run.id} is damaged"):
        _ = wordlab.get(run.id).vectors


def test_deleting_frees_a_corpus_when_nothing_needs_it(store):
    first, second = queue(store, window=[1, 2])
    wordlab.delete(first)
    assert second.corpus_folder.exists()
    wordlab.delete(second)
    assert not [*store.home.glob("corpora/*"), *store.home.glob("runs/*")]
