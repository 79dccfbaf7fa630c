"""PCA as one motion: the cloud is centred, turned, flattened and put back."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.data.problem import bounds_around
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Key, Panel, Scene
from playground.scene.plane import data_keys, marker_size, positions
from playground.scene.snapping import snapped
from playground.topics.dimensions.pca.captions import pca_captions
from playground.topics.dimensions.pca.panels import (
    CENTRE,
    COVARIANCE,
    EIGENVECTORS,
    PROJECT,
    RECONSTRUCT,
    ROTATE,
    component_records,
    covariance_panel,
    point_colors,
    scree_panel,
    spaced_rows,
)

PHASES = ["Data", "Centre", "Covariance", "Eigenvectors", "Rotate", "Project", "Reconstruct"]
MAX_ERROR_LINES = 150
MANY_POINTS = 600  # more are sent in fewer frames, and only to the pixel
SPREAD = 2.0  # arrows and the ellipse reach this many standard deviations
FROM_ABOVE, EDGE_ON = (-35.0, 22.0), (-25.0, 7.0)  # in 3-D, the second shows how thin the cloud is


class CloudAnimation:
    """Where a centred point is drawn in each frame. A table of many columns is seen in two dimensions."""

    def __init__(self, fit: FitResult) -> None:
        problem, final = fit.problem, fit.run.final
        n, d = problem.X.shape
        self.dimensions = m = 3 if d == 3 else 2
        self.frames = 6 if n <= MANY_POINTS else 3  # per step
        self.centred, self.components = problem.X - final.mean, final.components
        self.axes = np.vstack([final.axes, np.zeros((m, d))])[:m]
        if d == m and np.linalg.det(self.axes) < 0:
            self.axes[-1] *= -1  # the same axis, but reached by turning instead of by a mirror

        # Far from the origin the cloud would be a speck if both places were shown, so the ticks move instead.
        mean = final.mean[:m]
        self.origin = mean * (np.abs(mean).max() > np.abs(self.centred[:, :m]).max())
        # Standardising shows as a stretch, within limits that keep the first picture readable.
        self.squeeze = np.maximum(problem.scaler.scale[:m] / problem.scaler.scale[:m].max(), 0.3)
        self.places = self._between([mean, *[self.origin] * 5, mean])
        self.lost = self._between([0, 0, 0, 0, 0, 1, 1])
        columns = np.eye(m, d)
        # The nearest rotation to a blend of two rotations lies on the way between them.
        blend = self._between([*[columns] * 4, self.axes, self.axes, columns])
        U, _, Vt = np.linalg.svd(blend, full_matrices=False)
        self.views = self._between([self.squeeze, *[np.ones(m)] * 6])[..., None] * (U @ Vt)

    def _between(self, per_step: Any) -> Floats:
        values = np.array(per_step, dtype=float)
        times = np.arange(RECONSTRUCT * self.frames + 1) / self.frames
        weights = np.maximum(1 - np.abs(times[:, None] - np.arange(len(values))), 0)
        return np.tensordot(weights, values, 1)

    def path(self, V: Floats, projected: bool = False) -> Floats:
        """(dimensions, frames, rows of V)."""
        seen = self.views @ V.T + self.places[..., None]
        if projected:
            dropped = V - V @ self.components.T @ self.components
            seen -= self.lost[:, None, None] * (self.views @ dropped.T)
        return seen.swapaxes(0, 1)

    def moving(self, path: Floats, since: int = 0, exact: bool = False) -> dict[str, Any]:
        """A layer's coordinates. Frames before it appears are blank, so that they cost nothing to send."""
        path = path.copy()
        path[:, : max(since - 1, 0) * self.frames] = np.nan
        tweens = {
            name: Tween(p if exact else snapped(p), self.frames) for name, p in zip("xyz", path, strict=False)
        }
        return {"since": since, **tweens}


def steps_scene(fit: FitResult) -> Scene:
    panels = [_cloud_panel(fit), covariance_panel(fit), scree_panel(fit)]
    ticks = [f"{i + 1}: {phase.lower()}" for i, phase in enumerate(PHASES)]
    return Scene(panels, pca_captions(fit.problem, fit.run.final), ticks, pace=0.6, run_steps=fit.run.steps)


