"""A card for each group of runs, and what else Compare says of a group apart from its words."""

from statistics import fmean

from markupsafe import Markup

from corpora.language import Template, tr
from corpora.wording import with_commas
from wordlab.draw.markup import compact, figures, mean_of, name, quiet, table, tag, tinted
from wordlab.groups.groups import Group
from wordlab.storage.manifest import Status
from wordlab.storage.run import ACTIVE, Run

ENDINGS = {
    Status.DIVERGED: Template("Diverged."),
    Status.CANCELLED: Template("Cancelled."),
    Status.FAILED: Template("Failed."),
    Status.INTERRUPTED: Template("Interrupted."),
}
IN_PLAIN_WORDS = {
    "numpy": Template("NumPy updates many pairs of words at once. Its gradients are written by hand."),
    "torch": Template("PyTorch updates many pairs at once. Its gradients come from autograd."),
    "gensim": Template("Gensim updates one pair at a time, in the order of the text, as the original word2vec does."),
    "numba": Template("Numba updates a few words at a time, in compiled loops."),
    "keras": Template("Keras updates many pairs at once, with its own layers and optimiser."),
}


def card(group: Group, with_loss: bool = True) -> Markup:
    """Progress while a group trains, then its figures. Cards invite a ranking, so see `losses_compare`."""
    parts = [name(group)]
    done = [run for run in group.runs if run.status == Status.DONE]
    if any(run.status in ACTIVE for run in group.runs):
        share = fmean(run.progress if run.status in ACTIVE else 1 for run in group.runs)
        parts += [tag("div", "wl-track", tag("div", "", style=f"width:{share:.0%}")), quiet(outlook(group.runs, share))]
    elif done:
        parts.append(figures(final_figures(done, with_loss)))
        if len(done) < len(group.runs):
            parts.append(quiet(tr("Only {done} of {runs} runs finished", done=len(done), runs=len(group.runs))))
        elif len(done) > 1:
            parts.append(quiet(mean_of(group)))
    for status, message in dict.fromkeys((run.status, run.message) for run in group.runs if run.message):
        parts.append(quiet(tag("b", "", ENDINGS[status]()), " ", message) if status in ENDINGS else quiet(message))
    return tag("div", "wl-card", *parts, style=tinted(group))


def outlook(runs: list[Run], share: float) -> str:
    """Each unit of time takes over at one and a half, where rounding to it no longer misleads."""
    furthest = max(runs, key=lambda run: run.progress)
    if not furthest.progress:
        waiting = tr("Waiting its turn, or still loading. The first start can take half a minute.")
        return tr("Starting") if any(run.status == Status.RUNNING for run in runs) else waiting
    seconds_a_run = (furthest.train_seconds + furthest.seconds.get("score", 0)) / furthest.progress
    seconds = max(1, seconds_a_run * len(runs) * (1 - share))
    if seconds > 90 * 60:
        return tr("{share:.0%}, about {hours:.1f} h left", share=share, hours=seconds / 3600)
    if seconds > 90:
        return tr("{share:.0%}, about {minutes:.0f} min left", share=share, minutes=seconds / 60)
    return tr("{share:.0%}, about {seconds:.0f} s left", share=share, seconds=seconds)


def final_figures(done: list[Run], with_loss: bool) -> dict[str, str]:
    first, shown = done[0], dict[str, str]()
    if first.kind.has_training:
        if with_loss:
            shown[tr("final loss")] = f"{fmean(run.curve[-1].loss for run in done):.3f}"
        if with_loss and first.training.holdout:
            shown[tr("held-out loss")] = f"{fmean(run.curve[-1].holdout or 0 for run in done):.3f}"
        shown[tr("words/s")] = compact(fmean(run.words_per_second for run in done))
    else:
        shown[tr("vocabulary size")] = compact(first.corpus.vocabulary)
        shown[tr("dimensions")] = str(first.config.dim)
    if first.kind.has_corpus:
        seconds = fmean(run.train_seconds for run in done)
        shown[tr("seconds")] = f"{seconds:.2f}" if seconds < 10 else f"{seconds:.0f}"
    return shown


def on_timing(groups: list[Group]) -> str:
    timed_once = [group for group in groups if group.first.kind.has_corpus and len(group.runs) == 1]
    if len(timed_once) < 2 or any(group.first.status != Status.DONE for group in timed_once):
        return ""
    return tr("Each run was timed only once, so its speed is a rough guide.")


def how_backends_differ(groups: list[Group]) -> list[Markup]:
    """Nothing unless there are several."""
    used = dict.fromkeys(group.first.backend for group in groups if group.first.kind.has_training)
    lines = [tag("p", "", IN_PLAIN_WORDS[backend]()) for backend in used]
    return [tag("div", "wl-backends", *lines)] if len(used) > 1 else []


def topic_tables(groups: list[Group]) -> list[Markup]:
    """For each group whose method finds topics, its first run's."""
    tables = []
    for group in groups:
        if topics := group.first.topics:
            seed = quiet(tr("seed {seed}", seed=group.first.seed)) if len(group.runs) > 1 else ""
            rows = enumerate(map(with_commas, topics), 1)
            tables.append(table([tr("Topic"), tag("div", "", name(group), seed)], rows))
    return tables
