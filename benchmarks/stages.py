"""Where the default job's processor time goes on one thread, and what more cores could gain.

python -m benchmarks.stages CORPUS OUTPUT does the job in one process, so that each stage can be timed.
"""

import os
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from unittest.mock import patch

import wordlab
from backends.numba_backend import NumbaTrainer
from backends.settings import Settings
from benchmarks.measure import Bench, python, show
from corpora.encoded import passes
from corpora.encoded.original_files import OriginalWriter
from wordlab.jobs import runner, sweep
from wordlab.referee import Probe
from wordlab.storage.store import Store
from wordlab.training import loop
from wordlab.training.checkpoint import Checkpoints

STAGES = {  # none of them calls another
    "reading: splitting at spaces": (passes, "chunked"),
    "reading: compressing the text": (OriginalWriter, "write_frame"),
    "drawing": (NumbaTrainer, "draw"),
    "the kernel": (NumbaTrainer, "learn"),
    "the referee": (Probe, "loss"),
    "snapshots": (loop, "take_snapshot"),
    "checkpoints": (Checkpoints, "save"),
    "storing": (runner, "finish"),
    "exporting": (wordlab, "export"),
}
WITHOUT_GIL = "the kernel", "reading: splitting at spaces", "reading: compressing the text"
ON_THREADS = "drawing", "the referee", "snapshots"  # NumPy's calls, between which a thread holds the GIL
CORES = 8, 16


def processor_seconds() -> float:
    """Of this process, and of its children that have ended."""
    return sum(os.times()[:4])


def job_by_stage(path: str, output: str) -> dict[str, float]:
    seconds = defaultdict(float)

    def timed(stage, function):
        def call(*arguments, **keywords):
            began = time.thread_time()
            result = function(*arguments, **keywords)
            seconds[stage] += time.thread_time() - began
            return result

        return call

    with ExitStack() as stack:
        for stage, (owner, name) in STAGES.items():
            stack.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        began = processor_seconds()
        corpus, store = wordlab.corpus(path), Store.default()
        seconds["reading: the rest"] = processor_seconds() - began - sum(seconds.values())
        (run,) = sweep.enqueue(store, sweep.plan_on(corpus, Settings, 1, {"backend": "numba", "threads": 1}))
        runner.execute(store, run.id)
        wordlab.export(run.id, output)
    return seconds | {"imports, setting up and the rest": processor_seconds() - sum(seconds.values())}


def report(seconds: dict[str, float]) -> None:
    total = sum(seconds.values())
    for stage, taken in seconds.items():
        show(stage, f"{taken:.1f} s", f"{taken / total:.1%}")
    for name, shared in ("at worst", WITHOUT_GIL), ("at best", WITHOUT_GIL + ON_THREADS):
        serial = 1 - sum(seconds[stage] for stage in shared) / total
        gains = (f"{1 / (serial + (1 - serial) / cores):.1f}x on {cores} cores" for cores in CORES)
        show(f"serial, {name}", f"{serial:.0%}", "by Amdahl's law " + " and ".join(gains))


def measure(bench: Bench) -> None:
    bench.new_store()
    wordlab.train("pets", backend="numba")  # so that the kernel is compiled
    print(python("-m", __name__, bench.corpus, bench.scratch / "ours.bin").output, end="")


if __name__ == "__main__":
    report(job_by_stage(*sys.argv[1:]))
