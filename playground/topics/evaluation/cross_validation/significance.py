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
from playground.scene.evaluation_panels import grid_for, model_colors, point_size, rings, two_by_two
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Steps
from playground.scene.panels import Axis, Caption, Key, Panel, Scene
from playground.scene.plane import data_keys, data_panel, dots
from playground.scene.shapes import rectangles
from playground.topics.evaluation.cross_validation.folds import fold_axis
from playground.topics.evaluation.cross_validation.two_models import (
    both_boundaries,
    corrected_formulas,
    model_keys,
    models_title,
    p_text,
    p_value_sentence,
    right_on_test,
    t_worked,
    tests_table,
    verdict,
)
from playground.wording import count, num

NULL_TITLE = "If both were equally good"
PACE = 0.4  # these steps take some reading
MAX_LABELLED = 20
EXTREME = Key("at least as extreme: p", ACCENT, "area")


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


def _t_panel(J: int, plain: Outcome, corrected: Outcome) -> Panel:
    reach = float(np.clip(abs(plain.statistic) + 1, 4, 12))
    t = np.linspace(-reach, reach, 241)
    freedoms = [J - 1, J - 1, significance.folds_counted(J) - 1]  # at each step
    density = Steps(np.array([_t_density(t, df) for df in freedoms]))
    layers: list[Layer] = [Lines(t, density, color=MUTED, fill=0.15, width=0)]
    for step, (name, outcome) in enumerate([("plain", plain), ("corrected", corrected)], 1):
        tail = np.linspace(min(abs(outcome.statistic), reach), reach, 60)
        x, y = np.append(tail, [reach, tail[0]]), np.append(_t_density(tail, freedoms[step]), [0, 0])
        shown = float(np.clip(outcome.statistic, 0.6 - reach, reach - 0.6))
        text = f"{name} t = {num(outcome.statistic, 3)}" + " (off the scale)" * (shown != outcome.statistic)
        tails = np.array([x, -x]), np.array([y, y])
        layers.append(Lines(*tails, color=ACCENT, fill=0.55, width=0, since=step, until=step + 1))
        inward, color = "right" if shown > 0 else "left", MUTED if step == 1 else INK
        layers += _observed(shown, 0.5 - 0.04 * step, text, inward, since=step, color=color)
    axes = [Axis(f"t, with {count(df, 'degree')} of freedom", -reach, reach) for df in freedoms]
    return Panel(
        NULL_TITLE,
        axes[0],
        Axis("Density", 0, 0.5),
        [*layers, Lines(t, density)],
        relabel=Steps([{"x": axis} for axis in axes]),
        legend=[EXTREME],
        note=Steps(["", f"p = {p_text(plain.p)}", f"corrected p = {p_text(corrected.p)}"]),
    )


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


def t_scene(fit: FitResult) -> Scene:
    step = fit.run.final
    d, plain = step.differences, significance.paired_t(step.differences)
    m, s = num(round(d.mean(), 12), 3), num(d.std(ddof=1), 3)
    told = "It takes the folds to be independent, but they share training points, so its p can be too small."
    corrected = f"The correction shrinks t. {verdict(fit)}"
    if not np.ptp(d):
        corrected = verdict(fit)
        told = "Every difference is the same, so t has no spread to go by; p comes from the signs alone."
    captions = [
        Caption(
            f"The {len(d)} folds give {len(d)} differences in accuracy, with mean m and standard "
            f"deviation s.",
            "d_{j} = accuracy of 1 − accuracy of 2",
            f"m = {m},  s = {s}",
        ),
        Caption(
            f"The plain paired t-test gives p = {p_text(plain.p)}. {told}",
            "t = m / (s √(1/J))",
            t_worked(d, "1/{}", len(d), equals=plain.statistic),
        ),
        Caption(corrected, *corrected_formulas(fit)),
    ]
    bars = _bars(fit, "Differences", "Percentage points", 100 * d, np.round(100 * d, 1))
    panels = [_t_panel(len(d), plain, step.verdict), bars, tests_table(fit, 2, 3)]
    return Scene(panels, captions, ending="", main_share=0.6, pace=PACE)  # type: ignore[arg-type]


def wilcoxon_scene(fit: FitResult) -> Scene:
    d = fit.run.final.differences
    ranks, outcome, n = significance.signed_ranks(d), significance.wilcoxon(d), int(np.count_nonzero(d))
    positive = np.sort(ranks[ranks > 0])
    terms = " + ".join(map(num, positive[:6])) + " + …" * (len(positive) > 6)
    dropped = f" That leaves {n}, after dropping {count(len(d) - n, 'zero')}." * (n < len(d))
    floor = f"With {count(n, 'difference')}, p cannot fall below {num(min(1, 2 * 0.5**n), 3)}."
    caveat = floor if n < 6 else "Like the plain t-test, this takes the folds to be independent."
    result = f"{p_value_sentence(outcome)} {caveat}"
    captions = [
        Caption(f"Rank the differences by size, whatever their sign. Ties share their mean rank.{dropped}"),
        Caption(
            "Add up the ranks of the folds that model 1 won. If both were equally good, every pattern of "
            "signs would be equally likely: the bars count them all.",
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
        raise InputError("McNemar’s test needs test points. Raise the test share, under More settings.")
    first, second = right_on_test(fit)
    b = int((first & ~second).sum())
    c = int((second & ~first).sum())
    outcome = significance.mcnemar(first, second)
    layers = [
        *both_boundaries(fit, grid, *(fitted.scores(grid.points) for fitted in fit.run.final.refitted)),
        dots(problem.X_test, color=problem.palette[problem.y_test], hollow=True, size=point_size(problem)),
        rings(problem, problem.X_test, first & ~second, color=model_colors(fit.problem)[0]),
        rings(problem, problem.X_test, second & ~first, color=model_colors(fit.problem)[1]),
    ]
    cells = [str(n) for n in ((first & second).sum(), b, c, (~first & ~second).sum())]
    table = two_by_two(
        cells, ["both", "b", "c", "neither"], [MUTED, *model_colors(fit.problem)[:2], MUTED], 0.25
    )
    across, up = (Axis(f"Model {m}", -0.5, 1.5, ticks={2 - m: "right", m - 1: "wrong"}) for m in (2, 1))
    panels = [
        data_panel(problem, models_title(fit), layers, legend=[*data_keys(problem), *model_keys(fit)]),
        Panel("Who gets the test points right", across, up, table),
        _null_panel(significance.mcnemar_null(b + c), outcome, "b"),
    ]
    judged = (
        "Significant at the 5% level."
        if outcome.significant
        else "Not significant, which is not the same as equal."
    )
    captions = [
        Caption(
            f"Both models are fitted on all the training points, then meet the same "
            f"{count(len(first), 'test point')}."
        ),
        Caption(
            f"Only the {count(b + c, 'point')} on which they disagree can tell them apart. If both were "
            "equally good, each would go either way, like a fair coin.",
            "b ~ Binomial(b + c, ½)",
            f"b = {b},  c = {c}",
        ),
        Caption(
            f"{p_value_sentence(outcome)} {judged}"
            if b + c
            else "No difference: the models get the same test points right.",
            "p = P(as uneven as b to c)",
            f"p = P(as uneven as {b} to {c}) = {p_text(outcome.p)}",
        ),
    ]
    return Scene(panels, captions, ending="", main_share=0.6, pace=PACE)
