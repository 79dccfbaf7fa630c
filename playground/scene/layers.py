"""What a panel draws. Any attribute of a layer may be a constant, `Steps`, `Tween` or `Dragged`."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from playground.scene.colors import INK


@dataclass(frozen=True, eq=False)
class Steps:
    """A value per step: an array whose first axis is the step, or a list (of texts, or ragged arrays).

    With `at`, step t shows `values[at[t]]`, so a value that several steps share is sent once.
    """

    values: Any
    at: Any = None


@dataclass(frozen=True, eq=False)
class Tween:
    """An array per step, as `Steps`, between which the player glides.

    For motion that is not straight, give m frames per step, (steps − 1)·m + 1 in all, and `frames=m`.
    """

    values: Any
    frames: int = 1


@dataclass(frozen=True, eq=False)
class Dragged:
    """`table[cell]` while the named handle is dragged through its cells (see `Handle`), else `otherwise`."""

    handle: str
    table: Any
    otherwise: Any
    at: Any = None  # as in `Steps`: the table's row for each cell


@dataclass(frozen=True, eq=False)
class Fact:
    """A line of hover text, with a value per item. The functions in `facts` build these."""

    label: str
    values: Any  # may be `Steps`; NaN leaves the line out
    names: Any = None  # the values are indices into these texts; −1 leaves the line out
    offset: float = 0.0  # shown as `offset + scale * value`
    scale: Any = 1.0
    digits: int = 3
    decade: int | None = None  # the values are packed by `facts.measured`, and start at this power of ten
    lag: Any = 0  # `Steps`: how many steps old the values are, where not every step's are sent


@dataclass(frozen=True, eq=False, kw_only=True)
class Layer:
    """Style attributes, `since`, `until`, `link` and `tips` take one value, or one per item."""

    opacity: Any = 1.0
    since: Any = None  # shown from this step on
    until: Any = None  # hidden from this step on
    # Linked hover: an id per item, or an (items, 2) array of id ranges. Hovering over an item highlights,
    # in every panel, the items whose ids lie within its range.
    link: Any = None
    reveal: int | None = None  # shown only while the item with this id is hovered over
    tips: Any = None  # hover text
    facts: Any = ()  # more hover text, as `Fact`s
    follows: str | None = None  # moves along with this handle while it is dragged
    pull: Any = 1.0  # with `follows`: the share of the handle's move that each vertex makes


@dataclass(frozen=True, eq=False)
class Points(Layer):
    x: Any
    y: Any
    z: Any = None
    _: KW_ONLY
    color: Any = INK
    symbol: Any = None  # 0 to 9 (0 is a circle); by default the class's own, as given by `color`
    size: Any = 8.0  # across, in pixels; 0 hides
    hollow: Any = False
    outline: Any = None  # a colour; by default a thin edge in the background's colour
    coordinates: bool = False  # hover shows the position
    rows: Any = None  # for data points, each one's index in the panel's `Records`


@dataclass(frozen=True, eq=False)
class Lines(Layer):
    """One line from 1-D coordinates, or an item per row of 2-D ones. NaN breaks a line, or pads a row."""

    x: Any
    y: Any
    z: Any = None
    _: KW_ONLY
    color: Any = INK
    width: Any = 2.0
    dash: Literal["solid", "dash", "dot"] = "solid"
    fill: Any = 0.0  # above 0, each line is a polygon filled at this opacity
    arrow: bool = False
    upto: Any = None  # draw only this many vertices of each line: a growing trail
    label: str = ""  # names a single line's y, which hover then reads at the pointer's x
    discrete: bool = False  # with `label`: it has values at its vertices only, such as one per step


@dataclass(frozen=True, eq=False)
class Labels(Layer):
    x: Any
    y: Any
    text: Any  # a text or a list of them; "\n" starts a new line
    z: Any = None
    _: KW_ONLY
    color: Any = INK
    size: Any = 13.0
    align: Literal["left", "center", "right"] = "center"
    shift: tuple[float, float] = (0, 0)  # in pixels, right and down
    math: bool = False  # typeset as a formula (see `Caption`); never for users' text
    room: Any = None  # the width, along x, that a text must fit: it shrinks to that, or is left out


@dataclass(frozen=True, eq=False)
class Field(Layer):
    """A tinted grid with smooth contours. The functions in `fields` build these."""

    extent: tuple[float, float, float, float]  # of the grid's nodes: left, right, bottom, top
    strength: Any  # uint8 (rows, columns), bottom row first
    classes: Any = None  # uint8 (rows, columns): indices into `palette`
    palette: Any = (0,)
    tint: tuple[float, float] = (0.08, 0.38)  # the opacity at strength 0 and at 255
    border: float = 2.0  # the width of the line between classes
    levels: Any = ()  # strengths at which to draw contours; dashed if there are classes
    reading: Fact | None = None  # for hover: the value at each strength, from `facts.field_reading`


@dataclass(frozen=True, eq=False)
class Image(Layer):
    extent: tuple[float, float, float, float]  # of its edges
    pixels: Any  # uint8 (rows, columns) of grey or (rows, columns, 3), top row first


@dataclass(frozen=True, eq=False)
class Trace(Layer):
    """A Plotly trace as a plain dict, beneath the other layers, in the axes' displayed units.

    Plotly redraws the whole panel when one changes, so keep these still. Integers under keys that end in
    "color" are colours from `colors`.
    """

    spec: dict[str, Any]
