"""A comparison as HTML and figures. The page, the report and the command all show these, so they say the same."""

import numpy as np
from markupsafe import Markup

from backends.table import BACKENDS, HELD_EQUAL
from corpora.language import tr
from corpora.layout import columns
from corpora.wording import paragraph, with_commas
from wordlab.draw import charts
from wordlab.draw.charts import EVERY_LABEL, Row, chart, label_angle, rows_of, tip
from wordlab.draw.figures import HALF_WIDTH, Figure
from wordlab.draw.markup import figures, name, note, quiet, table, tag, verdict_line
from wordlab.draw.palette import GREY, colour_of
from wordlab.draw.word_scatter import TRAILS_HEIGHT, trail_rows, trails
from wordlab.features.compare.agreement import Verdict
from wordlab.features.compare.comparison import Comparison
from wordlab.features.compare.maps_layout import atlas_of
from wordlab.features.compare.pair import ChangedWord, Pair
from wordlab.groups.groups import Group
from wordlab.maths.significance import FEWEST_SEEDS, with_interval
from wordlab.vectors import best_ordered

MOST_CELLS_WITH_TEXT = 20  # across; beyond that, a percentage does not fit in its cell
LONGEST_NAME = 56  # columns, for a run on the axis of the matrix
OVERLAP_HEADING = "share of neighbours in common"  # not a message


def verdict_title(pair: Pair) -> str:
    return {
        Verdict.DIFFERENT: tr("Too little learned") if pair.barely_learned else tr("Different"),
        Verdict.WITHIN_NOISE: tr("Within noise"),
        Verdict.TOO_FEW_SEEDS: tr("Too few resamples") if pair.is_resampled else tr("Too few seeds"),
        Verdict.TOO_LITTLE_LEARNED: tr("Too little learned"),
        Verdict.DIFFERENT_TEXTS: tr("Different texts"),
    }[pair.verdict]


def verdict(comparison: Comparison, pair: Pair) -> Markup:
    colour = Verdict.TOO_LITTLE_LEARNED if pair.barely_learned else pair.verdict
    return verdict_line(verdict_title(pair), comparison.sentence(pair), colour)


def not_compared(comparison: Comparison) -> Markup:
    return tag("div", "wl-stack", *map(note, comparison.not_compared))


def series_of(pair: Pair) -> list[tuple[str, str, np.ndarray]]:
    """The title, the colour and each word's overlap, between the sides and within each whose noise is known."""
    series = [
        (tr("A with B"), GREY, pair.agreement.between),
        (tr("A with A"), colour_of(pair.a), pair.agreement.within_a),
        (tr("B with B"), colour_of(pair.b), pair.agreement.within_b),
    ]
    return [(title, colour, overlaps) for title, colour, overlaps in series if overlaps is not None]


def effect(pair: Pair) -> Markup:
    shown = {title: f"{overlaps.mean():.0%}" for title, _, overlaps in series_of(pair)}
    shown[tr("random vectors")] = f"{pair.near.chance:.1%}"
    examined, shared = len(pair.near.examined), len(pair.near.shared)
    caption = paragraph(
        tr("A is “{a}”, and B is “{b}”. They share {words:,} words.", a=pair.a.label, b=pair.b.label, words=shared),
        tr(
            "The overlap is the share of a word's {count} nearest neighbours that two runs have in common, on average.",
            count=pair.near.count,
        ),
        tr("Only {words:,} of the words were examined.", words=examined) if examined < shared else "",
    )
    if pair.effect:
        gap, (low, high) = pair.effect.value, pair.effect.interval
        shown[tr("gap in percentage points (95% interval)")] = with_interval(100 * gap, (100 * low, 100 * high), "z.1f")
    if pair.effect and pair.agreement.steadier is not None:
        side = "AB"[pair.agreement.steadier]
        steadier = tr(
            "{side} varies much less between runs, so the gap is measured from “{side} with {side}”.", side=side
        )
        caption = paragraph(caption, steadier)
    return tag("div", "wl-stack", figures(shown), quiet(caption))


def changed_words(pair: Pair, rows: list[ChangedWord]) -> Markup:
    if not rows and pair.agreement.effect:
        return note(tr("No single word changed by more than noise could explain."))
    if not rows:
        return note(tr("No word's neighbours changed."))
    headers = tr("Word"), tr("Overlap"), tr("Neighbours in both"), name(pair.a), name(pair.b)
    cells = [
        [row["word"], f"{row['overlap']:.0%}", *map(with_commas, (row["shared"], row["a_only"], row["b_only"]))]
        for row in rows
    ]
    return tag("div", "wl-stack wl-changed", table(headers, cells), quiet(word_caveat(pair)))


def word_caveat(pair: Pair) -> str:
    """What else than a real difference could have made a word change."""
    if pair.different_texts:
        return tr("The texts differ, so some of this change is due only to which sentences each happens to have.")
    if pair.barely_learned:
        return tr("The neighbours in these runs are mostly random, so these changes mean little.")
    if pair.has_noise and pair.effect is None:
        return tr("With fewer than {runs} runs of each, some of this change is noise.", runs=FEWEST_SEEDS)
    return ""


def held_equal(groups: list[Group]) -> list[Markup]:
    """What these back ends share, and how their updates differ. Nothing if one back end trained them all."""
    runs = [run for group in groups for run in group.runs]
    used = [BACKENDS[key] for key in dict.fromkeys(run.backend for run in runs) if key in BACKENDS]
    parts = []
    if len(used) > 1:
        parts.append(tag("p", "", HELD_EQUAL()))
        parts.append(table([tr("Back end"), tr("How it updates")], [(each.title, each.updates()) for each in used]))
    if any(run.kind.has_corpus and not run.kind.has_training for run in runs):
        parts.append(tag("p", "", tr("A baseline gets the same vocabulary and tokens, but nothing else is the same.")))
    if not all(run.kind.has_corpus for run in runs):
        parts.append(tag("p", "", tr("Imported vectors were trained elsewhere, so only their words can be matched.")))
    return parts


