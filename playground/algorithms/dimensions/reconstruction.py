"""Rebuild data from its first principal components, one more at each step; and recognise faces by them."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from playground.algorithms.dimensions.pca import PCA, PCAStep
from playground.algorithms.run import Algorithm, Ending, Learning
from playground.arrays import Floats, Ints
from playground.data.distances import squared_distances
from playground.data.ties import first_min
from playground.settings import number
from playground.wording import count, percent


@dataclass(frozen=True)
class ReconstructionStep:
    """The approximation by the first k principal components."""

    pca: PCAStep  # the mean μ, and all the components u with their variances λ
    k: int  # how many components are in use

    @property
    def components(self) -> Floats:
        return self.pca.axes[: self.k]

    @property
    def share(self) -> float:
        """Of the variance, that which the k components keep."""
        return float(self.pca.eigenvalues[: self.k].sum() / self.pca.eigenvalues.sum())

    def weights(self, X: Floats) -> Floats:
        """zⱼ = uⱼ · (x − μ)."""
        return (X - self.pca.mean) @ self.components.T

    def rebuild(self, Z: Floats) -> Floats:
        """x′ = μ + z₁u₁ + … + zₖuₖ. Any further weights are ignored."""
        return self.pca.mean + Z[:, : self.k] @ self.components


@dataclass(frozen=True)
class PCAReconstruction(Algorithm[ReconstructionStep]):
    """Approximates each row by its first principal components, with one more at each step."""

    thinned: ClassVar[bool] = False  # the steps share one PCA

    max_components: int = number(
        32,
        "Maximum components",
        "The animation adds components up to this number, or until the data has no more.",
        slider_values=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 192),
        low=1,
    )

    def learn(self, X: Floats, y: None) -> Learning[ReconstructionStep]:
        pca = PCA().fit(X).final
        # Components without variance point anywhere, and rebuild nothing.
        available = int((pca.eigenvalues > 1e-12 * pca.eigenvalues[0]).sum())
        for k in range(min(self.max_components, available) + 1):
            yield (step := ReconstructionStep(pca, k))
        kept, share = f"{step.k} of {count(available, 'component')}", percent(step.share)
        return Ending("converged", f"With {kept}, {share} of the variance is kept.")

    def answer(self, step: ReconstructionStep, X: Floats) -> Floats:
        return step.rebuild(step.weights(X))


@dataclass(frozen=True)
class EigenfaceStep(ReconstructionStep):
    """The classifier that uses the first k eigenfaces."""

    centroids: Floats  # m: each person's mean weights

    def distances(self, Z: Floats) -> Floats:
        """‖z − m‖ for each face and person. With no components, everyone is equally near."""
        if not self.k:
            return np.zeros((len(Z), len(self.centroids)))
        return np.sqrt(squared_distances(Z[:, : self.k], self.centroids))


@dataclass(frozen=True)
class Eigenfaces(Algorithm[EigenfaceStep]):
    """Classifies a picture by the nearest class mean in the space of the first principal components."""

    target = "classes"
    rows_per_class: ClassVar[int] = 1  # one picture of each person is enough
    thinned: ClassVar[bool] = False

    n_eigenfaces: int = number(
        31,
        "Maximum eigenfaces",
        "The animation adds eigenfaces up to this number. With n training faces, there are at most n − 1.",
        slider_values=(1, 2, 3, 5, 7, 11, 15, 23, 31, 47, 71),
        low=1,
    )

    def learn(self, X: Floats, y: Ints) -> Learning[EigenfaceStep]:
        run = PCAReconstruction(self.n_eigenfaces).fit(X)  # the eigenfaces
        Z = run.final.weights(X)  # each face as a weighted sum of them
        centroids = np.array([Z[y == person].mean(axis=0) for person in np.unique(y)])
        for step in run.steps:
            yield EigenfaceStep(step.pca, step.k, centroids[:, : step.k])
        return Ending(run.status, run.reason)

    def answer(self, step: EigenfaceStep, X: Floats) -> Ints:
        return first_min(step.distances(step.weights(X)))
