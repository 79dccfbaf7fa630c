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
        f"It stopped after {count(final.iteration, 'mistake')}. The longest vector (1, x) has R = "
        f"{num(bound.radius, 3)} and the best margin is γ = {num(bound.margin, 3)}, so no order of the "
        f"points can cause more than (R/γ)² = {num(bound.mistakes, 3)}: beyond that, the floor would be "
        "above the ceiling.",
    )


def cycles(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    thetas = [tuple(step.theta) for step in fit.run.steps]
    again = next((k for k, theta in enumerate(thetas) if theta in thetas[:k]), 0)
    fewest = int((np.array(thetas) @ signed_points(fit).T <= 0).sum(axis=1).min())
    return Finding(
        fit.run.status == "capped" and again > 0 and fewest > 0,
        f"After {count(again, 'mistake')} θ is back where it has been before, and it goes round for ever. "
        f"No line splits XOR: at its best it had {count(fewest, 'point')} wrong, and mending one mistake "
        "makes another.",
    )


def clearance(fits: Sequence[FitResult]) -> Finding:
    tight, wide = (
        float((signed_points(fit) @ fit.run.final.theta).min() / np.linalg.norm(fit.run.final.theta[1:]))
        for fit in fits
    )
    return Finding(
        0 < 3 * tight < wide,
        f"Both get every point right, but the nearest point is {num(tight, 2)} from A’s line and "
        f"{num(wide, 2)} from B’s. The perceptron stops at the first line that works. Hinge loss also "
        "charges for points that are right but close, so it keeps pushing.",
    )


NARROW = generated("separable", n=40, noise=0.9, seed=9)
ROOMY = generated("separable", n=40, noise=0.2, seed=9)
XOR = example("XOR’s four corners", [[-1, -1], [-1, 1], [1, 1], [1, -1]], [0, 1, 0, 1])

LESSONS = {
    "bound": Lesson(
        "It converges, within (R/γ)² mistakes",
        Setup(NARROW),
        view="bound",
        predict="Mending one mistake can cause another. Could that go on for ever, though a separating "
        "line exists?",
        watch="The two solid curves. They can never leave the shaded wedge, and the wedge closes.",
        explain=within_bound,
        next_try="Lower the noise to widen the gap, or shuffle the points. What changes the bound, and "
        "what does not?",
    ),
    "xor": Lesson(
        "XOR never settles",
        Setup(XOR, settings={"max_iter": 5}),
        predict="Opposite corners share a class. What will the perceptron do?",
        watch="The value of θ above the plot.",
        explain=cycles,
        next_try="Allow 100 passes. Then solve XOR with degree 2 on the logistic regression page.",
    ),
    "margin": Lesson(
        "Hinge loss leaves a margin",
        Setup(ROOMY, "hinge"),
        against=Setup(ROOMY, "perceptron"),
        predict="Many lines split these classes. Which will the perceptron (A) pick, and which hinge "
        "loss (B)?",
        watch="How close each line passes to the nearest point.",
        explain=clearance,
        next_try="Raise λ. What happens to the dotted margin, and to the number of points that pull?",
    ),
}
