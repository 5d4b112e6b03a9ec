"""Telling a caller how far the reading has come."""

from collections.abc import Callable

Progress = Callable[[float], object]  # told the share that is done, from 0 to 1; it may raise to cancel


def unwatched(share: float) -> None:
    """The progress of work that nobody watches."""


def stage(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of one stage, which takes the whole from `start` to `stop`."""
    return lambda share: progress(start + min(share, 1) * (stop - start))
