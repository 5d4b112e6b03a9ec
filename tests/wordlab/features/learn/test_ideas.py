"""One-hot words, counts and prediction: what each says is what its table shows."""

from contextvars import copy_context
from xml.etree import ElementTree

import numpy as np
import pytest

import wordlab
from corpora.catalogues import LANGUAGES
from corpora.language import LANGUAGE
from wordlab.features.learn import ideas
from wordlab.features.learn.lesson import Lesson, typed_text
from wordlab.features.learn.messages import Lessons


def example_of(text):
    return ideas.Example(wordlab.corpus(typed_text(text), min_count=1))


def shown(idea):
    """By word, the numbers of its row."""
    rows = list(ElementTree.fromstring(f"<p>{idea.table}</p>").iter("tr"))[2:]
    return {row[0].text: [float("".join(cell.itertext())) for cell in row[1:]] for row in rows}


def test_one_hot_words_are_all_equally_unlike():
    assert shown(ideas.one_hot(example_of("a b c"), "b")) == {"a": [1, 0, 0, 0], "c": [0, 1, 0, 0], "b": [0, 0, 1, 1]}


def test_contexts_are_counted_within_a_sentence():
    example = example_of("we feed cats\nwe feed dogs\ndogs bark")
    idea = ideas.counts(example, "cats")
    rows = shown(idea)
    counted = {
        word: {other: n for other, n in zip(example.words, row, strict=False) if n} for word, row in rows.items()
    }
    assert (counted["dogs"], counted["feed"]) == ({"feed": 1, "bark": 1}, {"we": 2, "cats": 1, "dogs": 1})
    assert {word: row[-1] for word, row in rows.items()} == {"we": 1, "cats": 1, "dogs": 0.71, "feed": 0, "bark": 0}
    assert "that of “we” (similarity 1.00)" in idea.finding
    assert "= 2 ÷ (1.000 × 2.000) = 1.00" in idea.table


def test_a_word_without_context_is_like_no_other():
    example = example_of("we run\nalone")
    assert "No other word" in ideas.counts(example, "alone").finding
    assert all(row[2] == 0 for row in shown(ideas.prediction(example, "alone", 30)).values())


@pytest.mark.parametrize("language", LANGUAGES)
def test_counts_and_training_find_the_same_pairs_in_the_example(language):
    (context := copy_context()).run(LANGUAGE.set, language)
    example = example_of(context.run(Lessons.SENTENCES))
    for word in example.words:
        (partner,), _ = ideas.nearest(example.words, word, example.counts)
        assert not any({word, partner} <= set(sentence) for sentence in example.sentences)
        assert f"nearest to “{partner}” (" in ideas.prediction(example, word, ideas.MOMENTS[-1]).finding


def test_the_prediction_comes_closer_to_the_text():
    example = example_of(Lessons.SENTENCES())
    gaps = []
    for steps in 0, ideas.MOMENTS[-1]:
        _, _, share, predicted, _ = np.array(list(shown(ideas.prediction(example, "cats", steps)).values())).T
        gaps.append(np.abs(share - predicted).sum())
    assert gaps[1] < gaps[0] / 2


def test_the_steps_of_the_next_part_lead_to_the_same_vectors():
    corpus = wordlab.corpus(typed_text(Lessons.SENTENCES()), min_count=1)
    example, lesson = ideas.Example(corpus), Lesson(corpus, "skipgram", "softmax")
    lesson.advance(100)
    assert np.array_equal(example.trained[100][0], lesson.inputs[[*map(lesson.words.index, example.words)]])
