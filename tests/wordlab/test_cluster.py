"""A real Dask scheduler and two workers on loopback, none of which can see the store."""

import os
import socket
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

import wordlab
from wordlab.studies.groups import caveats


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture
def cluster(need, tmp_path):
    need(find_spec("distributed"), "Dask is not installed")
    from distributed import Client

    address, environment = free_address(), os.environ | {"WORDLAB_HOME": str(tmp_path / "unused")}
    quiet = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    lines = [
        ["scheduler", f"--port={address.rpartition(':')[2]}", *quiet],
        *[["worker", address, "--nthreads=1", "--no-nanny", *quiet]] * 2,
    ]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *line], env=environment, cwd=tmp_path, stderr=subprocess.DEVNULL
        )
        for line in lines
    ]
    try:
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert not (tmp_path / "unused").exists()


def test_a_sweep_gives_the_local_vectors_even_when_a_worker_is_killed(cluster):
    address, worker = cluster
    sweep, unfinished_at_kill = {"window": [2, 3], "seeds": 4, "epochs": 15}, []

    def kill_one(runs):
        if not unfinished_at_kill and any(run.status == "done" for run in runs):
            worker.kill()
            unfinished_at_kill.append(sum(run.status != "done" for run in runs))

    remote = wordlab.train("kingdom", cluster=address, progress=kill_one, **sweep)
    assert unfinished_at_kill[0] > 2
    for there, here in zip(remote, wordlab.train("kingdom", **sweep), strict=True):
        assert np.array_equal(there.vectors.matrix, here.vectors.matrix)

    assert caveats(remote) == []
    assert "different hardware" in caveats([there, here])[0]


def test_a_missing_scheduler_is_named_and_nothing_is_queued(store, need, monkeypatch):
    need(find_spec("distributed"), "Dask is not installed")
    monkeypatch.setattr("wordlab.jobs.cluster.PATIENCE", 0.3)
    with pytest.raises(wordlab.WordlabError, match="No Dask scheduler answers"):
        wordlab.train("pets", cluster=free_address())
    assert wordlab.runs() == []
