"""The lessons of the k-means page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.clustering.k_means import KMeans
from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.wording import num, percent


def bad_start(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, y, inertia = fit.problem.X, fit.problem.y, fit.run.final.inertia
    natural = sum(((X[y == j] - X[y == j].mean(axis=0)) ** 2).sum() for j in np.unique(y))
    return Finding(
        fit.run.status == "converged" and inertia > 2 * natural,
        f"It converged with inertia {num(inertia)}, though one centroid per group would give "
        f"{num(natural)}. Two centroids share one group and another straddles two. No single step can "
        "improve that: a local minimum.",
    )


def repaired(fits: Sequence[FitResult]) -> Finding:
    plain, careful = (fit.run.final.inertia for fit in fits)
    X, k, seeds = fits[0].problem.X, fits[0].run.algorithm.n_clusters, range(20)
    by_chance, by_distance = (
        sum(KMeans(k, init, seed).fit(X).final.inertia < 1.01 * careful for seed in seeds)
        for init in ("random", "k-means++")
    )
    return Finding(
        careful < plain / 2 and by_distance > by_chance,
        f"k-means++ spread its centroids out and reached inertia {num(careful)}, against {num(plain)}. "
        f"It is no guarantee: of {len(seeds)} seeds it finds this clustering with {by_distance}, a random "
        f"start with {by_chance}.",
    )


def dragged_mean(fits: Sequence[FitResult]) -> Finding:
    X, y = fits[0].problem.X[:-1], fits[0].problem.y[:-1]
    middle = X[y == 1].mean(axis=0)
    mean, medoid = (np.linalg.norm(fit.run.final.centers - middle, axis=1).min() for fit in fits)
    return Finding(
        mean > 3 * medoid,
        f"The outlier pulled the mean {num(mean, 2)} away from the middle of its group; the medoid is "
        f"{num(medoid, 2)} away. Squared distances let one far point count for many, and a medoid must "
        "be one of the points.",
    )


def cut_moons(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    agree = np.mean(fit.run.final.labels == fit.problem.y)
    wrong = min(agree, 1 - agree)
    return Finding(
        wrong > 0.15,
        f"{percent(wrong)} of the points ended in the other moon’s cluster. Each point goes to its nearest "
        "centroid, so the boundary between two clusters is always straight, whatever the start.",
    )


def _two_groups_and_an_outlier() -> Source:
    ring = 1.2 * np.column_stack([np.cos(np.arange(7) * 0.9), np.sin(np.arange(7) * 0.9)]).round(2)
    group = np.vstack([ring, [0.05, 0.0]]).round(2)
    X = np.vstack([np.add(group, [-5, 0]), np.add(group, [1, 0]), [7.5, 4.5]]).round(2)
    return example("Two groups and an outlier", X, [0] * 8 + [1] * 9)


FIVE_GROUPS = generated("blobs", classes=5, noise=0.1)
UNLUCKY = Setup(FIVE_GROUPS, settings={"n_clusters": 5, "init": "random", "seed": 1})
OUTLIER = _two_groups_and_an_outlier()
TWO_STARTS = {"n_clusters": 2, "init": ((-4.2, 0.9), (0.0, -0.6))}

LESSONS = {
    "bad-start": Lesson(
        "A bad start",
        UNLUCKY,
        predict="Five clear groups and five centroids. Will each group end up with one of its own?",
        watch="The group that starts with two centroids.",
        explain=bad_start,
        next_try="Two starting rings share a group. Drag one of them into the group that has none.",
    ),
    "plus-plus": Lesson(
        "k-means++ repairs it",
        Setup(FIVE_GROUPS, settings={"n_clusters": 5, "init": "k-means++", "seed": 1}),
        against=UNLUCKY,
        predict="B picks each new centroid with a chance that grows with its squared distance "
        "from the others. Which run ends lower?",
        watch="The sizes of B’s points in the first steps: large ones are likely to be picked next.",
        explain=repaired,
        next_try="Change the seed until k-means++ fails too.",
    ),
    "outlier": Lesson(
        "An outlier drags a mean, but not a medoid",
        Setup(OUTLIER, "k-medoids", TWO_STARTS),
        against=Setup(OUTLIER, "k-means", TWO_STARTS),
        predict="One point lies far from the right-hand group. Where will that group’s centre "
        "end, in A and in B?",
        watch="The right-hand centroid in A, and the medoid in B.",
        explain=dragged_mean,
        next_try="Press Draw and add more far points. How many does it take to move the medoid?",
    ),
    "moons": Lesson(
        "Moons defeat it",
        Setup(generated("moons", noise=0.15), settings={"n_clusters": 2}),
        predict="You see two moons. Will k-means with k = 2 find them?",
        watch="The boundary between the two cells.",
        explain=cut_moons,
        next_try="Try any start you like. Then see single linkage solve this on the hierarchical page.",
    ),
}
