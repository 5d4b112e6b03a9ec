"""Where a map's words, clusters and labels go. Points are [words, 2], between -1 and 1."""

import math

import numpy as np

from corpora.builtin.stop_words import grammar_words
from corpora.progress import Progress
from wordlab.draw.label_room import NEVER, Boxes, clear_of, ems, first_scales, first_with_room, shortened
from wordlab.maths.clusters import NAME_WORDS, Cluster, centres_of, kmeans
from wordlab.maths.neighbours import unit_rows
from wordlab.maths.projection import map_neighbours, neighbours_kept, true_neighbours, widest_axes
from wordlab.maths.tsne import tsne

NEIGHBOURS = 10
ASPECT = 1.25  # a map's width over its height, as a laptop's screen has room for it
MOST_STRETCH = 1.25  # of a layout, either way, to fill that frame; it then keeps nearly as many neighbours
LINKED_SHARE = 0.1  # of the other words at most, or a small map would be one lump
JITTER = 1e-3  # parts words with equal vectors, which no force could
SPACING = 0.8  # over the root of the number of words; dots this far apart would fill a quarter of the map
ROOMY_SPACING, ROOMY_SIZES = 1.5, range(50, 300)  # words. Such a map can show most labels before any zoom
SPACING_ROUNDS = 60
BLUR_SHARE = 0.1  # of a region's words. Regions are found among means over this many neighbours on the map
BLUR_ROUNDS = 2

WORD_FONT, NAME_FONT, SUBNAME_FONT = 12, 14, 11  # pixels. A name has one word above and the others below
LINE = 1.45  # font sizes from one line to the next
NAME_HEIGHT = 34  # pixels, of both lines
WORD_RISE = 11  # pixels from a dot to the middle of its label
LABEL_MARGIN = 10, 3  # pixels beside and above a label; with less, a map is a wall of text
WORDS_FROM = 7.5  # times the root of the number of words: the scale at which dots are some 10 pixels apart
NAMES_LINGER = 1.4  # times that scale, so that one sees where one is while the first words appear
LAPTOP_SCALE = 290  # of the whole map in a small laptop's window; whatever matters should have room there


def lay_out(units: np.ndarray, centred: np.ndarray, progress: Progress) -> tuple[np.ndarray, float]:
    """The points of two or more words, and the share of each word's nearest neighbours that are its nearest there."""
    others = len(units) - 1
    neighbours = true_neighbours(units, min(NEIGHBOURS, others))
    links = max(1, round(LINKED_SHARE * others))
    linked = neighbours if links >= neighbours.shape[1] else true_neighbours(units, links)

    start = centred @ widest_axes(centred) + np.random.default_rng(0).normal(0, JITTER, (len(units), 2))
    places = tsne(linked, start @ [1, 1j], progress)
    stretch = np.clip(ASPECT * np.ptp(places.imag) / np.ptp(places.real), 1 / MOST_STRETCH, MOST_STRETCH)
    points = fitted(spaced(fitted(np.column_stack([stretch * places.real, places.imag]))))
    return points, neighbours_kept(neighbours, points)


def fitted(points: np.ndarray) -> np.ndarray:
    """Scaled to fill a frame that runs from -1 to 1 across, and is ASPECT times as wide as it is high."""
    centred = points.astype(float) - (points.min(0) + points.max(0)) / 2
    return centred / (np.abs(centred * (1, ASPECT)).max() or 1)


def spaced(points: np.ndarray) -> np.ndarray:
    """t-SNE heaps close words on each other. Nudged apart, each can be seen, labelled and clicked."""
    from scipy.spatial import KDTree

    wanted = (ROOMY_SPACING if len(points) in ROOMY_SIZES else SPACING) / math.sqrt(len(points))
    points = points + np.random.default_rng(0).normal(0, JITTER * wanted, points.shape)
    for spacing in np.linspace(0, wanted, SPACING_ROUNDS):  # all at once, a heap would burst and lose its order
        distances, found = KDTree(points).query(points, min(NEIGHBOURS, len(points)))
        distances, found = distances[:, 1:, None], found[:, 1:]
        away = (points[:, None] - points[found]) / distances  # [words, neighbours, 2]
        points = points + (away * np.maximum(0, spacing - distances)).sum(1) / 3  # a half would overshoot in a crowd
    return points


