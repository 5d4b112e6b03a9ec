import json
import os
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from corpora.files import File
from corpora.language import LANGUAGE
from corpora.sources import load
from corpora.words.word_lists import text_options
from tests.dashboard.serving import chromium_path, launched_chromium
from wordlab.jobs.supervisor import supervisor
from wordlab.storage.store import Store

# The tests read English, whatever the developer's locale is. So do the processes that they start.
os.environ["LANGUAGE"] = "en"
os.environ.pop("WORDLAB_LANGUAGE", None)
LANGUAGE.set("en")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """The store that tests share, so that they share a warm worker and never touch the user's."""
    path = tmp_path_factory.mktemp("home")
    os.environ["WORDLAB_HOME"] = str(path)
    return path


@pytest.fixture
def store(tmp_path, monkeypatch):
    """An empty store, for this test alone."""
    monkeypatch.setenv("WORDLAB_HOME", str(tmp_path / "store"))
    yield (store := Store.default())
    supervisor(store).close()


@pytest.fixture
def old_runs(store):
    """The runs of a copy of the store that the first release wrote."""
    shutil.copytree(Path(__file__).parent / "stored/store_format_1", store.home)
    return store.scan()[0]


@pytest.fixture(scope="session")
def read(home):
    """Encode text or bytes as an upload of this name."""

    def read(content, name="text.txt", **options):
        content = content.encode() if isinstance(content, str) else content
        return load(File(name, content), text_options(**options), home)

    return read


@pytest.fixture(scope="session")
def builtin(home):
    return lambda name, **options: load(name, text_options(**options), home)


@pytest.fixture(scope="session")
def need():
    """Something that a user's machine may lack, but CI may not."""

    def need(present, reason):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return need


@pytest.fixture(scope="session")
def chromium(need):
    """One for all the tests of a process, since it is slow to start."""
    need(chromium_path(), "Chromium is not on the PATH")
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    with launched_chromium() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def cli():
    """Run the command. With --json and success, the parsed output; otherwise the finished process."""

    def cli(*arguments, fails=False, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "wordlab", *map(str, arguments)],
            capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=200,
        )  # fmt: skip
        assert "Traceback" not in done.stderr
        assert "fault of its own" not in done.stderr
        assert bool(done.returncode) == fails, done.stderr
        return json.loads(done.stdout) if "--json" in arguments and not fails else done

    return cli


@pytest.fixture(scope="session")
def eventually():
    def eventually(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.02)
        return value

    return eventually


@pytest.fixture
def many_cores(monkeypatch):
    """As on a large machine, and with threads that share out even a small text."""
    monkeypatch.setattr("backends.settings.cores", lambda: 16)
    monkeypatch.setattr("backends.tiles.trainers.SHORTEST_PORTION", 100)


@pytest.fixture
def short_steps(monkeypatch, many_cores):
    """Steps may shrink to make room for more threads, as on a small text they must."""
    monkeypatch.setattr("backends.tiles.shapes.SHORTEST_STEP", 0.001)


@pytest.fixture(scope="session")
def tiny_model(need, tmp_path_factory):
    """The folder of a random transformer. It knows single letters and a few words, so most words are several pieces."""
    need(find_spec("transformers"), "transformers is not installed")
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = list("abcdefghijklmnopqrstuvwxyz猫狗在家")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "king", *letters, *(f"##{each}" for each in letters)]
    folder = tmp_path_factory.mktemp("model")
    BertTokenizer({piece: number for number, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return folder
