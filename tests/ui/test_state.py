"""Nothing that a visitor made is lost, in the session or on its way through the tab."""

import base64
import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from streamlit.runtime.scriptrunner import StopException

from playground.data.drawing import BLANK_CANVAS, Stroke, apply_stroke, blank_canvas
from playground.data.editing import edited
from playground.data.points import select_points
from playground.data.source import example, generated, uploaded
from playground.experiments import catalog
from playground.experiments.cleaning_settings import choices_of, cleaning_setup
from playground.experiments.experiment import Experiment
from playground.server import table_cache
from playground.ui import drawing, events
from playground.ui.files import take_table, use_second_table
from playground.ui.sharing.links import address_query, link_query, open_query
from playground.ui.state import items, tables
from playground.ui.state.arrival import arrive
from playground.ui.state.items import MissingItemsError
from playground.ui.state.page_state import Canvas
from playground.ui.state.session import Arrival, Session
from playground.ui.state.tables import OwnData, Upload

TOPIC = catalog.load("k-means")
UPLOAD = uploaded("mine.csv", pd.DataFrame({"a": [1.25, 2, 4], "b": [3.5, 1, 7]}))
CSV = b"height,weight,age\n150,50,20\n160,61.5,30\n175,70,41\n181,90,35\n"


def visit(session, slug, query=None, by="history"):
    arrive(session, Arrival(slug, query or {}, by))
    return session.page(slug)


def draw(page, x):
    stroke = Stroke("add", np.array([[x, 0.0]]), np.ones(2))
    page.edit(apply_stroke(page.source, select_points(page.source), BLANK_CANVAS, stroke))


def with_a_drawing():
    session = Session()
    page = visit(session, "k-means")
    page.choose(blank_canvas())
    draw(page, 1)
    draw(page, 2)
    return session, page


def upload(session, page, content=CSV):
    held = session.library.data.items
    file_id = held.put(content)
    take_table(session, page, Upload("mine.csv", file_id, held.get(file_id)))


def restarted(session, slug, query, lost=False):
    """A new session that has only what the tab stored. Gives it, and the ids that it asked for."""
    stored = json.loads(json.dumps(session.to_json()))
    in_tab = {} if lost else session.library.data.items.unstored()
    new, asked = Session(), []
    new.restore(stored)
    held = new.library.data.items
    while True:
        try:
            visit(new, slug, query, "reload")
            return new, asked
        except MissingItemsError as missing:
            for item_id, offset in held.wanted(missing.ids):
                asked.append(item_id)
                size = len(base64.b64decode(in_tab[item_id])) if item_id in in_tab else None
                held.receive({"id": item_id, "offset": offset, "size": size, "content": in_tab.get(item_id)})


def test_other_data_and_many_edits_leave_a_drawing_and_an_upload_in_the_menu():
    session, page = with_a_drawing()
    page.choose(generated("moons"))
    page.choose(UPLOAD)
    for value in range(10):
        edits = {"edited_rows": {0: {"a": str(value)}}, "deleted_rows": [], "added_rows": []}
        page.edit(edited(page.source, edits))
    made = [(listing.name, listing.rows) for listing in session.library.made]
    assert made == [("mine.csv (edited)", 3), ("mine.csv", 3), ("Drawn points", 2)]
    assert page.source.private


def test_a_large_cleaned_table_evicts_no_drawing_or_upload():
    session, page = with_a_drawing()
    page.choose(uploaded("large.csv", pd.DataFrame(np.arange(1.2e6).reshape(-1, 10)).rename(columns=str)))
    cleaned = session.library.data.cleaned(page.experiment.setup)
    session.library.adopt(replace(page.source, origin=cleaned))
    assert [made.name for made in session.library.made] == ["Cleaned: large.csv", "large.csv", "Drawn points"]


def test_drawing_in_a_lesson_does_not_displace_their_own_drawing():
    session, page = with_a_drawing()
    own = page.source
    page.open(Experiment.of_lesson(TOPIC, "moons"), 0)
    draw(page, 3)
    page.leave_lesson()
    assert page.source == session.library.load(session.library.own) == own


def test_a_slider_on_other_data_does_not_displace_their_table():
    session, page = with_a_drawing()
    page.show(None)
    page.adjust(generated("blobs", n=50))
    assert visit(session, "dbscan").source.name == "Drawn points"


def test_centres_on_uploaded_rows_are_in_the_address_only_by_id():
    experiment, data = (
        Experiment().with_source(UPLOAD).with_settings(n_clusters=1, init=[[1.25, 3.5]]),
        OwnData(),
    )
    address = address_query(TOPIC, experiment, data)
    assert "init" not in address and "1.25" not in str(address)
    assert open_query(TOPIC, address, data).experiment.setup.settings["init"] == ((1.25, 3.5),)


def test_a_new_session_asks_only_for_what_the_page_needs_and_shows_the_same():
    session, page = with_a_drawing()
    upload(session, page)
    page.adjust(replace(page.source, y="age", standardize=False))
    page.change_settings(n_clusters=2)
    new, asked = restarted(session, "k-means", page.address)
    assert len(asked) == 2  # the table's record, and its file
    assert new.page("k-means").experiment == page.experiment and not new.notice
    assert new.library.made == session.library.made and len(new.library.made) == 2


