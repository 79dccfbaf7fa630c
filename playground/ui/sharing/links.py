"""An experiment as a URL's query."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from playground.data.generators import SHAPES, Recipe
from playground.data.source import Source, generated
from playground.errors import InputError
from playground.settings import Files, declared
from playground.topics.cleaning import CleaningTopic, choices_of, opening_choices
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.topic import Setup, Topic
from playground.ui.sharing import document
from playground.ui.sharing.choices import REVEALING, choices_to_json
from playground.ui.sharing.tables import pack, unpack

MAX_LENGTH = 7500  # of the query; common proxies refuse a request line over 8 KB
PINNED = "a."
# Values of `data` for rows that the query does not carry.
DRAWN, UPLOADED, FROM_LESSON = "drawn", "uploaded", "lesson"
_FRAME_KEYS = {"v", "step", *document.TEXT_LIMITS}
_TRACKING = ("utm_", "fbclid", "gclid")  # added by mail and social sites


class Opened(NamedTuple):
    experiment: Experiment
    step: int | None
    absent: str = ""  # DRAWN, UPLOADED or PINNED, if the link names data that it does not carry


def address_query(topic: Topic, experiment: Experiment) -> dict[str, str]:
    """For the address bar: only what differs from the defaults, and no rows."""
    return _query(topic, experiment, complete=False)


def source_query(source: Source) -> dict[str, str]:
    """For a link to another page of this visitor's app. Their own tables follow them without it."""
    return {} if source.table and not source.table.real else _data_query(source, False, None)


def link_query(topic: Topic, experiment: Experiment) -> str:
    """For sharing: every setting, and drawn points."""
    if any(setup and _is_private(topic, setup) for setup in (experiment.setup, experiment.pinned)):
        raise InputError(
            "Uploaded data never goes into a link. Save the experiment and send the file instead."
        )
    query = urlencode({"v": document.VERSION, **_query(topic, experiment, complete=True)})
    if len(query) > MAX_LENGTH:
        raise InputError(
            "There are too many points for a link. Save the experiment and send the file instead."
        )
    return query


def open_query(topic: Topic, query: Mapping[str, str], at_hand: Source | None = None) -> Opened:
    """`at_hand` is the visitor's own table, which stands in for rows that the query only names."""
    query = {key: value for key, value in query.items() if not key.startswith(_TRACKING)}
    try:
        if sum(len(key) + len(value) for key, value in query.items()) > MAX_LENGTH + 100:
            raise InputError(f"it is longer than {MAX_LENGTH:,} characters.")
        document.require_known_version(_parsed(query.get("v", str(document.VERSION))))
        step = _parsed(query.get("step", "null"))
        if step is not None and not (type(step) is int and 0 <= step < 10**9):
            raise InputError("its step is not a whole number.")
        experiment = document.experiment_from_json(topic, query, Setup(), None)
        lesson = Experiment.of_lesson(topic, experiment.lesson) if experiment.lesson else None
        own = {
            key: value
            for key, value in query.items()
            if key not in _FRAME_KEYS and not key.startswith(PINNED)
        }
        if lesson and not own:
            texts = {
                "view": experiment.view or lesson.view,
                "title": experiment.title,
                "prompt": experiment.prompt,
            }
            return Opened(replace(lesson, **texts), step)  # type: ignore[arg-type]
        setup, absent = _setup(topic, own, at_hand, lesson.setup if lesson else None)
        pinned = None
        theirs = _under(PINNED, query)
        if theirs.get("data") in (DRAWN, UPLOADED):
            absent = absent or PINNED  # an earlier state of some table, which nothing has kept
        elif theirs:
            if "data" not in theirs:  # A is on B's data unless it says otherwise
                theirs |= {key: value for key, value in own.items() if key.split(".")[0] == "data"}
            pinned = _setup(topic, theirs, at_hand, lesson.pinned if lesson else None)[0]
            default = topic.default_source(setup.method)  # B's, which may not be that of A's method
            if "data" not in theirs and default != topic.default_source(pinned.method):
                pinned = replace(pinned, source=default)
        return Opened(document.experiment_from_json(topic, query, setup, pinned), step, absent)
    except InputError as error:
        raise InputError(f"This link cannot be opened: {error}") from None


def _is_private(topic: Topic, setup: Setup) -> bool:
    plan = Plan.of(topic, setup) if topic.methods else None
    if plan and any(isinstance(setting, Files) and value for _, setting, value, _ in plan.controls()):
        return True
    second = choices_of(setup).second if isinstance(topic, CleaningTopic) else None
    return any(table and table.private for table in (setup.source, second))


