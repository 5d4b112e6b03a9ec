"""A figure: charts with their caption and their data. A page, the report and a saved file all draw this one thing."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from corpora.errors import WordlabError
from corpora.language import tr
from corpora.layout import UNSPACED, WIDE
from wordlab.draw.charts import Chart, Row, wrapped
from wordlab.draw.markup import printable
from wordlab.formats.spreadsheet import to_csv
from wordlab.storage.destination import check_destination, writing

FULL_WIDTH, HALF_WIDTH = 900, 560  # pixels on a 1280 px screen: beside the sidebar, and in half of a page without it
GAP = 16  # pixels between panels, and around a saved figure
PNG_SCALE = 3  # dots a pixel: about 300 an inch in print
FONT = "Helvetica, Arial, Liberation Sans, sans-serif"  # vl-convert brings the third
CHINESE_FONTS = "Noto Sans CJK SC, PingFang SC, Microsoft YaHei"  # Linux's, macOS's and Windows'
PICTURE_SUFFIXES = ".svg", ".png"
QUARTER_EM = "\N{FOUR-PER-EM SPACE}"
IN_NO_FONT = "\U0010fffd"  # so it is always drawn as a box
# This goes into the picture itself, so it is in the one script that can always be drawn.
NO_FONT_NOTICE = """<svg width="440" height="50" font-family="Liberation Sans" font-size="12" fill="#d55e00">
<text y="12">Some characters are drawn as boxes, because Wordlab found no font for them.</text>
<text y="29">Install a Noto font (for Chinese: fonts-noto-cjk) and restart Wordlab.</text>
<text y="46">Or save the figure as SVG.</text></svg>"""  # not a message

TITLE_FONT, NOTE_FONT = 15, 11  # pixels
COLUMN = 0.56  # font sizes across, for an average letter or half a Chinese character
LINE = 1.3  # font sizes from one line to the next
HEADING_GAP = 12  # pixels above the chart


@dataclass(frozen=True)
class Theme:
    """The dashboard's colours, as its config.toml has them."""

    paper: str
    ink: str
    faint_ink: str
    grid: str


LIGHT = Theme("#ffffff", "#1b2430", "#6b7380", "#e6eaf1")
DARK = Theme("#12161d", "#e4e8ee", "#a9b1bd", "#2b323d")


@dataclass(frozen=True)
class Figure:
    name: str  # of its files, less the suffix: what it shows, and of what
    panels: list[Chart]
    rows: Callable[[], list[Row]]  # the CSV: the data alone, under headings that say what each column is
    caption: str = ""
    across: int = 1  # panels in a row
    width: int = FULL_WIDTH  # of a row, when it is saved

    def svg(self, theme: Theme = LIGHT) -> str:
        panel_width = (self.width - GAP * (self.across - 1)) // self.across
        pictures = [render(panel, panel_width, theme) for panel in self.panels]
        return arrange(pictures, self.across, theme)

    def png(self, theme: Theme = LIGHT) -> bytes:
        return png_with_notice(self.svg(theme), theme)

    def csv(self) -> bytes:
        return to_csv(self.rows())


def per_row(count: int, most: int = 4) -> int:
    """How many panels to put in a row, so that the rows are as even as can be."""
    rows = max(1, math.ceil(count / most))
    return max(1, math.ceil(count / rows))


def check_figure_file(path: Path) -> None:
    """Call it before the slow part, so that a slip costs nothing."""
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise WordlabError(tr("A figure is saved as SVG or PNG, so {name} should end in .svg or .png.", name=path.name))
    check_destination(path)


def save_figure(figure: Figure, path: Path) -> None:
    """As SVG or PNG, by the file's suffix."""
    check_figure_file(path)
    svg, is_png = figure.svg(), path.suffix.lower() == ".png"
    if is_png and (advice := font_advice(text_of(svg))):
        raise WordlabError(advice)
    content = png_with_notice(svg, LIGHT) if is_png else svg.encode()
    with writing(path) as file:
        file.write(content)


def png_with_notice(svg: str, theme: Theme) -> bytes:
    """The notice is added only if some characters have no font."""
    if without_font(text_of(svg)):
        svg = arrange([NO_FONT_NOTICE, svg], 1, theme)
    return to_png(svg, PNG_SCALE)


def to_png(svg: str, scale: float = 1) -> bytes:
    import vl_convert

    if UNSPACED.search(svg):  # left to itself, vl-convert takes any font that has the characters, even a serif one
        svg = svg.replace(FONT, f"{CHINESE_FONTS}, {FONT}")
    return vl_convert.svg_to_png(svg, scale=scale)


