"""The lessons of the DBSCAN page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.clustering.dbscan import NOISE
from playground.algorithms.clustering.k_means import KMeans
from playground.data.source import Source, example, generated
from playground.evaluation.metrics import adjusted_rand
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.wording import count, num, percent


def _clusters(fit: FitResult) -> int:
    return int(fit.run.final.labels.max()) + 1


def _match(fit: FitResult) -> float:
    return adjusted_rand(fit.run.final.labels, fit.problem.y)


def any_shape(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    by_centres = adjusted_rand(KMeans(n_clusters=2).fit(fit.problem.X).final.labels, fit.problem.y)
    return Finding(
        _clusters(fit) == 2 and _match(fit) > 0.95 and by_centres < 0.2,
        f"DBSCAN found {count(_clusters(fit), 'cluster')} without being told how many. Its adjusted Rand "
        f"index with the true spirals is {num(_match(fit), 2)}, where 1 is perfect and 0 is random. k-means "
        f"gets {by_centres:.2f}. A DBSCAN cluster needs no centre, only a connected chain of core points.",
    )


def unequal_densities(fits: Sequence[FitResult]) -> Finding:
    y = fits[0].problem.y
    small, large = (fit.run.final.labels for fit in fits)
    lost = np.mean(small[y == 2] == NOISE)
    apart = [np.median(labels[y == 0]) != np.median(labels[y == 1]) for labels in (small, large)]
    kept = np.mean(large[y == 2] != NOISE)
    return Finding(
        apart == [True, False] and lost > 0.8 and kept > 0.8,
        f"Run 1 separates the dense groups, but marks {percent(lost)} of the sparse group as noise. Run 2 "
        f"clusters {percent(kept)} of the sparse group, but merges the dense groups. One value of ε suits "
        "one density, and this data has two.",
    )


def too_small_or_large(fits: Sequence[FitResult]) -> Finding:
    radii, clusters = [fit.run.algorithm.eps for fit in fits], [_clusters(fit) for fit in fits]
    right = [eps for eps, fit in zip(radii, fits, strict=True) if _match(fit) > 0.9] or [np.nan]
    worst = int(np.argmax(clusters))
    return Finding(
        clusters[0] == 0 and clusters[worst] > 4 and radii[worst] < right[0] and clusters[-1] == 1,
        f"With ε = {num(radii[0])}, every point is noise. With ε = {num(radii[worst])}, the moons break "
        f"into {clusters[worst]} clusters. From {num(right[0])} to {num(right[-1])}, DBSCAN finds both "
        "moons. With a larger ε, a core point in one moon reaches the other, and the two clusters merge.",
    )


def _tight_and_loose() -> Source:
    rng, groups = np.random.default_rng(0), np.repeat([0, 1, 2], 50)
    centres, reach = np.array([[-2.4, 0.65], [-2.4, -0.65], [1.7, 0]]), np.array([0.42, 0.42, 2.1])
    places = np.sqrt(rng.random(len(groups))) * reach[groups] * np.exp(2j * np.pi * rng.random(len(groups)))
    X = centres[groups] + np.column_stack([places.real, places.imag])
    return example("Two tight groups and a loose one", X.round(2), groups)


TIGHT_AND_LOOSE = _tight_and_loose()

LESSONS = {
    "any-shape": Lesson(
        "Clusters of any shape",
        Setup(generated("spirals", noise=0.1, n=300), settings={"eps": 0.55, "min_samples": 4}),
        predict="The two spirals have the same centre. Can DBSCAN separate them?",
        watch="The red circle. It moves along one spiral and never reaches the other.",
        explain=any_shape,
        next_try="Increase Noise until the spirals merge. Does a larger m separate them again?",
    ),
    "densities": Lesson(
        "Unequal densities",
        Setup(TIGHT_AND_LOOSE, settings={"eps": 0.9, "min_samples": 5}),
        against=Setup(TIGHT_AND_LOOSE, settings={"eps": 0.3, "min_samples": 5}),
        predict="There are three groups. Run 1 has a small ε, and Run 2 has a large ε. Will either find "
        "all three?",
        watch="The sparse group in Run 1, and the two dense groups in Run 2.",
        explain=unequal_densities,
        next_try="Look for an ε that finds all three. Then try a Gaussian mixture on this data.",
    ),
    "radius": Lesson(
        "ε too small and too large",
        Setup(generated("moons", noise=0.15), settings={"min_samples": 5}),
        sweep="eps",
        predict="As ε grows from almost nothing, does the number of clusters rise or fall?",
        watch="The noise points (crosses) form small clusters, and then these clusters merge.",
        explain=too_small_or_large,
        next_try="Stop the sweep. Then click the k-distance plot where the curve bends upwards.",
    ),
}
