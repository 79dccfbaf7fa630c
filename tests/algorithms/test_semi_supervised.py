from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.semi_supervised import SelfTrainingClassifier

import playground as pg
from playground.oracle.logistic_regression import logistic
from playground.oracle.semi_supervised import PROPAGATION, SELF_TRAINING
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, clouds, point_sets


def few_labels(n, given=3, classes=3):
    return np.where(np.arange(n) < given, np.arange(n) % classes, -1)


def test_propagation_by_hand_ends_at_the_random_walks_chances():
    run = pg.LabelPropagation(n_neighbors=3, tol=1e-12).fit([0, 1, 2, 3], ["left", "", "", "right"])
    np.testing.assert_allclose(run.steps[1].F[0], [1, 1, 0, 0])
    np.testing.assert_allclose(run.final.F[0], [1, 2 / 3, 1 / 3, 0])
    assert run.status == "converged" and run.predict([-1, 4]).tolist() == ["left", "right"]


def test_points_that_no_label_reaches_stay_unlabelled():
    run = pg.LabelPropagation(n_neighbors=2).fit([0, 1, 5, 6, 20, 21], [7, -1, 9, -1, -1, -1])
    assert run.predict([0, 6, 22]).tolist() == [7, 9, -1]
    assert "No label can reach 2 points" in run.reason


@given(point_sets, st.integers(1, 12))
def test_beliefs_are_distributions_that_only_spread_and_given_labels_never_change(X, k):
    y = few_labels(len(X))
    run = pg.LabelPropagation(k, max_iter=30).fit(X, y)
    totals = np.array([step.F.sum(axis=0) for step in run.steps])
    np.testing.assert_allclose(totals, totals > 0)
    assert (np.diff(totals, axis=0) > -1e-9).all()
    assert all(np.array_equal(step.F[:, :3], np.eye(3)) for step in run.steps)
    assert PROPAGATION.check(run, X, y).verdict in ("agrees", "tie or convention")


@given(clouds, st.integers(1, 12), st.sampled_from([3, 200]))
def test_propagation_agrees_with_scikit_learn(X, k, max_iter):
    y = few_labels(len(X))
    assert PROPAGATION.check(pg.LabelPropagation(k, max_iter).fit(X, y), X, y).verdict == "agrees"


@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_units_do_not_matter_to_propagation(factor, shift):
    X, y = cloud(3), few_labels(60)
    moved, plain = (pg.LabelPropagation().fit(points, y).final.F for points in (X * factor + shift, X))
    np.testing.assert_allclose(moved, plain)


def test_self_training_by_hand_creeps_past_the_midpoint():
    X, y = [0, 10, 1, 3, 5.5], [0, 1, -1, -1, -1]
    run = pg.SelfTraining(pg.KNN(n_neighbors=2, weights="distance"), n_rounds=3).fit(X, y)
    assert [step.adopted.tolist() for step in run.steps] == [[], [2], [3], [4]]
    assert run.predict([5.5], step=0) == 1 and run.final.labels.tolist() == [0, 1, 0, 0, 0]


@given(point_sets, st.integers(1, 6), st.sampled_from([pg.KNN(n_neighbors=2), pg.SVM(kernel="rbf")]))
def test_self_training_keeps_its_labels_and_finishes_in_time(X, n_rounds, model):
    y = few_labels(len(X))
    run = pg.SelfTraining(model, n_rounds).fit(X, y)
    assert len(run.steps) <= n_rounds + 1 and (run.final.labels >= 0).all()
    for step in run.steps:
        assert np.array_equal(step.labels[step.labels >= 0], run.final.labels[step.labels >= 0])
    assert SELF_TRAINING.check(run, X, y).verdict != "disagrees"


@pytest.mark.parametrize("seed", range(3))
def test_self_training_agrees_with_scikit_learn_and_its_own_classifier(seed):
    class MeanLoss(LogisticRegression):
        def fit(self, X, y):
            return super().fit(X, y, sample_weight=np.full(len(X), 1 / len(X)))

    X, y = cloud(seed, 64), few_labels(64, 4, 2)
    run = pg.SelfTraining(pg.LogisticRegression(solver="newton", penalty="l2", lam=0.5), 6).fit(X, y)
    base = MeanLoss(**logistic(0.5).build().get_params())
    theirs = SelfTrainingClassifier(base, criterion="k_best", k_best=10).fit(X, y)
    assert np.array_equal(run.final.labels, theirs.transduction_)
    for number, step in enumerate(run.steps):
        assert (theirs.labeled_iter_[step.adopted] == number).all()


def test_a_classifier_that_fails_ends_the_run():
    run = pg.SelfTraining(pg.SVM(kernel="linear", C=np.inf)).fit([0, 1, 2, 3], [0, 1, 0, -1])
    assert run.status == "infeasible" and len(run.steps) == 1


@pytest.mark.parametrize("algorithm", [pg.LabelPropagation(), pg.SelfTraining()])
@pytest.mark.parametrize(
    ("y", "message"),
    [([0, 1, 1], "No point is unlabelled"), ([-1] * 3, "Fewer than two"), ([0, 0, -1], "Fewer than two")],
)
def test_labels_that_leave_nothing_to_learn_are_refused(algorithm, y, message):
    with pytest.raises(pg.InputError, match=message):
        algorithm.fit([0, 1, 2], y)


def test_propagation_claims_to_have_settled_only_when_it_has():
    X = np.random.default_rng(0).random((100, 2))
    early, late = (pg.LabelPropagation(7, 20_000, tol).fit(X, few_labels(len(X))) for tol in (0.5, 1e-10))
    assert (early.final.labels != late.final.labels).any()
    assert "labels may still change" in early.reason and "settled" not in early.reason
    assert late.reason == "The probabilities no longer change."


def test_solving_by_hand_finishes_what_the_rounds_began_and_leaves_the_unreached():
    X, y = [0, 1, 2, 3, 20, 21, 22], [0, -1, -1, 1, -1, -1, -1]
    run = pg.LabelPropagation(3, max_iter=2, solve=True).fit(X, y)
    np.testing.assert_allclose(run.final.F[0], [1, 2 / 3, 1 / 3, 0, 0, 0, 0])
    assert run.status == "converged" and "No label can reach 3 points" in run.reason
    assert pg.LabelPropagation(3, max_iter=1, solve=True).fit(X, y).status == "capped"  # still spreading


@pytest.mark.parametrize("seed", range(3))
def test_solving_gives_what_endless_rounds_give_and_the_check_tests_it(seed):
    X, y = np.random.default_rng(seed).random((100, 2)), few_labels(100)
    run, endless = (
        pg.LabelPropagation(7, 40, solve=True).fit(X, y),
        pg.LabelPropagation(7, 50_000, 1e-11).fit(X, y),
    )
    np.testing.assert_allclose(run.final.F, endless.final.F, atol=1e-8)
    assert PROPAGATION.check(run, X, y).verdict == "agrees"
    unsolved = replace(run, steps=[replace(run.final, F=run.final.solved_from)])
    assert PROPAGATION.check(unsolved, X, y).verdict == "disagrees"
