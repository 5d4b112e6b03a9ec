"""Cross-validation: each text is classified once, by a model that was fitted on the other folds."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from corpora.progress import Progress
from corpora.tables.values import FOLDS

MOST_STEPS = 1000  # of the solver; it usually needs under a hundred
TFIDF_C = 10  # TF-IDF rows have length 1, for which scikit-learn's usual penalty (C = 1) is too strong
LOPSIDED = 3  # labels are lopsided if the commonest class has more than this many times the texts of the next

Features = Callable[[np.ndarray, np.ndarray], tuple[Any, Any]]  # of the rows to fit on, and of those held out


def is_lopsided(answers: Sequence[str] | np.ndarray) -> bool:
    """Then accuracy would reward a classifier that ignores the text, so every class is given the same weight."""
    sizes = [size for _, size in Counter(answers).most_common(2)]
    return len(sizes) == 2 and sizes[0] > LOPSIDED * sizes[1]


def deal(answers: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """A fold for each row, with the classes spread evenly. The rows of a group, numbered from 0, stay together."""
    from sklearn.model_selection import StratifiedKFold

    _, first_rows = np.unique(groups, return_index=True)
    folds = np.empty(len(first_rows), int)
    with warnings.catch_warnings(action="ignore"):  # about classes with fewer rows than there are folds
        splits = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(first_rows, answers[first_rows])
        for fold, (_, held_out) in enumerate(splits):
            folds[held_out] = fold
    return folds[groups]


def right_by_vectors(matrix: np.ndarray, answers: np.ndarray, folds: np.ndarray, progress: Progress) -> np.ndarray:
    """Whether each row was classified rightly from its vector. Each dimension is standardised first."""
    from sklearn.preprocessing import StandardScaler

    def features(fitted: np.ndarray, held_out: np.ndarray) -> tuple[Any, Any]:
        scaler = StandardScaler()
        return scaler.fit_transform(matrix[fitted].astype(float)), scaler.transform(matrix[held_out].astype(float))

    return right_by(features, 1, answers, folds, progress)


def right_by_tfidf(texts: list[list[str]], answers: np.ndarray, folds: np.ndarray, progress: Progress) -> np.ndarray:
    """The same from its tokens. They are counted once, but each fold's words and weights come from the other folds."""
    from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

    counts = CountVectorizer(analyzer=at_least_one).fit_transform(texts)

    def features(fitted: np.ndarray, held_out: np.ndarray) -> tuple[Any, Any]:
        words = np.unique(counts[fitted].indices)
        weights = TfidfTransformer(sublinear_tf=True)
        return weights.fit_transform(counts[fitted][:, words]), weights.transform(counts[held_out][:, words])

    return right_by(features, TFIDF_C, answers, folds, progress)


def at_least_one(tokens: list[str]) -> list[str]:
    """scikit-learn refuses texts if none of them has a token."""
    return tokens or [""]


def right_by_majority(answers: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """The same if the text is ignored, and the answer is always the commonest class of the other folds."""
    commonest = np.array([np.bincount(answers[folds != fold]).argmax() for fold in range(FOLDS)])
    return commonest[folds] == answers


def right_by(
    features: Features, inverse_penalty: float, answers: np.ndarray, folds: np.ndarray, progress: Progress
) -> np.ndarray:
    """By logistic regression."""
    from threadpoolctl import threadpool_limits

    right, model = np.zeros(len(answers), bool), regression(answers, inverse_penalty)
    for fold in range(FOLDS):
        fitted, held_out = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        to_fit, to_predict = features(fitted, held_out)
        with threadpool_limits(1):  # these products are small: threads slow them, and change their rounding
            model.fit(to_fit, answers[fitted])
            right[held_out] = model.predict(to_predict) == answers[held_out]
        progress((fold + 1) / FOLDS)
    return right


def regression(answers: np.ndarray, inverse_penalty: float = 1) -> Any:
    """Not yet fitted. `answers` are those of the whole task, so that every fold is treated alike."""
    from sklearn.linear_model import LogisticRegression

    if is_lopsided(answers):  # with a weaker penalty, TF-IDF would only memorise the few texts of a small class
        return LogisticRegression(max_iter=MOST_STEPS, class_weight="balanced")
    model = LogisticRegression(max_iter=MOST_STEPS)
    if "alpha" in model.get_params():  # from scikit-learn 1.10, which needs a newer Python than Wordlab does
        return model.set_params(alpha=1 / inverse_penalty)
    return model.set_params(C=inverse_penalty)
