"""Cleaning as a scene: a step per stage, with two columns as points that move, appear and go."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from playground.arrays import Floats, Ints
from playground.data.cleaning.pipeline import STAGES, CleaningResult
from playground.data.columns import numeric_columns
from playground.data.distances import distances
from playground.data.points import MAX_CLASSES, PointSet
from playground.data.problem import bounds_around
from playground.data.source import Bounds
from playground.data.splits import stratified_sample
from playground.scene.colors import ACCENT, FAINT, INK, MUTED
from playground.scene.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Key, Panel, Scene, TablePanel
from playground.scene.plane import marker_size
from playground.topics.preparation.preprocessing.captions import captions
from playground.topics.preparation.preprocessing.table import cell_text, table_panel
from playground.wording import count, num

VIEWS = {"table": "Table", "spread": "Histograms", "neighbours": "Neighbours"}
NEIGHBOURS = 7
MAX_POINTS = 2000
_UNSCALED = [*range(len(STAGES) - 1), -2]
_BINS = 24
_INSET = 0.025  # of each axis
_MARGIN = 0.09  # of each axis, set aside for rows that lack that value


class NearestRows(NamedTuple):
    rows: Ints
    distances: Floats


@dataclass(frozen=True, eq=False)
class ColumnPair:
    """Two columns followed through the stages. Arrays are (stage, row, column), with NaN for no value."""

    cleaning: CleaningResult
    names: tuple[str, ...]
    canvas: Bounds | None = None  # of a drawing
    drawable: bool = False

    @cached_property
    def values(self) -> Floats:
        values = np.full((len(STAGES), len(self.cleaning.tables["raw"]), 2), np.nan)
        for stage, table in zip(values, self.cleaning.tables.values(), strict=True):
            for position, name in enumerate(self.names):
                if name in table and (column := table[name]).dtype.kind in "iuf":
                    stage[table.index, position] = column.to_numpy(float)
        return values

    @cached_property
    def unscaled(self) -> Floats:
        """Scaling leaves every point in its place, and renumbers the axes."""
        return self.values[_UNSCALED]

    @cached_property
    def bounds(self) -> Bounds:
        """Around the corrected values, so that a −999 that was corrected leaves no empty space."""
        corrected = self.values[STAGES.index("spellings") : -1]
        least, most = (extreme.reduce(corrected, axis=(0, 1)) for extreme in (np.fmin, np.fmax))
        corners = np.array([np.nan_to_num(least), np.nan_to_num(most, nan=1)])
        return bounds_around(
            corners, False, None if self.canvas is None else np.reshape(self.canvas, (2, 2)).T
        )

    @cached_property
    def axes(self) -> list[Axis]:
        return [Axis(self.names[0], *self.bounds[:2]), Axis(self.names[1], *self.bounds[2:])]

    def relabelled(self, axis: Axis, step: int) -> Axis:
        scaler = self.cleaning.scalers.get(axis.title)
        if step < len(STAGES) - 1 or not scaler:
            return axis
        title = f"{axis.title} ({self.cleaning.choices.scaling})"
        return replace(axis, title=title, offset=scaler.apply(0)[0], scale=1 / scaler.scale[0])

    @cached_property
    def query(self) -> int | None:
        """The most central of the rows that are complete at every stage."""
        whole = np.flatnonzero(~np.isnan(self.values).any(axis=(0, 2)))
        if len(whole) < 2:
            return None
        ranks = pd.DataFrame(self.values[0, whole]).rank(pct=True).to_numpy()
        return int(whole[np.abs(ranks - 0.5).sum(axis=1).argmin()])

    def neighbours(self, step: int) -> NearestRows:
        """The rows nearest to the query in that stage's units."""
        X = self.values[step]
        rows = np.setdiff1d(np.flatnonzero(~np.isnan(X).any(axis=1)), [self.query or 0], assume_unique=True)
        to_query = distances(X[[self.query]], X[rows])[0]
        nearest = np.argsort(to_query, kind="stable")[:NEIGHBOURS]
        return NearestRows(rows[nearest], to_query[nearest])


def column_pair(cleaning: CleaningResult, x: str, y: str) -> ColumnPair | None:
    """A column that never holds numbers gives way to one that does, if there is one."""
    numeric = [
        name for stage in ("spellings", "encoding") for name in numeric_columns(cleaning.tables[stage])
    ]
    names = tuple(dict.fromkeys([*(name for name in (x, y) if name in numeric), *numeric]))[:2]
    return ColumnPair(cleaning, names) if len(names) == 2 else None


