"""Word sets, through Python and the command line."""

import csv
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

import wordlab
from wordlab.features.explore import cards_html
from wordlab.features.explore.word_card import word_card
from wordlab.features.explore.word_set_figures import CHARTS, colours_of, group_table, set_figure
from wordlab.features.explore.word_sets import cut, ward_tree
from wordlab.groups.repeats import repeats_of

SUBJECTS = [{"king", "queen", "prince"}, {"paris", "rome", "london"}, {"bread", "cheese", "soup"}]
BEASTS = ["dragon", "griffin", "unicorn"]
WORDS = [word for words in zip(*map(sorted, SUBJECTS), strict=True) for word in words]


@pytest.fixture(scope="module")
def seeds():
    return wordlab.train("kingdom", backend="numba", seeds=3, dim=24)


@pytest.fixture(scope="module")
def resampled():
    """A run with two seeds and six resamples, of a text in which each beast stands in one document."""
    rng = np.random.default_rng(0)
    documents = [" ".join(rng.choice(sorted(SUBJECTS[number % 3]), 40)) for number in range(30)]
    documents += [f"{beast} king " * 5 for beast in BEASTS]
    settings = {"backend": "numba", "epochs": 5, "sample": 0}
    return wordlab.train(documents, seeds=2, **settings)[0], wordlab.train(documents, resamples=6, **settings)


def imported(folder, words, matrix):
    np.savez(folder / "vectors.npz", words=np.array(words), vectors=np.float32(matrix))
    return wordlab.import_vectors(folder / "vectors.npz")


def as_sets(groups):
    return set(map(frozenset, groups))


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def csv_rows(figure):
    return list(csv.DictReader(io.StringIO(figure.csv().decode("utf-8-sig"))))


def test_the_matrix_is_gensims_similarities_in_the_order_given(seeds):
    found, theirs = wordlab.similarity(seeds[0], WORDS), seeds[0].vectors.to_gensim()
    assert found.words == WORDS
    np.testing.assert_allclose(found.matrix, [[theirs.similarity(a, b) for b in WORDS] for a in WORDS], atol=1e-5)


@given(st.integers(0, 1000), st.integers(2, 30), st.integers(1, 12))
def test_a_cut_gives_the_groups_of_scipys_flat_clustering(seed, words, count):
    tree, count = ward_tree(np.random.default_rng(seed).normal(size=(words, 5))), min(count, words)
    labels = hierarchy.fcluster(tree, count, "maxclust")
    assert as_sets(cut(tree, count)) == as_sets(np.flatnonzero(labels == label) for label in set(labels))
    assert [row for group in cut(tree, count) for row in group] == hierarchy.leaves_list(tree).tolist()


@pytest.mark.parametrize("words", [WORDS, WORDS[::-1]])
def test_planted_groups_are_found_unasked_in_any_order(seeds, words):
    found = wordlab.similarity(seeds[0], words)
    assert as_sets(found.groups) == as_sets(SUBJECTS)
    assert "not well separated" not in found.sentence


@pytest.mark.parametrize(("asked", "made"), [(1, 1), (2, 2), (5, 5), (12, 9)])
def test_the_number_of_groups_can_be_chosen(seeds, asked, made):
    assert len(wordlab.similarity(seeds[0], WORDS, groups=asked).groups) == made


def test_asking_for_more_groups_than_words_is_said(seeds):
    assert "You asked for 5 groups, but there are only 3" in wordlab.similarity(seeds[0], WORDS[:3], groups=5).sentence
    assert "You asked" not in wordlab.similarity(seeds[0], WORDS[:3], groups=3).sentence


def test_random_vectors_are_said_to_have_no_clear_groups(tmp_path):
    run = imported(tmp_path, [f"w{row}" for row in range(200)], np.random.default_rng(0).normal(size=(200, 50)))
    for first in range(0, 200, 20):
        assert "not well separated" in wordlab.similarity(run, run.vectors.words[first : first + 20]).sentence


def test_the_sentence_names_the_most_and_the_least_alike(tmp_path):
    run = imported(tmp_path, ["east", "near", "west"], [[1, 0], [0.8, 0.6], [-1, 0]])
    sentence = wordlab.similarity(run, "west, near, east").sentence
    assert "“near” and “east” are the most alike (cosine similarity 0.80)" in sentence
    assert "“west” and “east” are the least alike (-1.00)" in sentence
    assert wordlab.similarity(run, ["east", "near"]).sentence == "The cosine similarity of “east” and “near” is 0.80."


def test_missing_words_are_named_with_the_reason(seeds):
    found = wordlab.similarity(seeds[0], ["King", "king", "dragon", "queen", "the queen"])
    assert found.words == ["king", "queen"]
    assert list(found.missing) == ["dragon", "the queen"]
    assert "does not occur" in found.missing["dragon"]
    assert "split" in found.missing["the queen"]


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        (["king", "dragon"], {}, "at least two .* “dragon” does not occur"),
        ([], {}, "at least two"),
        (list(map(str, range(151))), {}, "at most 150"),
        (WORDS, {"groups": 0}, "from 1 to 12"),
        (WORDS, {"chart": "pie"}, "not pie"),
        ("no-such-list.txt", {}, "no-such-list.txt"),
    ],
)
def test_bad_input_is_refused_with_its_cause(seeds, words, options, cause):
    with pytest.raises(wordlab.WordlabError, match=cause):
        wordlab.similarity(seeds[0], words, **options)


