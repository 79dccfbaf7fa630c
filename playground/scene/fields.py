"""Decision fields: what a model says all over the plot."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from playground.arrays import Array, Floats, Ints
from playground.data.source import Bounds
from playground.scene.layers import Field, Steps

_zoomed: ContextVar[Mapping[Bounds, Bounds]] = ContextVar("zoomed")


@contextmanager
def zoomed_grids(areas: Mapping[Bounds, Bounds]) -> Iterator[None]:
    """In this block, a grid over one of the keys covers that key's area instead, with as many nodes."""
    token = _zoomed.set(areas)
    try:
        yield
    finally:
        _zoomed.reset(token)


@dataclass(frozen=True)
class Grid:
    """The functions below take a value per node of `points`, as (nodes,) or as (steps, nodes)."""

    bounds: Bounds
    columns: int = 70
    rows: int = 50

    def __post_init__(self) -> None:
        object.__setattr__(self, "bounds", _zoomed.get({}).get(self.bounds, self.bounds))

    @cached_property
    def points(self) -> Floats:
        left, right, bottom, top = self.bounds
        x, y = np.meshgrid(np.linspace(left, right, self.columns), np.linspace(bottom, top, self.rows))
        return np.column_stack([x.ravel(), y.ravel()])

    @property
    def edges(self) -> dict[str, Any]:
        """Halfway between the nodes, as a `Handle` takes them."""
        x, y = self.points[: self.columns, 0], self.points[:: self.columns, 1]
        return {"x_edges": (x[1:] + x[:-1]) / 2, "y_edges": (y[1:] + y[:-1]) / 2}

    def layer_value(self, values: Array, at: Any = None) -> Any:
        shaped = values.astype(np.uint8).reshape(*values.shape[:-1], self.rows, self.columns)
        return shaped if shaped.ndim == 2 else Steps(shaped, at)


def signed_field(
    grid: Grid, scores: Floats, palette: Any, *, levels: Sequence[float] = (), at: Any = None, **style: Any
) -> Field:
    """Two classes, the second where the score is positive. Contours are drawn at ± each of `levels`."""
    return Field(
        grid.bounds,
        grid.layer_value(_squashed(np.abs(scores, dtype=np.float32)), at),
        grid.layer_value(scores > 0, at),
        palette,
        levels=_squashed(np.array(levels, dtype=float)) - 0.5,
        **style,
    )


def class_field(grid: Grid, scores: Floats, palette: Any, *, at: Any = None, **style: Any) -> Field:
    """The class with the highest score (classes on the last axis), tinted by its lead over the next."""
    best = np.full(scores.shape[:-1], -np.inf)
    second, winner = best.copy(), np.zeros(best.shape, dtype=np.uint8)
    for code in range(scores.shape[-1]):
        score = scores[..., code]
        winner[score > best] = code
        second, best = np.maximum(second, np.minimum(best, score)), np.maximum(best, score)
    strength = grid.layer_value(_squashed(best - second), at)
    return Field(grid.bounds, strength, grid.layer_value(winner, at), palette, **style)


def label_field(grid: Grid, labels: Ints, palette: Any, *, at: Any = None, **style: Any) -> Field:
    """Flat regions, for a model without scores. Its borders are as fine as the grid, so use a fine one."""
    flat = np.full((grid.rows, grid.columns), 100, dtype=np.uint8)
    return Field(grid.bounds, flat, grid.layer_value(labels, at), palette, **{"border": 1.2, **style})


def shade_field(
    grid: Grid, shares: Floats, color: int, *, levels: Sequence[float] = (), at: Any = None, **style: Any
) -> Field:
    """One colour, stronger from 0 to 1: a density or a cost."""
    strength = grid.layer_value(np.clip(shares, 0, 1) * 255 + 0.5, at)
    return Field(
        grid.bounds, strength, None, (color,), levels=255 * np.array(levels), **{"tint": (0, 0.5), **style}
    )


def _squashed(sizes: Floats) -> Floats:
    """From [0, ∞] to a byte. Nearly linear up to 1, which keeps the boundary and the margins in place."""
    result = np.add(sizes, 3, dtype=np.float32)
    return np.subtract(255.5, np.divide(765, result, out=result), out=result)
