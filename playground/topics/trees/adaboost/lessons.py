"""The lessons of the AdaBoost page."""

from collections.abc import Callable, Sequence

import numpy as np

from playground.arrays import Floats, Mask
from playground.data.points import select_points
from playground.data.source import Source, example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.trees.datasets import BALANCED_XOR
from playground.topics.trees.votes import EnsemblePlots
from playground.wording import count, num, percent


def circle(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    error = EnsemblePlots(fit).training.error
    return Finding(
        error[0] > 0.2 and error[-1] == 0,
        f"The first stump alone gets {percent(error[0])} of the training points wrong. The vote gets none "
        f"wrong from round {np.flatnonzero(error)[-1] + 2} on. Each stump is one straight cut, but the "
        "inside of the disc is the only place where the stumps from all four sides agree.",
    )


def extremes(fits: Sequence[FitResult]) -> Finding:
    coin, perfect = (fit.run for fit in fits)
    return Finding(
        abs(coin.final.error - 0.5) < 1e-9
        and perfect.final.error == 0
        and len(coin.steps) == len(perfect.steps) == 1,
        f"Both stop at once. In A the best stump has ε = {num(coin.final.error)}, so α = "
        f"{num(coin.final.alpha)}: it gets no vote, no weight moves, and the next round would be the same. "
        f"In B, ε = {num(perfect.final.error)} makes α infinite: that stump alone decides.",
    )


def noise_gains_weight(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    wrong = (MISLABELLED.frame["class"] != CLEAN.frame["class"]).to_numpy()
    held = fit.run.final.weights[wrong].sum()
    return Finding(
        held > 3 * wrong.mean(),
        f"The {count(int(wrong.sum()), 'wrong label')} began with {percent(wrong.mean())} of the weight and "
        f"ended with {percent(held)}. AdaBoost cannot tell a hard point from a mislabelled one, so it "
        "spends its later rounds cutting strips around them.",
    )


def three_beat_one(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    predictions, _, error = EnsemblePlots(fit).training
    best = (predictions != fit.problem.y).mean(axis=1).min()
    return Finding(
        error[-1] < min(best, error[1]) / 2,
        f"The best of the three stumps gets {percent(best)} of the points wrong, and their majority "
        f"{percent(error[-1])}. The second was pushed to be right where the first is wrong, and the third "
        "settles their disputes.",
    )


def _region(name: str, n: int, inside: Callable[[Floats, Floats], Mask]) -> Source:
    X = select_points(generated("uniform", n=n)).X
    return example(name, X, inside(*X.T).astype(int))


CLEAN = generated("blobs", n=100, noise=0.2)
MISLABELLED = generated("blobs", n=100, noise=0.2, label_noise=0.05)
DISC = _region("A disc", 400, lambda x, y: np.hypot(x, y) < 1.8)
STEP = _region("A step", 150, lambda x, y: x > np.where(y > 0, -1.2, 1.2))

NO_TEST = {"test_share": 0.0}

LESSONS = {
    "circle": Lesson(
        "Stumps build a circle",
        Setup(DISC, settings={"n_estimators": 200}),
        predict="A stump makes one straight cut. Can a vote among stumps enclose the inner class?",
        watch="Which points grow after each round, and where the next cut goes.",
        explain=circle,
        next_try="Open “Margins”: they go on changing after the training error has reached 0.",
    ),
    "extremes": Lesson(
        "ε = ½ and ε = 0",
        Setup(CLEAN, settings=NO_TEST),
        against=Setup(BALANCED_XOR, settings=NO_TEST),
        predict="In A no stump beats a coin. In B one stump is perfect. What does α = ½ ln((1 − ε)/ε) "
        "give in each?",
        watch="How many rounds each run lasts.",
        explain=extremes,
        next_try="Choose the XOR data, and compare trees of depth 1 and 2.",
    ),
    "noise": Lesson(
        "Label noise takes the weight",
        Setup(MISLABELLED, settings={"n_estimators": 50, **NO_TEST}),
        predict="Five of these 100 labels are wrong. What share of the weight will they hold at the end?",
        watch="The points that sit in the other class’s group.",
        explain=noise_gains_weight,
        next_try="Lower the learning rate, or give the same data to the bagging page.",
    ),
    "three": Lesson(
        "Three stumps beat one",
        Setup(STEP, "three", NO_TEST),
        predict="No single cut can follow this step. Can a plain majority of three?",
        watch="Which points are large for the second stump, and which are left for the third.",
        explain=three_beat_one,
        next_try="Choose the circles. Three stumps are not enough there; AdaBoost goes on.",
    ),
}
