"""What a check may call a fault: not rounding error around 0, nor a version of scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest

import playground as pg
from playground.data.source import real
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.scores import reference_check
from playground.experiments.topic import Setup
from playground.oracle import bayes, k_means, logistic_regression, neural_network
from playground.oracle.check import Estimator, Measure, judge
from playground.ui.export.code import script
from tests.oracle.small_runs import small_run

X = np.random.default_rng(0).normal(size=(40, 2))
y = (X[:, 0] + np.random.default_rng(1).normal(size=40) > 0).astype(int)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(0, np.nan), (np.nan, 0), (np.nan, np.nan), (1, np.inf), ([0, 0], [0, np.nan]), ([], []), ([1], [1, 1])],
)
def test_a_measure_needs_numbers_on_both_sides(ours, theirs):
    assert not Measure("", ours, theirs, 0.5).close


def test_a_gap_is_relative_to_the_scale_if_there_is_one():
    assert Measure("", [1, 8], [1, 10], 0).difference == pytest.approx(0.2)
    assert Measure("", [[1, 8]], [[0, 10]], 0, scale=np.array([2, 100])).difference == 0.5
    assert Measure("", 0, 0, 0).close and Measure("", 3, 3, 0, scale=0).close


def test_no_measures_are_no_agreement():
    assert judge(pg.KMeans().fit(X), []).verdict == "disagrees"


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("slug", "settings"),
    [("gaussian-mixture", {"n_components": 1}), ("k-means", {"n_clusters": 1}), ("dbscan", {"eps": 0.01})],
)
def test_one_cluster_or_none_on_iris_agrees(slug, settings, standardize):
    plan = Plan.of(catalog.load(slug), Setup(replace(real("iris"), standardize=standardize), "", settings))
    assert reference_check(plan.method, plan.fit()).verdict == "agrees"


def test_far_from_the_origin_a_misplaced_centroid_is_still_seen():
    far = X + 1e8
    run = pg.KMeans(2).fit(far)
    assert k_means.ORACLE.check(run, far).verdict == "agrees"
    moved = replace(run, steps=(*run.steps[:-1], replace(run.final, centers=run.final.centers + 0.1)))
    measures = k_means.ORACLE.check(moved, far).measures
    assert "Centroids" in [measure.name for measure in measures if not measure.close]


@pytest.mark.parametrize("units", [(1, 1, 1), (1e-4, 1e8, 1)])
def test_full_covariances_agree_in_any_units(units):
    points = np.column_stack([X, X.sum(axis=1) ** 2]) * units
    assert bayes.ORACLE.check(pg.GaussianBayes().fit(points, y), points, y).verdict == "agrees"


def test_the_squared_loss_agrees_only_at_a_minimum():
    model = pg.LogisticRegression(loss="squared", penalty="l2", solver="plain", max_iter=2000)
    runs = model.fit(X, y), replace(model, max_iter=2).fit(X, y)
    assert [logistic_regression.ORACLE.check(run, X, y).verdict for run in runs] == [
        "agrees",
        "not converged",
    ]


def test_a_training_that_magnifies_rounding_errors_is_compared_as_far_as_it_can_be():
    run = pg.NeuralNetwork(optimizer="rmsprop", learning_rate=1, batch_size=4, max_iter=30, l2=0.001).fit(
        X, y
    )
    check = neural_network.ORACLE.compare(run, None, X, y)
    assert check.verdict == "agrees" and "magnifies rounding errors" in check.remark


def test_an_argument_takes_its_former_name_where_the_new_one_is_unknown():
    old = Estimator("sklearn.svm.SVC", {"newer": 4}, formerly={"newer": ("C", 0.25)})
    new = Estimator("sklearn.svm.SVC", {"C": 4}, formerly={"C": ("older", 0.25)})
    assert (old.build().C, new.build().C) == (0.25, 4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("penalty", ["none", "l1", "l2"])
def test_exported_logistic_regression_suits_the_installed_scikit_learn(penalty):
    plan = Plan.of(
        catalog.load("logistic-regression"), Setup(settings={"penalty": penalty, "solver": "newton"})
    )
    fit, found = plan.fit(), {}
    exec(script("Title", plan.method, fit), found)
    np.testing.assert_allclose(found["model"].coef_[0], fit.run.final.weights, rtol=1e-3)


@pytest.mark.filterwarnings("error::FutureWarning")
def test_the_stackers_reference_uses_nothing_deprecated():
    case = small_run("combining", "stacking")
    assert case.oracle.compare(case.run, None, case.X, case.y).verdict != "disagrees"
