"""Reading corpora and vectors, scoring, baselines, and how long commands take to start."""

import shutil
from pathlib import Path

import numpy as np

import wordlab
from benchmarks.measure import Bench, command, python, show, spread, timed
from corpora.builtin.presets import gensim_file
from corpora.files import File
from wordlab.formats.questions import read_analogies
from wordlab.formats.read_vectors import read_vectors
from wordlab.studies.evaluation import evaluate

TIMED = "import time, {}; began = time.perf_counter(); {}; print(time.perf_counter() - began)"


def seconds_in(module: str, statement: str) -> float:
    """In a new process, without the import."""
    return float(python("-c", TIMED.format(module, statement)).output)


def reading(bench: Bench) -> None:
    path, ratios, first, second = str(bench.corpus), [], [], []
    for _ in range(bench.repeats):
        bench.new_store()
        peer = seconds_in("gensim", f"gensim.models.Word2Vec().build_vocab(corpus_file={path!r})")
        first.append(seconds_in("wordlab", f"wordlab.corpus({path!r})"))
        second.append(seconds_in("wordlab", f"wordlab.corpus({path!r})"))
        ratios.append(peer / first[-1])
    show("read and encode, against build_vocab", spread(ratios, "x"), spread(first, " s"))
    show("second use", spread(second, " s"))
    ppmi = command("baseline", path, method="ppmi")
    show("PPMI with SVD", f"{ppmi.seconds:.0f} s", f"{ppmi.gigabytes:.2f} GB")

    with (tenfold := bench.scratch / "tenfold.txt").open("wb") as target:
        for _ in range(10):
            with bench.corpus.open("rb") as source:
                shutil.copyfileobj(source, target)
    home = bench.new_store()
    once, ten_times = command("corpus", path), command("corpus", tenfold)
    show("ten times the text", f"{ten_times.seconds / once.seconds:.1f} times as long", f"{ten_times.gigabytes:.2f} GB")
    tenfold.unlink()
    shutil.rmtree(home)


def glove_file(bench: Bench) -> Path:
    """400,000 rows of 50 random numbers, written as GloVe's are."""
    if not (path := bench.scratch / "glove.txt").exists():
        row = "word%d" + " %.5g" * 50 + "\n"
        with path.open("w", encoding="utf-8") as file:
            for i, numbers in enumerate(np.random.default_rng(0).normal(0, 0.6, (400_000, 50)).tolist()):
                file.write(row % (i, *numbers))
    return path


def vectors(bench: Bench) -> None:
    from gensim.models import KeyedVectors

    path, ratios, seconds = glove_file(bench), [], []
    for _ in range(bench.repeats):
        peer = timed(lambda: KeyedVectors.load_word2vec_format(path, no_header=True))
        seconds.append(timed(read_vectors, File(path.name, path), bench.scratch))
        ratios.append(peer / seconds[-1])
    show("load 400,000 GloVe rows, against gensim", spread(ratios, "x"), spread(seconds, " s"))

    bench.new_store()
    trained, questions = wordlab.train(bench.corpus, epochs=3)[0].vectors, gensim_file("questions-words.txt")
    keyed, ratios, seconds = trained.to_gensim(), [], []
    for _ in range(bench.repeats):
        peer = timed(keyed.evaluate_word_analogies, questions)
        seconds.append(timed(lambda: evaluate([trained], [read_analogies(File("analogies", questions))])))
        ratios.append(peer / seconds[-1])
    show("Google analogies, against gensim", spread(ratios, "x"), spread(seconds, " s"))


def commands(bench: Bench) -> None:
    bench.new_store()
    wordlab.train("pets", backend="numba", seeds=20)
    imported = wordlab.import_vectors(glove_file(bench)).id
    lines = {
        "wordlab --help": ["--help"],
        "wordlab runs": ["runs"],
        "wordlab train kingdom": ["train", "kingdom"],
        "wordlab neighbours, 400,000 words": ["neighbours", imported, "word7"],
        "wordlab export, 400,000 words": ["export", imported, bench.scratch / "export.txt"],
    }
    for name, arguments in lines.items():
        show(name, spread((command(*arguments).seconds for _ in range(bench.repeats)), " s"))
