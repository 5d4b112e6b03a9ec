"""Lists of neighbours side by side, as HTML with their captions."""

from contextlib import suppress

from markupsafe import Markup

from corpora.errors import WordlabError
from corpora.language import tr
from corpora.wording import paragraph
from wordlab.draw.charts import Row
from wordlab.draw.markup import name, note, quiet, quotation, tag, tinted
from wordlab.groups.groups import Group
from wordlab.groups.neighbour_lists import Entry, NeighbourList
from wordlab.groups.texts import on_different_texts

FIGURE_ROOM = "2.6rem"  # at the end of a neighbour's bar, for its similarity


def neighbour_columns(lists: list[NeighbourList]) -> list[Markup]:
    """A column for each group, in which the words that every list has are marked."""
    agreed, columns = in_every_list(lists), []
    for each in lists:
        body = [note(each.problem)] if each.problem else [line(entry, each.group, agreed) for entry in each.entries]
        if each.query and (notes := paragraph(each.note, each.group.first.vectors.composed_note(each.query.words))):
            body.append(quiet(notes))
        columns.append(tag("div", "wl-neighbours", name(each.group), *body, style=tinted(each.group)))
    return columns


def line(entry: Entry, group: Group, agreed: set[str]) -> Markup:
    detail, runs = [f"{entry.similarity:.2f}"], len(group.runs)
    if entry.seeds < runs and group.is_resampled:
        detail = [tr("{votes} of {runs} resamples", votes=entry.seeds, runs=runs), " · ", *detail]
    elif entry.seeds < runs:
        detail = [tr("{votes} of {runs} seeds", votes=entry.seeds, runs=runs), " · ", *detail]
    bar = tag("i", "", style=f"width:calc((100% - {FIGURE_ROOM}) * {max(0, entry.similarity):.2f})")
    word = tag("span", "wl-word wl-shared" if entry.word in agreed else "wl-word", entry.word)
    return tag("div", "wl-neighbour", bar, word, tag("span", "wl-quiet", *detail))


def in_every_list(lists: list[NeighbourList]) -> set[str]:
    """Empty unless there are several lists to agree."""
    filled = [set(each.words) for each in lists if each.entries]
    return set.intersection(*filled) if len(filled) > 1 else set()


def neighbour_caption(lists: list[NeighbourList]) -> str:
    asked = [each.query for each in lists if each.query]
    notes = [tr("The words nearest to “{query}”, by cosine similarity.", query=asked[0])] if asked else []
    if any(each.entries and len(each.group.runs) > 1 for each in lists):
        notes.append(tr("Each similarity is a mean over the column's runs. Words that only some runs list come last."))
    if in_every_list(lists):
        notes.append(tr("A dot marks each word that is in every column."))
    return paragraph(*notes)


def neighbour_rows(lists: list[NeighbourList]) -> list[Row]:
    rows = []
    for each in lists:
        asked = {"run": each.group.label, "corpus": each.group.first.corpus.name}
        for entry in each.entries:
            found: Row = {"looked up": str(each.query), "neighbour": entry.word}  # not a message
            found |= {"cosine similarity": entry.similarity, "seeds that list it": entry.seeds}  # not a message
            rows.append(asked | found | {"seeds": len(each.group.runs)})
    return rows


def quotations(lists: list[NeighbourList]) -> list[Markup]:
    """Where the word occurs, in the first text that has it."""
    for each in lists:
        run = each.group.first
        if run.kind.has_corpus and each.query and not each.query.is_arithmetic:
            with suppress(WordlabError):  # the vectors are of use without their corpus
                found = run.open_corpus().original.quotations(each.query.words[0])  # not kept open, for Delete
                if not found:  # the word is composed, or comes from the run's start
                    continue
                lines = [quotation(passage.before, passage.word, passage.after) for passage in found]
                if on_different_texts([other.group.first for other in lists]):
                    return [quiet(tr("In {text}:", text=run.corpus.name)), *lines]
                return lines
    return []
