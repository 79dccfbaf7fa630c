"""Marks for the cases of a parametrised test that `make test` leaves to `make test-all`."""

import pytest


def slow(*cases):
    """Each case is a tuple of the test's arguments."""
    return [pytest.param(*case, marks=pytest.mark.slow) for case in cases]


def slow_except(quick, values):
    return [pytest.param(value, marks=() if value in quick else pytest.mark.slow) for value in values]


def slow_if(is_slow, cases):
    """Each case is a `pytest.param`, and `is_slow` takes its values."""
    return [
        pytest.param(*case.values, id=case.id, marks=pytest.mark.slow) if is_slow(*case.values) else case
        for case in cases
    ]
