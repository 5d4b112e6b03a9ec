"""The sidebar of Shifts: one text and how to split it, or two texts; and the settings that both sides get."""

from dataclasses import asdict, replace
from typing import Any, NamedTuple

import streamlit as st

from backends.settings import Settings
from corpora.builtin.downloads import DOWNLOADS
from corpora.builtin.presets import PRESETS
from corpora.encoded.corpus import Corpus
from corpora.language import Template, tr
from corpora.options import options_of
from corpora.words.word_lists import typed_list
from dashboard.shared import selection, widgets
from dashboard.shared.corpus_form import pick_corpus
from dashboard.shared.results import column_kinds
from dashboard.shared.speaking import cached
from dashboard.shared.state import choices, fields
from dashboard.shared.state.fields import entry, slot
from dashboard.shared.state.texts import TextChoice
from dashboard.shared.text_options import OptionFields
from dashboard.shared.text_source import OF_RUN, PASTE, PATH, UPLOAD, Labels, bring, source_title
from wordlab.features.shifts import sides
from wordlab.features.shifts.figures import against
from wordlab.features.shifts.sides import FILES, HALVES, Split, labels_of, sides_from_labels, way_title, ways_to_split
from wordlab.features.shifts.units import FILE_NAMES, NONE, ways_to_group
from wordlab.storage.run import Run

ONE, TWO = "one", "two"
SETTINGS = "dim", "window", "epochs", "seed"
MOST_VALUES = 1000  # offered, those with most text first; a column with more holds ids


class Question(NamedTuple):
    """The arguments of `start_shifts`."""

    texts: list[Any]
    split: Split
    options: dict[str, Any]


def ask(table_choices: dict[str, list[str]], shown: Corpus | None) -> Question | None:
    """None until there is something to compare. `table_choices` has the columns that the last try asked for.

    Two texts are read only when they are compared, so their units come from the result that is `shown`.
    """
    modes = {ONE: tr("Split one text"), TWO: tr("Two texts")}
    mode = fields.switch(
        tr("The two sides"), slot(choices().shifts, "mode"), modes, width="stretch", label_visibility="visible"
    )
    question = one_text() if mode == ONE else both_texts(table_choices, shown)
    return question._replace(options=question.options | settings()) if question else None


def one_text() -> Question | None:
    if not (picked := pick_corpus()):
        return None
    corpus = picked.corpus
    kinds = column_kinds(corpus)
    ways = sorted(ways_to_split(corpus), key=lambda way: (way == HALVES, kinds.get(way) == "other"))  # ids go last
    by = fields.select(
        tr("Split by"), entry(choices().shifts.by, corpus.text_digest, ""), ways,
        format_func={way: way_title(way, corpus) for way in ways}.get,
        help=tr("You can split by a column of a table, by files, or into halves. Dates and numbers are grouped into "
            "periods."),
    )  # fmt: skip
    chosen = []
    if by != HALVES:
        labels = cached_labels(corpus.folder.name, by, corpus)
        chosen = pick_sides(labels, f"{corpus.text_digest} {by}")
        made = sides_from_labels(labels, chosen)
        widgets.caption(tr("This compares {sides}.", sides=against(*made.names)), *made.notes)
    return Question([corpus], with_unit_and_words(Split(by, chosen), ways_to_group(corpus), corpus.text_digest), {})


def with_unit_and_words(split: Split, ways: list[str], text: str) -> Split:
    titles = {"": tr("automatic"), FILE_NAMES: tr("a word in the file names"), FILES: tr("each file")}
    titles[NONE] = tr("none: shuffle passages")
    unit = fields.select(
        tr("Unit to shuffle"), entry(choices().shifts.units, text, ""), ["", *ways],
        format_func=lambda way: titles.get(way, way),
        help=tr("The test shuffles the text between the two sides to see what chance can do. One person's texts are "
            "similar, so it should move each speaker, author or book as a whole."),
    )  # fmt: skip
    words = fields.text(
        tr("Only these words"), entry(choices().shifts.words, text, ""), placeholder=tr("all common words"),
        help=tr("Separate the words with commas. Rare words in your list are tested too, if that is possible."),
    )  # fmt: skip
    return replace(split, unit=unit or None, words=typed_list("words", words))


