"""Bagging, a tree at a time: the vote, the samples, and how much the trees agree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.trees.forest import out_of_bag_errors
from playground.arrays import Floats, Ints
from playground.data.splits import rank_in_class
from playground.scene.colors import ACCENT, INK, MUTED, PAPER, ramp
from playground.scene.curves import axis_around, curve_panel
from playground.scene.facts import measured
from playground.scene.fields import shade_field
from playground.scene.fit_result import FitResult
from playground.scene.layers import Image, Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Caption, Curve, Key, Panel, Scene
from playground.scene.plane import class_keys, data_panel, marker_size
from playground.scene.prediction import OptionalQuery
from playground.scene.shapes import rectangles
from playground.scene.units import Positions
from playground.scene.worked import worked
from playground.settings import choice
from playground.topics.trees.votes import EnsemblePlots
from playground.wording import count, num, percent, shortened

MAX_LABELLED = 300  # points that get their multiplicity written beside them
BINS = 21


@dataclass(frozen=True)
class ForestOptions(OptionalQuery):
    statistic: str = choice(
        "mean",
        "Statistic",
        "It is computed from the horizontal feature of each sample. Its standard deviation over the samples "
        "estimates its standard error.",
        {"mean": "Mean", "median": "Median"},
        when=lambda settings: settings.view == "bootstrap",
    )


def forest_scene(fit: FitResult) -> Scene:
    problem, ensemble = fit.problem, EnsemblePlots(fit)
    trees, n = ensemble.shown + 1, len(problem.X)
    out_of_bag = out_of_bag_errors(fit.run.steps, problem.X, problem.y)
    contested = (
        (ensemble.training.predictions != problem.y).sum(axis=0).argmax()
    )  # the point most trees get wrong
    alone = []
    if ensemble.test:
        each = (ensemble.test.predictions != problem.y_test).mean(axis=1)
        alone = [Curve("single tree, test", trees, 100 * _running_mean(each)[ensemble.shown], MUTED, "dash")]
    captions = []
    for t, step in zip(trees, ensemble.steps, strict=True):
        error = (
            f"The out-of-bag error is {percent(out_of_bag[t - 1])}." if np.isfinite(out_of_bag[t - 1]) else ""
        )
        votes = np.bincount(ensemble.training.predictions[:t, contested], minlength=len(problem.classes))
        captions.append(
            Caption(
                f"Tree {t} is trained on a bootstrap sample with {np.count_nonzero(step.drawn):,} of the "
                f"{n:,} points. It has {count(len(step.tree.splits) + 1, 'leaf', 'leaves')}, and one vote. "
                f"{error}",
                "H(x) = argmax_{k} Σ_{t} [h_{t}(x) = k]",
                f"votes at the circled point: {' against '.join(map(str, votes))}",
            )
        )
    ring = Points(*problem.X[[contested]].T, color=ACCENT, symbol=0, size=19, hollow=True)
    main = ensemble.vote_panel(
        "Majority vote",
        [ensemble.field(contrast=4), ring],
        named=[int(contested)],
        note=Steps([count(t, "tree") for t in trees]),
    )
    latest = ensemble.latest_panel("with its sample", _sample(ensemble, 0.6, ensemble.sampled_rows))
    errors = ensemble.error_panel("out-of-bag", out_of_bag, *alone)
    return ensemble.scene([main, latest, errors], captions, "Tree")


def bootstrap_scene(fit: FitResult) -> Scene:
    problem, ensemble = fit.problem, EnsemblePlots(fit)
    n, m, name = len(problem.X), fit.run.algorithm.sample_size(len(problem.X)), fit.options.statistic
    drawn, statistic = np.array([step.drawn for step in fit.run.steps]), getattr(np, name)
    values = np.array([statistic(problem.X[:, 0].repeat(times)) for times in drawn])
    offset, scale = problem.scaler.offset[0], problem.scaler.scale[0]
    spread = [scale * values[:t].std(ddof=1) if t > 1 else np.nan for t in ensemble.shown + 1]

    layers = _sample(ensemble, 1.0)
    layers.append(
        Lines(
            Steps(values[ensemble.shown, None].repeat(2, axis=1)), np.array(problem.bounds[2:]), color=ACCENT
        )
    )
    if n <= MAX_LABELLED:
        texts = Steps([[str(k) if k > 1 else "" for k in step.drawn.tolist()] for step in ensemble.steps])
        layers.append(Labels(problem.X[:, 0], problem.X[:, 1], texts, size=11, shift=(9, -7)))
    keys = [*class_keys(problem), Key("out of bag", MUTED), Key(name, ACCENT, "line")]
    main = data_panel(
        problem,
        "Bootstrap sample",
        layers,
        [measured("Times in this sample", drawn[ensemble.shown])],
        legend=keys,
        note="a number shows how often a point was drawn",
    )

    share, expected = (drawn > 0).mean(axis=1)[ensemble.shown], 1 - (1 - 1 / n) ** m
    trees = ensemble.shown + 1
    curves = [
        Curve("this sample", trees, 100 * share, ACCENT),
        Curve("expected", trees, np.full(len(trees), 100 * expected), INK, "dash"),
    ]
    coverage = curve_panel(
        "Points in the sample, %", "Sample", curves, note=Steps([percent(s) for s in share])
    )
    chance = worked("1 − (1 − 1/{})^{{}}", n, m, equals=expected, as_percent=True)
    positions = Positions(problem)
    captions = [
        Caption(
            f"Sample {t}: {count(m, 'draw')} with replacement chose {np.count_nonzero(drawn[t - 1]):,} of "
            f"the {n:,} points, up to {count(drawn[t - 1].max(), 'time')} each. The {name} of "
            f"{shortened(problem.names[0])} is {positions.x(values[t - 1])}.",
            "P(in the sample) = 1 − (1 − 1/n)^{m}",
            chance,
        )
        for t in trees
    ]
    axis = axis_around(f"{name.capitalize()} of {problem.names[0]}", values, offset=offset, scale=scale)
    notes = Steps([f"standard error {num(s, 2)}" if np.isfinite(s) else "" for s in spread])
    return ensemble.scene([main, _histogram(ensemble, values, axis, notes), coverage], captions, "Sample")


def agreement_scene(fit: FitResult) -> Scene:
    ensemble = EnsemblePlots(fit)
    trees, pairs = ensemble.shown + 1, agreements(ensemble)
    mean = [pairs[:t, :t][np.triu_indices(t, 1)].mean() if t > 1 else np.nan for t in trees]
    dissent = np.array([1 - votes.max(axis=0) / total for votes, total in ensemble.grid_votes()])
    field = shade_field(ensemble.grid, 2 * dissent, ACCENT)
    main = ensemble.vote_panel(
        "Where the trees disagree", [field], note="stronger red means more disagreement"
    )

    size, low = len(pairs), min(pairs.min(), 0.7)
    pixels = ramp((pairs - low) / (1 - low))[::-1, :, None] >> np.array([16, 8, 0]) & 255
    # The trees still to come are covered up.
    edge, far = trees + 0.5, size + 1.0
    covers = [rectangles(edge, far, 0.0, far), rectangles(0.0, far, edge, far)]
    matrix = Panel(
        "Agreement of each pair",
        Axis("Tree", 0.5, size + 0.5, whole=True),
        Axis("Tree", 0.5, size + 0.5, whole=True),
        [
            Image((0.5, size + 0.5, 0.5, size + 0.5), pixels.astype(np.uint8)),
            *(Lines(Steps(cover.x), Steps(cover.y), color=PAPER, fill=1.0, width=0) for cover in covers),
        ],
        legend=[
            Key(percent(round(low + (1 - low) * s, 2)), int(ramp(np.array(s))), "area") for s in (0, 0.5, 1)
        ],
    )
    curve = curve_panel(
        "Mean agreement, %",
        "Number of trees",
        [Curve("agreement", trees, 100 * np.array(mean), ACCENT)],
        y=Axis("", min(100 * np.nanmin([*mean, 1]) - 3, 70), 101),
        note=Steps([percent(a) if np.isfinite(a) else "" for a in mean]),
    )
    captions = [
        Caption(
            f"Tree {t} agrees with an earlier tree on {percent(pairs[t - 1, : t - 1].mean())} of the "
            "points, on average. A vote can correct an error only if most trees do not make it."
            if t > 1
            else "Tree 1 is the only tree so far, so there is nothing to compare.",
            "agreement = mean over pairs s, t of P(h_{s}(x) = h_{t}(x))",
            f"agreement = {percent(a)} over {count(t * (t - 1) // 2, 'pair')}" if t > 1 else "",
        )
        for t, a in zip(trees, mean, strict=True)
    ]
    return ensemble.scene([main, matrix, curve], captions, "Tree")


def agreements(ensemble: EnsemblePlots) -> Floats:
    """For each two trees, the share of all points, training and test, on which they say the same."""
    predictions = np.hstack([part.predictions for part in (ensemble.training, ensemble.test) if part])
    return np.array([(predictions == row).mean(axis=1) for row in predictions])


def _running_mean(values: Floats) -> Floats:
    return values.cumsum() / np.arange(1, len(values) + 1)


def _sample(ensemble: EnsemblePlots, zoom: float, rows: Any = slice(None)) -> list[Layer]:
    """Each point with an area that shows how often it was drawn; those left out are small and grey."""
    drawn: Ints = np.array([step.drawn for step in ensemble.steps])
    size = zoom * marker_size(drawn.shape[1])
    return [
        ensemble.sized_points(0.7 * size * (drawn == 0), rows, color=MUTED, opacity=0.6),
        ensemble.sized_points(size * np.sqrt(drawn), rows),
    ]


def _histogram(ensemble: EnsemblePlots, values: Floats, axis: Axis, notes: Steps) -> Panel:
    """A histogram in which each sample is a brick."""
    width = (axis.high - axis.low) / BINS
    stack = ((values - axis.low) // width).astype(int)
    level, left = rank_in_class(stack), axis.low + width * stack
    since = np.searchsorted(ensemble.shown, np.arange(len(values)))
    brick = (left + 0.06 * width, left + 0.94 * width, level + 0.06, level + 0.94)
    layers = [
        rectangles(*brick, color=MUTED, since=since),
        rectangles(*brick, color=ACCENT, since=since, until=since + 1),
    ]
    return Panel(
        "Bootstrap distribution", axis, Axis("Samples", 0, level.max() + 1.5, whole=True), layers, note=notes
    )
