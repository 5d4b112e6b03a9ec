"""Each recipe is run, and its vectors are checked against the run's."""

import ast
import os
import pathlib
import re
import runpy
import subprocess
import sys
from contextvars import copy_context
from itertools import product

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors

import wordlab
from corpora.files import File
from corpora.language import LANGUAGE
from corpora.layout import UNSPACED
from wordlab import WordlabError
from wordlab.features.learn.recipes import LIBRARIES, script_for

TOPICS = [[f"{topic}{i}" for i in range(6)] for topic in ("cat", "红", "sea", "oak")]
QUICK = {"dim": 8, "window": 2, "epochs": 10, "sample": 0, "already_split": "yes"}


def planted():
    rng = np.random.default_rng(0)
    return [" ".join(rng.choice(TOPICS[i % 4], 6)) for i in range(200)]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # as the scripts do; later tests must get theirs back
    yield
    torch.set_num_threads(threads)


def execute(script):
    with pathlib.Path("script.py").open("w", encoding="utf-8") as file:
        file.write(script)
    runpy.run_path("script.py", run_name="__main__")
    return KeyedVectors.load_word2vec_format("vectors.txt")


def assert_same(made, run):
    assert made.index_to_key == run.vectors.words
    assert np.array_equal(made.vectors, run.vectors.matrix)


@pytest.mark.parametrize("source", ["built-in", "file", "changed file", "upload", "lists"])
def test_the_wordlab_recipe_repeats_a_run_bit_for_bit_from_any_source(source, tmp_path):
    text, path = "\n".join(planted()), tmp_path / "text.txt"
    path.write_text(text, "utf-8")
    sources = {"built-in": "pets", "upload": File("pasted", text.encode()), "lists": [*map(str.split, planted())]}
    (run,) = wordlab.train(sources.get(source, path), dim=4, epochs=2, phrases=True, stop_words=["sea1"], holdout=0.1)
    if source == "changed file":
        path.write_text("other words now", "utf-8")
    script = wordlab.recipe(run)
    assert "exactly" in script
    assert ("copy in the store" in script) == (source not in ("built-in", "file"))
    assert_same(execute(script), run)
    assert tmp_path.name not in script_for(run, "wordlab", with_paths=False)


def test_it_repeats_count_methods_imports_subwords_and_starts(tmp_path):
    (tmp_path / "glove.txt").write_text("cat0 0.5 2 3\ntokyo 3 1 2\n", "utf-8")
    imported = wordlab.import_vectors("glove.txt")
    runs = [imported, wordlab.import_vectors(File("upload.txt", b"a 0.5 2\nb 3 4\n"))]
    runs += [wordlab.baseline(planted(), method, dim=3) for method in ("ppmi", "lsa", "lda")]
    runs += wordlab.train(planted(), subwords=True, epochs=1) + wordlab.train(planted(), start=imported, epochs=1)
    for run in runs:
        assert "exactly" in wordlab.recipe(run)
        assert_same(execute(wordlab.recipe(run)), run)
    wordlab.delete(imported)
    with pytest.raises(WordlabError, match="has been deleted"):
        wordlab.recipe(runs[-1])


def test_it_says_when_it_repeats_only_in_kind(old_runs):
    assert "will not give exactly" in wordlab.recipe(old_runs[0])
    assert execute(wordlab.recipe(old_runs[0])).index_to_key == old_runs[0].vectors.words
    assert "several threads" in " ".join(wordlab.recipe(wordlab.train("pets", threads=2, epochs=1)[0]).split())


@pytest.mark.parametrize(
    ("libraries", "options"),
    [
        ("gensim torch", {}),
        ("gensim torch", {"architecture": "cbow"}),
        ("gensim torch", {"objective": "hierarchical"}),
        ("torch", {"objective": "softmax", "architecture": "cbow"}),
        ("gensim torch", {"subwords": True, "ngrams": "5-6"}),
        ("gensim torch", {"optimizer": "adam", "backend": "torch"}),
        ("torch", {"optimizer": "adam", "backend": "torch", "objective": "softmax", "epochs": 3}),
        ("gensim torch", {"method": "lsa"}),
        ("torch", {"method": "ppmi"}),
        ("gensim", {"method": "lda"}),
    ],
    ids=str,
)
def test_plain_scripts_learn_the_planted_topics_without_wordlab(libraries, options, monkeypatch):
    if "method" in options:
        run = wordlab.baseline(planted(), **options, dim=4, already_split="yes")
    else:
        (run,) = wordlab.train(planted(), **QUICK | options)
    scripts = [wordlab.recipe(run, library) for library in libraries.split()]
    wordlab.export_tokens(run)
    monkeypatch.setitem(sys.modules, "wordlab", None)  # so that importing it fails
    for script in scripts:
        assert "will not give exactly" in script
        assert len(script.splitlines()) < 110
        made = execute(script)
        assert (set(made.index_to_key), made.vector_size) == (set(run.vectors.words), run.vectors.dim)
        right = [other in topic for topic in TOPICS for word in topic for other, _ in made.most_similar(word, topn=5)]
        assert np.mean(right) > (0.7 if options.get("method") == "lda" else 0.95)


