"""DBSCAN, a visit at a time, beside the k-distance plot."""

from typing import Any

import numpy as np

from playground.algorithms.clustering.choosing_radius import k_distances
from playground.algorithms.clustering.dbscan import NOISE, VisitLog
from playground.arrays import Ints
from playground.scene.colors import ACCENT, CLASS_COLORS, GOOD, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.facts import category, kept_steps
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Fact, Layer, Lines, Points, Steps
from playground.scene.panels import Caption, Curve, Handle, Key, Panel, Scene
from playground.scene.plane import data_panel, marker_size, training_dots
from playground.scene.shapes import circles
from playground.scene.snapping import snapped
from playground.scene.units import Positions, in_model_units
from playground.wording import count, num

CROSS = 6
MAX_DISCS = 300
USUAL_OVERLAP = 8  # about this many overlap in a cluster's middle
MAX_OVERDRAW = 4  # the discs' total area, in plots: filling more would slow the player
RULE = "N(p) = {q : ‖q − p‖ ≤ ε};  p is core if |N(p)| ≥ m"


def dbscan_scene(fit: FitResult) -> Scene:
    log, visits = fit.run.final.log, np.array(fit.run.indices)
    current = np.argsort(log.visited_at)[np.maximum(visits - 1, 0)]
    counts = point_counts(fit)
    curves = [
        Curve("core", visits, counts["core"], GOOD),
        Curve("border", visits, counts["border"], INK, "dot"),
        Curve("noise", visits, counts["noise"], MUTED, "dash"),
    ]
    panels = [
        _plane(fit, visits, current, counts["clusters"]),
        _k_distance_panel(fit, current),
        curve_panel("Points of each type", "Visit", curves, y=axis_around("", [0, visits[-1]], whole=True)),
    ]
    return Scene(
        panels,
        _captions(fit, current, counts["queue"]),
        fit.run.indices,
        "Visit",
        pace=14,
        run_steps=fit.run.steps,
    )


def point_counts(fit: FitResult) -> dict[str, Ints]:
    """How many there are of each, at each step."""
    log = fit.run.final.log
    visited, joined = log.visited_at, log.joined_at

    def by_now(times: Ints) -> Ints:
        return np.searchsorted(np.sort(times), fit.run.indices, side="right")

    settled, core = by_now(np.maximum(visited, joined)), by_now(visited[log.core])
    return {
        "clusters": by_now(visited[visited == joined]),
        "core": core,
        "border": settled - core,
        "noise": by_now(visited) - settled,
        "queue": by_now(joined) - settled,
    }


def _colors(log: VisitLog) -> Ints:
    return np.where(log.cluster == NOISE, MUTED, log.cluster % len(CLASS_COLORS))


def _plane(fit: FitResult, visits: Ints, current: Ints, clusters: Ints) -> Panel:
    X, log, eps = fit.problem.X, fit.run.final.log, fit.run.algorithm.eps
    visited, joined = np.searchsorted(visits, log.visited_at), np.searchsorted(visits, log.joined_at)
    colors, size, last = _colors(log), marker_size(len(X)), len(visits) - 1
    width = fit.problem.bounds[1] - fit.problem.bounds[0]
    ball = [snapped(side, width) for side in circles(X[current], eps, 24 if eps < width / 14 else 60)]
    layers = [
        _core_balls(fit, visited),
        training_dots(
            fit.problem, color=MUTED, size=0.7 * size, opacity=0.55, until=np.minimum(visited, joined)
        ),
        training_dots(fit.problem, color=MUTED, symbol=CROSS, size=1.15 * size, since=visited, until=joined),
        training_dots(fit.problem, color=colors, size=0.6 * size, since=joined, until=visited),
        training_dots(fit.problem, color=colors, hollow=~log.core, since=np.maximum(visited, joined)),
        Lines(Steps(ball[0]), Steps(ball[1]), color=ACCENT, fill=0.1, until=last),
        Points(
            Steps(X[current, 0]), Steps(X[current, 1]), color=ACCENT, hollow=True, size=size + 5, until=last
        ),
    ]
    legend = [
        Key("core", INK),
        Key("border", INK, "hollow"),
        Key("noise", MUTED, symbol=CROSS),
        Key("not visited (small)", MUTED),
        Key("circle of radius ε", ACCENT, "line"),
    ]
    note = Steps([count(k, "cluster") for k in clusters.tolist()])
    steps = np.arange(len(visits))[:, None]
    kept = kept_steps(len(steps), len(X))
    seen, member = steps[kept] >= visited, steps[kept] >= joined
    kinds = ["not visited", "waiting in the queue", "noise, so far", "border", "core"]
    facts = [
        Fact("Points within ε", log.n_neighbors, digits=7),
        category("Type", (2 * seen + member + (seen & member & log.core)).astype(np.int8), kinds, kept),
        category(
            "Cluster", np.where(member, log.cluster, -1), [str(j + 1) for j in range(clusters[-1])], kept
        ),
    ]
    return data_panel(fit.problem, "Clusters", layers, facts, legend=legend, note=note)