def regions(centred: np.ndarray, points: np.ndarray, count: int, founders: int) -> np.ndarray:
    """Each word's cluster. The first `founders` words make the clusters, and the others join the nearest.

    Plain k-means would speckle the map, so the vectors are blurred across it first.
    """
    around = min(2 * NEIGHBOURS, int(BLUR_SHARE * len(points) / count))
    if around:
        nearby = map_neighbours(points, around)
        for _ in range(BLUR_ROUNDS):
            centred = unit_rows(centred + sum(centred[column] for column in nearby.T))
    labels = kmeans(centred[:founders], count)
    centres = centres_of(centred[:founders], labels)
    return np.concatenate([labels, (centred[founders:] @ centres.T).argmax(1)])


def thickest(points: np.ndarray) -> int:
    """The row of the point that has the others closest round it. Unlike their mean, it never lies between two heaps."""
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    return int(np.sqrt(distances).sum(1).argmin())


def words_from(words: int) -> float:
    return WORDS_FROM * math.sqrt(words)


def names_until(words: int) -> float:
    return NAMES_LINGER * words_from(words)


def name_lines(cluster: Cluster) -> tuple[str, str]:
    """The other words have no name on the map. A translated one would make a stored map depend on its first reader."""
    if not cluster.is_clear:
        return "", ""
    first, *others = map(shortened, cluster.words[:NAME_WORDS])
    return first, ", ".join(others)


def word_boxes(words: list[str], points: np.ndarray) -> Boxes:
    sizes = np.array([(WORD_FONT * ems(shortened(word)), WORD_FONT * LINE) for word in words]) + LABEL_MARGIN
    return Boxes(points, sizes, np.tile((0, WORD_RISE), (len(words), 1)))


def name_boxes(clusters: list[Cluster], centres: np.ndarray) -> Boxes:
    widths = [max(NAME_FONT * ems(upper), SUBNAME_FONT * ems(lower)) for upper, lower in map(name_lines, clusters)]
    sizes = np.array([(width, NAME_HEIGHT) for width in widths])
    return Boxes(centres, sizes, np.zeros_like(sizes))


def name_places(clusters: list[Cluster], members: list[np.ndarray]) -> np.ndarray:
    """Each name stands where its cluster's words are thickest, or on the nearest of them where it has room."""
    names = name_boxes(clusters, np.zeros((len(clusters), 2)))
    for row, points in enumerate(members):
        distances = np.linalg.norm(points - points[thickest(points)], axis=1)
        inner_half = points[np.argsort(distances)[: len(points) // 2 + 1]]
        choices = name_boxes([clusters[row]] * len(inner_half), inner_half)
        best, _ = first_with_room(choices, names[:row], np.zeros(row), LAPTOP_SCALE)
        names.points[row] = inner_half[best]
    return names.points


def label_scales(
    words: list[str], points: np.ndarray, clusters: list[Cluster], centres: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The scale from which to show each word's label, and each name. Both come in order of importance.

    Grammar words say little about a region, so their labels give way to all the others.
    """
    grammar = grammar_words(words)
    order = np.argsort([word.lower() in grammar for word in words], kind="stable")
    labels, names = word_boxes(words, points)[order], name_boxes(clusters, centres)
    name_scales = first_scales(names, np.array([0 if cluster.is_clear else NEVER for cluster in clusters]))
    clear_of_names = clear_of(labels, names, name_scales, names_until(len(words)))
    return first_scales(labels, np.maximum(clear_of_names, words_from(len(words))))[np.argsort(order)], name_scales
