"""The dendrogram, its draggable cut, and the gaps that suggest where to cut."""

from typing import Any

import numpy as np

from playground.algorithms.clustering.divisive import Divisive
from playground.algorithms.clustering.hierarchy import MAX_OFFERED_CLUSTERS, spans
from playground.arrays import Array, Floats, Ints, Mask
from playground.scene.colors import ACCENT, CLASS_RGB, FAINT, INK, MUTED, rgb
from playground.scene.fit_result import FitResult
from playground.scene.layers import Dragged, Labels, Layer, Lines, Points, Steps
from playground.scene.panels import Axis, Handle, Key, Panel
from playground.scene.shapes import rectangles
from playground.wording import count, num

SHOWN_ONE_BY_ONE = 40  # steps at each end of a long run; the last merges matter as much as the first
SHOWN_BETWEEN = 120
MAX_LEAVES = 300  # about as many as the panel has pixels across
# The classes' colours, then ten more. The last entry serves cluster −1.
_MORE_RGB = [
    [0, 170, 190],
    [150, 90, 20],
    [110, 190, 50],
    [215, 60, 215],
    [250, 135, 110],
    [70, 80, 235],
    [190, 160, 245],
    [85, 120, 40],
    [140, 60, 175],
    [70, 120, 125],
]
COLORS = np.r_[np.arange(len(CLASS_RGB)), rgb(np.array(_MORE_RGB)), MUTED]


class Dendrogram:
    """A run's tree laid out for drawing. Arrays "per node" hold the points first, then the tree's rows."""

    def __init__(self, fit: FitResult) -> None:
        self.tree: Floats = fit.run.final.tree
        self.k: int = fit.run.algorithm.n_clusters
        self.divisive = isinstance(fit.run.algorithm, Divisive)
        self.n = n = len(self.tree) + 1
        self.children, self.heights = self.tree[:, :2].astype(int), self.tree[:, 2]
        self.order, self.start, self.stop = spans(self.tree)
        self.links = np.column_stack([self.start, self.stop - 1])
        self.parent = np.full(2 * n - 1, 2 * n - 1)
        self.parent[self.children] = np.arange(n, 2 * n - 1)[:, None]

        ends = np.arange(min(SHOWN_ONE_BY_ONE, n))
        between = np.linspace(ends[-1], n - 1 - ends[-1], SHOWN_BETWEEN).round().astype(int)
        self.shown = np.unique([*ends, *between, *(n - 1 - ends)])  # the run's steps that the scene shows
        self.steps = [fit.run.steps[t] for t in self.shown]
        self.max_clusters = max(self.k, min(MAX_OFFERED_CLUSTERS, 1 + int(np.count_nonzero(self.heights))))
        self.clusters = self._clusters()
        self.colors = COLORS[np.where(self.clusters < 0, -1, self.clusters % (len(COLORS) - 1))]

    def _clusters(self) -> Ints:
        """Per node, for each k from 1; −1 above the cut. At each split the larger part keeps its number."""
        table = np.zeros((self.max_clusters, 2 * self.n - 1), dtype=np.int16)
        for k in range(1, self.max_clusters):
            row = self.n - 1 - k
            smaller = min(self.children[row], key=lambda node: self.stop[node] - self.start[node])
            inside = (self.start >= self.start[smaller]) & (self.stop <= self.stop[smaller])
            table[k] = np.where(inside, k, table[k - 1])
            table[k, self.n + row] = -1
        return table

    def members(self, node: int) -> Ints:
        return self.order[self.start[node] : self.stop[node]]

    def step_with(self, clusters: Any) -> Any:
        """The scene's first step by which the run has come to this many clusters."""
        return np.searchsorted(self.shown, clusters - 1 if self.divisive else self.n - clusters)

    def step_of(self, rows: Ints) -> Ints:
        """The scene's first step by which these rows are joined, or split."""
        return self.step_with(self.n - rows - 1 + self.divisive)

    def at_cut(self, nodes: Ints) -> Mask:
        """For each k from 1: which of the nodes are whole clusters."""
        first_above = 2 * self.n - 1 - np.arange(self.max_clusters)[:, None]
        return (nodes < first_above) & (self.parent[nodes] >= first_above)

    @property
    def cut_nodes(self) -> Ints:
        """The nodes that are whole clusters at some cut."""
        return np.append(self.children[self.n - self.max_clusters :], 2 * self.n - 2)

    def step_formed(self, nodes: Ints) -> Ints:
        """The step from which each of `cut_nodes` is shown as a cluster."""
        n = self.n
        rows = self.parent[nodes] - n if self.divisive else np.where(nodes < n, n - 1 - self.k, nodes - n)
        return self.step_of(rows).clip(max=len(self.steps) - 1)

    def by_cut(self, table: Any, otherwise: Any = None) -> Dragged:
        """`table[k − 1]`, for the k at which the cut is being held, or else rests."""
        return Dragged("cut", table[::-1], table[self.k - 1] if otherwise is None else otherwise)

    @property
    def edges(self) -> Floats:
        """The heights at which the number of clusters changes, from `max_clusters` down to 1."""
        return self.heights[self.n - self.max_clusters :]

    @property
    def gaps(self) -> Floats:
        """For each k from 2: how far the cut can move and still give k clusters."""
        return -np.diff(np.append(self.heights[::-1], 0)[: self.max_clusters])

    def band(self, k: int) -> tuple[float, float]:
        """The lowest and highest cut that give k clusters."""
        levels = [0.0, *self.heights[-k:], 1.12 * (self.heights.max(initial=0) or 1)]
        return (levels[1], levels[2]) if k < self.n else (0.0, levels[1])


