"""Merges and splits in the data's plane, beside the dendrogram."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.clustering.linkage import spanning_tree
from playground.algorithms.clustering.pairwise import block_slices
from playground.arrays import Floats, Ints
from playground.data.distances import distances, squared_distances
from playground.scene.colors import ACCENT, MUTED
from playground.scene.facts import category, measured
from playground.scene.fit_result import FitResult
from playground.scene.layers import Layer, Lines, Points, Steps
from playground.scene.panels import Caption, Key, LazyCaptions, Scene
from playground.scene.plane import data_panel, marker_size
from playground.scene.shapes import segments
from playground.scene.units import in_model_units
from playground.scene.worked import worked
from playground.topics.clustering.hierarchical.dendrogram import (
    Dendrogram,
    cluster_numbers,
    colored_points,
    dendrogram_panel,
    gaps_panel,
)
from playground.wording import count, num

OUTLINED_ROWS = 300  # from the top of the tree; clusters below these are specks
_TURNS = np.linspace(0, 2 * np.pi, 32, endpoint=False)
DIRECTIONS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])


class LinkageTexts(NamedTuple):
    line_name: str  # what the red line joins
    height_name: str
    rule: str  # the definition of the height


MEASURES = {
    "single": LinkageTexts(
        "nearest pair", "Distance of the nearest pair", "d(A, B) = min_{a ∈ A, b ∈ B} d(a, b)"
    ),
    "complete": LinkageTexts(
        "farthest pair", "Distance of the farthest pair", "d(A, B) = max_{a ∈ A, b ∈ B} d(a, b)"
    ),
    "average": LinkageTexts(
        "this merge", "Mean distance", "d(A, B) = Σ_{a ∈ A, b ∈ B} d(a, b) / (|A| × |B|)"
    ),
    "ward": LinkageTexts(
        "this merge", "Ward distance", "d(A, B) = √(2 × |A| × |B| / (|A| + |B|)) × ‖μ_{A} − μ_{B}‖"
    ),
    "divisive": LinkageTexts("diameter", "Diameter", "diam(C) = max_{a, b ∈ C} d(a, b)"),
}


def tree_scene(fit: FitResult) -> Scene:
    return _scene(fit, Dendrogram(fit), mark_longest_gap=False)


def gaps_scene(fit: FitResult) -> Scene:
    tree = Dendrogram(fit)
    scene = _scene(fit, tree, mark_longest_gap=True)
    return replace(scene, panels=[*scene.panels, gaps_panel(tree)])


def _scene(fit: FitResult, tree: Dendrogram, mark_longest_gap: bool) -> Scene:
    X, algorithm = fit.problem.X, fit.run.algorithm
    measure = "divisive" if tree.divisive else algorithm.linkage
    line_name, height_name, rule = MEASURES[measure]
    rows = [step.row for step in tree.steps[1:]]
    pairs, ends = None, np.full((len(tree.steps), 2, 2), np.nan)
    width = fit.problem.bounds[1] - fit.problem.bounds[0]
    if measure == "single":
        edges, _ = spanning_tree(X, algorithm.metric)
        pairs, clusters = edges[rows], _edge_layers(tree, X[edges], shortest=0.005 * width)
    else:
        clusters = _outline_layers(tree, X, pad=0.016 * width)
    if measure in ("complete", "divisive"):
        pairs = np.array([_farthest_pair(tree, X, row, algorithm.metric) for row in rows], dtype=int)
    for t, row in enumerate(rows):
        parts = tree.children[row]
        ends[t + 1] = [X[tree.members(part)].mean(axis=0) for part in parts] if pairs is None else X[pairs[t]]

    last, x, y = len(rows), Steps(ends[..., 0]), Steps(ends[..., 1])
    middles = _most_central(tree, X)
    layers = [
        *clusters,
        *colored_points(tree, X[:, 0], X[:, 1], size=marker_size(len(X)), coordinates=True),
        cluster_numbers(tree, middles[:, 0], middles[:, 1], shift=(0, -14), size=15),
        Lines(x, y, color=ACCENT, width=3, until=last),
        Points(x, y, color=ACCENT, size=7, until=last),
    ]
    legend = [
        Key(line_name, ACCENT, "line"),
        Key("link", 0, "line") if measure == "single" else Key("cluster", 0, "area"),
        *[Key("not merged yet", MUTED)] * (not tree.divisive),
    ]
    notes = [count(step.clusters, "cluster") for step in tree.steps[:-1]]
    facts = [
        category(
            f"Cluster (k = {tree.k})",
            tree.clusters[tree.k - 1, : tree.n],
            [str(j + 1) for j in range(tree.k)],
        )
    ]
    if not tree.divisive and tree.n > 1:
        first_merge = tree.heights[tree.parent[: tree.n] - tree.n]
        facts.append(measured(in_model_units(fit.problem, "First merges at height"), first_merge))
    named = () if pairs is None else Steps([[], *np.asarray(pairs).tolist()])
    main = data_panel(fit.problem, "Clusters", layers, facts, named, legend=legend, note=Steps([*notes, ""]))
    numbers = None if pairs is None else fit.problem.row_number(pairs)

    def caption(t: int) -> Caption:
        if not t:
            return _opening(tree, rule)
        line = _worked(tree, measure, rows[t - 1], ends[t], numbers, t - 1)
        return Caption(_sentence(tree, t), rule, in_model_units(fit.problem, line))

    return Scene(
        [main, dendrogram_panel(tree, in_model_units(fit.problem, height_name), mark_longest_gap)],
        LazyCaptions(len(rows) + 1, caption),
        tree.shown.tolist(),
        "Split" if tree.divisive else "Merge",
        f"The tree is complete. {_cut_sentence(tree)}",
        main_share=0.56,
        pace=max(min(len(rows) / 6, 5), len(rows) / 14, 1.2),
        run_steps=tree.steps,
    )


def _most_central(tree: Dendrogram, X: Floats) -> Floats:
    """For each of `cut_nodes`, its point nearest to its mean, which may lie outside a curved cluster."""
    nodes, places = tree.cut_nodes[:, None], tree.start[: tree.n]
    inside = (tree.start[nodes] <= places) & (places < tree.stop[nodes])
    means = inside @ X / inside.sum(axis=1, keepdims=True)
    return X[np.where(inside, squared_distances(means, X), np.inf).argmin(axis=1)]


def _edge_layers(tree: Dendrogram, ends: Floats, shortest: float) -> list[Layer]:
    """Single linkage follows any shape, so its links say more than an outline would.

    The shortest are left out, since their own two points cover them.
    """
    rows = np.flatnonzero(np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1) > shortest)
    colors = tree.colors[:, tree.n + rows]
    return [
        segments(
            ends[rows, 0],
            ends[rows, 1],
            color=tree.by_cut(colors),
            width=tree.by_cut(np.where(colors == MUTED, 1, 2)),
            since=tree.step_of(rows),
            link=tree.links[tree.n + rows],
        )
    ]


def _outline_layers(tree: Dendrogram, X: Floats, pad: float) -> list[Layer]:
    """Each cluster while it exists; those at the cut stay for good."""
    n, last = tree.n, len(tree.steps) - 1
    rows = np.arange(max(n - 1 - OUTLINED_ROWS, 0), n - 1)
    own, parents = tree.step_of(rows), tree.step_of(tree.parent[n + rows] - n)
    since, until = (parents, own) if tree.divisive else (own, np.minimum(parents, last))
    colors = tree.colors[:, n + rows]
    passing = Lines(
        **_outlines(tree, X, n + rows, np.where(colors[tree.k - 1] == MUTED, 1.5 * pad, 0.7 * pad)),
        color=tree.by_cut(colors),
        opacity=tree.by_cut(~tree.at_cut(n + rows)),
        fill=0.13,
        width=1.2,
        since=since,
        until=until,
        link=tree.links[n + rows],
    )
    nodes = tree.cut_nodes
    lasting = Lines(
        **_outlines(tree, X, nodes, np.full(len(nodes), pad)),
        color=tree.by_cut(tree.colors[:, nodes]),
        opacity=tree.by_cut(tree.at_cut(nodes)),
        fill=0.1,
        width=1.5,
        since=tree.step_formed(nodes),
        link=tree.links[nodes],
    )
    return [lasting, passing]


def _outlines(tree: Dendrogram, X: Floats, nodes: Ints, pads: Floats) -> dict[str, Any]:
    """The x and y of a rounded hull per node: its outermost point in each direction, pushed out a little."""
    X = X[tree.order]
    reach = DIRECTIONS @ (X - X[0]).T
    outermost = [tree.start[v] + reach[:, tree.start[v] : tree.stop[v]].argmax(axis=1) for v in nodes]
    corners = X[np.array(outermost, dtype=int).reshape(-1, len(DIRECTIONS))]
    x, y = np.moveaxis(corners + pads[:, None, None] * DIRECTIONS, -1, 0)
    return {"x": x, "y": y}


def _farthest_pair(tree: Dendrogram, X: Floats, row: int, metric: str) -> tuple[int, int]:
    """The two points whose distance is this row's height."""
    A, B = map(tree.members, [tree.n + row] * 2 if tree.divisive else tree.children[row])
    others, best = np.asfortranarray(X[B]), (-1.0, 0, 0)
    for block in block_slices(len(A), len(B)):
        D = distances(X[A[block]], others, metric)
        i, j = divmod(int(D.argmax()), len(B))
        best = max(best, (D[i, j], A[block][i], B[j]))
        if best[0] >= tree.heights[row]:
            break
    return best[1:]


