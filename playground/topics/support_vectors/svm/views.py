"""The views of training, an SMO update at a time: the support vectors, the slack and the objectives."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.facts import field_reading
from playground.scene.fields import signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Field, Labels, Layer, Lines, Steps
from playground.scene.panels import Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points, dots, marker_size
from playground.scene.prediction import with_query
from playground.topics.support_vectors.solutions import result_field, score_grid
from playground.topics.support_vectors.svm.asking import Explainer, named_points, point_facts
from playground.topics.support_vectors.svm.captions import captions
from playground.topics.support_vectors.svm.frames import PairSteps, SVMFrames, svm_frames
from playground.topics.support_vectors.svm.panels import (
    accuracy_panel,
    hinge_panel,
    kkt_panel,
    objectives_panel,
)

VIOLET = 6  # a colour that the first classes do not use
ROLES = {"on the margin": INK, "inside the margin": VIOLET, "misclassified": ACCENT}
MAX_SLACK_LINES = 120


def margin_scene(fit: FitResult) -> Scene:
    frames = svm_frames(fit)
    # Every α of a hard margin may double, so there sizes compare within a step.
    largest = frames.alpha.max(axis=1, keepdims=True) if np.isinf(fit.run.algorithm.C) else frames.alpha.max()
    shares = frames.alpha / np.where(largest > 0, largest, 1)
    main = _main_panel(frames, "Support vectors (size shows α)", shares)
    return Scene(
        [main, objectives_panel(frames), kkt_panel(frames)],
        captions(frames),
        frames.ticks,
        run_steps=frames.run_steps,
    )


def slack_scene(fit: FitResult) -> Scene:
    frames = svm_frames(fit)
    slack = np.fmax(1 - frames.margins, 0)
    main = _main_panel(frames, "Points (size shows slack ξ)", np.minimum(slack / 2, 1))
    return Scene(
        [main, hinge_panel(frames, slack), accuracy_panel(frames)],
        captions(frames),
        frames.ticks,
        run_steps=frames.run_steps,
    )


def _main_panel(frames: SVMFrames, title: str, shares: Floats) -> Panel:
    problem, roles = frames.fit.problem, frames.roles
    base = marker_size(len(problem.X) + len(problem.X_test))
    growth = np.interp(np.count_nonzero(roles[-1]), [15, 80], [0.75, 0.25])  # a crowd must not hide the field
    sizes = (0.8 * base + 0.5 + float(base * growth) * np.sqrt(shares, dtype=np.float32)).astype(np.uint8)
    ever = roles.any(axis=0)
    ring_sizes = np.round(1.35 * np.arange(sizes.max() + 1) + 0.4 * base).astype(np.uint8)
    rings = dots(
        problem.X[ever],
        size=Steps(ring_sizes[sizes[:, ever]] * (roles[:, ever] > 0)),
        color=Steps(np.array([INK, *ROLES.values()], dtype=np.int8)[roles[:, ever]]),
        symbol=0,
        hollow=True,
        coordinates=False,
    )
    layers: list[Layer] = []
    for pair_steps in frames.by_pair:
        layers += [_field(frames, pair_steps), *_slack_lines(frames, pair_steps)]
    hard, linear = np.isinf(frames.fit.run.algorithm.C), frames.fit.run.algorithm.kernel == "linear"
    if frames.fit.run.status != "infeasible":
        layers.append(result_field(frames.fit, since=len(frames.ticks) - 1))
    if hard and linear:
        layers += convex_hulls(problem)
    points = dots(
        problem.X,
        color=problem.palette[problem.y],
        size=Steps(sizes),
        opacity=Steps(np.where(np.isfinite(frames.margins), 1, 0.15)) if frames.voting else 1.0,
        rows=np.arange(len(problem.X)),
    )
    held_out = data_points(problem, size=0.8 * base, opacity=0.7)[:-1]
    if frames.voting and held_out:
        of_pair = [
            np.isin(problem.y_test, pair_steps.pair)
            for pair_steps in frames.by_pair
            for _ in pair_steps.steps
        ]
        held_out = [
            replace(
                held_out[0], opacity=Steps(np.vstack([np.where(of_pair, 0.7, 0.15), 0.7 + 0 * of_pair[0]]))
            )
        ]
    layers += [*held_out, rings, points, *_pair_marks(frames)]
    notes = [frames.accuracy_note(t) for t in range(len(frames.ticks))]
    legend = [*data_keys(problem), *(Key(role, color, "hollow", 0) for role, color in ROLES.items())]
    legend += [Key("margin edges", INK, "dash")] * (not frames.voting)
    if linear and not frames.voting:
        legend.append(Key("convex hull", MUTED, "area") if hard else Key("slack", MUTED, "line"))
    facts = point_facts(frames.alpha, frames.margins)
    panel = data_panel(problem, title, layers, facts, named_points(frames), legend=legend, note=Steps(notes))
    steps = [step for pair_steps in frames.by_pair for step in pair_steps.steps]
    return with_query(panel, frames.fit, [*steps, frames.fit.run.final], Explainer(frames))


def _during(frames: SVMFrames, pair_steps: PairSteps, linger: bool = False) -> tuple[Ints, dict[str, Any]]:
    """The pair's own step at each of the scene's, and when it has a boundary to show."""
    at = np.clip(np.arange(len(frames.ticks)) - pair_steps.start, 0, len(pair_steps.steps) - 1)
    return at, {"since": pair_steps.start + 1, "until": pair_steps.span.stop + linger}


def _field(frames: SVMFrames, pair_steps: PairSteps) -> Field:
    problem = frames.fit.problem
    grid, (at, when) = score_grid(frames.fit, 70), _during(frames, pair_steps)
    scores, palette = pair_steps.solutions.scores(grid.points), problem.palette[list(pair_steps.pair)]
    # Early scores are too faint for a byte to place the boundary smoothly. Stay below the margin at 1.
    scale = np.clip(np.abs(scores).max(axis=1) / 0.9, 1e-9, 1)
    reading = field_reading("f(x)", scale=Steps(scale, at))
    return signed_field(grid, scores / scale[:, None], palette, levels=(1,), at=at, reading=reading, **when)


def convex_hulls(problem: Problem) -> list[Layer]:
    """A straight hard margin exists exactly when the classes' convex hulls do not meet."""
    return [_hull(problem.X[problem.y == code], int(problem.palette[code])) for code in np.unique(problem.y)]


