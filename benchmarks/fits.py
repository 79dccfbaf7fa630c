"""Each fit, recording included, against the scikit-learn counterpart that its page's check uses."""

import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import geometric_mean

import sklearn  # noqa: F401  (so that its libraries are loaded before their threads are limited)
from threadpoolctl import threadpool_limits

from benchmarks.pages import UNSEEN_SEED
from playground.data.generators import Recipe
from playground.data.problem import Needs
from playground.errors import InputError
from playground.topics import catalog
from playground.topics.plan import Plan
from playground.topics.topic import Setup

SIZES = (300, 3000, 10_000)
SECONDS_PER_TIMING = 0.3


def best_time(work: Callable[[], object]) -> float:
    times: list[float] = []
    while sum(times) < SECONDS_PER_TIMING and len(times) < 30:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def timings(plan: Plan, n: int) -> tuple[float, float, str] | None:
    """Our seconds, scikit-learn's, and the check's verdict; None where there is no such pair of fits."""
    if n > plan.method.needs.max_points < Needs().max_points:  # its page samples, and so would a user
        return None
    source = replace(plan.source, origin=replace(plan.source.origin, n=n, seed=UNSEEN_SEED))  # type: ignore[call-arg]
    method = replace(plan.method, needs=replace(plan.method.needs, max_points=n, test_share=0))
    try:
        trial = replace(plan, source=source, method=method).fit()
    except InputError:
        return None
    algorithm, X = trial.run.algorithm, trial.problem.X.copy()
    y = trial.problem.y if algorithm.target else None
    if not (estimator := method.oracle.counterpart(trial.run, X, y)):
        return None
    fitted = estimator.build().fit(X, y)
    verdict = method.oracle.compare(trial.run, fitted, X, y).verdict
    return best_time(lambda: algorithm.fit(X, y)), best_time(lambda: estimator.build().fit(X, y)), verdict


def report(slugs: list[str]) -> Iterator[str]:
    yield "| Page, method | " + " | ".join(f"{n:,} points" for n in SIZES) + " |\n|---|" + "--:|" * len(SIZES)
    ratios = []
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for slug in slugs:
            topic = catalog.load(slug)
            for name, method in topic.methods.items():
                plan = Plan.of(topic, Setup(method=name))
                if method.own_problem or not isinstance(plan.source.origin, Recipe):
                    continue
                found = [timings(plan, n) for n in SIZES]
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
