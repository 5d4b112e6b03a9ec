"""A run's map and a word's card, through Python and the command line."""

import csv
import io
import json
import re
from contextvars import copy_context
from xml.etree import ElementTree

import numpy as np
import pytest

import wordlab
from corpora.builtin import kingdom
from corpora.language import LANGUAGE
from wordlab.features.explore import cards_html, map_plane
from wordlab.features.explore.entry import start_maps
from wordlab.features.explore.map_figure import Screen, map_figure
from wordlab.features.explore.map_focus import MapView, found_and_missing
from wordlab.features.explore.map_layout import poor_names
from wordlab.features.explore.messages import Maps
from wordlab.features.explore.word_card import example_sums, meant_by, word_card
from wordlab.maths.clusters import Cluster


@pytest.fixture(scope="module")
def seeds():
    return wordlab.train("kingdom", backend="numba", seeds=3)


@pytest.fixture(scope="module")
def chinese_run():
    return wordlab.train("chinese", backend="numba")[0]


def imported(folder, words, matrix):
    np.savez(folder / "vectors.npz", words=np.array(words), vectors=np.float32(matrix))
    return wordlab.import_vectors(folder / "vectors.npz")


def texts(svg):
    return {each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")}


def test_the_map_finds_the_planted_clusters_and_names_each_by_its_own_words(seeds):
    rows = {row["word"]: row for row in wordlab.word_map(seeds[0])}
    assert list(rows) == seeds[0].vectors.words
    subjects = [{rows[word]["cluster"] for word in words} for words in kingdom.CLUSTERS.values()]
    assert sum(rows[word]["cluster"] == "other words" for words in kingdom.CLUSTERS.values() for word in words) <= 2
    subjects = [names - {"other words"} for names in subjects]
    assert sum(map(len, subjects)) == len(set.union(*subjects))  # no cluster mixes two subjects
    for name in set.union(*subjects):
        assert {rows[word]["cluster"] for word in name.split(", ")} == {name}


def test_a_map_is_stored_and_a_damaged_one_is_made_again(seeds, monkeypatch):
    first = list(wordlab.word_map(seeds[0], 50))
    file = seeds[0].folder / "map-50.json"
    for damage in "{", "[]", json.dumps(json.loads(file.read_bytes()) | {"points": [[0, 0]]}):
        file.write_text(damage, "utf-8")
        assert list(wordlab.word_map(seeds[0], 50)) == first
    monkeypatch.delattr(map_plane, "lay_out")
    assert list(wordlab.word_map(seeds[0], 50)) == first


def test_a_job_lays_out_imported_vectors_in_another_process_and_can_be_cancelled(tmp_path, eventually):
    matrix = np.random.default_rng(0).normal(size=(401, 8))
    run = imported(tmp_path, [f"w{7 * row % 401}" for row in range(401)], matrix)
    (cancelled,) = start_maps(run)
    cancelled.cancel()
    assert cancelled.ended.wait(60)
    assert cancelled.value is None
    assert set(start_maps(run)[0].result().words) == set(run.vectors.words)
    assert start_maps(run)[0].process is None


def test_a_word_without_a_direction_is_left_out_and_counted(tmp_path):
    run = imported(tmp_path, ["b", "a", "c"], np.eye(3))
    np.save(run.folder / "input.npy", np.float32(np.diag([1, 0, 1])))  # as PPMI leaves a word that shares no context
    found = wordlab.word_map(run.id)
    assert found.words == ["b", "c"]
    assert "leaves out 1 word with a vector of zeros" in found.summary


def test_a_word_that_is_too_rare_for_the_map_is_set_among_its_own_kind(seeds):
    found = wordlab.word_map(seeds[0], 70)
    rarer = next(
        word for word in kingdom.CLUSTERS["places"][::-1] + kingdom.CLUSTERS["people"] if word not in found.index
    )
    view = MapView(found, word_card(seeds[0], seeds, rarer))
    closest = found.words[np.linalg.norm(found.points - view.marks[0].point, axis=1).argmin()]
    assert rarer in view.placed
    assert closest in [near.word for near in seeds[0].vectors.neighbours(rarer, 15)]


def test_a_card_has_counts_the_seeds_votes_and_passages_as_written(seeds):
    card = word_card(seeds[0], seeds, "Queen")
    assert card.count("queen") == kingdom.text().split().count("queen")
    lists = [[near.word for near in run.vectors.neighbours("queen")] for run in seeds]
    assert [(entry.word, entry.seeds) for entry in card.neighbours] == [
        (word, sum(word in each for each in lists)) for word in lists[0]
    ]
    quotations, as_written = card.passages
    assert as_written
    assert all(each.before.startswith("The ") and "".join(each[:3]) in kingdom.text() for each in quotations)
    assert quotations[-1].passage - quotations[0].passage > 180  # half of the text
    assert not card.too_rare


def test_an_old_run_has_a_map_and_a_card_that_warns_of_a_rare_word(old_runs):
    run = next(run for run in old_runs if run.status == "done" and run.kind.has_training)
    assert len(wordlab.word_map(run)) == len(run.vectors)
    card = word_card(run, [run], run.vectors.words[-1])
    assert card.too_rare == run.vectors.words[-1:]
    assert "too rare to trust" in cards_html.heading(MapView(wordlab.word_map(run), card), card)
    quotations, as_written = card.passages
    assert quotations
    assert not as_written


def test_the_demos_examples_come_out_right_and_draw_their_arrows(seeds, chinese_run):
    arrows = [
        MapView(wordlab.word_map(run), word_card(run, [run], typed)).arrows
        for run in (seeds[0], chinese_run)
        for typed in example_sums(run)
    ]
    assert arrows == [
        [("man", "king"), ("woman", "queen")],
        [("france", "paris"), ("italy", "rome")],
        [("男人", "国王"), ("女人", "王后")],
        [("法国", "巴黎"), ("英国", "伦敦")],
    ]


def test_the_map_command_prints_its_words_and_draws_them(chinese_run, cli, tmp_path):
    rows = cli("map", chinese_run.id, "--words", 60, "--figure", tmp_path / "map.svg", "--json")
    assert [row["word"] for row in rows] == chinese_run.vectors.words[:60]
    assert set(rows[0]) == {"word", "x", "y", "cluster"}
    assert len(texts((tmp_path / "map.svg").read_text("utf-8")) & set(chinese_run.vectors.words)) > 30


def test_a_saved_map_shows_odd_words_as_they_are_and_its_csv_runs_no_formula(tmp_path):
    words = ["<b>", "=1+1", "a\x01", "__init__"]
    figure = map_figure(MapView(wordlab.word_map(imported(tmp_path, words, np.eye(4)))))
    assert {"<b>", "=1+1", "a␁", "__init__"} <= texts(figure.svg())
    rows = list(csv.DictReader(io.StringIO(figure.csv().decode("utf-8-sig"))))
    assert len(rows) == 4
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


@pytest.fixture(scope="module")
def noise_map(tmp_path_factory):
    """As in a novel, many of a word's neighbours lie far from it on the map."""
    words = [f"long_word{7 * row % 600}" for row in range(600)]
    matrix = np.random.default_rng(0).normal(size=(600, 20))
    return wordlab.word_map(imported(tmp_path_factory.mktemp("noise"), words, matrix))


@pytest.mark.parametrize("word", ["long_word0", "long_word1", "long_word2"])
def test_a_saved_map_names_every_neighbour_once_and_cuts_no_label(noise_map, word):
    view = MapView(noise_map, word_card(noise_map.run, [], word))
    svg = ElementTree.fromstring(map_figure(view, Screen(view.camera, 690, 520)).svg())
    labels = [
        text
        for layer in svg.iter("{http://www.w3.org/2000/svg}g")
        if layer.get("class", "").endswith("_text_marks")
        for text in layer
    ]
    names = [label.text.strip("←→↑↓ ") for label in labels]
    assert [names.count(near.word) for near in noise_map.run.vectors.neighbours(word)] == [1] * 10
    assert names != [label.text for label in labels]  # some are outside
    for label in labels:
        x, y = map(float, re.findall(r"[-\d.]+", label.get("transform")))
        assert 15 < x < 690 - 15 and 6 < y < 520
    assert f"Map of {word} in vectors" in " ".join(svg.itertext())


def test_a_list_is_marked_whole_even_where_its_words_are_heaped(noise_map):
    distances = np.linalg.norm(noise_map.points - noise_map.points[0], axis=1)
    words = [noise_map.words[row] for row in np.argsort(distances)[[0, 1, 2, 3, 4, 150]]]
    found, missing = found_and_missing(noise_map.run.vectors, [*map(str.upper, words), "dragon"])
    assert (list(found), missing) == (words, ["dragon"])
    with pytest.raises(wordlab.WordlabError, match="type it alone"):
        found_and_missing(noise_map.run.vectors, [words[0], f"{words[1]} + {words[2]}"])
    view = MapView(noise_map, listed=found)
    assert set(words) <= texts(map_figure(view, Screen(view.camera, 690, 520)).svg())


def test_names_that_would_collide_move_apart_within_their_clusters():
    rng = np.random.default_rng(0)
    members = [rng.normal((x, 0), (0.05, 0.2), size=(100, 2)) for x in (0, 0.1)]
    clusters = [Cluster([word] * 3, 0) for word in ("breakfast", "followed")]
    places = map_plane.name_places(clusters, members)
    assert abs(places[0, 1] - places[1, 1]) * map_plane.LAPTOP_SCALE >= map_plane.NAME_HEIGHT
    assert all(place.tolist() in points.tolist() for place, points in zip(places, members, strict=True))


def test_grammar_words_name_no_cluster_that_has_others(tmp_path):
    words = ["How", "的", "very", "pretty", "quiet", "fire"]
    matrix = np.vstack([np.ones((3, 20)), np.ones((3, 20)) + np.eye(3, 20) / 9])
    run = imported(tmp_path, [*words, "x", "y", "z"], np.vstack([matrix, -matrix[3:]]))
    assert {"pretty", "quiet", "fire"} in [set(each.words[:3]) for each in wordlab.word_map(run).clusters]


def test_what_has_no_vector_brings_its_parts_or_like_words(seeds):
    assert meant_by(seeds[0].vectors, "The Queen") == ["the", "queen"]
    assert meant_by(seeds[0].vectors, "queeen")[0] == "queen"


@pytest.fixture(scope="module")
def long_tail():
    """A run with 200 common words and 30 rare ones."""
    common = np.random.default_rng(0).integers(200, size=(3000, 10))
    sentences = [[f"w{number}" for number in row] for row in common] + [["w0", f"rare{row % 30}"] for row in range(150)]
    return wordlab.train(sentences, backend="numba", epochs=1)[0]


def test_the_map_leaves_out_rare_words_and_says_so(long_tail):
    found = wordlab.word_map(long_tail)
    assert set(found.words) == {f"w{number}" for number in range(200)}
    assert "the 200 words that occur at least 8 times. It leaves out 30 rarer words" in found.summary


def test_a_number_of_words_maps_rare_ones_too(long_tail):
    assert wordlab.word_map(long_tail, 10_000).words == long_tail.vectors.words


def test_a_map_of_another_version_is_made_again(seeds):
    first, file = list(wordlab.word_map(seeds[0], 40)), seeds[0].folder / "map-40.json"
    stored = json.loads(file.read_bytes())
    clusters = [{"words": [word for each in stored["clusters"] for word in each["words"]], "clarity": 0.5}]
    file.write_text(
        json.dumps(stored | {"version": 0, "clusters": clusters, "centres": [[0, 0]], "name_scales": [0]}), "utf-8"
    )
    assert list(wordlab.word_map(seeds[0], 40)) == first


@pytest.mark.parametrize(("size", "dim"), [(200, 10), (200, 50), (100, 50), (20, 10)])
def test_random_vectors_get_no_named_cluster(tmp_path, size, dim):
    words = [f"w{7 * row % size}" for row in range(size)]
    found = wordlab.word_map(imported(tmp_path, words, np.random.default_rng(1).normal(size=(size, dim))))
    assert {row["cluster"] for row in found} == {"other words"}
    assert "These words form no clear cluster" in found.summary


@pytest.mark.parametrize(("words", "tokens"), [(40, 3000), (95, 20_000), (300, 30_000)])
def test_the_clusters_of_random_text_are_not_called_a_finding(words, tokens):
    """With frequencies as in a real text, its vectors spread in few directions and form loose clusters."""
    shares = 1 / np.arange(1, words + 1)
    rows = np.random.default_rng(0).choice(words, (tokens // 10, 10), p=shares / shares.sum())
    (run,) = wordlab.train([[f"w{number}" for number in row] for row in rows], backend="numba")
    assert wordlab.word_map(run).finding.template in (Maps.NO_CLUSTERS, Maps.WEAK_CLUSTERS)


def test_the_clusters_of_the_demos_are_a_finding(seeds, chinese_run):
    for found in map(wordlab.word_map, [*seeds, chinese_run]):
        assert f"and the clearest is “{found.clusters[0].name}”" in found.summary


def test_a_stored_map_is_the_same_whichever_language_made_it(tmp_path):
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(240, 50))
    matrix[:90] += 2 * rng.normal(size=(3, 50)).repeat(30, axis=0)
    run = imported(tmp_path, [f"w{7 * row % 240}" for row in range(240)], matrix)

    def made_in(language):
        LANGUAGE.set(language)
        (file := run.folder / "map-240.json").unlink(missing_ok=True)
        found = wordlab.word_map(run)
        return file.read_bytes(), found.name_boxes.sizes.tolist(), found.clusters[-1].name

    (*english, english_name), (*chinese, chinese_name) = (copy_context().run(made_in, each) for each in ("en", "zh"))
    assert english == chinese
    assert (english_name, chinese_name) == ("other words", "其他词")


def test_only_planted_clusters_are_named_and_the_rest_is_grey(tmp_path):
    rng = np.random.default_rng(0)
    matrix = rng.normal(size=(240, 50))
    matrix[:90] += 2 * rng.normal(size=(3, 50)).repeat(30, axis=0)
    words = [f"w{7 * row % 240}" for row in range(240)]
    found = wordlab.word_map(imported(tmp_path, words, matrix))
    *named, others = found.clusters
    assert {words.index(cluster.words[0]) // 30 for cluster in named} == {0, 1, 2}
    assert not others.is_clear
    assert set(others.words) <= set(words[90:])
    assert "other words" not in texts(map_figure(MapView(found)).svg())


def test_single_characters_counts_and_contractions_make_poor_names():
    words = ["穿", "一条", "you'd", "Mr", "1891", "头巾", "red"]
    assert [word for word in words if word.lower() not in poor_names(words)] == ["1891", "头巾", "red"]


def test_a_grammar_words_label_gives_way_to_a_rarer_words():
    points = np.array([[0, 0], [0.01, 0], [1, 0.5]])
    scales, _ = map_plane.label_scales(["the", "door", "far"], points, [Cluster(["far"], 1)], points[2:])
    assert scales[1] < scales[0]


def test_the_saved_map_of_a_novels_size_shows_the_names_of_its_clusters(tmp_path):
    rng, words = np.random.default_rng(0), [f"w{7 * row % 1000}" for row in range(1000)]
    matrix = rng.normal(size=(5, 20)).repeat(200, axis=0) + rng.normal(0, 0.3, (1000, 20))
    found = wordlab.word_map(imported(tmp_path, words, matrix), figure=tmp_path / "map.svg")
    clearest = next(cluster for cluster in found.clusters if cluster.is_clear)
    assert ", ".join(clearest.words[1:3]) in (tmp_path / "map.svg").read_text("utf-8")


def test_the_neighbours_of_a_word_too_rare_for_the_map_come_with_a_warning(long_tail):
    warning = "Too rare to trust: rare1. The neighbours of a rare word may be due to chance."
    assert warning in wordlab.neighbours(long_tail, "rare1").notes
    assert not any("Too rare" in note for note in wordlab.neighbours(long_tail, "w1").notes)


@pytest.mark.parametrize(("language", "name"), [("en", "猫, 狗, 马"), ("zh", "猫、狗、马")])
def test_a_clusters_name_has_the_readers_commas(language, name):
    (context := copy_context()).run(LANGUAGE.set, language)
    assert context.run(lambda: Cluster(list("猫狗马牛"), 1).name) == name
