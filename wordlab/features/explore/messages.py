"""The sentences of this package."""

from corpora.language import Template


class Maps:
    WRONG_SIZE = Template("A map can have {fewest} to {most:,} words, but you asked for {words:,}.")
    NOTHING_TO_MAP = Template("Run {run} has fewer than two words with a vector, so there is nothing to map.")
    CLUSTERS = Template(
        "The map has {count} clear cluster of similar words: “{clearest}”.",
        "The map has {count} clear clusters of similar words, and the clearest is “{clearest}”.",
    )
    WEAK_CLUSTERS = Template(
        "The map has {count} cluster, but it may be chance: random text gives clusters that are about as clear.",
        "The map has {count} clusters, but they may be chance: random text gives clusters that are about as clear.",
    )
    NO_CLUSTERS = Template("These words form no clear cluster.")
    ALL_WORDS = Template("All {words:,} words are on the map.")
    COMMONEST_WORDS = Template("The map shows the {words:,} most common of {total:,} words.")
    FIRST_WORDS = Template("The map shows the first {words:,} of {total:,} words.")
    SAMPLED_WORDS = Template("The {total:,} words are in alphabetical order, so the map shows a sample of {words:,}.")
    TRUSTED_WORDS = Template(
        "The map shows the {words:,} words that occur at least {least} times. It leaves out {count} rarer word.",
        "The map shows the {words:,} words that occur at least {least} times. It leaves out {count:,} rarer words.",
    )
    ZEROS = Template(
        "It leaves out {count} word with a vector of zeros.", "It leaves out {count:,} words with a vector of zeros."
    )
    GREY = Template("Grey words are in no clear cluster.")
    KEPT = Template(
        "For {share:.0%} of the words, the nearest neighbour is also the nearest dot on the map.",
        "On average, {share:.0%} of a word's {count} nearest neighbours among these words are also its nearest dots.",
    )
    LONG_LIST = Template("You typed {words:,} words, but the map can mark at most {most}.")
    SUM_IN_LIST = Template("A list can have only single words. To see “{typed}”, type it alone.")


class Sets:
    TOO_MANY = Template("You gave {words:,} words, but a word set can have at most {most}.")
    TOO_FEW = Template("A word set needs at least two different words that have a vector in {run}.")
    WRONG_GROUPS = Template("The number of groups must be from 1 to {most}, not {groups}.")
    WRONG_CHART = Template("The chart must be {charts}, not {chart}.")
    ZEROS = Template("“{word}” is left out, because its vector is all zeros.")
    NOT_DRAWN = Template("“{word}” is left out, because it does not occur in the documents of this resample.")
    RARE = Template("These words are rare in the text, so their similarities may be chance: {words}.")
    RUN_ON_TEXT = Template("{run} on {text}")
    ONE_PAIR = Template("The cosine similarity of “{a}” and “{b}” is {similarity:z.2f}.")
    EXTREMES = Template(
        "Of these {words} words, “{a}” and “{b}” are the most alike (cosine similarity {most:z.2f}). "
        "“{c}” and “{d}” are the least alike ({least:z.2f})."
    )
    RANGE_IN_SEEDS = Template(
        "In {runs} seeds, the similarity of “{a}” and “{b}” ranges from {low:z.2f} to {high:z.2f}."
    )
    RANGE_IN_RESAMPLES = Template(
        "In {runs} resamples, the similarity of “{a}” and “{b}” ranges from {low:z.2f} to {high:z.2f}."
    )
    GROUPS = Template("The words fall into {groups} groups (silhouette score {silhouette:z.2f}, where 1 is the best).")
    WEAK_GROUPS = Template(
        "The words are divided into {groups} groups, but the groups are not well separated "
        "(silhouette score {silhouette:z.2f}, where 1 is the best)."
    )
    FEWER_GROUPS = Template(
        "You asked for {groups} groups, but there are only {words} words, so each word is a group of its own."
    )
