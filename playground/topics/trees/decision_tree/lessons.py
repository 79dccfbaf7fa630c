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
        f"B grew {large} leaves and gets {percent(seen[1])} of its training points right, but only "
        f"{percent(unseen[1])} of the test points. A, with {small} leaves, gets {percent(seen[0])} and "
        f"{percent(unseen[0])}. B’s extra leaves fence in wrong labels, and new points that land there are "
        "lost.",
    )


def nothing_gained(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    tree = fit.run.final.tree
    first, second = (gain_of("entropy", tree.counts[child : child + 2]) for child in (1, 3))
    return Finding(
        first < 1e-12 and second > 0.999 and len(tree.splits) == 3,
        f"Every first question leaves both sides half and half: a gain of {gain_text(first)} bits. The next "
        f"gains {gain_text(second)} bit, all there is. A tree that stopped when nothing was gained would "
        "never find that. Among equal questions this one takes the most even.",
    )


def stairs(fits: Sequence[FitResult]) -> Finding:
    straight, slanted = (len(fit.run.steps) - 1 for fit in fits)
    return Finding(
        straight == 1 and slanted >= 10,
        f"A needs {straight} split and B needs {slanted}, though B is the same data turned by 45°. Each "
        "question looks at one feature, so every boundary is parallel to an axis, and a slope has to be "
        "built as stairs.",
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
        "later split depends on the first, so a near tie at the top changes everything below.",
    )


def best_column(fits: Sequence[FitResult]) -> Finding:
    (fit,) = fits
    names, (root, *others) = fit.problem.names, fit.run.final.splits
    later = list(dict.fromkeys(names[split.feature] for split in others))
    unused = set(names) - {names[root.feature], *later}
    return Finding(
        names[root.feature] == "light" and len(later) == 2 and unused == {"pot"},
        f"At the root, light gains {gain_text(root.gains[root.feature])} bits and the next best column "
        f"{gain_text(np.sort(root.gains)[-2])}. Each branch then chooses afresh among its own rows: one asks "
        f"about {' and another about '.join(later)}. The pot is never asked about.",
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
        "Memorised noise",
        Setup(NOISY, settings={"max_depth": None, "test_share": 0.3}),
        against=Setup(NOISY, settings={"max_depth": 1, "test_share": 0.3}),
        predict="15% of these labels are wrong. A may ask one question; B may go on until every leaf "
        "is pure. Which does better on the hollow test points?",
        watch="The training and test accuracy above each plot.",
        explain=memorised,
        next_try="Open “Choose depth” and see which depth cross-validation picks.",
    ),
    "xor": Lesson(
        "On XOR the first split gains nothing",
        Setup(BALANCED_XOR, settings=UNLIMITED),
        view="gain",
        predict="Two questions separate these classes perfectly. How much does the best first question gain?",
        watch="The gain curves at the first split, and then at the second.",
        explain=nothing_gained,
        next_try="Draw one extra point near an edge. Where does the first split go now?",
    ),
    "stairs": Lesson(
        "A diagonal becomes stairs",
        Setup(_two_halves("Slanted boundary", np.pi / 4), settings=UNLIMITED),
        against=Setup(_two_halves("Level boundary", 0), settings=UNLIMITED),
        predict="B is A turned by 45°. One straight line separates the classes in both. How many "
        "splits will each need?",
        watch="The boundary in B.",
        explain=stairs,
        next_try="Set the depth limit to 3 for coarser stairs. Then try this data on the perceptron page.",
    ),
    "unstable": Lesson(
        "A few changed points, another tree",
        Setup(_moons("Two labels changed", [0, 1]), settings={"max_depth": 3, "test_share": 0.0}),
        against=Setup(_moons("Original", []), settings={"max_depth": 3, "test_share": 0.0}),
        predict="A and B differ in the labels of two points. How different will their trees be?",
        watch="The very first split.",
        explain=another_tree,
        next_try="The bagging page turns this weakness into a strength.",
    ),
    "columns": Lesson(
        "The best column comes first",
        Setup(PLANTS, "table"),
        predict="Read the table. Which one column says most about whether a plant thrives?",
        watch="The gains under the columns’ names.",
        explain=best_column,
        next_try="Split by Gini or by accuracy. Does the tree change?",
    ),
}
