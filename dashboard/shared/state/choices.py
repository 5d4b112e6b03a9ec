"""What a person typed, uploaded or chose. It is stored as JSON, so it outlasts a reload and a restart."""

from contextlib import suppress
from dataclasses import dataclass, field, is_dataclass
from typing import get_type_hints

from corpora.records import from_plain
from dashboard.shared.state.texts import OptionsByText, TextChoice, Upload


@dataclass
class Address:
    """What a link or a step Back brings. Each tab has its own."""

    runs: list[str] | None = None  # None until some are chosen
    word: str = ""
    show: str = ""  # the view of Compare
    run: str = ""
    view: str = ""  # of Explore
    find: str = ""
    cluster: str = ""  # by its first word
    axes: str = ""  # what is chosen there, as JSON
    texts: str = ""  # two runs, whose texts Shifts is to be set to
    result: str = ""  # of Shifts: its run and its key
    shown: str = ""  # the word that Shifts shows in depth
    # These are not written in the address. A word means nothing in another text, so each is kept with its text's name.
    text_of_word: str = ""
    text_of_find: str = ""
    text_of_axes: str = ""


# The fields that each page has in its address, beside the runs.
PAGE_FIELDS = {
    "compare": ("word", "show"),
    "explore": ("run", "view", "find", "cluster", "axes"),
    "shifts": ("texts", "result", "shown"),
}


@dataclass
class Training:
    goal: str = ""  # what to compare. Until it is chosen, it depends on the text
    compared: str = ""  # the setting whose values are compared
    values: dict[str, str] = field(default_factory=dict)  # those values, by setting
    picked: dict[str, list[str]] = field(default_factory=dict)  # by setting
    typed: dict[str, str] = field(default_factory=dict)  # by setting
    seeds: int = 1  # for a comparison
    plain_seeds: int = 1  # when nothing is compared
    resample: bool = False
    start: str | None = None  # a run's id
    subwords: dict[str, bool] = field(default_factory=dict)  # by start, since each start sets the box anew


@dataclass
class Compare:
    against: str = ""
    words: dict[str, str] = field(default_factory=dict)  # by text: the last word that was looked up
    rare_words: bool = False  # among the neighbours, and among an analogy's answers on Scores
    include_inputs: bool = False  # among the answers to a sum, on every page
    method: str = ""
    map_words: str = ""
    matrix: str = ""
    moment: str = "100%"


@dataclass
class Axes:
    mode: str = ""
    start: str = ""
    end: str = ""
    has_second: bool = False
    up_start: str = ""
    up_end: str = ""
    source: str = ""  # of the words to place
    words: str = ""
    cluster: str = ""  # by its first word
    by: str | None = None
    others: list[str] = field(default_factory=list)  # a run of each group that is also drawn
    sets: dict[str, str] = field(default_factory=dict)  # X, Y, A and B


@dataclass
class Explore:
    followed: dict[str, str] = field(default_factory=dict)  # by text: the word of Compare that was last flown to
    cameras: dict[str, tuple[float, float, float]] = field(default_factory=dict)  # by what the map last showed
    rare_words: bool = False  # on the map and the card
    word_sets: dict[str, str] = field(default_factory=dict)  # by text
    word_files: list[Upload] = field(default_factory=list)  # until they have been read into a word set
    groups: int | None = None
    beside: list[str] = field(default_factory=list)  # runs' ids
    axes: dict[str, Axes] = field(default_factory=dict)  # by text
    passages: str = ""  # senses or search
    sense_words: dict[str, str] = field(default_factory=dict)  # by text
    phrases: dict[str, str] = field(default_factory=dict)  # by text


@dataclass
class Corpus:
    place: str = ""
    rate_shown: float | None = None


@dataclass
class Differences:
    pair: str = ""
    order: str = ""


@dataclass
class Shifts:
    mode: str = ""
    by: dict[str, str] = field(default_factory=dict)  # by text
    typed_sides: dict[str, str] = field(default_factory=dict)  # by side, text and column
    picked_sides: dict[str, list[str]] = field(default_factory=dict)  # likewise
    two_texts: tuple[TextChoice, TextChoice] = field(default_factory=lambda: (TextChoice(), TextChoice()))
    text_options: OptionsByText = field(default_factory=OptionsByText)
    settings: dict[str, int | None] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # by text
    words: dict[str, str] = field(default_factory=dict)  # likewise


@dataclass
class Scores:
    pairs: list[Upload] = field(default_factory=list)
    analogies: list[Upload] = field(default_factory=list)
    tables: list[Upload] = field(default_factory=list)
    columns: dict[str, str | None] = field(default_factory=dict)  # by role and table, or by column
    classifier: str = ""
    new_texts: str = ""
    head_to_head: str = ""
    test: str = ""
    analogy: dict[str, str] = field(default_factory=dict)  # a, b and c


@dataclass
class Runs:
    ticked: list[str] = field(default_factory=list)
    format: str = ""
    library: str = ""
    to_import: list[Upload] = field(default_factory=list)


@dataclass
class Learn:
    part: str = ""
    word: str = ""
    moment: str = ""
    architecture: str = ""
    objective: str = ""
    text: str = ""


@dataclass
class Choices:
    """Where a field picks one of several options, an empty string stands for the first."""

    text: TextChoice = field(default_factory=TextChoice)
    text_options: OptionsByText = field(default_factory=OptionsByText)
    training: Training = field(default_factory=Training)
    compare: Compare = field(default_factory=Compare)
    explore: Explore = field(default_factory=Explore)
    corpus: Corpus = field(default_factory=Corpus)
    differences: Differences = field(default_factory=Differences)
    shifts: Shifts = field(default_factory=Shifts)
    scores: Scores = field(default_factory=Scores)
    runs: Runs = field(default_factory=Runs)
    learn: Learn = field(default_factory=Learn)
    language: str = ""  # until one is chosen, the browser's own
    last_address: Address = field(default_factory=Address)  # from which a new tab starts
    linked: list[str] = field(default_factory=list)  # the runs whose link this browser has opened
    key_digest: str = ""  # of the owner's key, once this browser has given it

    def uploads(self) -> list[Upload]:
        texts = [self.text, *self.shifts.two_texts]
        lists = [self.scores.pairs, self.scores.analogies, self.scores.tables, self.runs.to_import]
        return [upload for uploads in lists + [text.uploads for text in texts] for upload in uploads]


def restore(record: object, stored: object) -> None:
    """Field by field, since another version of Wordlab may have stored them. What no longer fits keeps its default."""
    for name, kind in get_type_hints(type(record)).items():
        if not isinstance(stored, dict) or name not in stored:
            continue
        if is_dataclass(kind):
            restore(getattr(record, name), stored[name])
        else:
            with suppress(ValueError):
                setattr(record, name, from_plain(stored[name], kind))
