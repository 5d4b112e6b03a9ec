"""The slow part of scoring a task: its texts are dealt into folds, and classified with each run and each baseline.

No run and no order of rows changes the examples or their folds.
"""

import unicodedata
import zlib
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import regex

from backends.pretrained import find_model
from corpora.encoded.corpus import LONGEST_SENTENCE, Corpus
from corpora.errors import WordlabError
from corpora.new_text import default_cutter
from corpora.progress import Progress, stage
from corpora.tables import values
from corpora.wording import first_few, paragraph
from wordlab.features.scores import held_out
from wordlab.features.scores.messages import TaskLabels
from wordlab.features.scores.task_scores import Attempt, Trial
from wordlab.formats.labelled import Labelled
from wordlab.storage.embedding import TextModel
from wordlab.storage.run import Run
from wordlab.training.transformer import encoder_of

EMBEDDING_SHARE = 0.4  # of the time that a run takes
SENTENCES_COST = 10  # a transformer reads the texts in the time of about so many runs
MOST_TEXTS = 100_000  # that are scored; an interval is then within a third of a point
VALUES_NAMED = 4
BETWEEN_WORDS = regex.compile(r"[\p{P}\s]+")


@dataclass(frozen=True)
class Examples:
    texts: list[str]
    classes: list[str]
    answers: np.ndarray  # [texts]: each one's place in `classes`
    folds: np.ndarray  # [texts]: the fold in which each is held out
    notes: list[str]  # on the rows that were left out


def examples_of(table: Labelled) -> Examples:
    class_of = {label: values.class_name(label) for label in set(table.labels)}
    texts: dict[tuple[str, str], str] = {}  # by wording and class
    unlabelled, empty, repeated = Counter[str](), 0, 0
    for text, label in zip(table.texts, table.labels, strict=True):
        key = wording(text), class_of[label]
        if key[1] in values.MISSING:
            unlabelled[key[1].upper()] += 1
        elif not key[0]:
            empty += 1
        else:
            repeated += key in texts
            texts[key] = min(texts.get(key, text), text)
    blank = unlabelled.pop("", 0)
    left_out = [(TaskLabels.NO_LABEL, blank), (TaskLabels.NO_TEXT, empty), (TaskLabels.REPEATED, repeated)]
    notes: list[str] = [TaskLabels.MISSING(count=rows, label=label) for label, rows in sorted(unlabelled.items())]
    notes += [note(count=rows) for note, rows in left_out if rows]

    keys = sorted(texts)
    if len(keys) > MOST_TEXTS:
        notes.append(TaskLabels.SAMPLED(most=MOST_TEXTS, texts=len(keys)))
        keys = sorted(sorted(keys, key=lambda key: zlib.crc32(key[0].encode()))[:MOST_TEXTS])
    if reason := why_unfit(keys):
        raise WordlabError(paragraph(TaskLabels.COLUMN(column=table.column, table=table.name), reason, *notes))
    names = [name for _, name in keys]
    small = sorted(name for name, size in Counter(names).items() if size < values.FOLDS)
    if small and held_out.is_lopsided(names):  # each class then counts alike, so a stray label would count too much
        notes.append(TaskLabels.SMALL_LEFT_OUT(texts=values.FOLDS, classes=first_few(small, VALUES_NAMED)))
        keys = [key for key in keys if key[1] not in small]
    elif small:
        notes.append(TaskLabels.SMALL(texts=values.FOLDS, classes=first_few(small, VALUES_NAMED)))
    classes, answers = np.unique([name for _, name in keys], return_inverse=True)
    numbers: dict[str, int] = {}
    groups = np.array([numbers.setdefault(words, len(numbers)) for words, _ in keys])
    return Examples([texts[key] for key in keys], classes.tolist(), answers, held_out.deal(answers, groups), notes)


def wording(text: str) -> str:
    """Equal for texts that differ only in case, punctuation and spaces."""
    return BETWEEN_WORDS.sub(" ", unicodedata.normalize("NFKC", text).casefold()).strip()


