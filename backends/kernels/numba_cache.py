"""Keeping compiled code on disk, for only as long as the code that it was compiled from stays the same."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from backends.kernels.numba_arithmetic import OPTIONS

SOURCES = sorted(Path(__file__).parents[1].glob("*/*.py"))  # those of `kernels` and `tiles`
DIGEST = hashlib.sha256(b"".join(source.read_bytes() for source in SOURCES)).hexdigest()


def cached(function: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's cache watches only the function's own file. But it files code by name, so that takes in the others."""
    function.__qualname__ += f"_{DIGEST[:12]}"
    return numba.njit(cache=True, **OPTIONS)(function)
