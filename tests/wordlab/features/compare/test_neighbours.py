"""Lists of neighbours pass over rare words, say so, and list them when asked."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

import wordlab
from corpora.files import File
from dashboard.compare import page as compare_page
from dashboard.compare.word import on_page
from tests.pages import html_of, open_page
from wordlab.cli.compare_commands import neighbours as command
from wordlab.features.compare.report import OnPage, report_of
from wordlab.features.explore.word_card import word_card
from wordlab.formats.write_vectors import to_bytes
from wordlab.groups.chosen import usable
from wordlab.groups.groups import group
from wordlab.groups.neighbour_lists import neighbour_lists

WORD = "police"


@pytest.fixture(scope="module")
def runs():
    return wordlab.train("news", backend="numba", min_count=3, epochs=5, sample=0.001, seeds=2)


@pytest.fixture(scope="module")
def run(runs):
    return runs[0]


@pytest.fixture(scope="module")
def ranking(run):
    """Every other word by gensim, the nearest first, with its count."""
    keyed = run.vectors.to_gensim()
    return {word: keyed.get_vecattr(word, "count") for word, _ in keyed.most_similar(WORD, topn=len(keyed))}


def common(ranking, least):
    return [word for word, count in ranking.items() if count >= least][:10]


def words(found):
    return [each.word for each in found]


def test_by_default_only_trusted_words_are_listed_and_the_nearer_ones_counted(run, ranking):
    found, expected = wordlab.neighbours(run, WORD), common(ranking, run.vectors.least_trusted)
    assert words(found) == expected
    assert found.passed_over == list(ranking).index(expected[-1]) - 9 > 0


def test_the_vectors_own_list_is_exact_unless_asked(run, ranking):
    assert words(run.vectors.neighbours(WORD)) == common(ranking, 1) != common(ranking, run.vectors.least_trusted)
    assert words(run.vectors.neighbours(WORD, least=40)) == common(ranking, 40)


@pytest.mark.parametrize("least", [1, 40, 10**6])
def test_the_command_lists_the_words_that_occur_as_often_as_asked(run, ranking, least):
    printed = CliRunner().invoke(command, [run.id, WORD, "--least", str(least), "--json"]).stdout
    assert [row["word"] for row in json.loads(printed)] == common(ranking, least)


def test_the_command_says_how_many_it_passed_over_and_how_to_see_them(run):
    aside = CliRunner().invoke(command, [run.id, WORD]).stderr
    assert f"{wordlab.neighbours(run, WORD).passed_over} nearer word" in aside
    assert "--least 1" in aside


@pytest.mark.parametrize("as_file", [False, True])
def test_among_lists_the_given_words_however_rare_and_names_those_that_are_missing(run, ranking, tmp_path, as_file):
    given = [run.vectors.words[-1], "Israel", "qwerty"]
    (file := tmp_path / "words.txt").write_text("\n".join(given), "utf-8")
    done = CliRunner().invoke(command, [run.id, WORD, "--among", str(file) if as_file else ",".join(given), "--json"])
    assert [row["word"] for row in json.loads(done.stdout)] == [
        word for word in ranking if word in (given[0], "israel")
    ]
    assert "cannot be listed: qwerty." in done.stderr


def test_a_least_count_is_refused_for_vectors_without_counts(run):
    imported = wordlab.import_vectors(File("v.txt", to_bytes(run.vectors, "glove")))
    assert wordlab.neighbours(imported, WORD).notes == []
    with pytest.raises(wordlab.WordlabError, match="no word counts"):
        wordlab.neighbours(imported, WORD, least=5)


def test_a_group_counts_the_rare_words_that_are_nearer_on_average(runs):
    (found,) = neighbour_lists(group(runs), WORD)
    keyed, least = [run.vectors.to_gensim() for run in runs], runs[0].vectors.least_trusted
    mean, is_rare = (
        np.mean([each.most_similar(WORD, topn=None) for each in keyed], axis=0),
        runs[0].vectors.counts < least,
    )
    assert not is_rare[runs[0].vectors.rows(found.words)].any()
    assert found.note.values == {
        "count": sum(mean[is_rare] > mean[runs[0].vectors.rows(found.words)].min()),
        "least": least,
    }


def test_compare_and_its_report_list_rare_words_only_at_the_switch(run, ranking):
    rare = next(word for word in common(ranking, 1) if ranking[word] < run.vectors.least_trusted)
    page, tab = open_page(compare_page, [run])
    tab.browser.choices.compare.words["news"], tab.address.show = WORD, "neighbours"
    page.run()
    for switched_on in False, True:
        next(each for each in page.toggle if each.label == "Rare words").set_value(switched_on).run()
        chosen = on_page(group([run]), tab.browser.choices.compare, tab.address)
        assert chosen == OnPage(word=WORD, rare_words=switched_on)
        for shown in html_of(page), report_of(usable(group([run])), chosen).decode():
            assert (f'"wl-word">{rare}<' in shown) == switched_on
            assert ("not listed" in shown) != switched_on


def test_explores_card_lists_rare_words_only_when_asked(runs, ranking):
    usual, whole = (word_card(runs[0], runs, WORD, rare_words) for rare_words in (False, True))
    assert words(usual.neighbours) == common(ranking, runs[0].vectors.least_trusted)
    assert (words(whole.neighbours), whole.note) == (common(ranking, 1), "")
    assert [usual.note] == wordlab.neighbours(runs[0], WORD).notes
    assert all(entry.seeds >= 1 for entry in usual.neighbours)
