"""A Gaussian Bayes classifier in the plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.probability.bayes import BayesStep
from playground.arrays import Floats
from playground.views import bayes_working as working
from playground.views.colors import INK
from playground.views.ellipses import ELLIPSE_KEY, ellipse_layers
from playground.views.fields import Grid, class_field, signed_field
from playground.views.layers import Layer
from playground.views.multiclass_query import bars_panel, drag_grid, query_controls, query_point
from playground.views.plane import data_keys, data_panel, data_points
from playground.views.scene import Axis, Gesture, Handle, Key, Panel, Scene
from playground.views.shapes import segments
from playground.views.trial import Trial

REACH = 2  # the handles that shape an ellipse sit this many standard deviations out


def _regions(trial: Trial, rules: Sequence[BayesStep], extra: Sequence[Layer] = (), **options: Any) -> Panel:
    problem, colors, grid = trial.problem, working.class_colors(trial), Grid(trial.problem.bounds, 98, 70)
    scores = np.array([trial.run.algorithm.scores(rule, grid.points) for rule in rules])
    field = signed_field if len(colors) == 2 else class_field
    ellipses = ellipse_layers([working.gaussians_of(trial)], colors, fill=0, since=int(len(rules) > 1))
    return data_panel(
        problem,
        "Decision regions",
        [
            field(grid, scores if len(rules) > 1 else scores[0], colors, tint=(0.06, 0.26)),
            *data_points(problem),
            *ellipses,
            *extra,
        ],
        legend=[
            *data_keys(problem),
            Key("boundary", INK, "line"),
            ELLIPSE_KEY._replace(color=int(colors[0])),
            Key("query (drag it)", INK, "hollow"),
        ],
        note=working.risk_note(trial, rules),
        **query_controls(trial) | options,
    )


def _bars(trial: Trial, title: str, quantity: Any, top: float, rules: Sequence[BayesStep]) -> Panel:
    query, nodes = query_point(trial), drag_grid(trial.problem).points
    heights = np.array([quantity(rule, query)[:, 0] for rule in rules])
    notes = [f"decide {working.class_names(trial)[rule.decide(query)[0]]}" for rule in rules]
    dragged = quantity(trial.run.final, nodes).T
    return bars_panel(working.own_classes(trial), title, Axis("", 0, 1.05 * top), heights, dragged, notes)


def rule_scene(trial: Trial) -> Scene:
    rules, query = trial.run.steps, query_point(trial)
    bars = _bars(trial, "Belief at the query", BayesStep.posteriors, 1, rules)
    return working.stepped_scene(
        trial, [_regions(trial, rules), bars, working.working_table(trial, query)], query
    )


def risk_scene(trial: Trial) -> Scene:
    rules = trial.run.steps
    bars = _bars(trial, "Risk at the query", BayesStep.risks, max(rules[-1].loss.max(), 1), rules)
    panels = (_regions(trial, rules), bars, working.loss_table(trial))
    return working.stepped_scene(trial, panels, query_point(trial))


def _half_axes(trial: Trial) -> Floats:
    """(classes, 2 axes, 2): each ellipse's principal axes, one standard deviation long."""
    covariances = working.gaussians_of(trial).covariances
    if trial.run.algorithm.covariance == "diag":
        return np.sqrt(np.abs(covariances) * np.eye(2))
    variances, axes = np.linalg.eigh(covariances)
    halves = (axes * np.sqrt(np.abs(variances))[:, None]).swapaxes(1, 2)
    return halves * np.where(halves.sum(axis=2, keepdims=True) < 0, -1, 1)


def by_hand_scene(trial: Trial) -> Scene:
    means, colors = working.gaussians_of(trial).means, working.class_colors(trial).tolist()
    ends = means[:, None] + REACH * _half_axes(trial)
    handles = [*query_controls(trial)["handles"]]
    for j, (name, color) in enumerate(zip(working.class_names(trial), colors, strict=True)):
        handles.append(Handle("mean", f"Mean of {name}", means[j, 0], means[j, 1], index=j, color=color))
        for a, (x, y) in enumerate(ends[j].tolist()):
            handles.append(Handle("axis", f"Axis {a + 1} of {name}", x, y, index=2 * j + a, color=color))
    spokes = segments(means.repeat(2, axis=0), ends.reshape(-1, 2), color=np.repeat(colors, 2), dash="dash")
    rules = [trial.run.final]
    panels = (
        _regions(trial, rules, [spokes], handles=handles),
        _bars(trial, "Posteriors at the query", BayesStep.posteriors, 1, rules),
        working.parameter_table(trial),
    )
    how = "Drag a class’s middle ring to move its Gaussian, and the outer two to stretch and turn it."
    return working.by_hand_scene(trial, panels, query_point(trial), how)


def on_gesture(trial: Trial, gesture: Gesture) -> dict[str, Any]:
    if gesture.name == "query":
        return {"query": (gesture.x, gesture.y)}
    gaussians, covariance = working.gaussians_of(trial), trial.run.algorithm.covariance
    means, covariances = gaussians.means.copy(), gaussians.covariances
    if gesture.name == "mean":
        means[gesture.item % len(means)] = gesture.x, gesture.y
    else:
        j, a = divmod(gesture.item % (2 * len(means)), 2)
        pulled = (np.array([gesture.x, gesture.y]) - means[j]) / REACH
        if covariance == "diag":
            covariances[j, a, a] = pulled[a] ** 2
        else:  # the other axis keeps its length and stays at a right angle
            angle, other = np.arctan2(pulled[1], pulled[0]), np.linalg.norm(_half_axes(trial)[j, 1 - a])
            across = other * np.array([-np.sin(angle), np.cos(angle)])
            changed = slice(None) if covariance == "shared" else j
            covariances[changed] = np.outer(pulled, pulled) + np.outer(across, across)
    return {"gaussians": np.hstack([means, covariances.reshape(-1, 4)]).tolist()}
