"""DIANA against its definition, worked out afresh for every split on SciPy's distances."""

from typing import Any

import numpy as np

from playground.algorithms.clustering.hierarchy import HierarchyStep, spans
from playground.algorithms.run import Run
from playground.arrays import Floats, Mask
from playground.oracle.agglomerative import requirements
from playground.oracle.check import Check, Measure, Oracle, judge
from playground.oracle.k_medoids import scipy_distances, scipy_rows

TOLERANCE = 1e-7
MAX_REPLAYED = 500  # the definition takes m³ time for a cluster of m points


def compare(run: Run[HierarchyStep], fitted: None, X: Floats, y: Any) -> Check:
    tree, n, metric = run.final.tree, len(X), run.algorithm.metric
    if n == 1:
        return judge(run, [Measure("Splits", len(tree), 0, 0)])
    order, start, stop = spans(tree)
    diameters, same, tied = np.zeros(n - 1), 0, 0
    for row, left in enumerate(tree[:, 0].astype(int)):
        members = np.sort(order[start[n + row] : stop[n + row]])
        side = np.isin(members, order[start[left] : stop[left]])
        to_sides = np.empty((len(members), 2))  # total distances; the whole table could take 200 MB
        for block, D in scipy_rows(X[members], metric):
            diameters[row], to_sides[block] = max(diameters[row], D.max()), D @ np.column_stack([side, ~side])
        slack = TOLERANCE * diameters[row] + (1e-14 if metric == "cosine" else 0)
        wishes = preferences(side, *to_sides.T), preferences(~side, *to_sides.T[::-1])
        settled = any(wish.max() <= slack for wish in wishes)
        if settled and len(members) <= MAX_REPLAYED:
            splinter, close_call = split_by_definition(scipy_distances(X[members], metric), slack)
            settled = len(set(splinter == side)) == 1
            tied += close_call and not settled
        same += settled
    measures = [
        Measure("Split heights and diameters", tree[:, 2], np.sort(diameters), TOLERANCE),
        Measure("Splits that follow the definition", same, n - 1, 0),
    ]
    explained = same + tied == n - 1 and np.allclose(tree[:, 2], diameters, TOLERANCE, 1e-14)
    return judge(run, measures, "There was a tie for the next point to leave a cluster." if explained else "")


def preferences(splinter: Mask, to_splinter: Floats, to_rest: Floats) -> Floats:
    """Per point that stays: its mean distance to the others that stay, minus that to the splinter group."""
    stay, left = np.count_nonzero(~splinter), np.count_nonzero(splinter)
    if stay == 1:
        return np.full(len(splinter), -np.inf)
    return np.where(splinter, -np.inf, to_rest / (stay - 1) - to_splinter / max(left, 1))


def split_by_definition(D: Floats, slack: float) -> tuple[Mask, bool]:
    """The splinter group, and whether any choice on the way was a tie."""
    splinter, close_call = np.zeros(len(D), dtype=bool), False
    while not splinter.all():
        wish = preferences(splinter, D @ splinter, D @ ~splinter)
        second, first = np.sort(wish)[-2:]
        close_call |= abs(first) <= slack or (first > 0 and first - second <= slack)
        if first <= slack and splinter.any():
            break
        splinter[wish.argmax()] = True
    return splinter, bool(close_call)


ORACLE = Oracle(
    lambda run, X, y: None,
    compare,
    "scikit-learn has no divisive clustering, so the run is checked with SciPy's distances. Each height "
    "must equal its cluster's diameter, and no remaining point may be nearer to the splinter group on "
    f"average. Splits of up to {MAX_REPLAYED} points are also recomputed from the definition.",
    result=("run.steps[1].height", ""),
    requirements=requirements,
)
