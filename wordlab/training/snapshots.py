"""The vectors at a few moments of training, from which Compare replays it.

The commonest words are kept exactly. For all words that would take seven times the room of the run itself, so the
rarer ones are quantised: a byte for each number, and one scale for each vector. A map cannot show the difference.
"""

import numpy as np

from backends.threads import Threads
from backends.trainer import Weights
from wordlab.storage.run import Run

SNAPSHOT_TIMES = (0, 0.02, 0.04, 0.1, 0.2, 0.4, 0.7)  # shares of the run; most movement is early
EXACT_WORDS = 1000  # the commonest
RARE_OUTPUTS = 20_000  # every word of a novel. Few maps show outputs, which would double the room for a large text
LARGEST_CODE = 127
ROWS_AT_ONCE = 4096  # so that a large vocabulary is never copied whole


def rare_name(snapshot: int) -> str:
    return f"rare_snapshot_{snapshot}"


def rare_rows(vocabulary: int, exact_rows: np.ndarray) -> np.ndarray:
    return np.delete(np.arange(vocabulary), exact_rows)


def quantised(matrix: np.ndarray, rows: np.ndarray, factor: float, threads: Threads) -> np.ndarray:
    """A record for each of these rows. Its `codes` times its `scale` is nearly the row times `factor`."""

    def block(first: int) -> np.ndarray:
        vectors = matrix[rows[first : first + ROWS_AT_ONCE]]
        scales = np.abs(vectors).max(1, keepdims=True) / LARGEST_CODE
        records = np.empty(len(vectors), [("scale", "<f4", (1,)), ("codes", "i1", (vectors.shape[1],))])
        with np.errstate(all="ignore"):  # a run that overflows is the referee's to report
            records["scale"] = scales * factor
            records["codes"] = np.rint(vectors / np.where(scales > 0, scales, 1))
        return records

    return np.concatenate(threads.map(block, range(0, len(rows), ROWS_AT_ONCE)))


def rare_snapshot(weights: Weights, rows: np.ndarray, start_scale: float, threads: Threads) -> np.ndarray:
    """The inputs of these rows and then the outputs of the first of them, at the lengths that a start came in."""
    inputs = quantised(weights.input, rows, 1 / start_scale, threads)
    return np.concatenate([inputs, quantised(weights.output, rows[:RARE_OUTPUTS], start_scale, threads)])


class Snapshot:
    """One moment of a finished run. One that an earlier Wordlab trained has no rare words."""

    def __init__(self, run: Run, number: int) -> None:
        self.run, self.exact_rows = run, run.array("snapshot_rows")
        self.exact = dict(zip(("input", "output"), run.array("snapshots")[number], strict=True))
        self.rare_rows = rare_rows(run.corpus.vocabulary, self.exact_rows)
        has_rare = (run.folder / f"{rare_name(number)}.npy").exists()
        records: np.ndarray = run.array(rare_name(number)) if has_rare else np.empty(0)
        self.rare = {"input": records[: len(self.rare_rows)], "output": records[len(self.rare_rows) :]}

    def rows(self, words: list[str]) -> np.ndarray:
        """A composed word has none, and gets -1."""
        return np.array([self.run.vectors.index.get(word, -1) for word in words], np.intp)

    def holds(self, words: list[str], side: str) -> np.ndarray:
        """For each word, whether `vectors` can give its "input" or "output"."""
        missing_rows = self.rare_rows[len(self.rare[side]) :]
        return ~np.isin(self.rows(words), missing_rows)

    def vectors(self, words: list[str], side: str) -> np.ndarray:
        """A word that was not trained has its finished vector: a composed one, or one that only the start has."""
        rows, vectors = self.rows(words), finished_vectors(self.run, words, side)
        is_exact, is_rare = np.isin(rows, self.exact_rows), np.isin(rows, self.rare_rows)
        vectors[is_exact] = self.exact[side][np.searchsorted(self.exact_rows, rows[is_exact])]
        if is_rare.any():
            records = self.rare[side][np.searchsorted(self.rare_rows, rows[is_rare])]
            vectors[is_rare] = records["scale"] * records["codes"]
        return vectors


def finished_vectors(run: Run, words: list[str], side: str) -> np.ndarray:
    return run.vectors.lookup(words)[0] if side == "input" else run.array("output")[run.vectors.rows(words)]