def _core_balls(fit: FitResult, since: Ints) -> Layer:
    """The balls of the core points, or of a sample of them."""
    log, (left, right, bottom, top) = fit.run.final.log, fit.problem.bounds
    radius, cores = min(fit.run.algorithm.eps, 2 * (right - left)), np.flatnonzero(log.core)
    most = np.clip(MAX_OVERDRAW * (right - left) * (top - bottom) / (np.pi * radius**2), 4, MAX_DISCS)
    # Crowded balls mostly cover each other, so fewer of those are needed.
    shares = np.minimum(USUAL_OVERLAP / log.n_neighbors[cores], 1)
    shares *= most / max(shares.sum(), most)
    shown = cores[np.diff(np.floor(np.cumsum(shares)), prepend=0) > 0]
    x, y = (snapped(side, right - left) for side in circles(fit.problem.X[shown], radius))
    return Lines(x, y, color=_colors(log)[shown], fill=0.045, width=0, since=since[shown])


def _k_distance_panel(fit: FitResult, current: Ints) -> Panel:
    log, eps = fit.run.final.log, fit.run.algorithm.eps
    kth_distances = k_distances(fit.problem.X, fit.problem.X, fit.run.algorithm.min_samples)
    n, order = len(kth_distances), np.argsort(kth_distances)
    ranks = np.argsort(order) + 1
    x = axis_around("Points, sorted by k-distance", [1, n], whole=True)
    y = axis_around(
        in_model_units(fit.problem, "Distance"),
        [kth_distances.max(), min(eps, 3 * kth_distances.max() or eps)],
        zero=True,
        steady=True,
    )
    level, edges = min(eps, y.high), np.linspace(0, y.high, 100)
    possible = n >= fit.run.algorithm.min_samples
    notes = [
        f"ε = {num(edge, 2)}: {possible * core:,} core"
        for edge, core in zip(
            edges, np.searchsorted(kth_distances[order], edges, side="right").tolist(), strict=True
        )
    ]
    marker: dict[str, Any] = {"color": ACCENT, "hollow": True, "size": 11, "until": len(current) - 1}
    return Panel(
        f"k-distance plot, k = {min(fit.run.algorithm.min_samples, n)}",
        x,
        y,
        [
            Lines(np.arange(n) + 1, kth_distances[order], color=INK),
            Lines(np.array([x.low, x.high]), np.full(2, level), color=ACCENT, dash="dash", follows="eps"),
            Points(Steps(ranks[current]), Steps(kth_distances[current]), **marker),
        ],
        note=Dragged("eps", notes, f"ε = {num(eps, 3)}: {log.core.sum():,} core"),
        handles=[
            Handle("eps", "Radius ε", 1 + 0.1 * (n - 1), level, color=ACCENT, moves="y", y_edges=edges[1:])
        ],
        click="eps",
    )


def _captions(fit: FitResult, current: Ints, waiting: Ints) -> list[Caption]:
    X, log, algorithm = fit.problem.X, fit.run.final.log, fit.run.algorithm
    m, recruits = algorithm.min_samples, np.bincount(log.joined_at, minlength=len(X) + 2)
    opening = (
        f"DBSCAN visits each of the {count(len(X), 'point')} once, and counts the points within distance ε "
        "of it."
    )
    captions = [Caption(opening, RULE, f"ε = {in_model_units(fit.problem, num(algorithm.eps))}, m = {m}")]
    positions = Positions(fit.problem)
    for visit, p, queue in zip(fit.run.indices[1:], current[1:].tolist(), waiting[1:].tolist(), strict=True):
        n_neighbors, cluster, joined = int(log.n_neighbors[p]), log.cluster[p] + 1, log.joined_at[p]
        if joined > visit:
            outcome = "That is too few, so it is noise" + " unless a cluster reaches it later" * (
                visit < len(X)
            )
        elif not log.core[p]:
            outcome = f"That is too few for a core point, so it is a border point of cluster {cluster}"
        elif joined == visit:
            outcome = f"It is a core point with no cluster, so it starts cluster {cluster}"
        else:
            added = count(recruits[visit], "point") if recruits[visit] else "no new points"
            outcome = f"It is a core point, and adds {added} to cluster {cluster}"
        sentence = (
            f"Point {fit.problem.row_number(p):,} has {count(n_neighbors, 'point')} within ε. {outcome}."
        )
        if queue:
            sentence += f" The queue holds {count(queue, 'point')}."
        worked = f"p = {positions.point(X[p])}: |N(p)| = {n_neighbors:,} {'≥' if log.core[p] else '<'} {m}"
        captions.append(Caption(sentence, RULE, worked))
    return captions