def cleaning_scene(cleaning: CleaningResult, plot: ColumnPair | None, view: str) -> Scene:
    panels: list[Panel | TablePanel]
    share, lead = 0.58, 0
    if plot is None:
        panels = [table_panel(cleaning)]
    elif view == "spread":
        panels = [_scatter(plot), _histogram(plot, 1), _histogram(plot, 0)]
    elif view == "neighbours" and plot.query is not None:
        panels = [_scatter(plot, _links(plot)), _neighbour_table(plot)]
    else:
        panels = [table_panel(cleaning), _scatter(plot)]
        share, lead = 0.62, 1
    sentences = captions(cleaning, plot.names[1] if plot else "")
    return Scene(panels, sentences, unit="Stage", ending="", lead=lead, main_share=share, pace=0.6)


def _scatter(plot: ColumnPair, beneath: list[Layer] | None = None) -> Panel:
    cleaning = plot.cleaning
    codes, keys = _classes(cleaning)
    rows = stratified_sample(codes + 1, MAX_POINTS)
    low, high = np.array([(axis.low, axis.high) for axis in plot.axes]).T
    XY = plot.values[:, rows][_UNSCALED]
    present = np.array([np.isin(rows, table.index) for table in cleaning.tables.values()])
    missing = np.isnan(XY) & present[..., None]
    margin = _MARGIN * (high - low) * missing.any(axis=(0, 1))
    beyond = _beyond(XY, low, high)
    XY = np.where(missing, low - margin / 2, _pinned(XY, low, high))
    for step in range(1, len(STAGES)):  # a dropped row stays put while it is marked
        XY[step, ~present[step]] = XY[step - 1, ~present[step]]

    size = marker_size(len(rows))
    x, y = Tween(XY[..., 0]), Tween(XY[..., 1])
    moved = np.diff(missing, axis=0, prepend=missing[:1]).any(axis=2)
    touched = moved | np.diff(present, axis=0, prepend=present[:1])
    test = np.isin(rows, cleaning.test_rows)
    tips = [f"row {row + 1}" for row in rows.tolist()]
    layers = [
        *_margins(low, high, margin),
        *(beneath or []),
        Points(x, y, color=ACCENT, symbol=0, hollow=True, size=Steps(touched * (size + 8))),
        Points(x, y, color=codes[rows], hollow=test, size=size, until=present.sum(axis=0), tips=tips),
        *beyond,
    ]
    keys += [Key("test", MUTED, "hollow")] * bool(test.any()) + [Key("changed", ACCENT, "hollow", 0)] * bool(
        touched.any()
    )
    axes = [replace(axis, low=axis.low - room) for axis, room in zip(plot.axes, margin, strict=True)]
    relabel = [
        {"x": plot.relabelled(axes[0], t), "y": plot.relabelled(axes[1], t)} for t in range(len(STAGES))
    ]
    note = f"using {len(rows):,} of {len(codes):,}" if len(rows) < len(codes) else ""
    panel = Panel("Points", axes[0], axes[1], layers, legend=keys, note=note, relabel=Steps(relabel))
    return replace(panel, drawable=plot.drawable)


def _pinned(XY: Floats, low: Floats, high: Floats) -> Floats:
    """A value beyond its axis waits just inside the edge until it is corrected."""
    inset = _INSET * (high - low)
    return np.where(low > XY, low + inset, np.where(high < XY, high - inset, XY))


def _beyond(XY: Floats, low: Floats, high: Floats) -> list[Layer]:
    """The true value beside the furthest point that is pinned to each edge."""
    before, layers = XY[STAGES.index("merge")], list[Layer]()
    for column, sign in product((0, 1), (-1, 1)):
        excess = np.nan_to_num(sign * (before[:, column] - (high if sign > 0 else low)[column]))
        if excess.max() > 0:
            row = excess.argmax()
            x, y = np.where(np.isnan(before[row]), low, _pinned(before[row], low, high))
            shown = [f"{cell_text(before[row, column])}, off the axis"]
            texts = Steps([shown if value == before[row, column] else [""] for value in XY[:, row, column]])
            align, shift = ("right", (-9, 0)) if x > (low[0] + high[0]) / 2 else ("left", (9, 0))
            layers.append(Labels([x], [y], texts, color=ACCENT, size=12, align=align, shift=shift))  # type: ignore[arg-type]
    return layers