def _query(topic: Topic, experiment: Experiment, complete: bool) -> dict[str, str]:
    query = {name: text for name in document.TEXT_LIMITS if (text := getattr(experiment, name))}
    if not complete and experiment.follows_lesson(topic):
        return query
    lesson = topic.lessons.get(experiment.lesson)
    default = topic.default_source(experiment.setup.method)
    source = experiment.setup.source or default
    if complete or source != default:
        query |= _data_query(source, complete, lesson.setup if lesson else None)
    query |= _settings_query(topic, experiment.setup, complete, explicit=bool(lesson))
    if pinned := experiment.pinned:
        theirs = _settings_query(topic, pinned, complete, explicit=True)
        if (their_source := pinned.source or topic.default_source(pinned.method)) != source:
            theirs |= _data_query(their_source, complete, lesson.against if lesson else None)
        query |= {PINNED + key: value for key, value in theirs.items()}
    return query


def _settings_query(topic: Topic, setup: Setup, complete: bool, explicit: bool) -> dict[str, str]:
    """With `explicit`, never empty: that would mean no run A, or the lesson's own settings."""
    if isinstance(topic, CleaningTopic):
        return _choices_query(topic, setup, complete, explicit)
    if not topic.methods:
        return {}
    plan = Plan.of(topic, setup)
    withheld = {control.name for control in plan.controls() if isinstance(control.setting, Files)}
    if plan.source.private:
        withheld.update(plan.placed())  # starting centres, for one, are rows of the data
    stored = document.settings_to_json(plan, complete)
    settings = {name: _written(value) for name, value in stored.items() if name not in withheld}
    return ({"method": plan.method_name} if complete or explicit or setup.method else {}) | settings


def _choices_query(topic: Topic, setup: Setup, complete: bool, explicit: bool) -> dict[str, str]:
    choices, usual = choices_of(setup), vars(opening_choices(setup.source))
    names = {name for name, value in vars(choices).items() if complete or value != usual[name]}
    if explicit:
        names.add("scaling")
    if _is_private(topic, setup):
        names.difference_update(REVEALING)
    query = {name: _written(value) for name, value in choices_to_json(choices, names).items()}
    return query | ({"second": UPLOADED} if choices.second and choices.second.private else {})


def _data_query(source: Source, complete: bool, lesson: Setup | None) -> dict[str, str]:
    origin = source.origin
    values: dict[str, Any] = {name: getattr(source, name) for name in document.COLUMN_CHOICES}
    usual: dict[str, Any] = {}
    if isinstance(origin, Recipe):
        name, values = origin.shape, values | vars(origin)
        usual = vars(generated(name)) | ({"shape": name} if complete else vars(Recipe(name)))
    elif name := document.built_in_name(origin):
        usual = {} if complete else vars(document.BUILT_IN[name]())
    elif complete:
        return {"data": "points", "data.points": pack(document.source_to_json(source))}
    else:
        return {
            "data": FROM_LESSON
            if lesson and lesson.source == source
            else DRAWN
            if origin.canvas
            else UPLOADED
        }
    changed = {key: value for key, value in values.items() if key not in usual or usual[key] != value}
    return {"data": name} | {f"data.{key}": _written(value) for key, value in changed.items()}


def _setup(
    topic: Topic, query: dict[str, str], at_hand: Source | None, lesson: Setup | None
) -> tuple[Setup, str]:
    name, details = (
        query.get("data", ""),
        {key: _parsed(text) for key, text in _under("data.", query).items()},
    )
    source, absent = None, ""
    if name in SHAPES:
        recipe = {key: value for key, value in details.items() if key in declared(Recipe)}
        source = document.source_from_json({**details, "recipe": {**recipe, "shape": name}})
    elif name in document.BUILT_IN:
        source = document.source_from_json(
            {**{k: v for k, v in details.items() if k != "recipe"}, "real": name}
        )
    elif name == "points":
        source = document.source_from_json(unpack(query.get("data.points", "")))
    elif name == FROM_LESSON and lesson:
        source = lesson.source
    elif name in (DRAWN, UPLOADED):
        source, absent = at_hand, "" if at_hand else name
    elif name:
        raise InputError(f"there is no data called {name[:40]!r}.")
    settings = {
        key: _parsed(text) for key, text in query.items() if key.split(".")[0] not in ("data", "method")
    }
    if settings.get("second") == UPLOADED:
        settings["second"], absent = None, absent or UPLOADED
    return document.setup_from_json(topic, source, query.get("method", ""), settings), absent


def _under(prefix: str, query: Mapping[str, str]) -> dict[str, str]:
    return {key.removeprefix(prefix): value for key, value in query.items() if key.startswith(prefix)}


def _written(value: Any) -> str:
    """JSON, except that a word needs no quotes."""
    plain = isinstance(value, str) and _parsed(value) == value
    return value if plain else json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
