"""The lessons of the decision tree page."""

from collections.abc import Sequence

import numpy as np

from playground.data import pd
from playground.data.points import select_points
from playground.data.source import Source, Table, example, generated
from playground.evaluation.metrics import accuracy
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.topics.trees.datasets import BALANCED_XOR
from playground.topics.trees.decision_tree.gain import gain_of, gain_text
from playground.topics.trees.partition import threshold_text
from playground.wording import percent


def memorised(fits: Sequence[FitResult]) -> Finding:
    seen, unseen = ([fit.accuracies[part] for fit in fits] for part in ("training", "test"))
    small, large = (len(fit.run.steps) for fit in fits)
    return Finding(
        seen[1] == 1 and unseen[1] < unseen[0] - 0.05,
        f"Run 2 has {large} leaves. Its training accuracy is {percent(seen[1])}, but its test accuracy is "
        f"only {percent(unseen[1])}. Run 1 has {small} leaves, and gets {percent(seen[0])} and "
        f"{percent(unseen[0])}. The extra leaves fit the wrong labels, so new points in them are "
        "misclassified. This is overfitting.",
    )


def nothing_gained(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    tree = fit.run.final.tree
    first, second = (gain_of("entropy", tree.counts[child : child + 2]) for child in (1, 3))
    return Finding(
        first < 1e-12 and second > 0.999 and len(tree.splits) == 3,
        "After any first question, both sides are still half A and half B, so the gain is "
        f"{gain_text(first)} bits. The next question gains {gain_text(second)} bit, the most possible. A "
        "tree that stopped at a gain of 0 would never find it. When gains are equal, this tree takes the "
        "most even split.",
    )


def stairs(fits: Sequence[FitResult]) -> Finding:
    straight, slanted = (len(fit.run.steps) - 1 for fit in fits)
    return Finding(
        straight == 1 and slanted >= 10,
        f"Run 1 needs {straight} split and Run 2 needs {slanted}, although the data is only rotated by 45°. "
        "Each question uses one feature, so every boundary is parallel to an axis. A diagonal must be built "
        "from many small steps.",
    )


def another_tree(fits: Sequence[FitResult]) -> Finding:
    a, b = fits
    roots = [(fit.run.final.tree.feature[0], fit.run.final.tree.threshold[0]) for fit in fits]
    first, second = (f"{a.problem.names[j]} ≤ {threshold_text(a.problem, j, value)}" for j, value in roots)
    plane = Grid(a.problem.bounds).points
    moved = 1 - accuracy(a.run.predict(plane), b.run.predict(plane))
    return Finding(
        roots[0][0] != roots[1][0] and moved > 0.15,
        f"With {np.sum(a.problem.y != b.problem.y)} of {len(a.problem.y)} labels changed, the first "
        f"question went from {first} to {second}, and {percent(moved)} of the plot changed class. Every "
        "later split depends on the first, so a small change at the root can change the whole tree.",
    )


def best_column(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    names, (root, *others) = fit.problem.names, fit.run.final.splits
    later = list(dict.fromkeys(names[split.feature] for split in others))
    unused = set(names) - {names[root.feature], *later}
    return Finding(
        names[root.feature] == "light" and len(later) == 2 and unused == {"pot"},
        f"At the root, “light” has a gain of {gain_text(root.gains[root.feature])} bits, and the next best "
        f"column has {gain_text(np.sort(root.gains)[-2])}. Each branch then chooses again, using only its "
        f"own rows. One splits on “{'” and another on “'.join(later)}”. The column “pot” is never used.",
    )


def _two_halves(name: str, angle: float) -> Source:
    radius, around = np.random.default_rng(0).uniform([0, 0], [9, 2 * np.pi], (400, 2)).T
    X = np.sqrt(radius)[:, None] * np.column_stack([np.cos(around + angle), np.sin(around + angle)])
    return example(name, X.round(3), (np.sin(around) > 0).astype(int))


def _moons(name: str, flipped: list[int]) -> Source:
    points = select_points(generated("moons", n=60, noise=0.45, seed=14))
    return example(name, points.X, points.codes ^ np.isin(np.arange(len(points.X)), flipped))


def _house_plants() -> "pd.DataFrame":
    rows = """
        sun daily sand small thrives; shade weekly loam large thrives; dark daily loam small wilts;
        sun weekly loam large wilts; shade daily clay small wilts; dark weekly sand large wilts;
        sun daily clay large thrives; shade daily sand large thrives; dark daily sand large wilts;
        shade weekly sand small thrives; sun weekly sand small wilts; dark weekly clay small wilts;
        shade daily loam small thrives; sun daily loam small thrives; shade weekly clay large wilts;
        dark daily loam large wilts
    """
    return pd.DataFrame(
        [row.split() for row in rows.split(";")], columns=["light", "water", "soil", "pot", "plant"]
    )


NOISY = generated("blobs", n=200, noise=0.3, label_noise=0.15)
PLANTS = Source(Table("House plants (made up)", _house_plants), "light", "water", "plant", standardize=True)
UNLIMITED = {"max_depth": None, "test_share": 0.0}

LESSONS = {
    "noise": Lesson(
        "A deep tree overfits",
        Setup(NOISY, settings={"max_depth": None, "test_share": 0.3}),
        against=Setup(NOISY, settings={"max_depth": 1, "test_share": 0.3}),
        predict="15% of these labels are wrong. Run 1 may ask one question. Run 2 splits until every leaf "
        "is pure. Which does better on the hollow test points?",
        watch="The training and test accuracy above each plot.",
        explain=memorised,
        next_try="Open “Choose depth” and see which depth cross-validation chooses.",
    ),
    "xor": Lesson(
        "On XOR the first split gains nothing",
        Setup(BALANCED_XOR, settings=UNLIMITED),
        view="gain",
        predict="Two questions separate these classes perfectly. What is the gain of the best first "
        "question?",
        watch="The gain curves at the first split, and then at the second.",
        explain=nothing_gained,
        next_try="Draw one extra point near an edge. Where does the first split go now?",
    ),
    "stairs": Lesson(
        "A diagonal needs many splits",
        Setup(_two_halves("Slanted boundary", np.pi / 4), settings=UNLIMITED),
        against=Setup(_two_halves("Level boundary", 0), settings=UNLIMITED),
        predict="Run 2 has the data of Run 1, rotated by 45°. One straight line separates the classes in "
        "both. How many splits will each need?",
        watch="The boundary in Run 2.",
        explain=stairs,
        next_try="Set the maximum depth to 3. Then try this data on the perceptron page.",
    ),
    "unstable": Lesson(
        "A small change gives a different tree",
        Setup(_moons("Two labels changed", [0, 1]), settings={"max_depth": 3, "test_share": 0.0}),
        against=Setup(_moons("Original", []), settings={"max_depth": 3, "test_share": 0.0}),
        predict="The two runs differ only in the labels of two points. How different will their trees be?",
        watch="The first split.",
        explain=another_tree,
        next_try="See the bagging page, where many different trees vote to give a stable result.",
    ),
    "columns": Lesson(
        "The best column comes first",
        Setup(PLANTS, "table"),
        predict="Read the table. Which column best predicts whether a plant thrives (grows well) or wilts?",
        watch="The gains under the columns’ names.",
        explain=best_column,
        next_try="Change the split criterion to Gini or accuracy. Does the tree change?",
    ),
}
