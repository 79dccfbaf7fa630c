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
        f"The {len(shares)} samples held {percent(shares.mean())} of the points on average, from "
        f"{percent(shares.min())} to {percent(shares.max())}. A point escapes all n draws with chance (1 − "
        f"1/n)ⁿ, which tends to 1/e = {percent(1 / np.e)}. Those left out are a free test set for that tree.",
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
        f"One tree gets {percent(alone)} of the test points wrong on average, the vote "
        f"{percent(test.error[-1])}. Trained on {FRESH_SETS} fresh data sets, two single trees disagree on "
        f"{percent(one)} of the test points and two forests on {percent(many)}: the vote depends less on "
        "the luck of the data.",
    )


def decorrelated(fits: Sequence[FitResult]) -> Finding:
    pairs = [agreements(EnsemblePlots(fit)) for fit in fits]
    bagged, forest = (each[np.triu_indices(len(each), 1)].mean() for each in pairs)
    return Finding(
        forest < bagged - 0.03,
        f"Two bagged trees agree on {percent(bagged)} of the points, two forest trees on {percent(forest)}. "
        "Bagged trees all find the same strong questions. A random feature makes each tree worse, but in "
        "its own way, and only mistakes that differ can be outvoted.",
    )


NOISY_MOONS = GeneratorSettings("moons", n=300, noise=0.55)
MOONS = generated("moons", n=NOISY_MOONS.n, noise=NOISY_MOONS.noise)

LESSONS = {
    "sample": Lesson(
        "About 63% are in a sample",
        Setup(generated("moons", n=100, noise=0.4), settings={"test_share": 0.0}),
        view="bootstrap",
        predict="Draw 100 times from 100 points, putting each back. How many different points do you get?",
        watch="The grey points, which were never drawn.",
        explain=in_the_sample,
        next_try="Set the sample size to 2. Are all the points in now?",
    ),
    "variance": Lesson(
        "Variance falls",
        Setup(MOONS),
        predict="Every tree memorises its sample, noise and all. Can a vote among such trees do better "
        "than they do?",
        watch="The small plot changes wildly with each tree. Does the large one?",
        explain=variance_falls,
        next_try="Change the seed with 1 tree, and then with 100.",
    ),
    "features": Lesson(
        "Random features decorrelate",
        Setup(MOONS, settings={"max_features": "sqrt", "max_depth": 3}),
        against=Setup(MOONS, settings={"max_features": "all", "max_depth": 3}),
        view="agreement",
        predict="Each split in A takes the better feature; in B it takes one at random. Whose trees "
        "will agree more?",
        watch="The shaded areas, where the trees disagree.",
        explain=decorrelated,
        next_try="Remove the depth limit. Deep trees differ more by their samples alone.",
    ),
}
