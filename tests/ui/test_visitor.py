"""Nothing that a visitor made is lost."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from playground.data.drawing import BLANK_CANVAS, Stroke, apply_stroke, blank_canvas
from playground.data.points import select_points
from playground.data.source import example, generated, uploaded
from playground.topics import catalog
from playground.topics.experiment import Experiment
from playground.topics.staging import stage
from playground.ui import gestures
from playground.ui.data_table import edited
from playground.ui.message import Picture
from playground.ui.sharing.links import address_query
from playground.ui.visitor import Visitor

TOPIC = catalog.load("k-means")
UPLOAD = uploaded("mine.csv", pd.DataFrame({"a": [1.25, 2, 4], "b": [3.5, 1, 7]}))


def draw(desk, x):
    stroke = Stroke("add", np.array([[x, 0.0]]), np.ones(2))
    desk.choose(apply_stroke(desk.source, select_points(desk.source), BLANK_CANVAS, stroke), edit=True)


def desk_with_a_drawing():
    desk = Visitor().desk("k-means", TOPIC)
    desk.choose(blank_canvas())
    draw(desk, 1)
    draw(desk, 2)
    return desk


def test_other_data_and_many_edits_leave_a_drawing_and_an_upload_in_the_menu():
    desk = desk_with_a_drawing()
    desk.choose(generated("moons"))
    desk.choose(UPLOAD)
    for value in range(10):
        edits = {"edited_rows": {0: {"a": value}}, "deleted_rows": [], "added_rows": []}
        desk.choose(edited(desk.source, edits), edit=True)
    made = [(source.name, len(source.frame)) for source in desk.visitor.made]
    assert made == [("mine.csv (edited)", 3), ("mine.csv", 3), ("Drawn points", 2)]
    assert desk.source.private


def test_drawing_in_a_lesson_does_not_displace_their_own_drawing():
    desk = desk_with_a_drawing()
    own = desk.source
    desk.open(Experiment.of_lesson(TOPIC, "moons"), 0)
    draw(desk, 3)
    desk.leave_lesson()
    assert desk.source == desk.visitor.latest(drawn=True) == own


def test_centres_on_uploaded_rows_stay_out_of_the_address():
    experiment = Experiment().with_source(UPLOAD).with_settings(n_clusters=1, init=[[1.25, 3.5]])
    assert address_query(TOPIC, experiment) == {"data": "uploaded", "n_clusters": "1"}


def test_the_eraser_spares_a_class_that_is_not_shown():
    source = example("t", [[0, 0], [0, 0.1], [3, 3]], [0, 2, 1])
    stroke = Stroke("erase", np.zeros((1, 2)), np.ones(2), hidden={"C"})
    assert list(apply_stroke(source, select_points(source), BLANK_CANVAS, stroke).frame["class"]) == [
        "C",
        "B",
    ]


def test_overlapping_reruns_lose_no_stroke(monkeypatch):
    desk = desk_with_a_drawing()
    picture = Picture(stage(TOPIC, desk.experiment), 0, build=None)
    stroke = {"type": "stroke", "tool": "add", "label": "A", "reach": [1, 1]}
    events = [stroke | {"id": i + 1, "path": [[i / 10, 1]]} for i in range(6)]

    def slowly(*arguments):
        time.sleep(0.01)
        return apply_stroke(*arguments)

    monkeypatch.setattr(gestures, "apply_stroke", slowly)
    with ThreadPoolExecutor(6) as reruns:
        messages = [{"client": "tab", "events": events[: i + 1]} for i in range(6)]
        list(reruns.map(lambda message: gestures.receive(desk, picture, message), messages))
    assert len(desk.source.frame) == 2 + 6
