"""Scenes made from other scenes: two runs side by side, and a sweep over one setting."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from playground.scene.colors import ACCENT, GOOD, INK, MUTED
from playground.scene.curves import axis_around, curve_panel
from playground.scene.layers import Dragged, Fact, Layer, Lines, Points, Steps, Tween
from playground.scene.panels import Axis, Caption, Curve, Key, Listing, Panel, Records, Scene, TablePanel

NEVER = 2**15 - 1  # a step that no scene reaches
RUN_NAMES = ("Run 1", "Run 2")  # the pinned run and the current one; letters would read as classes


def side_by_side(a: Scene, b: Scene, names: Sequence[str]) -> Scene:
    """Both main panels on one timeline, matched by true step number, above their overlaid curves."""
    ticks = [_numeric_ticks(scene) for scene in (a, b)]
    timeline = np.union1d(*ticks)
    clocks = [np.maximum(np.searchsorted(own, timeline, side="right") - 1, 0) for own in ticks]
    panels: list[Panel | TablePanel] = [
        replace(
            _passive(with_query_marked(a.panels[a.lead]), drawable=False),
            title=f"Run 1: {names[0]}",
            clock=clocks[0],
        ),
        replace(b.panels[b.lead], title=f"Run 2: {names[1]}", clock=clocks[1]),
    ]
    curved = [next((p for p in s.panels if isinstance(p, Panel) and p.curves), None) for s in (a, b)]
    if curved[0] and curved[1] and curved[0].title == curved[1].title:  # one quantity, so one axis
        panels.append(_overlay([curved[0], curved[1]], clocks))
    captions = [
        Caption(f"Run 1: {a.captions[i].sentence}\nRun 2: {b.captions[j].sentence}")
        for i, j in zip(*clocks, strict=True)
    ]
    ending = f"\nRun 1: {a.ending} Run 2: {b.ending}" if a.ending != b.ending else f"\nBoth runs: {a.ending}"
    listings = [
        replace(listing, title=name, at=listing.at[clock])
        for name, scene, clock in zip(RUN_NAMES, (a, b), clocks, strict=True)
        for listing in scene.listings
    ]
    ending = ending if a.ending else ""
    return Scene(
        panels, captions, timeline.tolist(), b.unit, ending, layout="pair", pace=b.pace, listings=listings
    )


def _numeric_ticks(scene: Scene) -> Any:
    ticks = np.asarray(() if scene.ticks is None else scene.ticks)
    rising = ticks.dtype.kind in "iuf" and len(ticks) and (np.diff(ticks) > 0).all()
    return ticks if rising else np.arange(len(scene.captions))


def _overlay(panels: Sequence[Panel], clocks: Sequence[Any]) -> Panel:
    layers: list[Layer] = []
    keys: list[Key] = []
    for name, color, panel, clock in zip(RUN_NAMES, (MUTED, ACCENT), panels, clocks, strict=True):
        for curve, dash in zip(panel.curves, ("solid", "dash"), strict=False):
            x, y = np.asarray(curve.x, dtype=float), np.asarray(curve.y, dtype=float)
            style: dict[str, Any] = {"color": color, "dash": dash}
            layers += [
                Lines(x, y, width=1.5, opacity=0.3, label=f"{name}: {curve.label}", discrete=True, **style),
                Lines(x, y, width=2.5, upto=Steps(clock + 1), **style),
                Points(Steps(x[clock]), Steps(y[clock]), color=color, size=9),
            ]
            keys.append(Key(f"{name}: {curve.label}", color, "line" if dash == "solid" else "dash"))
    a, b = panels
    seek = np.maximum(
        *(np.asarray(p.curves[0].x, dtype=float)[c] for p, c in zip(panels, clocks, strict=True))
    )
    return Panel(a.title, _covering([a.x, b.x]), _covering([a.y, b.y]), layers, legend=keys, seek=seek)


def _covering(axes: Sequence[Axis]) -> Axis:
    low, high = min(axis.low for axis in axes), max(axis.high for axis in axes)
    return replace(axes[-1], low=low, high=high, log=axes[-1].log and low > 0)


def sweep_scene(
    label: str,
    values: Sequence[float],
    texts: Sequence[str],
    endings: Sequence[Panel | TablePanel],
    score_name: str,
    scores: Mapping[str, Sequence[float]],
    captions: Sequence[Caption],
    best: tuple[str, int] | None,
    listings: Sequence[Listing],
) -> Scene:
    """`endings` are main panels, each `frozen` to its place in the sweep. `best` is (curve, step)."""
    first = endings[0]
    main: Panel | TablePanel
    if isinstance(first, Panel):
        plots = [panel for panel in endings if isinstance(panel, Panel)]
        x, y = _covering([panel.x for panel in plots]), _covering([panel.y for panel in plots])
        main = replace(
            first,
            x=x,
            y=y,
            relabel=_relabelled(plots, {"x": x, "y": y}),
            layers=[layer for panel in plots for layer in panel.layers],
            records=Steps([panel.records for panel in plots]),
            prediction=Steps([panel.prediction for panel in plots]),
            legend=list(dict.fromkeys(key for panel in plots for key in panel.legend)),
        )
    else:
        cells: dict[str, Any] = {
            n: Steps([getattr(p, n) for p in endings]) for n in ("header", "rows", "marks")
        }
        main = replace(first, **cells)
    title = main.title if all(panel.title == main.title for panel in endings) else "The result at each value"
    main = replace(main, title=title, note=Steps([panel.note for panel in endings]))
    everything = np.array(list(scores.values()), dtype=float)
    everything[np.isinf(everything)] = np.nan  # a run that diverged leaves a gap
    curves = [
        Curve(name, values, series, color)
        for name, series, color in zip(scores, everything, (INK, ACCENT, MUTED), strict=False)
    ]
    spread = min(values) > 0 and max(values) > 50 * min(values)
    x = axis_around(label, values, log=spread, whole=all(isinstance(value, int) for value in values))
    positive = everything[everything > 0]
    steep = len(positive) == np.isfinite(everything).sum() > 0 and positive.max() > 100 * positive.min()
    curve = curve_panel(score_name, label, curves, x=x, log=bool(steep))
    if best:
        name, step = best
        ring = Points([values[step]], [scores[name][step]], color=GOOD, symbol=0, hollow=True, size=17)
        key = Key(f"best: {texts[step]}", GOOD, "hollow", 0)
        curve = replace(curve, layers=[*curve.layers, ring], legend=[*curve.legend, key])
    return Scene(
        [main, curve], captions, [f"= {text}" for text in texts], label, "", pace=2, listings=listings
    )


def _relabelled(plots: Sequence[Panel], common: Mapping[str, Axis]) -> Any:
    """Each plot's own titles and ticks, on the common ranges."""
    labelled = []
    for plot in plots:
        own = {"x": plot.x, "y": plot.y, **(plot.relabel or {})}
        for name, axis in common.items():
            own[name] = replace(own[name], low=axis.low, high=axis.high, log=axis.log)
        labelled.append(own)
    return Steps(labelled) if any(axes != common for axes in labelled) else None


