"""Runs that differ only by seed are one group, with one label and one colour."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordlab.storage.run import Run, identity

# Okabe and Ito's colour-blind safe palette, less the two that vanish on white or black, and four of Paul Tol's.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#8866DD", "#999933", "#AA4499", "#888888")
SPEAK_FOR_THEMSELVES = {"architecture", "objective", "optimizer", "device", "tokens"}


@dataclass(frozen=True)
class Group:
    label: str
    colour: str
    runs: list[Run]

    @property
    def first(self) -> Run:
        return self.runs[0]

    @property
    def train_seconds(self) -> float:
        return float(np.mean([run.train_seconds for run in self.runs]))

    def nearest(self, *query: str) -> list[dict[str, Any]]:
        """A word's neighbours, or an analogy's answers: those that most seeds agree on, with their mean similarity."""
        spaces = [run.vectors for run in self.runs]
        words, count = [spaces[0].find(word) for word in query], 10 if len(query) == 1 else 5
        votes = Counter(near.word for space in spaces for near in space.nearest(words, count))
        similarity = np.mean([space.unit(list(votes)) @ space.direction(words) for space in spaces], axis=0)
        rows: list[dict[str, Any]] = [
            {"run": self.label, "word": word, "similarity": value, "seeds": seeds}
            for (word, seeds), value in zip(votes.items(), similarity.tolist(), strict=True)
        ]
        return sorted(rows, key=lambda row: (-row["seeds"], -row["similarity"]))[:count]


def group(runs: Iterable[Run]) -> list[Group]:
    """A seed that comes again starts another group: it is a repeat, and would understate the noise."""
    members: dict[tuple[str, int], list[Run]] = {}
    seen = Counter[tuple[str, int | None]]()
    for run in {run.id: run for run in runs}.values():
        key = identity(run.settings, run.corpus)
        members.setdefault((key, seen[key, run.seed]), []).append(run)
        seen[key, run.seed] += 1
    return named(list(members.values()))


def named(sides: list[list[Run]]) -> list[Group]:
    """Give each list of runs a label that says what sets it apart, and a colour of its own."""
    firsts = [runs[0] for runs in sides]
    apart = labels(firsts)
    groups: list[Group] = []
    taken, repeats = set[int](), Counter[str]()
    for runs, label in zip(sides, apart, strict=True):
        label = next((run.name for run in runs if run.name), label)
        repeats[label] += 1
        slots = [(runs[0].colour + step) % len(PALETTE) for step in range(len(PALETTE))]
        taken.add(slot := next((slot for slot in slots if slot not in taken), slots[0]))
        groups.append(Group(label + f" ({repeats[label]})" * (repeats[label] > 1), PALETTE[slot], runs))
    return groups


def labels(runs: list[Run], name_corpus: bool = True) -> list[str]:
    kin: dict[tuple[str, str], list[Run]] = {}
    for run in runs:
        kin.setdefault((run.kind, run.corpus["name"]), []).append(run)
    varied = {
        key: [name for name in differing(each) if name not in ("seed", "backend", "method")]
        for key, each in kin.items()
    }
    corpora = {run.corpus["name"] for run in runs if run.kind != "imported" and name_corpus}
    made = []
    for run in runs:
        parts = [run.title] + [run.corpus["name"]] * (len(corpora) > 1 and run.kind != "imported")
        values = choices(run)
        parts += [
            phrase(name, values[name]) for name in varied[run.kind, run.corpus["name"]] if values.get(name) is not None
        ]
        made.append(", ".join(parts))
    return made


def choices(run: Run) -> dict[str, Any]:
    """Everything that was chosen for a run: its settings and how its text was read."""
    return run.settings | run.corpus["options"]


def differing(runs: list[Run]) -> list[str]:
    """The names of the choices on which these runs differ."""
    seen: dict[str, set[str]] = {}
    for run in runs:
        for name, value in choices(run).items():
            seen.setdefault(name, set()).add(str(value))
    return [name for name, values in seen.items() if len(values) > 1]


def phrase(name: str, value: Any) -> str:
    if name in SPEAK_FOR_THEMSELVES:
        return {"skipgram": "skip-gram", "cbow": "CBOW", "sgd": "SGD", "adam": "Adam"}.get(value, value)
    return f"{name.replace('_', ' ')} {plain(value) or 'none'}"


def plain(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return f"({len(value)})"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def caveats(runs: list[Run]) -> list[str]:
    """What to know before setting these runs' figures side by side."""
    notes = []
    if len(machines := {run.environment["hardware"] for run in runs if run.environment}) > 1:
        notes.append(f"Times come from different hardware and cannot be compared: {'; '.join(sorted(machines))}.")
    if not all(run.repeatable for run in runs):
        notes.append("Runs on several threads or a GPU do not repeat bit for bit.")
    return notes
