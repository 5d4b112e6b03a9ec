import pytest

from corpora.files import File
from corpora.options import TextOptions
from corpora.sources import load
from tests.corpora.samples import zipped


def test_progress_rises_to_the_end(tmp_path):
    shares = []
    load("kingdom", TextOptions(), tmp_path, shares.append)
    assert shares == sorted(shares)
    assert shares[0] >= 0 and 0.8 < shares[-1] <= 1


@pytest.mark.parametrize("calls", range(8))
def test_cancelling_at_any_stage_leaves_nothing_behind(tmp_path, calls):
    allowed = iter(range(calls))

    def cancel(share):
        if next(allowed, None) is None:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        load(
            File("a.zip", zipped({"a.txt": "one two", "b.csv": "text\nthree four five"})),
            TextOptions(),
            tmp_path,
            cancel,
        )
    assert not list(tmp_path.glob("corpora/*"))
