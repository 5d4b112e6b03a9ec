"""Finding and downloading a pretrained transformer. Nothing here loads one, so a page can use it.

Models are kept in Hugging Face's own cache, where other programs find them too.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from backends.messages import Models
from corpora.builtin.stop_words import ENGLISH_GRAMMAR
from corpora.encoded.corpus import Corpus
from corpora.errors import WordlabError
from corpora.files import as_path
from corpora.layout import UNSPACED
from corpora.progress import Progress

FOR_ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
FOR_OTHER_LANGUAGES = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MEGABYTES = {FOR_ENGLISH: 92, FOR_OTHER_LANGUAGES: 485}  # so that a page can offer them without asking the hub
LEAST_ENGLISH = 0.15  # of the tokens are grammar words in an English text; in German or French, under a tenth
WORDS_SAMPLED = 1000
ENCODERS = (
    "albert", "bert", "camembert", "deberta-v2", "distilbert", "electra", "ernie", "modernbert", "mpnet", "roberta",
    "xlm-roberta",
)  # fmt: skip
WANTED_FILES = "*.json", "*.txt", "*.model", "*.safetensors"  # never code, and never pickled weights
PATIENCE = 20  # seconds

Made = TypeVar("Made")


class NotDownloaded(WordlabError):
    model: str


@dataclass(frozen=True)
class Model:
    """A model that is on this computer."""

    folder: Path
    revision: str  # the hub's commit, or nothing for a folder of the user's
    dim: int
    layers: int


def default_model(corpus: Corpus) -> str:
    """The small English model, unless the text is in another language."""
    words, counts = corpus.words[:WORDS_SAMPLED], corpus.counts[:WORDS_SAMPLED]
    grammar = set(ENGLISH_GRAMMAR.split())
    english = counts[[word.lower() in grammar for word in words]].sum()
    unspaced = counts[[bool(UNSPACED.search(word)) for word in words]].sum()
    if "the" in corpus.options["stop_words"] or corpus.options["stem"] == "english":  # its grammar words may be gone
        english = counts.sum() - unspaced
    is_english = english >= LEAST_ENGLISH * corpus.counts.sum() and english > unspaced
    return FOR_ENGLISH if is_english else FOR_OTHER_LANGUAGES


def is_folder(name: str) -> bool:
    """A hub's name is one or two plain parts, as in google-bert/bert-base-cased."""
    return as_path(name).exists() or name.startswith(("/", ".", "~")) or name.count("/") > 1 or "\\" in name


def find_model(name: str) -> Model:
    """By its name on the hub, or its folder. It never downloads."""
    if find_spec("transformers") is None or find_spec("torch") is None:
        raise WordlabError(Models.NO_EXTRA())
    if is_folder(name):
        return model_in(as_path(name).absolute(), name, revision="")
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError as error:
        raise WordlabError(Models.BAD_NAME(model=name)) from error
    if not isinstance(config, str) or not is_whole(Path(config).parent):
        missing = NotDownloaded(Models.NOT_DOWNLOADED(model=name, megabytes=megabytes_of(name)))
        missing.model = name
        raise missing
    return model_in(Path(config).parent, name, revision=Path(config).parent.name)


def is_whole(folder: Path) -> bool:
    has_tokeniser = any((folder / name).exists() for name in ("tokenizer.json", "vocab.txt", "vocab.json"))
    return has_tokeniser and (folder / "config.json").exists() and any(folder.glob("*.safetensors"))


def model_in(folder: Path, name: str, revision: str) -> Model:
    try:
        config = json.loads((folder / "config.json").read_bytes())
        check_kind(name, config.get("model_type"))
        dim, layers = config.get("hidden_size") or config["dim"], config.get("num_hidden_layers") or config["n_layers"]
    except (OSError, json.JSONDecodeError, UnicodeDecodeError, AttributeError, KeyError) as error:
        raise WordlabError(Models.WRONG_FOLDER(model=name)) from error
    if not is_whole(folder):
        raise WordlabError(Models.WRONG_FOLDER(model=name))
    return Model(folder, revision, dim, layers)


def check_kind(name: str, kind: object) -> None:
    if kind not in ENCODERS:
        raise WordlabError(Models.WRONG_KIND(model=name, kind=str(kind), kinds=", ".join(ENCODERS)))


@cache  # a page asks on every draw
def megabytes_of(name: str) -> float:
    return MEGABYTES.get(name) or sum(files_on_hub(name).values()) / 1e6


def files_on_hub(name: str) -> dict[str, int]:
    """The sizes of the files to download. config.json is last, so that it marks a whole model."""
    from huggingface_hub import model_info

    try:
        info = model_info(name, files_metadata=True, timeout=PATIENCE)
    except Exception as error:  # the hub's client raises those of whichever HTTP library it is built on
        raise WordlabError(Models.NOT_REACHED(model=name, cause=first_line(error))) from error
    if kind := (info.config or {}).get("model_type"):
        check_kind(name, kind)
    sizes = {file.rfilename: file.size or 0 for file in info.siblings or [] if "/" not in file.rfilename}
    wanted = [file for file in sizes if any(fnmatch(file, pattern) for pattern in WANTED_FILES)]
    if not any(file.endswith(".safetensors") for file in wanted):
        raise WordlabError(Models.NO_SAFETENSORS(model=name))
    return {file: sizes[file] for file in sorted(wanted, key=lambda file: file == "config.json")}


def download_model(progress: Progress, name: str) -> Model:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    sizes = files_on_hub(name)
    done = 0

    class Meter(tqdm):
        """Takes the place of the hub's own bar."""

        def __init__(self, **_: object) -> None:
            super().__init__(disable=True)

        def update(self, size: float | None = 1) -> None:
            nonlocal done
            done += int(size or 0)
            progress(min(1, done / max(1, sum(sizes.values()))))

    for file in sizes:
        try:
            hf_hub_download(name, file, tqdm_class=Meter)
        except Exception as error:
            raise WordlabError(Models.NOT_REACHED(model=name, cause=first_line(error))) from error
    return find_model(name)


def downloading_if_needed(make: Callable[[], Made], download: Callable[[str], object], agreed: bool) -> Made:
    """Which model is needed is known only once the text has been read, so `make` may have to start again."""
    try:
        return make()
    except NotDownloaded as missing:
        if not agreed:
            raise
        download(missing.model)
    return make()


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
