"""Principal component analysis: turn the axes to the directions of most variance, and keep the first few."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats
from playground.data.scaling import constant_columns
from playground.data.ties import TIE, first_max, rising_order, rounded
from playground.errors import InputError
from playground.settings import number
from playground.wording import count, percent


@dataclass(frozen=True)
class PCAStep:
    """What is known after each phase. The points themselves follow from `transform` and `reconstruct`."""

    phase: Literal["data", "centre", "covariance", "eigenvectors", "rotate", "project", "reconstruct"]
    mean: Floats  # μ; 0 before centring
    covariance: Floats  # C; empty until it is computed, and for data with more columns than rows
    axes: Floats  # every eigenvector u as a row, by falling eigenvalue; empty until they are found
    eigenvalues: Floats  # λ, the variance along each
    kept: int = 0  # how many axes the points are expressed in; 0 before the rotation

    @classmethod
    def nothing_known(cls, d: int) -> "PCAStep":
        return cls("data", np.zeros(d), np.empty((0, d)), np.empty((0, d)), np.empty(0))

    @property
    def components(self) -> Floats:
        return self.axes[: self.kept]

    @property
    def explained_variance(self) -> Floats:
        return self.eigenvalues[: self.kept]

    @property
    def explained_variance_ratio(self) -> Floats:
        return self.explained_variance / self.eigenvalues.sum()

    def transform(self, X: Floats) -> Floats:
        """z = U (x − μ)."""
        return (X - self.mean) @ self.components.T if self.kept else X - self.mean

    def reconstruct(self, Z: Floats) -> Floats:
        """x̂ = μ + Uᵀ z."""
        return self.mean + (Z @ self.components if self.kept else Z)


@dataclass(frozen=True)
class PCA(Algorithm[PCAStep]):
    """Finds the directions of most variance, and projects the points onto the first few."""

    n_components: Any = number(
        "all",
        "Components k",
        "How many principal components to keep. Auto keeps one if the data has two features, and two if it "
        "has more.",
        slider_values=("auto", *range(1, 11), "all"),
        low=1,
    )

    def learn(self, X: Floats, y: None) -> Learning[PCAStep]:
        (n, d), k = X.shape, self.checked_count(X)
        X = np.asfortranarray(X)  # the sums below run down columns
        yield (step := PCAStep.nothing_known(d))

        mean = X.mean(axis=0)
        centred = X - mean
        centred[:, constant_columns(X)] = 0  # rounding error is not variance
        yield (step := replace(step, phase="centre", mean=mean))

        C = centred.T @ centred / (n - 1) if d <= n else step.covariance
        yield (step := replace(step, phase="covariance", covariance=C))

        eigenvalues, axes = principal_axes(C, centred)  # C u = λ u, the largest λ first
        step = replace(step, phase="eigenvectors", axes=axes, eigenvalues=eigenvalues)
        yield step

        yield replace(step, phase="rotate", kept=len(axes))  # z = U (x − μ)
        yield replace(step, phase="project", kept=k)  # keep the first k coordinates
        yield replace(step, phase="reconstruct", kept=k)  # x̂ = μ + Uᵀ z
        return _variance_kept(eigenvalues, k)

    def checked_count(self, X: Floats) -> int:
        """How many components to keep, if the data has them."""
        n, d = X.shape
        k = {"all": min(n, d), "auto": min(n, 2 if d > 2 else 1)}.get(self.n_components, self.n_components)
        if k > min(n, d):
            raise InputError(
                f"Data with {count(n, 'point')} and {count(d, 'feature')} has only "
                f"{count(min(n, d), 'component')}, not {k}. Keep fewer components."
            )
        return k

    def answer(self, step: PCAStep, X: Floats) -> Floats:
        return step.transform(X)


def _variance_kept(eigenvalues: Floats, k: int) -> Ending:
    share, available = (
        percent(eigenvalues[:k].sum() / eigenvalues.sum()),
        count(len(eigenvalues), "component"),
    )
    return Ending(
        "converged",
        f"With {k} of {available}, {share} of the variance is kept.",
    )


def principal_axes(C: Floats, centred: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues, and the eigenvectors as rows. C is empty for data with more columns than rows."""
    if not centred.any():
        raise InputError(
            "All the points are the same, so no direction has any variance. Add different points."
        )
    eigenvalues, axes = eigenvectors(C) if len(C) else eigenvectors_of_wide_data(centred)
    if not eigenvalues.any():  # the squares have underflowed
        raise InputError("The points are too close together to measure their spread. Use a smaller unit.")
    # u and −u are the same axis: take the one whose largest entry is positive.
    axes *= np.sign(axes[np.arange(len(axes)), first_max(np.abs(axes))])[:, None]
    return eigenvalues, axes


def eigenvectors(C: Floats) -> tuple[Floats, Floats]:
    """The solutions of C u = λ u, the largest λ first."""
    # With the widest column first, the solver keeps small eigenvalues accurate beside huge ones.
    order, spreads = rising_order(-C.diagonal()), np.sqrt(C.diagonal())
    # In a round cloud every direction is an eigenvector. Without its rounding error, C keeps the data's axes.
    C = np.where(np.abs(C) > TIE * np.outer(spreads, spreads), C, 0)
    eigenvalues, U = np.linalg.eigh(C[order][:, order])
    axes = U[np.argsort(order)].T
    falling = np.lexsort([first_max(np.abs(axes)), rounded(-eigenvalues)])
    return np.maximum(eigenvalues[::-1], 0), axes[falling]


def eigenvectors_of_wide_data(centred: Floats) -> tuple[Floats, Floats]:
    """For images, C would be huge. The singular value decomposition finds its eigenvectors without it."""
    U, singular_values, _ = np.linalg.svd(centred.T, full_matrices=False)
    return singular_values**2 / (len(centred) - 1), U.T
