"""python -m benchmarks.soak [KILLS]: kill workers, tasks, commands and the server at random moments."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

import wordlab
from backends.settings import Settings
from benchmarks import soak_jobs
from benchmarks.browser import chromium, dashboard, tabs
from wordlab.jobs import sweep
from wordlab.jobs.supervisor import supervisor
from wordlab.storage.store import Store

OPTIONS = {"epochs": 15}
SEEDS = 3
TRAINING_SECONDS = 1.2  # about what a worker takes to start and to train those


def soak(home: Path, kills: int) -> int:
    """Returns how many runs were caught unfinished."""
    os.environ["WORDLAB_HOME"] = str(home)
    rng, store, caught = random.Random(0), Store(home), 0
    right = {run.seed: run.vectors.matrix.tobytes() for run in wordlab.train("kingdom", seeds=SEEDS, **OPTIONS)}
    finished = set(store.ids())
    with ExitStack() as stack:
        page = stack.enter_context(tabs()).new_page() if chromium() else None
        victims = ["worker", "command", "server"] if page else ["worker", "command"]
        for number in range(kills):
            victim = victims[number % len(victims)]
            if page and victim == "server":
                with dashboard(home) as (address, server):
                    sweep.enqueue(store, sweep.plan(store, "kingdom", Settings, SEEDS, OPTIONS))
                    page.goto(address)
                    family = strike(psutil.Process(server.pid), False, rng.uniform(0, TRAINING_SECONDS))
                    page.goto("about:blank")
            else:
                flags = [f"--seeds={SEEDS}", f"--epochs={OPTIONS['epochs']}"]
                line = [sys.executable, "-m", "wordlab", "train", "kingdom", *flags]
                command = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                family = strike(command, victim == "worker", rng.uniform(0, TRAINING_SECONDS))
                command.wait(60)
            see_out(store, family, victim)
            runs, problems = store.scan()
            assert not problems, problems
            assert finished <= {run.id for run in runs if run.status == "done"}, "a finished run was lost"
            for run in runs:
                assert run.status in ("done", "interrupted", "queued"), f"a run is {run.status}: {run.message}"
                assert run.status != "queued" or victim != "worker", "the queue stopped"
                if run.status != "done":
                    caught += 1
                    run = wordlab.resume(run)
                assert run.vectors.matrix.tobytes() == right[run.seed], "a run was damaged"
                finished.add(run.id)
    supervisor(store).close()
    return caught


def soak_other_jobs(folder: Path, kills: int) -> int:
    """Returns how many jobs were caught unfinished."""
    os.environ["WORDLAB_HOME"] = str(folder / "store")
    rng, store, caught = random.Random(0), Store.default(), 0
    soak_jobs.prepare(folder)
    base = wordlab.get(soak_jobs.BASE)
    base_files = {path: path.read_bytes() for path in [*base.folder.iterdir(), *base.corpus_folder.iterdir()]}

    def start(name: str) -> psutil.Popen:
        soak_jobs.undo()
        line = [sys.executable, "-m", "benchmarks.soak_jobs", name, str(folder)]
        return psutil.Popen(line, stderr=subprocess.DEVNULL)

    right, seconds = {}, {}
    for number in range(kills):
        name = list(soak_jobs.JOBS)[number % len(soak_jobs.JOBS)]
        job, at_child = soak_jobs.JOBS[name], number % 2 == 0
        if name not in right:
            await_child(unharmed := start(name))
            began = time.monotonic()
            assert unharmed.wait() == 0, f"{name} failed by itself"
            seconds[name] = time.monotonic() - began
            right[name] = job(folder)
        family = strike(owner := start(name), at_child, rng.uniform(0, seconds[name]))
        caught += owner.wait(120) != 0
        see_out(store, family, name)

        runs, problems = store.scan()
        assert not problems, problems
        assert all(path.read_bytes() == content for path, content in base_files.items()), "a finished run changed"
        for run in runs:
            assert run.status in ("done", "interrupted", "queued", "cancelled"), f"a run is {run.status}: {run.message}"
            vectors = (run if run.status == "done" else wordlab.resume(run)).vectors
            if run.id != base.id and job is not soak_jobs.find_shifts:
                assert vectors.matrix.tobytes() == right[name], f"{name} left a damaged run"
        assert job(folder) == right[name], f"{name} gave another result after the kill"
    supervisor(store).close()
    return caught


def see_out(store: Store, family: list[psutil.Process], victim: str) -> None:
    deadline = time.monotonic() + 10
    while any(map(alive, family)) or any(run.status == "running" for run in store.scan()[0]):
        assert time.monotonic() < deadline, f"a process or a running run outlived the kill: {victim}"
        time.sleep(0.05)


def await_child(parent: psutil.Process) -> None:
    deadline = time.monotonic() + 60
    while not parent.children():
        assert time.monotonic() < deadline, "no worker or task started"
        time.sleep(0.01)


def strike(parent: psutil.Process, at_child: bool, delay: float) -> list[psutil.Process]:
    """Kill a process or its youngest descendant, this long after its first child appears. Returns them all."""
    await_child(parent)
    time.sleep(delay)
    family = [parent, *parent.children(recursive=True)]
    with suppress(psutil.NoSuchProcess):
        family[-1 if at_child else 0].kill()
    return family


def alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    with tempfile.TemporaryDirectory() as scratch:
        in_training = count // 3
        runs = soak(Path(scratch, "training"), in_training)
        print(f"{in_training} kills caught {runs} runs unfinished. All were resumed; none was lost.", flush=True)
        jobs = soak_other_jobs(Path(scratch), count - in_training)
        print(f"{count - in_training} kills caught {jobs} other jobs unfinished. Each then gave the same result.")
