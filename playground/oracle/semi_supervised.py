"""Label propagation and self-training against scikit-learn's."""

from typing import Any

import numpy as np

from playground.algorithms.neighbours.search import nearest
from playground.algorithms.run import Run
from playground.algorithms.semi_supervised.self_training import confidence
from playground.arrays import Floats, Ints
from playground.oracle.check import Check, Estimator, Measure, Oracle, Verdict, exactly


def _verdict(measures: list[Measure], tie: str) -> Check:
    """Both sides take the same rounds, so stopping early excuses no difference."""
    verdict: Verdict = "tie or convention" if tie else "disagrees"
    return Check("agrees", measures) if all(m.close for m in measures) else Check(verdict, measures, tie)


def _propagation(run: Run[Any], X: Floats, y: Any) -> Estimator:
    model, k = run.algorithm, len(run.final.neighbours)
    arguments = {"kernel": "knn", "n_neighbors": k, "max_iter": model.max_iter, "tol": model.tol}
    return Estimator("sklearn.semi_supervised.LabelPropagation", arguments)


def _compare_propagation(run: Run[Any], fitted: Any, X: Floats, y: Any) -> Check:
    final, solved, tie = run.final, run.final.solved_from is not None, ""
    measures = [
        Measure("Each point’s class probabilities", final.iterated.T, fitted.label_distributions_, 1e-9),
        Measure("Rounds", run.indices[-1] - solved, fitted.n_iter_, 0),
    ]
    ours, theirs = np.sort(final.neighbours.T), np.sort(fitted.nn_fit.kneighbors(X, return_distance=False))
    if solved and len(ours) == len(X):
        heard = np.where(np.equal(y, -1)[:, None], final.F.T[theirs].sum(axis=1), fitted.label_distributions_)
        onward = heard / np.maximum(heard.sum(axis=1, keepdims=True), 1)
        measures.append(Measure("Solved probabilities, and after one more round", final.F.T, onward, 1e-9))
    if not np.array_equal(ours, theirs):
        reach = [np.linalg.norm(X[rows] - X[:, None], axis=2).max(axis=1) for rows in (ours, theirs)]
        if np.allclose(reach[0], nearest(X, X, ours.shape[1]).distances[:, -1], 1e-9, 0):
            tie = (
                "Some points have two equally distant candidates for their last neighbour."
                if np.allclose(reach[0], reach[1], 1e-9, 0)
                else "scikit-learn’s distances lose digits on this data, so it picks other neighbours."
                if (reach[0] <= reach[1] * (1 + 1e-9)).all()
                else ""
            )
    return _verdict(measures, tie)


PROPAGATION = Oracle(
    _propagation,
    _compare_propagation,
    'This is `LabelPropagation(kernel="knn")`: a point counts among its own neighbours, and −1 marks an '
    "unlabelled point. A point that no label reaches stays unlabelled here; scikit-learn gives it the first "
    "class. It never solves exactly, so its probabilities are compared with our last round’s, and solved "
    "ones must stay the same in one more round on its graph.",
    result=("run.final.iterated.sum(axis=1)", "model.label_distributions_.sum(axis=0)"),
    requirements=lambda run, X, y: [
        exactly("Neighbours", len(run.final.neighbours), min(run.algorithm.n_neighbors, len(X)))
    ],
)


def _compare_self_training(run: Run[Any], fitted: None, X: Floats, y: Any) -> Check:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.semi_supervised import SelfTrainingClassifier

    model, y = run.algorithm.model, np.asarray(y)
    leads: list[Floats] = []

    class Wrapped(ClassifierMixin, BaseEstimator):
        def fit(self, X: Floats, y: Ints) -> "Wrapped":
            self.run_, self.classes_ = model.fit(X, y), np.unique(y)
            return self

        def predict_proba(self, X: Floats) -> Floats:
            """Only the place and the order of the rows' largest entries matter."""
            leads.append(confidence(model.scores(self.run_.final, X)))
            return np.where(self.run_.predict(X)[:, None] == self.classes_, leads[-1][:, None], -1)

    size, rounds = run.algorithm.batch_size(y), run.indices[-1]
    theirs = SelfTrainingClassifier(Wrapped(), criterion="k_best", k_best=size, max_iter=rounds).fit(X, y)
    when = np.where(y == -1, -1, 0)
    for number, step in enumerate(run.steps):
        when[step.adopted] = number
    measures = [
        Measure("Each point’s label", np.asarray(run.classes)[run.final.labels], theirs.transduction_, 0),
        Measure("The round that labelled it", when, theirs.labeled_iter_, 0),
        Measure("The last classifier’s predictions", run.predict(X), theirs.estimator_.run_.predict(X), 0),
    ]
    tie = ""
    for number, (step, lead) in enumerate(zip(run.steps[1:], leads, strict=False), 1):
        if not np.array_equal(when == number, theirs.labeled_iter_ == number):
            equally_sure = Measure("", step.confidence, np.sort(lead)[::-1][:size], 1e-9).close
            tie = f"In round {number}, equally confident points competed for the last places." * equally_sure
            break
    return _verdict(measures, tie)


def _self_training_requirements(run: Run[Any], X: Floats, y: Any) -> list[Measure]:
    """Unless its classifier fails, it goes on until every point has a label."""
    failed = run.status in ("diverged", "infeasible")
    return [] if failed else [exactly("Points left without a label", np.sum(run.final.labels == -1), 0)]


SELF_TRAINING = Oracle(
    lambda run, X, y: None,
    _compare_self_training,
    '`SelfTrainingClassifier(criterion="k_best")` is wrapped round this project’s classifier, which has its '
    "own check on its own page. It is given the confidence in place of a probability, since not every "
    "classifier has one. Of equally confident points we take the earlier rows; scikit-learn may take any.",
    result=("np.bincount(run.final.labels + 1)", ""),
    requirements=_self_training_requirements,
)
