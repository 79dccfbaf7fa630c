"""An experiment as plain values, which a file stores and a link flattens. Reading checks everything."""

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.messy import messy_source
from playground.data.generators import GeneratorSettings
from playground.data.real import REAL_DATASETS
from playground.data.source import Source, Table, generated, real
from playground.errors import InputError
from playground.experiments.cleaning_settings import CleaningTopic, cleaning_setup, opening_choices
from playground.experiments.experiment import Experiment
from playground.experiments.plan import TEST_SHARE, Plan
from playground.experiments.topic import Setup, Topic
from playground.settings import declared
from playground.ui.sharing.choices import choices_from_json
from playground.ui.sharing.tables import expect, expect_text, table_from_json, table_to_json

VERSION = 1
TEXT_LIMITS = {"view": 40, "sweep": 40, "lesson": 60, "title": 100, "prompt": 600, "panels": 80}
# By method: the view that was first in release 0.1, whose links and files did not name a first view.
FORMER_FIRST_VIEWS = {"svm": "margin"}
COLUMN_CHOICES: dict[str, Any] = {
    "x": str,
    "y": str,
    "label": str | None,
    "more": list | None,
    "components": bool,
    "standardize": bool,
}
# Tables that come with the app, so that a name can stand for their rows.
BUILT_IN: dict[str, Callable[[], Source]] = {
    **{name: partial(real, name) for name in REAL_DATASETS},
    "customers": messy_source,
    "customers-typo": partial(messy_source, outlier=True),
}


def built_in_name(table: Table) -> str:
    if table.real or table.private or table.canvas:
        return table.real
    return next(
        (name for name in BUILT_IN if name not in REAL_DATASETS and BUILT_IN[name]().origin == table), ""
    )


def require_known_version(version: Any) -> None:
    if type(version) is int and version > VERSION:
        raise InputError(f"it has format version {version}, from a newer ML Playground. Update the app.")
    if version != VERSION:
        raise InputError(f"its format version is not known. This app reads version {VERSION}.")


def with_view_named(topic: Topic, experiment: Experiment) -> Experiment:
    """For a link or a file, so that a later change of the first view cannot alter it."""
    if not topic.methods:
        return experiment
    return replace(experiment, view=experiment.view_in(Plan.of(topic, experiment.setup)))


def with_released_view(topic: Topic, experiment: Experiment) -> Experiment:
    """A copied link or a saved file that names no view is from release 0.1, and opens as it did there."""
    if experiment.view:
        return experiment
    panels = experiment.panels or (topic.lessons[experiment.lesson].panels if experiment.lesson else "")
    return replace(experiment, view=FORMER_FIRST_VIEWS.get(experiment.setup.method, ""), panels=panels)


def source_to_json(source: Source) -> dict[str, Any]:
    stored = {name: getattr(source, name) for name in COLUMN_CHOICES}
    stored["more"] = None if source.more is None else list(source.more)
    if isinstance(source.origin, GeneratorSettings):
        return stored | {"recipe": dict(vars(source.origin))}
    name = built_in_name(source.origin)
    return stored | ({"real": name} if name else {"table": table_to_json(source.origin)})


def source_from_json(stored: Any) -> Source:
    expect(stored, dict, "data")
    if "recipe" in stored:
        known = declared(GeneratorSettings)
        recipe = expect(stored["recipe"], dict, "recipe")
        _refuse_unknown(recipe, known)
        values = {name: known[name].checked_for_page(name, value) for name, value in recipe.items()}
        source = generated(**{"shape": GeneratorSettings().shape, **values})
    elif "real" in stored:
        if expect(stored["real"], str, "data") not in BUILT_IN:
            raise InputError(f"there is no data set “{stored['real'][:40]}”.")
        source = BUILT_IN[stored["real"]]()
    else:
        source = Source(table_from_json(stored.get("table")), "", "")
    return with_columns(source, stored)


def with_columns(source: Source, stored: dict[str, Any]) -> Source:
    choices = {
        name: expect(stored[name], kind, "choice of columns")
        for name, kind in COLUMN_CHOICES.items()
        if name in stored
    }
    if choices.get("more") is not None:
        choices["more"] = tuple(expect(name, str, "choice of columns") for name in choices["more"])
    source = replace(source, **choices)
    for name in (source.x, source.y, source.label, *(source.more or ())):
        if name is not None and name not in source.columns:
            raise InputError(f"its data has no column {name[:40]!r}.")
    return source


def settings_to_json(plan: Plan, everything: bool = True) -> dict[str, Any]:
    """With `everything`, defaults too, so that a later change of default cannot alter what was stored."""
    return {
        name: "inf" if value == math.inf else value
        for name, _, value, default in plan.controls()
        if everything or value != default
    }


def setup_from_json(topic: Topic, source: Source | None, method: Any, stored: Any) -> Setup:
    if expect(method, str, "method") and method not in topic.methods:
        raise InputError(f"this page has no method {method[:40]!r}.")
    expect(stored, dict, "list of settings")
    source = None if source == topic.default_source(method) else source
    if isinstance(topic, CleaningTopic) and stored:
        _refuse_unknown(stored, vars(CleaningChoices()))
        return cleaning_setup(source, choices_from_json(stored, opening_choices(source)))
    if not topic.methods:
        _refuse_unknown(stored, ())
        return Setup(source)
    settings = {name: math.inf if value == "inf" else value for name, value in stored.items()}
    plan = Plan.of(topic, Setup(source, method, dict(settings)))
    known = declared(type(plan.algorithm)) | declared(type(plan.options)) | {"test_share": TEST_SHARE}
    known |= {control.name: control.setting for control in plan.controls()}
    _refuse_unknown(settings, {*known, "pair"})
    for name in settings.keys() & known.keys():
        settings[name] = known[name].checked_for_page(name, settings[name])
    return Setup(source, method, settings)


def experiment_from_json(
    topic: Topic, stored: dict[str, Any], setup: Setup, pinned: Setup | None
) -> Experiment:
    texts = {name: expect_text(stored.get(name, ""), name) for name in TEXT_LIMITS}
    for name, limit in TEXT_LIMITS.items():
        if len(texts[name]) > limit:
            raise InputError(f"its {name} is longer than {limit} characters.")
    checked_panels(texts["panels"])
    if texts["lesson"] and texts["lesson"] not in topic.lessons:
        raise InputError(f"this page has no lesson {texts['lesson']!r}.")
    if pinned and not topic.methods and not isinstance(topic, CleaningTopic):
        raise InputError("this page has no comparison of two runs.")
    return Experiment(setup, pinned=pinned, **texts)


def checked_panels(text: str) -> str:
    if not re.fullmatch(r"([1-9][0-9]?(,[1-9][0-9]?){0,25})?", text):
        raise InputError("its panels are not a list of numbers, such as 1,3.")
    return text


def _refuse_unknown(names: Any, known: Any) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"this page has no setting {name[:40]!r}.")
