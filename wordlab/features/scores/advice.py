"""Which run to take, from the duels of a scoreboard. A lead counts only if it holds among all the duels at once."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from corpora.wording import first_few, listed, one_of, paragraph, quoted
from wordlab.features.scores.messages import Advising
from wordlab.features.scores.scoreboard import Duel, Scoreboard
from wordlab.features.scores.word_tests import FEWEST_ITEMS
from wordlab.groups.groups import Group, machines, seed_matters
from wordlab.maths.significance import FEWEST_SEEDS, holm

GROUPS_NAMED = 4  # in one list; more would bury the sentence


class Lead(StrEnum):
    CLEAR = "clear lead"  # not a message
    NONE = "no clear lead"  # not a message
    TOO_FEW_SEEDS = "too few seeds"  # not a message
    TOO_FEW_ITEMS = "too few items"  # not a message


@dataclass(frozen=True)
class Advice:
    verdict: Lead
    sentence: str
    favourite: Group  # the one to set the others against
    short_of_seeds: list[Group] = field(default_factory=list)
    unbeaten: list[str] = field(default_factory=list)  # the labels of the groups to take, if others are beaten
    basis: str = ""  # which tests it rests on, if the user brought their own


def advise(board: Scoreboard, own: range = range(0)) -> Advice:
    """It takes two groups or more. `own` numbers the user's own tests, which alone decide if any of them can."""
    duels = [duel for duel in board.duels if duel.gap]
    duels = [duel for duel in duels if duel.test in own] or duels
    if not duels:
        return Advice(Lead.TOO_FEW_ITEMS, Advising.NO_ITEMS(items=FEWEST_ITEMS), board.groups[0])

    labels_judged = {side.label for duel in duels for side in (duel.a, duel.b)}
    judged = [group for group in board.groups if group.label in labels_judged]
    short = [group for group in judged if seed_matters(group.first) and len(group.runs) < FEWEST_SEEDS]
    wins = clear_wins(duels)
    won, beaten = Counter(duel.a.label for duel in wins), {duel.b.label for duel in wins}
    unbeaten = [group for group in judged if group.label not in beaten]
    leaders = [group for group in unbeaten if won[group.label]]
    favourite = max(leaders or judged, key=lambda group: won[group.label])

    verdict = Lead.NONE
    if not wins:
        why = Advising.NO_GAP if all(duel.can_be_won for duel in duels) else Advising.NOTHING_LEARNED
        sentences = [why(), quickest(judged)]
    elif short:
        too_few = Advising.FEW_SEEDS(runs=FEWEST_SEEDS, labels=name_some([group.label for group in short]))
        if all(group.is_resampled for group in short):
            too_few = Advising.FEW_RESAMPLES(runs=FEWEST_SEEDS)
        verdict, sentences = Lead.TOO_FEW_SEEDS, [victories(board, wins, favourite), too_few]
    elif not leaders:
        upsets = [duel for duel in wins if duel.b.label == favourite.label]
        sentences = [Advising.DEPENDS(), victories(board, wins, favourite), victories(board, upsets, upsets[0].a)]
    elif len(unbeaten) == 1:
        verdict, sentences = Lead.CLEAR, [Advising.TAKE(run=quoted(favourite.label)), victories(board, wins, favourite)]
    else:
        take = Advising.TAKE_ANY(runs=name_some([group.label for group in unbeaten], one_of))
        if len(unbeaten) > GROUPS_NAMED:
            take = Advising.TAKE_MARKED(runs=len(unbeaten))
        sentences = [take, Advising.OTHERS_LOSE(), quickest(unbeaten)]
    if unjudged := [group.label for group in board.groups if group.label not in labels_judged]:
        sentences.append(Advising.NOT_JUDGED(runs=listed(unjudged)))
    to_take = [group.label for group in unbeaten] if wins and not short else []
    return Advice(verdict, paragraph(*sentences), favourite, short, to_take, basis(board, own, duels))


def basis(board: Scoreboard, own: range, duels: list[Duel]) -> str:
    if not own:
        return ""
    used = {duel.test for duel in duels}
    unused = [board.tests[number].name for number in own if number not in used]
    rests_on = Advising.OWN_TESTS() if len(unused) < len(own) else Advising.STANDARD_TESTS()
    return paragraph(rests_on, Advising.UNUSED(tests=listed(unused), items=FEWEST_ITEMS) if unused else "")


def clear_wins(duels: list[Duel]) -> list[Duel]:
    """The duels with a winner, who is A."""
    gaps = [duel.gap for duel in duels if duel.gap]
    holds = holm([gap.p_value for gap in gaps])
    return [
        duel if gap.value > 0 else duel.reversed()
        for duel, gap, clear in zip(duels, gaps, holds, strict=True)
        if clear and duel.can_be_won
    ]


def victories(board: Scoreboard, wins: list[Duel], winner: Group) -> str:
    """A sentence for each set of groups that the winner beats, with the tests on which it does."""
    losers_by_test: dict[int, list[str]] = {}
    for duel in wins:
        if duel.a.label == winner.label:
            losers_by_test.setdefault(duel.test, []).append(duel.b.label)
    tests_by_losers: dict[tuple[str, ...], list[str]] = {}
    for test, labels in losers_by_test.items():
        tests_by_losers.setdefault(tuple(labels), []).append(board.tests[test].name)
    run, sentences = quoted(winner.label), []
    for losers, tests in tests_by_losers.items():
        if 1 < len(losers) == len(board.groups) - 1:
            sentences.append(Advising.BEATS_ALL(run=run, tests=listed(tests)))
        else:
            sentences.append(Advising.BEATS(run=run, losers=name_some(list(losers)), tests=listed(tests)))
    return paragraph(*sentences)


def name_some(labels: list[str], join: Callable[[list[str]], str] = listed) -> str:
    """In quotes if there are several, because a label has commas of its own."""
    if len(labels) == 1:
        return quoted(labels[0])
    names = [f"“{label}”" for label in labels]
    return join(names) if len(names) <= GROUPS_NAMED else first_few(names, GROUPS_NAMED - 1)


def quickest(groups: list[Group]) -> str:
    """Something else to choose by, if the times can be compared."""
    runs = [run for group in groups for run in group.runs]
    if len(machines(runs)) > 1 or not all(run.kind.has_corpus for run in runs):
        return ""
    return Advising.QUICKEST(run=quoted(min(groups, key=lambda group: group.train_seconds).label))
