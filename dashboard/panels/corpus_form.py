"""The sidebar's corpus picker. Compare and Corpus share it, and what was chosen in it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from corpora.builtin.downloads import DOWNLOADS
from corpora.builtin.presets import PRESETS
from corpora.corpus import Corpus
from corpora.errors import ChoiceNeeded, WordlabError
from corpora.files import File, gather
from dashboard import selection, widgets
from dashboard.memory import kept
from dashboard.panels import text_options
from dashboard.panels.encoding_panel import encoded
from dashboard.panels.uploads import uploaded
from wordlab.display import markup
from wordlab.storage.run import Run

UPLOAD, PASTE, PATH = "Upload files", "Paste text", "File or folder on this computer"
SHOWN = "Text of the runs shown"


class Text(NamedTuple):
    source: str | Path | File | list[File] | None  # None while there is nothing to read yet
    signature: object  # something cheap that changes when the source does
    scope: str  # what its text options belong to


@dataclass(frozen=True)
class Picked:
    corpus: Corpus
    scope: str


def pick_corpus(table_area: Any = None) -> Picked | None:
    """None until there is a corpus. A table's columns are offered in `table_area`, or else below the source."""
    shown = [run for run in selection.on_show() if run.kind.has_corpus]
    if "corpus" not in st.session_state:
        st.session_state["corpus"] = (shown[-1].corpus.preset or SHOWN) if shown else next(iter(PRESETS))
    names = [UPLOAD, PASTE, PATH, SHOWN, *PRESETS]  # only the first seven are in sight
    name = st.selectbox("Corpus", names, help="The text to learn from: built in, or your own.", **kept("corpus"))
    if name == SHOWN:
        return text_of(shown)
    text = pick_text(name)
    summary = st.container()
    table_area = table_area or st.container()
    options = text_options.ask(text.scope, has_encoding=name in (UPLOAD, PATH))
    if text.source is None:
        return None

    corpus, choices_key = None, f"choices of {text.scope}"
    try:
        with summary:
            corpus = encoded(text.source, text.signature, options)
    except ChoiceNeeded as error:
        st.session_state[choices_key] = error.choices
        table_area.html(markup.problem(str(error)))
    except WordlabError as error:  # the column that was picked may be the cause
        table_area.html(markup.problem(str(error)))
    if corpus:
        st.session_state[choices_key] = corpus.choices
        about = f"{PRESETS[name].about}." if name in PRESETS else f"{corpus.name}:"
        with summary:
            widgets.caption(about, size_of(corpus))
    with table_area:
        text_options.pickers(text.scope, st.session_state.get(choices_key, {}))
    return Picked(corpus, text.scope) if corpus else None


def text_of(shown: list[Run]) -> Picked | None:
    """The last one's corpus, from the store. It needs neither the file nor the upload that it was read from."""
    if not shown:
        widgets.caption("No run with a text is chosen.")
        return None
    corpus = shown[-1].open_corpus()
    widgets.caption(f"{corpus.name}, as it was read then: {size_of(corpus)}")
    return Picked(corpus, SHOWN)


def size_of(corpus: Corpus) -> str:
    return f"{corpus.tokens:,} tokens, {len(corpus.words):,} words."


def pick_text(name: str) -> Text:
    if name == UPLOAD:
        files = uploaded("Files", forget_uploads, label_visibility="collapsed")
        if not files:
            widgets.caption("Text, tables, JSON, web pages, Word, EPUB or PDF, in any language; zipped or not.")
        return Text(list(files.values()) or None, list(files), name)
    if name == PASTE:
        hint = "Paste a few sentences, or a whole book"
        pasted = st.text_area("Text", placeholder=hint, label_visibility="collapsed", **kept("pasted"))
        return Text(File.of_text("pasted.txt", pasted) if pasted.strip() else None, pasted, name)
    if name == PATH:
        path = widgets.path_field("Path", help="For text that is too large to upload.", **kept("path"))
        if path is None:
            return Text(None, None, name)
        found = [file.content for file in gather([path]) if isinstance(file.content, Path)]
        return Text(path, [(each, each.stat().st_size, each.stat().st_mtime) for each in found], str(path.resolve()))
    if name in DOWNLOADS and not widgets.downloaded(name):
        if not st.button(f"Download {DOWNLOADS[name].describe()}", icon=":material/download:", width="stretch"):
            return Text(None, None, name)
        widgets.download(name)
        st.rerun()
    return Text(name, name, name)


def forget_uploads() -> None:
    """What is uploaded next is another text."""
    text_options.clear(UPLOAD)
    st.session_state.pop(f"choices of {UPLOAD}", None)
