"""The referee scores every back end's weights on the same frozen examples. No back end scores itself."""

from wordlab.referee.probe import Probe

__all__ = ["Probe"]
