"""Refit a polynomial on many training sets, and split its error into bias², variance and noise."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from playground.algorithms.linear.polynomial import Lasso, PolynomialStep, Ridge
from playground.algorithms.run import Run
from playground.arrays import Floats

Sample = tuple[Floats, Floats]


class TrueCurve(NamedTuple):
    """y = f(x) + noise with standard deviation σ"""

    f: Callable[[Floats], Floats]
    sigma: float


class ErrorDecomposition(NamedTuple):
    """Mean squared errors, one for each step."""

    bias: Floats  # bias²; it includes the noise if the true curve is unknown
    variance: Floats
    noise: float | None
    measured: Floats  # the fits' error on answers that they never saw


def fresh_noise(X: Floats, truth: TrueCurve, n_samples: int, rng: np.random.Generator) -> Iterator[Sample]:
    """The same x with new noise. Each draw is also used negated, so that luck does not pass for bias."""
    clean = truth.f(X[:, 0])
    for i in range(n_samples):
        if i % 2 == 0:
            noise = rng.normal(0, truth.sigma, len(X))
        yield X, clean + (-1) ** i * noise


def bootstraps(X: Floats, y: Floats, n_samples: int, rng: np.random.Generator) -> Iterator[Sample]:
    for _ in range(n_samples):
        rows = rng.integers(len(X), size=len(X))
        yield X[rows], y[rows]


def refits(run: Run[PolynomialStep], samples: Iterable[Sample], at: Floats) -> Floats:
    """What each step's model says at the rows of `at`, once refitted: (steps, samples, rows)."""
    model, answers = run.algorithm, []
    lams = [step.lam for step in run.steps]
    for X, y in samples:
        steps = list(model.learn(X, y, lams) if isinstance(model, Ridge | Lasso) else model.learn(X, y))
        answers.append(steps[0].intercept + np.array([step.weights for step in steps]) @ steps[0].terms(at).T)
    return np.stack(answers, axis=1)


def decompose_with_curve(
    answers: Floats, at: Floats, truth: TrueCurve, rng: np.random.Generator
) -> ErrorDecomposition:
    clean = truth.f(at[:, 0])
    unseen = clean + rng.normal(0, truth.sigma, answers.shape[1:])
    against_curve = decompose_without_curve(answers, clean)
    return against_curve._replace(noise=truth.sigma**2, measured=((answers - unseen) ** 2).mean(axis=(1, 2)))


def decompose_without_curve(answers: Floats, y: Floats) -> ErrorDecomposition:
    return ErrorDecomposition(
        bias=((answers.mean(axis=1) - y) ** 2).mean(axis=1),
        variance=answers.var(axis=1).mean(axis=1),
        noise=None,
        measured=((answers - y) ** 2).mean(axis=(1, 2)),
    )
