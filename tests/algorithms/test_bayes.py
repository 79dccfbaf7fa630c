import numpy as np
import pytest
from hypothesis import given

import playground as pg
from playground.oracle.bayes import ORACLE
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, point_sets

COVARIANCES = ("diag", "shared", "full")
UNIT_BELLS = ([-2, 0, 0, 2], ["a", "a", "b", "b"])  # means −1 and 1, variances 1, so g₂ − g₁ = 2x


@pytest.mark.parametrize(
    ("settings", "border"),
    [({}, 0), ({"prior": 0.9}, np.log(9) / 2), ({"loss": "0 10; 1 0"}, -np.log(10) / 2)],
)
@pytest.mark.parametrize("kind", [pg.GaussianBayes, pg.UnivariateBayes])
def test_the_border_by_hand(kind, settings, border):
    run = kind(**settings).fit(*UNIT_BELLS)
    assert run.predict([border - 1e-6, border + 1e-6]).tolist() == ["a", "b"]
    np.testing.assert_allclose(run.algorithm.scores(run.final, np.array([[border + 1.5]])), 3)


def test_mass_functions_by_hand():
    final = pg.DiscreteBayes(alpha=1).fit([0, 0, 1, 2], [0, 0, 0, 1]).final
    np.testing.assert_allclose(final.densities.tables[0], [[3 / 6, 2 / 6, 1 / 6], [1 / 4, 1 / 4, 2 / 4]])
    np.testing.assert_allclose(final.posteriors(np.array([[2.0]])), 0.5)


@pytest.mark.parametrize(
    "algorithm",
    [
        *(pg.GaussianBayes(covariance=c) for c in COVARIANCES),
        pg.GaussianBayes(prior=0.1, loss="0 3; 1 0.5"),
        pg.UnivariateBayes(),
        pg.UnivariateBayes(variance="shared"),
        pg.DiscreteBayes(),
    ],
)
@pytest.mark.parametrize("n_classes", [2, 3])
def test_scikit_learn_agrees(algorithm, n_classes):
    X, y = cloud(2, 91, 3), np.arange(91) % 3 % n_classes
    X = np.abs(X).round() if isinstance(algorithm, pg.DiscreteBayes) else X
    run = algorithm.fit(X, y)
    assert ORACLE.counterpart(run, X, y) and ORACLE.check(run, X, y).verdict == "agrees"


@given(point_sets)
def test_posteriors_sum_to_one_and_the_likeliest_class_wins_however_far_out(X):
    for covariance in COVARIANCES:
        run = pg.GaussianBayes(covariance=covariance).fit(X, np.arange(len(X)) % 3)
        queries = np.vstack([X, 1e6 * X])
        posteriors = run.final.posteriors(queries)
        np.testing.assert_allclose(posteriors.sum(axis=0), 1)
        np.testing.assert_allclose(
            posteriors[run.predict(queries), range(len(queries))], posteriors.max(axis=0)
        )
        assert np.isfinite(run.algorithm.scores(run.final, queries)).all()


@pytest.mark.parametrize(("factor", "shift"), [*CHANGES_OF_UNIT, ([1e6, 1e-6], 0)])
@pytest.mark.parametrize("covariance", COVARIANCES)
def test_units_do_not_change_the_posteriors(covariance, factor, shift):
    X, y, model = cloud(0), np.arange(60) % 2, pg.GaussianBayes(covariance=covariance)
    changed = X * factor + shift
    run = model.fit(changed, y)
    np.testing.assert_allclose(run.final.posteriors(changed), model.fit(X, y).final.posteriors(X), atol=1e-6)


def test_gaussians_set_by_hand_or_without_width_are_checked_by_scipy():
    X, y = np.array([[0.0, 0], [1, 1], [2, 2], [5, 0]]), np.array([0, 0, 0, 1])
    by_hand = pg.GaussianBayes(gaussians=[[0, 0, 1, 0.5, 0.5, 1], [4, 0, 2, 0, 0, 1]])
    for run in (by_hand.fit(X, y), pg.GaussianBayes().fit(X, y)):
        assert run.predict(X[[0, 3]]).tolist() == [0, 1]
        assert ORACLE.check(run, X, y).verdict == "agrees"


@pytest.mark.parametrize(
    ("algorithm", "y", "message"),
    [
        (pg.GaussianBayes(loss="0 1; 1"), [0, 1], "as many rows as columns"),
        (pg.GaussianBayes(loss="0 x; 1 0"), [0, 1], "as many rows as columns"),
        (pg.GaussianBayes(loss="0 -1; nan 0"), [0, 1], "between 0 and"),
        (pg.GaussianBayes(loss="0 1 1; 1 0 1; 1 1 0"), [0, 1], "3 rows, for 2 classes"),
        (pg.GaussianBayes(gaussians=[[0, 1]]), [0, 1], "2 rows of 2 numbers"),
        (pg.GaussianBayes(), [0, 0], "one class"),
        (pg.DiscreteBayes(), [0, 1], "whole numbers"),
    ],
)
def test_bad_input_names_its_cause(algorithm, y, message):
    with pytest.raises(pg.InputError, match=message):
        algorithm.fit([0, 0.5], y)
