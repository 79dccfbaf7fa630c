"""Drawing on a page's plot: the state of the tools, and what a stroke does."""

from contextlib import suppress
from typing import Any

import numpy as np

from playground.data.drawing import Stroke, apply_stroke, pen_classes
from playground.data.points import PointSet, select_points
from playground.data.problem import Problem
from playground.data.source import Source
from playground.data.validation import as_features
from playground.errors import InputError
from playground.ui.state.page_state import Canvas, PageState

MAX_STROKE_POINTS = 1000


def stroked(page: PageState, event: dict[str, Any]) -> Source:
    """The page's data after a stroke, or the same object if the stroke changes nothing."""
    if not page.canvas:
        raise InputError("Your last drawing action was ignored, because you can no longer draw on this plot.")
    try:
        points = select_points(page.source, need_labels=True)
    except InputError:  # the label column is unusable, so the drawing does without it
        points = select_points(page.source)
    path = np.empty((0, 2)) if event["tool"] == "clear" else as_features(event["path"][:MAX_STROKE_POINTS], 2)
    stroke = Stroke(event["tool"], path, np.abs(event["reach"]), str(event["label"]), page.canvas.hidden)
    return apply_stroke(page.source, points, page.canvas.bounds, stroke)


def _hidden_classes(points: PointSet, problem: Problem) -> set[str]:
    """Those that a choice of two classes leaves off the plot."""
    picked = len(problem.classes) == 2 and {*problem.classes} < {*points.classes}
    return {*points.classes} - {*problem.classes} if picked else set()


def pen_options(page: PageState, problem: Problem, labelled: bool) -> dict[str, Any] | None:
    """The drawing tools' state, or None where the plot's axes are not two columns of the data."""
    page.canvas = None
    with suppress(InputError):
        points = select_points(page.source, need_labels=labelled)
        hidden = _hidden_classes(points, problem)
        classes = [entry for entry in pen_classes(points) if entry[0] not in hidden]
        # A further class would vanish as it was drawn.
        if len(problem.classes) == 2 and (
            hidden or (page.topic.methods and page.plan().method.requirements.classes == "two")
        ):
            classes = [entry for entry in classes if entry[0] in points.classes]
        if not page.source.components:
            corners = problem.plot_scaler().undo(np.reshape(problem.bounds, (2, 2)).T)
            page.canvas = Canvas(tuple(corners.T.ravel().tolist()), hidden)
            return {
                "classes": classes,
                "labelled": labelled,
                "blank": not len(points.X),
                "undo": bool(page.undo),
                "redo": bool(page.redo),
            }
    return None
