"""The kernels page: feature maps, Mercer's test, and kernels on strings, trees and graphs."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from playground.algorithms import features
from playground.algorithms.svm import kernels, smo, structured
from playground.algorithms.svm.lifted import LiftedSVM, LinearSVM
from playground.algorithms.svm.svm import SVM
from playground.algorithms.svm.typed_examples import TypedExamples
from playground.data.problem import DataRequirements, Problem
from playground.data.scaling import Scaler
from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Method, Setup, Topic, View
from playground.oracle import lifted_svm, svm
from playground.scene.fit_result import FitResult
from playground.topics.support_vectors.kernels.kernel_trick import TwoPoints, trick_scene, two_points
from playground.topics.support_vectors.kernels.lift import circle_of, lift_scene
from playground.topics.support_vectors.kernels.mercer import mercer_scene, mercer_test
from playground.topics.support_vectors.kernels.structures import structures_scene
from playground.wording import count, num, percent, vec


def lifted_points(fit: FitResult) -> dict[str, Any]:
    final = fit.run.final
    names = features.LIFTS[fit.run.algorithm.feature_map].names
    return _per_point(fit) | dict(zip(names, final.problem.X.T, strict=True))


def part_counts(fit: FitResult) -> dict[str, Any]:
    return _per_point(fit) | {f"“{n}”": c for n, c in zip(fit.problem.names, fit.problem.X.T, strict=True)}


def _per_point(fit: FitResult) -> dict[str, Any]:
    problem, final = fit.problem, fit.run.final
    return {
        "class": [problem.classes[code] for code in problem.y],
        "α": final.alpha,
        "f(x)": fit.run.algorithm.scores(final, problem.X),
    }


def gram_columns(fit: FitResult) -> dict[str, Any]:
    test = mercer_test(fit)
    return {"eigenvalues": test.eigenvalues[-1]} | {f"K(·, {j})": k for j, k in enumerate(test.gram, 1)}


def counted(algorithm: LinearSVM, typed: TypedExamples) -> Problem:
    found = typed.read()
    scaler = Scaler.identity(len(found.parts))
    return Problem(found.counts[:-1], found.y, names=tuple(found.parts), classes=found.classes, scaler=scaler)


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


TWO_CLASSES = DataRequirements("classes", classes="two")

TOPIC = Topic(
    source=generated("circles", n=150, noise=0.25, seed=1),
    methods={
        "lift": Method(
            "Lift",
            LiftedSVM(),
            TWO_CLASSES,
            {"lift": View("Lift", lift_scene), "trick": View("The kernel trick", trick_scene)},
            lifted_points,
            lifted_svm.ORACLE,
            options=TwoPoints(),
            queries=lambda fit: dict(zip(("point_u", "point_v"), two_points(fit), strict=True)),
            hidden_settings=lambda view, n_classes: ["C", "tol", "max_iter"] * (view == "trick"),
            on_gesture=lambda fit, gesture: {f"point_{gesture.name}": (gesture.x, gesture.y)},
            also_source=[features, smo],
        ),
        "mercer": Method(
            "Mercer",
            SVM(coef0=1.0, shift=True),
            TWO_CLASSES,
            {"gram": View("Gram matrix", mercer_scene)},
            gram_columns,
            svm.ORACLE,
            also_source=[kernels],
        ),
        "structures": Method(
            "Structures",
            LinearSVM(),
            DataRequirements("classes"),
            {"parts": View("Shared parts", structures_scene)},
            part_counts,
            svm.ORACLE,
            options=TypedExamples(),
            own_problem=counted,
            also_source=[structured, smo],
        ),
    },
    lessons={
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
    },
)
