"""A pretrained transformer as a run. The model here is a tiny random one, served by a hub on the loopback address."""

import json
import shutil
import threading
import time
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize

import wordlab
from backends import pretrained
from corpora.builtin import kingdom
from wordlab import WordlabError
from wordlab.features.scores.findings import task_figure, task_table
from wordlab.groups.groups import caveats, group
from wordlab.groups.methods import methods_paragraph
from wordlab.jobs import runner
from wordlab.jobs.supervisor import Supervisor
from wordlab.training import transformer

COMMIT, NAME = "c0ffee" * 6 + "0123", "someone/tiny"


@pytest.fixture(scope="module")
def run(tiny_model):
    return wordlab.baseline("kingdom", "transformer", model=tiny_model)


@pytest.fixture
def hub(tiny_model, tmp_path, monkeypatch):
    """Its `cut` file stops halfway."""
    from huggingface_hub import constants, hf_api

    files = {file.name: file.read_bytes() for file in tiny_model.iterdir()} | {"code.py": b"", "pytorch_model.bin": b""}

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.answer()

        def do_GET(self):
            content = self.answer()
            self.wfile.write(content[: len(content) // 2] if self.path.endswith(server.cut) else content)

        def answer(self):
            listed = [{"rfilename": name, "size": len(content)} for name, content in files.items()]
            about = json.dumps({"id": NAME, "sha": COMMIT, "siblings": listed}).encode()
            content = about if "/api/" in self.path else files[self.path.rpartition("/")[2]]
            self.send_response(200)
            for header in (
                ("Content-Length", len(content)),
                ("X-Repo-Commit", COMMIT),
                ("ETag", sha256(content).hexdigest()),
            ):
                self.send_header(*header)
            self.end_headers()
            return content

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.cut, server.cache, address = "nothing", tmp_path / "cache", f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(server.cache))
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        monkeypatch.setenv("HF_HUB_CACHE", str(server.cache))
        monkeypatch.setenv("HF_ENDPOINT", address)
        monkeypatch.setattr("time.sleep", lambda seconds, sleep=time.sleep: sleep(min(seconds, 0.05)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@cache
def loaded(folder):
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)


def last_layer(tiny_model, words):
    """For each word of one sentence, the mean over its pieces. It finds them by word, not by characters."""
    import torch

    tokeniser, network = loaded(tiny_model)
    pieces = tokeniser(words, is_split_into_words=True, return_tensors="pt")
    with torch.no_grad():
        states = network(**pieces).last_hidden_state[0].numpy()
    owners = np.array([-1 if word is None else word for word in pieces.word_ids()])
    return np.array([states[owners == word].mean(0) for word in range(len(words))])


def test_words_in_texts_of_any_length_get_the_vectors_that_they_get_one_text_at_a_time(tiny_model):
    sentences = [["the", "queen", "saw", "the", "king"], ["猫", "在家"], ["king"]]
    texts, spans = zip(*map(transformer.written, sentences), strict=True)
    found = transformer.Encoder(pretrained.find_model(str(tiny_model))).spans(list(texts), spans, lambda share: None)
    for words, vectors in zip(sentences, found, strict=True):
        np.testing.assert_allclose(vectors, last_layer(tiny_model, words), atol=1e-5)


def test_a_word_has_its_vector_alone_and_a_name_also_the_change_that_its_sentences_make(tiny_model, read):
    corpus = read("The king saw Holmes there. A cat met Holmes today. Then Holmes sat down. " * 5, min_count=1)
    is_name = np.array(corpus.words) == "holmes"
    alone = np.concatenate([last_layer(tiny_model, [word]) for word in corpus.words])
    uses = np.concatenate([last_layer(tiny_model, corpus.sentence(number)) for number in range(corpus.sentences)])
    change = np.array([uses[corpus.ids == word].mean(0) for word in range(len(alone))]) - alone
    units = [normalize(each - each.mean(0)) for each in (alone, change)]
    expected = units[0] + (is_name * 2 * corpus.counts / (corpus.counts + 5))[:, None] * units[1]
    found = transformer.word_vectors(corpus, pretrained.find_model(str(tiny_model)), lambda share: None)
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_it_is_a_run_on_the_texts_own_words(run):
    assert (run.status, run.title, run.vectors.dim) == ("done", "Transformer", 48)
    assert run.vectors.words == wordlab.corpus("kingdom").words


def test_the_pages_say_that_it_has_read_other_texts(run):
    assert "billions of words" in " ".join(caveats([run]))
    assert "pretrained transformer" in methods_paragraph(group([run]))


def test_a_run_that_starts_from_it_starts_from_its_principal_components(run):
    (child,) = wordlab.train("kingdom", start=run, dim=8, epochs=1)
    start, expected = child.open_start()[0].matrix, PCA(8).fit_transform(run.vectors.matrix)
    assert child.vectors.dim == 8
    np.testing.assert_allclose(start @ start.T, expected @ expected.T, atol=1e-4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (kingdom.text(), pretrained.FOR_ENGLISH),
        ("猫在家里睡觉。狗在家里吃饭。The end.", pretrained.FOR_OTHER_LANGUAGES),
        ("Der Hund schläft in dem Haus, und die Katze frisst einen Fisch im Garten.", pretrained.FOR_OTHER_LANGUAGES),
    ],
    ids=["English", "Chinese", "German"],
)
def test_the_default_model_suits_the_language(read, text, expected):
    assert pretrained.default_model(read(text, min_count=1)) == expected


def test_nothing_is_downloaded_until_its_size_is_agreed_to(hub, store):
    with pytest.raises(WordlabError, match=r"\(0 MB\) has not been downloaded.*--download"):
        wordlab.baseline("pets", "transformer", model=NAME)
    assert (hub.cache.exists(), wordlab.runs()) == (False, [])


def test_the_hub_is_asked_for_a_size_only_once(hub):
    size = pretrained.megabytes_of(NAME)
    hub.shutdown()
    hub.server_close()
    assert pretrained.megabytes_of(NAME) == size > 0


def test_a_download_brings_no_code_or_pickle_and_its_revision_is_recorded(hub, store, monkeypatch):
    def in_this_process(_, runs):  # a new worker would import torch again
        for each in runs:
            runner.execute(store, each.id)

    monkeypatch.setattr(Supervisor, "submit", in_this_process)
    run = wordlab.baseline("pets", "transformer", model=NAME, download=True)
    assert (run.status, run.settings["model"], run.environment["revision"]) == ("done", NAME, COMMIT)
    assert not [file for file in hub.cache.rglob("*") if file.suffix in (".py", ".bin")]


def test_a_cut_download_leaves_no_run_and_no_model(hub, store):
    hub.cut = ".safetensors"
    with pytest.raises(WordlabError, match="could not be downloaded"):
        wordlab.baseline("pets", "transformer", model=NAME, download=True)
    assert wordlab.runs() == []
    with pytest.raises(pretrained.NotDownloaded):
        pretrained.find_model(NAME)


def test_a_hub_that_does_not_answer_is_named_as_the_cause(hub, store):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(WordlabError, match=r"could not be downloaded.*network"):
        wordlab.baseline("pets", "transformer", model=NAME, download=True)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("model.safetensors", None, "not the folder of a model"),
        ("config.json", b"{", "not the folder of a model"),
        ("config.json", b'{"model_type": "gpt2"}', "of the kind gpt2"),
    ],
)
def test_a_wrong_folder_is_refused_before_any_run_is_made(tiny_model, tmp_path, store, name, content, message):
    copy = shutil.copytree(tiny_model, tmp_path / "copy")
    (copy / name).unlink()
    if content:
        (copy / name).write_bytes(content)
    with pytest.raises(WordlabError, match=message):
        wordlab.baseline("pets", "transformer", model=copy)
    assert wordlab.runs() == []


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(pretrained, "find_spec", lambda name: None)
    with pytest.raises(WordlabError, match=r"pip install .*transformer"):
        wordlab.baseline("pets", "transformer")


