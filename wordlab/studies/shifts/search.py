"""The test of every word that both sides use enough."""

from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from backends.settings import cores
from corpora.progress import Progress
from wordlab.analysis import shuffles
from wordlab.analysis.contexts import Contexts, telling_axes
from wordlab.analysis.neighbours import unit_rows
from wordlab.storage.run import Run
from wordlab.studies.shifts.evidence import Evidence
from wordlab.studies.shifts.uses import Uses

AXES_WORDS, STYLE_WORDS = 1500, 500  # at most, spread from common to rare; more would find no more shifts
DOUBT = 20  # words without any style that each bundle starts with, so that a few shifted ones do not pass for one
MOST_THREADS = 4  # Python runs one at a time between NumPy's calls, so more would mostly wait
RIDGE = 0.1  # of the mean variance; it keeps the map to word vectors from fitting noise


class Found(NamedTuple):
    """Only arrays, so that it can be stored. Distances are in units of that between two unrelated words."""

    ids: np.ndarray  # [tested words]
    squared: np.ndarray  # [tested words]: the squared distance between the sides
    errors: np.ndarray  # [tested words]: its standard error
    scores: np.ndarray  # [tested words]: the evidence for it, as a standard normal variable
    p_value: np.ndarray  # []: of all the words together
    unrelated: np.ndarray  # []: that unit, among context vectors
    axes: np.ndarray  # of the contexts
    style: np.ndarray  # [bundles, features]
    centre: np.ndarray  # [features]: the mean of the words' mean contexts
    to_word: np.ndarray  # [features, dim]: from a mean context, less `centre`, to the word vector that suits it


def contexts_of(evidence: Evidence, run: Run) -> Contexts:
    matrix = run.vectors.matrix[: len(evidence.corpus.words)]  # a run that started from another has its words too
    return Contexts.of(evidence.ids, evidence.sentences, matrix, run.training.window)


def search(evidence: Evidence, run: Run, progress: Progress) -> Found:
    """The matrices are small, so the cores share out the words instead of each product."""
    pool = ThreadPoolExecutor(min(cores(), MOST_THREADS))
    try:
        with threadpool_limits(1):
            return judge_each_word(evidence, run, pool, progress)
    finally:
        pool.shutdown(cancel_futures=True)


def judge_each_word(evidence: Evidence, run: Run, pool: Executor, progress: Progress) -> Found:
    ids, contexts = evidence.testable, contexts_of(evidence, run)
    tokens_of = places_of(ids, evidence.ids)
    axes = axes_of(tokens_of[:: ceil(len(ids) / AXES_WORDS)], evidence, contexts)
    contexts = replace(contexts, axes=axes)
    progress(0)
    style = style_of(tokens_of[:: ceil(len(ids) / STYLE_WORDS)], evidence, contexts)

    splits, tally = shuffles.splits_of(evidence.side[: evidence.compared]), shuffles.Tally()
    independent = shuffles.independent_pairs(evidence.counts)

    def judge(tokens: np.ndarray) -> tuple[shuffles.Gap, np.ndarray]:
        uses = Uses.at(tokens[tokens < evidence.bounds[evidence.compared]], evidence, contexts, style)
        own = uses.bundles
        gap = shuffles.gap(uses.bundle_means, uses.bundle_weights, independent[np.ix_(own, own)], splits[own])
        return gap, uses.mean()

    gaps, means = np.zeros((len(ids), 3)), np.zeros((len(ids), style.shape[1]), np.float32)
    for number, (gap, mean) in enumerate(pool.map(judge, tokens_of)):
        progress(number / len(ids))
        tally.add(gap.scores)
        gaps[number], means[number] = (gap.squared, gap.error, gap.score), mean

    centre = means.mean(0)
    unrelated = np.sqrt(2 * means.var(0, ddof=1).sum()) + np.finfo(np.float32).eps
    squared, errors, scores = gaps.T
    return Found(
        ids, squared / unrelated**2, errors / unrelated**2, scores, np.array(tally.p_value()), np.array(unrelated),
        axes, style, centre, ridge_fit(means - centre, unit_rows(run.vectors.matrix[ids])),
    )  # fmt: skip


def places_of(words: np.ndarray, ids: np.ndarray) -> list[np.ndarray]:
    """Where each of these words stands among the ids. A sparse matrix sorts them by counting, in one pass."""
    from scipy.sparse import csr_array

    by_word = csr_array((np.ones(len(ids), bool), (ids, np.arange(len(ids), dtype=np.int32))))
    return [by_word.indices[by_word.indptr[word] : by_word.indptr[word + 1]] for word in words]


def axes_of(sample: list[np.ndarray], evidence: Evidence, contexts: Contexts) -> np.ndarray:
    """`sample` has each word's tokens. Nothing here or in `style_of` looks at the sides, so shuffling stays fair."""
    means, within, bundles = [], np.zeros(1), 0
    for tokens in sample:
        uses = Uses.at(tokens, evidence, contexts)
        means.append(uses.mean())
        deviations = (uses.bundle_means - means[-1]) * np.sqrt(uses.bundle_weights)[:, None]
        within, bundles = within + deviations.T @ deviations, bundles + len(deviations)
    return telling_axes(np.cov(np.transpose(means)), within / bundles)


def style_of(sample: list[np.ndarray], evidence: Evidence, contexts: Contexts) -> np.ndarray:
    """For each bundle, how its words' contexts differ on average from what is usual for each of those words.

    The plain mean of its contexts would not do: that moves when some words merely become commoner.
    """
    assert contexts.axes is not None
    sums = np.zeros((len(evidence.side), contexts.axes.shape[1]), np.float32)
    words = np.full((len(evidence.side), 1), DOUBT, np.float32)
    for tokens in sample:
        uses = Uses.at(tokens, evidence, contexts)
        sums[uses.bundles] += uses.bundle_means - uses.mean()
        words[uses.bundles] += 1
    return sums / words


def ridge_fit(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The matrix that best turns the inputs into the targets, less their mean."""
    products = inputs.T.astype(float) @ inputs
    damping = RIDGE * products.diagonal().mean() + np.finfo(np.float32).eps
    return np.linalg.solve(products + damping * np.eye(len(products)), inputs.T @ (targets - targets.mean(0)))
