"""Which words do two texts use differently?

sides.py     which passages are on which side, with periods.py for dates and numbers
units.py     the speaker, author or book that is shuffled whole
evidence.py  each side's tokens, with copies counted once, in bundles that can be shuffled
uses.py      one word's uses as vectors
search.py    the test of every word
answer.py    the verdict and the ranked words
word.py      one word in depth, and its course through the periods
entry.py     all of that in turn, and the files that save searching twice
findings.py  what was found, for the page and the report, with figures.py
"""

from wordlab.features.shifts.contexts import WHOLE_WINDOW, Contexts
from wordlab.features.shifts.messages import Observations
from wordlab.features.shifts.search import places_of, ridge_fit
from wordlab.features.shifts.sides import HALVES, Sides, labels_of, split, way_title, ways_to_split
from wordlab.features.shifts.units import units_named
from wordlab.features.shifts.word import as_observations, clustered_mean

__all__ = [
    "HALVES",
    "WHOLE_WINDOW",
    "Contexts",
    "Observations",
    "Sides",
    "as_observations",
    "clustered_mean",
    "labels_of",
    "places_of",
    "ridge_fit",
    "split",
    "units_named",
    "way_title",
    "ways_to_split",
]
