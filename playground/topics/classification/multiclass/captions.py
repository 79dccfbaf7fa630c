"""What a multi-class scheme does at each step, told for the query point."""

import numpy as np

from playground.algorithms.multiclass.codes import least_distance
from playground.algorithms.multiclass.schemes import OneVsOne, OneVsRest, binary_problem
from playground.arrays import Floats, Ints, Mask
from playground.data.problem import Problem
from playground.evaluation.metrics import accuracy
from playground.scene.fit_result import FitResult
from playground.scene.panels import Caption
from playground.scene.worked import worked
from playground.wording import count, num, percent


def undecided(votes: Floats) -> Mask:
    """The rows in which more than one class has the most votes."""
    return (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1


def side_name(problem: Problem, column: Ints, side: int) -> str:
    names = [problem.classes[k] for k in np.flatnonzero(column == side)]
    return "the rest" if len(names) == len(column) - 1 > 1 else " + ".join(names)


def problem_name(problem: Problem, column: Ints) -> str:
    names = sorted(
        (side_name(problem, column, side) for side in (1, -1)), key=lambda name: name == "the rest"
    )
    return " against ".join(names[::-1] if 0 in column else names)


class SchemeCaptions:
    def __init__(self, fit: FitResult, at_query: Floats) -> None:
        """`at_query` holds each classifier's output at the query, as a column."""
        self.fit, self.problem, self.scheme, self.at_query = fit, fit.problem, fit.run.algorithm, at_query
        self.code = fit.run.final.code
        self.votes = self.scheme.votes(self.code, at_query)[0]
        self.totals = self.scheme.combine(self.code, at_query)[0]
        self.leaders = [self.problem.classes[k] for k in np.flatnonzero(self.votes == self.votes.max())]
        self.winner = self.problem.classes[self.totals.argmax()]

    def verdicts(self) -> list[str]:
        """By votes alone, and in the end."""
        plain = "no class chosen" if not self.votes.any() else "a tie" if len(self.leaders) > 1 else ""
        return [plain or f"{self.winner} wins", f"{self.winner} wins"]

    def captions(self) -> list[Caption]:
        problems = [self.binary(n) for n in range(self.code.shape[1])]
        return [self.opening(), *problems, self.vote(), self.decision()]

    def opening(self) -> Caption:
        K, L = self.code.shape
        start = f"The {K} classes give {count(L, 'two-class problem')}"
        if isinstance(self.scheme, OneVsRest):
            return Caption(
                f"{start}, each with one class against the rest. Drag the query point to classify any place.",
                "L = K",
                f"L = {K}",
            )
        if isinstance(self.scheme, OneVsOne):
            line = "L = " + worked("{} × {} / 2", K, K - 1, equals=L)
            return Caption(
                f"{start}, one for each pair. Drag the query point to classify any place.",
                "L = K (K − 1) / 2",
                line,
            )
        d = least_distance(self.code)
        return Caption(
            f"{start}. Each class’s row in the table is its code word. Any two rows differ in at least "
            f"{count(d, 'bit')}.",
            "wrong bits corrected = ⌊(d − 1) / 2⌋",
            f"⌊({d} − 1) / 2⌋ = {(d - 1) // 2}",
        )

    def binary(self, n: int) -> Caption:
        column, output = self.code[:, n], self.at_query[n, 0]
        X, y = binary_problem(column, self.problem.X, self.problem.y)
        right = accuracy(y, self.fit.run.final.runs[n].predict(X))
        return Caption(
            f"Classifier {n + 1} learns {problem_name(self.problem, column)}. Its accuracy is "
            f"{percent(right)} on {count(len(X), 'point')}. At the query point it answers "
            f"“{side_name(self.problem, column, 1 if output > 0 else -1)}”.",
            f"answer = sign f_{{{n + 1}}}(x)",
            f"sign({num(output, 3)}) = {'+1' if output > 0 else '−1'}",
        )

    def vote(self) -> Caption:
        votes = self.scheme.votes(self.code, self.scheme.outputs(self.fit.run.final, self.problem.X))
        unclear = undecided(votes)
        leaders = " and ".join(", ".join(self.leaders).rsplit(", ", len(self.leaders) > 1))
        if isinstance(self.scheme, OneVsRest):
            nobody = int((votes.max(axis=1) == 0).sum())
            chosen = leaders if self.votes.any() else "no class"
            return Caption(
                f"At the query point, the classifiers choose {chosen}. They choose no class for "
                f"{count(nobody, 'training point')}, and several classes for {unclear.sum() - nobody:,}.",
                "class k is chosen if f_{k}(x) > 0",
                f"f = {_listed(self.totals)}",
            )
        if isinstance(self.scheme, OneVsOne):
            best = "the most votes"
            rule = "v_{k} = number of votes for class k"
            line = f"v = {_listed(self.votes)}"
        else:
            best, rule = "the nearest code word", "h_{k} = number of answers that differ from code word k"
            line = f"h = {_listed(self.code.shape[1] - self.votes)}"
        return Caption(
            f"At the query point, {leaders} {'share' if len(self.leaders) > 1 else 'has'} {best}. "
            f"There is a tie at {count(unclear.sum(), 'training point')}.",
            rule,
            line,
        )

    def decision(self) -> Caption:
        line = f"argmax{_listed(self.totals)} = {self.totals.argmax() + 1}"
        if isinstance(self.scheme, OneVsRest):
            sentence, rule = "The highest score wins, even if it is negative", "ŷ = argmax_{k} f_{k}(x)"
        else:
            counted = "v_{k}" if isinstance(self.scheme, OneVsOne) else "L − h_{k}"
            sentence = "In a tie, the class with the larger total score wins"
            rule = f"ŷ = argmax_{{k}} ({counted} + c_{{k}}),  |c_{{k}}| < ⅓"
        return Caption(f"{sentence}. The prediction at the query point is {self.winner}.", rule, line)


def _listed(values: Floats) -> str:
    return "(" + ", ".join(num(value, 3 if len(values) <= 6 else 2) for value in values) + ")"
