"""Looking into one finished run: its map, and how alike some chosen words are."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from corpora.errors import WordlabError
from corpora.files import File, as_path
from corpora.progress import Progress, unwatched
from corpora.wording import one_of
from corpora.words.word_lists import word_list
from wordlab.draw.figures import check_figure_file, save_figure
from wordlab.features.explore.map_figure import map_figure
from wordlab.features.explore.map_focus import MapView
from wordlab.features.explore.map_layout import WordMap, make_map, stored_map, words_to_map
from wordlab.features.explore.messages import Sets
from wordlab.features.explore.word_set_figures import CHARTS, set_figure
from wordlab.features.explore.word_sets import WordSet, word_sets
from wordlab.jobs.job import Job
from wordlab.storage.disk import plain_errors
from wordlab.storage.finding import get, get_all
from wordlab.storage.run import Run
from wordlab.storage.store import Store
from wordlab.vectors import Vectors

FEW_WORDS = 300  # are laid out in less time than a process takes to start
PREVIEW_WORDS = 2000  # their map is shown while one of over twice as many is made


@plain_errors()
def word_map(
    run: Run | str, words: int | None = None, *, figure: str | Path | None = None, progress: Progress = unwatched
) -> WordMap:
    """The map of so many of the commonest words, or else of those that can be trusted. It is made once and stored.

    `figure` names an SVG or PNG to write.
    """
    if figure:
        check_figure_file(as_path(figure))
    found = map_of(progress, get(run), words)
    if figure:
        save_figure(map_figure(MapView(found)), as_path(figure))
    return found


def map_of(progress: Progress, run: Run, most_words: int | None) -> WordMap:
    from threadpoolctl import threadpool_limits

    words = words_to_map(run, most_words)
    with threadpool_limits(1):  # its products are small, and on a busy machine threads would only wait for each other
        return stored_map(run, words) or make_map(run, words, progress)


def start_maps(run: Run, most_words: int | None = None) -> list[Job[WordMap]]:
    """As `word_map`, without the wait. A large map is followed by a small one, to show meanwhile."""
    words = words_to_map(run, most_words)
    if len(words) <= FEW_WORDS or stored_map(run, words):
        return [Job.at_once(map_of, run, most_words)]
    jobs = [Job.start(map_of, run, most_words)]
    if len(words) > 2 * PREVIEW_WORDS:
        jobs.append(Job.start(map_of, run, PREVIEW_WORDS))
    return jobs


def words_in(source: str | Path | File, vectors: Vectors) -> list[str]:
    """A word, a list with commas, or a file of words."""
    if isinstance(source, str) and vectors.knows(source):
        return [source]
    return list(word_list("dictionary", source))


@plain_errors()
def similarity(
    run: Run | str,
    words: str | Path | Iterable[str],
    *,
    groups: int | None = None,
    beside: Run | str | Iterable[Run | str] = (),
    figure: str | Path | None = None,
    chart: str = "heat-map",
) -> WordSet:
    """The cosine similarity of every two words, and their groups. `words` is a list, a string with commas, or a file.

    `figure` names an SVG or PNG to write, and `chart` says which: "heat-map", "dendrogram" or "map".
    """
    if chart not in CHARTS:
        raise WordlabError(Sets.WRONG_CHART(charts=one_of(list(CHARTS)), chart=chart))
    if figure:
        check_figure_file(as_path(figure))
    runs = [get(run), *get_all(beside)]
    given = words_in(words, runs[0].vectors) if isinstance(words, str | Path) else list(map(str, words))
    found = word_sets(runs, Store.holding(runs[0]).scan()[0], given, groups)
    if figure:
        save_figure(set_figure(found, CHARTS[chart], to_save=True), as_path(figure))
    return replace(found[0], beside=found[1:])