def test_a_long_passage_is_read_to_its_end(tiny_model):
    encoder = transformer.encoder_of(pretrained.find_model(str(tiny_model)))
    first, second = "the king " * 99 + "the king", "猫" * 200
    found = encoder.passages(
        [f"{first} {first} {'abc ' * 20}", f"{first} {first}", second * 2 + "狗" * 200, second * 3, ""]
    )
    assert not np.allclose(found[0], found[1], atol=1e-4)
    assert not np.allclose(found[2], found[3], atol=1e-4)
    assert not found[4].any()


def test_your_own_task_gains_the_sentence_vectors(run, tiny_model):
    rng = np.random.default_rng(0)
    texts = sorted({" ".join(rng.choice(["king", "the", "cat", "dog"], 6)) for _ in range(200)})
    labels = np.array([text.startswith(("king", "cat")) for text in texts])
    scores = wordlab.evaluate(run, labels=pd.DataFrame({"text": texts, "label": labels}), label_column="label")
    vectors = normalize([last_layer(tiny_model, [text])[0] for text in texts])
    classifier = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    right = (
        cross_val_predict(classifier, vectors, labels, cv=StratifiedKFold(5, shuffle=True, random_state=0)) == labels
    )
    assert [each.name for each in scores][1:3] == [f"Sentence vectors ({tiny_model.name})", "TF-IDF"]
    assert scores[1].score == pytest.approx(right.mean(), abs=0.011)
    assert "Sentence vectors" in task_table(scores.task)
    assert len(task_figure(scores.task).panels[0]["data"]["values"]) == 4
