"""The lessons of the preprocessing page."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from playground.data.cleaning.messy import messy_source
from playground.data.cleaning.pipeline import STAGES
from playground.data.source import Source
from playground.experiments.cleaning_settings import cleaning_setup, opening_choices
from playground.experiments.topic import Finding, Lesson
from playground.topics.preparation.preprocessing.building import cleaned
from playground.topics.preparation.preprocessing.views import NEIGHBOURS, ColumnPair
from playground.wording import num, percent

_MISSING, _SCALING = STAGES.index("gaps"), STAGES.index("scaling")


def _crushed(plot: ColumnPair) -> Finding:
    age, income = (np.sort(column[~np.isnan(column)]) for column in plot.values[_SCALING].T)
    room = income[-2] - income[0]
    return Finding(
        room < 0.05 and age[-2] - age[0] > 0.9,
        f"The wrong income became 1, and the other {len(income) - 1} incomes use only {percent(room)} of "
        "the range. The ages use their whole range, so distances now almost ignore income. Min-max scaling "
        "depends only on the smallest and largest values.",
    )


def _new_neighbours(plot: ColumnPair) -> Finding:
    before, after = (plot.neighbours(step).rows for step in (_SCALING - 1, _SCALING))
    ages = plot.unscaled[_SCALING, :, 0]
    wide, narrow = (np.abs(ages[rows] - ages[plot.query]).max() for rows in (before, after))
    changed = len(np.setdiff1d(after, before))
    return Finding(
        2 * changed > NEIGHBOURS and narrow < wide / 2,
        f"{changed} of the {NEIGHBOURS} neighbours changed. Before scaling, one year counted the same as "
        f"one unit of income, so the neighbours’ ages differed from this point’s by up to {num(wide, 2)} "
        f"years. After scaling, they differ by at most {num(narrow, 2)}.",
    )


def _shrunk(plot: ColumnPair) -> Finding:
    before, after = (plot.values[step, :, 1] for step in (_MISSING - 1, _MISSING))
    known, rows = (np.count_nonzero(~np.isnan(column)) for column in (before, after))
    spreads = " to ".join(num(float(np.nanstd(column))) for column in (before, after))
    ratio = float(np.nanvar(after) / np.nanvar(before))
    return Finding(
        bool(known < rows and np.isclose(ratio, known / rows)),
        f"All {rows - known} missing values were replaced by the mean, so they add rows but no variation. "
        f"The variance fell to {known}/{rows} = {percent(ratio)} of its earlier value, and σ went from "
        f"{spreads}.",
    )


def _lesson(
    title: str,
    source: Source,
    changes: dict[str, Any],
    explain: Callable[[ColumnPair], Finding],
    **texts: Any,
) -> Lesson:
    setup = cleaning_setup(source, replace(opening_choices(source), test_share=0.0, **changes))

    @cache
    def finding() -> Finding:
        _, plot = cleaned(setup)
        assert plot
        return explain(plot)

    return Lesson(title, setup, explain=lambda _: finding(), **texts)


LESSONS = {
    "outlier": _lesson(
        "Min-max scaling is sensitive to outliers",
        messy_source(outlier=True),
        {"gaps": "rows", "scaling": "min-max"},
        _crushed,
        view="spread",
        predict="One income is 100 times too large. How much of the range from 0 to 1 will the other "
        "incomes use?",
        watch="The two histograms at the last stage, when both axes run from 0 to 1.",
        next_try="Choose Z-score. The outlier increases σ too, so correct the value under Errors and "
        "spellings.",
    ),
    "neighbours": _lesson(
        "Scaling changes the neighbours",
        messy_source(),
        {"gaps": "rows"},
        _new_neighbours,
        view="neighbours",
        predict="Scaling changes only the numbers on the axes. Can it change which points are nearest to "
        "the circled one?",
        watch="The lines at the last stage, and the neighbours’ ages in the table.",
        next_try="Compare min-max with z-score. Do they agree on the neighbours?",
    ),
    "shrinkage": _lesson(
        "Filling with the mean reduces the variance",
        messy_source(),
        {"scaling": "none"},
        _shrunk,
        view="spread",
        predict="Filling missing values with the mean does not change the mean. What happens to the "
        "variance?",
        watch="The points in the grey strip at stage 4, and σ above the histogram of income.",
        next_try="Choose Predict from other columns. It keeps more of the variance, but not all.",
    ),
}
