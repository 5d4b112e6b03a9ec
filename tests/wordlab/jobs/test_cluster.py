"""A real Dask scheduler and its workers on loopback, none of which can see the store."""

import os
import platform
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec

import numpy as np
import pytest

import wordlab
from wordlab.groups.groups import caveats


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@contextmanager
def dask(folder, *line):
    """A scheduler or a worker, which must leave the store that it is pointed at unused."""
    quiet = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    command, environment = [sys.executable, "-m", "dask", *line, *quiet], {"WORDLAB_HOME": str(folder / "unused")}
    process = subprocess.Popen(command, env=os.environ | environment, cwd=folder, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
    assert not (folder / "unused").exists()


def dask_worker(folder, address):
    return dask(folder, "worker", address, "--nthreads=1", "--no-nanny")


def wait_for_workers(address, count):
    from distributed import Client

    with Client(address, timeout=60, set_as_default=False) as client:
        client.wait_for_workers(count, timeout=60)


@pytest.fixture(scope="module")
def cluster(need, tmp_path_factory):
    """The address of a scheduler with one worker."""
    need(find_spec("distributed"), "Dask is not installed")
    address, folder = free_address(), tmp_path_factory.mktemp("cluster")
    with dask(folder, "scheduler", f"--port={address.rpartition(':')[2]}"), dask_worker(folder, address):
        wait_for_workers(address, 1)
        yield address


def test_a_sweep_gives_the_local_vectors_even_when_a_worker_is_killed(cluster, tmp_path):
    sweep, unfinished_at_kill = {"window": [2, 3], "seeds": 4, "epochs": 15}, []

    def kill_one(runs):
        if not unfinished_at_kill and any(run.status == "done" for run in runs):
            worker.kill()
            unfinished_at_kill.append(sum(run.status != "done" for run in runs))

    with dask_worker(tmp_path, cluster) as worker:
        wait_for_workers(cluster, 2)
        remote = wordlab.train("kingdom", cluster=cluster, progress=kill_one, **sweep)
    assert unfinished_at_kill[0] > 2
    for there, here in zip(remote, wordlab.train("kingdom", **sweep), strict=True):
        assert np.array_equal(there.vectors.matrix, here.vectors.matrix)

    assert caveats(remote) == []
    assert "the hardware differs" in caveats([there, here])[0]


FEW_DESCRIPTORS = """
import resource, sys
import wordlab

resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
text = [["a", "b", "c"]] * 20
runs = wordlab.train(text, epochs=1, seeds=4, min_count=range(1, 21), cluster=sys.argv[1] or None)
spaces = [run.vectors for run in runs]
print(len(spaces), sum("Dask" in run.environment["hardware"] for run in runs))
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit")
@pytest.mark.parametrize("remote", [False, True])
def test_a_sweep_may_have_more_runs_and_corpora_than_there_are_file_descriptors(request, store, remote):
    address = request.getfixturevalue("cluster") if remote else ""
    printed = subprocess.check_output([sys.executable, "-c", FEW_DESCRIPTORS, address], text=True, timeout=200)
    assert printed.split() == ["80", "80" if remote else "0"]


PAGE_FAULTS = """
import resource
import wordlab
from backends.settings import Settings
from wordlab.jobs.cluster import train_there

corpus = wordlab.corpus("news")
for _ in range(2):  # the first has the libraries to load
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    train_there(corpus, Settings(epochs=3))
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc reads the setting")
def test_dasks_allocator_setting_does_not_make_each_step_fault_its_arrays_in():
    as_a_nanny_sets_it = os.environ | {"MALLOC_TRIM_THRESHOLD_": "65536"}
    assert int(subprocess.check_output([sys.executable, "-c", PAGE_FAULTS], env=as_a_nanny_sets_it)) < 10_000


def test_a_missing_scheduler_is_named_and_nothing_is_queued(store, need, monkeypatch):
    need(find_spec("distributed"), "Dask is not installed")
    monkeypatch.setattr("wordlab.jobs.cluster.PATIENCE", 0.3)
    with pytest.raises(wordlab.WordlabError, match="No Dask scheduler answers"):
        wordlab.train("pets", cluster=free_address())
    assert wordlab.runs() == []


def test_subwords_and_a_start_give_the_local_vectors(cluster):
    (parent,) = wordlab.train("kingdom", subwords=True, epochs=1)
    (there,), (here,) = (wordlab.train("pets", start=parent, epochs=50, cluster=each) for each in (cluster, None))
    assert there.vectors.words == here.vectors.words
    assert np.array_equal(there.vectors.matrix, here.vectors.matrix)
    assert np.array_equal(there.vectors["queens"], here.vectors["queens"])