@pytest.mark.parametrize("method", ["ppmi", "lsa"])
def test_the_torch_count_scripts_factorise_the_same_table(method):
    run = wordlab.baseline(planted(), method, dim=4)
    made = execute(wordlab.recipe(run, "torch"))[run.vectors.words]
    assert np.allclose(made @ made.T, run.vectors.matrix @ run.vectors.matrix.T, atol=1e-3)


def test_a_script_in_chinese_has_the_same_code_and_only_chinese_comments():
    runs = [wordlab.baseline("pets", method, dim=2) for method in ("ppmi", "lsa", "lda")]
    runs += wordlab.train("pets", objective=["negative", "hierarchical", "softmax"], subwords=True, epochs=1)
    refused = [("ppmi", "gensim"), ("lda", "torch"), ("softmax", "gensim")]
    for run, library in product(runs, LIBRARIES):
        if (run.settings.get("objective", run.backend), library) in refused:
            continue
        english, context = wordlab.recipe(run, library), copy_context()
        context.run(LANGUAGE.set, "zh")
        chinese = context.run(wordlab.recipe, run, library)
        words = [ast.get_docstring(ast.parse(chinese)), *re.findall("# (.+)", chinese)]
        assert all(UNSPACED.search(each) and not re.search("[a-z]+ [a-z]+ [a-z]+", each) for each in words)
        assert code_of(chinese) == code_of(english)
    assert_same(execute(context.run(wordlab.recipe, runs[-1])), runs[-1])


def code_of(script):
    """Less its docstring, and the message of an assertion."""
    return [ast.dump(line.test if isinstance(line, ast.Assert) else line) for line in ast.parse(script).body[1:]]


def test_what_a_library_cannot_do_is_refused_with_a_way_out(old_runs):
    _, _, lda, imported = old_runs
    softmax = wordlab.train("pets", objective="softmax", epochs=1)[0]
    started = wordlab.train("pets", start=softmax, epochs=1)[0]
    for run, library, message in [
        (imported, "gensim", "was imported"),
        (lda, "torch", "Choose the gensim script"),
        (softmax, "gensim", "Choose the PyTorch script"),
        (started, "torch", "Choose the Wordlab script"),
        (lda, "keras", "Choose from"),
    ]:
        with pytest.raises(WordlabError, match=message):
            wordlab.recipe(run, library)


def test_users_names_stay_text():
    name = 'x"""\nraise SystemExit # coding: latin-1 {0} \'\\'
    (run,) = wordlab.train(File(name, b"a b c\n" * 9), epochs=1, dictionary=["'); raise SystemExit #"])
    (plain,) = wordlab.train(File("plain", b"a b c\n" * 9), epochs=1)
    wordlab.api.rename(run, name)
    for library in "wordlab", "gensim", "torch":
        shapes = [[*map(type, ast.walk(ast.parse(wordlab.recipe(each, library).encode())))] for each in (run, plain)]
        assert shapes[0] == shapes[1]


def test_the_command_prints_a_script_that_runs_whatever_the_terminals_encoding(cli, tmp_path):
    (tmp_path / "中文 '$(x).txt").write_text("\n".join(planted()), "utf-8")
    (run,) = wordlab.train(tmp_path / "中文 '$(x).txt", **QUICK)
    (tmp_path / "script.py").write_text(cli("recipe", run.id, PYTHONIOENCODING="gbk").stdout, "utf-8")
    subprocess.run([sys.executable, "script.py"], check=True, env=os.environ)
    assert_same(KeyedVectors.load_word2vec_format("vectors.txt"), run)
    script = cli("recipe", run.id, "--library", "gensim", "--tokens", "--json")["script"]
    (tokens,) = tmp_path.glob("tokens-*.txt")
    assert tokens.name in script
    assert tokens.read_text("utf-8").splitlines() == planted()
