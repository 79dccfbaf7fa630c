"""Estimating a parameter as samples arrive: maximum likelihood, MAP and the whole posterior."""

from dataclasses import dataclass
from math import lgamma, nan, sqrt

import numpy as np

from playground.algorithms.probability.gaussians import (
    COVARIANCE_TYPES,
    Gaussians,
    restricted,
    units_of,
    weighted_moments,
)
from playground.algorithms.run import Algorithm, Ending, Learning, thin
from playground.arrays import Floats
from playground.data import slider_units
from playground.errors import InputError
from playground.settings import choice, even_steps, number
from playground.wording import count

PSEUDO_COUNTS = (1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0)


def _all_seen(n: int) -> Ending:
    return Ending("converged", f"All the data has been used: {count(n, 'sample')}.")


@dataclass(frozen=True)
class CoinStep:
    """After n tosses, the posterior over θ, the chance of heads, is Beta(a, b)."""

    n: int
    heads: int
    a: float
    b: float

    @property
    def mle(self) -> float:
        return self.heads / self.n if self.n else nan

    @property
    def map(self) -> float:
        """The posterior's peak. A flat one has none."""
        return (self.a - 1) / (self.a + self.b - 2) if self.a + self.b > 2 else nan

    @property
    def mean(self) -> float:
        return self.a / (self.a + self.b)

    @property
    def deviation(self) -> float:
        return sqrt(self.mean * (1 - self.mean) / (self.a + self.b + 1))

    def log_likelihood(self, theta: Floats) -> Floats:
        return _log_powers(theta, self.heads, self.n - self.heads)

    def slope(self, theta: float) -> float:
        """d ln L / dθ. A side that never came up adds nothing, even at θ = 0 or 1."""
        heads, tails = self.heads, self.n - self.heads
        return (heads and heads / theta) - (tails and tails / (1 - theta))

    @property
    def curvature(self) -> float:
        """d² ln L / dθ² at the MLE, if both sides came up."""
        return -self.heads / self.mle**2 - (self.n - self.heads) / (1 - self.mle) ** 2

    def log_posterior(self, theta: Floats) -> Floats:
        log_area = lgamma(self.a) + lgamma(self.b) - lgamma(self.a + self.b)
        return _log_powers(theta, self.a - 1, self.b - 1) - log_area


def _log_powers(theta: Floats, heads: float, tails: float) -> Floats:
    """ln θ^heads (1 − θ)^tails, where 0⁰ is 1."""
    tiny = np.finfo(float).tiny
    return heads * np.log(np.maximum(theta, tiny)) + tails * np.log(np.maximum(1 - theta, tiny))


@dataclass(frozen=True)
class CoinEstimation(Algorithm[CoinStep]):
    """Estimates a coin's chance of heads. X is a column of tosses: 1 for heads and 0 for tails."""

    a: float = number(
        5.0,
        "Prior heads a",
        "The prior is Beta(a, b). It acts like a − 1 earlier heads and b − 1 earlier tails. With a = b = 1, "
        "it is flat.",
        slider_values=PSEUDO_COUNTS,
        low=1,
        high=1e9,
    )
    b: float = number(
        5.0,
        "Prior tails b",
        "The prior acts like b − 1 earlier tails. A larger b moves it towards θ = 0.",
        slider_values=PSEUDO_COUNTS,
        low=1,
        high=1e9,
    )

    def learn(self, X: Floats, y: None) -> Learning[CoinStep]:
        tosses = _as_tosses(X)
        for n in thin(len(tosses) + 1):  # 0, 1, 2 and so on, then in larger strides
            heads = int(tosses[:n].sum())
            # The prior times the likelihood is a Beta again, with the counts added.
            yield CoinStep(n, heads, a=self.a + heads, b=self.b + n - heads)
        return _all_seen(len(tosses))


def _as_tosses(X: Floats) -> Floats:
    if X.shape[1] != 1 or not np.isin(X, (0, 1)).all():
        raise InputError("X must be one column of tosses. Write 1 for heads and 0 for tails.")
    return X[:, 0]


def _log_normal(x: Floats, mean: float, deviation: float) -> Floats:
    bell = Gaussians.of(np.array([[mean]]), np.array([[[deviation**2]]]), np.array([deviation]))
    return bell.log_density(x[:, None])[0]


