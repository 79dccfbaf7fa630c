"""The optimisers' race against SciPy: numerical gradients, and the minimum nearest to the leader."""

from itertools import pairwise
from typing import Any

import numpy as np

from playground.algorithms.descent.race import ADAPTIVE, RACERS, RaceStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Measure, Oracle, exactly, judge
from playground.oracle.updates import UpdateRule


def _moves(run: Run[RaceStep]) -> Measure:
    """Each racer's every step, worked out again from its last position and the gradient that it was given."""
    race, theirs = run.algorithm, []
    rules = [
        UpdateRule(
            "plain" if name == "sgd" else name,
            race.adaptive_rate if name in ADAPTIVE else race.learning_rate,
            race.momentum,
        )
        for name in RACERS
    ]
    for before, step in pairwise(run.steps):
        moves = [rule.move(g) for rule, g in zip(rules, step.gradients, strict=True)]
        theirs.append(before.thetas + np.where(step.diverged[:, None], 0, moves))
    return Measure(
        "Positions, by each optimiser’s rule", [step.thetas for step in run.steps[1:]], theirs, 1e-9
    )


def compare(run: Run[RaceStep], fitted: Any, X: Floats, y: Floats) -> Check:
    from scipy.optimize import minimize

    (J, theta, *_), start, final = run.algorithm.problem(X, y), run.steps[0], run.final
    nudges = np.diag(1e-5 * np.maximum(np.abs(theta), 1))
    slope = (J.cost(theta + nudges) - J.cost(theta - nudges)) / (2 * nudges.diagonal())
    first = Measure("First gradient, and by finite differences", run.steps[1].gradients[0], slope, 1e-5)
    costs = Measure("Final costs, reported and recomputed", final.costs, J.cost(final.thetas), 1e-9)
    moves = _moves(run)
    # On level ground finite differences give only rounding error, which no ratio can judge.
    level = np.abs(first.ours - slope).max() <= 1e-8 * start.costs[0] + 1e-9
    if not (costs.close and moves.close and (first.close or level)):
        return Check("disagrees", [first, costs, moves], "The run's numbers do not follow from its settings.")

    leader = int(final.costs.argmin())
    lowest = minimize(
        J.cost, final.thetas[leader], method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-14}
    )
    name = f"Fall in cost of the best optimiser, {list(RACERS.values())[leader]}, and to SciPy's minimum"
    fall = Measure(name, start.costs[0] - final.costs[leader], start.costs[0] - lowest.fun, 1e-4)
    measures = [first] * first.close + [costs, moves, fall]
    flat = (
        run.status == "converged"
        and np.abs(J.gradient(final.thetas[leader])).max() <= 1e-3 * np.abs(slope).max() + 1e-9
    )
    return judge(
        run, measures, "The gradient is 0 here, so descent stops. SciPy does not use it." if flat else ""
    )


def requirements(run: Run[RaceStep], X: Floats, y: Any) -> list[Measure]:
    steps = len(run.steps) - 1
    return [exactly("Steps", steps, run.algorithm.max_iter if run.status == "capped" else max(steps, 1))]


ORACLE = Oracle(
    lambda run, X, y: None,
    compare,
    "scikit-learn offers no optimisers on their own. The gradient is checked by finite differences, and "
    "every step by separately written update rules. Then SciPy's "
    "Nelder–Mead search, which uses no gradient, continues from where the best optimiser stopped.",
    result=("run.final.costs.min()", ""),
    requirements=requirements,
)
