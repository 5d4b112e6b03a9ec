"""A word's senses: each use becomes a vector, and spectral clustering finds their groups."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from backends.pretrained import find_model
from corpora.builtin.stop_words import grammar_words
from corpora.encoded.corpus import Corpus
from corpora.encoded.original import Quotation
from corpora.errors import WordlabError
from corpora.progress import Progress
from corpora.wording import with_commas
from wordlab.features.passages.messages import WordSenses
from wordlab.features.shifts import WHOLE_WINDOW, Contexts
from wordlab.maths.clusters import NAME_WORDS, centred_units, centres_of, kmeans
from wordlab.maths.neighbours import unit_rows
from wordlab.maths.projection import widest_axes
from wordlab.storage.run import Run
from wordlab.training.transformer import encoder_of

FEWEST_USES, USUAL_USES, MOST_USES = 12, 200, 1000
WINDOW = 25  # tokens on each side, within the passage
REACH = 150  # columns of its sentence that are quoted on each side of a use, and that a transformer reads
LEAST_RELATED = 0.15  # a cosine, so that every word of a context counts a little
MOST_SENSES = 6
LINKS, LEAST_LINKED = 1.5, 0.14  # of each use: times the root of the number of uses, and at least this share of them
BACKGROUND = 0.2  # a faint link between every two uses, so that a few odd ones do not become a group
# One sense has topics too, which beat chance, but most of them stay below this clarity. Few uses look clear more
# easily, so the level goes by the number of uses. At 0.98 for all, "bank" in Wikipedia would have one sense.
LEAST_CLARITY = {120: 0.98, 200: 0.92}
DRAWS = 19  # of random points, which the uses must all beat
# Two groups are one if the cosine between their means is above this. Each transformer has a scale of its own (MiniLM
# gives different senses 0.95), so a transformer's groups are joined only where that level was measured and helps.
SAME_SENSE, SAME_SENSE_BY_MODEL = 0.8, {"distilbert/distilbert-base-uncased": 0.9}
TOPIC_WEIGHT = 2  # how much a word's passages count, against its own vector
TOPIC_TOKENS = 500_000  # of a larger text, only a sample of the passages is used for that


class Sense(NamedTuple):
    name: str
    share: float


class Use(NamedTuple):
    passage: int
    text: str  # the whole passage
    x: float
    y: float
    group: int  # its place in `groups`
    quotation: Quotation


@dataclass(frozen=True, repr=False)
class Senses:
    word: str
    groups: list[Sense]  # the largest first
    uses: list[Use]
    total: int  # uses in the text

    def __repr__(self) -> str:
        return f"<Senses: {self.sentence}>"

    @property
    def sentence(self) -> str:
        if len(self.uses) < FEWEST_USES:
            return WordSenses.TOO_FEW(word=self.word, fewest=FEWEST_USES)
        template = WordSenses.KINDS if len(self.groups) > 1 else WordSenses.ONE_KIND
        return template(word=self.word, count=len(self.groups))

    @property
    def note(self) -> str:
        if len(self.uses) == self.total:
            return WordSenses.ALL(count=self.total)
        return WordSenses.SAMPLE(shown=len(self.uses), total=self.total)

    def to_dict(self) -> dict[str, object]:
        uses = [use._asdict() | {"quotation": "".join(use.quotation[:3])} for use in self.uses]
        groups = [group._asdict() for group in self.groups]
        return {"word": self.word, "sentence": self.sentence, "total": self.total, "groups": groups, "uses": uses}


def find_senses(progress: Progress, run: Run, typed: str, reader: Run, most: int = USUAL_USES) -> Senses:
    """The uses are found in the text of `run`. If `reader` is a transformer's run, its model gives their vectors."""
    if not FEWEST_USES <= most <= MOST_USES:
        raise WordlabError(WordSenses.WRONG_SIZE(fewest=FEWEST_USES, most=MOST_USES, uses=most))
    corpus, word = run.open_corpus(), run.vectors.find(typed)
    number, original = run.vectors.index.get(word, -1), corpus.original
    places = np.flatnonzero(corpus.ids == number)
    spread = places[np.linspace(0, len(places) - 1, min(most, len(places))).round().astype(int)].tolist()
    quoted = {place: quotation for place in spread if (quotation := original.quotation_at(place, REACH))}
    if not quoted:
        raise WordlabError(WordSenses.NOT_USED(word=word))

    matrix = run.vectors.matrix[: len(corpus.words)]  # a run that started from another has its words too
    passages = np.repeat(np.arange(len(original), dtype=np.int32), np.diff(original.offsets))  # of each token
    contexts = Contexts.of(corpus.ids, passages, matrix, WINDOW)
    around = contexts.around(np.array(list(quoted)))
    if reader.is_pretrained:
        vectors, units = read_by(reader, list(quoted.values()), progress)
        labels = merged(grouped(units), vectors, SAME_SENSE_BY_MODEL.get(reader.model, math.inf))
    else:
        vectors = unit_rows(for_senses(contexts, number).sums(around)[:, WHOLE_WINDOW])
        units = centred_units(vectors)
        labels = merged(grouped(units), vectors, SAME_SENSE)
    labels = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]  # the largest group first
    names, shares = names_of(labels, around, corpus), (np.bincount(labels) / len(labels)).tolist()
    points = (units @ widest_axes(units)).tolist()
    uses = [
        Use(quotation.passage, original.passage(quotation.passage), x, y, label, quotation)
        for quotation, (x, y), label in zip(quoted.values(), points, labels.tolist(), strict=True)
    ]
    return Senses(word, list(map(Sense, names, shares)), uses, len(places))


