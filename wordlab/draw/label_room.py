"""How far a map must be zoomed in before each label has room.

A label keeps its size in pixels while the points spread out, so two labels that are apart at one scale are apart at
every larger one. Each label therefore needs just one number, the scale from which it is shown, and a browser can zoom
on its own. A scale is in pixels per unit of the map.
"""

import unicodedata
from collections.abc import Callable, Container
from dataclasses import dataclass

import numpy as np

NEVER = 1e9  # a scale that nobody can zoom to
LONGEST_LABEL = 22  # letters
SIDES = np.array([
    (0, 1), (1, 0), (-1, 0), (0, -1),  # above, right, left, below
    (0.7, 1), (-0.7, 1), (0.7, -1), (-0.7, -1), (1, 0.5), (-1, 0.5), (1, -0.5), (-1, -0.5),
])  # fmt: skip
NEAR_GAPS, FAR_GAPS = (1, 4), (9, 16, 26, 44, 66, 95, 130)  # pixels between a dot and its label
NARROW, WIDE = "ijlI.,:;'|!ftr-() ", "mwMW@%…—"


def shortened(word: str) -> str:
    return word if len(word) <= LONGEST_LABEL else word[: LONGEST_LABEL - 1] + "…"


def ems(text: str) -> float:
    """The width of a text in font sizes: no less than in the usual sans-serif fonts."""
    return sum(map(letter_ems, text))


def letter_ems(letter: str) -> float:
    if letter in NARROW:
        return 0.36
    if letter in WIDE:
        return 0.95
    if letter.isascii():
        return 0.76 if letter.isupper() else 0.6
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.3 if unicodedata.category(letter) == "So" else 1.0  # an emoji, or Chinese
    return 0.85


@dataclass(frozen=True)
class Boxes:
    """Rectangles that are pinned to points of a map. Each array is [boxes, 2], for x and y, and y points up."""

    points: np.ndarray
    sizes: np.ndarray  # pixels
    offsets: np.ndarray  # pixels from the point to the middle of its box

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, rows: slice | np.ndarray) -> "Boxes":
        return Boxes(self.points[rows], self.sizes[rows], self.offsets[rows])

    def __add__(self, other: "Boxes") -> "Boxes":
        pairs = (self.points, other.points), (self.sizes, other.sizes), (self.offsets, other.offsets)
        return Boxes(*map(np.vstack, pairs))

    @property
    def ties(self) -> np.ndarray:
        """Pixels from each point to the nearest part of its box, for a line to a label that stands far off."""
        return np.clip(0, self.offsets - self.sizes / 2, self.offsets + self.sizes / 2)


@dataclass(frozen=True)
class Window:
    """The part of a map that is about to be looked at."""

    middle: tuple[float, float]
    scale: float
    size: tuple[float, float]  # pixels

    def holds(self, boxes: Boxes) -> np.ndarray:
        from_middle = np.abs((boxes.points - self.middle) * self.scale + boxes.offsets)
        return (2 * from_middle + boxes.sizes < self.size).all(1)

    def whole_from(self, labels: Boxes) -> np.ndarray:
        """A label must be in the window if its point is."""
        points = Boxes(labels.points, np.zeros_like(labels.sizes), np.zeros_like(labels.offsets))
        return np.where(self.holds(points) & ~self.holds(labels), NEVER, 0)


def parting_scales(a: Boxes, b: Boxes) -> np.ndarray:
    """[a, b]: the scale from which each two boxes are apart, side by side or one above the other."""
    scales = []
    for axis in 0, 1:
        gap = a.points[:, axis, None] - b.points[:, axis]
        shift = a.offsets[:, axis, None] - b.offsets[:, axis]
        head_start = np.where(gap == 0, np.abs(shift), shift * np.sign(gap))
        needed = (a.sizes[:, axis, None] + b.sizes[:, axis]) / 2 - head_start
        scales.append(needed / np.maximum(np.abs(gap), 1 / NEVER))
    return np.minimum(*scales).clip(0, NEVER)


def clear_of(boxes: Boxes, others: Boxes, shown_from: np.ndarray, shown_until: float = NEVER) -> np.ndarray:
    """For each box, the scale from which it covers none of the others, while those are shown."""
    parting = np.minimum(parting_scales(boxes, others), shown_until)
    return np.where(parting > shown_from, parting, 0).max(1, initial=0)


def first_with_room(choices: Boxes, others: Boxes, shown_from: np.ndarray, scale: float) -> tuple[int, float]:
    """The first choice that is clear of the others at this scale, or else the soonest; and from which scale."""
    needed = clear_of(choices, others, shown_from)
    best = int(np.maximum(needed, scale).argmin())
    return best, float(needed[best])


def first_scales(boxes: Boxes, earliest: np.ndarray) -> np.ndarray:
    """The scale from which to show each box, if it gives way to those before it."""
    scales = earliest.astype(float)
    x, y = boxes.points.T.copy()
    furthest = (boxes.sizes + 2 * np.abs(boxes.offsets)).max(0, initial=0)  # pixels between points whose boxes touch
    for row in range(len(boxes)):
        reach_x, reach_y = furthest / max(scales[row], 1)
        rivals = np.flatnonzero((np.abs(y[:row] - y[row]) < reach_y) & (np.abs(x[:row] - x[row]) < reach_x))
        scales[row] = max(scales[row], clear_of(boxes[row : row + 1], boxes[rivals], scales[rivals])[0])
    return scales


def beside(
    dots: Boxes,
    sizes: np.ndarray,
    scale: float,
    insistent: Container[int] = (),
    latest: float = NEVER,
    whole_from: Callable[[Boxes], np.ndarray] | None = None,
    usual_scale: float = 0,
) -> tuple[Boxes, np.ndarray]:
    """A label of each size for the first dots, and the scale from which each is shown.

    Each in turn takes the first side that has room at `scale`, or else the one that has it soonest. One that has none
    by the `latest` scale is never shown. `whole_from` gives the scale from which no edge of the picture cuts a label.
    The `insistent` rows would rather stand far off, or even cover a dot, than wait. If a larger `usual_scale` is
    given, they go only as far as clears the dots there.
    """
    labels = Boxes(dots.points[: len(sizes)], sizes, dots.offsets[: len(sizes)].astype(float))
    scales = np.zeros(len(sizes))
    for row, size in enumerate(sizes):
        gaps = NEAR_GAPS + FAR_GAPS if row in insistent else NEAR_GAPS
        offsets = np.vstack([SIDES * ((size + dots.sizes[row]) / 2 + gap) for gap in gaps])
        own = labels[np.full(len(offsets), row)]
        choices = Boxes(own.points, own.sizes, own.offsets + offsets)

        needed = clear_of(choices, labels[:row], scales[:row])
        if whole_from:
            needed = np.maximum(needed, whole_from(choices))
        off_dots = clear_of(choices, dots, np.zeros(1))
        if row not in insistent:
            needed = np.maximum(needed, off_dots)
        lateness = [np.maximum(off_dots, max(scale, usual_scale)), np.maximum(needed, scale)]
        best = np.lexsort(lateness)[0]  # the last key counts first
        labels.offsets[row] = choices.offsets[best]
        scales[row] = needed[best] if needed[best] <= latest else NEVER
    return labels, scales