def frozen(panel: Panel | TablePanel, step: int, shown_at: int = 0) -> Any:
    """The panel as it is at `step`, with layers that are shown at step `shown_at` only."""
    panel = _at_step(_passive(panel), step)
    if isinstance(panel, TablePanel):
        return panel
    layers = []
    for layer in (_at_step(layer, step) for layer in panel.layers):
        since, until = (
            0 if layer.since is None else layer.since,
            np.inf if layer.until is None else layer.until,
        )
        shown = (np.asarray(since) <= step) & (step < np.asarray(until))
        if shown.any():
            layers.append(replace(layer, since=np.where(shown, shown_at, NEVER), until=shown_at + 1))
    return replace(panel, layers=layers, seek=None)


def with_query_marked(panel: Panel | TablePanel) -> Panel | TablePanel:
    """For a panel that is about to lose its handles: a ring where the query's handle is."""
    if isinstance(panel, TablePanel):
        return panel
    rings = [
        Points([handle.x], [handle.y], color=handle.color, symbol=0, hollow=True, size=16, since=handle.since)
        for handle in panel.handles
        if handle.name == "query" and handle.moves == "xy"
    ]
    return replace(panel, layers=[*panel.layers, *rings])


def _passive(panel: Panel | TablePanel, **changes: Any) -> Any:
    if isinstance(panel, TablePanel):
        return panel
    layers = [replace(layer, follows=None, **_undragged(layer)) for layer in panel.layers]
    legend = [key for key in panel.legend if not key.label.endswith("(drag it)")]
    return replace(
        panel,
        handles=(),
        click="",
        askable=False,
        layers=layers,
        legend=legend,
        **_undragged(panel),
        **changes,
    )


def _undragged(owner: Any) -> dict[str, Any]:
    return {name: value.otherwise for name, value in vars(owner).items() if isinstance(value, Dragged)}


def _at_step(owner: Any, step: int) -> Any:
    changes = {}
    for field in dataclasses.fields(owner):
        value = getattr(owner, field.name)
        if isinstance(value, Steps | Tween):
            row = (
                step * value.frames
                if isinstance(value, Tween)
                else step
                if value.at is None
                else value.at[step]
            )
            changes[field.name] = value.values[min(row, len(value.values) - 1)]
        elif isinstance(value, Records | Fact):
            changes[field.name] = _at_step(value, step)
        elif field.name == "facts" and value:
            changes[field.name] = [_at_step(fact, step) for fact in value]
    return replace(owner, **changes)
