"""Every method's run on a few points, with settings that make it and its check quick."""

from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from tests.experiments.expectations import expected

POINTS = 40


class Case(NamedTuple):
    oracle: Any
    run: Any
    X: Any
    y: Any

    def verdict(self, run):
        return self.oracle.check(run, self.X, self.y).verdict

    def fitted_with(self, **settings):
        return replace(self.run.algorithm, **settings).fit(self.X, self.y)

    def ending_with(self, **fields):
        return replace(self.run, steps=(*self.run.steps[:-1], replace(self.run.final, **fields)))


@cache
def small_run(slug, method):
    plan = Plan.of(catalog.load(slug), Setup(method=method, settings=expected(slug, method).quick_settings))
    fit = plan.fit()
    algorithm, X = fit.run.algorithm, fit.problem.X
    y = fit.problem.y if algorithm.target else None
    if not plan.method.make_problem:
        order = np.random.default_rng(0).permutation(len(X))
        if slug == "semi-supervised":  # keep its few labelled points
            order = order[np.argsort(y[order] == -1, kind="stable")]
        rows = np.sort(order[:POINTS])
        X, y = X[rows, :4], None if y is None else y[rows]
    return Case(plan.method.oracle, algorithm.fit(X, y), X, y)
