"""DBSCAN against scikit-learn's."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, judge

HAIR = 1e-9
MAX_NEIGHBOURS = 15_000_000  # in all; about 210 MB in scikit-learn


def counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator:
    # Its brute-force distances lose digits on data that lies far from the origin.
    arguments = {"eps": run.algorithm.eps, "min_samples": run.algorithm.min_samples, "algorithm": "kd_tree"}
    return Estimator("sklearn.cluster.DBSCAN", arguments)


def _measures(run: Run[Any], fitted: Any) -> list[Measure]:
    core = np.isin(np.arange(len(fitted.labels_)), fitted.core_sample_indices_)
    return [
        Measure("Each point’s cluster", run.final.labels, fitted.labels_, 0),
        Measure("Which points are core points", run.final.core, core, 0),
    ]


def compare(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    measures, tie = _measures(run, fitted), ""
    if not all(measure.close for measure in measures):
        wider = replace(run.algorithm, eps=run.algorithm.eps * (1 + HAIR)).fit(X)
        same_run = np.array_equal(run.algorithm.fit(X).final.labels, run.final.labels)
        if same_run and all(m.close for m in _measures(wider, counterpart(wider, X, y).build().fit(X))):
            tie = "Some points are ε apart to within rounding. With ε a billionth larger, both agree."
    return judge(run, measures, tie)


def refusal(run: Run[Any]) -> str:
    if run.final.log.n_neighbors.sum() <= MAX_NEIGHBOURS:
        return ""
    return "These neighbourhoods are too large for scikit-learn, which stores them all. Use a smaller ε."


ORACLE = Oracle(
    counterpart,
    compare,
    "In both programs, a point at exactly ε is a neighbour, and each point counts itself. A border point "
    "near two clusters joins the one that was found first. So even the cluster numbers must match.",
    result=("np.bincount(run.final.labels + 1)", "np.bincount(model.labels_ + 1)"),
    refusal=refusal,
)
