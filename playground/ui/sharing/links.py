"""An experiment as a URL's query."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlencode

from playground.data.generators import SHAPES, GeneratorSettings
from playground.data.source import Source, Table, generated
from playground.errors import InputError
from playground.experiments.cleaning_settings import CleaningTopic, choices_of, opening_choices
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup, Topic
from playground.settings import Files, declared
from playground.ui.sharing import document
from playground.ui.sharing.choices import PRIVATE_CHOICES, choices_to_json
from playground.ui.sharing.tables import pack, unpack
from playground.ui.state.items import LostItemError

MAX_LENGTH = 7500  # of the query; common proxies refuse a request line over 8 KB
MAX_VALUE_LENGTH = 800  # in the address bar
PINNED = "a."
# Values of `data` for rows that the query does not carry.
DRAWN, UPLOADED, FROM_LESSON = "drawn", "uploaded", "lesson"
BY_ID = ".id"  # ends the name of a parameter whose value the tab stores
TABLE_ID = "data" + BY_ID
_FRAME_KEYS = {"v", "step", *document.TEXT_LIMITS}
_COLUMN_KEYS = ("x", "y", "label", "more")
_IGNORED = ("utm_", "fbclid", "gclid", "embed")  # added by mail and social sites, and Streamlit's own

Query = dict[str, str]
DEFAULTS = {"v": str(document.VERSION)}  # an empty query would mean "as I left it, with my own data"


class Storage(Protocol):
    """Keeps what is too private or too long for the address bar, under ids."""

    def put_text(self, text: str) -> str: ...
    def get_text(self, item_id: str) -> str: ...
    def put_table(self, table: Table) -> str: ...
    def get_table(self, item_id: str) -> Table: ...


class OpenedLink(NamedTuple):
    experiment: Experiment
    step: int | None
    absent: str = ""  # a notice, if the query names something that neither it nor the storage holds


def address_query(topic: Topic, experiment: Experiment, storage: Storage) -> Query:
    """For the address bar: only what differs from the defaults, and ids for the visitor's own data."""
    return _query(topic, experiment, storage)


def source_query(source: Source, storage: Storage) -> Query:
    """For the address of another page in the same tab."""
    return _data_query(source, storage, None)


def link_query(topic: Topic, experiment: Experiment) -> str:
    """For sharing: the view, every setting, and drawn points."""
    if any(setup and _is_private(topic, setup) for setup in (experiment.setup, experiment.pinned)):
        raise InputError(
            "Uploaded data never goes into a link. Save the experiment and send the file instead."
        )
    experiment = document.with_view_named(topic, experiment)
    query = urlencode({"v": document.VERSION, **_query(topic, experiment, None)})
    if len(query) > MAX_LENGTH:
        raise InputError(
            "There are too many points for a link. Save the experiment and send the file instead."
        )
    return query


def open_query(topic: Topic, query: Mapping[str, str], storage: Storage | None = None) -> OpenedLink:
    query = {key: value for key, value in query.items() if not key.startswith(_IGNORED)}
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
                "panels": experiment.panels or lesson.panels,
            }
            return OpenedLink(replace(lesson, **texts), step)  # type: ignore[arg-type]
        setup, absent = _setup(topic, own, storage, lesson.setup if lesson else None)
        pinned = None
        theirs = _under(PINNED, query)
        if theirs:
            in_lesson = lesson.pinned if lesson else None
            if "data" not in theirs:  # run 1 is on run 2's data unless it says otherwise
                theirs |= {key: value for key, value in own.items() if key.split(".")[0] == "data"}
                in_lesson = lesson.setup if lesson else None
            pinned, lost = _setup(topic, theirs, storage, in_lesson)
            default = topic.default_source(setup.method)  # run 2's; run 1's method may have another
            if "data" not in theirs and default != topic.default_source(pinned.method):
                pinned = replace(pinned, source=default)
            if lost:
                pinned, absent = None, absent or f"Run 1 cannot be shown. {lost}"
        experiment = document.experiment_from_json(topic, query, setup, pinned)
        if "v" in query:  # the address bar never has both a version and a method, but a copied link has
            experiment = document.with_released_view(topic, experiment)
        return OpenedLink(experiment, step, absent)
    except InputError as error:
        raise InputError(f"This link cannot be opened: {error}") from None


def _is_private(topic: Topic, setup: Setup) -> bool:
    plan = Plan.of(topic, setup) if topic.methods else None
    if plan and any(isinstance(setting, Files) and value for _, setting, value, _ in plan.controls()):
        return True
    second = choices_of(setup).second if isinstance(topic, CleaningTopic) else None
    return any(table and table.private for table in (setup.source, second))


def _query(topic: Topic, experiment: Experiment, storage: Storage | None) -> Query:
    """With no storage, the query is complete by itself."""
    complete = storage is None
    query = {name: text for name in document.TEXT_LIMITS if (text := getattr(experiment, name))}
    if not complete and experiment.follows_lesson(topic):
        return query
    lesson = topic.lessons.get(experiment.lesson)
    default = topic.default_source(experiment.setup.method)
    source = experiment.setup.source or default
    if complete or source != default:
        query |= _data_query(source, storage, lesson.setup if lesson else None)
    query |= _settings_query(topic, experiment.setup, storage, explicit=bool(lesson))
    if pinned := experiment.pinned:
        theirs = _settings_query(topic, pinned, storage, explicit=True)
        if (their_source := pinned.source or topic.default_source(pinned.method)) != source:
            theirs |= _data_query(their_source, storage, lesson.against if lesson else None)
        query |= {PINNED + key: value for key, value in theirs.items()}
    return query