def overlap_by_frequency(pair: Pair) -> Figure | None:
    """None if the order of the words means nothing."""
    leader = best_ordered([run.vectors for run in pair.runs])
    if leader.alphabetical:
        return None
    order, caption = tr("Rank by frequency"), ""
    if leader.counts is None:
        order = tr("Place in the imported file")
        caption = tr("Imported vectors have no word counts. Most files list the commonest words first, but not all do.")
    rows: list[Row] = [
        {"band": band, "series": title, "overlap": overlap}
        for title, _, overlaps in series_of(pair)
        for band, overlap in pair.by_frequency(overlaps).items()
    ]
    axis = EVERY_LABEL | {"labelAngle": label_angle([row["band"] for row in rows], charts.HALF_AXIS_COLUMNS)}
    encoding = {
        "x": {"field": "band", "type": "ordinal", "sort": None, "title": order, "axis": axis},
        "y": charts.number("overlap", tr("Overlap"), {"domain": [0, 1]}, format="%"),
        "color": charts.colour({title: colour for title, colour, _ in series_of(pair)}, "series"),
        "tooltip": [tip("series", tr("Runs")), tip("band", order), tip("overlap", tr("Overlap"), ".0%")],
    }
    drawn = chart(rows, 340, mark={"type": "line", "point": True}, encoding=encoding)
    headings = {"series": "runs compared", "band": order, "overlap": OVERLAP_HEADING}  # not a message
    data = [row | {"A": pair.a.label, "B": pair.b.label} for row in rows_of(drawn, headings)]
    return Figure(tr("overlap by frequency"), [drawn], lambda: data, caption, width=HALF_WIDTH)


def agreement_matrix(comparison: Comparison) -> Figure:
    names = {}
    for side in comparison.sides:
        for run in side.runs:
            names[run.id] = side.label
            if side.is_mixed:
                names[run.id] = f"{side.label} · {run.id}"
            elif len(side.runs) > 1:
                names[run.id] = tr("{label} · seed {seed}", label=side.label, seed=run.seed)
    rows = []
    for a, b, overlap in comparison.run_by_run:
        rows.append({"a": names[a.id], "b": names[b.id], "overlap": overlap})
        rows.append({"a": names[b.id], "b": names[a.id], "overlap": overlap})

    # A long label is cut in the middle, because its end has the seed.
    axis = {"type": "nominal", "scale": {"domain": list(names.values())}, "title": None}
    letters = min(LONGEST_NAME * len(label) // columns(label) for label in names.values())
    shortened = EVERY_LABEL | {"labelLimit": 400, "labelExpr": f"truncate(datum.label, {letters}, 'center')"}
    angle = label_angle(list(names.values()), charts.WHOLE_AXIS_COLUMNS)
    encoding = {
        "x": axis | {"field": "b", "axis": shortened | {"labelAngle": angle}},
        "y": axis | {"field": "a", "axis": shortened},
        "tooltip": [tip("a", tr("Run")), tip("b", tr("Other run")), tip("overlap", tr("Overlap"), ".1%")],
    }
    shade = {"field": "overlap", "type": "quantitative", "scale": {"range": [0.08, 0.6], "zero": False}, "legend": None}
    layers = [{"mark": {"type": "rect", "cornerRadius": 3, "color": "#2f86c8"}, "encoding": {"opacity": shade}}]
    if len(names) <= MOST_CELLS_WITH_TEXT:
        text = {"field": "overlap", "type": "quantitative", "format": ".0%"}
        layers.append({"mark": {"type": "text", "color": "currentColor"}, "encoding": {"text": text}})
    room_for_labels = 180 if angle else 70
    drawn = chart(rows, room_for_labels + 28 * len(names), encoding=encoding, layer=layers)
    headings = {"a": "run", "b": "other run", "overlap": OVERLAP_HEADING}  # not a message
    caption = tr("Each cell shows the overlap of two runs, measured on the words that both have.")
    if comparison.some_started_alike:
        alike = tr(
            "Runs with the same seed, dimension and vocabulary start from the same weights, which raises their "
            "overlap. So the test for a real difference leaves out pairs of runs with the same seed."
        )
        caption = paragraph(caption, alike)
    return Figure(tr("overlap of every two runs"), [drawn], lambda: rows_of(drawn, headings), caption)


def changes(pair: Pair) -> Figure:
    """The most changed words, from where A has them to where B does, among other words."""
    atlas, moved = atlas_of(pair.a.first, pair.b.first), [row["word"] for row in pair.changed()]
    a, b = atlas.pca(list(dict.fromkeys(moved + atlas.default_words)))
    caption = tr("No word changed enough to be drawn with a line. The map shows the words' places in B.")
    if moved:
        caption = tr("Each line goes from a word's place in A to its place in B. The label is at the B end.")
    if len(pair.runs) > 2:
        caption = paragraph(caption, tr("The map shows the first run of A and of B."))
    drawn = trails(a.words, a.points, b.points, moved, (colour_of(pair.a), colour_of(pair.b)), TRAILS_HEIGHT)
    rows = trail_rows(drawn, f"in {pair.a.label}", f"in {pair.b.label}")
    return Figure(tr("words that moved"), [drawn], lambda: rows, caption, width=HALF_WIDTH)
