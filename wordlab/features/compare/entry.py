"""A run's neighbours, and comparing runs, from Python and the command line."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from corpora.errors import WordlabError
from corpora.files import as_path
from corpora.wording import with_commas
from wordlab.features.compare import comparison
from wordlab.features.compare.messages import Listing
from wordlab.features.explore import words_in
from wordlab.groups.neighbour_lists import NEIGHBOURS, on_passed_over, passed_over
from wordlab.storage.destination import check_destination, writing
from wordlab.storage.disk import plain_errors
from wordlab.storage.finding import get, get_all
from wordlab.storage.run import Run
from wordlab.vectors import Neighbour


class Neighbours(list[Neighbour]):
    passed_over: int  # words that are nearer than the last of these, but too rare
    notes: list[str]  # on those, on words of `among` that the run lacks, and on composed words


@plain_errors()
def neighbours(
    run: Run | str, word: str, top: int = NEIGHBOURS, *, least: int | None = None,
    among: str | Path | Iterable[str] | None = None, include_inputs: bool = False,
) -> Neighbours:  # fmt: skip
    """The words nearest to a word or to arithmetic, of those that occur at least `least` times.

    Without `least`, they are the words that are common enough to trust, or else any of those in `among`.
    The words of a sum are listed only with `include_inputs`.
    """
    vectors = get(run).vectors
    query, candidates, missing = vectors.read(word, include_inputs), vectors.occurring(1), []
    if least is None:
        least = vectors.least_trusted if among is None else 1
    if least > 1 and vectors.counts is None:
        raise WordlabError(Listing.NO_COUNTS(least=least))
    if among is not None:
        given = words_in(among, vectors) if isinstance(among, str | Path) else list(map(str, among))
        spellings = {each: vectors.spellings(each) or vectors.in_other_script(each) for each in given}
        candidates = np.isin(np.arange(len(vectors)), vectors.rows([each[0] for each in spellings.values() if each]))
        missing = [each for each, found in spellings.items() if not found]

    common = vectors.occurring(least)
    found = Neighbours(vectors.nearest(query, top, candidates & common))
    found.passed_over = passed_over([vectors], query, [each.similarity for each in found], candidates & ~common)
    lacking = Listing.MISSING(words=with_commas(missing)) if missing else ""
    uses = {} if vectors.counts is None else dict(zip(vectors.words, vectors.counts, strict=True))
    rare = [each for each in query.words if 0 < uses.get(each, 0) < vectors.least_trusted]
    warning = Listing.RARE(words=with_commas(rare)) if rare else ""
    notes = warning, vectors.composed_note(query.words), lacking, on_passed_over(found.passed_over, least)
    found.notes = list(filter(None, notes))
    return found


@plain_errors()
def compare(
    runs: Iterable[Run | str], against: Iterable[Run | str] | None = None, *, html: str | Path | None = None
) -> comparison.Comparison:
    """Compare each group of runs with each other, or `runs` with `against`. `html` names a report to write."""
    if html:
        check_destination(as_path(html))  # before the slow part
    found = comparison.compare_runs(get_all(runs), get_all(against or []))
    if html:
        from wordlab.features.compare.report import OnPage, report_of

        content = report_of(found.chosen, OnPage(), comparison=found)
        with writing(as_path(html)) as file:
            file.write(content)
    return found
