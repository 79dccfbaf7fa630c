"""The linear regression page, which also introduces gradient descent."""

from typing import Any

from playground.algorithms.linear.linear_regression import LinearRegression
from playground.data.problem import DataRequirements
from playground.data.source import generated
from playground.experiments.topic import Method, Topic, View
from playground.oracle.linear_regression import ORACLE
from playground.scene.boundaries import in_data_units
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.scene.prediction import OptionalQuery
from playground.topics.regression.gradient_descent import squares, views
from playground.topics.regression.gradient_descent.lessons import LESSONS
from playground.topics.regression.landscape import convert_line, place_start


def numbers(fit: FitResult) -> dict[str, Any]:
    path = views.path_of(fit)
    columns = {"step": fit.run.indices, "intercept θ₀": path[:, 0], "slope θ₁": path[:, 1]}
    if fit.problem.standardized:
        intercept, slope = in_data_units(path.T, fit.problem.scaler)
        columns |= {"intercept, original units": intercept, "slope, original units": slope}
    return {**columns, "cost J": [step.cost for step in fit.run.steps], **views.scores(fit)}


def move_start(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return squares.move_line(fit, gesture) if gesture.name == squares.LINE else place_start(fit, gesture)


TOPIC = Topic(
    source=generated("line", n=30, noise=0.25),  # few enough to tell the squares apart
    methods={
        "linear-regression": Method(
            "Linear regression",
            LinearRegression(learning_rate=0.1, max_iter=200, tol=1e-4),
            DataRequirements("number", test_share=0.0),
            {
                "fit": View("Fit", views.fit_scene),
                "gradient": View("Gradient", views.gradient_scene),
                "contours": View("Contours", views.contours_scene),
                "surface": View("Surface", views.surface_scene),
            },
            numbers,
            ORACLE,
            options=OptionalQuery(),
            on_gesture=move_start,
            conversions={"start": convert_line},
        )
    },
    lessons=LESSONS,
)
