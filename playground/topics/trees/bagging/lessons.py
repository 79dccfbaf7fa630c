"""The lessons of the bagging page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from playground.data.generators import GeneratorSettings, generate
from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.trees.bagging.views import agreements
from playground.topics.trees.votes import EnsemblePlots
from playground.wording import percent

FRESH_SETS = 8


def in_the_sample(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    shares = np.array([np.mean(step.drawn > 0) for step in fit.run.steps])
    return Finding(
        abs(shares.mean() - (1 - 1 / np.e)) < 0.015,
        f"On average, a sample held {percent(shares.mean())} of the points (from {percent(shares.min())} to "
        f"{percent(shares.max())}). The probability that a point is never drawn is (1 − 1/n)ⁿ, which "
        f"approaches 1/e = {percent(1 / np.e)}. These out-of-bag points can be used to test that tree.",
    )


def variance_falls(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    problem, test = fit.problem, EnsemblePlots(fit).test
    assert test
    alone = np.mean(test.predictions != problem.y_test)
    frames = (generate(replace(NOISY_MOONS, n=len(problem.X), seed=100 + i)) for i in range(FRESH_SETS))
    runs = [fit.run.algorithm.fit(frame.iloc[:, :2], frame["class"]) for frame in frames]
    one, many = (
        np.mean([a != b for a, b in combinations([run.predict(problem.X_test, step) for run in runs], 2)])
        for step in (0, -1)
    )
    return Finding(
        many < 0.8 * one and test.error[-1] < alone,
        f"A single tree has a mean test error of {percent(alone)}, and the vote has "
        f"{percent(test.error[-1])}. Training was repeated on {FRESH_SETS} new data sets. Two single trees "
        f"disagreed on {percent(one)} of the test points, and two forests on {percent(many)}. So the forest "
        "has lower variance.",
    )


def decorrelated(fits: Sequence[FitResult]) -> Finding:
    pairs = [agreements(EnsemblePlots(fit)) for fit in fits]
    bagged, forest = (each[np.triu_indices(len(each), 1)].mean() for each in pairs)
    return Finding(
        forest < bagged - 0.03,
        f"With bagging, two trees agree on {percent(bagged)} of the points. In the random forest, they agree "
        f"on {percent(forest)}. Random features make each tree worse, but the trees then make different "
        "errors, and a vote can correct those.",
    )


NOISY_MOONS = GeneratorSettings("moons", n=300, noise=0.55)
MOONS = generated("moons", n=NOISY_MOONS.n, noise=NOISY_MOONS.noise)

LESSONS = {
    "sample": Lesson(
        "A sample holds about 63% of the points",
        Setup(generated("moons", n=100, noise=0.4), settings={"test_share": 0.0}),
        view="bootstrap",
        predict="Choose one of 100 points at random, and put it back. Do this 100 times. How many different "
        "points do you get?",
        watch="The grey points, which were never drawn.",
        explain=in_the_sample,
        next_try="Set the sample size m / n to 2. Does a sample now hold every point?",
    ),
    "variance": Lesson(
        "Voting reduces variance",
        Setup(MOONS),
        predict="Every tree overfits its own sample. Can a vote of these trees be more accurate than a "
        "single tree?",
        watch="The small plot changes a lot with each new tree. Does the large plot change as much?",
        explain=variance_falls,
        next_try="Set the number of trees to 1, and change the seed a few times. Then do the same with 100 "
        "trees.",
    ),
    "features": Lesson(
        "Random features make the trees differ",
        Setup(MOONS, settings={"max_features": "sqrt", "max_depth": 3}),
        against=Setup(MOONS, settings={"max_features": "all", "max_depth": 3}),
        view="agreement",
        predict="In Run 1, each split uses the better feature. In Run 2, it uses a random one. In which run "
        "will the trees agree more?",
        watch="The shaded areas, where the trees disagree.",
        explain=decorrelated,
        next_try="Set the maximum depth to “none”. Deep trees differ more, even without random features.",
    ),
}