def for_senses(contexts: Contexts, word: int) -> Contexts:
    """Shifts' contexts, changed so that they tell the senses of this word apart."""
    units = centred_units(with_topics(contexts))
    # The first few directions would drown all the others, so each is shrunk by the root of its spread.
    variances, axes = np.linalg.eigh(units.T @ units)
    evened = units @ axes / variances.clip(min=1e-3) ** 0.25
    table = Contexts.of(contexts.ids, contexts.sentences, evened, WINDOW).table
    # A word counts for more if it stands near the use, and if it is related, as "loan" and "river" are to "bank".
    related = np.append(units @ units[word], np.float32(0)).clip(min=LEAST_RELATED)
    return replace(
        contexts, table=table, slot_weights=contexts.slot_weights**2, damping=contexts.damping * related**1.5
    )


def with_topics(contexts: Contexts) -> np.ndarray:
    """[words, dim]: each word's vector plus the mean of its passages, which show its topic better than windows."""
    from scipy.sparse import csr_array

    words, damping = contexts.table[:-1], contexts.damping[:-1, None]
    every = len(contexts.ids) // TOPIC_TOKENS + 1
    is_read = contexts.sentences % every == contexts.sentences[0] % every
    _, rows = np.unique(contexts.sentences[is_read], return_inverse=True)
    counts = csr_array((np.ones(len(rows), np.float32), (rows, contexts.ids[is_read])), (rows[-1] + 1, len(words)))
    passages = unit_rows(counts @ (damping * words))  # [passages, dim]
    return unit_rows(words) + TOPIC_WEIGHT * unit_rows(counts.T @ (passages - passages.mean(0)))


def read_by(run: Run, quotations: list[Quotation], progress: Progress) -> tuple[np.ndarray, np.ndarray]:
    """[uses, dim]: the word's vector in its sentence. And [uses, 2 × dim]: that beside the sentence's, both centred."""
    texts = [before + word + after for before, word, after, _ in quotations]
    spans = [
        [(len(each.before), len(each.before + each.word)), (0, len(text))]
        for each, text in zip(quotations, texts, strict=True)
    ]
    vectors = np.array(encoder_of(find_model(run.model)).spans(texts, spans, progress))
    words, sentences = vectors[:, 0], vectors[:, 1]
    return unit_rows(words), centred_units(np.hstack([centred_units(words), centred_units(sentences)]))


def grouped(units: np.ndarray) -> np.ndarray:
    """Each use's group. All are in one, unless the groups are clear and beat chance."""
    from threadpoolctl import threadpool_limits

    together = np.zeros(len(units), int)
    if len(units) < FEWEST_USES:
        return together
    with threadpool_limits(1):  # these matrices are small, and threads would only wait for each other
        values, axes = np.linalg.eigh(graph(units))
        found, rng = clarity(values), np.random.default_rng(0)
        noise = (centred_units(rng.normal(size=units.shape)) for _ in range(DRAWS))
        least = np.interp(len(units), list(LEAST_CLARITY), list(LEAST_CLARITY.values()))
        if found < least or any(clarity(np.linalg.eigvalsh(graph(each))) >= found for each in noise):
            return together
    count = 2 + int(gaps(values).argmax())
    return kmeans(unit_rows(axes[:, -count:]), count)


def merged(labels: np.ndarray, vectors: np.ndarray, level: float) -> np.ndarray:
    """Centring makes any two groups look opposite. Those whose vectors were much alike before it become one."""
    centres = centres_of(vectors, labels)
    alike = np.triu(centres @ centres.T, 1)
    if alike.max() < level:
        return labels
    first, second = np.unravel_index(alike.argmax(), alike.shape)
    return merged(np.unique(np.where(labels == second, first, labels), return_inverse=True)[1], vectors, level)


def graph(units: np.ndarray) -> np.ndarray:
    """[uses, uses]: links from each to its nearest. Each group that few links leave gives an eigenvalue near 1."""
    count = round(max(LINKS * math.sqrt(len(units)), LEAST_LINKED * len(units)))
    similarity = units @ units.T
    np.fill_diagonal(similarity, -np.inf)
    is_near = (similarity >= np.partition(similarity, -count)[:, -count, None]).astype(np.float32)
    links = is_near + is_near.T + BACKGROUND * count / len(units)
    scale = links.sum(1) ** -0.5
    return links * scale * scale[:, None]


def gaps(eigenvalues: np.ndarray) -> np.ndarray:
    """The drop after the second largest, the third largest, and so on. The widest says how many groups there are."""
    return -np.diff(eigenvalues[::-1][1 : MOST_SENSES + 1])


def clarity(eigenvalues: np.ndarray) -> float:
    """How few links the best cut breaks, and how sure the number of groups is."""
    return float(eigenvalues[-2] + gaps(eigenvalues).max())


def names_of(labels: np.ndarray, around: np.ndarray, corpus: Corpus) -> list[str]:
    """For each group, the words that are near many of its uses and few of the others, and are not common everywhere."""
    ids = np.unique(around[around < len(corpus.words)])
    words = [corpus.words[i] for i in ids]
    is_near = np.array([np.isin(ids, row) for row in around])  # [uses, words]
    rarity = np.log(len(corpus.ids) / corpus.counts[ids]) * ~np.isin(words, list(grammar_words(words)))
    shares = np.array([is_near[labels == label].mean(0) for label in range(labels.max() + 1)])  # [groups, words]
    names: list[str] = []
    for label, own in enumerate(shares):
        telling = (own - np.delete(shares, label, 0).max(0, initial=0)) * rarity
        best = [words[i] for i in np.argsort(-telling, kind="stable")[:NAME_WORDS] if telling[i] > 0]
        names.append(with_commas(best) or WordSenses.GROUP(number=label + 1))
    return names
