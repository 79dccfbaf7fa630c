import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import svdvals

from playground import PCA, InputError
from playground.oracle.pca import ORACLE
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud

tables = st.builds(cloud, st.integers(0, 10_000), st.integers(2, 20), st.integers(1, 25))


def test_worked_by_hand():
    run = PCA(1).fit([[3, 3], [-1, -1], [2, 0], [0, 2]])
    phases = ["data", "centre", "covariance", "eigenvectors", "rotate", "project", "reconstruct"]
    assert [step.phase for step in run.steps] == phases
    final = run.final
    assert np.allclose(final.covariance, [[10 / 3, 2], [2, 10 / 3]])
    assert np.allclose(final.components, [[0.5**0.5, 0.5**0.5]])
    assert final.explained_variance_ratio == pytest.approx([0.8])
    assert np.allclose(run.predict([[3, 3], [2, 0]]), [[8**0.5], [0]])
    assert np.allclose(final.reconstruct(run.predict([[2, 0]])), [[1, 1]])
    assert "80%" in run.reason


@given(tables)
def test_axes_are_orthonormal_and_all_of_them_restore_the_data(X):
    run = PCA().fit(X)
    assert np.allclose(run.final.axes @ run.final.axes.T, np.eye(min(X.shape)))
    assert np.allclose(np.cov(run.predict(X).T), np.diag(run.final.eigenvalues))
    assert run.final.explained_variance_ratio.sum() == pytest.approx(1)
    for step in run.steps:
        assert np.allclose(step.reconstruct(step.transform(X)), X)


@given(tables)
def test_agrees_with_scikit_learn_and_loses_the_dropped_variance(X):
    k = max(min(X.shape) // 2, 1)
    run = PCA(k).fit(X)
    assert ORACLE.check(run, X).verdict == "agrees"
    error = ((run.final.reconstruct(run.predict(X)) - X) ** 2).sum() / (len(X) - 1)
    assert error == pytest.approx(run.final.eigenvalues[k:].sum())


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_unit_and_origin_do_not_matter(factor, shift):
    X = cloud(0, d=3)
    moved = X * factor + shift
    run = PCA().fit(moved)
    assert np.allclose(run.predict(moved) / factor, PCA().fit(X).predict(X), rtol=0, atol=1e-6)
    assert ORACLE.check(run, moved).verdict == "agrees"


def test_small_variances_survive_beside_huge_ones():
    X = cloud(0, d=4) * [1, 1e8, 10, 1e4]
    assert PCA().fit(X).final.eigenvalues == pytest.approx(svdvals(X - X.mean(axis=0)) ** 2 / 59, rel=1e-7)


def test_a_constant_column_has_no_variance_at_all():
    assert PCA().fit([[1, 0.1], [2, 0.1], [3, 0.1]]).final.explained_variance_ratio.tolist() == [1, 0]


def test_collinear_columns():
    ratios = PCA().fit(np.outer(np.arange(7) / 7, [1, 2, 3])).final.explained_variance_ratio
    assert ratios == pytest.approx([1, 0, 0]) and ratios.min() >= 0


def test_images_need_no_covariance_matrix():
    X = cloud(0, n=8, d=20_000)
    run = PCA(3).fit(X)
    assert run.final.covariance.size == 0
    assert ORACLE.check(run, X).verdict == "agrees"


@pytest.mark.parametrize(
    ("k", "X", "message"),
    [(3, cloud(0), "only 2 components"), (1, [[1, 2]], "are the same"), (1, [0.1] * 3, "are the same")],
)
def test_refusals(k, X, message):
    with pytest.raises(InputError, match=message):
        PCA(k).fit(X)


def test_the_check_tells_a_tie_from_other_data():
    turns = np.exp(2j * np.pi * np.arange(7) / 7 + 1j * np.arange(6)[:, None])
    rings = [np.column_stack([turn.real, turn.imag]) for turn in turns]  # every direction is as good
    assert {ORACLE.check(PCA(1).fit(X), X).verdict for X in rings} - {"agrees"} == {"tie or convention"}
    for other in cloud(1), cloud(0)[:, ::-1], cloud(0) + 1, cloud(0, d=3):
        assert ORACLE.check(PCA(1).fit(cloud(0)), other).verdict == "disagrees"


def test_a_spread_whose_square_underflows_is_refused():
    with pytest.raises(InputError, match="too close together"):
        PCA().fit([[1, i * 1e-170] for i in range(9)])
