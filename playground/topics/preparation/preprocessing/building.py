"""From an experiment on the preprocessing page to its scene."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.messy import messy_source
from playground.data.cleaning.pipeline import CleaningResult, clean
from playground.data.problem import Problem
from playground.errors import InputError
from playground.experiments.building import Progress, SceneResult, unfitted
from playground.experiments.cleaning_settings import BYTES_PER_CELL, choices_of
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.comparison import side_by_side
from playground.server.memory_queue import claim_memory
from playground.settings import declared
from playground.topics.preparation.overview import build_data_scene
from playground.topics.preparation.preprocessing.views import ColumnPair, cleaning_scene, column_pair
from playground.wording import count

DEFAULT_SOURCE = messy_source()


@dataclass(frozen=True, eq=False)
class CleaningSceneResult(SceneResult):
    cleaning: CleaningResult = field(kw_only=True)


def build_cleaning_scene(
    experiment: Experiment, progress: Progress = lambda share: None, earlier: CleaningResult | None = None
) -> SceneResult:
    setup, pinned, view = experiment.setup, experiment.pinned, experiment.view
    source = setup.source or DEFAULT_SOURCE
    if source.canvas and source.frame.empty:
        return build_data_scene(source)
    try:
        cleaning, plot = cleaned(setup, earlier)
        scene = cleaning_scene(cleaning, plot, view)
        if pinned:
            progress(0.5)
            scene = side_by_side(cleaning_scene(*cleaned(pinned), view), scene, _differences(pinned, setup))
    except InputError as error:
        return unfitted(None, str(error))
    problem = Problem(np.empty((0, 2)), bounds=plot.bounds) if plot else Problem(np.empty((0, 2)))
    return CleaningSceneResult(scene, problem, cleaning=cleaning)


def is_drawable(setup: Setup) -> bool:
    """A drawing is two columns and a label without gaps, so a stroke would discard whatever else there is."""
    source = setup.source or DEFAULT_SOURCE
    plain = set(source.frame) <= {source.x, source.y, source.label} and not choices_of(setup).second
    return plain and not source.frame.isna().any(axis=None)


def cleaned(setup: Setup, earlier: CleaningResult | None = None) -> tuple[CleaningResult, ColumnPair | None]:
    source = setup.source or DEFAULT_SOURCE
    claim_memory(BYTES_PER_CELL * source.frame.size)
    cleaning = clean(source.frame, source.label, choices_of(setup), earlier, int(source.by_hand.sum()))
    plot = column_pair(cleaning, source.x, source.y)
    return cleaning, plot and replace(plot, canvas=source.canvas, drawable=is_drawable(setup))


def _differences(a: Setup, b: Setup) -> tuple[str, str]:
    pairs = zip(_description(a), _description(b), strict=True)
    differing = [(text_a, text_b) for (value_a, text_a), (value_b, text_b) in pairs if value_a != value_b]
    first, second = zip(*differing or [("pinned", "the same so far; change any setting")], strict=True)
    return ", ".join(first), ", ".join(second)


def _description(setup: Setup) -> list[tuple[Any, str]]:
    """Each part of the setup, and how to say it."""
    source, choices = setup.source or DEFAULT_SOURCE, choices_of(setup)
    by_column = (choices.gaps_by_column, choices.encodings, choices.orders)
    return [
        (source.origin, f"{source.name} ({count(len(source.frame), 'row')})"),
        ((source.x, source.y), f"{source.x} and {source.y}"),
        (source.label, f"label {source.label or 'none'}"),
        ((choices.second, choices.key), f"merged by {choices.key}" if choices.second else "not merged"),
        (choices.fixes, count(len(choices.fixes), "correction")),
        *(
            (getattr(choices, name), f"{setting.label} = {setting.describe(getattr(choices, name))}")
            for name, setting in declared(CleaningChoices).items()
        ),
        (by_column, f"{count(sum(map(len, by_column)), 'choice')} for single columns"),
    ]