@dataclass(frozen=True)
class MeanStep:
    """After n samples from N(θ, σ²), the posterior over θ is N(mean, deviation²)."""

    n: int
    mle: float  # the samples' mean x̄
    scatter: float  # Σ (x − x̄)²
    sigma: float
    mean: float
    deviation: float

    @property
    def map(self) -> float:
        return self.mean  # a Gaussian peaks at its mean

    def log_likelihood(self, theta: Floats) -> Floats:
        """Σ ln N(x | θ, σ²), which depends on the samples only through x̄ and their scatter."""
        if not self.n:
            return np.zeros(len(theta))
        return self.n * _log_normal(theta, self.mle, self.sigma) - self.scatter / (2 * self.sigma**2)

    def slope(self, theta: float) -> float:
        """d ln L / dθ = Σ (x − θ) / σ²"""
        return self.n * (self.mle - theta) / self.sigma**2

    @property
    def curvature(self) -> float:
        """d² ln L / dθ², which is the same at every θ."""
        return -self.n / self.sigma**2

    def log_posterior(self, theta: Floats) -> Floats:
        return _log_normal(theta, self.mean, self.deviation)


@dataclass(frozen=True)
class MeanEstimation(Algorithm[MeanStep]):
    """Estimates the mean of the first feature, whose deviation σ is taken as known."""

    prior_mean: float = number(
        0.0,
        "Prior mean μ₀",
        "Where you believe the mean is, before any sample.",
        slider_values=even_steps(-5, 5, 0.5),
        low=-1e50,
        high=1e50,
        unit=slider_units.size_of_x,
    )
    prior_deviation: float = number(
        0.7,
        "Prior standard deviation σ₀",
        "How uncertain the prior is about the mean. A large value makes the prior nearly flat.",
        slider_values=(0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 2.0, 5.0, 10.0, 100.0),
        low=1e-50,
        high=1e50,
        unit=slider_units.size_of_x,
    )
    sigma: float = number(
        1.5,
        "Known standard deviation σ",
        "The standard deviation of the samples, which is assumed to be known.",
        slider_values=(0.1, 0.2, 0.5, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0),
        low=1e-50,
        high=1e50,
        unit=slider_units.spread_of_x,
    )

    def learn(self, X: Floats, y: None) -> Learning[MeanStep]:
        yield MeanStep(0, nan, 0.0, self.sigma, self.prior_mean, self.prior_deviation)
        for n in thin(len(X) + 1)[1:]:  # 1, 2, 3 and so on, then in larger strides
            x_bar = X[:n, 0].mean()
            scatter = ((X[:n, 0] - x_bar) ** 2).sum()
            # Precisions (1 / variance) add, and weigh the prior's mean against x̄.
            of_prior, of_samples = 1 / self.prior_deviation**2, n / self.sigma**2
            precision = of_prior + of_samples
            mean = (of_prior * self.prior_mean + of_samples * x_bar) / precision
            yield MeanStep(n, x_bar, scatter, self.sigma, mean, 1 / sqrt(precision))
        return _all_seen(len(X))


@dataclass(frozen=True)
class GaussianStep:
    """The maximum-likelihood Gaussian after n samples."""

    n: int
    gaussian: Gaussians  # the one that makes the first n samples likeliest


@dataclass(frozen=True)
class GaussianEstimation(Algorithm[GaussianStep]):
    """The maximum-likelihood mean and covariance of a Gaussian."""

    covariance_type: str = choice(
        "full",
        "Covariance",
        "Full allows any ellipse. Diagonal allows only ellipses that are parallel to the axes. Spherical "
        "allows only circles.",
        COVARIANCE_TYPES,
    )

    def learn(self, X: Floats, y: None) -> Learning[GaussianStep]:
        unit = units_of(X, self.covariance_type)
        for n in thin(len(X) + 1)[1:]:  # 1, 2, 3 and so on, then in larger strides
            # μ = Σ x / n, and Σ = Σ (x − μ)(x − μ)ᵀ / n.
            mean, covariance = weighted_moments(X[:n], np.ones((1, n)))
            covariance = restricted(covariance, self.covariance_type)
            yield GaussianStep(n, Gaussians.of(mean, covariance, unit))
        return _all_seen(len(X))