def why_unfit(keys: list[tuple[str, str]]) -> str:
    """Nothing if these texts and classes make a task."""
    sizes = Counter(name for _, name in keys)
    named = first_few([name for name, _ in sizes.most_common()], VALUES_NAMED)
    if len(sizes) == 1:
        return TaskLabels.ONE_CLASS(values=named)
    if (distinct := len({words for words, _ in keys})) < values.FEWEST_TEXTS:
        return TaskLabels.FEW_TEXTS(count=distinct, fewest=values.FEWEST_TEXTS)
    if values.holds_free_numbers(sizes):
        return TaskLabels.FREE_NUMBERS(values=named)
    if values.has_too_many_classes(sizes):
        return TaskLabels.MANY_CLASSES(
            classes=len(sizes), rows=len(keys), values=named, most=values.MOST_CLASSES, texts=values.FOLDS
        )
    learnable = Counter(dict(reversed(keys)).values())  # a text that has several labels is dealt by its first
    return "" if values.has_two_classes(learnable) else TaskLabels.ONE_LARGE_CLASS(texts=values.FOLDS)


def try_runs(runs: list[Run], table: Labelled, progress: Progress) -> Trial:
    examples = examples_of(table)
    models = list(dict.fromkeys(run.model for run in runs if run.is_pretrained))
    parts = 1 + len(runs) + SENTENCES_COST * len(models)
    tfidf = try_tfidf(table, examples, stage(progress, 0, 1 / parts))
    majority = Attempt(held_out.right_by_majority(examples.answers, examples.folds))

    of_run = {}
    seen: dict[tuple[Any, ...], int | None] = {}  # runs on one corpus saw the same
    for number, run in enumerate(runs, 1):
        own = stage(progress, number / parts, (number + 1) / parts)
        embedded = TextModel(run.cutter, run.vectors).embed(list(examples.texts), stage(own, 0, EMBEDDING_SHARE))
        if (trained_on := (run.corpus.key, run.settings.get("holdout"), run.is_resample and run.seed)) not in seen:
            seen[trained_on] = count_seen(run, examples.texts)
        right = held_out.right_by_vectors(
            embedded.matrix, examples.answers, examples.folds, stage(own, EMBEDDING_SHARE, 1)
        )
        of_run[run.id] = Attempt(right, embedded.tokens, embedded.covered, embedded.composed, seen[trained_on])
    of_model = {}
    for number, model in enumerate(models):
        done = 1 + len(runs) + SENTENCES_COST * number
        of_model[model] = try_model(model, examples, stage(progress, done / parts, (done + SENTENCES_COST) / parts))
    facts = table.name, table.column, examples.classes, examples.answers, examples.notes
    return Trial(*facts, tfidf, majority, of_run, of_model)


def try_model(name: str, examples: Examples, progress: Progress) -> Attempt:
    """The transformer reads each text whole, so that the order of its words counts."""
    read = 1 - 1 / SENTENCES_COST
    matrix = encoder_of(find_model(name)).passages(list(examples.texts), stage(progress, 0, read))
    return Attempt(held_out.right_by_vectors(matrix, examples.answers, examples.folds, stage(progress, read, 1)))


def try_tfidf(table: Labelled, examples: Examples, progress: Progress) -> Attempt:
    """On tokens cut by the default text options, so that its score is the same whichever runs stand beside it."""
    cutter, tokens = default_cutter(examples.texts, table.layout), []
    for number, text in enumerate(examples.texts):
        progress(EMBEDDING_SHARE * number / len(examples.texts))
        tokens.append(cutter.tokens(text))
    fitting = stage(progress, EMBEDDING_SHARE, 1)
    return Attempt(held_out.right_by_tfidf(tokens, examples.answers, examples.folds, fitting))


def count_seen(run: Run, texts: list[str]) -> int | None:
    """How many texts have all their sentences among those that the run was trained on. None for an import."""
    if not run.kind.has_corpus:
        return None
    corpus, cutter = run.open_corpus(), run.cutter
    if run.kind.has_training:
        corpus = run.training.part_trained_on(corpus)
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
