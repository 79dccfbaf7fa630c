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
    memberships,
    restricted,
    scaled_joint,
    units_of,
    weighted_moments,
)
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.ties import first_max
from playground.settings import choice, log_steps, number, random_seed
from playground.wording import count, num

MIN_LOG_SHARE = -200.0  # keeps a component that is far from every point from dividing 0 by 0


@dataclass(frozen=True)
class MixtureStep:
    """The mixture at the start, or after an E step or an M step."""

    phase: Literal["start", "E", "M"]
    iteration: int
    weights: Floats  # π
    gaussians: Gaussians  # μ and Σ
    log_likelihood: float  # ln L = Σ ln p(x), with these parameters
    X: Floats = field(repr=False)  # shared by all steps, so that none need keep k·n responsibilities

    def explain(self, X: Floats) -> tuple[Floats, Floats]:
        """The responsibilities for the rows of X, as (k, n), and their log-densities ln p(x)."""
        return bayes_rule(log_joint(X, self.weights, self.gaussians), MIN_LOG_SHARE)

    @property
    def labels(self) -> Ints:
        return first_max(self.explain(self.X)[0], axis=0)

    def sample(self, n: int, seed: int = 0) -> tuple[Floats, Ints]:
        """New points, and the component that made each: pick one by weight, then draw from it."""
        picking, drawing = np.random.default_rng(seed).spawn(2)
        which = picking.choice(len(self.weights), n, p=self.weights)
        return self.gaussians.sample(which, drawing), which


def log_joint(X: Floats, weights: Floats, gaussians: Gaussians) -> Floats:
    """ln π N(x | μ, Σ), as (k, n)."""
    return np.log(weights)[:, None] + gaussians.log_density(X)


def joint_densities(X: Floats, weights: Floats, gaussians: Gaussians) -> tuple[Floats, float]:
    """π N(x | μ, Σ), as (k, n) and up to a factor for each point, and the log-likelihood Σ ln p(x)."""
    joint, log_p = scaled_joint(log_joint(X, weights, gaussians), MIN_LOG_SHARE)
    return joint, float(log_p.sum())


@dataclass(frozen=True)
class GaussianMixture(Algorithm[MixtureStep]):
    """Models the data as a weighted sum of k Gaussians, fitted by expectation-maximisation (EM)."""

    n_components: int = number(
        3, "Components k", "How many Gaussians to fit.", slider_values=range(1, 11), low=1
    )
    covariance_type: str = choice(
        "full",
        "Covariance type",
        "Full allows ellipses at any angle. Diagonal allows only ellipses parallel to the axes. Spherical "
        "allows only circles.",
        COVARIANCE_TYPES,
    )
    init: Any = choice(
        "k-means",
        "Initialisation",
        "How the first means are chosen. Random picks random points, Spread uses k-means++, and k-means "
        "uses the clusters that k-means finds. You can also drag the means on the plot.",
        {"random": "Random", "k-means++": "Spread", "k-means": "k-means"},
        or_placed=True,
    )
    floor: float = number(
        1e-6,
        "Minimum variance",
        "The smallest variance that a component may have in any direction, as a fraction of the data's "
        "variance.",
        slider_values=log_steps(1e-12, 0.1, (1,)),
        low=1e-12,
        high=1,
        advanced=True,
    )
    tol: float = number(
        1e-4,
        "Tolerance",
        "If an iteration increases the log-likelihood per point by less than this, EM stops after the next "
        "one.",
        slider_values=log_steps(1e-8, 0.01, (1,)),
        low=0,
        advanced=True,
    )
    max_iter: int = number(
        100,
        "Maximum iterations",
        "An iteration is one E step and one M step.",
        slider_values=(1, 2, 5, 10, 20, 50, 100),
        low=1,
        advanced=True,
    )
    seed: int = random_seed(
        "A different seed gives different starting means.",
        when=lambda m: isinstance(m.init, str),
        advanced=True,
    )

    def learn(self, X: Floats, y: None) -> Learning[MixtureStep]:
        X = self.checked_input(X)
        weights, gaussians = self.start(X)
        joint, log_likelihood = joint_densities(X, weights, gaussians)
        history = [log_likelihood]
        yield MixtureStep("start", 0, weights, gaussians, log_likelihood, X)

        while True:
            iteration = len(history)
            # E: γ = π N(x | μ, Σ) / p(x), each component's responsibility for each point.
            gamma = joint / joint.sum(axis=0)
            yield MixtureStep("E", iteration, weights, gaussians, log_likelihood, X)
            if ending := self.ending(history, len(X)):
                return ending

            # M: refit each component, with each point weighted by its responsibility.
            weights = gamma.sum(axis=1) / len(X)
            means, covariances = weighted_moments(X, gamma)
            gaussians = self.constrained(means, covariances, gaussians.unit)
            joint, log_likelihood = joint_densities(X, weights, gaussians)
            history.append(log_likelihood)
            yield MixtureStep("M", iteration, weights, gaussians, log_likelihood, X)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_a_row_each(self.init, self.n_components, "mean")

    def checked_input(self, X: Floats) -> Floats:
        require_distinct_points(X, self.n_components)
        return np.asfortranarray(X)  # the sums run down columns

    def ending(self, log_likelihoods: list[float], n: int) -> Ending | None:
        """As in scikit-learn, one more iteration follows the one that gained too little."""
        if len(log_likelihoods) > 2 and abs(log_likelihoods[-2] - log_likelihoods[-3]) < self.tol * n:
            return Ending("converged", f"EM converged: ln L grew by less than {num(self.tol)} per point.")
        if len(log_likelihoods) > self.max_iter:
            return Ending("capped", f"Stopped at the limit of {count(self.max_iter, 'iteration')}.")
        return None

    def constrained(self, means: Floats, covariances: Floats, unit: Floats) -> Gaussians:
        """With covariances of the chosen type, and no variance below the floor."""
        return Gaussians.of(means, restricted(covariances, self.covariance_type), unit, self.floor)

    def start(self, X: Floats) -> tuple[Floats, Gaussians]:
        k, unit = self.n_components, units_of(X, self.covariance_type)
        if self.init == "k-means":
            members = memberships(KMeans(k, seed=self.seed).fit(X).final.labels, k)
            return members.mean(axis=1), self.constrained(*weighted_moments(X, members), unit)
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