def _cloud_panel(fit: FitResult) -> Panel:
    problem, final, animation = fit.problem, fit.run.final, CloudAnimation(fit)
    (n, d), m, k = problem.X.shape, animation.dimensions, final.kept
    cloud = animation.path(animation.centred, projected=True)
    some = spaced_rows(n, MAX_ERROR_LINES)
    whole = animation.path(animation.centred[some])
    lengths = SPREAD * np.sqrt(np.append(final.eigenvalues, [0] * m)[:m])
    arrows = lengths[:, None] * animation.axes
    tips, centre = animation.path(arrows), animation.path(np.zeros_like(arrows))
    kept = np.where(np.arange(m) < k, ACCENT, INK)
    # A lone kept arrow would cover the projected points.
    opacity = Steps((np.arange(len(PHASES))[:, None] < PROJECT) | ((kept == ACCENT) & (k > 1)))
    size, colors = marker_size(n), point_colors(problem)
    originals = colors[some] if problem.classes else MUTED
    layers: list[Layer] = [
        *_guides(animation, final.covariance, arrows, k),
        Lines(
            **animation.moving(np.stack([whole, cloud[..., some]], -1), PROJECT),
            color=MUTED,
            width=1,
            opacity=0.55,
        ),
        Points(
            **animation.moving(whole, PROJECT), color=originals, size=0.7 * size, hollow=True, opacity=0.6
        ),
        Points(
            **animation.moving(cloud, exact=n <= MANY_POINTS),
            color=colors,
            size=size,
            coordinates=True,
            rows=np.arange(n),
        ),
        Lines(
            **animation.moving(np.stack([centre, tips], -1), EIGENVECTORS),
            color=kept,
            width=3,
            arrow=True,
            opacity=opacity,
        ),
        Labels(
            **animation.moving(tips, EIGENVECTORS),
            text=[f"u_{{{j + 1}}}" * int(lengths[j] > 0.02 * lengths[0]) for j in range(m)],
            color=kept,
            opacity=opacity,
            size=18,
            shift=(-6, -17),
            math=True,
        ),
        Points(**animation.moving(centre[..., :1]), color=INK, size=11, tips="The mean"),
    ]
    along = animation.centred @ animation.axes[0]
    # Room for the ends of the first axis, kept or not, so that the frame stays put when k changes.
    ends = animation.path(np.outer([along.min(), along.max()], animation.axes[0]))
    seen = np.concatenate([path.reshape(m, -1) for path in (cloud, whole, tips, ends)], axis=1)
    labelled = _axes(fit, animation, np.array([seen.min(axis=1), seen.max(axis=1)]))
    return Panel(
        "Points" if d == m else f"Points in 2 of {d} dimensions",
        layers=layers,
        **labelled[-1],
        relabel=Steps(labelled, [0, 1, 1, 1, 2, 2, 3]),
        camera=Tween(np.array([FROM_ABOVE] * ROTATE + [EDGE_ON] * 2 + [FROM_ABOVE])),
        equal=True,
        drawable=d == 2,
        records=component_records(fit),
        movable=positions(problem) if d == 2 else (),
        legend=[
            *data_keys(problem),
            Key("mean", INK),
            Key("kept component", ACCENT, "line"),
            Key("original point", MUTED, "hollow"),
        ],
        note="drag to rotate" * (m == 3),
    )


def _guides(animation: CloudAnimation, covariance: Floats, arrows: Floats, k: int) -> list[Layer]:
    """The line or plane that is kept and, in the plane, the origin's cross and the covariance's ellipse."""
    m = animation.dimensions
    guides: list[Layer] = []
    if k < m:
        shape = [[-1.5], [1.5]] if k == 1 else 1.25 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        corners = animation.moving(animation.path(shape @ arrows[:k]), PROJECT)
        guides.append(Lines(**corners, color=ACCENT, width=1.2, fill=0.08 * (k > 1), opacity=0.7))
    if m == 2:
        (x, y), far = animation.origin, 100 * np.abs(arrows).max()
        cross = np.array([[[x - far, x + far], [x, x]], [[y, y], [y - far, y + far]]])
        guides.append(Lines(cross[0], cross[1], color=MUTED, width=1, since=CENTRE, until=RECONSTRUCT))
    if covariance.shape == (2, 2):
        turns = np.linspace(0, 2 * np.pi, 49)
        ellipse = animation.moving(
            animation.path(np.column_stack([np.cos(turns), np.sin(turns)]) @ arrows), COVARIANCE
        )
        guides.append(Lines(**ellipse, color=MUTED, width=1.5, dash="dash", fill=0.08, until=PROJECT))
    return guides


def _axes(fit: FitResult, animation: CloudAnimation, box: Floats) -> list[dict[str, Any]]:
    """One fixed frame under four sets of titles and ticks: as given, centred, rotated and reconstructed."""
    problem, scaler = fit.problem, fit.problem.scaler
    if animation.dimensions == 3:
        ranges = (box + np.array([[-0.04], [0.04]]) * np.ptp(box, axis=0).max()).T
    else:
        ranges = np.reshape(problem.bounds, (2, 2))
        if (box[0] < ranges[:, 0]).any() or (box[1] > ranges[:, 1]).any() or problem.X.shape[1] > 2:
            ranges = np.reshape(bounds_around(box.mean(axis=0) + 0.92 * (box - box.mean(axis=0))), (2, 2))
    done = "standardised" if problem.standardized else "centred"
    sets: list[dict[str, Any]] = [{}, {}, {}, {}]
    for j, (name, (low, high)) in enumerate(zip("xyz", ranges.tolist(), strict=False)):
        own = Axis(problem.names[j], low, high, offset=scaler.offset[j], scale=scaler.scale[j])
        centred = Axis(f"{own.title}, {done}", low, high, offset=-animation.origin[j])
        versions = (
            replace(own, scale=own.scale / animation.squeeze[j]),
            centred,
            replace(centred, title=f"PC {j + 1}"),
            own,
        )
        for axes, axis in zip(sets, versions, strict=True):
            axes[name] = axis
    return sets
