"""The lessons of the k-nearest neighbours page."""

from collections.abc import Sequence
from dataclasses import replace

from playground.data.source import example, generated
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fit_result import FitResult
from playground.topics.classification.knn.choosing_k import left_out_accuracy, try_every_k
from playground.topics.classification.knn.query import QueryVote
from playground.wording import num, percent


def one_to_all(fits: Sequence[FitResult]) -> Finding:
    by_k = try_every_k(fits[0])
    left_out, best = by_k.left_out, int(by_k.left_out.argmax())
    return Finding(
        by_k.training[0] == 1
        and by_k.ks[-1] == len(fits[0].problem.X)
        and left_out[best] > max(left_out[0], left_out[-1]) + 0.08,
        f"With k = 1, training accuracy is 100%, but leave-one-out accuracy is only {percent(left_out[0])}. "
        f"This is overfitting. k = {by_k.ks[best]} is less affected by noise and gets "
        f"{percent(left_out[best])}. With k = n = {by_k.ks[-1]}, the larger class is predicted everywhere, "
        f"which gives {percent(left_out[-1])}. This is underfitting.",
    )


def stretched(fits: Sequence[FitResult]) -> Finding:
    raw, scaled = map(left_out_accuracy, fits)
    wide, narrow = fits[0].problem.X.std(axis=0)
    return Finding(
        scaled > raw + 0.1,
        f"In Run 1, x₁ varies {num(wide / narrow, 2)} times as much as x₂, so x₂ has little effect on the "
        f"distances. With k = {fits[0].run.final.k}, its leave-one-out accuracy is {percent(raw)}. In Run 2 "
        f"both features have the same scale, and the accuracy is {percent(scaled)}.",
    )


def other_answer(fits: Sequence[FitResult]) -> Finding:
    query_votes = [QueryVote(fit) for fit in fits]
    first, second = (fits[0].problem.classes[vote.votes[-1].argmax()] for vote in query_votes)
    return Finding(
        first != second,
        f"Euclidean distance predicts class {first}, because the diagonal points are nearest (within "
        f"{num(query_votes[0].distances[-1], 3)}). Manhattan distance adds the horizontal and vertical "
        "differences, so diagonal points are farther away. The points on the axes are then nearest (within "
        f"{num(query_votes[1].distances[-1], 3)}), and it predicts class {second}.",
    )


STRETCHED = generated("moons", n=100, noise=0.2, stretch=20.0)
CROSSROADS = example(
    "Axes and diagonals",
    [[1.3, 1.2], [-1.4, 1.3], [1.4, -1.4], [-1.5, -1.6], [2.1, 0], [0, 2.2], [-2.3, 0], [0, -2.5]],
    [0, 0, 0, 0, 1, 1, 1, 1],
)
AT_THE_CENTRE = {"n_neighbors": 3, "query": (0.0, 0.0), "regions": False}

LESSONS = {
    "one-to-all": Lesson(
        "Small k overfits, and large k underfits",
        Setup(generated("moons", n=100, noise=0.35, label_noise=0.1, balance=0.75)),
        view="choose-k",
        predict="With k = 1, every training point is classified correctly. Is it the best k? What happens "
        "when all points vote?",
        watch="The small regions around single points, and the gap between the two curves.",
        explain=one_to_all,
        next_try="Set Vote weights to By distance, and look at large k again.",
    ),
    "stretched": Lesson(
        "Features need the same scale",
        Setup(replace(STRETCHED, standardize=True)),
        against=Setup(STRETCHED),
        predict="The values of x₁ were multiplied by 20. Run 1 uses them as they are, and Run 2 "
        "standardises both features. Which will be more accurate?",
        watch="The decision regions. Run 1 looks flat because both of its axes have the same scale.",
        explain=stretched,
        next_try="Choose the Penguins data, and turn Standardise off and on.",
    ),
    "metric": Lesson(
        "The distance metric can change the prediction",
        Setup(CROSSROADS, settings=AT_THE_CENTRE | {"metric": "manhattan"}),
        against=Setup(CROSSROADS, settings=AT_THE_CENTRE),
        predict="Run 1 uses Euclidean distance and Run 2 uses Manhattan distance. Both have k = 3. Will "
        "they predict the same class?",
        watch="Which points the circle and the diamond touch first as they grow.",
        explain=other_answer,
        next_try="Choose Minkowski distance, and find the p at which the prediction changes.",
    ),
}
