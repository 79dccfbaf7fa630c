"""Three forms for the class densities p(x | ω): Gaussians, a Gaussian on one feature, and mass functions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.probability.bayes import BayesClassifier
from playground.algorithms.probability.gaussians import (
    Gaussians,
    memberships,
    restricted,
    units_of,
    weighted_moments,
)
from playground.arrays import Floats, Ints
from playground.errors import InputError
from playground.settings import choice, number, placed

MAX_VALUES = 1000


def class_gaussians(X: Floats, y: Ints, counts: Ints, covariance: str, by_hand: Any) -> Gaussians:
    X, (K, d) = np.asfortranarray(X), (len(counts), X.shape[1])  # the sums run down columns
    if by_hand is None:
        means, covariances = weighted_moments(X, memberships(y, K))
    elif np.shape(by_hand) == (K, d + d * d):
        means, covariances = np.array(by_hand)[:, :d], np.array(by_hand)[:, d:].reshape(K, d, d)
    else:
        raise InputError(
            f"The Gaussians set by hand must be {K} rows of {d + d * d} numbers: each class's mean, and then "
            "its covariance. Reset them."
        )
    if covariance == "shared":  # pooled over the classes, so the x² terms of the discriminants cancel
        covariances = np.tile(np.average(covariances, axis=0, weights=counts), (K, 1, 1))
    if covariance == "diag":  # the naive assumption: within a class, the features are independent
        covariances = restricted(covariances, "diag")
    return Gaussians.of(means, covariances, units_of(X))


@dataclass(frozen=True)
class GaussianBayes(BayesClassifier):
    """A Bayes classifier with a Gaussian for each class: naive Bayes, LDA or QDA."""

    covariance: str = choice(
        "full",
        "Covariance",
        "Naive ignores correlations (naive Bayes). Shared uses one covariance matrix for all classes "
        "(linear discriminant analysis). Full gives each class its own (quadratic discriminant analysis).",
        {"diag": "Naive", "shared": "Shared", "full": "Full"},
    )
    gaussians: Any = placed("Gaussians set by hand", "A row per class: its mean, then its covariance.")

    def class_densities(self, X: Floats, y: Ints, counts: Ints) -> Gaussians:
        return class_gaussians(X, y, counts, self.covariance, self.gaussians)


@dataclass(frozen=True)
class FirstFeature:
    """Class densities that read only the first column of X."""

    gaussians: Gaussians

    def log_density(self, X: Floats) -> Floats:
        return self.gaussians.log_density(X[:, :1])


@dataclass(frozen=True)
class UnivariateBayes(BayesClassifier):
    """A Bayes classifier with a Gaussian for each class, on the first feature alone."""

    variance: str = choice(
        "full",
        "Variance",
        "Use the same variance for all classes, or a separate variance for each.",
        {"shared": "Shared", "full": "One per class"},
    )
    bells: Any = placed("Gaussians set by hand", "A row per class: its mean and its variance.")

    def class_densities(self, X: Floats, y: Ints, counts: Ints) -> FirstFeature:
        return FirstFeature(class_gaussians(X[:, :1], y, counts, self.variance, self.bells))


@dataclass(frozen=True, eq=False)
class MassFunctions:
    """Class densities for independent features that take whole values."""

    tables: tuple[Floats, ...]  # per feature, P(value | ω) as (classes, values)

    def log_density(self, X: Floats) -> Floats:
        values = whole_values(X, [table.shape[1] for table in self.tables])
        return np.sum([np.log(table)[:, x] for table, x in zip(self.tables, values.T, strict=True)], axis=0)


@dataclass(frozen=True)
class DiscreteBayes(BayesClassifier):
    """Naive Bayes for features that take the values 0, 1, 2 and so on."""

    alpha: float = number(
        1.0,
        "Smoothing",
        "This number is added to every count, so that a value never seen in a class does not get "
        "probability 0 (Laplace smoothing).",
        slider_values=(0.01, 0.1, 0.5, 1.0, 2.0, 5.0, 20.0),
        low=1e-100,
        high=1e100,
    )

    def class_densities(self, X: Floats, y: Ints, counts: Ints) -> MassFunctions:
        tables = []
        for x in whole_values(X, MAX_VALUES).T:
            seen = np.full((len(counts), x.max() + 1), self.alpha)
            np.add.at(seen, (y, x), 1)
            tables.append(seen / seen.sum(axis=1, keepdims=True))
            tables[-1].setflags(write=False)
        return MassFunctions(tuple(tables))


def whole_values(X: Floats, n_values: Any) -> Ints:
    if ((X < 0) | (X % 1 != 0) | (n_values <= X)).any():
        highest = ", ".join(str(n - 1) for n in np.atleast_1d(n_values))
        raise InputError(f"X must hold whole numbers from 0 up to {highest}. Put the values into bins first.")
    return X.astype(int)
