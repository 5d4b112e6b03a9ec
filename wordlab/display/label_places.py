"""Where each label goes on a map whose height is fixed, and whose width only the browser knows.

It is the reckoning of analysis/label_room.py with the width as the scale: a label is shown from the width at which it
has room, and so no two overlap at any width.
"""

from typing import NamedTuple

import numpy as np

from wordlab.analysis.label_room import NEVER, Boxes, clear_of, ems

FONT = 11  # pixels
LINE_HEIGHT = 15  # as a browser sets that font
DOT = 6  # pixels across
MOST_LABELS = 200  # about as many as the widest chart has room for
NARROW, WIDEST = 210, 1400  # pixels: a map among three on a 1024 px screen, and one alone on a large screen
SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (0.7, -1), (-0.7, -1), (0.7, 1), (-0.7, 1)])  # y is down


class Place(NamedTuple):
    dx: float  # pixels from the point to the middle of its label
    dy: float
    since: float  # the width from which the label is shown


def place_labels(labels: list[str], shares: np.ndarray, height: int, insistent: int) -> list[Place]:
    """Each label in turn takes the side where it has room soonest. `shares` is [points, 2], from the top left.

    The first `insistent` labels cover a dot rather than miss a narrow map.
    """
    count = min(len(labels), MOST_LABELS)
    dots = Boxes(shares * (1, 0), np.full(shares.shape, DOT), shares * (0, height))  # only x grows with the width
    sizes = np.array([(ems(label) * FONT, LINE_HEIGHT) for label in labels[:count]])
    offsets = SIDES * (sizes[:, None] + DOT + 2) / 2  # [labels, sides, 2]
    owners = np.arange(count).repeat(len(SIDES))
    choices = Boxes(dots.points[owners], sizes[owners], dots.offsets[owners] + offsets.reshape(-1, 2))
    inside = inside_from(choices, height).reshape(count, -1)
    off_dots = clear_of(choices, dots, np.zeros(1)).reshape(count, -1)

    places = [Place(0, 0, NEVER)] * len(labels)
    taken, since = np.zeros(count, np.intp), np.full(count, NEVER)  # for each label, its row in `choices`
    for row in range(count):
        first = row * len(SIDES)
        own = choices[first : first + len(SIDES)]
        off_labels = np.maximum(inside[row], clear_of(own, choices[taken[:row]], since[:row]))
        needed = np.maximum(off_labels, off_dots[row])
        side = int(np.maximum(needed, NARROW).argmin())  # of the sides that suit a narrow map, the first
        if row < insistent and needed[side] > NARROW:
            needed = off_labels
            side = int(np.lexsort([off_dots[row], np.maximum(needed, NARROW)])[0])  # then the soonest off the dots
        if needed[side] <= WIDEST:
            taken[row], since[row] = first + side, np.ceil(needed[side])
            dx, dy = offsets[row, side].round(1).tolist()
            places[row] = Place(dx, dy, float(since[row]))
    return places


def inside_from(boxes: Boxes, height: int) -> np.ndarray:
    """For each box, the width from which it lies inside the chart."""
    (left, top), (right, bottom) = (boxes.offsets - boxes.sizes / 2).T, (boxes.offsets + boxes.sizes / 2).T
    share = boxes.points[:, 0]
    widths = np.maximum(-left / share, right / (1 - share))
    return np.where((top >= 0) & (bottom <= height), widths, NEVER)
