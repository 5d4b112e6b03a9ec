"""One use of a word as a vector, made from the words just before it, those just after it, and all in its window."""

from dataclasses import dataclass

import numpy as np

from wordlab.analysis.neighbours import unit_rows

COMMON = 3e-3  # a word with this share of the text counts half in a window, since it says little about the subject
SECOND_NEAREST = 0.5  # how much the word after next counts, beside the next
FAINTEST_AXIS = 0.1  # of the mean variance. Whitening would otherwise blow up axes that hold only rounding
MOST_MERIT = (
    6  # the ratio of signal to noise that an axis can be credited with, or a noiseless one would drown the rest
)
STRESS = 0.4  # the power of an axis's merit that weights it. More leaves so few axes that chance has long tails
MOST_AXES = 150  # the rest tell words apart too little to repay the time


@dataclass(frozen=True)
class Part:
    """A weighted sum of the vectors of the words around a use."""

    weights: np.ndarray  # [slots]
    table: np.ndarray  # [vocabulary + 1, dim]; the last row is zero, for a slot that has no word

    def sums(self, around: np.ndarray) -> np.ndarray:
        total = np.zeros((len(around), self.table.shape[1]), np.float32)
        for slot in np.flatnonzero(self.weights):
            total += self.weights[slot] * self.table[around[:, slot]]
        return total


@dataclass(frozen=True)
class Contexts:
    ids: np.ndarray  # [tokens]
    sentences: np.ndarray  # [tokens]: equal for the tokens of one sentence
    steps: np.ndarray  # [slots]: from a use to each place in its window
    parts: list[Part]
    axes: np.ndarray | None = None  # [3 dim, features], from `telling_axes`; without them, the parts end to end

    @classmethod
    def of(cls, ids: np.ndarray, sentences: np.ndarray, matrix: np.ndarray, window: int) -> "Contexts":
        """`matrix` has a vector for each id."""
        shares = np.bincount(ids, minlength=len(matrix)) / len(ids)
        table = unit_rows(matrix)
        table = np.vstack([table - shares @ table, np.zeros(matrix.shape[1])]).astype(np.float32)
        damping = np.append(COMMON / (COMMON + shares), 0).astype(np.float32)

        steps = np.array([step for step in range(-window, window + 1) if step])
        distance = np.abs(steps)
        closeness = np.select([distance == 1, distance == 2], [1, SECOND_NEAREST]).astype(np.float32)
        before, after = Part(np.where(steps < 0, closeness, 0), table), Part(np.where(steps > 0, closeness, 0), table)
        whole = Part((window + 1 - distance).astype(np.float32), table * damping[:, None])  # as word2vec weighs it
        return cls(ids, sentences, steps, [before, after, whole])

    @property
    def no_word(self) -> int:
        return len(self.parts[0].table) - 1

    def around(self, uses: np.ndarray) -> np.ndarray:
        """[uses, slots]: the ids around these places, within their sentences.

        A word is no part of its own context, or merely using it more often would change that.
        """
        wanted = uses[:, None] + self.steps
        places = wanted.clip(0, len(self.ids) - 1)
        in_sentence = (places == wanted) & (self.sentences[places] == self.sentences[uses, None])
        ids = self.ids[places]
        return np.where(in_sentence & (ids != self.ids[uses, None]), ids, self.no_word)

    def vectors(self, uses: np.ndarray) -> np.ndarray:
        """[uses, features], each of length 1, so that no use outweighs another."""
        around = self.around(uses)
        joined = np.hstack([unit_rows(part.sums(around)) for part in self.parts])
        return unit_rows(joined if self.axes is None else joined @ self.axes)

    def pull(self, around: np.ndarray, direction: np.ndarray) -> np.ndarray:
        """[uses, slots]: roughly how far each of these context words moves its use in a direction."""
        if self.axes is not None:
            direction = self.axes @ direction
        pulls = np.zeros(around.shape, np.float32)
        for part, share in zip(self.parts, np.split(direction, len(self.parts)), strict=True):
            lengths = np.linalg.norm(part.sums(around), axis=1, keepdims=True)
            pulls += (part.table @ share)[around] * part.weights / np.where(lengths > 0, lengths, 1)
        return pulls


def telling_axes(between: np.ndarray, within: np.ndarray) -> np.ndarray:
    """Axes that stress how words differ from each other, and play down how one word's contexts vary by chance.

    The arguments are those two covariances. A word that shifts comes to be used like some other word, so this is where
    a shift shows best. It is Fisher's discriminant analysis, with each axis weighted by how well it discriminates.
    """
    variances, axes = np.linalg.eigh(within + between / MOST_MERIT)
    whitening = axes / np.sqrt(variances.clip(min=0) + FAINTEST_AXIS * variances.mean() + np.finfo(np.float32).eps)
    merit, axes = np.linalg.eigh(whitening.T @ between @ whitening)
    return (whitening @ axes * merit.clip(min=0) ** STRESS)[:, -MOST_AXES:].astype(np.float32)
