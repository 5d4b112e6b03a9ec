"""The sentences of this package."""

from corpora.language import Template


class Scoring:
    TITLE = Template("Scores")
    SCORE = Template("Score (95% interval)")
    COVERED = Template("Covered")
    NAMED_NOTE = Template("{name}: {note}")
    ONE_AT_A_TIME = Template(
        "Word pairs and analogies score one run at a time. Give one run, or give a label column to score several runs "
        "together."
    )
    NO_TABLE = Template(
        "These runs were not all trained on one table. Give the table of labelled texts with --labels (labels in "
        "Python)."
    )
    NOTHING_TO_READ = Template(
        "These options say how to read a table of labels, but you gave no table: {options}. Give a table, or leave "
        "them out."
    )
    NOT_A_TABLE = Template("labels must be a file or a DataFrame, with a column of texts and a column of labels.")
    MANY_TEXTS = Template(
        "You entered {texts:,} texts, but this box takes at most {most:,}. To classify more, run the code below."
    )
    NEW_TEXT = Template("Put a new text here")
    NO_VECTORS = Template(
        "Give the run whose vectors the classifier should use, or pass tfidf=True to use word counts instead."
    )


class WordTests:
    KINGDOM = Template("Kingdom analogies")
    CHINESE_DEMO = Template("Chinese demo analogies")
    GOOGLE = Template("Google analogies")
    TRADITIONAL = Template("{name} (Traditional)")
    NOT_DOWNLOADED = Template("not downloaded")
    FEW_ITEMS = Template("too few items")
    NO_SCORE = Template("no score")
    COVERAGE = Template("{covered:,} of {total:,} items")
    COMPOSED = Template("{covered:,} of {total:,} items, {composed:,} with vectors built from subwords")
    NEEDS_ITEMS = Template("A score needs at least {items} items.")
    SAME_RATING = Template("All the pairs that the run knows have the same rating, so no correlation can be computed.")
    LACKS = Template("The run has no vector for {words}.")
    FETCH = Template("To get {test}, add --download (download=True in Python).")


class Advising:
    NO_ITEMS = Template(
        "The runs cannot be compared, because no test has {items} items whose words two runs both know. Add your own "
        "word pairs or analogies, with words from your text."
    )
    NO_GAP = Template(
        "No run is clearly better than another. On the items that both runs know, every difference could be due to "
        "chance."
    )
    NOTHING_LEARNED = Template("No run clearly beats both another run and the majority-class baseline.")
    DEPENDS = Template("Which run is best depends on the test.")
    TAKE = Template("Choose {run}, because no other run beats it.")
    TAKE_ANY = Template("Choose {runs}. The tests show no clear difference between them.")
    TAKE_MARKED = Template(
        "Choose any of the {runs} runs that are marked “unbeaten”. The tests show no clear difference between them."
    )
    OTHERS_LOSE = Template("Each of the other runs loses on at least one test.")
    BEATS = Template("{run} beats {losers} on {tests}.")
    BEATS_ALL = Template("{run} beats all the other runs on {tests}.")
    QUICKEST = Template("{run} was the fastest to train.")
    FEW_SEEDS = Template("But that could be luck. Train {runs} seeds of {labels} to get a verdict.")
    FEW_RESAMPLES = Template("But that could be luck. Train {runs} resamples of each to get a verdict.")
    NOT_JUDGED = Template(
        "These runs are not compared, because they have too few test items in common with any other run: {runs}."
    )
    OWN_TESTS = Template("This verdict uses only your own tests.")
    STANDARD_TESTS = Template("This verdict uses the standard tests.")
    UNUSED = Template("It leaves out {tests}, because a test needs {items} items whose words two runs both know.")


