"""What is being looked at: the texts and settings of some runs."""

from markupsafe import Markup

from corpora.language import plural, tr
from corpora.wording import one_of, with_commas
from wordlab.draw.markup import tag
from wordlab.groups.labels import phrase, rates_are_the_defaults
from wordlab.storage.manifest import CorpusFacts
from wordlab.storage.run import Run

MAIN_SETTINGS = "architecture", "objective", "dim", "window", "epochs", "lr"


def subject(runs: list[Run]) -> Markup:
    """A line for each text: its name and size, and the main settings that its runs have in common."""
    by_corpus: dict[CorpusFacts, list[Run]] = {}
    for run in runs:
        by_corpus.setdefault(run.corpus, []).append(run)
    lines = []
    for corpus, its_runs in by_corpus.items():
        words = tr("vocabulary of {words:,}", words=corpus.vocabulary)
        tokens = plural("{count} token", "{count:,} tokens", count=corpus.tokens) if corpus.tokens else tr("imported")
        facts = [with_commas([tokens, words]), with_commas(common_settings(its_runs))]
        lines.append(tag("div", "", tag("b", "", corpus.title), " ", tag("span", "", " · ".join(filter(None, facts)))))
    return tag("div", "wl-subject", *lines)


def common_settings(runs: list[Run]) -> list[str]:
    settings, common = [run.settings for run in runs], []
    for setting in MAIN_SETTINGS:
        values = {each.get(setting) for each in settings}
        if len(values) == 1 and None not in values:
            common.append(phrase(setting, *values))
    rates = sorted({run.training.lr for run in runs if run.kind.has_training})
    if len(rates) > 1 and rates_are_the_defaults(runs):  # their labels leave it out
        common.append(tr("each model's default learning rate ({rates})", rates=one_of([f"{rate:g}" for rate in rates])))
    if all(each.get("subwords") for each in settings):
        common.append(phrase("subwords", True))
    return common
