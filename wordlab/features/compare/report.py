"""The chosen runs as one HTML file: first what Compare shows, then Differences and Scores, and how to repeat it."""

import shlex
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from backends.names import title_of
from corpora.errors import WordlabError
from corpora.language import tr
from corpora.options import TextOptions
from corpora.wording import paragraph
from wordlab.draw import markup, overview
from wordlab.draw.document import Section, document, grid
from wordlab.draw.markup import quiet, tag
from wordlab.draw.neighbour_columns import neighbour_caption, neighbour_columns, quotations
from wordlab.features import scores
from wordlab.features.compare import cards, findings
from wordlab.features.compare.comparison import Comparison, compare_chosen
from wordlab.features.compare.joint_tsne import perplexity_for
from wordlab.features.compare.loss_curves import Against, loss_figure
from wordlab.features.compare.maps_figure import ComparedMaps
from wordlab.features.compare.maps_layout import Method
from wordlab.features.compare.maps_words import MapChoices, default_word, word_view
from wordlab.features.compare.pair import Pair
from wordlab.features.compare.summary import summary
from wordlab.groups.chosen import Chosen
from wordlab.groups.groups import Group, caveats, hardware_of, losses_compare
from wordlab.groups.labels import IN_THE_TITLE, SPEAK_FOR_THEMSELVES, as_text, choices, setting_name
from wordlab.groups.methods import methods_paragraph, versions_used
from wordlab.groups.neighbour_lists import NeighbourList, neighbour_lists
from wordlab.storage.manifest import to_stored
from wordlab.storage.run import Run

MOST_PAIRS_IN_FULL = 3  # each adds two charts and a table


@dataclass(frozen=True)
class OnPage:
    """What is chosen on Compare, besides the runs."""

    against: Against = Against.WORDS
    word: str = ""  # or arithmetic
    rare_words: bool = False
    include_inputs: bool = False
    maps: MapChoices = field(default_factory=MapChoices)

    def neighbour_lists(self, groups: list[Group]) -> list[NeighbourList]:
        word = self.word or default_word(groups)
        return neighbour_lists(groups, word, rare_words=self.rare_words, include_inputs=self.include_inputs)


def report_of(
    chosen: Chosen, on_page: OnPage, task: scores.TaskScores | None = None, comparison: Comparison | None = None
) -> bytes:
    """If the runs cannot be compared, the report says why, and the rest of it still stands."""
    try:
        comparison = comparison or compare_chosen(chosen)
        compared = differences(comparison)
    except WordlabError as error:
        compared = [Section(tr("Differences"), [markup.note(error.message)])]
    groups, how_mapped = chosen.whole_groups, ""
    sections = [Section("", [summary(chosen, lambda _: comparison or compare_chosen(chosen)), *overview_of(chosen)])]
    if (loss := loss_figure(groups, on_page.against)).panels:
        sections.append(Section(tr("Loss"), [loss, *cards.how_backends_differ(groups)]))
    if chosen.groups:
        lists = on_page.neighbour_lists(chosen.groups)
        neighbours = [grid(neighbour_columns(lists)), quiet(neighbour_caption(lists)), *quotations(lists)]
        mapped, how_mapped = maps(lists, on_page.maps)
        topics = Section(tr("Topics"), cards.topic_tables(chosen.groups))
        sections += [Section(tr("Neighbours"), neighbours), mapped, topics, *compared]
        sections += scores.report_sections(chosen, task)
    sections += [Section(tr("Settings and versions"), [*settings(groups), *findings.held_equal(groups)])]
    return document(tr("Wordlab report"), [*sections, to_repeat(groups)], methods_paragraph(groups, how_mapped))


def overview_of(chosen: Chosen) -> list[Markup]:
    groups = chosen.whole_groups
    runs = [run for group in groups for run in group.runs]
    each_card = [cards.card(group, losses_compare(groups)) for group in groups]
    notes = quiet(paragraph(cards.on_timing(groups), *caveats(runs)))
    return [overview.subject(runs), grid(each_card), markup.left_out(chosen.notes), notes]


def maps(lists: list[NeighbourList], map_choices: MapChoices) -> tuple[Section, str]:
    """And a sentence for the methods."""
    try:
        view = word_view(lists, map_choices)
    except WordlabError as error:
        return Section(tr("Maps"), [markup.note(error.message)]), ""
    how = tr("The runs' unit vectors were aligned by an orthogonal Procrustes rotation, and mapped by one PCA.")
    if view.maps[0].method == Method.TSNE:
        how = tr(
            "Words were mapped by t-SNE of unit vectors (perplexity {perplexity}). Each run's map started from one "
            "shared map of all the runs.",
            perplexity=perplexity_for(len(view.maps[0].words)),
        )
    return Section(tr("Maps"), [ComparedMaps(view).figure()]), how


