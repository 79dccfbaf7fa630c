"""Each test worked through: its ingredients, its statistic, and its null distribution with p shaded."""

from math import lgamma, pi
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.errors import InputError
from playground.evaluation import significance
from playground.evaluation.significance import Null, Outcome
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.evaluation_panels import grid_for, model_colors, p_text, point_size, rings, two_by_two
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Steps
from playground.scene.panels import Axis, Caption, Key, Panel, Scene, TablePanel
from playground.scene.plane import data_keys, data_panel, dots
from playground.scene.shapes import rectangles
from playground.scene.worked import worked
from playground.topics.evaluation.cross_validation.folds import fold_axis
from playground.topics.evaluation.cross_validation.two_models import (
    DIFFERENCE_RULE,
    NO_DIFFERENCE,
    both_boundaries,
    model_keys,
    models_title,
    p_value_sentence,
    paired_formulas,
    right_on_test,
    t_worked,
    tests_table,
)
from playground.wording import count, num, percent

NULL_TITLE = "If the models were equally good"
PACE = 0.4  # these steps take some reading
MAX_LABELLED = 20
PAIRED_T, PAIRED_P, OVERLAP, CORRECTED = 1, 2, 3, 4  # the steps of the t-test, after the differences
EXTREME = Key("p-value", ACCENT, "area")


def _bars(fit: FitResult, title: str, y_title: str, heights: Floats, labels: Floats, since: int = 0) -> Panel:
    x, color = np.arange(1, len(heights) + 1), np.where(heights > 0, *model_colors(fit.problem)[:2])
    layers: list[Layer] = [rectangles(x - 0.35, x + 0.35, 0, heights, color=color)]
    room = 0.09 * (np.ptp([0, *heights]) or 1)
    if len(x) <= MAX_LABELLED:
        ends = heights + np.where(heights < 0, -room, room)
        layers.append(Labels(x, ends, [num(label, 3) for label in labels], size=11, since=since))
    return Panel(
        title,
        fold_axis(fit.run.final.folds),
        axis_around(y_title, [heights.max() + 2 * room, heights.min() - 2 * room], zero=True),
        layers,
        legend=[Key(f"model {m + 1} ahead", model_colors(fit.problem)[m], "area") for m in range(2)],
    )


def _observed(x: float, top: float, text: str, align: Any = "center", **style: Any) -> list[Layer]:
    return [
        Lines(np.full(2, x), np.array([0, top]), width=2, **style),
        Labels(x, top, text, align=align, shift=(0, -10), **style),
    ]


def _t_density(t: Floats, df: int) -> Floats:
    peak = np.exp(lgamma((df + 1) / 2) - lgamma(df / 2)) / np.sqrt(df * pi)
    return peak * (1 + t**2 / df) ** (-(df + 1) / 2)


def _t_panel(d: Floats, k: int, plain: Outcome, corrected: Outcome) -> Panel:
    reach = float(np.clip(abs(plain.statistic) + 1, 4, 12))
    t = np.linspace(-reach, reach, 241)
    freedoms = [significance.degrees_of_freedom(d, folds) for folds in [None] * CORRECTED + [k]]  # by step
    density = Steps(np.array([_t_density(t, df) for df in freedoms]))
    layers: list[Layer] = [Lines(t, density, color=MUTED, fill=0.15, width=0)]
    for name, outcome, marked, shaded, until, top, color in (
        ("paired", plain, PAIRED_T, PAIRED_P, CORRECTED, 0.42, INK),
        ("corrected", corrected, CORRECTED, CORRECTED, None, 0.46, ACCENT),
    ):
        tail = np.linspace(min(abs(outcome.statistic), reach), reach, 60)
        x, y = np.append(tail, [reach, tail[0]]), np.append(_t_density(tail, freedoms[shaded]), [0, 0])
        shown = float(np.clip(outcome.statistic, 0.6 - reach, reach - 0.6))
        text = f"{name} t = {num(outcome.statistic, 3)}" + " (off the scale)" * (shown != outcome.statistic)
        tails = np.array([x, -x]), np.array([y, y])
        layers.append(Lines(*tails, color=ACCENT, fill=0.55, width=0, since=shaded, until=until))
        align = "center" if shown == outcome.statistic else "right" if shown > 0 else "left"
        layers += _observed(shown, top, text, align, since=marked, color=color)
    axes = [Axis(f"t, with {count(df, 'degree')} of freedom", -reach, reach) for df in freedoms]
    paired = f"p = {p_text(plain.p)}"
    return Panel(
        NULL_TITLE,
        axes[0],
        Axis("Density", 0, 0.5),
        [*layers, Lines(t, density)],
        relabel=Steps([{"x": axis} for axis in axes]),
        legend=[Key("t-distribution", INK, "line"), EXTREME],
        note=Steps(["", "", paired, paired, f"corrected p = {p_text(corrected.p)}"]),
    )


