"""The map of one run's commonest words, and the file beside the run that keeps it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from corpora.builtin.stop_words import grammar_words
from corpora.errors import WordlabError
from corpora.language import Message
from corpora.progress import Progress, stage
from corpora.records import from_plain, to_plain
from corpora.wording import paragraph
from wordlab.draw.label_room import Boxes
from wordlab.features.explore import map_plane
from wordlab.features.explore.messages import Maps
from wordlab.features.explore.word_card import TRUSTED_COUNT
from wordlab.maths.clusters import Cluster, centred_units, chance_clarities, cluster_count, described
from wordlab.maths.projection import widest_axes
from wordlab.storage.damage import DAMAGE
from wordlab.storage.disk import write_json
from wordlab.storage.run import Run
from wordlab.vectors import Vectors

FEWEST_MAPPED, USUALLY_MAPPED, MOST_MAPPED = 2, 10_000, 50_000  # words
VERSION = 1  # raise it only if stored maps can no longer be drawn: they are made again, and a user's figure changes
STORED = "points", "kept", "clusters", "centres", "word_scales", "name_scales"
DIGITS = 5  # of a stored point; a hundredth of the space between two dots
FEWEST_FOUNDERS = 300  # words; fewer make too few clusters
FEW_CLUSTERS, WORDS_FOR_ANOTHER = 16, 400  # beyond a few clusters, a map gets one more for so many words
SHARE_OF_BEST_LEAD = 0.45  # in novels, most clusters with a smaller lead over chance had no subject
LEADS_NEEDED = 0.13, 0.25  # the least and the most that is asked, as shares of the way from chance to 1
DEVIATIONS = 3.5  # above chance at least. In few dimensions, the clarity of chance varies much
SMALL_MAP = 150  # words. Clusters among fewer are small and seldom very clear, so only the least lead is asked
# A single character, two letters, a word with an apostrophe, or a count such as 一条.
POOR_NAME = re.compile(r"^.$|^[A-Za-z]{2}$|['’]|^一.$")
CENTRE_AMONG = 300  # a cluster's most typical words, among which its name is put


@dataclass(frozen=True, eq=False, repr=False)
class WordMap:
    """Iterating over it gives {"word", "x", "y", "cluster"} for each word."""

    run: Run
    words: list[str]
    points: np.ndarray  # [words, 2], between -1 and 1
    kept: float  # the share of each word's nearest neighbours among these words that are its nearest on the map
    clusters: list[Cluster]  # the clearest first, and last the other words, if there are any
    centres: np.ndarray  # [clusters, 2]: where their names stand
    word_scales: np.ndarray  # from which each label is shown: see draw/label_room.py
    name_scales: np.ndarray

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[dict[str, str | float]]:
        for word, (x, y), number in zip(self.words, self.points.tolist(), self.cluster_numbers, strict=True):
            yield {"word": word, "x": x, "y": y, "cluster": self.clusters[number].name}

    def __repr__(self) -> str:
        return f"<WordMap of run {self.run.id}: {len(self):,} words, {len(self.clusters)} clusters>"  # not a message

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def cluster_numbers(self) -> list[int]:
        number_of = {word: number for number, cluster in enumerate(self.clusters) for word in cluster.words}
        return [number_of[word] for word in self.words]

    @cached_property
    def units(self) -> np.ndarray:
        return self.run.vectors.unit(self.words)

    @cached_property
    def word_boxes(self) -> Boxes:
        return map_plane.word_boxes(self.words, self.points)

    @cached_property
    def name_boxes(self) -> Boxes:
        return map_plane.name_boxes(self.clusters, self.centres)

    def cluster_led_by(self, word: str | None) -> int | None:
        """The number of the cluster whose name starts with this word, if any does."""
        return next((number for number, cluster in enumerate(self.clusters) if cluster.words[0] == word), None)

    @cached_property
    def is_beyond_chance(self) -> bool:
        """Whether its clearest cluster is clearer than those of random text.

        The vectors of random text spread mostly in a few directions, and that alone makes loose clusters. Shuffling
        along the principal axes keeps this spread. It is too strict for each cluster, so it judges only the best.
        """
        founders, units, count = founders_of(self.run.vectors, self.words, centred_units(self.units))
        by_chance = chance_clarities(founders, units @ widest_axes(units, units.shape[1]), count)
        return bool(self.clusters[0].clarity > by_chance.mean() + DEVIATIONS * by_chance.std())

    @property
    def finding(self) -> Message:
        named = [cluster.name for cluster in self.clusters if cluster.is_clear]
        if not named:
            return Maps.NO_CLUSTERS()
        if not self.is_beyond_chance:
            return Maps.WEAK_CLUSTERS(count=len(named))
        return Maps.CLUSTERS(count=len(named), clearest=named[0])

    @property
    def contents(self) -> Message:
        """Which words it shows."""
        zeros = int((self.run.vectors.lengths == 0).sum())
        return paragraph(which_words(self.run.vectors, len(self)), Maps.ZEROS(count=zeros) if zeros else None)

    @property
    def accuracy(self) -> Message:
        """How far to believe the picture."""
        has_grey = self.clusters[0].is_clear and not self.clusters[-1].is_clear
        kept = Maps.KEPT(share=self.kept, count=min(map_plane.NEIGHBOURS, len(self) - 1))
        return paragraph(Maps.GREY() if has_grey else None, kept)

    @property
    def summary(self) -> Message:
        return paragraph(self.finding, self.contents, self.accuracy)


def which_words(vectors: Vectors, count: int) -> Message:
    if count == len(vectors):
        return Maps.ALL_WORDS(words=count)
    if count == len(vectors.trusted_words):
        return Maps.TRUSTED_WORDS(words=count, least=vectors.least_trusted, count=len(vectors) - count)
    if vectors.alphabetical:
        return Maps.SAMPLED_WORDS(words=count, total=len(vectors))
    if vectors.counts is None:
        return Maps.FIRST_WORDS(words=count, total=len(vectors))
    return Maps.COMMONEST_WORDS(words=count, total=len(vectors))


def words_to_map(run: Run, most: int | None) -> list[str]:
    """Without a number, those that can be trusted."""
    if most is None:
        most = int(np.clip(len(run.vectors.trusted_words), FEWEST_MAPPED, USUALLY_MAPPED))
    if not FEWEST_MAPPED <= most <= MOST_MAPPED:
        raise WordlabError(Maps.WRONG_SIZE(fewest=FEWEST_MAPPED, most=MOST_MAPPED, words=most))
    vectors = run.vectors
    with_direction = (word for word in vectors.by_priority if vectors.lengths[vectors.index[word]] > 0)
    words = list(islice(with_direction, most))
    if len(words) < FEWEST_MAPPED:
        raise WordlabError(Maps.NOTHING_TO_MAP(run=run.id))
    return words


def make_map(run: Run, words: list[str], progress: Progress) -> WordMap:
    """It is stored too, unless the store cannot be written."""
    units = run.vectors.unit(words)
    centred = centred_units(units)
    points, kept = map_plane.lay_out(units, centred, stage(progress, 0.1, 0.8))
    points = points.round(DIGITS)
    clusters = clusters_on_map(run.vectors, words, centred, points)
    progress(0.9)

    point_of = dict(zip(words, points, strict=True))
    members = [np.array([point_of[word] for word in cluster.words[:CENTRE_AMONG]]) for cluster in clusters]
    centres = map_plane.name_places(clusters, members)
    scales = map_plane.label_scales(words, points, clusters, centres)
    made = WordMap(run, words, points, kept, clusters, centres, *scales)
    progress(1)
    with suppress(OSError):
        write_json(map_file(run, words), to_plain({"version": VERSION} | {name: vars(made)[name] for name in STORED}))
    return made


def founders_of(vectors: Vectors, words: list[str], centred: np.ndarray) -> tuple[list[str], np.ndarray, int]:
    """The words that found and name the clusters, their centred vectors, and how many clusters to make.

    They are the common words, because rare ones would cluster by the passages that they stand in.
    """
    common = np.count_nonzero(vectors.occurring(TRUSTED_COUNT)[vectors.rows(words)])
    founders = words[: max(int(common), FEWEST_FOUNDERS)]
    count = min(cluster_count(len(founders)), FEW_CLUSTERS + len(founders) // WORDS_FOR_ANOTHER)
    return founders, centred_units(centred[: len(founders)]), count


def clusters_on_map(vectors: Vectors, words: list[str], centred: np.ndarray, points: np.ndarray) -> list[Cluster]:
    """The clearest first. The last holds the words of all the clusters that are too loose to name."""
    founders, units, count = founders_of(vectors, words, centred)
    labels = map_plane.regions(centred, points, count, len(founders))
    clusters = described(founders, units, labels[: len(founders)], poor_names(founders))
    for word, label in zip(words[len(founders) :], labels[len(founders) :], strict=True):
        clusters[label].words.append(word)
    clusters.sort(key=lambda cluster: -cluster.clarity)

    needed = clarity_needed(clusters[0].clarity, chance_clarities(founders, units, count), len(words))
    clear = [cluster for cluster in clusters if cluster.clarity > needed]
    loose = {word for cluster in clusters[len(clear) :] for word in cluster.words}
    return [*clear, Cluster([word for word in words if word in loose], 0, is_clear=False)] if loose else clear


def clarity_needed(best: float, by_chance: np.ndarray, words: int) -> float:
    """A name needs a lead over chance. Less is asked where even the best cluster is loose, as in a short book."""
    chance = by_chance.mean()
    least, most = np.multiply(LEADS_NEEDED, 1 - chance)
    lead = least if words < SMALL_MAP else np.clip(SHARE_OF_BEST_LEAD * (best - chance), least, most)
    return float(chance + max(lead, DEVIATIONS * by_chance.std()))


def poor_names(words: list[str]) -> set[str]:
    return grammar_words(words) | {word.lower() for word in words if POOR_NAME.search(word)}


def map_file(run: Run, words: list[str]) -> Path:
    return run.folder / f"map-{len(words)}.json"


def stored_map(run: Run, words: list[str]) -> WordMap | None:
    """None unless there is a sound one. A map can always be made again."""
    with suppress(OSError, *DAMAGE):
        stored = json.loads(map_file(run, words).read_bytes())
        clusters = from_plain(stored["clusters"], list[Cluster])
        if stored["version"] == VERSION and {word for cluster in clusters for word in cluster.words} == set(words):
            size, count = len(words), len(clusters)
            shapes = {"points": (size, 2), "centres": (count, 2), "word_scales": (size,), "name_scales": (count,)}
            arrays = {name: np.array(stored[name], float).reshape(shape) for name, shape in shapes.items()}
            return WordMap(run, words, kept=float(stored["kept"]), clusters=clusters, **arrays)
    return None
