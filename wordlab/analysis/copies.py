"""Finding the tokens that only repeat earlier ones."""

from itertools import pairwise

import numpy as np

COPIED_RUN = 12  # tokens in a row. Idioms and titles are shorter, so a longer match was copied
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # any large odd number mixes a run of ids into one hash


def copied(ids: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """For each token, whether it is part of a copy. Passage p is `ids[offsets[p] : offsets[p + 1]]`."""
    return in_repeated_passage(ids, offsets) | in_repeated_run(ids)


def in_repeated_passage(ids: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    seen: set[bytes] = set()
    repeated = np.zeros(len(ids), bool)
    for start, stop in pairwise(offsets.tolist()):
        passage = ids[start:stop].tobytes()
        if passage in seen:
            repeated[start:stop] = True
        seen.add(passage)
    return repeated


def in_repeated_run(ids: np.ndarray) -> np.ndarray:
    """This finds quotations, boilerplate, and copies with a few words changed."""
    repeated = np.zeros(len(ids), bool)
    runs = len(ids) - COPIED_RUN + 1
    if runs < 2:
        return repeated
    hashes = np.zeros(runs, np.uint64)
    for step in range(COPIED_RUN):
        hashes *= MULTIPLIER
        hashes += ids[step : step + runs].astype(np.uint64)
    seen_before = np.ones(runs, bool)
    seen_before[np.unique(hashes, return_index=True)[1]] = False
    for step in range(COPIED_RUN):
        repeated[step : step + runs] |= seen_before
    return repeated
