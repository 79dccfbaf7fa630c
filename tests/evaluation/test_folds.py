import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.errors import InputError
from playground.evaluation.folds import k_fold


@given(st.lists(st.integers(0, 3), min_size=6, max_size=40), st.integers(2, 6), st.booleans())
def test_each_repeat_holds_every_row_out_once_in_even_folds(labels, n_splits, stratified):
    y = np.array(labels)
    folds = k_fold(y, n_splits, stratified=stratified, n_repeats=2)
    assert [(f.repeat, f.number) for f in folds] == [(r, k) for r in range(2) for k in range(n_splits)]
    for repeat in (folds[:n_splits], folds[n_splits:]):
        assert sorted(np.concatenate([f.test for f in repeat])) == list(range(len(y)))
        assert all(sorted([*f.train, *f.test]) == list(range(len(y))) for f in repeat)
        assert np.ptp([len(f.test) for f in repeat]) <= 1
        if stratified:
            assert np.ptp([np.bincount(y[f.test], minlength=4) for f in repeat], axis=0).max() <= 1


def test_a_seed_fixes_the_folds_and_repeats_differ():
    def held_out(**settings):
        return [f.test.tolist() for f in k_fold(["a", "b"] * 15, 3, **settings)]

    twice = held_out(n_repeats=2, seed=4)
    assert twice[:3] == held_out(seed=4) != held_out(seed=5)
    assert twice[:3] != twice[3:]


@pytest.mark.parametrize(
    ("n_splits", "n_repeats", "message"), [(1, 1, "2 folds"), (4, 1, "only 3 points"), (2, 0, "1 repeat")]
)
def test_impossible_folds_are_refused(n_splits, n_repeats, message):
    with pytest.raises(InputError, match=message):
        k_fold([0, 1, 0], n_splits, n_repeats=n_repeats)
