"""A mixture of Gaussians by EM: share each point among the components, refit each to its shares."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from playground.algorithms.clustering.centres import require_a_row_each, require_distinct_points
from playground.algorithms.clustering.k_means import KMeans
from playground.algorithms.probability.gaussians import (
    COVARIANCE_TYPES,
    Gaussians,
    bayes_rule,
    fit_gaussians,
    memberships,
    units_of,
)
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.ties import first_max
from playground.settings import choice, log_steps, number, random_seed
from playground.wording import count, num

MIN_LOG_SHARE = -200.0  # keeps a component that is far from every point from dividing 0 by 0


@dataclass(frozen=True)
class MixtureStep:
    phase: Literal["start", "E", "M"]
    iteration: int
    weights: Floats  # π
    gaussians: Gaussians  # μ and Σ
    log_likelihood: float  # ln L = Σ ln p(x), with these parameters
    X: Floats = field(repr=False)  # shared by all steps, so that none need keep k·n responsibilities

    def explain(self, X: Floats) -> tuple[Floats, Floats]:
        """The responsibilities for the rows of X, as (k, n), and their log-densities ln p(x)."""
        return expectation(X, self.weights, self.gaussians)

    @property
    def labels(self) -> Ints:
        return first_max(self.explain(self.X)[0], axis=0)

    def sample(self, n: int, seed: int = 0) -> tuple[Floats, Ints]:
        """New points, and the component that made each: pick one by weight, then draw from it."""
        picking, drawing = np.random.default_rng(seed).spawn(2)
        which = picking.choice(len(self.weights), n, p=self.weights)
        return self.gaussians.sample(which, drawing), which


def expectation(X: Floats, weights: Floats, gaussians: Gaussians) -> tuple[Floats, Floats]:
    """γ = π N(x | μ, Σ) / p(x), where p(x) is the sum of that numerator over the components."""
    return bayes_rule(np.log(weights)[:, None] + gaussians.log_density(X), MIN_LOG_SHARE)


@dataclass(frozen=True)
class GaussianMixture(Algorithm[MixtureStep]):
    n_components: int = number(
        3, "Components k", "How many Gaussians to fit.", slider_values=range(1, 11), low=1
    )
    covariance_type: str = choice(
        "full",
        "Covariance",
        "Full allows tilted ellipses, diagonal only upright ones, and spherical only circles.",
        COVARIANCE_TYPES,
    )
    init: Any = choice(
        "k-means",
        "Start",
        "The first means: random points, points spread out by k-means++, or the clusters that k-means finds. "
        "You can also drag them on the plot.",
        {"random": "Random", "k-means++": "Spread", "k-means": "k-means"},
        or_placed=True,
    )
    floor: float = number(
        1e-6,
        "Variance floor",
        "The least variance of a component in any direction, as a share of the data's variance.",
        slider_values=log_steps(1e-12, 0.1, (1,)),
        low=1e-12,
        high=1,
        advanced=True,
    )
    tol: float = number(
        1e-4,
        "Tolerance",
        "Once a round raises the log-likelihood by less than this per point, the next is the last.",
        slider_values=log_steps(1e-8, 0.01, (1,)),
        low=0,
        advanced=True,
    )
    max_iter: int = number(
        100,
        "Most rounds",
        "A round is one E step and one M step.",
        slider_values=(1, 2, 5, 10, 20, 50, 100),
        low=1,
        advanced=True,
    )
    seed: int = random_seed(
        "Another seed gives another start.", when=lambda m: isinstance(m.init, str), advanced=True
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        require_a_row_each(self.init, self.n_components, "mean")

    def learn(self, X: Floats, y: None) -> Learning[MixtureStep]:
        require_distinct_points(X, self.n_components)
        X = np.asfortranarray(X)  # the sums below run down columns
        weights, gaussians = self.start(X)
        gamma, log_p = expectation(X, weights, gaussians)
        log_likelihood = float(log_p.sum())
        yield MixtureStep("start", 0, weights, gaussians, log_likelihood, X)
        yield MixtureStep("E", 1, weights, gaussians, log_likelihood, X)

        gain = np.inf
        for t in range(1, self.max_iter + 1):
            settled = abs(gain) < self.tol * len(X)  # then this round is the last, as in scikit-learn

            # M: refit each component, with every point counting by its responsibility γ.
            weights = gamma.sum(axis=1) / len(X)
            gaussians = fit_gaussians(X, gamma, self.covariance_type, gaussians.unit, self.floor)

            # E: share the points out again. The denominators are also the new parameters' likelihood.
            gamma, log_p = expectation(X, weights, gaussians)
            before, log_likelihood = log_likelihood, float(log_p.sum())
            gain = log_likelihood - before
            yield MixtureStep("M", t, weights, gaussians, log_likelihood, X)
            yield MixtureStep("E", t + 1, weights, gaussians, log_likelihood, X)

            if settled:
                return Ending("converged", f"The gain in a round fell below {num(self.tol)} per point.")
        return Ending("capped", f"Stopped at the limit of {count(self.max_iter, 'round')}.")

    def start(self, X: Floats) -> tuple[Floats, Gaussians]:
        k, unit = self.n_components, units_of(X, self.covariance_type)
        if self.init == "k-means":
            members = memberships(KMeans(k, seed=self.seed).fit(X).final.labels, k)
            return members.mean(axis=1), fit_gaussians(X, members, self.covariance_type, unit, self.floor)
        *_, (means, _) = KMeans(k, self.init, self.seed).seeding(X)
        # Equal weights, and upright ellipses that are each a k-th of the data's size.
        covariances = np.tile(np.diag(unit**2) / k**2, (k, 1, 1))
        return np.full(k, 1 / k), Gaussians.of(means, covariances, unit, self.floor)

    def answer(self, step: MixtureStep, X: Floats) -> Ints:
        return first_max(step.explain(X)[0], axis=0)

    def n_parameters(self, d: int) -> int:
        per_covariance = {"full": d * (d + 1) // 2, "diag": d, "spherical": 1}[self.covariance_type]
        return self.n_components * (1 + d + per_covariance) - 1  # the weights sum to 1

    def bic(self, step: MixtureStep) -> float:
        """The Bayesian information criterion: the misfit, plus a price for each parameter."""
        n, d = step.X.shape
        return float(-2 * step.log_likelihood + self.n_parameters(d) * np.log(n))
