"""Timing whole processes, and printing what was measured."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import psutil

# What keeps each library to AVX2 on a processor that has more, in the processes that are started from here.
AVX2_ONLY = {
    "NUMBA_CPU_NAME": "x86-64-v3",
    "NUMBA_CPU_FEATURES": "+avx2,+fma",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX512F,-AVX512VL",
}


@dataclass(frozen=True)
class Bench:
    corpus: Path
    scratch: Path
    repeats: int
    threads: int
    epochs: int | None = None  # in place of each race's own

    def new_store(self) -> Path:
        """An empty store, which this process and those it starts use from now on."""
        os.environ["WORDLAB_HOME"] = home = tempfile.mkdtemp(dir=self.scratch)
        return Path(home)


@dataclass(frozen=True)
class Outcome:
    seconds: float
    gigabytes: float  # the peak of the process and its children together
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def python(*arguments: object) -> Outcome:
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,
        tempfile.TemporaryFile("w+", encoding="utf-8") as errors,
    ):
        began, peak = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=output, stderr=errors)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
            time.sleep(0.01 if time.perf_counter() - began < 5 else 0.1)
        seconds = time.perf_counter() - began
        output.seek(0), errors.seek(0)
        if process.returncode:
            raise subprocess.SubprocessError(errors.read())
        return Outcome(seconds, peak / 1e9, output.read())


def command(*arguments: object, **options: object) -> Outcome:
    flags = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if value is not None and value is not False:
            flags.append(flag if value is True else f"{flag}={value}")
    return python("-m", "wordlab", *arguments, *flags)


def timed(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def spread(values: Iterable[float], unit: str) -> str:
    values = list(values)
    return f"{median(values):.3g}{unit} ({min(values):.3g} to {max(values):.3g})"


def race_figures(rounds: Sequence[Any], to_beat: Iterable[float]) -> list[str]:
    """Each round has a speed, seconds and gigabytes. `to_beat` is the peer's speed in each."""
    return [
        spread((each.speed / peer for each, peer in zip(rounds, to_beat, strict=True)), "x"),
        f"{median(each.speed for each in rounds) / 1e6:.2f}M words/s",
        f"{median(each.seconds for each in rounds):.1f} s in all",
        f"{max(each.gigabytes for each in rounds):.2f} GB",
    ]


def show(name: str, *figures: str) -> None:
    print(f"  {name:<46} {'; '.join(figures)}", flush=True)
