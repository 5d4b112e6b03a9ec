"""Maps around one word in several runs: which runs can share them, which words they show, and what they leave out."""

from dataclasses import dataclass
from functools import cache

from threadpoolctl import ThreadpoolController

from corpora.progress import Progress
from corpora.wording import first_few, listed_labels
from wordlab.features.compare.maps_layout import Atlas, Map, Matrix, Method, atlas_of
from wordlab.features.compare.messages import SharedMaps
from wordlab.groups.groups import Group
from wordlab.groups.neighbour_lists import NeighbourList
from wordlab.vectors import Vectors

WORDS_NAMED = 12  # of those that a map lacks
WORDS_TRIED = 1000  # the commonest of the smaller vocabulary, to see whether two runs speak one language
LEAST_SHARED = 0.2  # of those. English and Chinese share a few digits; two English texts, over a third


@dataclass(frozen=True)
class MapChoices:
    method: Method = Method.TSNE
    words: tuple[str, ...] = ()  # as typed; without any, the clearest clusters
    matrix: Matrix = Matrix.INPUT
    snapshot: int | None = None  # None for the finished vectors


@dataclass(frozen=True)
class WordView:
    choices: MapChoices
    lists: list[NeighbourList]  # of the groups that are mapped
    maps: list[Map]  # one for each of those, all of the same words
    clusters: list[list[str]]
    notes: list[str]  # on what is not mapped


def default_word(groups: list[Group]) -> str:
    return atlas_of(*(group.first for group in largest_family(groups))).default_word


def word_view_job(progress: Progress, lists: list[NeighbourList], choices: MapChoices) -> WordView:
    return word_view(lists, choices)


@cache
def thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def word_view(lists: list[NeighbourList], choices: MapChoices) -> WordView:
    # On matrices this small threads gain nothing, and while a run trains they spend seconds waiting for each other.
    with thread_pools().limit(limits=1):
        return laid_out(lists, choices)


def laid_out(lists: list[NeighbourList], choices: MapChoices) -> WordView:
    """The word that was looked up and its neighbours, among clusters. A typed list gets only the word added."""
    mapped, notes = mappable(lists, choices)
    atlas = atlas_of(*(each.group.first for each in mapped))
    asked = [word for each in mapped if each.query for word in each.query.words]
    typed, unknown = atlas.spelled(list(choices.words))
    if typed:
        background, clusters, extra = typed, atlas.clusters_of(typed), asked
    else:
        background, clusters, extra = atlas.default_words, atlas.default_clusters, asked + nearest_first(mapped)
    lay_out = atlas.pca if choices.method == Method.PCA else atlas.tsne
    maps = lay_out(background, choices.matrix, choices.snapshot, extra)
    notes += missing_words(atlas, list(dict.fromkeys(extra + background)), unknown, maps[0].words, choices.matrix)
    return WordView(choices, mapped, maps, clusters, notes)


def mappable(lists: list[NeighbourList], choices: MapChoices) -> tuple[list[NeighbourList], list[str]]:
    """The most runs that have the word and can share a map; and a sentence on each kind of the others."""
    answered = [each for each in lists if each.query] or lists
    candidates = lists if choices.words else answered
    family = largest_family([each.group for each in candidates], choices.words)
    labels = [group.label for group in family]
    notes: list[str] = []
    if lacking := [each.group.label for each in lists if each not in candidates]:
        notes.append(SharedMaps.LACK_THE_WORD(labels=listed_labels(lacking)))
    if strangers := [each.group.label for each in candidates if each.group.label not in labels]:
        notes.append(SharedMaps.STRANGERS(labels=listed_labels(strangers)))
    return [each for each in candidates if each.group.label in labels], notes


def largest_family(groups: list[Group], wanted: tuple[str, ...] = ()) -> list[Group]:
    """Of the sets of groups that share enough words, the one with most of the `wanted` words, or else the largest."""
    families: list[list[Group]] = []
    for group in groups:
        for family in families:
            if share_enough(family[0].first.vectors, group.first.vectors):
                family.append(group)
                break
        else:
            families.append([group])

    def merit(family: list[Group]) -> tuple[int, int]:
        return sum(word in family[0].first.vectors for word in wanted), len(family)

    return max(families, key=merit)


def share_enough(a: Vectors, b: Vectors) -> bool:
    smaller, larger = sorted([a, b], key=len)
    tried = smaller.by_priority[:WORDS_TRIED]
    return sum(word in larger for word in tried) >= LEAST_SHARED * len(tried)


def nearest_first(lists: list[NeighbourList]) -> list[str]:
    """Every list's first word, then every list's second, and so on."""
    ranked = sorted((rank, word) for each in lists for rank, word in enumerate(each.words))
    return list(dict.fromkeys(word for _, word in ranked))


def missing_words(atlas: Atlas, wanted: list[str], unknown: list[str], mapped: list[str], matrix: Matrix) -> list[str]:
    """A sentence for each reason why some words are not on the maps."""
    left_out = [word for word in wanted if word not in mapped]
    unrecorded = atlas.placeable(left_out, matrix)
    composed = [word for word in atlas.placeable(left_out) if word not in unrecorded]
    unshared = unknown + [word for word in left_out if word not in unrecorded and word not in composed]
    reasons = (SharedMaps.UNSHARED, unshared), (SharedMaps.COMPOSED, composed), (SharedMaps.UNRECORDED, unrecorded)
    return [sentence(words=first_few(words, WORDS_NAMED)) for sentence, words in reasons if words]
