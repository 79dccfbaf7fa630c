"""The lessons of the gradient descent page."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares
from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.wording import count, num


def _cost_of(fit: FitResult) -> LeastSquares:
    return LeastSquares(fit.problem.X, fit.problem.y)


def _steps(fit: FitResult) -> str:
    return count(fit.run.final.iteration, "step")


def too_small(fits: Sequence[FitResult]) -> Finding:
    slow, right = fits
    return Finding(
        slow.run.status == "capped" and right.run.status == "converged" and right.run.final.iteration < 40,
        f"Run 2 reached the lowest cost, {num(right.run.final.cost, 3)}, in {_steps(right)}. After "
        f"{_steps(slow)}, the cost of Run 1 is still {num(slow.run.final.cost, 3)}. Each step is α times the "
        "gradient. The gradient gets smaller near the minimum, so short steps become even shorter.",
    )


def just_right(fits: Sequence[FitResult]) -> Finding:
    bold, right = fits
    curvature, alpha = _cost_of(right).curvatures[0], bold.run.algorithm.learning_rate
    return Finding(
        right.run.status == bold.run.status == "converged"
        and right.run.final.iteration == 1
        and bold.run.final.iteration > 20,
        "Each step multiplies the distance to the minimum by |1 − αλ|. Here the curvature λ is "
        f"{num(curvature, 3)} in every direction, so α = 1/λ reaches the minimum in {_steps(right)}. Run 1 "
        f"goes past the minimum. Each step multiplies its distance by {num(abs(1 - alpha * curvature), 2)}, "
        f"so it needs {_steps(bold)}.",
    )


def too_large(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    J, alpha = _cost_of(fit), fit.run.algorithm.learning_rate
    growth = alpha * J.curvatures[0] - 1
    return Finding(
        fit.run.status == "diverged" and growth > 1,
        f"Yes. The largest curvature is λmax = {num(J.curvatures[0], 3)}, so descent converges only if α is "
        f"below 2/λmax = {num(J.stability_limit, 3)}. With α = {num(alpha)}, each step goes past the minimum "
        f"and, in the steepest direction, ends {num(growth, 3)} times as far away. The gradient is larger "
        "there, so the next step is even longer.",
    )


def ravine(fits: Sequence[FitResult]) -> Finding:
    raw, scaled = (np.divide(*_cost_of(fit).curvatures) for fit in fits)
    return Finding(
        raw > 20 * scaled and fits[0].run.status == "capped" and fits[1].run.status == "converged",
        f"In Run 1, the curvature across the valley is {num(raw, 3)} times the curvature along it. The steep "
        f"direction needs a small α, so progress along the valley is slow: {_steps(fits[0])} are not enough. "
        f"Standardising makes the contours round. A larger α is then safe, and Run 2 needs "
        f"{_steps(fits[1])}.",
    )


def noise(fits: Sequence[FitResult]) -> Finding:
    batch, sgd = fits
    rises, batch_rises = (int((np.diff([s.cost for s in fit.run.steps]) > 0).sum()) for fit in (sgd, batch))
    return Finding(
        rises > 10 and batch_rises == 0 and sgd.run.final.cost < sgd.run.steps[0].cost / 3,
        f"No. The gradient from one point is correct only on average. The cost rose in {rises} of the "
        f"{_steps(sgd)} of Run 2, and never in Run 1. But each step of Run 2 used 1 point instead of "
        f"{len(sgd.problem.X)}, and it still came near the minimum.",
    )


def one_step(fits: Sequence[FitResult]) -> Finding:
    descent, solved = fits
    gap = np.abs(descent.run.final.theta - solved.run.final.theta).max()
    return Finding(
        solved.run.final.iteration == 1 and gap < 1e-3,
        f"Yes. Run 2 solved the equation ∇J = 0 directly. After {_steps(descent)}, the parameters of Run 1 "
        f"differ from that solution by {num(gap, 1)} at most. Most models have no such formula. With very "
        "many features, the formula is also slower than gradient descent.",
    )


LINE = generated("line", n=60, noise=0.25)
ROUND = replace(LINE, standardize=True)
STRETCHED = generated("line", n=60, noise=0.25, stretch=5.0)

LESSONS = {
    "too-small": Lesson(
        "A learning rate that is too small",
        Setup(LINE, settings={"learning_rate": 0.3, "max_iter": 100}),
        against=Setup(LINE, settings={"learning_rate": 0.005, "max_iter": 100}),
        view="contours",
        predict="The learning rate is 0.005 in Run 1 and 0.3 in Run 2. Will both reach the minimum "
        "within 100 steps?",
        watch="Each dot is one step. Compare the distances between the dots.",
        explain=too_small,
        next_try="Increase the learning rate slowly. Does a larger rate always need fewer steps?",
    ),
    "just-right": Lesson(
        "The best learning rate",
        Setup(ROUND, settings={"learning_rate": 1.0, "max_iter": 50}),
        against=Setup(ROUND, settings={"learning_rate": 1.8, "max_iter": 50}),
        view="contours",
        predict="Here every rate below 2 converges. Run 1 uses 1.8 and Run 2 uses 1. Will the longer steps "
        "of Run 1 reach the minimum first?",
        watch="Look at where the first step of each run ends.",
        explain=just_right,
        next_try="Turn Standardise off, so that the contours become ellipses. Which rate is fastest now?",
    ),
    "too-large": Lesson(
        "A learning rate that is too large",
        Setup(LINE, settings={"learning_rate": 0.7, "start": (0.0, 0.8)}),
        view="contours",
        predict="Every step starts in the downhill direction. With α = 0.7, can the cost still go up?",
        watch="Compare the contour where each step ends with the contour where it began.",
        explain=too_large,
        next_try="Lower α to 0.5. Each step still goes past the minimum, so why does it converge?",
    ),
    "ravine": Lesson(
        "Unscaled features make descent slow",
        Setup(replace(STRETCHED, standardize=True), settings={"learning_rate": 0.5, "max_iter": 100}),
        against=Setup(STRETCHED, settings={"learning_rate": 0.02, "max_iter": 100}),
        view="contours",
        predict="Both runs use the same points. In Run 1, x goes from −15 to 15. In Run 2, x is "
        "standardised. Which run will reach the minimum first?",
        watch="Compare the shapes of the contours, and follow Run 1 along its narrow valley.",
        explain=ravine,
        next_try="Turn Standardise off. Can you find a learning rate that converges quickly?",
    ),
    "noise": Lesson(
        "Stochastic gradient descent is noisy",
        Setup(LINE, settings={"solver": "sgd", "learning_rate": 0.05, "max_iter": 100}),
        against=Setup(LINE, settings={"learning_rate": 0.05, "max_iter": 100}),
        view="contours",
        predict="Each step of Run 1 uses all points. Each step of Run 2 uses only one. Will Run 2 stop at "
        "the minimum?",
        watch="Follow the path of Run 2 when it is near the minimum.",
        explain=noise,
        next_try="Reduce the noise with mini-batches, or with a learning rate decay under More settings.",
    ),
    "closed-form": Lesson(
        "The closed form takes one step",
        Setup(LINE, settings={"solver": "closed_form"}),
        against=Setup(LINE),
        predict="Run 1 uses gradient descent, and Run 2 solves an equation. Will they find the same line?",
        watch="Look at Run 2 after one step. Then watch the line of Run 1 move.",
        explain=one_step,
        next_try="Add outliers under More data settings. Do they also move the exact solution?",
    ),
}
