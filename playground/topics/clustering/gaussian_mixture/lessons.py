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
        "k-means measures plain distance, so it cut across the bands, and A’s circles could not undo that: "
        f"they match the true groups by {num(circles, 2)} (1 is perfect). B’s ellipses learnt each band’s "
        f"direction and match by {num(mixture, 2)}.",
    )


def local_optimum(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, stuck = fit.problem.X, fit.run.final.log_likelihood
    best = max(GaussianMixture(4, seed=seed).fit(X).final.log_likelihood for seed in range(3))
    return Finding(
        fit.run.status == "converged" and best > stuck + 30,
        f"It converged at log-likelihood {num(stuck)}, though a start from k-means reaches {num(best)}. Two "
        "components share one group and another spans two. EM only climbs, so it stays on the hill where it "
        "began: run it from several starts.",
    )


def collapse(fits: Sequence[FitResult]) -> Finding:
    a, b = (fit.run.final for fit in fits)
    gain = b.log_likelihood - a.log_likelihood
    return Finding(
        len(b.gaussians.collapsed) == 1 and round(b.weights.min() * len(b.X)) == 1 and gain > 15,
        "One component shrank onto the lone point until the floor stopped it. B’s lower floor gives a "
        f"log-likelihood {num(gain, 3)} higher for the same clusters. With no floor it would grow without "
        "end, so the highest likelihood need not be a good model.",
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
        "Stretched clusters that k-means splits",
        Setup(BANDS, settings=FROM_K_MEANS),
        against=Setup(BANDS, settings={**FROM_K_MEANS, "covariance_type": "spherical"}),
        predict="Both start from the clusters that k-means found. A may use only circles, much as "
        "k-means does; B may stretch and tilt. Which will find the three bands?",
        watch="B’s ellipses turning to lie along the bands.",
        explain=stretched,
        next_try="Give B diagonal covariances. Is stretching enough, without tilting?",
    ),
    "local-optimum": Lesson(
        "A local optimum",
        Setup(
            generated("blobs", classes=4, noise=0.1, seed=3),
            settings={"n_components": 4, "init": ((-2.5, -1.5), (-2.4, -0.2), (-0.6, 2.5), (1.4, -0.4))},
        ),
        predict="Four clear groups and four Gaussians, and no round can lower the likelihood. Will each "
        "group get its own Gaussian?",
        watch="The group that starts with two, and the log-likelihood levelling off.",
        explain=local_optimum,
        next_try="Drag one of the two left-hand starts over to the right.",
    ),
    "collapse": Lesson(
        "A collapsing component",
        Setup(LONE_POINT, settings={**NEAR_THE_LONE_POINT, "floor": 1e-12}),
        against=Setup(LONE_POINT, settings={**NEAR_THE_LONE_POINT, "floor": 0.01}),
        panels="1,2,3",
        predict="One component starts near a lone point. B lets variances become far smaller than A "
        "does. What will that component do, and which run ends likelier?",
        watch="The green ellipse, and the jump in B’s log-likelihood.",
        explain=collapse,
        next_try="Press Draw and add a point beside the lone one. Then add a third.",
    ),
}
