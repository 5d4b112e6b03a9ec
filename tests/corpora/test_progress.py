import pytest

from corpora.options import TextOptions
from corpora.sources import load


def test_progress_rises_to_the_end(tmp_path):
    shares = []
    load("kingdom", TextOptions(), tmp_path, shares.append)
    assert shares == sorted(shares)
    assert shares[0] >= 0 and 0.8 < shares[-1] <= 1


def test_cancelling_leaves_nothing_behind(tmp_path):
    def cancel(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        load("kingdom", TextOptions(), tmp_path, cancel)
    assert not list(tmp_path.glob("corpora/*"))
