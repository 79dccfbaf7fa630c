"""The regularisation page: polynomials with ridge, the lasso or no penalty."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial

from playground.algorithms.features import polynomial_names
from playground.algorithms.linear.polynomial import (
    Lasso,
    Penalized,
    PolynomialRegression,
    PolynomialStep,
    Ridge,
)
from playground.arrays import Floats
from playground.data.problem import DataRequirements, Problem
from playground.experiments.topic import Method, Topic, View
from playground.oracle.polynomial import ORACLE
from playground.scene.fit_result import FitResult
from playground.scene.prediction import OptionalQuery
from playground.settings import number, random_seed
from playground.topics.regression.regularization.bias_variance import bias_variance_scene
from playground.topics.regression.regularization.complexity import train_and_test, weights_of
from playground.topics.regression.regularization.constraint import constraint_scene
from playground.topics.regression.regularization.lessons import LESSONS, SINE
from playground.topics.regression.regularization.polynomial import fit_scene, move_lambda, weights_scene

NUMBERS_NOTE = (
    "The “w” columns are the weights of the standardised terms. The “original units” columns give the same "
    "curve in powers of the data’s own x."
)
ZEROS_NOTE = (
    " A weight of 0 need not give a 0 there: each term is a power of (x − its mean), and multiplying that "
    "out adds to every lower power of x."
)


@dataclass(frozen=True)
class RegularizationOptions(OptionalQuery):
    second_power: int = number(
        5,
        "Power of the second term",
        "The plot can show only two weights, so this view uses only x and this power of x.",
        slider_values=range(2, 8),
        low=2,
        when=lambda o: o.view == "constraint",
    )
    n_samples: int = number(
        50,
        "Training sets",
        "The model is fitted once to each set. Generated data gets new noise, and other data is resampled.",
        slider_values=(10, 20, 50, 100),
        low=2,
        when=lambda o: o.view == "bias-variance",
    )
    seed: int = random_seed(
        "Another seed gives other training sets.", when=lambda o: o.view == "bias-variance", advanced=True
    )


def in_data_units(problem: Problem, step: PolynomialStep) -> Floats:
    """The same curve as c₀ + c₁x + c₂x² + …, with x in the data's own unit."""
    _, before, after = step.terms
    w = step.weights / after.scale
    x = (
        Polynomial([-problem.scaler.offset[0], 1]) / problem.scaler.scale[0] - before.offset[0]
    ) / before.scale[0]
    with np.errstate(over="ignore", invalid="ignore"):
        coefficients = Polynomial([step.intercept - w @ after.offset, *w])(x).coef
    return np.pad(coefficients, (0, len(w) + 1 - len(coefficients)))


def numbers(fit: FitResult) -> dict[str, Any]:
    steps, (train, test) = fit.run.steps, train_and_test(fit)
    names = polynomial_names(["x"], fit.run.algorithm.degree)
    plain = np.array([in_data_units(fit.problem, step) for step in steps])
    return {
        "degree": [step.degree for step in steps],
        "λ": [step.lam for step in steps],
        "training RMSE": train,
        "test RMSE": test,
        "penalty": [step.penalty for step in steps],
        **{f"w: {name}": w for name, w in zip(names, weights_of(fit.run).T, strict=True)},
        **{f"original units: {name}": c for name, c in zip(["1", *names], plain.T, strict=True)},
    }


def method(label: str, algorithm: PolynomialRegression) -> Method:
    views = {"fit": View("Fit", fit_scene), "weights": View("Weights", weights_scene)}
    if isinstance(algorithm, Penalized):
        views["constraint"] = View("Constraint", constraint_scene)
    views["bias-variance"] = View("Bias and variance", bias_variance_scene)
    return Method(
        label,
        algorithm,
        DataRequirements("number", test_share=0.5),
        views,
        numbers,
        ORACLE,
        options=RegularizationOptions(),
        numbers_note=NUMBERS_NOTE + ZEROS_NOTE * isinstance(algorithm, Lasso),
        on_gesture=move_lambda,
        hidden_settings=lambda view, classes: ["degree"] if view == "constraint" else [],
    )


TOPIC = Topic(
    source=SINE,
    methods={
        "none": method("No penalty", PolynomialRegression()),
        "ridge": method("Ridge", Ridge(degree=12)),
        "lasso": method("Lasso", Lasso(degree=12)),
    },
    lessons=LESSONS,
)
