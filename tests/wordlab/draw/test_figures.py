"""Saved figures, and the frame of a report."""

import io
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import wordlab
from corpora.layout import columns
from wordlab.draw import charts
from wordlab.draw.figures import DARK, Figure, render, save_figure
from wordlab.groups.groups import group
from wordlab.groups.methods import methods_paragraph


def figure_of(*words, **options):
    mark = {"type": "text", "color": "currentColor", "fontSize": 30}
    panels = [charts.chart([{"word": word}], 60, mark=mark, encoding={"text": {"field": "word"}}) for word in words]
    return Figure("words", panels, list, **options)


def pixels(figure, *theme):
    return np.asarray(Image.open(io.BytesIO(figure.png(*theme))).convert("L"))


def test_a_figure_saves_by_its_suffix_with_its_panels_in_rows(tmp_path):
    figure = figure_of("孙悟空", "a<b", "bell\x07", across=2, width=416)
    save_figure(figure, tmp_path / "words.SVG")
    root = ElementTree.parse(tmp_path / "words.SVG").getroot()
    assert list(root.itertext()) == ["孙悟空", "a<b", "bell␇"]
    save_figure(figure_of("a", "b", "c", across=2, width=416), tmp_path / "words.png")
    assert Image.open(tmp_path / "words.png").size == (3 * (416 + 32), 3 * (2 * 60 + 48))
    with pytest.raises(wordlab.WordlabError, match=r"should end in \.svg or \.png"):
        save_figure(figure, tmp_path / "words.jpg")


def test_a_png_draws_chinese_in_the_ink_of_its_theme(need):
    need(shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"]), "there is no Chinese font")
    one, other = (pixels(figure_of(word, width=120)) for word in ("孙悟空", "猪八戒"))
    assert (one != other).any()  # without a font, each would be three empty boxes
    dark = pixels(figure_of("孙悟空", width=120), DARK)
    assert np.median(one) == 255 and one.min() < 60
    assert np.median(dark) < 60 and dark.max() > 200


def axis_width():
    """The room that is left for a label of 20 Chinese characters."""
    encoding = {"y": {"field": "word", "title": None, "axis": {"labelLimit": 0}}}
    svg = render(charts.chart([{"word": "孙悟空和八戒去西天了" * 2}], 60, mark="point", encoding=encoding), 400, DARK)
    assert "孙悟空和八戒" in svg
    return float(re.search(r"translate\(([\d.]+),", svg)[1])


WITHOUT_FONTS = """
import pathlib, sys, wordlab
from tests.wordlab.draw.test_figures import axis_width, figure_of, pixels, save_figure
print(axis_width())
for word in "café", "孙悟空":
    print(len(pixels(figure_of(word))))
    for suffix in "svg", "png":
        try:
            save_figure(figure_of(word), pathlib.Path(sys.argv[1], f"{word}.{suffix}"))
        except wordlab.WordlabError as error:
            print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the system's fonts be hidden")
def test_without_a_chinese_font_a_png_says_what_to_install(tmp_path):
    (config := tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>", "utf-8")
    bare = os.environ | {"FONTCONFIG_FILE": str(config), "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", WITHOUT_FONTS, tmp_path], env=bare, encoding="utf-8")
    room, plain_height, height_with_notice, refusal = said.splitlines()
    assert 20 * 11 <= float(room) < 20 * 11 + 30  # an SVG is laid out for the reader's font, of 11 pixels
    assert int(plain_height) == 3 * (60 + 32) < int(height_with_notice) - 3 * 50
    assert "“孙”" in refusal and "fonts-noto-cjk" in refusal
    assert {file.name for file in tmp_path.glob("*.??g")} == {"café.svg", "café.png", "孙悟空.svg"}


@pytest.mark.parametrize("width", range(20, 40, 3))
def test_wrapped_lines_fit_whatever_mix_of_letters_and_chinese_they_have(width):
    text = "NumPy and PyTorch and Gensim：损失曲线几乎重合，所以（下面的曲线）画得更粗。" + "x" * 50
    lines = charts.wrapped(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(columns, lines)) <= width
    assert not any(line[0] in "，。）" or line[-1] == "（" for line in lines)


def test_the_methods_paragraph_gives_the_text_counts_settings_seeds_and_versions():
    runs = wordlab.train("kingdom", backend="numba", lr=[0.025, 50], window=3, seeds=2, stop_words=["the"])
    corpus = runs[0].open_corpus()
    paragraph = methods_paragraph(group([*runs, wordlab.baseline("pets", "ppmi")]))
    for fact in (
        "“kingdom”", f"{corpus.tokens:,} tokens", f"has {len(corpus.words)} words", "stop words (the)", "Window = 3",
        "Skip-gram with negative sampling", "rate = 0.025", "Numba (seeds 1 and 2)", "seed 2 (diverged)", "“pets”",
        "The runs were: PPMI.", "Mikolov et al. 2013", "Levy and Goldberg 2014", np.__version__,
    ):  # fmt: skip
        assert fact in paragraph


@pytest.mark.parametrize(
    ("line", "options", "cutter"),
    [
        ("The cat sat down on a mat.", {}, "Unicode's word boundaries"),
        ("The cat sat down on a mat.", {"tokens": "whitespace"}, "own spaces"),
        ("我们今天在学校里学习中文。", {}, "jieba"),
        ("我们今天在学校里学习中文。", {"tokens": "characters"}, "Each character"),
        ("我们 今天 在 学校 里 学习 中文 。", {}, "own spaces"),
    ],
)
def test_the_methods_paragraph_names_what_cut_the_text(tmp_path, line, options, cutter):
    (tmp_path / "text.txt").write_text(f"{line}\n" * 30, "utf-8")
    paragraph = methods_paragraph(group([wordlab.baseline(tmp_path / "text.txt", "ppmi", dim=2, **options)]))
    assert cutter in paragraph and ("jieba" in paragraph) == (cutter == "jieba")


@pytest.mark.parametrize("width", range(360, 720, 40))
def test_the_top_row_of_a_legend_is_inside_the_picture(width):
    labels = [f"Numba, dim 32, window {number}" for number in range(9)]
    encoding = {"y": charts.number("y", "Score"), "color": charts.colour(dict.fromkeys(labels, "red"))}
    drawn = charts.chart([{"run": label, "y": 1} for label in labels], 400, mark="point", encoding=encoding)

    def tops(element, top):
        moved = re.match(r"translate\([^,]+,([^)]+)\)", element.get("transform", ""))
        top += float(moved[1]) if moved else 0
        return [top] if element.text in labels else [each for child in element for each in tops(child, top)]

    found = tops(ElementTree.fromstring(render(drawn, width, DARK)), 0)
    assert len(found) == 9
    assert min(found) > 10  # a label's baseline, under letters that high
