"""Labels, maps' labels and the report."""

import subprocess
import sys
from html.parser import HTMLParser
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

import wordlab
from corpora.files import File
from wordlab.draw import markup, overview
from wordlab.draw.palette import PALETTE
from wordlab.draw.word_scatter import place_labels
from wordlab.features.compare.comparison import split
from wordlab.formats.write_vectors import to_bytes
from wordlab.groups.groups import COLOURS, group
from wordlab.groups.neighbour_lists import neighbour_lists

CATS, DOGS = "the cats chase the mice", "the dogs bury a big bone"


def labels(*texts_and_options):
    runs = [
        wordlab.train(File.of_text(name, text), epochs=1, **options)[0] for name, text, options in texts_and_options
    ]
    return [each.label for each in group(runs)]


def test_labels_show_what_differs():
    assert labels(("a.txt", CATS, {"window": 1}), ("b.txt", DOGS, {"window": 10})) == [
        "NumPy, a.txt, window 1",
        "NumPy, b.txt, window 10",
    ]
    assert labels(("pasted", CATS, {}), ("pasted", DOGS, {})) == [
        "NumPy, pasted (5 tokens)",
        "NumPy, pasted (6 tokens)",
    ]
    as_long = labels(("pasted", CATS, {}), ("pasted", CATS.replace("mice", "rats"), {}))
    assert all(label.startswith("NumPy, pasted (") for label in as_long)
    stop_lists = [], ["a", "the", "big"], ["a", "the", "bone"]
    assert labels(*(("a.txt", DOGS, {"stop_words": words}) for words in stop_lists)) == [
        "NumPy, no stop words",
        "NumPy, stop words (big, a and 1 more)",
        "NumPy, stop words (bone, a and 1 more)",
    ]


def test_a_rate_is_in_the_labels_only_if_someone_chose_it():
    usual = wordlab.train("pets", architecture=["skipgram", "cbow"], epochs=1)
    assert [each.label for each in group(usual)] == ["NumPy, Skip-gram", "NumPy, CBOW"]
    assert "default learning rate (0.025 or 0.05)" in overview.subject(usual)
    assert wordlab.compare(usual).pairs[0].sentence.startswith("“NumPy, Skip-gram” and “NumPy, CBOW” share")
    chosen = [usual[0], *wordlab.train("pets", architecture="cbow", lr=0.1, epochs=1)]
    assert [each.label for each in group(chosen)] == ["NumPy, Skip-gram, lr 0.025", "NumPy, CBOW, lr 0.1"]


def test_a_switch_is_labelled_in_words():
    assert labels(("a.txt", CATS, {}), ("a.txt", CATS, {"keep_case": True})) == [
        "NumPy, lower case",
        "NumPy, case kept",
    ]


def test_a_stranger_does_not_lengthen_the_labels_of_a_sweep():
    sweep = [("a.txt", CATS, {"window": window}) for window in (1, 2)]
    assert labels(*sweep, ("b.txt", DOGS, {"window": 1, "dim": 3})) == [
        "NumPy, a.txt, window 1",
        "NumPy, a.txt, window 2",
        "NumPy, b.txt, window 1, dim 3",
    ]


def test_labels_across_kinds_and_for_the_halves_of_one_group():
    runs = wordlab.train("pets", window=1, epochs=1, seeds=3)
    assert [each.label for each in split(runs)] == ["NumPy, seed 1", "NumPy, seeds 2 and 3"]
    counted = [wordlab.baseline("pets", "ppmi", window=2), wordlab.baseline("pets", "lsa")]
    assert [each.label for each in group(runs + counted)] == ["NumPy, window 1", "PPMI, window 2", "LSA"]
    assert len(set(PALETTE)) == COLOURS


@pytest.mark.parametrize(("number", "text"), [(0, "0"), (999, "999"), (999.6, "1K"), (12_345, "12.3K"), (4e6, "4M")])
def test_compact_numbers(number, text):
    assert markup.compact(number) == text


