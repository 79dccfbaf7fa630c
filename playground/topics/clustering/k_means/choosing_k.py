"""Evaluating a centre-based clustering: the elbow and the silhouette over k, and cohesion and separation."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.distances import distances
from playground.data.splits import stratified_sample
from playground.evaluation.metrics import silhouettes
from playground.scene.colors import ACCENT, INK, MUTED
from playground.scene.curves import axis_around
from playground.scene.facts import cluster_fact
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points
from playground.scene.panels import Axis, Caption, Key, Panel, Scene, TablePanel
from playground.scene.plane import data_panel, training_dots
from playground.scene.shapes import segments
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.settings import Number, declared
from playground.topics.clustering.k_means.centres import cell_layer, metric_of, outlier_rings
from playground.wording import count, num, percent

RESTARTS = 3  # one unlucky start would put a false kink in the elbow
SILHOUETTE_POINTS = 600
CHOICE_POINTS = 1000
POOR_START = 1.05  # times the best cost: enough to show as a gap on the elbow


def choosing_k_scene(fit: FitResult) -> Scene:
    X, final, k = fit.problem.X, fit.run.final, fit.run.algorithm.n_clusters
    means = hasattr(final, "inertia")
    name = "Inertia" if means else "Cost"
    own = _quality(fit, final.centers, final.labels)
    found = _each_k(fit)
    beaten = k in found and found[k].cost < own.cost and num(found[k].cost) != num(own.cost)
    if not beaten:
        found[k] = own
    ks = sorted(found)
    costs, silhouette = np.array([found[each] for each in ks]).T
    silhouette[0] = np.nan  # one cluster has no silhouette

    advice = (
        f"The silhouette is highest at k = {ks[np.nanargmax(silhouette)]}"
        if len(ks) > 1
        else "Here all points are the same"
    )
    method = f"the best of {RESTARTS} runs" if means else "the Build initialisation"
    using = f" on {CHOICE_POINTS:,} of {len(X):,} points" * (len(X) > CHOICE_POINTS)
    poor = own.cost > POOR_START * found[k].cost and beaten
    better = f" A better start reaches {num(found[k].cost)}." * poor
    caption = Caption(
        f"{name} falls as k grows, so look for the elbow, where the curve becomes flat. {advice}. Each k "
        f"uses {method}{using}.{better}",
        "s_{i} = (b_{i} − a_{i}) / max(a_{i}, b_{i})",
        f"this run: {name.lower()} {num(own.cost)}" + f", mean s = {num(own.silhouette, 3)}" * (k > 1),
    )
    panels = [
        _result_panel(fit, []),
        _against_k(in_model_units(fit.problem, f"Elbow plot: {name.lower()}"), ks, costs, k, own.cost),
        _against_k("Mean silhouette", ks, silhouette, k, own.silhouette if k > 1 else np.nan),
    ]
    return Scene(panels, [caption], ending="")


class _Quality(NamedTuple):
    cost: float
    silhouette: float  # the mean


def _each_k(fit: FitResult) -> dict[int, _Quality]:
    """A good clustering for each k. It is found on a sample, and rated on all points like the page's run."""
    X, algorithm = fit.problem.X, fit.run.algorithm
    setting = declared(type(algorithm))["n_clusters"]
    assert isinstance(setting, Number)
    sample = X[stratified_sample(np.zeros(len(X), dtype=int), CHOICE_POINTS)]
    distinct, means = len(np.unique(sample, axis=0)), hasattr(fit.run.final, "inertia")
    starts = (
        [{"init": "k-means++", "seed": seed} for seed in range(RESTARTS)] if means else [{"init": "build"}]
    )
    found = {}
    for k in (int(stop) for stop in setting.stops if stop <= distinct):
        runs = (replace(algorithm, n_clusters=k, **start).fit(sample, history=False) for start in starts)
        best = min(runs, key=lambda run: run.final.inertia if means else run.final.cost)
        found[k] = _quality(fit, best.final.centers, best.predict(X))
    return found


def _quality(fit: FitResult, centres: Floats, labels: Ints) -> _Quality:
    X, metric = fit.problem.X, metric_of(fit)
    to_centre = distances(X, centres, metric)[np.arange(len(X)), labels]
    cost = (to_centre**2 if hasattr(fit.run.final, "inertia") else to_centre).sum()
    each, _ = _silhouettes(X, labels, metric)
    return _Quality(float(cost), float(each.mean()))


