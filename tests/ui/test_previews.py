import json
import struct
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.scene.panels import Caption, LazyCaptions
from playground.ui import events
from playground.ui.drawing import pen_options
from playground.ui.encoded_scene import encode_result
from playground.ui.previews import preview
from playground.ui.sliders import page_sliders
from playground.ui.state.arrival import arrive
from playground.ui.state.session import Arrival, Session
from tests.driving import serve


def on_page(slug):
    session = Session()
    arrive(session, Arrival(slug, {}, "link"))
    session.builder = partial(build_scene, catalog.load(slug))
    return session, session.page(slug)


def previewed(session, event):
    message = preview(session, json.dumps({"turn": 1, "visit": session.visit} | event), lambda: None)
    return json.loads(message[4 : 4 + struct.unpack_from("<I", message)[0]]).get("run")


def released(session, event):
    events.enqueue(
        session, {"client": "tab", "stored": [], "events": [event | {"id": 1, "visit": session.visit}]}
    )
    session.apply_changes()
    page = session.page(session.slug)
    return encode_result(build_scene(page.topic, page.experiment))[1]


def test_lazy_captions_write_only_what_is_read():
    written = []
    captions = LazyCaptions(4, lambda step: written.append(step) or Caption(f"Step {step}"))
    assert [caption.sentence for caption in captions.only(1)] == ["", "Step 1", "", ""]
    assert captions.only(-1) == captions.only(9) == [Caption("")] * 3 + [Caption("Step 3")]
    assert written == [1, 3, 3]
    assert list(captions)[1:] == captions[1:] == [Caption(f"Step {step}") for step in (1, 2, 3)]


def slider(key, value):
    return {"type": "slider", "key": key, "value": value}


def moved_point(page):
    problem = page.plan().problem()
    pen_options(page, problem, labelled=False)
    path = [problem.X[0].tolist(), [0, 0]]
    return {"type": "stroke", "tool": "move", "label": "", "path": path, "reach": [0.01, 0.01]}


@pytest.mark.parametrize(
    "make_event",
    [
        lambda page: slider("settings:n_clusters", "5"),
        lambda page: slider("data:n", "50"),
        lambda page: {"type": "gesture", "name": "init", "x": 0.5, "y": 0.5, "item": 1},
        moved_point,
    ],
)
def test_a_preview_is_the_run_that_the_release_gives_and_stores_nothing(make_event):
    session, page = on_page("k-means")
    event, before = make_event(page), json.dumps(session.to_json())
    run = previewed(session, event)
    assert json.dumps(session.to_json()) == before and not page.undo
    assert not session.library.data.items.unstored()
    assert (
        released(session, event) == run != encode_result(build_scene(page.topic, type(page.experiment)()))[1]
    )


@pytest.mark.parametrize(
    "event",
    [
        slider("data:n", "1000000"),
        slider("settings:n_clusters", "2.5"),
        slider("settings:init", '"random"'),
        slider("settings:n_clusters", "{"),
        slider("settings:n_clusters", "4") | {"visit": "an earlier one"},
        {"type": "gesture", "name": "init", "x": "left", "y": 0, "item": 0},
        {"type": "undo"},
    ],
)
def test_what_a_page_would_refuse_gets_no_picture(event):
    assert previewed(on_page("k-means")[0], event) is None


def test_a_slider_carries_an_infinite_value():
    session, page = on_page("svm")
    (cost,) = (each for each in page_sliders(page) if each["key"] == "settings:C")
    released(session, slider("settings:C", cost["values"][-1]))
    assert float("inf") == page.plan().algorithm.C


@pytest.mark.slow
def test_the_socket_under_a_base_path_refuses_another_origin_and_an_unknown_secret():
    with serve(base="course/ml") as address:
        url, origin = address.replace("http", "ws") + "/live-updates", address.removesuffix("/course/ml")
        with pytest.raises(InvalidStatus):
            connect(url, origin="http://elsewhere.invalid", proxy=None)
        with connect(url, origin=origin, proxy=None) as socket, pytest.raises(ConnectionClosed) as closed:
            socket.send("guessed {}")
            socket.recv(60)
        assert closed.value.rcvd.code == 1008
