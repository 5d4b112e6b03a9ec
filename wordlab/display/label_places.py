"""Where each label goes on a map whose height is fixed, and whose width only the browser knows.

It is the reckoning of analysis/label_room.py with the width as the scale: a label is shown from the width at which it
has room, and so no two overlap at any width.
"""

from typing import NamedTuple

import numpy as np

from wordlab.analysis.label_room import NEVER, Boxes, clear_of, ems

FONT = 11  # pixels
LINE_HEIGHT = 15  # as a browser sets that font
INK_HEIGHT = 12  # of that, what its letters cover
DOT, LARGE_DOT = 6, 11  # pixels across
GAPS, BOLD_GAPS = (1, 4), (1, 4, 8, 13, 19, 26)  # pixels between a dot and its label, the best first
MOST_LABELS = 200  # about as many as the widest chart has room for
NARROW, WIDEST = 210, 1400  # pixels: a map among three on a 1024 px screen, and one alone on a large screen
SIDES = np.array([
    (0, -1), (0, 1), (1, 0), (-1, 0),  # y is down
    (0.7, -1), (-0.7, -1), (0.7, 1), (-0.7, 1), (1, -0.5), (-1, -0.5), (1, 0.5), (-1, 0.5),
])  # fmt: skip


class Place(NamedTuple):
    dx: float  # pixels from the point to the middle of its label
    dy: float
    since: float  # the width from which the label is shown


def place_labels(labels: list[str], shares: np.ndarray, height: int, bold: int = 0) -> list[Place]:
    """Each label in turn takes the side where it has room soonest. `shares` is [points, 2], from the top left.

    Points beyond the labels are dots without one. The first `bold` have large dots. They may stand further off, since
    nobody can mistake whose they are, and in the last resort they cover a dot rather than miss a narrow map.
    """
    count = min(len(labels), MOST_LABELS)
    is_bold = np.arange(len(shares))[:, None] < bold
    dot_sizes = np.where(is_bold, LARGE_DOT, DOT).repeat(2, axis=1)
    dots = Boxes(shares * (1, 0), dot_sizes, shares * (0, height))  # only x grows with the width

    places = [Place(0, 0, NEVER)] * len(labels)
    placed, since = Boxes(dots.points[:count], np.zeros((count, 2)), np.zeros((count, 2))), np.full(count, NEVER)
    for row in range(count):
        size = np.array([ems(labels[row]) * FONT, LINE_HEIGHT])
        gaps = BOLD_GAPS if row < bold else GAPS
        offsets = np.vstack([SIDES * ((size + dot_sizes[row]) / 2 + gap) for gap in gaps])
        own = dots[np.full(len(offsets), row)]
        choices = Boxes(own.points, np.tile(size, (len(own), 1)), own.offsets + offsets)
        ink = Boxes(choices.points, choices.sizes - (0, LINE_HEIGHT - INK_HEIGHT), choices.offsets)
        off_dots = clear_of(ink, dots, np.zeros(1))
        off_labels = np.maximum(inside_from(choices, height), clear_of(choices, placed[:row], since[:row]))
        needed = np.maximum(off_labels, off_dots)
        side = int(np.maximum(needed, NARROW).argmin())  # of the sides that suit a narrow map, the first
        if row < bold and needed[side] > NARROW:
            needed = off_labels
            side = int(np.lexsort([off_dots, np.maximum(needed, NARROW)])[0])  # then the soonest off the dots
        if needed[side] <= WIDEST:
            placed.sizes[row], placed.offsets[row], since[row] = size, choices.offsets[side], np.ceil(needed[side])
            dx, dy = offsets[side].round(1).tolist()
            places[row] = Place(dx, dy, float(since[row]))
    return places


def inside_from(boxes: Boxes, height: int) -> np.ndarray:
    """For each box, the width from which it lies inside the chart."""
    (left, top), (right, bottom) = (boxes.offsets - boxes.sizes / 2).T, (boxes.offsets + boxes.sizes / 2).T
    share = boxes.points[:, 0]
    widths = np.maximum(-left / share, right / (1 - share))
    return np.where((top >= 0) & (bottom <= height), widths, NEVER)
