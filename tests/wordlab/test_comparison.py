"""Verdicts, and the report that holds them."""

from html.parser import HTMLParser
from itertools import combinations

import numpy as np
import pytest

import wordlab
from corpora.builtin import kingdom
from corpora.files import File
from corpora.layout import columns
from wordlab.analysis.agreement import agreement
from wordlab.display import charts, word_maps
from wordlab.formats.write_vectors import to_bytes
from wordlab.studies.groups import group

QUICK = {"backend": "numba", "epochs": 10}
SEEDS = [1, 2, 3, 4, 5] * 2
IN_A = np.arange(10) < 5


@pytest.fixture(scope="module")
def narrow():
    return wordlab.train("news", window=2, seeds=14, **QUICK)


@pytest.fixture(scope="module")
def wide():
    return wordlab.train("news", window=10, seeds=5, **QUICK)


def test_another_window_is_different(narrow, wide):
    (pair,) = wordlab.compare(narrow[:5] + wide).pairs
    assert pair.verdict == "different"
    assert pair.near.chance < pair.overlap < pair.noise - 0.05
    bands = [row for row in pair.by_frequency() if row["series"] == "between"]
    assert (bands[0]["band"], bands[-1]["band"]) == ("1–10", "1,001–1,829")


def test_equal_settings_are_within_noise(narrow):
    rng = np.random.default_rng(0)
    trials = [[narrow[i] for i in rng.permutation(14)[:10]] for _ in range(20)]
    assert sum(wordlab.compare(runs).pairs[0].verdict == "within noise" for runs in trials) >= 19


def test_a_lone_group_topped_up_to_six_seeds_gets_a_verdict(narrow):
    assert (
        wordlab.compare(narrow[:5] + wordlab.train("news", window=2, seed=99, **QUICK)).pairs[0].verdict
        == "within noise"
    )


def test_one_seed_a_side_is_too_few_and_its_overlap_is_that_of_the_neighbour_lists(narrow, wide):
    a, b = narrow[0].vectors, wide[0].vectors
    (pair,) = wordlab.compare([narrow[0], wide[0]]).pairs
    assert (pair.verdict, pair.noise) == ("too few seeds", None)
    shared = [len({w for w, _ in a.neighbours(word)} & {w for w, _ in b.neighbours(word)}) for word in a.words]
    assert pair.overlap == pytest.approx(np.mean(shared) / 10, abs=1e-3)


def table(within, between, same_seed, run_noise, rng):
    """Overlaps in which each run has a quirk of its own, so that pairs are not independent."""
    quirk = rng.normal(0, run_noise, 10)
    overlaps = np.where(IN_A[:, None] == IN_A, within, between) + quirk[:, None] + quirk
    jitter = rng.normal(0, run_noise, (10, 10))
    return np.where(np.equal.outer(SEEDS, SEEDS), same_seed, overlaps + jitter + jitter.T)[:, :, None]


def test_the_statistic_is_not_fooled():
    rng = np.random.default_rng(0)
    assert agreement(table(0.6, 0.55, 1.0, 0.002, rng), IN_A, SEEDS).verdict == "different"  # despite the same seeds
    tiny = agreement(table(0.6, 0.595, 0.6, 0.0001, rng), IN_A, SEEDS)
    assert (tiny.interval[0] > 0, tiny.verdict) == (True, "within noise")
    intervals = np.array([agreement(table(0.6, 0.5, 0.9, 0.03, rng), IN_A, SEEDS).interval for _ in range(300)])
    assert np.mean((intervals[:, 0] < 0.1) & (intervals[:, 1] > 0.1)) >= 0.95


def test_a_word_whose_meaning_is_swapped_changes_most():
    text = kingdom.text()
    swapped = text.replace("witch", "#").replace("cheese", "witch").replace("#", "cheese")
    a, b = (wordlab.train(each.splitlines(), seeds=3, sample=0, **QUICK) for each in (text, swapped))
    (pair,) = wordlab.compare(a + b).pairs
    assert {row["word"] for row in pair.changed(2)} == {"witch", "cheese"}
    witch = next(row for row in pair.changed(2) if row["word"] == "witch")
    assert "queen" in witch["a_only"]
    assert "bread" in witch["b_only"]
    assert not {"witch", "cheese"} & {row["word"] for row in pair.changed(most=False)}


def test_imported_vectors_are_compared_on_shared_words(narrow, wide):
    part = wordlab.Vectors(wide[0].vectors.words[:900], wide[0].vectors.matrix[:900, :30])
    (pair,) = wordlab.compare([*narrow[:3], wordlab.import_vectors(File("v", to_bytes(part, "glove")))]).pairs
    assert (pair.verdict, pair.to_dict()["shared_words"], pair.to_dict()["within_b"]) == ("different", 900, None)


def test_curves_share_a_chart_only_when_their_probes_match(narrow, wide):
    other = wordlab.train("news", window=2, dim=8, **QUICK)
    panels, why = charts.loss_panels(group(narrow[:3] + wide + other))
    assert [len({row["run"] for row in panel["data"]["values"]}) for panel in panels] == [2, 1]
    assert "another window" in why
    last, losses = panels[1]["data"]["values"][-1], [run.final_loss for run in wide]
    assert (last["lowest"], last["loss"], last["highest"]) == pytest.approx((min(losses), np.mean(losses), max(losses)))


def test_labels_do_not_overlap_and_the_first_always_shows():
    rng = np.random.default_rng(0)
    labels, pixels = (
        [rng.choice(["word", "孙悟空", "international"]) for _ in range(200)],
        rng.uniform(60, 240, (200, 2)),
    )
    places = word_maps.place_labels(labels, pixels, list(range(200)), (300, 300))
    boxes = []
    for label, (x, y), place in zip(labels, pixels, places, strict=True):
        if place:
            (dx, dy, align), width = word_maps.PLACES[place], columns(label) * 5.5
            boxes.append((x + dx + {"center": 0, "left": width / 2, "right": -width / 2}[align], y + dy, width))
    assert places[0]
    assert len(boxes) > 15
    assert all(abs(a[0] - b[0]) >= (a[2] + b[2]) / 2 or abs(a[1] - b[1]) >= 10 for a, b in combinations(boxes, 2))


def test_the_report_is_self_contained_and_keeps_words_as_text(tmp_path):
    odd = ["<script>alert(1)</script>", "<img/src=x>", "__init__", "a&b", "猫"]
    text = File("<i>name.txt", ("\n".join(" ".join(pair) for pair in combinations(odd, 2))).encode())
    runs = wordlab.train(text, tokens="whitespace", window=[1, 2], seeds=3, epochs=20)
    wordlab.compare(runs, html=tmp_path / "report.html")
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: tags.append(tag), texts.append
    parser.feed((tmp_path / "report.html").read_text("utf-8"))
    assert not {"script", "img", "link", "image"} & {name for name, _ in tags}
    assert not {"src", "href"} & {key for _, attributes in tags for key, _ in attributes}
    assert sum(name == "svg" for name, _ in tags) >= 6
    assert {*odd, "<i>name.txt", np.__version__} <= set(texts)
    assert any(each.startswith("wordlab train '<i>name.txt'") for each in texts)
