"""The sentences of this package."""

from corpora.language import Template


class Arithmetic:
    ENDS_WITH_SIGN = Template("“{text}” ends with a sign. Put a word after it, as in a - b + c.")
    BRACKETS = Template("The brackets in “{text}” must come in pairs, with words between them, as in a - (b - c).")
    TOO_LONG = Template("You typed {words:,} words, but word arithmetic is limited to {most}.")


class Intervals:
    AROUND = Template("{value} ({low} to {high})")


class Clusters:
    OTHERS = Template("other words")
