"""k-nearest neighbours against scikit-learn's KNeighborsClassifier."""

from typing import Any

import numpy as np

from playground.algorithms.neighbours.search import nearest
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, exactly, judge

PROBES = 400


def counterpart(run: Run[Any], X: Floats, y: Any) -> Estimator:
    model = run.algorithm
    arguments = {"n_neighbors": run.final.k, "metric": model.metric, "weights": model.weights}
    if model.metric == "minkowski":
        arguments["p"] = model.p
    # Its brute-force Euclidean distances lose digits on data that lies far from the origin.
    arguments["algorithm"] = "brute" if model.metric == "cosine" else "kd_tree"
    return Estimator("sklearn.neighbors.KNeighborsClassifier", arguments)


def compare(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    model, step = run.algorithm, run.final
    # At the stored points themselves, the nearest neighbour would be no test at all.
    queries = np.random.default_rng(0).uniform(np.min(X, axis=0), np.max(X, axis=0), (PROBES, X.shape[1]))
    found = model.neighbours(step, queries)
    votes = model.votes(step, found)
    ours, theirs = votes / votes.sum(axis=1, keepdims=True), fitted.predict_proba(queries)
    shift = float(model.metric == "cosine")  # 1 − cos is known only to the rounding error of 1
    gaps = Measure("Distances to the neighbours", found.distances, fitted.kneighbors(queries)[0], 1e-7)
    measures = [gaps, Measure("Shares of the vote", ours, theirs, 1e-5)]

    tie = ""
    if np.allclose(gaps.ours + shift, gaps.theirs + shift, 1e-9, 0) and ours.shape == theirs.shape:
        d = nearest(queries, step.X, min(step.k + 1, len(step.X)), model.metric, model.p).distances + shift
        level = np.isclose(d[:, -1], d[:, step.k - 1], 1e-9, 0) & (step.k < len(step.X))
        if level[np.abs(ours - theirs).max(axis=1) > 1e-5].all():
            tie = "The votes differ only where two points tie for the last neighbour."
    return judge(run, measures, tie)


def requirements(run: Run[Any], X: Floats, y: Any) -> list[Measure]:
    return [exactly("Neighbours", run.final.k, min(run.algorithm.n_neighbors, len(X)))]


ORACLE = Oracle(
    counterpart,
    compare,
    f"Both classify {PROBES} random query points within the data’s range, and both give a tied vote to the "
    "first class. If two points are equally distant, this page takes the earlier row, while scikit-learn "
    "may take either.",
    result=("(run.predict(X) == y).mean()", "model.score(X, y)"),
    requirements=requirements,
)
