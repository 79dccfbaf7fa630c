from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

import playground as pg
from playground.algorithms.trees import id3
from playground.algorithms.trees.depth import DEPTHS, best_depth, fold_accuracies
from playground.algorithms.trees.impurity import CRITERIA, impurity
from playground.algorithms.trees.learner import TreeLearner
from playground.evaluation.folds import k_fold
from playground.oracle.decision_tree import ORACLE, TABLE_ORACLE
from playground.oracle.splits import after_split, mixture
from tests.algorithms.point_sets import CHANGES_OF_UNIT, cloud, point_sets

criteria = st.sampled_from(list(CRITERIA))


def labels_for(X, seed=0, k=3):
    return np.random.default_rng(seed).permutation(np.arange(len(X)) % k)


def test_impurities_by_hand():
    counts = np.array([2.0, 1, 1])
    assert [impurity(name, counts) for name in CRITERIA] == pytest.approx([1.5, 0.625, 0.5])


def test_a_tree_by_hand():
    run = pg.DecisionTree().fit([1, 2, 3, 4, 5, 6], list("aaabba"))
    tree = run.final.tree
    assert tree.threshold[tree.splits].tolist() == [3.5, 5.5]
    assert tree.counts.tolist() == [[4, 2], [3, 0], [1, 2], [0, 2], [1, 0]]
    assert ["".join(run.predict([3.5, 3.6, 9], step)) for step in range(3)] == ["aaa", "abb", "aba"]
    assert run.algorithm.scores(run.steps[1], np.array([[0.0], [9.0]])) == pytest.approx([-1, 1 / 3])
    assert run.reason == "Every leaf is pure: it holds only one class."


def test_each_split_is_yielded_when_it_happens():
    X, y = cloud(0), np.arange(60) % 3
    assert all(len(step.grown.splits) == t for t, step in enumerate(pg.DecisionTree().learn(X, y)))
    assert all(len(step.splits) == t for t, step in enumerate(pg.ID3().learn(X, y)))


@given(point_sets, criteria, st.integers(1, 4), st.integers(0, 99))
def test_every_split_of_weighted_trees_is_the_brute_force_best(X, criterion, min_leaf, seed):
    rng, y = (
        np.random.default_rng(seed),
        np.sort(labels_for(X))[np.argsort(np.argsort(X[:, 0] + X[::-1, -1]))],
    )
    weights = rng.integers(0, 3, (2, len(X))) * rng.uniform(0.5, 1, (2, len(X)))
    weights[:, 0] = 1
    for tree, w in zip(TreeLearner(X, y, criterion, 4, min_leaf).grow(weights), weights, strict=True):
        rows = [np.flatnonzero(w)]
        for node, j in enumerate(tree.feature):
            at = rows[node]
            assert tree.counts[node] == pytest.approx(np.bincount(y[at], w[at], 3), abs=1e-9)
            sides = [x <= value for x in X[at].T for value in np.unique(x)]
            options = [
                after_split(criterion, s, y[at], w[at]) for s in sides if min(s.sum(), (~s).sum()) >= min_leaf
            ]
            assert (j >= 0) == bool(options and len(set(y[at])) > 1 and tree.depth[node] < 4)
            if j >= 0:
                yes = X[at, j] <= tree.threshold[node]
                assert min(yes.sum(), (~yes).sum()) >= min_leaf
                assert after_split(criterion, yes, y[at], w[at]) == pytest.approx(min(options), abs=1e-9)
                rows += [at[yes], at[~yes]]


@given(point_sets, criteria)
def test_accuracy_after_each_split_is_that_of_the_step_and_never_falls(X, criterion):
    y = labels_for(X)
    run = pg.DecisionTree(criterion).fit(X, y)
    right = run.final.tree.correct_after_each_split(X, y)
    assert right.tolist() == [np.sum(run.predict(X, step) == y) for step in range(len(run.steps))]
    assert (np.diff(right) >= 0).all()


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("depth", "leaf"), [(1, 1), (3, 1), (None, 10), (None, 1)])
def test_agrees_with_scikit_learn(criterion, depth, leaf):
    X, y = cloud(4, 300, 3), np.arange(300) % 3
    assert ORACLE.check(pg.DecisionTree(criterion, depth, leaf).fit(X, y), X, y).verdict == "agrees"


