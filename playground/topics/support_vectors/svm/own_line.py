"""The visitor's own line, and the lines on the way from it to the SVM's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from playground.algorithms.svm.margin import widest_margin
from playground.algorithms.svm.solution import Solutions
from playground.arrays import Floats
from playground.errors import InputError
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.scene.prediction import OptionalQuery
from playground.settings import placed

LINE = "line"  # the name of the setting and of its handles
MOVES = 8  # steps from the visitor's line to the SVM's
# The largest first. They all go one way, so that the line does not change sides when C changes.
STARTING_TURNS = -np.radians(np.geomspace(32, 1, 24))
STARTING_SHARE = 0.3  # of the best margin's width, which the line has at least before it is dragged


@dataclass(frozen=True)
class LineOptions(OptionalQuery):
    line: Any = placed(
        "Your line",
        "Two points that your line passes through. Drag them on the plot.",
        when=lambda m: m.view == "widest" and m.kernel == "linear",
    )


@dataclass(frozen=True, eq=False)
class OwnLine:
    """For a linear SVM of two classes. A line is (b, w₁, w₂) with ‖w‖ = 1, so its score is a distance."""

    fit: FitResult

    @property
    def solution(self) -> Solutions:
        solution: Solutions = self.fit.run.final.solution
        return solution

    @cached_property
    def best(self) -> Floats | None:
        """None if no hard margin exists, or if the SVM found no useful direction w."""
        w, total = self.solution.w[0], self.solution.slack.sum()
        if self.fit.run.status == "infeasible" or not w.any() or total >= len(self.fit.problem.X):
            return None
        line: Floats = np.append(self.solution.b, w) / np.linalg.norm(w)
        return line

    @cached_property
    def allowed_slack(self) -> float:
        """The SVM's Σξ. At the optimum a point with α < C has none, apart from the solver's tolerance."""
        solved = self.fit.run.status == "converged" and self.solution.alpha.max() < self.solution.problem.C
        return 0.0 if solved or self.best is None else float(self.solution.slack.sum())

    @cached_property
    def ends(self) -> Floats:
        """The places of the two handles."""
        placed_at, bounds = self.fit.options.line, self.fit.problem.bounds
        if placed_at is None:
            return self._starting_ends()
        if np.shape(placed_at) != (2, 2):
            raise InputError("Your line needs two points of two numbers each. Reset it in the settings.")
        return np.clip(placed_at, bounds[::2], bounds[1::2])

    @cached_property
    def path(self) -> Floats:
        """The visitor's line first and the SVM's last. The problem is convex, so the margin never narrows."""
        own = self._through(self.ends[None])
        if self.best is None:
            return own
        lines = np.linspace(own[0], self.best, MOVES + 1)
        return lines / np.linalg.norm(lines[:, 1:], axis=1, keepdims=True)

    @cached_property
    def distances(self) -> Floats:
        """For each line of the path, each point's distance from it, which is negative on the wrong side."""
        return self._distances(self.path)

    @cached_property
    def widths(self) -> Floats:
        """For each line of the path; 0 where it has no margin."""
        widths = widest_margin(self.distances, self.allowed_slack)
        if self.best is not None:
            widths[-1] = self.solution.width[0]
        return widths

    @cached_property
    def _normal(self) -> Floats:
        """It points towards the second class."""
        X, y = self.solution.problem.X, self.solution.problem.y
        return X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0) if self.best is None else self.best[1:]

    def _distances(self, lines: Floats) -> Floats:
        return (lines[:, :1] + lines[:, 1:] @ self.solution.problem.X.T) * self.solution.problem.y

    def _through(self, ends: Floats) -> Floats:
        """The line through each pair of points, or an upright one if the two are the same."""
        w = (ends[:, 1] - ends[:, 0])[:, ::-1] * [1, -1]
        w[~w.any(axis=1)] = 1, 0
        w /= np.linalg.norm(w, axis=1, keepdims=True)
        w[w @ self._normal < 0] *= -1
        return np.column_stack([-(w * ends[:, 0]).sum(axis=1), w])

    def _starting_ends(self) -> Floats:
        """The SVM's line, turned as far as it can be while it keeps a margin that is easy to see."""
        X, (left, right, bottom, top) = self.solution.problem.X, self.fit.problem.bounds
        pivot = X.mean(axis=0)
        if self.best is not None:
            pivot = X[self.fit.run.final.support].mean(axis=0)
            pivot -= self._normal * (self.best[0] + self._normal @ pivot)
        angles = np.arctan2(self._normal[0], -self._normal[1]) + STARTING_TURNS
        reach = 0.36 * min(right - left, top - bottom) * np.column_stack([np.cos(angles), np.sin(angles)])
        ends = np.stack([pivot - reach, pivot + reach], axis=1).clip((left, bottom), (right, top))
        widths = widest_margin(self._distances(self._through(ends)), self.allowed_slack)
        chosen: Floats = ends[np.argmax(widths >= STARTING_SHARE * self.solution.width[0])]
        return chosen


def has_one_line(fit: FitResult) -> bool:
    return fit.run.algorithm.kernel == "linear" and len(fit.problem.classes) == 2


def move_line(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    if gesture.name != LINE or gesture.item not in (0, 1) or not has_one_line(fit):
        return {}
    ends = OwnLine(fit).ends.tolist()
    ends[gesture.item] = gesture.x, gesture.y
    return {LINE: tuple(map(tuple, ends))}
