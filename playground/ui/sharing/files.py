"""Saved experiments: versioned JSON that holds the data too."""

import json
from dataclasses import replace
from typing import Any

from playground.data.points import feature_names
from playground.data.reading import MAX_BYTES
from playground.data.source import Source, Table
from playground.errors import InputError
from playground.topics import catalog
from playground.topics.experiment import Experiment
from playground.topics.plan import Plan
from playground.topics.topic import Setup, Topic
from playground.ui.sharing import document
from playground.ui.sharing.tables import expect, parse_json, table_from_json, table_to_json

FORMAT = "ml-playground-experiment"
WHOLE_TABLE_CELLS = 500_000  # of a larger table, only the columns in use are saved


def save(slug: str, experiment: Experiment) -> bytes:
    topic = catalog.load(slug)
    stored = {
        "format": FORMAT,
        "version": document.VERSION,
        "topic": slug,
        **{name: getattr(experiment, name) for name in document.TEXT_LIMITS},
        "setup": _setup_to_json(topic, experiment.setup),
        "pinned": experiment.pinned and _setup_to_json(topic, experiment.pinned),
    }
    content = json.dumps(stored, separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode()
    if len(content) > MAX_BYTES:
        raise InputError(f"This experiment is past the limit of {MAX_BYTES // 10**6} MB. Use fewer columns.")
    return content


def load(content: bytes) -> tuple[str, Experiment]:
    """The topic that the file belongs to, and its experiment."""
    try:
        if len(content) > MAX_BYTES:
            raise InputError(f"it is past the limit of {MAX_BYTES // 10**6} MB.")
        stored = parse_json(content)
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise InputError("it is not a saved experiment.")
        document.require_known_version(stored.get("version"))
        if (slug := stored.get("topic")) not in catalog.topic_slugs():
            raise InputError("it belongs to a page that this app does not have.")
        topic = catalog.load(slug)
        pinned = None if stored.get("pinned") is None else _setup_from_json(topic, stored["pinned"])
        setup = _setup_from_json(topic, stored.get("setup"))
        return slug, document.experiment_from_json(topic, stored, setup, pinned)
    except InputError as error:
        raise InputError(f"This file cannot be opened: {error}") from None


def _setup_to_json(topic: Topic, setup: Setup) -> dict[str, Any]:
    plan = Plan.of(topic, setup)
    source = plan.source
    if source.table and source.frame.size > WHOLE_TABLE_CELLS:
        features = feature_names(source, plan.method.needs.wide or source.components)
        used = list(dict.fromkeys([*features, *filter(None, [source.label])]))
        source = replace(
            source, origin=replace(source.table, frame=source.frame[used]), more=tuple(features[2:])
        )
    data = document.source_to_json(source)
    # A recipe's rows depend on NumPy's random numbers, and a real set's on its package: both may change.
    data.setdefault("table", table_to_json(Table(source.name, source.frame)))
    return {"method": plan.method_name, "settings": document.settings_to_json(plan), "data": data}


def _setup_from_json(topic: Topic, stored: Any) -> Setup:
    data = expect(stored, dict, "setup").get("data")
    source = document.source_from_json(data)
    if "recipe" in data or "real" in data:
        source = _with_saved_rows(source, table_from_json(data.get("table")))
    return document.setup_from_json(topic, source, stored.get("method"), stored.get("settings"))


def _with_saved_rows(source: Source, saved: Table) -> Source:
    unchanged = table_to_json(saved) == table_to_json(Table(saved.name, source.frame))
    return source if unchanged else replace(source, origin=saved)
