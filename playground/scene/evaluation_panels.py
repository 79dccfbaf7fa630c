"""What the pages that evaluate or combine classifiers share."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.validation.fitted import Fitted
from playground.arrays import Floats, Mask
from playground.data.problem import ASPECT_RATIO, Problem
from playground.evaluation.significance import ALPHA
from playground.scene.colors import ACCENT, INK
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Field, Labels, Layer, Points, Steps
from playground.scene.panels import Axis, Key
from playground.scene.plane import dots, marker_size
from playground.scene.shapes import rectangles
from playground.settings import declared
from playground.wording import num, percent

MAX_PREDICTIONS = 100_000  # for the backgrounds of one scene
WRONG = Key("wrong", ACCENT, "hollow")
_MODEL_COLORS = (6, 2, 3, 9, 5, 8, 7)
_SPELT = {"KNN": "kNN", "AdaBoost": "AdaBoost", "SVM": "SVM"}


def model_name(model: Any) -> str:
    name = type(model).__name__
    name = _SPELT.get(name) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()
    kernel = declared(type(model)).get("kernel")
    return f"{kernel.describe(model.kernel).split()[0]} {name}" if kernel else name


def model_colors(problem: Problem) -> list[int]:
    """Colours that no class has come first."""
    return sorted(_MODEL_COLORS, key=lambda color: color in problem.palette[: len(problem.classes)])


def percent_or_undefined(share: float) -> str:
    return "undefined" if np.isnan(share) else percent(share)


def p_text(p: float) -> str:
    """Two digits, or as many as it takes to show which side of the line p is on."""
    digits = next((n for n in range(2, 8) if (float(f"{p:.{n}g}") < ALPHA) == (p < ALPHA)), 8)
    return num(p, digits)


def percent_axis(title: str, low: float = 0.0) -> Axis:
    """For shares from `low` to 1."""
    room = 0.04 * (1 - low)
    return Axis(title, low - room, 1 + room, scale=100)


def accuracy_axis(accuracies: Any) -> Axis:
    """From a round number, so that a small change of a setting leaves it where it is."""
    return percent_axis("Accuracy, %", min(float(np.floor(10 * np.min(accuracies) + 1e-9)) / 10, 0.9))


def point_size(problem: Problem) -> float:
    return marker_size(len(problem.X) + len(problem.X_test))


def rings(problem: Problem, X: Floats, marked: Mask, **style: Any) -> Points:
    """Circles round the marked rows of X. `marked` may have a row for each step."""
    sizes = (marked * round(1.3 * point_size(problem) + 4)).astype(np.uint8)
    shown = Steps(sizes) if sizes.ndim == 2 else sizes
    return dots(X, **{"size": shown, "color": ACCENT, "symbol": 0, "hollow": True, **style})


def grid_for(problem: Problem, fits: Sequence[Fitted], columns: int) -> Grid:
    """A grid that is coarser if many classifiers must each predict at every node."""
    nodes = MAX_PREDICTIONS / len(fits)
    columns = int(np.clip(np.sqrt(nodes * ASPECT_RATIO), 21, columns))
    return Grid(problem.bounds, columns, round(columns / ASPECT_RATIO))


def model_field(problem: Problem, grid: Grid, scores: Floats, **style: Any) -> Field:
    """Any classifier's scores, for one step or several, tinted alike whatever their scale."""
    two = len(problem.classes) == 2
    typical = np.abs(scores).mean(axis=-1 if two else (-2, -1), keepdims=True)
    scaled = 1.5 * scores / np.where(typical > 0, typical, 1)
    palette = problem.palette[: len(problem.classes)]
    return (signed_field if two else class_field)(grid, scaled, palette, **{"tint": (0.06, 0.34), **style})


def boundary(grid: Grid, scores: Floats, color: int | None = None, at: Any = None, **style: Any) -> Field:
    """Only the line where signed scores are 0: thin and in `color`, or else dashed."""
    typical = np.abs(scores).mean(axis=-1, keepdims=True)
    strength = grid.layer_value(127.5 + 127.4 * np.tanh(scores / np.where(typical > 0, typical, 1)) + 0.5, at)
    one_class = np.zeros((grid.rows, grid.columns), np.uint8) if color is None else None
    palette = (INK if color is None else color,)
    return Field(grid.bounds, strength, one_class, palette, (0, 0), border=0, levels=[127.5], **style)


def two_by_two(counts: Any, names: list[str], color: Any, opacity: Any) -> list[Layer]:
    """Four tinted cells in reading order, centred on x and y of 0 and 1."""
    x, y = np.array([0.0, 1, 0, 1]), np.array([1.0, 1, 0, 0])
    return [
        rectangles(x - 0.49, x + 0.49, y - 0.48, y + 0.48, color=np.array(color), fill=1, opacity=opacity),
        Labels(x, y, counts, size=22, shift=(0, -9)),
        Labels(x, y, names, size=12, shift=(0, 13)),
    ]


def ending_if_failed(fit: FitResult) -> str:
    """Where the last step gives a result, fits that went well need no mention."""
    return "" if fit.run.status == "converged" else fit.run.reason
