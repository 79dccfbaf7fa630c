"""Two classifiers on the same folds, and what the tests make of their difference."""

from typing import Any

import numpy as np

from playground.arrays import Floats, Mask
from playground.evaluation.significance import Outcome, mcnemar, paired_t, wilcoxon
from playground.scene.colors import INK, MUTED
from playground.scene.evaluation_panels import (
    accuracy_axis,
    boundary,
    ending_if_failed,
    model_colors,
    model_field,
    model_name,
    p_text,
    rings,
)
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Points, Steps
from playground.scene.panels import Caption, Curve, Key, Panel, Scene, TablePanel
from playground.scene.plane import data_panel
from playground.scene.shapes import segments
from playground.scene.worked import worked
from playground.topics.evaluation.cross_validation.folds import (
    fold_at,
    fold_axis,
    fold_grid,
    fold_keys,
    fold_name,
    fold_points,
    held_out_rows,
    scores_on,
)
from playground.wording import count, num, percent

NO_DIFFERENCE = (
    "No difference: the models had the same accuracy in every fold. They may differ on other data."
)
DIFFERENCE_RULE = "d_{j} = accuracy of model 1 − accuracy of model 2"


def model_keys(fit: FitResult) -> list[Key]:
    second = Key("model 2", INK, "dash") if len(fit.problem.classes) == 2 else Key("model 2", MUTED, "line")
    only = [Key(f"only model {m + 1} correct", model_colors(fit.problem)[m], "hollow", 0) for m in range(2)]
    return [Key("model 1", INK, "line"), second, *only]


def right_on_test(fit: FitResult) -> list[Mask]:
    problem = fit.problem
    if not len(problem.X_test):
        return [np.zeros(0, dtype=bool)] * 2
    return [fitted.predict(problem.X_test) == problem.y_test for fitted in fit.run.final.refitted]


def outcomes(fit: FitResult) -> dict[str, tuple[str, Outcome]]:
    """Each test's name -> (its statistic's symbol, its outcome)."""
    step = fit.run.final
    found = {
        "Paired t": ("t", paired_t(step.differences)),
        "Corrected t": ("t", step.verdict),
        "Wilcoxon": ("W₊", wilcoxon(step.differences)),
    }
    return found | ({"McNemar": ("b", mcnemar(*right_on_test(fit)))} if len(fit.problem.X_test) else {})


def p_value_sentence(outcome: Outcome) -> str:
    often = "in less than 0.1%" if outcome.p < 0.001 else f"in {percent(outcome.p)}"
    return f"Equally good models would differ at least this much {often} of experiments."


def _summary(fit: FitResult) -> str:
    step = fit.run.final
    d, outcome = step.differences, step.verdict
    if not d.any():
        return NO_DIFFERENCE
    return (
        f"{_lead(d)}. The paired t-test gives p = {p_text(paired_t(d).p)}. Corrected for shared training "
        f"points, p = {p_text(outcome.p)}, which is {'' if outcome.significant else 'not '}significant."
    )


def _lead(d: Floats) -> str:
    if not round(d.mean(), 12):
        return "The two means are equal"
    return f"Model {1 + (d.mean() < 0)} is ahead by {num(100 * abs(d.mean()), 2)} percentage points"


def tests_table(fit: FitResult, since: int = 0, steps: int = 1, about: str = "Corrected t") -> TablePanel:
    # The other tests use the folds, so McNemar's count is not that of the rings in the picture.
    found = {name + ", test set" * (name == "McNemar"): test for name, test in outcomes(fit).items()}
    rows = [
        [name, f"{symbol} = {num(o.statistic, 3)}", p_text(o.p), "yes" if o.significant else "no"]
        for name, (symbol, o) in found.items()
    ]
    at = (np.arange(steps) >= since).astype(int)
    marks = [(row, column, MUTED) for row, name in enumerate(found) if name == about for column in range(4)]
    return TablePanel(
        "Tests",
        ["Test", "Statistic", "p-value", "p < 0.05"],
        Steps([[[name, "", "", ""] for name in found], rows], at),
        Steps([[], marks], at),
        "the corrected t decides",
    )


def both_boundaries(
    fit: FitResult, grid: Grid, first: np.ndarray, second: np.ndarray, **style: Any
) -> list[Layer]:
    problem = fit.problem
    if len(problem.classes) == 2:
        dashed = boundary(grid, second, **style)
    else:
        dashed = model_field(problem, grid, second, tint=(0, 0), border=0.6, **style)
    return [model_field(problem, grid, first, tint=(0.06, 0.24), **style), dashed]


