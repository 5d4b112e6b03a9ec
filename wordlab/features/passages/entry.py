"""Senses and search, from Python and the command line. A transformer's run answers with its model."""

from corpora.progress import Progress, unwatched
from wordlab.features.passages.search import TOP, Hit, find_passages
from wordlab.features.passages.senses import USUAL_USES, Senses, find_senses
from wordlab.storage.disk import plain_errors
from wordlab.storage.finding import get
from wordlab.storage.run import Run


class Passages(list[Hit]):
    note: str  # on the words of the phrase that had no part in the search


@plain_errors()
def senses(run: Run | str, word: str, most: int = USUAL_USES, *, progress: Progress = unwatched) -> Senses:
    """The kinds of use that a word has, among at most so many uses from across the text."""
    run = get(run)
    return find_senses(progress, run, word, run, most)


@plain_errors()
def search(
    run: Run | str, text: str, top: int = TOP, *, tfidf: bool = False, progress: Progress = unwatched
) -> Passages:
    """The passages nearest to a phrase, by the run's vectors or by TF-IDF. The first search makes an index."""
    found = find_passages(progress, get(run), text, top, tfidf)
    passages = Passages(found.hits)
    passages.note = found.note
    return passages
