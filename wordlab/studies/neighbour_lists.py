"""One word's neighbours, or one analogy's answers, in each group of runs."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from corpora.errors import WordlabError
from wordlab.studies.groups import Group
from wordlab.studies.neighbourhoods import NEIGHBOURS

ANSWERS = 5  # to an analogy, where only the first is meant to be right


@dataclass(frozen=True)
class Entry:
    word: str
    similarity: float  # the mean over all of the group's seeds
    seeds: int  # how many of them list it


@dataclass(frozen=True)
class NeighbourList:
    group: Group
    entries: list[Entry]
    problem: str = ""  # why there are none

    @property
    def words(self) -> list[str]:
        return [entry.word for entry in self.entries]


def neighbour_lists(groups: list[Group], *query: str) -> list[NeighbourList]:
    """The query is one word, or the three of an analogy."""
    lists = []
    for group in groups:
        try:
            lists.append(NeighbourList(group, agreed_neighbours(group, query)))
        except WordlabError as error:
            lists.append(NeighbourList(group, [], str(error)))
    return lists


def agreed_neighbours(group: Group, query: tuple[str, ...]) -> list[Entry]:
    """Those that most seeds agree on."""
    spaces = [run.vectors for run in group.runs]
    words = [spaces[0].find(word) for word in query]
    count = NEIGHBOURS if len(query) == 1 else ANSWERS
    votes = Counter(near.word for space in spaces for near in space.nearest(words, count))
    similarities = np.mean([space.unit(list(votes)) @ space.direction(words) for space in spaces], axis=0).tolist()
    entries = [Entry(word, similarity, votes[word]) for word, similarity in zip(votes, similarities, strict=True)]
    return sorted(entries, key=lambda entry: (-entry.seeds, -entry.similarity))[:count]


def in_every_list(lists: list[NeighbourList]) -> set[str]:
    """Empty unless there are several lists to agree."""
    filled = [set(each.words) for each in lists if each.entries]
    return set.intersection(*filled) if len(filled) > 1 else set()


def as_rows(lists: list[NeighbourList]) -> list[dict[str, Any]]:
    return [{"run": each.group.label} | asdict(entry) for each in lists for entry in each.entries]
