"""The sentences of this package."""

from corpora.language import Template


class Asking:
    ONE_VALUE = Template("Give only one value for each option, because Shifts trains one model on both sides.")
    TWO_SOURCES = Template(
        "You gave two texts, so they are the two sides. Leave out --by and --side (by and sides in Python), or give "
        "only one text."
    )
    NO_SPLIT = Template("Shifts needs two sides to compare. Give a second text, or split {text} by {ways}.")
    TOO_LARGE = Template("There is not enough memory to find shifts in {tokens:,} tokens. Use less text.")
    UNFINISHED = Template("Training did not finish. The status of run {run} is “{status}”. {reason}")
    DELETED = Template("The text has been deleted. Choose it again.")
    NOT_LISTED = Template("“{word}” was not tested, because it is not in your list of words.")
    EMPTY_LIST = Template("The list of words is empty. Give at least one word, or leave the list out.")
    NOT_TESTED = Template(
        "“{word}” was not tested. Each side must use a word at least {uses} times, in at least {places} places. The "
        "sides use this word {first:,} and {second:,} times, not counting repeated passages."
    )


class Splitting:
    TOO_MANY = Template(
        "You gave {count} sides, but only two can be compared. To put several values on one side, separate them with "
        "commas."
    )
    NO_VALUE = Template("No side has a value. Give the values of one side, or of both sides.")
    HALVES = Template(
        "When a text is split into halves, you cannot choose the sides. To choose them, split by files or by a column."
    )
    ONE_VALUE = Template("The column “{column}” has fewer than two different values. Split the text in another way.")
    ONE_FILE = Template("There is no second file with text. Add another file, or split the text in another way.")
    OTHER_WAYS = Template("{text} can be split by {ways}, not by {by}.")
    UNKNOWN = Template("No text has the value {value!r}. Try one of these: {values}.")
    NO_TEXT = Template("There is no text in {values}. The whole range is {whole}.")
    OVERLAP = Template("The two sides overlap. Put each value on one side only.")
    ALL_ON_ONE = Template("One side has all the text. Leave some values for the other side.")
    NO_SUCH_UNIT = Template("{text} has no unit {unit!r}. The unit can be {ways}.")
    NO_SHARED_NAME = Template(
        "The file names of {text} have no shared word that puts them into groups. Use each file as the unit (--unit "
        "files)."
    )
    NOT_A_NUMBER = Template("{text!r} is not a number. Give a number, or a range such as {example}.")
    NOT_A_DATE = Template("{text!r} is not a date. Give a date, or a range such as {example}, before 1900 or 1950s.")


class Ways:
    FILES = Template("The files")
    FOLDERS = Template("The folders")
    FILE_DATES = Template("Dates in the file names")
    HALVES = Template("First and second half")


class SideNames:
    FIRST_HALF = Template("the first half")
    SECOND_HALF = Template("the second half")
    FIRST_TEXT = Template("{name} (first)")
    SECOND_TEXT = Template("{name} (second)")
    OF_COLUMN = Template("{column} {values}")
    SPAN = Template("{first} to {last}")
    WEEK = Template("week of {day}")
    QUARTER = Template("{year} Q{quarter}")
    EMPTY_CELL = Template("an empty cell")
    ROW = Template("entry {row:,} of the table")


