"""A tree as a diagram that grows with the steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from playground.arrays import Floats, Ints
from playground.data.problem import Problem
from playground.scene.colors import ACCENT, MUTED, PAPER
from playground.scene.comparison import NEVER
from playground.scene.layers import Labels, Points
from playground.scene.panels import Axis, Panel
from playground.scene.shapes import rectangles, segments
from playground.wording import count

DEEPEST_DRAWN = 12
# The layout is planned in pixels, for the panel's size on a laptop.
WIDTH, HEIGHT = 560, 450
LETTER = 0.5  # a letter's width, in font sizes
# Where they fit, boxes are this much larger than their text, which then keeps its size on a phone.
SLACK = 1.5
# From roomy to tight, as (what joins a question's two parts, font size). A level takes the first that fits.
STYLES = ((" ", 13.0), (" ", 11.5), ("\n", 11.5), ("\n", 10.0), ("\n", 8.5))


@dataclass(frozen=True, eq=False)
class DiagramNodes:
    """A tree in the order of its levels, with siblings side by side."""

    parent: Ints
    depth: Ints
    counts: Ints  # (nodes, classes)
    split_step: Ints  # the step at which a node is split, or NEVER
    questions: Sequence[tuple[str, str]]  # such as ("x₁", "≤ 2.5")
    branches: Sequence[str]  # what is written on the edge into a node
    tips: Sequence[str]

    @cached_property
    def created_at(self) -> Ints:
        return np.where(self.parent < 0, 0, self.split_step[self.parent])

    @cached_property
    def links(self) -> Ints:
        """Each node's first and last leaf, counted from the left."""
        parent, leaves = self.parent.tolist(), (self.split_step == NEVER).astype(int).tolist()
        for node in range(len(parent) - 1, 0, -1):
            leaves[parent[node]] += leaves[node]
        first = [0] * len(parent)
        for node in range(1, len(parent)):
            eldest = parent[node] != parent[node - 1]
            first[node] = first[parent[node]] if eldest else first[node - 1] + leaves[node - 1]
        return np.column_stack([first, np.add(first, leaves) - 1])


def class_tally(problem: Problem, counts: Ints) -> str:
    return ", ".join(f"{name} {n:,}" for name, n in zip(problem.classes, counts.tolist(), strict=False) if n)


