"""Where a page's data comes from: a recipe or a table, and the columns to use."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from playground.data.columns import default_columns, numeric_columns
from playground.data.generators import CLASS_NAMES, SHAPES, Recipe, generate
from playground.data.real import REAL_SETS

Bounds = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True)
class Table:
    """Rows that no recipe makes. Tables are equal when their contents are."""

    name: str
    frame: pd.DataFrame = field(compare=False, repr=False)
    real: str = ""  # its key in REAL_SETS
    private: bool = False  # uploaded, or made from an upload: never put in a link
    canvas: Bounds | None = None  # for drawn points, the area that stays in view
    edited: bool = field(default=False, compare=False)  # made in the table editor
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        rows = pd.util.hash_pandas_object(self.frame, index=False).to_numpy().tobytes()
        digest = hashlib.blake2b(rows + repr(list(self.frame)).encode(), digest_size=16).hexdigest()
        object.__setattr__(self, "digest", digest)


@dataclass(frozen=True)
class Source:
    origin: Recipe | Table
    x: str
    y: str
    label: str | None = None
    # Further features, for pages that take many. None means every other measurement.
    more: tuple[str, ...] | None = None
    components: bool = False  # see a wide table through its first two principal components
    standardize: bool = False

    @cached_property
    def frame(self) -> pd.DataFrame:
        return generate(self.origin) if isinstance(self.origin, Recipe) else self.origin.frame

    @cached_property
    def selections(self) -> dict[Any, Any]:
        """Points already taken from it, so that no rerun repeats the work. They are freed with it."""
        return {}

    @property
    def name(self) -> str:
        return SHAPES[self.origin.shape].label if isinstance(self.origin, Recipe) else self.origin.name

    @property
    def table(self) -> Table | None:
        return self.origin if isinstance(self.origin, Table) else None

    @property
    def private(self) -> bool:
        return self.table is not None and self.table.private

    @property
    def canvas(self) -> Bounds | None:
        return self.table.canvas if self.table else None


def generated(shape: str, *, standardize: bool = False, **settings: Any) -> Source:
    recipe = Recipe(shape, **settings)
    x, y, *others = _generated_columns(shape)
    return Source(recipe, x, y, "class" if "class" in others else None, standardize=standardize)


@cache
def _generated_columns(shape: str) -> list[str]:
    return list(generate(Recipe(shape, n=4)))


@cache
def real(name: str) -> Source:
    found = REAL_SETS[name]
    return Source(Table(found.label, found.load(), real=name), *found.columns, standardize=True)


def uploaded(name: str, frame: pd.DataFrame, *, private: bool = True) -> Source:
    """A table with sensible columns chosen. Standardised, since its columns rarely share a unit."""
    categorical = frame.shape[1] > 2 and len(numeric_columns(frame)) < 2  # such as decision trees take
    x, y, label = frame.columns[[0, 1, -1]] if categorical else default_columns(frame)
    return Source(Table(name, frame, private=private), x, y, label, standardize=True)


def example(
    name: str, X: Any, classes: Sequence[int] | Any = None, names: Sequence[str] = ("x₁", "x₂")
) -> Source:
    """A small made-up table, such as a lesson needs. Classes are 0, 1, 2 and so on."""
    frame = pd.DataFrame(np.asarray(X, dtype=float), columns=list(names))
    if classes is not None:
        frame["class"] = [CLASS_NAMES[code] for code in classes]
    return Source(Table(name, frame), names[0], names[1], None if classes is None else "class")