def _hull(X: Floats, color: int) -> Lines:
    from scipy.spatial import ConvexHull, QhullError

    with suppress(QhullError):  # points on one line are their own hull
        X = X[ConvexHull(X - X[0]).vertices]
    return Lines(X[:, 0], X[:, 1], color=color, width=1, fill=0.16)


def _slack_lines(frames: SVMFrames, pair_steps: PairSteps) -> list[Layer]:
    """From each violating point to its own margin: ξ/‖w‖ long. Only a straight margin has such a distance."""
    solutions, pair_problem = pair_steps.solutions, pair_steps.solutions.problem
    if pair_problem.kernel.name != "linear" or np.isinf(pair_problem.C):
        return []
    worst = np.lexsort((-solutions.slack.sum(axis=0), -solutions.slack[-1]))[:MAX_SLACK_LINES]
    reach = solutions.slack[:, worst] * pair_problem.y[worst]
    w_squared = (solutions.w**2).sum(axis=1, keepdims=True)
    reach = np.divide(
        reach, w_squared, out=np.full(reach.shape, np.nan), where=(reach != 0) & (w_squared > 0)
    )
    at, when = _during(frames, pair_steps, linger=not frames.voting)
    x, y = (
        Steps(
            pair_problem.X[worst, axis, None] + (reach * solutions.w[:, axis, None])[..., None] * [0, 1], at
        )
        for axis in (0, 1)
    )
    return [Lines(x, y, color=MUTED, width=1.5, **when)]


def _pair_marks(frames: SVMFrames) -> list[Layer]:
    places = np.full((len(frames.ticks), 2, 2), np.nan)
    for pair_steps in frames.by_pair:
        for at, step in enumerate(pair_steps.steps, pair_steps.start):
            if update := step.update:
                places[at] = step.problem.X[[update.i, update.j]]
    x, y = Steps(places[..., 0]), Steps(places[..., 1])
    return [
        Lines(x, y, color=INK, width=2, dash="dot"),
        Labels(x, y, ["i", "j"], size=18, shift=(19, -17), math=True),
    ]
