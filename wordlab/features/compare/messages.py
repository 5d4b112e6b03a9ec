"""The sentences of this package."""

from corpora.language import Template


class Differences:
    SHARE = Template("{both} share {overlap:.0%} of their nearest neighbours.")
    WENT_ON = Template("{child} started from {parent}, and keeps {overlap:.0%} of its nearest neighbours.")

    OF_SEEDS = Template("Two runs that differ only by seed share {overlap:.0%}.")
    OF_RESAMPLES = Template("Two resamples with the same settings share {overlap:.0%}.")
    OF_EITHER_SIDE = Template("Two runs from the same group share {overlap:.0%}.")
    OF_ONE_SIDE = Template("Two runs of {label} share {overlap:.0%}.")

    REAL = Template("So the difference is real.")
    NOISE = Template("So the difference is no more than noise.")
    SMALL = Template("The gap is too small to count, because it is under {points:.2g} percentage points.")
    NEAR_CHANCE = Template(
        "The gap is more than noise, but it means little, because even repeated runs barely agree. "
        "Random vectors would share {chance:.1%}. Train longer or on more text."
    )
    UNSURE = Template("The gap could be noise. More runs could settle it.")
    UNSTEADY = Template("Even repeated runs barely agree, so little was learned. Train longer or on more text.")
    EXACT = Template("Neither method is random, so another seed would give the same result.")
    NO_NOISE = Template("Neither can be repeated with other seeds, so the noise cannot be measured.")
    NEW_TEXT = Template("Only the words of the new text could move.")
    TWO_TEXTS = Template(
        "Seeds cannot show whether a difference between two texts is real. "
        "Even two random halves of one text differ far more than two seeds do."
    )
    SAME_START = Template("Both runs started from the same weights, which makes them look more alike.")
    FEW_SEEDS = Template("Train {runs} seeds of each to see whether a difference is real.")
    FEW_SEEDS_OF = Template("Train {runs} seeds of {labels} to see whether a difference is real.")
    FEW_RESAMPLES = Template("Train {runs} resamples of each to see whether a difference is real.")

    HOLDS = Template("This still holds after correcting for the {pairs} pairs that were tested.")
    MAY_BE_LUCK = Template("But {pairs} pairs were tested, so this one result could be luck. Train more runs.")


class Listing:
    RARE = Template("Too rare to trust: {words}. The neighbours of a rare word may be due to chance.")
    NO_COUNTS = Template("Imported vectors have no word counts, so it is not known which words occur {least:,} times.")
    MISSING = Template("These words are not in the vocabulary, so they cannot be listed: {words}.")


class Comparing:
    FEW_WORDS = Template(
        "{a} and {b} share {count} word, too few to compare their neighbours.",
        "{a} and {b} share {count} words, too few to compare their neighbours.",
    )
    ALONE = Template("Only {label} has vectors, so there is nothing to compare it with.")
    FEW_RUNS = Template("A comparison needs at least two finished runs.")
    MANY_RUNS = Template("You chose {runs} runs, but a comparison is limited to {most}. Choose fewer runs.")
    MANY_VOCABULARIES = Template("These runs have {number} vocabularies, but the limit is {most}. Choose fewer runs.")
    TITLE = Template("Comparison")
    VERDICT = Template("Verdict")


class SharedMaps:
    VARIANCE = Template("Shows {share:.0%} of the variance.")
    NEIGHBOURS = Template("{share:.0%} of true neighbours stay close.")
    NO_TSNE = Template("There are too few different vectors for t-SNE, so this map uses PCA.")
    MANY_WORDS = Template("You typed {words:,} words, but a map is limited to {most:,}. Remove some.")
    NO_WORDS = Template("These runs have no words in common, so there is nothing to map.")
    NONE_RECORDED = Template("None of these words was recorded during training. Move the slider to the end.")
    LACK_THE_WORD = Template("These runs have no map, because they lack the word: {labels}.")
    STRANGERS = Template("These runs have no map, because they share too few words with the others: {labels}.")
    UNSHARED = Template("These words are not shown, because some runs lack them: {words}.")
    COMPOSED = Template("These words are built from subwords, so only maps of input vectors show them: {words}.")
    UNRECORDED = Template("These words were not recorded during training, so only the final maps show them: {words}.")
