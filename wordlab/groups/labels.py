"""Labels from which every difference between some runs can be read, and that say nothing in which they agree."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Any

from backends.baseline_settings import Baseline
from backends.defaults import defaults
from backends.names import title_of
from backends.settings import Settings
from corpora.language import LANGUAGE, Template, in_english, plural, tr, translated
from corpora.options import TextOptions, options_of
from corpora.wording import first_few
from wordlab.groups.texts import same_text
from wordlab.storage.manifest import CorpusFacts
from wordlab.storage.run import RUNS_REMEMBERED, Run

IN_THE_TITLE = ("backend", "method")
SPEAK_FOR_THEMSELVES = ("architecture", "objective", "optimizer", "device", "tokens")  # their values need no name
SWITCHES = {  # what to say of each when it is on, and when it is off
    "keep_case": (Template("case kept"), Template("lower case")),
    "raw": (Template("raw text"), Template("cleaned text")),
    "resample": (Template("resampled"), Template("whole text")),
}
OPTIONS = options_of(Baseline) | options_of(TextOptions) | options_of(Settings)
WORDS_SHOWN = 2  # of a word list
DIGITS_SHOWN = 6  # of a fingerprint, when nothing else tells two texts apart


@lru_cache(maxsize=RUNS_REMEMBERED)
def choices(run: Run) -> dict[str, Any]:
    """Everything that was chosen for a run: its settings, and how its text was read. Copy it before changing it.

    Nothing in it is translated, so readers of every language can share it.
    """
    settings = {name: value for name, value in run.settings.items() if value is not None}  # LSA has no window
    if run.kind.has_training:
        settings["start"] = in_english(run.start.title) if run.start else None
    return settings | run.corpus.text_choices


def differing(runs: Iterable[Run]) -> list[str]:
    """The choices on which these runs differ, among those that have them; less the one that a run's title gives."""
    seen: dict[str, set[str]] = {}
    for run in runs:
        for name, value in choices(run).items():
            seen.setdefault(name, set()).add(str(value))
    return [name for name, values in seen.items() if len(values) > 1 and name not in IN_THE_TITLE]


def varied(runs: Iterable[Run]) -> list[str]:
    """Those of them that set one group apart from another."""
    return [name for name in differing(runs) if name != "seed"]


def labels(runs: list[Run], name_corpus: bool = True) -> list[str]:
    """Without `name_corpus`, the caller shows each corpus's name itself.

    A label starts with what is varied on any one corpus. Each corpus brings its own suitable settings, so of those
    that differ only between corpora, it adds just the ones in which the run departs from most of the others.
    """
    names = [name for name in varied(runs) if name not in ("start", "resample")]
    if "lr" in names and rates_are_the_defaults(runs):  # nobody varied it: CBOW, for one, brings its own
        names.remove("lr")
    values = [dict(choices(run)) for run in runs]
    for name in names:
        put_telling_words_first(values, name)
    usual = usual_values(runs, names)
    by_corpus: dict[str, list[Run]] = {}
    for run in runs:
        by_corpus.setdefault(run.corpus.name, []).append(run)
    chosen_to_vary = [name for kin in by_corpus.values() for name in varied(kin) if name in names]
    corpora = list({run.corpus: None for run in runs})
    marks = {corpus: mark_of(corpus, corpora) for corpus in corpora}
    several_corpora = len({run.corpus.name for run in runs if run.kind.has_corpus}) > 1

    made: list[str] = []
    for run, chosen in zip(runs, values, strict=True):
        parts, mark = [run.title], marks[run.corpus]
        if name_corpus and run.kind.has_corpus and (several_corpora or mark):
            parts.append(run.corpus.name)
        if mark:
            parts[-1] = tr("{name} ({detail})", name=parts[-1], detail=mark)
        own = choices(run)
        unusual = [name for name in names if name in own and str(own[name]) != usual.get(name)]
        for name in dict.fromkeys(chosen_to_vary + unusual):
            if chosen.get(name) is not None or (name in unusual and name in usual):
                parts.append(phrase(name, chosen[name]))
        if run.is_resample:
            parts.append(phrase("resample", True))
        if run.start:  # even if all have it: most of such a run's words may be the start's
            parts.append(phrase("start", run.start.title))
        made.append(as_label(parts))
    return made