def models_title(fit: FitResult) -> str:
    return " vs ".join(model_name(record.model) for record in fit.run.final.records)


def _main_panel(fit: FitResult) -> Panel:
    problem, step = fit.problem, fit.run.final
    folds, grid = step.folds, fold_grid(problem, [fitted for r in step.records for fitted in r.fits])
    scores = [scores_on(grid, [*r.fits, whole]) for r, whole in zip(step.records, step.refitted, strict=True)]
    at = (np.arange(len(folds) + 2) - 1).clip(0)
    layers = [*both_boundaries(fit, grid, *scores, at=at, since=1), *fold_points(problem, folds)]
    for m, (own, other) in enumerate([step.records, step.records[::-1]]):
        only = held_out_rows(problem, folds, [a & ~b for a, b in zip(own.right, other.right, strict=True)])
        only[-1] = only.any(axis=0)
        layers.append(rings(problem, problem.X, only, color=model_colors(fit.problem)[m]))
    return data_panel(problem, models_title(fit), layers, legend=[*fold_keys(problem), *model_keys(fit)])


def _pairs_panel(fit: FitResult) -> Panel:
    folds, records = fit.run.final.folds, fit.run.final.records
    numbers, at = np.arange(1, len(folds) + 1), fold_at(folds)
    size = 9 if len(folds) <= 20 else 5
    ends = [np.column_stack([numbers, record.accuracies]) for record in records]
    layers: list[Layer] = [
        segments(ends[0], ends[1], color=MUTED, width=1.5, since=numbers),
        Points(*ends[0].T, color=model_colors(fit.problem)[0], symbol=0, size=size + 2, since=numbers),
        Points(*ends[1].T, color=model_colors(fit.problem)[1], symbol=2, size=size, since=numbers),
    ]
    means = [record.accuracies.cumsum() / numbers for record in records]
    notes = ["", *(f"means {percent(a)} and {percent(b)}" for a, b in zip(*means, strict=True))]
    return Panel(
        "Held-out accuracy",
        fold_axis(folds),
        accuracy_axis([record.accuracies for record in records]),
        layers,
        legend=[
            Key(f"{m + 1}: {model_name(r.model)}", model_colors(fit.problem)[m], symbol=2 * m)
            for m, r in enumerate(records)
        ],
        note=Steps([*notes, notes[-1]]),
        seek=np.arange(len(at)),
        curves=[Curve(f"model {m + 1}", at + 1, mean[at]) for m, mean in enumerate(means)],
    )


def pairs_scene(fit: FitResult) -> Scene:
    step = fit.run.final
    d, (first, second) = step.differences, step.records
    captions = [
        Caption(
            "Both models are tested on the same folds, so each fold gives a pair of accuracies that we can "
            "compare."
        )
    ]
    for j, (a, b) in enumerate(zip(first.right, second.right, strict=True)):
        captions.append(
            Caption(
                f"{fold_name(step.folds, j)}: of the {count(len(a), 'held-out point')}, model 1 classifies "
                f"{a.sum()} correctly and model 2 classifies {b.sum()} correctly.",
                DIFFERENCE_RULE,
                f"d_{{{j + 1}}} = " + worked("{} − {}", a.mean(), b.mean(), equals=d[j]),
            )
        )
    captions.append(Caption(_summary(fit), *paired_formulas(d)))
    panels: list[Panel | TablePanel] = [
        _main_panel(fit),
        _pairs_panel(fit),
        tests_table(fit, len(captions) - 1, len(captions)),
    ]
    return Scene(
        panels,
        captions,
        ending=ending_if_failed(fit),
        main_share=0.6,
        run_steps=[None, *fit.run.steps[:-1], None],
    )


def paired_formulas(d: Floats) -> tuple[str, str]:
    return "paired t = m / (s / √J)", t_worked(d, "{} / √({})", len(d), equals=paired_t(d).statistic)


def t_worked(d: Floats, standard_error: str, *counts: int, equals: float) -> str:
    """Nothing if the differences `d` have no spread."""
    if not np.ptp(d):
        return ""
    mean, t = (d.mean(), equals) if round(d.mean(), 12) else (0, 0)
    return "t = " + worked(f"{{}} / ({standard_error})", mean, d.std(ddof=1), *counts, equals=t)
