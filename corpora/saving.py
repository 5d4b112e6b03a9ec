"""The steps of saving that encoded corpora and runs have in common."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import numpy as np

T = TypeVar("T")
ON_WINDOWS = os.name == "nt"
WINDOWS_PATIENCE = 2  # seconds: time for a virus scanner to look at a new file
TRY_EVERY = 0.02  # seconds


def patiently(action: Callable[[], T]) -> T:
    """Windows refuses to move a file that is open elsewhere, or the folder that it is in, or to open one that moves."""
    if ON_WINDOWS:
        deadline = time.monotonic() + WINDOWS_PATIENCE
        while time.monotonic() < deadline:
            with suppress(PermissionError):
                return action()
            time.sleep(TRY_EVERY)
    return action()


def save_array(file: BinaryIO, array: np.ndarray) -> None:
    """As np.save, which would report a full disk without saying that it is full."""
    array = np.ascontiguousarray(array)
    np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(array))
    file.write(array.data)


def flush(path: Path) -> None:
    """Wait until a file is on the disk. Until then, a power cut can empty it and yet keep its name."""
    with path.open("rb+") as file:  # Windows flushes only what is open for writing
        os.fsync(file.fileno())
