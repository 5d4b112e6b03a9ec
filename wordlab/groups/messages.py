"""The sentences of this package."""

from corpora.language import Template


class Unusable:
    RUN = Template("Left out: {label}.")
    SEEDS = Template("Left out: {label} ({seeds}).")
    ACTIVE = Template("It has not finished yet.")
    DIVERGED = Template("It diverged.")
    FAILED = Template("It failed.")
    CANCELLED = Template("It was cancelled.")
    INTERRUPTED = Template("It was interrupted.")


class RareWords:
    PASSED_OVER = Template(
        "{count} nearer word is not listed, because it occurs fewer than {least:,} times.",
        "{count:,} nearer words are not listed, because they occur fewer than {least:,} times.",
    )
