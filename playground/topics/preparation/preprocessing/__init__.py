"""The preprocessing page: from an experiment to its scene, and the lessons."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from playground.data.cleaning.choices import Choices
from playground.data.cleaning.messy import messy_source
from playground.data.cleaning.pipeline import STAGES, Cleaning, clean
from playground.data.problem import Problem
from playground.data.source import Source
from playground.errors import InputError
from playground.experiments.building import Progress, SceneResult, unfitted
from playground.experiments.cleaning_settings import (
    BYTES_PER_CELL,
    CleaningTopic,
    choices_of,
    cleaning_setup,
    opening_choices,
)
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Finding, Lesson, Setup
from playground.scene.comparison import side_by_side
from playground.server.memory_queue import claim_memory
from playground.settings import declared
from playground.topics.preparation.data import build_data_scene
from playground.topics.preparation.preprocessing.views import NEIGHBOURS, Plot, cleaning_scene, plot_of
from playground.wording import count, num, percent

_GAPS, _SCALING = STAGES.index("gaps"), STAGES.index("scaling")


@dataclass(frozen=True, eq=False)
class Cleaned(SceneResult):
    cleaning: Cleaning = field(kw_only=True)


def stage_cleaning(
    experiment: Experiment, progress: Progress = lambda share: None, earlier: Cleaning | None = None
) -> SceneResult:
    setup, pinned, view = experiment.setup, experiment.pinned, experiment.view
    source = setup.source or TOPIC.source
    if source.canvas and source.frame.empty:
        return build_data_scene(source)
    try:
        cleaning, plot = _cleaned(setup, earlier)
        scene = cleaning_scene(cleaning, plot, view)
        if pinned:
            progress(0.5)
            scene = side_by_side(cleaning_scene(*_cleaned(pinned), view), scene, _differences(pinned, setup))
    except InputError as error:
        return unfitted(None, str(error))
    problem = Problem(np.empty((0, 2)), bounds=plot.bounds) if plot else Problem(np.empty((0, 2)))
    return Cleaned(scene, problem, cleaning=cleaning)


def is_drawable(setup: Setup) -> bool:
    """A drawing is two columns and a label without gaps, so a stroke would discard whatever else there is."""
    source = setup.source or TOPIC.source
    plain = set(source.frame) <= {source.x, source.y, source.label} and not choices_of(setup).second
    return plain and not source.frame.isna().any(axis=None)


def _cleaned(setup: Setup, earlier: Cleaning | None = None) -> tuple[Cleaning, Plot | None]:
    source = setup.source or TOPIC.source
    claim_memory(BYTES_PER_CELL * source.frame.size)
    cleaning = clean(source.frame, source.label, choices_of(setup), earlier, int(source.by_hand.sum()))
    plot = plot_of(cleaning, source.x, source.y)
    return cleaning, plot and replace(plot, canvas=source.canvas, drawable=is_drawable(setup))


def _differences(a: Setup, b: Setup) -> tuple[str, str]:
    pairs = zip(_description(a), _description(b), strict=True)
    differing = [(ours[1], theirs[1]) for ours, theirs in pairs if ours[0] != theirs[0]]
    first, second = zip(*differing or [("pinned", "the same so far; change any setting")], strict=True)
    return ", ".join(first), ", ".join(second)


def _description(setup: Setup) -> list[tuple[Any, str]]:
    """Each part of the setup, and how to say it."""
    source, choices = setup.source or TOPIC.source, choices_of(setup)
    by_column = (choices.gaps_by_column, choices.encodings, choices.orders)
    return [
        (source.origin, f"{source.name} ({count(len(source.frame), 'row')})"),
        ((source.x, source.y), f"{source.x} and {source.y}"),
        (source.label, f"label {source.label or 'none'}"),
        ((choices.second, choices.key), f"merged by {choices.key}" if choices.second else "not merged"),
        (choices.fixes, count(len(choices.fixes), "correction")),
        *(
            (getattr(choices, name), f"{setting.label} = {setting.describe(getattr(choices, name))}")
            for name, setting in declared(Choices).items()
        ),
        (by_column, f"{count(sum(map(len, by_column)), 'choice')} for single columns"),
    ]


def _crushed(plot: Plot) -> Finding:
    age, income = (np.sort(column[~np.isnan(column)]) for column in plot.values[_SCALING].T)
    room = income[-2] - income[0]
    return Finding(
        room < 0.05 and age[-2] - age[0] > 0.9,
        f"The mistyped income became 1, and the other {len(income) - 1} share {percent(room)} of the range, "
        "while ages fill theirs. Min-max is set by two values alone, so distances now ignore income.",
    )


def _new_neighbours(plot: Plot) -> Finding:
    before, after = (plot.neighbours(step)[0] for step in (_SCALING - 1, _SCALING))
    ages = plot.unscaled[_SCALING, :, 0]
    wide, narrow = (np.abs(ages[rows] - ages[plot.query]).max() for rows in (before, after))
    changed = len(np.setdiff1d(after, before))
    return Finding(
        2 * changed > NEIGHBOURS and narrow < wide / 2,
        f"{changed} of the {NEIGHBOURS} neighbours changed. Unscaled, a year counts no more than one unit of "
        f"income, so neighbours were up to {num(wide, 2)} years off in age; now {num(narrow, 2)}.",
    )


def _shrunk(plot: Plot) -> Finding:
    before, after = (plot.values[step, :, 1] for step in (_GAPS - 1, _GAPS))
    known, rows = (np.count_nonzero(~np.isnan(column)) for column in (before, after))
    spreads = " → ".join(num(float(np.nanstd(column))) for column in (before, after))
    ratio = float(np.nanvar(after) / np.nanvar(before))
    return Finding(
        bool(known < rows and np.isclose(ratio, known / rows)),
        f"All {rows - known} gaps landed on the mean, adding rows but no spread. The variance fell to "
        f"{known}/{rows} = {percent(ratio)} of before: σ {spreads}.",
    )


def _lesson(
    title: str, source: Source, changes: dict[str, Any], explain: Callable[[Plot], Finding], **texts: Any
) -> Lesson:
    setup = cleaning_setup(source, replace(opening_choices(source), test_share=0.0, **changes))

    @cache
    def finding() -> Finding:
        plot = _cleaned(setup)[1]
        assert plot
        return explain(plot)

    return Lesson(title, setup, explain=lambda _: finding(), **texts)


TOPIC = CleaningTopic(
    messy_source(),
    {},
    {
        "outlier": _lesson(
            "One outlier crushes min-max",
            messy_source(outlier=True),
            {"gaps": "rows", "scaling": "min-max"},
            _crushed,
            view="spread",
            predict="One income has two zeros too many. How much of the range 0 to 1 will the others get?",
            watch="the two histograms at the last stage, when both axes run from 0 to 1.",
            next_try="Switch to z-score. The outlier inflates σ too, so correct the value under Spellings.",
        ),
        "neighbours": _lesson(
            "Scaling changes the neighbours",
            messy_source(),
            {"gaps": "rows"},
            _new_neighbours,
            view="neighbours",
            predict="Scaling moves no point on this plot. Can it change which are nearest to the ringed one?",
            watch="the lines at the last stage, and the neighbours’ ages in the table.",
            next_try="Compare min-max with z-score. Do they agree on the neighbours?",
        ),
        "shrinkage": _lesson(
            "The mean shrinks the variance",
            messy_source(),
            {"scaling": "none"},
            _shrunk,
            view="spread",
            predict="Filling gaps with the mean leaves the mean as it is. What happens to the spread?",
            watch="the points in the grey margin at stage 4, and σ above the histogram of income.",
            next_try="Predict the gaps from other columns instead. More of the spread survives, but not all.",
        ),
    },
)