@pytest.mark.parametrize("kind", [pg.DecisionTree, pg.ID3])
def test_a_node_is_split_only_if_it_has_min_samples_split_points(kind):
    runs = [kind(min_samples_split=n).fit([1, 2, 3, 4, 5, 6], list("aaabba")) for n in (3, 4, 6, 7)]
    assert [len(run.steps) - 1 for run in runs] == [2, 1, 1, 0]
    assert runs[1].reason == "Stopped with 1 mixed leaf: a node needs 4 points to be split."


@pytest.mark.parametrize("least", [20, 50, 100])
def test_min_samples_split_gives_the_leaves_and_fold_accuracies_of_scikit_learn(least):
    X = cloud(4, 300, 3)
    y = (X[:, 0] + np.random.default_rng(0).normal(0, X[:, 0].std(), 300) > X[:, 0].mean()).astype(int)
    model = pg.DecisionTree(min_samples_leaf=5, min_samples_split=least)
    # scikit-learn chooses among equally good splits at random, so one of its seeds must match.
    settings = {"criterion": "entropy", "min_samples_leaf": 5, "min_samples_split": least}
    theirs = [DecisionTreeClassifier(**settings, random_state=seed) for seed in range(8)]
    ours = model.fit(X, y).final.tree.leaves_of(X)
    leaves = [tree.fit(X, y).apply(X) for tree in theirs]
    assert any(np.array_equal(ours[:, None] == ours, leaf[:, None] == leaf) for leaf in leaves)
    folds = [(fold.train, fold.test) for fold in k_fold(y, 5)]
    expected = [cross_val_score(tree.set_params(max_depth=DEPTHS[-1]), X, y, cv=folds) for tree in theirs]
    assert np.isclose(fold_accuracies(model, X, y)[:, -1], expected).any(axis=0).all()


@pytest.mark.parametrize(("kind", "oracle"), [(pg.DecisionTree, ORACLE), (pg.ID3, TABLE_ORACLE)])
def test_the_check_knows_min_samples_split(kind, oracle):
    X, y = cloud(4, 90), np.arange(90) % 3
    limited, full = (kind(min_samples_split=n).fit(X, y) for n in (30, 2))
    assert oracle.check(limited, X, y).verdict == "agrees"
    for run, other in ((limited, full), (full, limited)):
        assert oracle.check(replace(run, algorithm=other.algorithm), X, y).verdict == "disagrees"


def test_min_samples_split_takes_no_position_among_the_arguments():
    assert pg.ID3("gini", 3, 4, (0,)) == pg.ID3("gini", max_depth=3, min_samples_leaf=4, categorical=(0,))


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_check_rejects_a_split_that_is_not_the_best(criterion):
    X = cloud(4, 90)
    y = (X[:, 0] > np.median(X[:, 0])).astype(int)
    best = pg.DecisionTree(criterion, 1).fit(X, y)
    blinded = pg.DecisionTree(criterion, 1).fit(X * (np.arange(2) != best.final.tree.feature[0]), y)
    assert [ORACLE.check(run, X, y).verdict for run in (best, blinded)] == ["agrees", "disagrees"]


@pytest.mark.parametrize("kind", [pg.DecisionTree, pg.ID3])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_xor_is_solved_although_the_first_split_gains_nothing(kind, criterion):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert kind(criterion).fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize("kind", [pg.DecisionTree, pg.ID3])
def test_nothing_to_split(kind):
    assert kind().fit([[1, 2]], ["a"]).predict([[0, 0]]) == ["a"]
    assert len(kind().fit([1, 2, 3], [7, 7, 7]).steps) == 1
    twins = kind().fit([5, 5, 5], [0, 1, 1])
    assert twins.predict([5]) == [1] and "identical points" in twins.reason


