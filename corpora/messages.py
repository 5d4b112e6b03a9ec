"""What the top modules of this package say."""

from corpora.language import Template


class Files:
    MISSING = Template("There is no file or folder {path}.")
    FOLDER = Template("{path} is a folder. Give the name of one file.")
    INPUT = Template("The input")
    TOO_MANY = Template("{name} has more than the limit of {most:,} files. Join them into fewer files.")
    TOO_LARGE = Template("{name} is larger than the limit of {gigabytes} GB. Use a part of it.")
    EXPANDS = Template(
        "{name} expands past the limit of {megabytes} MB and {times} times its packed size. If you trust the file, "
        "unpack it yourself."
    )


class Sources:
    UNKNOWN = Template("{source} is not a file, a folder or a built-in corpus ({built_in}).")
    WRONG_TYPE = Template("A value of type {kind} is not a corpus. Give a path, a list of sentences or a DataFrame.")
    MIXED = Template("This list mixes files and sentences. Give only files, or only sentences.")
    BAD_FRAME = Template("The DataFrame cannot be read. Pass only its text column. pandas reported: {cause}")
    BAD_SENTENCE = Template("Sentence {number} must be a string or a list of strings, but it is {shown}.")
    SENTENCES = Template("The list of sentences")
    ORDER_ALONE = Template(
        "Rows can be put in order only within groups. Also choose a column to group the rows by (--group-by)."
    )


class Layouts:
    PUNCTUATED = Template("lines and punctuation")
    LINES = Template("lines only")
    WRAPPED = Template("punctuation (wrapped lines are joined)")
    SPLIT = Template("already split into words")


class Options:
    NO_CHOICE = Template("{name} is {value}. Choose one of these: {choices}.")
    NO_WHOLE_NUMBER = Template("{name} is {value}, but it must be a whole number from {low:,.10g} to {high:,.10g}.")
    NO_NUMBER = Template("{name} is {value}, but it must be a number from {low:,.10g} to {high:,.10g}.")
    NO_TRUTH_VALUE = Template("{name} is {value}, but it must be True or False.")
    NO_LIST = Template("{name} is {value}, but it must be a list of words.")


class Downloads:
    MEGABYTES = Template("{title} ({size:.0f} MB)")
    KILOBYTES = Template("{title} ({size:.0f} kB)")
    FAILED = Template("{what} could not be downloaded. Download {url} yourself and save it as {path}")
    DAMAGED = Template(
        "The download of {what} is damaged: it has the wrong checksum. Download {url} yourself and save it as {path}"
    )
