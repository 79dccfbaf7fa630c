"""Where a page's data comes from: a generator or a table, and the columns to use."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any, TypeVar

import numpy as np

from playground.arrays import Mask
from playground.data import pd
from playground.data.columns import default_columns
from playground.data.generators import CLASS_NAMES, SHAPES, GeneratorSettings, generate, generate_columns
from playground.data.real import REAL_DATASETS

T = TypeVar("T")
Bounds = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Table:
    """Rows that no generator makes. Tables are equal when their contents are."""

    name: str
    # Or a function that makes them, so that a lesson's table costs nothing until the lesson is opened.
    rows: pd.DataFrame | Callable[[], pd.DataFrame] = field(repr=False)
    real: str = ""  # its key in REAL_DATASETS
    private: bool = False  # uploaded, or made from an upload: never put in a link
    canvas: Bounds | None = None  # for drawn points, the area that stays in view
    edited: bool = False  # made in the table editor
    added: int = 0  # how many of its last rows were added by hand; they are never held out

    @cached_property
    def frame(self) -> pd.DataFrame:
        return self.rows() if callable(self.rows) else self.rows

    @cached_property
    def digest(self) -> str:
        rows = pd.util.hash_pandas_object(self.frame, index=False).to_numpy().tobytes()
        return hashlib.blake2b(rows + repr(list(self.frame)).encode(), digest_size=16).hexdigest()

    @property
    def _description(self) -> tuple[Any, ...]:
        return self.name, self.real, self.private, self.canvas, self.added

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, Table)
            and self._description == other._description
            and self.digest == other.digest
        )

    def __hash__(self) -> int:
        return hash(self._description)


@dataclass(frozen=True, eq=False, kw_only=True)
class CachedTable(Table):
    """A table that holds no rows itself: `rows` takes them from a cache that is limited in size."""

    rows: Callable[[], pd.DataFrame] = field(repr=False)
    key: str  # stands for the contents
    cache: Callable[[Hashable, Callable[[], Any]], Any] = field(repr=False)  # (key, make) -> the value

    @property
    def frame(self) -> pd.DataFrame:
        return self.rows()

    @property
    def digest(self) -> str:
        return self.key


@dataclass(frozen=True)
class Source:
    origin: GeneratorSettings | Table
    x: str
    y: str
    label: str | None = None
    # Further features, for pages that take many. None means every other measurement.
    more: tuple[str, ...] | None = None
    components: bool = False  # see a wide table through its first two principal components
    standardize: bool = False

    @property
    def frame(self) -> pd.DataFrame:
        origin = self.origin
        return (
            self.cached("frame", partial(generate, origin))
            if isinstance(origin, GeneratorSettings)
            else origin.frame
        )

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` computes from this source. It is kept, so that no rerun repeats the work."""
        if isinstance(self.origin, CachedTable):
            return self.origin.cache((self.origin.key, self.x, self.y, self.label, self.more, key), make)
        if key not in self._cache:
            self._cache[key] = make()
        return self._cache[key]

    @cached_property
    def _cache(self) -> dict[Hashable, Any]:
        return {}

    @property
    def columns(self) -> list[str]:
        return (
            _generated_columns(self.origin.shape)
            if isinstance(self.origin, GeneratorSettings)
            else list(self.frame)
        )

    @property
    def name(self) -> str:
        return (
            SHAPES[self.origin.shape].label
            if isinstance(self.origin, GeneratorSettings)
            else self.origin.name
        )

    @property
    def table(self) -> Table | None:
        return self.origin if isinstance(self.origin, Table) else None

    @property
    def private(self) -> bool:
        return self.table is not None and self.table.private

    @property
    def canvas(self) -> Bounds | None:
        return self.table.canvas if self.table else None

    @property
    def by_hand(self) -> Mask:
        """Which rows of `frame` were added by hand."""
        return np.arange(len(self.frame))[::-1] < (self.table.added if self.table else 0)


def generated(shape: str, *, standardize: bool = False, **settings: Any) -> Source:
    origin = GeneratorSettings(shape, **settings)
    x, y, *others = _generated_columns(shape)
    return Source(origin, x, y, "class" if "class" in others else None, standardize=standardize)


@cache
def _generated_columns(shape: str) -> list[str]:
    return list(generate_columns(GeneratorSettings(shape, n=4)))


@cache
def real(name: str) -> Source:
    found = REAL_DATASETS[name]
    return Source(Table(found.label, found.load, real=name), *found.columns, standardize=True)


def uploaded(name: str, frame: pd.DataFrame, *, private: bool = True) -> Source:
    """A table with sensible columns chosen. Standardised, since its columns rarely share a unit."""
    x, y, label = default_columns(frame)
    return Source(Table(name, frame, private=private), x, y, label, standardize=True)


def example(
    name: str, X: Any, classes: Sequence[int] | Any = None, names: Sequence[str] = ("x₁", "x₂")
) -> Source:
    """A small made-up table, such as a lesson needs. Classes are 0, 1, 2 and so on."""
    columns: dict[str, Any] = dict(zip(names, np.asarray(X, dtype=float).T, strict=True))
    if classes is not None:
        columns["class"] = [CLASS_NAMES[code] for code in classes]
    table = Table(name, lambda: pd.DataFrame(columns))
    return Source(table, names[0], names[1], None if classes is None else "class")
