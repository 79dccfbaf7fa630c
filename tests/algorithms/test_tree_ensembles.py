from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import playground as pg
from playground.algorithms.trees.forest import out_of_bag_errors
from playground.oracle import adaboost, forest
from tests.algorithms.point_sets import cloud, point_sets

X3, Y3 = cloud(4, 200), np.arange(200) % 3


def test_two_rounds_by_hand():
    run = pg.AdaBoost(n_estimators=2, criterion="accuracy").fit([1, 2, 3, 4, 5], [0, 0, 1, 1, 0])
    first, second = run.steps
    assert (first.tree.threshold[0], first.error, first.alpha) == pytest.approx((2.5, 1 / 5, np.log(2)))
    assert second.weights == pytest.approx([1 / 8, 1 / 8, 1 / 8, 1 / 8, 1 / 2])
    assert (second.error, second.alpha) == pytest.approx((1 / 4, np.log(3) / 2))
    assert run.predict([1, 3, 5]).tolist() == [0, 1, 1]


@given(point_sets, st.sampled_from(["reweight", "resample"]), st.sampled_from(["gini", "accuracy"]))
def test_each_stump_has_error_one_half_under_the_next_weights(X, weighting, criterion):
    y = np.arange(len(X)) % 2
    run = pg.AdaBoost(n_estimators=12, weighting=weighting, criterion=criterion).fit(X, y)
    bound = 1.0
    for t, (step, following) in enumerate(zip(run.steps, run.steps[1:], strict=False)):
        assert following.weights.sum() == pytest.approx(1)
        assert following.weights @ (step.tree.predict(X) != y) == pytest.approx(0.5)
        bound *= 2 * np.sqrt(step.error * (1 - step.error))
        assert np.mean(run.predict(X, t) != y) <= bound + 1e-12
    assert adaboost.ORACLE.check(run, X, y).verdict != "disagrees"


@pytest.mark.parametrize(("classes", "depth", "rate"), [(2, 1, 1.0), (2, 2, 0.5), (3, 1, 1.0), (3, 2, 0.2)])
def test_adaboost_agrees_with_scikit_learn(classes, depth, rate):
    y, base = Y3 % classes, DecisionTreeClassifier(max_depth=depth)
    run = pg.AdaBoost(max_depth=depth, n_estimators=25, learning_rate=rate).fit(X3, y)
    reference = AdaBoostClassifier(base, n_estimators=25, learning_rate=rate, random_state=0).fit(X3, y)
    assert [2 * step.alpha for step in run.steps] == pytest.approx(reference.estimator_weights_, rel=1e-9)
    assert (run.predict(X3) == reference.predict(X3)).all()
    assert adaboost.ORACLE.check(run, X3, y).verdict == "agrees"


def test_the_check_rejects_a_wrong_vote():
    run = pg.AdaBoost(n_estimators=1, criterion="accuracy").fit(X3, Y3)
    doubled = replace(run, steps=[replace(run.final, alpha=2 * run.final.alpha)])
    assert adaboost.ORACLE.check(doubled, X3, Y3).verdict == "disagrees"


def test_a_perfect_stump_ends_the_run():
    run = pg.AdaBoost().fit([0, 1], [0, 1])
    assert len(run.steps) == 1 and run.predict([0, 1]).tolist() == [0, 1]
    assert run.algorithm.scores(run.final, np.array([[0.0], [1.0]])).tolist() == [-1, 1]


def test_a_perfect_tree_in_a_later_round_outvotes_the_rest():
    x = np.arange(40)
    runs = [pg.AdaBoost(weighting="resample", seed=seed).fit(x, x > 19) for seed in range(8)]
    assert any(len(run.steps) > 1 for run in runs)
    assert all(run.final.error == 0 and (run.predict(x) == (x > 19)).all() for run in runs)


