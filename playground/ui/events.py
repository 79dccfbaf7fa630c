"""What the browser sends: strokes, drags, sliders, clicks, undo, redo and chosen files.

Each event is applied once, in order, to the page's present state. That may be ahead of the picture.
"""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from playground.data.cleaning.pipeline import STAGES
from playground.data.source import Source
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.building import at_swept_value, build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.placing import with_source
from playground.experiments.time_limits import build_in_time
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.settings import Number
from playground.ui import sliders
from playground.ui.drawing import stroked
from playground.ui.encoded_scene import SceneKey
from playground.ui.files import take_files
from playground.ui.sharing.document import checked_panels
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Arrival, EventId, Session, current_session
from playground.ui.widgets import apply_changes

_FOR_TOOLBAR = ("step", "use value", "panels")  # these concern more than the player's fragment


def receive(outbox: dict[str, Any]) -> None:
    if enqueue(current_session(), outbox):
        apply_changes(whole_page=any(event["type"] in _FOR_TOOLBAR for event in outbox["events"]))


def enqueue(session: Session, outbox: dict[str, Any]) -> bool:
    """Says whether there were any new events."""
    with session.lock:
        session.library.data.items.confirm_stored(outbox["stored"])
        last = session.received.number if outbox["client"] == session.received.client else 0
        events = [event for event in outbox["events"] if event["id"] > last]
        for event in events:
            session.received = EventId(outbox["client"], event["id"])
            session.changes.append(partial(_apply, session, session.received, event))
        session.unshown_events |= bool(events)
    return bool(events)


def _apply(session: Session, event_id: EventId, event: dict[str, Any]) -> None:
    """An event that is refused counts as applied. One that has to wait for the tab does not."""
    page = next((page for page in session.pages.values() if page.visit == event["visit"]), None)
    try:
        if page is None or page.unloaded:
            raise InputError(
                "A change was ignored, because you left its page before the change reached the server."
            )
        _handle(session, page, event)
    except InputError as error:
        session.notice = str(error)
    session.acknowledged = event_id
    if session.slug and (shown := session.page(session.slug)) is not page and shown.by_navigation:
        session.changes.append(shown.follow_own_data)


def _handle(session: Session, page: PageState, event: dict[str, Any]) -> None:
    if event["type"] == "stroke":
        if (drawn := stroked(page, event)) is not page.source:
            page.edit(drawn)
    elif event["type"] == "slider":
        _move_slider(page, event)
    elif event["type"] in ("undo", "redo"):
        page.step_history(back=event["type"] == "undo")
    elif event["type"] == "files":
        take_files(session, page, event["target"], event["files"])
    elif event["type"] == "step":
        page.swept_step = max(int(event["step"]), 0)
    elif event["type"] == "use value":
        if page.experiment.sweep and session.scene and session.scene.key.slug == page.slug:
            page.experiment = at_swept_value(page.experiment, session.scene.swept, int(event["step"]))
            page.open_at(None)
    elif event["type"] == "panels":
        page.experiment = replace(page.experiment, panels=checked_panels(event["panels"]))
    elif event["type"] == "zoom":
        if session.scene and session.scene.digest == event["run"]:
            session.scene.zoom_to(event["areas"])
    elif event["type"] == "follow":
        slug, _, query = event["href"].partition("?")
        if slug in catalog.entries():
            session.destination = Arrival(slug, dict(parse_qsl(query)), "history")
    else:
        page.experiment = _after_gesture(session, page, event)


def _move_slider(page: PageState, event: dict[str, Any]) -> None:
    moved = sliders.moved(page, event["key"], event["value"])
    if not isinstance(moved, Source):
        page.experiment = moved
    elif moved != page.source:
        page.adjust(moved)
    if event["key"].startswith(sliders.CLEANING):
        page.open_at(len(STAGES) - 1)


def _after_gesture(session: Session, page: PageState, event: dict[str, Any]) -> Experiment:
    if not page.topic.methods or not (on_gesture := page.plan().method.on_gesture):
        return page.experiment
    setting = next((c.setting for c in page.plan().controls() if c.name == event["name"]), None)
    stops = setting.stops if isinstance(setting, Number) else ()
    gesture = Gesture(event["name"], _rounded(event["x"]), _rounded(event["y"]), event["item"], stops)
    return page.experiment.with_settings(**on_gesture(current_fit(session, page), gesture))


def dragged_experiment(session: Session, page: PageState, event: dict[str, Any]) -> Experiment:
    """What the event that ends a drag would make of the page's experiment. Nothing is changed."""
    if event["type"] == "gesture":
        return _after_gesture(session, page, event)
    is_slider = event["type"] == "slider"
    changed = sliders.moved(page, event["key"], event["value"]) if is_slider else stroked(page, event)
    if isinstance(changed, Source):
        return replace(page.experiment, setup=with_source(page.topic, page.experiment.setup, changed))
    return changed


def current_fit(session: Session, page: PageState) -> FitResult:
    """The run that the page's present settings give."""
    if session.scene and session.scene.key == SceneKey(page.slug, page.experiment):
        result = session.scene.result
    else:
        result = build_in_time(
            partial(build_scene, page.topic, replace(page.experiment, pinned=None, sweep=""))
        )
    if not result.current:
        raise InputError(result.error)
    return result.current


def _rounded(value: float) -> float:
    """Single precision is far finer than a pixel, and keeps links short."""
    short = float(f"{value:.6g}")
    return short if abs(value) < 1e3 else float(value)
