from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from playground.evaluation.significance import (
    corrected_t,
    differences,
    mcnemar,
    paired_t,
    signed_ranks,
    wilcoxon,
)


def test_t_by_hand_and_against_scipy():
    d = np.array([1.0, 2, 3, 6])
    assert paired_t(d).statistic == pytest.approx(3 / np.sqrt(14 / 3 / 4))
    assert paired_t(d) == pytest.approx(tuple(stats.ttest_rel(d, 0 * d)))
    t = 3 / np.sqrt(14 / 3 * (1 / 4 + 1 / 3))
    assert corrected_t(d, 4) == pytest.approx((t, 2 * stats.t.sf(t, 3)))


def test_repeats_and_many_folds_add_no_evidence():
    d = np.random.default_rng(0).normal(1, 1, 20)
    for k, share in (2, 1 / 2 + 1), (5, 1 / 5 + 1 / 4), (20, 1 / 10 + 1 / 19):
        t = d.mean() / d.std(ddof=1) / np.sqrt(share)
        assert corrected_t(d, k) == pytest.approx((t, 2 * stats.t.sf(t, 9)))
    assert corrected_t(np.full(10, 0.1), 2).p == 0.5


def test_equal_scores_are_no_difference():
    same = np.array([True, False, True])
    assert corrected_t(np.zeros(10), 10) == wilcoxon(np.zeros(10)) == mcnemar(same, same) == (0, 1)


def test_a_gap_without_spread_is_not_proof():
    assert paired_t(np.full(2, -0.1)) == (-np.inf, 0.5)
    assert paired_t(np.full(10, 0.1)).significant


def test_rounding_error_breaks_no_tie():
    d = differences(np.array([0.9, 0.7, 0.1 + 0.2, 0.5]), np.array([0.8, 0.8, 0.3, 0.1]))
    assert signed_ranks(d).tolist() == [1.5, -1.5, 0, 3]


def test_five_folds_cannot_be_significant():
    assert wilcoxon(np.arange(1.0, 6)) == (15, 0.0625)


@pytest.mark.parametrize("n", [3, 10, 25, 50])
def test_wilcoxon_against_scipys_exact_table(n):
    d = np.random.default_rng(n).normal(0.3, 1, n)
    assert wilcoxon(d).p == pytest.approx(stats.wilcoxon(d, method="exact").pvalue)


@pytest.mark.parametrize("d", [[1, 1, -1, 2, 0, 3, 3], [0, 0, 2, 2, 2, 2], [-1, -2, -2, 1, 0, -3, -3, -1]])
def test_wilcoxon_with_ties_and_zeros_against_scipy(d):
    theirs = stats.wilcoxon(d, method=stats.PermutationMethod(n_resamples=np.inf))
    assert wilcoxon(np.array(d)).p == pytest.approx(theirs.pvalue)


@given(st.lists(st.integers(-3, 3).filter(bool), min_size=1, max_size=8))
def test_wilcoxon_counts_every_pattern_of_signs(d):
    ranks = stats.rankdata(np.abs(d))
    sums = np.array(list(product([-1, 1], repeat=len(d)))) @ ranks
    assert wilcoxon(np.array([0, *d])).p == pytest.approx(np.mean(abs(sums) >= abs(np.sign(d) @ ranks)))


@pytest.mark.parametrize(("b", "c"), [(1, 0), (5, 0), (3, 3), (2, 9), (1400, 1250)])
def test_mcnemar_is_the_exact_binomial_test(b, c):
    first, second = np.repeat([[1, 0], [0, 1], [1, 1], [0, 0]], [b, c, 7, 4], axis=0).T == 1
    assert mcnemar(first, second) == pytest.approx((b, stats.binomtest(b, b + c).pvalue))
