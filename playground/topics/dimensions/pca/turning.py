"""An axis turned by hand, with the variance that it keeps and the error that it leaves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.errors import InputError
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.facts import measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Labels, Lines, Points
from playground.scene.panels import Axis, Caption, Gesture, Handle, Key, Panel, Scene
from playground.scene.plane import data_panel, marker_size, training_dots
from playground.scene.shapes import corners
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.settings import Settings, placed
from playground.topics.dimensions.pca.panels import point_colors, spaced_rows
from playground.wording import num, percent, vec

LIVE_STEP = 3  # degrees between the pictures that a drag looks up
LIVE_ANGLES = np.arange(0, 180, LIVE_STEP)
PROJECTED_POINTS = 150
KEPT = 6  # a colour that the first classes do not use


@dataclass(frozen=True)
class TurningOptions(Settings):
    angle: Any = placed("Angle", "The direction of the axis that you rotate, in degrees.")


def direction(degrees: Any) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def variance_along(degrees: Any, C: Floats) -> Any:
    u = direction(degrees)
    return np.maximum((u @ C * u).sum(axis=-1), 0)


def best_angle(C: Floats) -> float:
    """The direction of the first eigenvector of a 2 × 2 covariance."""
    return float(np.degrees(np.arctan2(2 * C[0, 1], C[0, 0] - C[1, 1])) / 2 % 180)


def turn_axis(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    x, y = np.subtract((gesture.x, gesture.y), fit.run.final.mean[:2])
    return {"angle": round(gesture.x if gesture.name == "angle" else np.degrees(np.arctan2(y, x))) % 360}


def turning_scene(fit: FitResult) -> Scene:
    problem, mean = fit.problem, fit.run.final.mean[:2]
    X = problem.X[:, :2]
    C = np.cov(X.T)
    total, best = C.trace(), best_angle(C)
    if not np.ptp(X, axis=0).any():
        raise InputError("The x and y features are constant, so there is no variance. Choose other features.")
    angle = round(best + 55) % 180 if fit.options.angle is None else np.ravel(fit.options.angle)[0]

    left, right, bottom, top = problem.bounds
    across, up = np.linspace(left, right, 141), np.linspace(bottom, top, 101)
    x, y = np.meshgrid((across[1:] + across[:-1]) / 2 - mean[0], (up[1:] + up[:-1]) / 2 - mean[1])
    cells = (np.degrees(np.arctan2(y, x)).ravel() / LIVE_STEP).round().astype(int) % len(LIVE_ANGLES)
    angles = np.append(LIVE_ANGLES, angle % 180)

    def live(table: Any) -> Dragged:
        """`table` has a row for each of `angles`."""
        return Dragged("axis", table[:-1], table[-1], at=cells)

    u, kept = direction(angles), variance_along(angles, C)
    lost = variance_along(angles + 90, C)
    some = X[spaced_rows(len(X), PROJECTED_POINTS)]
    feet = mean + (u @ (some - mean).T)[..., None] * u[:, None]
    errors = np.stack(np.broadcast_arrays(some, feet), axis=-1)
    line = mean[:, None] + 2 * (right - left) * u[..., None] * [-1, 1]
    grip = mean + direction(angle) * 0.85 * min(
        mean[0] - left, right - mean[0], mean[1] - bottom, top - mean[1]
    )
    main = data_panel(
        problem,
        "Rotate the axis" if problem.X.shape[1] == 2 else "Rotate the axis (two features only)",
        [
            Lines(live(errors[:, :, 0]), live(errors[:, :, 1]), color=ACCENT, width=1, opacity=0.45),
            training_dots(problem, color=point_colors(problem), opacity=0.85),
            Lines(live(line[:, 0]), live(line[:, 1]), color=INK, width=1.5),
            Points(
                live(feet[..., 0]), live(feet[..., 1]), color=KEPT, symbol=0, size=0.8 * marker_size(len(X))
            ),
        ],
        [measured(in_model_units(problem, "Along the axis"), (X - mean) @ u[-1])],
        handles=[
            Handle("axis", "Direction of the axis", grip[0], grip[1], x_edges=across[1:-1], y_edges=up[1:-1])
        ],
        legend=[
            Key("axis (drag it)", INK, "line"),
            Key("projection", KEPT, symbol=0),
            Key("error", ACCENT, "line"),
        ],
        note=live([f"{a:.0f}° keeps {percent(v / total)}" for a, v in zip(angles, kept, strict=True)]),
    )
    off = abs((angle - best + 90) % 180 - 90)
    advice = (
        "This is the first principal component." if off <= 1 else "Rotate the axis to keep more variance."
    )
    error = worked("{} − {}", total, kept[-1], equals=lost[-1])
    caption = Caption(
        f"At {angle % 180:.0f}°, the projected points have variance {num(kept[-1], 3)}, and the mean "
        f"squared error is {num(lost[-1], 3)}. At every angle, their sum is {num(total, 3)}. {advice}",
        "variance = u^{T} C u; error = tr C − u^{T} C u",
        in_model_units(problem, f"u = {vec(u[-1].round(3))}; error = {error}"),
    )
    panels = [main, _against_angle(C, live, angles, kept, lost), _sum_panel(total, live, kept, lost)]
    return Scene(panels, [caption], ending="")


def _against_angle(
    C: Floats, live: Callable[[Any], Dragged], angles: Floats, kept: Floats, lost: Floats
) -> Panel:
    everywhere, best, total = np.arange(181), best_angle(C), C.trace()
    return Panel(
        "Variance and error at each angle",
        Axis("Angle (click to set)", -4, 184, ticks={float(a): f"{a}°" for a in range(0, 181, 45)}),
        axis_around("", [0, 1.13 * total]),
        [
            Lines([best, best], [0, total], color=MUTED, dash="dash", width=1),
            Labels(float(np.clip(best, 16, 164)), 1.09 * total, f"PC 1: {best:.0f}°", size=12),
            Lines(everywhere, variance_along(everywhere, C), color=KEPT, width=2.5),
            Lines(everywhere, variance_along(everywhere + 90, C), color=ACCENT, width=2.5, dash="dash"),
            Points(live(angles), live(kept), color=KEPT, symbol=0, size=11),
            Points(live(angles), live(lost), color=ACCENT, size=11),
        ],
        legend=[Key("variance kept", KEPT, "line"), Key("error", ACCENT, "dash")],
        click="angle",
    )


def _sum_panel(total: float, live: Callable[[Any], Dragged], kept: Floats, lost: Floats) -> Panel:
    """Two bars that meet, and so always fill the total."""
    zero = np.zeros(len(kept))
    x, y = corners(np.column_stack([zero, kept]), np.column_stack([kept, zero + total]), -0.3, 0.3)
    return Panel(
        "Variance + error = total",
        axis_around("", [0, total]),
        Axis("", -0.7, 0.9, ticks={}),
        [
            Lines(live(x), y[0], color=[KEPT, ACCENT], fill=0.8, width=0),
            Labels(
                0.0, 0.5, live([f"variance {num(v, 3)}" for v in kept]), color=KEPT, size=15, align="left"
            ),
            Labels(
                total, 0.5, live([f"error {num(v, 3)}" for v in lost]), color=ACCENT, size=15, align="right"
            ),
        ],
        note=num(total, 3),
    )


def convert_angle(degrees: Floats, units: Scaler, new: Problem) -> Floats:
    x, y = units.scale * direction(degrees)
    return np.degrees(np.arctan2(y, x))
