"""Which texts a run was trained on. It goes by the tokens, so it finds them in another file or order too."""

import numpy as np

from corpora.corpus import LONGEST_SENTENCE, Corpus
from wordlab.storage.run import Run


def count_seen(run: Run, texts: list[str]) -> int | None:
    """How many texts have all their sentences among those that the run was trained on. None for an import."""
    if not run.kind.has_corpus:
        return None
    corpus, cutter = run.open_corpus(), run.cutter
    if run.kind.has_training and run.training.holdout:
        corpus, _ = corpus.hold_out(run.training.holdout)
    number_of = {word: number for number, word in enumerate(corpus.words)}

    def sentences_of(text: str) -> list[tuple[int, ...]]:
        """Less the rare words, as the corpus has them. One that was too long for training was cut, and is passed by."""
        sentences = cutter.sentences(text)
        if not all(word in cutter.known for words in sentences for word in words):  # the corpus never had this word
            return []
        numbered = (tuple(number_of[word] for word in words if word in number_of) for words in sentences)
        return [ids for ids in numbered if 0 < len(ids) <= LONGEST_SENTENCE]

    sentences = [sentences_of(text) for text in texts]
    found = among(corpus, {ids for own in sentences for ids in own})
    return sum(bool(own) and found.issuperset(own) for own in sentences)


def among(corpus: Corpus, wanted: set[tuple[int, ...]]) -> set[tuple[int, ...]]:
    """Those of these sentences that the corpus has. Only its sentences with the right length and ends are looked at."""
    if not wanted:
        return set()
    shape = LONGEST_SENTENCE + 1, len(corpus.words), len(corpus.words)
    outlines = np.ravel_multi_index(tuple(np.array([(len(ids), ids[0], ids[-1]) for ids in wanted]).T), shape)
    starts, stops = corpus.offsets[:-1], corpus.offsets[1:]
    own_outlines = np.ravel_multi_index((stops - starts, corpus.ids[starts], corpus.ids[stops - 1]), shape)
    likely = np.flatnonzero(np.isin(own_outlines, outlines))
    return wanted.intersection(tuple(corpus.ids[starts[number] : stops[number]].tolist()) for number in likely)
