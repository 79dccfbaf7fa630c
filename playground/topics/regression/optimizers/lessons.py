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
        f"Momentum ended at cost {num(momentum, 2)}, plain descent at {num(plain, 2)}. It does swing for "
        "longer, but the gradients across the ravine keep changing sign and cannot build up. Along it they "
        f"agree and add up, to as much as 1/(1 − β) = {num(1 / (1 - beta))} times a plain step.",
    )


def rare_feature(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    rates = race.RacePlots(fit).rates[:, ADAGRAD]
    (common, rare), first = rates[-1], rates[1, 0]
    adagrad, rmsprop = fit.run.final.costs[[ADAGRAD, RMSPROP]]
    return Finding(
        rare > 2 * common and common < first / 5 and adagrad > 3 * rmsprop,
        f"AdaGrad’s step size for the rare θ₂ ended {num(rare / common, 2)} times that for θ₁. But its sum "
        f"of squares only grows: θ₁’s step size fell from {num(first, 2)} to {num(common, 2)}, and it "
        f"stalled at cost {num(adagrad, 2)}. RMSprop forgets old gradients and reached {num(rmsprop, 2)}.",
    )


def other_minimum(fits: Sequence[FitResult]) -> Finding:
    a, b = (fit.run.final for fit in fits)
    apart = float(np.linalg.norm(fits[0].problem.X - fits[1].problem.X))
    return Finding(
        a.costs[[PLAIN, ADAM]].min() > b.costs[[PLAIN, ADAM]].max() + 0.5,
        f"The starts are only {num(apart, 2)} apart, but on opposite sides of a hilltop. A’s plain descent "
        f"ended at {vec(a.thetas[PLAIN].round(1))} with cost {num(a.costs[PLAIN], 2)}, B’s at "
        f"{vec(b.thetas[PLAIN].round(1))}, the lowest minimum. Adam did the same: a gradient tells only of "
        "the ground underfoot.",
    )


def _hilltop(start: tuple[float, float]) -> Setup:
    shown = {"racers": ("plain", "adam"), "follow": "plain"}
    return Setup(settings={"surface": "minima", "learning_rate": 0.1, "start": start, **shown})


LESSONS = {
    "momentum": Lesson(
        "Momentum in the ravine",
        Setup(settings={"learning_rate": 0.15, "max_iter": 60, "racers": ("plain", "momentum")}),
        predict="Both have the same learning rate, but momentum keeps 80% of its last step. Will that "
        "help, or only throw it up the walls?",
        watch="How fast each one moves along the floor of the ravine.",
        explain=momentum_wins,
        next_try="Raise β to 0.95. Then raise α to 0.3 and see which of the two survives.",
    ),
    "adagrad": Lesson(
        "AdaGrad favours a rare feature, then stalls",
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
        predict=f"Only {percent(RARE_SHARE)} of the points say anything about θ₂. Which axis will get "
        "AdaGrad’s larger step size, and will AdaGrad arrive?",
        watch="AdaGrad’s two step-size curves: θ₂’s drops only when the rare feature turns up.",
        explain=rare_feature,
        next_try="Raise the adaptive rate η until AdaGrad arrives before it stalls.",
    ),
    "start": Lesson(
        "The start decides the minimum",
        _hilltop((-0.2, -0.1)),
        against=_hilltop((0.2, 0.1)),
        predict="This cost has four minima, and A and B start almost at the same place. Will they end "
        "together?",
        watch="Which way each path leaves the hilltop in the middle.",
        explain=other_minimum,
        next_try="Show momentum too, set β to 0.95 and start high on a wall. Can it roll through a "
        "shallow minimum?",
    ),
}
