"""The kernels page: feature maps, Mercer's test, and kernels on strings, trees and graphs."""

from typing import Any

from playground.algorithms import features
from playground.algorithms.svm.lifted import LiftedSVM, LinearSVM
from playground.algorithms.svm.svm import SVM
from playground.algorithms.svm.typed_examples import TypedExamples
from playground.data.problem import DataRequirements, Problem
from playground.data.scaling import Scaler
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle import lifted_svm, svm
from playground.scene.fit_result import FitResult
from playground.scene.prediction import OptionalQuery
from playground.topics.support_vectors.kernels.kernel_trick import TrickOptions, trick_scene, two_points
from playground.topics.support_vectors.kernels.lessons import LESSONS
from playground.topics.support_vectors.kernels.lift import lift_scene
from playground.topics.support_vectors.kernels.mercer import mercer_scene, mercer_test
from playground.topics.support_vectors.kernels.structures import structures_scene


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


TWO_CLASSES = DataRequirements("classes", classes="two")


TOPIC = Topic(
    source=generated("circles", n=150, noise=0.25, seed=1),
    methods={
        "lift": Method(
            "Feature map",
            LiftedSVM(),
            TWO_CLASSES,
            {"lift": View("Feature space", lift_scene), "trick": View("Kernel trick", trick_scene)},
            lifted_points,
            lifted_svm.ORACLE,
            options=TrickOptions(),
            queries=lambda fit: dict(zip(("point_u", "point_v"), two_points(fit), strict=True)),
            hidden_settings=lambda view, n_classes: ["C", "tol", "max_iter"] * (view == "trick"),
            on_gesture=lambda fit, gesture: {f"point_{gesture.name}": (gesture.x, gesture.y)},
        ),
        "mercer": Method(
            "Mercer’s condition",
            SVM(coef0=1.0, shift=True),
            TWO_CLASSES,
            {"gram": View("Gram matrix", mercer_scene)},
            gram_columns,
            svm.ORACLE,
            options=OptionalQuery(),
        ),
        "structures": Method(
            "Strings, trees, graphs",
            LinearSVM(),
            DataRequirements("classes"),
            {"parts": View("Shared parts", structures_scene)},
            part_counts,
            svm.ORACLE,
            options=TypedExamples(),
            make_problem=counted,
        ),
    },
    lessons=LESSONS,
)
