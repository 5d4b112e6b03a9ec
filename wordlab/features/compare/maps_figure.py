"""Compare's maps: a panel for each group of runs, with the same words in the same colours."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest

from markupsafe import Markup

from corpora.language import Template, tr
from corpora.wording import first_few, paragraph, with_commas
from wordlab.draw.charts import Chart, Row, chart, titled
from wordlab.draw.figures import FULL_WIDTH, Figure, per_row
from wordlab.draw.markup import tag
from wordlab.draw.palette import CLUSTER_COLOURS, GREY, colour_of
from wordlab.draw.word_scatter import Domain, domain_of, labelled, plane, word_tip
from wordlab.features.compare.maps_layout import Map, Matrix, mapped_matrix
from wordlab.features.compare.maps_words import WORDS_NAMED, WordView
from wordlab.groups.groups import corpus_names
from wordlab.groups.neighbour_lists import NeighbourList
from wordlab.training.snapshots import SNAPSHOT_TIMES

MOST_ACROSS = 3
HEIGHT = 420  # pixels
INK = "currentColor"
MATRIX_TITLES = {
    Matrix.INPUT: Template("Input vectors"),
    Matrix.OUTPUT: Template("Output vectors"),
    Matrix.SUM: Template("Both added"),
}


class Role(StrEnum):
    CHOSEN = "looked up"  # not a message
    NEIGHBOUR = "neighbour"
    ELSEWHERE = "neighbour in another run"  # not a message
    OTHER = "other"


LEGEND = {  # for each role: its sign, the sign's size in pixels, and what it means
    Role.CHOSEN: ("●", 24, Template("The word that you looked up")),
    Role.NEIGHBOUR: ("●", 14, Template("Its neighbours after training")),
    Role.ELSEWHERE: ("○", 14, Template("A neighbour only in another run")),
    Role.OTHER: ("●", 14, Template("Other words, one colour for each cluster")),
}
LEGEND_LINE = 22  # pixels


@dataclass(frozen=True)
class ComparedMaps:
    view: WordView

    @property
    def across(self) -> int:
        return per_row(len(self.view.maps), MOST_ACROSS)

    @property
    def name(self) -> str:
        """The text comes last, because a long name is cut."""
        choices, method = self.view.choices, self.view.maps[0].method
        texts = corpus_names([near.group for near in self.view.lists])
        name = tr("{method} maps of {texts}", method=method, texts=texts)
        if choices.snapshot is not None:
            percent = 100 * SNAPSHOT_TIMES[choices.snapshot]
            name = tr("{method} maps at {percent:.0f} percent of {texts}", method=method, percent=percent, texts=texts)
        return name if choices.matrix == Matrix.INPUT else with_commas([MATRIX_TITLES[choices.matrix](), name])

    def charts(self) -> list[Chart]:
        """All on the same axes."""
        maps = self.view.maps
        domain = domain_of(*(each.points for each in maps), *(each.extent for each in maps if each.extent is not None))
        return [self.panel(near, shown, domain) for near, shown in zip(self.view.lists, maps, strict=True)]

    def subtitles(self) -> list[str]:
        return [self.subtitle(near, shown) for near, shown in zip(self.view.lists, self.view.maps, strict=True)]

    def subtitle(self, near: NeighbourList, shown: Map) -> str:
        """What is true of this map alone, such as what it shows where it cannot show what was asked for."""
        run, choices, parts = near.group.first, self.view.choices, [shown.caption]
        if mapped_matrix(run, choices.matrix) != choices.matrix:
            parts.append(tr("This run has input vectors only."))
        if choices.snapshot is not None and not run.kind.has_training:
            parts.append(tr("This run has only its final vectors."))
        if len(near.group.runs) > 1:
            parts.append(tr("Seed {seed}.", seed=run.seed))
        if composed := [word for word in self.by_importance(near) if run.vectors.is_composed(word)]:
            words = first_few(composed, WORDS_NAMED)
            parts.append(tr("Words in italics are built from the final subword vectors: {words}.", words=words))
        return paragraph(*parts)

    def saved_subtitles(self) -> list[str]:
        """A saved map has no controls or caption beside it to say how it was made."""
        subtitles: list[str] = []
        for near, subtitle in zip(self.view.lists, self.subtitles(), strict=True):
            run, choices = near.group.first, self.view.choices
            snapshot = choices.snapshot if run.kind.has_training else None
            subtitles.append(paragraph(self.method(mapped_matrix(run, choices.matrix), snapshot), subtitle))
        return subtitles

    def figure(self) -> Figure:
        """A page heads each map in HTML, which wraps. A saved one must bring its own heading."""
        groups = [near.group for near in self.view.lists]
        panels = [
            titled(drawn, group.label, subtitle, colour_of(group))
            for drawn, group, subtitle in zip(self.charts(), groups, self.saved_subtitles(), strict=True)
        ]
        return Figure(self.name, [*panels, self.saved_legend()], self.rows, self.caption(), self.across)

    def method(self, matrix: Matrix, snapshot: int | None) -> str:
        method, count = self.view.maps[0].method, len(self.view.maps[0].words)
        what = {
            Matrix.INPUT: tr("{method} of the input vectors of {count:,} words.", method=method, count=count),
            Matrix.OUTPUT: tr("{method} of the output vectors of {count:,} words.", method=method, count=count),
            Matrix.SUM: tr("{method} of the input plus output vectors of {count:,} words.", method=method, count=count),
        }[matrix]
        if snapshot is None:
            return what
        return paragraph(what, tr("They are shown with {share:.0%} of training done.", share=SNAPSHOT_TIMES[snapshot]))

    def caption(self) -> str:
        return paragraph(self.method(self.view.choices.matrix, self.view.choices.snapshot), *self.view.notes)

    def legend_rows(self) -> list[Row]:
        """Only for the marks that are on the maps."""
        view = self.view
        used = {role for near in view.lists for word, role in self.roles(near).items() if word in view.maps[0].words}
        colours = dict.fromkeys(used, INK) | ({Role.OTHER: CLUSTER_COLOURS[1]} if view.clusters else {})
        return [
            {"sign": sign, "size": size, "colour": colours[role], "meaning": meaning()}
            for role, (sign, size, meaning) in LEGEND.items()
            if role in colours
        ]

    def legend(self) -> Markup:
        entries = []
        for row in self.legend_rows():
            sign = tag("i", "", row["sign"], style=f"font-size:{row['size']}px;color:{row['colour']}")
            entries.append(tag("span", "", sign, row["meaning"]))
        return tag("div", "wl-legend", *entries)

    def saved_legend(self) -> Chart:
        rows, text = self.legend_rows(), {"type": "text", "color": INK, "x": 8}
        sign = text | {"fontSize": {"expr": "datum.size"}, "color": {"expr": "datum.colour"}}
        sign["font"] = "Arial, Liberation Sans"  # not a message. In a Chinese font, these signs are twice as large
        layers = [
            {"mark": sign, "encoding": {"text": {"field": "sign"}}},
            {"mark": text | {"align": "left", "dx": 14, "fontSize": 12}, "encoding": {"text": {"field": "meaning"}}},
        ]
        y = {"field": "meaning", "sort": None, "axis": None}
        return chart(rows, LEGEND_LINE * max(1, len(rows)), encoding={"y": y}, layer=layers)

    def roles(self, near: NeighbourList) -> dict[str, Role]:
        """Of the words that stand out, the most important first."""
        roles = dict.fromkeys(near.query.words if near.query else [], Role.CHOSEN)
        for word in near.words:
            roles.setdefault(word, Role.NEIGHBOUR)
        for other in self.view.lists:
            for word in other.words:
                roles.setdefault(word, Role.ELSEWHERE)
        return roles

    def by_importance(self, near: NeighbourList) -> list[str]:
        """The mapped words: the run's own that stand out, then one of each cluster in turn, and then the rest."""
        own = [word for word, role in self.roles(near).items() if role != Role.ELSEWHERE]
        in_turn = [word for words in zip_longest(*self.view.clusters) for word in words]
        mapped = dict.fromkeys(self.view.maps[0].words)
        return [word for word in dict.fromkeys([*own, *in_turn, *mapped]) if word in mapped]

    def rows(self) -> list[Row]:
        cluster_of = {word: with_commas(cluster[:3]) for cluster in self.view.clusters for word in cluster}
        rows = []
        for near, shown, subtitle in zip(self.view.lists, self.view.maps, self.saved_subtitles(), strict=True):
            run, roles = near.group.first, self.roles(near)
            for word, (x, y) in zip(shown.words, shown.points.tolist(), strict=True):
                rows.append({
                    "run": near.group.label, "corpus": run.corpus.name, "seed": run.seed, "word": word, "x": x, "y": y,
                    "role": roles.get(word, Role.OTHER), "cluster": cluster_of.get(word),
                    "composed": run.vectors.is_composed(word), "map": subtitle,
                })  # fmt: skip
        return rows

    def panel(self, near: NeighbourList, shown: Map, domain: Domain) -> Chart:
        roles = self.roles(near)
        colours = {word: CLUSTER_COLOURS[i] for i, cluster in enumerate(self.view.clusters) for word in cluster}
        bold = sum(roles.get(word) == Role.CHOSEN for word in shown.words)
        own = sum(roles.get(word) in (Role.CHOSEN, Role.NEIGHBOUR) for word in shown.words)
        width = FULL_WIDTH // self.across
        rows = labelled(shown.words, shown.points, self.by_importance(near), domain, HEIGHT, own, bold, width)
        for row in rows:
            row["role"] = roles.get(row["word"], Role.OTHER)
            row["font_style"] = "italic" if near.group.first.vectors.is_composed(row["word"]) else "normal"
            row["colour"] = colours.get(row["word"], GREY) if row["role"] == Role.OTHER else INK

        colour = {"expr": "datum.colour"}
        dots = {
            "mark": {
                "type": "circle", "fill": colour, "stroke": colour, "cursor": "pointer", "opacity": 1,
                "size": by_role(38, CHOSEN=110, ELSEWHERE=22),
                "fillOpacity": by_role(0.9, ELSEWHERE=0.01, NEIGHBOUR=0.8),  # a ring's inside can be clicked too
                "strokeWidth": by_role(0, ELSEWHERE=1), "strokeOpacity": 0.6,
            },
            "params": [{"name": "picked", "select": {"type": "point", "fields": ["word"], "toggle": False}}],
            "encoding": {"tooltip": word_tip()},
        }  # fmt: skip
        style = {"color": colour, "fontWeight": by_role(400, CHOSEN=700), "opacity": by_role(1, ELSEWHERE=0.6)}
        return plane(rows, domain, HEIGHT, [dots], cursor="pointer", fontStyle={"expr": "datum.font_style"}, **style)


def by_role(otherwise: float, **values: float) -> Chart:
    """A value of a mark that depends on its word's role."""
    tests = [f"datum.role == '{Role[role]}' ? {value} : " for role, value in values.items()]
    return {"expr": f"{''.join(tests)}{otherwise}"}
