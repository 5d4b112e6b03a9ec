"""The chosen runs as one HTML file. Charts are drawn in as SVG, so it needs no network and runs no script."""

import shlex
from collections.abc import Iterable
from typing import Any

from corpora.errors import WordlabError
from corpora.options import TextOptions
from wordlab.display import charts, findings, markup, study_charts, word_maps
from wordlab.display.markup import Html, printable, quiet, tag
from wordlab.storage.manifest import to_stored
from wordlab.studies.advice import advise
from wordlab.studies.chosen import Chosen
from wordlab.studies.comparison import Comparison, compare_chosen
from wordlab.studies.evaluation import questions_for
from wordlab.studies.groups import Group, caveats
from wordlab.studies.labels import as_text, choices
from wordlab.studies.maps import Atlas, stand_ins
from wordlab.studies.neighbour_lists import NeighbourList, neighbour_lists
from wordlab.studies.pair import Pair
from wordlab.studies.scoreboard import Scoreboard

MOST_PAIRS_IN_FULL = 3  # each adds two charts and a table
WIDTH, MOST_ACROSS = 960, 3  # pixels of the page that charts can use, and charts in a row
MAP_SIZE, TRAILS_SIZE = (320, 320), (500, 400)
PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Wordlab report</title><style>{style}
body {{ font: 16px/1.5 system-ui, sans-serif; color: #1b2430; max-width: 1060px; margin: 2rem auto; padding: 0 1rem; }}
h2 {{ margin-top: 2.2rem; }} svg {{ max-width: 100%; height: auto; }} pre {{ white-space: pre-wrap; }}
.wl-stack, .wl-note {{ margin: 1rem 0; }}
.grid {{ display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); margin: 1rem 0; }}
</style></head><body>{body}</body></html>"""


def report_of_comparison(comparison: Comparison) -> bytes:
    return page(comparison.chosen, differences(comparison), "")


def report_of(chosen: Chosen, word: str = "") -> bytes:
    """If the runs cannot be compared, the report says why, and the rest of it still stands."""
    try:
        compared = differences(compare_chosen(chosen))
    except WordlabError as error:
        compared = [markup.note(str(error))]
    return page(chosen, compared, word)


def page(chosen: Chosen, compared: list[Html], word: str) -> bytes:
    groups = chosen.groups
    atlas = Atlas([group.first for group in groups])
    word = word or atlas.default_word
    lists = neighbour_lists(groups, word)
    body = [
        tag("h1", "", "Wordlab report"),
        grid(map(markup.card, groups)),
        markup.left_out(chosen.notes),
        *map(quiet, caveats(chosen.runs)),
        *compared,
        *losses(groups),
        heading(f"Neighbours of “{word}”"),
        grid(findings.neighbour_columns(lists)),
        quiet(" ".join(findings.neighbour_notes(lists))),
        heading("Maps"),
        maps(atlas, word, lists),
        *scores(chosen),
        heading("Settings and versions"),
        settings_table(groups),
        findings.held_equal(groups),
        heading("To repeat it"),
        tag("pre", "wl-note", "\n\n".join(map(command, groups))),
        quiet("Uploads, pasted text and word lists must first be saved as files with those names."),
    ]
    return PAGE.format(style=markup.STYLE, body="\n".join(body)).encode()


def differences(comparison: Comparison) -> list[Html]:
    parts = [findings.not_compared(comparison)]
    if len(comparison.pairs) > MOST_PAIRS_IN_FULL:
        parts.append(quiet(f"The first {MOST_PAIRS_IN_FULL} pairs, which are the least alike, are shown word by word."))
    for number, pair in enumerate(comparison.least_alike_first):
        parts.append(heading(f"A: {pair.a.label}. B: {pair.b.label}"))
        parts += [findings.verdict(comparison, pair), findings.effect(pair)]
        if number < MOST_PAIRS_IN_FULL:
            parts += word_by_word(pair)
    if len(comparison.runs) > 2:
        matrix = svg(study_charts.agreement_matrix(comparison), WIDTH * 3 // 4)  # the rest is for its labels
        parts += [heading("Agreement, run by run"), matrix, quiet(findings.matrix_caption(comparison))]
    return parts


def word_by_word(pair: Pair) -> list[Html]:
    cells = []
    if by_frequency := study_charts.overlap_by_frequency(pair):
        cells.append(svg(by_frequency, WIDTH - TRAILS_SIZE[0]))
    trails, caption = word_maps.changes(pair, TRAILS_SIZE)
    cells.append(tag("div", "", svg(trails, TRAILS_SIZE[0]), quiet(caption)))
    return [grid(cells), tag("h3", "", "Most changed words"), findings.changed_words(pair, pair.changed())]


def losses(groups: list[Group]) -> list[Html]:
    panels, caption = charts.loss_panels(groups)
    if not panels:
        return []
    width = WIDTH // min(MOST_ACROSS, len(panels))
    return [heading("Loss"), grid(svg(panel, width) for panel in panels), quiet(caption)]


def maps(atlas: Atlas, word: str, lists: list[NeighbourList]) -> Html:
    try:
        found = atlas.pca(atlas.default_words, extra=[word])
    except WordlabError as error:
        return markup.note(str(error))
    cells = []
    for near, shown, chart in zip(lists, found, word_maps.side_by_side(lists, found, word, MAP_SIZE), strict=True):
        caption = "; ".join([shown.caption, *stand_ins(near.group)])
        cells.append(tag("div", "", markup.name(near.group), svg(chart, MAP_SIZE[0]), quiet(caption)))
    return grid(cells)


def scores(chosen: Chosen) -> list[Html]:
    board = Scoreboard.of(chosen.groups, questions_for(chosen.runs))
    if len(chosen.groups) == 1:
        return [heading("Scores"), findings.score_table(board)]
    advice = advise(board)
    duels = findings.duel_table(board, advice.favourite)
    return [heading("Scores"), findings.advice(advice), findings.score_table(board), duels]


def heading(text: str) -> Html:
    return tag("h2", "", text)


def grid(cells: Iterable[Html]) -> Html:
    return tag("div", "grid", *cells)


def svg(chart: charts.Chart, width: int) -> Html:
    import vl_convert

    config = {"font": "sans-serif", "view": {"stroke": None}, "axis": {"gridColor": "#eee", "titleFontWeight": 400}}
    spec = all_printable(chart | {"width": width, "config": config})
    return Html(vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))


def all_printable(part: Any) -> Any:
    """vl-convert aborts the whole process on a character that XML forbids, wherever in a chart it stands."""
    if isinstance(part, str):
        return printable(part)
    if isinstance(part, dict):
        return {key: all_printable(value) for key, value in part.items()}
    if isinstance(part, list | tuple):
        return [all_printable(value) for value in part]
    return part


def settings_table(groups: list[Group]) -> Html:
    columns = [settings_column(group) for group in groups]
    names = dict.fromkeys(name for column in columns for name, text in column.items() if text)
    rows = [[name, *(column.get(name, "") for column in columns)] for name in names]
    return markup.table(["", *map(markup.name, groups)], rows)


def settings_column(group: Group) -> dict[str, str]:
    run = group.first
    column = {"corpus": run.corpus.name, "fingerprint": run.corpus.fingerprint}
    for name, value in choices(run).items():
        column[name] = ", ".join(value) if isinstance(value, list) else as_text(value)  # word lists in full
    column["seed"] = ", ".join(as_text(each.seed) for each in group.runs)
    column["hardware"] = run.environment.get("hardware", "")
    return column | run.environment.get("versions", {})


def command(group: Group) -> str:
    """The command that makes a group's runs again. Word lists are named as files, to be filled from the table."""
    run = group.first
    start = ["wordlab", run.kind.command, *(run.corpus.source or ["sentences.txt"])]
    if not run.kind.has_corpus:
        return shlex.join(start)

    usual = to_stored(TextOptions())
    for name, value in choices(run).items():
        is_usual = name in usual and value == usual[name]
        if name != "seed" and not is_usual:
            start += flag(name, value)
    seeds = [flag("seed", each.seed) for each in group.runs]
    if run.kind.has_training:  # one command takes all the seeds
        return shlex.join(start + [part for seed in seeds for part in seed])
    return "\n".join(shlex.join(start + seed) for seed in seeds)


def flag(name: str, value: Any) -> list[str]:
    option = f"--{name.replace('_', '-')}"
    if value is True:
        return [option]
    return [option, f"{name}.txt" if isinstance(value, list) else str(value)]