def test_neighbouring_floats_are_told_apart():
    x = 1 + np.finfo(float).eps * np.arange(4)
    assert pg.DecisionTree().fit(x, [0, 1, 0, 1]).predict(x).tolist() == [0, 1, 0, 1]


def test_a_very_deep_tree_needs_no_recursion():
    x = np.arange(1200)
    assert (pg.DecisionTree().fit(x, x % 2).predict(x) == x % 2).all()


@pytest.mark.parametrize("model", [pg.DecisionTree(), pg.ID3(), pg.RandomForest(10), pg.AdaBoost()], ids=type)
@pytest.mark.parametrize(("factor", "shift"), CHANGES_OF_UNIT)
def test_units_do_not_matter(model, factor, shift):
    X, y, new = cloud(1), np.arange(60) % 3, cloud(2)
    assert (
        model.fit(X * factor + shift, y).predict(new * factor + shift) == model.fit(X, y).predict(new)
    ).all()


def test_cross_validated_depths_match_separate_fits():
    X, y = cloud(4, 150), np.arange(150) % 3
    model, folds = pg.DecisionTree(min_samples_leaf=8), [(f.train, f.test) for f in k_fold(y, 5)]
    found = fold_accuracies(model, X, y)
    for depth in DEPTHS[:5]:
        limited = replace(model, max_depth=depth)
        assert found[:, depth - 1].tolist() == [
            np.mean(limited.fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in folds
        ]
    # scikit-learn breaks a tie between features by its seed, so each fold must match one of its trees.
    settings = {"criterion": "entropy", "max_depth": 2, "min_samples_leaf": 8}
    references = [DecisionTreeClassifier(**settings, random_state=seed) for seed in range(6)]
    scores = np.array([cross_val_score(reference, X, y, cv=folds) for reference in references])
    assert (found[:, 1] == scores).any(axis=0).all()
    assert best_depth(np.array([[0.5, 0.9, 0.9, 0.7]])) == 2


def test_a_many_way_split_by_hand():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1], [2, 0], [2, 1]], [0, 0, 1, 1, 0, 1]
    run = pg.ID3(categorical=(0, 1)).fit(X, y)
    root, second = run.final.splits
    assert root.gains == pytest.approx([2 / 3, 1 - mixture("entropy", np.array([0, 0, 1]), np.ones(3))])
    assert (root.feature, len(root.children), second.feature) == (0, 3, 1)
    assert np.isnan(second.gains[0])
    assert run.predict(X).tolist() == y


def test_an_unseen_category_gets_the_majority_at_its_question():
    run = pg.ID3(categorical=[0]).fit([0, 1, 1, 2], list("abbc"))
    assert run.predict([1.5, 9]).tolist() == ["b", "b"]


@given(point_sets, criteria, st.integers(1, 3))
def test_the_gains_of_a_mixed_table_match_their_definition(X, criterion, min_leaf):
    X, y = np.column_stack([labels_for(X, 1, 4), X]), labels_for(X)
    run = pg.ID3(criterion, 2, min_leaf, categorical=(0,)).fit(X, y)
    assert TABLE_ORACLE.check(run, X, y).verdict == "agrees"
    assert all(split.gains[split.feature] >= np.nanmax(split.gains) - 1e-9 for split in run.final.splits)


@pytest.mark.parametrize("columns", [(2,), (-1,), "ab", (0.5,)])
def test_categorical_must_name_columns(columns):
    with pytest.raises(pg.InputError, match="categorical"):
        pg.ID3(categorical=columns).fit([[0, 1], [1, 0]], [0, 1])


def test_a_wide_table_searched_a_few_columns_at_a_time_gives_the_same_gains(monkeypatch):
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 6, (40, 8)).astype(float), rng.integers(0, 3, 40)
    model = pg.ID3(categorical=(2,))
    at_once = model.gains(X, y)
    monkeypatch.setattr(id3, "MAX_COUNTS", 3 * 40 * 3)
    np.testing.assert_equal(model.gains(X, y), at_once)
