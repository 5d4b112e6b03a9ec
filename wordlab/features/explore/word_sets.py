"""How alike some chosen words are in one run, and the groups that they fall into."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, groupby

import numpy as np

from corpora.errors import WordlabError
from corpora.language import Message
from corpora.wording import first_few, paragraph
from wordlab.features.explore.messages import Sets
from wordlab.features.explore.word_card import too_rare
from wordlab.groups.groups import named
from wordlab.groups.repeats import repeats_of
from wordlab.storage.run import Run

MOST_IN_A_SET = 150  # words; a heat map of more could not be read
MOST_GROUPS, USUAL_MOST_GROUPS = 12, 8  # that have a colour, and that are chosen unasked
LARGEST_MEAN_GROUP = 20  # words. The best silhouette of a long list often just splits a few words from the rest
WEAK_SILHOUETTE = 0.25  # up to this, Kaufman and Rousseeuw (1990) see no real groups
SAME_GROUP = 0.75  # the Jaccard overlap from which another run has found a group again (Hennig 2007)
NAMED = 5  # words, in a note


def ward_tree(units: np.ndarray) -> np.ndarray:
    """Ward's hierarchical clustering, as SciPy's table of merges: two nodes, their distance, and their size."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    return linkage(pdist(units), "ward", optimal_ordering=True)


def cut(tree: np.ndarray, count: int) -> list[list[int]]:
    """The rows in each of `count` groups. Groups and rows are in the order in which a dendrogram has them."""
    from scipy.cluster.hierarchy import cut_tree, leaves_list

    labels = cut_tree(tree, count).ravel()
    return [list(rows) for _, rows in groupby(leaves_list(tree).tolist(), labels.__getitem__)]


@dataclass(frozen=True, eq=False, repr=False)
class WordSet:
    run: Run
    label: str
    words: list[str]  # as the run spells them
    missing: dict[str, Message]  # by word as it was given: why it has no vector
    repeats: list[Run]  # the run's resamples or seeds, if it has several
    groups_asked: int | None
    beside: list["WordSet"] = field(default_factory=list)  # the same words in other runs

    def __repr__(self) -> str:
        return f"<WordSet: {self.sentence}>"

    @cached_property
    def units(self) -> np.ndarray:
        return self.run.vectors.unit(self.words)

    @cached_property
    def matrix(self) -> np.ndarray:
        return cosines(self.units)

    @cached_property
    def ranges(self) -> np.ndarray:
        """[2, words, words]: the lowest and the highest similarity in the repeats."""
        return np.quantile([cosines(run.vectors.unit(self.words)) for run in self.repeats], [0, 1], axis=0)

    @cached_property
    def tree(self) -> np.ndarray:
        return ward_tree(self.units)

    def silhouette(self, count: int) -> float:
        """How much nearer a word is to its own group than to the next, from -1 to 1, with so many groups."""
        from sklearn.metrics import silhouette_score

        number_of = {row: number for number, group in enumerate(cut(self.tree, count)) for row in group}
        numbers = [number_of[row] for row in range(len(self.words))]
        return float(silhouette_score(1 - self.matrix, numbers, metric="precomputed"))

    @cached_property
    def group_count(self) -> int:
        if self.groups_asked:
            return min(self.groups_asked, len(self.words))
        fewest = max(2, round(len(self.words) / LARGEST_MEAN_GROUP))
        return max(range(fewest, min(USUAL_MOST_GROUPS + 1, len(self.words))), key=self.silhouette, default=1)

    @cached_property
    def groups(self) -> list[list[str]]:
        return [[self.words[row] for row in group] for group in cut(self.tree, self.group_count)]

    @cached_property
    def found_again(self) -> list[int]:
        """For each group, the number of repeats that have it too when they are cut into as many groups."""
        cuts = [cut(ward_tree(run.vectors.unit(self.words)), self.group_count) for run in self.repeats]
        return [
            sum(any(len(own & set(other)) >= SAME_GROUP * len(own | set(other)) for other in each) for each in cuts)
            for own in map(set, cut(self.tree, self.group_count))
        ]

    @property
    def sentence(self) -> Message:
        pairs = sorted(combinations(range(len(self.words)), 2), key=lambda pair: self.matrix[pair])
        (a, b), (c, d) = ([self.words[row] for row in pair] for pair in (pairs[-1], pairs[0]))
        most, least = self.matrix[pairs[-1]], self.matrix[pairs[0]]
        if len(pairs) > 1:
            sentences = [Sets.EXTREMES(words=len(self.words), a=a, b=b, most=most, c=c, d=d, least=least)]
        else:
            sentences = [Sets.ONE_PAIR(a=a, b=b, similarity=most)]
        if self.repeats:
            low, high = self.ranges[:, *pairs[-1]]
            template = Sets.RANGE_IN_RESAMPLES if self.repeats[0].is_resample else Sets.RANGE_IN_SEEDS
            sentences.append(template(runs=len(self.repeats), a=a, b=b, low=low, high=high))
        if 1 < self.group_count < len(self.words):
            score = self.silhouette(self.group_count)
            template = Sets.GROUPS if score > WEAK_SILHOUETTE else Sets.WEAK_GROUPS
            sentences.append(template(groups=self.group_count, silhouette=score))
        if self.groups_asked and self.groups_asked > len(self.words):
            sentences.append(Sets.FEWER_GROUPS(groups=self.groups_asked, words=len(self.words)))
        return paragraph(*sentences)

    @property
    def notes(self) -> list[str]:
        """What is left out, and what is in but less sure."""
        vectors = self.run.vectors
        rare = too_rare(vectors, self.words)
        on_rare = Sets.RARE(words=first_few(rare, NAMED)) if rare else ""
        return [*self.missing.values(), *filter(None, [on_rare, vectors.composed_note(self.words)])]

    def to_dict(self) -> dict[str, object]:
        return {
            "run": self.run.id,
            "words": self.words,
            "matrix": self.matrix.tolist(),
            "groups": self.groups,
            "missing": list(self.missing),
            "why_missing": self.missing,
            "repeats": [run.id for run in self.repeats],
            "resampled": any(run.is_resample for run in self.repeats),
            "found_again": self.found_again if self.repeats else None,
            "sentence": self.sentence,
            "beside": [each.to_dict() for each in self.beside],
        }