@pytest.mark.parametrize("width", [210, 300, 555, 1400])
def test_labels_keep_apart_and_inside_at_any_width_and_the_first_always_shows(width):
    rng = np.random.default_rng(0)
    pixels = {"word": 24, "孙悟空": 33, "international": 60}  # in Arial, at 11 px
    labels, shares = rng.choice(list(pixels), 200).tolist(), rng.uniform(0.05, 0.95, (200, 2))
    placed, widths = place_labels(labels, shares, 300, insistent=1, large=1)
    boxes = [
        (x, y, pixels[label])
        for label, (x, y), since in zip(labels, shares * (width, 300) + placed.offsets, widths, strict=True)
        if since <= width
    ]
    assert widths[0] <= width
    assert len(boxes) > width / 50
    assert all(size / 2 <= x <= width - size / 2 and 5 <= y <= 295 for x, y, size in boxes)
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
    assert {*odd[1:], "<i>name.txt", np.__version__} <= set(texts)
    assert any(each.startswith(f"The words nearest to “{odd[0]}”") for each in texts)
    assert any(each.startswith("wordlab train '<i>name.txt'") for each in texts)
    assert texts.count(np.__version__) == 1  # what both sides have in common
    assert texts[texts.index("window") :][:3] == ["window", "1", "2"]
    assert not {"torch", "How it updates"} & set(texts)  # only NumPy was used
    assert "words/s" in texts
    assert "final loss" not in texts  # on the cards, where window 1 would seem to win


def test_no_character_makes_markup_that_xml_refuses():
    everything = "".join(map(chr, range(0x10100)))
    assert "".join(ElementTree.fromstring(markup.quiet(everything)).itertext()).endswith(everything[-256:])
    assert markup.printable("a\x01\t猫😀") == "a␁\t猫😀"


def test_characters_that_xml_forbids_do_not_abort_a_report(tmp_path):
    words = ["bell\x07", "esc\x1b", "not\uffff", "plain", "words", "here"]
    runs = wordlab.train(File.of_text("odd\x02.txt", CATS + " plain words here"), epochs=1, window=[1, 2])
    for seed in 0, 1:
        vectors = wordlab.Vectors(words, np.random.default_rng(seed).random((6, 3), np.float32))
        runs.append(wordlab.import_vectors(File(f"name\x01{seed}.npz", to_bytes(vectors, "npz"))))
    script = "import sys, wordlab; wordlab.compare(sys.argv[2:], html=sys.argv[1])"
    subprocess.run([sys.executable, "-c", script, tmp_path / "report.html", *(run.id for run in runs)], check=True)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert all(f">{text}</text>" in report for text in ("bell␇", "name␁0.npz, dim 3"))


def test_a_word_that_no_direction_reaches_is_said_to_have_no_neighbours():
    run = wordlab.baseline(File.of_text("t", f"{CATS}\n{CATS}\n{DOGS}\nlone words"), "lsa", dim=1)
    (found,) = neighbour_lists(group([run]), "lone")
    assert "all zeros" in found.problem


@pytest.mark.parametrize("seed", range(5))
def test_a_bold_label_steps_out_of_a_crowd_and_no_label_covers_a_dot(seed):
    shares = np.vstack([(0.5, 0.5), np.random.default_rng(seed).normal(0.5, 0.04, (11, 2))])
    placed, widths = place_labels(["woman"] * 9, shares, 300, insistent=1, large=1)
    assert widths[0] <= 300
    dots, radii = shares * 300, np.array([5.2] + [3] * 11)
    for middle, since in zip(dots[:9] + placed.offsets, widths, strict=True):
        if since <= 300:
            across, down = np.abs(dots - middle).T
            assert np.all((across >= 17 + radii) | (down >= 5.5 + radii))  # half of the word, in Arial at 11 px