def _opening(tree: Dendrogram, rule: str) -> Caption:
    if tree.divisive:
        return Caption(
            f"Start: one cluster holds all the points ({tree.n:,}). At each step, the cluster with the "
            "largest diameter is split in two.",
            rule,
        )
    return Caption(
        f"Start: each point is a cluster of its own, which gives {count(tree.n, 'cluster')}. At each step, "
        "the two nearest clusters merge.",
        rule,
    )


def _cut_sentence(tree: Dendrogram) -> str:
    (low, high), clusters = tree.band(tree.k), count(tree.k, "cluster")
    if math.isclose(low, high):
        return (
            f"Several branches join at height {num(low, 3)}, so this is one of several ways to get "
            f"{clusters}."
        )
    return f"A cut at height {num((low + high) / 2, 3)} gives {clusters}."


def _sizes(tree: Dendrogram, row: int) -> list[int]:
    return [int(tree.stop[part] - tree.start[part]) for part in tree.children[row]]


def _sentence(tree: Dendrogram, t: int) -> str:
    step = tree.steps[t]
    few, many = sorted(_sizes(tree, step.row))
    height, now = num(step.height, 3), f"The number of clusters is now {step.clusters:,}."
    if many == 1:
        pair = "two single points"
    else:
        pair = (
            f"a cluster of {many:,} points and a single point"
            if few == 1
            else f"clusters of {many:,} and {few:,} points"
        )
    if tree.divisive:
        return f"Split {tree.shown[t]:,} divides the widest cluster (diameter {height}) into {pair}. {now}"
    return f"Merge {tree.shown[t]:,} joins {pair}, at distance {height}. {now}"


def _worked(tree: Dendrogram, measure: str, row: int, ends: Floats, pairs: Ints | None, t: int) -> str:
    (a, b), height = _sizes(tree, row), tree.heights[row]
    if pairs is not None:
        i, j = sorted(pairs[t])
        working = f"d(x_{{{i}}}, x_{{{j}}}) = {num(height, 3)}"
    elif measure == "average":
        working = worked("{} / ({} × {})", height * a * b, a, b, equals=height)
    else:
        working = worked("√(2 × {} × {} / {}) × {}", a, b, a + b, math.dist(*ends), equals=height)
    return f"{'diam(C)' if tree.divisive else 'd(A, B)'} = {working}"
