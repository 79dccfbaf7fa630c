"""Cleaning as a scene: a step per stage, with two columns as points that move, appear and go."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from playground.arrays import Floats, Ints
from playground.data.cleaning.pipeline import STAGES, Cleaning
from playground.data.columns import numeric_columns
from playground.data.distances import distances
from playground.data.points import MAX_CLASSES
from playground.data.problem import frame_around
from playground.data.splits import stratified_sample
from playground.views.cleaning_captions import captions
from playground.views.cleaning_table import cell_text, table_panel
from playground.views.colors import ACCENT, FAINT, INK, MUTED
from playground.views.layers import Labels, Layer, Lines, Points, Steps, Tween
from playground.views.plane import marker_size
from playground.views.scene import Axis, Key, Panel, Scene, TablePanel
from playground.wording import count, num

VIEWS = {"table": "Table", "spread": "Spread", "neighbours": "Neighbours"}
NEIGHBOURS = 7
MOST_POINTS = 2000
_BINS = 24
_MARGIN = 0.09  # of each axis, set aside for rows that lack that value


@dataclass(frozen=True, eq=False)
class Plot:
    """Two columns followed through the stages. Arrays are (stage, row, column), with NaN for no value."""

    cleaning: Cleaning
    names: tuple[str, ...]

    @cached_property
    def values(self) -> Floats:
        rows = self.cleaning.tables["raw"].index
        tables = (table[[n for n in self.names if n in table]] for table in self.cleaning.tables.values())
        numeric = (table[numeric_columns(table)].reindex(index=rows, columns=self.names) for table in tables)
        return np.stack([table.to_numpy(dtype=float) for table in numeric])

    @cached_property
    def unscaled(self) -> Floats:
        """Scaling leaves every point in its place, and renumbers the axes."""
        return self.values[[*range(len(STAGES) - 1), -2]]

    @cached_property
    def axes(self) -> list[Axis]:
        known = [column[~np.isnan(column)] for column in self.unscaled.reshape(-1, 2).T]
        corners = np.array([(column.min(), column.max()) if len(column) else (0, 1) for column in known]).T
        bounds = np.reshape(frame_around(corners, equal_scale=False), (2, 2))
        return [Axis(name, low, high) for name, (low, high) in zip(self.names, bounds.tolist(), strict=True)]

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

    def neighbours(self, step: int) -> tuple[Ints, Floats]:
        """The rows nearest to the query in that stage's units, and their distances."""
        X = self.values[step]
        rows = np.setdiff1d(np.flatnonzero(~np.isnan(X).any(axis=1)), [self.query or 0], assume_unique=True)
        gaps = distances(X[[self.query]], X[rows])[0]
        nearest = np.argsort(gaps, kind="stable")[:NEIGHBOURS]
        return rows[nearest], gaps[nearest]


def plot_of(cleaning: Cleaning, x: str, y: str) -> Plot | None:
    """A column that never holds numbers gives way to one that does, if there is one."""
    numeric = [name for table in cleaning.tables.values() for name in numeric_columns(table)]
    names = tuple(dict.fromkeys([*(name for name in (x, y) if name in numeric), *numeric]))[:2]
    return Plot(cleaning, names) if len(names) == 2 else None


def cleaning_scene(cleaning: Cleaning, plot: Plot | None, view: str) -> Scene:
    panels: list[Panel | TablePanel]
    share = 0.58
    if plot is None:
        panels = [table_panel(cleaning)]
    elif view == "spread":
        panels = [_scatter(plot), _histogram(plot, 1), _histogram(plot, 0)]
    elif view == "neighbours" and plot.query is not None:
        panels = [_scatter(plot, _links(plot)), _neighbour_table(plot)]
    else:
        panels = [table_panel(cleaning), _scatter(plot)]
        share = 0.62
    sentences = captions(cleaning, plot.names[1] if plot else "")
    return Scene(panels, sentences, unit="Stage", ending="", main_share=share, pace=0.6)


