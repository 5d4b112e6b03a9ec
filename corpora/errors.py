"""The one exception that is meant for people rather than programmers."""


class WordlabError(ValueError):
    """Something the user can put right. The message names what was wrong, the value and what to do."""