def _classes(cleaning: CleaningResult) -> tuple[Ints, list[Key]]:
    table = cleaning.tables["spellings"]
    if cleaning.label is None or table[cleaning.label].nunique() > MAX_CLASSES:
        return np.zeros(len(table), int), []
    codes, names = pd.factorize(table[cleaning.label], sort=True)
    palette = PointSet(np.empty((0, 2)), (), codes, tuple(map(str, names))).palette
    keys = [Key(cell_text(name), int(color)) for color, name in zip(palette, names, strict=False)]
    return np.append(palette, -1)[codes], keys


def _margins(low: Floats, high: Floats, margin: Floats) -> list[Layer]:
    """Grey strips along the axes, in which a row waits while it lacks that value."""
    (left, bottom), layers = low - margin, list[Layer]()
    for right, top, room in ((low[0], high[1], margin[0]), (high[0], low[1], margin[1])):
        if room:
            corners = np.array([left, right, right, left]), np.array([bottom, bottom, top, top])
            layers.append(Lines(*corners, color=FAINT, width=0, fill=0.5))
    if margin.any():
        x, y = (high[0], low[1]) if margin[1] else (low[0], high[1])
        align, shift = ("right", (-4, -8)) if margin[1] else ("left", (4, 10))
        layers.append(Labels([x], [y], "grey: value missing", color=MUTED, size=11, align=align, shift=shift))  # type: ignore[arg-type]
    return layers


def _histogram(plot: ColumnPair, column: int) -> Panel:
    axis = plot.axes[column]
    edges = np.linspace(axis.low, axis.high, _BINS + 1)
    pinned = plot.unscaled[..., column].clip(axis.low, axis.high)
    counts = np.array([np.histogram(X[~np.isnan(X)], edges)[0] for X in pinned])
    x = np.column_stack([edges[:-1], edges[:-1], edges[1:], edges[1:]])
    bars = Lines(x, Tween(counts[..., None] * np.array([0.0, 1, 1, 0])), color=MUTED, width=1, fill=0.4)
    rows = Axis("Points", 0, 1.1 * max(counts.max(), 1), whole=True)
    known = [X[~np.isnan(X)] for X in plot.values[..., column]]
    notes = [f"mean {num(X.mean().round(10), 3)}, σ {num(X.std(), 3)}" if len(X) else "" for X in known]
    relabel = [{"x": plot.relabelled(axis, step), "y": rows} for step in range(len(STAGES))]
    return Panel(
        f"Histogram of {cell_text(axis.title)}", axis, rows, [bars], note=Steps(notes), relabel=Steps(relabel)
    )


def _links(plot: ColumnPair) -> list[Layer]:
    ends = np.full((len(STAGES), NEIGHBOURS, 2, 2), np.nan)
    low, high = np.reshape(plot.bounds, (2, 2)).T
    for step, XY in enumerate(_pinned(plot.unscaled, low, high)):
        rows = plot.neighbours(step).rows
        ends[step, : len(rows), 0], ends[step, : len(rows), 1] = XY[plot.query], XY[rows]
    x, y = plot.unscaled[0, plot.query]
    return [
        Lines(Steps(ends[..., 0]), Steps(ends[..., 1]), color=INK, width=1.5),
        Points([x], [y], color=INK, symbol=0, hollow=True, size=20),
    ]


def _neighbour_table(plot: ColumnPair) -> TablePanel:
    cells, marks, notes = [], [], []
    previous = plot.neighbours(0).rows
    for step, XY in enumerate(plot.unscaled):
        rows, to_query = plot.neighbours(step)
        listed = zip([plot.query or 0, *rows], [0, *to_query], strict=True)
        cells.append([[f"row {row + 1}", *map(cell_text, XY[row]), num(d, 3)] for row, d in listed])
        new = np.flatnonzero(~np.isin(rows, previous))
        marks.append([(0, 0, MUTED), *((int(place) + 1, 0, ACCENT) for place in new)])
        notes.append(count(len(new), "new neighbour") if len(new) else "")
        previous = rows
    header = ["", *map(cell_text, plot.names), "distance"]
    return TablePanel("Nearest to the circled point", header, Steps(cells), Steps(marks), Steps(notes))