class SideNotes:
    LARGEST_TWO = Template("The two values with the most text are compared. These are on neither side: {values}.")
    NEITHER = Template("These are on neither side: {values}.")
    NO_TEXT = Template("There is no text in {values}.")
    EXCEL = Template("The numbers in the column “{column}” were read as Excel dates.")
    NO_VALUE = Template("{tokens:,} tokens were left out because they have no value ({cells}).")
    NO_DATE = Template("{tokens:,} tokens were left out because they have no date ({cells}).")
    NO_NUMBER = Template("{tokens:,} tokens were left out because they have no number ({cells}).")
    COPIES = Template("Repeated passages were counted once ({first:,} and {second:,} tokens removed).")
    IN_ORDER = Template(
        "Neighbouring rows use similar words, so the test kept them together. If you add a column that names each "
        "row's author or document, the test will shuffle those instead."
    )
    ON_BOTH = Template(
        "{count} unit has text on both sides. A shuffle either keeps or swaps its two parts.",
        "{count:,} units have text on both sides. A shuffle either keeps or swaps the two parts of each.",
    )
    NO_UNIT = Template("Each row or file without a unit ({count:,} in all) counts as a unit of its own.")
    RARE = Template(
        "The results for these words are rough, because one side uses them fewer than {uses} times or in fewer than "
        "{places} places: {words}."
    )
    UNSCORED = Template(
        "These words could not be tested, because one side uses them in fewer than {places} places: {words}."
    )
    NOT_COUNTED = Template(
        "These were not counted, because they are too rare for the vocabulary or are not single words: {words}."
    )
    SAME_TEXT = Template("Every word has the same count on both sides, so you may have given the same text twice.")


class Shortage:
    NEEDED = Template(
        "Each side needs at least {tokens:,} tokens, not counting repeated passages and rare words. It also needs "
        "enough passages to be divided into {parts} parts."
    )
    SIDE = Template("{name} has {tokens:,} tokens in {count} part.", "{name} has {tokens:,} tokens in {count} parts.")
    NO_WORD = Template("No word could be tested. Each side must use a word in at least {places} separate places.")
    WORDS = Template(
        "The two sides have too few words in common ({count}). Each side must use a word at least {uses} times, in at "
        "least {places} places. Use more text, and the same language on both sides."
    )


class ShiftVerdicts:
    NOISE = Template(
        "“{first}” and “{second}” show no clear difference in how they use words. Random splits of the text can "
        "differ as much."
    )
    DIFFERENT = Template("“{first}” and “{second}” use words differently, by more than chance can explain.")
    LISTED_NOISE = Template(
        "“{first}” and “{second}” show no clear difference in how they use the listed words. Random splits of the "
        "text can differ as much."
    )
    LISTED_DIFFERENT = Template(
        "“{first}” and “{second}” use the listed words differently, by more than chance can explain."
    )
    ONLY_ONE = Template("One word was tested, and it shifted: {words}.")
    NOT_THE_ONE = Template("One word was tested, and it shows no clear shift.")
    NONE = Template("None of the {tested:,} tested words shows a clear shift on its own.")
    FEW = Template("{count} of the {tested:,} tested words shifted: {words}.")
    MANY = Template("{count:,} of the {tested:,} tested words shifted. The largest shifts are in {words}.")
    MOST = Template(
        "Most words differ ({differing:,} of the {tested:,} tested), and {count:,} of them shifted at least {times} "
        "times as much as the median word. The largest shifts are in {words}."
    )


class Scopes:
    PASSAGES = Template(
        "The test shuffled passages, so the result is about these texts only, not about their authors or their genre."
    )
    FILES = Template("The test treats each file as one unit.")
    FILE_NAMES = Template(
        "The test treats all files with “{example}” in their names as one unit, like the work of one author. The units "
        "are {examples}."
    )
    COLUMN = Template("The test treats all rows with the same “{column}” as one unit. The units are {examples}.")
    WHOLE = Template(
        "Whole units were shuffled ({first:,} against {second:,}), so the result is about the two groups in general, "
        "not only about these texts."
    )
    TOO_FEW = Template(
        "There are too few units to shuffle ({first:,} against {second:,}), so passages were shuffled instead. The "
        "result is about these texts only, not about the two groups in general."
    )


class Observations:
    UNITS = Template("The 95% intervals (jackknife) count each unit, such as “{example}”, as one observation.")
    FILES = Template(
        "The 95% intervals (jackknife) count each file as one observation, even if several files have the same author."
    )
    DOCUMENTS = Template(
        "The 95% intervals (jackknife) count each document as one observation, even if several documents have the "
        "same author."
    )
    STRETCHES = Template(
        "The 95% intervals (jackknife) count every {tokens:,} tokens as one observation, even if they have the same "
        "author."
    )
