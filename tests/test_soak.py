import tempfile
from random import Random

import pytest

from benchmarks.soak import TRIALS


@pytest.mark.parametrize(("trial", "size"), [(trial, size) for trial, _, size in TRIALS])
def test_a_slice_of_the_soak(trial, size, monkeypatch):
    """A trial raises at its first fault. Its home is one that a process can reach after giving up root."""
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("BARROW_HOME", home)
        assert trial(size, Random(1))[0].isdigit()