def _t_table(d: Floats, k: int, plain: Outcome, corrected: Outcome) -> TablePanel:
    """The two tests side by side, filled in as the steps reach each number."""
    names = ["Mean difference m", "Standard error", "t", "p-value", "Significant (p < 0.05)"]
    columns = [
        [
            num(round(d.mean(), 12), 3),
            num(round(significance.standard_error(d, folds), 12), 3),
            num(outcome.statistic, 3),
            p_text(outcome.p),
            "yes" if outcome.significant else "no",
        ]
        for folds, outcome in ((None, plain), (k, corrected))
    ]
    since = [[0, PAIRED_T, PAIRED_T, PAIRED_P, PAIRED_P], [OVERLAP, OVERLAP, CORRECTED, CORRECTED, CORRECTED]]
    rows = [
        np.column_stack([names, *np.where(np.less_equal(since, step), columns, "")]).tolist()
        for step in range(CORRECTED + 1)
    ]
    marks = Steps([*[[]] * CORRECTED, [(len(names) - 1, 2, ACCENT)]])
    return TablePanel("The two t-tests", ["", "Paired", "Corrected"], Steps(rows), marks)


def _null_panel(null: Null, outcome: Outcome, symbol: str) -> Panel:
    possible = null.mass > 0
    x = null.values[possible]
    mass = null.mass[possible]
    extreme = null.as_extreme(outcome.statistic)[possible]
    half = 0.42 * np.diff(x).min(initial=1)
    layers = [
        rectangles(x - half, x + half, 0, mass, color=MUTED, fill=0.5, until=np.where(extreme, 2, 3)),
        rectangles(x - half, x + half, 0, mass * extreme, color=ACCENT, since=2),
        *_observed(outcome.statistic, 1.06 * mass.max(), f"{symbol} = {num(outcome.statistic)}", since=1),
    ]
    return Panel(
        NULL_TITLE,
        axis_around(symbol, [x[0] - 0.5 - 0.03 * x[-1], 1.03 * x[-1] + 0.5], whole=True),
        Axis("Probability", 0, 1.25 * mass.max()),
        layers,
        legend=[EXTREME],
        note=Steps(["", "", f"p = {p_text(outcome.p)}"]),
    )


def _correction_captions(fit: FitResult) -> list[Caption]:
    step, k = fit.run.final, fit.run.algorithm.n_splits
    d, outcome, counted = step.differences, step.verdict, significance.folds_counted(k)
    first, second = (fold.train for fold in step.folds[:2])
    shared = np.isin(first, second).mean()
    overlap = (
        f"folds 1 and 2 share {percent(shared)} of their training points"
        if shared
        else "all folds reuse the same points"
    )
    error = f"s √(1/{'k' if k == counted else counted} + n_{{test}}/n_{{train}})"
    numbers, corrected = "{} √(1/{} + 1/{})", significance.standard_error(d, k)
    conclusion = (
        "The difference is significant."
        if outcome.significant
        else "The difference is not significant. This does not show that the models are equally good."
    )
    return [
        Caption(
            f"The paired t-test assumes independent folds, but {overlap}. Its p-value is then too small, so "
            f"we correct the standard error.",
            f"corrected standard error = {error}",
            worked(numbers, d.std(ddof=1), counted, k - 1, equals=corrected) if np.ptp(d) else "",
        ),
        Caption(
            f"The corrected t-test gives p = {p_text(outcome.p)}, and this is the one to trust. {conclusion}"
            if d.any()
            else NO_DIFFERENCE,
            f"t = m / ({error})",
            t_worked(d, numbers, counted, k - 1, equals=outcome.statistic),
        ),
    ]


def t_scene(fit: FitResult) -> Scene:
    step, k = fit.run.final, fit.run.algorithm.n_splits
    d, plain = step.differences, significance.paired_t(step.differences)
    m, s = num(round(d.mean(), 12), 3), num(round(d.std(ddof=1), 12), 3)
    statistic = (
        "The paired t-test divides the mean difference by its standard error, s / √J. A value of t far from "
        "0 is evidence that the models differ."
    )
    area = "The shaded area is the p-value."
    if not np.ptp(d):
        statistic = "Every difference is the same, so s = 0 and the formula for t cannot be used."
        area = "Here the p-value comes from the signs of the differences alone."
    captions = [
        Caption(
            f"Is one model really better? The J = {len(d)} folds give {len(d)} differences in accuracy, "
            f"with mean m ({num(round(100 * d.mean(), 10), 2)} percentage points) and standard deviation s.",
            DIFFERENCE_RULE,
            f"m = {m},  s = {s}",
        ),
        Caption(statistic, *paired_formulas(d)),
        Caption(
            f"{area} By this test, {p_value_sentence(plain).lower()}",
            "p = P(t is at least this far from 0)",
            f"p = {p_text(plain.p)}",
        ),
        *_correction_captions(fit),
    ]
    bars = _bars(fit, "Difference in each fold", "Percentage points", 100 * d, np.round(100 * d, 1))
    panels = (_t_panel(d, k, plain, step.verdict), bars, _t_table(d, k, plain, step.verdict))
    return Scene(panels, captions, ending="", main_share=0.6, pace=PACE)


