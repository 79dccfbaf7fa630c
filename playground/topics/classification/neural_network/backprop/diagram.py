"""The small network, with each number written on it from the step that computes it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.arrays import Floats
from playground.scene.colors import ACCENT, GOOD, MUTED, PAPER
from playground.scene.facts import measured
from playground.scene.layers import Labels, Layer, Points, Steps
from playground.scene.panels import Axis, Key, Panel
from playground.scene.shapes import rectangles, segments
from playground.topics.classification.neural_network.backprop.example import (
    MAX_NEURONS,
    Stage,
    WorkedExample,
)
from playground.wording import num

MAX_LABELLED = 6  # edges into one layer; of more, only those that a step uses get their numbers
LOSS_GAP = 0.55  # from the outputs to the loss; layers are 1 apart
NEURON_SIZE, COLUMN_HEIGHT = 54, 280  # in pixels
KEYS = [Key("forward: values", GOOD, "line"), Key("backward: gradients", ACCENT, "line")]


def diagram_panel(example: WorkedExample) -> Panel:
    places = [np.column_stack([np.full(n, column), _heights(n)]) for column, n in enumerate(example.sizes)]
    # Below a single output, the loss leaves more width for the edges' numbers.
    loss = np.array([len(places) - 1, 0.2] if example.sizes[-1] == 1 else [len(places) - 1 + LOSS_GAP, 0.5])
    edges = [_edges(example, layer, places) for layer in range(len(places) - 1)]
    layers = [
        segments(places[-1], loss, color=MUTED, width=1.5, dash="dot"),
        *(drawn for group in edges for drawn in group),
        *(drawn for column, at in enumerate(places) for drawn in _neurons(example, column, at)),
        *_loss(example, loss),
    ]
    x = Axis("", (-0.24 if example.sizes[0] > MAX_NEURONS else -0.11) * loss[0], 1.16 * loss[0])
    note = "smaller than the one in your settings" * example.reduced
    return Panel("Network", x, Axis("", 0, 1), layers, bare=True, aspect=0.9, legend=KEYS, note=note)


def _heights(n: int) -> Floats:
    if n == 1 or n > MAX_NEURONS:
        return 1 - (np.arange(n) + 0.5) / n
    return np.linspace(0.83, 0.17, n)


def _texts(symbol: str, values: Any, digits: int = 3) -> list[str]:
    return [f"{symbol} = " * bool(symbol) + num(value, digits) for value in np.ravel(values)]


def _parameter_texts(example: WorkedExample, symbol: str, before: Floats, after: Floats) -> Steps:
    """The old values, then both at the update, and then the new ones."""
    both = [f"{old} → {new}" for old, new in zip(_texts("", before, 4), _texts("", after, 4), strict=True)]
    at = [{"update": 1, "result": 2}.get(stage.kind, 0) for stage in example.stages]
    return Steps([_texts(symbol, before), both, _texts(symbol, after)], np.array(at))


def _steps_of(example: WorkedExample, stages: Sequence[Stage]) -> Any:
    return np.array([example.stages.index(stage) for stage in stages])


def _edges(example: WorkedExample, layer: int, places: Sequence[Floats]) -> list[Layer]:
    (W, _), (new, _) = example.before.layers[layer], example.after.layers[layer]
    gradient, last = example.before.gradients[layer][0].ravel(), len(example.stages) - 1
    i, j = np.indices(W.shape).reshape(2, -1)
    start, end = places[layer][i], places[layer + 1][j]
    derived_at = _steps_of(example, [Stage("edge", layer, b, a) for a, b in zip(i, j, strict=True)])
    steps = np.arange(last + 1)[:, None]
    forward = steps == _steps_of(example, [Stage("forward", layer, b) for b in j])
    backward = steps == derived_at
    if layer:
        backward |= steps == _steps_of(example, [Stage("delta", layer - 1, a) for a in i])
    used, crowded = forward | backward, W.size > MAX_LABELLED

    def along(share: Any) -> Floats:
        return start + share * (end - start)

    # Edges cross in the middle, so the numbers of slanting ones stand nearer to their start.
    slanting = start[:, 1] != end[:, 1]
    crossing = slanting[:, None] & (min(W.shape) > 1 and not crowded)
    middle = np.where(crossing, 0.3, 0.5 if min(W.shape) > 1 else 0.45)
    x, y = along(middle).T
    text: dict[str, Any] = {"size": 14, "room": 0.58}
    names = example.names[layer], example.names[layer + 1]
    return [
        segments(
            start,
            end,
            color=Steps(np.select([forward, backward], [GOOD, ACCENT], MUTED)),
            width=Steps(np.where(used, 3, 1.5)),
            opacity=Steps(np.where(used, 1, 0.45)),
        ),
        segments(  # answers the pointer, but not where the edge runs under a neuron
            along(0.22),
            along(0.78),
            opacity=0.001,
            tips=[f"From {names[0][a]} to {names[1][b]}" for a, b in zip(i, j, strict=True)],
            facts=[
                measured("Weight w", W.ravel()),
                measured("Gradient g", np.where(steps >= derived_at, gradient, np.nan)),
                measured("After the update", np.where(steps >= last - 1, new.ravel(), np.nan)),
            ],
        ),
        # A gap in a highlighted edge keeps its numbers readable.
        segments(
            along(middle - 0.1),
            along(middle + 0.1),
            color=PAPER,
            width=5,
            opacity=Steps(1.0 * used * slanting),
        ),
        segments(along(0.7), along(0.78), color=GOOD, width=3, arrow=True, opacity=Steps(1.0 * forward)),
        segments(along(0.78), along(0.7), color=ACCENT, width=3, arrow=True, opacity=Steps(1.0 * backward)),
        Labels(
            x,
            y,
            _parameter_texts(example, "w", W, new),
            opacity=Steps(1.0 * used) if crowded else 1.0,
            shift=(0, -10),
            **text,
        ),
        Labels(
            x,
            y,
            _texts("g", gradient),
            color=ACCENT,
            since=derived_at,
            until=derived_at + 1 if crowded else last,
            shift=(0, 10),
            **text,
        ),
    ]


def _circles(at: Floats, size: float, colors: Any) -> list[Layer]:
    x, y = at.T
    return [
        Points(x, y, color=PAPER, symbol=0, size=size),
        Points(x, y, color=Steps(colors), symbol=0, size=size, opacity=0.22),
        Points(x, y, color=Steps(colors), symbol=0, size=size, hollow=True),
    ]


def _neurons(example: WorkedExample, column: int, at: Floats) -> list[Layer]:
    (x, y), n, layer, last = at.T, len(at), column - 1, len(example.stages) - 1
    size, crowded = min(NEURON_SIZE, COLUMN_HEIGHT / n + 8), n > MAX_NEURONS
    steps, names = np.arange(last + 1)[:, None], example.names[column]
    before, after = (example.values(found)[column] for found in (example.before, example.after))
    values = np.where(steps < last, before, after)
    computed_at, derived_at = np.zeros(n, dtype=int), np.full(n, -1)
    facts, beside = [], []
    if column:
        computed_at = _steps_of(example, [Stage("forward", layer, j) for j in range(n)])
        derived_at = _steps_of(example, [Stage("delta", layer, j) for j in range(n)])
        z = np.where(steps < last, example.before.z[layer], example.after.z[layer])
        if example.is_output(layer) and n > 1:  # softmax needs every score
            values = np.where(steps <= computed_at[-1], z, values)
        (_, b), (_, new) = example.before.layers[layer], example.after.layers[layer]
        delta = example.before.gradients[layer][1]
        facts = [
            measured("Bias b", np.where(steps < last - 1, b, new)),
            measured("Sum z", np.where(steps >= computed_at, z, np.nan)),
            measured("δ = ∂L/∂z", np.where((derived_at <= steps) & (steps < last), delta, np.nan)),
        ]
        # The numbers stand on the side that faces away from the middle, where the edges are.
        for side, offsets in (
            (y >= 0.5, (-size / 2 - 26, -size / 2 - 10)),
            (y < 0.5, (size / 2 + 11, size / 2 + 27)),
        ):
            text: dict[str, Any] = {"opacity": 1.0 * side, "size": 14, "room": 0.66}
            beside += [
                Labels(x, y, _parameter_texts(example, "b", b, new), shift=(0, offsets[0]), **text),
                Labels(
                    x,
                    y,
                    _texts("δ", delta),
                    color=ACCENT,
                    shift=(0, offsets[1]),
                    since=derived_at,
                    until=last,
                    **text,
                ),
            ]
    colors = np.select([steps == computed_at, steps == derived_at], [GOOD, ACCENT], MUTED)
    name: dict[str, Any] = {"shift": (0, -12), "size": 14}
    if crowded:
        name = {"shift": ((1 if column else -1) * (size / 2 + 4), 0), "align": "left" if column else "right"}
    texts = Steps([_texts("", row) for row in values])
    return [
        *_circles(at, size, colors),
        rectangles(x - 0.11, x + 0.11, y - 0.05, y + 0.05, fill=0.001, tips=names, facts=facts),
        Labels(x, y, names, **name),
        Labels(x, y, texts, size=min(14, size / 3.4), shift=(0, 0 if crowded else 7), since=computed_at),
        *(() if crowded else beside),
    ]


def _loss(example: WorkedExample, at: Floats) -> list[Layer]:
    kinds = np.array([stage.kind for stage in example.stages])
    losses = np.where(kinds == "result", example.after.loss, example.before.loss)
    colors = np.where(np.isin(kinds, ["loss", "result"]), GOOD, MUTED)[:, None]
    since = example.stages.index(Stage("loss"))
    return [
        *_circles(at[None], NEURON_SIZE, colors),
        Labels(at[0], at[1], "loss L", shift=(0, -11)),
        Labels(at[0], at[1], Steps(_texts("", losses)), size=14, shift=(0, 7), since=since),
    ]
