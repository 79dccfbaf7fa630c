"""Many classes from two-class models. A scheme is a code: a row per class and a column per binary problem.

An entry is +1 or −1 for the side that the class is on, or 0 if it is left out of that problem.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from playground.algorithms.linear.logistic_regression import LogisticRegression
from playground.algorithms.multiclass.codes import error_correcting_code
from playground.algorithms.multiclass.votes import OneVsOneStep, count_classes, tie_break, winners
from playground.algorithms.run import Algorithm, Ending, Learning, Run
from playground.arrays import Floats, Ints
from playground.data.ties import is_positive
from playground.errors import InputError
from playground.settings import model, number, random_seed

MAX_RECORDED = 150_000  # steps of classifiers that keep them all, which limits a run's memory


@dataclass(frozen=True)
class SchemeStep:
    code: Ints
    runs: tuple[Run[Any], ...]  # one for each column that is trained so far


def binary_problem(column: Ints, X: Floats, y: Ints) -> tuple[Floats, Ints]:
    """The points that take part, with label 1 on the + side."""
    sides = column[y]
    return X[sides != 0], (sides[sides != 0] > 0).astype(int)


def require_room(runs: list[Run[Any]], n_problems: int) -> None:
    recorded = 0 if not runs or runs[0].algorithm.thinned else sum(len(run.steps) for run in runs)
    if recorded > MAX_RECORDED:
        raise InputError(
            f"The first {len(runs)} of {n_problems} classifiers took {recorded:,} "
            "steps, so all would take too long. Use fewer classes or points, or another classifier."
        )


def ending_of_runs(runs: list[Run[Any]]) -> Ending:
    if unfinished := [run for run in runs if run.status != "converged"]:
        first = unfinished[0]
        return Ending(first.status, f"In {len(unfinished)} of {len(runs)} problems: {first.reason}")
    return Ending("converged", "Every binary classifier converged.")


@dataclass(frozen=True)
class Scheme(Algorithm[SchemeStep]):
    """Subclasses supply the code, and the way to combine the classifiers' outputs."""

    target = "classes"
    thinned = False

    model: Any = model(
        LogisticRegression(penalty="l2"),
        "Binary classifier",
        "One copy of it is trained on each two-class problem.",
        start="logistic-regression",
    )

    def learn(self, X: Floats, y: Ints) -> Learning[SchemeStep]:
        code = self.code(count_classes(y))  # a row per class, a column per binary problem
        runs: list[Run[Any]] = []
        for column in code.T:
            require_room(runs, code.shape[1])
            X_binary, y_binary = binary_problem(column, X, y)  # +1 against −1, without the 0s
            runs.append(self.model.fit(X_binary, y_binary))
            yield SchemeStep(code, tuple(runs))
        return ending_of_runs(runs)

    def code(self, n_classes: int) -> Ints:
        raise NotImplementedError

    def outputs(self, step: SchemeStep, X: Floats) -> Floats:
        """fₗ(x), a row per trained classifier: positive for its + side."""
        return np.array([self.model.scores(run.final, X) for run in step.runs], dtype=float)

    def votes(self, code: Ints, outputs: Floats) -> Floats:
        """For each point and class, how many classifiers chose the side that the class is on."""
        code, plus = code[:, : len(outputs)], is_positive(outputs.T)
        return plus @ (code.T > 0).astype(float) + ~plus @ (code.T < 0).astype(float)

    def combine(self, code: Ints, outputs: Floats) -> Floats:
        """A score for each point and class. The highest wins."""
        raise NotImplementedError

    def scores(self, step: SchemeStep, X: Floats) -> Floats:
        totals = self.combine(step.code, self.outputs(step, X))
        return totals[:, 1] - totals[:, 0] if len(step.code) == 2 else totals

    def answer(self, step: SchemeStep, X: Floats) -> Ints:
        return winners(self.scores(step, X))


@dataclass(frozen=True)
class OneVsRest(Scheme):
    """Trains a binary classifier for each class against all others. The most confident classifier wins."""

    def code(self, n_classes: int) -> Ints:
        return 2 * np.eye(n_classes, dtype=int) - 1

    def votes(self, code: Ints, outputs: Floats) -> Floats:
        return super().votes(code.clip(0), outputs)  # a classifier can only claim its own class

    def combine(self, code: Ints, outputs: Floats) -> Floats:
        untrained = np.tile(outputs.min(axis=0) - 1, (len(code) - len(outputs), 1))
        return np.vstack([outputs, untrained]).T


@dataclass(frozen=True)
class OneVsOne(Scheme):
    """Trains a binary classifier for each pair of classes. The class with the most votes wins."""

    def code(self, n_classes: int) -> Ints:
        own = np.eye(n_classes, dtype=int)
        return np.column_stack([own[j] - own[i] for i, j in combinations(range(n_classes), 2)])

    def combine(self, code: Ints, outputs: Floats) -> Floats:
        pairs = tuple(zip(code.argmin(axis=0), code.argmax(axis=0), strict=True))
        return OneVsOneStep(pairs, (), None).tally(list(outputs))


@dataclass(frozen=True)
class OutputCodes(Scheme):
    """Error-correcting output codes: each binary classifier learns one bit of the classes' code words.

    The class whose code word is nearest to the answers wins.
    """

    n_bits: int = number(
        15,
        "Maximum code length",
        "Each bit of a code word needs one binary classifier. K classes allow at most 2ᴷ⁻¹ − 1 bits.",
        slider_values=(2, 3, 4, 5, 6, 7, 10, 15, 20, 31),
        low=1,
        high=1000,
    )
    seed: int = random_seed(
        "A short code uses only some two-class problems. The seed chooses them.", advanced=True
    )

    def code(self, n_classes: int) -> Ints:
        return error_correcting_code(n_classes, self.n_bits, np.random.default_rng(self.seed))

    def combine(self, code: Ints, outputs: Floats) -> Floats:
        """Matching bits, which is the length less the Hamming distance. Confidence only breaks ties."""
        confidence = outputs.T @ code[:, : len(outputs)].T
        return self.votes(code, outputs) + tie_break(confidence)
