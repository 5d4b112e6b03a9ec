"""The sidebar's corpus picker. Compare and Corpus share it, and what was chosen in it."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from corpora.builtin.presets import PRESETS, demo_text
from corpora.encoded.corpus import Corpus
from corpora.errors import ChoiceNeeded, WordlabError
from corpora.language import tr
from corpora.options import TextOptions
from corpora.sources import preset_of
from dashboard.shared import selection, widgets
from dashboard.shared.job_panel import job_panel
from dashboard.shared.state import browser, choices, fields, tab
from dashboard.shared.state.browser import Reading
from dashboard.shared.state.fields import slot
from dashboard.shared.text_options import OptionFields
from dashboard.shared.text_source import PASTE, PATH, SHOWN, UPLOAD, Labels, Text, bring, source_title
from wordlab import api
from wordlab.draw import markup
from wordlab.storage.run import Run


@dataclass(frozen=True)
class Picked:
    corpus: Corpus
    options: OptionFields | None  # a stored text has none, because it is not read again


def pick_corpus(table_area: Any = None) -> Picked | None:
    """None until there is a corpus. A table's columns are offered in `table_area`, or else below the source."""
    choice, shown = choices().text, [run for run in selection.on_show() if run.kind.has_corpus]
    if shown and not choice.source:
        choice.source = shown[-1].corpus.preset or SHOWN
    kinds = [UPLOAD, PASTE, PATH, SHOWN, *PRESETS]  # only the first seven are in sight
    kind = fields.select(
        tr("Corpus"),
        slot(choice, "source"),
        kinds,
        otherwise=demo_text(),
        format_func=source_title,
        help=tr("The text to train on. Bring your own, or choose a built-in one."),
    )
    if kind == SHOWN:
        return text_of(shown)
    text = bring(kind, choice, Labels(tr("Files"), tr("Text"), tr("Path"), "pasted.txt"), choices().text_options)
    summary = st.container()
    table_area = table_area or st.container()
    option_fields = OptionFields(choices().text_options, text.ids)
    options = option_fields.ask(kind, has_encoding=kind in (UPLOAD, PATH))
    if text.source is None:
        stop_reading(kind)
        return None

    corpus, table_choices, ids = None, tab().table_choices, frozenset(text.ids)
    try:
        with summary:
            corpus = encoded(kind, text, options)
    except ChoiceNeeded as error:
        table_choices[ids] = error.choices
        table_area.html(markup.problem(error.message))
    except WordlabError as error:  # the column that was picked may be the cause
        table_area.html(markup.problem(error.message))
    if corpus:
        table_choices[ids] = corpus.choices
        about = preset_of(kind).about
        with summary:
            if about:
                widgets.caption(about(), tr("It has {size}.", size=size_of(corpus)))
            else:
                widgets.caption(tr("{corpus} has {size}.", corpus=corpus.name, size=size_of(corpus)))
    with table_area:
        option_fields.pickers(table_choices.get(ids, {}))
    return Picked(corpus, option_fields) if corpus else None


def text_of(shown: list[Run]) -> Picked | None:
    """The last one's corpus, from the store. It needs neither the file nor the upload that it was read from."""
    if not shown:
        widgets.caption(tr("None of the chosen runs has a text."))
        return None
    corpus = shown[-1].open_corpus()
    widgets.caption(tr("{corpus}, as it was read for that run: {size}.", corpus=corpus.name, size=size_of(corpus)))
    return Picked(corpus, None)


def size_of(corpus: Corpus) -> str:
    return tr("{tokens:,} tokens and a vocabulary of {words:,} words", tokens=corpus.tokens, words=len(corpus.words))


def encoded(kind: str, text: Text, options: TextOptions) -> Corpus | None:
    """The corpus; or None while it is being read or after a cancel, which it shows.

    Keep the corpus out of the state: its files are mapped, and would stay on the disk after they are deleted.
    """
    assert text.source is not None
    readings = browser().readings
    reading = readings.find(lambda each: (each.signature, each.options) == (text.signature, options))
    if reading is None:
        stop_reading(kind)
        with st.spinner(tr("Reading the text")):
            reading = Reading(kind, text.signature, options, api.start_encoding(text.source, options))
    stop_reading(kind, instead=reading)

    if (stored := job_panel(reading.job, tr("Reading the text"), "reading", lambda: readings.forget(reading))) is None:
        return None
    corpus = stored.open()
    if corpus is None:  # it has been cleared away since
        readings.forget(reading)
        return encoded(kind, text, options)
    return corpus


def stop_reading(kind: str, instead: Reading | None = None) -> None:
    if unwanted := browser().readings.wait_for(tab(), instead):
        if unwanted.source == kind:  # or every edit of the text or of an option would leave a copy on the disk
            api.discard_encoding(unwanted.job)
        else:
            unwanted.job.cancel()
