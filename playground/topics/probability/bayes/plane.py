"""A Gaussian Bayes classifier in the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.probability.bayes import BayesStep
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.data.scaling import Scaler
from playground.scene.colors import INK
from playground.scene.ellipses import ELLIPSE_KEY, ellipse_layers
from playground.scene.facts import all_points, category, measured
from playground.scene.fields import Grid, class_field, signed_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Fact, Layer
from playground.scene.panels import Axis, Gesture, Handle, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, data_points
from playground.scene.query_point import bars_panel, drag_grid, move_query, query_controls, query_point
from playground.scene.shapes import segments
from playground.topics.probability.bayes import common

REACH = 2  # the handles that shape an ellipse sit this many standard deviations out


def _regions(
    fit: FitResult, rules: Sequence[BayesStep], extra: Sequence[Layer] = (), **options: Any
) -> Panel:
    problem, colors, grid = fit.problem, common.class_colors(fit), Grid(fit.problem.bounds, 98, 70)
    scores = np.array([fit.run.algorithm.scores(rule, grid.points) for rule in rules])
    field = signed_field if len(colors) == 2 else class_field
    ellipses = ellipse_layers([common.gaussians_of(fit)], colors, fill=0, since=int(len(rules) > 1))
    return data_panel(
        problem,
        "Decision regions",
        [
            field(grid, scores if len(rules) > 1 else scores[0], colors, tint=(0.06, 0.26)),
            *data_points(problem),
            *ellipses,
            *extra,
        ],
        _point_facts(fit, rules),
        legend=[
            *data_keys(problem),
            Key("boundary", INK, "line"),
            ELLIPSE_KEY._replace(color=int(colors[0])),
            Key("query point (drag it)", INK, "hollow"),
        ],
        note=common.risk_note(fit, rules),
        **query_controls(fit) | options,
    )


def _point_facts(fit: FitResult, rules: Sequence[BayesStep]) -> list[Fact]:
    X, names = all_points(fit.problem), common.class_names(fit)
    if not len(X):
        return []
    beliefs = np.array([rule.posteriors(X) for rule in rules])
    decided = np.array([rule.decide(X) for rule in rules])
    belief = np.take_along_axis(beliefs, decided[:, None], axis=1)[:, 0]
    return [category("Predicted", decided, names), measured("Probability of that class", belief)]


def _bars(fit: FitResult, title: str, quantity: Any, top: float, rules: Sequence[BayesStep]) -> Panel:
    query, nodes = query_point(fit), drag_grid(fit.problem).points
    heights = np.array([quantity(rule, query)[:, 0] for rule in rules])
    notes = [f"predict {common.class_names(fit)[rule.decide(query)[0]]}" for rule in rules]
    dragged = quantity(fit.run.final, nodes).T
    return bars_panel(common.own_classes(fit), title, Axis("", 0, 1.05 * top), heights, dragged, notes)


def rule_scene(fit: FitResult) -> Scene:
    rules, query = fit.run.steps, query_point(fit)
    bars = _bars(fit, "Probability at the query point", BayesStep.posteriors, 1, rules)
    return common.stepped_scene(fit, [_regions(fit, rules), bars, common.working_table(fit, query)], query)


def risk_scene(fit: FitResult) -> Scene:
    rules = fit.run.steps
    bars = _bars(fit, "Risk at the query point", BayesStep.risks, max(rules[-1].loss.max(), 1), rules)
    panels = (_regions(fit, rules), bars, common.loss_table(fit))
    return common.stepped_scene(fit, panels, query_point(fit))


def _half_axes(fit: FitResult) -> Floats:
    """(classes, 2 axes, 2): each ellipse's principal axes, one standard deviation long."""
    covariances = common.gaussians_of(fit).covariances
    if fit.run.algorithm.covariance == "diag":
        return np.sqrt(np.abs(covariances) * np.eye(2))
    variances, axes = np.linalg.eigh(covariances)
    halves = (axes * np.sqrt(np.abs(variances))[:, None]).swapaxes(1, 2)
    return halves * np.where(halves.sum(axis=2, keepdims=True) < 0, -1, 1)


def by_hand_scene(fit: FitResult) -> Scene:
    means, colors = common.gaussians_of(fit).means, common.class_colors(fit).tolist()
    ends = means[:, None] + REACH * _half_axes(fit)
    handles = [*query_controls(fit)["handles"]]
    for j, (name, color) in enumerate(zip(common.class_names(fit), colors, strict=True)):
        handles.append(Handle("mean", f"Mean of {name}", means[j, 0], means[j, 1], index=j, color=color))
        for a, (x, y) in enumerate(ends[j].tolist()):
            handles.append(Handle("axis", f"Axis {a + 1} of {name}", x, y, index=2 * j + a, color=color))
    spokes = segments(means.repeat(2, axis=0), ends.reshape(-1, 2), color=np.repeat(colors, 2), dash="dash")
    rules = [fit.run.final]
    panels = (
        _regions(fit, rules, [spokes], handles=handles),
        _bars(fit, "Posterior at the query point", BayesStep.posteriors, 1, rules),
        common.parameter_table(fit),
    )
    how = "Drag a class’s middle ring to move its Gaussian. Drag the outer rings to stretch and rotate it."
    return common.by_hand_scene(fit, panels, query_point(fit), how)


def on_gesture(fit: FitResult, gesture: Gesture) -> dict[str, Any]:
    if gesture.name == "query":
        return move_query(fit, gesture)
    gaussians, covariance = common.gaussians_of(fit), fit.run.algorithm.covariance
    means, covariances = gaussians.means.copy(), gaussians.covariances
    if gesture.name == "mean":
        means[gesture.item % len(means)] = gesture.x, gesture.y
    else:
        j, a = divmod(gesture.item % (2 * len(means)), 2)
        pulled = (np.array([gesture.x, gesture.y]) - means[j]) / REACH
        if covariance == "diag":
            covariances[j, a, a] = pulled[a] ** 2
        else:  # the other axis keeps its length and stays at a right angle
            angle, other = np.arctan2(pulled[1], pulled[0]), np.linalg.norm(_half_axes(fit)[j, 1 - a])
            across = other * np.array([-np.sin(angle), np.cos(angle)])
            changed = slice(None) if covariance == "shared" else j
            covariances[changed] = np.outer(pulled, pulled) + np.outer(across, across)
    return {"gaussians": np.hstack([means, covariances.reshape(-1, 4)]).tolist()}


def convert_gaussians(rows: Floats, units: Scaler, new: Problem) -> Floats:
    return np.hstack([units.undo(rows[:, :2]), rows[:, 2:] * np.outer(units.scale, units.scale).ravel()])
