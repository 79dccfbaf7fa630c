"""Judging a centre-based clustering: the elbow and the silhouette over k, and cohesion and separation."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.splits import stratified_sample
from playground.evaluation.metrics import silhouettes
from playground.settings import Number, declared
from playground.views.centres import cell_layer, metric_of, outlier_rings
from playground.views.colors import ACCENT, INK, MUTED
from playground.views.curves import axis_around
from playground.views.layers import Layer, Lines, Points
from playground.views.plane import data_panel, dots
from playground.views.scene import Axis, Caption, Key, Panel, Scene, TablePanel
from playground.views.shapes import segments
from playground.views.trial import Trial
from playground.wording import count, num, percent

RESTARTS = 3  # one unlucky start would put a false kink in the elbow
SILHOUETTE_POINTS = 600
CHOICE_POINTS = 1000


def choosing_k_scene(trial: Trial) -> Scene:
    X, algorithm = trial.problem.X, trial.run.algorithm
    setting = declared(type(algorithm))["n_clusters"]
    assert isinstance(setting, Number)
    sample = X[stratified_sample(np.zeros(len(X), dtype=int), CHOICE_POINTS)]
    ks = [int(k) for k in setting.stops if k <= len(np.unique(sample, axis=0))]
    means = hasattr(trial.run.final, "inertia")
    starts = (
        [{"init": "k-means++", "seed": seed} for seed in range(RESTARTS)] if means else [{"init": "build"}]
    )
    best = [
        min((replace(algorithm, n_clusters=k, **start).fit(sample).final for start in starts), key=_cost)
        for k in ks
    ]
    costs = np.array([_cost(final) for final in best])
    widths = np.array([_silhouettes(sample, final.labels, metric_of(trial))[0].mean() for final in best])
    widths[0] = np.nan

    k, name = algorithm.n_clusters, "Inertia" if means else "Cost"
    advice = (
        f"the silhouette is highest at k = {ks[np.nanargmax(widths)]}"
        if len(ks) > 1
        else "here all points coincide"
    )
    method = f"the best of {RESTARTS} starts" if means else "from the Build start"
    using = f", using {len(sample):,} of {len(X):,} points" if len(sample) < len(X) else ""
    here = ks.index(k) if k in ks else 0
    caption = Caption(
        f"{name} keeps falling as k grows, so look for the elbow where it flattens; {advice}. "
        f"Click either curve to set k. Each value is {method}{using}.",
        "s_{i} = (b_{i} − a_{i}) / max(a_{i}, b_{i})",
        f"k = {ks[here]}: {name.lower()} {num(costs[here])}, mean s = {num(widths[here], 3)}",
    )
    panels = [
        _result_panel(trial, []),
        _against_k(f"Elbow: {name.lower()}", ks, costs, k),
        _against_k("Mean silhouette", ks, widths, k),
    ]
    return Scene(panels, [caption], ending="")


def _cost(final: Any) -> float:
    return final.inertia if hasattr(final, "inertia") else final.cost


def _against_k(title: str, ks: list[int], values: Floats, k: int) -> Panel:
    curve = [Lines(ks, values), Points(ks, values, size=6, coordinates=True)]
    chosen = np.array(ks) == k
    marker = Points(np.array(ks)[chosen], values[chosen], color=ACCENT, size=14)
    x = axis_around("Clusters k", [0.8, max(ks) + 0.2], ticks={float(each): str(each) for each in ks})
    return Panel(
        title, x, axis_around("", values, zero=True), [*curve, marker], click="k", note="click to set k"
    )


def _silhouettes(X: Floats, labels: Ints, metric: str) -> tuple[Floats, Ints]:
    sample = stratified_sample(labels, SILHOUETTE_POINTS)
    return silhouettes(X[sample], labels[sample], metric), labels[sample]


def _result_panel(trial: Trial, layers: list[Layer], legend: tuple[Key, ...] = ()) -> Panel:
    final = trial.run.final
    k = len(final.centers)
    rings = replace(outlier_rings(trial), since=None)
    drawn = [
        cell_layer(trial, [final.centers], None),
        *layers,
        dots(trial.problem.X, color=final.labels),
        rings,
        Points(*final.centers.T, color=np.arange(k), size=19, outline=INK),
    ]
    keys = [*legend, *[Key("outlier", ACCENT, "hollow")] * (len(rings.x) > 0)]
    return data_panel(trial.problem, f"Result with k = {k}", drawn, legend=keys)


def quality_scene(trial: Trial) -> Scene:
    X, labels = trial.problem.X, trial.run.final.labels
    groups = np.unique(labels)
    sizes = np.bincount(labels)[groups]
    means, overall = np.array([X[labels == j].mean(axis=0) for j in groups]), X.mean(axis=0)
    own_mean = means[np.searchsorted(groups, labels)]
    cohesion = np.bincount(labels, ((X - own_mean) ** 2).sum(axis=1))[groups]
    separation = sizes * ((means - overall) ** 2).sum(axis=1)
    total = cohesion.sum() + separation.sum()
    widths, sampled = _silhouettes(X, labels, metric_of(trial))

    few = stratified_sample(labels, SILHOUETTE_POINTS)
    spokes: list[Layer] = [
        segments(X[few], own_mean[few], color=labels[few], width=0.7, opacity=0.5),
        segments(overall, means, color=INK, dash="dash"),
        Points(overall[0], overall[1], color=INK, symbol=5, size=12, tips="Mean of all points"),
    ]
    legend = (
        Key("cohesion: point to its mean", MUTED, "line"),
        Key("separation: mean to overall mean", INK, "dash"),
    )
    rows = [
        [str(j + 1), f"{n:,}", num(within), num(between), num(widths[sampled == j].mean(), 2)]
        for j, n, within, between in zip(groups, sizes, cohesion, separation, strict=True)
    ]
    rows.append(["All", f"{len(X):,}", num(cohesion.sum()), num(separation.sum()), num(widths.mean(), 2)])
    header = ["Cluster", "Points", "Cohesion", "Separation", "Silhouette"]
    table = TablePanel("Sums of squares", header, rows, [(row, 0, int(j)) for row, j in enumerate(groups)])
    share = (
        f"The clusters account for {percent(separation.sum() / total)} of the spread. " if total > 0 else ""
    )
    using = f" (using {len(widths):,} of {len(X):,} points)" if len(widths) < len(X) else ""
    misplaced = int((widths < 0).sum())
    verdict = (
        f"{count(misplaced, 'point')} may be misplaced (negative silhouette)"
        if misplaced
        else "No silhouette is below 0, so no point looks misplaced"
    )
    caption = Caption(
        f"{share}Cohesion and separation have a fixed sum: as one falls, the other rises. {verdict}{using}.",
        "Σ ‖x_{i} − μ‖² = Σ ‖x_{i} − μ_{cᵢ}‖² + Σ |C_{j}| ‖μ_{j} − μ‖²",
        f"{num(total)} = {num(cohesion.sum())} + {num(separation.sum())}",
    )
    return Scene(
        [_result_panel(trial, spokes, legend), _silhouette_panel(widths, sampled), table],
        [caption],
        ending="",
    )


def _silhouette_panel(widths: Floats, labels: Ints) -> Panel:
    order = np.lexsort((-widths, labels))
    places = np.arange(len(order)) + 0.02 * len(order) * labels[order]
    layers: list[Layer] = []
    for j in np.unique(labels):
        x, y = places[labels[order] == j], widths[order][labels[order] == j]
        steps = np.column_stack([x, x + 1]).ravel()
        layers.append(
            Lines(
                np.r_[x[0], steps, x[-1] + 1], np.r_[0, np.repeat(y, 2), 0], color=int(j), fill=0.8, width=0
            )
        )
    mean, end = float(widths.mean()), float(places[-1] + 1)
    layers.append(Lines([0, end], [mean, mean], dash="dash", width=1.5))
    x = Axis("Points, by cluster", 0, end, ticks={})
    y_axis = axis_around("", [min(widths.min(), 0), 1])
    return Panel(
        "Silhouette of each point", x, y_axis, layers, legend=[Key(f"mean {num(mean, 2)}", INK, "dash")]
    )
