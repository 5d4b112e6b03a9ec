"""What was found, in the few sentences with which Compare and its report open.

A difference counts only if Differences would call it real. Speed never counts, since a run is timed just once.
"""

from collections.abc import Callable

from markupsafe import Markup

from corpora.errors import WordlabError
from corpora.language import plural, tr
from corpora.wording import listed, listed_labels, paragraph, quoted
from wordlab.draw.markup import tag
from wordlab.features.compare.agreement import Verdict
from wordlab.features.compare.comparison import Comparison
from wordlab.features.compare.messages import Differences
from wordlab.features.compare.pair import Pair, runs_to_add
from wordlab.groups.chosen import Chosen
from wordlab.groups.groups import Group, seed_matters
from wordlab.groups.neighbour_lists import NeighbourList
from wordlab.storage.run import ACTIVE

MOST_RUNS = 20  # more would keep the page waiting
MOST_NAMED = 3  # runs or words, in one sentence
MOSTLY_AGREE = 0.8  # of their neighbours

Compare = Callable[[Chosen], Comparison]  # a page remembers its results


def summary(chosen: Chosen, compare: Compare) -> Markup:
    headline, *details = sentences(chosen, compare)
    return tag("div", "wl-finding", tag("b", "", headline), tag("div", "", paragraph(*details)))


def sentences(chosen: Chosen, compare: Compare) -> list[str]:
    """The first is the headline."""
    if any(run.status in ACTIVE for group in chosen.whole_groups for run in group.runs):
        return [tr("Training has not finished yet."), tr("The result will appear here when all the runs have ended.")]
    if not chosen.groups:
        return [tr("No run has finished, so there are no word vectors to show.")]
    if len(chosen.runs) > MOST_RUNS:
        finished = tr("{runs:,} runs have finished.", runs=len(chosen.runs))
        return [finished, tr("To see whether they differ by more than noise, open Differences.")]
    if len(chosen.groups) == 1:
        return [what_it_has(chosen.groups[0]), how_steady(chosen, compare)]
    try:
        comparison = compare(chosen)
    except WordlabError as error:
        return [tr("These runs cannot be compared."), error.message]
    pairs = [pair for pair in comparison.least_alike_first if not pair.different_texts]
    if len(chosen.groups) == 2:
        return [headline_of(comparison, pairs), comparison.sentence(comparison.pairs[0])]
    return [headline_of(comparison, pairs), *overlaps(comparison, pairs), *not_judged(comparison, pairs)]


def what_it_has(group: Group) -> str:
    run, label = group.first, quoted(group.label)
    if run.kind.has_training:
        text, words = run.corpus.name, run.corpus.vocabulary
        return tr("{label} learned vectors for {words:,} words of {text}.", label=label, words=words, text=text)
    return tr("{label} has vectors for {words:,} words.", label=label, words=len(run.vectors))


def how_steady(chosen: Chosen, compare: Compare) -> str:
    """For a lone group: how much of it would be the same in another run."""
    if not seed_matters(chosen.runs[0]):
        return ""
    if len(chosen.runs) == 1 or not chosen.is_one_group:
        return tr("Words that are used in similar ways should be near each other. Details change with the seed.")
    try:
        (halves,) = compare(chosen).pairs
    except WordlabError:  # it has too few words for neighbours
        return ""
    shared = tr("Two of its runs share about {overlap:.0%} of their nearest neighbours.", overlap=halves.overlap)
    return paragraph(shared, Differences.UNSTEADY() if halves.is_near_chance(halves.overlap) else "")


def really_different(comparison: Comparison, pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if pair.is_clearly_different and comparison.holds_among_pairs(pair) is not False]


def headline_of(comparison: Comparison, pairs: list[Pair]) -> str:
    """`pairs` are those on one text, the least alike first."""
    if not pairs:
        return tr("These runs learned from different texts.")
    if different := len(really_different(comparison, pairs)):
        if len(comparison.sides) == 2:
            return tr("These runs differ by more than noise.")
        return plural(
            "{count} of {pairs} pairs differs by more than noise.",
            "{count} of {pairs} pairs differ by more than noise.",
            count=different, pairs=len(comparison.pairs) + len(comparison.not_compared),
        )  # fmt: skip
    if len(pairs) < len(comparison.pairs) or comparison.not_compared:
        return tr("Only some of these runs can be compared with each other.")
    if pairs[0].overlap >= MOSTLY_AGREE:
        labels = [side.label for side in comparison.sides]
        if len(labels) > MOST_NAMED:
            return tr("These runs mostly agree on which words are similar.")
        return tr("{runs} mostly agree on which words are similar.", runs=listed_labels(labels))
    if all(pair.verdict == Verdict.TOO_LITTLE_LEARNED or pair.barely_learned for pair in pairs):
        return tr("These runs learned too little to be compared.")
    if all(pair.verdict == Verdict.WITHIN_NOISE for pair in pairs):
        return tr("No difference between these runs stands out from noise.")
    return tr("It is not yet known whether these runs differ by more than noise.")


def overlaps(comparison: Comparison, pairs: list[Pair]) -> list[str]:
    if not pairs:
        return []
    low, high = f"{pairs[0].overlap:.0%}", f"{pairs[-1].overlap:.0%}"
    share = low if low == high else tr("{first} to {last}", first=low, last=high)
    said: list[str] = [tr("Any two of them share {share} of their nearest neighbours.", share=share)]
    if len(pairs) < len(comparison.pairs) or comparison.not_compared:
        said = [tr("Those that can be compared share {share} of their nearest neighbours.", share=share)]
    if different := really_different(comparison, pairs):
        both = listed_labels([different[0].a.label, different[0].b.label])
        said.append(tr("Of the pairs that differ, {both} are the least alike.", both=both))
    return said


def not_judged(comparison: Comparison, pairs: list[Pair]) -> list[str]:
    """Why some pairs have no verdict."""
    said: list[str] = []
    if any(pair.is_flattered for pair in pairs):
        said.append(tr("Runs that start from the same weights look more alike."))
    if lacking := [pair for pair in pairs if comparison.seeds_wanted(pair)]:
        said.append(runs_to_add(lacking))
    if any(pair.verdict == Verdict.TOO_LITTLE_LEARNED or pair.barely_learned for pair in pairs):
        said.append(tr("Some runs barely agree even with their own repeats. Train longer or on more text."))
    if len(pairs) < len(comparison.pairs):
        said.append(tr("Seeds cannot show whether two texts really differ. To compare texts, use the Shifts page."))
    if comparison.not_compared:
        said.append(tr("Some runs share too few words to be compared."))
    return said


def on_neighbours(lists: list[NeighbourList]) -> str:
    """The nearest words on which all runs agree, or why there are none."""
    answered = [each for each in lists if each.entries]
    if not answered:
        return paragraph(*dict.fromkeys(each.problem for each in lists))
    in_all_runs = [[entry.word for entry in each.entries if entry.seeds == len(each.group.runs)] for each in answered]
    agreed = [word for word in in_all_runs[0] if all(word in words for words in in_all_runs)][:MOST_NAMED]
    query, words = answered[0].query, listed([tr("“{word}”", word=word) for word in agreed])
    if not agreed:
        return tr("The runs do not agree on any of the words nearest to “{query}”.", query=query)
    if len(answered) == 1 and len(answered[0].group.runs) == 1:
        return tr("The words nearest to “{query}” include {words}.", query=query, words=words)
    if len(answered) < len(lists):
        return tr("In every run that has it, the words nearest to “{query}” include {words}.", query=query, words=words)
    return tr("In every run, the words nearest to “{query}” include {words}.", query=query, words=words)
