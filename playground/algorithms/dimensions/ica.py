"""FastICA: whiten the data, then turn the axes until each one's values are as far from Gaussian as can be."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import acos, degrees
from typing import Literal, NamedTuple

import numpy as np

from playground.algorithms.dimensions.pca import PCA
from playground.algorithms.run import Algorithm, Ending, Learning, Status
from playground.arrays import Floats
from playground.data.scaling import Scaler
from playground.errors import InputError
from playground.settings import choice, log_steps, number, random_seed
from playground.wording import count


class Contrast(NamedTuple):
    """A function G whose mean tells a signal from a Gaussian."""

    G: Callable[[Floats], Floats]
    derivatives: Callable[[Floats], tuple[Floats, Floats]]  # g and g′

    def non_gaussianity(self, S: Floats) -> Floats:
        """(E[G(s)] − E[G(ν)])² for each column s, where ν is a standard Gaussian."""
        nodes, weights = GAUSSIAN_QUADRATURE
        return (self.G(S).mean(axis=0) - np.average(self.G(nodes), weights=weights)) ** 2


GAUSSIAN_QUADRATURE = np.polynomial.hermite_e.hermegauss(60)
CONTRASTS = {
    "logcosh": Contrast(
        lambda s: np.abs(s) + np.log((1 + np.exp(-2 * np.abs(s))) / 2),
        lambda s: ((g := np.tanh(s)), 1 - g * g),
    ),
    "exp": Contrast(
        lambda s: -np.exp(-s * s / 2), lambda s: (s * (bell := np.exp(-s * s / 2)), (1 - s * s) * bell)
    ),
    "cube": Contrast(lambda s: (s * s) ** 2 / 4, lambda s: (s * s * s, 3 * s * s)),
}


@dataclass(frozen=True)
class ICAStep:
    """The unmixing so far: a whitening, followed by a rotation."""

    phase: Literal["standardise", "whiten", "start", "update"]
    mean: Floats  # μ
    whitening: Floats  # K: z = K(x − μ) has uncorrelated columns of variance 1
    rotation: Floats  # W, with a unit vector w in each row
    turn: float = 0.0  # the largest angle by which a w has just moved, in degrees

    @property
    def components(self) -> Floats:
        """The unmixing matrix."""
        return self.rotation @ self.whitening

    @property
    def mixing(self) -> Floats:
        """A in x = μ + As: each column is one source's direction in the data."""
        return np.linalg.inv(self.components)

    def sources(self, X: Floats) -> Floats:
        return (X - self.mean) @ self.components.T


@dataclass(frozen=True)
class FastICA(Algorithm[ICAStep]):
    """Independent component analysis: separates mixed signals by making each as non-Gaussian as it can."""

    fun: str = choice(
        "logcosh",
        "Contrast function G",
        "The function that measures how far a signal is from Gaussian. The fourth power is the most "
        "sensitive to outliers.",
        {"logcosh": "ln cosh", "exp": "exp", "cube": "4th power"},
    )
    tol: float = number(
        1e-8,
        "Tolerance",
        "The run stops when 1 − cos θ is below this for every axis, where θ is the angle by which the axis "
        "rotated.",
        slider_values=log_steps(1e-10, 1e-2, (1,)),
        positive=True,
        advanced=True,
    )
    max_iter: int = number(
        50,
        "Maximum iterations",
        "The run stops after this many iterations, even if it has not converged.",
        slider_values=(1, 2, 5, 10, 20, 50),
        low=1,
        advanced=True,
    )
    seed: int = random_seed("A different seed starts the axes at a different angle.", advanced=True)

    def learn(self, X: Floats, y: None) -> Learning[ICAStep]:
        n, d = X.shape
        scaler = Scaler.z_score(X)
        step = ICAStep("standardise", scaler.offset, np.diag(1 / scaler.scale), np.eye(d))
        yield step
        K = whitening(scaler.apply(X)) / scaler.scale
        Z = K @ (X - step.mean).T  # a column per point
        yield (step := replace(step, phase="whiten", whitening=K))
        W = random_rotation(d, self.seed)
        yield replace(step, phase="start", rotation=W)

        for iteration in range(1, self.max_iter + 1):
            # w ← E[z g(w·z)] − E[g′(w·z)] w, for each row w of W.
            g, g_prime = CONTRASTS[self.fun].derivatives(W @ Z)
            new = orthonormal(g @ Z.T / n - g_prime.mean(axis=1, keepdims=True) * W)
            W, cosine = aligned(new, W)
            yield replace(step, phase="update", rotation=W, turn=degrees(acos(cosine)))
            if 1 - cosine < self.tol:
                return _ending("converged", "stopped rotating", iteration)
        return _ending("capped", "were still rotating", self.max_iter)

    def answer(self, step: ICAStep, X: Floats) -> Floats:
        return step.sources(X)


def _ending(status: Status, outcome: str, iterations: int) -> Ending:
    return Ending(status, f"The axes {outcome} after {count(iterations, 'iteration')}.")


def random_rotation(d: int, seed: int) -> Floats:
    W = orthonormal(np.random.default_rng(seed).normal(size=(d, d)))
    W[-1] *= np.sign(np.linalg.det(W))  # a rotation, not a reflection
    return W


def aligned(new: Floats, old: Floats) -> tuple[Floats, float]:
    """The new axes, flipped to face the old (w and −w are one axis), and the cosine of the largest turn."""
    cosines = (new * old).sum(axis=1, keepdims=True)
    return np.where(cosines < 0, -new, new), min(np.abs(cosines).min(), 1)


def whitening(X: Floats) -> Floats:
    """Stretch along each principal component to variance 1."""
    n, d = X.shape
    pca = PCA().fit(X).final
    if n <= d or pca.eigenvalues[-1] < 1e-12 * pca.eigenvalues[0]:
        raise InputError(
            f"ICA cannot find {d} sources here: a feature is constant, or is a combination of the others. "
            "Add points that do not lie on one line, or choose other features."
        )
    return pca.axes.T / np.sqrt(pca.eigenvalues * (n - 1) / n) @ pca.axes


def orthonormal(W: Floats) -> Floats:
    """(WWᵀ)^(−1/2) W: the nearest unit vectors at right angles, so that no two find the same source."""
    U, _, Vt = np.linalg.svd(W)
    return U @ Vt
