"""The forest against scikit-learn: exactly for each split, statistically for the whole."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.algorithms.trees.forest import ForestStep, out_of_bag_errors
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge
from playground.oracle.splits import node_impurities

TREES_CHECKED, NODES_CHECKED = 5, 60
POINTS_VOTED_ON = 200


def counterpart(run: Run[ForestStep], X: Floats, y: Ints) -> Estimator | None:
    forest = run.algorithm
    if forest.criterion == "accuracy":
        return None
    names = ("n_estimators", "criterion", "max_depth", "min_samples_leaf")
    return Estimator(
        "sklearn.ensemble.RandomForestClassifier",
        {name: getattr(forest, name) for name in names}
        | {
            "max_features": "sqrt" if forest.max_features == "sqrt" else None,
            "max_samples": forest.sample_size(len(X)),
            "oob_score": True,
            "random_state": forest.seed,
        },
    )


def compare(run: Run[ForestStep], fitted: Any, X: Floats, y: Ints) -> Check:
    forest = run.algorithm
    theirs: list[Any] = []
    ours: list[Any] = []
    for step in run.steps[:TREES_CHECKED]:
        own, reference = node_impurities(
            step.tree, forest, X, y, step.drawn, NODES_CHECKED, forest.max_features == "sqrt"
        )
        ours, theirs = ours + own, theirs + reference
    measures = [Measure("Impurity before and after each split", ours, theirs, 1e-9)]
    error = out_of_bag_errors(run.steps, X, y)[-1]
    if not fitted or np.isnan(error):
        return judge(run, measures)
    # scikit-learn's own oob_score_ counts a point that was in every sample as a vote for the first class.
    shares = fitted.oob_decision_function_
    judged = shares.sum(axis=1) > 0
    if judged.any():
        reference_accuracy = np.mean(shares[judged].argmax(axis=1) == y[judged])
        measures.append(
            Measure("Out-of-bag accuracy", 1 - error, reference_accuracy, 1 / np.sqrt(judged.sum()))
        )
    luck = (
        "Every split checked is the best one. The two forests drew different samples, so their votes differ."
    )
    return judge(run, measures, luck if measures[0].close else "")


def requirements(run: Run[ForestStep], X: Floats, y: Ints) -> list[Measure]:
    from scipy.stats import mode

    forest, trees = run.algorithm, len(run.steps)
    size = max(round(forest.max_samples * len(X)), 1)
    votes = mode([step.tree.predict(X[:POINTS_VOTED_ON]) for step in run.steps]).mode
    return [
        exactly("Trees", trees, trees if run.status == "capped" else forest.n_estimators),
        exactly("Size of each sample", [step.drawn.sum() for step in run.steps], [size] * trees),
        exactly("Classes chosen by the vote", forest.answer(run.final, X[:POINTS_VOTED_ON]), votes),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "This app and scikit-learn draw different samples, so their forests differ. At the first "
    f"{NODES_CHECKED} nodes of the first {TREES_CHECKED} trees, scikit-learn finds the best split for the "
    "same sample and feature, which must match exactly. Out-of-bag accuracy must match to within 1/√n, twice "
    "its largest standard error. scikit-learn averages the leaves' class proportions, which is the same as a "
    "vote when leaves are pure.",
    result=("np.mean(run.predict(X) == y)", "model.score(X, y)"),
    requirements=requirements,
)
