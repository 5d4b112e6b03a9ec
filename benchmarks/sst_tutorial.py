"""python benchmarks/sst_tutorial.py SST_FOLDER: the classic course exercise, skip-gram on the sentiment treebank.

Ten dimensions, 40,000 steps of 50 centre words, ten negatives. The last line printed is the final cost.
"""

import sys
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np

from backends import reference
from backends.tiles.sampler import noise_chance
from corpora.options import TextOptions
from corpora.sources import load

# All as the exercise sets them.
DIM, WINDOW, NEGATIVES = 10, 5, 10
BATCH, RATE, STEPS = 50, 0.3, 40_000
SAMPLE, COPIES = 1e-5, 30  # subsampling this strong leaves little of a sentence, so each is subsampled many times
REPORT_EVERY = 4000  # steps


def main(folder: str) -> None:
    rng = np.random.default_rng(314)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        corpus = load(folder, TextOptions(min_count=1), Path(home))
        size, counts = len(corpus.words), np.array(corpus.counts)
        ids, lengths = corpus.stretch(0, COPIES * corpus.sentences)

    kept = rng.random(len(ids)) < np.sqrt(SAMPLE * counts.sum() / counts)[ids]
    ids, lengths = ids[kept], np.add.reduceat(kept, np.cumsum(lengths) - lengths, dtype=int)
    starts = np.cumsum(lengths) - lengths
    starts, lengths = starts[lengths > 1], lengths[lengths > 1]  # a word on its own has no context
    chance_up_to = np.cumsum(noise_chance(counts))
    offsets = np.delete(np.arange(-WINDOW, WINDOW + 1), WINDOW)

    def cost_of(vectors: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """`reference.skipgram` with `reference.negative_sampling`, for a batch of windows at once."""
        sentence = rng.integers(len(starts), size=BATCH)
        place = rng.integers(lengths[sentence])
        around = place[:, None] + offsets
        reached = np.abs(offsets) <= rng.integers(1, WINDOW + 1, (BATCH, 1))
        window, offset = np.nonzero(reached & (around >= 0) & (around < lengths[sentence, None]))
        start = starts[sentence[window]]  # from here on, there is one entry for each pair
        centres, targets = ids[start + place[window]], ids[start + around[window, offset]]
        negatives = np.searchsorted(chance_up_to, rng.random((len(targets), NEGATIVES)) * chance_up_to[-1])
        outputs = size + np.column_stack([targets, negatives])  # [pairs, 1 + negatives]

        v, u, truth = vectors[centres], vectors[outputs], np.arange(1 + NEGATIVES) == 0
        scores = (u @ v[:, :, None])[..., 0]
        error = (1 / (1 + np.exp(-scores)) - truth) / BATCH
        input_gradients = (error[:, None] @ u)[:, 0]  # [pairs, dim]
        output_gradients = (error[:, :, None] * v[:, None]).reshape(-1, DIM)  # [pairs * (1 + negatives), dim]
        cost = np.logaddexp(0, np.where(truth, -scores, scores)).sum() / BATCH
        return cost, np.append(centres, outputs), np.vstack([input_gradients, output_gradients])

    vectors = np.vstack([(rng.random((size, DIM)) - 0.5) / DIM, np.zeros((size, DIM))])
    for step, cost in enumerate(islice(reference.sgd(cost_of, vectors, RATE), STEPS), 1):
        if step % REPORT_EVERY == 0:
            print(f"step {step}: {cost:.2f}")
    print(f"{cost:.2f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