def text_of(svg: str) -> str:
    return "".join(ElementTree.fromstring(svg).itertext())


def without_font(text: str) -> list[str]:
    """The characters that a PNG would show as boxes. An SVG is drawn with the fonts of whoever opens it."""
    return [letter for letter in dict.fromkeys(text) if not letter.isascii() and glyph(letter) == glyph(IN_NO_FONT)]


@cache
def glyph(letter: str) -> bytes:
    """A tiny picture of it. vl-convert tells in no other way whether it has found a font."""
    text = f'<text y="12" font-family="{FONT}">{letter}</text>'
    return to_png(f'<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">{text}</svg>')


def font_advice(text: str) -> str:
    """What to install so that a PNG can show these words, or nothing if it can. A missing emoji stops nobody."""
    if not (letters := [letter for letter in without_font(text) if letter.isalpha()]):
        return ""
    return tr(
        "A PNG cannot show characters such as “{letter}”, because the computer that runs Wordlab has no font for them. "
        "Install a Noto font (for Chinese on Debian or Ubuntu: apt install fonts-noto-cjk) and restart Wordlab. "
        "Or save the figure as SVG.",
        letter=letters[0],
    )


def render(drawn: Chart, width: int, theme: Theme) -> str:
    """One chart as SVG. As on a page, its axes and legend must fit inside the width and height that it is given."""
    import vl_convert

    fitted = {"width": width, "autosize": {"type": "fit", "contains": "padding"}, "background": theme.paper}
    spec = fitted | drawn | {"config": look(theme) | drawn.get("config", {})}
    return vl_convert.vegalite_to_svg(with_texts_prepared(spec), allowed_base_urls=[]).replace(QUARTER_EM, "")


def look(theme: Theme) -> Chart:
    """What Streamlit's own theme does to a chart."""
    text = {"labelColor": theme.faint_ink, "labelFontSize": 11, "titleColor": theme.faint_ink, "titleFontWeight": 400}
    return {
        "font": FONT,
        "view": {"stroke": None},
        "title": {"color": theme.ink, "anchor": "start", "subtitleColor": theme.faint_ink},
        "axis": text | {"gridColor": theme.grid, "domain": False, "ticks": False, "labelPadding": 8},
        "axisX": {"grid": False},
        "legend": text | {"labelFontSize": 12},
    }


def arrange(pictures: list[str], across: int, theme: Theme) -> str:
    """Several SVG pictures as one, in rows."""
    placed, right, top = [], 0.0, float(GAP)
    for first in range(0, len(pictures), across):
        row, left = pictures[first : first + across], float(GAP)
        for picture in row:
            placed.append(f'<g transform="translate({left:g},{top:g})">{picture}</g>')
            left += extent(picture, "width") + GAP
        right = max(right, left)
        top += max(extent(picture, "height") for picture in row) + GAP
    size = f'width="{right:g}" height="{top:g}"'
    paper = f'<rect {size} fill="{theme.paper}"/>'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {right:g} {top:g}" color="{theme.ink}">'
    return f"{opening}{paper}{''.join(placed)}</svg>"


def extent(picture: str, side: str) -> float:
    found = re.search(rf' {side}="([\d.]+)"', picture)
    assert found
    return float(found[1])


def with_texts_prepared(part: Any) -> Any:
    if isinstance(part, str):
        # vl-convert aborts the whole process on a character that XML forbids, wherever in a chart it stands.
        return re.sub(WIDE, at_full_width, printable(part))
    if isinstance(part, dict):
        return {with_texts_prepared(key): with_texts_prepared(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [with_texts_prepared(value) for value in part]
    return part


def at_full_width(letter: re.Match[str]) -> str:
    """Without a font, a Chinese character is measured as a box, a quarter too narrow. An SVG's labels would overlap."""
    return letter[0] + QUARTER_EM if without_font("字") else letter[0]


def heading(title: str, note: str, width: int) -> tuple[Chart, int]:
    """As the title of a Vega-Lite chart that is so wide; and the pixels of height that it takes."""
    titles, notes = wrapped(title, width / (COLUMN * TITLE_FONT)), wrapped(note, width / (COLUMN * NOTE_FONT))
    style = {"fontSize": TITLE_FONT, "subtitleFontSize": NOTE_FONT, "offset": HEADING_GAP, "frame": "group"}
    height = LINE * (TITLE_FONT * len(titles) + NOTE_FONT * len(notes)) + HEADING_GAP
    return {"text": titles, "subtitle": notes} | style, round(height)
