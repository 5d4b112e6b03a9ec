"""The sentences of this package."""

from corpora.language import Template


class WordSenses:
    WRONG_SIZE = Template("The number of uses to look at must be from {fewest} to {most:,}, not {uses:,}.")
    NOT_USED = Template("“{word}” has a vector, but it does not occur in this text, so there are no uses to show.")
    TOO_FEW = Template("“{word}” has too few uses to look for senses. At least {fewest} are needed.")
    ONE_KIND = Template("“{word}” has one kind of use. No clearly different groups were found.")
    KINDS = Template("“{word}” has {count} kinds of use. They may be different senses, or only different topics.")
    ALL = Template("The text has one use of this word.", "All {count:,} uses in the text were looked at.")
    SAMPLE = Template("{shown:,} of the {total:,} uses were looked at, taken evenly from the whole text.")
    GROUP = Template("group {number}")


class Searches:
    EMPTY = Template("Type a word or a phrase to search for.")
    WRONG_TOP = Template("The number of passages to list must be at least 1, not {top}.")
    LEFT_OUT = Template("This method does not know these words, and searched without them: {words}.")
    NOTHING = Template("This method knows none of the words of “{text}”. Try other words.")
