"""Learn's sheet, worked through as a student would: from the printed numbers alone."""

import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest

import wordlab
from wordlab.draw.palette import BLUE, GREY, ORANGE
from wordlab.features.learn import lesson_sheet
from wordlab.features.learn.lesson import Lesson, typed_text

every_model = pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
every_objective = pytest.mark.parametrize("objective", ["softmax", "negative", "hierarchical"])


@every_model
@every_objective
def test_the_lessons_curve_falls_from_the_start(builtin, architecture, objective):
    lesson = Lesson(builtin("pets"), architecture, objective)
    lesson.advance(100)
    lesson.advance(100)
    assert lesson.losses[200] < lesson.losses[100] < lesson.losses[0]
    passed = max(step for step in lesson.losses if step < 60)  # in the middle of the first click
    again = Lesson(builtin("pets"), architecture, objective)
    again.advance(passed)
    assert lesson.losses[passed] == again.mean_loss() != lesson.losses[0]


def test_a_second_click_waits_for_the_first(builtin):
    lesson, alone = (Lesson(builtin("pets"), "skipgram", "softmax") for _ in range(2))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lesson.advance, [100, 100]))
    alone.advance(200)
    assert np.array_equal(lesson.weights, alone.weights)


def test_the_map_colours_the_next_window():
    lesson = Lesson(wordlab.corpus(typed_text("we feed old cats")), "skipgram", "softmax")
    lesson.advance(1)
    colours = {row["word"]: row["colour"] for row in lesson_sheet.vector_map(lesson).panels[0]["data"]["values"]}
    assert colours == {"we": BLUE, "feed": ORANGE, "old": BLUE, "cats": GREY}


def numbers(text):
    return np.array(re.findall(r"-?\d+\.\d+", text), float)


def rows_of(stage):
    rows = list(ElementTree.fromstring(stage.numbers).iter("tr"))[1:]
    return [["|".join(cell.itertext()) for cell in row] for row in rows]


def near(value):
    return pytest.approx(value, abs=0.004)


@every_model
@every_objective
def test_every_number_follows_from_those_shown_and_is_what_the_step_does(architecture, objective):
    lesson = Lesson(wordlab.corpus(typed_text("I think I can.")), architecture, objective)
    for _ in range(8):
        sheet = {stage.title: stage for stage in lesson_sheet.forward(lesson) + lesson_sheet.backward(lesson)}
        h, *looked_up = numbers(sheet["Look up the input"].numbers).reshape(-1, 2)
        assert h == near(np.mean(looked_up, axis=0))

        rows = rows_of(sheet["Predict"])
        names = np.array([row[0].split("|")[0] for row in rows])
        u = np.array([numbers(row[1]) for row in rows])
        s, p, t, e = np.array([row[2:] for row in rows], float).T
        assert s == near(u @ h)
        if objective == "softmax":
            assert p == near(np.exp(s) / np.exp(s).sum())
            times = int(re.search(r"e = (\d?) ?p - t", " ".join(sheet["Predict"].lines))[1] or 1)
            loss, errors = -t @ np.log(p), times * p - t
        else:
            assert p == near(1 / (1 + np.exp(-s)))
            loss, errors = -np.log(np.where(t, p, 1 - p)).sum(), p - t
        assert e == near(errors)
        assert numbers(sheet["Loss"].numbers) == pytest.approx([loss], abs=0.01)
        g = numbers(sheet["Gradient"].numbers)
        assert g == near(e @ u / len(looked_up))

        expected = lesson.weights.copy()
        for word, old, k, new in rows_of(sheet["Update the input vectors"]):
            assert int(k) == sheet["Look up the input"].numbers.count(f"v({word})")
            assert numbers(new) == near(numbers(old) - 0.1 * int(k) * g)
            expected[lesson.words.index(word)] = numbers(new)
        for name, old, total, new in rows_of(sheet["Update the output vectors"]):
            assert float(total) == near(e[names == name].sum())
            assert numbers(new) == near(numbers(old) - 0.1 * float(total) * h)
            row = int(name.split()[1]) - 1 if objective == "hierarchical" else lesson.words.index(name)
            expected[len(lesson.words) + row] = numbers(new)
        lesson.advance(1)
        assert lesson.weights == pytest.approx(expected, abs=0.0006)


def test_the_draws_and_the_turns_are_explained():
    corpus = wordlab.corpus(typed_text("I think I can."))
    first_draw = Lesson(corpus, "skipgram", "negative").upcoming().scored[1]  # against "think"
    reasons = {"i": "count 2, chance 63%", "can": "count 1, chance 37%"}  # 2^0.75 to 1
    assert first_draw.reason == f"negative sample ({reasons[first_draw.name]})"

    step = Lesson(corpus, "skipgram", "hierarchical").upcoming()
    assert [each.truth for each in step.scored] == [int("think" in fork.after_one) for fork in step.forks]
    assert sorted(step.forks[0].after_one + step.forks[0].after_zero) == ["can", "i", "think"]


def test_pasted_lines_are_sentences_even_when_they_look_wrapped():
    corpus = wordlab.corpus(typed_text("the cat sat. the dog ran far\n" * 6))
    assert [corpus.sentence(1), corpus.sentence(2)] == [["the", "dog", "ran", "far"], ["the", "cat", "sat"]]
