"""A page's sliders, as the browser draws them (slider.js), and what moving one changes."""

import json
from dataclasses import replace
from typing import Any

from playground.data.cleaning.choices import CleaningChoices
from playground.data.generators import GeneratorSettings
from playground.data.source import Source
from playground.errors import InputError
from playground.experiments.cleaning_settings import CleaningTopic, choices_of, cleaning_setup
from playground.experiments.controls import Control
from playground.experiments.experiment import Experiment
from playground.settings import Number, declared
from playground.ui.state.page_state import PageState

DATA, CLEANING, SETTINGS = "data", "cleaning", "settings"  # the groups of controls
MAX_BESIDE_PLOT = 4  # in full screen and on a phone


def setting_controls(page: PageState) -> list[Control]:
    plan, experiment = page.plan(), page.experiment
    return [c for c in plan.controls(experiment.view_in(plan)) if c.name != experiment.sweep]


def generator_controls(page: PageState) -> list[Control]:
    generator = page.source.origin
    if not isinstance(generator, GeneratorSettings) or (
        page.topic.methods and page.plan().method.make_problem
    ):
        return []
    return [
        Control(name, setting, getattr(generator, name), None)
        for name, setting in declared(GeneratorSettings).items()
        if name != "shape" and (not setting.when or setting.when(generator))
    ]


def page_sliders(page: PageState) -> list[dict[str, Any]]:
    """All of them, with those that go beside the plot marked as `main`."""
    sliders = [(group, c) for group, controls in _groups(page).items() for c in controls if _is_slider(c)]
    settings = [c.name for group, c in sliders if group == SETTINGS and not c.setting.advanced]
    main = [*((SETTINGS, name) for name in settings), (DATA, "noise"), (DATA, "n")][:MAX_BESIDE_PLOT]
    return [describe(group, c) | {"main": (group, c.name) in main} for group, c in sliders]


def describe(group: str, control: Control) -> dict[str, Any]:
    """Values travel as JSON text, since one may be infinite."""
    setting, stops = control.setting, _stops(control)
    return {
        "key": f"{group}:{control.name}",
        "label": setting.label,
        "help": setting.help,
        "values": [json.dumps(stop) for stop in stops],
        "texts": [setting.describe(stop) for stop in stops],
        "index": stops.index(control.value),
    }


def moved(page: PageState, key: str, text: str) -> Experiment | Source:
    """The page's experiment, or its data, with one slider at another value."""
    group, _, name = key.partition(":")
    control = next((c for c in _groups(page).get(group, []) if c.name == name and _is_slider(c)), None)
    if control is None:
        raise InputError("A slider’s change was ignored, because another change had removed that slider.")
    change = {name: control.setting.checked_for_page(name, json.loads(text))}
    if group == DATA:
        return replace(page.source, origin=replace(page.source.origin, **change))
    if group == CLEANING:
        setup = page.experiment.setup
        return replace(
            page.experiment, setup=cleaning_setup(setup.source, replace(choices_of(setup), **change))
        )
    return page.experiment.with_settings(**change)


def _groups(page: PageState) -> dict[str, list[Control]]:
    groups = {SETTINGS: setting_controls(page)} if page.topic.methods else {}
    if isinstance(page.topic, CleaningTopic):
        choices = choices_of(page.experiment.setup)
        groups[CLEANING] = [
            Control(name, setting, getattr(choices, name), None)
            for name, setting in declared(CleaningChoices).items()
        ]
    return groups | {DATA: generator_controls(page)}


def _is_slider(control: Control) -> bool:
    return isinstance(control.setting, Number)


def _stops(control: Control) -> list[Any]:
    """A lesson or a link may set a number between two stops."""
    assert isinstance(control.setting, Number)
    stops, value = list(control.setting.slider_values), control.value
    if value not in stops:
        above = (i for i, stop in enumerate(stops) if isinstance(stop, int | float) and stop > value)
        stops.insert(next(above, len(stops)), value)
    return stops
