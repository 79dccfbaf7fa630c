"""FastICA on two columns: the signals that it recovers beside PCA's, and its search for an angle."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.algorithms.dimensions.ica import CONTRASTS
from playground.algorithms.dimensions.pca import PCA
from playground.arrays import Floats
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.facts import records
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import data_panel, dots
from playground.scene.units import Positions, in_model_units
from playground.wording import num, vec

SOURCE_COLORS = np.array([0, 4])
ROWS_DRAWN = 150  # of each signal
ARROW = 2  # standard deviations
CLEARLY_NOT_GAUSSIAN = {"logcosh": 1e-3, "exp": 3e-3, "cube": 0.1}  # about what a uniform source scores


def signals_scene(fit: FitResult) -> Scene:
    problem, steps = fit.problem, fit.run.steps
    X, mean, pca = problem.X, fit.run.final.mean, PCA().fit(fit.problem.X).final
    principal = ARROW * pca.axes * np.sqrt(pca.eigenvalues)[:, None]
    directions = ARROW * np.array([step.mixing.T for step in steps])
    layers = [
        dots(X, color=MUTED, symbol=0, opacity=0.55, rows=np.arange(len(fit.problem.X))),
        Lines(*np.moveaxis(mean + np.stack([-principal, principal], axis=1), -1, 0), dash="dash", width=1.5),
        _arrows(mean, directions),
    ]
    keys = [Key(f"source {j + 1}", int(color), "line") for j, color in enumerate(SOURCE_COLORS)]
    main = data_panel(problem, "The mixture", layers, legend=[*keys, Key("PCA’s axes", INK, "dash")])

    head = X[:ROWS_DRAWN]
    recovered = np.array([step.sources(head).T for step in steps])
    by_pca = (pca.transform(head) / np.sqrt(np.maximum(pca.eigenvalues, 1e-300))).T
    reach = max(np.abs(recovered).max(), np.abs(by_pca).max())
    ica = _signal_panel("Separated by ICA", ("s₁", "s₂"), recovered, reach, SOURCE_COLORS)
    beside = _signal_panel("Separated by PCA", ("PC 1", "PC 2"), by_pca[None], reach, INK)
    return Scene(
        [main, replace(ica, note=_stages(fit)), beside],
        _captions(fit),
        main_share=0.52,
        pace=1,
        run_steps=steps,
    )


def search_scene(fit: FitResult) -> Scene:
    steps, fun = fit.run.steps, fit.run.algorithm.fun
    clouds = np.array([step.sources(fit.problem.X) for step in steps[:2]])  # before and after whitening
    Z, rotations = clouds[1], np.array([step.rotation for step in steps])
    reach = 1.1 * max(np.abs(clouds).max(), ARROW)
    cloud = dots(Z, color=MUTED, symbol=0, opacity=0.55, rows=np.arange(len(fit.problem.X)), until=len(steps))
    layers = [
        replace(cloud, x=Tween(clouds[..., 0]), y=Tween(clouds[..., 1])),
        _arrows(np.zeros(2), ARROW * rotations),
    ]
    keys = [Key(name, int(color), "line") for name, color in zip(("w₁", "w₂"), SOURCE_COLORS, strict=True)]
    axes = Axis("z₁", -reach, reach), Axis("z₂", -reach, reach)
    main = Panel(
        "The mixture", *axes, layers, equal=True, legend=keys, note=_stages(fit), records=records(fit.problem)
    )

    angles = np.arange(0, 181, 2)
    profile = CONTRASTS[fun].non_gaussianity(Z @ [np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    scores = non_gaussianity(fit)
    # The axis never zooms in on sampling noise, so that Gaussian data looks as flat as it is.
    height = axis_around("", [profile.max(), CLEARLY_NOT_GAUSSIAN[fun]], zero=True)
    marks = Points(Steps(_angles(rotations)), Steps(scores), color=SOURCE_COLORS, symbol=0, size=12, since=1)
    ticks = {float(angle): f"{angle}°" for angle in range(0, 181, 45)}
    across = Axis("Angle of the axis", -4, 184, ticks=ticks)
    by_angle = Panel("Non-Gaussianity J", across, height, [Lines(angles, profile), marks])
    turns = np.array([step.turn if step.phase == "update" else np.nan for step in steps])
    curve = curve_panel(
        "Rotation, in degrees", "Step", [Curve("rotation", np.arange(len(steps)), turns, ACCENT)], zero=True
    )
    return Scene([main, by_angle, curve], _captions(fit), main_share=0.52, pace=1, run_steps=steps)


def non_gaussianity(fit: FitResult) -> Floats:
    """(steps, sources)"""
    contrast = CONTRASTS[fit.run.algorithm.fun]
    return np.array([contrast.non_gaussianity(step.sources(fit.problem.X)) for step in fit.run.steps])


def _stages(fit: FitResult) -> Steps:
    return Steps(["original", "whitened", *["whitened, axes rotated"] * (len(fit.run.steps) - 2)])


def _angles(rotations: Floats) -> Floats:
    return np.degrees(np.arctan2(rotations[..., 1], rotations[..., 0])) % 180


def _arrows(origin: Floats, directions: Floats) -> Lines:
    """`directions` is (steps, arrows, 2)."""
    ends = origin + np.stack([np.zeros_like(directions), directions], axis=2)
    return Lines(Tween(ends[..., 0]), Tween(ends[..., 1]), color=SOURCE_COLORS, width=3.5, arrow=True)


def _signal_panel(title: str, names: tuple[str, str], signals: Floats, reach: float, color: Any) -> Panel:
    """Two signals, one above the other. `signals` is (steps, 2, rows), with one step for a still picture."""
    lanes = signals / reach + [[1.1], [-1.1]]
    rows = np.tile(np.arange(lanes.shape[2]) + 1, (2, 1))
    layers: list[Layer] = [Lines(rows, Tween(lanes) if len(lanes) > 1 else lanes[0], color=color, width=1.8)]
    y = Axis("", -2.2, 2.2, ticks={1.1: names[0], -1.1: names[1]})
    return Panel(title, Axis("Point, in order (time)", 0, rows.max() + 1, whole=True), y, layers)


def _captions(fit: FitResult) -> list[Caption]:
    steps, totals = fit.run.steps, non_gaussianity(fit).sum(axis=1)
    correlation = np.corrcoef(fit.problem.X.T)[0, 1]
    captions = [
        Caption(
            "ICA assumes that each feature is a different mixture of the same two sources. We know neither "
            "the sources nor how they were mixed.",
            "x = μ + A s",
            f"μ = {Positions(fit.problem).point(steps[0].mean)}",
        ),
        Caption(
            "Whiten the data: transform it so that both variances are 1 and the correlation goes from "
            f"{num(correlation, 2)} to 0. It remains to find the rotation that separates the sources.",
            "z = K(x − μ)",
            in_model_units(
                fit.problem, f"K has rows {vec(steps[1].whitening[0])} and {vec(steps[1].whitening[1])}"
            ),
        ),
        Caption(
            f"The axes start at a random angle, {_angles(steps[2].rotation)[0]:.0f}°. A mixture is more "
            "Gaussian than its sources, so ICA looks for the least Gaussian directions.",
            "s = w · z,  J = (E[G(s)] − E[G(ν)])²",
            f"J_{{1}} + J_{{2}} = {num(totals[2], 3)}",
        ),
    ]
    return captions + [
        Caption(
            f"Iteration {t - 2}. The axes rotate by {num(round(steps[t].turn, 3), 3)}°. The non-Gaussianity "
            f"goes from {num(totals[t - 1], 3)} to {num(totals[t], 3)}.",
            "w ← E[z g(w · z)] − E[g′(w · z)] w, then normalise",
            f"w_{{1}} = {vec(steps[t - 1].rotation[0])} → {vec(steps[t].rotation[0])}",
        )
        for t in range(3, len(steps))
    ]
