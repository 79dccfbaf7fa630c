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
        f"B reached the minimum, {num(right.run.final.cost, 3)}, in {_steps(right)}. After {_steps(slow)} A "
        f"is still at {num(slow.run.final.cost, 3)}. Each step is α times the gradient, and the gradient "
        "itself shrinks as the ground levels out, so a small rate gets ever slower.",
    )


def just_right(fits: Sequence[FitResult]) -> Finding:
    bold, right = fits
    curvature, alpha = _cost_of(right).curvatures[0], bold.run.algorithm.learning_rate
    return Finding(
        right.run.status == bold.run.status == "converged"
        and right.run.final.iteration == 1
        and bold.run.final.iteration > 20,
        "A step multiplies the distance left by |1 − αλ|, and this round bowl’s curvature λ is "
        f"{num(curvature, 3)}. So α = 1/λ lands on the minimum in {_steps(right)}. A overshoots, keeps "
        f"{num(abs(1 - alpha * curvature), 2)} of its distance each time, and needs {_steps(bold)}.",
    )


def too_large(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    J, alpha = _cost_of(fit), fit.run.algorithm.learning_rate
    growth = alpha * J.curvatures[0] - 1
    return Finding(
        fit.run.status == "diverged" and growth > 1,
        f"The steepest curvature is λmax = {num(J.curvatures[0], 3)}, so descent is stable only below "
        f"2/λmax = {num(J.stability_limit, 3)}. At α = {num(alpha)} each step jumps the valley and lands "
        f"{num(growth, 3)} times as far up the other side, where the gradient is larger still.",
    )


def ravine(fits: Sequence[FitResult]) -> Finding:
    raw, scaled = (np.divide(*_cost_of(fit).curvatures) for fit in fits)
    return Finding(
        raw > 20 * scaled and fits[0].run.status == "capped" and fits[1].run.status == "converged",
        f"A’s cost curves {num(raw, 3)} times more sharply across the ravine than along it. The steep "
        f"direction limits α, so the flat one crawls: not there after {_steps(fits[0])}. Standardising "
        f"makes a round bowl, where a far larger α is safe and B needs {_steps(fits[1])}.",
    )


def noise(fits: Sequence[FitResult]) -> Finding:
    batch, sgd = fits
    rises, batch_rises = (int((np.diff([s.cost for s in fit.run.steps]) > 0).sum()) for fit in (sgd, batch))
    return Finding(
        rises > 10 and batch_rises == 0 and sgd.run.final.cost < sgd.run.steps[0].cost / 3,
        f"One point’s gradient is right only on average: the cost rose in {rises} of B’s {_steps(sgd)} and "
        "in none of A’s, and B never settles. But each of its steps read 1 point, not "
        f"{len(sgd.problem.X)}, and it still got near the minimum.",
    )


def one_step(fits: Sequence[FitResult]) -> Finding:
    descent, solved = fits
    gap = np.abs(descent.run.final.theta - solved.run.final.theta).max()
    return Finding(
        solved.run.final.iteration == 1 and gap < 1e-3,
        f"B solved ∇J = 0 directly. After {_steps(descent)} A’s parameters are within {num(gap, 1)} of B’s. "
        "That works because this gradient is linear in θ. Most models have no such formula, and with very "
        "many features solving costs more than descending.",
    )


LINE = generated("line", n=60, noise=0.25)
ROUND = replace(LINE, standardize=True)
STRETCHED = generated("line", n=60, noise=0.25, stretch=5.0)

LESSONS = {
    "too-small": Lesson(
        "A rate too small, and one that is right",
        Setup(LINE, settings={"learning_rate": 0.3, "max_iter": 100}),
        against=Setup(LINE, settings={"learning_rate": 0.005, "max_iter": 100}),
        view="contours",
        predict="A’s learning rate is 0.005 and B’s is 0.3. Will both reach the minimum within 100 steps?",
        watch="The gaps between the dots on each path.",
        explain=too_small,
        next_try="Raise B’s rate a stop at a time. Does a larger rate always save steps?",
    ),
    "just-right": Lesson(
        "A rate that is just right",
        Setup(ROUND, settings={"learning_rate": 1.0, "max_iter": 50}),
        against=Setup(ROUND, settings={"learning_rate": 1.8, "max_iter": 50}),
        view="contours",
        predict="Here every rate below 2 is stable. A’s is 1.8 and B’s is 1. Do A’s longer steps get it "
        "to the minimum first?",
        watch="Where the first step of each lands.",
        explain=just_right,
        next_try="Turn standardising off for B, which makes its bowl oval. Which rate is quickest now?",
    ),
    "too-large": Lesson(
        "A rate too large",
        Setup(LINE, settings={"learning_rate": 0.7, "start": (0.0, 0.8)}),
        view="contours",
        predict="Every step points downhill. With α = 0.7, can the cost still go up?",
        watch="Where each step lands, compared with the contour that it left.",
        explain=too_large,
        next_try="Lower α to 0.5. It still overshoots, so why does it converge?",
    ),
    "ravine": Lesson(
        "Unscaled features make a ravine",
        Setup(replace(STRETCHED, standardize=True), settings={"learning_rate": 0.5, "max_iter": 100}),
        against=Setup(STRETCHED, settings={"learning_rate": 0.02, "max_iter": 100}),
        view="contours",
        predict="The same points, with x from −15 to 15 in A and standardised in B. Which is easier to "
        "descend?",
        watch="The shape of the contours, and A’s path once it reaches the floor of its valley.",
        explain=ravine,
        next_try="Turn standardising off for B, and look for a rate that is both stable and quick.",
    ),
    "noise": Lesson(
        "The noise of stochastic descent",
        Setup(LINE, settings={"solver": "sgd", "learning_rate": 0.05, "max_iter": 100}),
        against=Setup(LINE, settings={"learning_rate": 0.05, "max_iter": 100}),
        view="contours",
        predict="A looks at every point before each step, B at just one. Will B come to rest at the minimum?",
        watch="B’s path once it is near the minimum.",
        explain=noise,
        next_try="Calm it with mini-batches, or with a rate decay under More settings.",
    ),
    "closed-form": Lesson(
        "The closed form takes one step",
        Setup(LINE, settings={"solver": "closed_form"}),
        against=Setup(LINE),
        predict="A descends, and B solves an equation. Will they end with the same line?",
        watch="B after the first step, then A catching up.",
        explain=one_step,
        next_try="Add outliers under More data settings. Does solving exactly protect the line from them?",
    ),
}
