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
        return Finding(False, "This plane does not cut the bowl in a circle.")
    theta, centre, radius = circle
    return Finding(
        np.allclose(theta, [1, 1, -4, -4, 7], atol=0.01),
        f"The plane’s weights, divided by the first, are θ = [{vec(theta)[1:-1]}] on [x₁², x₂², x₁, x₂, 1]. "
        f"That is (x₁ − 2)² + (x₂ − 2)² = 1 multiplied out: the circle of radius {num(radius, 3)} around "
        f"{vec(centre)}.",
    )


def sigmoid_fails(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    rbf = replace(fit, run=SVM().fit(fit.problem.X, fit.problem.y))
    table, sound = mercer_test(fit).eigenvalues, mercer_test(rbf).eigenvalues
    first = int((table < 0).any(axis=1).argmax()) + 1
    return Finding(
        table.min() < -0.1 and sound.min() >= 0,
        f"A negative eigenvalue appeared with {count(first, 'point')}, and the smallest ended at "
        f"{num(table.min(), 3)}. Some mix of the points would have a negative squared length, so no feature "
        "map exists. RBF on the same points has none.",
    )


def map_must_fit(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    X, y = fit.problem.X, fit.problem.y
    saddle, bowl = (np.mean(run.predict(X) == y) for run in (fit.run, LiftedSVM().fit(X, y)))
    return Finding(
        saddle > 0.95 and bowl < 0.75,
        "x₁x₂ is positive in two opposite corners and negative in the others, so a level plane gets "
        f"{percent(saddle)} right. The bowl gets {percent(bowl)}: lifting helps only if the new feature "
        "suits the pattern.",
    )


def _around_the_circle() -> Source:
    """Squared distances of 0.4 and 1.6 from (2, 2), so that the widest margin runs through 1."""
    ring = np.array([[1, 3], [3, 1], [3, -1], [1, -3], [-1, -3], [-3, -1], [-3, 1], [-1, 3]])
    inside, outside = np.vstack([0.2 * ring, 0.1 * ring[::2]]), np.vstack([0.4 * ring, 0.5 * ring[1::2]])
    return example("Around (2, 2)", (2 + np.vstack([inside, outside])).round(1), [0] * 12 + [1] * 12)


LESSONS = {
    "circle": Lesson(
        "A circle is a plane",
        Setup(_around_the_circle(), "lift", {"C": inf}),
        predict="The boundary is the circle of radius 1 around (2, 2). Which weights θ on [x₁², x₂², "
        "x₁, x₂, 1] describe it?",
        watch="The plane that cuts the bowl, and θ at the last step.",
        explain=circle_is_a_plane,
        next_try="Choose the cone, which has no x₁ or x₂. Can it draw a circle away from the origin?",
    ),
    "xor": Lesson(
        "The map must suit the pattern",
        Setup(generated("xor", n=150, noise=0.1), "lift", {"feature_map": "saddle"}),
        predict="No line separates XOR. Will the extra feature x₁x₂ let a plane do it?",
        watch="Which corners rise and which sink.",
        explain=map_must_fit,
        next_try="Try the other two maps, on this data and on circles.",
    ),
    "mercer": Lesson(
        "The sigmoid kernel can fail Mercer",
        Setup(generated("moons", n=100), "mercer", {"kernel": "sigmoid", "gamma": 0.5, "coef0": 0.0}),
        predict="tanh(γ u·v + r) looks like any other kernel. Is it a dot product in some space?",
        watch="The eigenvalues: one red bar settles it.",
        explain=sigmoid_fails,
        next_try="Choose the linear kernel, then the polynomial, and count the eigenvalues above 0.",
    ),
}