def as_label(parts: list[str]) -> str:
    """Chinese has one comma for the items of a list, and another for this."""
    return reduce(lambda label, detail: tr("{label}, {detail}", label=label, detail=detail), parts)


def rates_are_the_defaults(runs: list[Run]) -> bool:
    return all(
        run.training.lr == defaults(run.corpus.tokens or 1, run.corpus.preset, run.settings)["lr"]
        for run in runs
        if run.kind.has_training
    )


def usual_values(runs: list[Run], names: list[str]) -> dict[str, str]:
    """For those of these choices in which more than half of the runs agree, that value."""
    everyones, usual = [choices(run) for run in runs], {}
    for name in names:
        votes = Counter(str(chosen[name]) for chosen in everyones if name in chosen)
        value, count = votes.most_common(1)[0]
        if count > votes.total() / 2:
            usual[name] = value
    return usual


def put_telling_words_first(values: list[dict[str, Any]], name: str) -> None:
    """Only the start of a word list is shown, so the words that fewest lists have go there."""
    holders = [chosen for chosen in values if isinstance(chosen.get(name), list)]
    distinct_lists = {frozenset(chosen[name]) for chosen in holders}
    lists_with = Counter(word for words in distinct_lists for word in words)
    for chosen in holders:
        chosen[name] = sorted(chosen[name], key=lists_with.__getitem__)


def mark_of(corpus: CorpusFacts, corpora: list[CorpusFacts]) -> str:
    """What tells a text from the other texts of its name, if there are any."""
    namesakes = [other for other in corpora if other.name == corpus.name and not same_text(other, corpus)]
    if not namesakes:
        return ""
    if corpus.source and all(other.source != corpus.source for other in namesakes):
        return first_few(corpus.source, 1)
    if all(size_of(other) != size_of(corpus) for other in namesakes):
        return size_of(corpus)
    return corpus.fingerprint[:DIGITS_SHOWN]


def size_of(corpus: CorpusFacts) -> str:
    if corpus.tokens:
        return plural("{count} token", "{count:,} tokens", count=corpus.tokens)
    return plural("{count} word", "{count:,} words", count=corpus.vocabulary)


def phrase(name: str, value: Any) -> str:
    """A choice in a few words: window 5, CBOW, no stop words."""
    if name in SPEAK_FOR_THEMSELVES:
        return title_of(value)
    if name in SWITCHES:
        return SWITCHES[name][0 if value else 1]()
    if name == "start":
        return tr("from {start}", start=value) if value else tr("from scratch")
    setting = setting_name(name)
    if value is True:
        return setting
    if value is False or value is None or value == []:
        return tr("no {setting}", setting=setting)
    if isinstance(value, list):
        return tr("{name} ({detail})", name=setting, detail=as_text(value))
    return f"{setting} {as_text(value)}"


def setting_name(name: str) -> str:
    """The name of an option is short and is English already. In another language, it goes by its label on the form."""
    if LANGUAGE.get() != "en" and name in OPTIONS:
        return OPTIONS[name].label
    return "n-grams" if name == "ngrams" else name.replace("_", " ")


def as_text(value: Any) -> str:
    """The value of a choice, as a table or a form shows it."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    if isinstance(value, list | tuple):
        return first_few(value, WORDS_SHOWN)
    if isinstance(value, float):
        return f"{value:.10g}"
    return translated(value)


def run_table(runs: list[Run]) -> tuple[list[str], list[list[str]]]:
    """The headings and rows of a list of runs, for the terminal and for a notebook. The last three are numbers."""
    headings: list[str] = [tr("Run"), tr("Label"), tr("Seed"), tr("Corpus"), tr("Status")]
    rows = []
    for run, label in zip(runs, labels(runs, name_corpus=False), strict=True):
        loss = "" if run.final_loss is None else f"{run.final_loss:.4f}"
        speed = f"{run.words_per_second:,.0f}" if run.words_per_second else ""
        seconds = f"{run.train_seconds:.2f}" if run.train_seconds else ""
        names = [run.id, run.name or label, as_text(run.seed), run.corpus.name, run.status.title_shown]
        rows.append([*names, loss, speed, seconds])
    return [*headings, tr("Loss"), tr("Words/s"), tr("Seconds")], rows
