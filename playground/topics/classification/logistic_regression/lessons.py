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
        and "no finite optimum" in free.reason
        and bool((np.diff(sizes[5:]) > 0).all()),
        f"Run B gets every point right, yet ‖w‖ has reached {num(sizes[-1], 3)} and still grows: scaling "
        "the weights up makes every right answer surer, so J has no minimum. In run A the penalty pushes "
        f"back, and ‖w‖ settles at {num(float(np.linalg.norm(held.final.weights)), 3)}.",
    )


def plateau(fits: Sequence[FitResult]) -> Finding:
    log, squared = fits
    J = squared.run.algorithm.cost_on(squared.problem.X, squared.problem.y)
    start, best = squared.run.steps[0].theta, log.run.final.theta
    middle, chord = J.cost((start + best) / 2), (J.cost(start) + J.cost(best)) / 2
    by_log, by_squared = (fit.accuracies["training"] for fit in fits)
    return Finding(
        middle > chord and by_log > 0.9 and by_squared < 0.5,
        f"Run A gets {percent(by_log)} right, run B only "
        f"{percent(by_squared)}: squared loss is flat where the model is sure and wrong. "
        f"Halfway from the start to A’s answer it is {num(middle, 2)}, above the chord’s {num(chord, 2)}, "
        "which a convex cost never is.",
    )


def curved(fits: Sequence[FitResult]) -> Finding:
    straight, bent = (fit.accuracies["training"] for fit in fits)
    w = fits[1].run.final.weights
    return Finding(
        straight < 0.7 and bent > 0.93 and min(w[2], w[4]) > np.abs(w[[0, 1, 3]]).max(),
        f"A line gets {percent(straight)} right, degree 2 gets {percent(bent)}. Its largest weights are "
        f"{num(w[2], 2)} on x₁² and {num(w[4], 2)} on x₂², which is nearly a circle. The model is still "
        "linear in its weights: only the features changed.",
    )


def sparse(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    w, right = fit.run.final.weights, fit.accuracies["training"]
    kept = [name for name, weight in zip(polynomial_names(fit.problem.names, 3), w, strict=True) if weight]
    return Finding(
        kept == ["x₁·x₂"] and right > 0.9,
        f"Of {len(w)} features, L1 kept only {', '.join(kept)} and gets {percent(right)} "
        "of the training points right. A weight stays at exactly 0 unless the data pulls on it harder than "
        "λ, and XOR depends only on the sign of that product.",
    )


SEPARABLE = generated("separable", n=60, noise=0.6)
APART = generated("blobs", n=100, noise=0.25)
RINGS = generated("circles", noise=0.3)
LONG = {"init": "zero", "learning_rate": 2.0, "max_iter": 1000}
WRONG = {"init": "wrong", "learning_rate": 0.1, "max_iter": 200}
NEWTON = {"solver": "newton", "init": "zero"}

LESSONS = {
    "separable": Lesson(
        "Weights grow without end",
        Setup(SEPARABLE, settings=LONG),
        against=Setup(SEPARABLE, settings={**LONG, "penalty": "l2"}),
        view="weights",
        panels="1,2,3",
        predict="A line can split these classes perfectly. Once run B has found one, will its weights "
        "stop changing?",
        watch="The dashed lines closing in, and the size of the weights below.",
        explain=endless_growth,
        next_try="Press Draw and put one point among the other class. Do the weights settle now?",
    ),
    "squared": Lesson(
        "Squared loss is not convex here",
        Setup(APART, settings={**WRONG, "loss": "squared"}),
        against=Setup(APART, settings=WRONG),
        view="loss",
        panels="1,2,3",
        predict="Both runs start sure of the wrong answers. Run A descends the log loss, run B the "
        "squared loss. Do both recover?",
        watch="The slope of the curve under the points: that is all that moves them.",
        explain=plateau,
        next_try="Under More settings, start B from zero. Is squared loss still stuck?",
    ),
    "curves": Lesson(
        "Curved boundaries from features",
        Setup(RINGS, settings={**NEWTON, "degree": 2}),
        against=Setup(RINGS, settings=NEWTON),
        panels="1,2,3",
        predict="Run B also sees x₁², x₁x₂ and x₂². What shape can its boundary take?",
        watch="Run B’s boundary, and where each cost levels off.",
        explain=curved,
        next_try="Set a test share under More settings, raise the degree to 6 and watch the test "
        "accuracy. Then add an L2 penalty.",
    ),
    "sparse": Lesson(
        "L1 picks the feature that matters",
        Setup(
            generated("xor", noise=0.2, standardize=True),
            settings={"penalty": "l1", "lam": 0.05, "degree": 3, "max_iter": 2000},
        ),
        view="weights",
        predict="Nine features start with random weights. Which of them does XOR need?",
        watch="The bars: a ring marks a weight that is exactly 0.",
        explain=sparse,
        next_try="Switch the penalty to L2. Does any weight reach exactly 0?",
    ),
}
