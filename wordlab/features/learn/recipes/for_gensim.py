"""A run as a plain gensim script."""

# not a message: the plain strings in this file are Python code.

from typing import Any

from backends.defaults import defaults
from backends.schedule import FINAL_SHARE
from corpora.errors import WordlabError
from corpora.language import tr
from wordlab.features.learn.messages import Recipes
from wordlab.features.learn.recipes.parts import call, heading, in_kind, joined, tokens_file
from wordlab.storage.run import Run

LDA_PASSES = 20  # gensim's one pass is meant for millions of documents

COUNTS = """\
documents = [line.split() for line in TOKENS.read_text('utf-8').splitlines()]
dictionary = Dictionary(documents, prune_at=None)
counts = [dictionary.doc2bow(document) for document in documents]"""

LSA = """\
weighted = TfidfModel(counts, wlocal=lambda count: 1 + np.log(count))[counts]
model = LsiModel(weighted, num_topics={dim}, id2word=dictionary, random_seed=1)
matrix = model.projection.u * np.sqrt(model.projection.s)  # [words, dimensions]"""

LDA = """\
model = LdaModel(counts, num_topics={dim}, id2word=dictionary, passes={passes}, random_state={seed})
matrix = model.state.get_lambda().T  # [words, topics]
matrix /= matrix.sum(axis=1, keepdims=True)  # each word's share in each topic"""

SAVE = """\
vectors = KeyedVectors(matrix.shape[1])
vectors.add_vectors([dictionary[number] for number in range(len(dictionary))], matrix)
vectors.save_word2vec_format('vectors.txt')"""


def script(run: Run) -> str:
    if not run.kind.has_training:
        return counting_script(run)
    settings = run.training
    if settings.objective == "softmax":
        raise WordlabError(Recipes.NO_SOFTMAX(run=run.id))
    differences = [tr("gensim uses other random numbers.")]
    rate = settings.lr
    if settings.optimizer == "adam":
        rate = defaults(run.corpus.tokens or 1, None, run.settings | {"optimizer": "sgd"})["lr"]
        differences.append(tr("gensim has no Adam, so the script uses SGD with its usual learning rate."))

    keywords: dict[str, Any] = {
        "sg": int(settings.architecture == "skipgram"),
        "hs": int(settings.objective == "hierarchical"),
        "negative": settings.negative if settings.objective == "negative" else 0,
        "vector_size": settings.dim,
        "window": settings.window,
        "sample": settings.sample,
        "epochs": settings.epochs,
        "alpha": rate,
        "min_alpha": float(f"{rate * FINAL_SHARE:.3g}"),
        "min_count": 1,
        "seed": settings.seed,
        "workers": settings.threads,
    }
    model = "Word2Vec"
    if settings.subwords:
        model = "FastText"
        keywords["min_n"], keywords["max_n"] = settings.ngram_lengths
    return joined(
        heading(run, "gensim", in_kind(run, *differences)),
        "from pathlib import Path",
        f"from gensim.models import {model}\nfrom gensim.models.word2vec import LineSentence",
        tokens_file(run),
        "# min_count is 1 because rare words are already left out of the token file.\n"
        + call(f"model = {model}", "LineSentence(str(TOKENS))", **keywords)
        + "\nmodel.wv.save_word2vec_format('vectors.txt')",
    )


def counting_script(run: Run) -> str:
    if run.backend == "ppmi":
        raise WordlabError(Recipes.NO_PPMI(run=run.id))
    if run.backend == "lsa":
        imports = "import numpy as np\nfrom gensim.corpora import Dictionary\n"
        imports += "from gensim.models import KeyedVectors, LsiModel, TfidfModel"
        fitting = LSA.format(dim=run.config.dim)
        difference = tr("gensim weights rare words a little differently, and uses an approximate SVD.")
    else:
        imports = "from gensim.corpora import Dictionary\nfrom gensim.models import KeyedVectors, LdaModel"
        fitting = LDA.format(dim=run.config.dim, passes=LDA_PASSES, seed=run.seed)
        difference = tr("gensim uses other random numbers, and keeps the most frequent words in its topics.")
    claim = in_kind(run, difference)
    return joined(
        heading(run, "gensim", claim), "from pathlib import Path", imports, tokens_file(run), COUNTS, fitting, SAVE
    )