class TaskLabels:
    NO_LABEL = Template("{count} row without a label was left out.", "{count:,} rows without a label were left out.")
    MISSING = Template("{count} row labelled {label} was left out.", "{count:,} rows labelled {label} were left out.")
    NO_TEXT = Template("{count} row without text was left out.", "{count:,} rows without text were left out.")
    REPEATED = Template("{count} repeated row was left out.", "{count:,} repeated rows were left out.")
    SAMPLED = Template("A fixed sample of {most:,} of the {texts:,} texts was scored.")
    SMALL_LEFT_OUT = Template("Classes with fewer than {texts} texts were left out: {classes}.")
    SMALL = Template("Classes with fewer than {texts} texts are very hard to learn: {classes}.")
    COLUMN = Template("The column “{column}” of {table} cannot be used as labels.")
    ONE_CLASS = Template("It has only one class, {values}, and a task needs at least two.")
    FEW_TEXTS = Template(
        "It has a label for only {count} text, and a task needs at least {fewest}.",
        "It has labels for only {count} different texts, and a task needs at least {fewest}.",
    )
    FREE_NUMBERS = Template(
        "It holds continuous numbers, such as {values}. Group them into a few classes, such as low and high."
    )
    MANY_CLASSES = Template(
        "It has {classes:,} different values in {rows:,} rows, so it may hold ids or measurements: {values}. Choose a "
        "column with at most {most} classes, and at least {texts} texts in each class."
    )
    ONE_LARGE_CLASS = Template(
        "A task needs at least two classes with {texts} texts each, and this column does not have them."
    )


class TaskResults:
    NAME = Template("“{column}” in {table}")
    BALANCED_NAME = Template("“{column}” in {table} (balanced accuracy)")
    MAJORITY = Template("Majority class")
    SENTENCES = Template("Sentence vectors ({model})")
    UNBEATEN = Template("{name} (unbeaten)")
    COVERAGE = Template("{share:.1%} of tokens")
    COMPOSED = Template("{share:.1%} of tokens ({composed:.1%} built from subwords)")

    NOTHING = Template(
        "Always guessing the most common class scores {score:.1%}. Neither the vectors nor TF-IDF are clearly better "
        "than that."
    )
    WIN = Template("{run} beats TF-IDF: {score:.1%} against {tfidf:.1%}.")
    LOSS = Template("TF-IDF, which only counts words, beats {run}: {tfidf:.1%} against {score:.1%}.")
    ALL_LOSE = Template(
        "TF-IDF, which only counts words, beats every run. It scores {tfidf:.1%}, and the best run scores {score:.1%}."
    )
    LEVEL = Template("{run} scores {score:.1%} and TF-IDF scores {tfidf:.1%}. The difference could be due to chance.")
    BEST_OF = Template("It is the best of {runs} runs, and the best of several runs can be ahead by luck.")
    SOME_LOSE = Template("TF-IDF beats {runs}.")
    SOME_USELESS = Template(
        "Always guessing the most common class scores {score:.1%}, which is not clearly worse than {runs}."
    )
    ALL_USELESS = Template("Always guessing the most common class scores {score:.1%}, and no run clearly beats that.")
    BALANCED = Template("The scores are balanced accuracy.")

    METHOD = Template(
        "The task is {name}. It has {texts:,} texts in {number} classes: {classes}. A text's vector is the mean of "
        "its word vectors. Logistic regression classifies these vectors, and is tested by {folds}-fold "
        "cross-validation."
    )
    READ_WHOLE = Template(
        "For sentence vectors, the transformer reads each text as a whole. The verdict does not include them."
    )
    LOPSIDED = Template(
        "One class is much larger than the others, so every class gets the same weight in training and in the score. "
        "Balanced accuracy is the share of right answers in each class, averaged over the classes."
    )
    MISSED = Template("Not every class was learned. Even the best run gets only these shares right: {classes}.")
    SEEN_UNKNOWN = Template("It is not known whether {runs} saw the test texts in training.")
    SEEN = Template(
        "The vectors of {runs} saw {seen:,} of the {texts:,} test texts in training, so the score on new texts may be "
        "lower."
    )
    STARTED = Template("{runs} started from other vectors, which may also have seen the test texts.")


class Embedders:
    TRAINED_ALREADY = Template(
        "The run is already trained, so the Embedder takes no training options. Leave out {options}."
    )
    SEVERAL_VALUES = Template("An Embedder takes one value for each option. To try several, use GridSearchCV.")
    STOPPED = Template("The Embedder's training did not finish. {reason}")