def _against_k(title: str, ks: list[int], values: Floats, k: int, own: float) -> Panel:
    layers = [
        Lines(ks, values),
        Points(ks, values, size=6, coordinates=True),
        Points([k], [own], color=ACCENT, size=14, coordinates=True),
    ]
    x = axis_around(
        "Number of clusters k", [0.8, max(ks) + 0.2], ticks={float(each): str(each) for each in ks}
    )
    y = axis_around("", [*values, own], zero=True)
    return Panel(title, x, y, layers, legend=[Key("this run", ACCENT)], click="k", note="click to set k")


def _silhouettes(X: Floats, labels: Ints, metric: str) -> tuple[Floats, Ints]:
    sample = stratified_sample(labels, SILHOUETTE_POINTS)
    return silhouettes(X[sample], labels[sample], metric), labels[sample]


def _result_panel(fit: FitResult, layers: list[Layer], legend: tuple[Key, ...] = ()) -> Panel:
    final = fit.run.final
    k = len(final.centers)
    rings = replace(outlier_rings(fit), since=None)
    drawn = [
        cell_layer(fit, [final.centers], None),
        *layers,
        training_dots(fit.problem, color=final.labels),
        rings,
        Points(*final.centers.T, color=np.arange(k), size=19, outline=INK),
    ]
    keys = [*legend, *[Key("outlier", ACCENT, "hollow")] * (len(rings.x) > 0)]
    return data_panel(fit.problem, f"Result with k = {k}", drawn, [cluster_fact(final.labels)], legend=keys)


def quality_scene(fit: FitResult) -> Scene:
    X, labels = fit.problem.X, fit.run.final.labels
    groups = np.unique(labels)
    sizes = np.bincount(labels)[groups]
    means, overall = np.array([X[labels == j].mean(axis=0) for j in groups]), X.mean(axis=0)
    own_mean = means[np.searchsorted(groups, labels)]
    cohesion = np.bincount(labels, ((X - own_mean) ** 2).sum(axis=1))[groups]
    separation = sizes * ((means - overall) ** 2).sum(axis=1)
    total = cohesion.sum() + separation.sum()
    silhouette, sampled = _silhouettes(X, labels, metric_of(fit))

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
        [str(j + 1), f"{n:,}", num(within), num(between), num(silhouette[sampled == j].mean(), 2)]
        for j, n, within, between in zip(groups, sizes, cohesion, separation, strict=True)
    ]
    rows.append(["All", f"{len(X):,}", num(cohesion.sum()), num(separation.sum()), num(silhouette.mean(), 2)])
    header = ["Cluster", "Points", "Cohesion", "Separation", "Silhouette"]
    table = TablePanel(
        in_model_units(fit.problem, "Sums of squares"),
        header,
        rows,
        [(row, 0, int(j)) for row, j in enumerate(groups)],
    )
    share = (
        f"The clusters explain {percent(separation.sum() / total)} of the total sum of squares. "
        if total > 0
        else ""
    )
    using = f" (using {len(silhouette):,} of {len(X):,} points)" if len(silhouette) < len(X) else ""
    misplaced = int((silhouette < 0).sum())
    verdict = (
        f"{count(misplaced, 'point')} may be in the wrong cluster (negative silhouette)"
        if misplaced
        else "No point has a negative silhouette"
    )
    caption = Caption(
        f"{share}Better clusters have a smaller cohesion value and a larger separation. {verdict}{using}.",
        "Σ ‖x_{i} − μ_{cᵢ}‖² + Σ |C_{j}| ‖μ_{j} − μ‖² = Σ ‖x_{i} − μ‖²",
        in_model_units(
            fit.problem, worked("{} + {}", cohesion.sum(), separation.sum(), equals=total, digits=4)
        ),
    )
    return Scene(
        [_result_panel(fit, spokes, legend), _silhouette_panel(silhouette, sampled), table],
        [caption],
        ending="",
    )


def _silhouette_panel(silhouette: Floats, labels: Ints) -> Panel:
    order = np.lexsort((-silhouette, labels))
    places = np.arange(len(order)) + 0.02 * len(order) * labels[order]
    layers: list[Layer] = []
    for j in np.unique(labels):
        x, y = places[labels[order] == j], silhouette[order][labels[order] == j]
        steps = np.column_stack([x, x + 1]).ravel()
        layers.append(
            Lines(
                np.r_[x[0], steps, x[-1] + 1], np.r_[0, np.repeat(y, 2), 0], color=int(j), fill=0.8, width=0
            )
        )
    mean, end = float(silhouette.mean()), float(places[-1] + 1)
    layers.append(Lines([0, end], [mean, mean], dash="dash", width=1.5))
    x = Axis("Points, by cluster", 0, end, ticks={})
    y_axis = axis_around("", [min(silhouette.min(), 0), 1])
    return Panel(
        "Silhouette of each point", x, y_axis, layers, legend=[Key(f"mean {num(mean, 2)}", INK, "dash")]
    )