def dendrogram_panel(tree: Dendrogram, height_name: str, mark_longest_gap: bool = False) -> Panel:
    n, (_, top) = tree.n, tree.band(1)
    places, x, y = _brackets(tree)
    left, right = -0.5 - 0.02 * n, 1.08 * n - 0.5
    rows = np.array([step.row for step in tree.steps])
    width = float(np.interp(n, [60, 600], [2, 1]))
    level = sum(tree.band(tree.k)) / 2
    strip = top * (0.13 if mark_longest_gap else 0.07)  # for the numbers; above the gaps, the panel is short
    drawn = np.flatnonzero(_distinguishable(tree))
    bracket: dict[str, Any] = {"x": x[drawn], "y": y[drawn], "link": tree.links[n + drawn]}
    leaves = colored_points(tree, tree.start[:n], np.zeros(n), size=float(np.clip(380 / n, 2.5, 8)))
    layers: list[Layer] = [
        Lines(**bracket, color=FAINT, width=1.2, until=tree.step_of(drawn)),
        *(_longest_gap(tree, left, right) if mark_longest_gap and len(tree.gaps) else []),
        Lines(
            **bracket,
            color=tree.by_cut(tree.colors[:, n + drawn]),
            width=width,
            since=tree.step_of(drawn),
            tips=[f"{size:,.0f} points, height {num(h, 3)}" for h, size in tree.tree[drawn, 2:].tolist()],
        ),
        Lines(per_step(x, rows), per_step(y, rows), color=ACCENT, width=3.5, until=len(rows) - 1),
        *(leaves if n <= MAX_LEAVES else []),
        Lines([left, right], [level, level], color=INK, dash="dash", width=1.5, follows="cut"),
        cluster_numbers(
            tree,
            places[tree.cut_nodes],
            -0.55 * strip,
            size=12,
            room=(tree.stop - tree.start)[tree.cut_nodes],
        ),
    ]
    notes = [f"cut: {count(k, 'cluster')}" for k in range(1, tree.max_clusters + 1)]
    return Panel(
        "Dendrogram",
        Axis("Points", left, right, ticks={}),
        Axis(height_name, -strip, top),
        layers,
        legend=[Key("cut (drag it)", INK, "dash"), Key("above the cut", MUTED, "line")],
        note=tree.by_cut(notes),
        handles=[Handle("cut", "Height of the cut", 1.035 * n - 0.5, level, moves="y", y_edges=tree.edges)],
        click="cut",
    )


def per_step(table: Floats, rows: Ints) -> Steps:
    """The row of `table` that each step is about. At the start (row −1) there is none."""
    return Steps(np.vstack([table, np.full(table.shape[1], np.nan)])[rows])


