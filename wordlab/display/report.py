"""A comparison as one HTML file. Charts are drawn in as SVG, so it needs no network and runs no script."""

import shlex
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from corpora.options import TextOptions
from wordlab.display import charts, markup, word_maps
from wordlab.display.markup import Html, tag
from wordlab.storage.disk import replacing
from wordlab.studies.comparison import Comparison
from wordlab.studies.evaluation import group_scores, questions_for
from wordlab.studies.groups import Group, caveats, choices, plain
from wordlab.studies.maps import Atlas

MOST_PAIRS_IN_FULL = 3
MAP_SIZE = 320, 320
PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Wordlab report</title><style>{style}
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1b2430; max-width: 1060px; margin: 2rem auto; padding: 0 1rem; }}
h2 {{ margin-top: 2.2rem; }} svg {{ max-width: 100%; height: auto; }} pre {{ white-space: pre-wrap; }}
.grid {{ display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); margin: 1rem 0; }}
</style></head><body>{body}</body></html>"""


def write_report(comparison: Comparison, path: Path) -> None:
    content = report(comparison.groups, comparison)
    with replacing(path) as file:
        file.write(content)


def report(groups: list[Group], comparison: Comparison | None, word: str = "") -> bytes:
    runs = [run for group in groups for run in group.runs]
    atlas = Atlas([group.first for group in groups])
    word = word or atlas.default_word
    body = [tag("h1", "", "Wordlab report"), grid(map(markup.card, groups)), *map(markup.quiet, caveats(runs))]

    for number, pair in enumerate(comparison.pairs if comparison else []):
        body += [tag("h2", "", f"A: {pair.a.label}. B: {pair.b.label}"), markup.verdict(pair), markup.effect(pair)]
        if number < MOST_PAIRS_IN_FULL:
            body += [grid([svg(charts.overlap_by_frequency(pair), 440), svg(word_maps.changes(pair, (500, 400)), 500)])]
            body += [tag("h3", "", "Most changed words"), markup.changed_words(pair, pair.changed())]
    if comparison and len(runs) > 2:
        body += [tag("h2", "", "Agreement, run by run"), svg(charts.agreement_matrix(comparison), 700)]

    panels, why = charts.loss_panels(groups)
    if panels:
        body += [
            tag("h2", "", "Loss"),
            grid(svg(panel, 960 // min(3, len(panels))) for panel in panels),
            markup.quiet(why),
        ]
    columns, neighbours = markup.neighbour_columns(groups, word)
    body += [tag("h2", "", f"Neighbours of “{word}”"), grid(columns)]
    if atlas.shared:
        maps = atlas.pca(atlas.default_words, extra=[word])
        drawn = word_maps.side_by_side(groups, maps, word, neighbours, MAP_SIZE)
        cells = zip(groups, drawn, maps, strict=True)
        body += [
            tag("h2", "", "Maps"),
            grid(tag("div", "", markup.name(g), svg(c, MAP_SIZE[0]), markup.quiet(m.caption)) for g, c, m in cells),
        ]
    body += [tag("h2", "", "Scores"), markup.score_table(groups, group_scores(groups, questions_for(runs)))]
    body += [tag("h2", "", "Settings and versions"), settings_table(groups), markup.held_equal(groups)]
    body += [tag("h2", "", "To repeat it"), tag("pre", "wl-note", "\n\n".join(map(command, groups)))]
    body += [markup.quiet("Uploads, pasted text and word lists must first be saved as files with those names.")]
    return PAGE.format(style=markup.STYLE, body="\n".join(body)).encode(errors="replace")


def grid(cells: Iterable[Html]) -> Html:
    return tag("div", "grid", *cells)


def svg(chart: charts.Chart, width: int) -> Html:
    import vl_convert

    config = {"font": "sans-serif", "view": {"stroke": None}, "axis": {"gridColor": "#eee", "titleFontWeight": 400}}
    return Html(vl_convert.vegalite_to_svg(chart | {"width": width, "config": config}, allowed_base_urls=[]))


def settings_table(groups: list[Group]) -> Html:
    columns = []
    for group in groups:
        run = group.first
        column = {"corpus": run.corpus["name"], "fingerprint": run.corpus["fingerprint"]} | choices(run)
        column["seed"] = ", ".join(plain(each.seed) for each in group.runs)
        columns.append(column | {"hardware": run.environment.get("hardware")} | run.environment.get("versions", {}))
    names = dict.fromkeys(name for column in columns for name, value in column.items() if value not in (None, [], ""))
    rows = (
        [name, *(" ".join(v) if isinstance(v := column.get(name), list) else plain(v) for column in columns)]
        for name in names
    )
    return markup.table(["", *map(markup.name, groups)], rows)


def command(group: Group) -> str:
    """The command that makes a group's runs again. Word lists are named as files, to be filled from the table."""
    run = group.first
    if run.kind == "imported":
        return shlex.join(["wordlab", "import", *run.corpus["source"]])
    usual, flags = asdict(TextOptions()), []
    for name, value in choices(run).items():
        if name != "seed" and value not in (None, []) and (name in run.settings or value != usual[name]):
            flags.append(f"--{name.replace('_', '-')}")
            flags += [] if value is True else [f"{name}.txt" if isinstance(value, list) else str(value)]
    start = [
        "wordlab",
        "train" if run.kind == "trained" else "baseline",
        *(run.corpus["source"] or ["sentences.txt"]),
        *flags,
    ]
    seeds = [["--seed", str(each.seed)] for each in group.runs]
    if run.kind == "trained":
        seeds = [[part for seed in seeds for part in seed]]
    return "\n".join(shlex.join(start + each) for each in seeds)
