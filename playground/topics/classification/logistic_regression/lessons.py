"""The lessons of the logistic regression page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.features import polynomial_names
from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.wording import num, percent


def endless_growth(fits: Sequence[FitResult]) -> Finding:
    held, free = (fit.run for fit in fits)
    sizes = [float(np.linalg.norm(step.weights)) for step in free.steps]
    return Finding(
        held.status == "converged"
        and "there is no minimum" in free.reason
        and bool((np.diff(sizes[5:]) > 0).all()),
        "No. Run 2 classifies every point correctly, but the size of its weights, ‖w‖, is "
        f"{num(sizes[-1], 3)} and still growing. Larger weights move every probability closer to 0 or 1, "
        "which always lowers J. In Run 1, the penalty makes large weights costly, so ‖w‖ stops at "
        f"{num(float(np.linalg.norm(held.final.weights)), 3)}.",
    )


def plateau(fits: Sequence[FitResult]) -> Finding:
    log, squared = fits
    J = squared.run.algorithm.cost_on(squared.problem.X, squared.problem.y)
    start, best = squared.run.steps[0].theta, log.run.final.theta
    middle, chord = J.cost((start + best) / 2), (J.cost(start) + J.cost(best)) / 2
    by_log, by_squared = (fit.accuracies["training"] for fit in fits)
    return Finding(
        middle > chord and by_log > 0.9 and by_squared < 0.5,
        f"No. The accuracy is {percent(by_log)} in Run 1 and {percent(by_squared)} in Run 2. The squared "
        "loss is almost flat where a prediction is very wrong. Halfway from the start to the weights of "
        f"Run 1, its cost is {num(middle, 2)}. That is above the mean of the two ends, {num(chord, 2)}, so "
        "this cost is not convex.",
    )


def curved(fits: Sequence[FitResult]) -> Finding:
    straight, bent = (fit.accuracies["training"] for fit in fits)
    w = fits[1].run.final.weights
    return Finding(
        straight < 0.7 and bent > 0.93 and min(w[2], w[4]) > np.abs(w[[0, 1, 3]]).max(),
        f"A straight boundary has accuracy {percent(straight)}, and degree 2 has {percent(bent)}. The "
        f"largest weights are {num(w[2], 2)} for x₁² and {num(w[4], 2)} for x₂², so the boundary is nearly "
        "a circle. The score is still a weighted sum. Only the features have changed.",
    )


def sparse(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    w, right = fit.run.final.weights, fit.accuracies["training"]
    kept = [name for name, weight in zip(polynomial_names(fit.problem.names, 3), w, strict=True) if weight]
    return Finding(
        kept == ["x₁·x₂"] and right > 0.9,
        f"Of {len(w)} features, L1 kept only {', '.join(kept)}, with a training accuracy of "
        f"{percent(right)}. In XOR, the class depends only on the sign of that product. A weight stays at "
        "exactly 0 while its gradient is smaller than λ.",
    )


SEPARABLE = generated("separable", n=60, noise=0.6)
APART = generated("blobs", n=100, noise=0.25)
RINGS = generated("circles", noise=0.3)
LONG = {"init": "zero", "learning_rate": 2.0, "max_iter": 1000}
WRONG = {"init": "wrong", "learning_rate": 0.1, "max_iter": 200}
NEWTON = {"solver": "newton", "init": "zero"}

LESSONS = {
    "separable": Lesson(
        "With separable classes, the weights keep growing",
        Setup(SEPARABLE, settings=LONG),
        against=Setup(SEPARABLE, settings={**LONG, "penalty": "l2"}),
        view="weights",
        panels="1,2,3",
        predict="A line can separate these classes perfectly. Run 1 has an L2 penalty, and Run 2 has none. "
        "Will the weights of Run 2 stop changing?",
        watch="The dashed lines move closer together as the weights grow.",
        explain=endless_growth,
        next_try="Press Draw and put one point among the other class. Do the weights stop growing now?",
    ),
    "squared": Lesson(
        "Squared loss is not convex here",
        Setup(APART, settings={**WRONG, "loss": "squared"}),
        against=Setup(APART, settings=WRONG),
        view="loss",
        panels="1,2,3",
        predict="Both runs start with very wrong predictions. Run 1 uses the log loss, and Run 2 uses the "
        "squared loss. Will both learn the classes?",
        watch="Look at the slope of the curve at the points. A steeper slope gives a larger gradient.",
        explain=plateau,
        next_try="Under More settings, set the initial weights to Zero. Does the squared loss work now?",
    ),
    "curves": Lesson(
        "Extra features give a curved boundary",
        Setup(RINGS, settings={**NEWTON, "degree": 2}),
        against=Setup(RINGS, settings=NEWTON),
        panels="1,2,3",
        predict="Run 2 also uses the features x₁², x₁x₂ and x₂². What shape can its boundary have?",
        watch="Look at the boundary of Run 2, and compare the final costs.",
        explain=curved,
        next_try="Set a test share under More settings, raise the degree to 6 and watch the test "
        "accuracy. Then add an L2 penalty.",
    ),
    "sparse": Lesson(
        "An L1 penalty selects features",
        Setup(
            generated("xor", noise=0.2, standardize=True),
            settings={"penalty": "l1", "lam": 0.05, "degree": 3, "max_iter": 2000},
        ),
        view="weights",
        predict="Nine features start with random weights. Which of them does XOR need?",
        watch="Each bar is a weight. A ring marks a weight that is exactly 0.",
        explain=sparse,
        next_try="Switch the penalty to L2. Does any weight reach exactly 0?",
    ),
}
