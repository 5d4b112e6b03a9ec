"""Three ways to give words vectors: one-hot, counts of contexts, and prediction.

Each is worked out on the same sentences and drawn as the same table, so that only the idea changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from corpora.encoded.corpus import Corpus
from corpora.language import tr
from corpora.wording import first_few
from wordlab.draw.figures import Figure
from wordlab.draw.markup import quiet, tag, tokens
from wordlab.draw.palette import BLUE, GREY, ORANGE
from wordlab.draw.word_scatter import trails
from wordlab.features.learn.lesson import WINDOW, Lesson
from wordlab.features.learn.lesson_sheet import MAP_HEIGHT, MAP_WIDTH, meter

MOMENTS = 0, 30, 100, 300, 1000  # steps of training that can be looked at
MOST_WIDE_CELLS = 16  # in a row; more are drawn narrow
MOST_NAMED = 3  # words that are equally near


@dataclass(frozen=True)
class Idea:
    finding: str
    explanation: str  # Markdown, so it never holds a user's word
    table: Markup
    beside: Markup | Figure
    conclusion: str  # which leads to the next idea


class Example:
    """A few sentences, with the counts of their contexts and the course of their training."""

    def __init__(self, corpus: Corpus) -> None:
        lesson = Lesson(corpus, "skipgram", "softmax")
        self.sentences = lesson.sentences
        counts = np.zeros((len(lesson.words), len(lesson.words)), int)  # [centre words, context words]
        for sentence, centre, context in map(lesson.position, range(len(lesson.centres))):
            for at in context:
                counts[lesson.words.index(sentence[centre]), lesson.words.index(sentence[at])] += 1

        order = similar_rows_together(counts, lesson.words.index(self.sentences[0][0]))
        self.words = [lesson.words[row] for row in order]
        self.counts = counts[order][:, order]
        self.trained = {}  # the input and output vectors, by the number of steps
        for steps in MOMENTS:
            while lesson.steps < steps:
                lesson.take_step()
            self.trained[steps] = lesson.inputs[order], lesson.outputs[order]


def cosines(vectors: np.ndarray, row: int) -> np.ndarray:
    """Of one row with every row. A row of zeros is like no other."""
    lengths = np.linalg.norm(vectors, axis=1)
    return vectors @ vectors[row] / np.maximum(lengths * lengths[row], 1e-12)


def similar_rows_together(vectors: np.ndarray, first: int) -> list[int]:
    """An order of the rows, in which each is followed by the most similar of those that are left."""
    order, left = [first], [row for row in range(len(vectors)) if row != first]
    while left:
        order.append(left.pop(cosines(vectors, order[-1])[left].argmax()))
    return order


def one_hot(example: Example, word: str) -> Idea:
    vectors = np.eye(len(example.words), dtype=int)
    return Idea(
        tr("One-hot vectors hold no meaning: the similarity of “{word}” to every other word is 0.", word=word),
        tr(
            "A model can only calculate with numbers, so each word needs a list of numbers: a **vector**. The "
            "simplest is a **one-hot** vector. It has one place for each word of the vocabulary, with a 1 in the "
            "word's own place and 0 everywhere else. We compare two vectors by their **cosine similarity**. It is 1 "
            "if they point the same way, 0 if they have nothing in common, and −1 if they point in opposite ways."
        ),
        vector_table(example.words, word, vectors, example.words, tr("One place for each word")),
        sentences_with(example, word, window=0),
        tr("We want similar words to have similar vectors. The sentences can tell us which words are similar."),
    )


def counts(example: Example, word: str) -> Idea:
    row = example.words.index(word)
    others, similarity = nearest(example.words, word, example.counts)
    finding = tr("No other word has any of the context words of “{word}”, so every similarity is 0.", word=word)
    table = vector_table(example.words, word, example.counts, example.words, tr("Times next to each context word"))
    if similarity > 0:
        finding = tr(
            "Counting contexts finds similar words: the row of “{word}” is most like that of {others} "
            "(similarity {similarity:.2f}).",
            word=word, others=named(others), similarity=similarity,
        )  # fmt: skip
        a, b = example.counts[row], example.counts[example.words.index(others[0])]
        table += quiet(
            tr(
                "Cosine of “{word}” and “{other}” = dot product ÷ (length × length) = {dot} ÷ ({a:.3f} × {b:.3f}) = "
                "{similarity:.2f}",
                word=word, other=others[0], dot=a @ b, a=np.linalg.norm(a), b=np.linalg.norm(b), similarity=similarity,
            )
        )  # fmt: skip
    return Idea(
        finding,
        tr(
            "Words with similar meanings are used next to the same words. The words around a word are its "
            "**context**. Here the **window** is 1, so the context is one word to the left and one to the right. "
            "Counting them gives a **co-occurrence matrix**, and each of its rows can serve as a word's vector. Two "
            "words can have similar rows even if they never occur together."
        ),
        table,
        sentences_with(example, word, WINDOW),
        tr("But these vectors are long and mostly 0. With a vocabulary of 50,000 words, each has 50,000 numbers."),
    )


def prediction(example: Example, word: str, steps: int) -> Idea:
    row, (inputs, outputs) = example.words.index(word), example.trained[steps]
    others, similarity = nearest(example.words, word, inputs)
    values = {"word": word, "others": named(others), "similarity": similarity}
    finding = tr(
        "Before training, the vectors are random: “{word}” is nearest to {others} ({similarity:.2f}).", **values
    )
    if steps:
        finding = tr(
            "After {steps:,} steps, with only 2 numbers for each word, “{word}” is nearest to {others} "
            "(similarity {similarity:.2f}).",
            steps=steps, **values,
        )  # fmt: skip
    weights = np.exp(outputs @ inputs[row])  # softmax, once they are divided by their sum
    shares: dict[str, np.ndarray] = {
        tr("Share of the context of “{word}”", word=word): example.counts[row] / max(1, example.counts[row].sum()),
        tr("Predicted from “{word}”", word=word): weights / weights.sum(),
    }
    return Idea(
        finding,
        tr(
            "**word2vec** keeps no table of counts. It gives each word a short vector of random numbers, and uses "
            "that vector to **predict** the word's context. Each step of training changes the vectors a little, so "
            "that the prediction comes closer to the text. Words with the same contexts must make the same "
            "predictions, so they end up with similar vectors. Drag the slider back to 0 to see how this began."
        ),
        vector_table(example.words, word, inputs, ["x", "y"], tr("Vector"), shares),
        trained_map(example.words, word, inputs),
        tr("Real models work the same way, with about 50 to 300 numbers for each word. Next, follow a single step."),
    )


def nearest(words: list[str], word: str, vectors: np.ndarray) -> tuple[list[str], float]:
    """The other words that are most similar, to the two decimals that are shown; and their similarity."""
    by_word = dict(zip(words, cosines(vectors, words.index(word)).round(2), strict=True))
    del by_word[word]
    best = max(by_word.values())
    return [other for other, similarity in by_word.items() if similarity == best], best


def named(words: list[str]) -> str:
    return first_few([f"“{word}”" for word in words], MOST_NAMED)


def vector_table(
    words: list[str], word: str, vectors: np.ndarray, places: Sequence[str], title: str,
    shares: dict[str, np.ndarray] | None = None,
) -> Markup:  # fmt: skip
    """A row for each word: its vector in shaded cells, any `shares` as bars, and its similarity to the chosen word."""
    bars = (shares or {}) | {tr("Similarity to “{word}”", word=word): cosines(vectors, words.index(word))}
    is_whole, largest = vectors.dtype.kind == "i", np.abs(vectors).max()

    def cell(value: float) -> Markup:
        shade = f"background:{BLUE if value > 0 else ORANGE}{round(150 * abs(value) / largest):02x}"
        return tag("td", "wl-cell" if value else "wl-cell wl-zero", value if is_whole else f"{value:z.2f}", style=shade)

    head = [tag("th", ""), tag("th", "wl-over", title, colspan=str(len(places)))]
    head += [tag("th", "wl-bars", each, rowspan="2") for each in bars]
    names = [tag("th", "wl-place" if is_whole else "wl-over", tag("span", "", place)) for place in places]
    rows = [tag("tr", "", *head), tag("tr", "", tag("th", ""), *names)]
    for row, each in enumerate(words):
        meters = [tag("td", "wl-bars", meter(values[row], decimals=2)) for values in bars.values()]
        css = "wl-chosen" if each == word else ""
        rows.append(tag("tr", css, tag("th", "", each), *map(cell, vectors[row]), *meters))
    return tag("div", "wl-vectors wl-many" if len(places) > MOST_WIDE_CELLS else "wl-vectors", tag("table", "", *rows))


def sentences_with(example: Example, word: str, window: int) -> Markup:
    """All the sentences, with the word and its context in colour."""
    lines = []
    for sentence in example.sentences:
        found = [at for at, each in enumerate(sentence) if each == word]
        styles = {at + offset: "context" for at in found for offset in range(-window, window + 1)}
        lines.append(tokens(sentence, styles | dict.fromkeys(found, "centre")))
    title = tr("The sentences. The context of “{word}” is blue.", word=word) if window else tr("The sentences")
    return tag("div", "", quiet(title), tag("div", "wl-sentences", *lines))


def trained_map(words: list[str], word: str, vectors: np.ndarray) -> Figure:
    drawn = trails(words, np.zeros_like(vectors), vectors, [word, *words], (GREY, GREY), MAP_HEIGHT, {word: ORANGE})
    rows = [{"word": each, "x": x, "y": y} for each, (x, y) in zip(words, vectors.tolist(), strict=True)]
    caption = tr("Each line is a vector, from (0, 0) to (x, y). Similar words point the same way.")
    return Figure("lesson-map", [drawn], lambda: rows, caption, width=MAP_WIDTH)
