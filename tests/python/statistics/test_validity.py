"""A small seeded version of benchmarks/validity.py."""

import pytest

from benchmarks.validity import MODULES, rates

DATA_SETS = 100


@pytest.mark.parametrize("module", MODULES)
def test_the_tests_and_intervals_hold(module):
    measured = rates(module, DATA_SETS)
    assert measured
    assert [rate for rate in measured if not rate.could_hold()] == []
