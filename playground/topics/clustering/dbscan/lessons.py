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
        f"It found {count(_clusters(fit), 'cluster')} without being told how many. Their match with the "
        f"true arms is {num(_match(fit), 2)} (1 is perfect, 0 is chance); k-means gets {by_centres:.2f}. "
        "A cluster needs only an unbroken chain of core points, not a centre.",
    )


def unequal_densities(fits: Sequence[FitResult]) -> Finding:
    y = fits[0].problem.y
    small, large = (fit.run.final.labels for fit in fits)
    lost = np.mean(small[y == 2] == NOISE)
    apart = [np.median(labels[y == 0]) != np.median(labels[y == 1]) for labels in (small, large)]
    kept = np.mean(large[y == 2] != NOISE)
    return Finding(
        apart == [True, False] and lost > 0.8 and kept > 0.8,
        f"A keeps the tight groups apart but calls {percent(lost)} of the loose group noise. B takes in "
        f"{percent(kept)} of the loose group but merges the tight ones. One ε sets one density for the "
        "whole plot, and this data has two.",
    )


def too_small_or_large(fits: Sequence[FitResult]) -> Finding:
    radii, clusters = [fit.run.algorithm.eps for fit in fits], [_clusters(fit) for fit in fits]
    right = [eps for eps, fit in zip(radii, fits, strict=True) if _match(fit) > 0.9] or [np.nan]
    worst = int(np.argmax(clusters))
    return Finding(
        clusters[0] == 0 and clusters[worst] > 4 and radii[worst] < right[0] and clusters[-1] == 1,
        f"At ε = {num(radii[0])} every point is noise, and at {num(radii[worst])} the moons are in "
        f"{clusters[worst]} pieces. From {num(right[0])} to {num(right[-1])} it finds both. Any larger, and "
        "a ball bridges the gap: one bridge is enough to merge two clusters.",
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
        predict="The two arms wind round the same centre. Can DBSCAN tell them apart?",
        watch="How the ball creeps along one arm and never crosses the gap.",
        explain=any_shape,
        next_try="Raise the data’s noise until one bridge joins the arms. Does a larger m break it?",
    ),
    "densities": Lesson(
        "Unequal densities",
        Setup(TIGHT_AND_LOOSE, settings={"eps": 0.9, "min_samples": 5}),
        against=Setup(TIGHT_AND_LOOSE, settings={"eps": 0.3, "min_samples": 5}),
        predict="There are three groups. A has a small ε and B a large one. Which finds all three?",
        watch="The loose group in A, and the gap between the tight groups in B.",
        explain=unequal_densities,
        next_try="Look for an ε that finds all three. Then try a Gaussian mixture on this data.",
    ),
    "radius": Lesson(
        "ε too small and too large",
        Setup(generated("moons", noise=0.15), settings={"min_samples": 5}),
        sweep="eps",
        predict="As ε grows from almost nothing, does the number of clusters rise or fall?",
        watch="The crosses turning into fragments, and the fragments joining up.",
        explain=too_small_or_large,
        next_try="Close the sweep and click the k-distance plot where its curve bends upwards.",
    ),
}
