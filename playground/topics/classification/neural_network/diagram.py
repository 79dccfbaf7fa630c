"""The network itself: each neuron as a small picture of what it computes, and each weight as an edge."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.descent.losses import softmax
from playground.algorithms.networks.architecture import input_features
from playground.algorithms.networks.backpropagation import unpack
from playground.algorithms.networks.neural_network import NetworkStep
from playground.arrays import Floats
from playground.data.problem import Problem
from playground.data.source import Bounds
from playground.scene.colors import FAINT, INK, MUTED, PAPER
from playground.scene.facts import measured
from playground.scene.fields import Grid
from playground.scene.fit_result import FitResult
from playground.scene.layers import Field, Labels, Layer, Lines, Steps
from playground.scene.panels import Axis, Key, Panel
from playground.scene.plane import data_points
from playground.scene.shapes import rectangles
from playground.topics.classification.neural_network.layout import BUTTON, HEIGHT, WIDTH, NetworkLayout

CURVE_POINTS = 48
SHADES = 6  # a map's strength moves in steps of this many in 255: too fine to see, and far less to send


class Neuron(NamedTuple):
    """Its position in the list of neurons is the id that links its box, its edges and its enlargement."""

    name: str
    box: Bounds
    values: Floats  # from −1 to 1, at each node of the grid; per step, except for an input
    palette: tuple[int, int]  # the colours of negative and positive values
    on: bool = True


def sign_colors(problem: Problem) -> tuple[int, int]:
    """Of two classes, the second is the positive one. With more, signs must not look like classes."""
    if len(problem.classes) > 2:
        return MUTED, 6
    return (0, 1) if problem.regression else (int(problem.palette[0]), int(problem.palette[1]))


def network_panel(fit: FitResult, steps: Sequence[NetworkStep]) -> tuple[Panel, list[Layer]]:
    """The diagram, and the layers that enlarge a neuron on the data's panel while it is hovered over."""
    problem, layout = fit.problem, NetworkLayout.of(fit)
    crowded = sum(steps[0].sizes[1:]) > 14
    grid = Grid(
        problem.bounds, *((CURVE_POINTS, 1) if problem.regression else (20, 14) if crowded else (26, 19))
    )
    neurons = list(_neurons(fit, steps, layout, grid))

    maps: list[Layer] = []
    enlarged: list[Layer] = []
    left, right, _, top = problem.bounds
    for link, neuron in enumerate(neurons):
        picture = _curve if problem.regression else _map
        small, large = picture(neuron, grid, problem.bounds, link)
        maps.append(small)
        if link < len(neurons) - 1 or steps[0].task.n_outputs > 1:  # a lone output is already on show
            enlarged += [
                rectangles(*problem.bounds, color=PAPER, fill=1.0, reveal=link),
                large,
                *data_points(
                    problem, reveal=link, coordinates=False, opacity=0.3 if problem.regression else 0.9
                ),
                Labels((left + right) / 2, top, neuron.name, size=14, shift=(0, 14), reveal=link),
            ]
    on = np.array([neuron.on for neuron in neurons])
    hints = [f"\nClick to switch it {'off' if state else 'on'}" for state in on[: len(layout.features)]]
    outlines = rectangles(
        *np.array([neuron.box for neuron in neurons]).T,
        fill=0.001,  # makes the inside respond to the pointer
        width=np.where(on, 1.4, 1.0),
        color=np.where(on, INK, FAINT),
        link=np.arange(len(neurons)),
        tips=[neuron.name + "".join(hints[i : i + 1]) for i, neuron in enumerate(neurons)],
    )
    inputs = layout.columns[0]
    names = Labels(
        np.full(len(inputs.y), inputs.left - 5),
        inputs.y,
        list(layout.features.values()),
        color=np.where(on[: len(inputs.y)], INK, MUTED),
        align="right",
    )
    negative, positive = sign_colors(problem)
    panel = Panel(
        "Network",
        Axis("", 0, WIDTH),
        Axis("", 0, HEIGHT),
        [_edges(fit, steps, layout), *maps, outlines, names, *_controls(layout)],
        equal=True,
        bare=True,
        legend=[Key("negative weight", negative, "line"), Key("positive weight", positive, "line")],
        note="each box shows one neuron’s output",
        click="edit",
    )
    return panel, enlarged


