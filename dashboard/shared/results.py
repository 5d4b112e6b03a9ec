"""Slow results, each worked out once."""

from corpora.encoded.corpus import Corpus
from corpora.language import Template
from dashboard.shared.speaking import cached
from wordlab.features.compare.comparison import Comparison, compare_chosen
from wordlab.features.corpus.column_kinds import Kind, kind_in
from wordlab.features.scores.scoreboard import Scoreboard
from wordlab.formats.questions import Questions
from wordlab.groups.chosen import Chosen


def key_of_runs(chosen: Chosen) -> str:
    groups = [(group.label, group.colour, [run.folder for run in group.runs]) for group in chosen.groups]
    return repr([groups, chosen.is_one_group, chosen.notes])


def key_of_test(test: Questions) -> int:
    return hash((test.name, *test.items, *test.ratings))


@cached(Template("Comparing neighbours"), max_entries=8, hash_funcs={Chosen: key_of_runs})
def compared(chosen: Chosen) -> Comparison:
    return compare_chosen(chosen)


@cached(Template("Scoring"), max_entries=16, hash_funcs={Chosen: key_of_runs, Questions: key_of_test})
def scored(chosen: Chosen, tests: list[Questions]) -> Scoreboard:
    return Scoreboard.of(chosen.groups, tests)


@cached(Template("Looking at the columns"), max_entries=16, hash_funcs={Corpus: lambda corpus: corpus.folder.name})
def column_kinds(corpus: Corpus) -> dict[str, Kind]:
    return {column: kind_in(corpus, column) for column in corpus.original.columns}
