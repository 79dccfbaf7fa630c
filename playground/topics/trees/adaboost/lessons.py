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
        f"The first stump alone has a training error of {percent(error[0])}. From round "
        f"{np.flatnonzero(error)[-1] + 2}, the weighted vote makes no training errors. Each stump is one "
        "straight line, but only inside the disc do the stumps from all four sides vote for the inner class.",
    )


def extremes(fits: Sequence[FitResult]) -> Finding:
    coin, perfect = (fit.run for fit in fits)
    return Finding(
        abs(coin.final.error - 0.5) < 1e-9
        and perfect.final.error == 0
        and len(coin.steps) == len(perfect.steps) == 1,
        f"Both stop after one round. In Run 1, the best stump has ε = {num(coin.final.error)}, so α = "
        f"{num(coin.final.alpha)}. The weights do not change, so the next round would be the same. In Run 2, "
        f"ε = {num(perfect.final.error)} makes α infinite, so that stump decides alone.",
    )


def noise_gains_weight(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    wrong = (MISLABELLED.frame["class"] != CLEAN.frame["class"]).to_numpy()
    held = fit.run.final.weights[wrong].sum()
    return Finding(
        held > 3 * wrong.mean(),
        f"The {count(int(wrong.sum()), 'wrong label')} began with {percent(wrong.mean())} of the weight and "
        f"ended with {percent(held)}. AdaBoost cannot tell a difficult point from a wrong label, so it "
        "uses its later rounds to fit the wrong labels.",
    )


def three_beat_one(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    predictions, _, error = EnsemblePlots(fit).training
    best = (predictions != fit.problem.y).mean(axis=1).min()
    return Finding(
        error[-1] < min(best, error[1]) / 2,
        f"The best of the three stumps has a training error of {percent(best)}, and their majority vote has "
        f"{percent(error[-1])}. The second stump concentrates on the mistakes of the first. The third "
        "decides where those two disagree.",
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
        predict="A stump is a tree with one split, so its boundary is one straight line. Can a vote of "
        "stumps surround the inner class?",
        watch="Which points grow after each round, and where the next split goes.",
        explain=circle,
        next_try="Open the “Margins” view. The margins still change after the training error has reached 0.",
    ),
    "extremes": Lesson(
        "A useless stump and a perfect stump",
        Setup(CLEAN, settings=NO_TEST),
        against=Setup(BALANCED_XOR, settings=NO_TEST),
        predict="In Run 1, no stump is better than guessing (ε = ½). In Run 2, one stump is perfect (ε = 0). "
        "What does α = ½ ln((1 − ε)/ε) give in each?",
        watch="How many rounds each run lasts.",
        explain=extremes,
        next_try="Choose the XOR data, and compare trees of depth 1 and 2.",
    ),
    "noise": Lesson(
        "Wrong labels get large weights",
        Setup(MISLABELLED, settings={"n_estimators": 50, **NO_TEST}),
        predict="Five of these 100 labels are wrong. What fraction of the total weight will they have at the "
        "end?",
        watch="The points that lie among the other class.",
        explain=noise_gains_weight,
        next_try="Lower the learning rate, or try the same data on the bagging page.",
    ),
    "three": Lesson(
        "Three stumps are better than one",
        Setup(STEP, "three", NO_TEST),
        predict="One straight line cannot separate these classes. Can a majority vote of three stumps?",
        watch="Which points are large for the second stump, and which are left for the third.",
        explain=three_beat_one,
        next_try="Choose the Circles data, where three stumps are not enough. Then switch to AdaBoost.",
    ),
}
