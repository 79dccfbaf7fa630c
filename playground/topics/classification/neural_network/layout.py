"""Where the parts of a network's diagram stand, and what a click on them changes."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from playground.algorithms.networks.architecture import (
    MAX_LAYERS,
    MAX_NEURONS,
    available_features,
    widths_in,
)
from playground.arrays import Floats
from playground.data.problem import ASPECT_RATIO
from playground.scene.fit_result import FitResult
from playground.scene.panels import Gesture
from playground.wording import count

WIDTH, HEIGHT = 520.0, 344.0  # about a pixel per unit on a laptop
FLOOR, CEILING = 2.0, 290.0  # of the neurons; the buttons are above
LAYERS_ROW, NEURONS_ROW = 333.0, 306.0
BUTTON = 9.0  # half a button's width


class NeuronColumn(NamedTuple):
    x: float
    y: Floats  # of each box's centre, top first
    half: float  # of a box's height

    @property
    def left(self) -> float:
        return self.x - ASPECT_RATIO * self.half

    @property
    def right(self) -> float:
        return self.x + ASPECT_RATIO * self.half

    def extent(self, row: int) -> tuple[float, float, float, float]:
        return self.left, self.right, self.y[row] - self.half, self.y[row] + self.half


class Button(NamedTuple):
    x: float
    y: float
    sign: str
    tip: str
    widths: list[int]  # the hidden layers after a click
    allowed: bool


class Heading(NamedTuple):
    x: float
    y: float
    text: str


@dataclass(frozen=True)
class NetworkLayout:
    features: dict[str, str]  # every input on offer, whether or not it is on
    widths: list[int]
    columns: list[NeuronColumn]  # inputs, hidden layers, outputs

    @classmethod
    def of(cls, fit: FitResult) -> "NetworkLayout":
        features = available_features(fit.problem.X.shape[1])
        widths = widths_in(fit.run.algorithm.hidden_layer_sizes)
        counts = [len(features), *widths, fit.run.final.task.n_outputs]
        half = min(24.0, 0.42 * (CEILING - FLOOR) / max(counts[:-1]), 60 / len(counts) + 6)
        halves = [half] * (len(counts) - 1) + [
            half * 1.35 if counts[-1] == 1 else min(half, 120 / counts[-1])
        ]
        across = np.linspace(62 + ASPECT_RATIO * half, WIDTH - 3 - ASPECT_RATIO * halves[-1], len(counts))
        columns = []
        for x, n, size in zip(across.tolist(), counts, halves, strict=True):
            pitch = min((CEILING - FLOOR) / n, 3.6 * size)
            columns.append(
                NeuronColumn(x, (CEILING + FLOOR) / 2 - pitch * (np.arange(n) - (n - 1) / 2), size)
            )
        return cls(features, widths, columns)

    @property
    def middle(self) -> float:
        return (self.columns[0].x + self.columns[-1].x) / 2

    def buttons(self) -> list[Button]:
        widths = self.widths
        deeper = [*widths, widths[-1] if widths else 4]
        found = [
            Button(self.middle - 78, LAYERS_ROW, "−", "Remove the last layer", widths[:-1], bool(widths)),
            Button(self.middle + 78, LAYERS_ROW, "+", "Add a layer", deeper, len(widths) < MAX_LAYERS),
        ]
        for depth, column in enumerate(self.columns[1:-1]):
            for change, sign, verb in ((-1, "−", "Remove"), (1, "+", "Add")):
                new = [width + change * (i == depth) for i, width in enumerate(widths)]
                allowed = 1 <= new[depth] <= MAX_NEURONS
                found.append(
                    Button(column.x + 18 * change, NEURONS_ROW, sign, f"{verb} a neuron", new, allowed)
                )
        return found

    def headings(self) -> list[Heading]:
        first, *hidden, last = self.columns
        return [
            Heading(first.x, NEURONS_ROW, "Inputs"),
            Heading(last.x, NEURONS_ROW, "Output" + "s" * (len(last.y) > 1)),
            Heading(self.middle, LAYERS_ROW, count(len(hidden), "hidden layer")),
            *(Heading(column.x, NEURONS_ROW, str(len(column.y))) for column in hidden),
        ]


def edit_network(fit: FitResult, click: Gesture) -> dict[str, Any]:
    layout, on = NetworkLayout.of(fit), fit.run.algorithm.features
    for button in layout.buttons():
        if button.allowed and max(abs(click.x - button.x), abs(click.y - button.y)) <= BUTTON + 4:
            return {"hidden_layer_sizes": ", ".join(map(str, button.widths))}
    inputs = layout.columns[0]
    for name, y in zip(layout.features, inputs.y, strict=True):
        if click.x <= inputs.right and abs(click.y - y) <= inputs.half:
            chosen = tuple(other for other in layout.features if (other in on) != (other == name))
            # With no input there would be no diagram left to click on.
            return {"features": chosen} if chosen else {}
    return {}
