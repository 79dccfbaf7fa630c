"""Boosting against scikit-learn, under the same base learner."""

from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.algorithms.trees.adaboost import BoostingStep
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge
from playground.oracle.splits import STUMP, node_impurities

ROUNDS_CHECKED, NODES_CHECKED = 50, 7


def counterpart(run: Run[BoostingStep], X: Floats, y: Ints) -> Estimator | None:
    boost = run.algorithm
    # scikit-learn refuses to fit if even the first tree is no better than guessing.
    if boost.criterion == "accuracy" or boost.weighting == "resample" or run.steps[0].alpha == 0:
        return None
    return Estimator(
        "sklearn.ensemble.AdaBoostClassifier",
        {
            "estimator": Estimator(STUMP, {"criterion": boost.criterion, "max_depth": boost.max_depth}),
            "n_estimators": boost.n_estimators,
            "learning_rate": boost.learning_rate,
            "random_state": 0,
        },
    )


def compare(run: Run[BoostingStep], fitted: Any, X: Floats, y: Ints) -> Check:
    boost, steps = run.algorithm, run.steps
    # The weights again, in closed form: proportional to exp(2 Σ α over the rounds that got the point wrong).
    blame, weights, alphas = np.zeros(len(X)), [], []
    for step in steps:
        weights.append(np.exp(blame - blame.max()) / np.exp(blame - blame.max()).sum())
        blame += 2 * step.alpha * (step.tree.predict(X) != y)
        ordinary = step.error > 0 and step.alpha > 0
        odds = (1 - step.error) / step.error * y.max() if ordinary else 1
        alphas.append(boost.learning_rate * np.log(odds) / 2 if ordinary else step.alpha)
    measures = _replayed(run, X, y, weights, boost.weighting == "reweight")
    measures.append(Measure("α from ε", [step.alpha for step in steps], alphas, 1e-9))
    sound = all(measure.close for measure in measures)
    if fitted:
        voting = [step for step in steps if step.alpha > 0]
        rounds = len(fitted.estimators_)
        measures.append(
            Measure(
                "ε against scikit-learn", [s.error for s in voting], fitted.estimator_errors_[:rounds], 1e-6
            )
        )
        if steps[-1].error > 0:
            measures += [
                Measure(
                    "α against scikit-learn",
                    [s.alpha for s in voting],
                    fitted.estimator_weights_[:rounds] / 2,
                    1e-6,
                ),
                Measure("Training accuracy", np.mean(run.predict(X) == y), fitted.score(X, y), 1e-9),
            ]
    tie = (
        "Every round checked follows the rule, with a best tree for its weights. scikit-learn took another "
        "of two equally good splits, or rounded differently, and later rounds differ from there."
    )
    return judge(run, measures, tie if sound else "")


def compare_three(run: Run[BoostingStep], fitted: None, X: Floats, y: Ints) -> Check:
    said = [step.tree.predict(X) for step in run.steps]
    right = said[0] == y
    balanced = np.where(right, (~right).sum(), right.sum())
    weights = [np.ones(len(X)), balanced, said[0] != said[min(1, len(said) - 1)]][: len(said)]
    return judge(run, _replayed(run, X, y, [w / max(w.sum(), 1) for w in weights], True))


def _replayed(
    run: Run[BoostingStep], X: Floats, y: Ints, weights: list[Floats], check_trees: bool
) -> list[Measure]:
    errors = [w @ (step.tree.predict(X) != y) for step, w in zip(run.steps, weights, strict=True)]
    measures = [Measure("ε under recomputed weights", [step.error for step in run.steps], errors, 1e-9)]
    measures.append(Measure("The last round’s weights", run.final.weights, weights[-1], 1e-9))
    if check_trees:
        ours: list[Any] = []
        theirs: list[Any] = []
        for step, w in zip(run.steps[:ROUNDS_CHECKED], weights, strict=False):
            own, reference = node_impurities(step.tree, run.algorithm, X, y, w, NODES_CHECKED)
            ours, theirs = ours + own, theirs + reference
        measures.append(Measure("Impurity before and after each split", ours, theirs, 1e-6))
    return measures


def requirements(run: Run[BoostingStep], X: Floats, y: Ints) -> list[Measure]:
    """Only a perfect tree, or one no better than guessing, ends boosting early."""
    early = run.final.error == 0 or run.final.error > 1 - 1 / (y.max() + 1) - 1e-9
    return [] if early else [exactly("Rounds", len(run.steps), run.algorithm.n_estimators)]


def three_requirements(run: Run[BoostingStep], X: Floats, y: Ints) -> list[Measure]:
    """A tree is left out only if no point would have any weight for it."""
    first, second = (step.tree.predict(X) for step in (run.steps[0], run.steps[:2][-1]))
    trees = 1 if (first == y).all() else 2 if (first == second).all() else 3
    return [
        exactly("Trees", len(run.steps), trees),
        exactly("Votes", [step.alpha for step in run.steps], [1] * trees),
    ]


ORACLE = Oracle(
    counterpart,
    compare,
    "scikit-learn's estimator weights are ln((1 − ε)/ε), twice our α, which changes no prediction. It "
    "neither resamples nor splits by accuracy. In every case the weights are computed again from a direct "
    f"formula, and when reweighting, the first {ROUNDS_CHECKED} trees are checked against the best splits "
    "for those weights.",
    result=("np.mean(run.predict(X) == y)", "model.score(X, y)"),
    requirements=requirements,
)

THREE_ORACLE = Oracle(
    lambda run, X, y: None,
    compare_three,
    "scikit-learn does not have this method. The three sets of weights are computed again, and each split is "
    "checked against a scikit-learn stump on the same weights.",
    result=("np.mean(run.predict(X) == y)", ""),
    requirements=three_requirements,
)
