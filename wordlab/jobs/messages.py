"""The sentences of this package."""

from corpora.language import Template


class Jobs:
    RUNS_DELETED = Template("The runs were deleted before they finished.")
    RUN_FAILED = Template("{title} failed with {kind}: {error}")
    NOT_STARTED = Template("The run could not be started or stored: {error}")
    CRASHED = Template("The process that ran {title} crashed with exit code {code}.")
    QUEUE_FULL = Template(
        "That would put {runs:,} runs in your queue. Without the owner's key, the limit is {most}. Train fewer runs, "
        "wait for some to finish, or enter the key on the Runs page."
    )
    CANCELLED = Template("The work was cancelled.")
    DIED = Template("The process that did the work ended with exit code {code}. It may have run out of memory.")
    FAULT = Template("Wordlab hit a fault of its own: {error}.")


class Sweeps:
    EMPTY_LIST = Template("{name} is an empty list. Give it at least one value.")
    NO_OPTION = Template("There is no option {name}. Try: {others}.")
    TOO_MANY = Template("These settings make {runs:,} runs, but one sweep is limited to {most}. Vary fewer settings.")
    SEEDS_HELP = Template(
        "Train each run this many times, with different random seeds. With three or more, Wordlab can tell real "
        "differences from chance."
    )
    SEEDS = Template("Seeds")
    SEEDS_AND_RESAMPLES = Template("Give seeds or resamples, but not both. Each resample already has its own seed.")
    READ_ALREADY = Template(
        "{name} has been read already, so text options cannot change it. Give {options} to wordlab.corpus instead."
    )
    ONE_BASELINE = Template("A baseline takes only one value for each option. Make a separate call for each value.")


class Starts:
    NOT_A_RUN = Template("{reference} is not a run. Import it first, and then start from the imported run.")
    NO_VECTORS = Template("Run {run} has no vectors to start from: its status is {status}.")
    OTHER_DIM = Template(
        "dim is {given}, but the starting vectors ({start}) have {dim} dimensions. Leave dim out, and it will be set "
        "to match."
    )
    NO_SUBWORDS = Template(
        "The starting vectors ({start}) have no subwords, so this run cannot use subwords. Switch subwords off, or "
        "start from a run that has them."
    )
    OTHER_NGRAMS = Template(
        "ngrams is {given}, but the starting vectors ({start}) use {lengths}. Leave ngrams out, and it will be set to "
        "match."
    )
    OTHER_TOKENS = Template(
        "The starting vectors ({start}) are for {theirs}, but {corpus} is read as {ours}. Set the text options stem "
        "and tokens as they were for the starting vectors."
    )
    NO_WORDS = Template(
        "The starting vectors ({start}) have none of the words of {corpus}. Choose vectors in the text's language, or "
        "none."
    )
    FEW_WORDS = Template(
        "The starting vectors ({start}) have only {shared:,} of the {words:,} words of {corpus}, such as “{example}”. "
        "That is {share:.1%} of the text. Choose vectors in the text's language, or none."
    )
    TOO_LARGE = Template(
        "Starting from the {words:,} words of {start} takes too much memory. Start from fewer vectors."
    )
    CHARACTERS = Template("single characters")
    STEMS = Template("{language} stems")
    WHOLE_WORDS = Template("whole words")


class Cluster:
    ALL_PAUSED = Template(
        "The cluster has paused every worker. They may have too little memory: start each worker with --memory-limit "
        "0.9. To train the unfinished runs on this computer, resume them."
    )
    ALL_LOST = Template(
        "The cluster has lost all its workers. To train the unfinished runs on this computer, resume them."
    )
    WORKERS_DIED = Template(
        "Every worker that took this run died. They may have too little memory: start each worker with --memory-limit "
        "0.9."
    )
    NO_DASK = Template('A cluster needs Dask. In Wordlab\'s folder, run: pip install ".[cluster]"')
    NO_SCHEDULER = Template("No Dask scheduler answers at {address}. Start one with: dask scheduler")
    NO_WORKERS = Template("The cluster at {address} has no workers. Start one with: dask worker {address}")
