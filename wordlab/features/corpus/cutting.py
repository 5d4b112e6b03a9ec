"""How a text was cut into words: what was learned from it, which analyser cut it, and what was left in pieces."""

from contextlib import suppress

from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.language import Message, plural, tr
from wordlab.maths.arithmetic import COMMA
from wordlab.storage.run import Run


def on_analysers(corpus: Corpus) -> list[Message]:
    """For a text with Japanese or Korean in it."""
    if corpus.options["raw"] or corpus.options["tokens"] != "words":
        return []
    sentences = []
    for layout in corpus.original.layouts:
        if layout.analyser and layout.analysed_by:
            sentences.append(tr("{name} cut the text into words, in their dictionary forms.", name=layout.analysed_by))
        elif layout.analyser:
            sentences.append(
                tr("Japanese or Korean was cut without an analyser, so the forms of one word count as different words.")
            )
            if not layout.analyser.is_installed():
                command = f'pip install ".[{layout.analyser.extra}]"'  # not a message
                sentences.append(tr("To install one, run this in Wordlab's folder: {command}", command=command))
    return list(dict.fromkeys(sentences))


def on_learned_words(learned: dict[str, int]) -> Message:
    return plural(
        "Wordlab found {count} word in this text that is not in jieba's dictionary, and keeps it whole.",
        "Wordlab found {count:,} words in this text that are not in jieba's dictionary, and keeps them whole. "
        "The most frequent come first.",
        count=len(learned),
    )


def was_split(run: Run, typed: str) -> bool:
    """Whether the run's text has this word often enough for a vector, but cut into pieces."""
    options = run.corpus.options
    if not options or options.tokens != "words" or COMMA.search(typed) or run.vectors.spellings(typed):
        return False
    with suppress(WordlabError):  # vectors are of use without a corpus
        return len(run.vectors.split(typed)) > 1 and run.open_corpus().original.has(typed, options.min_count or 1)
    return False
