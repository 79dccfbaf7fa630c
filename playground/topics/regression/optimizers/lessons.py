"""The lessons of the optimisers page."""

from collections.abc import Sequence

import numpy as np

from playground.algorithms.descent.race import RACERS
from playground.algorithms.descent.surfaces import RARE_SHARE
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.regression.optimizers import views as race
from playground.wording import num, percent, vec

PLAIN, SGD, MOMENTUM, ADAGRAD, RMSPROP, ADAM = range(len(RACERS))


def momentum_wins(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    plain, momentum = fit.run.final.costs[[PLAIN, MOMENTUM]]
    beta = fit.run.algorithm.momentum
    return Finding(
        momentum < plain / 100,
        f"Momentum ended with cost {num(momentum, 2)}, and gradient descent with {num(plain, 2)}. Across "
        "the valley, the gradients keep changing sign, so they cancel. Along the valley, they have the "
        f"same sign, so they add up. A step there can be 1/(1 − β) = {num(1 / (1 - beta))} times as long as "
        "without momentum.",
    )


def rare_feature(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    rates = race.RacePlots(fit).rates[:, ADAGRAD]
    (common, rare), first = rates[-1], rates[1, 0]
    adagrad, rmsprop = fit.run.final.costs[[ADAGRAD, RMSPROP]]
    return Finding(
        rare > 2 * common and common < first / 5 and adagrad > 3 * rmsprop,
        f"At the end, AdaGrad’s step size for θ₂ is {num(rare / common, 2)} times its step size for θ₁. But "
        f"its sum of squared gradients only grows, so the step size for θ₁ fell from {num(first, 2)} to "
        f"{num(common, 2)}. The cost is still {num(adagrad, 2)}. RMSprop gives less weight to old "
        f"gradients, and reached {num(rmsprop, 2)}.",
    )


def other_minimum(fits: Sequence[FitResult]) -> Finding:
    a, b = (fit.run.final for fit in fits)
    apart = float(np.linalg.norm(fits[0].problem.X - fits[1].problem.X))
    return Finding(
        a.costs[[PLAIN, ADAM]].min() > b.costs[[PLAIN, ADAM]].max() + 0.5,
        f"No. The starts are only {num(apart, 2)} apart, but on opposite sides of a maximum. In Run 1, "
        f"gradient descent ended at {vec(a.thetas[PLAIN].round(1))}, a local minimum with cost "
        f"{num(a.costs[PLAIN], 2)}. In Run 2, it found the global minimum at "
        f"{vec(b.thetas[PLAIN].round(1))}. Adam did the same, because a gradient describes only the cost "
        "nearby.",
    )


def _hilltop(start: tuple[float, float]) -> Setup:
    shown = {"racers": ("plain", "adam"), "follow": "plain"}
    return Setup(settings={"surface": "minima", "learning_rate": 0.1, "start": start, **shown})


LESSONS = {
    "momentum": Lesson(
        "Momentum in a narrow valley",
        Setup(settings={"learning_rate": 0.15, "max_iter": 60, "racers": ("plain", "momentum")}),
        predict="Both have the same learning rate, but momentum keeps 80% of its last step. Will that "
        "help it to reach the minimum sooner?",
        watch="Compare how fast the two move along the valley.",
        explain=momentum_wins,
        next_try="Increase β to 0.95. Then increase α to 0.3. Which of the two diverges?",
    ),
    "adagrad": Lesson(
        "AdaGrad helps a rare feature, but slows down",
        Setup(
            settings={
                "surface": "rare",
                "all_noisy": True,
                "adaptive_rate": 0.1,
                "max_iter": 250,
                "racers": ("sgd", "adagrad", "rmsprop"),
                "follow": "adagrad",
            }
        ),
        view="step-sizes",
        predict=f"Only {percent(RARE_SHARE)} of the points give a gradient for θ₂. Which parameter will get "
        "AdaGrad’s larger step size, and will AdaGrad reach the minimum?",
        watch="The step size for θ₂ falls only when a point has the rare feature.",
        explain=rare_feature,
        next_try="Increase the adaptive rate η until AdaGrad reaches the minimum.",
    ),
    "start": Lesson(
        "The start decides the minimum",
        _hilltop((-0.2, -0.1)),
        against=_hilltop((0.2, 0.1)),
        predict="This cost has four minima, and the two runs start close together. Will they end at the "
        "same minimum?",
        watch="See in which direction each path leaves the maximum in the middle.",
        explain=other_minimum,
        next_try="Show momentum too, set β to 0.95 and start where the cost is high. Can it pass through a "
        "local minimum?",
    ),
}