def differences(comparison: Comparison) -> list[Section]:
    notes = [findings.not_compared(comparison)]
    if len(comparison.pairs) > MOST_PAIRS_IN_FULL:
        notes.append(quiet(tr("Only the {pairs} least alike pairs are shown word by word.", pairs=MOST_PAIRS_IN_FULL)))
    sections = [Section("", notes)]
    for number, pair in enumerate(comparison.least_alike_first):
        parts = [findings.verdict(comparison, pair), findings.effect(pair)]
        if number < MOST_PAIRS_IN_FULL:
            parts += word_by_word(pair)
        sections.append(Section(tr("Differences between A: {a} and B: {b}", a=pair.a.label, b=pair.b.label), parts))
    if len(comparison.runs) > 2:
        sections.append(Section(tr("Overlap of every two runs"), [findings.agreement_matrix(comparison)]))
    return sections


def word_by_word(pair: Pair) -> list[Markup]:
    figures = [findings.overlap_by_frequency(pair), findings.changes(pair)]
    changed = findings.changed_words(pair, pair.changed())
    return [grid(filter(None, figures)), tag("h3", "", tr("Most changed words")), changed]


def to_repeat(groups: list[Group]) -> Section:
    parts = [tag("pre", "wl-note", "\n\n".join(map(command, groups)))]
    if any(needs_files(group.first) for group in groups):
        parts.append(quiet(tr("First save any uploads, pasted text and word lists as files with the names above.")))
    return Section(tr("Commands that repeat these runs"), parts)


def needs_files(run: Run) -> bool:
    has_lists = any(isinstance(value, list) and value for value in run.corpus.text_choices.values())
    return has_lists or not run.corpus.preset


def settings(groups: list[Group]) -> list[Markup]:
    """A table of what differs, and then the rest once."""
    columns = [settings_column(group) for group in groups]
    names = dict.fromkeys(name for column in columns for name, text in column.items() if text)
    rows, common = [], []
    for name in names:
        texts = [column.get(name, "") for column in columns]
        if len(set(texts)) > 1:
            rows.append([name, *texts])
        else:
            common.append(tag("div", "", quiet(name), texts[0]))
    in_common = tag("div", "wl-facts", *common)
    if not rows:
        return [in_common]
    return [markup.table(["", *map(markup.name, groups)], rows), tag("h3", "", tr("The same in all runs")), in_common]


def settings_column(group: Group) -> dict[str, str]:
    run = group.first
    column: dict[str, str] = {tr("corpus"): run.corpus.name, tr("fingerprint"): run.corpus.fingerprint}
    for name, value in choices(run).items():
        text = ", ".join(value) if isinstance(value, list) else as_text(value)  # word lists in full
        column[setting_name(name)] = title_of(text) if name in SPEAK_FOR_THEMSELVES + IN_THE_TITLE else text
    column[setting_name("seed")] = ", ".join(as_text(each.seed) for each in group.runs)
    column[tr("hardware")] = hardware_of(run)
    return column | versions_used(run)


def command(group: Group) -> str:
    """The command that makes a group's runs again. Word lists are named as files, to be filled from the table."""
    run = group.first
    start = ["wordlab", run.kind.command, *(run.corpus.source or ["sentences.txt"])]
    if not run.kind.has_corpus:
        return shlex.join(start)

    usual = to_stored(TextOptions())
    for name, value in (run.settings | run.corpus.text_choices).items():
        is_usual = name in usual and value == usual[name]
        if name != "seed" and not is_usual and value is not None and value is not False:
            start += flag(name, value)
    if run.start and run.start.subwords and not run.training.subwords:  # it would inherit them
        start.append("--no-subwords")
    seeds = [flag("seed", each.seed) for each in group.runs]
    if run.kind.has_training:  # one command takes all the seeds
        return shlex.join(start + [part for seed in seeds for part in seed])
    return "\n".join(shlex.join(start + seed) for seed in seeds)


def flag(name: str, value: Any) -> list[str]:
    option = f"--{name.replace('_', '-')}"
    if value is True:
        return [option]
    return [option, f"{name}.txt" if isinstance(value, list) else str(value)]
