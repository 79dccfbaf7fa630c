"""A user's values, applied to an algorithm and to any classifiers that it wraps."""

import copy
import dataclasses
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, TypeVar

from playground.algorithms.run import watched
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.topic import Method
from playground.oracle.check import Oracle
from playground.settings import Choice, Model, Placed, Setting, Settings, declared

T = TypeVar("T", bound=Settings)
NO_MODEL = "none"


class Control(NamedTuple):
    name: str  # "model.C" for the setting C of the wrapped classifier `model`
    setting: Setting
    value: Any
    default: Any


class ArenaPreset(NamedTuple):
    label: str
    slug: str
    method_name: str
    method: Method
    settings: Mapping[str, Any]


@cache
def arena_presets(target: str | None) -> dict[str, ArenaPreset]:
    """The app's classifiers (`target` is "classes") or clusterers (None). This imports every topic."""
    with watched(lambda: None):  # some topics fit a lesson's data on import, which must not be interrupted
        topics = {slug: catalog.load(slug) for slug in catalog.topic_slugs()}
    return {
        re.sub(r"\W+", "-", label.lower()).strip("-"): ArenaPreset(label, slug, name, method, settings)
        for slug, topic in topics.items()
        for name, method in topic.methods.items()
        for label, settings in method.arena_presets.items()
        if method.requirements.target == target
    }


def oracle_of(model: Any) -> Oracle:
    return next(
        e.method.oracle for e in arena_presets("classes").values() if type(e.method.algorithm) is type(model)
    )


def valid_or_default(setting: Setting, name: str, values: Mapping[str, Any], default: Any) -> Any:
    """A setup keeps values for all of a page's methods, so one may not suit this method."""
    if name in values:
        with suppress(InputError):
            return setting.checked_for_page(name, values[name])
    return default


def with_values(original: T, values: Mapping[str, Any]) -> T:
    """A copy in which each value is valid by itself; whether they go together is not checked."""
    draft = copy.copy(original)
    for name, setting in declared(type(original)).items():
        object.__setattr__(draft, name, valid_or_default(setting, name, values, getattr(original, name)))
    return draft


def placed_settings(owner: Settings) -> list[str]:
    return [
        name
        for name, setting in declared(type(owner)).items()
        if (value := getattr(owner, name)) is not None
        and (isinstance(setting, Placed) or (isinstance(setting, Choice) and not isinstance(value, str)))
    ]


def configured(default: T, values: Mapping[str, Any]) -> T:
    settings = declared(type(default))
    wrapped = {}
    for name, setting in settings.items():
        if isinstance(setting, Model):
            _, base = _chosen_model(name, setting, values)
            wrapped[name] = base and configured(base, _nested(name, values))
    draft = with_values(default, {**values, **wrapped})
    inactive = [name for name, setting in settings.items() if setting.when and not setting.when(draft)]
    draft = with_values(draft, {name: getattr(default, name) for name in inactive})
    try:
        return dataclasses.replace(draft)
    except InputError:
        # Such as three dragged centres after k became four.
        return with_values(draft, {name: getattr(default, name) for name in placed_settings(draft)})


def algorithm_controls(algorithm: Settings, default: Settings, values: Mapping[str, Any]) -> list[Control]:
    active = {n: s for n, s in declared(type(algorithm)).items() if not s.when or s.when(algorithm)}
    several = sum(isinstance(setting, Model) for setting in active.values()) > 1
    controls = []
    for name, setting in active.items():
        if not isinstance(setting, Model):
            controls.append(Control(name, setting, getattr(algorithm, name), getattr(default, name)))
            continue
        control, base = _chosen_model(name, setting, values)
        controls.append(control)
        for inner in algorithm_controls(getattr(algorithm, name), base, {}) if base else ():
            label = f"{setting.label}: {inner.setting.label}" if several else inner.setting.label
            shown = dataclasses.replace(
                inner.setting, label=label, advanced=several or inner.setting.advanced
            )
            controls.append(inner._replace(name=f"{name}.{inner.name}", setting=shown))
    return controls


def _chosen_model(name: str, setting: Model, values: Mapping[str, Any]) -> tuple[Control, Any]:
    presets = {
        key: preset
        for key, preset in arena_presets("classes").items()
        if not any(isinstance(inner, Model) for inner in declared(type(preset.method.algorithm)).values())
    }
    labels = {key: preset.label for key, preset in presets.items()} | (
        {NO_MODEL: "None"} if setting.optional else {}
    )
    choice = Choice(setting.label, setting.help, labels, advanced=setting.advanced)
    start = choice.checked(name, setting.start)
    key = valid_or_default(choice, name, values, start)
    control = Control(name, choice, key, start)
    if key == NO_MODEL:
        return control, None
    preset = presets[key]
    own = setting.start_settings if key == start else {}
    return control, configured(preset.method.algorithm, {**preset.settings, **own})


def _nested(name: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key.removeprefix(f"{name}."): value for key, value in values.items() if key.startswith(f"{name}.")
    }
