"""Lists and paragraphs, put together in the way of the reader's language."""

from collections.abc import Iterable, Sequence

from corpora.language import Message, Template, tr

ALONE = Template("{text}")


def joined(texts: Sequence[str], join: Template) -> Message:
    """`join` puts two together. They are joined by halves, so that a long list is not nested deeply."""
    if len(texts) < 2:
        return ALONE(text=texts[0]) if texts else Message()
    half = len(texts) // 2
    first, second = (part[0] if len(part) == 1 else joined(part, join) for part in (texts[:half], texts[half:]))
    return join(first=first, second=second)


def paragraph(*sentences: str | None) -> Message:
    """Whole sentences, one after another. Empty ones are left out."""
    return joined([sentence for sentence in sentences if sentence], Template("{first} {second}"))


def with_commas(items: Iterable[str]) -> Message:
    """a, b, c."""
    return joined(list(items), Template("{first}, {second}"))


def listed(items: Sequence[str]) -> Message:
    """a, b and c."""
    if len(items) < 2:
        return with_commas(items)
    return tr("{others} and {last}", others=with_commas(items[:-1]), last=items[-1])


def one_of(items: Sequence[str]) -> Message:
    """a, b or c."""
    if len(items) < 2:
        return with_commas(items)
    return tr("{others} or {last}", others=with_commas(items[:-1]), last=items[-1])


def first_few(items: Sequence[str], most: int) -> Message:
    """a, b and 7 more."""
    if len(items) <= most:
        return with_commas(items)
    return tr("{first} and {more:,} more", first=with_commas(items[:most]), more=len(items) - most)


def quoted(label: str) -> str:
    """For a sentence, in which a label's own commas would be misread."""
    return f"“{label}”" if "," in label or "，" in label else label


def listed_labels(labels: Sequence[str]) -> Message:
    """As `listed`, but in quotes if the labels have commas of their own."""
    if len(labels) < 2:
        return listed(labels)
    if any(quoted(label) != label for label in labels):
        return listed([f"“{label}”" for label in labels])
    return tr("{names} and {last}", names=with_commas(labels[:-1]), last=labels[-1])  # Chinese spaces Latin names