def _scatter(plot: Plot, beneath: list[Layer] | None = None) -> Panel:
    cleaning = plot.cleaning
    codes, keys = _classes(cleaning)
    rows = stratified_sample(codes + 1, MOST_POINTS)
    low, high = np.array([(axis.low, axis.high) for axis in plot.axes]).T
    XY = plot.unscaled[:, rows]
    present = np.array([np.isin(rows, table.index) for table in cleaning.tables.values()])
    gaps = np.isnan(XY) & present[..., None]
    margin = _MARGIN * (high - low) * gaps.any(axis=(0, 1))
    XY = np.where(gaps, low - margin / 2, XY)
    for step in range(1, len(STAGES)):  # a dropped row stays put while it is marked
        XY[step, ~present[step]] = XY[step - 1, ~present[step]]

    size = marker_size(len(rows))
    x, y = Tween(XY[..., 0]), Tween(XY[..., 1])
    moved = np.diff(gaps, axis=0, prepend=gaps[:1]).any(axis=2)
    touched = moved | np.diff(present, axis=0, prepend=present[:1])
    test = np.isin(rows, cleaning.test_rows)
    tips = [f"row {row + 1}" for row in rows]
    layers = [
        *_margins(low, high, margin),
        *(beneath or []),
        Points(x, y, color=ACCENT, symbol=0, hollow=True, size=Steps(touched * (size + 8))),
        Points(x, y, color=codes[rows], hollow=test, size=size, until=present.sum(axis=0), tips=tips),
    ]
    keys += [Key("test", MUTED, "hollow")] * bool(test.any()) + [Key("changed", ACCENT, "hollow", 0)] * bool(
        touched.any()
    )
    axes = [replace(axis, low=axis.low - room) for axis, room in zip(plot.axes, margin, strict=True)]
    relabel = [
        {"x": plot.relabelled(axes[0], t), "y": plot.relabelled(axes[1], t)} for t in range(len(STAGES))
    ]
    note = f"using {len(rows):,} of {len(codes):,}" if len(rows) < len(codes) else ""
    return Panel("Points", axes[0], axes[1], layers, legend=keys, note=note, relabel=Steps(relabel))


def _classes(cleaning: Cleaning) -> tuple[Ints, list[Key]]:
    table = cleaning.tables["spellings"]
    if cleaning.label is None or table[cleaning.label].nunique() > MAX_CLASSES:
        return np.zeros(len(table), int), []
    codes, names = pd.factorize(table[cleaning.label], sort=True)
    return codes, [Key(cell_text(name), code) for code, name in enumerate(names)]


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


def _histogram(plot: Plot, column: int) -> Panel:
    axis = plot.axes[column]
    edges = np.linspace(axis.low, axis.high, _BINS + 1)
    counts = np.array([np.histogram(X[~np.isnan(X)], edges)[0] for X in plot.unscaled[..., column]])
    x = np.column_stack([edges[:-1], edges[:-1], edges[1:], edges[1:]])
    bars = Lines(x, Tween(counts[..., None] * np.array([0.0, 1, 1, 0])), color=MUTED, width=1, fill=0.4)
    rows = Axis("rows", 0, 1.1 * max(counts.max(), 1), whole=True)
    known = [X[~np.isnan(X)] for X in plot.values[..., column]]
    notes = [f"mean {num(X.mean().round(10), 3)}, σ {num(X.std(), 3)}" if len(X) else "" for X in known]
    relabel = [{"x": plot.relabelled(axis, step), "y": rows} for step in range(len(STAGES))]
    return Panel(
        f"Spread of {cell_text(axis.title)}", axis, rows, [bars], note=Steps(notes), relabel=Steps(relabel)
    )


def _links(plot: Plot) -> list[Layer]:
    ends = np.full((len(STAGES), NEIGHBOURS, 2, 2), np.nan)
    for step, XY in enumerate(plot.unscaled):
        rows = plot.neighbours(step)[0]
        ends[step, : len(rows), 0], ends[step, : len(rows), 1] = XY[plot.query], XY[rows]
    x, y = plot.unscaled[0, plot.query]
    return [
        Lines(Steps(ends[..., 0]), Steps(ends[..., 1]), color=INK, width=1.5),
        Points([x], [y], color=INK, symbol=0, hollow=True, size=20),
    ]


def _neighbour_table(plot: Plot) -> TablePanel:
    cells, marks, notes = [], [], []
    previous = plot.neighbours(0)[0]
    for step, XY in enumerate(plot.unscaled):
        rows, gaps = plot.neighbours(step)
        listed = zip([plot.query or 0, *rows], [0, *gaps], strict=True)
        cells.append([[f"row {row + 1}", *map(cell_text, XY[row]), num(gap, 3)] for row, gap in listed])
        new = np.flatnonzero(~np.isin(rows, previous))
        marks.append([(0, 0, MUTED), *((int(place) + 1, 0, ACCENT) for place in new)])
        notes.append(count(len(new), "new neighbour") if len(new) else "")
        previous = rows
    header = ["", *map(cell_text, plot.names), "distance"]
    return TablePanel("Nearest to the ringed point", header, Steps(cells), Steps(marks), Steps(notes))