def cosines(units: np.ndarray) -> np.ndarray:
    matrix = (units.astype(float) @ units.T).clip(-1, 1)
    np.fill_diagonal(matrix, 1)
    return matrix


def word_sets(runs: list[Run], stored: list[Run], given: list[str], groups: int | None) -> list[WordSet]:
    """The same words in each of the runs."""
    if len(given) > MOST_IN_A_SET:
        raise WordlabError(Sets.TOO_MANY(words=len(given), most=MOST_IN_A_SET))
    if groups is not None and groups not in range(1, MOST_GROUPS + 1):
        raise WordlabError(Sets.WRONG_GROUPS(groups=groups, most=MOST_GROUPS))
    found = []
    for each in named([[run] for run in runs]):
        run, label = each.first, each.label
        if run.corpus.name not in label:
            label = Sets.RUN_ON_TEXT(run=label, text=run.corpus.name)
        words, missing = found_and_left_out(run, given)
        if len(words) < 2:
            raise WordlabError(paragraph(Sets.TOO_FEW(run=label), *missing.values()))
        found.append(WordSet(run, label, words, missing, repeats_of(run, stored), groups))
    return found


def found_and_left_out(run: Run, given: list[str]) -> tuple[list[str], dict[str, Message]]:
    vectors, untrained = run.vectors, not_drawn(run)
    words, missing = [], {}
    for typed in given:
        try:
            word = vectors.find(typed)
        except WordlabError as error:
            missing[typed] = error.message
            continue
        if word in untrained:
            missing[typed] = Sets.NOT_DRAWN(word=word)
        elif not vectors.vector(word).any():
            missing[typed] = Sets.ZEROS(word=word)
        elif word not in words:
            words.append(word)
    return words, missing


def not_drawn(run: Run) -> set[str]:
    """The words that a resample happens to lack. Their vectors are still as they began."""
    if not run.is_resample:
        return set()
    corpus = run.training.part_trained_on(run.open_corpus())
    return {corpus.words[row] for row in np.flatnonzero(np.bincount(corpus.ids, minlength=len(corpus.words)) == 0)}
