"""Only training is on a run's clock."""

import subprocess
import sys

FIRST_LEG = """
import sys, pathlib
from backends.schedule import legs
from backends.settings import Settings
from backends.trainer import Weights, trainer_class
from corpora.options import TextOptions
from corpora.sources import load
corpus, settings = load("pets", TextOptions(), pathlib.Path()), Settings("torch", sample=0)
trainer = trainer_class("torch")(corpus, settings, Weights.starting(len(corpus.words), settings))
before = set(sys.modules)
trainer.train(legs(corpus, settings)[0])
print(*(set(sys.modules) - before))
"""


def test_pytorch_imports_nothing_while_it_trains(tmp_path):
    done = subprocess.run([sys.executable, "-c", FIRST_LEG], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.split() == []
