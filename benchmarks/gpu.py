"""PyTorch on CUDA, where there is a GPU."""

import time

import wordlab
from backends.settings import Settings
from backends.trainer import Weights
from benchmarks.measure import Bench, show, spread
from benchmarks.training import TEXT
from wordlab.referee import Probe


def measure(bench: Bench) -> None:
    import torch

    if not torch.cuda.is_available():
        return show("PyTorch on CUDA", "not measured: there is no GPU")
    bench.new_store()
    corpus, speeds, seconds = wordlab.corpus(bench.corpus, **TEXT), [], []
    for _ in range(bench.repeats + 1):  # the first warms the worker up
        began = time.perf_counter()
        (run,) = wordlab.train(bench.corpus, device="cuda", epochs=3, **TEXT)
        seconds.append(time.perf_counter() - began)
        speeds.append(run.words_per_second / 1e9)
    loss = Probe(corpus, Settings(), 100_000).loss(Weights(run.array("input"), run.array("output")))
    show(
        torch.cuda.get_device_name(),
        spread(speeds[1:], " billion words/s"),
        spread(seconds[1:], " s"),
        f"loss {loss:.3f}",
    )