def test_a_stump_no_better_than_a_coin_gets_no_vote():
    X = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    run = pg.AdaBoost().fit(X, [0, 1, 1, 0])
    assert (len(run.steps), run.final.error, run.final.alpha) == (1, 0.5, 0)
    assert not run.algorithm.scores(run.final, X).any()


def test_many_rounds_stay_finite():
    run = pg.AdaBoost(max_depth=3, n_estimators=1500).fit(X3[:40], Y3[:40] % 2)
    assert np.isfinite(run.algorithm.scores(run.final, X3)).all()
    assert (run.predict(X3[:40]) == Y3[:40] % 2).all()


@pytest.mark.parametrize("kind", [pg.AdaBoost, pg.MajorityOfThree])
def test_boosting_needs_two_classes(kind):
    with pytest.raises(pg.InputError, match="one class"):
        kind().fit([1, 2], [0, 0])


def test_majority_of_three_by_hand():
    x, y = np.arange(9), [0, 0, 0, 0, 1, 1, 1, 0, 0]
    run = pg.MajorityOfThree().fit(x, y)
    assert run.steps[1].weights == pytest.approx([1 / 14] * 7 + [1 / 4] * 2)
    said = [step.tree.predict(x[:, None]) for step in run.steps]
    assert ((run.final.weights > 0) == (said[0] != said[1])).all()
    assert run.predict(x).tolist() == (sum(said) >= 2).tolist() == y


@given(point_sets, st.sampled_from([0.05, 1.0, 2.0]), st.sampled_from(["all", "sqrt"]))
def test_each_tree_is_grown_on_its_own_sample_and_the_majority_wins(X, share, features):
    y = np.arange(len(X)) % 3
    run = pg.RandomForest(7, features, share).fit(X, y)
    for step in run.steps:
        assert step.drawn.sum() == max(round(share * len(X)), 1)
        assert step.tree.counts[0].tolist() == np.bincount(y, step.drawn).tolist()
    said = np.array([step.tree.predict(X) for step in run.steps])
    assert run.predict(X).tolist() == [np.bincount(votes).argmax() for votes in said.T]


def test_a_bagged_tree_is_the_tree_of_its_repeated_rows():
    for step in pg.RandomForest(3, "all", max_depth=2).fit(X3, Y3).steps:
        alone = pg.DecisionTree("gini", 2).fit(X3.repeat(step.drawn, axis=0), Y3.repeat(step.drawn))
        assert (step.tree.predict(X3) == alone.predict(X3)).all()


def test_out_of_bag_error_by_brute_force():
    steps = pg.RandomForest(5).fit(X3, Y3).steps
    said, out = np.array([s.tree.predict(X3) for s in steps]), np.array([s.drawn == 0 for s in steps])
    wrong = [np.bincount(said[out[:, i], i]).argmax() != Y3[i] for i in np.flatnonzero(out.any(axis=0))]
    assert len(wrong) < len(X3)
    assert out_of_bag_errors(steps, X3, Y3)[-1] == pytest.approx(np.mean(wrong))


def test_a_forest_draws_its_features_but_never_a_constant_one():
    X = np.column_stack([Y3, X3[:, 0], np.zeros(200)])
    roots = {
        f: [s.tree.feature[0] for s in pg.RandomForest(100, f).fit(X, Y3).steps] for f in ("all", "sqrt")
    }
    assert set(roots["all"]) == {0} and set(roots["sqrt"]) == {0, 1}
    assert 35 < sum(roots["sqrt"]) < 65


@pytest.mark.parametrize("features", ["all", "sqrt"])
def test_the_forest_agrees_with_scikit_learn(features):
    assert forest.ORACLE.check(pg.RandomForest(40, features).fit(X3, Y3), X3, Y3).verdict == "agrees"


def test_a_forest_of_one_point():
    run = pg.RandomForest(3).fit([[1, 2]], ["a"])
    assert run.predict([[0, 0]]) == ["a"]
    assert np.isnan(out_of_bag_errors(run.steps, np.array([[1.0, 2]]), np.array([0]))).all()