@cached(Template("Sorting the passages"), max_entries=4)
def cached_labels(key: str, by: str, _corpus: Corpus) -> sides.Labels:
    return labels_of(_corpus, by)


def pick_sides(labels: sides.Labels, scope: str) -> list[str]:
    values = labels.largest_first
    if len(values) <= 2:
        return []
    chosen: list[str] = []
    for side, title in enumerate([tr("First side"), tr("Second side")]):
        otherwise = tr("all the rest") if any(chosen) else tr("automatic")
        if labels.scale:
            hint = tr(
                "Type values or ranges, separated by commas. For example: 1900-1945, before 1900, 1950s. The whole "
                "range is {all}.",
                all=labels.scale.example,
            )
            typed = entry(choices().shifts.typed_sides, f"{side} {scope}", "")
            chosen.append(fields.text(title, typed, help=hint, placeholder=otherwise).strip())
        else:
            picked = entry(choices().shifts.picked_sides, f"{side} {scope}", list[str]())
            chosen.append("\n".join(fields.multiselect(title, picked, values[:MOST_VALUES], placeholder=otherwise)))
    return chosen if any(chosen) else []


def both_texts(table_choices: dict[str, list[str]], shown: Corpus | None) -> Question | None:
    texts, ids = pick_texts()
    option_fields = OptionFields(choices().shifts.text_options, ids)
    options = option_fields.ask(TWO, has_encoding=True)
    option_fields.pickers(table_choices)
    ways = ways_to_group(shown) if shown else [NONE]
    split = with_unit_and_words(Split(), ways, " ".join(sorted(ids)))
    return None if any(text is None for text in texts) else Question(texts, split, asdict(options))


def settings() -> dict[str, Any]:
    chosen = {}
    with st.expander(tr("Settings")):
        widgets.caption(tr("One model is trained on both sides together."))
        for name in widgets.grid(SETTINGS, 2, gap="xsmall"):
            option = options_of(Settings)[name]
            chosen[name] = fields.optional_number(
                option.label, entry(choices().shifts.settings, name, None), min_value=int(option.low),
                max_value=int(option.high), placeholder=tr("automatic"), help=option.help,
            )  # fmt: skip
    return chosen


def pick_texts() -> tuple[list[Any], set[str]]:
    """Each text, or None while it is awaited; and the ids that their text options belong to."""
    built_in = [name for name in PRESETS if name not in DOWNLOADS or widgets.downloaded(name)]
    kinds = [UPLOAD, PASTE, PATH, OF_RUN, *built_in]
    fields_of = {
        tr("First text"): Labels(
            tr("Files of the first text"),
            tr("Paste the first text"),
            tr("Path of the first text"),
            tr("first text.txt"),
        ),
        tr("Second text"): Labels(
            tr("Files of the second text"),
            tr("Paste the second text"),
            tr("Path of the second text"),
            tr("second text.txt"),
        ),
    }
    sources: list[Any] = []
    ids: set[str] = set()
    for (title, labels), choice in zip(fields_of.items(), choices().shifts.two_texts, strict=True):
        kind = fields.select(title, slot(choice, "source"), kinds, format_func=source_title)
        if kind == OF_RUN:
            sources.append(stored_text(title, choice))
            ids.add(choice.corpus_key or title)
        else:
            text = bring(kind, choice, labels, choices().shifts.text_options)
            sources.append(text.source)
            ids |= text.ids
    return sources, ids


def stored_text(title: str, choice: TextChoice) -> Corpus | None:
    runs = {run.corpus.key: run for run in selection.stored() if run.kind.has_corpus}
    names = {
        key: tr("{text} · {tokens:,} tokens", text=run.corpus.name, tokens=run.corpus.tokens)
        for key, run in runs.items()
    }
    key = fields.optional_select(
        tr("{text}, from a run", text=title), slot(choice, "corpus_key"), runs, format_func=names.__getitem__,
        label_visibility="collapsed",
    )  # fmt: skip
    return runs[key].open_corpus() if key else None


def choose_texts(runs: list[Run]) -> None:
    """Set the pickers to these runs' texts."""
    for choice, run in zip(choices().shifts.two_texts, runs, strict=False):
        choice.source, choice.corpus_key = OF_RUN, run.corpus.key
