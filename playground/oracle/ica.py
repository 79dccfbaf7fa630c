"""FastICA against scikit-learn's, up to the sign and the order of the sources."""

from typing import Any

import numpy as np

from playground.algorithms.dimensions.ica import ICAStep
from playground.algorithms.run import Run
from playground.arrays import Floats
from playground.oracle.check import Check, Estimator, Measure, Oracle, judge

TOLERANCE = 1e-3


def counterpart(run: Run[ICAStep], X: Floats, y: Any) -> Estimator:
    arguments = {"fun": run.algorithm.fun, "tol": 1e-12, "max_iter": 1000, "random_state": 0}
    return Estimator("sklearn.decomposition.FastICA", arguments)


def compare(run: Run[ICAStep], fitted: Any, X: Floats, y: Any) -> Check:
    ours, theirs, identity = run.final.sources(X), fitted.transform(X), np.eye(X.shape[1])
    alike = theirs.T @ ours
    partner = np.abs(alike).argmax(axis=0)
    sign = np.sign(alike[partner, np.arange(len(partner))])
    white = Measure("Covariance of the sources", ours.T @ ours / len(X), theirs.T @ theirs / len(X), 1e-6)
    measures = [white, Measure("Sources", ours, sign * theirs[:, partner], TOLERANCE)]
    if not white.close:
        return Check("disagrees", measures)
    # One more iteration by scikit-learn, from where ours stopped.
    onward = {"fun": run.algorithm.fun, "whiten": False, "w_init": identity, "max_iter": 1}
    moved = Estimator("sklearn.decomposition.FastICA", onward).build().fit(ours).components_
    settled = run.status == "converged" and 1 - np.abs(moved.diagonal()).min() < 10 * run.algorithm.tol
    tie = (
        "When scikit-learn starts from these axes, it stays there. So this is a different optimum, or the "
        "tolerance is larger."
    )
    return judge(run, measures, tie if settled else "")


ORACLE = Oracle(
    counterpart,
    compare,
    "ICA cannot recover the order, sign or scale of the sources. Both programs scale them to variance 1. "
    "Each source is compared with its closest match, with its sign changed if necessary.",
    result=("np.sort(abs(run.final.mixing), axis=None)", "np.sort(abs(model.mixing_), axis=None)"),
)
