"""What encoding a text, and using a stored one, says."""

from corpora.language import Template


class Corpora:
    NO_WORDS = Template(
        "{name} holds no words: 0 tokens were found. It is empty, or it has only punctuation and stop words."
    )
    ALL_RARE = Template(
        "No word in {name} reaches the minimum count of {least}. The text has {tokens:,} tokens, and its most frequent "
        "word has a count of {commonest:,}. Lower the minimum count or add more text."
    )
    TOO_MANY_WORDS = Template(
        "The text has more than the limit of {most:,} distinct words. Check that it is ordinary text, and not random "
        "codes or numbers."
    )
    ONE_WORD = Template(
        "{name} has {tokens:,} tokens, but only one distinct word reaches the minimum count of {least}. Lower the "
        "minimum count or add more text."
    )
    NO_CONTEXT = Template(
        "{alone:,} of the {tokens:,} tokens in {name} stand alone in their sentence, so there is no context to learn "
        "from. If it is ordinary text with one word on each line, set the option sentences to prose. If it is a table "
        "with one item in each row, choose the column to group the rows by (--group-by)."
    )
    NO_TEXT = Template("{name} was stored without its original text. Choose its files instead.")
    NO_COLUMN = Template("{name} has no column {column!r} besides its text. Its other columns are: {others}.")
    NO_COLUMNS = Template("{name} has no column {column!r}. It has only its text.")
