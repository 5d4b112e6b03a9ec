"""What the scripts share. Users' names, paths and words enter a script only through `repr`, so they stay text."""

import io
import tokenize
from typing import Any

from backends.names import title_of
from corpora.catalogues import catalogue_of
from corpora.language import LANGUAGE, tr
from corpora.layout import wrap
from corpora.wording import paragraph, with_commas
from wordlab.formats.tokens import by_document
from wordlab.groups.methods import OBJECTIVES
from wordlab.storage.manifest import Status
from wordlab.storage.run import Run

WIDTH = 100  # columns; a printed page holds about so many


def heading(run: Run, library: str, claim: str) -> str:
    """The docstring, which holds no text of the user's, and below it a comment that names the run."""
    if run.status != Status.DONE:
        claim = paragraph(claim, tr("The run itself has not finished, so there are no vectors to compare with."))
    title = tr(
        "{method}, with {library}. The script saves the vectors in vectors.txt.", method=method_of(run), library=library
    )
    named = f"{run.id} ({run.name!r})" if run.name else run.id
    origin = tr("Made from run {run}, on the text {corpus}.", run=named, corpus=repr(run.corpus.name))
    return "\n".join([f'"""{title}', "", *wrap(claim, WIDTH), '"""', "", f"# {origin}"])


def method_of(run: Run) -> str:
    if not run.kind.has_corpus:
        return tr("Imported vectors")
    if not run.kind.has_training:
        return title_of(run.backend)
    parts = [title_of(run.training.architecture), OBJECTIVES[run.training.objective]()]
    return with_commas([*parts, tr("subwords")] if run.training.subwords else parts)


def in_kind(run: Run, *differences: str) -> str:
    """The claim of a script that has the run's tokens and settings, but not Wordlab's code."""
    claim = tr("This script uses the run's tokens and method, but will not give exactly the same vectors.")
    reasons = list(differences)
    if run.kind.has_training and run.training.holdout and not run.is_resample:
        reasons.append(tr("It also trains on the sentences that the run held out."))
    return paragraph(claim, *reasons)


def tokens_name(run: Run) -> str:
    """Named for its content, so that a script never reads the tokens of another text."""
    if run.is_resample:
        return f"resample-{run.id}.txt"
    if by_document(run):
        return f"documents-{run.corpus.key}.txt"
    return f"tokens-{run.corpus.fingerprint}.txt"


def tokens_file(run: Run) -> str:
    """Needs `Path`, and gives `TOKENS`."""
    about = tr("This file has one sentence on each line, with spaces between the tokens.")
    if by_document(run):
        about = tr("This file has one document on each line, with spaces between the tokens.")
    return f"""\
# {about}
# If you hand it out together with this script, the reader does not need Wordlab.
TOKENS = Path({tokens_name(run)!r})
if not TOKENS.exists():
    import wordlab

    wordlab.export_tokens({run.id!r}, TOKENS)
"""  # not a message


def call(opening: str, /, *arguments: str, **keywords: Any) -> str:
    """A call on one line if it fits, and otherwise with an argument a line. `arguments` are code already."""
    parts = [*arguments, *(f"{name}={value!r}" for name, value in keywords.items())]
    if len(line := f"{opening}({', '.join(parts)})") <= WIDTH:
        return line
    return "\n".join([f"{opening}(", *(f"    {part}," for part in parts), ")"])


def with_translated_comments(script: str) -> str:
    """The comments stay beside their code in the source. The catalogue has each one, as it has any other message."""
    lines, catalogue = script.split("\n"), catalogue_of(LANGUAGE.get())
    for token in tokenize.generate_tokens(io.StringIO(script).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            lines[line - 1] = f"{lines[line - 1][:column]}# {catalogue.gettext(token.string.removeprefix('# '))}"
    return "\n".join(lines)


def joined(*paragraphs: str) -> str:
    """With one blank line between paragraphs, and two around a function."""
    script = ""
    for code in filter(None, paragraphs):
        script += f"\n{code.strip()}\n\n\n" if code.startswith("def ") else f"{code.strip()}\n\n"
    return with_translated_comments(script.replace("\n\n\n\n", "\n\n\n").strip() + "\n")
