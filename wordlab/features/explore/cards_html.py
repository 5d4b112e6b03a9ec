"""The words on the cards beside a run's map."""

from pathlib import Path

from markupsafe import Markup

from corpora.language import plural, tr
from corpora.wording import first_few, paragraph
from wordlab.draw import markup
from wordlab.draw.markup import quiet, tag
from wordlab.features.explore.map_focus import MapView
from wordlab.features.explore.map_tables import cluster_colours
from wordlab.features.explore.word_card import WordCard
from wordlab.groups.groups import seed_matters
from wordlab.groups.neighbour_lists import Entry

STYLE = Path(__file__).with_name("explore.css").read_text("utf-8")
PLACED_NAMED = 4


def heading(view: MapView, card: WordCard) -> Markup:
    """All that stands above the neighbours, down to the names of their columns."""
    if card.query.is_arithmetic and card.neighbours:
        parts = [quiet(tr("The nearest word to {query}:", query=card.query)), tag("div", "wl-headword", card.word)]
    else:
        parts = [tag("div", "wl-headword", card.query)]
    count = card.count(card.word)
    frequency = plural("It occurs {count} time.", "It occurs {count:,} times.", count=count) if count else None
    parts.append(quiet(cluster_dot(view, view.marks[0].cluster), paragraph(which_cluster(view), frequency)))
    if card.too_rare:
        parts.append(markup.problem(rarity_warning(card)))
    if composed := card.run.vectors.composed_note(card.query.words):
        parts.append(markup.note(composed))
    if card.neighbours:
        columns = [tr("nearest words"), *figures(card, card.neighbours[0])]
        parts.append(tag("div", "wl-columns wl-quiet", *(tag("span", "", name) for name in columns)))
    return tag("div", "wl-word-card", *parts)


def which_cluster(view: MapView) -> str:
    mark = view.marks[0]
    cluster = view.map.clusters[mark.cluster]
    if not cluster.is_clear:
        return tr("This word is in no clear cluster.")
    if mark.word in view.placed:
        return tr("This word is near the cluster “{cluster}”.", cluster=cluster.name)
    return tr("This word is in the cluster “{cluster}”.", cluster=cluster.name)


def rarity_warning(card: WordCard) -> str:
    facts = [
        plural(
            "“{word}” occurs only once.", "“{word}” occurs only {count} times.", word=word, count=card.count(word) or 0
        )
        for word in card.too_rare
    ]
    return paragraph(*facts, tr("That is too rare to trust, so these neighbours may be chance."))


def figures(card: WordCard, entry: Entry) -> dict[str, str]:
    """A neighbour's, by column."""
    found: dict[str, str] = {tr("cosine"): f"{entry.similarity:.2f}"}
    if (count := card.count(entry.word)) is not None:
        found[tr("count")] = markup.compact(count)
    if card.repeats:
        found[tr("resamples") if card.repeats[0].is_resample else tr("seeds")] = f"{entry.seeds}/{len(card.repeats)}"
    return found


def footing(view: MapView, card: WordCard) -> Markup:
    on_arrows = tr("The map distorts directions, so the arrows may not be parallel.") if view.arrows else None
    parts = [quiet(paragraph(card.note, agreement(card), on_hollow_dots(view), on_arrows))]
    quotations, as_written = card.passages
    if quotations:
        title = tr("Examples from the text") if as_written else tr("Examples from the text (only its tokens were kept)")
        parts.append(tag("div", "wl-card-title", title))
        parts += [markup.quotation(each.before, each.word, each.after) for each in quotations]
    return tag("div", "wl-word-card", *parts)


def agreement(card: WordCard) -> str:
    if not seed_matters(card.run) or not card.neighbours:
        return ""
    if not card.repeats:
        return tr("These neighbours come from one run. Another seed may give different ones.")
    runs = len(card.repeats)
    agreed = sum(entry.seeds == runs for entry in card.neighbours)
    if card.repeats[0].is_resample:
        return tr("All {runs} resamples agree on {agreed} of these neighbours.", runs=runs, agreed=agreed)
    return tr("All {runs} seeds agree on {agreed} of these neighbours.", runs=runs, agreed=agreed)


def on_hollow_dots(view: MapView) -> str:
    if not view.placed:
        return ""
    words = first_few(view.placed, PLACED_NAMED)
    return tr("The map left out these words, so they are hollow dots near their neighbours: {words}.", words=words)


def cluster_dot(view: MapView, number: int) -> Markup:
    return tag("span", "wl-dot", style=f"--run:{cluster_colours(view.map)[number]}")


def cluster_heading(view: MapView, number: int, most_listed: int) -> Markup:
    cluster = view.map.clusters[number]
    size = plural("This cluster has {count} word.", "This cluster has {count:,} words.", count=len(cluster.words))
    if not cluster.is_clear:
        size = tr("These words are in no clear cluster. The most common ones are listed here.")
    elif len(cluster.words) > most_listed:
        size = paragraph(size, tr("The {listed} most typical ones are listed here.", listed=most_listed))
    return tag("div", "wl-word-card", tag("div", "wl-headword", cluster.name), quiet(cluster_dot(view, number), size))


def caution() -> str:
    return tr("Words that are used in similar ways lie close together. Long distances and cluster sizes mean little.")


def how_to_read(view: MapView) -> Markup:
    hints = [
        tr("Click a word or a cluster to learn more. To mark several words, type them with commas between them."),
        tr("Scroll to zoom in and see more words. Drag to move. Double-click to see the whole map."),
        paragraph(caution(), view.map.accuracy),
    ]
    return tag("div", "wl-quiet wl-hints", *(tag("p", "", hint) for hint in hints))
