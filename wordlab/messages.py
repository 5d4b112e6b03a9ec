"""What is said when a word is looked up."""

from corpora.language import Template


class Lookups:
    SIZE = Template("Vectors of {words:,} words, {dim} dimensions")
    WORD = Template("Word")
    FIRST_SHOWN = Template("The first {words} words and {dim} dimensions are shown.")
    COMPOSES = Template("Other words get a vector from their subwords.")
    MINUS = Template("To subtract a word, put a space on each side of the minus sign.")
    COMPOSED = Template(
        "{words} is not in the vocabulary: its vector is composed from its subwords.",
        "{words} are not in the vocabulary: their vectors are composed from their subwords.",
    )
    NO_NGRAMS = Template("None of its subwords was trained, so they cannot give it a vector.")
    CLOSE = Template("Close matches: {words}.")
    SPLIT = Template(
        "“{word}” was split into {parts}. Type one of those, or add the word to the user dictionary and train again."
    )
    UNKNOWN = Template("“{word}” is not in the vocabulary.")
    ZEROS = Template("The vector for “{query}” is all zeros, so it has no nearest neighbours.")
    STOP_WORD = Template("“{word}” was left out as a stop word.")
    RARE = Template("“{word}” is too rare to have a vector: its count is {count:,} and the minimum count is {least:,}.")
    ABSENT = Template("“{word}” does not occur in the corpus.")