def _neurons(
    fit: FitResult, steps: Sequence[NetworkStep], layout: NetworkLayout, grid: Grid
) -> Iterator[Neuron]:
    problem, model, palette = fit.problem, fit.run.algorithm, sign_colors(fit.problem)
    nodes = grid.points[:, : problem.X.shape[1]]
    every = input_features(nodes, list(layout.features))
    for row, (name, label) in enumerate(layout.features.items()):
        values = every[:, row] / (np.abs(every[:, row]).max() or 1)
        yield Neuron(f"Input {label}", layout.columns[0].extent(row), values, palette, name in model.features)

    inputs = input_features(nodes, model.features)
    _, *hidden, outputs = zip(*(model.values(step, inputs) for step in steps), strict=True)
    for depth, per_step in enumerate(hidden, 1):
        for row, values in enumerate(np.stack([a.T for a in per_step], axis=1)):
            name = f"Layer {depth}, neuron {row + 1}"
            yield Neuron(name, layout.columns[depth].extent(row), _within_one(values), palette)

    last = layout.columns[-1]
    if len(last.y) == 1:
        z = np.array(outputs)[..., 0]
        yield Neuron(
            "Output", last.extent(0), _within_one(z) if problem.regression else np.tanh(z / 2), palette
        )
        return
    for code, shares in enumerate(np.array([softmax(z).T for z in outputs]).swapaxes(0, 1)):
        color = int(problem.palette[code])
        yield Neuron(f"Probability of {problem.classes[code]}", last.extent(code), shares, (color, color))


def _within_one(values: Floats) -> Floats:
    return values / np.maximum(np.abs(values).max(axis=1, keepdims=True), 1)


def _map(neuron: Neuron, grid: Grid, bounds: Bounds, link: int) -> tuple[Layer, Layer]:
    strength = (np.abs(neuron.values) * (255 / SHADES)).astype(np.uint8) * SHADES
    shared = grid.layer_value(strength), grid.layer_value(neuron.values > 0), neuron.palette
    return (
        Field(neuron.box, *shared, tint=(0, 0.92 if neuron.on else 0.25), border=0),
        Field(grid.bounds, *shared, tint=(0, 0.6), border=0, reveal=link),
    )


def _curve(neuron: Neuron, grid: Grid, bounds: Bounds, link: int) -> tuple[Layer, Layer]:
    """With one feature, what a neuron computes is a curve over x."""

    def within(box: Bounds, **style: Any) -> Lines:
        left, right, bottom, top = box
        y = (bottom + top) / 2 + 0.42 * (top - bottom) * neuron.values.round(2)
        return Lines(np.linspace(left, right, grid.columns), Steps(y) if y.ndim > 1 else y, **style)

    return within(neuron.box, color=INK if neuron.on else FAINT, width=1.8), within(
        bounds, width=3, reveal=link
    )


def _edges(fit: FitResult, steps: Sequence[NetworkStep], layout: NetworkLayout) -> Lines:
    sizes, columns = steps[0].sizes, layout.columns
    along = np.linspace(0, 1, 12)
    ease = along**2 * (3 - 2 * along)
    used = [name in fit.run.algorithm.features for name in layout.features]
    xs, ys, links, places = [], [], [], []
    for depth, (positions, _) in enumerate(unpack(np.arange(len(steps[0].theta)), sizes)):
        source, target = columns[depth : depth + 2]
        i, j = np.indices(positions.shape).reshape(2, -1)
        start = (source.y if depth else source.y[used])[i]
        # Edges arrive spread over the box's side, so that each can be told from the rest.
        end = target.y[j] - 1.3 * target.half * ((i + 0.5) / len(positions) - 0.5)
        xs.append(np.tile(source.right + 1 + along * (target.left - source.right - 2), (len(i), 1)))
        ys.append(start[:, None] + ease * (end - start)[:, None])
        links.append(sum(len(column.y) for column in columns[: depth + 1]) + j)
        places.append(positions.ravel())
    weights = np.array([step.theta for step in steps])[:, np.concatenate(places)]
    size = np.tanh(np.abs(weights) / 3.5)
    negative, positive = sign_colors(fit.problem)
    return Lines(
        np.vstack(xs),
        np.vstack(ys),
        color=Steps(np.where(weights > 0, positive, negative)),
        width=Steps((0.4 + (6.5 if weights.shape[1] < 60 else 4) * size).round(1)),
        opacity=Steps((0.35 + 0.6 * size).round(2)),
        link=np.concatenate(links),
        facts=[measured("Weight w", weights)],
    )


def _controls(layout: NetworkLayout) -> list[Layer]:
    buttons, headings = layout.buttons(), layout.headings()
    x, y = np.array([(button.x, button.y) for button in buttons]).T
    opacity = np.array([1.0 if button.allowed else 0.3 for button in buttons])
    sides, tips = (x - BUTTON, x + BUTTON, y - BUTTON, y + BUTTON), [button.tip for button in buttons]
    across, up = np.array([(heading.x, heading.y) for heading in headings]).T
    return [
        rectangles(*sides, color=MUTED, fill=0.22, opacity=opacity, tips=tips),
        Labels(x, y, [button.sign for button in buttons], size=16, opacity=opacity),
        Labels(across, up, [heading.text for heading in headings]),
    ]