@pytest.mark.parametrize("rows", [3, 30_000])
def test_a_table_without_a_file_comes_back_whole(rows):
    session = Session()
    page = visit(session, "data")
    frame = pd.DataFrame({"id": range(rows), "a": np.random.default_rng(0).normal(size=rows), "kind": "é"})
    page.choose(replace(uploaded("saved", frame), x="id"))
    source = restarted(session, "data", page.address)[0].page("data").source
    pd.testing.assert_frame_equal(source.frame, frame)
    assert (source.name, source.private, source.x) == ("saved", True, "id")


def test_what_the_tab_has_lost_is_named_and_the_settings_stay():
    session, page = with_a_drawing()
    page.change_settings(n_clusters=2)
    new, _ = restarted(session, "k-means", page.address, lost=True)
    assert "is not in this tab" in new.notice and new.page("k-means").plan().algorithm.n_clusters == 2


def test_an_id_is_of_no_use_to_another_visitor_though_equal_files_are_held_once():
    sessions = Session(), Session()
    for session in sessions:
        upload(session, visit(session, "data"))
    first, second = (session.page("data") for session in sessions)
    assert first.source.frame is second.source.frame
    assert first.source.origin.upload.blob is second.source.origin.upload.blob
    with pytest.raises(MissingItemsError):
        visit(sessions[1], "data", first.address)


def test_a_table_that_the_server_drops_is_read_again(monkeypatch):
    session = Session()
    upload(session, page := visit(session, "data"))
    before = page.source.frame
    table_cache.drop_unused_for(-1)
    assert page.source.frame is not before and page.source.frame.equals(before)


def test_only_what_the_tab_has_stored_is_dropped_from_a_session(monkeypatch):
    monkeypatch.setattr(items, "MAX_ITEMS", 1)
    held = tables.OwnData().items
    ids = [held.put(bytes([i])) for i in range(3)]
    held.confirm_stored(ids[1:2])
    held.trim()
    with pytest.raises(MissingItemsError) as missing:
        held.require(ids)
    assert missing.value.ids == ids[1:2]


def test_the_eraser_spares_a_class_that_is_not_shown():
    source = example("t", [[0, 0], [0, 0.1], [3, 3]], [0, 2, 1])
    stroke = Stroke("erase", np.zeros((1, 2)), np.ones(2), hidden={"C"})
    assert list(apply_stroke(source, select_points(source), BLANK_CANVAS, stroke).frame["class"]) == [
        "C",
        "B",
    ]


def test_overlapping_reruns_lose_no_stroke(monkeypatch):
    session, page = with_a_drawing()
    page.canvas = Canvas(BLANK_CANVAS, set())
    stroke = {"type": "stroke", "tool": "add", "label": "A", "reach": [1, 1], "visit": page.visit}
    strokes = [stroke | {"id": i + 1, "path": [[i / 10, 1]]} for i in range(6)]

    def slowly(*arguments):
        time.sleep(0.01)
        return apply_stroke(*arguments)

    def rerun(outbox):
        events.enqueue(session, outbox)
        session.apply_changes()

    monkeypatch.setattr(drawing, "apply_stroke", slowly)
    with ThreadPoolExecutor(6) as reruns:
        list(
            reruns.map(rerun, [{"client": "tab", "events": strokes[: i + 1], "stored": []} for i in range(6)])
        )
    assert list(page.source.frame["x₁"]) == [1, 2, 0, 0.1, 0.2, 0.3, 0.4, 0.5]


def test_undoing_a_choice_of_drawing_removes_neither_from_the_menu():
    session, page = with_a_drawing()
    first = page.source
    page.choose(blank_canvas())
    draw(page, 5)
    page.choose(first)
    page.step_history(back=True)
    assert sorted(made.rows for made in session.library.made) == [1, 2]


def test_a_change_whose_rerun_is_overtaken_is_applied_by_the_next():
    session, attempts = Session(), []

    def change():
        attempts.append(True)
        if len(attempts) == 1:
            raise StopException

    session.changes.append(change)
    with pytest.raises(StopException):
        session.apply_changes()
    session.apply_changes()
    assert len(attempts) == 2 and not session.changes


def test_the_values_of_a_second_table_go_with_it():
    page = visit(Session(), "preprocessing")
    use_second_table(
        page, uploaded("ill.csv", pd.DataFrame({"id": [101, 102], "a": 1, "b": 2, "ill": "Flu"})).table
    )
    fixes = frozenset({("ill", "Flu", "flu"), ("age", -1, None)})
    choices = replace(choices_of(page.experiment.setup), fixes=fixes, orders={"ill": ("Flu",)})
    page.experiment = Experiment(cleaning_setup(None, choices))
    use_second_table(page, None)
    link = link_query(page.topic, page.experiment)
    assert "Flu" not in link + str(page.address) and "age" in page.address["fixes"]
