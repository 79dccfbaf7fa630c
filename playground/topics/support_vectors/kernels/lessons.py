"""The lessons of the kernels page."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

import numpy as np

from playground.algorithms.svm.lifted import LiftedSVM
from playground.algorithms.svm.svm import SVM
from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.support_vectors.kernels.lift import circle_of
from playground.topics.support_vectors.kernels.mercer import mercer_test
from playground.wording import count, num, percent, vec


def circle_is_a_plane(fits: Sequence[FitResult]) -> Finding:
    final = fits[0].run.final
    circle = circle_of(final.solution.w[0], final.b)
    if circle is None:
        return Finding(False, "This plane does not give a circular boundary.")
    theta, centre, radius = circle
    return Finding(
        np.allclose(theta, [1, 1, -4, -4, 7], atol=0.01),
        f"The plane’s weights, divided by the first, are θ = [{vec(theta)[1:-1]}] on [x₁², x₂², x₁, x₂, 1]. "
        "Expanding (x₁ − 2)² + (x₂ − 2)² − 1 gives the same weights. The boundary is therefore the circle of "
        f"radius {num(radius, 3)} around {vec(centre)}.",
    )


def sigmoid_fails(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    rbf = replace(fit, run=SVM().fit(fit.problem.X, fit.problem.y))
    table, sound = mercer_test(fit).eigenvalues, mercer_test(rbf).eigenvalues
    first = int((table < 0).any(axis=1).argmax()) + 1
    return Finding(
        table.min() < -0.1 and sound.min() >= 0,
        f"A negative eigenvalue appeared with {count(first, 'point')}, and the smallest ended at "
        f"{num(table.min(), 3)}. A squared length in feature space would then be negative, so no feature "
        "map exists. On the same points, the RBF kernel has no negative eigenvalue.",
    )


def map_must_fit(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, y = fit.problem.X, fit.problem.y
    saddle, bowl = (np.mean(run.predict(X) == y) for run in (fit.run, LiftedSVM().fit(X, y)))
    return Finding(
        saddle > 0.95 and bowl < 0.75,
        "x₁x₂ is positive in two opposite corners and negative in the others, so a plane reaches an "
        "accuracy of "
        f"{percent(saddle)}. With x₁² + x₂² (the bowl), it reaches only {percent(bowl)}. A new feature helps "
        "only if it suits the pattern.",
    )


def _around_the_circle() -> Source:
    """Squared distances of 0.4 and 1.6 from (2, 2), so that the widest margin runs through 1."""
    ring = np.array([[1, 3], [3, 1], [3, -1], [1, -3], [-1, -3], [-3, -1], [-3, 1], [-1, 3]])
    inside, outside = np.vstack([0.2 * ring, 0.1 * ring[::2]]), np.vstack([0.4 * ring, 0.5 * ring[1::2]])
    return example("Around (2, 2)", (2 + np.vstack([inside, outside])).round(1), [0] * 12 + [1] * 12)


LESSONS = {
    "circle": Lesson(
        "A circle becomes a plane",
        Setup(_around_the_circle(), "lift", {"C": inf}),
        predict="The boundary is the circle of radius 1 around (2, 2). Which weights θ on [x₁², x₂², "
        "x₁, x₂, 1] describe it?",
        watch="Where the plane meets the curved surface, and θ at the last step.",
        explain=circle_is_a_plane,
        next_try="Choose the cone map, which has no features x₁ and x₂. Can it still find this circle?",
    ),
    "xor": Lesson(
        "The feature map must suit the data",
        Setup(generated("xor", n=150, noise=0.1), "lift", {"feature_map": "saddle"}),
        predict="Opposite corners have the same class (XOR), so no line separates them. Can a plane do it "
        "with the extra feature x₁x₂?",
        watch="Which corners move up and which move down.",
        explain=map_must_fit,
        next_try="Try the other two feature maps, on this data and on Circles.",
    ),
    "mercer": Lesson(
        "The sigmoid kernel is not always valid",
        Setup(generated("moons", n=100), "mercer", {"kernel": "sigmoid", "gamma": 0.5, "coef0": 0.0}),
        predict="A valid kernel is a dot product in some feature space. Is tanh(γ u·v + r) valid?",
        watch="The eigenvalues. A red bar is a negative one, which a valid kernel never has.",
        explain=sigmoid_fails,
        next_try="Choose the linear kernel, then the polynomial, and count the eigenvalues above 0.",
    ),
}
