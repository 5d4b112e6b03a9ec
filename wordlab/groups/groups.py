"""Runs that differ only by seed are one group, with one label and one colour."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from statistics import fmean

from corpora.language import plural, tr
from corpora.wording import first_few, listed
from wordlab.groups.labels import as_label, labels
from wordlab.storage.run import Run

COLOURS = 10  # about as many as the eye can tell apart; the display has one for each
SEEDS_NAMED = 5


@dataclass(frozen=True)
class Group:
    label: str
    colour: int  # a place in the display's palette
    runs: list[Run]

    @property
    def first(self) -> Run:
        return self.runs[0]

    @property
    def train_seconds(self) -> float:
        return fmean(run.train_seconds for run in self.runs)

    @property
    def is_resampled(self) -> bool:
        """Each of its runs was trained on its own draw of the documents. Otherwise they differ only by seed."""
        return all(run.is_resample for run in self.runs)

    @property
    def is_mixed(self) -> bool:
        """Its runs differ by more than their seeds, as when a caller picks the two sides of a comparison."""
        return len({run.identity for run in self.runs}) > 1


def seed_matters(run: Run) -> bool:
    return run.kind.has_seeds and not run.is_exact


def name_seeds(runs: list[Run], most: int = 1000) -> str:
    """seed 1; seeds 1, 2 and 3; or for more than `most`, seeds 1, 2, 3 and 7 more."""
    seeds = [str(run.seed) for run in runs]
    named = listed(seeds) if len(seeds) <= most else first_few(seeds, most - 2)
    return plural("seed {seeds}", "seeds {seeds}", count=len(seeds), seeds=named)


def group(runs: Iterable[Run]) -> list[Group]:
    """A seed that comes again starts another group: it is a repeat, and would understate the noise."""
    members: dict[tuple[Hashable, int], list[Run]] = {}
    times_seen = Counter[tuple[Hashable, int | None]]()
    for run in {run.id: run for run in runs}.values():
        identity = run.identity
        repeat = times_seen[identity, run.seed]
        members.setdefault((identity, repeat), []).append(run)
        times_seen[identity, run.seed] += 1
    return named(list(members.values()))


def named(lists: list[list[Run]]) -> list[Group]:
    """Give each list of runs a label that says what sets it apart, and a colour of its own."""
    groups, taken = [], set[int]()
    for runs, label in zip(lists, unique_labels(lists), strict=True):
        colour = free_colour(runs[0].colour, taken)
        taken.add(colour)
        groups.append(Group(label, colour, runs))
    return groups


def free_colour(wanted: int, taken: set[int]) -> int:
    for step in range(COLOURS):
        if (colour := (wanted + step) % COLOURS) not in taken:
            return colour
    return wanted % COLOURS


def unique_labels(lists: list[list[Run]]) -> list[str]:
    """A name that the user gave; or else the settings that differ; then the seeds; and for a mere repeat, a number."""
    examples = [list({run.identity: run for run in runs}.values()) for runs in lists]  # several if a list is mixed
    everyone = [run for runs in examples for run in runs]
    label_of = dict(zip([run.id for run in everyone], labels(everyone), strict=True))
    made = []
    for runs, own_examples in zip(lists, examples, strict=True):
        described = " + ".join(label_of[run.id] for run in own_examples)
        made.append(next((run.name for run in runs if run.name), described))

    seed_lists: dict[str, set[str]] = {}
    for runs, label in zip(lists, made, strict=True):
        seed_lists.setdefault(label, set()).add(name_seeds(runs))
    unique: list[str] = []
    for runs, label in zip(lists, made, strict=True):
        if len(seed_lists[label]) > 1 and runs[0].kind.has_seeds:
            label = as_label([label, name_seeds(runs, SEEDS_NAMED)])
        numbered, number = label, 1
        while numbered in unique:
            number += 1
            numbered = f"{label} ({number})"
        unique.append(numbered)
    return unique


def corpus_names(groups: list[Group]) -> str:
    return listed(list(dict.fromkeys(group.first.corpus.name for group in groups)))


def losses_compare(groups: list[Group]) -> bool:
    """Whether the lowest loss is the best. A narrower window, for one, is an easier task, whatever its vectors."""
    return len({str(group.first.probe) for group in groups if group.first.kind.has_training}) < 2


def hardware_of(run: Run) -> str:
    """In the reader's language. It is stored in English, as "AMD EPYC, 2 cores"."""
    stored = run.environment.get("hardware", "")
    return re.sub(r"(\d+) cores", lambda found: tr("{cores} cores", cores=found[1]), stored)


def machines(runs: list[Run]) -> list[str]:
    return sorted({hardware_of(run) for run in runs if run.environment})


def on_pretraining(runs: list[Run]) -> list[str]:
    note = tr(
        "The comparison with the transformer is not fair. It was trained on billions of words, which may "
        "include this text or the words of a test."
    )
    return [note] if any(run.is_pretrained for run in runs) else []


def caveats(runs: list[Run]) -> list[str]:
    """What to know before setting these runs' figures side by side."""
    notes: list[str] = []
    if len(hardware := machines(runs)) > 1:
        named = "; ".join(hardware)
        notes.append(tr("The times cannot be compared, because the hardware differs: {machines}.", machines=named))
    notes += on_pretraining(runs)
    if not all(run.repeatable for run in runs):
        notes.append(tr("A run that uses several threads or a GPU gives slightly different vectors each time."))
    return notes
