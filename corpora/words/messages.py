"""What the cutting of words, and the user's lists of them, say."""

from corpora.language import Template


class WordLists:
    NO_STOP_LIST = Template(
        "There is no stop list for {language}. There are lists for {built_in}. You can also give your own words."
    )
    EMPTY = Template("{name} holds no words. Write one word on each line.")
    WRONG_TYPE = Template("{option} is {value}, but it must be a list of words or the name of a file.")
    BAD_ALIASES = Template(
        "The aliases “{group}” should be a name followed by its other names, as in 诸葛亮=孔明=卧龙."
    )


class Analysers:
    MISSING = Template(
        "This text was cut into words by {package}, which is not installed. In Wordlab's folder, run: "
        'pip install ".[{extra}]"'
    )


class Cutting:
    """What was changed while the text was cut into words."""

    RESPELLED = Template("Words given their ordinary spelling")
    SPACES = Template("Missing spaces added")
    ADDRESSES = Template("Web and e-mail addresses dropped")
    ELISIONS = Template("Elisions split at the apostrophe, as in l'eau")
    STOP_WORDS = Template("Stop words left out")
    ALIASES = Template("Aliases merged")
    PHRASES = Template("Phrases joined")
