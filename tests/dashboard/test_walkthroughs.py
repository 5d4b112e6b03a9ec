"""The walk-throughs can be followed in each language, and name the labels that are really on the pages."""

import random
import re
import zipfile

import pytest

from corpora.builtin import chinese_gazette, gazette
from tests.corpora.words.test_learning import story
from tests.walkthroughs import DOCS, PICTURES, SCRIPTS, follow

DEEDS = "opened the door", "read the letter", "took a cab to town", "said nothing at all", "sat down by the fire"


def english_files(folder, script):
    """A novel, and a zip of dated speeches in which the script's word changes its meaning."""
    people, rng = [*script.people.title().split(", "), "Sherlock Holmes"], random.Random(0)
    (novel := folder / "novel.txt").write_text(" ".join(f"{name} {deed}." for name in people for deed in DEEDS))
    with zipfile.ZipFile(speeches := folder / "speeches.zip", "w") as archive:
        for year in [*range(1880, 1886), *range(2010, 2016)]:
            subjects = rng.choices(["animals", "machines"], k=150)
            stories = [" ".join(gazette.sentence(subject, year, rng) for _ in range(4)) for subject in subjects]
            archive.writestr(f"{year}.txt", "\n".join(stories).replace("mouse", script.word))
    return novel, speeches


def chinese_files(folder, script):
    """A novel, and a table of labelled texts in which the script's word has two meanings."""
    (novel := folder / "小说.txt").write_text(story(*script.people.split("，"), "孔明", "诸葛亮"), "utf-8")
    rows, rng = [f"{script.column}\treview"], random.Random(0)
    for label, year in enumerate([1960, 2019]):
        for subject in rng.choices(["food", "fame"], k=600):
            rows.append(f"{label}\t{''.join(chinese_gazette.sentence(subject, year, rng) for _ in range(4))}")
    (reviews := folder / "评论.tsv").write_text("\n".join(rows).replace("粉丝", script.word), "utf-8")
    return novel, reviews


def page_in(language):
    return (DOCS / SCRIPTS[language].page).read_text("utf-8")


@pytest.mark.parametrize(("language", "stand_ins"), [("en", english_files), ("zh", chinese_files)])
def test_the_steps_need_exactly_the_labels_that_are_in_bold(language, stand_ins, chromium, server, tmp_path):
    needed = follow(chromium, server[0], language, *stand_ins(tmp_path, SCRIPTS[language]))
    sections = page_in(language).split("\n## ")[1:]
    assert [set(re.findall(r"\*\*(.+?)\*\*", section)) for section in sections] == needed


@pytest.mark.parametrize("language", SCRIPTS)
def test_the_steps_type_what_the_reader_is_told_to(language):
    script = SCRIPTS[language]
    typed = [script.sum, script.person, script.people, script.aliases, script.column, *script.sides, script.word]
    assert [text for text in typed if text and f"`{text}`" not in page_in(language)] == []


def test_every_picture_is_shown():
    shown = re.findall(r"\(pictures/(.+?)\)", "".join(map(page_in, SCRIPTS)))
    assert sorted(shown) == sorted(picture.name for picture in PICTURES.iterdir())
