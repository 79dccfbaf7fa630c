"""Saved experiments: versioned JSON that holds the data too."""

import json
from dataclasses import replace
from typing import Any

from playground.data.points import MAX_FEATURES, feature_names
from playground.data.reading.limits import MAX_BYTES, MEGABYTE
from playground.data.source import Source, Table
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.cleaning_settings import CleaningTopic, choices_of
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup, Topic
from playground.ui.sharing import document
from playground.ui.sharing.choices import choices_to_json
from playground.ui.sharing.tables import (
    MAX_VALUES,
    TOO_LARGE,
    expect,
    parse_json,
    table_from_json,
    table_to_json,
)

FORMAT = "ml-playground-experiment"
WHOLE_TABLE_CELLS = 500_000  # of a larger table, only the columns in use are saved


def save(slug: str, experiment: Experiment) -> bytes:
    topic = catalog.load(slug)
    experiment = document.with_view_named(topic, experiment)
    stored = {
        "format": FORMAT,
        "version": document.VERSION,
        "topic": slug,
        **{name: getattr(experiment, name) for name in document.TEXT_LIMITS},
        "setup": _setup_to_json(topic, experiment.setup),
        "pinned": experiment.pinned and _setup_to_json(topic, experiment.pinned),
    }
    content = json.dumps(stored, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()
    if _is_too_large(content):
        raise InputError(TOO_LARGE)
    return content


def load(content: bytes) -> tuple[str, Experiment]:
    """The topic that the file belongs to, and its experiment."""
    try:
        if _is_too_large(content):
            raise InputError(f"it is over the limit of {MAX_VALUES:,} values or {MAX_BYTES // MEGABYTE} MB.")
        stored = parse_json(content)
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise InputError("it is not a saved experiment.")
        document.require_known_version(stored.get("version"))
        if (slug := stored.get("topic")) not in list(catalog.entries()):
            raise InputError("it belongs to a page that this app does not have.")
        topic = catalog.load(slug)
        pinned = None if stored.get("pinned") is None else _setup_from_json(topic, stored["pinned"])
        setup = _setup_from_json(topic, stored.get("setup"))
        return slug, document.with_released_view(
            topic, document.experiment_from_json(topic, stored, setup, pinned)
        )
    except InputError as error:
        raise InputError(f"This file cannot be opened: {error}") from None


def _is_too_large(content: bytes) -> bool:
    """Values are counted without parsing them, by the marks that come before each."""
    return len(content) > MAX_BYTES or sum(content.count(mark) for mark in b",:[{") > MAX_VALUES + 20_000


def is_trimmed(topic: Topic, source: Source) -> bool:
    """Whether only the columns in use are saved. Cleaning uses them all."""
    return source.frame.size > WHOLE_TABLE_CELLS and not isinstance(topic, CleaningTopic)


def _setup_to_json(topic: Topic, setup: Setup) -> dict[str, Any]:
    source, method, settings, wide = setup.source or topic.source, "", {}, False
    if topic.methods:
        plan = Plan.of(topic, setup)
        source, method, wide = plan.source, plan.method_name, plan.method.requirements.wide
        settings = document.settings_to_json(plan)
    elif isinstance(topic, CleaningTopic):
        choices = choices_of(setup)
        settings = choices_to_json(choices, vars(choices))
    if source.table and is_trimmed(topic, source):
        features = feature_names(source, wide or source.components)[:MAX_FEATURES]
        used = list(dict.fromkeys([*features, *filter(None, [source.label])]))
        trimmed = Table(source.name, source.frame[used], private=source.private, added=source.table.added)
        source = replace(source, origin=trimmed, more=tuple(features[2:]))
    data = document.source_to_json(source)
    # A recipe's rows depend on NumPy's random numbers, and a real set's on its package: both may change.
    if "table" not in data:
        data["table"] = table_to_json(Table(source.name, source.frame))
    return {"method": method, "settings": settings, "data": data}


def _setup_from_json(topic: Topic, stored: Any) -> Setup:
    data = expect(stored, dict, "setup").get("data")
    source = document.source_from_json(data)
    if "recipe" in data or "real" in data:
        source = _with_saved_rows(source, table_from_json(data.get("table")))
    return document.setup_from_json(topic, source, stored.get("method"), stored.get("settings"))


def _with_saved_rows(source: Source, saved: Table) -> Source:
    unchanged = table_to_json(saved) == table_to_json(Table(saved.name, source.frame))
    return source if unchanged else replace(source, origin=saved)
