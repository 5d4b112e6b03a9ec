"""The settings that suit a corpus, for whatever the user leaves out. `benchmarks/defaults.py` chose them.

More training and harder subsampling make words that share a topic neighbours. An encyclopaedia gains by that. A novel
loses: a name's neighbours become "said" and "mr" instead of other names. So both grow with the size of the text, and a
small text is thinned of its few commonest words only. Up to the size of a long novel, fifty dimensions give better
neighbours than a hundred, and a wider window makes up for them on word pairs.
"""

from typing import Any, NamedTuple


class Size(NamedTuple):
    below: float  # tokens
    dim: int
    window: int
    sample: float
    lr: float
    epochs: int
    most_words: float = float("inf")  # trained on in all; fewer epochs keep the wait short


SIZES = (
    Size(1_000, dim=8, window=2, sample=0, lr=0.025, epochs=2000, most_words=60_000),
    Size(10_000, dim=32, window=5, sample=1e-2, lr=0.025, epochs=100, most_words=300_000),
    Size(50_000, dim=50, window=5, sample=3e-3, lr=0.025, epochs=25),
    Size(150_000, dim=50, window=5, sample=5e-3, lr=0.025, epochs=21),
    Size(500_000, dim=50, window=6, sample=2e-3, lr=0.05, epochs=14),
    Size(800_000, dim=50, window=8, sample=5e-4, lr=0.05, epochs=14),
    Size(3_000_000, dim=100, window=5, sample=1e-4, lr=0.05, epochs=15),
    Size(10_000_000, dim=100, window=5, sample=1e-4, lr=0.05, epochs=10),
    Size(50_000_000, dim=100, window=5, sample=1e-4, lr=0.035, epochs=8),
    Size(float("inf"), dim=100, window=5, sample=1e-4, lr=0.035, epochs=5),
)
CBOW_RATE = 0.05  # as in the original word2vec
EXACT_RATE = 0.025  # for the tree and full softmax, where a pair moves more rows; higher gave worse vectors
ADAM_RATE = 0.01

PLANTED = {"dim": 32, "window": 3, "sample": 0, "lr": 0.025, "epochs": 10}
PRESETS: dict[str | None, dict[str, Any]] = {  # by built-in corpus
    "kingdom": PLANTED,
    "chinese": PLANTED,
    "gazette": {"sample": 1e-3, "epochs": 20},  # it stands for a newspaper, not a novel
    "gazette-zh": {"sample": 1e-3, "epochs": 20},
    "sst": {"dim": 10, "window": 5},
}


def defaults(tokens: int, preset: str | None, given: dict[str, Any]) -> dict[str, Any]:
    size = next(size for size in SIZES if tokens < size.below)
    epochs = int(min(size.epochs, size.most_words / tokens))
    chosen = {"dim": size.dim, "window": size.window, "sample": size.sample, "lr": size.lr, "epochs": epochs}
    chosen |= PRESETS.get(preset, {})
    if given.get("optimizer") == "adam":
        chosen["lr"] = ADAM_RATE
    elif given.get("architecture") == "cbow":
        chosen["lr"] = CBOW_RATE
    elif given.get("objective", "negative") != "negative":
        chosen["lr"] = EXACT_RATE
    return chosen
