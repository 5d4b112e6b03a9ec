"""A run's manifest as types: what is filled in on reading, and what programs may do with it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import wordlab
from wordlab.storage.manifest import Kind

ROOT = Path(wordlab.__file__).parent.parent

AFTER_THE_CHANGE = """
import wordlab
from wordlab.storage.store import Store
from wordlab.groups.groups import group

runs, problems = Store.default().scan()
assert not problems, problems
old = runs[0]
assert (old.settings["novelty"], old.probe["novelty"], old.corpus.options.oddity) == (0, 0, False)
given = {name: value for name, value in old.settings.items() if name not in ("novelty", "seed")}
same, other = wordlab.train("pets", **given, seed=2, novelty=[0, 1])
assert [each.runs for each in group([old, same, other])] == [[old, same], [other]]
assert old.colour == same.colour != other.colour
"""


def insert(path, before, lines):
    source = path.read_text("utf-8")
    assert before in source
    path.write_text(source.replace(before, lines + before, 1), "utf-8")


def test_a_new_setting_and_text_option_neither_split_old_groups_nor_damage_old_runs(old_runs, tmp_path, monkeypatch):
    copy = tmp_path / "source"
    for package in "wordlab", "backends", "corpora":
        shutil.copytree(ROOT / package, copy / package)
    insert(
        copy / "backends/settings.py",
        "    seed: int = ",
        '    novelty: int = option(0, Template("New"), Template("New"), int, high=1)\n',
    )
    insert(
        copy / "corpora/options.py",
        "    keep_case: bool = ",
        '    oddity: bool = option(False, Template("New"), Template("New"), bool)\n',
    )
    insert(copy / "wordlab/storage/run.py", '"architecture", "objective"', '"novelty", ')
    monkeypatch.setenv("PYTHONPATH", str(copy))
    subprocess.run([sys.executable, "-c", AFTER_THE_CHANGE], cwd=copy, check=True)


def test_a_setting_from_a_later_wordlab_is_not_called_damage(old_runs, store):
    path = old_runs[0].folder / "run.json"
    path.write_text(path.read_text("utf-8").replace('"dim"', '"novelty": 3, "dim"'), "utf-8")
    (problem,) = store.scan()[1].values()
    assert "newer Wordlab (unknown fields: novelty)" in problem
    assert "Remove" not in problem


def test_settings_and_loss_are_the_plain_dicts_that_were_stored(old_runs):
    for run in old_runs:
        stored = json.loads((run.folder / "run.json").read_bytes())
        assert stored["settings"].items() <= json.loads(json.dumps(run.settings)).items()
        assert json.loads(json.dumps(run.loss)) == run.loss == stored["loss"]
        assert json.loads(json.dumps(run.to_dict())) == run.to_dict()
        assert stored.keys() <= run.to_dict().keys()
        assert (run.config.dim, run.corpus.name) == (run.settings["dim"], stored["corpus"]["name"])


def test_a_kind_says_truly_what_its_runs_have(old_runs):
    assert {run.kind for run in old_runs} == set(Kind)
    for run in (run for run in old_runs if run.status == "done"):
        assert run.kind.has_training == (run.folder / "output.npy").exists() == bool(run.curve)
        assert run.kind.has_corpus == (run.folder / "counts.npy").exists()
        assert run.kind.has_seeds == ("seed" in run.settings)


def test_a_run_is_read_afresh_when_its_files_change_and_a_callers_edits_stay_its_own(store):
    (run,) = wordlab.train("pets", epochs=1)
    wordlab.get(run).to_dict()["seconds"].clear()
    assert wordlab.get(run).train_seconds == run.train_seconds > 0

    manifest = run.folder / "run.json"
    before = manifest.stat()
    manifest.write_bytes(manifest.read_bytes().replace(b'"colour": 0', b'"colour": 7'))
    os.utime(manifest, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time
    assert wordlab.get(run).colour == 7