def _settings_query(topic: Topic, setup: Setup, storage: Storage | None, explicit: bool) -> Query:
    """With `explicit`, never empty: that would mean no run 1, or the lesson's own settings."""
    if isinstance(topic, CleaningTopic):
        return _choices_query(topic, setup, storage, explicit)
    if not topic.methods:
        return {}
    plan = Plan.of(topic, setup)
    private = {control.name for control in plan.controls() if isinstance(control.setting, Files)}
    if plan.source.private:
        private.update(plan.placed())  # starting centres, for one, are rows of the data
    settings = _values_query(document.settings_to_json(plan, storage is None), private, storage)
    return ({"method": plan.method_name} if not storage or explicit or setup.method else {}) | settings


def _choices_query(topic: Topic, setup: Setup, storage: Storage | None, explicit: bool) -> Query:
    choices, usual = choices_of(setup), vars(opening_choices(setup.source))
    names = {name for name, value in vars(choices).items() if not storage or value != usual[name]}
    query = {}
    if explicit:
        names.add("scaling")
    if storage and choices.second and choices.second.private:
        names.discard("second")
        query["second" + BY_ID] = storage.put_table(choices.second)
    private = PRIVATE_CHOICES if _is_private(topic, setup) else ()
    return query | _values_query(choices_to_json(choices, names), private, storage)


def _values_query(values: dict[str, Any], private: Collection[str], storage: Storage | None) -> Query:
    query = {}
    for name, value in values.items():
        text = _written(value)
        if storage and (name in private or len(text) > MAX_VALUE_LENGTH):
            query[name + BY_ID] = storage.put_text(text)
        elif name not in private:
            query[name] = text
    return query


def _data_query(source: Source, storage: Storage | None, lesson: Setup | None) -> Query:
    origin = source.origin
    values: dict[str, Any] = {name: getattr(source, name) for name in document.COLUMN_CHOICES}
    if isinstance(origin, GeneratorSettings):
        name, values = origin.shape, values | vars(origin)
        usual = vars(generated(name)) | (vars(GeneratorSettings(name)) if storage else {"shape": name})
    elif name := document.built_in_name(origin):
        usual = vars(document.BUILT_IN[name]()) if storage else {}
    elif not storage:
        return {"data": "points", "data.points": pack(document.source_to_json(source))}
    elif lesson and lesson.source == source:
        return {"data": FROM_LESSON}
    else:  # columns go by position, since their names are as private as the rows
        name, usual = DRAWN if origin.canvas else UPLOADED, vars(Source(origin, "", ""))
        values |= _renamed(values, {column: i for i, column in enumerate(source.columns)})
        values["id"] = storage.put_table(origin)
    changed = {key: value for key, value in values.items() if key not in usual or usual[key] != value}
    return {"data": name} | {f"data.{key}": v if key == "id" else _written(v) for key, v in changed.items()}


def _renamed(choices: dict[str, Any], names: dict[Any, Any]) -> dict[str, Any]:
    """The choices of columns, with names for positions or positions for names."""

    def renamed(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(renamed, value))
        return names.get(value, value) if isinstance(value, str | int) else value

    return {key: renamed(choices[key]) for key in _COLUMN_KEYS if key in choices}


def open_source(query: Query, storage: Storage | None) -> Source:
    """The data that a query names. It raises `LostItemError` if that is neither in it nor in the storage."""
    name, details = query["data"], {key: _parsed(text) for key, text in _under("data.", query).items()}
    if name in SHAPES:
        recipe = {key: value for key, value in details.items() if key in declared(GeneratorSettings)}
        return document.source_from_json({**details, "recipe": {**recipe, "shape": name}})
    if name in document.BUILT_IN:
        return document.source_from_json(
            {**{k: v for k, v in details.items() if k != "recipe"}, "real": name}
        )
    if name == "points":
        return document.source_from_json(unpack(query.get("data.points", "")))
    if name not in (DRAWN, UPLOADED):
        raise InputError(f"there is no data called {name[:40]!r}.")
    if not storage or TABLE_ID not in query:
        raise LostItemError
    source = Source(storage.get_table(query[TABLE_ID]), "", "")
    return document.with_columns(source, details | _renamed(details, dict(enumerate(source.columns))))


def _setup(topic: Topic, query: Query, storage: Storage | None, lesson: Setup | None) -> tuple[Setup, str]:
    """The setup, as far as it can be had, and a notice if something is left out."""
    source, settings, absent = None, {}, ""
    try:
        if query.get("data") == FROM_LESSON and lesson:
            source = lesson.source
        elif query.get("data"):
            source = open_source(query, storage)
    except LostItemError as error:
        absent = str(error)
    for key, text in query.items():
        try:
            if key.split(".")[0] not in ("data", "method"):
                settings[key.removesuffix(BY_ID)] = _value(key, text, storage)
        except LostItemError as error:
            absent = str(error)
    return document.setup_from_json(topic, source, query.get("method", ""), settings), absent


def _value(key: str, text: str, storage: Storage | None) -> Any:
    if storage and key.endswith(BY_ID):
        return storage.get_table(text) if key == "second" + BY_ID else _parsed(storage.get_text(text))
    if key.endswith(BY_ID) or (key, text) == ("second", UPLOADED):
        raise LostItemError
    return _parsed(text)


def _under(prefix: str, query: Mapping[str, str]) -> Query:
    return {key.removeprefix(prefix): value for key, value in query.items() if key.startswith(prefix)}


def _written(value: Any) -> str:
    """JSON, except that a word needs no quotes."""
    plain = isinstance(value, str) and _parsed(value) == value
    return value if plain else json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
