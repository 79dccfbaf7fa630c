"""The page on Bayesian decisions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.probability.class_densities import DiscreteBayes, GaussianBayes, UnivariateBayes
from playground.data.problem import DataRequirements, Problem
from playground.data.scaling import Scaler
from playground.evaluation.metrics import accuracy
from playground.experiments.topic import Method, Score, Topic, View
from playground.oracle.bayes import ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.query_point import QueryOptions, queries
from playground.settings import number
from playground.topics.probability.bayes import line as bayes_line
from playground.topics.probability.bayes import plane as bayes_plane
from playground.topics.probability.bayes.common import mean_loss, total_risk
from playground.topics.probability.bayes.lessons import LESSONS, UNEQUAL

WORDS = 8  # on the list of suspicious words
WORD_CHANCES = np.array([0.2, 0.6])  # that each is in a genuine email, and in spam
SPAM_SHARE = 0.25


@dataclass(frozen=True)
class EmailOptions(bayes_line.LineOptions):
    emails: int = number(
        1000,
        "Emails",
        f"The number of simulated emails. Each is checked for {WORDS} suspicious words.",
        slider_values=(8, 20, 40, 100, 400, 1000),
        low=4,
    )


def emails(algorithm: DiscreteBayes, options: EmailOptions) -> Problem:
    y = (np.arange(options.emails) * SPAM_SHARE % 1 == 0).astype(int)
    X = np.random.default_rng(0).binomial(WORDS, WORD_CHANCES[y])[:, None].astype(float)
    names = ("Suspicious words in the email",)
    return Problem(
        X, y, np.empty((0, 1)), names=names, classes=("Genuine", "Spam"), scaler=Scaler.identity(1)
    )


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, X, y = fit.run.steps, fit.problem.X, fit.problem.y
    return {
        "rule uses": [step.phase for step in steps],
        "total risk, by the model": [total_risk(fit, step) for step in steps],
        "mean training loss": [mean_loss(fit, step, X, y) for step in steps],
        "training accuracy": [accuracy(y, fit.run.predict(X, t)) for t in range(len(steps))],
    }


def score(fit: FitResult) -> Score:
    problem, final = fit.problem, fit.run.final
    parts = {"training": (problem.X, problem.y), "validation": (problem.X_test, problem.y_test)}
    losses = {part: mean_loss(fit, final, X, y) for part, (X, y) in parts.items() if len(X)}
    return Score("Mean loss", losses, "lowest")


def query_on_the_line(fit: FitResult) -> dict[str, float]:
    return {"query_x": bayes_line.LinePlots(fit, [fit.run.final]).query.item()}


SHARED: dict[str, Any] = {"numbers": numbers, "oracle": ORACLE, "score": score}
LINE_VIEWS = {"rule": View("Bayes’ rule", bayes_line.rule_scene), "risk": View("Risk", bayes_line.risk_scene)}


TOPIC = Topic(
    source=UNEQUAL,
    methods={
        "plane": Method(
            "2-D",
            GaussianBayes(),
            DataRequirements("classes", test_share=0.0),
            {
                "rule": View("Bayes’ rule", bayes_plane.rule_scene),
                "risk": View("Risk", bayes_plane.risk_scene),
                "by-hand": View("Set by hand", bayes_plane.by_hand_scene),
            },
            options=QueryOptions(),
            queries=queries,
            on_gesture=bayes_plane.on_gesture,
            conversions={"gaussians": bayes_plane.convert_gaussians},
            arena_presets={
                "Naive Bayes": {"covariance": "diag"},
                "Linear discriminant": {"covariance": "shared"},
                "Quadratic discriminant": {"covariance": "full"},
            },
            **SHARED,
        ),
        "line": Method(
            "1-D",
            UnivariateBayes(),
            DataRequirements("classes", test_share=0.0),
            {**LINE_VIEWS, "by-hand": View("Set by hand", bayes_line.by_hand_scene)},
            options=bayes_line.LineOptions(),
            conversions={"query_x": bayes_line.convert_x, "bells": bayes_line.convert_bells},
            queries=query_on_the_line,
            on_gesture=bayes_line.on_gesture,
            **SHARED,
        ),
        "discrete": Method(
            "Discrete",
            DiscreteBayes(),
            DataRequirements("classes"),
            LINE_VIEWS,
            options=EmailOptions(),
            queries=query_on_the_line,
            on_gesture=bayes_line.on_gesture,
            make_problem=emails,
            **SHARED,
        ),
    },
    lessons=LESSONS,
)
