"""Word-pair and analogy scores with their 95% intervals. The rules are those of gensim's evaluators."""

import numpy as np

Z = 1.96


def spearman(a: np.ndarray, b: np.ndarray) -> float:
    ranks = []
    for values in a, b:
        _, slot, ties = np.unique(values, return_inverse=True, return_counts=True)
        ranks.append((np.cumsum(ties) - (ties - 1) / 2)[slot])
    return float(np.corrcoef(ranks[0], ranks[1])[0, 1]) if min(map(np.ptp, ranks)) else 0.0


def spearman_interval(rho: float, pairs: int) -> tuple[float, float]:
    """Fisher's transformation, with Bonett and Wright's variance for ranks."""
    centre, margin = np.arctanh(np.clip(rho, -0.9999, 0.9999)), Z * np.sqrt((1 + rho**2 / 2) / (pairs - 3))
    return min(rho, float(np.tanh(centre - margin))), max(rho, float(np.tanh(centre + margin)))


def share_interval(share: float, total: int) -> tuple[float, float]:
    """Wilson's interval."""
    centre = (share + Z**2 / (2 * total)) / (1 + Z**2 / total)
    margin = Z * np.sqrt(share * (1 - share) / total + Z**2 / (4 * total**2)) / (1 + Z**2 / total)
    return max(0.0, float(centre - margin)), min(1.0, float(centre + margin))


def analogies_solved(unit: np.ndarray, questions: np.ndarray) -> np.ndarray:
    """Whether d is the word nearest to b - a + c, other than those three.

    `questions` is [questions, 4, spellings]: the rows of a, b, c and d, the commonest spelling first.

    No ranking is needed, only whether any word beats d. A question is dropped as soon as one does, and that is
    usually one of the common words, which come first.
    """
    a, b, c = (unit[questions[:, i, 0]] for i in range(3))
    wanted = b - a + c
    to_beat = np.einsum("qd,qsd->qs", wanted, unit[questions[:, 3]]).max(1)
    exempt = questions.reshape(len(questions), -1)
    solved = (questions[:, :3, 0] != questions[:, 3:, 0]).all(1)
    for start in range(0, len(unit), words := 2048):
        rivals = np.ascontiguousarray(unit[start : start + words].T)
        still_open = np.flatnonzero(solved)
        for first in range(0, len(still_open), 512):
            part = still_open[first : first + 512]
            scores = wanted[part] @ rivals
            question, place = np.nonzero((exempt[part] >= start) & (exempt[part] < start + words))
            scores[question, exempt[part[question], place] - start] = -np.inf
            solved[part] = scores.max(1) < to_beat[part]
    return solved
