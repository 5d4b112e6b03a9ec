"""The sentences of this package."""

from corpora.language import Template


class Runs:
    INTERRUPTED = Template("The training process ended before the run was finished. Resume the run to continue.")
    CANCELLED = Template("The run was cancelled. Resume it to continue.")
    AMBIGUOUS = Template("{reference} could be any of these runs: {runs}. Give the whole id.")
    UNKNOWN = Template("There is no run {reference}. To list the runs, use the command: wordlab runs")
    START_DELETED = Template("The starting vectors ({label}) were deleted just now. Choose others.")
    CORPUS_DELETED = Template("The corpus {name} was deleted just now. Try again.")
    NOT_RESUMABLE = Template("Only a run that stopped early can be resumed. The status of run {run} is “{status}”.")
    DELETED = Template("Run {run} has been deleted.")
    DAMAGED = Template("Run {run} is damaged ({error}). Remove it with: wordlab delete {run}")
    NEWER_FIELD = Template(
        "Run {run} was stored by a newer Wordlab (unknown fields: {fields}). Upgrade Wordlab to open it."
    )
    NEWER_FORMAT = Template(
        "Run {run} was stored by a newer Wordlab, in format {format}. This version reads format {known}. Upgrade "
        "Wordlab to open it."
    )
    NO_VECTORS = Template("Run {run} has no vectors: its status is {status}.")
    UNCONVERGED = Template("{title} (unconverged)")
    NO_CORPUS = Template("Run {run} was imported, so it has no corpus.")
    CORPUS_DAMAGED = Template("The corpus of run {run} is missing or damaged. Train on the same text again.")
    NOT_A_TEXT = Template("tokenise takes one string, not a value of type {kind}.")
    HEADING = Template("Run {run}: {title} on {corpus}")
    FILE_MISSING = Template("the file {name} is missing")
    FILE_UNREADABLE = Template("one of its files is incomplete or has wrong values")
    UNNAMED = Template("run {run}")


class Statuses:
    QUEUED = Template("queued")
    RUNNING = Template("running")
    DONE = Template("done")
    DIVERGED = Template("diverged")
    CANCELLED = Template("cancelled")
    FAILED = Template("failed")
    INTERRUPTED = Template("interrupted")


class Disk:
    TOO_MANY_FILES = Template("Too many files are open. Raise the system's limit, for example with “ulimit -n 4096”.")
    FULL = Template("The disk is full. Free some space, for example by deleting runs, and try again.")
    DENIED = Template(
        "Access is denied, or the disk is read-only. Change the permissions. If this is Wordlab's data folder, you can "
        "also set WORDLAB_HOME to another folder."
    )
    PLACE = Template("The path is {path}.")
    NO_MEMORY = Template("There is not enough memory. Use fewer dimensions or raise the minimum count.")
    BROWSER_FULL = Template(
        "{name} was not added, because one browser may keep {gigabytes:g} GB of uploads. Remove some of yours, and "
        "upload it again."
    )
    SERVER_FULL = Template(
        "{name} was not added, because the server may keep {gigabytes:g} GB of uploads in all. Upload it again when "
        "some have been removed."
    )
    NOT_FOUND = Template("A file or folder was not found.")
    NOT_A_FOLDER = Template("A file is in the place where a folder is needed.")
    NOT_A_FILE = Template("A folder is in the place where a file is needed.")
    LONG_NAME = Template("The file name is too long. Choose a shorter one.")
    FAULT = Template("The disk could not be read or written. Check that it is connected, and try again.")
    OTHER = Template("The system reported an error: {cause}.")


class Destinations:
    FOLDER = Template("{path} is a folder. Give the name of a file in it.")
    NO_FOLDER = Template("There is no folder {folder}, so {name} cannot be written. Create the folder first.")
    READ_ONLY = Template("{path} is read-only, so it was not replaced. Choose another file name.")
    IN_STORE = Template("{path} is one of Wordlab's own files, so it was not replaced. Choose another file name.")
    SOURCE = Template("Run {run} was made from {path}, so that file was not replaced. Choose another file name.")


class NewTexts:
    NO_LIST = Template("Give a list of texts, not a value of type {kind}.")
    NO_COLUMN = Template("Give one column of texts. This table has the shape {shape}.")
    NO_TEXT = Template("Text {number} must be a string or a list of tokens, but it is {shown}.")
