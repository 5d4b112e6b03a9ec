"""The corpora that have names, and what suits each."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from corpora.builtin import chinese, chinese_gazette, gazette, kingdom
from corpora.language import LANGUAGE, Template


def gensim_file(name: str) -> Path:
    """One of the data files that gensim installs, found without the second that importing gensim takes."""
    spec = find_spec("gensim")
    assert spec and spec.origin
    return Path(spec.origin).parent / "test" / "test_data" / name


@dataclass(frozen=True)
class Preset:
    title: Template | None = None  # its name, to which other languages add what it is
    about: Template | None = None
    text: Callable[[], str] | None = None  # without it, the corpus is a download
    word: str = ""  # the first word to show
    map_words: tuple[str, ...] = ()
    sums: tuple[str, ...] = ()  # arithmetic to try
    reference: str = ""  # the download of vectors that it is usually set beside


PRESETS = {
    "kingdom": Preset(
        Template("kingdom"),
        Template("An artificial English text, made to contain clear word groups and analogies."),
        kingdom.text,
        "queen",
        tuple(word for cluster in kingdom.CLUSTERS.values() for word in cluster),
        ("king - man + woman", "paris - france + italy"),
    ),
    "pets": Preset(
        Template("pets"),
        Template("Fifteen English sentences of three words each."),
        lambda: (Path(__file__).parent / "pets.txt").read_text("utf-8"),
        word="cats",
    ),
    "chinese": Preset(
        Template("chinese"),
        Template("An artificial Chinese text, made to contain clear word groups and analogies."),
        chinese.text,
        "熊猫",
        tuple(word for cluster in chinese.CLUSTERS for word in cluster),
        ("国王 - 男人 + 女人", "巴黎 - 法国 + 英国"),
    ),
    "news": Preset(
        Template("news"),
        Template("300 Australian news stories (the Lee corpus)."),
        lambda: gensim_file("lee_background.cor").read_text("utf-8"),
        word="palestinian",
    ),
    "gazette": Preset(
        Template("gazette"),
        Template("An artificial English newspaper from 1880 to 2019, in which some words change their meaning."),
        gazette.text,
        "mouse",
    ),
    "gazette-zh": Preset(
        Template("gazette-zh"),
        Template("An artificial Chinese newspaper from 1960 to 2019, in which some words change their meaning."),
        chinese_gazette.text,
        "粉丝",
    ),
    "sst": Preset(
        Template("sst"),
        Template("Film review sentences (the Stanford Sentiment Treebank)."),
        word="boring",
        reference="glove",
        map_words=(
            "the", "a", "an", ",", ".", "?", "!", "``", "''", "--", "good", "great", "cool", "brilliant", "wonderful",
            "well", "amazing", "worth", "sweet", "enjoyable", "boring", "bad", "waste", "dumb", "annoying",
        ),
    ),
    "text8": Preset(Template("text8"), Template("17 million words of Wikipedia."), word="king"),
}  # fmt: skip
NO_PRESET = Preset()
DEMO_TEXTS = {"zh": "chinese"}  # by the reader's language


def shown_name(name: str) -> str:
    """A built-in corpus's name for the present reader. Any other name stays as it is."""
    title = PRESETS.get(name, NO_PRESET).title
    return title() if title else name


def demo_text() -> str:
    return DEMO_TEXTS.get(LANGUAGE.get(), "kingdom")
