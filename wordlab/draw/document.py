"""The frame of every report: one HTML file of sections. Charts are drawn in, so it needs no network and no script."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from corpora.language import LANGUAGE, tr
from wordlab.draw import markup
from wordlab.draw.figures import Figure
from wordlab.draw.markup import quiet, tag

PAGE = """<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{title}<style>{style}
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1b2430; max-width: 960px; margin: 2rem auto; padding: 0 1rem; }}
h2 {{ margin-top: 2.2rem; }} figure {{ margin: 1rem 0; }} figure > svg {{ max-width: 100%; height: auto; }}
pre {{ white-space: pre-wrap; }} .wl-stack, .wl-note {{ margin: 1rem 0; }}
.grid {{ display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(260px, 1fr)); margin: 1rem 0; }}
</style></head><body>{body}</body></html>"""  # not a message


@dataclass(frozen=True)
class Section:
    title: str  # or none, for what comes straight under the report's own
    parts: Sequence[Markup | Figure]  # without any, the section is left out


def document(title: str, sections: Iterable[Section], methods: str) -> bytes:
    """It ends with `methods`, a paragraph from wordlab/groups/methods.py."""
    body = [tag("h1", "", title)]
    for section in *sections, Section(tr("Methods"), [tag("p", "wl-methods", methods)]):
        if section.parts:
            heading = tag("h2", "", section.title) if section.title else ""
            body.append(tag("section", "", heading, *map(drawn, section.parts)))
    page = PAGE.format(language=LANGUAGE.get(), title=tag("title", "", title), style=markup.STYLE, body="\n".join(body))
    return page.encode()


def drawn(part: Markup | Figure) -> Markup:
    if isinstance(part, Figure):
        return tag("figure", "", Markup(part.svg()), quiet(part.caption))
    return part


def grid(cells: Iterable[Markup | Figure]) -> Markup:
    """Side by side, as far as there is room."""
    return tag("div", "grid", *map(drawn, cells))
