"""The heading of a saved figure. A page says what a chart shows and of which text; a file must say so itself."""

import textwrap
from typing import Any

from corpora.layout import columns

TITLE_FONT, NOTE_FONT = 15, 11  # pixels
COLUMN = 0.56  # font sizes across, for an average letter or half a Chinese character
LINE = 1.3  # font sizes from one line to the next
GAP = 12  # pixels above the chart


def heading(title: str, note: str, width: int) -> tuple[dict[str, Any], int]:
    """As the title of a Vega-Lite chart that is so wide; and the pixels of height that it takes."""
    titles, notes = lines_of(title, TITLE_FONT, width), lines_of(note, NOTE_FONT, width)
    style = {"fontSize": TITLE_FONT, "subtitleFontSize": NOTE_FONT, "offset": GAP, "frame": "group"}
    height = LINE * (TITLE_FONT * len(titles) + NOTE_FONT * len(notes)) + GAP
    return {"text": titles, "subtitle": notes} | style, round(height)


def lines_of(text: str, font: int, width: int) -> list[str]:
    letters = width / (COLUMN * font) * len(text) / max(1, columns(text))
    return textwrap.wrap(text, max(1, int(letters)))
