"""How a corpus was read: HTML for the Corpus page, and the sentences that it shares with the command line."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from corpora.encoded.corpus import Corpus
from corpora.language import Message, Template, plural, tr
from corpora.options import TextOptions, options_of
from corpora.tables.messages import Columns
from corpora.wording import first_few, joined
from corpora.words.spans import WrittenSentence
from wordlab.draw.markup import table, tag
from wordlab.features.corpus.cutting import on_analysers

STYLE = Path(__file__).with_name("reading.css").read_text("utf-8")
DECISIONS = {
    "form": Template("Read as"), "encoding": Template("Encoding"), "damage": Template("Damaged characters"),
    "sheets": Template("Sheets"), "column": Template("Text column"), "group": Template("Rows grouped by"),
    "sentences": Template("Sentence breaks"),
}  # fmt: skip
OPTIONS = options_of(TextOptions)
LABELLED = Template("{label}: {value}")
DROPPED = Template("{what}: {count} word ({example})", "{what}: {count:,} words, as in {example}")
FIRST_FILES, FIRST_TOKENS, FIRST_ENTRIES = 10, 40, 8
LONGEST_TEXT = 400  # characters of a sentence


def options_in_force(options: TextOptions) -> list[str]:
    """A few words on each option that is not at its default."""
    described = []
    for name, value in options.chosen().items():
        shown = first_few(value, 3) if isinstance(value, tuple) else value
        described.append(OPTIONS[name].label if value is True else LABELLED(label=OPTIONS[name].label, value=shown))
    return described


def answer(corpus: Corpus) -> Message:
    """What will be trained on?"""
    name, words = corpus.name, len(corpus.words)
    if not corpus.rare:
        return plural(
            "Training on {name} will give a vector to its one word.",
            "Training on {name} will give a vector to each of its {count:,} different words.", name=name, count=words,
        )  # fmt: skip
    return plural(
        "Training on {name} will give a vector to the one word that occurs at least {least} times.",
        "Training on {name} will give a vector to each of the {count:,} words that occur at least {least} times.",
        least=corpus.options["min_count"], name=name, count=words,
    )  # fmt: skip


def remarks(corpus: Corpus) -> list[Message]:
    """On the files that are not listed, the entries of word lists that were of no use, and the analyser."""
    sentences = []
    if (more := len(corpus.files) - FIRST_FILES) > 0:
        sentences.append(plural("{count} more file was read.", "{count:,} more files were read.", count=more))
    for name, entries in corpus.unmatched.items():
        values = {"label": OPTIONS[name].label, "count": len(entries), "entries": first_few(entries, FIRST_ENTRIES)}
        sentences.append(tr("{label}: {count:,} of them matched nothing in the text ({entries}).", **values))
    return sentences + on_analysers(corpus)


def files_shown(corpus: Corpus) -> list[dict[str, str]]:
    """The first few, and before them any that is damaged or has a sheet left out."""

    def is_remarkable(notes: dict[str, str]) -> bool:
        return "damage" in notes or getattr(notes.get("sheets"), "template", None) == Columns.SOME_SHEETS

    return sorted(corpus.files, key=is_remarkable, reverse=True)[:FIRST_FILES]


def decisions(corpus: Corpus) -> Markup:
    files = files_shown(corpus)
    keys = [key for key in DECISIONS if any(key in notes for notes in files)]
    rows = ([notes["name"], *(notes.get(key, "") for key in keys)] for notes in files)
    return table([tr("File"), *(DECISIONS[key]() for key in keys)], rows)


def as_lines(corpus: Corpus) -> list[str]:
    """What `decisions` and `changes` show, for a terminal."""
    lines: list[str] = []
    for notes in files_shown(corpus):
        decided = [LABELLED(label=title(), value=notes[key]) for key, title in DECISIONS.items() if key in notes]
        lines.append(joined([notes["name"], *decided], Template("{first}; {second}")))
    for what, count in corpus.changes.items():
        if example := corpus.dropped.get(what):
            lines.append(DROPPED(what=what, count=count, example=example))
        else:
            lines.append(LABELLED(label=what, value=f"{count:,}"))
    return lines


def changes(corpus: Corpus) -> Markup:
    if not corpus.changes:
        raw = corpus.options["raw"]
        return tag("div", "wl-quiet", tr("Cleaning is off.") if raw else tr("The text needed no cleaning."))
    others = {what: count for what, count in corpus.changes.items() if what not in corpus.dropped}
    return dropped_words(corpus) + chips(others.items())


def chips(counts: Iterable[tuple[str, int]]) -> Markup:
    each = (tag("span", "wl-change", what, " ", tag("b", "", f"{count:,}")) for what, count in counts)
    return tag("div", "wl-changes", *each)


def dropped_words(corpus: Corpus) -> Markup:
    rows = [
        [why, f"{corpus.changes[why]:,}", tag("span", "", text, dir="auto")] for why, text in corpus.dropped.items()
    ]
    return (
        tag("div", "wl-dropped", table([tr("What was left out"), tr("Number of words"), tr("For example")], rows))
        if rows
        else Markup()
    )


def preview(sentences: Iterable[WrittenSentence]) -> Markup:
    """Each sentence as written, beside its tokens. Those below the minimum count are grey."""
    rows = []
    for text, tokens in sentences:
        shown = tokens[:FIRST_TOKENS]
        words: list[str] = []
        for token in shown:  # with spaces, so that they can be copied and read aloud
            words += [tag("span", "wl-token rare" if token.position is None else "wl-token", token.word), " "]
        end = min(shown[-1].stop if len(shown) < len(tokens) else len(text), LONGEST_TEXT)
        written = text[:end] + "…" if end < len(text) else text
        rows.append(
            [tag("span", "", written, dir="auto"), tag("div", "", *words, "…" if len(shown) < len(tokens) else "")]
        )
    return tag("div", "wl-preview", table([tr("As written"), tr("Cut into tokens")], rows))
