"""Joining pairs of words that occur together far more often than chance would have it."""

import numpy as np

from corpora.stream import Stream

FEWEST = 5  # times that a pair must occur
THRESHOLD = 0.5  # normalised pointwise mutual information: 0 is chance, 1 is never apart


def join_phrases(stream: Stream, index: dict[str, int]) -> Stream:
    """A new stream with each phrase as one token. The phrases are added to `index`."""
    words, total = list(index), stream.counts.sum()
    pairs: np.ndarray = np.zeros(0, np.int64)
    counts: np.ndarray = np.zeros(0)
    for block in stream:
        new, new_counts = np.unique(pair_keys(block, stream.counts), return_counts=True)
        pairs, slots = np.unique(np.concatenate([pairs, new]), return_inverse=True)
        counts = np.bincount(slots, np.concatenate([counts, new_counts]))
    common = (pairs >= 0) & (counts >= FEWEST)
    pairs, together = pairs[common], counts[common] / total
    first, second = np.divmod(pairs, len(stream.counts))
    by_chance = (stream.counts[first] / total) * (stream.counts[second] / total)
    chosen = (np.log(together / by_chance) > THRESHOLD * -np.log(together)) & (first != second)
    if not chosen.any():
        return stream
    pairs = pairs[chosen]
    names = (f"{words[a]}_{words[b]}" for a, b in zip(first[chosen], second[chosen], strict=True))
    ids = np.array([index.setdefault(name, len(index)) for name in names])

    joined = Stream(stream.path.with_name("phrases"))
    for block in stream:
        keys = pair_keys(block, stream.counts)
        slots = np.searchsorted(pairs, keys).clip(max=len(pairs) - 1)
        at = np.flatnonzero(pairs[slots] == keys)
        chain_start = np.maximum.accumulate(np.where(np.diff(at, prepend=-2) > 1, at, 0))
        at = at[(at - chain_start) % 2 == 0]  # where phrases overlap, the left one wins
        block[at] = ids[slots[at]]
        joined.append(np.delete(block, at + 1))
    return joined


def pair_keys(block: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """One number for each pair of neighbours, or -1 where it cannot be a phrase."""
    usable = np.append(counts >= FEWEST, [False, False])[block]  # the two end marks index from the back
    return np.where(usable[:-1] & usable[1:], block[:-1].astype(np.int64) * len(counts) + block[1:], -1)
