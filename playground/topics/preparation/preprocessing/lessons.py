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
        f"The mistyped income became 1, and the other {len(income) - 1} share {percent(room)} of the range, "
        "while ages fill theirs. Min-max is set by two values alone, so distances now ignore income.",
    )


def _new_neighbours(plot: ColumnPair) -> Finding:
    before, after = (plot.neighbours(step).rows for step in (_SCALING - 1, _SCALING))
    ages = plot.unscaled[_SCALING, :, 0]
    wide, narrow = (np.abs(ages[rows] - ages[plot.query]).max() for rows in (before, after))
    changed = len(np.setdiff1d(after, before))
    return Finding(
        2 * changed > NEIGHBOURS and narrow < wide / 2,
        f"{changed} of the {NEIGHBOURS} neighbours changed. Unscaled, a year counts no more than one unit of "
        f"income, so neighbours were up to {num(wide, 2)} years off in age; now {num(narrow, 2)}.",
    )


def _shrunk(plot: ColumnPair) -> Finding:
    before, after = (plot.values[step, :, 1] for step in (_MISSING - 1, _MISSING))
    known, rows = (np.count_nonzero(~np.isnan(column)) for column in (before, after))
    spreads = " → ".join(num(float(np.nanstd(column))) for column in (before, after))
    ratio = float(np.nanvar(after) / np.nanvar(before))
    return Finding(
        bool(known < rows and np.isclose(ratio, known / rows)),
        f"All {rows - known} gaps landed on the mean, adding rows but no spread. The variance fell to "
        f"{known}/{rows} = {percent(ratio)} of before: σ {spreads}.",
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
}
