"""Numbers as they are typed in the training form."""

import pytest

from backends.settings import Settings
from corpora.options import options_of
from wordlab import WordlabError
from wordlab.formats.typed_numbers import typed_numbers

OPTIONS = options_of(Settings)


@pytest.mark.parametrize(
    ("name", "text", "numbers"),
    [
        ("epochs", "1,000", [1000]),
        ("epochs", "1,000, 20,000", [1000, 20000]),
        ("epochs", "１，０００", [1000]),
        ("epochs", "1 000", [1000]),
        ("epochs", "5 1\u202f000 20\u00a0000", [5, 1000, 20000]),
        ("seed", "1 000", [1000]),
        ("dim", "50 100 200", [50, 100, 200]),
        ("dim", "50,100", [50, 100]),
        ("dim", "100,200,300", [100, 200, 300]),
        ("window", "2,5、10 , 20,", [2, 5, 10, 20]),
        ("window", "5,100", [5, 100]),
        ("seed", "0,1", [0, 1]),
        ("lr", "0,025", [0.025]),
        ("lr", "0,025; 0,05", [0.025, 0.05]),
        ("lr", "0.01,0.05", [0.01, 0.05]),
        ("sample", "0,1e-3", [0, 0.001]),
        ("sample", " ", []),
    ],
)
def test_a_comma_is_read_as_it_was_meant(name, text, numbers):
    assert typed_numbers(OPTIONS[name], text) == numbers


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("epochs", "1,500", "Type 1500 for one value, or 1, 500 for two"),
        ("epochs", "1 500", "Epochs is “1 500”, which could be one value or two. Type 1500 for one value"),
        ("seed", "1, 000", "Type each value without spaces"),
        ("lr", "0, 025", "Type each value without spaces"),
        ("lr", "1,5", "Type 1.5 for one value, or 1, 5 for two"),
        ("epochs", "2.5", "Epochs is “2.5”, but it takes whole numbers"),
        ("lr", "nan", "Learning rate is nan"),
        ("window", "1,000", "Window is 1000, but it must be a whole number from 1 to 100"),
    ],
)
def test_what_is_unclear_or_out_of_range_is_refused_by_its_label(name, text, message):
    with pytest.raises(WordlabError, match=message):
        typed_numbers(OPTIONS[name], text)
