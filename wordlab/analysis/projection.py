"""Maps that can be laid side by side: the spaces are rotated onto each other first, and then share their axes."""

from dataclasses import dataclass

import numpy as np

from wordlab.analysis.neighbours import nearest, overlap, unit_rows

FEWEST_FOR_TSNE = 4
NEIGHBOURS_CHECKED = 5


@dataclass(frozen=True)
class Projector:
    """From one space's unit vectors to the shared plane."""

    centre: np.ndarray  # [dim]
    axes: np.ndarray  # [dim, 2]

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return (vectors - self.centre) @ self.axes

    def variance_kept(self, vectors: np.ndarray) -> float:
        total = vectors.var(0).sum()
        return float(self(vectors).var(0).sum() / total) if total > 1e-12 else 1.0


def rotation(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The rotation that brings the rows of `source` closest to those of `target` (orthogonal Procrustes)."""
    left, _, right = np.linalg.svd(source.T @ target, full_matrices=False)
    return left @ right


def shared_pca(anchors: list[np.ndarray], shown: list[np.ndarray]) -> list[Projector]:
    """Align each space by its `anchors`, then fit one PCA to the `shown` words of all. Dimensions may differ."""
    centred = [each - each.mean(0) for each in anchors]
    widest = max(centred, key=lambda each: each.shape[1])
    rotations = [rotation(each, widest) for each in centred]
    together = np.vstack([(each - each.mean(0)) @ turn for each, turn in zip(shown, rotations, strict=True)])
    axes = np.linalg.eigh(together.T.astype(float) @ together)[1][:, ::-1][:, :2]
    axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
    spread = together @ axes
    axes = axes * np.where(spread[np.abs(spread).argmax(0), [0, 1]] < 0, -1, 1)  # an axis has no sign of its own
    return [Projector(each.mean(0), turn @ axes) for each, turn in zip(shown, rotations, strict=True)]


def perplexity_for(words: int) -> float:
    return round(min(30, max(1, (words - 1) / 5)))


def tsne(vectors: np.ndarray, start: np.ndarray) -> np.ndarray | None:
    """t-SNE from a given layout, because its maps compare only when they start alike. None if there is no shape."""
    from sklearn.manifold import TSNE

    if len(vectors) < FEWEST_FOR_TSNE or np.ptp(vectors, axis=0).max() < 1e-6 or start.std(0).max() < 1e-9:
        return None  # scikit-learn would crash
    padded = np.pad(vectors, ((0, 0), (0, 1)))  # it refuses one dimension
    model = TSNE(
        perplexity=perplexity_for(len(vectors)), init=start / start.std(0).max() * 1e-4, max_iter=400, random_state=0
    )
    layout = model.fit_transform(padded)
    layout -= layout.mean(0)
    return layout @ rotation(layout, start - start.mean(0))


def neighbours_kept(vectors: np.ndarray, layout: np.ndarray) -> float:
    """The share of each word's nearest neighbours among those shown that are also its nearest on the map."""
    count = min(NEIGHBOURS_CHECKED, len(vectors) - 1)
    unit = unit_rows(vectors)
    distances = np.linalg.norm(layout[:, None] - layout, axis=2) + np.diag(np.full(len(layout), np.inf))
    return float(overlap(nearest(unit, unit, np.arange(len(unit)), count), np.argsort(distances)[:, :count]).mean())
