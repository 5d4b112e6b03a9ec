"""What the readers and writers of vectors, labels, test questions and typed numbers say."""

from corpora.language import Template


class LabelFiles:
    NO_COLUMNS = Template("{name} was stored without a column of labels. Choose a table of labelled texts.")
    NAME_IT = Template("Choose the column of {name} that holds the labels.")
    IS_TEXT = Template("{column!r} is the text column of {name}, so it cannot hold the labels.")
    NO_SUCH = Template("{name} has no column {column!r}.")
    OTHERS = Template("Besides its text ({text}), it has these columns: {columns}.")
    TOO_LARGE = Template("{name} has more than the limit of {most:,} characters for a task. Use a part of it.")
    NO_FILE = Template("There is no file to read labels from.")
    NO_TABLE = Template(
        "{name} is not a table of texts and labels. Save it as CSV, Excel or JSON Lines, with one column for the text "
        "and one for the label."
    )


class QuestionFiles:
    NO_PAIRS = Template("{name} holds no pairs. Each line should be two words and a number.")
    NO_ANALOGIES = Template("{name} holds no analogies. Each line should be four words, such as: man king woman queen.")
    LINE = Template("line {number} (“{text}”)")
    NOT_PAIRS = Template("These lines of {name} were left out, because they are not two words and a number: {lines}.")
    NOT_ANALOGIES = Template("These lines of {name} were left out, because they are not four words: {lines}.")
    TOO_WIDE = Template("Line {number} of {name} has over {most} cells. Check that the file is a test set.")


class VectorFiles:
    EMPTY = Template("{name} is empty.")
    UNKNOWN = Template(
        "{name} is not a vector file. Wordlab imports word2vec, GloVe and fastText files, .npz, and tables in which "
        "each line is a word and 1 to {most:,} numbers."
    )
    PICKLE = Template(
        "{name} is a pickle, such as a gensim .model or .kv file. Wordlab never opens a pickle, because that can run "
        "harmful code. Load it in gensim, call model.wv.save_word2vec_format('vectors.txt'), and import that file."
    )
    PYTORCH = Template("{name} is a PyTorch pickle, which Wordlab never opens. Export its vectors as text.")
    BARE_ARRAY = Template("{name} is a NumPy array without words. Save it with np.savez(file, words=..., vectors=...).")
    BAD_NPZ = Template(
        "{name} should hold an array of strings named words and a matrix named vectors. Neither may be pickled."
    )
    SEVERAL = Template("{name} holds {count} files of vectors ({files}). Unpack it and import one.")
    TAKEN = Template("The vectors were read from {name}. These files hold no vectors and were left out: {others}.")
    BAD_BINARY = Template("{name} has a word2vec header, but the rest of it is not words and vectors.")
    NO_WORDS = Template(
        "{name} has numbers but no words, like a vector file for the TensorBoard Projector. Give its metadata file "
        "too. Put it in the same folder as {stem}.metadata.tsv, or put both files in one zip."
    )
    OTHER_WORDS = Template("{name} has {vectors:,} vectors, but its metadata has {words:,} words.")
    LONG_LINE = Template("{name} has a line of over {most:,} characters. It is not a vector file.")
    WRONG_LENGTH = Template("Line {line} of {name} has {found} numbers after its word, not {dim}.")
    WRONG_WIDTH = Template("Line {line} of {name} has {found} cells, not {width}.")
    NOT_A_NUMBER = Template("Line {line} of {name} has {cell!r} where a number should be.")
    TOO_LARGE = Template(
        "{name} has more than the limit of {words:,} words or {numbers:,} numbers. Keep only its first rows."
    )
    NONE_USABLE = Template("{name} holds no usable vectors.")
    BROKEN = Template(
        "Left out 1 row with an empty or garbled word: {words}.",
        "Left out {count:,} rows with an empty or garbled word: {words}.",
    )
    REPEATED = Template(
        "Left out 1 row repeating an earlier word: {words}.",
        "Left out {count:,} rows repeating an earlier word: {words}.",
    )
    NO_NUMBERS = Template(
        "Left out 1 row of zeros or of values that are not numbers: {words}.",
        "Left out {count:,} rows of zeros or of values that are not numbers: {words}.",
    )
    WRONG_COUNT = Template("The header says that there are {promised:,} rows, but the file holds {found:,}.")
    TOTAL = Template("The last row, {word}, is the sum of the others and was left out.")
    CUT_SHORT = Template("The last row is cut short and was left out.")
    MODEL_CUT_SHORT = Template(
        "{name} is a fastText model that is cut short. Download it again, or import its .vec file."
    )
    MODEL_QUANTISED = Template("{name} is a quantised fastText model, which cannot be read. Import its .vec file.")
    MODEL_DAMAGED = Template("{name} is a damaged fastText model: its sizes do not agree. Import its .vec file.")


class Exports:
    COMPRESSED = Template(
        "Exports are not compressed, so the name {name} would be misleading. Remove {suffix} from the name."
    )
    TWO_FILES = Template(
        "This format needs two files, so it cannot be written to {path}. Give the name of an ordinary file."
    )
    SIBLING = Template("Writing {name} would also replace {sibling}. Remove that file, or choose another name.")
    SPACE = Template(
        "The {format} format cannot hold “{word}”, because other programs end a word at its first space. "
        "Choose npz or projector, which can hold it."
    )
    NO_SUBWORDS = Template(
        "The fasttext format is only for a run with subwords. To get a .vec file, choose the word2vec format."
    )
    NULL = Template("The fasttext format cannot hold a word that contains a null character. Choose another format.")
    LONG_WORD = Template(
        "The npz file would be too large, because it pads every word to the longest one, which has {letters:,} "
        "characters. Choose another format."
    )
    NO_SUCH = Template("There is no format {format!r}. Choose one of these: {formats}.")


class TypedNumbers:
    SPACED = Template("{label} is “{text}”. Type each value without spaces, and put commas between them.")
    NOT_WHOLE = Template(
        "{label} is “{text}”, but it takes whole numbers. Type one, such as 5, or several, such as 5, 10."
    )
    NOT_NUMBERS = Template(
        "{label} is “{text}”, but it takes numbers. Type one, such as 0.01, or several, such as 0.01, 0.05."
    )
    UNCLEAR = Template(
        "{label} is “{text}”, which could be one value or two. Type {one} for one value, or {two} for two."
    )