def wilcoxon_scene(fit: FitResult) -> Scene:
    d = fit.run.final.differences
    ranks, outcome, n = significance.signed_ranks(d), significance.wilcoxon(d), int(np.count_nonzero(d))
    positive = np.sort(ranks[ranks > 0])
    terms = " + ".join(map(num, positive[:6])) + " + …" * (len(positive) > 6)
    dropped = f" Leave out the {count(len(d) - n, 'zero')}." * (n < len(d))
    floor = f"With {count(n, 'difference')}, p cannot fall below {num(min(1, 2 * 0.5**n), 3)}."
    caveat = floor if n < 6 else "Like the paired t-test, this test assumes independent folds."
    result = f"{p_value_sentence(outcome)} {caveat}"
    captions = [
        Caption(
            f"Rank the differences from smallest to largest, ignoring their signs. Equal differences get "
            f"their average rank.{dropped}"
        ),
        Caption(
            "Add the ranks of the folds where model 1 is ahead. The grey bars show how likely each sum is "
            "if every sign is random.",
            "W_{+} = Σ ranks where d_{j} > 0",
            f"W_{{+}} = {f'{terms} = ' * (len(positive) > 1)}{num(outcome.statistic)}",
        ),
        Caption(
            result
            if n
            else "No difference: the models scored the same in every fold, so there is nothing to rank.",
            "p = patterns as extreme / all patterns",
            f"p = {num(round(outcome.p * 2**n))} / 2^{{{n}}} = {p_text(outcome.p)}",
        ),
    ]
    bars = _bars(
        fit,
        "Differences" + ", labelled by rank" * (len(d) <= MAX_LABELLED),
        "Percentage points",
        100 * d,
        ranks,
    )
    panels = [
        _null_panel(significance.wilcoxon_null(d), outcome, "W₊"),
        bars,
        tests_table(fit, 2, 3, "Wilcoxon"),
    ]
    return Scene(panels, captions, ending="", main_share=0.6, pace=PACE)  # type: ignore[arg-type]


def mcnemar_scene(fit: FitResult) -> Scene:
    problem, grid = fit.problem, grid_for(fit.problem, fit.run.final.refitted, 84)
    if not len(problem.X_test):
        raise InputError("McNemar’s test needs test points. Increase the test share, under More settings.")
    first, second = right_on_test(fit)
    b = int((first & ~second).sum())
    c = int((second & ~first).sum())
    outcome = significance.mcnemar(first, second)
    layers = [
        *both_boundaries(fit, grid, *(fitted.scores(grid.points) for fitted in fit.run.final.refitted)),
        dots(
            problem.X_test,
            color=problem.palette[problem.y_test],
            hollow=True,
            size=point_size(problem),
            rows=len(problem.X) + np.arange(len(problem.X_test)),
        ),
        rings(problem, problem.X_test, first & ~second, color=model_colors(fit.problem)[0]),
        rings(problem, problem.X_test, second & ~first, color=model_colors(fit.problem)[1]),
    ]
    cells = [str(n) for n in ((first & second).sum(), b, c, (~first & ~second).sum())]
    table = two_by_two(
        cells, ["both", "b", "c", "neither"], [MUTED, *model_colors(fit.problem)[:2], MUTED], 0.25
    )
    across, up = (Axis(f"Model {m}", -0.5, 1.5, ticks={2 - m: "correct", m - 1: "wrong"}) for m in (2, 1))
    panels = [
        data_panel(problem, models_title(fit), layers, legend=[*data_keys(problem), *model_keys(fit)]),
        Panel("Results on the test points", across, up, table),
        _null_panel(significance.mcnemar_null(b + c), outcome, "b"),
    ]
    conclusion = (
        "The difference is significant at the 5% level."
        if outcome.significant
        else "The difference is not significant, but the models may still differ."
    )
    captions = [
        Caption(
            f"Both models are trained on all the training points. Then they are tested on the same "
            f"{count(len(first), 'test point')}."
        ),
        Caption(
            f"The test uses only the {count(b + c, 'point')} where exactly one model is correct. If the "
            f"models were equally good, each would be the correct one half of the time.",
            "b ~ Binomial(b + c, ½)",
            f"b = {b},  c = {c}",
        ),
        Caption(
            f"{p_value_sentence(outcome)} {conclusion}"
            if b + c
            else "No difference: the models classify the same test points correctly.",
            "p = P(as uneven as b to c)",
            f"p = P(as uneven as {b} to {c}) = {p_text(outcome.p)}",
        ),
    ]
    return Scene(panels, captions, ending="", main_share=0.6, pace=PACE)
