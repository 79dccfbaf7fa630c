"""Each fit, recording included, against the scikit-learn counterpart that its page's check uses."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import geometric_mean
from timeit import timeit
from typing import Any

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.pages import UNSEEN_SEED
from playground import KNN, SVM
from playground.data.generators import GeneratorSettings
from playground.data.source import generated
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup

SIZES = (300, 3000, 10_000)
SECONDS_PER_TIMING = 0.8
SLOWEST_TO_ENLARGE = 0.3  # seconds; past it, the next size would take up to a minute


def best_times(*works: Callable[[], object]) -> list[float]:
    """Taking turns, so that a slow moment of the machine falls on all alike."""
    rounds: list[list[float]] = []
    while np.sum(rounds) < SECONDS_PER_TIMING and len(rounds) < 100:
        rounds.append([timeit(work, "gc.enable()", number=1) for work in works])
    return np.min(rounds, axis=0).tolist()


def at_our_tolerance(estimator: Any) -> Any:
    """The checks give SVC a tighter tolerance than SMO's, which here would be more work."""
    parameters = estimator.get_params()
    searched = [model for grid in parameters.get("param_grid", ()) for model in grid["model"]]
    for model in (estimator, *parameters.values(), *searched):
        if isinstance(model, SVC):
            model.set_params(tol=SVM().tol)
    return estimator


def timings(plan: Plan, n: int) -> tuple[float, float, str] | None:
    """Our seconds, scikit-learn's, and the check's verdict; None where there is no such pair of fits."""
    source = replace(plan.source, origin=replace(plan.source.origin, n=n, seed=UNSEEN_SEED))  # type: ignore[call-arg]
    method = replace(plan.method, requirements=replace(plan.method.requirements, max_points=n, test_share=0))
    try:
        fit = replace(plan, source=source, method=method).fit()
    except InputError:
        return None
    algorithm, X = fit.run.algorithm, fit.problem.X.copy()
    y = fit.problem.y if algorithm.target else None
    if not (estimator := method.oracle.counterpart(fit.run, X, y)):
        return None
    verdict = method.oracle.compare(fit.run, estimator.build().fit(X, y), X, y).verdict

    def work(model: Any) -> None:
        fitted = model.fit(X, y)
        if isinstance(algorithm, KNN):  # its fit only stores the points
            fitted.predict(X)

    reference = at_our_tolerance(estimator.build())
    ours, theirs = best_times(lambda: work(algorithm), lambda: work(reference))
    return ours, theirs, verdict


def timings_by_size(plan: Plan) -> list[tuple[float, float, str] | None]:
    found: list[tuple[float, float, str] | None] = []
    for n in SIZES:
        too_slow = found and (not found[-1] or max(found[-1][:2]) > SLOWEST_TO_ENLARGE)
        found.append(None if too_slow else timings(plan, n))
    return found


def plans(slug: str) -> Iterator[tuple[str, Plan]]:
    topic = catalog.load(slug)
    for name in topic.methods:
        yield name, Plan.of(topic, Setup(method=name))
    if slug == "perceptron":  # its own data is separable, and its time grows with its mistakes
        yield "on overlapping classes", Plan.of(topic, Setup(generated("blobs", noise=1.0)))


def report(slugs: list[str]) -> Iterator[str]:
    yield "| Page, method | " + " | ".join(f"{n:,} points" for n in SIZES) + " |\n|---|" + "--:|" * len(SIZES)
    ratios = []
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for slug in slugs:
            for name, plan in plans(slug):
                if plan.method.make_problem or not isinstance(plan.source.origin, GeneratorSettings):
                    continue
                found = timings_by_size(plan)
                ratios += [
                    theirs / ours
                    for ours, theirs, verdict in filter(None, found)
                    if verdict != "not converged"
                ]
                if any(found):
                    yield f"| {slug}, {name} | " + " | ".join(map(cell, found)) + " |"
    if ratios:
        yield f"\nGeometric mean of {len(ratios)} ratios without a †: **{geometric_mean(ratios):.1f}×**."


def cell(found: tuple[float, float, str] | None) -> str:
    if found is None:
        return "–"
    ours, theirs, verdict = found
    mark = {"not converged": " †", "disagrees": " DISAGREES"}.get(verdict, "")
    return f"{theirs / ours:.2f}× ({1000 * ours:.{1 if ours < 0.01 else 0}f} ms){mark}"
