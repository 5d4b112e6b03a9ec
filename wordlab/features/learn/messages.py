"""The sentences of this package."""

from corpora.language import Template


class Lessons:
    # Six pairs of words. The two words of a pair are used alike, and never occur together.
    SENTENCES = Template(
        "mia feeds cats\nleo feeds dogs\nleo feeds cats\nmia hugs dogs\nleo hugs cats\ncats sleep\ndogs sleep\n"
        "cats play\ndogs play\nmia buys tea\nleo buys milk\nmia drinks milk\nleo drinks tea"
    )
    TYPED_TEXT = Template("The text that you typed")
    ONE_WORD = Template("Your sentences use only one word. Write at least two different words.")
    NO_CONTEXT = Template("Each of your sentences has only one word, so no word has a context. Write longer sentences.")
    TOO_MANY_WORDS = Template(
        "Your sentences have {words:,} different words, but the lesson can show only {most}. Remove some sentences."
    )
    NODE = Template("node {number}")
    ON_THE_WAY = Template("on the path to “{target}”")
    REAL = Template("the real word")
    DRAWN = Template("negative sample (count {count}, chance {chance:.0%})")


class Recipes:
    PRETRAINED = Template(
        "Run {run} comes from a pretrained transformer, so there is no training to repeat. Choose the Wordlab script."
    )
    NO_LIBRARY = Template("There is no script for the library {library}. Choose from {libraries}.")
    IMPORTED = Template(
        "Run {run} was imported, so there is no training for {library} to repeat. Choose the Wordlab script, or export "
        "the vectors."
    )
    STARTED = Template(
        "Run {run} started from other vectors, which a {library} script cannot load. Choose the Wordlab script."
    )
    NO_SOFTMAX = Template("Run {run} used full softmax, which gensim does not have. Choose the PyTorch script.")
    NO_PPMI = Template("Run {run} used PPMI, which gensim does not have. Choose the PyTorch script.")
    NO_LDA = Template("Run {run} used LDA, which PyTorch does not have. Choose the gensim script.")
    START_DELETED = Template(
        "Run {run} started from run {start}, which has been deleted, so no script can repeat it. Export its vectors "
        "instead."
    )
