"""python -m benchmarks.soak [KILLS]: kill the worker, the command or the server at random moments."""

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
from benchmarks.browser import chromium, dashboard, tabs
from wordlab.jobs import sweep
from wordlab.jobs.supervisor import supervisor
from wordlab.storage.store import Store

OPTIONS = {"epochs": 15}
SEEDS = 3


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
                    family = strike(psutil.Process(server.pid), False, rng)
                    page.goto("about:blank")
            else:
                flags = [f"--seeds={SEEDS}", f"--epochs={OPTIONS['epochs']}"]
                line = [sys.executable, "-m", "wordlab", "train", "kingdom", *flags]
                command = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                family = strike(command, victim == "worker", rng)
                command.wait(60)
            deadline = time.monotonic() + 10
            while any(map(alive, family)) or any(run.status == "running" for run in store.scan()[0]):
                assert time.monotonic() < deadline, f"a process or a running run outlived the {victim}"
                time.sleep(0.05)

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


def strike(parent: psutil.Process, at_worker: bool, rng: random.Random) -> list[psutil.Process]:
    """Kill a process or its worker, some time after the worker appears. Returns both."""
    deadline = time.monotonic() + 60
    while not parent.children():
        assert time.monotonic() < deadline, "no worker started"
        time.sleep(0.01)
    time.sleep(rng.uniform(0, 1.2))
    family = [parent, *parent.children()]
    with suppress(psutil.NoSuchProcess):
        family[-1 if at_worker else 0].kill()
    return family


def alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    with tempfile.TemporaryDirectory() as scratch:
        print(f"{count} kills caught {soak(Path(scratch), count)} runs unfinished. All were resumed; none was lost.")