def diagram_panel(problem: Problem, nodes: DiagramNodes, title: str, **options: Any) -> Panel:
    """Questions are boxes and leaves are their class's marker, each in the colour of its majority."""
    drawn = slice(0, int(np.searchsorted(nodes.depth, DEEPEST_DRAWN, side="right")))
    depth, created_at, split_step = nodes.depth[drawn], nodes.created_at[drawn], nodes.split_step[drawn]
    deeper = (depth == DEEPEST_DRAWN) & (split_step < NEVER)
    row = min(HEIGHT / (depth[-1] + 1), 150)
    x, box, font, room, texts = _layout(nodes, drawn, row)
    y = -row * (depth + 0.45)
    height = 1.2 * font * np.array([text.count("\n") + 1 for text in texts]) + 6
    height = np.maximum(height, np.minimum(SLACK * height, row / 2.5))
    n, color = nodes.counts[drawn].sum(axis=1), problem.palette[nodes.counts[drawn].argmax(axis=1)]
    marker = np.minimum(11 + 14 * np.sqrt(n / n[0]), np.maximum(room - 1, 2))
    has_box = np.array([bool(text) for text in texts]) & (split_step < NEVER)
    box, height = np.where(has_box, box, np.minimum(room, 7)), np.where(has_box, height, 7)
    hover: dict[str, Any] = {"link": nodes.links[drawn], "tips": nodes.tips[drawn]}
    asking: dict[str, Any] = {"link": hover["link"], "since": split_step}

    above = np.maximum(nodes.parent[drawn], 0)
    start, end = np.column_stack([x, y - height / 2])[above], np.column_stack([x, y])
    on_edge = end + (start - end) * np.minimum(0.55, (21 + height / 2) / row)[:, None]
    edges = (x - box / 2, x + box / 2, y - height / 2, y + height / 2)
    sizes = [f"{size:,}" if space > 6 * len(str(size)) else "" for size, space in zip(n, room, strict=True)]
    labelled: dict[str, Any] = hover | {"since": created_at}
    layers = [
        segments(
            start,
            end,
            color=MUTED,
            width=1 + 4 * n / n[0],
            **labelled | {"since": np.where(depth, created_at, NEVER)},
        ),
        Labels(
            on_edge[:, 0],
            on_edge[:, 1],
            [b if f else "" for b, f in zip(nodes.branches[drawn], font, strict=True)],
            size=font,
            room=room,
            **labelled,
        ),
        Points(x, y, color=color, size=marker, until=split_step, **labelled),
        Labels(x, y - marker / 2, sizes, size=11, room=room, shift=(0, 9), until=split_step, **labelled),
        rectangles(*edges, color=PAPER, fill=1.0, since=split_step),
        rectangles(*edges, color=color, fill=0.16, width=1.2, tips=hover["tips"], **asking),
        rectangles(*edges, color=ACCENT, fill=0.01, width=2.5, since=split_step, until=split_step + 1),
        Labels(x, y, texts, size=font, room=0.94 * box, tips=hover["tips"], **asking),
    ]
    if deeper.any():
        layers.append(Labels(x[deeper], y[deeper] - row / 2, "⋮", since=split_step[deeper]))
        title = f"{title} (top {count(DEEPEST_DRAWN, 'level')})"
    aspect = 0.8 if depth[-1] > 4 else 1.2  # a phone has height to spare
    return Panel(
        title, Axis("", 0, WIDTH), Axis("", -HEIGHT - 12, 0), layers, bare=True, aspect=aspect, **options
    )


class _Placement(NamedTuple):
    """Per node."""

    x: Floats
    box: Floats  # its width
    font: Floats  # 0 if the level is too crowded for text
    room: Floats  # the width that it may fill
    texts: list[str]


def _layout(nodes: DiagramNodes, drawn: slice, row: float) -> _Placement:
    depth, middle = nodes.depth[drawn], nodes.links[drawn].mean(axis=1)
    pitch = min(WIDTH / (nodes.links[0, 1] + 1), 150)
    x, box, font, room = np.zeros((4, len(depth)))
    texts: list[str] = []
    for level in range(depth[-1] + 1):
        at = np.flatnonzero(depth == level)
        asks = nodes.split_step[at] < NEVER
        branch = np.array([len(nodes.branches[node]) for node in at.tolist()])
        for joint, size in STYLES:
            size = min(size, (row - 12) / 2.4) if joint == "\n" else size
            words = [joint.join(filter(None, nodes.questions[node])) for node in at.tolist()]
            box[at] = LETTER * size * np.array([max(map(len, text.split("\n"))) for text in words]) + 9
            wanted = np.maximum(np.where(asks, box[at] + 5, 1.7 * size), 1.3 * LETTER * size * branch + 8)
            if wanted.sum() <= WIDTH:
                break
        else:
            size, words, wanted = 0.0, [""] * len(at), np.full(len(at), min(WIDTH / len(at), 24))
        above = nodes.parent[at]
        # A node belongs over the middle of its leaves, and moves with its parent if that was pushed aside.
        ideal = x[above] + pitch * (middle[at] - middle[above]) if level else np.array([WIDTH / 2])
        stretch = min(WIDTH / wanted.sum(), SLACK)
        room[at], box[at] = wanted * stretch, box[at] * stretch
        x[at], font[at] = _pushed_apart(ideal, room[at]), size
        texts += words
    return _Placement(x, box, font, room, texts)


def _pushed_apart(ideal: Floats, widths: Floats) -> Floats:
    """Centres near `ideal`, in the same order, within the panel and without overlap."""
    packed = widths.cumsum() - widths / 2
    slack = ideal - packed  # there is no overlap if the slack never falls from left to right
    rising = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return packed + np.clip(rising, 0, max(WIDTH - widths.sum(), 0))
