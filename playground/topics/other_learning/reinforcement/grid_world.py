"""The board of a grid world. A cell is one unit across, and rows run downwards from y = 0."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playground.algorithms.reinforcement.world import ACTIONS, COIN, GOAL, PIT, REWARDS, WALL
from playground.arrays import Floats, Ints
from playground.data.ties import first_max
from playground.scene.colors import ACCENT, GOOD, INK, MUTED, PAPER, rgb
from playground.scene.fit_result import FitResult
from playground.scene.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Panel
from playground.scene.shapes import discs
from playground.topics.other_learning.reinforcement.scores import world_of
from playground.wording import num

AGENT, TRAIL, VIOLET = 0, 5, 6  # from the classes' colours
GOLD, BRONZE, SLATE, MORTAR, BLACK, WHITE = rgb(
    np.array([[247, 197, 62], [176, 120, 10], [98, 110, 128], [150, 160, 175], [14, 16, 22], [255] * 3])
).tolist()
# Shapes are complex numbers about a cell's centre, so that a product turns them.
HEADINGS = np.array([column - 1j * row for row, column in ACTIONS.values()])
CELL = (0.38 * 2**0.5 * np.exp(1j * np.pi * (np.arange(4) + 0.5) / 2))[:, None]
CELL = (CELL + 0.09 * np.exp(1j * np.pi / 2 * (np.arange(4)[:, None] + np.linspace(0, 1, 4)))).ravel()
ARROW = np.array([0.19, 0.12j, 0.04j, -0.16 + 0.04j, -0.16 - 0.04j, -0.04j, -0.12j])
WEDGE = np.array([0.03, 0.45 + 0.42j, 0.45 - 0.42j])
FLAG = np.array([-0.14 + 0.35j, 0.26 + 0.21j, -0.14 + 0.07j])
POLE = np.array([-0.14 + 0.36j, -0.14 - 0.12j])
GAP = complex(np.nan, np.nan)
LINKS = np.array([[0.08j, 1 + 0.08j, GAP, GAP, GAP], [0.08j, -0.1j, GAP, -0.48j, -0.92j]])
BRIDGES = np.array([[0.44, 0.56], [-0.47j, -0.53j]])  # for cells that are full of numbers
BRICKS = np.array(
    [[-0.46 + y, 0.46 + y] for y in (0.16j, -0.16j)]
    + [[0.16j, 0.46j], [-0.16j, -0.46j], *([x - 0.16j, x + 0.16j] for x in (-0.22, 0.22))]
)


def _shapes(places: Any, shape: Any, **style: Any) -> Lines:
    """The shape, or each of several, at each place."""
    corners = np.add.outer(places, shape).reshape(-1, shape.shape[-1])
    return Lines(corners.real, corners.imag, **{"fill": 1.0, "width": 0, **style})


def _xy(places: Any) -> Floats:
    return np.column_stack([places.real, places.imag])


def signed(value: float) -> str:
    return "+" * (value > 0) + num(value, 3)


class Board:
    def __init__(self, fit: FitResult) -> None:
        self.world = world_of(fit)
        self.rows, self.columns = fit.problem.X.shape
        row, column = np.divmod(np.arange(len(self.world.cells)), self.columns)
        self.places = column - 1j * row
        self.floor = self.places[self.world.live]
        self.zoom = min(8 / self.columns, 5.5 / self.rows, 1.2)  # for sizes that are in pixels

    def name(self, state: int) -> str:
        row, column = divmod(state, self.columns)
        return f"{chr(ord('A') + column)}{row + 1}"

    def panel(self, title: str, layers: Sequence[Layer], *, small: bool = False, **options: Any) -> Panel:
        margin = 0.5 if small else 0.8
        return Panel(
            title,
            Axis("", -margin, self.columns - 0.5),
            Axis("", 0.5 - self.rows, margin),
            [*self._cell_layers(), *([] if small else self._label_layers()), *layers],
            equal=True,
            bare=True,
            click="paint",
            **options,
        )

    def _of(self, kind: int) -> Any:
        return self.places[self.world.cells == kind]

    def _cell_layers(self) -> list[Layer]:
        walls, coins, pits, goals = map(self._of, (WALL, COIN, PIT, GOAL))
        return [
            _shapes(self.places, CELL, color=MUTED, fill=0.13),
            _shapes(self.places[[self.world.start]], CELL, color=AGENT, fill=0.01, width=2),
            _shapes(walls, CELL, color=SLATE),
            _shapes(walls, BRICKS, color=MORTAR, fill=0, width=1.2),
            _shapes(coins, CELL, color=GOLD, fill=0.2),
            discs(_xy(coins + 0.11j), 0.23, color=BRONZE),
            discs(_xy(coins + 0.12j), 0.205, color=GOLD),
            discs(_xy(coins + 0.12j), 0.13, color=BRONZE, fill=0.15, width=1),
            _shapes(pits, CELL, color=ACCENT, fill=0.2),
            *(discs(_xy(pits + 0.12j), radius, color=BLACK, fill=0.5) for radius in (0.27, 0.22, 0.16)),
            _shapes(goals, CELL, color=VIOLET),
            _shapes(goals, FLAG, color=GOLD),
            _shapes(goals, POLE, color=WHITE, fill=0, width=2),
        ]

    def _label_layers(self) -> list[Layer]:
        columns, rows, size = np.arange(self.columns), np.arange(self.rows), max(13 * self.zoom, 9)
        prizes = [(self._of(kind), signed(prize)) for kind, prize in REWARDS.items()]
        return [
            Labels(
                columns, 0.66, [self.name(column)[0] for column in columns.tolist()], color=MUTED, size=12
            ),
            Labels(-0.66, -rows, [str(row + 1) for row in rows], color=MUTED, size=12),
            *(Labels(at.real, at.imag - 0.3, text, size=size) for at, text in prizes),
        ]

    def values(self, Q: Floats) -> list[Layer]:
        """Each cell's tint, arrow and value, from Q as (steps, states, actions)."""
        Q = Q[:, self.world.live]
        V = Q.max(axis=2)
        # An action that is best only because it has never been tried gets no arrow.
        best = (first_max(Q)[..., None] == np.arange(len(ACTIONS))) & (Q != 0)
        shown = Steps(best.reshape(len(Q), -1))
        return [
            _shapes(self.floor, CELL, **_tint(V, Steps)),
            _shapes(self.floor + 0.09j, HEADINGS[:, None] * ARROW, color=INK, fill=0.72, opacity=shown),
            Labels(self.floor.real, self.floor.imag - 0.29, _texts(V), size=max(12 * self.zoom, 9)),
        ]

    def best_actions(self, Q: Floats) -> list[Layer]:
        """A still picture of Q*, with an arrow for each of several equally good actions."""
        Q = Q[self.world.live]
        best = np.isclose(Q, Q.max(axis=1, keepdims=True), 1e-9, 0) & (Q != 0)
        arrows = HEADINGS[:, None] * (1.15 * (ARROW.real + 0.16) + 0.9j * ARROW.imag)
        return [
            _shapes(self.floor, CELL, **_tint(Q.max(axis=1), np.asarray)),
            _shapes(self.floor, arrows, color=INK, fill=0.8, opacity=best.ravel()),
        ]

    def action_values(self, Q: Floats) -> list[Layer]:
        """A wedge for each action of each cell, from Q as (steps, states, actions)."""
        Q = Q[:, self.world.live].reshape(len(Q), -1)
        spots = np.add.outer(self.floor, 0.25 * HEADINGS.real + 0.31j * HEADINGS.imag).ravel()
        return [
            _shapes(self.floor, HEADINGS[:, None] * WEDGE, **_tint(Q, Steps)),
            Labels(spots.real, spots.imag, _brief_texts(Q), size=max(10 * self.zoom, 8)),
        ]

    def agent(self, walks: Sequence[Ints], frames: int = 6) -> list[Layer]:
        """At each step it stands at the end of that step's walk, which it has glided along."""
        track = [self.places[walks[0][-1:]]]
        for walk in walks[1:]:
            shares = np.arange(1, frames + 1) / frames
            track.append(np.interp(shares * (len(walk) - 1), np.arange(len(walk)), self.places[walk]))
        places = np.concatenate(track) + 0.08j
        x, y = Tween(places.real, frames), Tween(places.imag, frames)
        return [
            Points(x, y, color=AGENT, size=30 * self.zoom, outline=WHITE),
            *(
                Labels(x, y, "•", color=PAPER, size=22 * self.zoom, shift=(side * self.zoom, -2))
                for side in (-5, 5)
            ),
        ]

    def trail(self, paths: Sequence[Ints], per_action: bool) -> Lines:
        """A link between each two cells that a step's path has joined, broken where numbers stand."""
        walked = np.zeros((len(paths), len(self.places), 2), dtype=bool)  # to the right of a cell, and below
        for links, path in zip(walked, paths, strict=True):
            strides = np.abs(np.diff(path))
            links[
                np.minimum(path[:-1], path[1:])[strides > 0], 1 * (strides[strides > 0] == self.columns)
            ] = True
        shown = Steps(0.6 * walked.reshape(len(paths), -1))
        shape = BRIDGES if per_action else LINKS
        return _shapes(self.places, shape, color=TRAIL, fill=0, width=7 * self.zoom, opacity=shown)


def _tint(values: Floats, each: Any) -> dict[str, Any]:
    strength = 0.6 * (np.abs(values) / max(REWARDS.values())).clip(max=1) ** 0.7
    return {"color": each(np.where(values < 0, ACCENT, GOOD)), "opacity": each(strength.round(2))}


def _brief_texts(values: Floats) -> Steps:
    """Two digits at most, since four of these share a cell even on a phone."""
    rows = np.where(np.abs(values) < 9.95, values.round(1), values.round()).tolist()
    return Steps([[f"{v:g}".replace("-", "−") if v else "" for v in row] for row in rows])


def _texts(values: Floats) -> Steps:
    rows = values.round(2).tolist()
    return Steps([[f"{v:.2f}".replace("-", "−") if v else "" for v in row] for row in rows])
