"""Compare's maps and curves: which words and runs they show, and what they say of the rest."""

from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn.manifold import TSNE, trustworthiness

import wordlab
from corpora.builtin import kingdom
from corpora.files import File
from wordlab.draw.neighbour_columns import quotations
from wordlab.features.compare.joint_tsne import affinities, joint_tsne, perplexity_for
from wordlab.features.compare.loss_curves import coinciding, loss_figure
from wordlab.features.compare.maps_figure import ComparedMaps
from wordlab.features.compare.maps_words import MapChoices, default_word, word_view
from wordlab.groups.groups import group
from wordlab.groups.neighbour_lists import neighbour_lists
from wordlab.maths.neighbours import unit_rows


def clustered(seed, words=70):
    rng = np.random.default_rng(seed)
    return unit_rows(rng.normal(size=(7, 20))[np.arange(words) % 7] + rng.normal(size=(words, 20)))


@pytest.fixture(scope="module")
def news():
    return group(wordlab.train("news", backend="numba", window=[2, 8], epochs=5))


@pytest.mark.parametrize("seed", range(4))
def test_vectors_that_are_equal_to_four_decimals_get_equal_maps(seed):
    space, other = clustered(seed), clustered(seed + 10)
    twin = space + np.random.default_rng(0).normal(0, 1e-4, space.shape)
    a, b, c = joint_tsne([space, twin, other], space[:, :2])
    size = np.ptp(a, axis=0).max()
    assert np.abs(a - b).max() < 0.01 * size < np.abs(a - c).mean()


def test_a_layout_keeps_neighbours_as_well_as_scikit_learns():
    space = clustered(0)
    (ours,) = joint_tsne([space], space[:, :2])
    theirs = TSNE(perplexity=perplexity_for(len(space)), method="exact", random_state=0).fit_transform(space)
    assert trustworthiness(space, ours) > trustworthiness(space, theirs) - 0.02
    assert affinities(space).sum() == pytest.approx(len(space))


@pytest.mark.parametrize("method", ["t-SNE", "PCA"])
def test_maps_show_the_word_its_neighbours_in_every_run_and_clusters_coloured_alike(news, method):
    rare = news[0].first.vectors.words[-1]
    lists = neighbour_lists(news, rare)
    view = word_view(lists, MapChoices(method))
    assert {rare, *lists[0].words, *lists[1].words} <= set(view.maps[0].words)
    assert view.maps[0].words == view.maps[1].words
    a, b = ({row["word"]: row for row in chart["data"]["values"]} for chart in ComparedMaps(view).charts())
    assert a[rare]["since"] <= 210
    colours = [
        {rows[word]["colour"] for word in cluster for rows in (a, b) if rows[word]["role"] == "other"}
        for cluster in view.clusters
    ]
    assert len(view.clusters) == len(set.union(*colours)) == sum(map(len, colours)) == 6


def test_a_typed_list_keeps_the_word_and_names_what_the_runs_lack(news):
    view = word_view(neighbour_lists(news, "police"), MapChoices(words=("Israel", "qwerty")))
    assert view.maps[0].words == ["israel", "police"]
    assert view.notes == ["These words are not shown, because some runs lack them: qwerty."]


@pytest.fixture(scope="module")
def started():
    """A run with subwords, and one that goes on from it on a text with new words."""
    (parent,) = wordlab.train("kingdom", subwords=True, epochs=2)
    text = File.of_text("tale.txt", kingdom.text() + "\nThe kingfisher eats bread." * 9)
    return group([parent, *wordlab.train(text, start=parent, epochs=1)])


def test_each_map_says_what_is_composed_in_it(started):
    maps = ComparedMaps(word_view(neighbour_lists(started, "kingfisher"), MapChoices("PCA")))
    parent, child = maps.subtitles()
    assert "in italics are built from the final subword vectors: kingfisher" in parent
    assert "italics" not in child + maps.caption()
    styles = [{row["word"]: row["font_style"] for row in chart["data"]["values"]} for chart in maps.charts()]
    assert [each["kingfisher"] for each in styles] == ["italic", "normal"]


