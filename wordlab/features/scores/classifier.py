"""The classifier that a task scores, fitted on all of its texts and ready for new ones; and the code that makes it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from corpora.errors import WordlabError
from corpora.files import File
from corpora.options import TextOptions
from corpora.progress import Progress, stage, unwatched
from wordlab.features.learn import call
from wordlab.features.scores import held_out
from wordlab.features.scores.entry import table_of
from wordlab.features.scores.messages import Scoring
from wordlab.jobs.job import Job
from wordlab.storage.disk import plain_errors
from wordlab.storage.embedding import as_texts
from wordlab.storage.finding import get
from wordlab.storage.run import Run
from wordlab.storage.store import Store

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

    from corpora.layout import Layout
    from corpora.new_text import Cutter

MOST_NEW_TEXTS = 1000  # on a page


@dataclass(frozen=True)
class Prediction:
    """What a fitted classifier makes of a new text."""

    text: str
    label: str
    probability: float
    has_known_words: bool  # without any, the label says nothing about the text


@plain_errors()
def classifier(
    run: Run | str | None = None,
    *,
    labels: Any = None,
    label_column: str | None = None,
    tfidf: bool = False,
    column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = unwatched,
) -> "Pipeline":
    """A fitted scikit-learn pipeline from texts to labels, on a run's vectors or, with `tfidf`, on word counts.

    The table is given as for `evaluate`. With `tfidf`, a run serves only to name the table that it was trained on.
    """
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from threadpoolctl import threadpool_limits

    from wordlab.features.scores.embedder import Embedder
    from wordlab.features.scores.task_classifying import examples_of

    if run is None and not tfidf:
        raise WordlabError(Scoring.NO_VECTORS())
    runs = [] if run is None else [get(run)]
    reading = TextOptions(column=column, sheet=sheet, encoding=encoding)
    table = table_of(runs, labels, label_column, reading, stage(progress, 0, 1 / 2))
    examples = examples_of(table)
    if tfidf:
        regression = held_out.regression(examples.answers, held_out.TFIDF_C)
        model = make_pipeline(*tfidf_steps(examples.texts, table.layout), regression)
    else:
        model = make_pipeline(Embedder(runs[0]), StandardScaler(), held_out.regression(examples.answers))
    names = as_written(examples.classes, table.labels)
    with threadpool_limits(1):  # as when it is scored
        return model.fit(examples.texts, [names[answer] for answer in examples.answers])


def classify(model: "Pipeline", texts: list[str]) -> list[Prediction]:
    """By a pipeline that `classifier` made."""
    from sklearn.preprocessing import StandardScaler

    unscaled = model[:-2] if isinstance(model[-2], StandardScaler) else model[:-1]
    has_words = np.ravel(abs(unscaled.transform(texts)).sum(axis=1)) > 0
    return [
        Prediction(text, str(model.classes_[chances.argmax()]), float(chances.max()), bool(known))
        for text, chances, known in zip(texts, model.predict_proba(texts), has_words, strict=True)
    ]


def start_classifying(
    texts: list[str], run: Run | None, table: list[File] | Run, label_column: str, text_column: str | None
) -> Job[list[Prediction]]:
    """On a run's vectors, or without one on TF-IDF. A fitted model cannot leave its process, so each job fits anew."""
    if len(texts) > MOST_NEW_TEXTS:
        raise WordlabError(Scoring.MANY_TEXTS(texts=len(texts), most=MOST_NEW_TEXTS))
    return Job.start(classify_job, texts, run, labels=table, label_column=label_column, column=text_column)


def classify_job(progress: Progress, texts: list[str], run: Run | None, **table: Any) -> list[Prediction]:
    return classify(classifier(run, tfidf=run is None, progress=progress, **table), texts)


def as_written(classes: list[str], labels: list[str]) -> list[str] | list[int] | list[bool]:
    """Each class in its commonest spelling. Whole numbers, true and false are as they would be in a DataFrame."""
    from corpora.tables.values import class_name

    if set(classes) == {"true", "false"}:
        return [name == "true" for name in classes]
    if all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in classes):
        return list(map(int, classes))
    spellings: dict[str, str] = {}
    for label, _ in Counter(labels).most_common():
        spellings.setdefault(class_name(label), label.strip())
    return [spellings[name] for name in classes]


def tfidf_steps(texts: list[str], layout: "Layout") -> list[Any]:
    """The cutter is told the table's words, so that it can fit ordinary text to a table that came split into tokens."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.preprocessing import FunctionTransformer

    from corpora.new_text import default_cutter

    cutter = default_cutter(texts, layout)
    cutter = replace(cutter, known={token for text in texts for token in cutter.tokens(text)})
    weights = TfidfVectorizer(analyzer=held_out.at_least_one, sublinear_tf=True)
    return [FunctionTransformer(partial(tokenised, cutter)), weights]


def tokenised(cutter: "Cutter", texts: Any) -> list[list[str]]:
    return [cutter.tokens(text) if isinstance(text, str) else cutter.from_tokens(text) for text in as_texts(texts)]


def classifier_code(run_id: str | None, table: list[File] | Run, label_column: str, text_column: str | None) -> str:
    """On a run's vectors, or without one on TF-IDF. The table is some uploads, or a run that was trained on it.

    It names the store's folder, since the reader's own Python may not be set to use that store.
    Users' names enter only through `repr`.
    """
    imports, store, arguments = [], "", [repr(run_id)] if run_id else ["tfidf=True"]
    if run_id or isinstance(table, Run):
        imports.append("import os\n")  # not a message
        store = f"os.environ['WORDLAB_HOME'] = {str(Store.default().home)!r}\n"
    if isinstance(table, Run):
        if table.id != run_id:
            arguments.append(f"labels=wordlab.get({table.id!r})")
    elif len(table) == 1:
        arguments.append(f"labels={table[0].name!r}")
    else:
        imports.append("from pathlib import Path\n")  # not a message
        arguments.append(f"labels=[Path(name) for name in {[file.name for file in table]!r}]")  # not a message
    if text_column:
        arguments.append(f"column={text_column!r}")
    fitting = call("model = wordlab.classifier", *arguments, label_column=label_column)
    predicting = f"print(model.predict([{Scoring.NEW_TEXT()!r}]))"
    return f"{''.join(imports)}\nimport wordlab\n\n{store}{fitting}\n{predicting}\n".lstrip()  # not a message
