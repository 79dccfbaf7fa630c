"""The lessons of the perceptron page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.linear import mistake_bound
from playground.data.source import example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.classification.perceptron.views import signed_points
from playground.wording import count, num


def within_bound(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    final = fit.run.final
    bound = mistake_bound.mistake_bound(signed_points(fit), final.theta)
    assert bound
    return Finding(
        fit.run.status == "converged" and final.iteration <= bound.mistakes,
        f"The perceptron stopped after {count(final.iteration, 'mistake')}. The longest vector (1, x) "
        "has the length R = "
        f"{num(bound.radius, 3)}, and the best margin is γ = {num(bound.margin, 3)}. No order of the "
        f"points can cause more than (R/γ)² = {num(bound.mistakes, 3)} mistakes, because the lower bound "
        "would then be above the upper bound.",
    )


def cycles(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    thetas = [tuple(step.theta) for step in fit.run.steps]
    again = next((k for k, theta in enumerate(thetas) if theta in thetas[:k]), 0)
    fewest = int((np.array(thetas) @ signed_points(fit).T <= 0).sum(axis=1).min())
    return Finding(
        fit.run.status == "capped" and again > 0 and fewest > 0,
        f"After {count(again, 'mistake')}, θ returns to an earlier value, so the same steps repeat for ever. "
        f"No line separates XOR. The best line in this run misclassified {count(fewest, 'point')}, and "
        "correcting one mistake always causes another.",
    )


def clearance(fits: Sequence[FitResult]) -> Finding:
    tight, wide = (
        float((signed_points(fit) @ fit.run.final.theta).min() / np.linalg.norm(fit.run.final.theta[1:]))
        for fit in fits
    )
    return Finding(
        0 < 3 * tight < wide,
        f"Both lines classify every point correctly. The nearest point is {num(tight, 2)} from the line in "
        f"Run 1, and {num(wide, 2)} from the line in Run 2. The perceptron stops at the first line that "
        "works. The hinge loss also penalises correct points near the line, so it moves the line away from "
        "them.",
    )


NARROW = generated("separable", n=40, noise=0.9, seed=9)
ROOMY = generated("separable", n=40, noise=0.2, seed=9)
XOR = example("XOR’s four corners", [[-1, -1], [-1, 1], [1, 1], [1, -1]], [0, 1, 0, 1])

LESSONS = {
    "bound": Lesson(
        "At most (R/γ)² mistakes",
        Setup(NARROW),
        view="bound",
        predict="Correcting one mistake can cause another. Can this continue for ever, even if a separating "
        "line exists?",
        watch="The two solid curves. They must stay in the shaded area, which ends in a point.",
        explain=within_bound,
        next_try="Lower the noise to widen the gap, or shuffle the points. What changes the bound, and "
        "what does not?",
    ),
    "xor": Lesson(
        "No convergence on XOR",
        Setup(XOR, settings={"max_iter": 5}),
        predict="Opposite corners have the same class. What will the perceptron do?",
        watch="The value of θ above the plot.",
        explain=cycles,
        next_try="Allow 100 epochs. Then solve XOR with degree 2 on the logistic regression page.",
    ),
    "margin": Lesson(
        "Hinge loss leaves a margin",
        Setup(ROOMY, "hinge"),
        against=Setup(ROOMY, "perceptron"),
        predict="Many lines separate these classes. Will the perceptron (Run 1) and the hinge loss (Run 2) "
        "choose the same one?",
        watch="How close each line passes to the nearest point.",
        explain=clearance,
        next_try="Increase λ. What happens to the dotted band, and to the number of circled points?",
    ),
}
