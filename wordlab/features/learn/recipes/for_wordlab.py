"""The Wordlab call that made a run, with every setting spelled out."""

# not a message: the plain strings in this file are Python code.

from pathlib import Path
from typing import Any

from corpora.builtin.presets import PRESETS
from corpora.errors import WordlabError
from corpora.language import tr
from corpora.options import TextOptions
from corpora.wording import paragraph
from wordlab.features.learn.messages import Recipes
from wordlab.features.learn.recipes.parts import call, heading, joined
from wordlab.storage.manifest import to_stored
from wordlab.storage.run import Run
from wordlab.storage.store import Store
from wordlab.training.environment import environment

EXPORT = "wordlab.export(run, 'vectors.txt')"


def script(run: Run, with_paths: bool) -> str:
    if not run.kind.has_corpus:
        return import_script(run, with_paths)
    if run.start and run.start.id not in Store.holding(run).ids():
        raise WordlabError(Recipes.START_DELETED(run=run.id, start=run.start.id))
    if run.kind.has_training:
        making = call("(run,) = wordlab.train", "corpus", **settings_of(run))
    else:
        making = call("run = wordlab.baseline", "corpus", **settings_of(run))
    return joined(
        heading(run, "Wordlab", claim(run)), "import wordlab", reading(run, with_paths), f"{making}\n{EXPORT}"
    )


def settings_of(run: Run) -> dict[str, Any]:
    """Less those that are off, unless a start could switch them on."""
    settings = {name: value for name, value in run.settings.items() if value is not None}
    return settings if run.start else {name: value for name, value in settings.items() if value is not False}


def reading(run: Run, with_paths: bool) -> str:
    """Gives `corpus`: from the source if that is still as it was, and otherwise from the store."""
    source = unchanged_source(run, with_paths)
    if source is None or made_by_older_wordlab(run):
        run.open_corpus()  # so that a script is never given for a corpus that is gone
        return (
            "# The run's text is read from its copy in the store, so do not delete the run.\n"
            f"corpus = wordlab.get({run.id!r}).open_corpus()"
        )
    usual = to_stored(TextOptions())
    options = {name: value for name, value in run.corpus.text_choices.items() if value != usual[name]}
    changed = tr("The text has changed since the run was trained.")
    return (
        f"{call('corpus = wordlab.corpus', repr(source), **options)}\n"
        f"assert corpus.fingerprint == {run.corpus.fingerprint!r}, {changed!r}"
    )


def unchanged_source(run: Run, with_paths: bool) -> str | list[str] | None:
    """None for text that was pasted, uploaded or passed from Python, and for files that are gone or newer."""
    source, paths = run.corpus.source, [Path(path) for path in run.corpus.paths]
    if run.kind.has_corpus and len(source) == 1 and source[0] in PRESETS and source[0] == run.corpus.preset:
        return source[0]
    if not with_paths or not paths or len(paths) != len(source) or not all(path.exists() for path in paths):
        return None
    everything = [inner for path in paths for inner in (path, *path.rglob("*")) if inner.exists()]
    if any(path.stat().st_mtime > run.created for path in everything):
        return None
    return str(paths[0]) if len(paths) == 1 else [str(path) for path in paths]


def made_by_older_wordlab(run: Run) -> bool:
    """The first release stored no digest of the text, and its SVD stopped early."""
    return not run.corpus.text_digest


def claim(run: Run) -> str:
    here, there = environment(), run.environment
    versions = there.get("versions", {})
    if not run.repeatable:
        reason = tr("Training on several threads or a GPU gives slightly different vectors each time.")
    elif made_by_older_wordlab(run) or any(versions.get(name, now) != now for name, now in here["versions"].items()):
        reason = tr("The run was made with other versions of the software.")
    elif there.get("hardware", here["hardware"]) != here["hardware"]:
        reason = tr("The run was made on other hardware, which rounds numbers differently.")
    else:
        return tr("On the same computer with the same software, this script repeats the run exactly.")
    same = tr("This script uses the run's tokens and settings, but will not give exactly the same vectors.")
    return paragraph(same, reason)


def import_script(run: Run, with_paths: bool) -> str:
    source = "glove" if run.corpus.source == ("glove",) and not run.corpus.paths else unchanged_source(run, with_paths)
    if isinstance(source, str):
        making = f"run = wordlab.import_vectors({source!r})"
    else:
        making = (
            "# The imported vectors are read from their copy in the store, so do not delete the run.\n"
            f"run = wordlab.get({run.id!r})"
        )
    claim = tr("This script gives exactly the run's vectors. They were imported, so it trains nothing.")
    return joined(heading(run, "Wordlab", claim), "import wordlab", f"{making}\n{EXPORT}")
