"""The Gaussian N(μ, Σ): its log-density, its weighted fit, its ellipses and samples from it."""

from dataclasses import dataclass
from math import pi, sqrt
from typing import Self

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.scaling import constant_columns

COVARIANCE_TYPES = {"full": "Full", "diag": "Diagonal", "spherical": "Spherical"}
FLOOR = 1e-9  # the least variance, as a share of the data's: without one, a lone point has infinite density
ROOT_OF_2_PI = sqrt(2 * pi)


@dataclass(frozen=True, eq=False)
class Gaussians:
    """k Gaussians in d dimensions. Each Σ is kept as S V Λ Vᵀ S, where S holds each feature's `unit`."""

    means: Floats  # μ: (k, d)
    axes: Floats  # V: (k, d, d), an eigenvector per column
    variances: Floats  # Λ: (k, d), along the axes, smallest first
    unit: Floats  # (d,)
    floor: float

    def __post_init__(self) -> None:
        for array in (self.means, self.axes, self.variances, self.unit):
            array.setflags(write=False)

    @classmethod
    def of(cls, means: Floats, covariances: Floats, unit: Floats, floor: float = FLOOR) -> Self:
        """Clipping the eigenvalues gives the likeliest Σ above the floor; adding the floor would not."""
        variances, axes = np.linalg.eigh(covariances / (unit * unit[:, None]))
        return cls(means, axes, np.maximum(variances, floor), unit, floor)

    @property
    def roots(self) -> Floats:
        """A with Σ = A Aᵀ, which turns standard normal noise z into x = μ + A z."""
        stretched = self.axes * np.sqrt(self.variances)[:, None]
        return self.unit[:, None] * stretched @ self.axes.swapaxes(1, 2)

    @property
    def covariances(self) -> Floats:
        return self.roots @ self.roots.swapaxes(1, 2)

    @property
    def collapsed(self) -> Ints:
        """Those that only the floor keeps from having no width at all."""
        return np.flatnonzero(self.variances[:, 0] <= self.floor)

    def log_density(self, X: Floats) -> Floats:
        """ln N(x | μ, Σ) = −½ [(x − μ)ᵀ Σ⁻¹ (x − μ) + ln |2π Σ|], as (k, n)."""
        scales = np.sqrt(self.variances)[:, :, None] * self.unit
        Z = self.axes.swapaxes(1, 2) / scales @ (np.ascontiguousarray(X.T) - self.means[:, :, None])
        Z *= Z
        result = np.full(len(self.unit), -0.5) @ Z
        result -= np.log(ROOT_OF_2_PI * scales.diagonal(0, 1, 2)).sum(axis=1, keepdims=True)
        return result

    def from_noise(self, Z: Floats) -> Floats:
        """μ + A z for each Gaussian and each row of Z, as (k, n, d)."""
        return self.means[:, None] + Z @ self.roots.swapaxes(1, 2)

    def sample(self, which: Ints, rng: np.random.Generator) -> Floats:
        """One point from each of the Gaussians numbered in `which`."""
        return self.from_noise(rng.normal(size=(len(which), len(self.unit))))[which, np.arange(len(which))]


def units_of(X: Floats, covariance_type: str = "full") -> Floats:
    """Each feature's standard deviation, so that the floor means the same in any unit."""
    deviations = np.where(constant_columns(X), 0, X.std(axis=0))
    common = np.sqrt(np.mean(deviations**2)) or 1.0
    return np.where((deviations > 0) & (covariance_type != "spherical"), deviations, common)


def weighted_moments(X: Floats, R: Floats) -> tuple[Floats, Floats]:
    """The likeliest μ and Σ when point i counts R[j, i] times for Gaussian j."""
    N = R.sum(axis=1, keepdims=True)
    means = R @ X / N
    centred = np.ascontiguousarray(X.T) - means[:, :, None]
    return means, (centred * R[:, None]) @ centred.swapaxes(1, 2) / N[:, None]


def restricted(covariances: Floats, covariance_type: str) -> Floats:
    """The likeliest Σ of this type, given the likeliest of any."""
    if covariance_type == "full":
        return covariances
    variances = np.diagonal(covariances, axis1=1, axis2=2)
    if covariance_type == "spherical":
        variances = variances.mean(axis=1, keepdims=True)
    return variances[:, None] * np.eye(covariances.shape[1])


def memberships(labels: Ints, k: int) -> Floats:
    """The weights R by which each point counts for its own group alone."""
    return (labels == np.arange(k)[:, None]).astype(float)


def bayes_rule(log_joint: Floats, least: float = -700.0) -> tuple[Floats, Floats]:
    """From ln P(j) p(x | j), as (k, n), the posteriors P(j | x) and the log-evidence ln p(x)."""
    joint, log_evidence = scaled_joint(log_joint, least)
    return joint / joint.sum(axis=0), log_evidence


def scaled_joint(log_joint: Floats, least: float) -> tuple[Floats, Floats]:
    """P(j) p(x | j) as a share of each point's largest, so that it cannot underflow, and ln p(x).

    No share falls below e^least.
    """
    largest = log_joint.max(axis=0)
    joint = log_joint - largest
    np.exp(np.maximum(joint, least, out=joint), out=joint)
    return joint, largest + np.log(joint.sum(axis=0))
