"""The sentences of this package."""

from corpora.language import Template


class Divergence:
    OVERFLOWED = Template("The loss became too large to compute.")
    ROSE = Template("The loss rose from {first:.3g} to {now:.3g}.")
    ADVICE = Template("A learning rate of {lr:g} is too high. Try {lower:g}.")
