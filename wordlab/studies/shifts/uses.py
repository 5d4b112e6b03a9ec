"""One word's uses as vectors, and their mean in each bundle."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordlab.analysis.contexts import Contexts
from wordlab.studies.shifts.evidence import Evidence

MOST_IN_BUNDLE = 30  # uses of one word, spread evenly; more would make its mean little surer
BURST = 500  # tokens. Uses as close as this are alike, so n of them weigh only √n


@dataclass(frozen=True, eq=False)
class Uses:
    tokens: np.ndarray  # [uses], ascending: their places in the evidence
    bundle: np.ndarray  # [uses]
    weights: np.ndarray  # [uses]
    vectors: np.ndarray  # [uses, features]

    @classmethod
    def at(cls, tokens: np.ndarray, evidence: Evidence, contexts: Contexts, style: np.ndarray | None = None) -> "Uses":
        """`style` is [bundles, features]: what a bundle adds to the contexts of all words alike, which is no shift."""
        tokens = thinned(tokens, evidence.bounds)
        bundle = np.searchsorted(evidence.bounds, tokens, side="right") - 1
        crowd = np.searchsorted(tokens, tokens + BURST) - np.searchsorted(tokens, tokens - BURST)
        vectors = contexts.vectors(tokens)
        if style is not None:
            vectors -= style[bundle]
        return cls(tokens, bundle, 1 / np.sqrt(crowd, dtype=np.float32), vectors)

    @cached_property
    def starts(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self.bundle, prepend=-1))

    @property
    def bundles(self) -> np.ndarray:
        """Those that have the word."""
        return self.bundle[self.starts]

    @cached_property
    def bundle_weights(self) -> np.ndarray:
        return np.add.reduceat(self.weights, self.starts)

    @cached_property
    def bundle_means(self) -> np.ndarray:
        shares = np.where(self.bundle == self.bundles[:, None], self.weights, 0) / self.bundle_weights[:, None]
        return shares @ self.vectors

    def mean(self, among: np.ndarray | slice = slice(None)) -> np.ndarray:
        return self.weights[among] @ self.vectors[among] / self.weights[among].sum()


def thinned(tokens: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    starts = np.searchsorted(tokens, bounds)
    counts = np.diff(starts)
    rank = np.arange(len(tokens)) - np.repeat(starts[:-1], counts)
    step = np.ceil(counts / MOST_IN_BUNDLE).astype(int)
    return tokens[rank % np.repeat(step, counts) == 0]