def test_a_word_that_one_run_composes_stays_still_there_and_is_replayed_in_the_other(started):
    lists = neighbour_lists(started, "kingfisher")
    early, end = (word_view(lists, MapChoices("PCA", snapshot=snapshot)).maps for snapshot in (0, None))
    row = early[0].words.index("kingfisher")
    assert [np.allclose(a.points[row], b.points[row]) for a, b in zip(early, end, strict=True)] == [True, False]


def test_a_word_is_quoted_from_the_text_that_has_it(started):
    heading, first, *_ = quotations(neighbour_lists(started, "kingfisher"))
    assert "In tale.txt:" in heading
    assert "kingfisher" in first


def test_a_word_that_no_text_has_gets_no_heading_for_quotations(started):
    assert quotations(neighbour_lists(started, "kinggg")) == []


def test_a_saved_map_says_its_method_and_moment_in_its_name_and_picture(news):
    figure = ComparedMaps(word_view(neighbour_lists(news, "police"), MapChoices("PCA", snapshot=5))).figure()
    assert figure.name == "PCA maps at 40 percent of news"
    texts = " ".join(ElementTree.fromstring(figure.svg()).itertext())
    assert texts.count("PCA of the input vectors") == texts.count("40% of training") == len(news)


def test_the_legend_has_only_the_marks_that_are_drawn_and_is_saved_with_them(news):
    both, alone = (ComparedMaps(word_view(neighbour_lists(each, "police"), MapChoices())) for each in (news, news[:1]))
    ring = "A neighbour only in another run"
    assert ring in both.legend()
    assert ring in ElementTree.fromstring(both.figure().svg()).itertext()
    assert [row["sign"] for row in alone.legend_rows()] == ["●"] * 3


def test_a_map_of_too_few_words_for_tsne_is_called_pca(news):
    maps = ComparedMaps(word_view(neighbour_lists(news, "police"), MapChoices("t-SNE", ("israel",))))
    assert (maps.name, maps.caption()[:6]) == ("PCA maps of news", "PCA of")


def test_a_run_in_another_language_is_named_and_the_rest_are_mapped(news):
    groups = group([wordlab.train("chinese", backend="numba", epochs=1)[0], *(each.first for each in news)])
    english = word_view(neighbour_lists(groups, default_word(groups)), MapChoices())
    assert [each.group for each in english.lists] == groups[1:]
    assert english.notes == [f"These runs have no map, because they lack the word: {groups[0].label}."]
    for word in "熊猫", "police":
        chinese = word_view(neighbour_lists(groups, word), MapChoices(words=("老虎", "狮子")))
        assert [each.group for each in chinese.lists] == groups[:1]
        assert f"“{groups[1].label}” and “{groups[2].label}”" in chinese.notes[0]


def test_only_lines_that_would_hide_each_other_coincide():
    line = [(0, 4.0), (10, 3.0), (20, 2.0)]
    lines = {"a": line, "b": [(x, y + 0.1) for x, y in line], "c": [(0, 4.001), (5, 3.501)], "d": [(0, 4.0)]}
    assert coinciding(lines | {"e": [(0, 4.0), (10, 3.2), (20, 2.0)]}) == [["a", "c", "e"]]


def test_a_curves_csv_says_what_it_holds(news):
    rows = loss_figure(news).rows()
    assert rows[-1]["loss (mean of seeds)"] == news[1].first.final_loss
    assert (rows[-1]["corpus"], rows[-1]["words trained"]) == ("news", news[1].first.total_words)
    assert "window 8" in rows[-1]["loss of"]


@pytest.mark.parametrize("method", ["t-SNE", "PCA"])
def test_every_neighbour_is_labelled_on_a_narrow_map(started, news, method):
    for groups, word in (started, "queen"), (news, "police"):
        lists = neighbour_lists(groups, word)
        for near, chart in zip(lists, ComparedMaps(word_view(lists, MapChoices(method))).charts(), strict=True):
            assert {word, *near.words} <= {row["word"] for row in chart["data"]["values"] if row["since"] <= 210}
