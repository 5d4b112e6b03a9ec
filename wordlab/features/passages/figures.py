"""A word's uses as dots, and passages as they were written."""

from itertools import zip_longest

from markupsafe import Markup

from corpora.encoded.original import shortened
from corpora.language import tr, translated
from wordlab.draw.charts import chart, colour, tip
from wordlab.draw.figures import HALF_WIDTH, Figure
from wordlab.draw.markup import quiet, quotation, tag
from wordlab.draw.palette import CLUSTER_COLOURS
from wordlab.features.passages.search import Hits
from wordlab.features.passages.senses import Senses, Use

HEIGHT = 380  # pixels
OPENING = 320  # columns of a passage that a list shows until it is opened


def senses_figure(found: Senses, method: str) -> Figure:
    names = [f"{translated(group.name)} ({group.share:.0%})" for group in found.groups]
    rows = [
        {"use": number, "x": use.x, "y": use.y, "group": names[use.group], "text": "".join(use.quotation[:3])}
        for number, use in enumerate(found.uses)
    ]
    encoding = {axis: {"field": axis, "type": "quantitative", "axis": None} for axis in ("x", "y")} | {
        "color": colour(dict(zip(names, CLUSTER_COLOURS, strict=False)), "group"),
        "size": {"condition": {"param": "picked", "empty": False, "value": 260}, "value": 70},
        "tooltip": [tip("text", tr("Text"))],
    }
    picked = {"name": "picked", "select": {"type": "point", "fields": ["use"], "toggle": False}}
    drawn = chart(rows, HEIGHT, mark={"type": "circle", "cursor": "pointer"}, encoding=encoding, params=[picked])
    name = tr("senses of {word} by {method}", word=found.word, method=method)
    return Figure(name, [drawn], lambda: rows, found.note, width=HALF_WIDTH)


def use_html(use: Use) -> Markup:
    return tag("div", "", quotation(*use.quotation[:3]), tag("div", "wl-note", use.text))


def hits_html(found: Hits) -> Markup:
    entries = []
    for hit, file in zip_longest(found.hits, found.files):
        heading = tr("Passage {number:,}, similarity {score:.2f}", number=hit.passage, score=hit.score)
        entries.append(quiet(heading, f" · {file}" if file else ""))
        opening = shortened(hit.text, OPENING)
        rest = hit.text[len(opening) - 1 :] if opening != hit.text else ""
        entries.append(tag("details", "", tag("summary", "", opening), rest) if rest else tag("div", "", opening))
    return tag("div", "wl-hits", quiet(found.note), *entries)
