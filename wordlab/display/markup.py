"""HTML for the pages and the report. Every piece of text is escaped here, so users' words stay words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from statistics import fmean

from backends.table import BACKENDS, HELD_EQUAL
from corpora.errors import WordlabError
from wordlab.storage.run import ACTIVE
from wordlab.studies.comparison import Pair
from wordlab.studies.evaluation import Score
from wordlab.studies.groups import Group

STYLE = Path(__file__).with_name("style.css").read_text("utf-8")


class Html(str):
    """Text that is markup already."""


def tag(name: str, css: str, *content: object, **attributes: str) -> Html:
    inner = "".join(part if isinstance(part, Html) else escape(str(part)) for part in content)
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in ({"class": css} | attributes).items() if value)
    return Html(f"<{name}{pairs}>{inner}</{name}>")


def quiet(*content: object) -> Html:
    return tag("div", "wl-quiet", *content)


def note(message: str) -> Html:
    return tag("div", "wl-note", message)


def problem(message: str) -> Html:
    return tag("div", "wl-note wl-problem", message, role="alert")


def name(group: Group) -> Html:
    return tag("div", "wl-name", tag("span", "wl-dot", style=f"--run:{group.colour}"), group.label)


def figures(values: dict[str, str]) -> Html:
    return tag(
        "div", "wl-figures", *(tag("div", "", tag("b", "", value), quiet(label)) for label, value in values.items())
    )


def table(headers: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    head = tag("tr", "", *(tag("th", "", header) for header in headers))
    return tag("table", "wl-table", head, *(tag("tr", "", *(tag("td", "", cell) for cell in row)) for row in rows))


def tokens(words: list[str], styles: dict[int, str] | None = None) -> Html:
    return tag(
        "div", "wl-line", *(tag("span", f"wl-token {(styles or {}).get(i, '')}", w) for i, w in enumerate(words))
    )


def meter(share: float, marked: bool) -> Html:
    bar = tag("i", "", style=f"width:{share:.0%};--run:{'#E69F00' if marked else '#0072B2'};opacity:.4")
    return tag("div", "wl-neighbour", bar, f"{share:.3f}")


def example(before: list[str], word: str, after: list[str]) -> Html:
    return tag("div", "wl-line wl-quiet", "“", " ".join([*before, ""]), tag("b", "", word), " ".join(["", *after]), "”")


def compact(number: float) -> str:
    thousands = sum(number >= 999.5 * 1000**power for power in range(3))
    return f"{number / 1000**thousands:.3g}" + ("", "k", "M", "B")[thousands]


def duration(seconds: float) -> str:
    return (
        f"{seconds / 3600:.1f} h"
        if seconds > 5400
        else f"{seconds / 60:.0f} min"
        if seconds > 90
        else f"{seconds:.0f} s"
    )


def card(group: Group) -> Html:
    """Progress while a group trains, then its figures."""
    runs, first = group.runs, group.first
    done = [run for run in runs if run.status == "done"]
    parts = [name(group)]
    if any(run.status in ACTIVE for run in runs):
        share = fmean(run.progress if run.status in ACTIVE else 1 for run in runs)
        pace = max((run.progress, run.train_seconds + run.seconds.get("score", 0)) for run in runs)
        status = "Starting" if any(run.status == "running" for run in runs) else "Waiting its turn"
        if pace[0]:
            status = f"{share:.0%}, about {duration(max(1, pace[1] / pace[0] * len(runs) * (1 - share)))} left"
        parts += [tag("div", "wl-track", tag("div", "", style=f"width:{share:.0%}")), quiet(status)]
    elif done:
        shown = {"words": compact(first.corpus["vocabulary"]), "dimensions": str(first.settings["dim"])}
        if first.kind == "trained":
            shown = {"final loss": f"{fmean(run.loss[-1]['loss'] for run in done):.3f}"}
            if first.settings["holdout"]:
                shown["held out"] = f"{fmean(run.loss[-1]['holdout'] for run in done):.3f}"
            shown["words/s"] = compact(fmean(run.words_per_second for run in done))
        if first.kind != "imported":
            shown["seconds"] = f"{(seconds := fmean(run.train_seconds for run in done)):.{2 if seconds < 10 else 0}f}"
        parts += [figures(shown), *[quiet(f"Mean of {len(done)} seeds")] * (len(done) > 1)]
    for status, message in dict.fromkeys((run.status, run.message) for run in runs if run.message):
        parts.append(quiet(message) if status == "done" else quiet(tag("b", "", f"{status.capitalize()}. "), message))
    return tag("div", "wl-card", *parts, style=f"--run:{group.colour}")


def neighbour_columns(groups: list[Group], *query: str) -> tuple[list[Html], list[dict]]:
    """A column of `Group.nearest` for each group, in which the words that all have are marked; and the same as data."""
    lists: list[list[dict] | str] = []
    for group in groups:
        try:
            lists.append(group.nearest(*query))
        except WordlabError as error:
            lists.append(str(error))
    found = [rows for rows in lists if isinstance(rows, list)]
    holders = Counter(row["word"] for rows in found for row in rows)

    def line(row: dict, seeds: int) -> Html:
        return tag(
            "div", "wl-neighbour",
            tag("i", "", style=f"width:{max(0, row['similarity']):.0%}"),
            tag("span", "wl-word" + " wl-shared" * (holders[row["word"]] == len(found) > 1), row["word"]),
            tag("span", "wl-quiet", f"in {row['seeds']} of {seeds} seeds · " * (seeds > 1), f"{row['similarity']:.2f}"),
        )  # fmt: skip

    columns = []
    for group, rows in zip(groups, lists, strict=True):
        body = [note(rows)] if isinstance(rows, str) else [line(row, len(group.runs)) for row in rows]
        columns.append(tag("div", "wl-neighbours", name(group), *body, style=f"--run:{group.colour}"))
    return columns, [row for rows in found for row in rows]


def verdict(pair: Pair) -> Html:
    badge = tag("span", f"wl-badge {pair.verdict.split()[0]}", pair.verdict.capitalize())
    return tag("div", "wl-verdict", badge, pair.sentence)


def effect(pair: Pair) -> Html:
    found = pair.agreement
    shown = {"A with B": f"{pair.overlap:.0%}"}
    for label, within in ("A with A", found.within_a), ("B with B", found.within_b):
        shown[label] = "–" if within is None else f"{within.mean():.0%}"
    shown["by chance"] = f"{pair.near.chance:.1%}"
    if found.interval:
        shown["gap in points (95% interval)"] = "{:.1f} ({:.1f} to {:.1f})".format(
            *(100 * x for x in (found.change.mean(), *found.interval))
        )
    return figures(shown)


def changed_words(pair: Pair, rows: list[dict]) -> Html:
    headers = "Word", "Overlap", "Neighbours in both", name(pair.a), name(pair.b)
    lists = "shared", "a_only", "b_only"
    return table(
        headers, ([row["word"], f"{row['overlap']:.0%}", *(", ".join(row[key]) for key in lists)] for row in rows)
    )


def held_equal(groups: list[Group]) -> Html:
    """What these back ends share, and how their updates differ."""
    used = [BACKENDS[key] for key in dict.fromkeys(group.first.backend for group in groups) if key in BACKENDS]
    others = any(group.first.kind != "trained" for group in groups)
    return tag(
        "div", "",
        tag("p", "", f"For equal settings and text, every back end gets the same {HELD_EQUAL}." if used else ""),
        table(["Back end", "How it updates"], [(each.title, each.updates) for each in used]) if used else "",
        tag("p", "", "Imported and count-based vectors share only their words with the others." if others else ""),
    )  # fmt: skip


def score_table(groups: list[Group], scores: list[list[Score]]) -> Html:
    """`scores` has a list for each group. All rest on the same items, so the coverage is given once."""
    headers = [tag("div", "", s.name, quiet(f"{s.covered:,} of {s.total:,} items")) for s in scores[0]]
    return table(["", *headers], ([name(g), *(s.text() for s in row)] for g, row in zip(groups, scores, strict=True)))
