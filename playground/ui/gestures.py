"""What the player sends: strokes, drags, clicks, undo and redo."""

from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
import streamlit as st

from playground.data.drawing import Stroke, apply_stroke, pen_classes
from playground.data.points import Points, select_points
from playground.data.problem import Problem
from playground.data.validation import as_features
from playground.errors import InputError
from playground.ui.address import open_link
from playground.ui.message import Picture
from playground.ui.sharing.document import source_from_json
from playground.ui.sharing.tables import unpack
from playground.ui.visitor import Desk
from playground.views.scene import Gesture

MAX_STROKE_POINTS = 1000


def receive(desk: Desk, picture: Picture, message: dict[str, Any]) -> None:
    """Handle the gestures not seen before. They were made on `picture`."""
    who = desk.visitor
    with who.changing:
        client, done = who.acknowledged
        who.acted, who.notice = True, ""
        for event in message["events"]:
            if message["client"] != client or event["id"] > done:
                who.acknowledged = (message["client"], event["id"])
                try:
                    _handle(desk, picture, event)
                except InputError as error:
                    who.notice = str(error)


def _handle(desk: Desk, picture: Picture, event: dict[str, Any]) -> None:
    if event["type"] == "stroke":
        _draw(desk, picture.problem, event)
    elif event["type"] in ("undo", "redo"):
        desk.step_history(back=event["type"] == "undo")
    elif event["type"] == "follow":
        slug, _, query = event["href"].partition("?")
        st.session_state["following_link"] = slug, dict(parse_qsl(query))
    elif event["type"] == "recall":
        _recall(desk, event["drawing"])
    elif (trial := picture.staged.current) and (on_gesture := desk.plan().method.on_gesture):
        gesture = Gesture(event["name"], _rounded(event["x"]), _rounded(event["y"]), event["item"])
        desk.experiment = desk.experiment.with_settings(**on_gesture(trial, gesture))


def _rounded(value: float) -> float:
    """Single precision is far finer than a pixel, and keeps links short."""
    short = float(f"{value:.6g}")
    return short if abs(value) < 1e3 else float(value)


def _draw(desk: Desk, problem: Problem, event: dict[str, Any]) -> None:
    try:
        points = select_points(desk.source, need_labels=True)
    except InputError:  # the label column is unusable, so the drawing does without it
        points = select_points(desk.source)
    path = np.empty((0, 2)) if event["tool"] == "clear" else as_features(event["path"][:MAX_STROKE_POINTS], 2)
    corners = problem.plot_scaler().undo(np.reshape(problem.bounds, (2, 2)).T)
    stroke = Stroke(
        event["tool"], path, np.abs(event["reach"]), str(event["label"]), _hidden_classes(points, problem)
    )
    drawn = apply_stroke(desk.source, points, tuple(corners.T.ravel().tolist()), stroke)
    if drawn is not desk.source:
        desk.choose(drawn, edit=True)


def _recall(desk: Desk, packed: str) -> None:
    who = desk.visitor
    needed, who.recall = who.recall == "needed", ""
    try:
        source = source_from_json(unpack(packed))
    except InputError:
        if needed:
            raise InputError(
                "This address does not hold the drawn points. Ask for a link made with Share, which does."
            ) from None
        return
    who.keep(source)
    if needed:
        open_link(desk, who.query)
    elif who.own is None:
        who.own = desk.followed = source


def _hidden_classes(points: Points, problem: Problem) -> set[str]:
    """Those that a choice of two classes leaves off the plot."""
    picked = len(problem.classes) == 2 and {*problem.classes} < {*points.classes}
    return {*points.classes} - {*problem.classes} if picked else set()


def pen(desk: Desk, problem: Problem, labelled: bool) -> dict[str, Any] | None:
    """The drawing tools' state, or None where the plot's axes are not two columns of the data."""
    with suppress(InputError):
        points = select_points(desk.source, need_labels=labelled)
        hidden = _hidden_classes(points, problem)
        classes = [entry for entry in pen_classes(points) if entry[0] not in hidden]
        # A further class would vanish as it was drawn.
        if len(problem.classes) == 2 and (
            hidden or (desk.topic.methods and desk.plan().method.needs.classes == "two")
        ):
            classes = [entry for entry in classes if entry[0] in points.classes]
        if not desk.source.components:
            return {
                "classes": classes,
                "labelled": labelled,
                "blank": not len(points.X),
                "undo": bool(desk.undo),
                "redo": bool(desk.redo),
            }
    return None
