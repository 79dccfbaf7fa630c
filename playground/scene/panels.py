"""A scene is what the player shows: panels, and a caption for each step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from playground.scene.colors import INK
from playground.scene.layers import Layer


@dataclass(frozen=True)
class Axis:
    """Layers use the model's units; ticks show `offset + scale * value`, the data's own."""

    title: str
    low: float
    high: float
    log: bool = False
    offset: float = 0.0
    scale: float = 1.0
    ticks: Mapping[float, str] | None = None  # empty for none
    whole: bool = False  # ticks on whole numbers only


class Key(NamedTuple):
    """An entry of a legend."""

    label: str
    color: int = INK
    mark: Literal["point", "hollow", "line", "dash", "dot", "area"] = "point"
    symbol: int | None = None


@dataclass(frozen=True, eq=False)
class Handle:
    """Something to drag, or to focus and move with the arrow keys. Release sends a `Gesture`.

    `x_edges` and `y_edges` (ascending) cut the panel into the cells that `Dragged` tables are indexed by:
    cell = row · (len(x_edges) + 1) + column, where column is the number of x edges below the pointer.
    """

    name: str
    label: str
    x: float
    y: float
    index: int = 0  # tells apart handles of one name
    color: int = INK
    moves: Literal["xy", "x", "y"] = "xy"
    x_edges: Any = ()
    y_edges: Any = ()
    since: int = 0  # shown from this step on


class Gesture(NamedTuple):
    """A handle's release, or a click on a panel with `click`, in the model's units."""

    name: str
    x: float
    y: float
    item: int = 0  # the handle's index
    stops: Sequence[float] = ()  # of the page's slider for the setting called `name`, if there is one


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    x: Any
    y: Any
    color: int = INK
    dash: Literal["solid", "dash", "dot"] = "solid"


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    z: Axis | None = None  # makes a 3-D panel, which the user can turn
    camera: Any = (-35.0, 22.0)  # azimuth and elevation in degrees; may be a `Tween`
    relabel: Any = None  # `Steps` of {"x": Axis, ...}: the same ranges under other titles and ticks
    equal: bool = False  # one unit is equally long on every axis
    aspect: float = 1.35  # width over height where panels stack, unless `equal` settles it
    bare: bool = False  # no axes: a diagram
    legend: Sequence[Key] = ()
    note: Any = ""  # a few words beside the title, such as a score; may be `Steps` or `Dragged`
    handles: Sequence[Handle] = ()
    click: str = ""  # a click sends a `Gesture` of this name
    seek: Any = None  # each step's x: a click goes to the nearest step
    drawable: bool = False  # shows the data where it is, so the user may draw on it
    curves: Sequence[Curve] = field(default=(), metadata={"sent": False})  # what a comparison overlays
    clock: Any = None  # the panel's own step at each of the scene's steps
    href: str = ""  # the title links here


@dataclass(frozen=True, eq=False)
class TablePanel:
    title: str
    header: Any  # a list of texts, or `Steps`
    rows: Any  # lists of texts, or `Steps`
    marks: Any = ()  # (row, column, colour) of cells to tint, or `Steps`
    note: Any = ""
    clock: Any = None


class Caption(NamedTuple):
    """`rule` and `worked` are Unicode formulas with `_{…}` and `^{…}`; single letters are set in italics."""

    sentence: str  # plain text: what this step did, with this run's numbers
    rule: str = ""  # in symbols
    worked: str = ""  # with the step's numbers


@dataclass(frozen=True, eq=False)
class Listing:
    """An algorithm's source, with the lines to mark at each step. Lines count on through its functions."""

    functions: Sequence[str]  # each as JSON, which the player reads only when it shows the code
    marks: Sequence[tuple[Sequence[int], Sequence[int]]]  # the lines that made a step, and that ended the run
    at: Any  # for each of the scene's steps, which of `marks`
    title: str = ""


@dataclass(frozen=True, eq=False)
class Scene:
    panels: Sequence[Panel | TablePanel]  # the main one first; at most three, except in a grid
    captions: Sequence[Caption]  # one per step
    ticks: Any = None  # each step's true number; by default 0, 1, 2 and so on
    unit: str = "Step"
    ending: str | None = None  # shown at the last step; by default why the run ended
    lead: int = 0  # the panel that stands for the run in a comparison or a sweep
    main_share: float = 0.62  # of the width
    layout: Literal["main", "pair", "grid"] = "main"
    pace: float | None = None  # steps per second at normal speed; by default a run takes about 8 seconds
    # For each step, the one of `run.steps` that it shows, or None if it shows none of them.
    # The "Code" switch marks that step's lines. A view that does not follow `learn` leaves this empty.
    run_steps: Sequence[Any] = field(default=(), metadata={"sent": False})
    listings: Sequence[Listing] = ()  # made from `run_steps`, not by a view; one for each run
