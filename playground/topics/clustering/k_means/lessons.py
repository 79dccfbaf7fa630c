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
        f"k-means converged with inertia {num(inertia)}, but one centroid in each group would give "
        f"{num(natural)}. Two centroids share one group, and another lies between two groups. Neither step "
        "can improve this result, so it is a local minimum.",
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
        f"k-means++ spread out its centroids and reached inertia {num(careful)}. The random start reached "
        f"{num(plain)}. k-means++ found this clustering in {by_distance} of {len(seeds)} tries. A random "
        f"start found it in {by_chance}.",
    )


def dragged_mean(fits: Sequence[FitResult]) -> Finding:
    X, y = fits[0].problem.X[:-1], fits[0].problem.y[:-1]
    middle = X[y == 1].mean(axis=0)
    mean, medoid = (np.linalg.norm(fit.run.final.centers - middle, axis=1).min() for fit in fits)
    return Finding(
        mean > 3 * medoid,
        f"The outlier moved the centroid {num(mean, 2)} away from the middle of its group. The medoid is "
        f"only {num(medoid, 2)} away. k-means squares each distance, so one far point has a large effect. "
        "k-medoids does not square them, and a medoid must be a data point.",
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
        "A bad start gives a local minimum",
        UNLUCKY,
        predict="There are five clear groups and five centroids. Will each group get its own centroid?",
        watch="The group that starts with two centroids.",
        explain=bad_start,
        next_try="Two starting rings are in the same group. Drag one of them to a group that has none.",
    ),
    "plus-plus": Lesson(
        "k-means++ chooses a better start",
        Setup(FIVE_GROUPS, settings={"n_clusters": 5, "init": "k-means++", "seed": 1}),
        against=UNLUCKY,
        predict="Run 1 starts at random points. Run 2 uses k-means++, which prefers points far from the "
        "earlier centroids. Which will reach the lower inertia?",
        watch="The first steps of Run 2. Larger points are more likely to become the next centroid.",
        explain=repaired,
        next_try="Change the seed until k-means++ fails too.",
    ),
    "outlier": Lesson(
        "An outlier moves a mean, but not a medoid",
        Setup(OUTLIER, "k-medoids", TWO_STARTS),
        against=Setup(OUTLIER, "k-means", TWO_STARTS),
        predict="One point lies far from the right-hand group. Where will that group’s centre be with "
        "k-means (Run 1) and with k-medoids (Run 2)?",
        watch="The right-hand centroid in Run 1, and the right-hand medoid in Run 2.",
        explain=dragged_mean,
        next_try="Press Draw and add more far points. How many does it take to move the medoid?",
    ),
    "moons": Lesson(
        "k-means cannot find curved clusters",
        Setup(generated("moons", noise=0.15), settings={"n_clusters": 2}),
        predict="The points form two moon shapes. Will k-means with k = 2 find them?",
        watch="The boundary between the two clusters.",
        explain=cut_moons,
        next_try="Try other starting positions. Then see how single linkage solves this on the "
        "hierarchical clustering page.",
    ),
}
