"""The preprocessing page's opening choices and its lessons."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from playground.data.cleaning.choices import Choices
from playground.data.cleaning.messy import messy_source, visits_table
from playground.data.cleaning.pipeline import STAGES, clean
from playground.data.source import Source
from playground.topics.topic import Finding
from playground.views.cleaning import NEIGHBOURS, Plot
from playground.wording import num, percent

_GAPS, _SCALING = STAGES.index("gaps"), STAGES.index("scaling")


@dataclass(frozen=True, eq=False)
class CleaningLesson:
    title: str
    source: Source
    choices: Choices
    view: str
    predict: str
    watch: str
    explain: Callable[[Plot], Finding]
    next_try: str


@cache
def _worked_example() -> Choices:
    choices = Choices(second=visits_table(), key="id", drop_duplicates=True, conflicts="vote")
    source = messy_source()
    return replace(choices, fixes=frozenset(clean(source.frame, source.label, choices).suggestions))


def opening_choices(source: Source) -> Choices:
    """The generated table opens fully cleaned. In any other, nothing is corrected or dropped unasked."""
    generated = source.origin in (messy_source().origin, messy_source(outlier=True).origin)
    return _worked_example() if generated else Choices()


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


@cache
def lessons() -> dict[str, CleaningLesson]:
    example = _worked_example()
    return {
        "outlier": CleaningLesson(
            "One outlier crushes min-max",
            messy_source(outlier=True),
            replace(example, gaps="rows", scaling="min-max", test_share=0.0),
            "spread",
            "One income has two zeros too many. How much of the range 0 to 1 will the others get?",
            "the two histograms at the last stage, when both axes run from 0 to 1.",
            _crushed,
            "Switch to z-score. The outlier inflates σ too, so it is the value that needs correcting.",
        ),
        "neighbours": CleaningLesson(
            "Scaling changes the neighbours",
            messy_source(),
            replace(example, gaps="rows", test_share=0.0),
            "neighbours",
            "Scaling moves no point on this plot. Can it change which are nearest to the ringed one?",
            "the lines at the last stage, and the neighbours’ ages in the table.",
            _new_neighbours,
            "Compare min-max with z-score. Do they agree on the neighbours?",
        ),
        "shrinkage": CleaningLesson(
            "The mean shrinks the variance",
            messy_source(),
            replace(example, scaling="none", test_share=0.0),
            "spread",
            "Filling gaps with the mean leaves the mean as it is. What happens to the spread?",
            "the points in the grey margin at stage 4, and σ above the histogram of income.",
            _shrunk,
            "Predict the gaps from other columns instead. More of the spread survives, but not all.",
        ),
    }
