"""How good a fit is, by the kind of task and against the reference."""

import numpy as np

from playground.data.splits import stratified_sample
from playground.evaluation.metrics import accuracy, adjusted_rand, rmse, silhouettes
from playground.experiments.topic import Method, Score
from playground.oracle.check import Check
from playground.scene.fit_result import FitResult
from playground.server.memory_queue import claim_memory

SILHOUETTE_POINTS = 1000  # its cost grows with the square


def score(method: Method, fit: FitResult) -> Score:
    if method.score:
        return method.score(fit)
    problem, run = fit.problem, fit.run
    if method.requirements.target is None:
        return _clustering_score(fit)
    name, measure = ("Accuracy", accuracy) if method.requirements.target == "classes" else ("RMSE", rmse)
    parts = {"training": (problem.X, problem.y), "validation": (problem.X_test, problem.y_test)}
    with np.errstate(over="ignore", invalid="ignore"):
        values = {part: measure(y, run.predict(X)) for part, (X, y) in parts.items() if len(X)}
    return Score(name, values, "highest" if measure is accuracy else "lowest")


def reference_check(method: Method, fit: FitResult) -> Check:
    problem, run = fit.problem, fit.run
    claim_memory(method.working_bytes(problem))
    return method.oracle.check(run, problem.X, problem.y if run.algorithm.target else None)


def _clustering_score(fit: FitResult) -> Score:
    """Clustering holds no points out; where the true classes are known, they are what validates it."""
    problem, labels = fit.problem, fit.run.final.labels
    sample = stratified_sample(labels - labels.min(), SILHOUETTE_POINTS)
    values = {"silhouette": float(silhouettes(problem.X[sample], labels[sample]).mean())}
    if len(problem.classes) > 1:
        values["match with true classes"] = adjusted_rand(labels, problem.y)
    return Score("Score", values)
