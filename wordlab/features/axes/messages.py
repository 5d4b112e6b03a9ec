"""The sentences of this package."""

from corpora.language import Template


class Axes:
    NO_POLE = Template("An axis needs at least one word at each of its two poles. Try two opposites.")
    SAME_POLES = Template("The axis {axis} has no direction, because its poles are the same.")
    ALL_ZEROS = Template("The vector for “{word}” is all zeros, so it has no position on an axis.")
    NO_WORDS = Template("There are no words to place on the axis.")
    TOO_MANY = Template("There are {words:,} words, but the chart can show at most {most}.")
    MISSING = Template("These words have no vector, so they are left out: {words}.")
    PHRASE = Template("“{phrase}” is read as one phrase. If you meant separate words, put commas between them.")
    LEANING = Template("These words lean towards “{pole}” more than chance would explain: {words}.")
    NO_LEANING = Template(
        "No word here leans towards a pole more than chance would explain. "
        "Random words as the poles can give positions that are as extreme."
    )
    NOT_ONE_GROUP = Template("Give one run, or runs that differ only by their seeds.")


class Following:
    ONE_PERIOD = Template("{text} has only one value of {by}, so there are no periods or groups to compare.")
    NO_VALUE = Template("Passages without a value of {by} are left out ({tokens:,} tokens).")
    SMALL_GROUPS = Template("Only the {most} largest groups are compared. These are left out: {groups}.")
    NO_USES = Template("Only single words that occur in the text can be compared. These are left out: {words}.")


class Association:
    TOO_FEW = Template(
        "Set {name} has too few words with a vector ({words}). X and Y need at least 2 each, and A and B at least 1."
    )
    TOO_MANY = Template("Set {name} has {words:,} words, but a set can have at most {most}.")
    IN_TWO_SETS = Template("“{word}” is in more than one set. Put each word in one set only.")
    ALL_ALIKE = Template("All the words of X and Y have the same association, so there is no effect size.")
    SETS_OR_WORDS = Template("Give the four sets x, y, a and b, or choose ready-made English sets by name: {names}.")
