"""The support vector machine page."""

from typing import Any

import numpy as np

from playground.algorithms.svm.svm import SVM
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle import svm
from playground.scene.fit_result import FitResult
from playground.topics.support_vectors.svm.frames import svm_frames
from playground.topics.support_vectors.svm.lessons import LESSONS
from playground.topics.support_vectors.svm.own_line import LineOptions, move_line
from playground.topics.support_vectors.svm.views import margin_scene, slack_scene
from playground.topics.support_vectors.svm.widest import widest_scene


def numbers(fit: FitResult) -> dict[str, Any]:
    frames, names = svm_frames(fit), fit.problem.classes
    updates = [
        {
            "classes": " against ".join(names[code] for code in pair_steps.pair),
            "i": fit.problem.row_number(pair_steps.rows[step.update.i]) if step.update else None,
            "j": fit.problem.row_number(pair_steps.rows[step.update.j]) if step.update else None,
            "δ": step.update.delta if step.update else None,
            "b": b,
        }
        for pair_steps in frames.by_pair
        for step, b in zip(pair_steps.steps, pair_steps.solutions.b, strict=True)
    ]
    series = {
        "dual": frames.dual,
        "primal": frames.primal,
        "support vectors": np.count_nonzero(frames.alpha, axis=1),
        **{f"{name} accuracy": shares for name, shares in frames.accuracy.items()},
    }
    return {
        "step": frames.ticks[:-1],
        **{name: [update[name] for update in updates] for name in updates[0]},
        **{name: values[:-1] for name, values in series.items()},
    }


TOPIC = Topic(
    source=generated("blobs", n=50, noise=0.45, seed=7),
    methods={
        "svm": Method(
            "SVM",
            SVM(kernel="linear", C=2.0, coef0=1.0, shift=True),
            DataRequirements("classes", classes="all or two", test_share=0.0),
            {
                "widest": View("Widest margin", widest_scene),
                "margin": View("Training (SMO)", margin_scene),
                "slack": View("Slack", slack_scene),
            },
            numbers,
            svm.ORACLE,
            options=LineOptions(),
            on_gesture=move_line,
            arena_presets={
                "SVM, linear": {"kernel": "linear"},
                "SVM, polynomial": {"kernel": "poly"},
                "SVM, RBF": {"kernel": "rbf", "gamma": 0.5},
                "SVM, sigmoid": {"kernel": "sigmoid", "gamma": 0.1, "coef0": -1.0},
                "SVM, cosine": {"kernel": "cosine"},
                "SVM, chi-squared": {"kernel": "chi2", "gamma": 2.0},
            },
        )
    },
    lessons=LESSONS,
)
