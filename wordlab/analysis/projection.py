"""Maps that can be laid side by side: the spaces are rotated onto each other first, and then share their axes."""

from dataclasses import dataclass

import numpy as np

from wordlab.analysis.neighbours import nearest, overlap, unit_rows

FEWEST_FOR_TSNE = 4
NEIGHBOURS_CHECKED = 5  # on a map of a hundred words, ten would reach into the next cluster
NO_SPREAD = 1e-6  # unit vectors that are closer than this differ only by rounding
USUAL_PERPLEXITY = 30  # scikit-learn's default
START_SPREAD = 1e-4  # what scikit-learn scales its own PCA start to
TSNE_STEPS = 400  # 250 to gather the clusters, and enough after that for a small map to settle


@dataclass(frozen=True)
class Projector:
    """From one space's unit vectors to the shared plane."""

    centre: np.ndarray  # [dim]
    axes: np.ndarray  # [dim, 2]

    def __call__(self, vectors: np.ndarray) -> np.ndarray:
        return (vectors - self.centre) @ self.axes

    def variance_kept(self, vectors: np.ndarray) -> float:
        total = vectors.var(0).sum()
        return float(self(vectors).var(0).sum() / total) if total > NO_SPREAD**2 else 1.0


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
    axes = widest_axes(together)
    return [Projector(each.mean(0), turn @ axes) for each, turn in zip(shown, rotations, strict=True)]


def widest_axes(centred: np.ndarray) -> np.ndarray:
    """[dim, 2]: the two directions in which these points spread most."""
    _, weakest_first = np.linalg.eigh(centred.T.astype(float) @ centred)
    axes = weakest_first[:, ::-1][:, :2]
    axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))  # a space of one dimension has no second axis

    # An axis has no sign of its own, so each points towards its furthest point.
    positions = centred @ axes
    furthest = positions[np.abs(positions).argmax(0), [0, 1]]
    return axes * np.where(furthest < 0, -1, 1)


def perplexity_for(words: int) -> float:
    """How many neighbours each word attends to. With over a fifth of the others, a small map shows no clusters."""
    return round(min(USUAL_PERPLEXITY, max(1, (words - 1) / 5)))


def tsne(vectors: np.ndarray, start: np.ndarray) -> np.ndarray | None:
    """t-SNE from a given layout, because its maps compare only when they start alike. None if there is no shape."""
    from sklearn.manifold import TSNE

    if len(vectors) < FEWEST_FOR_TSNE or np.ptp(vectors, axis=0).max() < NO_SPREAD or start.std(0).max() < NO_SPREAD:
        return None  # scikit-learn would crash
    padded = np.pad(vectors, ((0, 0), (0, 1)))  # it refuses one dimension
    small_start = start / start.std(0).max() * START_SPREAD
    model = TSNE(perplexity=perplexity_for(len(vectors)), init=small_start, max_iter=TSNE_STEPS, random_state=0)
    layout = model.fit_transform(padded)
    layout -= layout.mean(0)
    return layout @ rotation(layout, start - start.mean(0))


def neighbours_kept(vectors: np.ndarray, layout: np.ndarray) -> float:
    """The share of each word's nearest neighbours among those shown that are also its nearest on the map."""
    count = min(NEIGHBOURS_CHECKED, len(vectors) - 1)
    unit = unit_rows(vectors)
    in_space = nearest(unit, unit, np.arange(len(unit)), count)
    distances = np.linalg.norm(layout[:, None] - layout, axis=2)
    np.fill_diagonal(distances, np.inf)
    on_map = np.argsort(distances)[:, :count]
    return float(overlap(in_space, on_map).mean())
