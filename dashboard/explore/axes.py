"""Axes that are written as words, the words to place on them, and the association test."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace

import msgspec
import streamlit as st

from corpora.errors import WordlabError
from corpora.language import Template, tr
from corpora.wording import paragraph, with_commas
from dashboard.explore.map import best_map
from dashboard.shared import access, saving, selection, widgets
from dashboard.shared.chosen_runs import offer_resamples, offer_seeds
from dashboard.shared.frame import guarded
from dashboard.shared.job_panel import end_tab_job, tab_job
from dashboard.shared.speaking import cached
from dashboard.shared.state import choices, fields, tab
from dashboard.shared.state.choices import Axes
from dashboard.shared.state.fields import Slot, entry, slot
from wordlab import api
from wordlab.draw import markup
from wordlab.draw.figures import Figure
from wordlab.features.axes import figures, findings
from wordlab.features.axes.course import Courses, follow
from wordlab.features.axes.placement import Placement, measured, place, place_furthest
from wordlab.features.axes.poles import Axis, first_axis
from wordlab.features.axes.sample import Basis, Sample
from wordlab.features.axes.weat import paper_sets, run_weat, suits_paper_sets
from wordlab.features.shifts import way_title, ways_to_split
from wordlab.groups.groups import group, named, seed_matters
from wordlab.maths.arithmetic import split_phrases
from wordlab.maths.significance import FEWEST_SEEDS
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run

CLUSTER_WORDS = 30  # a screenful
Pole = tuple[str, ...]
PAPER_TITLES = {
    "flowers-insects": Template("Flowers and insects"),
    "instruments-weapons": Template("Instruments and weapons"),
    "race-names-1": Template("Names and race, 1"),
    "race-names-2": Template("Names and race, 2"),
    "race-names-3": Template("Names and race, 3"),
    "career-family": Template("Career and family"),
    "math-arts": Template("Mathematics and arts"),
    "science-arts": Template("Science and arts"),
    "mental-physical": Template("Mental and physical illness"),
    "young-old": Template("Young and old"),
}


def key_of(sample: Sample) -> str:
    return repr([sample.group.label, sample.group.colour, [run.folder for run in sample.group.runs + sample.repeats]])


remembered = cached(Template("Placing the words"), max_entries=16, hash_funcs={Sample: key_of})
tested = remembered(run_weat)


@remembered
def placed(sample: Sample, words: list[str] | None, axes: list[Axis]) -> Placement:
    return place_furthest(sample, axes) if words is None else place(sample, words, axes)


def axes_panel(seeds: list[Run], runs: list[Run]) -> None:
    run = seeds[0]
    chosen = choice_for(run.corpus.name)
    with st.container(horizontal=True, gap="large", wrap=False):
        form, picture = st.container(width=320), st.container()
    with form:
        modes = {"axis": tr("Axis"), "weat": tr("Association test")}
        is_test = fields.switch(tr("Method"), slot(chosen, "mode"), modes, width="stretch") == "weat"
        inputs, offers = st.container(), st.container()
    sample = Sample.of(seeds, runs)
    with offers, guarded():
        offer_repeats(sample, runs)
    with picture, guarded():
        if is_test:
            with inputs:
                sets = set_boxes(run, chosen)
            show_weat(sample, sets)
        else:
            with inputs:
                axes, words = axis_boxes(run, chosen), words_to_place(run, chosen)
                by, samples = follow_box(run, chosen), with_other_runs(seeds, runs, chosen)
            show_axes(samples, words, [Axis(*poles) for poles in axes], by)


def choice_for(text: str) -> Axes:
    """What was typed for this text. An address that came from a link, a reload or a step Back goes before it."""
    address, kept = tab().address, choices().explore.axes
    chosen = kept.setdefault(text, Axes())
    if address.axes and not address.text_of_axes:
        with suppress(msgspec.DecodeError):
            vars(chosen).update(vars(msgspec.json.decode(address.axes, type=Axes)))
    given = {name: value for name, value in asdict(chosen).items() if value}
    address.axes, address.text_of_axes = msgspec.json.encode(given).decode(), text
    return chosen


def offer_repeats(sample: Sample, runs: list[Run]) -> None:
    """The runs that would give whiskers, or better ones; and while those train, their progress."""
    run = sample.group.first
    related = [each for each in runs if each.identity == run.identity] + api.resamples_of(run, runs)
    if training := list({each.id: each for each in related if each.status in ACTIVE}.values()):
        selection.await_runs(training)
        if own := access.changeable(training):
            st.button(tr("Cancel"), on_click=api.cancel, args=[own])
        return
    if not sample.repeats and seed_matters(run):
        widgets.caption(tr("Train more runs to get error bars, which show how reliable each result is."))
    offer_resamples(run, runs, "axes")
    if sample.basis != Basis.RESAMPLES:
        offer_seeds([(sample.group.runs, FEWEST_SEEDS)])


def axis_boxes(run: Run, chosen: Axes) -> list[tuple[Pole, Pole]]:
    def pole(label: str, name: str, usual: Pole = ()) -> Pole:
        typed = fields.text(label, slot(chosen, name), placeholder=with_commas(usual))
        return tuple(split_phrases(typed, run.vectors.knows)) or usual

    first = first_axis(run.vectors)
    widgets.caption(tr("An axis runs between two poles. Type a word at each pole, such as two opposites."))
    with st.container(horizontal=True, wrap=False):
        axes = [(pole(tr("Left pole"), "start", first.from_), pole(tr("Right pole"), "end", first.to))]
    if fields.toggle(tr("Add a second axis"), slot(chosen, "has_second")):
        with st.container(horizontal=True, wrap=False):
            axes.append((pole(tr("Bottom pole"), "up_start"), pole(tr("Top pole"), "up_end")))
    return [poles for poles in axes if any(poles)]


def words_to_place(run: Run, chosen: Axes) -> list[str] | None:
    """None stands for the furthest."""
    sources = {"furthest": tr("Most extreme"), "cluster": tr("A cluster"), "list": tr("My list")}
    look = {"width": "stretch", "label_visibility": "visible"}
    source = fields.switch(tr("Words to place"), slot(chosen, "source"), sources, **look)
    if source == "furthest":
        return None
    if source == "list":
        hint = tr("Put commas between the words")
        typed = fields.text_area(tr("Your words"), slot(chosen, "words"), placeholder=hint)
        return split_phrases(typed, run.vectors.knows)
    if (shown := best_map(run)) is None:
        return []
    clusters = {cluster.words[0]: cluster for cluster in shown.clusters}
    first = fields.select(
        tr("Word cluster"), slot(chosen, "cluster"), clusters, format_func=lambda word: clusters[word].name
    )
    words = clusters[first].words
    if len(words) > CLUSTER_WORDS:
        widgets.caption(tr("Its first {shown} of {words:,} words are shown.", shown=CLUSTER_WORDS, words=len(words)))
    return words[:CLUSTER_WORDS]


def follow_box(run: Run, chosen: Axes) -> str | None:
    if not run.kind.has_corpus:
        return None
    try:
        corpus = run.open_corpus()
        ways = {way: way_title(way, corpus) for way in ways_to_split(corpus)}
    except WordlabError as error:  # the vectors can be placed all the same
        widgets.caption(error.message)
        return None
    label, hint = tr("Compare periods or groups"), tr("Choose how to divide the text")
    return fields.optional_select(label, slot(chosen, "by"), ways, format_func=ways.get, placeholder=hint)


def with_other_runs(seeds: list[Run], runs: list[Run], chosen: Axes) -> list[Sample]:
    """Another run is drawn only if it is asked for here. All are labelled together, so that their labels differ."""
    done = [run for run in reversed(runs) if run.status == Status.DONE]
    alike = {run.id for run in seeds + api.resamples_of(seeds[0], done)}
    others = {min(run.id for run in each.runs): each for each in group(run for run in done if run.id not in alike)}
    picked = []
    if others:
        names = selection.full_names([each.first for each in others.values()])
        picked = fields.multiselect(
            tr("Compare with other runs"), slot(chosen, "others"), list(others), placeholder=tr("Choose a run"),
            format_func=lambda key: names[others[key].first.id],
        )  # fmt: skip
        selection.add([run for key in picked for run in others[key].runs])  # so that a link brings them
    groups = named([seeds, *(others[key].runs for key in picked)])
    return [replace(Sample.of(each.runs, runs), group=each) for each in groups]


def show_axes(samples: list[Sample], words: list[str] | None, axes: list[Axis], by: str | None) -> None:
    if words == []:
        return widgets.empty_state(tr("Choose or type the words to place."))
    figures.check_size(len(words or ()))
    placement = placed(samples[0], words, axes)
    notes, others = list(placement.notes), []
    for sample in samples[1:]:
        try:
            others.append(measured(sample, list(placement.spots), placement.axes))
            notes += [tr("{run}: {note}", run=sample.group.label, note=note) for note in others[-1].notes]
        except WordlabError as error:
            notes.append(tr("{run} is left out. {reason}", run=sample.group.label, reason=error.message))
    figure = figures.axis_figure(placement, others)
    headline(findings.axis_summary(placement), notes, figure.name, lambda: figures.saved_axis_figure(placement, others))
    widgets.draw(figure.panels[0])
    widgets.caption(figure.caption)
    courses = followed(placement, by)
    if courses:
        controls = widgets.section(tr("Positions by period or group"))
        summary = findings.course_summary(courses, figures.course_words(placement, courses))
        st.html(markup.tag("div", "wl-verdict", summary))
        show_notes(courses.notes)
        saving.show_figure(figures.course_figure(placement, courses), controls)
    show_methods(findings.axis_methods(placement, courses))


def followed(placement: Placement, by: str | None) -> Courses | None:
    """It reads the whole text, so it is a job."""
    if not by:
        end_tab_job("courses")
        return None
    asked = key_of(placement.sample), list(placement.spots), placement.axes, by
    return tab_job("courses", asked, lambda: api.Job.start(follow, placement, by), tr("Comparing periods or groups"))


def set_boxes(run: Run, chosen: Axes) -> dict[str, list[str]]:
    typed = {name: split_phrases(text, run.vectors.knows) for name, text in chosen.sets.items()}
    if suits_paper_sets(run.vectors):
        offer_paper_sets(chosen, typed)
    boxes = {
        "X": (tr("Target words X"), tr("For example, names of flowers")),
        "Y": (tr("Target words Y"), tr("For example, names of insects")),
        "A": (tr("Attribute words A"), tr("For example, pleasant words")),
        "B": (tr("Attribute words B"), tr("For example, unpleasant words")),
    }
    for name, (label, hint) in boxes.items():
        fields.text_area(label, entry(chosen.sets, name, ""), height=80, placeholder=hint)
    return {name: typed.get(name, []) for name in boxes}


def offer_paper_sets(chosen: Axes, typed: dict[str, list[str]]) -> None:
    def fill(test: str | None) -> None:
        if test:
            chosen.sets = {name: ", ".join(words) for name, words in paper_sets()[test].items()}

    same = next((test for test, sets in paper_sets().items() if sets == typed), None)
    titles = {test: title() for test, title in PAPER_TITLES.items()}
    fields.optional_select(
        tr("Ready-made English word sets"), Slot("paper", same, fill), paper_sets(), format_func=titles.get,
        placeholder=tr("Or type your own below"),
    )  # fmt: skip
    if same:
        widgets.caption(tr("These word sets are from Caliskan, Bryson and Narayanan (2017)."))


def show_weat(sample: Sample, sets: dict[str, list[str]]) -> None:
    if not all(sets.values()):
        question = tr("This test looks for bias: are the words X nearer to the words A, and Y nearer to B?")
        return widgets.empty_state(paragraph(question, tr("Fill in all four sets, with commas between the words.")))
    found = tested(sample, sets)
    figure = figures.weat_figure(found)
    headline(
        findings.weat_summary(found), findings.weat_notes(found), figure.name, lambda: figures.saved_weat_figure(found)
    )
    st.html(markup.figures(findings.weat_figures(found)))
    for panel in figure.panels:
        widgets.draw(panel)
    widgets.caption(figure.caption)
    show_methods(findings.weat_methods(found))


def headline(summary: str, notes: list[str], name: str, saved: Callable[[], Figure]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="axes-top"):
        st.html(markup.tag("div", "wl-summary wl-verdict", summary))
        saving.save_menu(name, saved)
    show_notes(notes)


def show_notes(notes: list[str]) -> None:
    if notes:
        st.html(markup.note(paragraph(*notes)))


def show_methods(text: str) -> None:
    with st.expander(tr("Methods paragraph")):
        st.code(text, language=None, wrap_lines=True)
