"""The lessons of the Gaussian mixture page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.probability.mixture import GaussianMixture
from playground.data.points import select_points
from playground.data.source import example, generated
from playground.evaluation.metrics import adjusted_rand
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.wording import num


def stretched(fits: Sequence[FitResult]) -> Finding:
    a, b = fits
    k_means, mixture = (adjusted_rand(step.labels, b.problem.y) for step in (a.run.steps[0], b.run.final))
    circles = adjusted_rand(a.run.final.labels, a.problem.y)
    return Finding(
        max(k_means, circles) < 0.6 and mixture > 0.95,
        "k-means cut across the long clusters, and the circles of Run 1 could not correct this. Their "
        f"adjusted Rand index with the true groups is {num(circles, 2)}, where 1 is perfect. The ellipses "
        f"of Run 2 learnt the direction of each cluster, and reach {num(mixture, 2)}.",
    )


def local_optimum(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, stuck = fit.problem.X, fit.run.final.log_likelihood
    best = max(GaussianMixture(4, seed=seed).fit(X).final.log_likelihood for seed in range(3))
    return Finding(
        fit.run.status == "converged" and best > stuck + 30,
        f"EM converged at log-likelihood {num(stuck)}, but a start from k-means reaches {num(best)}. Two "
        "components share one group, and another covers two groups. EM only makes local improvements, so "
        "its result depends on the start. Run it from several starts.",
    )


def collapse(fits: Sequence[FitResult]) -> Finding:
    a, b = (fit.run.final for fit in fits)
    gain = b.log_likelihood - a.log_likelihood
    return Finding(
        len(b.gaussians.collapsed) == 1 and round(b.weights.min() * len(b.X)) == 1 and gain > 15,
        "One component shrank onto the isolated point until it reached the minimum variance. Run 2 has the "
        f"same clusters, but its log-likelihood is {num(gain, 3)} higher. With no minimum, the likelihood "
        "would grow without limit. So the highest likelihood does not always give a good model.",
    )


BANDS = generated("anisotropic", classes=3, noise=0.15, n=300, seed=5)
FROM_K_MEANS = {"init": "k-means", "seed": 0}
LONE_POINT = example(
    "Two groups and a lone point",
    np.vstack([select_points(generated("blobs", n=40, noise=0.2)).X, [3.0, -2.6]]),
)
NEAR_THE_LONE_POINT = {"init": ((-1.2, 0.2), (1.6, 1.6), (2.2, -1.6))}

LESSONS = {
    "stretched": Lesson(
        "Ellipses find long clusters that k-means splits",
        Setup(BANDS, settings=FROM_K_MEANS),
        against=Setup(BANDS, settings={**FROM_K_MEANS, "covariance_type": "spherical"}),
        predict="Both runs start from the k-means clusters. Run 1 can use only circles, and Run 2 can use "
        "any ellipses. Which will find the three long clusters?",
        watch="The ellipses in Run 2, which rotate to match the clusters.",
        explain=stretched,
        next_try="Set Covariance type to Diagonal. Do ellipses help if they cannot rotate?",
    ),
    "local-optimum": Lesson(
        "EM can stop at a local maximum",
        Setup(
            generated("blobs", classes=4, noise=0.1, seed=3),
            settings={"n_components": 4, "init": ((-2.5, -1.5), (-2.4, -0.2), (-0.6, 2.5), (1.4, -0.4))},
        ),
        predict="There are four clear groups and four Gaussians. Will each group get its own Gaussian?",
        watch="The group that starts with two Gaussians.",
        explain=local_optimum,
        next_try="Drag one of the two left-hand rings to the right.",
    ),
    "collapse": Lesson(
        "A collapsing component",
        Setup(LONE_POINT, settings={**NEAR_THE_LONE_POINT, "floor": 1e-12}),
        against=Setup(LONE_POINT, settings={**NEAR_THE_LONE_POINT, "floor": 0.01}),
        panels="1,2,3",
        predict="One component starts near an isolated point. Run 2 allows much smaller variances than Run "
        "1. Which run will reach the higher likelihood?",
        watch="The green ellipse, and the sudden increase in the log-likelihood of Run 2.",
        explain=collapse,
        next_try="Press Draw and add a point beside the isolated one. Then add a third.",
    ),
}