def test_seeds_give_each_similarity_a_range_and_each_group_a_count(seeds):
    found = wordlab.similarity(seeds[0], WORDS)
    each = [wordlab.similarity(run, WORDS).matrix for run in seeds]
    np.testing.assert_allclose(found.ranges, [np.min(each, axis=0), np.max(each, axis=0)])
    headings, rows = group_table(found)
    assert (headings[-1], [row[-1] for row in rows]) == ("Seeds with this group", ["3 of 3"] * 3)


def test_groups_within_one_subject_are_chance_and_resamples_do_not_find_them(resampled):
    found = wordlab.similarity(resampled[0], WORDS, groups=6)
    assert sum(found.found_again) < 0.75 * 6 * len(found.repeats)


def test_resamples_are_preferred_to_seeds_and_named(resampled):
    run, resamples = resampled
    found = wordlab.similarity(run, WORDS)
    assert {each.id for each in found.repeats} == {each.id for each in resamples}
    assert "In 6 resamples" in found.sentence
    assert group_table(found)[0][-1] == "Resamples with this group"


def test_a_card_counts_the_resamples_that_list_each_neighbour(resampled):
    run, resamples = resampled
    card = word_card(run, repeats_of(run, wordlab.runs()), "king - rome + paris")
    lists = [[near.word for near in each.vectors.neighbours("king - rome + paris", 5)] for each in resamples]
    assert [entry.seeds for entry in card.neighbours] == [
        sum(entry.word in words for words in lists) for entry in card.neighbours
    ]
    assert "resamples" in cards_html.figures(card, card.neighbours[0])
    assert "All 6 resamples agree on" in cards_html.agreement(card)


def test_a_word_that_a_resample_did_not_draw_is_missing_there(resampled):
    lacking = []
    for run in resampled[1]:
        drawn = run.open_corpus().resampled(run.seed).ids
        lacking.append([beast for beast in BEASTS if run.vectors.index[beast] not in drawn])
        assert list(wordlab.similarity(run, ["king", "queen", *BEASTS]).missing) == lacking[-1]
    assert any(lacking)


def test_a_run_beside_another_keeps_its_own_words_and_figures(seeds, tmp_path):
    other = imported(tmp_path, ["queen", "king", "dragon"], np.eye(3) + 0.5)
    found = wordlab.similarity(seeds[0], [*WORDS, "dragon"], beside=[other])
    assert (found.matrix == wordlab.similarity(seeds[0], WORDS).matrix).all()
    assert found.beside[0].words == ["king", "queen", "dragon"]
    for kind in CHARTS.values():
        assert len({next(iter(row.values())) for row in csv_rows(set_figure([found, *found.beside], kind))}) == 2


@pytest.mark.parametrize("chart", CHARTS)
def test_a_saved_figure_shows_odd_words_as_they_are_and_its_csv_runs_no_formula(tmp_path, chart):
    words = ["<b>", "=1+1", "__proto__", "a'b\"", "(word"]
    found = wordlab.similarity(imported(tmp_path, words, np.eye(5) + np.arange(5)), [*words, "absent"])
    figure = set_figure([found], CHARTS[chart], to_save=True)
    assert set(words) <= set(texts(svg := figure.svg()))
    assert "absent" in svg
    rows = csv_rows(figure)
    assert len(rows) == 5
    assert not any(cell.startswith("=") for row in rows for cell in [*row, *row.values()])


def test_the_heat_maps_csv_is_the_table_of_similarities(seeds):
    found = wordlab.similarity(seeds[0], WORDS)
    rows = {row["(word)"]: row for row in csv_rows(set_figure([found], CHARTS["heat-map"]))}
    np.testing.assert_allclose([[float(rows[a][b]) for b in WORDS] for a in WORDS], found.matrix, atol=1e-6)


@pytest.mark.parametrize("size", [2, 3, 20])
def test_words_with_equal_vectors_can_still_be_drawn(tmp_path, size):
    run = imported(tmp_path, [f"w{row}" for row in range(size)], np.ones((size, 4)))
    found = wordlab.similarity(run, run.vectors.words)
    assert len(wordlab.similarity(run, run.vectors.words, groups=2).groups) == 2
    assert all(len(csv_rows(set_figure([found], kind))) == size for kind in CHARTS.values())


def test_the_command_takes_words_lists_and_files(seeds, cli, tmp_path):
    (file := tmp_path / "list.csv").write_text("word,count\nparis,3\nrome,2\ndragon,1\n", "utf-8")
    figure = tmp_path / "tree.svg"
    found = cli(
        "similarity", seeds[0].id, "king", "queen,prince", file, "--figure", figure, "--chart", "dendrogram", "--json"
    )
    assert found["words"] == ["king", "queen", "prince", "paris", "rome"]
    assert found["missing"] == ["dragon"]
    assert np.shape(found["matrix"]) == (5, 5)
    assert as_sets(found["groups"]) == as_sets([SUBJECTS[0], ["paris", "rome"]])
    assert set(found["words"]) <= set(texts(figure.read_text("utf-8")))


def test_a_group_keeps_its_colour_in_the_run_beside(seeds):
    first, second = (wordlab.similarity(run, words) for run, words in zip(seeds, [WORDS, WORDS[::-1]], strict=False))
    assert first.groups != second.groups
    assert colours_of(second, first) == colours_of(first, first)
