"""The support vector machine page."""

from typing import Any

import numpy as np

from playground.algorithms.multiclass import votes
from playground.algorithms.svm import joint, kernels, smo, solution
from playground.algorithms.svm.svm import SVM
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle import svm
from playground.scene.fit_result import FitResult
from playground.topics.support_vectors.svm.lessons import LESSONS
from playground.topics.support_vectors.svm.replay import replay
from playground.topics.support_vectors.svm.views import margin_scene, slack_scene


def numbers(fit: FitResult) -> dict[str, Any]:
    shown, names = replay(fit), fit.problem.classes
    updates = [
        {
            "classes": " against ".join(names[code] for code in stretch.pair),
            "i": stretch.rows[step.update.i] + 1 if step.update else None,
            "j": stretch.rows[step.update.j] + 1 if step.update else None,
            "δ": step.update.delta if step.update else None,
            "b": b,
        }
        for stretch in shown.stretches
        for step, b in zip(stretch.steps, stretch.solutions.b, strict=True)
    ]
    series = {
        "dual": shown.dual,
        "primal": shown.primal,
        "support vectors": np.count_nonzero(shown.alpha, axis=1),
        **{f"{name} accuracy": shares for name, shares in shown.accuracy.items()},
    }
    return {
        "step": shown.ticks[:-1],
        **{name: [update[name] for update in updates] for name in updates[0]},
        **{name: values[:-1] for name, values in series.items()},
    }


TOPIC = Topic(
    source=generated("moons", n=150, noise=0.45, seed=1),
    methods={
        "svm": Method(
            "SVM",
            SVM(C=2.0, coef0=1.0, shift=True),
            DataRequirements("classes", classes="all or two", test_share=0.0),
            {"margin": View("Margin", margin_scene), "slack": View("Slack and accuracy", slack_scene)},
            numbers,
            svm.ORACLE,
            arena_presets={
                "SVM, linear": {"kernel": "linear"},
                "SVM, polynomial": {"kernel": "poly"},
                "SVM, RBF": {"kernel": "rbf", "gamma": 0.5},
                "SVM, sigmoid": {"kernel": "sigmoid", "gamma": 0.1, "coef0": -1.0},
                "SVM, cosine": {"kernel": "cosine"},
                "SVM, chi-squared": {"kernel": "chi2", "gamma": 2.0},
            },
            also_source=[smo, joint, solution, kernels, votes],
        )
    },
    lessons=LESSONS,
)