def colored_points(tree: Dendrogram, x: Array, y: Array, **style: Any) -> list[Points]:
    """Each point in the colour of its cluster at the cut; grey while it still waits for its first merge."""
    n = tree.n
    style |= {"link": tree.start[:n], "rows": np.arange(n)}
    tables = {"color": tree.colors[:, :n], "symbol": tree.clusters[:, :n] % len(CLASS_RGB)}
    if tree.divisive:
        at = np.minimum(tree.shown, tree.k - 1)
        style |= {name: tree.by_cut(table, Steps(table[: tree.k], at)) for name, table in tables.items()}
        return [Points(x, y, **style)]
    joined = np.minimum(tree.step_of(tree.parent[:n] - n), tree.step_with(tree.k))
    by_cluster: dict[str, Any] = style | {name: tree.by_cut(table) for name, table in tables.items()}
    return [Points(x, y, color=MUTED, until=joined, **style), Points(x, y, since=joined, **by_cluster)]


def cluster_numbers(tree: Dendrogram, x: Any, y: Any, **style: Any) -> Labels:
    """A number for each cluster at the cut, so that the two plots can be matched without colour."""
    nodes = tree.cut_nodes
    at_cut = tree.at_cut(nodes)
    numbers = [str(j + 1) for j in tree.clusters[at_cut.argmax(axis=0), nodes]]
    return Labels(x, y, numbers, opacity=tree.by_cut(at_cut), since=tree.step_formed(nodes), **style)


def _distinguishable(tree: Dendrogram) -> Mask:
    """The rows worth drawing. Inside a branch a pixel or two wide, brackets would fall on each other."""
    sizes = np.append(tree.stop - tree.start, tree.n + 1)
    return (sizes[tree.parent[tree.n :]] > 2 * tree.n / MAX_LEAVES) | (
        np.arange(tree.n - 1) >= tree.n - 3 * tree.max_clusters
    )


def _brackets(tree: Dendrogram) -> tuple[Floats, Floats, Floats]:
    """Each node's place, and per row the x and y of the bracket that joins its two children.

    Where a child's own bracket is not drawn, the leg reaches the foot of the plot.
    """
    place = tree.start[: tree.n].astype(float).tolist()
    for left, right in tree.children.tolist():
        place.append((place[left] + place[right]) / 2)
    below = np.append(np.zeros(tree.n), tree.heights * _distinguishable(tree))[tree.children]
    x = np.array(place)[tree.children].repeat(2, axis=1)
    return np.array(place), x, np.column_stack([below[:, 0], tree.heights, tree.heights, below[:, 1]])


def _longest_gap(tree: Dendrogram, left: float, right: float) -> list[Layer]:
    k = int(tree.gaps.argmax()) + 2
    return [rectangles(left, right, *tree.band(k), color=ACCENT, fill=0.1, since=len(tree.steps) - 1)]


def gaps_panel(tree: Dendrogram) -> Panel:
    gaps, ks = tree.gaps, np.arange(2, tree.max_clusters + 1)
    last = len(tree.steps) - 1
    known = np.minimum(tree.step_with(ks + 1 if tree.divisive else ks - 1), last)
    longest = ks == (tree.gaps.argmax() + 2 if len(ks) else 0)
    return Panel(
        "Height gap for each k",
        Axis(
            "Number of clusters k (click to cut)",
            1.4,
            ks.max(initial=2) + 0.6,
            ticks={float(k): str(k) for k in ks[:: 1 + len(ks) // 12]},
        ),
        Axis("", 0, 1.2 * gaps.max(initial=0) or 1),
        [
            rectangles(
                ks - 0.35,
                ks + 0.35,
                0.0,
                gaps,
                color=np.where(longest, ACCENT, MUTED),
                since=known,
                tips=[f"k = {k}: gap {num(gap, 3)}" for k, gap in zip(ks, gaps, strict=True)],
            ),
            Labels(
                ks,
                gaps,
                tree.by_cut([["cut" * int(k == cut) for k in ks] for cut in range(1, tree.max_clusters + 1)]),
                shift=(0, -9),
                size=12,
                since=known,
            ),
        ],
        note=Steps(["", "".join(f"largest at k = {k}" for k in ks[longest])], np.arange(last + 1) == last),
        click="k",
    )
