"""The optimisers' race against SciPy: numerical gradients, and the minimum nearest to the leader."""

from typing import Any

import numpy as np

from playground.algorithms.descent.race import RACERS, RaceStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Measure, Oracle, judge


def compare(run: Run[RaceStep], fitted: Any, X: Floats, y: Floats) -> Check:
    from scipy.optimize import minimize

    (J, theta, *_), start, final = run.algorithm.course(X, y), run.steps[0], run.final
    nudges = np.diag(1e-5 * np.maximum(np.abs(theta), 1))
    slope = (J.cost(theta + nudges) - J.cost(theta - nudges)) / (2 * nudges.diagonal())
    first = Measure("First gradient, and by finite differences", run.steps[1].gradients[0], slope, 1e-5)
    costs = Measure("Final costs, reported and recomputed", final.costs, J.cost(final.thetas), 1e-9)
    # On level ground finite differences give only rounding error, which no ratio can judge.
    level = np.abs(first.ours - slope).max() <= 1e-8 * start.costs[0] + 1e-9
    if not (costs.close and (first.close or level)):
        return Check("disagrees", [first, costs], "The run's numbers do not belong to this cost and start.")

    leader = int(final.costs.argmin())
    lowest = minimize(
        J.cost, final.thetas[leader], method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-14}
    )
    name = f"Fall in cost of the leader, {list(RACERS.values())[leader]}, and to SciPy's minimum"
    fall = Measure(name, start.costs[0] - final.costs[leader], start.costs[0] - lowest.fun, 1e-4)
    measures = [costs, fall] if not first.close else [first, costs, fall]
    flat = (
        run.status == "converged"
        and np.abs(J.gradient(final.thetas[leader])).max() <= 1e-3 * np.abs(slope).max() + 1e-9
    )
    return judge(
        run, measures, "The gradient vanishes here, so descent stops; SciPy uses none." if flat else ""
    )


ORACLE = Oracle(
    lambda run, X, y: None,
    compare,
    "scikit-learn offers no optimisers on their own. The gradient is checked by finite differences, and "
    "SciPy's Nelder–Mead search, which uses no gradient, goes on from where the leader stopped.",
    result=("run.final.costs.min()", ""),
)
