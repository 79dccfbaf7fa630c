"""The lessons of the feature selection page."""

from collections.abc import Sequence

from playground.data.source import generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.regression.feature_selection.pitfalls import abs_correlations, selected_within_folds
from playground.topics.regression.feature_selection.views import feature_list, subset_scores
from playground.wording import num, percent


def kept(fit: FitResult) -> str:
    return feature_list(fit.problem, fit.run.final.selected)


def missed_xor(fits: Sequence[FitResult]) -> Finding:
    by_filter, wrapper = fits
    blind, seeing = (subset_scores(fit).test[-1] for fit in fits)
    return Finding(
        not by_filter.run.final.selected[:2].any()
        and wrapper.run.final.selected[:2].all()
        and seeing > blind + 0.25,
        "The correlation of x₁ or x₂ with the class is at most "
        f"{num(by_filter.run.final.scores[:2].max(), 2)}. So the filter kept {kept(by_filter)}, and its "
        f"test accuracy is {percent(blind)}. The wrapper found that removing x₁ or x₂ lowers the accuracy. "
        f"It kept {kept(wrapper)}, and its test accuracy is {percent(seeing)}.",
    )


def twins(fits: Sequence[FitResult]) -> Finding:
    alike, unlike = (abs_correlations(fit.problem.X[:, fit.run.final.selected])[0, 1] for fit in fits)
    doubled, varied = (subset_scores(fit).test[-1] for fit in fits)
    return Finding(
        alike > 0.9 > unlike and varied > doubled + 0.05,
        f"The filter kept {kept(fits[0])}. Their correlation is {num(alike, 2)}, so the second adds almost "
        f"nothing, and the test accuracy is {percent(doubled)}. The wrapper measures what a feature adds to "
        f"those already selected. It kept {kept(fits[1])}, and its test accuracy is {percent(varied)}.",
    )


def flattered(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    found, honest = subset_scores(fit), selected_within_folds(fit).accuracy[-1]
    return Finding(
        found.validated[-1] > 0.15 + max(honest, found.test[-1]),
        f"Selecting before splitting gives an accuracy of {percent(found.validated[-1])}. Of "
        f"{fit.problem.X.shape[1]} features, some match the classes by chance, and the validation points "
        f"helped to choose them. Selecting within each fold gives {percent(honest)}, and the test accuracy "
        f"is {percent(found.test[-1])}.",
    )


XOR = generated("xor", noise=0.1, standardize=True)
MOONS = generated("moons", noise=0.35, seed=5, standardize=True)

LESSONS = {
    "xor": Lesson(
        "A filter misses XOR",
        Setup(XOR, "wrapper", {"direction": "backward", "twins": 0}),
        against=Setup(XOR, "filter", {"twins": 0}),
        predict="The class depends on x₁ and x₂ together, and on nothing else. Which method will keep them?",
        watch="Look at the rows of x₁ and x₂. Do they look different from the noise?",
        explain=missed_xor,
        next_try="Set the direction to Forward. Can the wrapper tell which feature to add first?",
    ),
    "twins": Lesson(
        "A filter keeps redundant features",
        Setup(MOONS, "wrapper", {"n_features_to_select": 2}),
        against=Setup(MOONS, "filter"),
        predict="x₂ is the most useful feature, and x₂′ is almost a copy of it. Each method may keep two "
        "features. Which two will it keep?",
        watch="Look at the bars of x₂ and x₂′ after one of them has been selected.",
        explain=twins,
        next_try="Open Pairs to see the two features that each method kept. Then try Lasso.",
    ),
    "leak": Lesson(
        "Selecting before splitting overestimates the accuracy",
        Setup(
            generated("uniform", n=100, seed=7, standardize=True),
            "filter",
            {"k": 8, "twins": 0, "noise_columns": 60, "test_share": 0.5},
        ),
        predict="The classes are random, so no feature can help. What accuracy will cross-validation give "
        "the best 8?",
        watch="Look at the gap between the curves. Do the folds select the same features?",
        explain=flattered,
        next_try="Add points, or remove noise features, until the gap closes.",
        view="leak",
    ),
}
