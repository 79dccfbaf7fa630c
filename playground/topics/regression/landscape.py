"""A cost of two parameters as contours or as a surface, and paths across it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from playground.algorithms.descent.least_squares import LeastSquares
from playground.arrays import Floats
from playground.data.problem import ASPECT_RATIO, Problem
from playground.data.scaling import Scaler
from playground.data.source import Bounds
from playground.scene.colors import GOOD, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.fields import Grid, shade_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps, Trace, Tween
from playground.scene.panels import Axis, Gesture, Handle, Key, Panel
from playground.scene.shapes import surface
from playground.wording import num

Cost = Callable[[Floats], Floats]  # takes points on the last axis

RINGS = 11
START_KEY = Key("start (drag it)", INK, "hollow")
MINIMUM_KEY = Key("minimum", GOOD, symbol=7)


def bounds_around_optimum(J: LeastSquares, start: Floats) -> Bounds:
    """An area centred on the optimum that shows θ = 0 and the start. No run changes it."""
    shape = np.array([ASPECT_RATIO, 1])
    half = shape * max(1.25 * np.abs(J.optimum / shape).max(), 0.5 * J.y_scale)
    (left, bottom), (right, top) = (J.optimum - half).tolist(), (J.optimum + half).tolist()
    return widened_to((left, right, bottom, top), start)


def widened_to(bounds: Bounds, point: Floats) -> Bounds:
    """`bounds` as they are if the point is inside, else enlarged about their middle."""
    low, high = np.reshape(bounds, (2, 2)).T
    middle, half = (low + high) / 2, (high - low) / 2
    reach = np.abs((point - middle) / half).max()
    if reach <= 1:
        return bounds
    (left, bottom), (right, top) = (middle + 1.1 * reach * np.outer([-1, 1], half)).tolist()
    return left, right, bottom, top


def quadratic_contours(A: Floats, optimum: Floats, bounds: Bounds, color: int = MUTED) -> Lines:
    """Exact level lines of ‖A(θ − optimum)‖², which no grid could follow down a thin ravine."""
    corners = Grid(bounds, 2, 2).points - optimum
    sizes = np.linspace(1, 0, RINGS, endpoint=False) * (np.linalg.norm(corners @ A.T, axis=1).max() or 1)
    _, stiffness, directions = np.linalg.svd(np.vstack([A, np.zeros((2, 2))]), full_matrices=False)
    # Along a direction in which the cost is flat, the ellipse ends far outside the picture.
    radii = sizes[:, None] / np.maximum(stiffness, sizes[:, None] / (30 * np.abs(corners).max()))
    angles = np.linspace(0, 2 * np.pi, 97)
    rings = optimum + (radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])) @ directions
    return Lines(rings[..., 0], rings[..., 1], color=color, width=1, fill=0.075, opacity=0.55)


def sampled_contours(cost: Cost, bounds: Bounds) -> list[Layer]:
    """Level lines of any cost, closer together in height near the bottom, where the detail is."""
    grid = Grid(bounds, 90, 64)
    heights = cost(grid.points)
    shares = np.log1p(300 * (heights - heights.min()) / np.ptp(heights)) / np.log1p(300)
    contours = {
        "type": "contour",
        "x": grid.points[: grid.columns, 0],
        "y": grid.points[:: grid.columns, 1],
        "z": shares.reshape(grid.rows, grid.columns),
        "contours": {"coloring": "none", "start": 0.04, "end": 1, "size": 1 / RINGS},
        "line": {"color": MUTED, "width": 1},
        "opacity": 0.55,
    }
    return [Trace(contours), shade_field(grid, 1 - shares, MUTED, tint=(0, 0.3))]


def contour_panel(
    title: str, bounds: Bounds, names: Sequence[str], layers: Sequence[Layer], start: Floats, **options: Any
) -> Panel:
    """At equal scale, so that a gradient crosses the contours at a right angle. A click sets the start."""
    handle = Handle("start", "Start", float(start[0]), float(start[1]))
    return Panel(title, *_axes(bounds, names), layers, equal=True, handles=[handle], click="start", **options)


def place_start(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    return {"start": (float(f"{gesture.x:.4g}"), float(f"{gesture.y:.4g}"))}


def surface_panel(
    title: str, cost: Cost, bounds: Bounds, names: Sequence[str], layers: Sequence[Layer], **options: Any
) -> Panel:
    nodes = Grid(bounds, 25, 21).points.reshape(21, 25, 2)
    heights = cost(nodes)
    mesh = surface(nodes[..., 0], nodes[..., 1], heights, fill=0.4, opacity=0.75)
    z = axis_around("Cost J", heights, zero=True)
    return Panel(title, *_axes(bounds, names), [mesh, *layers], z, camera=(-28.0, 32.0), **options)


def with_cost(path: Floats, cost: Cost, bounds: Bounds) -> Floats:
    """Points with their cost as a third column; hidden where they leave the surface."""
    low, high = np.reshape(bounds, (2, 2)).T
    shown = np.where(((low <= path) & (path <= high)).all(axis=1, keepdims=True), path, np.nan)
    return np.column_stack([shown, cost(shown)])


def trail(
    path: Floats, color: int, *, symbol: int = 0, footprints: bool = False, **style: Any
) -> list[Layer]:
    """A path in two or three dimensions, a row per step, that grows behind a marker."""
    steps, (x, y, z) = np.arange(len(path)), _coordinates(path)
    head = Tween(x), Tween(y), None if z is None else Tween(z)
    layers: list[Layer] = [Lines(x, y, z, color=color, upto=Steps(steps + 1), **style)]
    if footprints:
        layers.append(Points(x, y, z, color=color, symbol=0, size=4, outline=color, since=steps))
    return [*layers, Points(*head, color=color, symbol=symbol, size=12, coordinates=True)]


def minima_marks(points: Floats) -> Points:
    return Points(*_coordinates(points), color=GOOD, symbol=MINIMUM_KEY.symbol, size=13, coordinates=True)


def _coordinates(points: Floats) -> tuple[Floats, Floats, Floats | None]:
    return points[:, 0], points[:, 1], points[:, 2] if points.shape[1] == 3 else None


def _axes(bounds: Bounds, names: Sequence[str]) -> tuple[Axis, Axis]:
    return Axis(names[0], *bounds[:2]), Axis(names[1], *bounds[2:])


def parameter_names(problem: Problem) -> tuple[str, str]:
    unit = " (x standardised)" * problem.standardized
    return f"Intercept θ₀{unit}", "Slope θ₁"


def line_across(problem: Problem, thetas: Floats, **style: Any) -> Lines:
    """One line from edge to edge of the plot, or one per step."""
    x = np.array(problem.bounds[:2])
    y = thetas[..., :1] + thetas[..., 1:] * x
    return Lines(x, Tween(y) if y.ndim == 2 else y, **style)


def cost_change(before: float, after: float) -> str:
    verb, old, new = "rises" if after > before else "falls", num(before), num(after)
    if old != new:
        return f"{verb} from {old} to {new}"
    return f"{verb} by {num(abs(after - before), 2)} to {new}" if after != before else f"stays at {new}"


def convert_line(theta: Floats, units: Scaler, new: Problem) -> Floats:
    """The intercept and the slope of the same line."""
    slope = theta[1] / units.scale[0]
    return np.array([theta[0] - slope * units.offset[0], slope])
